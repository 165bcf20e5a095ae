//! How far exact odds may go.

use destrier_engine::text::quoted;
use destrier_engine::{InputError, Ruleset};

use crate::Progress;
use crate::script::ScriptLine;
use crate::scripted_answers::AnswerError;

/// Why there is no exact answer.
#[derive(Debug, Clone)]
pub(crate) enum Halt {
    OverBudget,
    /// Nobody waits for the answer any more.
    GivenUp,
    /// The line at this index is refused on every branch.
    Refused(usize),
    /// The answers of the line at this index won't do.
    Answers(usize, Box<AnswerError>),
}

impl Halt {
    /// Explains the halt. `fight` must be as the halted line found it.
    pub fn error<R: Ruleset>(self, lines: &[ScriptLine<R>], fight: &mut R) -> InputError {
        match self {
            Self::Refused(line) => lines[line].refusal(fight),
            Self::Answers(line, wrong) => match *wrong {
                AnswerError::Answer(error) => error,
                AnswerError::Ruling(ask) => {
                    let (who, topic) = (quoted(fight.roster().name(ask.who)), ask.topic.word);
                    let error = InputError::new(format!(
                        "this can call for a ruling that has no default; answer it under the command, as `{who} {topic}: 5`"
                    ));
                    InputError { unanswered: true, ..error }.at(lines[line].spot.clone())
                }
            },
            Self::OverBudget => InputError::new("there are too many branches to work out"),
            Self::GivenUp => given_up(),
        }
    }
}

pub(crate) fn given_up() -> InputError {
    InputError::new("the study was given up")
}

/// A number of states, with the memory and the time that so many should take.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    states: usize,
    bytes: usize,
    /// The work that is left, roughly in nanoseconds. It is counted, so that it is the same everywhere.
    work: usize,
    progress: Progress<'a>,
}

/// The work between two calls of `progress`.
const STRETCH: usize = 1 << 20;

impl<'a> Budget<'a> {
    pub fn new(states: usize, progress: Progress<'a>) -> Self {
        let (bytes, work) = (states.saturating_mul(300), states.saturating_mul(3_000));
        Self { states, bytes, work, progress }
    }

    /// Halts unless so many states, in so many bytes, may be held at once.
    #[inline]
    pub fn hold(&self, states: usize, bytes: usize) -> Result<(), Halt> {
        if states > self.states || bytes > self.bytes { Err(Halt::OverBudget) } else { Ok(()) }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Halt> {
        let before = self.work;
        self.work = before.saturating_sub(work);
        match self.work {
            0 => Err(Halt::OverBudget),
            left if left / STRETCH < before / STRETCH && !(self.progress)(0) => Err(Halt::GivenUp),
            _ => Ok(()),
        }
    }
}
