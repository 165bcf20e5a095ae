//! A table that replays a command up to a choice, so that each answer to that choice can be tried.

use destrier_engine::{
    Answers, Ask, Attempt, Die, Id, Ledger, Offered, Picks, QuestionKind, Read, Ruleset, Seen,
    Stop, Table,
};

/// The most ways to answer that are tried.
const MOST_ANSWERS: usize = 6;

/// The recorded answer to one question.
#[derive(Clone)]
pub(crate) enum TapedAnswer<R: Ruleset> {
    /// A roll's outcome, with the options that its answer declared.
    Roll(Seen<R>, Offered),
    Die(i16),
    Picks(Picks),
    Number(u32),
}

/// A choice that a command has stopped at.
#[derive(Clone, Copy)]
pub(crate) struct OpenChoice {
    pub ask: Ask,
    offered: Offered,
    /// What the quick tactics would answer.
    pub default: Picks,
}

impl OpenChoice {
    /// Returns the answers to try, the default first. A list of wishes is tried with each other
    /// wish at its head.
    pub fn answers(self) -> Vec<Picks> {
        let Self { ask: Ask { topic, .. }, offered, default } = self;
        let is_other = |option: &usize| {
            offered.has(*option)
                && !topic.naming.has(*option)
                && default.iter().next() != Some(*option)
        };
        let others = (0..topic.options().len()).filter(is_other).map(|option| {
            let mut picks = Picks::new(&[option as u8]);
            default
                .iter()
                .filter(|_| matches!(topic.answers, Answers::Wishes(_)))
                .for_each(|wish| picks.push(wish));
            picks
        });
        let most = if topic.kind == QuestionKind::Choice { MOST_ANSWERS } else { 1 };
        [default].into_iter().chain(others).take(most).collect()
    }
}

/// A table as a trait object, so that the rules are compiled for only one `Replay`.
pub(crate) trait AnswerSource<R: Ruleset> {
    fn roll(&mut self, ask: Ask, pool: R::Pool, read: Read<R>) -> Attempt<Seen<R>>;
    fn die(&mut self, ask: Ask, die: Die) -> Attempt<i16>;
    fn picks(&mut self, choice: OpenChoice) -> Attempt<Picks>;
    fn number(&mut self, ask: Ask) -> Attempt<u32>;
    fn declared(&self, ask: Ask) -> Offered;
}

impl<R: Ruleset, T: Table<R>> AnswerSource<R> for T {
    fn roll(&mut self, ask: Ask, pool: R::Pool, read: Read<R>) -> Attempt<Seen<R>> {
        Table::roll(self, ask, pool, read)
    }

    fn die(&mut self, ask: Ask, die: Die) -> Attempt<i16> {
        Table::die(self, ask, die)
    }

    fn picks(&mut self, OpenChoice { ask, offered, default }: OpenChoice) -> Attempt<Picks> {
        match (ask.topic.answers, default.iter().next()) {
            (Answers::OneOf(_), Some(default)) => {
                Ok(Picks::new(&[self.choose(ask, offered, default)? as u8]))
            }
            _ => self.wishes(ask, offered, default),
        }
    }

    fn number(&mut self, ask: Ask) -> Attempt<u32> {
        Table::number(self, ask)
    }

    fn declared(&self, ask: Ask) -> Offered {
        Table::declared(self, ask)
    }
}

/// A table that answers from its tape. Past the end of the tape it asks its source, and records the
/// answer.
pub(crate) struct Replay<'a, R: Ruleset> {
    source: &'a mut dyn AnswerSource<R>,
    tape: &'a mut Vec<TapedAnswer<R>>,
    place: usize,
    forced: bool,
    /// Whether to stop at a choice, rather than leave it to the source.
    pauses: bool,
    /// The choice that it stopped at, because it `pauses` or because the source had no answer.
    pub choice: Option<OpenChoice>,
    /// A ledger is kept only to learn why a command is refused.
    pub ledger: Option<Ledger>,
}

impl<'a, R: Ruleset> Replay<'a, R> {
    pub fn new(
        source: &'a mut dyn AnswerSource<R>,
        tape: &'a mut Vec<TapedAnswer<R>>,
        pauses: bool,
    ) -> Self {
        Self { source, tape, place: 0, forced: false, pauses, choice: None, ledger: None }
    }

    fn next(
        &mut self,
        fresh: impl FnOnce(&mut Self) -> Attempt<TapedAnswer<R>>,
    ) -> Attempt<TapedAnswer<R>> {
        if self.place == self.tape.len() {
            let told = fresh(self)?;
            self.tape.push(told);
        }
        self.place += 1;
        Ok(self.tape[self.place - 1].clone())
    }

    fn pick(&mut self, choice: OpenChoice) -> Attempt<Picks> {
        let told = self.next(|this| {
            let pauses = this.pauses && choice.answers().len() > 1;
            let picks = if pauses { Err(Stop::Unanswered) } else { this.source.picks(choice) };
            picks.map(TapedAnswer::Picks).inspect_err(|_| this.choice = Some(choice))
        });
        if let TapedAnswer::Picks(picks) = told? { Ok(picks) } else { Err(Stop::Refused) }
    }
}

impl<R: Ruleset> Table<R> for Replay<'_, R> {
    fn roll(&mut self, ask: Ask, pool: R::Pool, read: Read<R>) -> Attempt<Seen<R>> {
        let told = self.next(|this| {
            let declared = this.source.declared(ask);
            Ok(TapedAnswer::Roll(this.source.roll(ask, pool, read)?, declared))
        });
        if let TapedAnswer::Roll(seen, _) = told? { Ok(seen) } else { Err(Stop::Refused) }
    }

    fn die(&mut self, ask: Ask, die: Die) -> Attempt<i16> {
        let told = self.next(|this| this.source.die(ask, die).map(TapedAnswer::Die));
        if let TapedAnswer::Die(total) = told? { Ok(total) } else { Err(Stop::Refused) }
    }

    fn choose(&mut self, ask: Ask, offered: Offered, default: usize) -> Attempt<usize> {
        let picks =
            self.pick(OpenChoice { ask, offered, default: Picks::new(&[default as u8]) })?;
        Ok(picks.iter().next().unwrap_or(default))
    }

    fn wishes(&mut self, ask: Ask, offered: Offered, default: Picks) -> Attempt<Picks> {
        self.pick(OpenChoice { ask, offered, default })
    }

    fn number(&mut self, ask: Ask) -> Attempt<u32> {
        let told = self.next(|this| this.source.number(ask).map(TapedAnswer::Number));
        if let TapedAnswer::Number(number) = told? { Ok(number) } else { Err(Stop::Refused) }
    }

    fn declared(&self, ask: Ask) -> Offered {
        let taped = self.tape[self.place..].iter().find_map(|told| match told {
            TapedAnswer::Roll(_, declared) => Some(*declared),
            _ => None,
        });
        taped.unwrap_or_else(|| self.source.declared(ask))
    }

    fn by_tactics(&self, _: Id) -> bool {
        true
    }

    fn forced(&self) -> bool {
        self.forced
    }

    fn set_forced(&mut self, forced: bool) {
        self.forced = forced;
    }

    fn narrate(&mut self, write: impl Fn(&mut Ledger)) {
        self.ledger.iter_mut().for_each(write);
    }
}
