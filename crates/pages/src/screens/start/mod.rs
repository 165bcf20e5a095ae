//! The start screen: go on with a fight, or begin one.

pub mod arrival;
mod backup;
mod fights;
mod restore;

use std::path::PathBuf;

use destrier_encounter::Document;
use destrier_engine::{Example, InputError, Rulebook, SourceText};
use destrier_referee::{Opening, Saving, books};
use destrier_session::{MOST_BYTES, SessionError};
use maud::{Markup, html};

use super::guide;
use crate::app::App;
use crate::http::{Endpoint, PageError, PageResult, Reply, Request, Work, link};
use crate::open_fight::OpenFight;
use crate::open_fight::settings::FightFile;
use crate::parts::figure;
use crate::parts::{frame, notice, prose, site};
use crate::sight::Role;
use fights::View;

pub const TITLE: &str = "Start";
const DATES: &str = include_str!("../../../assets/scripts/dates.js");

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    Some(match (method, path) {
        ("GET", "start") => Endpoint::quick(screen),
        ("POST", "start/example") => Endpoint::quick(example),
        ("POST", "start/resume") => Endpoint::quick(resume),
        ("POST", "start/recover") => Endpoint::quick(recover),
        // The first search reads every fight.
        ("POST", "start/search") => Endpoint::slow(Work::Odds, fights::search),
        ("GET", "start/rename") => Endpoint::quick(fights::rename_dialog),
        ("POST", "start/rename") => Endpoint::quick(fights::rename),
        ("POST", "start/delete") => Endpoint::quick(fights::delete),
        ("POST", "start/undelete") => Endpoint::quick(fights::undelete),
        ("GET", "start/backup") => Endpoint::slow(Work::Upload, backup::download),
        ("POST", "start/restore") => Endpoint::slow(Work::Upload, restore::restore),
        ("GET", "start/dates.js") => {
            Endpoint::quick(|_, _| Ok(Reply::Asset { kind: "text/javascript", text: DATES }))
        }
        _ => return None,
    })
}

pub fn screen(app: &App, request: &Request) -> PageResult {
    Ok(Reply::Screen(TITLE.to_owned(), page_at(app, View::of(request))))
}

pub fn page(app: &App) -> Markup {
    page_at(app, View::default())
}

