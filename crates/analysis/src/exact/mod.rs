//! Exact odds: the rules run down every branch.

mod budget;
mod enumerator;
mod flow;
mod graph;
mod moves;
mod once;
mod shapes;

use destrier_dice::{Fraction, HAS_FRACTIONS, Weight};
use destrier_engine::{InputError, Ruleset};

pub(crate) use budget::{Budget, Halt, given_up};
pub(crate) use enumerator::Enumerator;
pub(crate) use once::play_out;

use crate::outcome_counts::OutcomeCounts;
use crate::{Chance, Exactness, Host, Odds, Script, Trials};

/// Roughly what holding a fraction costs, in floats.
const FRACTION_COST: usize = 8;

impl<R: Ruleset> Script<R> {
    /// Gives the best answer within the budget: fractions if asked for, else floats, else a simulation.
    pub fn odds(mut self, exactness: Exactness<'_>, host: Host) -> Result<Odds, InputError> {
        if exactness.repeat {
            self.end_round();
        }
        if HAS_FRACTIONS
            && exactness.fractions
            && let Some(odds) = self.exactly::<Fraction>(exactness)?
        {
            return Ok(odds);
        }
        if let Some(mut odds) = self.exactly::<f64>(exactness)? {
            let note = "The fractions grow too long to work out, so these are decimals.";
            odds.notes.extend(exactness.fractions.then(|| note.to_owned()));
            return Ok(odds);
        }
        let Exactness { repeat, trials, seed, progress, .. } = exactness;
        let trials = Trials { progress, ..Trials::new(trials, Some(seed)) };
        let mut odds = self.simulate(repeat, trials, host)?;
        let note = format!(
            "Exact odds are past the budget of {} states, so these are simulated.",
            exactness.budget
        );
        odds.notes.insert(0, note);
        Ok(odds)
    }

    /// Works out the exact odds, unless that would go past the budget.
    fn exactly<W: Weight>(&self, exactness: Exactness<'_>) -> Result<Option<Odds>, InputError> {
        let states = exactness.budget / if W::EXACT { FRACTION_COST } else { 1 };
        let mut fight = self.fight.clone();
        let mut table =
            Enumerator::<R, W>::new(Budget::new(states, exactness.progress), exactness.shortcuts);
        let mut counts = OutcomeCounts::new(fight.roster().size());
        let (mut hit, mut joust) = (W::zero(), Vec::new());
        let solved = if exactness.repeat {
            graph::explore(&mut fight, &mut table, &self.lines)
                .and_then(|graph| graph.solve(&mut fight, &mut table.budget, &mut counts))
        } else {
            table.attacker = self.sole_actor();
            play_out(&mut fight, &mut table, &self.lines, |fight, start, landed, chance| {
                counts.add(fight.roster(), start, chance);
                if landed {
                    hit.add(chance);
                }
            })
        };
        let solved = solved.and_then(|()| {
            for rider in self.sole_joust().into_iter().flatten().filter(|_| !exactness.repeat) {
                let mut table = Enumerator::<R, W>::new(
                    Budget::new(states, exactness.progress),
                    exactness.shortcuts,
                );
                let mut won = W::zero();
                table.jouster = Some(rider);
                play_out(&mut fight, &mut table, &self.lines, |_, _, is_won, chance| {
                    if is_won {
                        won.add(chance);
                    }
                })?;
                joust.push((fight.name(rider).to_owned(), Chance::of(&won)));
            }
            Ok(())
        });
        match solved {
            Ok(()) => {
                let mut odds = Odds { joust, ..counts.odds(&self.fight, &W::one()) };
                odds.set_defaults(table.take_assumptions().named(&self.fight));
                let attacker = table.attacker.filter(|_| !hit.is_zero());
                odds.hit =
                    attacker.map(|who| (fight.roster().name(who).to_owned(), Chance::of(&hit)));
                let note = "Dice that explode are cut where less than 1e-15 of the chance is left.";
                odds.notes.extend(table.has_cut().then(|| note.to_owned()));
                Ok(Some(odds))
            }
            Err(Halt::OverBudget) => Ok(None),
            Err(halt) => Err(halt.error(&self.lines, &mut fight)),
        }
    }
}
