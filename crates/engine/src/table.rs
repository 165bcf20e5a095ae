//! The table: whoever answers a rule's questions.

use std::hash::Hash;

use destrier_dice::Pool;

use crate::command::Command;
use crate::{Ask, Die, Id, InputError, Ledger, LeftOut, Offered, Picks, Rules};

pub type Seen<R> = <<R as Rules>::Pool as Pool>::Seen;
pub type Read<R> = <<R as Rules>::Pool as Pool>::Read;

/// Why a command didn't finish. The table holds the details, and its changes are taken back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stop {
    /// A rule forbids it, or it makes no sense.
    Refused,
    /// The table can't answer a question, or not yet.
    Unanswered,
}

pub type Attempt<T = ()> = Result<T, Stop>;

/// A rule never rolls, prints or waits: it asks this. Play, odds and simulation differ only here.
///
/// A command is run again for each answer, and for each branch of its odds, so a rule must depend
/// on nothing but the fight and the table. A table that says nothing answers nothing.
pub trait Table<R: Rules>: Sized {
    /// Rolls `pool`. The rule may look only at what `read` declares, which debug builds check.
    fn roll(&mut self, _ask: Ask, _pool: R::Pool, _read: Read<R>) -> Attempt<Seen<R>> {
        Err(Stop::Unanswered)
    }

    /// Rolls one numbered die, and gives its total.
    fn die(&mut self, _ask: Ask, _die: Die) -> Attempt<i16> {
        Err(Stop::Unanswered)
    }

    /// Asks for one of the `offered` options of a topic that is answered by `OneOf`.
    fn choose(&mut self, _ask: Ask, _offered: Offered, _default: usize) -> Attempt<usize> {
        Err(Stop::Unanswered)
    }

    /// Asks for options in order of preference. The list may name some that aren't `offered`.
    fn wishes(&mut self, _ask: Ask, _offered: Offered, _default: Picks) -> Attempt<Picks> {
        Err(Stop::Unanswered)
    }

    /// Asks for a number that only the GM can give.
    fn number(&mut self, _ask: Ask) -> Attempt<u32> {
        Err(Stop::Unanswered)
    }

    /// Which of the rulebook's `declarations` stand in the brackets of the next answer to `ask`.
    #[inline]
    fn declared(&self, _ask: Ask) -> Offered {
        Offered::default()
    }

    /// Whether the choices of `who` are left to the tactics. A rule then gives what a sensible
    /// player would answer as the default.
    #[inline]
    fn by_tactics(&self, _who: Id) -> bool {
        false
    }

    /// Whether anyone who is attacked makes what defence he sensibly can, as a plan's odds assume.
    /// A rule then gives that defence as the default.
    #[inline]
    fn defends_sensibly(&self) -> bool {
        false
    }

    /// Whether the GM has lifted this command's refusals.
    fn forced(&self) -> bool {
        false
    }

    /// Sets whether the GM has forced the next command.
    fn set_forced(&mut self, _forced: bool) {}

    /// Is called when a command of the step is left out. It must leave the fight as it finds it.
    fn leave_out(&mut self, _fight: &mut R, _command: &Command<R>, _why: LeftOut) {}

    /// Whether a fight is being set up from a file, whose keys apply all at once.
    fn setting_up(&self) -> bool {
        false
    }

    /// Writes in the ledger, where one is kept: odds and simulation keep none.
    ///
    /// `write` can change nothing else and returns nothing, so no outcome can depend on it.
    #[inline]
    fn narrate(&mut self, _write: impl Fn(&mut Ledger)) {}

    /// The wishes that `ask` is sure to get, whenever and however often it is asked. A rule that is
    /// given them needn't ask, and can declare less of the roll that pays for them.
    #[inline]
    fn foresee(&self, _ask: Ask, _default: Picks) -> Option<Picks> {
        None
    }

    /// Says that the wishes which were foreseen for `ask` have bought something.
    #[inline]
    fn bought_as_foreseen(&mut self, _ask: Ask, _wishes: Picks) {}

    /// Records that an attack, stunt or trait's roll by `who` succeeded. The state may not show it.
    #[inline]
    fn landed(&mut self, _who: Id) {}

    /// Records who won a joust, which the state doesn't show.
    #[inline]
    fn won_joust(&mut self, _rider: Id) {}

    /// Runs `part` of a command. Exact odds merge its branches that end with the same fight and the
    /// same value, and go on once from each. Put it around rolls whose details don't matter
    /// afterwards.
    #[inline(always)]
    fn merge<T: Copy + Eq + Hash + 'static>(
        &mut self,
        fight: &mut R,
        part: impl Fn(&mut R, &mut Self) -> Attempt<T>,
    ) -> Attempt<T> {
        part(fight, self)
    }

    /// Stops the command for `error`, forced or not.
    fn fail(&mut self, error: impl Into<InputError>) -> Stop {
        let error = error.into();
        self.narrate(|ledger| ledger.reject(error.clone()));
        Stop::Refused
    }
}
