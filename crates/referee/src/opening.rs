//! Opening a game from an encounter file, a saved fight or an example.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use destrier_encounter::{Catalogue, Document, Draft, Encounter, Picture};
use destrier_engine::forms::PICTURE;
use destrier_engine::text::{excerpt, keyword};
use destrier_engine::traits::{Unapplied, unapplied_in};
use destrier_engine::view::Field;
use destrier_engine::{InputError, Rulebook, SourceText, limits};
use destrier_session::{
    FileDamage, MOST_BYTES, SaveFile, SavedFight, Session, SessionError, Store,
};

use crate::pictures::{ReadPicture, read_beside};
use crate::rulesets::Registered;
use crate::{Game, Home, books, examples};

/// Where a game's steps go.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Saving {
    /// Nothing is saved, even for a saved fight, so another program may be playing that file.
    #[default]
    Never,
    /// A saved fight goes on in its own file. Any other isn't saved.
    InPlace,
    /// A saved fight goes on in its own file. Any other starts a file in the data folder with its
    /// first step.
    Always,
    /// The fight is saved in this new file, which for a saved fight is a copy.
    As(PathBuf),
}

#[derive(Debug, Clone, Default)]
pub struct Opening {
    pub home: Home,
    pub saving: Saving,
    /// The seed for the dice. With `None`, a saved fight keeps its own and any other gets a fresh
    /// one.
    pub seed: Option<u64>,
}

pub struct Opened {
    pub game: Game,
    /// Whether it was a saved fight.
    pub resumed: bool,
    /// Messages for the GM, such as that an incomplete last line was skipped.
    pub notices: Vec<String>,
}

/// Reads an encounter, a catalogue or a script, in any common encoding.
pub fn read_source(store: &dyn Store, path: &Path) -> Result<Arc<SourceText>, SessionError> {
    let bytes = store.read(path, limits::FILE_BYTES_WITH_PICTURE)?;
    Ok(SourceText::decode(&path.display().to_string(), &bytes)?)
}

/// Checks `path` if it is a catalogue rather than a fight. Returns its entries, and their traits
/// that have no effect.
pub fn check_catalogue(
    home: &Home,
    path: &Path,
) -> Result<Option<(Document, Vec<Unapplied>)>, SessionError> {
    if SavedFight::begins(&home.store.read(path, limits::FILE_BYTES)?) {
        return Ok(None);
    }
    let document = Document::parse(&read_source(&*home.store, path)?, &books())?;
    if !document.is_catalogue() {
        return Ok(None);
    }
    let mut catalogue = home.catalogue(document.book)?;
    let entries = catalogue.extend(&document, false)?;
    let (mut glossary, mut unapplied) = (catalogue.glossary(&Default::default())?, Vec::new());
    for (kind, entry) in entries {
        if kind.is_creature() {
            catalogue.weapons_of(kind, &entry)?;
        }
        unapplied.extend(unapplied_in(&mut glossary, kind, &entry.values));
    }
    Ok(Some((document, unapplied)))
}

/// Returns the map of a `draft`, with nobody on it.
pub fn empty_field(home: &Home, draft: Draft) -> Result<Field, InputError> {
    let document = Document::from_json(&draft.to_json(), &[draft.book])?;
    let embedded =
        home.bare().catalogue(draft.book).map_err(|why| InputError::new(why.to_string()))?;
    let encounter = Encounter::new(&document, embedded)?;
    Ok((Registered::named(draft.book.name)?.open_field)(&encounter)?.map())
}

impl Opening {
    /// Opens an encounter file, a saved fight, or else the example of that name.
    pub fn open(&self, fight: &Path) -> Result<Opened, SessionError> {
        if self.home.store.has(fight) {
            self.file(fight)
        } else {
            self.example(&fight.to_string_lossy())
        }
    }

