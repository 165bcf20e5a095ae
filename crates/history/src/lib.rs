//! A fight through time: scripts, open questions, undo, and the file that keeps it all.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod control;
mod document;
mod failure;
mod format;
mod log;
#[cfg(feature = "rehearsal")]
mod rehearsal;
mod session;
mod timeline;

pub use control::USAGES;
pub use document::RunDocument;
pub use failure::Failure;
pub use format::{FORMAT, Header, MOST_BYTES, Saved};
pub use log::{Log, write_new};
#[cfg(feature = "rehearsal")]
pub use rehearsal::{Rehearsal, Skirmish};
pub use session::{Manner, Run, Session};
