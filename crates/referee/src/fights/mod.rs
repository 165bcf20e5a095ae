//! The saved fights in the data folder: listed, searched, renamed and binned.

mod copies;
mod index;
mod labels;
mod summary;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use destrier_engine::text::{counted, searchable};
use destrier_session::SavedFight;

use crate::Home;
pub use copies::{FightCopies, LocalCopy};
use index::FightIndex;
pub use labels::FightLabel;
use summary::Summariser;
pub use summary::{FightResult, SideSummary, Summary};

const FOLDER: &str = "fights";

/// A saved fight in the data folder.
#[derive(Debug, Clone)]
pub struct Recent {
    pub path: PathBuf,
    pub title: String,
    pub ruleset: String,
    pub modified: SystemTime,
    /// The fight's summary, unless its file is too damaged or too new to read.
    pub summary: Option<Summary>,
}

impl Recent {
    /// Describes how long ago the fight was last played.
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

/// Which of the saved fights to list.
#[derive(Debug, Clone, Copy, Default)]
pub struct FightQuery<'a> {
    /// The search words. Each must be in a fight's name, ruleset or result, or in a creature's
    /// name.
    pub words: &'a str,
    pub binned: bool,
    /// The number of fights to skip, counted from the latest.
    pub from: usize,
    pub most: usize,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// The fights, the latest first.
    pub fights: Vec<Recent>,
    pub has_older: bool,
    pub in_the_bin: usize,
}

impl Home {
    /// Returns at most `most` saved fights, the latest first.
    pub fn recent(&self, most: usize) -> Vec<Recent> {
        self.fights(FightQuery { most, ..FightQuery::default() }).fights
    }

    /// Lists saved fights. It reads only the files that it needs and that have changed since the
    /// last call.
    pub fn fights(&self, search: FightQuery<'_>) -> Listing {
        let (text, labels) = (FightIndex::text(self), self.labels().unwrap_or_default());
        let Some(mut index) = FightIndex::of(self, &text) else { return Listing::default() };
        index.catch_up();
        let is_binned = |file: &str| labels.get(file).is_some_and(|label| label.binned);
        let in_the_bin = index.entries.iter().filter(|entry| is_binned(&entry.file)).count();
        let mut listing = Listing { in_the_bin, ..Listing::default() };

        let words = searchable(search.words);
        let (mut summariser, mut to_pass) = (Summariser::of(self), search.from);
        for entry in &mut index.entries {
            if is_binned(&entry.file) != search.binned {
                continue;
            }
            let name = labels.get(&*entry.file).and_then(|label| label.name.as_deref());
            if !words.is_empty() {
                let (own, name) =
                    (entry.words(&index.folder, &mut summariser), name.map(searchable));
                let has = |word| own.contains(word) || name.iter().any(|name| name.contains(word));
                if !words.split(' ').all(has) {
                    continue;
                }
            }
            if to_pass > 0 {
                to_pass -= usize::from(entry.may_be_a_fight());
                continue;
            }
            entry.check_date(self, &index.folder);
            let Some(fight) = entry.fight(&index.folder, &mut summariser) else { continue };
            listing.has_older = listing.fights.len() == search.most;
            if listing.has_older {
                break;
            }
            listing.fights.push(Recent { title: name.map_or(fight.title, String::from), ..fight });
        }
        index.save();
        listing
    }

    /// Returns the path of the saved fight with that file name. No name can lead out of the folder.
    pub fn fight_file(&self, file: &str) -> Option<PathBuf> {
        let folder = self.folder()?.join(FOLDER);
        let mut names = self.store.names(&folder).into_iter();
        let name = names.find(|name| name.to_string_lossy() == file && is_fight_name(file))?;
        Some(folder.join(name))
    }

    /// Replaces the title of `saved` with any name that the GM has given it.
    pub(crate) fn as_labelled(&self, path: &Path, mut saved: SavedFight) -> SavedFight {
        let name = self.own_fight(path).and_then(|file| self.labels().ok()?.remove(&file)?.name);
        if let Some((name, encounter)) = name.zip(saved.header.encounter.as_object_mut()) {
            encounter.insert("title".to_owned(), name.into());
        }
        saved
    }

    /// Takes a fight out of the bin, since it is about to be played.
    pub fn note_played(&self, path: &Path) {
        self.note(path, |label| label.binned = false);
    }

    /// Clears the label left by any earlier fight with the same file name.
    pub(crate) fn note_new(&self, path: &Path) {
        self.note(path, |label| *label = FightLabel::default());
    }

    /// Changes a fight's label. Errors are ignored, since they mustn't keep the fight from being
    /// played.
    fn note(&self, path: &Path, change: impl FnOnce(&mut FightLabel)) {
        let Some(file) = self.own_fight(path) else { return };
        let _ = self.relabel([(file.clone(), change)]);
        if let Some(mut index) = FightIndex::of(self, &FightIndex::text(self)) {
            index.watch(&file);
            index.save();
        }
    }

    /// Returns the file name of a fight, if it is in the data folder.
    fn own_fight(&self, path: &Path) -> Option<String> {
        let own = self.store.canonical(&self.folder()?.join(FOLDER))?;
        let folder = self.store.canonical(&Path::new(".").join(path.parent()?))?;
        (folder == own).then_some(path.file_name()?.to_string_lossy().into_owned())
    }
}

fn is_fight_name(file: &str) -> bool {
    let has_extension = |(_, end): (_, &str)| end.eq_ignore_ascii_case(crate::home::SAVED_FIGHT);
    !file.starts_with('.') && file.rsplit_once('.').is_some_and(has_extension)
}
