//! The map, in terms that any screen can draw.

use serde::Serialize;

use crate::Point;

/// Who is where, and on what terrain.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Field {
    /// What distances count, as "zone" or "yard".
    pub unit: &'static str,
    /// Whether it is a plane, drawn to scale. Otherwise it is zones that adjoin.
    pub is_plane: bool,
    /// The terrain of a plane, with later pieces on top of earlier ones.
    pub ground: Vec<TerrainPiece>,
    /// Named zones in the file's order, the numbered ones that matter, or each point of a plane
    /// where someone stands.
    pub places: Vec<Place>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Place {
    /// The place's name, as `move to` takes it.
    pub name: String,
    /// A numbered zone's number, or the x of a point.
    pub offset: Option<i32>,
    /// Where it is on a plane, or where the file lays out a zone.
    pub point: Option<Point>,
    /// The named zones that adjoin it.
    pub links: Vec<String>,
    pub features: Vec<Feature>,
    /// The traits that everyone in a zone has.
    pub traits: Vec<String>,
    /// Those who are engaged with one another stand in one group.
    pub groups: Vec<Vec<MapToken>>,
}

crate::words! {
    /// What sets a zone apart.
    #[derive(Serialize)]
    Feature {
        Cramped "cramped", Rough "rough", OnFoot "on foot", LightCover "light cover",
        HeavyCover "heavy cover", Refuge "refuge",
    }
    /// The kinds of terrain on a plane.
    #[derive(Serialize)]
    Terrain {
        Road "road", Bridge "bridge", Rough "rough", Ford "ford", Wood "wood", Water "water",
        Building "building", Wall "wall", Hedge "hedge", Ditch "ditch", Refuge "refuge",
    }
}

impl Terrain {
    /// Whether it is drawn as a line. The other kinds are areas.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Wall | Self::Hedge | Self::Ditch)
    }
}

/// One piece of terrain on a plane.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct TerrainPiece {
    pub kind: Terrain,
    /// This is empty where the file gives no name.
    pub name: String,
    /// The corners of an area, or the points along a line.
    pub points: Vec<Point>,
    /// What it does, each in a few words, as "each yard costs two".
    pub effects: Vec<String>,
}

/// A creature on the ground, and whoever is on it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct MapToken {
    pub name: String,
    pub rider: Option<String>,
    pub crew: Vec<String>,
    /// The foe whom it, or its rider, is busy with in melee.
    pub faces: Option<String>,
}

/// Where a creature can get to in what is left of its turn.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// Each zone by its `Place::name`, with what the move takes, as "2 maneuvers".
    Zones(Vec<(String, String)>),
    /// Polygons on a plane, all wound the same way. The reach is their union.
    Outlines(Vec<Vec<[f32; 2]>>),
}

/// A move across a plane, before it is made.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct MovePreview {
    /// The start, each corner and the end. Where there is no way, it is the straight line.
    pub points: Vec<Point>,
    /// What it takes, as "22 yards, galloping", or else why it can't be made.
    pub words: String,
    pub is_allowed: bool,
    /// Whether its command must say `jumping`.
    pub is_jumping: bool,
}
