//! The pieces that screens are made of.
//!
//! The script gives meaning to a few attributes: `data-get` and `data-post` send a request,
//! `data-pick` selects a creature, and those in `controls.js` edit a field without one.

pub mod card;
pub mod cast;
pub mod choices;
pub mod control;
pub mod dice;
pub mod drills;
pub mod figure;
pub mod findings;
pub mod frame;
pub mod log;
pub mod map;
pub mod notice;
pub mod prose;
pub mod question;
pub mod roster;
pub mod sheet;
pub mod site;
pub mod unit;

use crate::http::link;

/// The route that plays `commands`, one after another.
pub fn playing<S: std::fmt::Display>(commands: impl IntoIterator<Item = S>) -> String {
    link("/play", commands.into_iter().map(|command| ("command", command)))
}
