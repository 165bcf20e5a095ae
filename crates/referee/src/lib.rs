//! The one entry point to every ruleset, for the terminal, the browser and the library.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod fair;
mod fights;
mod findings;
mod groups;
mod home;
mod horse;
mod manual;
mod opening;
mod pictures;
mod pools;
mod rulesets;
mod study;
mod sweep;
mod tournament;

pub use destrier_analysis::{
    Advice, Appraisal, Assumed, AutoTurn, Chance, ChaseOdds, Decider, Exactness, Fate, Host,
    MOST_TRIALS, Odds, PlanCost, Progress, Refusal, Trials, Weighing,
};
pub use destrier_session::Session as Game;
pub use fair::Fairness;
pub use fights::*;
pub use findings::{Bar, Chart, Findings};
pub use groups::FighterGroup;
pub use home::Home;
pub use horse::{MadeHorse, make_horse};
pub use manual::{commands_page, keys_page, rules_page};
pub use opening::{Opened, Opening, Saving, check_catalogue, empty_field, read_source};
pub use pictures::{PICTURES, ReadPicture};
pub use pools::{pool_odds, roll_pool};
pub use rulesets::{book, books, examples, import_mappings};
pub use study::Study;
pub use tournament::bracket_json;
