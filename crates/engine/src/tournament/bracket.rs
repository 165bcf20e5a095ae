//! Who meets whom, as follows from the seeds and the results so far.

use serde::{Deserialize, Serialize};

use super::{FEWEST, MOST, Terms};
use crate::{Id, InputError, Roster, limits};

/// A tournament as it stands. The default has nobody in it, and means that there is no tournament.
///
/// Saved fights hold it: it may gain fields with defaults, and change in no other way.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    pub(super) passes: u8,
    pub(super) blunted: bool,
    pub(super) by_lot: bool,
    /// The numbers of each rider and his mount, the first seed first.
    entrants: Vec<(u16, u16)>,
    /// The results so far, round by round from the top of the bracket down. A bye has none.
    results: Vec<BoutResult>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BoutResult {
    pub second_wins: bool,
    /// The riders' points, including any deciding passes.
    pub score: [u8; 2],
    pub by: Decided,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decided {
    Points,
    DecidingPass,
    Lot,
    Forfeit,
    Award,
}

/// One bout or bye in the bracket.
#[derive(Debug, Clone, Copy)]
pub(super) struct Matchup {
    /// The round, counted from 1.
    pub round: u32,
    /// The riders' seeds, counted from 0, once they are known.
    pub seeds: [Option<usize>; 2],
    pub outcome: Option<BoutResult>,
}

impl Matchup {
    pub fn is_a_bye(&self) -> bool {
        self.round == 1 && self.seeds[1].is_none()
    }

    pub fn winner(&self) -> Option<usize> {
        match self.outcome {
            Some(outcome) => self.seeds[usize::from(outcome.second_wins)],
            None => self.seeds[0].filter(|_| self.is_a_bye()),
        }
    }
}

impl Tournament {
    pub(super) fn new(Terms { passes, blunted, by_lot }: Terms, entrants: &[(Id, Id)]) -> Self {
        let entrants = entrants.iter().map(|(rider, mount)| (rider.0, mount.0)).collect();
        Self { passes, blunted, by_lot, entrants, results: Vec::new() }
    }

    /// The riders, the first seed first.
    pub fn riders(&self) -> impl ExactSizeIterator<Item = Id> {
        self.entrants.iter().map(|(rider, _)| Id(*rider))
    }

    pub fn next_riders(&self) -> Option<[Id; 2]> {
        self.next().map(|(_, seeds)| seeds.map(|seed| self.rider(seed)))
    }

    pub fn champion(&self) -> Option<Id> {
        Some(self.rider(self.matchups().last()?.winner()?))
    }

    pub(super) fn rider(&self, seed: usize) -> Id {
        Id(self.entrants[seed].0)
    }

    pub(super) fn mount(&self, seed: usize) -> Id {
        Id(self.entrants[seed].1)
    }

    pub(super) fn remount(&mut self, seed: usize, mount: Id) {
        self.entrants[seed].1 = mount.0;
    }

    pub(super) fn record(&mut self, outcome: BoutResult) {
        self.results.push(outcome);
    }

    pub(super) fn rounds(&self) -> u32 {
        self.entrants.len().next_power_of_two().ilog2()
    }

    pub(super) fn has_a_bye(&self, seed: usize) -> bool {
        seed + self.entrants.len() < 1 << self.rounds()
    }

    pub(super) fn byes(&self) -> impl Iterator<Item = Id> {
        (0..).take_while(|seed| self.has_a_bye(*seed)).map(|seed| self.rider(seed))
    }

    /// The round and the seeds of the next bout.
    pub(super) fn next(&self) -> Option<(u32, [usize; 2])> {
        let matchup = self.matchups().into_iter().find(|matchup| matchup.winner().is_none())?;
        Some((matchup.round, [matchup.seeds[0]?, matchup.seeds[1]?]))
    }

    /// Every matchup, round by round from the top down.
    pub(super) fn matchups(&self) -> Vec<Matchup> {
        // Each doubling gives every seed so far the weakest rival that is left.
        let order = (1..=self.rounds()).fold(vec![0], |order, round| {
            order.into_iter().flat_map(|seed| [seed, (1 << round) - 1 - seed]).collect()
        });
        let mut line: Vec<_> =
            order.into_iter().map(|seed| (seed < self.entrants.len()).then_some(seed)).collect();
        let (mut matchups, mut results) = (Vec::with_capacity(line.len()), self.results.iter());
        for round in 1..=self.rounds() {
            let first = matchups.len();
            for seeds in line.as_chunks().0 {
                let matchup = Matchup { round, seeds: *seeds, outcome: None };
                let outcome = if matchup.is_a_bye() { None } else { results.next().copied() };
                matchups.push(Matchup { outcome, ..matchup });
            }
            line = matchups[first..].iter().map(Matchup::winner).collect();
        }
        matchups
    }

    /// Whether play could have led to this tournament, in a fight with so many `creatures`.
    fn is_possible(&self, creatures: usize) -> bool {
        let count = self.entrants.len();
        let mut riders: Vec<_> = self.riders().collect();
        riders.sort_unstable();
        riders.dedup();
        (FEWEST..=MOST).contains(&count)
            && riders.len() == count
            && self.results.len() < count
            && (1..=limits::PASSES).contains(&self.passes.into())
            && self.entrants.iter().all(|(rider, mount)| usize::from(*rider.max(mount)) < creatures)
    }
}

impl<F, S: crate::Creature> Roster<F, S> {
    pub fn tournament(&self) -> Option<&Tournament> {
        let held = self.tournaments.get(usize::from(self.scene.tournament).checked_sub(1)?)?;
        Some(&**held).filter(|held| !held.entrants.is_empty())
    }

    /// Who won the last tournament to be finished, though its bracket may have been put away.
    pub fn last_champion(&self) -> Option<Id> {
        let held = self.tournaments.iter().take(self.scene.tournament.into());
        held.rev().filter(|held| !held.entrants.is_empty()).find_map(|held| held.champion())
    }

    /// Puts `tournament` in place of the one there was, until that is rolled back.
    pub fn hold_tournament(&mut self, tournament: Tournament) -> Result<(), InputError> {
        if tournament != Tournament::default() && !tournament.is_possible(self.size()) {
            return Err(InputError::new("the tournament is in an impossible state"));
        }
        let too_many = || InputError::new("this fight has had all the bouts that it can hold");
        self.tournaments.truncate(self.scene.tournament.into());
        self.scene.tournament = self.scene.tournament.checked_add(1).ok_or_else(too_many)?;
        self.tournaments.push(tournament.into());
        Ok(())
    }
}
