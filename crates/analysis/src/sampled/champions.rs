//! Each rider's chance of winning a tournament.

use destrier_engine::command::{Command, CommandKind};
use destrier_engine::tournament::{Terms, Tournament, TournamentCommand};
use destrier_engine::{InputError, Ruleset, Sorting};

use super::{Sampler, share_out};
use crate::script::ScriptLine;
use crate::{Chance, Host, Trials};

#[derive(Debug, Clone)]
pub struct Champions {
    /// Every rider, the likeliest first.
    pub chances: Vec<(String, Chance)>,
    /// How many tournaments were ridden, and their seed.
    pub trials: (u64, u64),
}

/// Rides the rest of the fight's tournament many times, or else a whole new one on `terms`. Every
/// choice takes its default, as in a bout that is left to the computer.
pub fn champions<R: Ruleset>(
    fight: &R,
    terms: Terms,
    trials: Trials<'_>,
    host: Host,
) -> Result<Champions, InputError> {
    // Any one draw shows who is entered, or why nobody can be.
    let (held, mut drawn) = (fight.roster().tournament(), fight.clone());
    if held.is_none() {
        let begin = Command::new(CommandKind::Tournament(TournamentCommand::Begin(terms)));
        ScriptLine::new(vec![begin]).try_out(&mut drawn)?;
    }
    let size = fight.roster().size();
    let start = || (fight.clone(), Sampler::by_defaults(), vec![0_u64; size]);
    let play = |(copy, table, wins): &mut (R, Sampler, Vec<u64>), dice, _| {
        copy.roster_mut().reset(fight.roster());
        table.dice = dice;
        let mut ride = || {
            let begin = || Tournament::begin(&*copy, table, terms).ok();
            let mut tournament = held.cloned().or_else(begin)?;
            while tournament.next_riders().is_some() {
                tournament.ride(copy, table).ok()?;
            }
            tournament.champion()
        };
        ride().map(|champion| wins[champion.index()] += 1).is_some()
    };
    let (tallies, seed) = share_out(trials, host, 8, start, play, |(.., wins)| wins)?;
    let wins = |rider: usize| tallies.iter().map(|wins| wins[rider]).sum::<u64>();
    let ridden: u64 = (0..size).map(wins).sum();
    if ridden < trials.count {
        return Err(InputError::new("the tournaments were not all ridden to their end"));
    }
    let riders = drawn.roster().tournament().into_iter().flat_map(Tournament::riders);
    let mut riders: Vec<_> = riders.collect();
    riders.order_by_key(|rider| (std::cmp::Reverse(wins(rider.index())), *rider));
    let chances = riders.into_iter().map(|rider| {
        let value = wins(rider.index()) as f64 / ridden as f64;
        (fight.name(rider).to_owned(), Chance { value, fraction: None })
    });
    Ok(Champions { chances: chances.collect(), trials: (ridden, seed) })
}
