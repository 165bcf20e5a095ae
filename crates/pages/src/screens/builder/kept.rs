//! Drafts in the data folder. Each has a file, which also holds its undo history.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use destrier_encounter::Catalogue;
use destrier_engine::{InputError, Rulebook, Sorting};
use destrier_referee::{book, books};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::encounter_draft::EncounterDraft;
use crate::http::{PageError, Request, link};

const FOLDER: &str = "table";
const LATEST: &str = "latest-drafts";
const MOST_STEPS: usize = 100;
/// The most entries in a draft's whole undo history, so that a large draft keeps fewer steps.
const MOST_ENTRIES: usize = 2_000;

/// The ruleset and the number that identify a draft's file.
#[derive(Clone, Copy)]
pub struct DraftFile {
    pub book: &'static Rulebook,
    pub number: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptDraft {
    #[serde(flatten)]
    pub draft: EncounterDraft,
    /// A number that goes up with every change, including an undo.
    #[serde(default)]
    pub revision: u32,
    #[serde(default)]
    pub is_deleted: bool,
    /// Whether its creatures are matched with their sheets. A draft from before creatures had ids
    /// starts with false.
    #[serde(default)]
    knows_characters: bool,
    #[serde(default)]
    past: Vec<EncounterDraft>,
    #[serde(default)]
    future: Vec<EncounterDraft>,
}

/// The drafts that were last worked on, which the builder opens by default.
#[derive(Default, PartialEq, Clone, Serialize, Deserialize)]
struct Latest {
    ruleset: String,
    numbers: BTreeMap<String, u32>,
}

impl DraftFile {
    /// Returns the draft that a request names, or else the last that was worked on.
    pub fn asked_for(app: &App, request: &Request) -> Result<Self, InputError> {
        let latest: Latest = app.ui_store.read(LATEST).unwrap_or_default();
        let usual = || book(&latest.ruleset).or_else(|_| Ok(books()[0]));
        let book = request.get("ruleset").map_or_else(usual, book)?;
        if let Some(number) = request.get("draft") {
            let number = number.parse().ok().filter(|number| *number > 0);
            let number = number.ok_or_else(|| InputError::new("there is no such draft"))?;
            return Ok(Self { book, number });
        }
        let last = Self { book, number: latest.numbers.get(book.name).copied().unwrap_or(1) };
        let is_usable =
            |draft_file: &Self| draft_file.as_written(app).is_ok_and(|kept| !kept.is_deleted);
        let others =
            || Self::all(app).into_iter().filter(|draft_file| draft_file.book.name == book.name);
        let found = Some(last).filter(is_usable).or_else(|| others().find(is_usable));
        Ok(found.unwrap_or_else(|| Self::unused(app, book)))
    }

    /// Lists the drafts that have files, the most recently changed first.
    pub fn all(app: &App) -> Vec<Self> {
        let home = &app.ui_store.0;
        let files = home.folder().map(|folder| home.store.list(&folder.join(FOLDER)));
        let books = books();
        let mut found: Vec<(SystemTime, Self)> = Vec::new();
        for (path, changed) in files.unwrap_or_default() {
            let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
            let name = name.unwrap_or_default();
            let number = name.rsplit('-').next().and_then(|last| last.parse().ok()).unwrap_or(1);
            let mut draft_files = books.iter().map(|book| Self { book, number });
            found.extend(
                draft_files
                    .find(|draft_file| draft_file.name() == name)
                    .map(|draft_file| (changed, draft_file)),
            );
        }
        found
            .order_by_key(|(changed, draft_file)| std::cmp::Reverse((*changed, draft_file.number)));
        found.into_iter().map(|(_, draft_file)| draft_file).collect()
    }

    pub fn unused(app: &App, book: &'static Rulebook) -> Self {
        let used =
            Self::all(app).into_iter().filter(|draft_file| draft_file.book.name == book.name);
        Self {
            book,
            number: used.map(|draft_file| draft_file.number).max().unwrap_or(0).saturating_add(1),
        }
    }

    /// Reads the draft, and updates its characters from their sheets.
    pub fn read(self, app: &App) -> Result<KeptDraft, InputError> {
        let mut kept = self.as_written(app)?;
        if let Ok(catalogue) = app.opening.home.shared_catalogue(self.book) {
            kept.recognise_characters(&catalogue);
            kept.draft.follow_sheets(&catalogue);
        }
        Ok(kept)
    }

