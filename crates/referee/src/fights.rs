//! The saved fights in the data folder.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::time::SystemTime;

use destrier_engine::text::counted;
use destrier_session::{MOST_BYTES, Saved};

use crate::Home;
use crate::home::SAVED_FIGHT;

/// A saved fight in the data folder.
#[derive(Debug, Clone)]
pub struct Recent {
    pub path: PathBuf,
    pub title: String,
    pub ruleset: String,
    pub modified: SystemTime,
}

impl Recent {
    /// How long ago it was last played, in words.
    pub fn age(&self, now: SystemTime) -> String {
        let span = match now.duration_since(self.modified).unwrap_or_default().as_secs() / 60 {
            0 => return "just now".to_owned(),
            minutes @ ..60 => counted(minutes, "minute", "minutes"),
            minutes @ ..1440 => counted(minutes / 60, "hour", "hours"),
            minutes => counted(minutes / 1440, "day", "days"),
        };
        format!("{span} ago")
    }
}

impl Home {
    /// At most `most` saved fights, the latest first.
    pub fn recent(&self, most: usize) -> Vec<Recent> {
        let mut files = self.files("fights", &[SAVED_FIGHT]);
        files.sort_by(|one, other| (other.1, &other.0).cmp(&(one.1, &one.0)));
        let recent = |(path, modified): (PathBuf, SystemTime)| {
            let (file, mut header) = (self.store.open(&path).ok()?, Vec::new());
            BufReader::new(file.take(MOST_BYTES as u64)).read_until(b'\n', &mut header).ok()?;
            if !Saved::begins(&header) {
                return None;
            }
            // One that can't be read is still listed, so that opening it can say why.
            let encounter = Saved::read("", &header).map(|saved| saved.header.encounter);
            let encounter = encounter.unwrap_or_default();
            let text = |key: &str| {
                encounter.get(key).and_then(|text| text.as_str()).unwrap_or_default().to_owned()
            };
            let title = Some(text("title")).filter(|title| !title.is_empty());
            let title = title.or_else(|| Some(path.file_stem()?.to_string_lossy().into_owned()))?;
            Some(Recent { title, ruleset: text("ruleset"), modified, path })
        };
        files.into_iter().filter_map(recent).take(most).collect()
    }
}