    /// Opens an encounter file or a saved fight.
    pub fn file(&self, path: &Path) -> Result<Opened, SessionError> {
        let (name, bytes) = (path.display().to_string(), self.home.store.read(path, MOST_BYTES)?);
        if !SavedFight::begins(&bytes) {
            let folder = path.parent().unwrap_or(path);
            let beside = |listed: &str| {
                read_source(&*self.home.store, &folder.join(listed.replace('\\', "/")))
            };
            let document = Document::parse(&SourceText::decode(&name, &bytes)?, &books())?;
            let picture = |name: &str| read_beside(&*self.home.store, folder, name);
            return self.encounter(&document, &beside, &picture);
        }
        if matches!(self.saving, Saving::Never | Saving::As(_)) {
            let saved = self.home.as_labelled(path, SavedFight::read(&name, &bytes)?);
            return self.in_new_file(self.resume(saved)?);
        }
        drop(bytes);
        let (file, saved) = SaveFile::open(Arc::clone(&self.home.store), path)?;
        let mut opened = self.resume(self.home.as_labelled(path, saved))?;
        opened.game.save_in(file);
        self.home.note_played(path);
        Ok(opened)
    }

    pub fn example(&self, name: &str) -> Result<Opened, SessionError> {
        let (_, example) = examples()
            .find(|(_, example)| keyword(example.name) == keyword(name))
            .ok_or_else(|| {
            let names = examples().map(|(_, example)| example.name);
            InputError::new(format!("{} is neither a file nor an example", excerpt(name)))
                .suggest(name, names)
        })?;
        self.text(&SourceText::new(example.name, example.text))
    }

    /// Opens an encounter that has no folder, so that it can't have any other file read.
    pub fn text(&self, source: &Arc<SourceText>) -> Result<Opened, SessionError> {
        let why = "this encounter lists `catalogues`, and those files can't be read from here";
        let no_picture = |name: &str| {
            let why = format!("the picture {} can't be read from here", excerpt(name));
            Err(InputError::new(why).into())
        };
        let document = Document::parse(source, &books())?;
        self.encounter(&document, &|_| Err(InputError::new(why).into()), &no_picture)
    }

    /// Opens an encounter or a saved fight that is in no file here, as [`Session::bytes`] gives one.
    pub fn bytes(&self, name: &str, bytes: &[u8]) -> Result<Opened, SessionError> {
        if !SavedFight::begins(bytes) {
            return self.text(&SourceText::decode(name, bytes)?);
        }
        self.in_new_file(self.resume(SavedFight::read(name, bytes)?)?)
    }

    /// Opens the `lines` of a fight that has had no step, and is to be saved at `path` with its first.
    pub fn planned(&self, path: &Path, lines: &[u8]) -> Result<Opened, SessionError> {
        let mut opened = self.resume(SavedFight::read(&path.display().to_string(), lines)?)?;
        opened.game.save_in(SaveFile::planned(Arc::clone(&self.home.store), path.to_owned()));
        Ok(opened)
    }

    /// Opens a saved fight up to its last undamaged step, and returns the damage that follows it.
    pub fn recover(
        &self,
        name: &str,
        bytes: &[u8],
    ) -> Result<(Opened, Option<FileDamage>), SessionError> {
        if !SavedFight::begins(bytes) {
            let message =
                format!("nothing can be recovered, as {name} doesn't look like a saved fight");
            return Err(InputError::new(message).into());
        }
        let (opened, damage) = self.replay(SavedFight::read(name, bytes)?)?;
        Ok((self.in_new_file(opened)?, damage))
    }

    /// Opens an encounter. `read_listed` gives each of the catalogues that it lists.
    pub fn encounter(
        &self,
        document: &Document,
        read_listed: &dyn Fn(&str) -> Result<Arc<SourceText>, SessionError>,
        read_picture: ReadPicture<'_>,
    ) -> Result<Opened, SessionError> {
        let mut catalogue = self.home.catalogue(document.book)?;
        // An example is the same for everyone, whatever Knight they have imported.
        if document.is_example() {
            catalogue = catalogue.under_embedded()?;
        }
        for (name, spot) in &document.catalogues {
            let here = |error| match error {
                SessionError::Input(error) => error.at(spot.clone()).into(),
                error => error,
            };
            let listed = Document::parse(&read_listed(name).map_err(here)?, &[document.book])?;
            catalogue.extend(&listed, true)?;
        }
        let mut encounter = Encounter::new(document, catalogue)?;
        let notice = self.home.attach_picture(document, &mut encounter, read_picture)?;
        let fight = (Registered::named(document.book.name)?.set_up)(&encounter)?;
        let game =
            Session::start(fight, encounter, self.seed.unwrap_or_else(self.home.host.fresh_seed))?;
        let game = game.hosted_by(self.home.host);
        let notices = Vec::from_iter(notice.map(String::from));
        self.in_new_file(Opened { game, resumed: false, notices })
    }

