//! What a fighter might do this turn, with the exact gain and risk of each plan.

use destrier_engine::text::listed;
use destrier_engine::traits::Unapplied;
use serde::Serialize;

use crate::Assumed;

#[derive(Debug, Clone, Serialize)]
pub struct Advice {
    pub who: String,
    /// What the ranking is by, in a sentence or two.
    pub ranked_by: &'static str,
    pub plans: Vec<Appraisal>,
    /// The traits that these odds leave out.
    pub not_applied: Vec<Unapplied>,
    pub seconds: f64,
}

impl Advice {
    /// Says which defences the odds of its plans count on, if they count on any.
    pub fn defences(&self) -> Option<String> {
        let mut defences = Vec::new();
        for defence in self.plans.iter().flat_map(|plan| &plan.assumed).map(Assumed::as_a_defence) {
            if !defences.contains(&defence) {
                defences.push(defence);
            }
        }
        let sentence =
            format!("These odds assume a sensible defence: {}.", listed(&defences, "and"));
        (!defences.is_empty()).then_some(sentence)
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Appraisal {
    pub label: String,
    pub target: Option<String>,
    pub commands: Vec<String>,
    /// Why it can't be done. The figures are then for the plan as forced, if it can be.
    pub refusal: Option<Refusal>,
    /// False where the figures are missing, as when the GM would have to rule on a fall.
    pub exact: bool,
    /// Whether they are missing only because the plan has more states than it was allowed.
    #[serde(skip)]
    pub unfinished: bool,
    /// The chance that an attack of the plan hits, where it has one.
    pub hit: Option<f64>,
    /// Whether it is a stunt, which is listed after the other plans.
    pub stunt: bool,
    /// The chance that its stunt or the roll of its trait comes off, where it has one.
    pub succeeds: Option<f64>,
    /// For one that spurs after a target, the chance of ending within reach of him.
    pub catches_up: Option<f64>,
    /// What the other sides suffer.
    pub gain: PlanCost,
    /// What the fighter, the mount and friends suffer.
    pub risk: PlanCost,
    /// The defences that those figures count on.
    pub assumed: Vec<Assumed>,
    /// `gain.worth` less `risk.worth`.
    pub score: f64,
    /// The side's chance of winning the fight, where advice has looked ahead.
    pub wins: Option<f64>,
    /// Its 95% interval.
    pub wins_interval: Option<(f64, f64)>,
    /// Whether it is one of several best plans that can't be told apart.
    pub level: bool,
    /// For the best few, in a sentence.
    pub why: Option<String>,
}

impl Appraisal {
    /// As "wins 62% (59–65)".
    pub fn outlook(&self) -> Option<String> {
        let (wins, (low, high)) = self.wins.zip(self.wins_interval)?;
        let level = if self.level { ", level" } else { "" };
        Some(format!("wins {:.0}% ({:.0}–{:.0}){level}", wins * 100.0, low * 100.0, high * 100.0))
    }
}

/// The mean Wounds, and then the chance of each thing happening to at least one creature.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct PlanCost {
    pub wounds: f64,
    pub hurt: f64,
    pub unseated: f64,
    pub mount_down: f64,
    pub out: f64,
    /// Any of the last three.
    pub grief: f64,
    /// The mean loss, in whole fighters.
    pub worth: f64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Refusal {
    pub rule: Option<&'static str>,
    pub message: String,
    /// Whether `force` before each command lifts it.
    pub forcible: bool,
}
