//! The Mount's Attack.

use super::attack::{self, Attack};
use super::{charge, control, maneuver, qualities, target, turn};
use crate::action::Intent;
use crate::prelude::*;

rules! {
    "The mount's attack";
    DIRECT: Book "mount.attack"
        "With the maneuver `direct`, a Battle-Trained mount makes one of its listed attacks on a \
        target Engaged with it. The rider rolls, with the mount's characteristic and rank 2. \
        *Assumed:* a loose mount's own `attack` is at rank 2 as well.";
    ONCE: Book "mount.once" "A mount attacks once in a turn, and a trample counts.";
    UNTRAINED: Book "mount.untrained"
        "A mount that isn't Battle-Trained attacks or tramples only if the GM allows it.";
    TRAMPLE: Book "mount.trample"
        "`trample` rides down someone on foot who is smaller in Scale than the mount. It is a \
        charge in which the rider rolls the mount's Trample or hoof attack, and not his own. \
        *Reading:* it costs the action and no maneuver to \
        direct, gets the charge bonus, and is received like any charge. Its run-up counts the step \
        that engages the target, and hit or miss, the mount ends in the target's zone, not \
        Engaged.";
}

pub const RANK: u8 = 2;

/// The attack of `mount` that would be rolled: the one named, or its first.
#[inline(always)]
pub fn arm(fight: &Fight, table: &mut impl Table, intent: Intent, mount: Id) -> Attempt<Attack> {
    if !fight.figures(mount).battle_trained {
        refuse!(
            table,
            UNTRAINED,
            "{} Battle-Trained, and won't attack; `force` it where it is cornered or ridden down",
            fight.does(mount, "isn't")
        );
    }
    let slot = intent.with.map_or(Ok(0), |key| maneuver::slot_named(fight, table, mount, key))?;
    match Attack::new(fight, intent, mount, slot) {
        Some(attack) => qualities::must_be_ready(fight, table, &attack).map(|()| attack),
        None => reject!(table, DIRECT, "{} no `attacks`", fight.does(mount, "has")),
    }
}

/// The mount that `rider` can have attack in this turn.
fn fresh_mount(fight: &Fight, table: &mut impl Table, rider: Id) -> Attempt<Id> {
    let Some(mount) = fight.mount_of(rider) else {
        reject!(table, DIRECT, "{} riding", fight.does(rider, "isn't"));
    };
    control::must_be_calm(fight, table, mount)?;
    if turn::current(fight, rider).used.contains(Used::MOUNT_ATTACK) && !fight.is_over() {
        refuse!(table, ONCE, "{} already attacked in this turn", fight.does(mount, "has"));
    }
    Ok(mount)
}

#[inline(always)]
pub fn may_direct(fight: &Fight, table: &mut impl Table, intent: Intent) -> Attempt<Attack> {
    let mount = fresh_mount(fight, table, intent.by)?;
    let attack = arm(fight, table, intent, mount)?;
    target::may_choose(fight, table, &attack)?;
    if !fight.are_engaged(mount, intent.target) {
        let (is_not, target) = (fight.does(mount, "isn't"), fight.name(intent.target));
        refuse!(table, DIRECT, "{is_not} Engaged with {target}; `move toward` first");
    }
    Ok(attack)
}

pub fn direct(fight: &mut Fight, table: &mut impl Table, intent: Intent) -> Attempt {
    let attack = may_direct(fight, table, intent)?;
    let (rider, was_out) = (intent.by, fight.is_out(intent.by));
    turn::take_maneuver_for(fight, table, rider, "direct", intent.extras.payment())?;
    if turn::is_exhausted(fight, table, rider, was_out) {
        return Ok(());
    }
    fight.state_mut(rider).turn.used.insert(Used::MOUNT_ATTACK);
    attack::make(fight, table, &attack)
}

/// The attack that a trample would make, where the mount and the target allow one.
pub fn may_trample(fight: &Fight, table: &mut impl Table, intent: Intent) -> Attempt<Attack> {
    if fight.mount_of(intent.by).is_none() {
        reject!(table, TRAMPLE, "{} riding", fight.does(intent.by, "isn't"));
    }
    let mount = fresh_mount(fight, table, intent.by)?;
    let figures = fight.figures(mount);
    let (name, is_not) = (fight.name(mount), fight.does(intent.target, "isn't"));
    let hooves =
        || figures.arms.iter().find(|weapon| weapon.profile.tramples).map(|weapon| weapon.key);
    let with = intent.with.or_else(hooves);
    if with.is_none() {
        refuse!(
            table,
            TRAMPLE,
            "{} no Trample or hoof attack; try `charge`",
            fight.does(mount, "has")
        );
    }
    let attack = arm(fight, table, Intent { with, ..intent }, mount)?;
    if !attack.weapon.tramples {
        refuse!(table, TRAMPLE, "{} isn't a Trample or hoof attack", attack.weapon_name(fight));
    }
    if !fight.is_on_foot(intent.target) {
        refuse!(table, TRAMPLE, "{is_not} on foot, and so can't be trampled; try `charge`");
    }
    if fight.figures(intent.target).scale >= figures.scale {
        refuse!(
            table,
            TRAMPLE,
            "{is_not} smaller than {name}, and so can't be trampled; try `charge`"
        );
    }
    Ok(attack)
}

pub fn trample(fight: &mut Fight, table: &mut impl Table, intent: Intent) -> Attempt {
    let attack = may_trample(fight, table, intent)?;
    charge::make(fight, table, attack)
}

/// A trample is the mount's one attack, and takes it out of the target's engagement.
pub fn ride_through(fight: &mut Fight, rider: Id, mount: Id) {
    fight.state_mut(rider).turn.used.insert(Used::MOUNT_ATTACK);
    fight.disengage(mount);
}
