//! Importing stat blocks into the catalogue, and the report on them.

use std::collections::BTreeSet;

use destrier_encounter::Document;
use destrier_engine::forms::{Kind, Values, label_of};
use destrier_engine::text::{counted, fold};
use destrier_engine::{InputError, SourceText};
use destrier_import::{Import, Merged, Options, import_all};
use destrier_notation::add;
use destrier_referee::{book, books, import_mappings};
use maud::{Markup, html};
use serde_json::Value;

use super::builder::characters::collection::Collection;
use super::builder::characters::difference;
use super::paste::Pasted;
use crate::app::App;
use crate::http::{PageError, PageResult, Request, link};
use crate::parts::control::plainly;
use crate::parts::frame;

/// The most creatures, or things that were left out, in a report. A whole bestiary is within it.
const MOST_LISTED: usize = 2_000;

/// What a text from the paste box goes by, in place of a file's name.
pub const PASTED: &str = "The pasted text";

pub type File = (String, Vec<u8>);

/// What is remembered of imports between requests.
#[derive(Default)]
pub struct Imports {
    last: Option<Batch>,
    /// Files that were dropped together, until the last of them is here.
    pub arriving: Vec<File>,
    pub pasted: Pasted,
}

/// Files that are imported together, and what they did to the catalogue.
#[derive(Default)]
pub struct Batch {
    name: String,
    files: Vec<File>,
    /// Pasted stat blocks, which have been read and corrected already, and have no files.
    corrected: Option<Import>,
    options: Options,
    /// Whether they replace the entries that the catalogue has.
    updates: bool,
    /// The catalogue's text before them, and after.
    change: Option<(String, String)>,
}

/// Imports a batch into the catalogue, and reports on it.
pub fn keep(app: &App, mut batch: Batch, request: &Request) -> PageResult {
    let import = batch.read_for(app, request.get("ruleset"), &BTreeSet::new());
    // A page capitalises its errors, and these begin with a file's name.
    let import = import.map_err(|error| match &batch.files[..] {
        [(name, _)] if error.message.starts_with(name) => {
            PageError { message: format!("in {}", error.message), ..error }
        }
        _ => error,
    })?;
    let mut imports = app.imports();
    let merged = batch.merge(app, &import)?;
    Ok(report(app, imports.last.insert(batch), &import, &merged).into())
}

/// Imports the last files again, toggling whether one of their creatures is a mount.
pub fn make_mount(app: &App, request: &Request) -> PageResult {
    let creature = request.need("creature")?;
    again(app, request, |batch| {
        batch.options.mounts.retain(|mount| mount != creature);
        batch
            .options
            .mounts
            .extend((request.get("mount") == Some("true")).then(|| creature.into()));
    })
}

/// Imports the last files again, toggling whether they replace the entries that the catalogue had.
pub fn update(app: &App, request: &Request) -> PageResult {
    again(app, request, |batch| batch.updates = request.get("update") == Some("true"))
}

fn again(app: &App, request: &Request, change: impl FnOnce(&mut Batch)) -> PageResult {
    let (file, mut imports) = (request.need("file")?, app.imports());
    let batch = imports.last.as_mut().filter(|batch| batch.name == file);
    let batch = batch.ok_or_else(|| InputError::new("drop that file on the page again first"))?;
    let before = batch.options.clone();
    change(batch);
    let import = batch.read().inspect_err(|_| batch.options = before)?;
    let merged = batch.merge(app, &import)?;
    Ok(report(app, batch, &import, &merged).into())
}

/// The file as an encounter or a catalogue, if it is meant as one.
pub fn own_document(name: &str, bytes: &[u8]) -> Option<Result<Document, InputError>> {
    let source = SourceText::decode(name, bytes);
    let names_ruleset = |source: &SourceText| match serde_json::from_str::<Values>(&source.text) {
        Ok(json) => json.contains_key("ruleset") && !json.contains_key("creatures"),
        Err(_) => source
            .text
            .lines()
            .filter_map(|line| line.split_once('='))
            .any(|(key, _)| fold(key) == "ruleset"),
    };
    let is_meant =
        name.to_lowercase().ends_with(".toml") || source.as_deref().is_ok_and(names_ruleset);
    is_meant.then(|| Document::parse(&source?, &books()))
}

fn as_import(catalogue: &Document) -> Import {
    let entries = catalogue.entries.iter().map(|(kind, entry)| (*kind, entry.values.clone()));
    let (weapons, creatures): (Vec<_>, Vec<_>) =
        entries.partition(|(kind, _)| *kind == Kind::Weapon);
    let weapons = weapons.into_iter().map(|(_, values)| values).collect();
    Import {
        book: catalogue.book,
        format: CATALOGUE,
        notices: Vec::new(),
        creatures,
        weapons,
        skipped: Vec::new(),
        unused: Vec::new(),
    }
}

