//! The map and everyone on it, at a glance.

use anstyle::Style;
use destrier_engine::forms::Kind;
use destrier_engine::view::{Card, Chase, Field, MapToken, Place, Rank};
use destrier_referee::Game;

use super::plane::{self, Marker};
use super::style::{self, FAINT, STRONG, dotted, glued, paint, plain};
use super::{Page, card};

pub fn of(game: &Game) -> Page {
    let lineup = Lineup::of(game.fight().cards());
    let field = game.fight().map();
    let mut page = Page::default();
    page.line(0, &title(game)).gap();
    let mut places: Vec<_> = field.places.iter().map(|place| lineup.place(place, &field)).collect();
    if field.is_plane {
        let markers: Vec<_> = field.places.iter().map(|place| lineup.marker(place)).collect();
        let (map, letters) = plane::draw(&field, &markers);
        page.append(&map).gap();
        for ((rows, letter), marker) in places.iter_mut().zip(letters).zip(markers) {
            rows[0][0] = format!("{} {}", paint(marker.colour.bold(), &letter), rows[0][0]);
        }
    }
    page.table(2, places.concat()).gap();
    page.table(0, lineup.rows());
    for fact in game.fight().table_facts() {
        page.gap().line(2, &card::labelled(&fact));
    }
    for Chase { fugitive, pursuers, .. } in game.fight().chases(&|_| true) {
        let gaps =
            pursuers.iter().map(|pursuer| plain(&format!("{} {}", pursuer.name, pursuer.gap)));
        page.gap().hanging(&paint(FAINT, &format!("  chasing {fugitive}  ")), &dotted(gaps));
    }
    let ranks = game.fight().ranks();
    if !ranks.is_empty() {
        page.gap().append(&order(&ranks));
    }
    if let Some(bracket) = game.fight().bracket() {
        page.gap().line(2, &plain(&super::bracket::in_short(&bracket)));
    }
    page
}

pub fn title(game: &Game) -> String {
    let when = if game.fight().is_over() { "over in round" } else { "round" };
    let (title, book) = (&game.encounter().title, game.fight().book().title);
    dotted([paint(STRONG, title), plain(book), format!("{when} {}", game.round())])
}

/// Draws the order of initiative, with the turns already taken in brackets.
pub fn order(ranks: &[Rank]) -> Page {
    let rank = |rank: &Rank| {
        if rank.taken { paint(FAINT, &format!("({})", rank.name)) } else { plain(&rank.name) }
    };
    let mut page = Page::default();
    page.hanging(
        &paint(FAINT, "  order  "),
        &ranks.iter().map(rank).collect::<Vec<_>>().join(", "),
    );
    page
}

struct Lineup {
    cards: Vec<Card>,
    /// The sides, in the order of their first creatures. Creatures on no side go last.
    sides: Vec<Option<String>>,
}

impl Lineup {
    fn of(cards: Vec<Card>) -> Self {
        let mut sides = Vec::new();
        // Mounts come first but change sides, so they would shuffle the order.
        for card in cards.iter().filter(|card| card.kind != Kind::Mount || card.side.is_none()) {
            if !sides.contains(&card.side) {
                sides.push(card.side.clone());
            }
        }
        sides.sort_by_key(Option::is_none);
        Self { cards, sides }
    }

    fn colour(&self, side: Option<&String>) -> Style {
        let index = self.sides.iter().flatten().position(|known| Some(known) == side);
        index.map_or(Style::new(), style::side)
    }

    fn card(&self, name: &str) -> Option<&Card> {
        self.cards.iter().find(|card| card.name == name)
    }

    fn name(&self, name: &str) -> String {
        match self.card(name) {
            Some(card) if card.out => paint(FAINT, &format!("{name} (out)")),
            Some(card) if card.hidden && card.on.is_none() => {
                paint(self.colour(card.side.as_ref()), &format!("{name} (hidden)"))
            }
            card => paint(self.colour(card.and_then(|card| card.side.as_ref())), name),
        }
    }

    /// A place is marked as the first who is still up there, or else as the first of the fallen.
    fn marker<'a>(&'a self, place: &'a Place) -> Marker<'a> {
        let names =
            place.groups.iter().flatten().map(|piece| piece.rider.as_ref().unwrap_or(&piece.name));
        let lead = names
            .filter_map(|name| self.card(name))
            .min_by_key(|card| (card.out, card.side.is_none()));
        Marker {
            point: place.point.unwrap_or_default(),
            name: lead.map_or("", |card| &card.name),
            colour: lead
                .filter(|card| !card.out)
                .map_or(FAINT, |card| self.colour(card.side.as_ref())),
        }
    }

