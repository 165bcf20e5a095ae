//! What a fighter might do this turn, with the exact gain and risk of each plan.

use destrier_engine::text::listed;
use destrier_engine::traits::Unapplied;
use serde::Serialize;

use crate::{Assumed, percent_with_interval};

#[derive(Debug, Clone, Serialize)]
pub struct Advice {
    pub who: String,
    /// A sentence or two that explain the ranking.
    pub ranked_by: &'static str,
    pub plans: Vec<Appraisal>,
    /// The traits that these odds leave out.
    pub not_applied: Vec<Unapplied>,
    pub seconds: f64,
}

impl Advice {
    /// Says which defences the odds of its plans count on, if they count on any.
    pub fn defences(&self) -> Option<String> {
        let mut defenders: Vec<(&str, Vec<String>)> = Vec::new();
        for assumed in self.plans.iter().flat_map(|plan| &plan.assumed) {
            let defence = assumed.action();
            match defenders.iter_mut().find(|(who, _)| *who == assumed.who) {
                Some((_, defences)) if defences.contains(&defence) => {}
                Some((_, defences)) => defences.push(defence),
                None => defenders.push((&assumed.who, vec![defence])),
            }
        }
        let clause =
            |(who, defences): &(_, Vec<_>)| format!("{who} will {}", listed(defences, "or"));
        let clauses = listed(defenders.iter().map(clause), "and");
        (!defenders.is_empty()).then(|| format!("These odds assume a sensible defence: {clauses}."))
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Appraisal {
    pub label: String,
    pub target: Option<String>,
    pub commands: Vec<String>,
    /// The reason why the plan is refused. Its odds are then those of forcing it, if it can be
    /// forced.
    pub refusal: Option<Refusal>,
    /// Whether the plan has odds. It has none if, for example, the GM would have to rule on a fall.
    pub exact: bool,
    /// Whether the odds are missing only because the plan has more states than the budget allows.
    #[serde(skip)]
    pub unfinished: bool,
    /// The chance that an attack of the plan hits, where it has one.
    pub hit: Option<f64>,
    /// Whether it is a stunt, which is listed after the other plans.
    pub stunt: bool,
    /// The chance that the plan's stunt or trait roll succeeds, if it has one.
    pub succeeds: Option<f64>,
    /// The chance of ending within reach of the target, if the plan spurs after one.
    pub catches_up: Option<f64>,
    /// What the other sides suffer.
    pub gain: PlanCost,
    /// What the fighter, the mount and friends suffer.
    pub risk: PlanCost,
    /// The defences that the odds assume.
    pub assumed: Vec<Assumed>,
    /// The plan's net value, which is `gain.worth` minus `risk.worth`.
    pub score: f64,
    /// The side's chance of winning the fight, where advice has looked ahead.
    pub wins: Option<f64>,
    /// The 95% interval of `wins`.
    pub wins_interval: Option<(f64, f64)>,
    /// Whether it is one of several best plans that can't be told apart.
    pub level: bool,
    /// A sentence that explains the plan's rank. Only the best few plans have one.
    pub why: Option<String>,
}

impl Appraisal {
    /// Describes the chance of winning, such as "wins 62% (59% to 65%)".
    pub fn outlook(&self) -> Option<String> {
        let (wins, interval) = self.wins.zip(self.wins_interval)?;
        let level = if self.level { ", too close to call" } else { "" };
        Some(format!("wins {}{level}", percent_with_interval(wins, interval)))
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
    /// The chance that anyone is unhorsed or taken out, or that a mount goes down.
    pub grief: f64,
    /// The mean loss, in whole fighters.
    pub worth: f64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Refusal {
    pub rule: Option<&'static str>,
    pub message: String,
    /// Whether `force` before each command overrides the refusal.
    pub forcible: bool,
}
