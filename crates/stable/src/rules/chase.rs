//! The chase: spurring a mount on, and getting away.

use destrier_dice::narrative::Read;

use super::dice::{AVERAGE, Check, TWO_BANE};
use super::{critical, harm, movement, turn};
use crate::action::Extras;
use crate::prelude::*;

rules! {
    "The chase";
    SPUR: Assumed "chase.spur"
        "`A spur` is an Average Riding check (`spur`), which is no action and can be tried once a \
        turn. A pass adds 1 to the mount's Speed for the turn. Pass or fail, 2 Bane give the mount 1 \
        Wound, with no `control` check, and a Calamity is a stumble. Each earlier `spur` since the \
        mount's last `rest` adds 1 to the difficulty. A charge still goes by its ordinary Speed, so \
        a move that takes the added step is no run-up.";
}

pub static SPURRING: Topic = Topic::roll("spur", "Spur the mount on");

/// Past this, the count would change no roll that is worth telling apart.
pub const MOST_SPURS: u8 = 10;

/// The mount that `who` could spur.
pub fn may_spur(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt<Id> {
    let Some(mount) = fight.mount_of(who) else {
        reject!(table, SPUR, "{} no mount to spur", fight.does(who, "has"));
    };
    let turn = turn::current(fight, who);
    if turn.used.contains(Used::SPUR) && !fight.is_over() {
        refuse!(table, SPUR, "{} has had the spur once in this turn", fight.name(mount));
    }
    movement::may_move(fight, table, who)?;
    if turn::may_maneuver(fight, &mut destrier_engine::DryRun, who, 1).is_err() {
        refuse!(table, SPUR, "{} no maneuver left to ride with", fight.does(who, "has"));
    }
    Ok(mount)
}

pub fn spur(fight: &mut Fight, table: &mut impl Table, who: Id, extras: Extras) -> Attempt {
    const READ: Read =
        Read { boons: (TWO_BANE, TWO_BANE + 1), calamities: 1, on_failure: true, ..Read::PASSED };
    let mount = may_spur(fight, table, who)?;
    let (ask, earlier) = (SPURRING.of(who), fight.state(mount).spurs);
    let why = (SPUR.cite(), "spurring a mount");
    let mut check = Check::of(fight, table, (who, Skill::Riding), AVERAGE, why);
    if earlier > 0 {
        check.difficulty += i32::from(earlier);
        let (name, times) = (fight.name(mount), || counted(earlier, "time", "times"));
        because!(table, SPUR, "+{earlier} difficulty: {name} was spurred {} before", times());
    }
    let outcome = check.modify(table, extras).roll(fight, table, ask, READ)?;
    fight.state_mut(mount).spurs = MOST_SPURS.min(earlier + 1);
    let used = &mut fight.state_mut(who).turn.used;
    used.insert(Used::SPUR);
    used.set(Used::SPURRED_ON, outcome.passed());
    let name = fight.name(mount);
    if outcome.passed() {
        explain!(table, ask, SPUR, "+1 Speed for {name} in this turn");
        report!(table, Event::did(mount, "puts on speed"));
    } else {
        explain!(table, ask, SPUR, "{name} goes no faster");
        report!(table, Event::did(mount, "goes no faster"));
    }
    if outcome.has_banes(-TWO_BANE) {
        explain!(table, ask, SPUR, "1 Wound to {name}, for 2 Bane");
        harm::wound(fight, table, mount, 1, Cause::Effort);
        harm::aftermath(fight, table, mount)?;
    }
    if outcome.has_calamity() {
        critical::stumble(fight, table, mount, SPUR.cite())?;
    }
    Ok(())
}

/// The Speed that the spur has added for the turn of `who`.
#[inline]
pub fn added_speed(fight: &Fight, who: Id) -> u32 {
    fight.state(who).turn.used.contains(Used::SPURRED_ON).into()
}
