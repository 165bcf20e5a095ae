//! The GM's calls, which bring the chapter's consequences to what no rule foresaw.

use super::dice::{AVERAGE, HARD};
use super::{control, harm, loose, platform, seat};
use crate::prelude::*;

rules! {
    "The GM's calls";
    UNHORSE: Assumed "gm.unhorse"
        "`unhorse B` makes B fall from his mount by `fall.table`, with no `seat` check. It costs \
        nobody an action.";
    TEST: Assumed "gm.test"
        "`test seat B` calls for an Average `seat` check, and `test control B` for a Hard \
        `control` check. Another difficulty may follow the name. Neither costs an action, and a \
        failure has its normal results.";
    OPPOSED: Assumed "check.opposed"
        "In `A check SKILL against B SKILL`, only A rolls. The larger of B's characteristic and \
        rank is the number of Difficulty dice, even past 5, and the smaller is how many of those \
        become Challenge dice.";
}

const CALLED: (Cite, &str) = (TEST.cite(), "the GM calls for it");

pub fn unhorse(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let Some(mount) = fight.state(who).carrier() else {
        reject!(table, UNHORSE, "{} on a mount", fight.does(who, "isn't"));
    };
    seat::must_not_be_strapped_in(fight, table, who)?;
    announce!(
        table,
        UNHORSE,
        "the GM rules that {} from {}",
        fight.does(who, "falls"),
        fight.name(mount)
    );
    loose::unseat(fight, table, who)
}

pub fn test_seat(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    difficulty: Option<u8>,
) -> Attempt {
    if fight.is_crew(who) {
        reject!(table, platform::CREW, "{} crew, and can't be unseated", fight.does(who, "is"));
    }
    if fight.astride(who).is_none() {
        reject!(table, TEST, "{} riding", fight.does(who, "isn't"));
    }
    harm::must_be_up(fight, table, who)?;
    seat::keep(fight, table, who, difficulty.unwrap_or(AVERAGE), CALLED)
}

pub fn test_control(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    difficulty: Option<u8>,
) -> Attempt {
    let Some(mount) = fight.mount_of(who) else {
        reject!(table, TEST, "{} no mount to control", fight.does(who, "has"));
    };
    harm::must_be_up(fight, table, who)?;
    let culprit = fight.state(mount).cause;
    control::keep(fight, table, (who, mount), culprit, difficulty.unwrap_or(HARD), CALLED)
}
