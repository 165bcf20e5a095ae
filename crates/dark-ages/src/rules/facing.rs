//! Flanks: which way a fighter faces, and what that gives to others.

use super::attack::{self, Side};
use super::movement::CLOSE;
use crate::action::Extras;
use crate::plane::Vector;
use crate::prelude::*;

rules! {
    "Flanks";
    FLANK: Assumed "field.flank"
        "A fighter faces the foe whom he last attacked in close combat, for as long as that foe is \
        still fighting and within 4 yards. Another's Melee or Brawl attack on him or his horse is \
        from the `flank` if it comes from more than 60° off that front, and from the `rear` beyond \
        120°. With no such foe, he turns to meet the attack. `front`, `flank` or `rear` on the \
        command overrules this, and with the option `facing = false` only those words count.";
}

const FACES_WITHIN: u32 = 2 * CLOSE;
/// The cosine of 60°.
const EDGE_OF_FRONT: f64 = 0.5;

/// Returns the foe that `who`, or its rider, is facing.
#[inline]
pub fn foe_faced(fight: &Fight, who: Id) -> Option<Id> {
    let who = fight.state(who).rider.unwrap_or(who);
    fight.state(who).faces.filter(|foe| {
        !fight.is_out(who) && !fight.is_out(*foe) && fight.yards_between(who, *foe) <= FACES_WITHIN
    })
}

/// Turns `who` to face the target of his close attack.
#[inline]
pub fn turn_to(fight: &mut Fight, who: Id, target: Id) {
    let foe = fight.state(target).rider.unwrap_or(target);
    if fight.state(who).faces != Some(foe) && fight.roster.are_foes(who, foe) {
        fight.state_mut(who).faces = Some(foe);
    }
}

/// Adds flank or rear dice, unless the command names a side, and turns `who` to face `target`.
#[inline]
pub fn strike_at(
    fight: &mut Fight,
    table: &mut impl Table,
    pool: &mut Pool,
    who: Id,
    target: Id,
    extras: &Extras,
) {
    if extras.side.is_none() {
        add_dice(fight, table, pool, who, target);
    }
    turn_to(fight, who, target);
}

#[inline]
fn add_dice(fight: &Fight, table: &mut impl Table, pool: &mut Pool, who: Id, target: Id) {
    let Some(foe) = foe_faced(fight, target).filter(|foe| *foe != who && fight.options().facing)
    else {
        return;
    };
    let toward = |other: Id| Vector::between(fight.state(target).at, fight.state(other).at);
    let (front, attack) = (toward(foe), toward(who));
    if attack.is_within_angle(front, EDGE_OF_FRONT) {
        return;
    }
    let side =
        if attack.is_within_angle(front * -1.0, EDGE_OF_FRONT) { Side::Rear } else { Side::Flank };
    because!(table, FLANK, "{} is facing {}", fight.name(target), fight.name(foe));
    add_dice!(table, pool, attack::SIDE, side as i16, "from the {}", side.word());
}
