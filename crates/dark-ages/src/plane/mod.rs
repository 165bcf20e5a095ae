//! The plane that a fight is on: its terrain, and the routes across it.
//!
//! Nothing here knows about creatures or turns. Creatures stand on whole yards, and only the
//! corners of a route lie between them.

mod corners;
mod geometry;
mod ground;
mod index;
mod known;
mod network;
mod outline;
mod piece;
mod ranks;
mod route;
mod search;
mod stopping;
#[cfg(test)]
mod tests;

pub use geometry::{Heading, Vector, yards_between};
pub use ground::{Ground, Traveller};
pub use piece::Piece;
pub use ranks::{Crowd, Foes, Ranks};
pub use route::{Obstacle, Route, Wayfinder};
