//! What is known of each saved fight, kept in a file so that a list needn't open them all.
//!
//! It has a line for each, which is parsed only when that fight is shown. Losing it loses nothing.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use destrier_engine::Sorting;
use destrier_session::MOST_BYTES;

use super::summary::{Digest, Summariser};
use super::{FOLDER, Recent, is_fight_name};
use crate::Home;

const FILE: &str = ".index";
/// An index with any other heading is rebuilt. Change this whenever the form of a line changes, or
/// the contents of a `Digest`.
const HEADING: &str = "destrier's index of these fights, form 3\n";
/// Only this many of the latest files have their dates checked, since checking all would make a
/// long list slow. Files that are shown, or were opened for play, are checked too.
const LATEST: usize = 300;
const NO_FIGHT: &str = "\t";

pub(super) struct FightIndex<'a> {
    home: &'a Home,
    pub folder: PathBuf,
    /// The fights, the latest first.
    pub entries: Vec<IndexEntry<'a>>,
    has_lost_any: bool,
}

pub(super) struct IndexEntry<'a> {
    pub file: Cow<'a, str>,
    /// The time of the file's last change, in nanoseconds since 1970.
    modified: u64,
    /// Whether it has been opened for play since it last changed.
    is_watched: bool,
    /// The fight's search words, a tab, and its digest. It is empty until the file is read.
    known: Cow<'a, str>,
    is_unsaved: bool,
}

impl<'a> FightIndex<'a> {
    pub fn text(home: &Home) -> String {
        let path = home.folder().map(|folder| folder.join(FOLDER).join(FILE));
        let bytes = path.and_then(|path| home.store.read(&path, MOST_BYTES).ok());
        bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
    }

    pub fn of(home: &'a Home, text: &'a str) -> Option<Self> {
        let lines = text.strip_prefix(HEADING).unwrap_or_default().lines();
        let entries = lines.filter_map(IndexEntry::parse).collect();
        Some(Self { home, folder: home.folder()?.join(FOLDER), entries, has_lost_any: false })
    }

    /// Updates the index for files that were added, removed or changed.
    pub fn catch_up(&mut self) {
        let names = self.home.store.names(&self.folder);
        let names = names.iter().filter_map(|name| name.to_str());
        let mut unmet: HashSet<_> = names.collect();
        let count = self.entries.len();
        self.entries.retain(|entry| unmet.remove(&*entry.file));
        self.has_lost_any = self.entries.len() < count;
        let new = unmet.into_iter().filter(|name| is_fight_name(name));
        self.entries.extend(new.map(IndexEntry::new));
        for (place, entry) in self.entries.iter_mut().enumerate() {
            if place < LATEST || entry.is_watched {
                entry.check_date(self.home, &self.folder);
            }
        }
        self.entries
            .order_by(|one, other| (other.modified, &other.file).cmp(&(one.modified, &one.file)));
    }

    /// Marks an old fight so that its date is checked, although it isn't among the latest.
    pub fn watch(&mut self, file: &str) {
        for entry in self.entries.iter_mut().skip(LATEST / 2).filter(|entry| entry.file == file) {
            (entry.is_watched, entry.is_unsaved) = (true, true);
        }
    }

    /// Writes the index if it has changed. A failure only makes the next list slower.
    pub fn save(&self) {
        if !self.has_lost_any && !self.entries.iter().any(|entry| entry.is_unsaved) {
            return;
        }
        let mut text = HEADING.to_owned();
        for IndexEntry { file, modified, is_watched, known, .. } in &self.entries {
            if !file.contains(['\t', '\n']) {
                let _ = writeln!(text, "{file}\t{modified}\t{is_watched}\t{known}");
            }
        }
        let _ = self.home.store.replace(&self.folder.join(FILE), text.as_bytes());
    }
}

impl<'a> IndexEntry<'a> {
    fn new(file: &str) -> Self {
        let (file, known) = (file.to_owned().into(), Cow::default());
        Self { file, modified: 0, is_watched: true, known, is_unsaved: true }
    }

    fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.splitn(4, '\t');
        Some(Self {
            file: fields.next().filter(|file| is_fight_name(file))?.into(),
            modified: fields.next()?.parse().ok()?,
            is_watched: fields.next()?.parse().ok()?,
            known: fields.next()?.into(),
            is_unsaved: false,
        })
    }

    /// Forgets what it knew of a file that has changed.
    pub fn check_date(&mut self, home: &Home, folder: &Path) {
        let time = home.store.modified(&folder.join(&*self.file));
        let since = time.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        let modified = since.map_or(0, |since| since.as_nanos() as u64);
        if modified != self.modified {
            *self = Self { modified, is_watched: false, ..Self::new(&self.file) };
        }
    }

    pub fn may_be_a_fight(&self) -> bool {
        self.known != NO_FIGHT
    }

    pub fn words(&mut self, folder: &Path, summariser: &mut Summariser) -> &str {
        self.learnt(folder, summariser).0
    }

    pub fn fight(&mut self, folder: &Path, summariser: &mut Summariser) -> Option<Recent> {
        let digest = |entry: &mut Self, summariser: &mut Summariser| {
            serde_json::from_str(entry.learnt(folder, summariser).1).ok()
        };
        // A file that couldn't be read for a moment, or a spoilt line, mustn't hide a fight for good.
        let Digest { title, ruleset, summary } = digest(self, summariser).or_else(|| {
            self.learn(folder, summariser);
            digest(self, summariser)
        })?;
        let modified = SystemTime::UNIX_EPOCH + Duration::from_nanos(self.modified);
        Some(Recent { path: folder.join(&*self.file), title, ruleset, modified, summary })
    }

    fn learnt(&mut self, folder: &Path, summariser: &mut Summariser) -> (&str, &str) {
        if self.known.is_empty() {
            self.learn(folder, summariser);
        }
        self.known.split_once('\t').unwrap_or_default()
    }

    fn learn(&mut self, folder: &Path, summariser: &mut Summariser) {
        let read = summariser.read(&folder.join(&*self.file));
        let known = read.and_then(|(words, digest)| {
            Some(format!("{words}\t{}", serde_json::to_string(&digest).ok()?))
        });
        let known = known.unwrap_or_else(|| NO_FIGHT.to_owned());
        self.is_unsaved |= self.known != known;
        self.known = known.into();
    }
}
