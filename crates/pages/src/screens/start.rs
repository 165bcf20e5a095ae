//! The start screen: go on with a fight, or begin one.

use std::path::PathBuf;

use destrier_encounter::Document;
use destrier_engine::{Example, InputError, Rulebook, SourceText};
use destrier_referee::{Opening, Recent, Saving, book, books};
use destrier_session::{MOST_BYTES, SessionError};
use maud::{Markup, html};

use crate::app::App;
use crate::http::{PageError, PageResult, Reply, Request, Route, link};
use crate::open_fight::{FightFile, OpenFight};
use crate::parts::figure;
use crate::parts::{frame, notice, prose};

pub const TITLE: &str = "Start";
const MOST_RECENT: usize = 30;
/// The rest are folded away.
const SHOWN_RECENT: usize = 4;

pub fn route(method: &str, path: &str) -> Option<Route> {
    Some(match (method, path) {
        ("GET", "start") => Route::quick(screen),
        ("POST", "start/example") => Route::quick(example),
        ("POST", "start/resume") => Route::quick(resume),
        ("POST", "start/recover") => Route::quick(recover),
        _ => return None,
    })
}

pub fn screen(app: &App, _: &Request) -> PageResult {
    Ok(Reply::Screen(TITLE.to_owned(), page(app)))
}

pub fn page(app: &App) -> Markup {
    let recent = app.opening.home.recent(MOST_RECENT);
    let (shown, older) = recent.split_at(recent.len().min(SHOWN_RECENT));
    let has_fight = app.open_fight().is_some();
    html! {
        // In place of the fight after a restart, it waits for that to be resumed in any tab.
        div #app .page data-files data-stamp=(app.stamp()) {
            main.start {
                header.hero {
                    div.piece.side-0 { (figure::lancer()) }
                    div { h1 { "destrier" } p { "A referee for fights on horseback." } }
                    div.actions {
                        @if has_fight { (frame::back_to_the_fight()) }
                        (frame::file_button("Open a file"))
                        button type="button" data-get="/paste" { "Paste a stat block" }
                    }
                }
                @if !recent.is_empty() {
                    section aria-labelledby="recent" {
                        h2 #recent { "Go on with a fight" }
                        div.tiles { @for fight in shown { (saved(app, fight)) } }
                        @if !older.is_empty() {
                            details.fold { summary { "Older fights" } div.tiles { @for fight in older { (saved(app, fight)) } } }
                        }
                    }
                }
                @for book in books() { (ways_to_begin(book)) }
                p.small-print { "Drop an encounter, a saved fight or a file of stat blocks anywhere on the table." }
            }
        }
    }
}

pub fn example(app: &App, request: &Request) -> PageResult {
    app.put_on_table(app.opening.example(request.need("name")?)?)
}

pub fn resume(app: &App, request: &Request) -> PageResult {
    let path = picked(app, request)?;
    if app.open_fight().as_ref().is_some_and(|open_fight| open_fight.is_in(&path)) {
        return Ok(Reply::Go("/"));
    }
    let opened = app.opening.file(&path).map_err(|error| {
        let bytes = app.opening.home.store.read(&path, MOST_BYTES).unwrap_or_default();
        with_recovery(app, error, &path.file_name().unwrap_or_default().to_string_lossy(), bytes)
    });
    app.put_on_table(opened?)
}

/// A request only picks a recent fight or one that was on the table, so it leads to no other file.
fn picked(app: &App, request: &Request) -> Result<PathBuf, InputError> {
    let path = match request.get("file") {
        Some(name) => {
            let mut recent = app.opening.home.recent(MOST_RECENT).into_iter();
            recent.find(|fight| file_name(fight) == name).map(|fight| fight.path)
        }
        None => {
            let revision = request.need("of")?.parse().ok();
            revision
                .and_then(|revision| FightFile::of(revision, &app.ui_store))
                .map(|file| file.path)
        }
    };
    path.ok_or_else(|| InputError::new("that isn't one of the recent fights"))
}

/// For a tab that was on a fight which is no longer on the table: says so, and offers that fight.
pub fn way_back(app: &App, on_table: Option<&OpenFight>, request: &Request) -> Option<Markup> {
    let revision = request.get("revision")?.parse().ok()?;
    if on_table.is_some_and(|open_fight| open_fight.has_had(revision)) {
        return None;
    }
    let own = FightFile::of(revision, &app.ui_store);
    Some(notice::news(&html! {
        p { @if on_table.is_some() { "Another fight is on the table now." } @else { "The table has started again, with no fight on it." } }
        @if let Some(own) = own {
            p { "The one that this tab was on is saved." }
            button type="button" data-post=(link("/start/resume", [("of", revision)])) { "Go back to " (own.title) }
        }
    }))
}

/// Why a saved fight didn't open, with a button if that is damage and what is before it is sound.
pub fn with_recovery(app: &App, error: SessionError, name: &str, bytes: Vec<u8>) -> PageError {
    let trial = Opening { saving: Saving::Never, ..app.opening.clone() }.recover(name, &bytes);
    let (Ok((_, Some(damage))), SessionError::Input(_)) = (trial, &error) else {
        return error.into();
    };
    *app.damaged() = Some((name.to_owned(), bytes));
    let message = format!(
        "{name} is damaged at line {}. All before that can be recovered, in a copy.",
        damage.line
    );
    let remedy = Some(("Recover it", link("/start/recover", [("name", name)])));
    PageError { remedy, ..InputError::new(message).into() }
}

pub fn recover(app: &App, request: &Request) -> PageResult {
    let wanted = request.need("name")?;
    let damaged = app.damaged().take_if(|(name, _)| name == wanted);
    let (name, bytes) = damaged.ok_or_else(|| InputError::new("open that file again first"))?;
    let (mut opened, _) = app.opening.recover(&name, &bytes)?;
    opened.notices.push(format!(
        "This is a copy of {name}, up to its last sound step. The damaged file is as it was."
    ));
    app.put_on_table(opened)
}

fn ways_to_begin(book: &'static Rulebook) -> Markup {
    html! {
        section aria-label=(book.title) {
            h2 { (book.title) }
            div.tiles {
                a.tile.build href=(link("/build", [("ruleset", book.name)])) {
                    b { "Build a fight" } span { "Pick fighters and mounts from the catalogue, then arm and place them." }
                }
                @for example in book.examples {
                    button.tile type="button" data-post=(link("/start/example", [("name", example.name)])) {
                        b { (title(book, example)) } span { (prose::coded(example.about)) }
                    }
                }
            }
        }
    }
}

fn title(book: &'static Rulebook, example: &Example) -> String {
    let document = Document::parse(&SourceText::new(example.name, example.text), &[book]);
    let title = document.map(|document| document.title).ok().filter(|title| !title.is_empty());
    title.unwrap_or_else(|| prose::label(example.name))
}

fn saved(app: &App, fight: &Recent) -> Markup {
    html! {
        button.tile.saved type="button" data-post=(link("/start/resume", [("file", file_name(fight))])) {
            b { (fight.title) }
            span { (book(&fight.ruleset).map_or(fight.ruleset.as_str(), |book| book.title)) " · " (fight.age(app.edge.now())) }
        }
    }
}

fn file_name(fight: &Recent) -> String {
    fight.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
