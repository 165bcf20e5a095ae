//! Mounted combat by Dark Ages, with pools of d10s.
//!
//! `rules` has a module for each heading of the chapter, and for the core rules under it. The
//! other modules read files and commands, show and save a fight, and suggest what to do.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod action;
mod book;
mod fight;
mod figures;
mod forms;
pub mod import;
mod options;
mod placing;
mod plane;
mod plans;
mod rules;
mod saved;
mod state;
mod tactics;
mod traits;
mod verbs;
mod view;
mod weapon;
mod wording;

pub use fight::Fight;

/// The names that nearly every rule needs.
mod prelude {
    pub(crate) use destrier_dice::d10::{Pool, Read};
    pub(crate) use destrier_engine::events::{Cause, Event};
    pub(crate) use destrier_engine::text::counted;
    pub(crate) use destrier_engine::{
        Attempt, Cite, GM, Id, Ledger, Rules, Topic, announce, announce_event, because, caution,
        explain, note, refuse, reject, report, rules, words,
    };

    pub(crate) use crate::fight::{Fight, Table};
    pub(crate) use crate::state::{Conditions, Gait, Harm, Physical};
    pub(crate) use crate::traits::Occasion;
}
