//! How many of one foe make a fight as hard as the GM wants it.

use std::collections::BTreeMap;

use destrier_analysis::{Odds, Trials};
use destrier_engine::text::{fold, percent};
use destrier_engine::{InputError, Sorting};

use crate::{Findings, Study};

const MOST_FOES: usize = 64;

/// What `make_fair` has found.
pub struct Fairness {
    pub findings: Findings,
    /// The number of the foe that should be in the fight.
    pub count: usize,
    /// The commands that bring the foe to that number, as one step. They are empty if nothing needs
    /// to change.
    pub commands: Vec<String>,
}

impl Study {
    /// Finds the number of `foe` at which `side` comes nearest to winning with that `chance`.
    pub fn make_fair(
        &self,
        side: &str,
        foe: &str,
        chance: f64,
        trials: Trials<'_>,
    ) -> Result<Fairness, InputError> {
        self.refuse_if_over()?;
        let groups = self.groups();
        let party = groups.iter().find(|group| fold(&group.side) == fold(side));
        let side = &party
            .ok_or_else(|| InputError::new(format!("nobody on the side {side} is still fighting")))?
            .side;
        let group =
            groups.iter().find(|group| fold(&group.name) == fold(foe) && group.side != *side);
        let no_foe =
            || InputError::new(format!("{foe} isn't a foe of {side}; pick one from another side"));
        let group = group.ok_or_else(no_foe)?;
        let trials = self.on_the_same_dice(trials);
        let wins = |odds: &Odds| odds.wins_of(side).value;

        // The count doubles until the fight is too hard, and is then found by bisection.
        let (mut tried, mut easy, mut hard) = (BTreeMap::new(), 0, None);
        while hard.unwrap_or(MOST_FOES + 1) > easy + 1 && (trials.progress)(0) {
            let count = hard.map_or((easy * 2).clamp(1, MOST_FOES), |hard| easy.midpoint(hard));
            let odds = match self.resized(group, count) {
                Ok(study) => Some(study.simulate(None, trials)?),
                Err(error) if count == 1 => return Err(error),
                // That many would exceed a limit of the rules.
                Err(_) => None,
            };
            if odds.as_ref().is_some_and(|odds| wins(odds) >= chance) {
                easy = count
            } else {
                hard = Some(count)
            }
            tried.extend(odds.map(|odds| (count, odds)));
        }
        let miss = |odds: &Odds| (wins(odds) - chance).abs();
        let ends = tried.iter().filter(|(count, _)| **count == easy || Some(**count) == hard);
        let nearest = ends.min_by(|(_, one), (_, other)| miss(one).total_cmp(&miss(other)));
        let (&count, odds) =
            nearest.ok_or_else(|| InputError::new("this was stopped before it had an answer"))?;

        let mut sentences = vec![format!(
            "Against {count} × {foe}, the chance of victory for {side} is {}.",
            percent(wins(odds))
        )];
        sentences.extend(
            (miss(odds) > 0.1)
                .then(|| format!("No other number comes closer to {}.", percent(chance))),
        );
        sentences.extend(odds.losses.iter().filter(|losses| losses.side == *side).map(|losses| {
            let mounts = losses
                .mounts
                .filter(|mounts| mounts.mean >= 0.05)
                .map(|mounts| format!(" and {:.1} mounts", mounts.mean));
            format!(
                "They can expect to lose {:.1} fighters{}.",
                losses.fighters.mean,
                mounts.unwrap_or_default()
            )
        }));
        let rows = tried.into_iter().map(|(count, mut odds)| {
            // The first side is the one that is charted.
            odds.wins.order_by_key(|(name, _)| name != side);
            (count.to_string(), odds)
        });
        let (what, told) = (format!("{foe}.count"), format!("the number of {foe}"));
        let findings =
            Findings { sentences, ..Findings::of_sweep(&what, &told, &Vec::from_iter(rows)) };
        Ok(Fairness { findings, count, commands: group.commands_for(count) })
    }
}
