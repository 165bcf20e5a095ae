//! Playing out a fight from each possible course, and picking the best.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use destrier_dice::Stream;
use destrier_engine::command::Command;
use destrier_engine::{Attempt, Creature, Id, Purpose, Ruleset, Side, Sorting, play_step};
use foldhash::fast::FixedState;

use super::replay::{Replay, TapedAnswer};
use crate::plan_cost::worth;
use crate::sampled::Sampler;
use crate::sampled::tactics::{Player, Quick, Turns};
use crate::sampled::trial::Trial;
use crate::{Host, Progress};

/// How many rounds ahead the search looks when it picks a course.
const HORIZON: u32 = 40;
/// A playout is a stalemate once nobody's worth has changed for so many rounds.
const MOST_IDLE_ROUNDS: u32 = 40;
/// What winning adds to the value of a playout, in fighters.
const VICTORY: f64 = 1.0;
/// The discount on a loss to either side, for each round that it lies ahead. Early losses are the
/// least noisy.
const DISCOUNT: f64 = 0.7;
/// The playouts that a thread takes at a time.
const BATCH: usize = 16;

/// One way to continue a fight, which the search compares with others.
#[derive(Clone)]
pub(super) struct Course<R: Ruleset> {
    pub commands: Vec<Command<R>>,
    /// The answers so far, if the commands are a step that has already begun.
    pub tape: Vec<TapedAnswer<R>>,
    pub then: Then,
}

/// What follows a course's commands, in the same turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Then {
    Nothing,
    /// The quick tactics finish the turn against this foe.
    Against(Id),
    /// The quick tactics finish the turn of whoever is acting, and choose the foe.
    AnyFoe,
}

/// What came of one playout.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Playout {
    pub is_legal: bool,
    pub is_won: bool,
    pub rounds: u32,
    /// The side's discounted gains, plus `VICTORY` if it won.
    pub value: f64,
    /// Whether anyone's worth changed in the turn itself.
    pub is_eventful: bool,
    /// A hash of how the fighter and the mount end that turn.
    pub fingerprint: u64,
    pub is_hurt_before_next_turn: bool,
    /// The verb of the fighter's first action on a target after the commands, and in the next turn.
    /// Only `Search::records_verbs` fills it in.
    pub verbs: [Option<&'static str>; 2],
}

pub(super) struct Search<'a, R> {
    pub fight: &'a R,
    /// The creature that is deciding.
    pub who: Id,
    pub side: Side,
    pub seed: u64,
    pub host: Host,
    pub progress: Progress<'a>,
    pub records_verbs: bool,
    /// The share of its budget of playouts that it uses.
    pub thoroughness: f64,
}

impl<'a, R: Ruleset> Search<'a, R> {
    /// Returns `None` if `who` is on no side.
    pub fn new(fight: &'a R, who: Id, seed: u64, host: Host) -> Option<Self> {
        let side = (*fight.roster().allegiances().get(who.index())?)?;
        Some(Self {
            fight,
            who,
            side,
            seed,
            host,
            progress: &|_| true,
            records_verbs: false,
            thoroughness: 1.0,
        })
    }

    /// Returns a number of playouts: `total` divided by the number of fighters, since more fighters
    /// make each slower.
    pub fn budget(&self, total: usize, range: Range<usize>) -> usize {
        let roster = self.fight.roster();
        let fighters =
            roster.ids().filter(|id| roster.side(*id).is_some() && !self.fight.is_out(*id));
        let whole = (total / fighters.count().max(1)).clamp(range.start, range.end);
        (whole as f64 * self.thoroughness) as usize
    }

    /// Returns the index of the best of `courses`, after about that many `playouts`.
    pub fn best(&self, courses: &[Course<R>], playouts: usize) -> usize {
        match self.neighbourhood(courses) {
            Some(fight) => Search { fight: &fight, ..*self }.best_by_halving(courses, playouts),
            None => self.best_by_halving(courses, playouts),
        }
    }

