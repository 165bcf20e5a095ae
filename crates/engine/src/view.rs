//! Plain descriptions of a fight, which any screen can draw without knowing the ruleset.

mod chase;
mod field;

use std::cell::LazyCell;
use std::collections::HashSet;

use serde::Serialize;

pub use self::chase::{Chase, Pursuer, chases};
pub use self::field::{Feature, Field, MapToken, MovePreview, Place, Reach, Terrain, TerrainPiece};
use crate::forms::{Kind, Values, split_rating};
use crate::{Id, Ruleset};

/// Everything about one creature that a GM looks at.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Card {
    #[serde(skip)]
    pub id: Id,
    pub name: String,
    pub kind: Kind,
    /// A mount has the side of whoever is on it.
    pub side: Option<String>,
    pub unit: Option<String>,
    /// What a sentence calls that unit, such as "the Knights".
    #[serde(skip)]
    pub unit_title: Option<String>,
    /// The mount that it rides or is aboard.
    pub on: Option<String>,
    /// The rules' own conditions, and then the traits that it has been given.
    pub conditions: Vec<String>,
    /// The traits that it and its weapons have been given, with how long they last.
    pub given: Vec<TraitView>,
    pub out: bool,
    /// Whether it has got away, and is no longer on the map.
    pub fled: bool,
    /// Whether it lies in wait, known only to the GM and to its own side.
    pub hidden: bool,
    /// Whether this is its turn.
    pub acting: bool,
    /// Its standing orders, each in a few words. They are for the GM alone.
    pub orders: Vec<String>,
    #[serde(flatten)]
    pub details: Details,
}

/// The fighters who may begin the next turn: those whose place in `order` is next or, where it has
/// none left, all who have yet to act. The order binds no one.
pub fn due<'a>(cards: &'a [Card], order: &[Rank]) -> Vec<&'a Card> {
    let waiting = cards
        .iter()
        .filter(|card| card.kind == Kind::Fighter && card.is_up() && !card.details.had_turn);
    let waiting = Vec::from_iter(waiting);
    let names = Vec::from_iter(waiting.iter().map(|card| (&*card.name, card.side.as_deref())));
    due_among(&names, order).into_iter().map(|place| waiting[place]).collect()
}

/// The same fighters as [`due`] gives, without the cost of making their cards.
pub fn due_in<R: Ruleset>(fight: &R) -> Vec<Id> {
    let roster = fight.roster();
    let waits = |id: &Id| {
        roster.sheet(*id).kind == Kind::Fighter && !fight.is_out(*id) && !fight.has_had_turn(*id)
    };
    let waiting = Vec::from_iter(roster.ids().filter(waits));
    let name_and_side =
        |id: &Id| (roster.name(*id), roster.side(*id).map(|it| roster.side_name(it)));
    let names = Vec::from_iter(waiting.iter().map(name_and_side));
    due_among(&names, &fight.order()).into_iter().map(|place| waiting[place]).collect()
}

/// The indexes in `waiting` of those who may act next. Each item is a fighter's name and side.
fn due_among(waiting: &[(&str, Option<&str>)], order: &[Rank]) -> Vec<usize> {
    let named = LazyCell::new(|| HashSet::<_>::from_iter(order.iter().map(|rank| &*rank.name)));
    let takers = |rank: &Rank| {
        // Someone who has a place under his own name waits for that, and takes none of his side's.
        let may_take = |place: &usize| {
            let (name, side) = waiting[*place];
            name == rank.name || (side == Some(&rank.name) && !named.contains(name))
        };
        Vec::from_iter((0..waiting.len()).filter(may_take))
    };
    let next =
        order.iter().filter(|rank| !rank.taken).map(takers).find(|takers| !takers.is_empty());
    next.unwrap_or_else(|| Vec::from_iter(0..waiting.len()))
}

