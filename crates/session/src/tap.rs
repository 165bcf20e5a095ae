//! What one tap on a page plays.

use destrier_engine::command::Call;
use destrier_engine::report::Account;

use crate::{AnyCommand, Asking, RunOptions, Session, SessionError, Speaker};

#[derive(Debug, Clone)]
pub enum Tap {
    /// The commands of a button or of the command line, which are one step.
    Commands(Vec<String>),
    /// The commands that a form stands for, which are one step in any order that lets them all be.
    Form(Vec<Call>),
    /// Asks again the `nth` question of the step that has `depth` others before it.
    Reopen { depth: usize, nth: usize },
    /// Goes on with an `auto` that has paused.
    ResumeAuto,
}

impl Session {
    /// Plays a tap of a seated `player`, or of the GM. It stops at every question that is worth one.
    pub fn tap(
        &mut self,
        player: Option<&str>,
        tap: &Tap,
        typed_dice: bool,
    ) -> Result<(), SessionError> {
        let asking = Asking { typed_dice, everything: true };
        let options = RunOptions { asking, loose: true, exports: None };
        self.routing.speaker = Speaker { player: player.map(String::from), is_tapping: true };
        let played = match tap {
            Tap::Commands(lines) => self.obey_lines(lines, &[], options).map(drop),
            Tap::Form(calls) => self.obey_form(calls, options).map(drop),
            Tap::Reopen { depth, nth } => self.reopen_at(*depth, *nth, options),
            Tap::ResumeAuto => self.resume_auto().map(drop),
        };
        self.routing.speaker = Speaker::default();
        played
    }

    /// The commands of `tap` as text, for a button that offers to force them.
    pub fn commands_of(&self, tap: &Tap) -> Vec<String> {
        match tap {
            Tap::Commands(lines) => self.commands_in(lines, true).map(String::from).collect(),
            Tap::Form(calls) => calls.iter().map(|call| self.fight.print(call)).collect(),
            Tap::Reopen { .. } | Tap::ResumeAuto => Vec::new(),
        }
    }

    fn obey_form(
        &mut self,
        calls: &[Call],
        options: RunOptions,
    ) -> Result<Vec<Account>, SessionError> {
        let commands = calls.iter().map(|call| self.read_form(call));
        let mut commands: Vec<AnyCommand> = commands.collect::<Result<_, _>>()?;
        // A command that is refused waits for those after it. The last has none to wait for.
        for next in 0..commands.len().saturating_sub(1) {
            let fits = (next..commands.len()).find(|other| {
                let order = [&commands[..next], &commands[*other..=*other]].concat();
                self.try_out(&order, &[], options).is_ok()
            });
            commands[next..=fits.unwrap_or(next)].rotate_right(1);
        }
        self.play(&commands, &[], options)
    }
}
