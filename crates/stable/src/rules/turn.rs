//! The Turn: what it holds, and how one follows another.

use super::injury::Injury;
use super::{attack, control, critical, harm, initiative, maneuver, qualities, receive, talents};
use crate::action::Intent;
use crate::prelude::*;
use crate::state::{State, Turn};
use destrier_engine::{DryRun, traits};

rules! {
    "The turn";
    BUDGET: Assumed "turn.budget"
        "A turn has one action and one free maneuver, and each fighter has one turn a round. A \
        second maneuver costs 2 Strain, or the action where the command ends `using action`. \
        Nobody may pay Strain that would take them out, and minions can't pay it at all. There is \
        never a third maneuver. If the GM gives an extra turn to someone who has already acted, it \
        only interrupts the current turn. After `end fight` none of these limits apply.";
    MOVE: Book "turn.move"
        "One maneuver is 1 step on foot, and in the saddle as many steps as the mount has Speed, \
        or fewer. A ridden mount has no turn of its own. *Reading:* moves, the action and the \
        mount's attack may come in any order. *Assumed:* a loose mount takes a turn like anyone on \
        foot, at its Speed.";
    MANEUVERS: Assumed "turn.maneuvers"
        "Each of `mount`, `board`, `dismount`, `land`, `take off`, `stand`, `draw`, `aim`, \
        `reload` and `maneuver` is a maneuver, and `drop` is free. To mount or board, be Engaged \
        with the mount; crew `mount` to take an empty driver's seat. A maneuver with nothing to do \
        is refused. A fighter holds one weapon, and can draw again one that was dropped. Someone \
        prone must stand before moving, and someone `pinned` or `immobilized` can't take \
        maneuvers.";
    GAIT: Reading "turn.gait"
        "A mount's gait follows from its steps in this turn: none is `standing`, one `walking`, \
        and two or more `moving`. It is `charging` from the moment that a charge is under way. The \
        gait lasts until the rider's next turn begins, or until the end of a round in which the \
        rider took none. A mount that loses its rider or collapses is standing afterwards.";
    READY: Assumed "turn.ready"
        "`ready` keeps the action for later. Until his next turn, the fighter may make one attack \
        at any point between someone else's actions and maneuvers, and that turn then continues. \
        It can't be made in the turn that readied it.";
    INITIATIVE: Assumed "turn.initiative"
        "`initiative` rolls Simple Vigilance for everyone, and ranks the slots by Successes and \
        then by Boons. Anyone of a slot's side may take it, and it stays spent if he is removed. \
        A side keeps the slot of someone who is out or has fled, even once he is removed, and \
        gives up its last slot instead. `initiative with cool` rolls Cool, with Presence, for \
        everyone or `for` one side. The members of a unit all use the median of their rolls, \
        unless the option `unit_initiative` is off. `initiative A` rolls for a latecomer alone, \
        who takes his unit's place if he has one. Acting out of order only gives a warning.";
}

pub const MOST_MANEUVERS: u8 = 2;
pub const MANEUVER_STRAIN: u32 = 2;

/// The marks that shape a turn, and are used up as it begins.
const AWAITING_TURN: Marks =
    Marks::READY.union(receive::OWED).union(Marks::SLOWED).union(Marks::STAGGERED);

/// Whether the turn of `who` has come and gone in this round.
#[inline]
pub fn is_done(fight: &Fight, who: Id) -> bool {
    fight.state(who).has(Marks::HAD_TURN) && !fight.roster.is_in_turn(who) && !fight.is_over()
}

/// The turn of `who` as it stands, or as it will begin.
#[inline]
pub fn current(fight: &Fight, who: Id) -> Turn {
    if fight.roster.is_in_turn(who) { fight.state(who).turn } else { opening(fight.state(who)) }
}

