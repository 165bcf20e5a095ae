//! The builder, where the GM puts a fight together from the catalogue.

pub(super) mod characters;
mod drafts;
mod kept;
mod linked;
mod page;
pub(super) mod picker;
pub(super) mod picture;
mod plot;
mod trait_form;
pub(super) mod trial;
pub(super) mod wording;

use std::sync::Arc;

use destrier_encounter::{Catalogue, Document, Draft};
use destrier_engine::forms::{Form, Kind, Values, name_of};
use destrier_engine::text::{fold, listed};
use destrier_engine::{InputError, Rulebook, SourceText};
use destrier_referee::{Game, books};
use destrier_session::SavedFight;
use maud::{Markup, html};

use self::characters::collection::Collection;
use self::characters::keeping;
use self::kept::{DraftFile, KeptDraft};
use self::plot::Chosen;
use self::trial::Fault;
use super::{dropped, import, paste};
use crate::app::App;
use crate::encounter_draft::{DraftEntry, EncounterDraft, put};
use crate::http::{Endpoint, PageError, PageResult, Reply, Request, StatusCode, Work};
use crate::parties::{Party, is_gone};
use crate::parts::control::{PREFIX, plainly};
use crate::parts::notice;

/// A draft, with the catalogue that it draws on.
struct Builder {
    book: &'static Rulebook,
    catalogue: Arc<Catalogue>,
    draft_file: DraftFile,
    kept: KeptDraft,
    /// The draft with this request's changes.
    draft: EncounterDraft,
    chosen: Chosen,
}

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    Some(match (method, path) {
        ("GET", "build") => Endpoint::quick(screen),
        ("POST", "build") => Endpoint::quick(|app, request| change(app, request).map_err(plain)),
        ("GET", "build/entry") => Endpoint::quick(entry),
        ("GET", "build/pick") => Endpoint::quick(picker::dialog),
        ("POST", "build/pick") => Endpoint::quick(picker::search),
        ("GET", "build/trait") => Endpoint::quick(own_trait),
        ("GET", "build/download") => Endpoint::quick(download),
        ("POST", "build/start") => Endpoint::quick(start),
        ("GET", "build/drafts") => Endpoint::quick(drafts::dialog),
        ("POST", "build/drafts") => Endpoint::quick(drafts::change),
        ("POST", "build/example") => Endpoint::quick(example),
        ("POST", "build/file") => Endpoint::slow(Work::Upload, file),
        ("POST", "build/picture") => Endpoint::slow(Work::Upload, |app, request| {
            picture::lay(app, request, &dropped::file_name(request)?, &request.body)
        }),
        ("POST", "file") => Endpoint::slow(Work::Upload, dropped::receive),
        ("POST", "file/mount") => Endpoint::quick(import::make_mount),
        ("POST", "file/update") => Endpoint::quick(import::update),
        _ => return paste::route(method, path).or_else(|| characters::route(method, path)),
    })
}

/// Opens an encounter as a new draft, and goes to the builder.
fn open(app: &App, encounter: &Arc<SourceText>) -> PageResult {
    let document = Document::parse(encounter, &books())?;
    if let Some((_, spot)) = document.catalogues.first() {
        let why = "the builder can't open an encounter that lists catalogue files; open it on the start screen, together with those files";
        return Err(InputError::new(why).at(spot.clone()).into());
    }
    let book = document.book;
    let mut catalogue = app.opening.home.catalogue(book)?;
    // An example is the same for everyone, whatever Knight they have imported.
    let is_example = document.is_example();
    if is_example {
        catalogue = catalogue.under_embedded()?;
    }
    let mut draft = EncounterDraft::of(&document, catalogue.clone())?;
    // The GM's own traits come with every fight, so the draft needs no copies to fall out of date.
    draft.entries.retain(|item| {
        let own = catalogue.own(item.kind, item.name()).filter(|_| item.kind == Kind::Trait);
        let form = book.forms.of(Kind::Trait);
        own.is_none_or(|own| form.trimmed(&own.values) != form.trimmed(&item.values))
    });
    if is_example {
        let names = draft.weapon_names(book);
        for weapon in names.iter().filter_map(|name| catalogue.get(Kind::Weapon, name)) {
            draft.own_weapon(weapon.values.clone());
        }
    }
    document.picture.iter().try_for_each(|picture| app.opening.home.keep_picture(picture))?;
    draft.recognise_characters(&*app.opening.home.shared_catalogue(book)?);
    begin(app, book, draft)
}

