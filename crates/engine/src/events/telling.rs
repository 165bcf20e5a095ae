//! Turns events into sentences, for the panel, a phone, the report of an `auto` and the story.

use std::collections::{HashMap, VecDeque};

use super::editing::edited;
use super::{Cause, Event, Manner, Measure, Participant};
use crate::report::Account;
use crate::text::{agreeing, capitalised, listed};
use crate::{Id, Wording};

/// A sentence about one creature has at most this many clauses.
const MOST_CLAUSES: usize = 3;

/// Tells what came of `steps`, in whole sentences.
///
/// It tells every event that they hold, so a viewer is given steps that hold only what that viewer
/// may know.
pub fn tell<'a>(steps: impl IntoIterator<Item = &'a Account>) -> String {
    let (mut participants, mut events) = (HashMap::new(), Vec::new());
    for step in steps {
        participants.extend(step.participants.iter().map(|one| (one.id, one)));
        events.extend(step.events.iter().cloned());
    }
    let events = edited(events);
    let mut teller = Teller { participants, rest: events.iter().collect(), ..Teller::default() };
    while let Some(event) = teller.rest.pop_front() {
        teller.tell(event);
    }
    teller.sentences.iter().map(Sentence::written).collect::<Vec<_>>().join(" ")
}

/// One event as a line of the ledger, which has no capital and no full stop.
pub fn sentence(fight: &impl Wording, event: &Event) -> String {
    let participants: Vec<_> = event.creatures().map(|id| Participant::of(fight, id)).collect();
    let participants = participants.iter().map(|one| (one.id, one)).collect();
    let teller = Teller { participants, ..Teller::default() };
    match event.subject() {
        Some(who) => format!("{} {}", teller.name(who), teller.agreeing(who, &teller.words(event))),
        None => teller.words(event),
    }
}

#[derive(Default)]
struct Teller<'a> {
    participants: HashMap<Id, &'a Participant>,
    /// The events that are still to be told.
    rest: VecDeque<&'a Event>,
    sentences: Vec<Sentence>,
    /// The attacker and the target of the last attack that was told, and whether it hit.
    last_attack: Option<(Id, Id, bool)>,
}

struct Sentence {
    subject: String,
    clauses: Vec<String>,
    /// The creature about which more clauses may be added.
    open_for: Option<Id>,
}

impl Sentence {
    fn written(&self) -> String {
        let clauses = listed(&self.clauses, "and");
        let sentence = match self.subject.as_str() {
            "" => capitalised(&clauses),
            subject => format!("{subject} {clauses}"),
        };
        if sentence.ends_with('.') { sentence } else { sentence + "." }
    }
}

impl<'a> Teller<'a> {
    fn tell(&mut self, event: &Event) {
        match (event, self.rest.front()) {
            (
                &Event::Charged { who, target },
                Some(Event::Attacked { who: by, target: at, .. }),
            ) if (who, target) == (*by, *at) => {
                self.rest.pop_front();
                self.tell_attack(who, target, Manner::Plain, true);
            }
            (&Event::Attacked { who, target, manner }, _) => {
                self.tell_attack(who, target, manner, false);
            }
            _ => self.add_clause(event.subject(), &self.words(event)),
        }
    }

    fn add_clause(&mut self, who: Option<Id>, words: &str) {
        let clause = who.map_or_else(|| words.to_owned(), |who| self.agreeing(who, words));
        let has_room = |last: &&mut Sentence| {
            who.is_some() && last.open_for == who && last.clauses.len() < MOST_CLAUSES
        };
        match self.sentences.last_mut().filter(has_room) {
            Some(last) => last.clauses.push(clause),
            None => {
                let subject = who.map(|who| self.name(who).to_owned()).unwrap_or_default();
                self.sentences.push(Sentence { subject, clauses: vec![clause], open_for: who });
            }
        }
    }