    /// Creates or plans a file for a fight that has none, if `saving` asks for one.
    fn in_new_file(&self, mut opened: Opened) -> Result<Opened, SessionError> {
        let (game, store) = (&mut opened.game, Arc::clone(&self.home.store));
        // The data folder has one copy of a picture for all its fights. Any other file has its own.
        if let Some(picture) = &game.encounter().picture {
            if self.saving == Saving::Always {
                self.home.keep_picture(picture)?;
            }
            game.save_picture(matches!(self.saving, Saving::As(_)));
        }
        let new_path = || {
            self.home.new_fight(&game.encounter().title).inspect(|path| self.home.note_new(path))
        };
        let file = match &self.saving {
            Saving::Never | Saving::InPlace => return Ok(opened),
            Saving::Always if !opened.resumed => SaveFile::planned(store, new_path()?),
            Saving::Always => SaveFile::create(store, &new_path()?, game.bytes())?,
            Saving::As(path) => SaveFile::create(store, path, game.bytes())?,
        };
        game.save_in(file);
        Ok(opened)
    }

    fn resume(&self, saved: SavedFight) -> Result<Opened, SessionError> {
        let name = saved.name.clone();
        let (opened, damage) = self.replay(saved)?;
        damage.map_or(Ok(opened), |damage| Err(damage.in_file(&name).into()))
    }

    fn replay(&self, saved: SavedFight) -> Result<(Opened, Option<FileDamage>), SessionError> {
        let mut notices = Vec::new();
        if saved.torn {
            notices.push(
                "The file's last line was cut short, so the fight resumes from the action before it.".to_owned(),
            );
        }
        // A saved fight needs no catalogue, so a broken one mustn't keep it from opening.
        let name = saved.header.encounter["field"][PICTURE.name].as_str();
        let held = saved.picture().filter(|picture| Some(picture.name()) == name);
        let picture = held.or_else(|| self.home.picture(name?));
        if name.is_some() && picture.is_none() {
            notices.push(
                "This fight's map picture is missing or damaged, so the map is shown without it."
                    .to_owned(),
            );
        }
        let (game, damage) = replay(saved, picture, |book| {
            self.home.catalogue(book).or_else(|error| {
                notices.push(format!("Your own catalogues couldn't be loaded: {error}"));
                Home::default().catalogue(book)
            })
        })?;
        let mut game = game.hosted_by(self.home.host);
        if let Some(seed) = self.seed {
            game.reseed(seed);
        }
        Ok((Opened { game, resumed: true, notices }, damage))
    }
}

/// Restores a saved fight up to any damage. Its own catalogue entries take priority over
/// `catalogue`.
pub(crate) fn replay(
    saved: SavedFight,
    picture: Option<Picture>,
    catalogue: impl FnOnce(&'static Rulebook) -> Result<Catalogue, SessionError>,
) -> Result<(Game, Option<FileDamage>), SessionError> {
    let unreadable =
        |error: InputError| FileDamage { line: 1, why: error.message }.in_file(&saved.name);
    let document = Document::from_json(&saved.header.encounter, &books()).map_err(unreadable)?;
    let carried =
        Document::from_json(&saved.header.catalogue, &[document.book]).map_err(unreadable)?;
    let mut catalogue = catalogue(document.book)?.without_criticals();
    catalogue.extend(&carried, true).map_err(unreadable)?;
    let mut encounter = Encounter::new(&document, catalogue).map_err(unreadable)?;
    encounter.picture = picture;
    let field =
        (Registered::named(document.book.name)?.open_field)(&encounter).map_err(unreadable)?;
    Ok(Session::resume(field, encounter, saved)?)
}
