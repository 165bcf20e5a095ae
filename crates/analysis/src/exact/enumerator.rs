//! The table that gives a rule every outcome in turn.
//!
//! A rule can't be paused, so it is run again for each branch: the trail says which way each of its
//! rolls goes, and counts on like an odometer.

use std::any::Any;
use std::hash::Hash;

use destrier_dice::{Pool, Weight};
use destrier_engine::command::{Command, CommandKind};
use destrier_engine::{
    Ask, Attempt, Die, Id, LeftOut, Mark, Offered, Picks, Read, Ruleset, Seen, Stop, Table,
    play_step,
};
use foldhash::fast::FixedState;

use super::{Budget, Halt};
use crate::assumed::Assumptions;
use crate::ends::Weighed;
use crate::sampled::Sampler;
use crate::script::ScriptLine;
use crate::scripted_answers::{Noted, ScriptedAnswers};

/// The work of running a rule down one branch.
const BRANCH: usize = 200;

/// A point where the chain branches.
struct Fork {
    taken: usize,
    ways: usize,
    outcomes: Outcomes,
}

enum Outcomes {
    /// A place in `Enumerator::pools`.
    Pool(usize),
    /// A `Vec` of a die's totals, or the `Weighed` ends of a merged part.
    Own(Box<dyn Any>),
}

/// What a branch carries besides the fight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Trace {
    used: u64,
    landed: bool,
    met_a_refusal: bool,
}

pub(crate) struct Enumerator<'a, R: Ruleset, W> {
    pub budget: Budget<'a>,
    /// The fighter whose chance of hitting is being counted.
    pub attacker: Option<Id>,
    /// The rider whose chance of winning a joust is being counted.
    pub jouster: Option<Id>,
    /// Whether any branch of the last line got through it with no deed left out as refused.
    pub was_ever_allowed: bool,
    shortcuts: bool,
    pools: Vec<Vec<(Seen<R>, W)>>,
    known_pools: hashbrown::HashMap<(R::Pool, Read<R>), usize, FixedState>,
    trail: Vec<Fork>,
    /// How far along the trail this run is, and the chance of coming so far.
    place: usize,
    chance: W,
    scripted: ScriptedAnswers<'a>,
    /// Whether the attacker has hit on this branch, or the jouster has won.
    landed: bool,
    /// Whether a deed has been left out of this branch because the rules refuse it.
    met_a_refusal: bool,
    forced: bool,
    line: usize,
    halt: Option<Halt>,
}

impl<'a, R: Ruleset, W: Weight> Enumerator<'a, R, W> {
    pub fn new(budget: Budget<'a>, shortcuts: bool) -> Self {
        Self {
            budget,
            attacker: None,
            jouster: None,
            was_ever_allowed: false,
            shortcuts,
            pools: Vec::new(),
            known_pools: hashbrown::HashMap::default(),
            trail: Vec::new(),
            place: 0,
            chance: W::one(),
            scripted: ScriptedAnswers::noting(Noted::Defaults),
            landed: false,
            met_a_refusal: false,
            forced: false,
            line: 0,
            halt: None,
        }
    }

    /// Makes a table for the plans of `who`, at which everyone who is attacked defends sensibly.
    pub fn for_plans(budget: Budget<'a>, who: Id) -> Self {
        let scripted = ScriptedAnswers::noting(Noted::Defences);
        Self { attacker: Some(who), scripted, ..Self::new(budget, true) }
    }

    /// Returns the answers that have been assumed since this was last called.
    pub fn take_assumptions(&mut self) -> Assumptions {
        std::mem::take(&mut self.scripted.assumed)
    }

    pub fn takes_shortcuts(&self) -> bool {
        self.shortcuts
    }

    /// Whether any pool so far explodes.
    pub fn has_cut(&self) -> bool {
        self.known_pools.keys().any(|(pool, _)| pool.explodes())
    }

