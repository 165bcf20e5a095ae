//! A fight through time: scripts, open questions, undo, and the file that keeps it all.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod answering;
mod any_command;
mod any_fight;
mod auto;
mod control;
mod departed;
mod document;
mod error;
mod format;
mod known;
mod live;
mod memory_store;
mod past;
mod permission;
mod record;
mod request;
mod routing;
mod save_file;
mod session;
mod store;
mod tap;
#[cfg(feature = "test-support")]
mod test_support;
mod timeline;

pub use any_command::AnyCommand;
pub use any_fight::AnyFight;
pub use auto::AutoProgress;
pub use control::USAGES;
pub use departed::Absentee;
pub use document::RunDocument;
pub use error::SessionError;
pub use format::{FORMAT, FileDamage, MOST_BYTES, SaveHeader, SavedFight};
pub use known::KnownFight;
pub use memory_store::{MemoryStore, StoredFile};
pub use record::FightChanges;
pub use request::{Asking, Open, Played, StepRequest};
pub use routing::{Speaker, UnaskedRolls};
pub use save_file::SaveFile;
pub use session::{RunOptions, ScriptRun, Session};
pub use store::{LockedFile, Store};
pub use tap::Tap;
#[cfg(feature = "test-support")]
pub use test_support::{TacticsTest, TestFight};
pub use timeline::Ending;
