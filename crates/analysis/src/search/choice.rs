//! Picking the answer to a choice in mid-chain, such as a defence or what Boons buy.

use destrier_engine::command::Command;
use destrier_engine::{Picks, Ruleset};

use super::playout::{Course, Search, Then};
use super::replay::{OpenChoice, TapedAnswer};

impl<R: Ruleset> Search<'_, R> {
    /// Returns the best answer to `choice`, which `commands` reached by the answers on `tape`. The
    /// search's fight must be as it was before those commands.
    pub fn best_answer(
        &self,
        commands: &[Command<R>],
        tape: &[TapedAnswer<R>],
        choice: OpenChoice,
    ) -> Picks {
        let answers = choice.answers();
        let course = |answer: &Picks| Course {
            commands: commands.to_vec(),
            tape: [tape, &[TapedAnswer::Picks(*answer)]].concat(),
            then: Then::AnyFoe,
        };
        let courses: Vec<_> = answers.iter().map(course).collect();
        answers[self.best(&courses, self.budget(1_600, 150..600))]
    }
}