pub fn begin(app: &App, book: &'static Rulebook, draft: EncounterDraft) -> PageResult {
    let _drafting = app.drafting();
    DraftFile::unused(app, book).write(app, &KeptDraft::new(draft))?;
    Ok(Reply::Go("/build"))
}

fn example(app: &App, request: &Request) -> PageResult {
    let name = request.need("name")?;
    let found = destrier_referee::examples().find(|(_, example)| example.name == name);
    let (_, example) = found.ok_or_else(|| InputError::new("there is no such example"))?;
    open(app, &SourceText::new(example.name, example.text))
}

fn file(app: &App, request: &Request) -> PageResult {
    let name = dropped::file_name(request)?;
    if SavedFight::begins(&request.body) {
        let why = format!("the file {name} is a saved fight; open it on the start screen");
        return Err(InputError::new(why).into());
    }
    open(app, &SourceText::decode(&name, &request.body)?)
}

pub fn screen(app: &App, request: &Request) -> PageResult {
    Ok(Reply::Screen("Build a fight".to_owned(), Builder::open(app, request)?.page(app)))
}

/// Opens the dialog with all the stats of one entry.
pub fn entry(app: &App, request: &Request) -> PageResult {
    let mut builder = Builder::open(app, request)?;
    let id = builder.entry(app, request)?;
    Ok(page::entry_dialog(&builder, builder.draft.item(id)?).into())
}

/// Opens the dialog for one of the draft's traits, or for a new one if the request names none.
pub fn own_trait(app: &App, request: &Request) -> PageResult {
    let mut builder = Builder::open(app, request)?;
    let id = request.get("entry").map(|_| builder.entry(app, request)).transpose()?;
    Ok(trait_form::dialog(&builder, id.map(|id| builder.draft.item(id)).transpose()?).into())
}

pub fn change(app: &App, request: &Request) -> PageResult {
    let _drafting = app.drafting();
    let mut builder = Builder::open(app, request)?;
    if let Some(refusal) = builder.stale(app, request) {
        return Ok(refusal);
    }
    let news = builder.take(app, request)?;
    builder.draft_file.write(app, &builder.kept)?;
    // A sheet that is being filled in stays open.
    let sheet = request.get("sheet").map(|_| builder.entry(app, request)).transpose()?;
    let sheet = sheet.map(|id| builder.draft.item(id)).transpose()?;
    let sheet = sheet.map(|item| page::entry_dialog(&builder, item)).unwrap_or_default();
    Ok(html! { (builder.page(app)) (sheet) (news) }.into())
}

pub fn plain(error: PageError) -> PageError {
    PageError { message: plainly(&error.message), ..error }
}

pub fn download(app: &App, request: &Request) -> PageResult {
    let builder = Builder::open(app, request)?;
    let text = match builder.picture(app) {
        Some(picture) => builder.whole().with_picture(Some(&picture)).to_toml(),
        None => builder.whole().to_toml(),
    };
    Ok(Reply::Download { name: "encounter.toml".into(), kind: "application/toml", text })
}

pub fn start(app: &App, request: &Request) -> PageResult {
    let builder = Builder::open(app, request)?;
    if let Some(refusal) = builder.stale(app, request) {
        return Ok(refusal);
    }
    let reply = app.put_on_table(trial::set_up(&app.opening, &builder.whole())?)?;
    // A GM may prepare several fights before playing any, so this one gets its file at once.
    app.with(|open_fight| Ok(open_fight.save()?))?;
    Ok(reply)
}

impl Builder {
    fn open(app: &App, request: &Request) -> Result<Self, PageError> {
        let draft_file = DraftFile::asked_for(app, request)?;
        let (book, kept) = (draft_file.book, draft_file.read(app)?);
        let (catalogue, draft) = (app.opening.home.shared_catalogue(book)?, kept.draft.clone());
        Ok(Self { book, catalogue, draft_file, kept, draft, chosen: Chosen::of(request) })
    }

