//! The browser table: from a viewer and a request to a reply, with no socket, clock or thread.
//!
//! No rule lives here or in the page. Every tap becomes a command that the prompt would take too.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate, or use the HTTP API.

mod app;
mod encounter_draft;
mod http;
mod log_text;
mod mentions;
mod network;
mod open_fight;
mod parties;
mod parts;
mod screens;
mod seats;
mod sight;
mod story;
mod tabletop;
mod turn;
mod ui_store;

pub use self::http::{Endpoint, PageError, Viewer, Work, refusal};
pub use app::{App, AppOptions, Runtime};
pub use network::Network;
pub use screens::rules::paper::print;
pub use tabletop::Tabletop;
pub use ui_store::UiStore;
