//! Changes to the GM's own entries. Each is made to the file as it is at that moment, touches only
//! the keys that it names, and can be undone.

use std::collections::{BTreeMap, btree_map};
use std::path::PathBuf;
use std::sync::Arc;

use destrier_encounter::{Catalogue, CatalogueFile, entry_table};
use destrier_engine::forms::{Entry, ID, Kind, Values, id_of, label_of, name_of, unused_id};
use destrier_engine::text::{excerpt, fold, listed};
use destrier_engine::{InputError, Rulebook};
use destrier_referee::Home;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::app::App;
use crate::http::{PageError, StatusCode};
use crate::mentions;
use crate::parties::Party;
use crate::screens::builder::kept::DraftFile;

const MOST_STEPS: usize = 1_000;

/// One ruleset's catalogues. Hold [`App::drafting`] while changing them.
pub struct Collection<'a> {
    pub app: &'a App,
    pub book: &'static Rulebook,
    pub catalogue: Arc<Catalogue>,
    pub journal: Journal,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    pub past: Vec<EntryEdit>,
    pub future: Vec<EntryEdit>,
    pub deleted: Vec<Deleted>,
    /// Whether the drafts from before creatures had ids have been linked to their sheets.
    #[serde(default)]
    are_drafts_linked: bool,
}

/// New values for some keys of one entry. Null takes a key out.
#[derive(Serialize, Deserialize)]
pub struct EntryEdit {
    pub kind: Kind,
    pub name: String,
    pub values: Values,
}

#[derive(Serialize, Deserialize)]
pub struct Deleted {
    pub id: u32,
    pub kind: Kind,
    pub name: String,
    /// The character's id, if the deleted text has one.
    #[serde(default)]
    character: Option<String>,
    file: PathBuf,
    /// The deleted text, with its comments.
    text: String,
}

impl EntryEdit {
    pub fn is_of(&self, kind: Kind, name: &str) -> bool {
        self.kind == kind && fold(&self.name) == fold(name)
    }
}

impl<'a> Collection<'a> {
    pub fn open(app: &'a App, book: &'static Rulebook) -> Result<Self, PageError> {
        let journal = app.ui_store.read(&journal_name(book)).unwrap_or_default();
        Ok(Self { app, book, catalogue: app.opening.home.shared_catalogue(book)?, journal })
    }

    pub fn entry(&self, kind: Kind, name: &str) -> Result<&Entry, PageError> {
        self.catalogue.own(kind, name).ok_or_else(|| {
            let why = format!("you have no {} called {}", kind.word(), excerpt(name));
            PageError::new(StatusCode::NOT_FOUND, why)
        })
    }

    /// The file that has an entry.
    pub fn path(&self, kind: Kind, name: &str) -> Result<PathBuf, PageError> {
        let source = self.entry(kind, name)?.spot_of("name").map(|spot| spot.source.name.clone());
        let mut files = self.home().catalogue_files().into_iter();
        let path = files.find(|path| Some(path.display().to_string()) == source);
        Ok(path.ok_or_else(|| InputError::new(format!("the file that held {name} is missing")))?)
    }

