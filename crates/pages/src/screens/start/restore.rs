//! Restoring a backup. It only ever adds: no byte that is in the data folder is changed.
//!
//! Each file appears whole or not at all, so a restore that was cut short is finished by the next.

mod fights;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use destrier_encounter::{Document, Draft, Picture};
use destrier_engine::forms::{ID, Kind, Values, id_of, label_of};
use destrier_engine::text::{counted, fold, listed};
use destrier_engine::{InputError, SourceText};
use destrier_referee::{Home, books};
use destrier_session::{MOST_BYTES, SessionError};
use maud::{Markup, html};

use super::backup::{self, BackupFile};
use crate::app::App;
use crate::http::{PageError, PageResult, Request, link};
use crate::parts::frame;

/// Where the backup's version of a file goes when there is no place for a second one.
const ASIDE: &str = "set-aside";
const MOST_LISTED: usize = 12;

/// What became of one file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Restored {
    Added,
    /// The data folder has all of the file already, and perhaps more.
    Had,
    /// A fight that had gone further in the backup.
    Continued,
    /// A fight or a draft that differs, and is now here both ways.
    Copied,
    SetAside,
}

struct Restorer<'a> {
    app: &'a App,
    home: &'a Home,
    folder: &'a Path,
    results: Vec<(Restored, PathBuf)>,
    /// The entries that went back into catalogues.
    entries: Vec<String>,
    /// The entries that are here already with different stats.
    differing: Vec<String>,
}

/// Offers to restore a dropped backup, and keeps it until the GM agrees.
pub fn offer(app: &App, name: &str, bytes: Vec<u8>) -> PageError {
    let files = match backup::read(name, &bytes) {
        Ok(items) => counted(items.len(), "file", "files"),
        Err(error) => return error.into(),
    };
    *app.damaged() = Some((name.to_owned(), bytes));
    let message = format!(
        "this is a backup of {files}. Restoring adds what is missing, and overwrites nothing."
    );
    let remedy = Some(("Restore it", link("/start/restore", [("name", name)])));
    PageError { remedy, ..InputError::new(message).into() }
}

/// Restores the backup that was offered under `name`, or else the one in the request's body.
pub fn restore(app: &App, request: &Request) -> PageResult {
    let items = match request.get("name") {
        Some(wanted) => {
            let offered = app.damaged().take_if(|(name, _)| name == wanted);
            let (_, bytes) =
                offered.ok_or_else(|| InputError::new("open that file again first"))?;
            backup::read(wanted, &bytes)?
        }
        None => backup::read("that file", &request.body)?,
    };
    let home = &app.opening.home;
    let folder = home.folder().ok_or_else(|| InputError::new("there is no data folder"))?;
    let mut restorer =
        Restorer { app, home, folder, results: vec![], entries: vec![], differing: vec![] };
    items.iter().try_for_each(|item| restorer.must_have_room_for(&item.path))?;
    let (fights, others): (Vec<_>, Vec<_>) = items.iter().partition(|it| it.fight_file().is_some());
    let (pictures, others): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|it| backup::picture_name(&it.path).is_some());
    // The pictures go first, so that a restore which is cut short leaves no fight without its own.
    pictures.into_iter().try_for_each(|item| restorer.restore_picture(item))?;
    restorer.restore_fights(&fights)?;
    others.into_iter().try_for_each(|item| restorer.restore_file(item))?;
    if let Some(open_fight) = app.open_fight().as_mut()
        && let Ok(catalogue) = home.catalogue(open_fight.game.fight().book())
    {
        open_fight.game.update_catalogue(catalogue);
    }
    Ok(restorer.report().into())
}

