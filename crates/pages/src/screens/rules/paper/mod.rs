//! A fight on paper: a card for everyone, and the mounted rules on one sheet.

mod cards;
mod sheet;

use std::collections::HashMap;
use std::sync::Arc;

use destrier_encounter::Encounter;
use destrier_engine::Rulebook;
use destrier_engine::forms::{Kind, Values};
use destrier_engine::view::Card;
use destrier_referee::Game;
use maud::{Markup, PreEscaped, html};
use serde::Deserialize;

use crate::app::App;
use crate::http::{Endpoint, PageError, PageResult, Reply, Request, Work};
use crate::parts::drills::Practice;
use crate::parts::frame;
use crate::screens::party;

const STYLES: &str = include_str!("../../../../assets/styles/paper.css");
const SCRIPT: &str = include_str!("../../../../assets/scripts/print.js");

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    Some(match (method, path) {
        ("GET", "print") => Endpoint::slow(Work::Odds, screen),
        ("GET", "print.html") => Endpoint::slow(Work::Odds, download),
        ("GET", "print.css") => {
            Endpoint::quick(|_, _| Ok(Reply::Asset { kind: "text/css", text: STYLES }))
        }
        ("GET", "print.js") => {
            Endpoint::quick(|_, _| Ok(Reply::Asset { kind: "text/javascript", text: SCRIPT }))
        }
        _ => return None,
    })
}

/// Returns the cards and the rules as one HTML page that needs no other file.
pub fn print(game: &Game) -> String {
    Paper::of(game).standing_alone()
}

fn download(app: &App, _: &Request) -> PageResult {
    let paper = on_the_table(app)?;
    Ok(Reply::download(&paper.title, "cards.html", "text/html", paper.standing_alone()))
}

/// Serves the page with a linked stylesheet, because the content security policy forbids inline
/// styles.
fn screen(app: &App, _: &Request) -> PageResult {
    let head = frame::head("/print.css", "/print.js");
    let bar = html! {
        nav aria-label="Printing" {
            button #print type="button" { "Print" }
            a href="/print.html" download { "Save as a file" }
            a href="/" { "Back to the fight" }
        }
    };
    Ok(on_the_table(app)?.page(&head, &bar).into())
}

fn on_the_table(app: &App) -> Result<Paper, PageError> {
    app.with(|open_fight| Ok(Paper::of(&open_fight.game)))
}

/// What a ruleset puts on paper.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct PaperLayout {
    /// The rules for its sheet, by their names or the starts of them.
    sheet: Vec<String>,
    /// The rules that are cut to their first sentence.
    in_brief: Vec<String>,
    /// The starts of sentences that are about the program, and are left out.
    left_out: Vec<String>,
    practice: Practice,
}

impl PaperLayout {
    fn of(book: &Rulebook) -> Self {
        toml::from_str(book.paper).unwrap_or_default()
    }
}

/// A snapshot of a fight, so that play needn't wait while the pools are worked out.
struct Paper {
    title: String,
    encounter: Arc<Encounter>,
    options: Values,
    cards: Vec<Card>,
    /// The name of each rider's mount, by the rider's name.
    mounts: HashMap<String, String>,
    entries: Vec<(Kind, Values)>,
}

impl Paper {
    fn of(game: &Game) -> Self {
        let (fight, encounter) = (game.fight(), Arc::clone(game.encounter()));
        let options = encounter.options.values.clone().into_iter().chain(fight.options_now());
        let cards = fight.cards();
        Self {
            title: frame::title(game).to_owned(),
            options: options.collect(),
            mounts: party::mounts(game, &cards)
                .into_iter()
                .map(|(rider, mount)| (rider.into(), mount.into()))
                .collect(),
            cards,
            entries: fight.entries(),
            encounter,
        }
    }

    fn standing_alone(&self) -> String {
        self.page(&html! { style { (PreEscaped(STYLES)) } }, &html! {}).0
    }

    fn page(&self, head: &Markup, bar: &Markup) -> Markup {
        let layout = PaperLayout::of(self.encounter.book());
        let body = html! { (bar) main { (cards::all(self, &layout.practice)) (sheet::sheet(self, &layout)) } };
        frame::document(&self.title, head, &body)
    }
}