    /// Returns a row for each engaged group, one for all who stand alone, and one for the place
    /// itself.
    fn place(&self, place: &Place, field: &Field) -> Vec<Vec<String>> {
        let (alone, engaged): (Vec<_>, Vec<_>) =
            place.groups.iter().partition(|group| group.len() == 1);
        let pieces = |group: &Vec<MapToken>| self.group(group);
        let alone = alone.into_iter().map(pieces).collect::<Vec<_>>().join(", ");
        let links =
            (!place.links.is_empty()).then(|| format!("adjoins {}", place.links.join(", ")));
        let features = place.features.iter().map(|feature| feature.word());
        let ground: Vec<_> = features.chain(place.traits.iter().map(String::as_str)).collect();
        let about = [ground.join(", ")].into_iter().filter(|ground| !ground.is_empty());
        let about: Vec<_> = about.chain(links).collect();

        let lines = engaged.into_iter().map(pieces).chain([alone, paint(FAINT, &about.join("; "))]);
        let mut lines = lines.filter(|line| !line.is_empty());
        let name = if field.is_plane {
            format!("at {}", place.name)
        } else if place.offset.is_some() {
            format!("{} {}", field.unit, place.name)
        } else {
            place.name.clone()
        };
        let first = vec![plain(&name), paint(FAINT, "┼"), lines.next().unwrap_or_default()];
        [first]
            .into_iter()
            .chain(lines.map(|line| vec![String::new(), paint(FAINT, "│"), line]))
            .collect()
    }

    /// Describes an engaged group. Friends are joined by `+`, and set against their foes by `×`.
    fn group(&self, group: &[MapToken]) -> String {
        let side = |piece: &MapToken| {
            let side = self.card(&piece.name).map(|card| &card.side);
            self.sides.iter().position(|known| Some(known) == side)
        };
        let mut pieces: Vec<_> =
            group.iter().map(|piece| (side(piece), self.piece(piece))).collect();
        pieces.sort_by_key(|(side, _)| *side);
        let mut text = String::new();
        for (index, (side, piece)) in pieces.iter().enumerate() {
            // A loose horse is nobody's foe.
            let is_sided =
                |side: &Option<usize>| side.is_some_and(|side| self.sides[side].is_some());
            text += match index.checked_sub(1).map(|before| &pieces[before].0) {
                None => "",
                Some(before) if before == side => " + ",
                Some(_) if is_sided(side) => " × ",
                Some(_) => ", beside ",
            };
            text += piece;
        }
        text
    }

    fn piece(&self, piece: &MapToken) -> String {
        let mut text = self.name(&piece.name);
        if let Some(rider) = &piece.rider {
            text = format!("{} on {text}", self.name(rider));
        }
        if !piece.crew.is_empty() {
            let crew: Vec<_> = piece.crew.iter().map(|name| self.name(name)).collect();
            text += &format!(" [with {}]", crew.join(", "));
        }
        glued(text)
    }

    /// Returns a row for each creature, grouped by side, with each mount under the last who is on
    /// it.
    fn rows(&self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for side in &self.sides {
            let colour = self.colour(side.as_ref());
            rows.push(vec![paint(colour.bold(), side.as_deref().unwrap_or("on no side"))]);
            let members: Vec<_> = self.cards.iter().filter(|card| card.side == *side).collect();
            let last_on = |mount: &Card| {
                members.iter().rposition(|card| card.on.as_ref() == Some(&mount.name))
            };
            let mut ordered: Vec<_> = members
                .iter()
                .enumerate()
                .map(|(index, card)| match last_on(card) {
                    Some(rider) => (rider, true, *card),
                    None => (index, false, *card),
                })
                .collect();
            ordered.sort_by_key(|(index, carries, _)| (*index, *carries));
            rows.extend(ordered.into_iter().map(|(_, carries, card)| {
                let lead = if card.acting {
                    "▸ "
                } else if carries {
                    "  └ "
                } else {
                    "  "
                };
                let name = paint(if card.out { FAINT } else { colour }, &card.name);
                vec![format!("{lead}{name}"), card::health(card), card::brief(card)]
            }));
        }
        rows
    }
}
