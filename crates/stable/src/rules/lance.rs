//! The Lance.

use destrier_dice::narrative::{Read, Seen};

use super::attack::Attack;
use super::dice::TWO_BANE;
use super::movement::{self, Goal};
use super::{charge, ground, run_up};
use crate::figures::Saddle;
use crate::prelude::*;

rules! {
    "The lance";
    COUCH: Book "lance.couch"
        "A weapon with the Lance quality can only be used from a mount with a war saddle and \
        stirrups.";
    CHARGE: Book "lance.charge"
        "A lance attacks at Short range, as an Average melee attack, at the end of a run-up. So \
        the charge begins at Long range or farther. *Reading:* the rider ends in the target's \
        zone, not Engaged. After it, or after a trample, he may `ride on` for free, by the steps \
        left in that maneuver and at least one. On a mount that shies, the attack is made as \
        `charge.shy` says.";
    ENGAGED: Book "lance.engaged" "A lance can't attack at Engaged range.";
    BREAKS: Book "lance.breaks"
        "A hit with 2 Bane breaks the lance, after the hit's other effects. A miss never does. A \
        broken lance leaves the hand, and can't be drawn again.";
}

pub fn must_be_whole(fight: &Fight, table: &mut impl Table, who: Id, slot: u8) -> Attempt {
    if fight.state(who).broken.has(slot) {
        let (whose, weapon) = (fight.whose(who), fight.figures(who).weapon_name(slot));
        refuse!(table, BREAKS, "{whose} {weapon} is broken; `draw` another weapon");
    }
    Ok(())
}

pub fn must_have_saddle(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    let Some(mount) = fight.mount_of(who) else {
        refuse!(
            table,
            COUCH,
            "a lance needs a war saddle, and {} riding",
            fight.does(who, "isn't")
        );
        return Ok(());
    };
    let figures = fight.figures(mount);
    if figures.saddle != Saddle::War || !figures.stirrups {
        let lacks = if figures.saddle == Saddle::War { "stirrups" } else { "war saddle" };
        refuse!(
            table,
            COUCH,
            "{} no {lacks}, which a lance needs; `draw` another weapon, or `set` the mount's tack",
            fight.does(mount, "has")
        );
    }
    Ok(())
}

pub fn may_couch(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    must_have_saddle(fight, table, attack.by)?;
    if fight.are_engaged(attack.by, attack.target) {
        let target = fight.name(attack.target);
        refuse!(
            table,
            ENGAGED,
            "a lance can't attack {target} at Engaged range; `draw` another weapon"
        );
    }
    Ok(())
}

/// Whether a plain `attack` with a lance can be made from here.
pub fn may_strike(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    may_couch(fight, table, attack)?;
    charge::must_be_rested(fight, table, fight.body(attack.by))?;
    if !run_up::is_made(fight, attack) {
        let how = || movement::how_to_close(fight, attack.by, "`charge` from Long range");
        refuse!(table, CHARGE, "a lance strikes only at the end of a run-up; {}", how());
    }
    Ok(())
}

/// Widens `read` to the Banes that would break a lance.
pub fn read(attack: &Attack, read: Read) -> Read {
    if attack.weapon.lance { Read { boons: (TWO_BANE, read.boons.1), ..read } } else { read }
}

pub fn breaks_on(attack: &Attack, hit: Seen) -> bool {
    attack.weapon.lance && hit.has_banes(-TWO_BANE)
}

pub fn break_off(fight: &mut Fight, table: &mut impl Table, attack: &Attack) {
    explain!(table, attack.ask(), BREAKS, "{} breaks", attack.weapon_name(fight));
    let words = || format!("{} {} breaks", fight.whose(attack.owner), attack.weapon_name(fight));
    report!(table, Event::proclaimed(words()));
    let state = fight.state_mut(attack.owner);
    state.broken.set(attack.slot, true);
    state.holds.take_if(|held| *held == attack.slot);
}

pub fn allow_riding_on(fight: &mut Fight, rider: Id, allowed: bool) {
    fight.state_mut(rider).turn.used.set(Used::PASSING, allowed);
}

pub fn may_ride_on(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt<Goal> {
    let Some(mount) = fight.mount_of(who) else {
        reject!(table, CHARGE, "{} riding", fight.does(who, "isn't"));
    };
    if !fight.state(who).turn.used.contains(Used::PASSING) {
        refuse!(
            table,
            CHARGE,
            "a rider can only ride on once, straight after a lance attack or a trample; try `move`"
        );
    }
    movement::may_move(fight, table, who)?;
    let onward = Goal::AwayFrom(movement::came_from(fight, who));
    if !onward.is_open(fight, mount) {
        refuse!(
            table,
            CHARGE,
            "there is no zone beyond {} that a mount can enter",
            fight.field.name(fight.zone(who))
        );
    }
    if onward.first_steps(fight, mount) > fight.state(who).turn.steps_left.max(1).into() {
        refuse!(
            table,
            ground::ROUGH,
            "the zone ahead is rough, and too few steps are left to enter it; try `move`"
        );
    }
    Ok(onward)
}

pub fn ride_on(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let onward = may_ride_on(fight, table, who)?;
    let steps = std::mem::take(&mut fight.state_mut(who).turn.steps_left).max(1);
    note!(table, CHARGE.reading(), [who], "{} on, for free", fight.does(who, "rides"));
    movement::travel(fight, table, who, onward, steps.into());
    Ok(())
}
