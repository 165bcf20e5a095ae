//! The `best` tactics: each way to go on is played out many times by the quick ones, on common dice.

mod ahead;
mod choice;
mod course;
mod decider;
mod neighbourhood;
mod playout;
mod replay;
mod searching;

pub use ahead::look_ahead;
pub use decider::{AutoTurn, Decider};
pub(crate) use replay::Replay;
pub(crate) use searching::Searching;
