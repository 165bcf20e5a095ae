//! What the rulesets share: a protocol, not a horse.
//!
//! A rule is a plain function that asks a [`Table`] for its rolls and choices, and gives its
//! reasons to a [`Ledger`]. A [`Ruleset`] keeps its creatures in a [`Roster`], which can take any
//! change back. Nothing here does I/O.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod answer;
mod any_fight;
pub mod command;
mod creature;
mod fault;
pub mod file;
mod ledger;
pub mod limits;
mod live;
mod muster;
mod question;
mod record;
pub mod report;
mod request;
mod roster;
mod rule;
mod ruleset;
mod table;
pub mod text;
pub mod view;

pub use answer::{Answer, Prepared};
pub use any_fight::AnyFight;
pub use creature::{Creature, Id, Sheet, Side, Slot};
pub use fault::{Fault, Flaw, SourceText, Spot};
pub use ledger::Ledger;
pub use muster::{muster, open_field};
pub use question::{Answers, Ask, Die, Foreseen, Offered, Picks, QuestionKind, Topic};
pub use record::Changes;
pub use request::{Asking, Open, Played, Request};
pub use roster::{Mark, Roster, Scene, Slack};
pub use rule::{Cite, GM, Rule, Section, Source};
pub use ruleset::{Example, Joust, Plan, RosterOf, Rulebook, Ruleset, Sights};
pub use table::{Outcome, Read, Step, Stop, Table};