    /// Picks a course by successive halving. The first course is never dropped, since any other has
    /// to beat it.
    fn best_by_halving(&self, courses: &[Course<R>], playouts: usize) -> usize {
        let stages = courses.len().next_power_of_two().ilog2() as usize;
        let mut alive: Vec<_> = (0..courses.len()).map(|place| (place, Vec::new())).collect();
        for stage in 1..=stages {
            let (played, each) = (alive[0].1.len(), (playouts / stages / alive.len()).max(1));
            let running: Vec<_> = alive.iter().map(|(place, _)| &courses[*place]).collect();
            let results = self.play(&running, played..played + each, HORIZON);
            alive.iter_mut().zip(results).for_each(|((_, all), more)| all.extend(more));
            alive[1..].order_by(|(_, one), (_, other)| value(other).total_cmp(&value(one)));
            if stage < stages {
                alive.truncate(alive.len().div_ceil(2).max(3));
            }
        }
        let baseline = &alive[0].1;
        // Putting off a defeat looks like a gain, so doing nothing has to show more wins.
        let beats_it = |(place, all): &&(usize, Vec<Playout>)| {
            let acts =
                !courses[*place].tape.is_empty() || all.iter().any(|playout| playout.is_eventful);
            value(all) > value(baseline) + margin(all, baseline, |playout| playout.value) * 0.5
                && (acts
                    || wins(all)
                        > wins(baseline)
                            + 2.0 * margin(all, baseline, |playout| playout.is_won.into()))
        };
        alive[1..].iter().find(beats_it).map_or(0, |(place, _)| *place)
    }

    /// Plays out each course once for each of the dice `samples`, for at most `rounds` rounds.
    pub fn play(
        &self,
        courses: &[&Course<R>],
        samples: Range<usize>,
        rounds: u32,
    ) -> Vec<Vec<Playout>> {
        let (taken, count) = (AtomicUsize::new(0), courses.len() * samples.len());
        let work = || {
            let (mut trial, mut turns) = (Trial::new(self.fight, true), Turns::new(self.fight));
            let mut done = Vec::new();
            while let first = taken.fetch_add(BATCH, Relaxed)
                && first < count
                && (self.progress)(0)
            {
                for job in first..count.min(first + BATCH) {
                    let (course, sample) =
                        (courses[job / samples.len()], samples.start + job % samples.len());
                    done.push((
                        job,
                        self.playout(&mut turns, &mut trial, course, (sample, rounds)),
                    ));
                }
            }
            done
        };
        let mut all = vec![vec![Playout::default(); samples.len()]; courses.len()];
        for (job, playout) in self.host.share(0, work).into_iter().flatten() {
            all[job / samples.len()][job % samples.len()] = playout;
        }
        all
    }

    fn playout(
        &self,
        turns: &mut Turns,
        trial: &mut Trial<'_, R>,
        course: &Course<R>,
        (sample, rounds): (usize, u32),
    ) -> Playout {
        trial.table.dice = Stream::new(self.seed, sample as u64, "order");
        turns.restart(trial);
        let mut scorer = Scorer::new(self, trial, sample);
        trial.table.dice = Stream::new(self.seed, sample as u64, "course");
        if !begin(trial, course) {
            return Playout::default();
        }
        let actor = if course.then == Then::AnyFoe {
            trial.fight.roster().scene.turn
        } else {
            Some(self.who)
        };
        if let Then::Against(foe) = course.then {
            turns.foes[self.who.index()] = Some(foe);
        }
        if let Some(actor) = actor.filter(|_| course.then != Then::Nothing) {
            turns.quick(&mut scorer, trial, actor, 1);
        }
        scorer.end_first_turn(trial);
        let rounds = turns.rounds(&mut scorer, trial, actor, rounds);
        scorer.count(trial);
        let is_won = trial.sides.winner() == Some(self.side);
        let value = scorer.playout.value + if is_won { VICTORY } else { 0.0 };
        Playout { is_legal: true, is_won, rounds, value, ..scorer.playout }
    }
}

/// Plays a course's commands as one step, and tells whether that is allowed.
fn begin<R: Ruleset>(trial: &mut Trial<'_, R>, course: &Course<R>) -> bool {
    if course.tape.is_empty() {
        return trial.play(&course.commands, &[]).is_ok();
    }
    let mut tape = course.tape.clone();
    let replay = |fight: &mut R, table: &mut Sampler<'_>| {
        play_step(fight, &mut Replay::new(table, &mut tape, false), &course.commands)
    };
    trial.attempt(replay).is_ok()
}

pub(super) fn value(playouts: &[Playout]) -> f64 {
    playouts.iter().map(|playout| playout.value).sum::<f64>() / playouts.len().max(1) as f64
}

pub(super) fn share(playouts: &[Playout], counts: impl Fn(&Playout) -> bool) -> f64 {
    playouts.iter().filter(|playout| counts(playout)).count() as f64 / playouts.len().max(1) as f64
}

pub(super) fn wins(playouts: &[Playout]) -> f64 {
    share(playouts, |playout| playout.is_won)
}

