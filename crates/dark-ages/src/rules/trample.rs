//! Trampling.

use destrier_engine::Ask;
use destrier_engine::events::Manner;

use super::defence::{self, Against};
use super::hit::{Attack, Means};
use super::movement;
use super::turn::{self, InTurn, Share};
use super::way::{Leg, Mover};
use super::{attack, control, dice, facing, harm, pillion};
use crate::action::Aim;
use crate::figures::Figures;
use crate::prelude::*;

rules! {
    "Trampling";
    ROLL: Book "trample.roll"
        "`trample` rides a `trained` horse up to someone on foot, and rolls Manipulation + Ride \
         (`attack`) at difficulty 6. Against someone prone the difficulty is 3. A failure misses.";
    BOTCH: Book "trample.botch"
        "A botched trample leaves rider and mount `exposed`: Melee and Brawl against either are at \
         -4 difficulty. Reading: that lasts until the rider's next turn begins.";
    DEFENCE: Book "trample.defence"
        "The target of a trample may dodge, even when prone, unless `unaware`. He can't parry, and \
        gets no help from a shield. Reading: armour still soaks, unless the option \
        `armour_against_trample` is false.";
    DAMAGE: Book "trample.damage"
        "A trample deals the horse's `trample` dice as bashing, with no charge dice; `with bite` \
         or `with kick` uses those dice instead. Assumed: further successes add dice, as in any \
         attack. The rider's name is on both the `attack` and the `damage` roll.";
}

words! {
    /// A horse's attacks. Each one's word is also the key of its damage dice.
    HorseAttack { Trample "trample", Bite "bite", Kick "kick" }
}

impl HorseAttack {
    pub fn dice(self, horse: &Figures) -> Option<i16> {
        [Some(horse.trample), horse.bite, horse.kick][self as usize]
    }

    /// Builds the attack's damage pool, before any extra successes.
    pub fn pool(self, fight: &Fight, table: &mut impl Table, horse: Id) -> Pool {
        let (dice, mut pool) = (self.dice(fight.figures(horse)).unwrap_or(0), harm::pool(fight));
        add_dice!(table, pool, DAMAGE, dice, "{}'s {}, bashing", fight.name(horse), self.word());
        pool
    }
}

/// Returns the move that takes the rider of `horse` over `target`, or what forbids it.
pub fn trample_move(mover: &Mover, horse: Id, target: Id) -> Result<Leg, &'static str> {
    let Mover { fight, who, .. } = *mover;
    if !fight.figures(horse).trained {
        Err("the horse isn't `trained` for combat")
    } else if fight.horse_of(target).is_some() {
        Err("only someone on foot can be trampled")
    } else if movement::gap(fight, who, target) > mover.left {
        Err("the horse can't get there this turn; `move toward` first")
    } else {
        let leg = mover.toward(target, None);
        let gets_there = mover.after(&leg).can_ride_over(target);
        gets_there.then_some(leg).ok_or("something is in the horse's way")
    }
}

pub fn trample(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    aim: &Aim<HorseAttack>,
) -> Attempt {
    let Aim { target, with, ref extras } = *aim;
    let in_turn = InTurn::enter(fight, table, who)?;
    pillion::must_hold_the_reins(fight, table, who)?;
    attack::may_attack(fight, table, who, aim)?;
    let Some(horse) = fight.mount_of(who) else {
        reject!(table, ROLL, "{} is on foot, and a trample needs a horse", fight.name(who));
    };
    let mover = Mover::new(fight, who);
    let leg = trample_move(&mover, horse, target).or_else(|hindrance| {
        let (name, foe) = (fight.name(who), fight.name(target));
        refuse!(table, ROLL, "{name} can't trample {foe}: {hindrance}");
        Ok(mover.unhindered().toward(target, None))
    })?;
    if with.dice(fight.figures(horse)).is_none() {
        let (horse, key) = (fight.name(horse), with.word());
        reject!(
            table,
            DAMAGE,
            "{horse} has no `{key}` attack; `set` its dice, or leave out `with`"
        );
    }
    if !in_turn.goes_ahead(fight, table)? {
        return Ok(());
    }
    movement::ride_at(fight, table, who, target, &leg);
    facing::turn_to(fight, who, target);
    let share = turn::spend_action(fight, who);
    report!(table, Event::Attacked { who, target, manner: Manner::Hooves });
    let defence = defence::choose(fight, table, target, who, Against::Trample, extras.unaware)?;
    let mut pool = pool(fight, table, who, target, share);
    dice::add_extras(fight, table, &mut pool, who, extras)?;
    because!(table, DAMAGE, "no charge dice for a {}", with.word());
    let (means, harm) = (Means::Horse(horse, with), Harm::Bashing);
    Attack::new(fight, table, (who, target), pool, (means, harm), defence, extras)?
        .resolve(fight, table)
}

pub fn pool(fight: &Fight, table: &mut impl Table, who: Id, target: Id, share: Share) -> Pool {
    let mut pool = dice::pool(fight, who);
    add_dice!(table, pool, ROLL, fight.figures(who).manipulation, "Manipulation");
    add_dice!(table, pool, ROLL, fight.figures(who).ride, "Ride");
    share.apply(fight, table, &mut pool, who);
    table.narrate(|ledger| control::explain_no_roll(fight, ledger, who));
    because!(table, ROLL, "difficulty {}", Pool::STANDARD);
    if fight.is(target, Conditions::PRONE) {
        add_difficulty!(table, pool, ROLL, -3, "{} is prone", fight.name(target));
    }
    because!(table, DEFENCE, "it can be dodged, but not parried");
    if fight.figures(target).shield > 0 {
        because!(table, DEFENCE, "{}'s shield is no use against hooves", fight.name(target));
    }
    pool
}

/// Leaves rider and mount exposed after the botched trample that answered `ask`.
pub fn botch(fight: &mut Fight, table: &mut impl Table, ask: Ask) {
    for id in [Some(ask.who), fight.mount_of(ask.who)].into_iter().flatten() {
        fight.state_mut(id).conditions.insert(Conditions::EXPOSED);
    }
    explain!(table, ask, BOTCH, "rider and mount are exposed until the rider's next turn");
}

pub fn exposure(fight: &Fight, table: &mut impl Table, pool: &mut Pool, target: Id) {
    if fight.is(target, Conditions::EXPOSED) {
        add_difficulty!(table, pool, BOTCH, -4, "{} is exposed", fight.name(target));
    }
}

/// Ends `exposed` as the turn of `who` begins, for his horse too, even if he has fallen off it.
#[inline]
pub fn recover(fight: &mut Fight, who: Id) {
    let state = fight.state(who);
    let horse = state.mount.or(state.last_mount.filter(|_| state.is(Conditions::EXPOSED)));
    for id in [Some(who), horse].into_iter().flatten() {
        if fight.is(id, Conditions::EXPOSED) {
            fight.state_mut(id).conditions.remove(Conditions::EXPOSED);
        }
    }
}