impl Restorer<'_> {
    /// Refuses a path that would lead out of the data folder, or that a file or a folder is blocking.
    fn must_have_room_for(&self, path: &str) -> Result<(), InputError> {
        let store = &self.home.store;
        let refusal = |part: &str, why: &str| {
            let place = self.folder.join(part);
            Err(InputError::new(format!("nothing was restored, as {} {why}", place.display())))
        };
        for part in backup::folders_of(path).chain([path, ASIDE]) {
            let place = self.folder.join(part);
            if store.is_link(&place) {
                return refusal(
                    part,
                    "is a symbolic link, and a restore writes only inside the data folder",
                );
            } else if part != path && store.has(&place) {
                return refusal(part, "is a file, where the backup needs a folder");
            } else if part == path && store.is_folder(&place) {
                return refusal(part, "is a folder, where the backup has a file");
            }
        }
        Ok(())
    }

    /// A damaged picture is of no use to anyone, so the backup's copy takes its place.
    fn restore_picture(&mut self, item: &BackupFile) -> Result<(), SessionError> {
        let name = backup::picture_name(&item.path).unwrap_or_default();
        if self.home.store.has(&self.folder.join(&item.path))
            && self.home.picture(name).is_none()
            && let Some(picture) = Picture::kept(name, &item.bytes()?)
        {
            self.home.keep_picture(&picture)?;
        }
        self.restore_file(item)
    }

    fn restore_file(&mut self, item: &BackupFile) -> Result<(), SessionError> {
        let (bytes, own_path) = (item.bytes()?, self.folder.join(&item.path));
        let (result, path) =
            if let Some(result) = self.result_at(&own_path, &bytes, Restored::Added)? {
                (result, own_path)
            } else {
                let stem = item.path.rsplit_once('.').unwrap_or_default().0;
                let unnumbered = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
                let (result, stem) = if stem.starts_with(backup::DRAFTS) {
                    (Restored::Copied, unnumbered.to_owned())
                } else if stem.starts_with(&format!("{ASIDE}/")) {
                    (Restored::SetAside, unnumbered.to_owned())
                } else {
                    self.add_missing_entries(&own_path, &bytes)?;
                    (Restored::SetAside, format!("{ASIDE}/{}", stem.replace('/', "-")))
                };
                self.first_place(self.numbered(item, &stem), &bytes, result)?
            };
        if result != Restored::Had {
            self.write(&path, &bytes)?;
        }
        self.note(item, result, path);
        Ok(())
    }

    /// The paths that `stem` makes with each number from 2 and the extension of `item`.
    fn numbered(&self, item: &BackupFile, stem: &str) -> impl Iterator<Item = PathBuf> {
        let extension = item.path.rsplit('.').next().unwrap_or_default();
        (2_u64..).map(move |number| self.folder.join(format!("{stem}-{number}.{extension}")))
    }

    /// Returns the first of `places` that is free, or has these bytes already.
    fn first_place(
        &self,
        places: impl Iterator<Item = PathBuf>,
        bytes: &[u8],
        if_free: Restored,
    ) -> Result<(Restored, PathBuf), SessionError> {
        for path in places {
            if let Some(result) = self.result_at(&path, bytes, if_free)? {
                return Ok((result, path));
            }
        }
        Err(InputError::new("no unused file name could be found").into())
    }

    /// Returns `None` if something else is at `path`. An empty file counts as free.
    fn result_at(
        &self,
        path: &Path,
        bytes: &[u8],
        if_free: Restored,
    ) -> Result<Option<Restored>, SessionError> {
        let store = &self.home.store;
        if store.is_link(path) || store.is_folder(path) {
            return Ok(None);
        } else if !store.has(path) {
            return Ok(Some(if_free));
        }
        let own = store.read(path, bytes.len())?;
        Ok(if own == bytes { Some(Restored::Had) } else { own.is_empty().then_some(if_free) })
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), SessionError> {
        let (store, failed) = (&self.home.store, |cause| SessionError::io("write", path, cause));
        if store.read(path, 0).is_ok_and(|own| own.is_empty()) {
            return store.replace(path, bytes).map_err(failed);
        }
        store.make_folder(path.parent().unwrap_or(self.folder)).map_err(failed)?;
        store.write_new(path, bytes)
    }

    fn note(&mut self, item: &BackupFile, result: Restored, path: PathBuf) {
        // A fight that has caught up may be open, and a new date would look like another's change.
        if ![Restored::Had, Restored::Continued].contains(&result) {
            // The date only orders lists, so it doesn't matter if setting it fails.
            let modified = SystemTime::UNIX_EPOCH + Duration::from_secs(item.modified.into());
            let _ = self.home.store.set_modified(&path, modified);
        }
        self.results.push((result, path));
    }

    /// Adds to the end of a catalogue the entries that only the backup's has.
    fn add_missing_entries(&mut self, path: &Path, backed_up: &[u8]) -> Result<(), SessionError> {
        let read = |bytes: &[u8]| {
            let document = Document::parse(&SourceText::decode("", bytes).ok()?, &books()).ok();
            document.filter(|document| document.entries.is_empty() || document.is_catalogue())
        };
        let mut text = self.home.store.read(path, MOST_BYTES)?;
        let Some((own, theirs)) = read(&text).zip(read(backed_up)) else { return Ok(()) };
        let key = |kind: Kind, values: &Values| (kind, fold(&label_of(values)));
        let had: HashMap<_, _> =
            own.entries.iter().map(|(kind, it)| (key(*kind, &it.values), &it.values)).collect();
        let mut entries: Vec<_> =
            theirs.entries.into_iter().map(|(kind, entry)| (kind, entry.values)).collect();
        entries.retain(|(kind, values)| {
            let here = had.get(&key(*kind, values));
            self.differing.extend(here.filter(|here| **here != values).map(|_| label_of(values)));
            here.is_none()
        });
        // A character who was renamed since the backup keeps the id, and with it the seat and the
        // party.
        let identity =
            |values: &Values| id_of(values).map_or_else(|| fold(&label_of(values)), String::from);
        let ids: HashSet<_> =
            own.entries.iter().map(|(kind, it)| (*kind, identity(&it.values))).collect();
        for (kind, values) in &mut entries {
            if ids.contains(&(*kind, identity(values))) {
                values.shift_remove(ID.name);
            }
        }
        let lacking = Draft { entries, ..Draft::new(theirs.book) };
        let toml = lacking.to_toml();
        let Some(tables) = toml.find("\n[[") else { return Ok(()) };
        text.extend(format!("\n{}", &toml[tables..]).bytes());
        // A catalogue that isn't TOML no longer parses with these tables added, and is left alone.
        if own.book.name == theirs.book.name && read(&text).is_some() {
            let written = self.home.store.replace(path, &text);
            written.map_err(|cause| SessionError::io("write", path, cause))?;
            self.entries.extend(lacking.entries.iter().map(|(_, values)| label_of(values)));
        }
        Ok(())
    }

    fn report(&self) -> Markup {
        let paths = |wanted| {
            let met = self.results.iter().filter(|(result, _)| *result == wanted);
            met.map(|(_, path)| path.display().to_string()).collect::<Vec<_>>()
        };
        let counts = [
            (Restored::Added, "file was missing, and is back", "files were missing, and are back"),
            (
                Restored::Continued,
                "fight had gone further in the backup, and has caught up",
                "fights had gone further in the backup, and have caught up",
            ),
            (
                Restored::Copied,
                "fight or draft was different in the backup, and you now have both",
                "fights or drafts were different in the backup, and you now have both of each",
            ),
            (Restored::Had, "file was here already", "files were here already"),
        ];
        let aside = paths(Restored::SetAside);
        let body = html! {
            ul.restored {
                @if self.results.is_empty() { li { "The backup was empty." } }
                @for (result, one, many) in counts {
                    @if let count @ 1.. = paths(result).len() { li { (counted(count, one, many)) "." } }
                }
                @if !self.entries.is_empty() { li { "Back in your catalogues: " (first_few(&self.entries)) "." } }
                @if !self.differing.is_empty() {
                    li { "Different in the backup, and left as you have them: " (first_few(&self.differing)) ". To get the backup's version too, rename yours in My characters, and restore the backup again." }
                }
                @if !aside.is_empty() {
                    li {
                        "Where a file of yours was different, your version was kept."
                        @if !self.app.is_site() { " The backup's version is in " (first_few(&aside)) "." }
                    }
                }
            }
            div.actions { a.button.primary href="/start" data-focus { "See the fights" } }
        };
        frame::dialog("The backup is restored", &body)
    }
}

pub fn first_few(names: &[String]) -> String {
    let more = (names.len() > MOST_LISTED).then(|| format!("{} more", names.len() - MOST_LISTED));
    listed(names.iter().take(MOST_LISTED).chain(&more), "and")
}
