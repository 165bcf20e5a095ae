//! The players' view, and the GM's say over it.
//!
//! It is drawn only from a censored [`Cast`] and from [`Roll`]s. Commands and ledgers never reach
//! it, since any line of theirs may give a figure away.

use destrier_engine::report::{Account, Check};
use destrier_engine::view::Rank;
use destrier_referee::Game;
use maud::{Markup, PreEscaped, html};
use qrcode::QrCode;
use qrcode::render::svg;

use super::fight;
use crate::app::App;
use crate::http::{PageError, PageResult, Reply, Request, StatusCode, link};
use crate::log_text::subject;
use crate::open_fight::OpenFight;
use crate::parts::cast::{Cast, emblem};
use crate::parts::{card, dice, field, frame, log};

pub fn view(app: &App, _: &Request) -> PageResult {
    let open_fight = app.open_fight();
    let screen = html! {
        div #app .fight.players data-stamp=(app.stamp()) {
            @match open_fight.as_ref() {
                Some(open_fight) => (contents(open_fight)),
                None => main.dead-end { (frame::drawing("mark")) h1 { "The fight hasn't begun" } p.hint { "This page will follow it." } },
            }
        }
    };
    Ok(Reply::Screen("The players' view".to_owned(), screen))
}

fn contents(open_fight: &OpenFight) -> Markup {
    let game = &open_fight.game;
    let cast = Cast::of(game).for_players(|side| open_fight.is_shown(side));
    // A score may be a figure plus a die.
    let ranks: Vec<_> = game
        .fight()
        .ranks()
        .into_iter()
        .map(|rank| Rank { score: String::new(), ..rank })
        .collect();
    html! {
        (frame::bar(frame::title(game), game.fight().book().title, false, &fight::round(game)))
        main {
            div.theatre { (fight::order(&ranks, &cast)) (field::field(&cast)) (fight::table_facts(game)) }
            section #creatures aria-labelledby="creatures-title" {
                h2 #creatures-title .unseen { "Creatures" }
                div.scroll tabindex="0" role="group" aria-label="Cards" { (card::cards(&cast)) }
            }
            section #log aria-labelledby="log-title" {
                header { h2 #log-title { "The rolls" } }
                div.scroll.from-the-end tabindex="0" role="log" aria-label="Rolls" { div { (rolls(game, &cast)) } }
                (owed(game, &cast))
            }
        }
    }
}

fn rolls(game: &Game, cast: &Cast) -> Markup {
    let earlier = game.accounts().len().saturating_sub(log::TAIL);
    let accounts =
        game.accounts().chain(game.open().map(|open| &open.so_far)).enumerate().skip(earlier);
    let mut rolled = accounts
        .filter(|(_, account)| account.begins_round() || !account.checks.is_empty())
        .peekable();
    html! {
        @if rolled.peek().is_none() { p.blank { "No dice have been rolled yet." } }
        ol.steps { @for (number, account) in rolled {
            li.step id={ "step-" (number) } {
                @if account.begins_round() { h3.round { "Next round" } }
                @for check in &account.checks { div.check.rolled { (Roll::of(check, account, cast).made()) } }
            }
        } }
    }
}

fn owed(game: &Game, cast: &Cast) -> Markup {
    html! {
        @if let Some(open) = game.open() {
            @let roll = Roll::of(&open.pending.check, &open.so_far, cast);
            div.waiting role="status" {
                // A trait's question would name the trait.
                @if open.pending.menu.is_some() && cast.get(&open.pending.check.who).is_none_or(|who| who.is_hidden) {
                    h3 { "The GM is deciding" }
                } @else {
                    h3 { (roll.subject) }
                    p.hint { (open.pending.prompt) }
                }
                @if let Some(check) = roll.dice { (dice::tray(check)) p.pool { (check.words) } }
            }
        }
    }
}

/// As much of a check as the players may know.
struct Roll<'a> {
    subject: String,
    passed: Option<bool>,
    dice: Option<&'a Check>,
}

impl<'a> Roll<'a> {
    /// A pool shows the figures of its roller, and those of whoever the roller is striking.
    fn of(check: &'a Check, chain: &Account, cast: &Cast) -> Self {
        let own = chain.checks.iter().filter(|other| other.who == check.who).chain([check]);
        let mut parties = own.flat_map(|check| &check.target).chain([&check.who]);
        let is_open = parties.all(|name| cast.get(name).is_some_and(|member| !member.is_hidden));
        Self { subject: subject(check), passed: check.passed, dice: is_open.then_some(check) }
    }

    fn made(&self) -> Markup {
        let word = self.passed.map_or("rolled", |passed| if passed { "passed" } else { "failed" });
        html! {
            @match self.dice {
                Some(check) => (log::roll(check)),
                None => { span.subject { (self.subject) } (log::verdict(self.passed, word)) },
            }
        }
    }
}

pub fn share(app: &App, _: &Request) -> PageResult {
    app.with(|open_fight| Ok(dialog(app, open_fight).into()))
}

pub fn show(app: &App, request: &Request) -> PageResult {
    app.with(|open_fight| {
        // A tab that is still on another fight mustn't give this one's figures away.
        if !request.need("revision")?.parse().is_ok_and(|revision| open_fight.has_had(revision)) {
            return Err(PageError::new(StatusCode::CONFLICT, "another fight is on the table now"));
        }
        let kept = open_fight.show(request.need("side")?, request.get("shown") == Some("true"));
        app.announce();
        kept?;
        Ok(dialog(app, open_fight).into())
    })
}

fn dialog(app: &App, open_fight: &OpenFight) -> Markup {
    let body = html! {
        p.hint { "A second screen that follows the fight and can't change it. It gets the figures and dice of only the sides that you show." }
        div.switches { @for (number, side) in Cast::of(&open_fight.game).sides.iter().enumerate() {
            @let shown = open_fight.is_shown(side);
            button.switch type="button" role="switch" aria-checked=(shown)
                data-post=(link("/share", [("side", side.clone()), ("shown", (!shown).to_string())])) {
                (emblem(Some(number))) span.name { "Show the figures of " b { (side) } }
            }
        } }
        p.actions { a.button.primary href="/players" target="_blank" { "Open the players' view" } }
        @if let Some((origin, token)) = app.network.as_ref().and_then(|network| network.origins.first().zip(network.gm_token.as_ref())) {
            (invitation(&format!("{origin}/players"), "QR code of the players' link"))
            details.fold {
                summary { "Your own link, for your phone. Keep it from the players." }
                (invitation(&format!("{origin}/?token={token}"), "QR code of the GM's link"))
            }
        } @else {
            p.small-print { "For the players' own phones, start the table with " code { "destrier serve --lan" } "." }
        }
    };
    frame::dialog("The players' view", &body)
}

fn invitation(address: &str, label: &str) -> Markup {
    let picture = QrCode::new(address).map(|code| code.render::<svg::Color<'_>>().build());
    html! {
        div.invitation {
            div.qr role="img" aria-label=(label) { (PreEscaped(picture.unwrap_or_default())) }
            code { (address) }
        }
    }
}