/// Returns the standard error of the difference in `measure` between two courses on the same dice.
pub(super) fn margin(one: &[Playout], other: &[Playout], measure: impl Fn(&Playout) -> f64) -> f64 {
    let (gaps, count) = (
        one.iter().zip(other).map(|(one, other)| measure(one) - measure(other)),
        one.len().max(1) as f64,
    );
    let mean = gaps.clone().sum::<f64>() / count;
    gaps.map(|gap| (gap - mean).powi(2)).sum::<f64>().sqrt() / count
}

/// A player that uses the quick tactics, and keeps the score of a playout.
struct Scorer<'a, R> {
    search: &'a Search<'a, R>,
    sample: u64,
    playout: Playout,
    /// The side's worth minus that of all other sides, when it was last counted.
    lead: f64,
    weight: f64,
    idle_rounds: u32,
    /// How many turns the fighter has begun since the one that is being decided.
    turns: usize,
    wounds: u32,
}

impl<'a, R: Ruleset> Scorer<'a, R> {
    fn new(search: &'a Search<'a, R>, trial: &Trial<'_, R>, sample: usize) -> Self {
        let mut scorer = Self {
            search,
            sample: sample as u64,
            playout: Playout::default(),
            lead: 0.0,
            weight: 0.0,
            idle_rounds: 0,
            turns: 0,
            wounds: 0,
        };
        scorer.count(trial);
        Self { weight: 1.0, ..scorer }
    }

    fn count(&mut self, trial: &Trial<'_, R>) {
        let (fight, roster) = (&trial.fight, trial.fight.roster());
        let of = |id: Id| worth(fight, id, *roster.state(id), roster.wounds(id));
        let sides = trial.sides.fighters.iter().enumerate().map(|(side, fighters)| {
            let worths = fighters.iter().map(|id| of(*id) + fight.ridden_by(*id).map_or(0.0, of));
            worths.sum::<f64>() * if side == self.search.side.index() { 1.0 } else { -1.0 }
        });
        let lead = sides.sum();
        self.playout.value += (lead - std::mem::replace(&mut self.lead, lead)) * self.weight;
    }

    fn end_first_turn(&mut self, trial: &Trial<'_, R>) {
        self.count(trial);
        let (roster, who) = (trial.fight.roster(), self.search.who);
        // The tokens themselves are hashed, since each thread's copy of the fight numbers them
        // differently.
        let condition = |id: Id| (roster.state(id), roster.wounds(id), roster.tokens(id));
        let mount = roster.state(who).carrier().map(condition);
        self.playout.is_eventful = self.playout.value.abs() > 1e-9;
        self.playout.fingerprint =
            FixedState::default().hash_one((condition(who), mount, self.lead.to_bits()));
        self.wounds = roster.wounds(who);
        self.playout.is_hurt_before_next_turn = true;
    }
}

impl<R: Ruleset> Player<R> for Scorer<'_, R> {
    /// Gives each turn dice of its own, so that one extra roll doesn't shift all the later ones.
    fn turn(&mut self, turns: &mut Turns, trial: &mut Trial<'_, R>, who: Id, round: u32) {
        if trial.sides.of(who).is_none() {
            return;
        }
        if who == self.search.who {
            self.turns += 1;
            self.playout.is_hurt_before_next_turn &=
                self.turns > 1 || trial.fight.roster().wounds(who) > self.wounds;
        }
        let turn = u64::from(round) << 48 | (who.index() as u64) << 32;
        trial.table.dice = Stream::new(self.search.seed ^ turn, self.sample, "");
        turns.quick(self, trial, who, 0);
    }

    #[inline]
    fn act(&mut self, trial: &mut Trial<'_, R>, who: Id, action: &R::Action) -> Attempt {
        if self.search.records_verbs && who == self.search.who && R::named_in(action).is_some() {
            let verb =
                (R::purpose(action) == Purpose::Other).then(|| trial.fight.spell(who, action).0);
            self.playout
                .verbs
                .iter_mut()
                .skip(self.turns)
                .take(1)
                .for_each(|first| *first = first.or(verb));
        }
        Quick.act(trial, who, action)
    }

    fn goes_on(&mut self, trial: &Trial<'_, R>) -> bool {
        let before = self.lead;
        self.count(trial);
        self.weight *= DISCOUNT;
        self.idle_rounds = if self.lead == before { self.idle_rounds + 1 } else { 0 };
        self.idle_rounds < MOST_IDLE_ROUNDS
    }
}
