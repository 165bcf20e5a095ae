//! The builder: a fight from the catalogue, in a minute.

mod page;
mod trait_form;

use destrier_encounter::Catalogue;
use destrier_engine::forms::{Form, Kind, Values};
use destrier_engine::{InputError, Rulebook, SourceText};
use destrier_referee::{Opened, Opening, Saving, book, books};
use destrier_session::SessionError;

use super::{import, paste};
use crate::app::App;
use crate::encounter_draft::{EncounterDraft, put};
use crate::http::{PageError, PageResult, Reply, Request, Route, Work, link};
use crate::parts::control::PREFIX;

/// A draft, with what it is made from.
struct Builder {
    book: &'static Rulebook,
    catalogue: Catalogue,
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
        ("POST", "file") => Route::slow(Work::Upload, import::receive),
        ("POST", "file/mount") => Route::quick(import::make_mount),
        ("POST", "file/update") => Route::quick(import::update),
        ("GET", "paste") => Route::quick(paste::dialog),
        ("POST", "paste") => Route::quick(paste::preview),
        ("POST", "paste/keep") => Route::quick(paste::keep),
        _ => return None,
    })
}

pub fn screen(app: &App, request: &Request) -> PageResult {
    Ok(Builder::open(app, request)?.screen(app))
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
    builder.change(request)?;
    app.ui_store.write(&draft_name(builder.book), &builder.draft)?;
    Ok(builder.screen(app))
}

pub fn download(app: &App, request: &Request) -> PageResult {
    let text = Builder::open(app, request)?.toml();
    Ok(Reply::Download { name: "encounter.toml", kind: "application/toml", text })
}

pub fn start(app: &App, request: &Request) -> PageResult {
    app.put_on_table(Builder::open(app, request)?.set_up(&app.opening)?)
}

impl Builder {
    fn open(app: &App, request: &Request) -> Result<Self, PageError> {
        let first = books().first().map(|book| book.name);
        let book = book(request.get("ruleset").or(first).unwrap_or_default())?;
        let draft =
            app.ui_store.read(&draft_name(book)).unwrap_or_else(|| EncounterDraft::new(book));
        Ok(Self { book, catalogue: app.opening.home.catalogue(book)?, draft })
    }

    /// The fight is tried after each change, so that the page can show its field or its fault.
    fn screen(&self, app: &App) -> Reply {
        let trial = self.set_up(&Opening { saving: Saving::Never, ..app.opening.clone() });
        let trial = trial.map(|opened| opened.game).map_err(|error| PageError::from(error).message);
        Reply::Screen("Build a fight".to_owned(), page::page(self, &trial))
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
        link(path, [("ruleset", self.book.name)].into_iter().chain(fields.iter().copied()))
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

fn draft_name(book: &Rulebook) -> String {
    format!("draft-{}", book.name)
}