    /// Refuses a request from a page that shows an older version of the draft.
    fn stale(&self, app: &App, request: &Request) -> Option<Reply> {
        let seen: u32 = request.get("draft").and(request.get("revision"))?.parse().ok()?;
        (seen != self.kept.revision).then(|| {
            let why = "This draft was changed in another tab, so your change wasn't made. Here is the latest version.";
            let error = PageError::new(StatusCode::CONFLICT, why);
            Reply::Parts(error.status, html! { (self.page(app)) (notice::error(&error)) })
        })
    }

    /// Makes the change that is asked for, and says so if it took something away.
    fn take(&mut self, app: &App, request: &Request) -> Result<Markup, PageError> {
        let news = match request.need("change")? {
            step @ ("undo" | "redo") => {
                if step == "undo" { self.kept.undo() } else { self.kept.redo() }?;
                self.kept.draft.follow_sheets(&self.catalogue);
                self.draft = self.kept.draft.clone();
                return Ok(Markup::default());
            }
            "keep" => self.entry(app, request).and_then(|id| self.keep(app, id))?,
            "map" => self.plot(app, request.need("edit")?, request)?,
            "party" => self.enlist_party(app, request)?,
            _ => {
                self.change(app, request)?;
                let is_removed = |item: &&DraftEntry| self.draft.item(item.id).is_err();
                let removed =
                    self.kept.draft.entries.iter().filter(is_removed).map(DraftEntry::name);
                page::removal(self, &removed.collect::<Vec<_>>())
            }
        };
        let salt = (app.opening.home.host.fresh_seed)() ^ u64::from(self.draft_file.number) << 32;
        self.draft.identify_newcomers(salt);
        self.draft.follow_sheets(&self.catalogue);
        self.kept.advance(self.draft.clone());
        Ok(news)
    }

    /// Draws the page. The fight is set up each time, so that the page can show its map or its
    /// error.
    fn page(&self, app: &App) -> Markup {
        let trial = self.trial(app).and_then(|game| self.check_picture(app).map(|()| game));
        page::page(app, self, &trial, &self.parties(app))
    }

    fn trial(&self, app: &App) -> Result<Game, Fault> {
        trial::try_out(app, self.draft.contents(self.book).with_picture(None), &self.catalogue)
    }

    /// Returns the fight with every catalogue entry that it needs.
    fn whole(&self) -> Draft {
        let fight = Draft { title: self.draft.heading(), ..self.draft.contents(self.book) };
        fight.with_weapons_from(&self.catalogue).with_rules_from(&self.catalogue)
    }

    /// The parties that have someone who could join this fight.
    fn parties(&self, app: &App) -> Vec<Party> {
        // The list of parties says what is wrong with one that can't be read.
        let mut parties = Party::all(&app.opening.home, self.book).unwrap_or_default();
        parties.retain(|party| {
            let lacking = self.draft.lacking(&self.catalogue, party);
            !party.is_deleted && lacking.iter().any(|(member, _)| member.kind == Kind::Fighter)
        });
        parties
    }

    fn enlist_party(&mut self, app: &App, request: &Request) -> Result<Markup, PageError> {
        let party = Party::find(&app.opening.home, self.book, request.need("party")?)?;
        self.draft.enlist_party(&self.catalogue, &party, request.need("side")?)?;
        let sheets = party.sheets(&self.catalogue).into_iter().map(|(_, sheet)| sheet);
        let gone: Vec<_> =
            sheets.filter(|sheet| is_gone(&sheet.values)).map(|it| it.name()).collect();
        Ok(html! { @if !gone.is_empty() {
            (notice::news(&html! { p { "Left out because they are dead or lost: " (listed(gone, "and")) "." } }))
        } })
    }

