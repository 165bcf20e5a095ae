//! The chase: spurring a mount on, and getting away.

use destrier_dice::narrative::Read;
use destrier_engine::{DryRun, fleeing, limits};

use super::dice::{AVERAGE, Check, TWO_BANE};
use super::{critical, harm, movement, turn};
use crate::action::Extras;
use crate::field::{Range, Zone};
use crate::prelude::*;

rules! {
    "The chase";
    SPUR: Assumed "chase.spur"
        "`A spur` is an Average Riding check (`spur`), which costs no action and can be tried once \
        a turn. Success adds 1 to the mount's Speed for the turn. Either way, 2 Bane give the \
        mount 1 Wound, with no `control` check, and a Calamity is a stumble. Each earlier `spur` \
        since the mount's last `rest` adds 1 to the difficulty. A charge still uses the mount's \
        normal Speed, so a move that takes the extra step doesn't count as a run-up.";
    ESCAPE: Assumed "chase.escape"
        "`A escape` takes A off the map, in his own turn and at no cost. He must be at Extreme \
        range from every foe who is still fighting, or in a `refuge` zone and not Engaged with a \
        foe, and must be neither prone nor immobilized. He has then `fled`, with his mount and all \
        on it. They take no turns, can't be attacked and aren't `out`.";
}

pub static SPURRING: Topic = Topic::roll("spur", "Spur the mount on");

/// The mount that `who` could spur.
pub fn may_spur(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt<Id> {
    let Some(mount) = fight.mount_of(who) else {
        reject!(table, SPUR, "{} no mount to spur", fight.does(who, "has"));
    };
    let turn = turn::current(fight, who);
    if turn.used.contains(Used::SPUR) && !fight.is_over() {
        refuse!(table, SPUR, "{} already been spurred in this turn", fight.does(mount, "has"));
    }
    movement::may_move(fight, table, who)?;
    if turn::may_maneuver(fight, &mut DryRun, who, 1).is_err() {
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
        let (has, times) = (fight.does(mount, "has"), || counted(earlier, "time", "times"));
        because!(table, SPUR, "+{earlier} difficulty: {has} been spurred {} before", times());
    }
    let outcome = check.modify(table, extras).roll(fight, table, ask, READ)?;
    fight.state_mut(mount).spurs = limits::SPURS.min(earlier + 1);
    let used = &mut fight.state_mut(who).turn.used;
    used.insert(Used::SPUR);
    used.set(Used::SPURRED_ON, outcome.passed());
    let name = fight.name(mount);
    if outcome.passed() {
        explain!(table, ask, SPUR, "+1 Speed for {name} in this turn");
        report!(table, Event::did(mount, "speeds up"));
    } else {
        explain!(table, ask, SPUR, "{} no faster", fight.does(mount, "goes"));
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

/// The first foe who keeps `who` from getting away.
fn pursuer(fight: &Fight, who: Id) -> Option<Id> {
    let (roster, ours) = (&fight.roster, fight.allegiance(who)?);
    let is_foe =
        |id: &Id| roster.side(*id).is_some_and(|its| its != ours) && roster.fights_openly(*id);
    if is_in_refuge(fight, who) {
        return fight.bodies(who).flat_map(|body| fight.with_passengers(body)).find(is_foe);
    }
    roster.ids().filter(is_foe).find(|foe| fight.range(who, *foe) < Range::Extreme)
}

pub fn is_in_refuge(fight: &Fight, who: Id) -> bool {
    fight.field.refuges.contains(&fight.zone(who))
}

pub fn may_escape(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    let (body, name) = (fight.body(who), fight.name(who));
    if fight.state(who).aboard().is_some() {
        refuse!(table, ESCAPE, "{name} can only escape with the rider of {}", fight.name(body));
    }
    if fight.is(body, Conditions::PRONE) || fight.is_immobilized(body) {
        refuse!(table, ESCAPE, "{} prone or immobilized, and can't escape", fight.does(body, "is"));
    }
    match pursuer(fight, who) {
        Some(foe) if fight.are_engaged(who, foe) => {
            refuse!(table, ESCAPE, "{} still Engaged with {name}", fight.does(foe, "is"));
        }
        Some(foe) => {
            let (is, range) = (fight.does(foe, "is"), fight.range(who, foe).name());
            refuse!(
                table,
                ESCAPE,
                "{is} at {range} range; {name} must reach Extreme range, or a refuge"
            );
        }
        None => {}
    }
    Ok(())
}

pub fn escape(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    may_escape(fight, table, who)?;
    fleeing::escape(fight, table, who, ESCAPE.cite())
}

/// The refuge that `who` can get to in the fewest steps, with those steps.
pub fn nearest_refuge(fight: &Fight, who: Id) -> Option<(Zone, u32)> {
    let (going, here) = (fight.going(who), fight.zone(who));
    let ways = fight.field.refuges.iter().filter_map(|zone| {
        let way = fight.field.way(going, here, *zone).filter(|way| way.barred_at.is_none())?;
        Some((*zone, way.steps + u32::from(movement::is_held(fight, who))))
    });
    ways.min_by_key(|(_, steps)| *steps)
}
