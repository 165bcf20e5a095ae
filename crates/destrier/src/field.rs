use destrier_engine::forms::{Key, Kind, Values};
use destrier_engine::view::{self, Card, TraitView};
use destrier_engine::{Point, Rulebook};
use serde_json::Value;

/// A fighter or a mount as it now is. [`Fight::to_json`](crate::Fight::to_json) has the rest.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Creature {
    /// Its name, as the encounter spells it.
    pub name: String,
    /// Its side. A mount has its rider's side, and a loose one has none.
    pub side: Option<String>,
    /// The mount that it rides or is aboard.
    pub mount: Option<String>,
    /// Wounds, or health levels of every kind.
    pub wounds: u32,
    /// Its conditions, such as `prone`, `pinned` or `out`.
    pub conditions: Vec<&'static str>,
    /// The traits that it has been given, as "Disoriented for 2 rounds".
    pub given: Vec<String>,
    /// The talents and other traits of its stat block, with any rank.
    pub traits: Vec<String>,
    /// What is left of each of its counters.
    pub counters: Vec<(String, u32)>,
    /// What is left of its blood pool, if it has one.
    pub blood: Option<u32>,
    /// Whether it is a mount rather than a fighter.
    pub is_mount: bool,
    /// The name of the [`Place`] where it is.
    pub place: String,
    /// Its x and y in yards, to the east and to the north, if the map is a plane.
    pub point: Option<(i32, i32)>,
    /// Whether it is hidden, so that its foes' players shouldn't be told of it.
    pub hidden: bool,
    /// Whether it is a mount in the air, or is on one.
    pub aloft: bool,
    /// What is left of its turn in this round, in words; empty when nothing is.
    pub left: String,
}

/// A zone, or a point on a plane where someone stands.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its name, as `move to` takes it.
    pub name: String,
    /// A numbered zone's number, or the x of a point.
    pub offset: Option<i32>,
    /// The named zones that adjoin it.
    pub links: Vec<String>,
    /// Its x and y on a plane, or where the encounter lays out a zone.
    pub point: Option<(i32, i32)>,
    /// What sets a zone apart, such as `rough`, `on foot` or `light cover`.
    pub features: Vec<&'static str>,
    /// The traits that everyone in a zone has.
    pub traits: Vec<String>,
}

/// One piece of terrain on a plane.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ground {
    /// The kind of terrain, such as `wood`, `water` or `hedge`.
    pub kind: &'static str,
    /// Its name, which is empty if the encounter gives none.
    pub name: String,
    /// Whether it is a line, such as a wall, rather than an area.
    pub is_line: bool,
    /// The corners of an area, or the points along a line.
    pub points: Vec<(i32, i32)>,
    /// What it does, each in a few words.
    pub effects: Vec<String>,
}

/// Where a creature can get to in what is left of its turn.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Reach {
    /// The name of each zone, with what getting there takes, as "2 maneuvers and 2 Strain".
    Zones(Vec<(String, String)>),
    /// Polygons on a plane. The reach is their union.
    Outlines(Vec<Vec<(f32, f32)>>),
}

/// A move across a plane, before it is made.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Way {
    /// The start, each corner and the end. Where there is no way, it is the straight line.
    pub points: Vec<(i32, i32)>,
    /// What it takes, or else why it can't be made.
    pub words: String,
    /// Whether the rules allow it now.
    pub is_allowed: bool,
    /// Whether its command must end in `jumping`.
    pub is_jumping: bool,
}

impl Creature {
    pub(crate) fn new(card: Card, state: &Values, book: &Rulebook) -> Self {
        let is_held = |condition: &&str| card.own_conditions().any(|held| held == *condition);
        let conditions = book.conditions.iter().copied().filter(is_held).collect();
        let count = |value: &Value| value.as_u64().map(|count| count as u32);
        let aloft =
            state.get(card.on.as_ref().unwrap_or(&card.name)).is_some_and(|it| it["aloft"] == true);
        let state = state.get(&card.name).cloned().unwrap_or_default();
        let point = state["at"].as_i64().zip(state["y"].as_i64());
        let point = point.map(|(x, y)| Point::new(x as i32, y as i32));
        Self {
            name: card.name,
            side: card.side,
            mount: card.on,
            wounds: count(&state["wounds"]).unwrap_or(0),
            conditions,
            given: card.given.iter().map(TraitView::label).collect(),
            traits: card
                .details
                .traits
                .into_iter()
                .filter(|held| held.weapon.is_none())
                .map(|held| held.name)
                .collect(),
            counters: card
                .details
                .counters
                .into_iter()
                .map(|(name, left)| (name, count(&left).unwrap_or(0)))
                .collect(),
            blood: count(&state["blood"]),
            is_mount: card.kind == Kind::Mount,
            place: point.map_or_else(|| Key::spelled(&state["at"]), |point| point.to_string()),
            point: point.map(pair),
            hidden: card.hidden,
            aloft,
            left: card.details.left,
        }
    }
}

impl Place {
    pub(crate) fn new(place: view::Place) -> Self {
        let view::Place { name, offset, links, point, features, traits, .. } = place;
        let features = features.into_iter().map(|feature| feature.word()).collect();
        Self { name, offset, links, point: point.map(pair), features, traits }
    }
}

impl Ground {
    pub(crate) fn new(
        view::TerrainPiece { kind, name, points, effects, .. }: view::TerrainPiece,
    ) -> Self {
        let points = points.into_iter().map(pair).collect();
        Self { kind: kind.word(), name, is_line: kind.is_line(), points, effects }
    }
}

impl Reach {
    pub(crate) fn new(reach: view::Reach) -> Self {
        let corners =
            |outline: Vec<[f32; 2]>| outline.into_iter().map(<(f32, f32)>::from).collect();
        match reach {
            view::Reach::Zones(zones) => Self::Zones(zones),
            view::Reach::Outlines(all) => Self::Outlines(all.into_iter().map(corners).collect()),
        }
    }
}

impl Way {
    pub(crate) fn new(
        view::MovePreview { points, words, is_allowed, is_jumping, .. }: view::MovePreview,
    ) -> Self {
        Self { points: points.into_iter().map(pair).collect(), words, is_allowed, is_jumping }
    }
}

fn pair(Point { x, y }: Point) -> (i32, i32) {
    (x, y)
}
