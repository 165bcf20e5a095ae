//! Receiving a Charge.

use destrier_engine::{Answers, Offered};

use super::attack::{self, Approach, Attack};
use super::dice::{Check, HARD};
use super::injury::Injury;
use super::{critical, harm, qualities, target};
use crate::action::Intent;
use crate::options::BraceStrike;
use crate::prelude::*;
use crate::state::State;
use crate::weapon::Profile;

rules! {
    "Receiving a charge";
    LINE: Book "charge.line"
        "Before charging a braced line, even on a mount that shies, the rider makes a Hard Riding \
        check (`line`). *Reading:* a line is 3 or more fighters of the target's side in its \
        engagement, on foot, neither prone nor out, and each holding a Brace weapon. Minions count \
        by their members, and the GM can say otherwise with `set NAME line yes` or `no`. On a \
        failure the mount stops in the target's zone, not Engaged. The maneuvers are spent and the \
        run-up is lost, but the action is kept.";
    RECEIVE: Book "charge.receive"
        "A charged fighter who holds a Brace weapon may strike the rider or the mount, with a \
        melee attack that adds the Brace damage. The choice `receive` takes `rider` (the default), \
        `mount` or `none`. With Reach the strike comes first. Without, it comes after the charge's \
        attack, and is offered only if he is still standing with the weapon in hand. *Reading:* \
        Reach without Brace gives no strike; only a Reach weapon can strike a lancer; nobody who \
        is prone or out can strike; if a target in a line holds no Brace weapon, the first listed \
        member of the line who can strike does so; and where `target.out-of-reach` shields the \
        rider, only the mount is offered.";
    COST: Reading "charge.receive-cost"
        "The strike uses up the action of the defender's next turn, in this round or the next. He \
        can't strike again until that turn begins, or its round ends without it. The option \
        `brace_strike = \"free\"` removes this cost.";
    BROKEN: Reading "charge.broken"
        "The charge's attack isn't made if a first strike leaves the rider out, unhorsed or \
        without the weapon, or the mount collapsed or panicked. The action is spent, and the mount \
        must still rest.";
}

pub static FACING_LINE: Topic = Topic::roll("line", "Ride at the braced line");
pub static RECEIVING: Topic = Topic::choice(
    "receive",
    "Strike at the rider or the mount?",
    Answers::OneOf(&["rider", "mount", "none"]),
);

/// The marks of someone whose next action is spent.
pub const OWED: Marks = Marks::OWES_ACTION.union(Marks::OWES_NEXT_ACTION);
const LEAST_LINE: u32 = 3;

/// Someone who is set to strike at a charge.
#[derive(Debug, Clone, Copy)]
pub struct Defender {
    who: Id,
    slot: u8,
    pub has_reach: bool,
    /// The mount that comes at him.
    mount: Id,
}

/// The Brace weapon that `who` holds, with its slot.
pub fn brace(fight: &Fight, who: Id) -> Option<(u8, &Profile)> {
    fight.held(who).map(|(slot, held)| (slot, &held.profile)).filter(|(_, held)| held.brace > 0)
}

fn is_upright(fight: &Fight, who: Id) -> bool {
    !fight.is(who, Conditions::PRONE | Conditions::OUT)
}

/// The fighters on the ground in the target's engagement who are of its side, and in sight.
fn comrades(fight: &Fight, target: Id) -> impl Iterator<Item = Id> + Clone {
    let side = fight.allegiance(target);
    let is_comrade = move |id: &Id| side.is_some() && fight.roster.side(*id) == side;
    fight.bodies(target).filter(is_comrade).filter(|id| !fight.roster.is_hidden(*id))
}

fn braced(fight: &Fight, target: Id) -> impl Iterator<Item = Id> {
    comrades(fight, target).filter(|id| is_upright(fight, *id) && brace(fight, *id).is_some())
}

