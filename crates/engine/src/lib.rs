//! What the rulesets share. Mounts, attacks and places are each ruleset's own types.
//!
//! A rule is a plain function that asks a [`Table`] for its rolls and choices, and gives its
//! reasons to a [`Ledger`]. A [`Ruleset`] keeps its creatures in a [`Roster`], which can take any
//! change back. Nothing here does I/O.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

pub mod command;
mod creature;
mod dry_run;
mod error;
pub mod events;
pub mod fleeing;
pub mod forms;
pub mod hiding;
mod joust;
mod ledger;
pub mod limits;
mod orders;
mod point;
mod question;
pub mod report;
mod roster;
mod rule;
mod rulebook;
mod ruleset;
pub mod saved;
mod setup;
mod sorting;
mod step;
mod table;
pub mod text;
pub mod tournament;
pub mod traits;
mod turns;
pub mod units;
pub mod view;
mod warnings;
mod words;

pub use creature::{Creature, Id, Sheet, Side, Slot};
pub use dry_run::DryRun;
pub use error::{InputError, KeyError, SourceText, Spot};
pub use joust::Joust;
pub use ledger::Ledger;
pub use orders::{
    ORDER_KEYS, Order, OrderTarget, Orders, Stance, TacticsKind, ordered_target, orders_told,
    stance,
};
pub use point::Point;
pub use question::{Answers, Ask, Die, Offered, Picks, QuestionKind, Topic};
pub use roster::{Mark, Roster, Slack};
pub use rule::{Cite, GM, Rule, Section, Source};
pub use rulebook::{Example, FirstFight, Rulebook};
pub use ruleset::{
    Does, Focus, Initiative, Placing, Plans, Purpose, RosterOf, Rules, Ruleset, Saving, Tactics,
    Verbs, Views, Wording,
};
pub use setup::{Recruit, enlist, file_sheet, placing};
pub use sorting::Sorting;
pub use step::{LeftOut, play_step};
pub use table::{Attempt, Read, Seen, Stop, Table};
pub use turns::Scene;
pub use warnings::{Warning, Warnings};
pub use words::{flag_words, flags_named};
