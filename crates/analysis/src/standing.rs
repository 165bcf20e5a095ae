//! A script's answers, as they hold on every branch and in every trial.

use destrier_core::{Answers, Ask, Die, Foreseen, Offered, Picks, Prepared, Step, Stop};
use destrier_dice::Pool;

#[derive(Clone, Copy, Default)]
pub(crate) struct Standing<'a> {
    answers: &'a [Prepared],
    /// A bit for each answer that has had its turn in this command.
    pub used: u64,
}

impl<'a> Standing<'a> {
    pub const MOST: usize = u64::BITS as usize;

    pub fn new(answers: &'a [Prepared]) -> Self {
        Self { answers, used: 0 }
    }

    #[inline]
    fn find(&self, ask: Ask) -> Option<(usize, &'a Prepared)> {
        let mut answers = self.answers.iter().enumerate();
        answers.find(|(index, answer)| answer.ask.same_key(ask) && self.used >> index & 1 == 0)
    }

    /// A key takes its answers in turn. The last answer to a choice holds from then on.
    #[inline]
    fn take(&mut self, ask: Ask) -> Option<&'a Prepared> {
        let (index, answer) = self.find(ask)?;
        let has_heir = || self.answers[index + 1..].iter().any(|later| later.ask.same_key(ask));
        if matches!(ask.topic.answers, Answers::Dice) || has_heir() {
            self.used |= 1 << index;
        }
        Some(answer)
    }

    /// Changes `pool` as the script says, and gives the outcome if the script fixes it.
    #[inline(always)]
    pub fn roll<P: Pool>(&mut self, ask: Ask, pool: &mut P) -> Step<Option<P::Outcome>> {
        let Some(answer) = self.take(ask) else { return Ok(None) };
        // On a copy, so that the usual pool can stay in registers.
        let mut changed = *pool;
        let typed = answer.throw(&mut changed).map_err(|_| Stop::Refused)?;
        *pool = changed;
        Ok(typed.map(|throw| throw.outcome))
    }

    /// Changes `die` as the script says, and gives the total if the script fixes it.
    pub fn die(&mut self, ask: Ask, die: &mut Die) -> Step<Option<i16>> {
        let Some(answer) = self.take(ask) else { return Ok(None) };
        Ok(answer.face(die).map_err(|_| Stop::Refused)?.map(|face| die.total(face)))
    }

    #[inline]
    pub fn choose(&mut self, ask: Ask, offered: Offered, default: usize) -> usize {
        let picked = self.take(ask).and_then(|answer| answer.picks?.iter().next());
        picked.filter(|option| offered.has(*option)).unwrap_or(default)
    }

    #[inline]
    pub fn wishes(&mut self, ask: Ask, default: Picks) -> Picks {
        self.take(ask).and_then(|answer| answer.picks).unwrap_or(default)
    }

    pub fn number(&mut self, ask: Ask) -> Step<u32> {
        self.take(ask).and_then(|answer| answer.number().ok()).ok_or(Stop::Unanswered)
    }

    #[inline]
    pub fn foresee(&self, ask: Ask) -> Foreseen {
        self.find(ask)
            .and_then(|(_, answer)| answer.picks)
            .map_or(Foreseen::Default, Foreseen::Answer)
    }
}