/// The GM's ruling on whether `target` stands in a line.
fn ruled(fight: &Fight, target: Id) -> Option<bool> {
    let standing = comrades(fight, target).filter(|id| !fight.is_out(*id));
    fight.state(target).line.or_else(|| standing.filter_map(|id| fight.state(id).line).max())
}

fn spears(fight: &Fight, target: Id) -> u32 {
    braced(fight, target).map(|id| u32::from(harm::members(fight, id))).sum()
}

pub fn is_in_line(fight: &Fight, target: Id) -> bool {
    ruled(fight, target).unwrap_or_else(|| spears(fight, target) >= LEAST_LINE)
}

/// Rolls the `line` check if one is needed, and returns whether the mount goes on to the target.
pub fn faces_line(fight: &mut Fight, table: &mut impl Table, charge: &Attack) -> Attempt<bool> {
    if !is_in_line(fight, charge.target) {
        return Ok(true);
    }
    let (rider, ask) = (charge.by, FACING_LINE.of(charge.by).against(charge.target));
    let check =
        Check::of(fight, table, (rider, Skill::Riding), HARD, (LINE.cite(), "a braced line"));
    table.narrate(|ledger| match ruled(fight, charge.target) {
        Some(_) => because!(ledger, GM, "a braced line: the GM's ruling"),
        None => {
            let spears = spears(fight, charge.target);
            because!(ledger, LINE.reading(), "{spears} Brace weapons together make a line");
        }
    });
    let passed = check.passes(fight, table, ask)?;
    if !passed {
        let (stops, keeps) = (fight.does(fight.body(rider), "stops"), fight.does(rider, "keeps"));
        explain!(table, ask, LINE.reading(), "{stops} short; {keeps} the action");
        report!(table, Event::Charged { who: rider, target: charge.target });
        report!(table, Event::did(fight.body(rider), "stops short of the braced line"));
    }
    Ok(passed)
}

/// Who will strike at `charge`, if anyone can.
pub fn defender(fight: &Fight, charge: &Attack) -> Option<Defender> {
    let target = charge.target;
    if brace(fight, target).is_some() {
        return ready_to_strike(fight, target, charge);
    }
    let line = braced(fight, target).filter_map(|id| ready_to_strike(fight, id, charge));
    line.min_by_key(|defender| defender.who).filter(|_| is_in_line(fight, target))
}

fn ready_to_strike(fight: &Fight, who: Id, charge: &Attack) -> Option<Defender> {
    let (slot, weapon) = brace(fight, who)?;
    let defender = Defender { who, slot, has_reach: weapon.reach, mount: fight.body(charge.by) };
    hindrance(fight, who, weapon, charge).is_none().then_some(defender)
}

/// What keeps `who` from striking at `charge` with a Brace `weapon`.
fn hindrance(
    fight: &Fight,
    who: Id,
    weapon: &Profile,
    charge: &Attack,
) -> Option<(Cite, &'static str)> {
    let state = fight.state(who);
    Some(if !is_upright(fight, who) {
        (RECEIVE.reading(), if state.is_out() { "out" } else { "prone" })
    } else if is_costly(fight) && state.has(OWED) {
        (COST.cite(), "the next action was already spent on a strike")
    } else if is_costly(fight) && state.criticals.has(Injury::NoActions) {
        (COST.cite(), "a Critical Injury leaves no action to spend")
    } else if is_costly(fight) && fight.power(who, Power::Staggered) > 0 {
        (COST.cite(), "staggered, with no action to spend")
    } else if weapon.has_more
        && state.holds.is_some_and(|slot| qualities::is_spent(fight, who, slot))
    {
        (qualities::AMMO.cite(), "the weapon is used up")
    } else if charge.weapon.lance && !weapon.reach {
        (RECEIVE.reading(), "only a Reach weapon can strike a lancer")
    } else {
        return None;
    })
}

