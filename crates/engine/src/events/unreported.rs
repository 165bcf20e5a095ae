//! Finding the changes to harm and conditions that no rule has reported.

use std::collections::{BTreeMap, HashMap};

use super::{Cause, Event, PRONE};
use crate::traits::{Lasts, TokenRole};
use crate::{Creature, Id, Mark, Slot, Sorting, Wording};

/// Adds an event for each change since `start` that `events` don't account for.
///
/// Harm goes before the creature's other events, since it is what caused them. Conditions go after.
pub fn add_unreported<R: Wording>(fight: &R, start: Mark, events: &mut Vec<Event>) {
    let roster = fight.roster();
    let mut places: HashMap<Id, Vec<usize>> = HashMap::new();
    for (place, event) in events.iter().enumerate() {
        event.subject().into_iter().for_each(|who| places.entry(who).or_default().push(place));
    }
    let mut changed: Vec<_> = roster.changed(start).collect();
    changed.retain(|(who, old)| old.is_on_the_roster() && roster.slot(*who).is_on_the_roster());
    changed.order_by_key(|(who, _)| *who);

    // Each new event is paired with the index of the reported event that it goes before.
    let mut found = Vec::new();
    for (who, old) in changed {
        let places = places.remove(&who).unwrap_or_default();
        let reported: Vec<_> = places.iter().map(|place| &events[*place]).collect();
        let is_result =
            |place: &&usize| matches!(events[**place], Event::WentOut { .. } | Event::Fell { .. });
        let after = places.last().map_or(events.len(), |last| last + 1);
        let before = places.iter().find(is_result).copied().unwrap_or(after);
        found.extend(harm(fight, who, old, &reported).into_iter().map(|event| (before, event)));
        found.extend(conditions(fight, who, old, &reported).map(|event| (after, event)));
    }
    found.extend(events.drain(..).enumerate());
    found.order_by_key(|(place, _)| *place);
    events.extend(found.into_iter().map(|(_, event)| event));
}

fn harm<R: Wording>(fight: &R, who: Id, old: &Slot<R::State>, reported: &[&Event]) -> Vec<Event> {
    let [then, now] = [old, fight.roster().slot(who)].map(|slot| R::harm(&slot.state, slot.tally));
    // A rule may report more harm than there was room for, which is no healing.
    let was_harmed = reported.iter().any(|event| matches!(event, Event::Harmed { .. }));
    let mut events = Vec::new();
    for ((measure, then), (_, now)) in then.into_iter().zip(now) {
        let change = |event: &&Event| match event {
            Event::Harmed { count, measure: its, .. } if *its == measure => i64::from(*count),
            Event::Healed { count, measure: its, .. } if *its == measure => -i64::from(*count),
            _ => 0,
        };
        let left = i64::from(now) - i64::from(then) - reported.iter().map(change).sum::<i64>();
        let count = u32::try_from(left.unsigned_abs()).unwrap_or(u32::MAX);
        if left > 0 {
            events.push(Event::Harmed { who, count, measure, cause: Cause::Other });
        } else if left < 0 && !was_harmed {
            events.push(Event::Healed { who, count, measure });
        }
    }
    events
}

fn conditions<R: Wording>(
    fight: &R,
    who: Id,
    old: &Slot<R::State>,
    reported: &[&Event],
) -> impl Iterator<Item = Event> {
    let (roster, slots) = (fight.roster(), [old, fight.roster().slot(who)]);
    let mut events = Vec::new();

    let [then, now] = slots.map(|slot| R::BOOK.condition_names(slot.state.conditions()));
    for name in now.iter().filter(|name| !then.contains(name)) {
        events.push(Event::became(who, name, format!("is {}", R::in_condition(name))));
    }
    for name in then.iter().filter(|name| !now.contains(name)) {
        events.push(Event::ceased(who, name, &format!("is no longer {}", R::in_condition(name))));
    }

    let [then, now] = slots.map(|slot| {
        let given =
            roster.tokens_of(slot.status).iter().filter(|one| one.place == TokenRole::Bearer);
        given.map(|one| (roster.glossary.name(one.word), one.lasts)).collect::<BTreeMap<_, _>>()
    });
    let words = |name: &str, adjective: &str, noun: &str| match R::is_an_adjective(name) {
        true => format!("{adjective} {}", name.to_lowercase()),
        false => format!("{noun} {name}"),
    };
    for (name, lasts) in now.iter().filter(|(name, _)| !then.contains_key(*name)) {
        events.push(match (lasts, words(name, "is", "gains")) {
            (Lasts::NextCheck, words) => Event::Primed { who, words },
            (_, words) => Event::became(who, name, words),
        });
    }
    for name in then.keys().filter(|name| !now.contains_key(*name)) {
        let (condition, words) = (name.to_lowercase(), words(name, "is no longer", "loses"));
        events.push(Event::WoreOff { who, condition, words });
    }

    let reported: Vec<_> = reported.iter().filter_map(|event| condition_changed(event)).collect();
    events.retain(|event| condition_changed(event).is_none_or(|its| !reported.contains(&its)));
    events.into_iter()
}

/// The condition that an event tells of, and whether it was gained.
fn condition_changed(event: &Event) -> Option<(String, bool)> {
    match event {
        Event::Fell { .. } => Some((PRONE.to_owned(), true)),
        Event::WentOut { condition, .. } | Event::Became { condition, .. } => {
            Some((condition.clone(), true))
        }
        Event::Ceased { condition, .. } | Event::WoreOff { condition, .. } => {
            Some((condition.clone(), false))
        }
        _ => None,
    }
}
