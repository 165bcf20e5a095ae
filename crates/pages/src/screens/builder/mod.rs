//! The builder: a fight from the catalogue, in a minute.

mod drafts;
mod kept;
mod page;
mod trait_form;

use std::sync::Arc;

use destrier_encounter::{Catalogue, Document};
use destrier_engine::forms::{Form, Kind, Values};
use destrier_engine::{InputError, Rulebook, SourceText};
use destrier_referee::{Opened, Opening, Saving, books};
use destrier_session::{Saved, SessionError};
use maud::{Markup, html};

use self::kept::{Kept, Slot};
use super::{import, paste};
use crate::app::App;
use crate::encounter_draft::{EncounterDraft, Item, put};
use crate::http::{PageError, PageResult, Reply, Request, Route, StatusCode, Work};
use crate::parts::control::PREFIX;
use crate::parts::notice;

/// A draft, with what it is made from.
struct Builder {
    book: &'static Rulebook,
    catalogue: Catalogue,
    slot: Slot,
    kept: Kept,
    /// The kept draft, as this request leaves it.
    draft: EncounterDraft,
}

pub fn route(method: &str, path: &str) -> Option<Route> {
    Some(match (method, path) {
        ("GET", "build") => Route::quick(screen),
        ("POST", "build") => Route::quick(change),
        ("GET", "build/entry") => Route::quick(entry),
        ("GET", "build/trait") => Route::quick(own_trait),
        ("GET", "build/download") => Route::quick(download),
        ("POST", "build/start") => Route::quick(start),
        ("GET", "build/drafts") => Route::quick(drafts::dialog),
        ("POST", "build/drafts") => Route::quick(drafts::change),
        ("POST", "build/example") => Route::quick(example),
        ("POST", "build/file") => Route::slow(Work::Upload, file),
        ("POST", "file") => Route::slow(Work::Upload, import::receive),
        ("POST", "file/mount") => Route::quick(import::make_mount),
        ("POST", "file/update") => Route::quick(import::update),
        ("GET", "paste") => Route::quick(paste::dialog),
        ("POST", "paste") => Route::quick(paste::preview),
        ("POST", "paste/keep") => Route::quick(paste::keep),
        _ => return None,
    })
}

/// Opens an encounter as a new draft, and goes to the builder.
pub fn open(app: &App, encounter: &Arc<SourceText>) -> PageResult {
    let document = Document::parse(encounter, &books())?;
    if let Some((_, spot)) = document.catalogues.first() {
        let why = "the catalogues that it lists can't be read from here; import them, and take that line out";
        return Err(InputError::new(why).at(spot.clone()).into());
    }
    let book = document.book;
    let mut catalogue = app.opening.home.catalogue(book)?;
    // An example is the same for everyone, whatever Knight they have imported.
    let is_example = book.examples.iter().any(|example| example.text == encounter.text);
    if is_example {
        catalogue = catalogue.under_embedded()?;
    }
    let mut draft = EncounterDraft::of(&document, catalogue.clone())?;
    if is_example {
        for name in draft.weapon_names(book) {
            draft.own_weapon(&catalogue, &name)?;
        }
    }
    begin(app, book, draft)
}

fn begin(app: &App, book: &'static Rulebook, draft: EncounterDraft) -> PageResult {
    let _drafting = app.drafting();
    Slot::unused(app, book).write(app, &Kept::new(draft))?;
    Ok(Reply::Go("/build"))
}

fn example(app: &App, request: &Request) -> PageResult {
    let name = request.need("name")?;
    let found = destrier_referee::examples().find(|(_, example)| example.name == name);
    let (_, example) = found.ok_or_else(|| InputError::new("there is no such example"))?;
    open(app, &SourceText::new(example.name, example.text))
}

fn file(app: &App, request: &Request) -> PageResult {
    let name = import::file_name(request)?;
    if Saved::begins(&request.body) {
        let why = format!("{name} is a saved fight; open it on the start screen");
        return Err(InputError::new(why).into());
    }
    open(app, &SourceText::decode(&name, &request.body)?)
}

pub fn screen(app: &App, request: &Request) -> PageResult {
    Ok(Reply::Screen("Build a fight".to_owned(), Builder::open(app, request)?.page(app)))
}

/// Every figure of one entry.
pub fn entry(app: &App, request: &Request) -> PageResult {
    let mut builder = Builder::open(app, request)?;
    let id = builder.entry(request)?;
    Ok(page::entry_dialog(&builder, builder.draft.item(id)?).into())
}

/// A trait of the draft's, or with no entry a new one.
pub fn own_trait(app: &App, request: &Request) -> PageResult {
    let mut builder = Builder::open(app, request)?;
    let id = request.get("entry").map(|_| builder.entry(request)).transpose()?;
    Ok(trait_form::dialog(&builder, id.map(|id| builder.draft.item(id)).transpose()?).into())
}

pub fn change(app: &App, request: &Request) -> PageResult {
    let _drafting = app.drafting();
    let mut builder = Builder::open(app, request)?;
    if let Some(refusal) = builder.stale(app, request) {
        return Ok(refusal);
    }
    let news = builder.take(request)?;
    builder.slot.write(app, &builder.kept)?;
    Ok(html! { (builder.page(app)) (news) }.into())
}