    /// Adds entries, and sets the conditions of the characters with these ids. Only condition keys
    /// are written, so no stat can change. A character who has no sheet is skipped.
    pub fn add_and_set_conditions<'c>(
        &mut self,
        entries: &[(Kind, Values)],
        conditions: impl IntoIterator<Item = (Kind, &'c str, &'c Values)>,
    ) -> Result<(), PageError> {
        let mut files = BTreeMap::new();
        for (kind, id, condition) in conditions {
            let Some(sheet) = self.catalogue.character(kind, id) else { continue };
            if self.book.forms.condition(kind, &sheet.values) == *condition {
                continue;
            }
            let file = self.file_among(&mut files, self.path(kind, sheet.name())?)?;
            let keys = self.book.forms.of(kind).keys().filter(|key| key.is_condition());
            let values = keys.map(|key| {
                (
                    key.name.to_owned(),
                    key.shortened(condition.get(key.name).unwrap_or(&Value::Null)),
                )
            });
            file.put(kind, file.find(kind, sheet.name())?.0, &values.collect());
        }
        for (kind, values) in entries {
            self.must_be_free(*kind, name_of(values))?;
            let file = self.file_among(&mut files, self.home().typed_in(self.book)?)?;
            file.append(*kind, vec![entry_table(self.book.forms.of(*kind), values)]);
        }
        let texts: Vec<_> = files.into_iter().map(|(path, file)| (path, file.text())).collect();
        if texts.is_empty() { Ok(()) } else { self.rewrite(&texts) }
    }

    /// An id for a new character, which no other has had.
    pub fn fresh_id(&self, kind: Kind, name: &str) -> String {
        let is_taken = |id: &str| self.catalogue.character(kind, id).is_some();
        unused_id(name, (self.home().host.fresh_seed)(), is_taken)
    }

    pub fn is_imported(&self, kind: Kind, name: &str) -> bool {
        self.path(kind, name)
            .is_ok_and(|path| self.home().imported(self.book).is_ok_and(|it| it == path))
    }

    /// Whether an entry is in a JSON file, which destrier doesn't write to.
    pub fn is_read_only(&self, kind: Kind, name: &str) -> bool {
        let is_json =
            |path: PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        self.path(kind, name).is_ok_and(is_json)
    }

    /// Makes an edit that can be undone, and returns the entry's name afterwards.
    pub fn edit(&mut self, mut edit: EntryEdit) -> Result<String, PageError> {
        // A character with no id in its file goes by its name, so a new name needs the id written.
        if edit.values.contains_key("name")
            && let Some(id) = self.catalogue.character_id(edit.kind, &edit.name)
            && id_of(&self.entry(edit.kind, &edit.name)?.values) != Some(&id)
        {
            edit.values.insert(ID.name.to_owned(), id.into());
        }
        let back = self.apply(&edit)?;
        let name = back.name.clone();
        // A field is saved while it is typed in and again when it is left, which is one step.
        self.remember((back.values != edit.values).then_some(back))?;
        Ok(name)
    }

    /// Records the edits that would undo what has just been done.
    pub fn remember(
        &mut self,
        edits: impl IntoIterator<Item = EntryEdit>,
    ) -> Result<(), PageError> {
        let Journal { past, future, .. } = &mut self.journal;
        let most = past.len().saturating_sub(MOST_STEPS);
        past.drain(..most);
        for back in edits {
            future.retain(|later| !later.is_of(back.kind, &back.name));
            past.push(back);
        }
        self.keep_journal()
    }

    /// Undoes an entry's last edit, or with `is_redo` redoes one. Returns the entry's name
    /// afterwards.
    pub fn undo(&mut self, kind: Kind, name: &str, is_redo: bool) -> Result<String, PageError> {
        let steps = if is_redo { &mut self.journal.future } else { &mut self.journal.past };
        let last = steps.iter().rposition(|edit| edit.is_of(kind, name));
        let edit =
            steps.remove(last.ok_or_else(|| InputError::new("there is nothing to undo or redo"))?);
        let back = self.apply(&edit)?;
        let name = back.name.clone();
        if is_redo { &mut self.journal.past } else { &mut self.journal.future }.push(back);
        self.keep_journal().map(|()| name)
    }

    /// Deletes an entry, and returns the id that [`Self::restore`] takes.
    pub fn delete(&mut self, kind: Kind, name: &str) -> Result<u32, PageError> {
        self.must_be_unused(kind, name)?;
        let path = self.path(kind, name)?;
        let mut file = self.file(&path)?;
        let character = id_of(&self.entry(kind, name)?.values).map(String::from);
        let (text, name) = (file.cut(kind, name)?, name.to_owned());
        let id = self.journal.deleted.last().map_or(1, |last| last.id.wrapping_add(1));
        self.journal.deleted.push(Deleted { id, kind, name, character, file: path.clone(), text });
        // The journal is written first, so that the entry isn't lost if the second write fails.
        self.keep_journal()?;
        self.rewrite(&[(path, file.text())]).inspect_err(|_| {
            self.journal.deleted.pop();
            let _ = self.keep_journal();
        })?;
        Ok(id)
    }

    pub fn restore(&mut self, id: u32) -> Result<(), PageError> {
        let place = self.journal.deleted.iter().position(|deleted| deleted.id == id);
        let place = place.ok_or_else(|| InputError::new("that has been brought back already"))?;
        let Deleted { kind, name, character, file: path, text, .. } =
            self.journal.deleted.remove(place);
        let kept_again = character.and_then(|id| self.catalogue.character(kind, &id));
        if let Some(sheet) = kept_again.filter(|sheet| sheet.name() != name) {
            return Err(
                InputError::new(format!("you have {name} already, as {}", sheet.name())).into()
            );
        }
        let is_there = self.home().catalogue_files().contains(&path);
        let path = if is_there { path } else { self.home().typed_in(self.book)? };
        let mut file = self.file(&path)?;
        if file.find(kind, &name).is_ok() {
            let why = format!("you have another {} called {name}; rename it first", kind.word());
            return Err(InputError::new(why).into());
        }
        file.paste(kind, &text)?;
        self.rewrite(&[(path, file.text())])?;
        self.keep_journal()
    }

    /// Makes an edit, and returns the edit that undoes it.
    fn apply(
        &mut self,
        &EntryEdit { kind, ref name, ref values }: &EntryEdit,
    ) -> Result<EntryEdit, PageError> {
        let path = self.path(kind, name)?;
        let mut file = self.file(&path)?;
        let (place, written) = file.find(kind, name)?;
        let model = written.text("like").filter(|like| fold(like) != fold(name));
        let model = model.and_then(|like| self.catalogue.get(kind, like));
        let was =
            |key: &String| (key.clone(), written.values.get(key).cloned().unwrap_or_default());
        let back: Values = values.keys().map(was).collect();
        let is_unwritten = |(key, value): (&String, &Value)| value.is_null() && back[key].is_null();
        if let Some(model) = model.filter(|_| values.iter().all(is_unwritten)) {
            let why = format!(
                "{name} takes that value from {}, so it can be changed but not left blank",
                model.name()
            );
            return Err(InputError::new(why).into());
        }
        file.put(kind, place, values);

        let new = values.get("name").and_then(Value::as_str).unwrap_or(name).to_owned();
        let mut files = vec![(path, file)];
        if new != *name {
            if fold(&new) != fold(name) {
                self.must_be_free(kind, &new)?;
            }
            self.add_files_naming(name, &mut files);
            files.iter_mut().for_each(|(_, file)| self.repoint(file, kind, name, &new));
        }
        self.rewrite(&Vec::from_iter(files.into_iter().map(|(path, file)| (path, file.text()))))?;
        if new != *name && !kind.is_creature() {
            self.rename_in_fights_to_come(kind, name, &new)?;
        }
        let Journal { past, future, .. } = &mut self.journal;
        for step in past.iter_mut().chain(future).filter(|step| step.is_of(kind, name)) {
            step.name.clone_from(&new);
        }
        Ok(EntryEdit { kind, name: new, values: back })
    }

    /// Renames a weapon or a trait in the drafts and in the parties' house rules.
    fn rename_in_fights_to_come(&self, kind: Kind, old: &str, new: &str) -> Result<(), PageError> {
        DraftFile::change_all(self.app, &self.catalogue, |draft| {
            draft.rename_mentions(self.book, kind, old, new)
        })?;
        for mut party in Party::all(self.home(), self.book)? {
            let changes =
                mentions::renamed(self.book.forms.options(), &party.options, kind, old, new);
            if !changes.is_empty() {
                party.options.extend(changes);
                party.save(self.home())?;
            }
        }
        Ok(())
    }

    /// Changes each mention of `old` in a file to `new`.
    fn repoint(&self, file: &mut CatalogueFile, kind: Kind, old: &str, new: &str) {
        for of in self.book.forms.kinds() {
            let entries = file.document.entries.iter().filter(|(own, _)| *own == of);
            let changes = entries.map(|(_, entry)| {
                mentions::renamed(self.book.forms.of(of), &entry.values, kind, old, new)
            });
            let changes: Vec<_> = changes.enumerate().filter(|(_, one)| !one.is_empty()).collect();
            changes.iter().for_each(|(place, values)| file.put(of, *place, values));
        }
    }

    /// Adds this ruleset's other files that have `name` anywhere in them.
    fn add_files_naming(&self, name: &str, files: &mut Vec<(PathBuf, CatalogueFile)>) {
        let name = name.to_lowercase();
        let word = name.split(|c: char| !c.is_alphanumeric()).max_by_key(|word| word.len());
        for path in self.home().catalogue_files() {
            let is_new = files.iter().all(|(own, _)| *own != path);
            let source = is_new.then(|| self.home().catalogue_text(&path).ok()).flatten();
            let source = source.filter(|one| one.text.to_lowercase().contains(word.unwrap_or("")));
            let file = source.and_then(|source| CatalogueFile::open(&source, self.book).ok());
            let names_it = |file: &CatalogueFile| {
                let entries = file.document.entries.iter();
                let mut pairs = entries.flat_map(|entry| Kind::ALL.map(|kind| (entry, kind)));
                pairs.any(|((of, one), kind)| {
                    !mentions::renamed(self.book.forms.of(*of), &one.values, kind, &name, "")
                        .is_empty()
                })
            };
            files.extend(file.filter(names_it).map(|file| (path, file)));
        }
    }

    fn must_be_free(&self, kind: Kind, name: &str) -> Result<(), InputError> {
        self.catalogue.own(kind, name).map_or(Ok(()), |other| {
            let (kind, name) = (kind.word(), other.name());
            Err(InputError::new(format!("you already have a {kind} called {name}")))
        })
    }

    /// Refuses if other entries need this one, unless a built-in entry would take its place.
    pub fn must_be_unused(&self, kind: Kind, name: &str) -> Result<(), PageError> {
        if self.home().bare().shared_catalogue(self.book)?.get(kind, name).is_some() {
            return Ok(());
        }
        let mut files = Vec::new();
        self.add_files_naming(name, &mut files);
        let entries = files.iter().flat_map(|(_, file)| &file.document.entries);
        let users = entries.filter(|(of, one)| {
            !mentions::renamed(self.book.forms.of(*of), &one.values, kind, name, "").is_empty()
        });
        let users: Vec<_> = users.take(3).map(|(_, one)| label_of(&one.values)).collect();
        if users.is_empty() {
            return Ok(());
        }
        Err(InputError::new(format!("{name} is still needed by {}", listed(users, "and"))).into())
    }

    fn file(&self, path: &std::path::Path) -> Result<CatalogueFile, PageError> {
        Ok(CatalogueFile::open(&self.home().catalogue_text(path)?, self.book)?)
    }

    /// The file at `path`, which is opened only once for all the changes to `files`.
    fn file_among<'f>(
        &self,
        files: &'f mut BTreeMap<PathBuf, CatalogueFile>,
        path: PathBuf,
    ) -> Result<&'f mut CatalogueFile, PageError> {
        Ok(match files.entry(path) {
            btree_map::Entry::Occupied(open) => open.into_mut(),
            btree_map::Entry::Vacant(place) => {
                let file = self.file(place.key())?;
                place.insert(file)
            }
        })
    }

    /// Writes catalogues, and lets the open fight have what is new in them.
    pub fn rewrite(&mut self, texts: &[(PathBuf, String)]) -> Result<(), PageError> {
        // An older draft's copy of a character can be recognised only while its sheet is the same.
        if !self.journal.are_drafts_linked {
            DraftFile::change_all(self.app, &self.catalogue, |_| ())?;
            self.journal.are_drafts_linked = true;
        }
        self.home().rewrite_catalogues(self.book, texts)?;
        self.catalogue = self.home().shared_catalogue(self.book)?;
        let mut open_fight = self.app.open_fight();
        if let Some(open) =
            open_fight.as_mut().filter(|open| open.game.fight().book().name == self.book.name)
        {
            open.game.update_catalogue(Catalogue::clone(&self.catalogue));
        }
        Ok(())
    }

    fn keep_journal(&self) -> Result<(), PageError> {
        Ok(self.app.ui_store.write(&journal_name(self.book), &self.journal)?)
    }

    pub fn home(&self) -> &'a Home {
        &self.app.opening.home
    }
}

fn journal_name(book: &Rulebook) -> String {
    format!("characters-{}", book.name)
}
