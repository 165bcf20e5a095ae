//! Stat blocks from other tools, as catalogue entries.

use std::sync::Arc;

use destrier_core::file::{Draft, Kind, Values};
use destrier_core::{Fault, Rulebook, SourceText};
use serde_json::{Value, json};

/// The largest file that is read.
pub const MOST_BYTES: usize = 50 << 20;

/// What the GM asks of an import.
#[derive(Debug, Clone, Default)]
pub struct Wishes {
    /// The creatures to bring in; all of them where this is empty.
    pub only: Vec<String>,
    /// The creatures to bring in as mounts.
    pub mounts: Vec<String>,
    /// Whether every creature is a mount.
    pub all_mounts: bool,
    /// The ruleset of a sheet that doesn't say.
    pub ruleset: Option<String>,
}

/// Something in the file that didn't come across.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skipped {
    pub name: String,
    pub reason: String,
}

/// Checked entries, ready for a catalogue.
#[derive(Debug, Clone)]
pub struct Import {
    pub book: &'static Rulebook,
    /// What the file turned out to be, as "GenesysRef book".
    pub format: &'static str,
    pub creatures: Vec<(Kind, Values)>,
    pub weapons: Vec<Values>,
    pub skipped: Vec<Skipped>,
}

/// A catalogue with an import in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Merged {
    pub text: String,
    /// The creatures and weapons that are new.
    pub added: Vec<String>,
    /// Those that the catalogue had already, and still has as they were.
    pub kept: Vec<String>,
}

/// Reads a file of any known format, which is told by its content.
pub fn import(
    file_name: &str,
    _bytes: &[u8],
    _books: &[&'static Rulebook],
    _wishes: &Wishes,
) -> Result<Import, Fault> {
    Err(Fault::new(format!("{file_name} is in no format that destrier reads")))
}

impl Import {
    /// The document of `destrier import --json`.
    pub fn to_json(&self) -> Value {
        json!({ "ruleset": self.book.name })
    }

    /// A catalogue file.
    pub fn to_toml(&self) -> String {
        Draft { entries: self.creatures.clone(), ..Draft::new(self.book) }.to_toml()
    }

    /// Adds what `catalogue` lacks, and changes nothing that it has.
    pub fn merge_into(&self, catalogue: &Arc<SourceText>) -> Result<Merged, Fault> {
        Err(Fault::new(format!("{} can't be merged into yet", catalogue.name)))
    }
}

/// A CSV sheet to fill in and import.
pub fn template(_book: &'static Rulebook) -> String {
    "name\n".to_owned()
}
