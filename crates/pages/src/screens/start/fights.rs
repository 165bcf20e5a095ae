//! The list of saved fights: searching it, renaming, and the bin.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use destrier_engine::text::{counted, listed, printable};
use destrier_engine::{InputError, limits};
use destrier_referee::{FightLabel, FightQuery, Listing, Recent, SideSummary, book};
use destrier_session::SessionError;
use maud::{Markup, html};

use crate::app::App;
use crate::http::{PageError, PageResult, Request, link};
use crate::parts::{frame, notice, prose};

/// The first page is short, so that the ways to begin a fight stay in view.
const FIRST_PAGE: usize = 6;
const PAGE: usize = 30;

/// Which part of the list is on the screen. Every button in it passes that on.
#[derive(Clone, Copy, Default)]
pub struct View<'a> {
    words: &'a str,
    binned: bool,
    from: usize,
}

impl<'a> View<'a> {
    pub fn of(request: &'a Request) -> Self {
        Self {
            words: request.get("q").unwrap_or_default(),
            binned: request.get("bin").is_some(),
            from: request.get("from").and_then(|from| from.parse().ok()).unwrap_or(0),
        }
    }

    pub fn is_first(self) -> bool {
        self.words.is_empty() && !self.binned && self.from == 0
    }

    pub fn listing(self, app: &App) -> Listing {
        let Self { words, binned, from } = self;
        let most = if self.is_first() { FIRST_PAGE } else { PAGE };
        app.opening.home.fights(FightQuery { words, binned, from, most })
    }

    fn route(self, path: &str, fields: &[(&str, &str)]) -> String {
        let from = if self.from > 0 { self.from.to_string() } else { String::new() };
        let own = [("q", self.words), ("bin", if self.binned { "1" } else { "" }), ("from", &from)];
        link(path, own.iter().chain(fields).copied().filter(|(_, value)| !value.is_empty()))
    }
}

/// Draws the list of fights with its search box, or nothing if there is no fight to list.
pub fn section(app: &App, view: View<'_>, listing: &Listing) -> Markup {
    let has_fights = !listing.fights.is_empty() || unsaved_title(app, view).is_some();
    html! {
        @if !view.is_first() || has_fights || listing.in_the_bin > 0 {
            section.collection aria-labelledby="saved" {
                header {
                    h2 #saved { @if view.binned { "The bin" } @else { "Go on with a fight" } }
                    form action="/start/search" role="search" data-slow {
                        @if view.binned { input type="hidden" name="bin" value="1"; }
                        input type="search" name="q" value=(view.words) data-preview="/start/search" autocomplete="off"
                            aria-label="Search the fights" placeholder="Search by name, fighter, horse or side";
                    }
                }
                (list(app, view, listing))
            }
        }
    }
}

pub fn search(app: &App, request: &Request) -> PageResult {
    Ok(listed_again(app, request, &html! {}).into())
}

pub fn rename_dialog(app: &App, request: &Request) -> PageResult {
    let (file, path) = picked(app, request)?;
    let body = html! {
        form.tool action=(View::of(request).route("/start/rename", &[("file", file)])) data-clear data-guarded {
            div.control {
                label for="fight-name" { "Name" }
                input #fight-name name="name" value=[request.get("title")] maxlength=(limits::NAME_CHARS) autocomplete="off";
                p.help { "Leave this blank to go back to the original title." }
            }
            div.actions { button.primary { "Rename" } }
        }
        p.small-print { "It is saved in " (app.whereabouts(&path)) "." }
    };
    Ok(frame::dialog("Rename the fight", &body).into())
}

pub fn rename(app: &App, request: &Request) -> PageResult {
    let (file, path) = picked(app, request)?;
    let mut name = request.get("name").map(|name| printable(name).into_owned());
    if name.as_ref().is_some_and(|name| name.chars().count() > limits::NAME_CHARS) {
        let why = format!("a name has at most {} characters", limits::NAME_CHARS);
        return Err(InputError::new(why).into());
    }
    let swap = |label: &mut FightLabel| std::mem::swap(&mut label.name, &mut name);
    app.opening.home.relabel([(file.to_owned(), swap)])?;
    // A fight takes its name as it is opened.
    while_closed(app, &path, || Ok(()))?;
    let undo = [("file", file), ("name", name.as_deref().unwrap_or_default())];
    let undo = View::of(request).route("/start/rename", &undo);
    Ok(listed_again(app, request, &done("The fight is renamed.", &undo)).into())
}

pub fn delete(app: &App, request: &Request) -> PageResult {
    let (file, path) = picked(app, request)?;
    app.opening.home.relabel([(file.to_owned(), |label: &mut FightLabel| label.binned = true)])?;
    let undo = View::of(request).route("/start/undelete", &[("file", file)]);
    let done = done("The fight is in the bin.", &undo);
    if !close_if_open(app, &path)? {
        return Ok(listed_again(app, request, &done).into());
    }
    app.announce();
    Ok(html! { (super::page_at(app, View::of(request))) (done) }.into())
}

pub fn undelete(app: &App, request: &Request) -> PageResult {
    let (file, _) = picked(app, request)?;
    app.opening.home.relabel([(file.to_owned(), |label: &mut FightLabel| label.binned = false)])?;
    let done = notice::news(&html! { p { "The fight is back in the list." } });
    Ok(listed_again(app, request, &done).into())
}

