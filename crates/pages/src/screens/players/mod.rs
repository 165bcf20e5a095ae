//! The players' screens: a seat's own, and the one that they only watch.

pub mod seating;
pub mod sharing;

use maud::{Markup, html};

use super::fight::{self, FightScreen};
use super::panel::Tapped;
use super::start;
use crate::app::App;
use crate::http::{PageResult, Reply, Request};
use crate::open_fight::OpenFight;
use crate::parts::{frame, map, notice, question};
use crate::sight::{Role, Sight};

pub fn view(app: &App, request: &Request) -> PageResult {
    let open_fight = app.fight_to_look_at();
    let news = news(open_fight.as_ref(), request);
    let sight = open_fight.as_ref().map(|open_fight| Sight::of(open_fight, Role::Onlooker));
    let contents = |sight: Sight| {
        html! {
            div #app .fight.players data-stamp=(app.stamp()) data-revision=(sight.revision()) {
                (frame::bar(sight.title(), sight.book().title, false, &fight::round(&sight)))
                main {
                    (fight::map_box(&map::field(&sight, None, None)))
                    div.desk {
                        section #now aria-label="Now" { @if sight.so_far().is_some() { (question::waiting(&sight)) } @else { (fight::standing(&sight)) } }
                        (fight::tabs(&sight, &[("log", "Log"), ("roster", "Roster")]))
                        (fight::log_section(&sight))
                    }
                    div.lineup { (fight::roster(&sight)) }
                    (fight::tournament(&sight))
                }
            }
        }
    };
    let screen = sight.map_or_else(|| not_yet(app, request), contents);
    Ok(Reply::Screen("The players' view".to_owned(), html! { (screen) (news) }))
}

pub fn seat(app: &App, request: &Request) -> PageResult {
    let open_fight = app.fight_to_look_at();
    let screen = open_fight
        .as_ref()
        .map(|open_fight| FightScreen::with_notices(app, open_fight, Tapped::of(request), &[]));
    let not_yet = not_yet(app, request);
    let news = news(open_fight.as_ref(), request);
    drop(open_fight);
    let title = request.role.player().unwrap_or_default().to_owned();
    Ok(Reply::Screen(title, html! { (screen.map_or(not_yet, FightScreen::render)) (news) }))
}

/// Says that another fight is open. Nobody taps the players' view, so there the next update clears
/// the notice.
fn news(on_table: Option<&OpenFight>, request: &Request) -> Markup {
    let is_refresh = request.get("revision").is_some();
    match start::change_of_fight(on_table, request) {
        Some(words) => notice::news(&words),
        None => html! { @if is_refresh && request.role.player().is_none() { (notice::none()) } },
    }
}

/// The page keeps the revision that it had, so that it is told if the next fight is another one.
fn not_yet(app: &App, request: &Request) -> Markup {
    html! {
        div #app .fight.players data-stamp=(app.stamp()) data-revision=[request.get("revision")] {
            main.dead-end { (frame::drawing("mark")) h1 { "The fight hasn't begun" } p.hint { "It will appear here as soon as it does." } }
        }
    }
}
