//! The GM's dialog for the players: who has a seat, what they see, and how they join.

use maud::{Markup, PreEscaped, html};
use qrcode::QrCode;
use qrcode::render::svg;

use super::seating;
use crate::app::App;
use crate::http::{PageError, PageResult, Request, StatusCode, link};
use crate::network::Network;
use crate::open_fight::OpenFight;
use crate::parts::cast::{Cast, emblem};
use crate::parts::{frame, site};
use crate::seats::Character;

pub fn dialog(app: &App, request: &Request) -> PageResult {
    app.with(|open_fight| Ok(sheet(app, open_fight, request).into()))
}

pub fn show(app: &App, request: &Request) -> PageResult {
    app.with(|open_fight| {
        // A tab that is still on another fight mustn't give this one's stats away.
        if !request.need("revision")?.parse().is_ok_and(|revision| open_fight.has_had(revision)) {
            return Err(PageError::new(StatusCode::CONFLICT, "another fight is open now"));
        }
        let kept = open_fight.show(request.need("side")?, request.get("shown") == Some("true"));
        app.announce();
        kept?;
        Ok(sheet(app, open_fight, request).into())
    })
}

/// Takes back the link of the players' view, and shows the new one.
pub fn renew_link(app: &App, request: &Request) -> PageResult {
    app.with(|open_fight| {
        if let Some(network) = &app.network {
            network.renew_players_link(&app.ui_store)?;
        }
        app.announce();
        Ok(sheet(app, open_fight, request).into())
    })
}

fn sheet(app: &App, open_fight: &OpenFight, request: &Request) -> Markup {
    let origin = seating::origin(app, request.get("origin"));
    let body = html! {
        h3.eyebrow { "Seats" }
        @if app.is_site() { (site::no_seats()) } @else { (seats(app, open_fight, origin)) }
        h3.eyebrow { "What they see" }
        p.hint { "A player sees the stats of their own fighters and horses, and of the sides that you show. All other stats are secret." }
        div.switches { @for (number, side) in Cast::of(&open_fight.game).live_sides() {
            @let shown = open_fight.is_shown(side);
            button.switch type="button" role="switch" aria-checked=(shown)
                data-post=(link("/share", [("side", &**side), ("shown", &(!shown).to_string()), ("origin", origin)])) {
                (emblem(Some(number))) span.name { "Show the stats of " b { (side) } }
            }
        } }
        h3.eyebrow { "A screen to watch" }
        @if let Some(network) = &app.network {
            (links(network, origin))
        } @else {
            p.actions { a.button href="/players" target="_blank" { "Open the players' view" } }
        }
        (ways_in(app, origin, "/share?"))
    };
    frame::dialog("The players", &body)
}

fn links(network: &Network, origin: &str) -> Markup {
    html! {
        p.hint { "Whoever has this link can watch, in this fight and in later ones." }
        @if !network.afar().is_empty() { (invitation(&network.players_link(origin), "QR code of the players' link")) }
        p.actions {
            a.button href=(network.players_link("")) target="_blank" { "Open the players' view" }
            button.quiet type="button" data-post=(link("/share/renew", [("origin", origin)]))
                data-confirm="Everyone who is watching will need the new link. Seats keep theirs." { "Take the link back" }
        }
        @if !network.afar().is_empty() {
            details.fold {
                summary { "Your own link, for your phone. Keep it from the players." }
                (invitation(&network.gm_link(origin), "QR code of the GM's link"))
            }
        }
    }
}

fn seats(app: &App, open_fight: &OpenFight, origin: &str) -> Markup {
    let (home, seats, present) =
        (&app.opening.home, app.seats(), Character::all_in(&open_fight.game));
    html! {
        p.hint { "With a seat, a player takes the turns and makes the rolls of their own fighters, on their own phone." }
        @for (fighter, seat) in seats.namesakes(home, &present) {
            div.departure {
                p { "This " (fighter.name) " isn't the one that " (seat.name) " plays." }
                button type="button" data-post=(link("/seats", [("id", &*seat.id.to_string()), ("also", &fighter.name), ("origin", origin)])) { "Give " (fighter.name) " to " (seat.name) }
            }
        }
        div.seats {
            @for seat in &seats.all {
                button type="button" data-get=(link("/seats", [("id", &*seat.id.to_string()), ("origin", origin)])) {
                    b { (seat.name) } span.name { (seat.names(home, &present).join(", ")) }
                }
            }
            button.primary type="button" data-get=(link("/seats", [("origin", origin)])) { "Give a seat" }
        }
    }
}

/// Offers the server's other addresses, each as a button that reopens `route`.
pub fn ways_in(app: &App, origin: &str, route: &str) -> Markup {
    html! {
        @match &app.network {
            Some(network) if network.afar().is_empty() => p.small-print {
                "These links work only on this computer, because destrier was started without " code { "--lan" } ", its option for letting phones join."
            },
            Some(network) if network.afar().len() > 1 => {
                p.small-print { "If a phone can't open it, try another of this computer's addresses:" }
                div.chips { @for other in network.afar() {
                    button type="button" aria-pressed=(other == origin) data-get={ (route) (link("", [("origin", other)])[1..]) } { (other) }
                } }
            },
            _ => {},
        }
    }
}

pub fn invitation(address: &str, label: &str) -> Markup {
    let picture = QrCode::new(address).map(|code| code.render::<svg::Color<'_>>().build());
    html! {
        div.invitation {
            div.qr role="img" aria-label=(label) { (PreEscaped(picture.unwrap_or_default())) }
            code { (address) }
        }
    }
}
