//! Simulation: the rules run on drawn dice, many times over.

mod champions;
mod chase;
mod order;
mod results;
mod sampler;
pub(crate) mod tactics;
mod targets;
pub(crate) mod trial;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use destrier_dice::Stream;
use destrier_engine::{InputError, Ruleset, Stop, TacticsKind};

use crate::scripted_answers::Noted;
use crate::search::Searching;
use crate::{Host, MOST_ROUNDS, MOST_TRIALS, Odds, Script, Trials};
pub use champions::{Champions, champions};
pub use chase::{ChaseOdds, chase_odds};
use results::Results;
pub(crate) use sampler::Sampler;
use tactics::{Quick, Turns};
use trial::Trial;

/// Simulates whole fights, with each side following the tactics that `trials` gives it.
pub fn simulate_tactics<R: Ruleset>(
    fight: &R,
    trials: Trials<'_>,
    host: Host,
) -> Result<Odds, InputError> {
    let roster = fight.roster();
    let mut kinds = vec![TacticsKind::Quick; roster.side_count()];
    // One side's own tactics override those for all sides, in whichever order they come.
    for (_, kind) in trials.tactics.iter().filter(|(side, _)| side.is_none()) {
        kinds.fill(*kind);
    }
    for (side, kind) in
        trials.tactics.iter().filter_map(|(side, kind)| Some((side.as_ref()?, kind)))
    {
        kinds[roster.find_side(side)?.index()] = *kind;
    }
    let (kinds, searches) = (&kinds[..], kinds.contains(&TacticsKind::Best));
    let (results, seed) = run(fight, trials, host, 0, || {
        let mut turns = Turns::new(fight);
        move |trial: &mut Trial<'_, R>, _: &mut [bool]| {
            turns.restart(trial);
            Ok(match searches {
                true => turns.fight(&mut Searching::new(kinds, trial.number), trial),
                false => turns.fight(&mut Quick, trial),
            })
        }
    })?;
    let mut odds = results.odds(fight, seed, true);
    let tactics = odds
        .wins
        .iter()
        .filter_map(|(side, _)| Some((side.clone(), kinds[roster.find_side(side).ok()?.index()])));
    odds.tactics = tactics.collect();
    let note = "Where the GM would be asked for a ruling with no default, it counts as 0.";
    odds.notes.extend(results.lacked_ruling.then(|| note.to_owned()));
    Ok(odds)
}

impl<R: Ruleset> Script<R> {
    /// Plays the script once in each trial or, with `repeat`, until one side is left.
    pub fn simulate(
        mut self,
        repeat: bool,
        trials: Trials<'_>,
        host: Host,
    ) -> Result<Odds, InputError> {
        if repeat {
            self.end_round();
        }
        let lines = &self.lines[..];
        let most = lines.len() * if repeat { MOST_ROUNDS as usize } else { 1 };
        let (results, seed) = run(&self.fight, trials, host, lines.len(), || {
            move |trial: &mut Trial<'_, R>, done: &mut [bool]| {
                trial.restart();
                trial.table.scripted.noted = Noted::Defaults;
                let mut played = 0_usize;
                for (index, line) in lines.iter().enumerate().cycle().take(most) {
                    if repeat && played > 0 && trial.sides.is_decided() {
                        break;
                    }
                    match trial.play(&line.commands, &line.answers) {
                        Ok(()) => done[index] = true,
                        Err(Stop::Refused) => {}
                        Err(Stop::Unanswered) => return Err(index),
                    }
                    played += 1;
                }
                Ok(played.div_ceil(lines.len()) as u32)
            }
        })?;
        if let Some(halt) = results.halt.clone() {
            return Err(halt.error(lines, &mut self.fight.clone()));
        }
        let written = lines
            .iter()
            .zip(&results.done)
            .filter_map(|(line, done)| Some((line.text.as_ref()?, *done)));
        if written.clone().all(|(_, done)| !done) {
            return Err(lines[0].refusal(&mut self.fight.clone()));
        }
        let mut odds = results.odds(&self.fight, seed, repeat);
        odds.set_defaults(results.assumed.named(&self.fight));
        if let Some(riders) = self.sole_joust().filter(|_| !repeat) {
            odds.joust = riders
                .map(|rider| (self.fight.name(rider).to_owned(), results.jousts_won(rider)))
                .into();
        }
        odds.notes.extend(
            written.filter(|(_, done)| !done).map(|(text, _)| {
                format!("`{text}` was never played: it was refused or not reached.")
            }),
        );
        Ok(odds)
    }
}

/// Each thread gets a player from `player`, which gives the rounds that a trial took, or the line
/// that stopped for its answers.
fn run<'a, R: Ruleset, P>(
    start: &'a R,
    trials: Trials<'_>,
    host: Host,
    lines: usize,
    player: impl Fn() -> P + Sync,
) -> Result<(Results, u64), InputError>
where
    P: FnMut(&mut Trial<'a, R>, &mut [bool]) -> Result<u32, usize>,
{
    let searches = trials.tactics.iter().any(|(_, kind)| *kind == TacticsKind::Best);
    let batch = if searches { 1 } else { (512 / start.roster().size().max(1) as u64).max(1) };
    let begin = || (Trial::new(start, lines == 0), player(), Results::new(start, lines));
    let play = |(trial, play, results): &mut (Trial<'a, R>, P, Results), dice, number| {
        (trial.table.dice, trial.number) = (dice, number);
        let rounds = play(trial, &mut results.done);
        results.add(trial, rounds);
        results.halt.is_none()
    };
    let found = |(trial, _, mut results): (Trial<'a, R>, P, Results)| {
        results.assumed = trial.table.scripted.assumed;
        results
    };
    let (results, seed) = share_out(trials, host, batch, begin, play, found)?;
    Ok((results.iter().fold(Results::new(start, lines), Results::with), seed))
}

/// Shares the trials out among threads, `batch` at a time. Each thread `begin`s, `play`s trials by
/// their dice, seed and number until one says that it can't go on, and hands in what it has `found`.
///
/// A trial's dice come from its number and all results are counts, so threads change nothing.
fn share_out<W, T: Send>(
    trials: Trials<'_>,
    host: Host,
    batch: u64,
    begin: impl Fn() -> W + Sync,
    play: impl Fn(&mut W, Stream, (u64, u64)) -> bool + Sync,
    found: impl Fn(W) -> T + Sync,
) -> Result<(Vec<T>, u64), InputError> {
    if !(1..=MOST_TRIALS).contains(&trials.count) {
        return Err(InputError::new(format!("a simulation takes from 1 to {MOST_TRIALS} trials")));
    }
    let seed = trials.seed.unwrap_or_else(host.fresh_seed);
    let (taken, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    let work = || {
        let (mut worker, mut goes_on) = (begin(), true);
        while let first = taken.fetch_add(batch, Relaxed)
            && first < trials.count
            && !stopped.load(Relaxed)
        {
            let numbers = first..trials.count.min(first + batch);
            for number in numbers.clone() {
                goes_on &= play(&mut worker, Stream::new(seed, number, ""), (seed, number));
            }
            if !goes_on {
                break;
            }
            if !(trials.progress)(numbers.count() as u64) {
                stopped.store(true, Relaxed);
            }
        }
        found(worker)
    };
    Ok((host.share(trials.threads, work), seed))
}