fn opening(state: &State) -> Turn {
    let mut used = Used::empty();
    used.set(Used::STRUCK, state.has(receive::OWED));
    used.set(Used::STAGGERED, state.has(Marks::STAGGERED));
    used.set(Used::FREE_MANEUVER, state.has(Marks::SLOWED));
    Turn { used, ..Turn::default() }
}

/// What the start of a turn leaves of the command that began it.
#[derive(Debug, Clone, Copy)]
pub enum Start {
    Clear,
    /// The fighter was taken out, and this says how, such as "bled out".
    WentOut(&'static str),
    /// The rider has fallen, and the command may no longer fit.
    MountWentOut,
}

/// Makes it the turn of `who`.
#[inline(always)]
pub fn begin(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt<Start> {
    let driver = fight.driver(who);
    if let Some(rider) = driver {
        let (has, rider) = (fight.does(who, "has"), fight.name(rider));
        refuse!(table, MOVE, "{has} no turn while ridden; {rider} can `move` and `direct` it");
    }
    if fight.roster.resume_turn(who) {
        return Ok(Start::Clear);
    }
    let is_done = is_done(fight, who);
    if is_done {
        let has = fight.does(who, "has");
        refuse!(table, BUDGET, "{has} already had a turn in this round; `next` begins another");
    }
    table.narrate(|ledger| initiative::warn_if_early(fight, ledger, who));
    fight.roster.begin_turn(who, is_done || driver.is_some());
    let state = fight.state_mut(who);
    state.turn = opening(state);
    state.marks = state.marks.difference(AWAITING_TURN) | Marks::HAD_TURN | Marks::FOUGHT;

    let mount = state.rides();
    halt(fight, mount.unwrap_or(who));
    if fight.is_over() {
        return Ok(Start::Clear);
    }
    let went_out = suffer_as_turn_begins(fight, table, who)?;
    let mount_went_out =
        mount.map_or(Ok(None), |mount| suffer_as_turn_begins(fight, table, mount))?;
    if let Some(how) = went_out {
        return Ok(Start::WentOut(how));
    }
    if let Some(mount) = mount {
        control::bolt(fight, table, mount);
    }
    Ok(if mount_went_out.is_none() { Start::Clear } else { Start::MountWentOut })
}

/// Applies bleeding and burning. If either takes `who` out, returns the words for how.
#[inline(always)]
fn suffer_as_turn_begins(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
) -> Attempt<Option<&'static str>> {
    let bled_out = !critical::bleed(fight, table, who)?;
    let burned_out = !qualities::burn(fight, table, who)?;
    fight.roster.age_by_a_turn(who);
    Ok(bled_out.then_some("bled out").or(burned_out.then_some("succumbed to the flames")))
}

#[inline]
pub fn halt(fight: &mut Fight, mount: Id) {
    if fight.state(mount).gait != Gait::Standing {
        fight.state_mut(mount).gait = Gait::Standing;
    }
}

#[inline(always)]
pub fn may_act(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if fight.is_over() {
        return Ok(());
    }
    let used = current(fight, who).used;
    if used.contains(Used::STRUCK) {
        let name = fight.name(who);
        refuse!(table, receive::COST, "{name} spent this turn's action on striking at a charge");
    }
    if used.contains(Used::STAGGERED) || fight.state(who).criticals.has(Injury::NoActions) {
        refuse!(
            table,
            critical::TABLE,
            "{} can't take an action because of a Critical Injury",
            fight.name(who)
        );
    }
    if fight.power(who, Power::Staggered) > 0 {
        refuse!(
            table,
            qualities::ACTIVE,
            "{} staggered, and can't take an action",
            fight.does(who, "is")
        );
    }
    if used.contains(Used::ACTION) {
        let has = fight.does(who, "has");
        refuse!(table, BUDGET, "{has} already used this turn's action; `next` begins a round");
    }
    Ok(())
}

pub fn use_action(fight: &mut Fight, who: Id) {
    fight.state_mut(who).turn.used.insert(Used::ACTION);
}

pub fn take_action(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    may_act(fight, table, who)?;
    use_action(fight, who);
    Ok(())
}

/// Whether `who` has `count` maneuvers left, whatever they cost.
#[inline(always)]
pub fn may_maneuver(fight: &Fight, table: &mut impl Table, who: Id, count: u32) -> Attempt {
    let state = fight.state(who);
    if state.is(Conditions::PINNED) {
        refuse!(table, MANEUVERS, "{}", maneuver::how_to_get_free(fight, who));
    }
    if fight.is_immobilized(who) {
        refuse!(
            table,
            MANEUVERS,
            "{} immobilized, and can't take a maneuver",
            fight.does(who, "is")
        );
    }
    let left = MOST_MANEUVERS.saturating_sub(current(fight, who).maneuvers);
    if count > left.into() && !fight.is_over() {
        let advice = if count > 1 {
            "`move toward` first, and charge after `next`"
        } else {
            "`next` begins a round"
        };
        let (count, has) = (|| counted(count, "maneuver", "maneuvers"), fight.does(who, "has"));
        refuse!(
            table,
            BUDGET,
            "that takes {}, and {has} {left} left in this turn; {advice}",
            count()
        );
    }
    Ok(())
}

pub fn has_free_maneuver(fight: &Fight, who: Id) -> bool {
    has_usual_maneuver(fight, who) || current(fight, who).used.contains(Used::SPARE_MANEUVER)
}

fn has_usual_maneuver(fight: &Fight, who: Id) -> bool {
    !current(fight, who).used.contains(Used::FREE_MANEUVER) && !is_lamed(fight, who)
}

/// Whether no turn will bring `who` a free maneuver.
pub fn is_lamed(fight: &Fight, who: Id) -> bool {
    fight.state(who).criticals.has(Injury::NoFreeManeuver)
}

/// Whether one more free maneuver would be of any use to `who`.
pub fn has_room_for_a_spare(fight: &Fight, who: Id) -> bool {
    let turn = fight.state(who).turn;
    fight.is_acting(who)
        && !fight.is_over()
        && turn.maneuvers < MOST_MANEUVERS
        && !turn.used.contains(Used::SPARE_MANEUVER)
}

/// How a maneuver that isn't free is paid for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Payment {
    Strain,
    Action,
    /// The maneuver costs Strain, since the action is needed for the charge.
    RunUp,
}

