//! The reasons behind a command, and the macros that rules give them with.
//!
//! Each macro formats its text only at a table that keeps a ledger.

use serde_json::Value;

use crate::report::{Check, Line, Menu};
use crate::{Ask, Cite, GM, InputError, Spot};

#[derive(Debug, Default)]
pub struct Ledger {
    /// Reasons for the question about to be asked.
    upcoming: Vec<Line>,
    pub checks: Vec<(Ask, Check)>,
    pub notes: Vec<Line>,
    pub warnings: Vec<String>,
    pub error: Option<InputError>,
    /// For the choice about to be asked.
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
            None => self.note(cite, text),
        }
    }

    /// Gives the last check that answered `ask` a field in JSON, such as an attack's `damage`.
    pub fn amend(&mut self, ask: Ask, field: &str, value: impl Into<Value>) {
        if let Some(check) = self.check_mut(ask) {
            check.fields.insert(field.to_owned(), value.into());
        }
    }

    pub fn note(&mut self, cite: Cite, text: String) {
        self.settle();
        self.notes.push(Line { after: Some(self.checks.len()), ..Line::new(cite, text) });
    }

    pub fn announce(&mut self, cite: Cite, text: String) {
        self.note(cite, text);
        self.notes.last_mut().into_iter().for_each(|line| line.announced = true);
    }

    pub fn warn(&mut self, cite: Cite, text: &str) {
        let warning = format!("{text} [{}]", cite.rule);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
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

    /// Why the command was refused.
    pub fn into_error(self) -> InputError {
        self.error.unwrap_or_else(|| InputError::new("that can't be done"))
    }

    pub fn point_at(&mut self, spot: Option<Spot>) {
        self.error = self.error.take().map(|error| error.at(spot));
    }

    pub fn take_reasons(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.upcoming)
    }

    /// Reasons that no roll took up become notes, so that none is lost.
    pub fn settle(&mut self) {
        let after = Some(self.checks.len());
        self.notes.extend(self.upcoming.drain(..).map(|line| Line { after, ..line }));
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

/// `note!(table, RULE, "Marta pays 2 Strain")`: something that happens between rolls.
#[macro_export]
macro_rules! note {
    ($table:expr, $rule:expr, $($text:tt)+) => {
        $table.narrate(|ledger| ledger.note($rule.cite(), format!($($text)+)))
    };
}

/// `announce!(table, RULE, "Marta falls")`: a note that the players get too, so it names no figure.
#[macro_export]
macro_rules! announce {
    ($table:expr, $rule:expr, $($text:tt)+) => {
        $table.narrate(|ledger| ledger.announce($rule.cite(), format!($($text)+)))
    };
}

/// `caution!(table, RULE, "…")`: a warning. The command goes on.
#[macro_export]
macro_rules! caution {
    ($table:expr, $rule:expr, $($text:tt)+) => {
        $table.narrate(|ledger| ledger.warn($rule.cite(), &format!($($text)+)))
    };
}

/// `refuse!(table, RULE, "…")`: returns a refusal, or goes on where the GM forces the command.
#[macro_export]
macro_rules! refuse {
    ($table:expr, $rule:expr, $($text:tt)+) => {{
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
        $table.narrate(|ledger| ledger.reject($crate::InputError::new(format!($text $($arguments)*))));
        return Err($crate::Stop::Refused);
    }};
    ($table:expr, $rule:expr, $($text:tt)+) => {{
        $table.narrate(|ledger| {
            let rule = Some($rule.cite().rule);
            ledger.reject($crate::InputError { rule, ..$crate::InputError::new(format!($($text)+)) });
        });
        return Err($crate::Stop::Refused);
    }};
}