fn page_at(app: &App, view: View<'_>) -> Markup {
    let has_fight = app.open_fight().is_some();
    let listing = view.listing(app);
    let is_newcomer = view.is_first() && guide::is_newcomer(app, &listing);
    let opener = if is_newcomer { "/guide/begin" } else { "/start/example" };
    html! {
        // With no fight open, the stamp makes this page follow a fight that another tab resumes.
        div #app .page data-files data-stamp=[(!has_fight).then(|| app.stamp())] {
            main.start {
                header.hero {
                    div.piece.side-0 { (figure::lancer()) }
                    div { h1 { "destrier" } p { "A referee for fights on horseback." } }
                    div.actions {
                        @if has_fight { (frame::back_to_the_fight()) }
                        a.button href="/characters" { "My characters" }
                        a.button href="/parties" { "Parties" }
                        a.button href="/rules" { "The rules" }
                        (frame::file_button("Open a file"))
                        button type="button" data-get="/paste" { "Paste a stat block" }
                    }
                }
                @if app.is_site() { (site::new_version()) (site::eviction()) }
                @if is_newcomer { (guide::welcome()) }
                (fights::section(app, view, &listing))
                @for book in books() { (ways_to_begin(book, opener)) }
                section aria-labelledby="backup" {
                    h2 #backup { "Backup" }
                    p.hint { "One file holds your fights, characters, parties and drafts. Restoring it adds what is missing, and overwrites nothing." }
                    @let left_out = backup::left_out(&app.opening.home);
                    @if !left_out.is_empty() {
                        p.fault { span { "Backups skip symbolic links, and files whose paths are odd or very long. Left out: " b { (restore::first_few(&left_out)) } } }
                    }
                    div.actions {
                        a.button href="/start/backup" download[app.is_site()] { "Back up everything" }
                        (frame::file_button("Restore a backup"))
                    }
                }
                p.small-print { "Drop an encounter, a saved fight, a backup or a file of stat blocks anywhere on this page." }
                @if app.is_site() { (site::about()) }
                p.small-print { "The games belong to their publishers. destrier is an unofficial aid, and you need their books to play." }
            }
            script type="module" src="/start/dates.js" {}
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

/// Returns the saved fight that a request names. A request can't lead to any other file.
fn picked(app: &App, request: &Request) -> Result<PathBuf, InputError> {
    let path = match request.get("of") {
        Some(revision) => {
            let file = revision.parse().ok().and_then(|of| FightFile::of(of, &app.ui_store));
            file.map(|file| file.path)
        }
        None => app.opening.home.fight_file(request.need("file")?),
    };
    path.ok_or_else(|| InputError::new("that isn't one of the saved fights"))
}

/// Tells a page that the fight which it was showing is no longer open.
pub fn change_of_fight(on_table: Option<&OpenFight>, request: &Request) -> Option<Markup> {
    let revision = request.get("revision")?.parse().ok()?;
    match on_table {
        Some(open_fight) if open_fight.has_had(revision) => None,
        Some(open_fight) => Some(html! {
            p { "Another fight is open now: " (frame::title(&open_fight.game)) "." }
        }),
        None => Some(html! { p { "No fight is open now." } }),
    }
}

/// Draws the notice that the fight has changed, with a button for the GM to reopen the page's own.
pub fn way_back(app: &App, on_table: Option<&OpenFight>, request: &Request) -> Option<Markup> {
    let change = change_of_fight(on_table, request)?;
    let revision = request.get("revision")?.parse().ok()?;
    let own = FightFile::of(revision, &app.ui_store).filter(|_| request.role == Role::Gm);
    Some(notice::news(&html! {
        (change)
        @if let Some(own) = own {
            p { "The fight that this tab was showing is saved." }
            button type="button" data-post=(link("/start/resume", [("of", revision)])) { "Go back to " (own.title) }
        }
    }))
}

/// Says why a file didn't open as a saved fight. The error gets a button if the file is a backup,
/// or if its undamaged start can be recovered.
pub fn with_recovery(app: &App, error: SessionError, name: &str, bytes: Vec<u8>) -> PageError {
    if backup::begins(&bytes) {
        return restore::offer(app, name, bytes);
    }
    let trial = Opening { saving: Saving::Never, ..app.opening.clone() }.recover(name, &bytes);
    let (Ok((_, Some(damage))), SessionError::Input(_)) = (trial, &error) else {
        return error.into();
    };
    *app.damaged() = Some((name.to_owned(), bytes));
    let message = format!(
        "the file {name} is damaged at line {}. Everything before that line can be recovered into a copy.",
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
        "This is a copy of {name}, up to where the damage begins. The damaged file is unchanged."
    ));
    app.put_on_table(opened)
}

/// Draws a game's tiles. An example's tile posts to `opener`.
fn ways_to_begin(book: &'static Rulebook, opener: &str) -> Markup {
    html! {
        section aria-label=(book.title) {
            h2 { (book.title) }
            div.tiles {
                a.tile.build href=(link("/build", [("ruleset", book.name)])) {
                    b { "Build a fight" } span { "Pick fighters and mounts from the catalogue, then arm and place them." }
                }
                @for example in book.examples {
                    button.tile type="button" data-post=(link(opener, [("name", example.name)])) {
                        b { (example_title(book, example)) } span { (prose::coded(example.about)) }
                    }
                }
            }
        }
    }
}

pub fn example_title(book: &'static Rulebook, example: &Example) -> String {
    let document = Document::parse(&SourceText::new(example.name, example.text), &[book]);
    let title = document.map(|document| document.title).ok().filter(|title| !title.is_empty());
    title.unwrap_or_else(|| prose::label(example.name))
}
