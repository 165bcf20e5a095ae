//! What a whole unit did, in a sentence or two.

use std::collections::HashMap;

use super::{Event, Manner, Participant};
use crate::fleeing::FLED;
use crate::report::Account;
use crate::text::{agreeing, capitalised, counted, listed};
use crate::{Id, units};

/// More fighters than this are counted rather than named.
const MOST_NAMED: usize = 2;

/// The unit of whoever took a step.
pub fn unit_in(step: &Account) -> Option<&str> {
    actor(step)?.unit.as_deref()
}

fn actor(step: &Account) -> Option<&Participant> {
    step.participants.iter().find(|one| Some(&one.name) == step.who.as_ref())
}

/// Tells the `steps` of one unit, as "The Knights charge the Spears: 7 hit, 4 of the Spears are
/// out, and Knight 3 is unhorsed." Harm to someone who is in no unit is told too, since that may be
/// a player's character.
pub fn sum_up(steps: &[&Account]) -> String {
    let participants = steps.iter().flat_map(|step| &step.participants);
    let summary = UnitSummary {
        participants: participants.map(|one| (one.id, one)).collect(),
        events: steps.iter().flat_map(|step| &step.events).collect(),
    };
    let Some(first) = steps.iter().find_map(|step| actor(step)) else { return String::new() };
    let sentences = [summary.actions(first)].into_iter().chain(summary.harm_to_others());
    sentences.map(|sentence| capitalised(&sentence) + ".").collect::<Vec<_>>().join(" ")
}

struct UnitSummary<'a> {
    participants: HashMap<Id, &'a Participant>,
    events: Vec<&'a Event>,
}

impl<'a> UnitSummary<'a> {
    /// Each creature that `pick` finds in an event, once.
    fn picked(&self, pick: impl Fn(&Event) -> Option<Id>) -> Vec<&'a Participant> {
        let mut found: Vec<&Participant> = Vec::new();
        for one in self.events.iter().filter_map(|event| self.participants.get(&pick(event)?)) {
            if found.iter().all(|known| known.id != one.id) {
                found.push(one);
            }
        }
        found
    }

    fn actions(&self, first: &Participant) -> String {
        let is_own = |id: &Id| self.participants.get(id).is_some_and(|one| one.unit == first.unit);
        let count = |is: &dyn Fn(&Event) -> bool| {
            let own =
                self.events.iter().filter(|event| event.subject().as_ref().is_some_and(is_own));
            own.filter(|event| is(event)).count()
        };
        let attacks = count(&|event| matches!(event, Event::Attacked { .. }));
        let verb = match () {
            () if 2 * count(&|event| matches!(event, Event::Charged { .. })) > attacks => "charges",
            () if 2 * count(&|event| {
                matches!(event, Event::Attacked { manner: Manner::Shot, .. })
            }) > attacks =>
            {
                "shoots at"
            }
            () if attacks > 0 => "attacks",
            () if count(&|event| matches!(event, Event::Moved { .. })) > 0 => "moves",
            () if count(
                &|event| matches!(event, Event::WentOut { condition, .. } if condition == FLED),
            ) > 0 =>
            {
                "runs"
            }
            () => self.shared_action().unwrap_or("waits"),
        };
        let targets = self.picked(|event| match event {
            Event::Attacked { who, target, .. } | Event::Charged { who, target } if is_own(who) => {
                Some(*target)
            }
            _ => None,
        });
        let hits = count(&|event| matches!(event, Event::Hit { .. }));
        let hits = if hits == 0 { "none".to_owned() } else { hits.to_string() };
        let mut results = Vec::from_iter((attacks > 0).then(|| format!("{hits} hit")));
        results.extend(self.results());
        if let [_, .., last] = &mut results[..] {
            last.insert_str(0, "and ");
        }
        let results = results.join(", ");
        let (subject, is_plural) = title(first);
        let verb = agreeing(is_plural, verb);
        let action = [subject, verb, target_names(&targets)].join(" ");
        let colon = if results.is_empty() { "" } else { ": " };
        format!("{}{colon}{results}", action.trim_end())
    }

    /// An action that several members took in the very same words, such as reloading.
    fn shared_action(&self) -> Option<&'a str> {
        let mut actions = self.events.iter().filter_map(|event| match event {
            Event::Did { words, .. } => Some(words.as_str()),
            _ => None,
        });
        actions.next().filter(|first| actions.any(|other| other == *first))
    }

    /// Clauses that say who is out, who is unhorsed and who got away.
    fn results(&self) -> Vec<String> {
        let went_out = |fled: bool| {
            self.picked(|event| match event {
                Event::WentOut { who, condition, .. } if (condition == FLED) == fled => Some(*who),
                _ => None,
            })
        };
        let out = went_out(false);
        let mut unhorsed =
            self.picked(|event| matches!(event, Event::Fell { .. }).then(|| event.subject())?);
        unhorsed.retain(|one| !out.contains(one));
        let fates = [(out, "is out"), (unhorsed, "is unhorsed"), (went_out(true), "gets away")];
        fates.iter().flat_map(|(creatures, fate)| clauses(creatures, fate)).collect()
    }

    fn harm_to_others(&self) -> Vec<String> {
        let harmed = self.picked(|event| match event {
            Event::Harmed { who, count: 1.., .. } => Some(*who),
            _ => None,
        });
        let harm = |one: &Participant| {
            let mut totals = Vec::new();
            for event in &self.events {
                let Event::Harmed { who, count, measure, .. } = event else { continue };
                match totals.iter_mut().find(|(known, _)| *known == measure) {
                    _ if *who != one.id || *count == 0 => {}
                    Some((_, total)) => *total = count.saturating_add(*total),
                    None => totals.push((measure, *count)),
                }
            }
            let totals = totals.iter().map(|(measure, total)| measure.counted(*total));
            format!("{} {} {}", one.name, agreeing(one.is_plural, "takes"), listed(totals, "and"))
        };
        harmed.into_iter().filter(|one| one.unit.is_none() && !one.is_mount).map(harm).collect()
    }
}

