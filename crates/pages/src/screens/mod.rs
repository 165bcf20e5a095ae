//! A module for each screen or dialog, with the handlers of its routes.

pub mod advice;
pub mod auto;
mod bar;
pub mod builder;
pub mod chase;
pub mod dropped;
pub mod editor;
pub mod fight;
pub mod guide;
pub mod import;
pub mod map;
pub mod menu;
mod options;
mod panel;
pub mod party;
pub mod paste;
pub mod play;
pub mod players;
pub mod preview;
mod refusal;
pub mod rules;
pub mod start;
pub mod tools;
pub mod tournament;
pub mod units;
pub mod who_wins;

use crate::http::Endpoint;

/// The routes of the screens around a fight, which are all the GM's.
pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    [
        start::route,
        guide::route,
        builder::route,
        party::route,
        rules::route,
        options::route,
        tournament::route,
    ]
    .into_iter()
    .find_map(|route| route(method, path))
}
