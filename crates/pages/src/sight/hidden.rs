//! Taking hidden creatures out of steps and questions. The fight itself already lacks them.

use std::borrow::Cow;

use destrier_engine::Id;
use destrier_engine::events::Event;
use destrier_engine::report::{Account, Check, Line};
use destrier_session::Absentee;

use super::Sight;

impl Sight<'_> {
    /// Gives `step` as if those whom this viewer doesn't know of had no part in it.
    ///
    /// A creature that goes into hiding drops out of the earlier steps too, except those with an
    /// attack in them, whose harm would be left without a cause.
    pub(super) fn without_the_hidden<'s>(
        &self,
        step: &'s Account,
        is_open: bool,
    ) -> Cow<'s, Account> {
        let has_attack = step.events.iter().any(|event| matches!(event, Event::Attacked { .. }));
        let is_unknown = |id: &Id| match step.hidden.contains(id) {
            true => !self.is_ally(*id),
            false => !is_open && !has_attack && !self.knows_of(*id),
        };
        let ids = step.participants.iter().map(|one| one.id);
        match &Vec::from_iter(ids.filter(is_unknown))[..] {
            [] => Cow::Borrowed(step),
            unknown => Cow::Owned(without(step, unknown)),
        }
    }

    /// Whether a question of the `open` step is put to, or is about, someone who is still hidden.
    pub(super) fn is_of_the_hidden(&self, question: &Check, open: &Account) -> bool {
        [&question.who].into_iter().chain(&question.target).any(|name| {
            match open.participant_named(name) {
                Some(id) => open.hidden.contains(&id) && !self.is_ally(id),
                None => self.cast.get(name).is_none(),
            }
        })
    }

    /// Closes the gaps that unknown creatures leave in the numbers by which a step refers to others.
    pub(super) fn renumbered(&self, mut step: Account) -> Account {
        let gone = self.game().fight().absentees().into_iter();
        let gone = gone.filter(|one| one.was_hidden && !self.was_ally(one)).map(|one| one.id);
        let mut unknown: Vec<_> = self.known.unknown.iter().copied().chain(gone).collect();
        unknown.retain(|id| step.participants.iter().all(|one| one.id != *id));
        let new = |id: Id| {
            let gaps = unknown.iter().filter(|other| **other < id).count();
            Id::within(id.index() - gaps, usize::MAX).unwrap_or(id)
        };
        let renumber = |ids: &mut Vec<Id>| ids.iter_mut().for_each(|id| *id = new(*id));
        step.participants.iter_mut().for_each(|one| one.id = new(one.id));
        step.events.iter_mut().for_each(|event| event.renumber(new));
        step.ledger.iter_mut().for_each(|line| renumber(&mut line.about));
        let warnings = step.warnings.iter().cloned().map(|mut warning| {
            renumber(&mut warning.about);
            warning
        });
        step.warnings = warnings.collect();
        renumber(&mut step.hidden);
        renumber(&mut step.hidden_in_command);
        step
    }

    fn knows_of(&self, id: Id) -> bool {
        self.cast.with_id(id).is_some() || self.departed().iter().any(|one| one.id == id)
    }

    /// Whether `id` is on a side where this viewer has a fighter.
    fn is_ally(&self, id: Id) -> bool {
        match self.cast.with_id(id) {
            Some(member) => {
                member.is_own || member.card.hidden || self.is_own_side(member.card.side.as_ref())
            }
            None => self.departed().iter().any(|one| one.id == id && self.was_ally(one)),
        }
    }

    pub(super) fn was_ally(&self, absentee: &Absentee) -> bool {
        self.is_own_side(absentee.side.as_ref())
    }

    fn is_own_side(&self, side: Option<&String>) -> bool {
        side.is_some()
            && self.cast.fighters().any(|one| one.is_own && one.card.side.as_ref() == side)
    }
}

fn without(step: &Account, unknown: &[Id]) -> Account {
    let is_known = |id: &Id| !unknown.contains(id);
    let is_known_name = |name: &String| step.participant_named(name).is_none_or(|id| is_known(&id));
    // Where the command may have named one of them, so may any words that a rule wrote.
    let is_named = |id: &Id| {
        step.hidden_in_command.contains(id) || (step.who.is_some() && !step.hidden.contains(id))
    };
    let has_words = !unknown.iter().any(is_named);
    let is_told = |about: &[Id]| has_words && !about.is_empty() && about.iter().all(is_known);
    let is_rolled =
        |check: &&Check| [&check.who].into_iter().chain(&check.target).all(is_known_name);

    let check = |check: &Check| match has_words {
        true => check.clone(),
        false => Check { ledger: Vec::new(), ..check.clone() },
    };
    let line = |line: &Line| {
        let before = step.checks.iter().take(line.after.unwrap_or(0));
        Line { after: Some(before.filter(is_rolled).count()), ..line.clone() }
    };
    let event = |event: &Event| match event {
        _ if !event.creatures().all(|id| is_known(&id)) => None,
        Event::Moved { who, through, .. } if !has_words => {
            Some(Event::Moved { who: *who, words: "moves".to_owned(), through: through.clone() })
        }
        Event::Did { .. } | Event::Proclaimed { .. } if !has_words => None,
        event => Some(event.clone()),
    };
    let title = if has_words { step } else { &Account::default() };
    Account {
        command: title.command.clone(),
        parts: title.parts.clone(),
        heading: title.heading.clone(),
        verb: step.verb.clone(),
        who: step.who.clone().filter(is_known_name),
        checks: step.checks.iter().filter(is_rolled).map(check).collect(),
        ledger: step.ledger.iter().filter(|one| is_told(&one.about)).map(line).collect(),
        warnings: step.warnings.iter().filter(|one| is_told(&one.about)).cloned().collect(),
        events: step.events.iter().filter_map(event).collect(),
        participants: step.participants.iter().filter(|one| is_known(&one.id)).cloned().collect(),
        ..Account::default()
    }
}