/// What a sentence calls the unit of `one`, or `one` himself, and whether that is a plural.
fn title(one: &Participant) -> (String, bool) {
    match &one.unit {
        Some(unit) => (unit.clone(), units::is_plural(unit)),
        None => (one.name.clone(), one.is_plural),
    }
}

/// Groups the members of each unit, and all mounts. Anyone else is a group of one.
fn groups<'a>(creatures: &[&'a Participant]) -> Vec<Vec<&'a Participant>> {
    let mut groups: Vec<Vec<&Participant>> = Vec::new();
    for one in creatures {
        let is_with = |other: &Participant| {
            (one.is_mount && other.is_mount) || (one.unit.is_some() && one.unit == other.unit)
        };
        match groups.iter_mut().find(|group| is_with(group[0])) {
            Some(group) => group.push(one),
            None => groups.push(vec![one]),
        }
    }
    groups
}

fn target_names(targets: &[&Participant]) -> String {
    let name = |group: Vec<&Participant>| match &group[..] {
        [first, _, ..] if first.is_mount => counted(group.len(), "mount", "mounts"),
        [first, _, ..] => title(first).0,
        _ => listed(group.iter().map(|one| &one.name), "and"),
    };
    listed(groups(targets).into_iter().map(name), "and")
}

/// A clause for each group, as "4 of the Spears are out" or "Marta is out".
fn clauses(creatures: &[&Participant], fate: &str) -> Vec<String> {
    let clause = |group: Vec<&Participant>| {
        let subject = match group.len() {
            ..=MOST_NAMED => listed(group.iter().map(|one| &one.name), "and"),
            count if group[0].is_mount => counted(count, "mount", "mounts"),
            count => format!("{count} of {}", title(group[0]).0),
        };
        let is_plural = group.len() > 1 || group[0].is_plural;
        format!("{subject} {}", agreeing(is_plural, fate))
    };
    groups(creatures).into_iter().map(clause).collect()
}
