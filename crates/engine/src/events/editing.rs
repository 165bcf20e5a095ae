//! Getting events ready to tell: what matters goes first, and nothing is said twice.

use std::collections::HashSet;

use super::{Cause, Event, OUT};
use crate::{Id, Sorting};

/// Attacks and what they did come first, after any leaving of a hiding place. The move up to an
/// attack is left out, and what it cost comes last.
pub(super) fn edited(mut events: Vec<Event>) -> Vec<Event> {
    let is_attack = |event: &Event| matches!(event, Event::Attacked { .. } | Event::Charged { .. });
    let first_attack = events.iter().position(is_attack);
    let named = subjects(&events, |event| !matches!(event, Event::WoreOff { .. }));
    let went_out = subjects(&events, |event| matches!(event, Event::WentOut { .. }));
    let actors =
        subjects(&events, |event| is_attack(event) || matches!(event, Event::Moved { .. }));

    let mut places = 0..;
    events.retain(|event| match (event, places.next()) {
        (Event::Moved { .. }, place) => place > first_attack,
        // Its card shows what a creature has, so a trait that it has just used up is no news.
        (Event::WoreOff { who, .. }, _) => !named.contains(who),
        (Event::Harmed { who, count: 0, cause: Cause::Fall, .. }, _) => !went_out.contains(who),
        _ => true,
    });
    events.order_by_key(|event| match event {
        Event::Revealed { who } if actors.contains(who) => -1,
        Event::Harmed { who, cause: Cause::Effort, .. } if !went_out.contains(who) => 1,
        event if event.is_bookkeeping() => 2,
        _ => 0,
    });
    events.dedup_by(|later, earlier| absorb(earlier, later));
    events
}

fn subjects(events: &[Event], is_wanted: impl Fn(&Event) -> bool) -> HashSet<Id> {
    events.iter().filter(|event| is_wanted(event)).filter_map(Event::subject).collect()
}

/// Makes `earlier` say what `later` does too, if one event can say both.
fn absorb(earlier: &mut Event, later: &Event) -> bool {
    use Event::{Counted, Harmed, Healed, WentOut};
    if earlier.subject() != later.subject() {
        return false;
    }
    match (&mut *earlier, later) {
        (
            Harmed { count, measure, cause, .. },
            Harmed { count: more, measure: its, cause: why, .. },
        ) if measure == its && cause == why => {
            *count = count.saturating_add(*more);
        }
        (Healed { count, measure, .. }, Healed { count: more, measure: its, .. })
            if measure == its =>
        {
            *count = count.saturating_add(*more);
        }
        // Whoever dies or collapses is out, and a group that is out has nobody left to count.
        (WentOut { condition, .. }, WentOut { .. }) if condition == OUT => {
            earlier.clone_from(later)
        }
        (Counted { .. }, WentOut { .. }) => earlier.clone_from(later),
        (Counted { left, .. }, Counted { left: fewer, .. }) => *left = *fewer,
        _ => return false,
    }
    true
}
