//! What the pages keep in the data folder for themselves, beside the saved fights.

use std::path::PathBuf;
use std::time::SystemTime;

use destrier_engine::InputError;
use destrier_referee::Home;
use destrier_session::{MOST_BYTES, SessionError};
use serde::Serialize;
use serde::de::DeserializeOwned;

const FOLDER: &str = "table";

/// A store of JSON files. None is part of a fight, so one that can't be read counts as never
/// written.
#[derive(Clone)]
pub struct UiStore(pub Home);

impl UiStore {
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(&self.0.store.read(&self.path(name)?, MOST_BYTES).ok()?).ok()
    }

    pub fn write(&self, name: &str, value: &impl Serialize) -> Result<(), SessionError> {
        let Some(path) = self.path(name) else { return Ok(()) };
        let json = serde_json::to_vec(value).map_err(|why| InputError::new(why.to_string()))?;
        self.0.made(FOLDER)?;
        let written = self.0.store.replace(&path, &json);
        written.map_err(|cause| SessionError::Disk { doing: "write", path, cause })
    }

    /// The names that begin with `prefix`, each with the time when it was last written.
    pub fn list(&self, prefix: &str) -> Vec<(String, SystemTime)> {
        let files = self.0.folder().map(|folder| self.0.store.names(&folder.join(FOLDER)));
        let dated = |file: std::ffi::OsString| {
            let name = file.to_str()?.strip_suffix(".json").filter(|it| it.starts_with(prefix))?;
            Some((name.to_owned(), self.0.store.modified(&self.path(name)?)?))
        };
        files.into_iter().flatten().filter_map(dated).collect()
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.0.folder()?.join(FOLDER).join(format!("{name}.json")))
    }
}