    /// Changes every draft of a ruleset and its undo history, without reordering the list of
    /// drafts.
    pub fn change_all(
        app: &App,
        catalogue: &Catalogue,
        change: impl Fn(&mut EncounterDraft),
    ) -> Result<(), PageError> {
        let store = &app.opening.home.store;
        for draft_file in Self::all(app)
            .into_iter()
            .filter(|draft_file| draft_file.book.name == catalogue.book().name)
        {
            let (Ok(written), Some(path)) = (draft_file.as_written(app), draft_file.path(app))
            else {
                continue;
            };
            let (mut kept, time) = (written.clone(), store.modified(&path));
            kept.recognise_characters(catalogue);
            kept.drafts().for_each(&change);
            if kept != written {
                app.ui_store.write(&draft_file.name(), &kept)?;
                // The time only orders the list of drafts.
                let _ = time.map(|time| store.set_modified(&path, time));
            }
        }
        Ok(())
    }

    fn path(self, app: &App) -> Option<PathBuf> {
        Some(app.opening.home.folder()?.join(FOLDER).join(format!("{}.json", self.name())))
    }

    /// Reads the draft as it was saved. A draft that has no file yet is empty.
    fn as_written(self, app: &App) -> Result<KeptDraft, InputError> {
        match self.path(app).filter(|path| app.opening.home.store.has(path)) {
            None => Ok(KeptDraft::new(EncounterDraft::new(self.book))),
            Some(path) => app.ui_store.read(&self.name()).ok_or_else(|| {
                InputError::new(format!("the draft in {} can't be read", path.display()))
            }),
        }
    }

    /// Saves the draft, and tells other tabs to catch up.
    pub fn write(self, app: &App, kept: &KeptDraft) -> Result<(), PageError> {
        app.ui_store.write(&self.name(), kept)?;
        let before: Latest = app.ui_store.read(LATEST).unwrap_or_default();
        let mut latest = Latest { ruleset: self.book.name.to_owned(), ..before.clone() };
        latest.numbers.insert(self.book.name.to_owned(), self.number);
        if latest != before && !kept.is_deleted {
            app.ui_store.write(LATEST, &latest)?;
        }
        let _fight = app.open_fight();
        app.announce();
        Ok(())
    }

    pub fn route(self, path: &str, fields: &[(&str, &str)]) -> String {
        let own = [("ruleset", self.book.name), ("draft", &self.number.to_string())];
        link(path, own.iter().chain(fields).copied())
    }

    /// Returns the file's stem. The first draft's has no number, as in release 0.1.0.
    fn name(self) -> String {
        match self.number {
            1 => format!("draft-{}", self.book.name),
            number => format!("draft-{}-{number}", self.book.name),
        }
    }
}

impl KeptDraft {
    pub fn new(draft: EncounterDraft) -> Self {
        Self {
            draft,
            revision: 0,
            is_deleted: false,
            knows_characters: true,
            past: Vec::new(),
            future: Vec::new(),
        }
    }

    fn drafts(&mut self) -> impl Iterator<Item = &mut EncounterDraft> {
        self.past.iter_mut().chain(&mut self.future).chain([&mut self.draft])
    }

    fn recognise_characters(&mut self, catalogue: &Catalogue) {
        if !std::mem::replace(&mut self.knows_characters, true) {
            self.drafts().for_each(|draft| draft.recognise_characters(catalogue));
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Makes `draft` the current version, as one step to undo. A deleted draft is brought back.
    pub fn advance(&mut self, draft: EncounterDraft) {
        if draft == self.draft {
            return;
        }
        let last = self.turn_to(draft);
        self.past.push(last);
        self.future.clear();
        let size =
            |past: &[EncounterDraft]| past.iter().map(|one| one.entries.len()).sum::<usize>();
        while self.past.len() > MOST_STEPS || self.past.len() > 3 && size(&self.past) > MOST_ENTRIES
        {
            self.past.remove(0);
        }
    }

    pub fn undo(&mut self) -> Result<(), InputError> {
        let earlier = self.past.pop().ok_or_else(|| InputError::new("there is nothing to undo"))?;
        let undone = self.turn_to(earlier);
        self.future.push(undone);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), InputError> {
        let later = self.future.pop().ok_or_else(|| InputError::new("there is nothing to redo"))?;
        let last = self.turn_to(later);
        self.past.push(last);
        Ok(())
    }

    fn turn_to(&mut self, mut draft: EncounterDraft) -> EncounterDraft {
        draft.made = draft.made.max(self.draft.made);
        (self.revision, self.is_deleted) = (self.revision.wrapping_add(1), false);
        std::mem::replace(&mut self.draft, draft)
    }
}