    /// Tells an attack with its result and its harm, as far as those are known.
    fn tell_attack(&mut self, who: Id, target: Id, manner: Manner, is_charge: bool) {
        let (result, harm) = self.take_result(who, target);
        let (name, verb) = (self.name(target), |verb| self.agreeing(who, verb));
        let opening = match manner {
            _ if is_charge => format!("{} {name}", verb("charges")),
            Manner::Plain => format!("{} {name}", verb("attacks")),
            Manner::Shot => format!("{} at {name}", verb("shoots")),
            Manner::Hooves => format!("{} at {name}", verb("rides")),
            Manner::Braced => format!("{} {name} with a braced weapon", verb("meets")),
        };
        let is_hit = matches!(result, Some(Event::Hit { .. }));
        let again = if self.last_attack == Some((who, target, is_hit)) { " again" } else { "" };
        let is_plain = !is_charge && manner == Manner::Plain;
        let clause = match (result, harm) {
            (Some(Event::Hit { .. }), Some(harm)) if is_plain || manner == Manner::Shot => {
                format!("{} {name}{again}{harm}", verb("hits"))
            }
            (Some(Event::Hit { .. }), None) if is_plain => {
                format!("{} {name}{again}", verb("hits"))
            }
            (Some(Event::Hit { .. }), harm) => {
                format!("{opening}{again}, and {}{}", verb("hits"), harm.unwrap_or_default())
            }
            (Some(Event::Defended { words, .. }), _) => {
                format!("{opening}, but {name} {}", self.agreeing(target, words))
            }
            (Some(_), _) if is_plain => format!("{} {name}{again}", verb("misses")),
            (Some(_), _) => format!("{opening}, but {}", verb("misses")),
            (None, _) => opening,
        };
        let subject = self.name(who).to_owned();
        self.sentences.push(Sentence { subject, clauses: vec![clause], open_for: None });
        self.last_attack = matches!(result, Some(Event::Hit { .. } | Event::Missed { .. }))
            .then_some((who, target, is_hit));
    }

    /// Gives what an event says of its subject, in the singular and without the name.
    fn words(&self, event: &Event) -> String {
        match event {
            Event::Charged { target, .. } => format!("charges {}", self.name(*target)),
            Event::Attacked { target, .. } => format!("attacks {}", self.name(*target)),
            Event::Hit { target, .. } => format!("hits {}", self.name(*target)),
            Event::Missed { target, .. } => format!("misses {}", self.name(*target)),
            Event::Harmed { count: 0, cause, .. } => {
                format!("takes no harm{}", cause_phrase(*cause))
            }
            Event::Harmed { count, measure, cause, .. } => {
                format!("takes {}{}", measure.counted(*count), cause_phrase(*cause))
            }
            Event::Healed { count, measure, .. } => format!("heals {}", measure.counted(*count)),
            Event::Counted { left, before, .. } if left < before => format!("is down to {left}"),
            Event::Counted { left, .. } => format!("is back up to {left}"),
            Event::Revealed { .. } => "comes out of hiding".to_owned(),
            Event::Moved { words, .. }
            | Event::Defended { words, .. }
            | Event::Injured { words, .. }
            | Event::Fell { words, .. }
            | Event::WentOut { words, .. }
            | Event::Became { words, .. }
            | Event::Ceased { words, .. }
            | Event::Primed { words, .. }
            | Event::WoreOff { words, .. }
            | Event::Used { words, .. }
            | Event::Did { words, .. }
            | Event::Proclaimed { words } => words.clone(),
        }
    }

    fn name(&self, id: Id) -> &str {
        self.participants.get(&id).map_or("Someone", |one| &one.name)
    }

    fn agreeing(&self, who: Id, words: &str) -> String {
        agreeing(self.participants.get(&who).is_some_and(|one| one.is_plural), words)
    }

    /// Takes an attack's result from the events that are left, with words for any harm that it did.
    fn take_result(&mut self, by: Id, at: Id) -> (Option<&'a Event>, Option<String>) {
        let (mut result, mut harms) = (None, Vec::<(&Measure, u32)>::new());
        let mut is_over = false;
        self.rest.retain(|event| {
            is_over |= matches!(event, Event::Attacked { who, .. } if *who == by);
            match **event {
                _ if is_over => return true,
                Event::Hit { who, .. }
                | Event::Missed { who, .. }
                | Event::Defended { attacker: who, .. }
                    if who == by =>
                {
                    result = Some(*event);
                }
                Event::Harmed { who, count, ref measure, cause: Cause::Blow(attacker) }
                    if (attacker, who) == (by, at) =>
                {
                    match harms.iter_mut().find(|(known, _)| *known == measure) {
                        Some((_, total)) => *total = total.saturating_add(count),
                        None => harms.push((measure, count)),
                    }
                }
                _ => return true,
            }
            false
        });
        let dealt = harms.iter().filter(|(_, count)| *count > 0);
        let harm = match listed(dealt.map(|(measure, count)| measure.counted(*count)), "and") {
            dealt if dealt.is_empty() => " without doing harm".to_owned(),
            dealt => format!(" for {dealt}"),
        };
        (result, (!harms.is_empty()).then_some(harm))
    }
}

fn cause_phrase(cause: Cause) -> &'static str {
    match cause {
        Cause::Blow(_) | Cause::Other => "",
        Cause::Fall => " from the fall",
        Cause::Hooves => " from the hooves",
        Cause::Blast => " from the blast",
        Cause::Bleeding => " from bleeding",
        Cause::Fire => " from the flames",
        Cause::Injury => " from the injury",
        Cause::Effort => " from the effort",
        Cause::FullTrack => " in place of bashing",
    }
}
