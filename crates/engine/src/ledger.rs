//! The reasons behind a command, and the macros that rules give them with.
//!
//! Each macro formats its text only at a table that keeps a ledger.

use serde_json::Value;

use crate::events::{self, Event, Participant};
use crate::report::{Account, Check, Line, Menu};
use crate::{Ask, Cite, GM, Id, InputError, Mark, Spot, Warning, Warnings, Wording};

#[derive(Debug, Default)]
pub struct Ledger {
    /// Reasons for the question about to be asked.
    upcoming: Vec<Line>,
    pub checks: Vec<(Ask, Check)>,
    pub notes: Vec<Line>,
    pub warnings: Warnings,
    events: Vec<Event>,
    pub error: Option<InputError>,
    /// The offers and prices of the choice that is about to be asked.
    pub menu: Option<Menu>,
    /// What the brackets of the roll about to be asked can declare.
    pub declarable: Vec<&'static str>,
}

impl Ledger {
    /// Lets the macros take a ledger in place of a table.
    pub fn narrate(&mut self, write: impl Fn(&mut Self)) {
        write(self);
    }

    pub fn because(&mut self, cite: Cite, text: String) {
        self.upcoming.push(Line::new(cite, text));
    }

    pub fn explain(&mut self, ask: Ask, cite: Cite, text: String) {
        match self.check_mut(ask) {
            Some(check) => check.ledger.push(Line { outcome: true, ..Line::new(cite, text) }),
            None => self.note(cite, ask.participants(), text),
        }
    }

    /// Adds a line to the last roll that `who` made against `target`, whatever it was for.
    pub fn explain_last_against(&mut self, who: Id, target: Option<Id>, cite: Cite, text: String) {
        let mut asks = self.checks.iter().map(|(ask, _)| *ask);
        match asks.rfind(|ask| (ask.who, ask.target) == (who, target)) {
            Some(ask) => self.explain(ask, cite, text),
            None => self.note(cite, target.into_iter().chain([who]), text),
        }
    }

    /// Gives the last check that answered `ask` a field in JSON, such as an attack's `damage`.
    pub fn amend(&mut self, ask: Ask, field: &str, value: impl Into<Value>) {
        if let Some(check) = self.check_mut(ask) {
            check.fields.insert(field.to_owned(), value.into());
        }
    }

    pub fn note(&mut self, cite: Cite, about: impl IntoIterator<Item = Id>, text: String) {
        self.settle();
        let (after, about) = (Some(self.checks.len()), about.into_iter().collect());
        self.notes.push(Line { after, about, ..Line::new(cite, text) });
    }

    pub fn announce(&mut self, cite: Cite, text: String) {
        self.note(cite, None, text);
        self.notes.last_mut().into_iter().for_each(|line| line.announced = true);
    }

    pub fn report(&mut self, event: Event) {
        self.events.extend(Some(event).filter(|event| !event.is_empty()));
    }

    pub fn warn(&mut self, cite: Cite, about: impl IntoIterator<Item = Id>, text: String) {
        self.warnings
            .add(Warning { rule: Some(cite.rule.to_owned()), ..Warning::new(text, about) });
    }

    pub fn refuse(&mut self, forced: bool, cite: Cite, text: String) {
        if !forced {
            return self.reject(InputError {
                rule: Some(cite.rule),
                forcible: true,
                ..InputError::new(text)
            });
        }
        let text = format!("forced past {}: {text}", cite.rule);
        if self.notes.iter().all(|note| note.text != text) {
            self.notes.push(Line { after: Some(self.checks.len()), ..Line::new(GM, text) });
        }
    }

    pub fn reject(&mut self, error: InputError) {
        self.error = Some(error);
    }

    pub fn into_error(self) -> InputError {
        self.error.unwrap_or_else(|| InputError::new("that can't be done"))
    }

    pub fn point_at(&mut self, spot: Option<Spot>) {
        self.error = self.error.take().map(|error| error.at(spot));
    }

    pub fn take_reasons(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.upcoming)
    }

    /// Turns the reasons that no roll used into notes, so that none is lost.
    pub fn settle(&mut self) {
        let after = Some(self.checks.len());
        self.notes.extend(self.upcoming.drain(..).map(|line| Line { after, ..line }));
    }

    /// Completes the `account` of a step that began at `start` and has just changed `fight`.
    pub fn into_account(mut self, fight: &impl Wording, start: Mark, account: Account) -> Account {
        self.settle();
        let Self { checks, notes, warnings, mut events, .. } = self;
        events::add_unreported(fight, start, &mut events);
        let participants: Vec<_> = (checks.iter().flat_map(|(ask, _)| ask.participants()))
            .chain(notes.iter().flat_map(|line| &line.about).copied())
            .chain(warnings.iter().flat_map(|warning| &warning.about).copied())
            .chain(events.iter().flat_map(Event::creatures))
            .map(|id| Participant::of(fight, id))
            .collect();
        let checks = checks.into_iter().map(|(ask, check)| check.asked_as(fight, ask)).collect();
        let mut account = Account { checks, ledger: notes, warnings, events, ..account };
        let hidden = |account: &Account| {
            let ids = account.participants.iter().map(|one| one.id);
            ids.filter(|id| fight.roster().is_hidden(*id)).collect()
        };
        account.hidden_in_command = hidden(&account);
        account.add_participants(participants);
        account.hidden = hidden(&account);
        account
    }

    fn check_mut(&mut self, ask: Ask) -> Option<&mut Check> {
        let mut latest = self.checks.iter_mut().rev();
        latest.find(|(asked, _)| asked.same_key(ask)).map(|(_, check)| check)
    }
}

