//! The input and the result of playing a step.

use serde::{Deserialize, Serialize};

use destrier_engine::InputError;
use destrier_engine::report::{Account, Pending};
use destrier_engine::text::{fold, quoted};
use destrier_notation::Answer;

use crate::AnyCommand;

/// Which unanswered questions stop a command. By default only a ruling with no default does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Asking {
    /// No die is rolled unless an answer says `roll`.
    pub typed_dice: bool,
    /// Every roll, choice and ruling is asked.
    pub everything: bool,
}

/// A command to play, or several as one step.
#[derive(Debug, Clone, Copy)]
pub struct StepRequest<'a> {
    pub commands: &'a [AnyCommand],
    pub answers: &'a [Answer],
    pub asking: Asking,
    pub seed: u64,
    /// The number of earlier steps. With the seed and the question, it fixes the dice.
    pub depth: u64,
}

#[derive(Debug, Clone)]
pub enum Played {
    Done {
        account: Box<Account>,
        answers: Vec<Answer>,
        new_round: bool,
    },
    /// The step stopped at a question, and the fight is unchanged.
    Open(Box<Open>),
}

/// A command that waits for an answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Open {
    /// What has happened in the step before this question.
    pub so_far: Account,
    pub pending: Pending,
    /// The answers so far, including rolled dice and defaults.
    pub answers: Vec<Answer>,
    /// Answers that were given in advance and haven't been asked for yet.
    pub waiting: Vec<Answer>,
    /// Changes already made to the open roll's pool.
    pub changes: String,
    /// The rolls that others must make at the same point, and may make first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also_owed: Vec<Pending>,
    /// The players who chose to roll the rest of their questions. `None` stands for the GM.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unasked: Vec<Option<String>>,
}

impl Open {
    /// Returns the answers to replay the command with, once its question is answered with `text`.
    pub fn answered(&self, text: &str, more: &[Answer]) -> Result<Vec<Answer>, InputError> {
        self.answered_by(Answer::new("", text), more)
    }

    /// Does the same as `answered`, and records who gave the answer. Each of `more` replaces any
    /// waiting answer with the same key.
    pub(crate) fn answered_by(
        &self,
        given: Answer,
        more: &[Answer],
    ) -> Result<Vec<Answer>, InputError> {
        let key = key_of(&self.pending);
        let text = Answer::after_changes(&self.changes, &unkeyed(&given.text, &key))?;
        let stands = |old: &&Answer| more.iter().all(|new| fold(&new.key) != fold(&old.key));
        let waiting = self
            .waiting
            .iter()
            .filter(stands)
            .map(|old| Answer { has_waited: true, ..old.clone() });
        let given = self.answers.iter().cloned().chain([Answer { key, text, ..given }]);
        Ok(given.chain(waiting).chain(more.iter().cloned()).collect())
    }
}

pub(crate) fn key_of(pending: &Pending) -> String {
    format!("{} {}", quoted(&pending.check.who), pending.check.check)
}

/// Returns `text` without `key`, if it starts with that key.
pub(crate) fn unkeyed(text: &str, key: &str) -> String {
    let keyed = Answer::parse(text).filter(|keyed| fold(&keyed.key) == fold(key));
    keyed.map_or_else(|| text.to_owned(), |keyed| keyed.text)
}