fn picked<'a>(app: &App, request: &'a Request) -> Result<(&'a str, PathBuf), InputError> {
    let file = request.need("file")?;
    let path = app.opening.home.fight_file(file);
    Ok((file, path.ok_or_else(|| InputError::new("that isn't one of the saved fights"))?))
}

/// Does `work` on a saved fight's file. If that fight is open, it is closed first and reopened
/// afterwards.
pub fn while_closed(
    app: &App,
    path: &Path,
    work: impl FnOnce() -> Result<(), SessionError>,
) -> Result<(), PageError> {
    let was_open = close_if_open(app, path)?;
    let outcome = work();
    if was_open {
        app.put_on_table(app.opening.file(path).inspect_err(|_| app.announce())?)?;
    }
    Ok(outcome?)
}

/// Closes the fight in that file, and returns whether it was open.
fn close_if_open(app: &App, path: &Path) -> Result<bool, PageError> {
    let mut on_table = app.open_fight();
    if let Some(open_fight) = on_table.as_mut().filter(|open_fight| open_fight.is_in(path)) {
        // Saving may find that the file is no longer this fight's.
        open_fight.save()?;
    }
    Ok(on_table.take_if(|open_fight| open_fight.is_in(path)).is_some())
}

fn done(what: &str, undo: &str) -> Markup {
    notice::news(&html! { span { (what) } button type="button" data-post=(undo) { "Undo" } })
}

fn listed_again(app: &App, request: &Request, notice: &Markup) -> Markup {
    let view = View::of(request);
    html! { (list(app, view, &view.listing(app))) (notice) }
}

/// Returns the title of the open fight if that has no file yet, and so is in no [`Listing`].
/// Only the first page of the list shows it.
fn unsaved_title(app: &App, view: View<'_>) -> Option<String> {
    let open_fight = app.open_fight();
    let game = &open_fight.as_ref()?.game;
    (view.is_first() && !game.is_saved()).then(|| frame::title(game).to_owned())
}

fn list(app: &App, view: View<'_>, listing: &Listing) -> Markup {
    let page = |from| View { from, ..view }.route("/start", &[]);
    let unsaved = unsaved_title(app, view);
    html! {
        div #findings {
            @if listing.fights.is_empty() && unsaved.is_none() {
                p.blank role="status" {
                    @if !view.words.is_empty() { "No fight here has all those words." }
                    @else if view.binned && view.from == 0 { "The bin is empty." }
                    @else { "There are no fights here." }
                }
            } @else {
                ul.tiles {
                    @if let Some(title) = &unsaved {
                        li { a.tile.unplayed href="/" { b { (title) } span { "Open now. It will be saved as soon as anything happens in it." } } }
                    }
                    @for (place, fight) in listing.fights.iter().enumerate() {
                        li.saved.newest[place == 0 && view.is_first() && unsaved.is_none()] { (saved(app, view, fight)) }
                    }
                }
            }
            nav.actions aria-label="More fights" {
                @if view.from > 0 { a.button href=(page(view.from.saturating_sub(PAGE))) { "Newer fights" } }
                @if listing.has_older { a.button href=(page(view.from + listing.fights.len())) { "Older fights" } }
                span.grow {}
                @if view.binned {
                    a.button href="/start" { "Back to the list" }
                } @else if listing.in_the_bin > 0 {
                    a.button href="/start?bin=1" { "The bin (" (listing.in_the_bin) ")" }
                }
            }
        }
    }
}

fn saved(app: &App, view: View<'_>, fight: &Recent) -> Markup {
    let file = fight.path.file_name().unwrap_or_default().to_string_lossy();
    let route = |path| view.route(path, &[("file", &file)]);
    let about = html! {
        b { (fight.title) }
        @if let Some(summary) = &fight.summary {
            span.who { (summary.sides.iter().map(company).collect::<Vec<_>>().join(" against ")) }
            (prose::dotted([
                book(&fight.ruleset).map_or(&*fight.ruleset, |book| book.title),
                &format!("Round {}", summary.round),
                &summary.outcome.words(),
            ]))
        } @else {
            span { "It can't be read. Open it to see why." }
        }
    };
    html! {
        @if view.binned {
            div.tile { (about) }
        } @else {
            button.tile type="button" data-post=(link("/start/resume", [("file", &file)])) { (about) }
        }
        footer {
            span.grow title=(fight.age(app.edge.now())) { (date(fight.modified)) }
            @if view.binned {
                button.quiet type="button" data-post=(route("/start/undelete")) aria-label={ "Bring back " (fight.title) } { "Bring back" }
            } @else {
                button.quiet type="button" aria-label={ "Rename " (fight.title) }
                    data-get=(view.route("/start/rename", &[("file", &file), ("title", &fight.title)])) { "Rename" }
                button.quiet type="button" data-post=(route("/start/delete")) aria-label={ "Delete " (fight.title) } { "Delete" }
            }
        }
    }
}

fn company(SideSummary { named, others }: &SideSummary) -> String {
    let others = (*others > 0).then(|| counted(others, "other", "others"));
    listed(named.iter().chain(&others), "and")
}

/// Draws the date in UTC. The page's script then shows it in the reader's time zone.
fn date(time: SystemTime) -> Markup {
    // `httpdate` panics outside the years that it can write.
    let (first, span) = (SystemTime::UNIX_EPOCH, Duration::from_secs(u32::MAX.into()));
    let text = httpdate::fmt_http_date(time.clamp(first, first + span));
    let day: Vec<_> = text.split(' ').skip(1).take(3).collect();
    html! { local-date data-time=(text) { (day.join(" ")) } }
}