/// `because!(table, RULE, "+1 Boon Die: …")`: a line for the question that is asked next.
#[macro_export]
macro_rules! because {
    ($table:expr, $rule:expr, $($text:tt)+) => {
        $table.narrate(|ledger| ledger.because($rule.cite(), format!($($text)+)))
    };
}

/// `explain!(table, ask, RULE, "8 damage less soak 3")`: a line for a roll already made.
#[macro_export]
macro_rules! explain {
    ($table:expr, $ask:expr, $rule:expr, $($text:tt)+) => {
        $table.narrate(|ledger| ledger.explain($ask, $rule.cite(), format!($($text)+)))
    };
}

/// `note!(table, RULE, [marta], "Marta pays 2 Strain")`: something that happens between rolls.
///
/// The brackets hold every creature whose stats it may give away, so that their players are told of
/// it. Without them, it is told only to those who know the stats of everyone in the step.
#[macro_export]
macro_rules! note {
    ($table:expr, $rule:expr, [$($about:expr),+], $($text:tt)+) => {
        $table.narrate(|ledger| ledger.note($rule.cite(), [$($about),+], format!($($text)+)))
    };
    ($table:expr, $rule:expr, $($text:tt)+) => {
        $table.narrate(|ledger| ledger.note($rule.cite(), None, format!($($text)+)))
    };
}

/// `announce!(table, RULE, "Marta falls")`: a note that the players get too, so it names no stat.
#[macro_export]
macro_rules! announce {
    ($table:expr, $rule:expr, $($text:tt)+) => {
        $table.narrate(|ledger| ledger.announce($rule.cite(), format!($($text)+)))
    };
}

/// `report!(table, Event::Hit { who, target })`: an event, from which the outcome is told.
#[macro_export]
macro_rules! report {
    ($table:expr, $event:expr $(,)?) => {
        $table.narrate(|ledger| ledger.report($event))
    };
}

/// `announce_event!(fight, table, RULE, Event::out(who))`: reports an event that anyone could see,
/// and announces it under its rule in the same words.
#[macro_export]
macro_rules! announce_event {
    ($fight:expr, $table:expr, $rule:expr, $event:expr $(,)?) => {
        $table.narrate(|ledger| {
            let event = $event;
            ledger.announce($rule.cite(), $crate::events::sentence(&*$fight, &event));
            ledger.report(event);
        })
    };
}

/// `caution!(table, RULE, [marta], "…")`: a warning. The command goes on. The brackets are as in
/// [`note!`].
#[macro_export]
macro_rules! caution {
    ($table:expr, $rule:expr, [$($about:expr),+], $($text:tt)+) => {
        $table.narrate(|ledger| ledger.warn($rule.cite(), [$($about),+], format!($($text)+)))
    };
    ($table:expr, $rule:expr, $($text:tt)+) => {
        $table.narrate(|ledger| ledger.warn($rule.cite(), None, format!($($text)+)))
    };
}

/// `refuse!(table, RULE, "…")`: returns a refusal, or goes on where the GM forces the command.
#[macro_export]
macro_rules! refuse {
    ($table:expr, $rule:expr, $($text:tt)+) => {{
        std::hint::cold_path();
        let forced = $table.forced();
        $table.narrate(|ledger| ledger.refuse(forced, $rule.cite(), format!($($text)+)));
        if !forced {
            return Err($crate::Stop::Refused);
        }
    }};
}

/// `reject!(table, RULE, "…")`, or without a rule: returns a refusal that no `force` lifts.
#[macro_export]
macro_rules! reject {
    ($table:expr, $text:literal $($arguments:tt)*) => {{
        std::hint::cold_path();
        $table.narrate(|ledger| ledger.reject($crate::InputError::new(format!($text $($arguments)*))));
        return Err($crate::Stop::Refused);
    }};
    ($table:expr, $rule:expr, $($text:tt)+) => {{
        std::hint::cold_path();
        $table.narrate(|ledger| {
            let rule = Some($rule.cite().rule);
            ledger.reject($crate::InputError { rule, ..$crate::InputError::new(format!($($text)+)) });
        });
        return Err($crate::Stop::Refused);
    }};
}
