//! Mounted combat by The Stable, with narrative dice.

mod forms;

pub use forms::FORMS;