    /// Gives a creature and its mount sheets of their own, which the draft then follows.
    fn keep(&mut self, app: &App, id: u32) -> Result<Markup, PageError> {
        let (mut collection, draft) = (Collection::open(app, self.book)?, self.draft.clone());
        let item = draft.item(id)?;
        let mut items = Vec::from_iter([Some(item), draft.mount_of(item)].into_iter().flatten());
        items.retain(|item| item.kind.is_creature() && item.sheet(&self.catalogue).is_none());
        if items.is_empty() {
            return Err(InputError::new(format!("{} has a sheet already", item.name())).into());
        }
        let defined = |kind, name: &str| {
            let is_it = |own: &&DraftEntry| own.kind == kind && fold(own.name()) == fold(name);
            draft.entries.iter().find(is_it).map(|own| own.values.clone())
        };
        let creatures: Vec<_> = items.iter().map(|item| (item.kind, &item.values)).collect();
        let entries = keeping::new_entries(&self.catalogue, &creatures, defined);
        collection.add_and_set_conditions(&entries, [])?;
        self.catalogue = collection.catalogue;
        // The new sheets refer to the GM's own weapons and traits, so the draft drops its copies.
        for (kind, values) in entries.iter().filter(|(kind, _)| !kind.is_creature()) {
            let is_kept = |own: &DraftEntry| own.kind == *kind && own.name() == name_of(values);
            self.draft.entries.retain(|own| !is_kept(own));
        }
        let mut names = Vec::new();
        for (item, (_, sheet)) in items.iter().zip(&entries) {
            self.draft.link(&self.catalogue, item.id, name_of(sheet))?;
            names.push(match name_of(sheet) {
                name if name == item.name() => name.to_owned(),
                name => format!("{} as {name}, since that name is taken,", item.name()),
            });
        }
        Ok(notice::news(&html! { p { "Kept " (listed(names, "and")) " in My characters." } }))
    }

    fn route(&self, path: &str, fields: &[(&str, &str)]) -> String {
        self.draft_file.route(path, fields)
    }

    fn change(&mut self, app: &App, request: &Request) -> Result<(), PageError> {
        let forms = &self.book.forms;
        match request.need("change")? {
            "clear" => self.draft = EncounterDraft::new(self.book),
            "title" => request.get("title").unwrap_or_default().clone_into(&mut self.draft.title),
            "options" => fill(forms.options(), &mut self.draft.options, request)?,
            "hide-side" => {
                self.draft.hide_side(request.need("side")?, request.get("on").is_some())?
            }
            "trait" => {
                let id = request.get("entry").map(|_| self.entry(app, request)).transpose()?;
                let old = id.map(|id| self.draft.item(id)).transpose()?;
                let old = old.map(|item| item.values.clone()).unwrap_or_default();
                self.draft.define(self.book, id, trait_form::read(self.book, old, request)?)?;
            }
            "add-side" => self.draft.add_side(),
            "side" => {
                self.draft.rename_side(self.book, request.need("side")?, request.need("name")?)?
            }
            "enlist" => self.draft.enlist(
                &self.catalogue,
                request.need("fighter")?,
                request.need("side")?,
            )?,
            change => {
                let id = self.entry(app, request)?;
                self.change_entry(id, change, request)?;
            }
        }
        Ok(())
    }

    fn change_entry(&mut self, id: u32, change: &str, request: &Request) -> Result<(), InputError> {
        match change {
            "copy" => self.draft.copy(id),
            "remove" => self.draft.remove(self.book, id),
            "link" => self.draft.link(&self.catalogue, id, request.need("name")?),
            "unlink" => self.draft.unlink(id),
            "ride" => {
                let mount = request.need("horse")?.parse().unwrap_or_default();
                self.draft.swap_mount(self.book, id, mount)
            }
            "edit" => {
                if request.under("mount").next().is_some() {
                    self.draft.remount(&self.catalogue, id, request.get("mount"))?;
                }
                request
                    .under(PREFIX)
                    .try_for_each(|(key, text)| self.draft.edit(&self.catalogue, id, key, text))
            }
            _ => Err(InputError::new("the builder has no such change")),
        }
    }

    /// The entry that a request is about: a creature by its id, or a weapon by its name.
    fn entry(&mut self, app: &App, request: &Request) -> Result<u32, PageError> {
        let Some(name) = request.get("weapon") else {
            let id = request.need("entry")?.parse();
            return Ok(id.map_err(|_| InputError::new("there is no such entry"))?);
        };
        let known = self.catalogue.get(Kind::Weapon, name).map(|weapon| weapon.values.clone());
        let made_up = || characters::starter(app, self.book, Kind::Weapon, name);
        Ok(self.draft.own_weapon(known.map_or_else(made_up, Ok)?))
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
