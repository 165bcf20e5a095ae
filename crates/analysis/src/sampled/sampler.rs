//! The table that draws dice and keeps no ledger.

use destrier_dice::{Pool, Stream};
use destrier_engine::{Ask, Attempt, Die, Id, Offered, Picks, Read, Ruleset, Seen, Table};

use crate::scripted_answers::ScriptedAnswers;

pub(crate) struct Sampler<'a> {
    pub dice: Stream,
    pub scripted: ScriptedAnswers<'a>,
    pub jousts_winner: Option<Id>,
    forced: bool,
    /// Whether the tactics make the choices, rather than a script or the defaults.
    by_tactics: bool,
    /// Where there is no script, a ruling with no default is 0.
    has_script: bool,
}

impl<'a> Sampler<'a> {
    pub fn new(by_tactics: bool) -> Self {
        Self {
            dice: Stream::new(0, 0, ""),
            scripted: ScriptedAnswers::default(),
            jousts_winner: None,
            forced: false,
            by_tactics,
            has_script: !by_tactics,
        }
    }

    pub fn by_defaults() -> Self {
        Self { has_script: false, ..Self::new(false) }
    }
}

impl<R: Ruleset> Table<R> for Sampler<'_> {
    #[inline]
    fn roll(&mut self, ask: Ask, mut pool: R::Pool, read: Read<R>) -> Attempt<Seen<R>> {
        let fixed = self.scripted.roll(ask, &mut pool)?;
        Ok(R::Pool::read(fixed.unwrap_or_else(|| pool.draw(&mut self.dice)), read))
    }

    fn die(&mut self, ask: Ask, mut die: Die) -> Attempt<i16> {
        let fixed = self.scripted.die(ask, &mut die)?;
        Ok(fixed.unwrap_or_else(|| die.total(self.dice.face(die.sides))))
    }

    #[inline]
    fn choose(&mut self, ask: Ask, offered: Offered, default: usize) -> Attempt<usize> {
        Ok(self.scripted.choose(ask, offered, default))
    }

    #[inline]
    fn wishes(&mut self, ask: Ask, _: Offered, default: Picks) -> Attempt<Picks> {
        Ok(self.scripted.wishes(ask, default))
    }

    fn number(&mut self, ask: Ask) -> Attempt<u32> {
        self.scripted.number(ask).or_else(|stop| if self.has_script { Err(stop) } else { Ok(0) })
    }

    #[inline]
    fn declared(&self, ask: Ask) -> Offered {
        self.scripted.declared(ask)
    }

    #[inline]
    fn by_tactics(&self, _: Id) -> bool {
        self.by_tactics
    }

    fn won_joust(&mut self, rider: Id) {
        self.jousts_winner = Some(rider);
    }

    #[inline]
    fn forced(&self) -> bool {
        self.forced
    }

    #[inline]
    fn set_forced(&mut self, forced: bool) {
        self.forced = forced;
    }
}
