//! What a command changed, in a line for each creature.

use std::collections::HashMap;

use destrier_engine::forms::split_rating;
use destrier_engine::view::{Card, Fact, Meter, Rank, TraitView};
use destrier_referee::Game;

use super::style::{BAD, FAINT, GOOD, STRONG, WARY, dotted, paint, plain};
use super::{Page, card, picture};

/// A fight as it looked before a command.
pub struct Snapshot {
    round: u32,
    cards: Vec<Card>,
    ranks: Vec<Rank>,
    facts: Vec<Fact>,
}

impl Snapshot {
    pub fn of(game: &Game) -> Self {
        Self {
            round: game.round(),
            cards: game.fight().cards(),
            ranks: game.fight().ranks(),
            facts: game.fight().table_facts(),
        }
    }

    pub fn changes(&self, game: &Game) -> Page {
        let (now, mut page) = (Self::of(game), Page::default());
        if now.round != self.round {
            page.line(0, &picture::title(game));
        }
        page.append(&between(&self.cards, &now.cards));
        for fact in now.facts.iter().filter(|fact| !self.facts.contains(fact)) {
            page.line(2, &card::labelled(fact));
        }
        if now.ranks != self.ranks && !now.ranks.is_empty() {
            page.append(&picture::order(&now.ranks));
        }
        page
    }
}

fn between(before: &[Card], after: &[Card]) -> Page {
    let mut earlier: HashMap<_, _> = before.iter().map(|card| (&card.name, card)).collect();
    let mut rows = Vec::new();
    for card in after {
        let news = match earlier.remove(&card.name) {
            Some(old) => differences(old, card),
            None => dotted(["is here".to_owned(), plain(&card.details.place)]),
        };
        rows.extend((!news.is_empty()).then(|| vec![paint(STRONG, &card.name), news]));
    }
    let gone = before.iter().filter(|card| earlier.contains_key(&card.name));
    rows.extend(gone.map(|card| vec![paint(STRONG, &card.name), "is gone".to_owned()]));
    let mut page = Page::default();
    page.table(2, rows);
    page
}

fn differences(old: &Card, new: &Card) -> String {
    let (was, is) = (&old.details, &new.details);
    let mut news = Vec::new();
    let meters = was.meters.iter().zip(&is.meters);
    news.extend(meters.filter(|(was, is)| was != is).map(|(was, is)| meter(was, is)));

    let lacked_by = |card: &Card, other: &Card| -> Vec<_> {
        let lacks = |condition: &&str| card.own_conditions().all(|held| held != *condition);
        other.own_conditions().filter(lacks).map(String::from).collect()
    };
    news.extend(lacked_by(old, new).iter().map(|condition| paint(BAD.bold(), condition)));
    news.extend(
        lacked_by(new, old).iter().map(|condition| paint(GOOD, &format!("no longer {condition}"))),
    );
    if old.hidden != new.hidden {
        news.push(paint(WARY.bold(), if new.hidden { "hidden" } else { "no longer hidden" }));
    }
    let fresh = new.given.iter().filter(|given| !old.given.contains(given));
    news.extend(fresh.map(|given| paint(WARY.bold(), &given.label())));
    let stem = |given: &TraitView| split_rating(&given.name).0.to_owned();
    let ended = old
        .given
        .iter()
        .map(stem)
        .filter(|name| new.given.iter().all(|given| stem(given) != *name));
    news.extend(ended.map(|name| paint(FAINT, &format!("no longer {name}"))));
    let spent = is.counters.iter().filter(|(name, left)| was.counters.get(*name) != Some(left));
    news.extend(spent.map(|(name, left)| card::reading(name, &left.to_string())));
    match (&old.on, &new.on) {
        (Some(mount), None) => news.push(plain(&format!("off {mount}"))),
        (before, Some(mount)) if *before != new.on => news.push(plain(&format!("on {mount}"))),
        _ => {}
    }
    if was.place != is.place {
        news.push(plain(&format!("now at {}", is.place)));
    }
    news.extend(is.facts.iter().filter(|fact| !was.facts.contains(fact)).map(card::labelled));
    if new.acting && !new.out && (was.left != is.left || !old.acting) {
        let left =
            if is.left.is_empty() { "turn spent".to_owned() } else { format!("left: {}", is.left) };
        news.push(paint(FAINT, &left));
    }
    dotted(news)
}

fn meter(was: &Meter, is: &Meter) -> String {
    let reading = if is.boxes.is_empty() {
        format!("{} → {} of {}", was.value, is.value, is.most)
    } else {
        card::track(is)
    };
    format!("{} {reading}", paint(FAINT, is.label))
}
