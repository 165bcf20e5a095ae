//! A script's answers, as they hold on every branch and in every trial.

use destrier_dice::Pool;
use destrier_engine::{Answers, Ask, Attempt, Die, InputError, Offered, Picks, QuestionKind, Stop};
use destrier_notation::Prepared;

use crate::assumed::Assumptions;

#[derive(Default)]
pub(crate) struct ScriptedAnswers<'a> {
    answers: &'a [Prepared],
    /// A bit for each answer that this command has used.
    pub used: u64,
    /// An error that spoils every branch or trial: an answer is wrong, or a ruling has none.
    pub wrong_answer: Option<Box<AnswerError>>,
    /// The error from the last rule that forbade an answer. It ended only that branch or trial.
    pub forbidden: Option<Box<InputError>>,
    /// Which of the defaults that are taken go into `assumed`.
    pub noted: Noted,
    pub assumed: Assumptions,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Noted {
    #[default]
    Nothing,
    /// Every default that is taken where another answer is on offer.
    Defaults,
    /// Only the sensible defences of a plan's odds.
    Defences,
}

#[derive(Debug, Clone)]
pub(crate) enum AnswerError {
    Answer(InputError),
    Ruling(Ask),
}

impl<'a> ScriptedAnswers<'a> {
    pub const MOST: usize = u64::BITS as usize;

    pub fn noting(noted: Noted) -> Self {
        Self { noted, ..Self::default() }
    }

    #[inline]
    pub fn begin(&mut self, answers: &'a [Prepared]) {
        (self.answers, self.used) = (answers, 0);
    }

    /// Records an error. A rule's refusal ends only this branch, but a mistake in the script ends
    /// them all.
    #[cold]
    fn stop_for(&mut self, error: InputError) -> Stop {
        if error.rule.is_some() {
            self.forbidden = Some(Box::new(error));
            return Stop::Refused;
        }
        self.wrong_answer = Some(Box::new(AnswerError::Answer(error)));
        Stop::Unanswered
    }

    #[inline]
    fn find(&self, ask: Ask) -> Option<(usize, &'a Prepared)> {
        let mut answers = self.answers.iter().enumerate();
        answers.find(|(index, answer)| answer.ask.same_key(ask) && self.used >> index & 1 == 0)
    }

    #[inline]
    fn is_last(&self, index: usize, ask: Ask) -> bool {
        !self.answers[index + 1..].iter().any(|later| later.ask.same_key(ask))
    }

    /// Takes the next answer for a question. The last answer to a choice is reused from then on.
    #[inline]
    fn take(&mut self, ask: Ask) -> Option<&'a Prepared> {
        let (index, answer) = self.find(ask)?;
        if matches!(ask.topic.answers, Answers::Dice) || !self.is_last(index, ask) {
            self.used |= 1 << index;
        }
        Some(answer)
    }

    #[inline]
    pub fn declared(&self, ask: Ask) -> Offered {
        self.find(ask).map(|(_, answer)| answer.declared).unwrap_or_default()
    }

    /// Changes `pool` as the script says, and gives the outcome if the script fixes it.
    #[inline(always)]
    pub fn roll<P: Pool>(&mut self, ask: Ask, pool: &mut P) -> Attempt<Option<P::Outcome>> {
        let Some(answer) = self.take(ask) else { return Ok(None) };
        // The changes are made on a copy, so that an unchanged pool can stay in registers.
        let mut changed = *pool;
        let typed = answer.throw(&mut changed).map_err(|error| self.stop_for(error))?;
        *pool = changed;
        Ok(typed.map(|throw| throw.outcome))
    }

    /// Changes `die` as the script says, and gives the total if the script fixes it.
    pub fn die(&mut self, ask: Ask, die: &mut Die) -> Attempt<Option<i16>> {
        let Some(answer) = self.take(ask) else { return Ok(None) };
        Ok(answer.face(die).map_err(|error| self.stop_for(error))?.map(|face| die.total(face)))
    }

    #[inline]
    pub fn choose(&mut self, ask: Ask, offered: Offered, default: usize) -> usize {
        let picked = self.take(ask).and_then(|answer| answer.picks?.iter().next());
        picked.filter(|option| offered.has(*option)).unwrap_or_else(|| {
            if self.noted != Noted::Nothing {
                self.note_choice(ask, offered, default);
            }
            default
        })
    }

    fn note_choice(&mut self, ask: Ask, offered: Offered, default: usize) {
        let mut options = (0..ask.topic.options().len()).filter(|option| offered.has(*option));
        let is_noted = match self.noted {
            // A choice's first option is its default, unless a rule has put a defence in its place.
            Noted::Defences => {
                ask.topic.kind == QuestionKind::Choice && options.next() != Some(default)
            }
            _ => options.count() > 1,
        };
        if is_noted {
            self.assumed.add(ask, Picks::new(&[default as u8]));
        }
    }

    /// Notes that `wishes` have been spent, unless the script gave them.
    #[inline]
    pub fn note_wishes(&mut self, ask: Ask, wishes: Picks) {
        let is_scripted =
            |answer: &Prepared| answer.ask.same_key(ask) && answer.picks == Some(wishes);
        if self.noted == Noted::Defaults && !self.answers.iter().any(is_scripted) {
            self.assumed.add(ask, wishes);
        }
    }

    #[inline]
    pub fn wishes(&mut self, ask: Ask, default: Picks) -> Picks {
        let wishes = self.take(ask).and_then(|answer| answer.picks).unwrap_or(default);
        self.note_wishes(ask, wishes);
        wishes
    }

    pub fn number(&mut self, ask: Ask) -> Attempt<u32> {
        let Some(answer) = self.take(ask) else {
            self.wrong_answer = Some(Box::new(AnswerError::Ruling(ask)));
            return Err(Stop::Unanswered);
        };
        answer.number().map_err(|error| self.stop_for(error))
    }

    /// Returns the answer that a choice is sure to get. There is none if several answers are left
    /// for it, since the one used depends on how often it is asked.
    pub fn foresee(&self, ask: Ask, default: Picks) -> Option<Picks> {
        let Some((index, answer)) = self.find(ask) else { return Some(default) };
        self.is_last(index, ask).then(|| answer.picks.unwrap_or(default))
    }
}
