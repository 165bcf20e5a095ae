//! The mounted charge.

use destrier_engine::{DryRun, Point};

use super::movement::{self, CLOSE};
use super::turn::InTurn;
use super::way::{self, Leg, Mover};
use super::{attack, cover, hit, pillion};
use crate::action::Aim;
use crate::plane::{Vector, yards_between};
use crate::prelude::*;
use crate::state::Ride;
use crate::weapon::{Damage, Weapon};

rules! {
    "The mounted charge";
    DAMAGE: Book "charge.damage"
        "An attack from the saddle adds 2 damage dice in a turn in which the mount covers half its \
        `move` or more. Reading: that is for Melee and Brawl only, and the distance must be \
        covered before the blow. `charge` is `move toward` and then `attack`; it is refused where \
        the mount would not cover that much, or would not reach.";
    LANCE: Book "charge.lance"
        "A `lance` gets no charge dice, since its damage already includes them. Assumed: that \
        damage needs a run of half the mount's `move` straight at the target, not a `circle`. A \
        run counts for one attack. Without one it deals Strength + 2.";
}

const CHARGE_DICE: i16 = 2;
/// A lance can strike a target within about 45° of the horse's heading. This is the cosine.
const AHEAD: f64 = 0.7;
const LANCE_WITHOUT_RUN: Damage = Damage::StrengthPlus(2);

/// The effect of the horse's speed on an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Approach {
    None,
    Charge,
    /// A lance at the end of its run.
    Couched,
    /// A lance with no run behind it.
    Idle,
}

/// Returns the yards that make a charge on the horse of `who`.
#[inline(always)]
pub fn yards_needed(fight: &Fight, who: Id) -> u32 {
    movement::pace(fight, who).div_ceil(2)
}

/// Plays `charge`, which is `move toward` and then `attack`.
pub fn charge(fight: &mut Fight, table: &mut impl Table, who: Id, aim: &Aim) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    pillion::must_hold_the_reins(fight, table, who)?;
    attack::may_attack(fight, table, who, aim)?;
    let place = attack::must_hold(fight, table, who, aim.with)?;
    let (leg, _) =
        may_charge(&Mover::new(fight, who), table, aim.target, fight.figures(who).weapon(place))?;
    if in_turn.goes_ahead(fight, table)? {
        movement::ride_at(fight, table, who, aim.target, &leg);
        attack::strike(fight, table, who, aim, place)?;
    }
    Ok(())
}

impl Approach {
    #[inline]
    pub fn of(fight: &Fight, who: Id, target: Id, weapon: &Weapon) -> Self {
        let state = fight.state(who);
        Self::at(fight, who, target, weapon, (state.at, state.turn.ride))
    }

    /// Returns the approach that the rider would have after riding `leg`.
    #[inline]
    pub fn after(mover: &Mover, target: Id, weapon: &Weapon, leg: &Leg) -> Self {
        Self::at(mover.fight, mover.who, target, weapon, (leg.route.to, mover.ride_after(leg)))
    }

    #[inline(always)]
    fn at(fight: &Fight, who: Id, target: Id, weapon: &Weapon, (at, ride): (Point, Ride)) -> Self {
        if fight.mount_of(who).is_none() || weapon.is_missile() {
            return if weapon.lance { Self::Idle } else { Self::None };
        }
        let needed = yards_needed(fight, who);
        if !weapon.lance {
            return if ride.open_yards() >= needed { Self::Charge } else { Self::None };
        }
        let is_ahead = || {
            ride.heading
                .vector()
                .is_within_angle(Vector::between(at, fight.state(target).at), AHEAD)
        };
        if u32::from(ride.run) >= needed && is_ahead() { Self::Couched } else { Self::Idle }
    }

    pub fn is_a_charge(self) -> bool {
        matches!(self, Self::Charge | Self::Couched)
    }

    /// Returns the damage of `weapon`, and the rule that it comes from.
    pub fn rating(self, weapon: &Weapon) -> (Damage, Cite) {
        match self {
            Self::None | Self::Charge => (weapon.damage, hit::DICE.cite()),
            Self::Couched => (weapon.damage, LANCE.cite()),
            Self::Idle => (LANCE_WITHOUT_RUN, LANCE.assumed()),
        }
    }

    pub fn add_dice(self, table: &mut impl Table, pool: &mut Pool) {
        if self == Self::Charge {
            add_dice!(table, pool, DAMAGE, CHARGE_DICE, "the charge");
        }
    }

    /// Adds a line to the attack roll that says what a hit would gain from the approach.
    pub fn explain(self, fight: &Fight, ledger: &mut Ledger, who: Id, weapon: &Weapon) {
        let (covered, needed) = (fight.state(who).turn.ride.open_yards(), yards_needed(fight, who));
        let (rule, text) = match self {
            Self::Charge => (
                DAMAGE.cite(),
                format!("+{CHARGE_DICE} damage dice on a hit: {covered} yards ridden"),
            ),
            Self::Couched => {
                (LANCE.cite(), "no charge dice: a lance's damage already includes them".into())
            }
            Self::Idle => {
                (LANCE.assumed(), "no straight run, so the lance deals Strength + 2".into())
            }
            Self::None if fight.mount_of(who).is_none() => return,
            Self::None if !weapon.is_missile() => {
                (DAMAGE.cite(), format!("no charge dice: {covered} of {needed} yards ridden"))
            }
            Self::None if covered < needed => return,
            Self::None => (DAMAGE.reading(), "no charge dice for a missile".into()),
        };
        ledger.because(rule, text);
    }
}

