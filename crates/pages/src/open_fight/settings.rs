//! What the GM has chosen for one fight. It is kept outside the saved fight's file.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use destrier_engine::TacticsKind;
use destrier_session::{SavedFight, SessionError, UnaskedRolls};
use serde::{Deserialize, Serialize};

use crate::ui_store::UiStore;

/// Every fight's number is below this.
const FIGHTS: u64 = 900_000_000;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightSettings {
    /// The sides whose stats the players may see.
    pub shown: BTreeSet<String>,
    /// The sides that the computer plays, each with its tactics.
    pub piloted: BTreeMap<String, TacticsKind>,
    pub unasked_rolls: UnaskedRolls,
}

/// A fight's title and file, by which a tab can go back to it after another has been opened.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FightFile {
    pub title: String,
    pub path: PathBuf,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Record {
    #[serde(flatten)]
    settings: FightSettings,
    /// The fight's file. A fight that came in a backup has none here until it is opened.
    file: Option<FightFile>,
    /// This tells apart two fights that have one number. Records of release 0.1.0 have none.
    fingerprint: Option<u32>,
}

/// The settings of all the fights that a data folder knows.
pub struct SettingsStore {
    ui_store: UiStore,
    /// The records that release 0.1.0 wrote, with their numbers and dates. They are read only once.
    old_records: OnceLock<Vec<(u64, SystemTime, Record)>>,
}

/// Returns the number of the fight with these `lines` at `path`. It comes from the file's name and
/// the fight's seed, so it outlasts a move of the folder and tells a player nothing about who is in
/// the fight. Data folders hold these numbers, so how they are made must never change.
pub fn number_for(path: &Path, lines: &[u8]) -> u64 {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let key = format!("{name} {}", seed_of(lines).unwrap_or_default());
    u64::from(crc32fast::hash(key.as_bytes())) % FIGHTS
}

/// The seed that a fight began with, whatever `--seed` says since.
fn seed_of(lines: &[u8]) -> Option<u64> {
    let first_line = lines.split_inclusive(|byte| *byte == b'\n').next()?;
    Some(SavedFight::read("", first_line).ok()?.header.seed)
}

impl SettingsStore {
    pub fn new(ui_store: UiStore) -> Self {
        Self { ui_store, old_records: OnceLock::new() }
    }

    pub fn read(&self, path: &Path, lines: &[u8]) -> Option<FightSettings> {
        let Some(record) = self.record(number_for(path, lines)) else {
            return self.migrated(path, lines);
        };
        (record.fingerprint == Some(SavedFight::fingerprint(lines))).then_some(record.settings)
    }

    /// Writes nothing if nothing has changed, so that a fight can be opened when the storage is
    /// full.
    pub fn write(
        &self,
        path: &Path,
        lines: &[u8],
        settings: FightSettings,
        file: Option<FightFile>,
    ) -> Result<(), SessionError> {
        let number = number_for(path, lines);
        let record = Record { settings, file, fingerprint: Some(SavedFight::fingerprint(lines)) };
        if self.record(number).as_ref() == Some(&record) {
            return Ok(());
        }
        self.ui_store.write(&format!("settings-{number}"), &record)
    }

    pub fn file(&self, number: u64) -> Option<FightFile> {
        self.record(number)?.file
    }

    fn record(&self, number: u64) -> Option<Record> {
        self.ui_store.read(&format!("settings-{number}"))
    }

    /// Release 0.1.0 numbered a fight by a hash of its whole path, which a moved folder or a newer
    /// Rust changes. Its records name the path too, so a fight is also known by its file's name.
    fn migrated(&self, path: &Path, lines: &[u8]) -> Option<FightSettings> {
        let old_records = self.old_records.get_or_init(|| self.read_old_records());
        let (seed, path) = (seed_of(lines)?, self.ui_store.0.store.canonical(path)?);
        let in_a_data_folder = Path::new("fights").join(path.file_name()?);

        let candidates = old_records.iter().filter_map(|(number, date, record)| {
            let then = record.file.as_ref().map_or(&path, |file| &file.path);
            let is_hashed_alike = then.file_name() == path.file_name() && {
                let mut hasher = DefaultHasher::new();
                (then.as_path(), seed).hash(&mut hasher);
                hasher.finish() % FIGHTS == *number
            };
            let is_named_alike = record.file.is_some()
                && (*then == path
                    || [then, &path].iter().all(|at| at.ends_with(&in_a_data_folder)));
            (is_hashed_alike || is_named_alike).then_some(((is_hashed_alike, date), record))
        });
        candidates.max_by_key(|(rank, _)| *rank).map(|(_, record)| record.settings.clone())
    }

    fn read_old_records(&self) -> Vec<(u64, SystemTime, Record)> {
        let read = |(name, date): (String, _)| {
            Some((name.strip_prefix("fight-")?.parse().ok()?, date, self.ui_store.read(&name)?))
        };
        self.ui_store.list("fight-").into_iter().filter_map(read).collect()
    }
}
