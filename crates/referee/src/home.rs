//! The user's data folder: saved fights, and catalogues that extend the embedded ones.

mod catalogues;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use destrier_analysis::Host;
use destrier_engine::InputError;
use destrier_engine::text::file_stem;
use destrier_session::{MemoryStore, SessionError, Store};

pub(crate) const SAVED_FIGHT: &str = "jsonl";

/// The user's data folder. Without a folder it has only the embedded catalogues, and saves nothing
/// by itself.
#[derive(Debug, Clone)]
pub struct Home {
    /// The store for the data folder, and for every other file that the user names.
    pub store: Arc<dyn Store>,
    pub host: Host,
    folder: Option<PathBuf>,
    /// The names given to new fights, which have no files until they are played.
    promised: Arc<Mutex<HashSet<PathBuf>>>,
    cache: Arc<catalogues::CatalogueCache>,
}

/// The default has no folder and no files.
impl Default for Home {
    fn default() -> Self {
        Self::new(MemoryStore::default(), None)
    }
}

impl Home {
    pub fn new(store: impl Store + 'static, folder: Option<PathBuf>) -> Self {
        let (promised, cache) = Default::default();
        Self { store: Arc::new(store), host: Host::BARE, folder, promised, cache }
    }

    /// Sets the host. Without one, every fresh seed is the same.
    #[must_use]
    pub fn hosted_by(self, host: Host) -> Self {
        Self { host, ..self }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Returns a copy with no folder, and so with only the embedded catalogues.
    #[must_use]
    pub fn bare(&self) -> Self {
        Self { folder: None, ..self.clone() }
    }

    /// Returns an unused path for a new saved fight.
    pub(crate) fn new_fight(&self, title: &str) -> Result<PathBuf, SessionError> {
        let folder = self.made("fights")?;
        let stem = file_stem(title, char::is_alphanumeric).unwrap_or_else(|| "fight".to_owned());
        // The number also keeps it from being a name that Windows reserves.
        let mut names =
            (1_u32..).map(|number| folder.join(format!("{stem}-{number}.{SAVED_FIGHT}")));
        let mut promised = self.promised.lock().unwrap_or_else(PoisonError::into_inner);
        let is_free = |path: &PathBuf| !self.store.has(path) && promised.insert(path.clone());
        Ok(names.find(is_free).unwrap_or(folder))
    }

    /// Returns a folder inside the data folder, and creates it if need be.
    pub fn made(&self, part: &str) -> Result<PathBuf, SessionError> {
        let none = || {
            InputError::new("there is no data folder to save in; set DESTRIER_DATA, or use --save")
        };
        let folder = self.folder().ok_or_else(none)?.join(part);
        self.store.make_folder(&folder).map_err(|cause| SessionError::Disk {
            doing: "create",
            path: folder.clone(),
            cause,
        })?;
        Ok(folder)
    }

    /// Lists the files in `part` with these extensions. They are sorted by name, so that the same
    /// one takes priority on every system.
    pub(crate) fn files(&self, part: &str, extensions: &[&str]) -> Vec<(PathBuf, SystemTime)> {
        let listed = self.folder().map(|folder| self.store.list(&folder.join(part)));
        let mut files = listed.unwrap_or_default();
        files.retain(|(path, _)| {
            let hidden =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let known = path
                .extension()
                .is_some_and(|has| extensions.iter().any(|one| has.eq_ignore_ascii_case(one)));
            known && !hidden
        });
        files.sort_unstable();
        files
    }
}