/// Returns advice for someone who can't pay Strain.
fn advice_without_strain(fight: &Fight, who: Id, pay: Payment) -> &'static str {
    if pay == Payment::RunUp {
        "`move toward` now, and charge after `next`"
    } else if may_act(fight, &mut DryRun, who).is_ok() {
        "end it with `using action`"
    } else {
        "the action is gone too, so wait for `next`"
    }
}

/// Whether `who` is one who can pay Strain at all.
pub fn may_pay_strain(fight: &Fight, table: &mut impl Table, who: Id, pay: Payment) -> Attempt {
    let advice = || advice_without_strain(fight, who, pay);
    if harm::is_group(fight, who) {
        refuse!(table, BUDGET, "minions can't pay Strain for a maneuver; {}", advice());
    }
    if fight.state(who).criticals.has(Injury::CannotStrain) {
        let is = fight.does(who, "is");
        refuse!(table, critical::TABLE, "{is} too hurt to pay Strain; {}", advice());
    }
    Ok(())
}

/// Whether `who` can choose to pay so much Strain, for a talent or a spell.
pub fn can_pay_strain(fight: &Fight, who: Id, strain: u32) -> bool {
    may_pay_strain(fight, &mut DryRun, who, Payment::Strain).is_ok()
        && !harm::would_put_out(fight, who, strain)
}

/// Pays Strain without spoiling an aim, even for someone who takes it as Wounds.
pub fn pay_strain(fight: &mut Fight, table: &mut impl Table, who: Id, strain: u32) {
    let aim = fight.state(who).aim;
    harm::strain(fight, table, who, strain, Cause::Effort);
    fight.state_mut(who).aim = aim;
}

