//! Stat blocks from other tools, as catalogue entries.
//!
//! A reader in `read` turns a file into loose `Block`s. The `importer` has each one fitted by its
//! ruleset's `Mapping`, which fills in what no source says, and `check`ed by that ruleset's forms,
//! so that whatever comes out loads. For running text, an `account` says which pieces of it no entry
//! used. Nothing here does I/O, or knows which rulesets there are.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod account;
mod check;
mod counts;
mod importer;
mod labels;
mod merge;
mod read;
mod weapon_names;

use std::collections::HashMap;
use std::ops::Range;

use destrier_encounter::Draft;
use destrier_engine::forms::{Kind, Values, label_of};
use destrier_engine::text::{counted, excerpt, fold};
use destrier_engine::{InputError, Rulebook};
use destrier_statblock::Mapping;
use serde::Serialize;
use serde_json::{Value, json};

use crate::importer::Importer;
use crate::labels::Labels;
pub use crate::merge::Merged;

/// The most files that are read together.
pub const MOST_FILES: usize = 1_000;
/// The most that is read, of one file or of all together.
pub const MOST_BYTES: usize = 50 << 20;

/// What the GM asks of an import.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The creatures to bring in; all of them where this is empty.
    pub only: Vec<String>,
    /// The creatures to bring in as mounts.
    pub mounts: Vec<String>,
    /// Whether every creature is a mount.
    pub all_mounts: bool,
    /// The ruleset of a sheet that doesn't say.
    pub ruleset: Option<&'static str>,
}

/// Something in the file that didn't come across.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Skipped {
    /// The creature that it is or belongs to, or else a part of the file.
    pub name: String,
    pub reason: String,
}

/// A piece of running text that nothing in the import came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unused {
    /// The creature in whose part of the text it stands.
    pub name: String,
    pub file: String,
    /// Its line, counted from 1.
    pub line: usize,
    /// Its bytes in the file's text, as `destrier_engine::text::decode` gives that.
    pub span: Range<usize>,
    pub text: String,
}

/// Checked entries, ready for a catalogue.
#[derive(Debug, Clone)]
pub struct Import {
    pub book: &'static Rulebook,
    /// What the file turned out to be, as "GenesysRef book".
    pub format: &'static str,
    /// Sentences on what the GM should know, as that an encoding was guessed.
    pub notices: Vec<String>,
    pub creatures: Vec<(Kind, Values)>,
    pub weapons: Vec<Values>,
    pub skipped: Vec<Skipped>,
    pub unused: Vec<Unused>,
}

/// Reads a file of any known format, which is told by its content.
pub fn import(
    file_name: &str,
    bytes: &[u8],
    mappings: &[&'static Mapping],
    options: &Options,
) -> Result<Import, InputError> {
    import_all(&[(file_name, bytes)], mappings, options)
}

/// Reads files together, so that a creature in one finds its weapons in another. Of several, one
/// that can't be read is skipped, and the first that has a ruleset settles it for all.
pub fn import_all(
    files: &[(&str, &[u8])],
    mappings: &[&'static Mapping],
    options: &Options,
) -> Result<Import, InputError> {
    let all = match files {
        [(name, _)] => (*name).to_owned(),
        _ => counted(files.len(), "file", "files"),
    };
    let of = |name: &str, error: InputError| InputError {
        message: format!("in {name}: {}", error.message),
        ..error
    };
    if files.len() > MOST_FILES
        || files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MOST_BYTES
    {
        let why =
            format!("this is more than the limit of {} MB or {MOST_FILES} files", MOST_BYTES >> 20);
        return Err(of(&all, InputError::new(why)));
    }
    let rulesets: Vec<_> = mappings.iter().map(|mapping| Labels::new(mapping)).collect();
    let settled = |(_, bytes): &(&str, &[u8])| {
        Some(read::read(bytes, &rulesets, None).ok()?.mapping.book.name)
    };
    let ruleset =
        options.ruleset.or_else(|| files.iter().filter(|_| files.len() > 1).find_map(settled));

    let (mut found, mut refused, mut weight) = (Vec::new(), Vec::new(), 0);
    for (name, bytes) in files {
        match read::read(bytes, &rulesets, ruleset) {
            Ok(one) => {
                weight += one.weight;
                read::within_limits(0, weight).map_err(|error| of(&all, error))?;
                found.push((*name, one));
            }
            Err(error) => refused.push((*name, error)),
        }
    }
    let mapping = found.first().map(|(_, one)| one.mapping.book.name);
    let Some(labels) = rulesets.iter().find(|labels| Some(labels.mapping.book.name) == mapping)
    else {
        let first = refused.into_iter().next().map(|(name, error)| of(name, error));
        return Err(first.unwrap_or_else(|| InputError::new("there is no file to import")));
    };
    let mut importer = Importer::new(labels, options)?;
    refused.into_iter().for_each(|(name, error)| importer.skip(name, error.message));
    importer.take_all(found).map_err(|error| of(&all, error))
}

impl Import {
    /// Adds what came from another file, and lists as skipped what can't stand beside its own.
    pub fn take_in(&mut self, file: &str, other: Self) {
        if other.book.name != self.book.name {
            let reason = format!("it is for {}; import it separately", other.book.title);
            return self.skipped.push(Skipped { name: file.to_owned(), reason });
        }
        let identity = |kind, values: &Values| (kind, fold(&label_of(values)));
        let weapons =
            self.weapons.iter().map(|weapon| (identity(Kind::Weapon, weapon), weapon.clone()));
        let creatures =
            self.creatures.iter().map(|(kind, one)| (identity(*kind, one), one.clone()));
        let held: HashMap<_, _> = weapons.chain(creatures).collect();
        let weapons = other.weapons.into_iter().map(|weapon| (Kind::Weapon, weapon));
        for (kind, values) in weapons.chain(other.creatures) {
            match held.get(&identity(kind, &values)) {
                Some(same) if *same == values => {}
                Some(_) => self.skipped.push(Skipped {
                    name: label_of(&values),
                    reason: format!(
                        "another file has an entry with this name, so the one in {file} is left out"
                    ),
                }),
                None if kind == Kind::Weapon => self.weapons.push(values),
                None => self.creatures.push((kind, values)),
            }
        }
    }

    /// The document of `destrier import --json`.
    pub fn to_json(&self) -> Value {
        let unused = self.unused.iter().map(|Unused { name, file, line, text, .. }| {
            let reason = format!("On line {line}, {} wasn't used", excerpt(text));
            json!({ "name": name, "reason": reason, "file": file, "line": line, "text": text })
        });
        let skipped: Vec<_> = self.skipped.iter().map(|one| json!(one)).chain(unused).collect();
        json!({
            "ruleset": self.book.name,
            "creatures": self.creatures.iter().map(|(_, values)| values).collect::<Vec<_>>(),
            "weapons": self.weapons,
            "skipped": skipped,
            "notices": self.notices,
        })
    }

    /// A catalogue file.
    pub fn to_toml(&self) -> String {
        let weapons = self.weapons.iter().map(|weapon| (Kind::Weapon, weapon.clone()));
        let entries = weapons.chain(self.creatures.iter().cloned()).collect();
        Draft { entries, ..Draft::new(self.book) }.to_toml()
    }
}
