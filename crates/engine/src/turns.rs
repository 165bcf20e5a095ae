//! Whose turn it is. What a turn holds is each ruleset's own affair.

use crate::traits::{Lasts, Status};
use crate::{Creature, Id, Roster};

/// The state of a fight that belongs to no one creature.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Scene {
    /// Whose turn is going on.
    pub turn: Option<Id>,
    /// Whose turn a forced turn has interrupted. It resumes at that creature's next command.
    pub interrupted: Option<Id>,
    /// Whether `end fight` has been played.
    pub over: bool,
    /// The net points that the first side has passed to the second, from a pool that they share.
    pub points_passed: i8,
    /// Tokens that wait for whichever ally rolls next.
    pub common: Status,
    /// Which of the fight's `OptionSets` is in force.
    pub options: u16,
    /// The length of `Roster::tournaments` in force. The last of those is the current one.
    pub tournament: u16,
    /// How many of the traits that were defined in mid-fight the steps so far have recorded.
    pub late_traits: u16,
}

impl<F, S: Creature> Roster<F, S> {
    fn is_acting(&self, who: Id) -> bool {
        self.scene.turn == Some(who)
    }

    /// Whether the turn of `who` is going on, or only waits for a forced one to end.
    pub fn is_in_turn(&self, who: Id) -> bool {
        self.is_acting(who) || self.scene.interrupted == Some(who)
    }

    /// Goes on with the turn of `who`, and tells whether he had one to go on with.
    pub fn resume_turn(&mut self, who: Id) -> bool {
        if self.scene.interrupted == Some(who) {
            self.end_turn();
        }
        self.is_acting(who)
    }

    /// A forced turn only interrupts the current turn, and any other ends it.
    pub fn begin_turn(&mut self, who: Id, is_forced: bool) {
        if !is_forced {
            self.end_turns();
        } else if self.scene.interrupted.is_some() {
            self.end_turn();
        }
        self.scene.interrupted = self.scene.turn.replace(who);
    }

    /// Ends the turn that is going on, and any that it interrupted.
    pub fn end_turns(&mut self) {
        while self.scene.turn.is_some() {
            self.end_turn();
        }
    }

    /// Ends the turn of `who`, and nobody else's.
    pub(crate) fn end_turn_of(&mut self, who: Id) {
        self.scene.interrupted.take_if(|waiting| *waiting == who);
        if self.is_acting(who) {
            self.end_turn();
        }
    }

    fn end_turn(&mut self) {
        if let Some(who) = std::mem::replace(&mut self.scene.turn, self.scene.interrupted.take()) {
            self.state_mut(who).end_turn();
            self.age_tokens(who, |lasts| (lasts != Lasts::ThisTurn).then_some(lasts));
        }
    }
}
