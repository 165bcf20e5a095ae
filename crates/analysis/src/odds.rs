//! How a script or a fight ends, and its JSON.

use destrier_dice::Weight;
use destrier_engine::TacticsKind;
use destrier_engine::forms::{Kind, Values};
use destrier_engine::text::percent;
use destrier_engine::traits::Unapplied;
use serde_json::{Value, json};

use crate::Assumed;

/// The two-sided 95% point of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Debug, Clone, Default)]
pub struct Odds {
    /// What the ruleset calls Wounds.
    pub harm: &'static str,
    pub creatures: Vec<Fate>,
    /// The attacker and the chance of at least one hit, for exact odds of one fighter's attacks.
    pub hit: Option<(String, Chance)>,
    /// Each rider's chance of winning, for a script with one joust.
    pub joust: Vec<(String, Chance)>,
    /// The tactics that each side plays by, for fights without a script.
    pub tactics: Vec<(String, TacticsKind)>,
    /// Each side's chance of winning, for whole fights.
    pub wins: Vec<(String, Chance)>,
    pub no_winner: Option<Chance>,
    /// The sides whose fighters were all running at the start, for whole fights.
    pub running_sides: Vec<String>,
    /// The number of trials and their seed, for a simulation.
    pub trials: Option<(u64, u64)>,
    /// The lengths of the fights, for a simulation of whole fights.
    pub lengths: Option<Lengths>,
    pub losses: Vec<Losses>,
    /// The questions that a script leaves to their defaults. The notes name them too.
    pub defaults: Vec<Assumed>,
    pub notes: Vec<String>,
    /// The traits that these odds leave out, which the notes name too.
    pub not_applied: Vec<Unapplied>,
    /// The time that the work took. The caller fills it in.
    pub seconds: f64,
}

/// How long simulated fights last. A stalemate has no length, and is counted apart.
#[derive(Debug, Clone)]
pub struct Lengths {
    /// The mean rounds of the fights that ended, unless none did.
    pub mean: Option<Mean>,
    /// The chance of ending in each round.
    pub rounds: Vec<(u32, Chance)>,
    /// The chance of being undecided after `MOST_ROUNDS`.
    pub stalemate: Chance,
}

/// The chances of each way that one creature can end.
#[derive(Debug, Clone)]
pub struct Fate {
    pub name: String,
    pub kind: Kind,
    pub wounds_before: u32,
    pub conditions_before: Vec<String>,
    pub wounds: Vec<(u32, Chance)>,
    pub conditions: Vec<(String, Chance)>,
    /// The chance that it ends with more Wounds than it began with.
    pub hurt: Chance,
    /// Whether it was running from the fight at the start.
    pub is_running: bool,
    /// The chance that it ends on foot, if it began on a mount.
    pub unseated: Option<Chance>,
}

#[derive(Debug, Clone, Default)]
pub struct Chance {
    pub value: f64,
    pub fraction: Option<String>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Mean {
    pub mean: f64,
    /// Half of the 95% interval.
    pub margin: f64,
}

/// What a side loses in a fight.
#[derive(Debug, Clone)]
pub struct Losses {
    pub side: String,
    pub fighters: Mean,
    /// The fighters who get away. They don't count among those lost.
    pub fled: Mean,
    /// The mounts lost, if the side has any.
    pub mounts: Option<Mean>,
}

impl Fate {
    pub fn chance_of(&self, condition: &str) -> Chance {
        let found = self.conditions.iter().find(|(name, _)| name == condition);
        found.map(|(_, chance)| chance.clone()).unwrap_or_default()
    }
}

impl Chance {
    pub fn of(weight: &impl Weight) -> Self {
        Self { value: weight.float().clamp(0.0, 1.0), fraction: weight.fraction() }
    }

    pub fn to_json(&self) -> Value {
        self.fraction.as_deref().map_or(self.value.into(), Value::from)
    }

    /// Returns Wilson's 95% interval, which holds near 0 and 1 too.
    pub fn interval(&self, trials: u64) -> (f64, f64) {
        let (p, n) = (self.value, trials as f64);
        let (middle, scale) = (p + Z * Z / (2.0 * n), 1.0 + Z * Z / n);
        let margin = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
        (((middle - margin) / scale).clamp(0.0, p), ((middle + margin) / scale).clamp(p, 1.0))
    }
}

/// Writes a sampled chance as "62% (59% to 65%)". An interval too narrow to show is left out.
pub fn percent_with_interval(chance: f64, (low, high): (f64, f64)) -> String {
    let [chance, low, high] = [chance, low, high].map(percent);
    if low == high { chance } else { format!("{chance} ({low} to {high})") }
}

impl Mean {
    /// Computes a mean from each value and the number of times that it came up.
    pub(crate) fn of(counts: &[(u32, f64)]) -> Self {
        let sum = |term: &dyn Fn(f64) -> f64| {
            counts.iter().map(|(value, times)| term((*value).into()) * times).sum::<f64>()
        };
        let trials = sum(&|_| 1.0).max(1.0);
        let mean = sum(&|value| value) / trials;
        let variance = sum(&|value| (value - mean).powi(2)) / (trials - 1.0).max(1.0);
        Self { mean, margin: Z * (variance / trials).sqrt() }
    }

