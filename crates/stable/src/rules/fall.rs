//! Falling Off.

use destrier_dice::narrative::{Read, Seen};
use destrier_engine::Answers;

use super::dice::{AVERAGE, Check, HARD};
use super::target::LARGE;
use super::{collapse, critical, harm, maneuver, platform, seat, stunts, talents};
use crate::prelude::*;

rules! {
    "Falling off";
    TABLE: Book "fall.table"
        "Someone who falls from a mount lands prone, Engaged with the mount. A Reflexes check \
        (`reflexes`) may save him from Wounds:\n\n\
        | The mount | Check | On a failure |\n|---|---|---|\n\
        | standing or walking | none | |\n\
        | moving | Average | 3 Wounds |\n\
        | charging, or of Scale 3 or more | Hard | 5 Wounds |\n\n\
        *Reading:* where two rows fit, the worse one counts, and soak doesn't reduce the Wounds.";
    ARMOUR: Book "fall.armour"
        "Heavy armour makes a fall worse: from Encumbrance 4 up, its `reflexes` check adds 1 Bane \
        Die.";
    FLYING: Book "fall.flying"
        "The GM decides how many Wounds a fall from a flying mount deals (ruling `fall`, which has \
        no default). The chapter leaves such falls to its chapter 5, which we don't have.";
    SENSELESS: Assumed "fall.senseless"
        "A rider or crew member who is out falls at once, and takes the Wounds of `fall.table` \
        without a check. Nothing is rolled or ruled for the fall of someone who is dead.";
}

pub static REFLEXES: Topic = Topic::roll("reflexes", "Land well");
pub static FALL: Topic =
    Topic::ruling("fall", "How many Wounds does the fall deal?", Answers::Number);

const HEAVY_ARMOUR: u8 = 4;

