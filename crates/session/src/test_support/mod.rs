//! A fight for a ruleset's own tests, played with typed dice.

#![allow(clippy::panic, reason = "a test fails by panicking, and only tests use this")]

mod tactics;

pub use tactics::TacticsTest;

use std::any::Any;
use std::marker::PhantomData;

use destrier_encounter::{Catalogue, Document, Encounter, set_up};
use destrier_engine::report::{Account, Check, Line, Pending};
use destrier_engine::{InputError, Ruleset, SourceText};
use serde_json::Value;

use crate::{Asking, RunOptions, ScriptRun, Session, SessionError};

pub struct TestFight<R> {
    pub session: Session,
    /// The commands that the latest script finished.
    pub steps: Vec<Account>,
    ruleset: PhantomData<R>,
}

impl<R: Ruleset> TestFight<R> {
    /// Reads an encounter, with the embedded catalogue.
    pub fn load(encounter: &str) -> Result<Self, SessionError> {
        let document = Document::parse(&SourceText::new("fight.toml", encounter), &[R::BOOK])?;
        let encounter = Encounter::new(&document, Catalogue::embedded(R::BOOK)?)?;
        let session = Session::start(Box::new(set_up::<R>(&encounter)?), encounter, 1)?;
        Ok(Self { session, steps: Vec::new(), ruleset: PhantomData })
    }

    #[track_caller]
    pub fn new(encounter: &str) -> Self {
        Self::load(encounter).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Returns the fight as the ruleset's own type.
    pub fn fight(&self) -> &R {
        let fight: &dyn Any = self.session.fight();
        fight.downcast_ref().unwrap_or_else(|| panic!("the fight is of another ruleset"))
    }

    /// Plays a script that must answer every roll and run to its end.
    #[track_caller]
    pub fn play(&mut self, script: &str) -> &mut Self {
        match (self.run(script, false), self.session.open()) {
            (Some(error), _) => panic!("{error}"),
            (None, Some(open)) => panic!("stopped at {:#?}", open.pending),
            (None, None) => self,
        }
    }

    /// Plays a script that must be refused.
    #[track_caller]
    pub fn refusal(&mut self, script: &str) -> InputError {
        match self.run(script, false) {
            Some(SessionError::Input(error)) => error,
            other => panic!("not refused: {other:?}, {:?}", self.session.open()),
        }
    }

    /// Plays a script up to a roll that it doesn't answer, and cancels that command.
    #[track_caller]
    pub fn owed(&mut self, script: &str) -> Pending {
        self.stop(script, false)
    }

    /// Does the same as `owed`, but stops at choices and rulings too.
    #[track_caller]
    pub fn asked(&mut self, script: &str) -> Pending {
        self.stop(script, true)
    }

    /// Returns the latest script's rolls, in order.
    pub fn checks(&self) -> Vec<&Check> {
        self.steps.iter().flat_map(|step| &step.checks).collect()
    }

    /// Returns the key of each of the latest script's rolls, such as `Marta attack`.
    pub fn keys(&self) -> Vec<String> {
        self.checks().iter().map(|check| format!("{} {}", check.who, check.check)).collect()
    }

    /// Returns the latest script's ledger lines that cite `rule`, on checks or between them.
    pub fn lines(&self, rule: &str) -> Vec<&Line> {
        let notes = self.steps.iter().flat_map(|step| &step.ledger);
        let lines = self.checks().into_iter().flat_map(|check| &check.ledger).chain(notes);
        lines.filter(|line| line.rule == rule).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.steps.iter().flat_map(|step| step.warnings.texts()).collect()
    }

    /// Returns a creature's part of the JSON `state`.
    pub fn state(&self, name: &str) -> Value {
        self.session.fight().state().get(name).cloned().unwrap_or_default()
    }

    #[track_caller]
    fn stop(&mut self, script: &str, everything: bool) -> Pending {
        let error = self.run(script, everything);
        let Some(open) = self.session.open().cloned() else {
            panic!("no question is open: {error:?}")
        };
        self.session.run(&SourceText::new("script", "cancel"), RunOptions::default());
        open.pending
    }

    fn run(&mut self, script: &str, everything: bool) -> Option<SessionError> {
        let options =
            RunOptions { asking: Asking { typed_dice: true, everything }, ..RunOptions::default() };
        let ScriptRun { steps, error, .. } =
            self.session.run(&SourceText::new("script", script), options);
        self.steps = steps;
        error
    }
}
