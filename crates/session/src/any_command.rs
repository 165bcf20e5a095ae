//! A command of any ruleset, which is read once and can then be tried any number of times.

use std::any::Any;
use std::sync::Arc;

use destrier_engine::command::{Auto, Command, CommandKind};
use destrier_engine::report::Account;
use destrier_engine::{InputError, Ruleset};
use destrier_notation as notation;

#[derive(Debug, Clone)]
pub struct AnyCommand {
    /// The `Command` of the ruleset that read it.
    typed: Arc<dyn Any + Send + Sync>,
    /// The command's account before it is played: its text, heading, verb and actor.
    pub title: Account,
    /// What the computer is to play, if the command is an `auto`.
    pub auto: Option<Auto>,
    is_a_plain_action: bool,
}

impl AnyCommand {
    /// Wraps a command, with the `text` that a saved fight will keep for it.
    pub(crate) fn new<R: Ruleset>(fight: &R, (command, text): (Command<R>, String)) -> Self {
        Self {
            title: notation::account(fight, &command, text),
            auto: if let CommandKind::Auto(auto) = command.kind { Some(auto) } else { None },
            is_a_plain_action: notation::is_a_plain_action(fight, &command),
            typed: Arc::new(command),
        }
    }

    /// Wraps commands that nobody typed, and prints the text of each.
    pub(crate) fn of_each<R: Ruleset>(fight: &R, commands: Vec<Command<R>>) -> Vec<Self> {
        let printer = notation::Printer::new(fight);
        let with_text = |command| {
            let text = printer.command(&command);
            Self::new(fight, (command, text))
        };
        commands.into_iter().map(with_text).collect()
    }

    pub(crate) fn typed<R: Ruleset>(&self) -> Result<&Command<R>, InputError> {
        let foreign = || InputError::new("that command is for another ruleset");
        self.typed.downcast_ref().ok_or_else(foreign)
    }

    /// Returns the creature whose player may give this command, or `None` if only the GM may.
    pub(crate) fn playable_by(&self) -> Option<&str> {
        self.title.who.as_deref().filter(|_| self.is_a_plain_action)
    }
}
