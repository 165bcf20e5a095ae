//! The GM's calls: the chapter's falls and rolls, for what no rule foresaw.

use super::seat::{self, Fall};
use super::{control, nerve, pillion};
use crate::prelude::*;

rules! {
    "The GM's calls";
    UNHORSE: Assumed "gm.unhorse"
        "`unhorse B` throws a rider with no `seat` roll, and the fall follows `seat.thrown`. It \
        costs nobody an action.";
    TEST: Assumed "gm.test"
        "`test seat B N` has a rider roll `seat` at difficulty N, by default 6. `test control B N` \
        is his reflexive `control` roll, by default at its normal difficulty. Neither costs an \
        action, and a failure has the same results as any other.";
}

words! {
    /// The rolls that the GM can call for. Each one's word is its command.
    Test { Seat "test seat", Control "test control", Courage "test courage", SelfControl "test self-control" }
}

/// Returns the rider that a call on `who` is meant for, and his horse. `who` may be either.
fn rider_and_horse(fight: &Fight, table: &mut impl Table, who: Id, rule: Cite) -> Attempt<[Id; 2]> {
    let state = fight.state(who);
    let rider = state.rider.or(state.passenger).unwrap_or(who);
    match fight.mount_of(rider) {
        Some(horse) => Ok([rider, horse]),
        None if fight.is_mount(who) => reject!(table, rule, "{} has no rider", fight.name(who)),
        None => reject!(table, rule, "{} is on foot", fight.name(who)),
    }
}

pub fn unhorse(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let [rider, _] = rider_and_horse(fight, table, who, UNHORSE.cite())?;
    announce!(table, UNHORSE, "the GM rules that {} falls", fight.name(rider));
    Fall::of(rider).resolve(fight, table)
}

pub fn test(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    test: Test,
    difficulty: Option<i16>,
) -> Attempt {
    let or_standard = difficulty.unwrap_or(Pool::STANDARD);
    match test {
        Test::Seat => {
            let [rider, _] = rider_and_horse(fight, table, who, TEST.cite())?;
            seat::keep_or_fall(fight, table, rider, or_standard, (TEST.cite(), "the GM's call"))
        }
        Test::Control => test_control(fight, table, who, difficulty),
        Test::Courage => nerve::test_courage(fight, table, who, or_standard),
        Test::SelfControl => nerve::test_self_control(fight, table, who, or_standard),
    }
}

fn test_control(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    difficulty: Option<i16>,
) -> Attempt {
    let [rider, horse] = rider_and_horse(fight, table, who, TEST.cite())?;
    pillion::must_hold_the_reins(fight, table, rider)?;
    because!(table, TEST, "the GM's call: a reflexive roll, at full dice");
    let mut pool = control::pool(fight, table, rider, horse, None);
    if let Some(difficulty) = difficulty {
        pool.difficulty = difficulty;
        because!(table, TEST, "difficulty {difficulty} instead: the GM's call");
    }
    control::roll_pool(fight, table, rider, horse, pool).map(drop)
}
