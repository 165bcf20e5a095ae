//! The names that the GM gives to saved fights, and the bin. Neither touches a fight's file, so its
//! checksums, its date and whatever is filed under its path all stay as they are.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use destrier_engine::InputError;
use destrier_session::{MOST_BYTES, SessionError};
use serde::{Deserialize, Serialize};

use crate::Home;

/// A lock that is held while the labels are read and written back.
static LABELLING: Mutex<()> = Mutex::new(());

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightLabel {
    /// The name to show in place of the fight's title.
    pub name: Option<String>,
    pub binned: bool,
}

impl FightLabel {
    /// The path of the labels within the data folder.
    pub const FILE: &str = "fights/labels.json";
}

impl Home {
    /// Returns each fight's label, by the name of its file.
    pub fn labels(&self) -> Result<HashMap<String, FightLabel>, SessionError> {
        let Some(path) = self.labels_file().filter(|path| self.store.has(path)) else {
            return Ok(HashMap::new());
        };
        serde_json::from_slice(&self.store.read(&path, MOST_BYTES)?).map_err(|why| {
            InputError::new(format!("the file {} is damaged: {why}", path.display())).into()
        })
    }

    /// Changes the label of each file.
    pub fn relabel(
        &self,
        changes: impl IntoIterator<Item = (String, impl FnOnce(&mut FightLabel))>,
    ) -> Result<(), SessionError> {
        let _labelling = LABELLING.lock().unwrap_or_else(PoisonError::into_inner);
        let before = self.labels()?;
        let mut labels = before.clone();
        changes.into_iter().for_each(|(file, change)| change(labels.entry(file).or_default()));
        labels.retain(|_, label| *label != FightLabel::default());
        let Some(path) = self.labels_file().filter(|_| labels != before) else { return Ok(()) };
        self.made(super::FOLDER)?;
        let json = serde_json::to_vec(&labels).map_err(|why| InputError::new(why.to_string()))?;
        self.store.replace(&path, &json).map_err(|cause| SessionError::io("write", &path, cause))
    }

    fn labels_file(&self) -> Option<PathBuf> {
        Some(self.folder()?.join(FightLabel::FILE))
    }
}
