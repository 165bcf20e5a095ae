//! A tournament's chances as findings, and its bracket as JSON.

use destrier_analysis::{Champions, Trials};
use destrier_engine::InputError;
use destrier_engine::forms::Values;
use destrier_engine::text::{counted, percent};
use destrier_engine::tournament::{Bracket, Terms};
use destrier_engine::traits::Unapplied;
use serde_json::{Value, json};

use crate::{Bar, Chart, Findings, Study};

impl Study {
    /// Estimates each rider's chance of being champion, in the tournament under way or else in a
    /// new one on `terms`.
    pub fn champions(&self, terms: Terms, trials: Trials<'_>) -> Result<Findings, InputError> {
        let Champions { chances, trials: (count, seed) } =
            self.fight.champions(terms, trials, self.host)?;
        let beaten = self.fight.bracket().map_or(Vec::new(), |bracket| beaten(&bracket));
        let still_in = chances.iter().filter(|(name, _)| !beaten.contains(name));
        let bars = still_in.map(|(name, chance)| Bar {
            label: name.clone(),
            chance: chance.value,
            fraction: None,
            interval: Some(chance.interval(count)),
        });
        let favourite = chances.first().map(|(name, chance)| {
            format!("{name} is the likeliest champion, at {}.", percent(chance.value))
        });
        let by_name = |figure: &dyn Fn(&_) -> Value| -> Values {
            chances.iter().map(|(name, chance)| (name.clone(), figure(chance))).collect()
        };
        let not_applied = self.fight.not_applied();
        let assumed = "Riders always make the standard choice, and any number that the GM would rule on counts as 0.";
        Ok(Findings {
            heading: counted(count, "simulated tournament", "simulated tournaments"),
            sentences: favourite.into_iter().collect(),
            notes: [assumed.to_owned()]
                .into_iter()
                .chain(Unapplied::sentence(&not_applied))
                .collect(),
            charts: vec![Chart {
                title: "Chance of being champion".to_owned(),
                has_halfway_line: false,
                bars: bars.collect(),
            }],
            json: json!({
                "chances": by_name(&|chance: &crate::Chance| json!(chance.value)),
                "intervals": by_name(&|chance: &crate::Chance| json!(chance.interval(count))),
                "trials": count,
                "seed": seed,
                "not_applied": not_applied,
            }),
            ..Findings::default()
        })
    }
}

fn beaten(bracket: &Bracket) -> Vec<String> {
    let settled = bracket.bouts().filter(|bout| bout.winner.is_some());
    let losers = settled.flat_map(|bout| bout.riders.iter().filter(|rider| **rider != bout.winner));
    losers.flatten().cloned().collect()
}

/// Returns the finished bouts, the byes and the champion as JSON.
pub fn bracket_json(bracket: &Bracket) -> Value {
    let settled = bracket.bouts().filter(|bout| bout.winner.is_some()).map(|bout| {
        json!({
            "round": bout.round, "riders": bout.riders, "winner": bout.winner,
            "score": bout.score, "decided_by": bout.decided,
        })
    });
    let byes = bracket.rounds.iter().flatten().filter(|pairing| pairing.is_a_bye);
    json!({
        "passes": bracket.terms.passes,
        "blunted": bracket.terms.blunted,
        "byes": Vec::from_iter(byes.map(|bye| &bye.winner)),
        "bouts": Vec::from_iter(settled),
        "champion": bracket.champion(),
    })
}
