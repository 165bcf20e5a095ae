//! When the Mount Goes Down.

use destrier_dice::narrative::Read;
use destrier_engine::traits;

use super::dice::{AVERAGE, Check, HARD, TWO_BANE};
use super::target::LARGE;
use super::{control, critical, fall, harm, outcomes, pillion, platform, seat, turn};
use crate::action::Extras;
use crate::prelude::*;

rules! {
    "When the mount goes down";
    FALL: Book "collapse.fall"
        "A mount that is `out` is also `collapsed`. Whatever its gait was, the rider falls as from \
        a moving mount (`fall.table`). *Reading:* at Scale 3 or more the check is still Hard.";
    PINNED: Book "collapse.pinned"
        "A Calamity or 2 Bane on the Reflexes check of a collapse leaves the rider `pinned` under \
        the mount. It does so whether or not the check passed, and no other fall pins. \
        *Reading:* he can't tend anyone until he is free.";
    FREE: Book "collapse.free"
        "`free` gets a pinned rider clear, though he stays prone. It is an action, his own or that \
        of anyone Engaged with him, and takes Athletics (`free`): Average, or Hard where the \
        mount's Scale is 3 or more.";
    TEND: Book "collapse.tend"
        "After `end fight`, `tend` gets a collapsed mount back up, with Wounds equal to its Wound \
        Points less 1. The check (`tend`) is Hard, with Survival or Medicine; magic that heals \
        needs none. The mount keeps its Critical Injuries. If the check fails it is `lost`, and \
        can't be tended again.";
}

pub static FREEING: Topic = Topic::roll("free", "Get free");
pub static TENDING: Topic = Topic::roll("tend", "Tend the wounds");

/// The conditions of a mount that is down.
pub const DOWN: Conditions = Conditions::OUT.union(Conditions::COLLAPSED);

/// Collapses a mount that is out.
pub fn go_down(fight: &mut Fight, table: &mut impl Table, mount: Id) -> Attempt {
    fight.state_mut(mount).marks.remove(Marks::OWES_CONTROL);
    if let Some(group) = riding_group(fight, mount) {
        fight.roster.set_tally(mount, |_| 0);
        fight.state_mut(mount).conditions.remove(DOWN | Conditions::DEAD | Conditions::LOST);
        return fall::thrown(fight, table, group);
    }
    announce_event!(fight, table, FALL, Event::went_out(mount, "collapsed", "collapses"));
    control::end_panic(fight, mount);
    fight.state_mut(mount).conditions.insert(DOWN);
    turn::halt(fight, mount);
    if let Some(rider) = fight.rider(mount) {
        table.merge(fight, |fight, table| bring_down(fight, table, rider, mount))?;
    }
    pillion::fall_in_collapse(fight, table, mount)?;
    platform::fall_in_collapse(fight, table, mount)?;
    // It stays aloft until all on it have fallen, since theirs is a fall from the air.
    fight.state_mut(mount).aloft = false;
    Ok(())
}

/// The minion group that rides `mount`, which then stands for all of their mounts.
pub fn riding_group(fight: &Fight, mount: Id) -> Option<Id> {
    fight.driver(mount).filter(|rider| harm::is_group(fight, *rider))
}

fn bring_down(fight: &mut Fight, table: &mut impl Table, rider: Id, mount: Id) -> Attempt {
    const PINNING: Read =
        Read { boons: (TWO_BANE, TWO_BANE + 1), calamities: 1, on_failure: true, ..Read::PASSED };
    let strapped = seat::is_strapped_in(fight, rider);
    let read = if strapped { Read::PASSED } else { PINNING };
    let reflexes = fall::tumble(fight, table, rider, Gait::Moving, read)?;
    let (is, its, ask) = (fight.does(rider, "is"), fight.name(mount), fall::REFLEXES.of(rider));
    if strapped {
        let rule = seat::HARNESS.reading();
        explain!(table, ask, rule, "{is} strapped in, and so pinned under {its}");
    } else if reflexes.is_some_and(|outcome| outcome.has_calamity() || outcome.has_banes(-TWO_BANE))
    {
        explain!(table, ask, PINNED, "{is} pinned under {its}");
    } else {
        return Ok(());
    }
    report!(table, Event::became(rider, "pinned", format!("is pinned under {its}")));
    let state = fight.state_mut(rider);
    state.conditions.insert(Conditions::PINNED | Conditions::PRONE);
    state.cause = Some(mount);
    Ok(())
}

pub fn unpin(fight: &mut Fight, who: Id) {
    if fight.is(who, Conditions::PINNED) {
        let state = fight.state_mut(who);
        state.conditions.remove(Conditions::PINNED);
        state.cause = None;
    }
}

