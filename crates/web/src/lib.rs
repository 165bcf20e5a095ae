//! The browser table: pages drawn on the server from the referee's plain descriptions.
//!
//! No rule lives here or in the page. Every tap becomes a command that the prompt would take too.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate, or use the HTTP API.

mod address;
mod blueprint;
mod chronicle;
mod http;
mod parts;
mod phrase;
mod screens;
mod server;
mod shelf;
mod sitting;
mod table;

pub use server::{Options, Server};
