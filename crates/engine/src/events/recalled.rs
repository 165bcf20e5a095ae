//! Events for a step that version 0.1 saved without any. They come from its rolls, its announced
//! lines and the changes that it recorded, so no rule is run.

use super::{Event, Manner, Participant, add_unreported};
use crate::report::{Account, Check, LedgerItem};
use crate::{Id, Mark, Wording};

/// Gives `account` its participants and events, if it has none. `fight` is as the step left it, and
/// `start` is the moment before the step.
pub fn recall(fight: &impl Wording, start: Mark, account: &mut Account) {
    if !account.participants.is_empty() || !account.events.is_empty() {
        return;
    }
    // The step may have removed the creature that it names.
    let removed = |name: &String| {
        fight.roster().changed(start).map(|(id, _)| id).find(|id| fight.name(*id) == name)
    };
    let id = |name: &String| fight.roster().find(name).ok().or_else(|| removed(name));
    let (items, mut events) = (account.items(), Vec::new());
    let mut items = items.iter().peekable();
    while let Some(item) = items.next() {
        match item {
            LedgerItem::Check(Check { check, who, target: Some(target), passed, .. })
                if check == "attack" =>
            {
                let miss = format!("{who} misses {target}");
                let Some((who, target)) = id(who).zip(id(target)) else { continue };
                let defence = items.peek().and_then(|next| defence_in(next));
                // A dodge has its roll and one line between the attack and the miss.
                let is_miss =
                    |item: &LedgerItem| matches!(item, LedgerItem::Note(line) if line.text == miss);
                let ahead = if defence.is_some() { 3 } else { 1 };
                let told = items.clone().take(ahead).position(is_miss);
                told.map(|lines| items.nth(lines));
                events.push(Event::Attacked { who, target, manner: Manner::Plain });
                events.push(match (told, defence) {
                    (Some(_), Some(words)) => {
                        Event::Defended { who: target, attacker: who, words: words.to_owned() }
                    }
                    _ if *passed == Some(true) => Event::Hit { who, target },
                    _ => Event::Missed { who, target },
                });
            }
            LedgerItem::Note(line) if line.announced => events.push(Event::proclaimed(&line.text)),
            _ => {}
        }
    }
    add_harm(fight, start, &mut events);

    let names = account.checks.iter().flat_map(|check| check.target.iter().chain([&check.who]));
    let named = names.chain(&account.who).filter_map(id);
    let participants: Vec<Id> = named.chain(events.iter().flat_map(Event::creatures)).collect();
    account.events = events;
    account.add_participants(participants.into_iter().map(|id| Participant::of(fight, id)));
}

fn defence_in(item: &LedgerItem<'_>) -> Option<&'static str> {
    let LedgerItem::Check(check) = item else { return None };
    match check.check.as_str() {
        "dodge" => Some("dodges"),
        "parry" => Some("parries"),
        _ => None,
    }
}

/// Adds the harm, which announced lines leave out. A creature's harm goes after the last hit on it.
fn add_harm(fight: &impl Wording, start: Mark, events: &mut Vec<Event>) {
    let mut changes = Vec::new();
    add_unreported(fight, start, &mut changes);
    for change in changes.into_iter().rev() {
        if let Event::Harmed { who, .. } | Event::Healed { who, .. } = change {
            let is_hit =
                |event: &Event| matches!(event, Event::Hit { target, .. } if *target == who);
            events.insert(events.iter().rposition(is_hit).map_or(0, |hit| hit + 1), change);
        }
    }
}