/// Says why `who` gets no strike, where a player might expect one.
pub fn explain_no_strike(fight: &Fight, table: &mut impl Table, who: Id, charge: &Attack) {
    let reason = match fight.held(who).map(|(_, weapon)| &weapon.profile) {
        Some(weapon) if weapon.brace > 0 => hindrance(fight, who, weapon, charge),
        Some(weapon) if weapon.reach => {
            Some((RECEIVE.reading(), "the weapon has Reach but not Brace"))
        }
        _ => None,
    };
    if let Some((rule, why)) = reason {
        because!(table, rule, "no strike from {}: {why}", fight.name(who));
    }
}

fn is_costly(fight: &Fight) -> bool {
    fight.options().brace_strike == BraceStrike::Action && !fight.is_over()
}

impl Defender {
    /// Strikes before the charge's attack, and tells whether that breaks the charge.
    pub fn breaks(
        self,
        fight: &mut Fight,
        table: &mut impl Table,
        charge: &Attack,
    ) -> Attempt<bool> {
        let panics = |fight: &Fight| fight.is(self.mount, Conditions::PANICKED);
        let has_weapon =
            |rider: &State| charge.owner == charge.by && rider.holds == Some(charge.slot);
        let (before, was_calm) = (*fight.state(charge.by), !panics(fight));
        self.strike(fight, table, charge)?;

        let rider = fight.state(charge.by);
        let is_broken = (rider.is_out() && !before.is_out())
            || rider.seat != before.seat
            || (has_weapon(&before) && !has_weapon(rider))
            || (was_calm && panics(fight));
        if is_broken {
            let makes = fight.does(charge.by, "makes");
            announce!(table, BROKEN, "the charge is broken, and {makes} no attack");
            report!(table, Event::proclaimed("the charge is broken"));
        }
        Ok(is_broken)
    }

    /// Offers the defender the strike, if he can still make it.
    pub fn strike(self, fight: &mut Fight, table: &mut impl Table, charge: &Attack) -> Attempt {
        let Self { who, slot, has_reach, mount } = self;
        let at_rider = Attack::new(fight, Intent::plain(who, charge.by), who, slot);
        let Some(at_rider) = at_rider.filter(|_| ready_to_strike(fight, who, charge).is_some())
        else {
            explain_no_strike(fight, table, who, charge);
            return Ok(());
        };
        let reaches_rider = !target::is_too_high(fight, &at_rider);
        let offered = Offered::of([reaches_rider, true, true]);
        let choice = table.choose(
            RECEIVING.of(who).against(charge.by),
            offered,
            usize::from(!reaches_rider),
        )?;
        let Some(&target) = [charge.by, mount].get(choice) else {
            note!(table, RECEIVE, [who], "{} not to strike", fight.does(who, "chooses"));
            return Ok(());
        };
        let when = if has_reach { "first" } else { "back" };
        let (strikes, name) = (fight.does(who, "strikes"), fight.name(target));
        note!(table, RECEIVE, [who], "{strikes} {when} at {name}, braced");
        if who != charge.target {
            let holds = fight.does(charge.target, "holds");
            because!(table, RECEIVE.reading(), "striking for the line: {holds} no Brace weapon");
        }
        if is_costly(fight) {
            because!(table, COST, "this uses the action of {} next turn", fight.whose(who));
            let state = fight.state_mut(who);
            state.marks |= if state.has(Marks::HAD_TURN) {
                Marks::OWES_NEXT_ACTION
            } else {
                Marks::OWES_ACTION
            };
        } else {
            because!(table, COST, "this strike costs no action");
        }
        let strain = critical::action_strain(fight, who);
        attack::make(fight, table, &Attack { target, approach: Approach::Braced, ..at_rider })?;
        if is_costly(fight) {
            critical::pay_action_strain(fight, table, who, strain);
        }
        harm::aftermath(fight, table, who)
    }
}

/// The damage that Brace adds.
pub fn damage(table: &mut impl Table, attack: &Attack) -> i32 {
    if attack.approach != Approach::Braced {
        return 0;
    }
    let brace = attack.weapon.brace;
    because!(table, RECEIVE, "+{brace} damage: Brace {brace}");
    brace.into()
}
