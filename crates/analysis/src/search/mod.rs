//! The `best` tactics. Each possible course is played out many times by the quick tactics, with the
//! same dice for every course.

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
