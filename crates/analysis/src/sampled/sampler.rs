//! The table that draws dice and keeps no ledger.

use destrier_core::{Ask, Die, Foreseen, Offered, Outcome, Picks, Read, Ruleset, Step, Table};
use destrier_dice::{Pool, Stream};

use crate::standing::Standing;

pub(super) struct Sampler<'a> {
    pub dice: Stream,
    pub standing: Standing<'a>,
    pub forced: bool,
    /// Whether a ruling with no default counts as 0, since there is no script to give it.
    pub lenient: bool,
}

impl<R: Ruleset> Table<R> for Sampler<'_> {
    #[inline]
    fn roll(&mut self, ask: Ask, mut pool: R::Pool, read: Read<R>) -> Step<Outcome<R>> {
        let fixed = self.standing.roll(ask, &mut pool)?;
        Ok(R::Pool::read(fixed.unwrap_or_else(|| pool.draw(&mut self.dice)), read))
    }

    fn die(&mut self, ask: Ask, mut die: Die) -> Step<i16> {
        let fixed = self.standing.die(ask, &mut die)?;
        Ok(fixed.unwrap_or_else(|| die.total(self.dice.below(die.sides.into()) as u16 + 1)))
    }

    #[inline]
    fn choose(&mut self, ask: Ask, offered: Offered, default: usize) -> Step<usize> {
        Ok(self.standing.choose(ask, offered, default))
    }

    #[inline]
    fn wishes(&mut self, ask: Ask, _: Offered, default: Picks) -> Step<Picks> {
        Ok(self.standing.wishes(ask, default))
    }

    fn number(&mut self, ask: Ask) -> Step<u32> {
        self.standing.number(ask).or_else(|stop| if self.lenient { Ok(0) } else { Err(stop) })
    }

    #[inline]
    fn foresee(&self, ask: Ask) -> Foreseen {
        self.standing.foresee(ask)
    }

    #[inline]
    fn forced(&self) -> bool {
        self.forced
    }
}