/// A row of the table that can hurt.
struct Row {
    difficulty: u8,
    wounds: u32,
    why: (Cite, &'static str),
}

fn row(gait: Gait, scale: u8) -> Option<Row> {
    let (difficulty, wounds, why) = match gait {
        Gait::Charging => (HARD, 5, (TABLE.cite(), "a fall from a charging mount")),
        _ if scale >= LARGE => {
            (HARD, 5, (TABLE.reading(), "a fall from a mount of Scale 3 or more"))
        }
        Gait::Moving => (AVERAGE, 3, (TABLE.cite(), "a fall from a moving mount")),
        Gait::Standing | Gait::Walking => return None,
    };
    Some(Row { difficulty, wounds, why })
}

/// Makes `who` fall from a mount that hasn't collapsed.
pub fn thrown(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let state = fight.state(who);
    let Some(mount) = state.carrier() else { return Ok(()) };
    if !harm::is_group(fight, who) || state.rides().is_none() {
        return tumble(fight, table, who, fight.state(mount).gait, Read::PASSED).map(|_| ());
    }
    if !state.is_out() {
        harm::lose_member(fight, table, who);
    }
    // The last of a mounted group leaves an empty saddle.
    if fight.is_out(who) {
        report!(table, Event::Fell { who, words: format!("falls from {}", fight.name(mount)) });
        lay_down(fight, who);
    }
    Ok(())
}

/// Makes `who`, who is out, fall from any mount that he isn't strapped to.
pub fn senseless(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    if seat::is_strapped_in(fight, who) { Ok(()) } else { thrown(fight, table, who) }
}

/// Puts `who` on the ground as from a mount at `gait`. Returns his Reflexes check, if he made one.
pub fn tumble(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    gait: Gait,
    read: Read,
) -> Attempt<Option<Seen>> {
    let mount = fight.body(who);
    let (is_out, seat) = (fight.is_out(who), fight.state(who).seat);
    let rule = if is_out { SENSELESS.cite() } else { TABLE.cite() };
    let is_strapped = seat::is_strapped_in(fight, who);
    let is_aloft = fight.state(mount).aloft;
    let is_nimble = talents::lands_upright(fight, who) && !is_aloft;
    if is_nimble {
        note!(
            table,
            talents::LETS_RIDE,
            [who],
            "{} unhurt and upright from {}: Let's Ride",
            fight.does(who, "lands"),
            fight.name(mount)
        );
        report!(table, Event::did(who, format!("lands upright from {}", fight.name(mount))));
        maneuver::change_seat(fight, who, Seat::Ground);
    } else {
        announce!(table, rule, "{} prone from {}", fight.does(who, "falls"), fight.name(mount));
        report!(table, Event::Fell { who, words: format!("falls from {}", fight.name(mount)) });
        lay_down(fight, who);
    }
    let figures = fight.figures(mount);
    let (wounds, rule, outcome) = match row(gait, figures.scale) {
        _ if fight.is(who, Conditions::DEAD) => return Ok(None),
        _ if is_aloft => {
            because!(
                table,
                FLYING,
                "{} flying, so the GM rules on the fall",
                fight.does(mount, "is")
            );
            (table.number(FALL.of(who))?, FLYING.cite(), None)
        }
        None => return Ok(None),
        // Only a collapse, which reads more than a pass, can still pin him.
        Some(_) if is_nimble && read == Read::PASSED => return Ok(None),
        Some(row) if is_out => (row.wounds, rule, None),
        Some(row) => {
            table.narrate(|ledger| tell_cause(fight, ledger, seat, is_strapped));
            let outcome = reflexes(fight, table, who, &row, read)?;
            if outcome.passed() || is_nimble {
                (0, rule, Some(outcome))
            } else {
                (row.wounds, TABLE.reading(), Some(outcome))
            }
        }
    };
    // If no check was rolled, this line is logged as a plain note.
    explain!(table, REFLEXES.of(who), rule, "{}", landing(fight, who, wounds));
    harm::wound(fight, table, who, wounds, Cause::Fall);
    critical::when_out(fight, table, who, None).map(|()| outcome)
}

fn landing(fight: &Fight, who: Id, wounds: u32) -> String {
    let takes = fight.does(who, "takes");
    match wounds {
        0 => format!("{} unhurt", fight.does(who, "lands")),
        _ => format!("{takes} {} from the fall, ignoring soak", harm::wounds(wounds)),
    }
}

/// Logs the rules behind a fall from `seat`, for its Reflexes check.
fn tell_cause(fight: &Fight, ledger: &mut Ledger, seat: Seat, is_strapped: bool) {
    let is_down = |mount| fight.is(mount, Conditions::COLLAPSED);
    match seat {
        Seat::Aboard(mount) if !fight.has_platform(mount) => {
            let how = if is_down(mount) { "with the mount" } else { "from behind the saddle" };
            because!(ledger, stunts::PILLION, "a passenger's fall, {how}");
        }
        Seat::Aboard(mount) if is_down(mount) => because!(
            ledger,
            platform::THROWN.reading(),
            "thrown out by a collapse, as from a moving mount"
        ),
        Seat::Aboard(_) => because!(ledger, platform::THROWN, "thrown out of the platform"),
        Seat::Riding(mount) if is_down(mount) => {
            if fight.figures(mount).scale >= LARGE {
                let rule = collapse::FALL.reading();
                because!(ledger, rule, "a fall from so tall a mount is Hard, even in a collapse");
            } else {
                because!(ledger, collapse::FALL, "a collapse counts as a moving mount");
            }
            if !is_strapped {
                because!(ledger, collapse::PINNED, "a Calamity or 2 Bane will pin the rider");
            }
        }
        _ => {}
    }
}

fn reflexes(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    row: &Row,
    read: Read,
) -> Attempt<Seen> {
    let mut check = Check::of(fight, table, (who, Skill::Reflexes), row.difficulty, row.why);
    let encumbrance = fight.figures(who).armour_encumbrance;
    if encumbrance >= HEAVY_ARMOUR {
        check.banes += 1;
        because!(table, ARMOUR, "+1 Bane Die: armour of Encumbrance {encumbrance}");
    }
    check.roll(fight, table, REFLEXES.of(who), read)
}

/// Leaves `who` prone, Engaged with the mount that he was on.
pub fn lay_down(fight: &mut Fight, who: Id) {
    maneuver::change_seat(fight, who, Seat::Ground);
    fight.state_mut(who).conditions.insert(Conditions::PRONE);
}