const CATALOGUE: &str = "destrier catalogue";

impl Batch {
    pub fn new(files: Vec<File>) -> Self {
        let name = match &files[..] {
            [(only, _)] => only.clone(),
            files => format!("Your choice of {} files", files.len()),
        };
        Self { name, files, ..Self::default() }
    }

    /// Takes pasted stat blocks as the GM has corrected them.
    pub fn of_corrected(import: Import, updates: bool) -> Self {
        Self { name: PASTED.to_owned(), corrected: Some(import), updates, ..Self::default() }
    }

    /// Reads the files. Stat blocks that fit either ruleset are read for the `fallback` one. A
    /// beast is a mount if it is among `mounts`, or was imported as one before.
    pub fn read_for(
        &mut self,
        app: &App,
        fallback: Option<&str>,
        mounts: &BTreeSet<String>,
    ) -> Result<Import, PageError> {
        let import = self.read().or_else(|error| {
            self.options.ruleset = fallback.and_then(|name| Some(book(name).ok()?.name));
            self.options.ruleset.and_then(|_| self.read().ok()).ok_or(error)
        })?;
        let catalogue = app.opening.home.shared_catalogue(import.book)?;
        let has = |kind, name: &str| catalogue.own(kind, name).is_some();
        let is_mount = |name: &String| {
            mounts.contains(name) || (has(Kind::Mount, name) && !has(Kind::Fighter, name))
        };
        let fighters = import.creatures.iter().filter(|(kind, _)| *kind == Kind::Fighter);
        self.options.mounts =
            fighters.map(|(_, values)| label_of(values)).filter(is_mount).collect();
        if self.options.mounts.is_empty() {
            return Ok(import);
        }
        Ok(self.read().unwrap_or_else(|_| {
            self.options.mounts.clear();
            import
        }))
    }

    fn read(&self) -> Result<Import, InputError> {
        if let Some(import) = &self.corrected {
            return Ok(import.clone());
        }
        let (mut catalogues, mut others) = (Vec::new(), Vec::new());
        for (name, bytes) in &self.files {
            match own_document(name, bytes) {
                Some(catalogue) => catalogues.push((name, as_import(&catalogue?))),
                None => others.push((name.as_str(), &bytes[..])),
            }
        }
        let mut all = match &others[..] {
            [] if !catalogues.is_empty() => catalogues.remove(0).1,
            others => import_all(others, &import_mappings(), &self.options)?,
        };
        catalogues.into_iter().for_each(|(name, catalogue)| all.take_in(name, catalogue));
        Ok(all)
    }

    /// Merges `import` into the data folder's catalogue in place of this batch's last import,
    /// unless the GM has edited the catalogue since. Either all of that happens or none.
    fn merge(&mut self, app: &App, import: &Import) -> Result<Merged, PageError> {
        let (home, book, _drafting) = (&app.opening.home, import.book, app.drafting());
        let path = home.imported(book)?;
        let now = home.catalogue_text(&path)?.text.clone();
        let before = self
            .change
            .as_ref()
            .filter(|(_, after)| *after == now)
            .map_or(&now, |(before, _)| before)
            .clone();
        let name = path.display().to_string();
        let old = SourceText::new(&name, &before);
        let merged = if self.updates { import.update(&old) } else { import.merge_into(&old) }?;

        if merged.text != now {
            let mut collection = Collection::open(app, book)?;
            let had = collection.catalogue.clone();
            collection.rewrite(&[(path, merged.text.clone())])?;
            let has = collection.catalogue.clone();
            // The GM can then get a replaced entry back with Undo on its sheet.
            let replaced =
                merged.updated.iter().flat_map(|name| Kind::ALL.map(|kind| (kind, name)));
            let back = replaced.filter_map(|(kind, name)| {
                Some(difference(book, kind, has.own(kind, name)?, &had.own(kind, name)?.values))
            });
            let back: Vec<_> = back.filter(|edit| !edit.values.is_empty()).collect();
            if !back.is_empty() {
                collection.remember(back)?;
            }
        }
        self.change = Some((before, merged.text.clone()));
        Ok(merged)
    }
}

