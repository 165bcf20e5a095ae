//! The controls, which are commands that work on the history, rather than on the fight.

use std::path::Path;

use destrier_engine::InputError;
use destrier_engine::command::{Need, Param, Takes, Usage};
use destrier_engine::report::Account;
use destrier_notation::Answer;

use crate::{RunOptions, Session, SessionError};

const TEXT: Param = Param::new("Text", "TEXT", Takes::Text(None));
const ALL: Param = Param::switch("All", &["all"]).need(Need::Required);

pub const USAGES: [Usage; 8] = [
    Usage::gm(&["answer"], &[&[TEXT]], "Answer the open question."),
    Usage::gm(
        &["roll"],
        &[&[], &[ALL]],
        "Roll the open question, or take its default. With `all`, do so for the rest of the action.",
    ),
    Usage::gm(
        &["change"],
        &[&[TEXT]],
        "Change the open roll's pool, as `change +1 difficulty`, and keep it open.",
    ),
    Usage::gm(&["cancel"], &[&[]], "Drop the command that is waiting for an answer."),
    Usage::gm(&["undo"], &[&[]], "Take back the last answer, or else the last command."),
    Usage::gm(&["redo"], &[&[]], "Redo what `undo` took back, with the same dice."),
    Usage::gm(
        &["reopen"],
        &[&[]],
        "Ask the last question again, even of a finished command. Repeat it to go further back.",
    ),
    Usage::gm(
        &["export"],
        &[&[Param { blank: "FILE", ..TEXT }]],
        "Save everyone's current state as an encounter file for the next fight.",
    ),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum HistoryCommand<'a> {
    Answer(&'a str),
    Roll,
    RollAll,
    Change(&'a str),
    Cancel,
    Undo,
    Redo,
    Reopen,
    Export(&'a str),
}

impl<'a> HistoryCommand<'a> {
    pub fn takes_text(self) -> bool {
        matches!(self, Self::Answer(_) | Self::Change(_) | Self::Export(_))
    }

    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Some(match (word.to_lowercase().as_str(), rest.trim()) {
            ("answer", text) => Self::Answer(text),
            ("roll", "") => Self::Roll,
            ("roll", all) if all.eq_ignore_ascii_case("all") => Self::RollAll,
            ("change", text) => Self::Change(text.trim_matches(['[', ']'])),
            ("cancel", "") => Self::Cancel,
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("reopen", "") => Self::Reopen,
            ("export", file) => Self::Export(file.trim_matches(['"', '\''])),
            _ => return None,
        })
    }
}

impl Session {
    /// Parses `line` as a control, unless it is the command of a creature named, say, "Answer Man".
    pub(crate) fn control_in<'a>(&self, line: &'a str) -> Option<HistoryCommand<'a>> {
        HistoryCommand::parse(line)
            .filter(|control| !control.takes_text() || !self.known_to_the_speaker().has_actor(line))
    }

    pub(crate) fn control(
        &mut self,
        control: HistoryCommand<'_>,
        more: &[Answer],
        options: RunOptions,
    ) -> Result<Vec<Account>, SessionError> {
        let (word, updates, what) = match control {
            HistoryCommand::Answer("") => {
                return Err(InputError::new("answer what? `roll` leaves it to the dice").into());
            }
            HistoryCommand::Answer(text) => return self.answer(text, more, false, options),
            HistoryCommand::Change(text) => {
                return self.answer(&format!("[{text}] {}", Answer::HOLD), more, false, options);
            }
            HistoryCommand::Roll => return self.answer(Answer::ROLL, more, false, options),
            HistoryCommand::RollAll => return self.answer(Answer::ROLL, more, true, options),
            _ if !more.is_empty() => {
                return Err(InputError::new("this command asks nothing")
                    .at(more[0].spot.clone())
                    .into());
            }
            HistoryCommand::Reopen => return self.reopen(options),
            HistoryCommand::Export(file) => {
                return self.export_to(file, options).map(|done| vec![done]);
            }
            HistoryCommand::Cancel => {
                let updates = self.timeline.cancelling();
                let fate = match updates.len() {
                    1 => "dropped",
                    _ => "kept the first answers to",
                };
                (
                    "cancel",
                    updates,
                    self.open().map(|open| format!("{fate} {}", open.so_far.command)),
                )
            }
            HistoryCommand::Undo => (
                "undo",
                self.undoing(options)?,
                self.to_undo().map(|what| format!("took back {what}")),
            ),
            HistoryCommand::Redo => (
                "redo",
                self.timeline.redoing(),
                self.to_redo().map(|what| format!("brought back {what}")),
            ),
        };
        let what = what.ok_or_else(|| InputError::new(format!("there is nothing to {word}")))?;
        self.record(updates)?;
        Ok(vec![Account::plain(word, what)])
    }

    fn export_to(&self, file: &str, options: RunOptions) -> Result<Account, SessionError> {
        let store = options.exports.ok_or_else(|| {
            InputError::new("`export` writes no file here; download the encounter instead")
        })?;
        if file.is_empty() {
            return Err(InputError::new("name the file: `export FILE`").into());
        }
        store.write_new(Path::new(file), self.export().as_bytes())?;
        Ok(Account::plain(&format!("export {file}"), format!("wrote {file}")))
    }
}
