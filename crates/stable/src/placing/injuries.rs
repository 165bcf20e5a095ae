//! The keys that say which Critical Injuries a creature carries, and what they have yet to do.

use serde_json::{Value, json};

use super::put::items;
use crate::prelude::*;
use crate::rules::critical::{self, DYING_ROUNDS};
use crate::rules::harm;
use crate::rules::injury::{Criticals, Injury};
use crate::state::State;

/// The keys that would injure a newcomer as `state` is.
pub fn placing(state: &State) -> [(&'static str, Value); 3] {
    let (mut banes, mut difficulty, mut marks) =
        (state.next_banes, state.next_difficulty, state.marks);
    let use_up = |count: &mut u8| std::mem::replace(count, count.saturating_sub(1)) > 0;
    let fresh = state.criticals.rolls().filter(|roll| match Injury::of(*roll) {
        Injury::BaneOnce => use_up(&mut banes),
        Injury::HarderOnce => use_up(&mut difficulty),
        injury => mark_of(injury).is_some_and(|mark| {
            let is_marked = marks.contains(mark);
            marks.remove(mark);
            is_marked
        }),
    });
    [
        ("criticals", state.criticals.rolls().collect()),
        ("fresh_criticals", fresh.collect()),
        ("dying", json!((1..DYING_ROUNDS).contains(&state.dying).then_some(state.dying))),
    ]
}

/// What an injury leaves for its bearer's next turn.
fn mark_of(injury: Injury) -> Option<Marks> {
    match injury {
        Injury::Slowed => Some(Marks::SLOWED),
        Injury::Staggered => Some(Marks::STAGGERED),
        _ => None,
    }
}

fn rolls(value: &Value) -> impl Iterator<Item = u8> {
    items(value).filter_map(Value::as_u64).map(|roll| roll as u8)
}

pub fn put_criticals(fight: &mut Fight, table: &mut impl Table, who: Id, value: &Value) -> Attempt {
    let rolls: Vec<_> = rolls(value).collect();
    let Some(criticals) = Criticals::of(fight, fight.figures(who), &rolls) else {
        reject!(table, "nobody can have more than {} Critical Injuries", Criticals::MOST);
    };
    critical::carry(fight, table, who, criticals);
    harm::aftermath(fight, table, who)
}

pub fn put_fresh_criticals(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    value: &Value,
) -> Attempt {
    let mut state = State { next_banes: 0, next_difficulty: 0, ..*fight.state(who) };
    state.marks.remove(Marks::SLOWED | Marks::STAGGERED);
    for roll in rolls(value) {
        if state.criticals.rolls().all(|carried| carried != roll) {
            reject!(table, "{roll} isn't one of {} Critical Injuries", fight.whose(who));
        }
        match (Injury::of(roll), mark_of(Injury::of(roll))) {
            (_, Some(mark)) => state.marks.insert(mark),
            (Injury::BaneOnce, _) => state.next_banes += 1,
            (Injury::HarderOnce, _) => state.next_difficulty += 1,
            _ => {
                reject!(table, "the Critical Injury {roll} has no effect on the next turn or check")
            }
        }
    }
    *fight.state_mut(who) = state;
    Ok(())
}

/// Sets the rounds until death. With no number, the count starts again.
pub fn put_dying(fight: &mut Fight, table: &mut impl Table, who: Id, rounds: &Value) -> Attempt {
    if fight.state(who).criticals.has(Injury::Dying) {
        fight.state_mut(who).dying = rounds.as_u64().map_or(DYING_ROUNDS, |rounds| rounds as u8);
    } else if !rounds.is_null() {
        reject!(table, "{} dying of a Critical Injury", fight.does(who, "isn't"));
    }
    Ok(())
}