fn report(app: &App, batch: &Batch, import: &Import, merged: &Merged) -> Markup {
    let fits_the_fight = app
        .open_fight()
        .as_ref()
        .is_some_and(|open_fight| open_fight.game.fight().book().name == import.book.name);
    let home = &app.opening.home;
    let (catalogue, path) = (home.shared_catalogue(import.book).ok(), home.imported(import.book));
    let path = path.map(|path| path.display().to_string()).unwrap_or_default();
    let is_shadowed = |kind, name: &str| {
        let spot = catalogue.as_ref().and_then(|all| all.own(kind, name)?.spot_of("name"));
        spot.is_some_and(|spot| spot.source.name != path)
    };
    let creature = |(kind, values): &(Kind, Values)| {
        let name = &*label_of(values);
        let assumed = values.get("assumed").and_then(Value::as_array).into_iter().flatten();
        let assumed: Vec<_> =
            assumed.filter_map(Value::as_str).map(|key| key.replace('_', " ")).collect();
        let is_mount = *kind == Kind::Mount;
        let can_change = import.format != CATALOGUE
            && batch.corrected.is_none()
            && (!is_mount || batch.options.mounts.iter().any(|mount| mount == name));
        let toggle = [
            ("file", batch.name.clone()),
            ("creature", name.to_owned()),
            ("mount", (!is_mount).to_string()),
        ];
        html! {
            li {
                div {
                    b { (name) } @if *kind != Kind::Fighter { " " span.tag { (kind.word()) } }
                    @if merged.kept.iter().any(|kept| kept == name) { " " span.tag { "kept as you had it" } }
                    @if merged.updated.iter().any(|updated| updated == name) { " " span.tag { "replaced" } }
                    @if is_shadowed(*kind, name) { p.warning { "You have another entry with this name, which is used instead. Rename that one in My characters to use both." } }
                    @if !assumed.is_empty() { p.small-print { "Assumed, for you to check: " (assumed.join(", ")) } }
                }
                @if can_change {
                    button type="button" data-post=(link("/file/mount", toggle)) aria-pressed=(is_mount) aria-label={ "As a mount: " (name) } { "As a mount" }
                }
                @if fits_the_fight && kind.is_creature() {
                    button.in-fight type="button" data-get=(link("/tool", [("verb", "add"), (if is_mount { add::RIDING } else { add::ENTRY }.label, name)])) aria-label={ "Add " (name) } { "Add" }
                }
            }
        }
    };
    let body = html! {
        p {
            b { (batch.name) } @if batch.corrected.is_none() { " (" (import.format) ")" } " has " (counted(import.creatures.iter().filter(|(kind, _)| kind.is_creature()).count(), "creature", "creatures"))
            " and " (counted(import.weapons.len(), "weapon", "weapons")) ". "
            (counted(merged.added.len(), "entry is", "entries are")) " new to your catalogue for " (import.book.title) "."
        }
        (remarks(import, import.skipped.len() <= 5))
        ul.imported { @for one in import.creatures.iter().take(MOST_LISTED) { (creature(one)) } }
        (more(import.creatures.len()))
        div.actions.pinned {
            button.primary type="button" data-close { "Done" }
            @if batch.corrected.is_none() && (batch.updates || !merged.kept.is_empty()) {
                @let toggle = [("file", batch.name.clone()), ("update", (!batch.updates).to_string())];
                button type="button" data-post=(link("/file/update", toggle)) aria-pressed=(batch.updates) { "Replace what I had" }
            }
            button type="button" data-post=(link("/build/drafts", [("ruleset", import.book.name), ("change", "new")])) { "Build a new fight" }
        }
    };
    frame::dialog("Imported", &body)
}

/// What the GM should know of an import, and what it skipped.
pub fn remarks(import: &Import, is_open: bool) -> Markup {
    html! {
        @for notice in &import.notices { p.warning { (notice) } }
        @if !import.unused.is_empty() {
            details.fold {
                summary { (counted(import.unused.len(), "piece of the text wasn't", "pieces of the text weren't")) " used" }
                ul.ledger { @for piece in import.unused.iter().take(MOST_LISTED) { li { span { b { (piece.name) } ", line " (piece.line) ": " (piece.text) } } } }
                (more(import.unused.len()))
            }
        }
        @if !import.skipped.is_empty() {
            details.fold open[is_open] {
                summary { (counted(import.skipped.len(), "thing was", "things were")) " skipped" }
                ul.ledger { @for one in import.skipped.iter().take(MOST_LISTED) { li { span { b { (one.name) } ": " (plainly(&one.reason)) } } } }
                (more(import.skipped.len()))
            }
        }
    }
}

fn more(count: usize) -> Markup {
    html! { @if count > MOST_LISTED { p.small-print { "And " (count - MOST_LISTED) " more." } } }
}