/// Returns the move that a charge at `target` would make, and what that would do for the blow.
fn may_charge(
    mover: &Mover,
    table: &mut impl Table,
    target: Id,
    weapon: &Weapon,
) -> Attempt<(Leg, Approach)> {
    let Mover { fight, who, .. } = *mover;
    let (name, foe) = (fight.name(who), fight.name(target));
    let (yards, left) = (fight.yards_between(who, target), mover.left);
    if fight.mount_of(who).is_none() {
        refuse!(table, DAMAGE, "{name} is on foot; `move toward` and `attack` instead");
    } else if weapon.is_missile() {
        refuse!(table, DAMAGE, "a charge is made with Melee or Brawl; `attack` to shoot");
    } else if yards.saturating_sub(left) > attack::reach(weapon) {
        let advice = "`move toward` this turn";
        refuse!(
            table,
            DAMAGE,
            "{foe} is {yards} yards away, and {name} can move only {left} more; {advice}"
        );
    } else if !weapon.lance {
        return must_make_a_charge(mover, table, target, weapon, mover.toward(target, None));
    } else {
        let leg = mover.straight_at(target).or_else(|obstacle| {
            let obstacle = obstacle.title();
            refuse!(table, way::RANK, "a lance needs a straight run, and {obstacle} is in the way");
            Ok(mover.unhindered().toward(target, None))
        })?;
        return must_make_a_charge(mover, table, target, weapon, leg);
    }
    Ok(forced(mover, target, weapon))
}

/// Returns the move of a charge that the GM has forced, straight through any obstacle.
#[cold]
fn forced(mover: &Mover, target: Id, weapon: &Weapon) -> (Leg, Approach) {
    let leg = mover.unhindered().toward(target, None);
    let approach = Approach::after(mover, target, weapon, &leg);
    (leg, approach)
}

/// Refuses a `leg` that falls short of `target`, or is too short for a charge.
fn must_make_a_charge(
    mover: &Mover,
    table: &mut impl Table,
    target: Id,
    weapon: &Weapon,
    leg: Leg,
) -> Attempt<(Leg, Approach)> {
    let Mover { fight, who, .. } = *mover;
    let (name, foe, needed) = (fight.name(who), fight.name(target), yards_needed(fight, who));
    let ride = mover.ride_after(&leg);
    let approach = Approach::at(fight, who, target, weapon, (leg.route.to, ride));
    if let short @ 1.. =
        yards_between(leg.route.to, fight.state(target).at).saturating_sub(attack::reach(weapon))
    {
        let rule = if leg.wheel > 0 { way::WHEEL } else { way::WAY };
        let why = || match mover.straight_at(target).err() {
            Some(obstacle) => format!("with {} in the way", obstacle.title()),
            None if leg.wheel > 0 => "after wheeling".to_owned(),
            None => "over that terrain".to_owned(),
        };
        refuse!(
            table,
            rule,
            "{}, {name} would fall {} short of {foe}",
            why(),
            movement::length(short)
        );
        return Ok(forced(mover, target, weapon));
    } else if ride.open_yards() < needed {
        let advice = || match yards_to_back_off(mover, target, weapon) {
            Some(back) => format!("`move away from {foe} {back}` first"),
            None => "back off to charge next turn".to_owned(),
        };
        let (most, ground) =
            (ride.open_yards(), if leg.route.rough_yards > 0 { " of open ground" } else { "" });
        refuse!(
            table,
            DAMAGE,
            "a charge needs {needed} yards{ground}, and {name} would cover only {most}; {}, or `attack`",
            advice()
        );
    } else if approach == Approach::Idle {
        if leg.route.rough_yards > 0 {
            refuse!(table, way::RANK, "a lance needs the last {needed} yards to be open ground");
        }
        caution!(
            table,
            LANCE,
            [who],
            "a lance needs {needed} yards in one straight run to deal its full damage"
        );
    }
    cover::must_see(fight, table, leg.route.to, target).map(|()| (leg, approach))
}

/// Returns the move of a charge, if one is allowed now and would get the weapon's full damage.
#[inline]
pub fn run_up(mover: &Mover, target: Id, weapon: &Weapon) -> Option<Leg> {
    let Mover { fight, who, ride, .. } = *mover;
    // A run can't be longer than the distance to the target, so a close lancer needs no search.
    let longest_run = fight.yards_between(who, target) + u32::from(ride.run);
    if weapon.lance && longest_run < yards_needed(fight, who) {
        return None;
    }
    let (leg, approach) = may_charge(mover, &mut DryRun, target, weapon).ok()?;
    approach.is_a_charge().then_some(leg)
}

/// Returns the yards that a rider must back off to charge `target`, if the turn has room for both.
pub fn yards_to_back_off(mover: &Mover, target: Id, weapon: &Weapon) -> Option<u32> {
    let Mover { fight, who, .. } = *mover;
    let needed = yards_needed(fight, who);
    let back = (needed + CLOSE).saturating_sub(fight.yards_between(who, target));
    // A lancer has to wheel and still make the whole of his run.
    let wheel = if weapon.lance { mover.yards_to_turn_about() } else { 0 };
    if fight.mount_of(who).is_none() || back == 0 || back + wheel + needed > mover.left {
        return None;
    }
    let backed = mover.after(&mover.away(target, Some(back)));
    let leg = backed.straight_at(target).ok()?;
    let approach = Approach::after(&backed, target, weapon, &leg);
    let arrives = backed.ends_within(&leg, attack::reach(weapon), target);
    (arrives && approach.is_a_charge()).then_some(back)
}
