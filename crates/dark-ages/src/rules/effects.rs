//! Combat effects: what a saddle gives, and what it takes.

use destrier_engine::text::capitalised;

use super::{blood, dice, harm, turn};
use crate::prelude::*;
use crate::weapon::Weapon;

rules! {
    "Combat effects";
    CAP: Book "ride.cap"
        "In the saddle, the Ability in an attack or a defence counts only up to Ride. The \
        Attribute stays whole: with Ride 2, Dexterity 3 and Melee 5 are 5 dice mounted and 8 on \
        foot.";
    HEIGHT: Book "height.foot"
        "Melee and Brawl from foot against a rider are at +3 difficulty, unless the weapon is \
         `long`. Reading: the mount itself is no harder to hit.";
    AT_SPEED: Book "missile.at-speed"
        "A rider or a mount is no harder to shoot unless the horse moves at speed. Assumed: that \
         is a trot or a gallop, and adds 1 to the difficulty, or the option `at_speed_penalty`.";
}

/// Builds a pool of Dexterity + an Ability, for the attack or defence that `rule` describes.
#[inline(always)]
pub fn combat_pool(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    rule: Cite,
    ability: (&str, i16),
    mounted: bool,
) -> Pool {
    let mut pool = dice::pool(fight, who);
    add_dice!(table, pool, rule, fight.attribute(who, Physical::Dexterity), "Dexterity");
    add_celerity(fight, table, &mut pool, who);
    add_ability(fight, table, &mut pool, who, rule, ability, mounted);
    pool
}

/// Adds the Ability of an attack or a defence, capped at Ride in the saddle.
#[inline(always)]
pub fn add_ability(
    fight: &Fight,
    table: &mut impl Table,
    pool: &mut Pool,
    who: Id,
    rule: Cite,
    (ability, rank): (&str, i16),
    mounted: bool,
) {
    let (ride, ability) = (fight.figures(who).ride, || capitalised(ability));
    add_dice!(table, pool, rule, rank, "{}", ability());
    if mounted && ride < rank {
        add_dice!(table, pool, CAP, ride - rank, "{} counts only up to Ride {ride}", ability());
    }
}

/// Builds a pool of Dexterity + Ride, less wounds, for a riding roll that takes no action.
pub fn riding_pool(fight: &Fight, table: &mut impl Table, rider: Id, rule: Cite) -> Pool {
    let mut pool =
        combat_pool(fight, table, rider, rule, ("ride", fight.figures(rider).ride), true);
    harm::apply_wound_penalty(fight, table, &mut pool, rider);
    pool
}

#[inline(always)]
pub fn add_celerity(fight: &Fight, table: &mut impl Table, pool: &mut Pool, who: Id) {
    if let dots @ 1.. = blood::unspent_celerity(fight, who) {
        add_dice!(table, pool, turn::CELERITY, dots, "Celerity not spent on actions");
    }
}

fn is_on_foot_against_rider(fight: &Fight, who: Id, target: Id) -> bool {
    fight.mount_of(target).is_some() && fight.mount_of(who).is_none()
}

/// Returns whether `target` sits too high for `weapon`.
pub fn is_too_high(fight: &Fight, who: Id, target: Id, weapon: &Weapon) -> bool {
    is_on_foot_against_rider(fight, who, target) && !weapon.long && !weapon.is_missile()
}

pub fn height(
    fight: &Fight,
    table: &mut impl Table,
    pool: &mut Pool,
    who: Id,
    target: Id,
    weapon: &Weapon,
) {
    if is_too_high(fight, who, target, weapon) {
        add_difficulty!(table, pool, HEIGHT, 3, "on foot against a rider");
    } else if is_on_foot_against_rider(fight, who, target) {
        because!(table, HEIGHT, "no penalty against a rider: the {} is long", weapon.name);
    } else if fight.state(target).rider.is_some() && fight.mount_of(who).is_none() {
        because!(table, HEIGHT.reading(), "no penalty for height against the mount itself");
    }
}

pub fn at_speed(fight: &Fight, table: &mut impl Table, pool: &mut Pool, target: Id) {
    let Some(horse) = fight.horse_of(target) else { return };
    let (gait, penalty) = (fight.state(horse).gait, fight.options().at_speed_penalty);
    if gait >= Gait::Trotting {
        let rule = AT_SPEED.assumed();
        add_difficulty!(table, pool, rule, penalty, "{} is {}", fight.name(horse), gait.word());
    } else {
        because!(table, AT_SPEED, "no penalty for speed: {} is {}", fight.name(horse), gait.word());
    }
}
