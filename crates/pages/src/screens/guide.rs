//! A newcomer's first fight: the start screen offers one, and a line in the panel says what to tap
//! next. After a charge the line points to the builder.

use destrier_engine::events::Event;
use destrier_engine::report::Account;
use destrier_referee::{FightQuery, Listing, books};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::fight;
use super::panel::{TurnPanel, nearest_foes};
use crate::app::App;
use crate::http::{Endpoint, PageResult, Request, link};
use crate::parts::cast::CastMember;
use crate::parts::question;
use crate::sight::Sight;

const FILE: &str = "guide";
const CHARGE: &str = "charge";
/// The line looks for a charge among only this many riders, and this many foes of each.
const MOST_TRIED: usize = 6;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Charge,
    Build,
    Done,
}

/// How far the GM has got. There is no such file until a first fight is started with the guide.
#[derive(Serialize, Deserialize)]
struct Progress {
    stage: Stage,
}

fn stage(app: &App) -> Option<Stage> {
    app.ui_store.read(FILE).map(|Progress { stage }| stage)
}

fn set_stage(app: &App, stage: Stage) {
    // Full storage mustn't stop play for the sake of a line of help.
    let _ = app.ui_store.write(FILE, &Progress { stage });
}

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    Some(match (method, path) {
        ("POST", "guide/begin") => Endpoint::quick(begin),
        ("POST", "guide/end") => Endpoint::quick(|app, request| {
            end(app);
            fight::panel(app, request)
        }),
        _ => return None,
    })
}

/// Whether the GM has yet to ride a first charge. `fights` is the first page of the saved fights.
pub fn is_newcomer(app: &App, fights: &Listing) -> bool {
    let has_no_fights = fights.fights.is_empty() && fights.in_the_bin == 0;
    stage(app).map_or(has_no_fights, |stage| stage == Stage::Charge)
}

pub fn is_running(app: &App) -> bool {
    stage(app).is_some_and(|stage| stage != Stage::Done)
}

pub fn end(app: &App) {
    if is_running(app) {
        set_stage(app, Stage::Done);
    }
}

/// Starts an example, with the line of help if the GM is still a newcomer.
fn begin(app: &App, request: &Request) -> PageResult {
    let first_page = FightQuery { words: "", binned: false, from: 0, most: 1 };
    let is_wanted = is_newcomer(app, &app.opening.home.fights(first_page));
    let reply = super::start::example(app, request)?;
    if is_wanted {
        set_stage(app, Stage::Charge);
    }
    Ok(reply)
}

/// Draws the start screen's offer of a first fight in each game.
pub fn welcome() -> Markup {
    html! {
        section.welcome aria-labelledby="welcome" {
            h2 #welcome { "New here? Pick your game, and ride a charge" }
            div.first-fights { @for book in books() {
                button.primary type="button" data-post=(link("/guide/begin", [("name", book.first_fight.example)])) {
                    b { "Try " (book.title) } " " span { (book.first_fight.game) }
                }
            } }
        }
    }
}

/// Draws the line of help that goes above `panel`, if the viewer is a GM who still needs one.
pub fn line(app: &App, sight: &Sight, panel: &TurnPanel) -> Option<Markup> {
    let game = &sight.for_the_gm()?.game;
    let stage = stage(app).filter(|stage| *stage != Stage::Done)?;
    let is_over = sight.ending().is_some() || fight::is_decided(sight);
    let words = if stage == Stage::Charge && !is_over && !game.accounts().any(is_a_charge) {
        next_tap(sight, panel)?
    } else {
        if stage == Stage::Charge {
            set_stage(app, Stage::Build);
        }
        let has_just_charged = game.accounts().next_back().is_some_and(is_a_charge);
        if !(is_over || has_just_charged)
            || sight.so_far().is_some()
            || panel.has_a_tapped_fighter()
        {
            return None;
        }
        html! {
            @if is_over { "Ready for more? " } @else { "Every turn is played like that. Play on, or " }
            a href=(link("/build", [("ruleset", sight.book().name)])) { "Build a fight" } " of your own."
        }
    };
    Some(html! {
        div #guide {
            p role="status" { (words) }
            button.quiet type="button" data-post="/guide/end" aria-label="Dismiss this help" { "Dismiss" }
        }
    })
}

fn is_a_charge(account: &Account) -> bool {
    // A charge that the mount refuses has no event, and one among several commands has no verb.
    account.verb == CHARGE || account.events.iter().any(|it| matches!(it, Event::Charged { .. }))
}

fn next_tap(sight: &Sight, panel: &TurnPanel) -> Option<Markup> {
    if sight.so_far().is_some() {
        return sight.question().filter(question::can_roll_the_rest).map(|_| {
            html! { "Tap " b { "Roll the rest" } " to finish in one go, or answer each question yourself." }
        });
    }
    let Some(who) = panel.who().and_then(|who| sight.cast.get(who)) else {
        let due = sight.turn.due.iter().filter_map(|name| sight.cast.get(name));
        let riders = due.filter(|one| one.card.on.is_some() && one.card.unit.is_none());
        let favoured = riders.clone().filter(|one| one.name() == sight.book().first_fight.rider);
        let rider =
            favoured.chain(riders).take(MOST_TRIED).find(|one| foe_to_charge(sight, one).is_some());
        return rider.map(
            |rider| html! { "To ride your first charge, tap " b { (rider.name()) } " on the map." },
        );
    };
    // A unit's panel has orders in place of actions.
    if who.card.unit.is_some() {
        return None;
    }
    let name = who.name();
    Some(match panel.target() {
        Some(target) => match sight.allowed_plan(name, target, CHARGE) {
            Some(label) => html! { "Each action shows its odds. Tap " b { (label) } "." },
            None => {
                html! { (name) " can't charge " (target) " just now. Tap another foe, or tap " b { (name) } " to start again." }
            }
        },
        None => match foe_to_charge(sight, who) {
            Some(foe) => {
                html! { "Now tap a foe for " (name) " to charge, such as " b { (foe.name()) } "." }
            }
            None if panel.has_a_tapped_fighter() => {
                html! { (name) " can't charge just now. Tap " b { (name) } " again, and then a rider." }
            }
            None => {
                html! { (name) " can't charge just now. Take any action, and wait for a rider's turn." }
            }
        },
    })
}

fn foe_to_charge<'a>(sight: &'a Sight, who: &CastMember) -> Option<&'a CastMember> {
    let foes = nearest_foes(sight, who).into_iter().filter(|foe| !foe.card.hidden);
    foes.take(MOST_TRIED).find(|foe| sight.allowed_plan(who.name(), foe.name(), CHARGE).is_some())
}