pub fn download(app: &App, request: &Request) -> PageResult {
    let text = Builder::open(app, request)?.toml();
    Ok(Reply::Download { name: "encounter.toml", kind: "application/toml", text })
}

pub fn start(app: &App, request: &Request) -> PageResult {
    let builder = Builder::open(app, request)?;
    builder.stale(app, request).map_or_else(|| app.put_on_table(builder.set_up(&app.opening)?), Ok)
}

impl Builder {
    fn open(app: &App, request: &Request) -> Result<Self, PageError> {
        let slot = Slot::asked_for(app, request)?;
        let (book, kept) = (slot.book, slot.read(app)?);
        let (catalogue, draft) = (app.opening.home.catalogue(book)?, kept.draft.clone());
        Ok(Self { book, catalogue, slot, kept, draft })
    }

    /// The answer to a page that shows the draft as it no longer is.
    fn stale(&self, app: &App, request: &Request) -> Option<Reply> {
        let seen: u32 = request.get("draft").and(request.get("revision"))?.parse().ok()?;
        (seen != self.kept.revision).then(|| {
            let why = "This draft was changed in another tab, so that did nothing. Here it is as it now stands.";
            let error = PageError::new(StatusCode::CONFLICT, why);
            Reply::Parts(error.status, html! { (self.page(app)) (notice::error(&error, &[])) })
        })
    }

    /// Makes the change that is asked for, and says so if it took something away.
    fn take(&mut self, request: &Request) -> Result<Markup, InputError> {
        match request.need("change")? {
            "undo" => self.kept.undo()?,
            "redo" => self.kept.redo()?,
            _ => {
                self.change(request)?;
                let is_gone = |item: &&Item| self.draft.item(item.id).is_err();
                let gone: Vec<_> =
                    self.kept.draft.entries.iter().filter(is_gone).map(Item::name).collect();
                let news = page::removal(self, &gone);
                self.kept.advance(self.draft.clone());
                return Ok(news);
            }
        }
        self.draft = self.kept.draft.clone();
        Ok(Markup::default())
    }

    /// The fight is tried after each change, so that the page can show its field or its fault.
    fn page(&self, app: &App) -> Markup {
        let trial = self.set_up(&Opening { saving: Saving::Never, ..app.opening.clone() });
        let trial = trial.map(|opened| opened.game).map_err(|error| PageError::from(error).message);
        page::page(self, &trial, app.stamp())
    }

    fn toml(&self) -> String {
        self.draft
            .contents(self.book)
            .armed_from(&self.catalogue)
            .ruled_by(&self.catalogue)
            .to_toml()
    }

    fn set_up(&self, opening: &Opening) -> Result<Opened, SessionError> {
        // The GM has never seen this text, so its line numbers would mean nothing.
        opening.text(&SourceText::new("the fight", self.toml())).map_err(|error| match error {
            SessionError::Input(error) => InputError { spot: None, ..error }.into(),
            error => error,
        })
    }

    fn route(&self, path: &str, fields: &[(&str, &str)]) -> String {
        self.slot.route(path, fields)
    }

    fn change(&mut self, request: &Request) -> Result<(), InputError> {
        let forms = &self.book.forms;
        match request.need("change")? {
            "clear" => self.draft = EncounterDraft::new(self.book),
            "title" => request.get("title").unwrap_or_default().clone_into(&mut self.draft.title),
            "options" => fill(forms.options(), &mut self.draft.options, request)?,
            "field" => fill(forms.field(), &mut self.draft.field, request)?,
            "trait" => {
                let id = request.get("entry").map(|_| self.entry(request)).transpose()?;
                self.draft.define(id, trait_form::read(self.book, request)?)?;
            }
            "add-side" => self.draft.add_side(),
            "side" => self.draft.rename_side(
                forms.of(Kind::Fighter),
                request.need("side")?,
                request.need("name")?,
            )?,
            "enlist" => self.draft.enlist(
                &self.catalogue,
                request.need("fighter")?,
                request.need("side")?,
            )?,
            change => {
                let id = self.entry(request)?;
                self.change_entry(id, change, request)?;
            }
        }
        Ok(())
    }

    fn change_entry(&mut self, id: u32, change: &str, request: &Request) -> Result<(), InputError> {
        match change {
            "copy" => self.draft.copy(id),
            "remove" => self.draft.remove(self.book, id),
            "edit" => {
                if request.under("mount").next().is_some() {
                    self.draft.remount(&self.catalogue, id, request.get("mount"))?;
                }
                request
                    .under(PREFIX)
                    .try_for_each(|(key, text)| self.draft.edit(self.book, id, key, text))
            }
            _ => Err(InputError::new("the builder has no such change")),
        }
    }

    /// The entry that a request is about: a creature by its id, or a weapon by its name.
    fn entry(&mut self, request: &Request) -> Result<u32, InputError> {
        match request.get("weapon") {
            Some(name) => self.draft.own_weapon(&self.catalogue, name),
            None => request
                .need("entry")?
                .parse()
                .map_err(|_| InputError::new("there is no such entry")),
        }
    }
}

fn fill(form: Form, values: &mut Values, request: &Request) -> Result<(), InputError> {
    for (key, text) in request.under(PREFIX) {
        let key = form.key(key)?;
        put(values, key.name, key.typed(text)?);
    }
    *values = form.trimmed(values);
    Ok(())
}