    /// Plays `lines[index]` down every branch, and shows `see` the fight at the end of each, whether
    /// a hit landed, and the chance. Where the line is refused, the fight is as before it.
    ///
    /// It returns whether any branch wasn't refused.
    pub fn play(
        &mut self,
        fight: &mut R,
        lines: &'a [ScriptLine<R>],
        index: usize,
        mut see: impl FnMut(&mut R, bool, &W) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        let ScriptLine { commands, answers, .. } = &lines[index];
        if let [Command { kind: CommandKind::Initiative(_), .. }] = commands[..] {
            // The order of play binds no one, so any one fall of its many dice stands for them all.
            let before = fight.roster_mut().mark();
            let mut table = Sampler::new(false);
            table.scripted.begin(answers);
            let step = play_step(fight, &mut table, commands);
            let done = step.inspect_err(|_| fight.roster_mut().rollback(before)).is_ok();
            see(fight, false, &W::one())?;
            fight.roster_mut().rollback(before);
            return Ok(done);
        }
        self.scripted.begin(answers);
        (self.line, self.place, self.halt) = (index, 0, None);
        (self.landed, self.met_a_refusal) = (false, false);
        self.trail.clear();
        let (mut done, mut was_allowed) = (false, false);
        self.explore(
            fight,
            &|fight, table| play_step(fight, table, commands),
            |fight, before, step, table| {
                done |= step.is_ok();
                was_allowed |= step.is_ok() && !table.met_a_refusal;
                if step.is_err() {
                    fight.roster_mut().rollback(before);
                }
                see(fight, table.landed && step.is_ok(), &table.chance)
            },
        );
        self.was_ever_allowed = was_allowed;
        self.halt.take().map_or(Ok(done), Err)
    }

    fn explore<T>(
        &mut self,
        fight: &mut R,
        part: &impl Fn(&mut R, &mut Self) -> Attempt<T>,
        mut see: impl FnMut(&mut R, Mark, Attempt<T>, &Self) -> Result<(), Halt>,
    ) {
        let (start, trace, before) = (self.place, self.trace(), fight.roster_mut().mark());
        let outer = std::mem::replace(&mut self.chance, W::one());
        loop {
            let step = part(fight, self);
            if let Some(wrong_answer) = self.scripted.wrong_answer.take() {
                self.halt = Some(Halt::Answers(self.line, wrong_answer));
            } else if self.halt.is_none() {
                self.halt =
                    see(fight, before, step, self).and_then(|()| self.budget.spend(BRANCH)).err();
            }
            fight.roster_mut().rollback(before);
            self.retrace(trace);
            (self.place, self.chance) = (start, W::one());
            if self.halt.is_some() || !self.turn_odometer(start) {
                break;
            }
        }
        self.trail.truncate(start);
        self.chance = outer;
    }

    /// Moves on to the next branch among the forks from `start`, if there is one.
    fn turn_odometer(&mut self, start: usize) -> bool {
        while let Some(fork) = self.trail.get_mut(start..).and_then(<[Fork]>::last_mut) {
            fork.taken += 1;
            if fork.taken < fork.ways {
                return true;
            }
            self.trail.pop();
        }
        false
    }

    fn trace(&self) -> Trace {
        Trace { used: self.scripted.used, landed: self.landed, met_a_refusal: self.met_a_refusal }
    }

    fn retrace(&mut self, trace: Trace) {
        (self.scripted.used, self.landed) = (trace.used, trace.landed);
        self.met_a_refusal = trace.met_a_refusal;
    }

    fn is_at_a_new_fork(&self) -> bool {
        self.place == self.trail.len()
    }

    fn fork(&mut self, ways: usize, outcomes: Outcomes) {
        self.trail.push(Fork { taken: 0, ways, outcomes });
    }

    #[inline(never)]
    fn fork_at_pool(&mut self, pool: R::Pool, read: Read<R>) {
        let known = *self.known_pools.entry((pool, read)).or_insert(self.pools.len());
        if known == self.pools.len() {
            let seen = |(outcome, chance)| (R::Pool::read(outcome, read), chance);
            self.pools.push(pool.outcomes(read).into_iter().map(seen).collect());
        }
        self.fork(self.pools[known].len(), Outcomes::Pool(known));
    }

    /// Returns the outcomes that the next fork holds itself, and which of them this run takes.
    fn own<T: 'static>(trail: &[Fork], place: usize) -> Attempt<(&T, usize)> {
        match trail.get(place) {
            Some(Fork { taken, outcomes: Outcomes::Own(own), .. }) => {
                Ok((own.downcast_ref().ok_or(Stop::Unanswered)?, *taken))
            }
            _ => Err(Stop::Unanswered),
        }
    }
}

