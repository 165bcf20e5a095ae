//! A table for asking the rules whether something is allowed.

use destrier_core::{Ask, Die, Offered, Outcome, Picks, Read, Ruleset, Stop};

use crate::prelude::*;

/// It keeps no ledger, forces nothing and answers nothing.
pub struct Hush;

impl Table<Fight> for Hush {
    fn roll(
        &mut self,
        _: Ask,
        _: <Fight as Ruleset>::Pool,
        _: Read<Fight>,
    ) -> Step<Outcome<Fight>> {
        Err(Stop::Unanswered)
    }

    fn die(&mut self, _: Ask, _: Die) -> Step<i16> {
        Err(Stop::Unanswered)
    }

    fn choose(&mut self, _: Ask, _: Offered, _: usize) -> Step<usize> {
        Err(Stop::Unanswered)
    }

    fn wishes(&mut self, _: Ask, _: Offered, _: Picks) -> Step<Picks> {
        Err(Stop::Unanswered)
    }

    fn number(&mut self, _: Ask) -> Step<u32> {
        Err(Stop::Unanswered)
    }

    #[inline]
    fn forced(&self) -> bool {
        false
    }
}
