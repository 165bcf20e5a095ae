//! What the trials came to. Everything is a count, so the order of adding doesn't matter.

use destrier_engine::forms::Kind;
use destrier_engine::{Id, Ruleset, Side};

use super::trial::Trial;
use crate::assumed::Assumptions;
use crate::exact::Halt;
use crate::outcome_counts::{Histogram, OutcomeCounts};
use crate::{Chance, Lengths, Losses, Mean, Odds};

type Counts = Histogram<u32, f64>;

pub(super) struct Results {
    trials: u64,
    counts: OutcomeCounts<f64>,
    /// The lengths of the fights that were decided.
    rounds: Counts,
    /// The jousts won, by the number of the rider.
    jousts: Counts,
    /// The side that each creature began on.
    allegiance: Vec<Option<Side>>,
    /// For each side: its losses of fighters, its losses of mounts, and its fighters who fled.
    losses: Vec<[Counts; 3]>,
    /// Each side's losses of those three kinds in the trial that is being counted.
    lost: Vec<[u32; 3]>,
    /// Whether each line of the script was ever played.
    pub done: Vec<bool>,
    /// The error of a line whose answers couldn't be used.
    pub halt: Option<Halt>,
    pub lacked_ruling: bool,
    pub assumed: Assumptions,
}

impl Results {
    pub fn new<R: Ruleset>(start: &R, lines: usize) -> Self {
        let (roster, sides) = (start.roster(), start.roster().side_count());
        let mut counts = OutcomeCounts::new(roster.size());
        counts.whole_fights(sides);
        Self {
            trials: 0,
            counts,
            rounds: Counts::default(),
            jousts: Counts::default(),
            allegiance: roster.allegiances(),
            losses: vec![Default::default(); sides],
            lost: vec![[0; 3]; sides],
            done: vec![false; lines],
            halt: None,
            lacked_ruling: false,
            assumed: Assumptions::default(),
        }
    }

    pub fn add<R: Ruleset>(&mut self, trial: &Trial<'_, R>, rounds: Result<u32, usize>) {
        let wrong_answer = &trial.table.scripted.wrong_answer;
        self.lacked_ruling |= wrong_answer.is_some();
        match rounds {
            Ok(rounds) if trial.sides.is_decided() => self.rounds.add(rounds, &1.0),
            Ok(_) => {}
            Err(line) => {
                self.halt =
                    wrong_answer.clone().map(|wrong_answer| Halt::Answers(line, wrong_answer))
            }
        }
        let (roster, start) = (trial.fight.roster(), trial.start.roster());
        self.trials += 1;
        trial
            .table
            .jousts_winner
            .into_iter()
            .for_each(|rider| self.jousts.add(rider.index() as u32, &1.0));
        self.counts.add_these(
            roster,
            start
                .all_ids()
                .filter(|id| roster.is_present(*id) || start.slot(*id).is_on_the_roster()),
            &1.0,
        );
        self.counts.add_winner(trial.sides.winner(), &1.0);

        for (id, side) in start.all_ids().zip(&self.allegiance) {
            if let Some(side) = side {
                let lost = trial.fight.fallen(id).saturating_sub(trial.start.fallen(id));
                let [fighters, mounts, fled] = &mut self.lost[side.index()];
                let is_mount = start.sheet(id).kind == Kind::Mount;
                *if is_mount { mounts } else { fighters } += lost;
                if roster.has_fled(id) && !start.has_fled(id) && !is_mount {
                    *fled += trial.fight.standing(id);
                }
            }
        }
        for (counts, lost) in self.losses.iter_mut().flatten().zip(self.lost.iter_mut().flatten()) {
            counts.add(std::mem::take(lost), &1.0);
        }
    }

    pub fn with(mut self, other: &Self) -> Self {
        self.trials += other.trials;
        self.counts.absorb(&other.counts);
        self.rounds.absorb(&other.rounds);
        self.jousts.absorb(&other.jousts);
        self.losses
            .iter_mut()
            .flatten()
            .zip(other.losses.iter().flatten())
            .for_each(|(counts, more)| counts.absorb(more));
        self.done.iter_mut().zip(&other.done).for_each(|(done, also)| *done |= also);
        self.halt = self.halt.or(other.halt.clone());
        self.lacked_ruling |= other.lacked_ruling;
        self.assumed.absorb(&other.assumed);
        self
    }

    pub fn jousts_won(&self, rider: Id) -> Chance {
        Chance::of(
            &(self.jousts.sum(|winner| winner as usize == rider.index()) / self.trials as f64),
        )
    }

    pub fn odds<R: Ruleset>(&self, start: &R, seed: u64, whole_fights: bool) -> Odds {
        let total = self.trials as f64;
        let odds =
            Odds { trials: Some((self.trials, seed)), ..self.counts.clone().odds(start, &total) };
        if !whole_fights {
            return Odds { wins: Vec::new(), no_winner: None, ..odds };
        }
        let roster = start.roster();
        let has = |side, kind| {
            roster.ids().any(|id| {
                self.allegiance[id.index()] == Some(side) && roster.sheet(id).kind == kind
            })
        };
        let sides = roster.sides().zip(&self.losses).filter(|(side, _)| has(*side, Kind::Fighter));
        let losses = sides.map(|(side, [fighters, mounts, fled])| Losses {
            side: roster.side_name(side).to_owned(),
            fighters: Mean::of(&fighters.0),
            fled: Mean::of(&fled.0),
            mounts: has(side, Kind::Mount).then(|| Mean::of(&mounts.0)),
        });
        let ended = &self.rounds.0;
        let lengths = Lengths {
            mean: (!ended.is_empty()).then(|| Mean::of(ended)),
            rounds: ended
                .iter()
                .map(|(rounds, times)| (*rounds, Chance::of(&(times / total))))
                .collect(),
            stalemate: Chance::of(&((total - self.rounds.sum(|_| true)) / total)),
        };
        Odds { lengths: Some(lengths), losses: losses.collect(), ..odds }
    }
}