/// Takes the maneuver for `command`, unless a trait frees it.
#[inline]
pub fn take_maneuver_for(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    command: &str,
    pay: Payment,
) -> Attempt {
    if !fight.roster.has_no_traits() && !fight.is_over() {
        may_maneuver(fight, table, who, 0)?;
        if traits::frees(fight, table, who, command)? {
            return Ok(());
        }
    }
    take_maneuver(fight, table, who, pay)
}

pub fn take_maneuver(fight: &mut Fight, table: &mut impl Table, who: Id, pay: Payment) -> Attempt {
    may_maneuver(fight, table, who, 1)?;
    if fight.is_over() {
        return Ok(());
    }
    if !has_usual_maneuver(fight, who) && fight.state(who).turn.maneuvers < MOST_MANEUVERS {
        pay_for_maneuver(fight, table, who, pay)?;
    }
    let turn = &mut fight.state_mut(who).turn;
    turn.used.insert(Used::FREE_MANEUVER);
    turn.maneuvers = MOST_MANEUVERS.min(turn.maneuvers + 1);
    talents::suffer_pain(fight, table, who);
    Ok(())
}

fn pay_for_maneuver(fight: &mut Fight, table: &mut impl Table, who: Id, pay: Payment) -> Attempt {
    if fight.state(who).turn.used.contains(Used::SPARE_MANEUVER) {
        fight.state_mut(who).turn.used.remove(Used::SPARE_MANEUVER);
        return Ok(());
    }
    if pay == Payment::Action {
        note!(table, BUDGET, [who], "{} up the action for a maneuver", fight.does(who, "gives"));
        return take_action(fight, table, who);
    }
    may_pay_strain(fight, table, who, pay)?;
    if harm::would_put_out(fight, who, MANEUVER_STRAIN) {
        let (name, advice) = (fight.name(who), advice_without_strain(fight, who, pay));
        refuse!(table, BUDGET, "the Strain for a maneuver would take {name} out; {advice}");
    }
    note!(
        table,
        BUDGET,
        [who],
        "{} {MANEUVER_STRAIN} Strain for a maneuver",
        fight.does(who, "pays")
    );
    pay_strain(fight, table, who, MANEUVER_STRAIN);
    Ok(())
}

/// Whether the Strain for a forced maneuver has just put `who` out, which loses the attack.
pub fn is_exhausted(fight: &Fight, table: &mut impl Table, who: Id, was_out: bool) -> bool {
    let is_exhausted = !was_out && fight.is_out(who);
    if is_exhausted {
        let name = fight.name(who);
        note!(table, harm::OUT, [who], "the attack is lost: the Strain was too much for {name}");
    }
    is_exhausted
}

pub fn ready(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    take_action(fight, table, who)?;
    fight.state_mut(who).marks.insert(Marks::READY);
    note!(table, READY, [who], "{} an attack ready", fight.does(who, "holds"));
    Ok(())
}

/// Whether an attack would be the readied one. One that opens a round begins a turn instead.
pub fn may_use_readied(fight: &Fight, who: Id) -> bool {
    fight.state(who).has(Marks::READY) && fight.roster.scene.turn.is_some()
}

pub fn use_readied(fight: &mut Fight, table: &mut impl Table, intent: Intent) -> Attempt {
    let who = intent.by;
    if fight.is_acting(who) && !fight.is_over() {
        refuse!(
            table,
            BUDGET,
            "a readied attack can only be made in someone else's turn; start that turn first, or `undo` and attack now"
        );
    }
    attack::declare(fight, table, intent)?;
    fight.state_mut(who).marks.remove(Marks::READY);
    if !fight.roster.is_in_turn(who) {
        fight.state_mut(who).end_turn();
    }
    Ok(())
}
