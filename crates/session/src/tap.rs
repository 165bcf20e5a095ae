//! What one tap on a page plays.

use destrier_engine::command::Call;
use destrier_engine::report::Account;

use crate::{AnyCommand, Asking, RunOptions, Session, SessionError, Speaker};

#[derive(Debug, Clone)]
pub enum Tap {
    /// The commands of a button or of the command line, played as one step.
    Commands(Vec<String>),
    /// The commands of a form, played as one step in an order that the rules allow.
    Form(Vec<Call>),
    /// Asks again the `nth` question of the step at index `depth`.
    Reopen { depth: usize, nth: usize },
    /// Continues a paused `auto`.
    ResumeAuto,
}

impl Session {
    /// Plays a tap by a seated `player`, or by the GM. It stops at every question that has more
    /// than one sensible answer.
    pub fn tap(
        &mut self,
        player: Option<&str>,
        tap: &Tap,
        typed_dice: bool,
    ) -> Result<(), SessionError> {
        let asking = Asking { typed_dice, everything: true };
        let options = RunOptions { asking, loose: true, exports: None };
        let speaker = Speaker { player: player.map(String::from), is_tapping: true };
        self.as_speaker(speaker, |this| match tap {
            Tap::Commands(lines) => this.obey_lines(lines, &[], options).map(drop),
            Tap::Form(calls) => this.play_form(calls, options).map(drop),
            Tap::Reopen { depth, nth } => this.reopen_at(*depth, *nth, options),
            Tap::ResumeAuto => this.resume_auto().map(drop),
        })
    }

    /// Returns the commands of `tap` as text, for a button that offers to force them.
    pub fn commands_of(&self, tap: &Tap) -> Vec<String> {
        match tap {
            Tap::Commands(lines) => self.commands_in(lines, true).map(String::from).collect(),
            Tap::Form(calls) => calls.iter().map(|call| self.fight.print(call)).collect(),
            Tap::Reopen { .. } | Tap::ResumeAuto => Vec::new(),
        }
    }

    fn play_form(
        &mut self,
        calls: &[Call],
        options: RunOptions,
    ) -> Result<Vec<Account>, SessionError> {
        let commands = calls.iter().map(|call| self.read_form(call));
        let mut commands: Vec<AnyCommand> = commands.collect::<Result<_, _>>()?;
        // A refused command is moved after the first later one that is allowed.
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