/// The ruleset's part of a card.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Details {
    /// What it is, as "hero", "4 minions" or "horse".
    pub nature: String,
    /// Where it is, as "zone 3" or "yard 20".
    pub place: String,
    pub meters: Vec<Meter>,
    /// How it stands just now: the weapon in hand, the gait, the need to rest.
    pub facts: Vec<Fact>,
    /// Numbers from the stat block, which the GM may keep secret.
    pub figures: Vec<Fact>,
    /// What is left of its turn in this round, as "action, 1 maneuver"; empty when nothing is.
    pub left: String,
    /// Whether its turn in this round has begun. What is `left` after that is for others' turns.
    pub had_turn: bool,
    /// Whether its turn has more left than a spare move: an action, or a free one that it earned.
    #[serde(skip)]
    pub goes_on: bool,
    /// Whether it has rolled for a place in the order of play.
    #[serde(skip)]
    pub has_initiative: bool,
    /// A horse's character, Critical Injuries, reminders.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub look: Look,
    /// The engine fills in the traits and the counters, and a ruleset leaves them empty.
    pub traits: Vec<TraitView>,
    /// What is left of each counter.
    pub counters: Values,
    pub full_counters: Values,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct TraitView {
    /// The trait's name, with any rank.
    pub name: String,
    pub text: String,
    pub standing: Standing,
    /// The weapon that has it.
    pub weapon: Option<String>,
    /// How long it lasts, as "for 2 rounds".
    pub lasts: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Applied,
    /// It is in the stat block's totals already.
    Counted,
    NoPart,
    NotApplied,
}

impl TraitView {
    /// The trait in a few words, as "Disoriented for 2 rounds" or "Sword: Singing".
    pub fn label(&self) -> String {
        let weapon = self.weapon.as_ref().map(|weapon| format!("{weapon}: ")).unwrap_or_default();
        format!("{weapon}{} {}", self.name, self.lasts).trim_end().to_owned()
    }
}

impl Card {
    /// Whether it is still on the map, and able to fight.
    pub fn is_up(&self) -> bool {
        !self.out && !self.fled
    }

    /// Its conditions and then its given traits, each trait with how long it lasts.
    pub fn all_conditions(&self) -> Vec<String> {
        self.own_conditions()
            .map(String::from)
            .chain(self.given.iter().map(TraitView::label))
            .collect()
    }

    /// Its conditions, less those that `given` tells of.
    pub fn own_conditions(&self) -> impl Iterator<Item = &str> {
        let is_given = |name: &&str| {
            self.given.iter().any(|given| {
                split_rating(&given.name).0.to_lowercase() == *name
                    || given.name.to_lowercase() == *name
            })
        };
        self.conditions.iter().map(String::as_str).filter(move |name| !is_given(name))
    }
}

/// What a picture of a creature should show. It decides nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Look {
    pub body: Body,
    pub is_down: bool,
}

/// The drawing that best fits a creature.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Body {
    /// One fighter, or a group who are armed alike.
    People {
        count: u16,
        holding: Option<Arms>,
    },
    Horse {
        running: bool,
    },
    /// A mount with wings, which is `aloft` or else on the ground.
    Flyer {
        aloft: bool,
    },
    Elephant,
}

impl Default for Body {
    fn default() -> Self {
        Self::People { count: 1, holding: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arms {
    Blade,
    Pole,
    Lance,
    Bow,
    /// Guns are drawn as crossbows too.
    Crossbow,
}

/// Wounds, Strain, health or Willpower.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Meter {
    pub label: &'static str,
    /// The key that `set` changes it by.
    pub key: &'static str,
    pub value: u32,
    pub most: u32,
    /// The boxes, if the meter is a track of them and not a bar.
    pub boxes: Vec<HealthBox>,
}

impl Meter {
    pub fn new(label: &'static str, key: &'static str, value: u32, most: u32) -> Self {
        Self { label, key, value, most, boxes: Vec::new() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct HealthBox {
    /// The mark in the box, which is a space if there is none.
    pub mark: char,
    /// What the mark means, as "lethal"; empty where it is unmarked.
    pub harm: &'static str,
    /// What this box costs, as "-1".
    pub label: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fact {
    pub label: &'static str,
    pub text: String,
    /// The key that `set` changes it by, if any.
    pub key: Option<&'static str>,
    /// Whether anyone in the fight could see it.
    #[serde(skip)]
    pub is_overt: bool,
}

impl Fact {
    pub fn new(label: &'static str, text: impl ToString) -> Self {
        Self { label, text: text.to_string(), key: None, is_overt: false }
    }

    #[must_use]
    pub fn overt(self) -> Self {
        Self { is_overt: true, ..self }
    }

    pub fn keyed(label: &'static str, key: &'static str, text: impl ToString) -> Self {
        Self { key: Some(key), ..Self::new(label, text) }
    }
}

/// One place in the order of initiative.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Rank {
    /// Who may take it: a fighter or a side.
    pub name: String,
    pub side: Option<String>,
    pub score: String,
    /// Whether it has been used in this round.
    pub taken: bool,
}
