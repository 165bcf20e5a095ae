//! Everyone in a fight, as one viewer may know them.

use std::collections::HashMap;

use destrier_engine::forms::Kind;
use destrier_engine::view::{Card, Field, Place};
use destrier_engine::{Id, Sorting};
use destrier_referee::Game;
use destrier_session::AnyFight;
use maud::{Markup, html};

use super::frame::drawing;

/// How many colours and emblems there are for sides.
const LIVERIES: usize = 6;

pub struct Cast {
    /// Every creature, in the order of the roster.
    pub members: Vec<CastMember>,
    /// Every side, including any with nobody left, so that the others keep their colours.
    pub sides: Vec<String>,
    pub field: Field,
    /// Whether the viewer can tap creatures to select them.
    pub is_playable: bool,
    /// Whether a tap on a card opens the creature's editor.
    pub is_editable: bool,
    by_name: HashMap<String, usize>,
    /// The indexes of the fighters in each unit, under the unit's name.
    by_unit: HashMap<String, Vec<usize>>,
}

pub struct CastMember {
    /// The creature's index in `Cast::members`.
    pub number: usize,
    pub card: Card,
    pub side: Option<usize>,
    /// Whether its stats are kept from this viewer, and so are missing from its card.
    pub is_secret: bool,
    /// Whether the viewer may play it.
    pub is_own: bool,
    /// The name of the player whose seat has this creature.
    pub player: Option<String>,
}

impl Cast {
    pub fn of(game: &Game) -> Self {
        Self::from_cards(game.fight(), game.fight().cards())
    }

    pub fn from_cards(fight: &dyn AnyFight, cards: Vec<Card>) -> Self {
        let member = |(number, card)| CastMember {
            number,
            card,
            side: None,
            is_secret: false,
            is_own: true,
            player: None,
        };
        let by_name =
            cards.iter().enumerate().map(|(index, card)| (card.name.clone(), index)).collect();
        let mut by_unit: HashMap<_, Vec<_>> = HashMap::new();
        for (index, card) in cards.iter().enumerate() {
            if let (Kind::Fighter, Some(unit)) = (card.kind, &card.unit) {
                by_unit.entry(unit.clone()).or_default().push(index);
            }
        }
        let (members, field) = (cards.into_iter().enumerate().map(member).collect(), fight.map());
        Self {
            members,
            sides: Vec::new(),
            field,
            is_playable: true,
            is_editable: true,
            by_name,
            by_unit,
        }
        .with_sides(&fight.sides())
    }

    pub fn of_nobody(field: Field) -> Self {
        let (members, sides, by_name, by_unit) = Default::default();
        Self { members, sides, field, is_playable: false, is_editable: false, by_name, by_unit }
    }

    /// Makes the creatures read-only, so that they can't be selected or edited.
    pub fn displayed(self) -> Self {
        Self { is_playable: false, is_editable: false, ..self }
    }

    /// Gives out the colours in the order of `sides`, some of which may have nobody in them.
    pub fn with_sides<'a>(mut self, sides: impl IntoIterator<Item = &'a String>) -> Self {
        self.sides = sides.into_iter().cloned().collect();
        for member in &mut self.members {
            member.side =
                self.sides.iter().position(|side| Some(side) == member.card.side.as_ref());
        }
        self
    }

    /// Returns the sides that have a fighter, each with its number.
    pub fn live_sides(&self) -> impl Iterator<Item = (usize, &String)> {
        let is_live = |(side, _): &(usize, _)| self.fighters().any(|one| one.side == Some(*side));
        self.sides.iter().enumerate().filter(is_live)
    }

    pub fn get(&self, name: &str) -> Option<&CastMember> {
        self.members.get(*self.by_name.get(name)?)
    }

    pub fn with_id(&self, id: Id) -> Option<&CastMember> {
        self.members.get(self.members.binary_search_by_key(&id, |member| member.card.id).ok()?)
    }

    pub fn fighters(&self) -> impl Iterator<Item = &CastMember> {
        self.members.iter().filter(|member| member.card.kind == Kind::Fighter)
    }

    /// Returns the fighters of any side whose unit has this name.
    pub fn in_unit(&self, unit: &str) -> impl Iterator<Item = &CastMember> {
        self.by_unit.get(unit).into_iter().flatten().filter_map(|index| self.members.get(*index))
    }

    /// Returns the fighters whom `who` could attack: foes who are still fighting and not hidden.
    pub fn foes_of(&self, who: &CastMember) -> impl Iterator<Item = &CastMember> {
        let side = who.side;
        self.fighters().filter(move |one| one.side != side && one.card.is_up() && !one.card.hidden)
    }

    /// Returns everyone grouped by side, with each mount after its rider, and loose mounts last.
    pub fn in_order(&self) -> Vec<&CastMember> {
        let mut order: Vec<_> = (0..self.members.len()).collect();
        for (index, member) in self.members.iter().enumerate().rev() {
            if let Some(mount) = member.card.on.as_ref().and_then(|mount| self.by_name.get(mount)) {
                order[*mount] = index;
            }
        }
        let mut members: Vec<_> = self.members.iter().zip(order).collect();
        members.order_by_key(|(member, order)| {
            (member.side.unwrap_or(usize::MAX), *order, member.card.kind == Kind::Mount)
        });
        members.into_iter().map(|(member, _)| member).collect()
    }

    /// Finds whoever takes the turn for `name`. That is the rider, if `name` is a ridden mount.
    pub fn actor(&self, name: &str) -> Option<&CastMember> {
        let pieces = self.field.places.iter().flat_map(|place| place.groups.iter().flatten());
        let rider =
            pieces.filter(|piece| piece.name == name).find_map(|piece| piece.rider.as_deref());
        self.get(rider.unwrap_or(name))
    }

    /// Where each creature is, under its name.
    pub fn places_by_name(&self) -> HashMap<&str, &Place> {
        let mut places = HashMap::new();
        for place in &self.field.places {
            for piece in place.groups.iter().flatten() {
                let names = [&piece.name].into_iter().chain(&piece.rider).chain(&piece.crew);
                places.extend(names.map(|name| (name.as_str(), place)));
            }
        }
        places
    }

    /// Each ridden mount, under its rider's name.
    pub fn mounts_by_rider(&self) -> HashMap<&str, &CastMember> {
        let pieces = self.field.places.iter().flat_map(|place| place.groups.iter().flatten());
        pieces.filter_map(|piece| Some((piece.rider.as_deref()?, self.get(&piece.name)?))).collect()
    }
}

impl CastMember {
    pub fn name(&self) -> &str {
        &self.card.name
    }

    /// Finds where the name starts after any owner's: "Knight's Courser" is "Courser" beside its
    /// rider.
    pub fn after_the_owner(&self) -> usize {
        self.name().rfind("'s ").map_or(0, |at| at + "'s ".len())
    }

    /// Draws the side's emblem, and then the name.
    pub fn badge(&self) -> Markup {
        html! { (emblem(self.side)) span.name { (self.name()) } }
    }
}

/// The class that gives a side its colour.
pub fn livery(side: Option<usize>) -> &'static str {
    const CLASSES: [&str; LIVERIES] = ["side-0", "side-1", "side-2", "side-3", "side-4", "side-5"];
    side.map_or("side-none", |side| CLASSES[side % LIVERIES])
}

/// A side's shape, for those who can't go by its colour.
pub fn emblem(side: Option<usize>) -> Markup {
    html! { span.emblem.(livery(side)) { (drawing(livery(side))) } }
}