    fn to_json(self) -> Value {
        json!({ "mean": self.mean, "interval": [(self.mean - self.margin).max(0.0), self.mean + self.margin] })
    }
}

fn object<K: ToString>(chances: &[(K, Chance)], show: impl Fn(&Chance) -> Value) -> Value {
    chances.iter().map(|(key, chance)| (key.to_string(), show(chance))).collect::<Values>().into()
}

impl Odds {
    /// Returns what `odds --json` and `simulate --json` print.
    pub fn to_json(&self) -> Value {
        let mut json = Values::from_iter([("exact".to_owned(), self.trials.is_none().into())]);
        json.extend(self.chances(Chance::to_json));
        let mut add = |key: &str, value: Value| json.insert(key.to_owned(), value);
        if let Some((trials, seed)) = self.trials {
            add("trials", trials.into());
            add("seed", seed.into());
            add("intervals", self.chances(|chance| json!(chance.interval(trials))).into());
        }
        if let Some(Lengths { mean, stalemate, .. }) = &self.lengths {
            let side = |losses: &Losses| {
                let [fighters, mounts, fled] =
                    [losses.fighters, losses.mounts.unwrap_or_default(), losses.fled]
                        .map(Mean::to_json);
                (
                    losses.side.clone(),
                    json!({ "fighters": fighters, "mounts": mounts, "fled": fled }),
                )
            };
            add("rounds", mean.map(Mean::to_json).into());
            add("stalemate", stalemate.to_json());
            add("losses", self.losses.iter().map(side).collect::<Values>().into());
        }
        if !self.tactics.is_empty() {
            add(
                "tactics",
                self.tactics
                    .iter()
                    .map(|(side, kind)| (side.clone(), kind.word().into()))
                    .collect::<Values>()
                    .into(),
            );
        }
        add("defaults", json!(self.defaults));
        add("notes", self.notes.clone().into());
        add("not_applied", json!(self.not_applied));
        add("seconds", self.seconds.into());
        json.into()
    }

    pub(crate) fn set_defaults(&mut self, defaults: Vec<Assumed>) {
        self.notes.extend(Assumed::note(&defaults));
        self.defaults = defaults;
    }

    /// Tells whether a whole side was running from the start, so that the only question is whether
    /// it is caught.
    pub fn is_a_chase(&self) -> bool {
        !self.running_sides.is_empty()
    }

    /// Returns a side's chance of winning, which is 0 if it isn't in the fight.
    pub fn wins_of(&self, side: &str) -> Chance {
        self.wins
            .iter()
            .find(|(name, _)| name == side)
            .map(|(_, wins)| wins.clone())
            .unwrap_or_default()
    }

    /// Returns the chance of each side winning a whole fight, and then that of `none`.
    pub fn winners(&self) -> Vec<(&str, &Chance)> {
        let sides = self
            .wins
            .iter()
            .map(|(side, chance)| (if side == "none" { "none (side)" } else { side }, chance));
        sides.chain(self.no_winner.iter().map(|chance| ("none", chance))).collect()
    }

    /// Returns the JSON fields `creatures`, `joust` and `winner`, with each chance written by
    /// `show`.
    fn chances(&self, show: impl Fn(&Chance) -> Value + Copy) -> Values {
        let creature = |fate: &Fate| {
            let ends = json!({ "wounds": object(&fate.wounds, show), "conditions": object(&fate.conditions, show) });
            (fate.name.clone(), ends)
        };
        let mut json = Values::from_iter([(
            "creatures".to_owned(),
            self.creatures.iter().map(creature).collect::<Values>().into(),
        )]);
        if !self.joust.is_empty() {
            json.insert("joust".to_owned(), object(&self.joust, show));
        }
        if self.no_winner.is_some() {
            let wins =
                self.winners().into_iter().map(|(side, chance)| (side.to_owned(), show(chance)));
            json.insert("winner".to_owned(), wins.collect::<Values>().into());
        }
        json
    }
}