impl<R: Ruleset, W: Weight> Table<R> for Enumerator<'_, R, W> {
    fn roll(&mut self, ask: Ask, mut pool: R::Pool, read: Read<R>) -> Attempt<Seen<R>> {
        if let Some(fixed) = self.scripted.roll(ask, &mut pool)? {
            return Ok(R::Pool::read(fixed, read));
        }
        if self.is_at_a_new_fork() {
            self.fork_at_pool(pool, read);
        }
        let Fork { taken, outcomes: Outcomes::Pool(known), .. } = self.trail[self.place] else {
            return Err(Stop::Unanswered);
        };
        let (outcome, chance) = &self.pools[known][taken];
        (self.place, self.chance) = (self.place + 1, self.chance.times(chance));
        Ok(*outcome)
    }

    fn die(&mut self, ask: Ask, mut die: Die) -> Attempt<i16> {
        if let Some(fixed) = self.scripted.die(ask, &mut die)? {
            // A fixed total stands for its row too, so that comparing odds with play tests the rows.
            let rows = die.spread().map(|(least, _)| least);
            return Ok(rows.filter(|least| *least <= fixed).last().unwrap_or(fixed));
        }
        if self.is_at_a_new_fork() {
            let rows: Vec<_> = die
                .spread()
                .map(|(total, faces)| (total, W::ratio(faces, die.sides.into())))
                .collect();
            self.fork(rows.len(), Outcomes::Own(Box::new(rows)));
        }
        let (rows, taken) = Self::own::<Vec<(i16, W)>>(&self.trail, self.place)?;
        (self.place, self.chance) = (self.place + 1, self.chance.times(&rows[taken].1));
        Ok(rows[taken].0)
    }

    fn merge<T: Copy + Eq + Hash + 'static>(
        &mut self,
        fight: &mut R,
        part: impl Fn(&mut R, &mut Self) -> Attempt<T>,
    ) -> Attempt<T> {
        if !self.shortcuts {
            return part(fight, self);
        }
        if self.is_at_a_new_fork() {
            let mut merged = Weighed::new();
            self.explore(fight, &part, |fight, before, step, table| {
                merged.add(fight.roster(), before, (step, table.trace()), &table.chance);
                table.budget.hold(merged.ends.len(), merged.ends.bytes())
            });
            if self.halt.is_some() {
                return Err(Stop::Unanswered);
            }
            self.fork(merged.ends.len(), Outcomes::Own(Box::new(merged)));
        }
        let (merged, taken) =
            Self::own::<Weighed<(Attempt<T>, Trace), R::State, W>>(&self.trail, self.place)?;
        let (step, trace) = merged.ends.go_to(taken, fight.roster_mut());
        (self.place, self.chance) = (self.place + 1, self.chance.times(&merged.chances[taken]));
        self.retrace(trace);
        step
    }

    fn choose(&mut self, ask: Ask, offered: Offered, default: usize) -> Attempt<usize> {
        Ok(self.scripted.choose(ask, offered, default))
    }

    fn wishes(&mut self, ask: Ask, _: Offered, default: Picks) -> Attempt<Picks> {
        Ok(self.scripted.wishes(ask, default))
    }

    fn number(&mut self, ask: Ask) -> Attempt<u32> {
        self.scripted.number(ask)
    }

    fn foresee(&self, ask: Ask, default: Picks) -> Option<Picks> {
        self.scripted.foresee(ask, default).filter(|_| self.shortcuts)
    }

    fn bought_as_foreseen(&mut self, ask: Ask, wishes: Picks) {
        self.scripted.note_wishes(ask, wishes);
    }

    fn defends_sensibly(&self) -> bool {
        self.scripted.noted == Noted::Defences
    }

    fn declared(&self, ask: Ask) -> Offered {
        self.scripted.declared(ask)
    }

    fn landed(&mut self, attacker: Id) {
        self.landed |= self.attacker == Some(attacker);
    }

    fn won_joust(&mut self, rider: Id) {
        self.landed |= self.jouster == Some(rider);
    }

    fn forced(&self) -> bool {
        self.forced
    }

    fn set_forced(&mut self, forced: bool) {
        self.forced = forced;
    }

    fn leave_out(&mut self, _: &mut R, _: &Command<R>, why: LeftOut) {
        self.met_a_refusal |= why == LeftOut::Refused;
    }
}
