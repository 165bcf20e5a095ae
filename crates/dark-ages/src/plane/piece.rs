//! One piece of terrain, as a file gives it.

use destrier_engine::forms::{Values, typed};
use destrier_engine::text::counted;
use destrier_engine::view::{self, Terrain};
use destrier_engine::{KeyError, Point};
use serde::Deserialize;

use super::geometry::{Bounds, Containment, ROUNDING, Segment, Vector, containment};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Going {
    #[default]
    Open,
    Rough,
    Closed,
}

impl Going {
    /// What one yard of it costs.
    #[inline]
    pub fn cost(self) -> f64 {
        if self == Self::Open { 1.0 } else { 2.0 }
    }
}

#[derive(Debug)]
pub struct Piece {
    pub kind: Terrain,
    pub is_line: bool,
    pub going: Going,
    /// Whether it blocks attacks.
    pub is_solid: bool,
    pub cover: u8,
    /// The difficulty of jumping it, if that can be done.
    pub jump: Option<u8>,
    pub traits: Vec<String>,
    name: String,
    points: Vec<Point>,
    pub(super) edges: Vec<Segment>,
}

/// The keys of a `[[ground]]`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    kind: Terrain,
    name: String,
    area: Option<Vec<Point>>,
    line: Option<Vec<Point>>,
    cover: Option<u8>,
    jump: Option<u8>,
    traits: Vec<String>,
}

impl Piece {
    pub fn read(values: &Values) -> Result<Self, KeyError> {
        let written: Written = typed(values)?;
        let (points, kind) = (written.points()?, written.kind);
        let (going, cover, jump) = match kind {
            Terrain::Road | Terrain::Bridge | Terrain::Refuge => (Going::Open, 0, None),
            Terrain::Rough | Terrain::Ford => (Going::Rough, 0, None),
            Terrain::Wood => (Going::Rough, 1, None),
            Terrain::Water | Terrain::Building | Terrain::Wall => (Going::Closed, 0, None),
            Terrain::Hedge => (Going::Closed, 1, Some(6)),
            Terrain::Ditch => (Going::Closed, 0, Some(7)),
        };
        let closing = points.first().filter(|_| !kind.is_line());
        let ends = points.iter().skip(1).chain(closing);
        let piece = Self {
            kind,
            is_line: kind.is_line(),
            going,
            is_solid: kind == Terrain::Building
                || (kind == Terrain::Wall && written.cover.is_none()),
            cover: written.cover.unwrap_or(cover),
            jump: written.jump.or(jump),
            traits: written.traits,
            name: written.name,
            edges: points.iter().zip(ends).map(|(from, to)| Segment::new(*from, *to)).collect(),
            points,
        };
        match piece.self_crossing() {
            Some(Point { x, y }) => Err(KeyError::new(
                shape_key(kind),
                format!("the outline of {} crosses itself near [{x}, {y}]", piece.title()),
            )),
            None => Ok(piece),
        }
    }

    /// Where the outline crosses, touches or doubles back on itself. A line may end where it began.
    fn self_crossing(&self) -> Option<Point> {
        let edges = &self.edges;
        let is_ring = edges.first()?.from == edges.last()?.to;
        let crossing = |first: usize, second: usize| {
            let (one, other) = (edges[first], edges[second]);
            let (step, next) = (one.step(), other.step());
            let doubles_back = step.cross(next).abs() < ROUNDING && step.dot(next) < 0.0;
            match second - first {
                1 => doubles_back.then_some(one.to),
                apart if is_ring && apart == edges.len() - 1 => doubles_back.then_some(one.from),
                _ => one.meets(other).map(|share| one.at(share)),
            }
        };
        let mut pairs = (0..edges.len()).flat_map(|second| (0..second).map(move |at| (at, second)));
        pairs.find_map(|(first, second)| crossing(first, second)).map(Vector::nearest_point)
    }

    /// What a sentence calls it: its name, or "the wood".
    pub fn title(&self) -> String {
        match self.kind {
            _ if !self.name.is_empty() => self.name.clone(),
            Terrain::Rough => "the rough ground".to_owned(),
            kind => format!("the {}", kind.word()),
        }
    }

    /// Says where someone on it is, as "in the water" or "on the wall".
    pub fn within(&self) -> String {
        format!("{} {}", if self.is_line { "on" } else { "in" }, self.title())
    }

    pub fn view(&self) -> view::TerrainPiece {
        let going = match (self.going, self.jump) {
            (_, Some(difficulty)) => Some(format!("a jump at difficulty {difficulty}")),
            (Going::Open, _) => None,
            (Going::Rough, _) => {
                Some("each yard costs two, and doesn't count toward a charge".to_owned())
            }
            (Going::Closed, _) => Some("nobody can cross it".to_owned()),
        };
        let cover = (self.cover > 0).then(|| match self.is_line {
            true => format!("cover {} within {}", self.cover, counted(BEHIND, "yard", "yards")),
            false => format!("cover {}", self.cover),
        });
        let solid = self.is_solid.then(|| "it blocks attacks".to_owned());
        let effects = [going, cover, solid].into_iter().flatten().chain(self.traits.clone());
        view::TerrainPiece {
            kind: self.kind,
            name: self.name.clone(),
            points: self.points.clone(),
            effects: effects.collect(),
        }
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Vector> {
        self.points.iter().copied().map(Vector::from)
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(&Vec::from_iter(self.corners()))
    }

    /// A line has nothing inside it.
    #[inline]
    pub(super) fn containment(&self, place: Vector) -> Containment {
        match self.is_line {
            false => containment(&self.edges, place),
            true if self.edges.iter().any(|edge| edge.holds(place)) => Containment::OnTheEdge,
            true => Containment::Outside,
        }
    }
}

/// A line gives its cover to those within this many yards behind it.
pub const BEHIND: u32 = 2;

fn shape_key(kind: Terrain) -> &'static str {
    if kind.is_line() { "line" } else { "area" }
}

impl Written {
    /// Checks that the keys suit the kind, and gives its points without any that are repeated.
    fn points(&self) -> Result<Vec<Point>, KeyError> {
        let (is_line, key, kind) = (self.kind.is_line(), shape_key(self.kind), self.kind.word());
        let (own, other) =
            if is_line { (&self.line, &self.area) } else { (&self.area, &self.line) };
        if is_line && !self.traits.is_empty() {
            let message = format!("nobody stands on a {kind}, so it can't give `traits`");
            return Err(KeyError::new("traits", message));
        }
        if !is_line && self.jump.is_some() {
            return Err(KeyError::new("jump", "only a wall, a hedge or a ditch can be jumped"));
        }
        let mut points = own.clone().filter(|_| other.is_none()).ok_or_else(|| {
            let (article, wrong) = if is_line { ("a", "area") } else { ("an", "line") };
            let instead =
                if other.is_some() { format!(", and no `{wrong}`") } else { String::new() };
            KeyError::new(wrong, format!("`kind = \"{kind}\"` needs {article} `{key}`{instead}"))
        })?;
        points.dedup();
        // Drawing programs close an area by giving its first point again.
        if !is_line && points.first() == points.last() {
            points.pop();
        }
        let least = if is_line { 2 } else { 3 };
        if points.len() < least {
            return Err(KeyError::new(key, format!("`{key}` needs {least} different points")));
        }
        Ok(points)
    }
}
