//! Odds, simulation and advice, by running a ruleset's own rules at two more tables: one that
//! takes every branch, and one that draws dice without a ledger. It knows no ruleset.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod advice;
mod appraise;
mod assumed;
mod ends;
mod exact;
mod host;
mod odds;
mod options;
mod outcome_counts;
mod plan_cost;
mod sampled;
mod script;
mod scripted_answers;
mod search;

pub use advice::{Advice, Appraisal, PlanCost, Refusal};
pub use appraise::{advise, choices};
pub use assumed::Assumed;
pub use host::Host;
pub use odds::{Chance, Fate, Lengths, Losses, Mean, Odds, percent_with_interval};
pub use options::{Exactness, MOST_ROUNDS, MOST_TRIALS, Progress, Trials, Weighing};
pub use sampled::{Champions, ChaseOdds, champions, chase_odds, simulate_tactics};
pub use script::{Script, ScriptText};
pub use search::{AutoTurn, Decider, look_ahead};
