//! Keeping control of a wounded mount.

use destrier_engine::traits;

use super::dice::{AVERAGE, Check, HARD};
use super::movement::{self, Goal};
use super::{flight, harm, outcomes, platform, run_up, turn};
use crate::action::Extras;
use crate::prelude::*;
use crate::state::Turn;

rules! {
    "Control";
    CHECK: Book "control.check"
        "Wounds to a ridden mount force a Hard Riding check (`control`). That holds for an attack, \
        a Blast and `damage`, unless the mount has collapsed or lost its rider by then. A mount \
        that is already panicked still forces the check.";
    PANIC: Assumed "control.panic"
        "On a failed `control` check the mount is `panicked`. As each of its rider's turns begins \
        it bolts its Speed in steps, away from whoever hurt it; that costs no maneuver, and \
        doesn't count as a run-up. In a round where no rider took a turn, it bolts as the round \
        ends. It won't obey `move`, `charge`, `trample` or `direct`. `calm`, an action and an \
        Average Riding check, ends the panic. With `calm M`, anyone Engaged with it can calm \
        another's mount or a loose one.";
}

pub static CONTROL: Topic = Topic::roll("control", "Keep control of the mount");
pub static CALM: Topic = Topic::roll("calm", "Calm the mount");

/// Deals Wounds of the kind that will call for a [`check`], where `who` is a ridden mount.
#[inline(always)]
pub fn hurt(fight: &mut Fight, table: &mut impl Table, who: Id, wounds: u32, cause: Cause) {
    if wounds > 0 && fight.rider(who).is_some() {
        fight.state_mut(who).marks.insert(Marks::OWES_CONTROL);
    }
    harm::wound(fight, table, who, wounds, cause);
}

/// Makes the `control` check that `mount` is owed, if any.
#[inline(always)]
pub fn check(fight: &mut Fight, table: &mut impl Table, mount: Id, culprit: Option<Id>) -> Attempt {
    if !fight.state(mount).has(Marks::OWES_CONTROL) {
        return Ok(());
    }
    fight.state_mut(mount).marks.remove(Marks::OWES_CONTROL);
    let Some(rider) = fight.driver(mount) else { return Ok(()) };
    keep(fight, table, (rider, mount), culprit, HARD, (CHECK.cite(), "the mount is wounded"))
}

/// Rolls the `control` check. A mount that panics runs from the `culprit`.
pub fn keep(
    fight: &mut Fight,
    table: &mut impl Table,
    (rider, mount): (Id, Id),
    culprit: Option<Id>,
    difficulty: u8,
    why: (Cite, &str),
) -> Attempt {
    let check = Check::of(fight, table, (rider, Skill::Riding), difficulty, why);
    if check.passes(fight, table, CONTROL.of(rider))? {
        if !fight.is(mount, Conditions::PANICKED) {
            report!(table, Event::did(rider, format!("keeps control of {}", fight.name(mount))));
        }
        return Ok(());
    }
    explain!(table, CONTROL.of(rider), PANIC, "{}", fight.does(mount, "panics"));
    panic(fight, table, mount, culprit)?;
    traits::at_moment(fight, table, outcomes::LOST_CONTROL, rider, None)
}

pub fn panic(fight: &mut Fight, table: &mut impl Table, mount: Id, culprit: Option<Id>) -> Attempt {
    report!(table, Event::became(mount, "panicked", "panics"));
    run_up::lose(fight, fight.rider(mount).unwrap_or(mount));
    let state = fight.state_mut(mount);
    let was_calm = !state.is(Conditions::PANICKED);
    state.conditions.insert(Conditions::PANICKED);
    state.cause = culprit;
    if was_calm { platform::shake(fight, table, mount, "the mount panics") } else { Ok(()) }
}

pub fn must_be_calm(fight: &Fight, table: &mut impl Table, mount: Id) -> Attempt {
    if fight.is(mount, Conditions::PANICKED) {
        refuse!(
            table,
            PANIC,
            "{} panicked, and won't obey until calmed; try `calm`",
            fight.does(mount, "is")
        );
    }
    Ok(())
}

/// Runs `mount` away, if it is panicked and able to.
#[inline(always)]
pub fn bolt(fight: &mut Fight, table: &mut impl Table, mount: Id) {
    let state = fight.state(mount);
    if !state.is(Conditions::PANICKED) || state.is(Conditions::PRONE) || fight.is_immobilized(mount)
    {
        return;
    }
    announce_event!(fight, table, PANIC, Event::did(mount, "bolts"));
    let away = Goal::AwayFrom(fight.zone(state.cause.unwrap_or(mount)));
    movement::travel(fight, table, mount, away, movement::speed(fight, mount));
    fight.state_mut(mount).turn = Turn::default();
}

/// The panicked mount that `who` rides, or stands beside.
pub fn mount_to_calm(fight: &Fight, who: Id) -> Option<Id> {
    let panicked = |id: &Id| *id != who && fight.is(*id, Conditions::PANICKED);
    match fight.state(who).carrier() {
        Some(mount) => Some(mount).filter(panicked),
        None => fight
            .bodies(who)
            .filter(panicked)
            .find(|mount| fight.driver(*mount).is_none() && !fight.is_above(*mount, who)),
    }
}

/// The mount that `who` would calm: the one `named`, or that under whoever is named.
pub fn may_calm(fight: &Fight, table: &mut impl Table, who: Id, named: Option<Id>) -> Attempt<Id> {
    let Some(mount) = named.map(|id| fight.body(id)).or_else(|| mount_to_calm(fight, who)) else {
        reject!(table, PANIC, "{} no panicked mount to calm", fight.does(who, "has"));
    };
    if mount == who || !fight.is(mount, Conditions::PANICKED) {
        let (name, is_not) = (fight.name(who), fight.does(mount, "isn't"));
        reject!(table, PANIC, "{name} can only calm a panicked mount, and {is_not} one");
    }
    fight.must_be_engaged(table, PANIC.cite(), who, mount)?;
    if fight.is_above(mount, who) {
        refuse!(table, flight::ALOFT, "{} in the air, and out of reach", fight.does(mount, "is"));
    }
    if fight.is_crew(who) {
        refuse!(
            table,
            platform::CREW,
            "crew make no Riding checks; `mount` takes an empty driver's seat"
        );
    }
    turn::may_act(fight, table, who)?;
    Ok(mount)
}

pub fn calm(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    named: Option<Id>,
    extras: Extras,
) -> Attempt {
    let mount = may_calm(fight, table, who, named)?;
    turn::use_action(fight, who);
    let check =
        Check::of(fight, table, (who, Skill::Riding), AVERAGE, (PANIC.cite(), "calming a mount"));
    if check.modify(table, extras).passes(fight, table, CALM.of(who))? {
        explain!(table, CALM.of(who), PANIC, "{} calm again", fight.does(mount, "is"));
        report!(table, Event::ceased(mount, "panicked", "is calm again"));
        table.landed(who);
        end_panic(fight, mount);
    } else {
        report!(table, Event::did(who, format!("fails to calm {}", fight.name(mount))));
    }
    if fight.body(who) == mount {
        return Ok(());
    }
    traits::at_moment(fight, table, outcomes::TENDING, who, Some(mount))
}

pub fn end_panic(fight: &mut Fight, mount: Id) {
    let state = fight.state_mut(mount);
    state.conditions.remove(Conditions::PANICKED);
    state.marks.remove(Marks::DRIVEN);
    state.cause = None;
}