/// The mount on top of `pinned`. Where a file or the GM pinned him, it is any that lies there.
fn weight_on(fight: &Fight, pinned: Id) -> Option<Id> {
    let lying = || fight.bodies(pinned).find(|id| fight.is(*id, Conditions::COLLAPSED));
    fight.state(pinned).cause.or_else(lying)
}

pub fn may_free(fight: &Fight, table: &mut impl Table, who: Id, pinned: Id) -> Attempt {
    if !fight.is(pinned, Conditions::PINNED) {
        refuse!(table, FREE, "{} pinned", fight.does(pinned, "isn't"));
    }
    if !fight.are_engaged(who, pinned) {
        let (is_not, name) = (fight.does(who, "isn't"), fight.name(pinned));
        refuse!(table, FREE, "{is_not} Engaged with {name}; `move toward` first");
    }
    turn::may_act(fight, table, who)
}

pub fn free(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    pinned: Id,
    extras: Extras,
) -> Attempt {
    may_free(fight, table, who, pinned)?;
    turn::use_action(fight, who);
    let (difficulty, why) = match weight_on(fight, pinned) {
        Some(mount) if fight.figures(mount).scale >= LARGE => {
            (HARD, "under a mount of Scale 3 or more")
        }
        _ => (AVERAGE, "under a mount"),
    };
    let ask = FREEING.of(who).against(pinned);
    let check = Check::of(fight, table, (who, Skill::Athletics), difficulty, (FREE.cite(), why));
    if check.modify(table, extras).passes(fight, table, ask)? {
        explain!(table, ask, FREE, "{} free, but still prone", fight.does(pinned, "is"));
        report!(table, Event::ceased(pinned, "pinned", "is pulled clear"));
        unpin(fight, pinned);
    } else {
        report!(table, Event::did(pinned, "is still pinned"));
    }
    Ok(())
}

/// Refuses to let someone who is pinned tend anyone.
pub fn must_be_clear(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if fight.is(who, Conditions::PINNED) {
        refuse!(
            table,
            PINNED.reading(),
            "{} pinned, and must get free first",
            fight.does(who, "is")
        );
    }
    Ok(())
}

fn may_tend(fight: &Fight, table: &mut impl Table, mount: Id) -> Attempt {
    let (state, name) = (fight.state(mount), || fight.name(mount));
    if !state.is(Conditions::COLLAPSED) {
        reject!(
            table,
            TEND,
            "{} isn't a collapsed mount; a person is tended `with medicine`, and the GM can `heal` anyone",
            name()
        );
    }
    if !fight.is_over() {
        refuse!(table, TEND, "a mount is tended after the fight; `end fight` first");
    }
    if state.conditions.contains(Conditions::LOST | Conditions::BROKEN_LEG)
        && fight.figures(mount).is_horse
    {
        refuse!(table, critical::LEG, "{} has a broken leg, and can't be saved", name());
    } else if state.is(Conditions::LOST | Conditions::DEAD) {
        refuse!(table, TEND, "{} can't be saved", name());
    }
    Ok(())
}

/// Tends a collapsed mount with `skill`, or with magic if there is none.
pub fn tend(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    mount: Id,
    skill: Option<Skill>,
    extras: Extras,
) -> Attempt {
    may_tend(fight, table, mount)?;
    must_be_clear(fight, table, who)?;
    if let Some(skill) = skill {
        let ask = TENDING.of(who).against(mount);
        let check =
            Check::of(fight, table, (who, skill), HARD, (TEND.cite(), "tending a collapsed mount"));
        if !check.modify(table, extras).passes(fight, table, ask)? {
            explain!(table, ask, TEND, "{} can't be saved", fight.name(mount));
            fight.state_mut(mount).conditions.insert(Conditions::LOST);
            return Ok(());
        }
    }
    let wounds = harm::endurance(fight, mount) - 1;
    note!(
        table,
        TEND,
        [mount],
        "{} is on its feet, with {}",
        fight.name(mount),
        harm::wounds(wounds)
    );
    fight.roster.set_tally(mount, |_| wounds);
    let mended = Conditions::LOST | Conditions::DEAD | Conditions::PRONE;
    fight.state_mut(mount).conditions.remove(mended);
    raise(fight, mount);
    traits::at_moment(fight, table, outcomes::TENDING, who, Some(mount))
}

/// Brings back someone who is out. A mount gets off whoever is under it.
pub fn raise(fight: &mut Fight, who: Id) {
    for pinned in fight.all_engaged(who) {
        if weight_on(fight, pinned) == Some(who) {
            unpin(fight, pinned);
        }
    }
    fight.state_mut(who).conditions.remove(DOWN);
}
