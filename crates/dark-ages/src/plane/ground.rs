//! All the terrain of a fight, and what lies at a place or along a straight line.

use std::sync::{LazyLock, OnceLock};

use destrier_engine::forms::Values;
use destrier_engine::{KeyError, Point, limits};
use serde_json::Value;
use smallvec::SmallVec;

use super::corners::{Corners, crossings};
use super::geometry::{Containment, ROUNDING, Segment, Vector, are_within, nearest_yard};
use super::index::{Index, Numbers};
use super::known::Known;
use super::piece::{BEHIND, Going, Piece};
use super::route::Route;

/// The kind of mover, which decides what can be crossed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Traveller {
    Horse,
    JumpingHorse,
    Walker,
}

/// A request for a route from one place to within some `yards` of another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Journey {
    pub traveller: Traveller,
    pub from: Point,
    pub to: Point,
    pub yards: u32,
}

#[derive(Debug, Default)]
pub struct Ground {
    /// Later pieces lie on top of earlier ones.
    pieces: Vec<Piece>,
    index: Index,
    areas: Numbers,
    /// The pieces that stop an attack, those that give cover, and those that can be jumped.
    solid: Selection,
    sheltering: Selection,
    jumps: Selection,
    pub(super) known_ways: Known<Journey, Option<Route>, 65_536>,
    /// The corners are found when a route first has to bend, which in many fights never happens.
    corners: OnceLock<Corners>,
}

/// Some of the pieces, so that a question about them needn't look at the rest.
#[derive(Debug, Default)]
struct Selection {
    chosen: Numbers,
    /// The selected pieces, and the areas that may lie on top of them and so cancel them.
    with_overlying: Numbers,
}

impl Selection {
    fn of(pieces: &[Piece], is_chosen: fn(&Piece) -> bool) -> Self {
        let bounds: Vec<_> = pieces.iter().map(Piece::bounds).collect();
        let matters = |(number, piece): (usize, &Piece)| {
            let lies_on =
                |lower: usize| is_chosen(&pieces[lower]) && bounds[lower].overlap(bounds[number]);
            is_chosen(piece) || (!piece.is_line && (0..number).any(lies_on))
        };
        Self {
            chosen: Numbers::of(pieces.iter().map(is_chosen)),
            with_overlying: Numbers::of(pieces.iter().enumerate().map(matters)),
        }
    }
}

/// A part of a straight line over which the terrain stays the same.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    /// Where it begins and ends, as fractions of the whole line.
    pub from: f64,
    pub to: f64,
    pub area: Option<&'a Piece>,
    /// The edge that it ends at.
    pub edge: Option<&'a Segment>,
    /// The line or the closed area that it runs into there, even if it only touches a corner.
    pub barrier: Option<&'a Piece>,
}

impl Stretch<'_> {
    #[inline]
    pub fn going(&self) -> Going {
        self.area.map_or(Going::Open, |area| area.going)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.to - self.from <= ROUNDING
    }
}

impl Ground {
    pub fn read(field: &Values) -> Result<Self, KeyError> {
        let written = field.get("ground").and_then(Value::as_array).into_iter().flatten();
        let pieces = written.filter_map(Value::as_object).map(Piece::read);
        let pieces: Vec<_> = pieces.collect::<Result<_, _>>()?;
        let most = limits::CORNERS_OF_GROUND;
        if pieces.iter().flat_map(Piece::corners).chain(crossings(&pieces)).nth(most).is_some() {
            let message = format!(
                "the terrain can have at most {most} corners, counting the points where pieces cross"
            );
            return Err(KeyError::new("ground", message));
        }
        Ok(Self {
            index: Index::of(pieces.iter().map(Piece::bounds).collect()),
            areas: Numbers::of(pieces.iter().map(|piece| !piece.is_line)),
            solid: Selection::of(&pieces, |piece| piece.is_solid),
            sheltering: Selection::of(&pieces, |piece| piece.cover > 0),
            jumps: Selection::of(&pieces, |piece| piece.jump.is_some()),
            pieces,
            ..Self::default()
        })
    }

    /// Returns a map with no terrain.
    pub fn open() -> &'static Self {
        static OPEN: LazyLock<Ground> = LazyLock::new(Ground::default);
        &OPEN
    }

    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(super) fn corners(&self) -> &Corners {
        self.corners.get_or_init(|| Corners::of(self))
    }

    /// Returns the number of the topmost `near` area that contains `place` at least to the given
    /// degree.
    #[inline]
    fn topmost(&self, near: Numbers, place: Vector, least: Containment) -> Option<usize> {
        near.among(self.areas).find(|&number| {
            self.index.holds(number, place) && self.pieces[number].containment(place) >= least
        })
    }

    /// Whether the piece of this `number` is closed at a place on its edge. A later area can open
    /// it, as a road makes a gate in a wall.
    fn is_barrier(&self, near: Numbers, number: usize, place: Vector) -> bool {
        let piece = &self.pieces[number];
        let opening = if piece.is_line { Containment::Inside } else { Containment::OnTheEdge };
        piece.going == Going::Closed && self.topmost(near.above(number), place, opening).is_none()
    }

    /// The number of the topmost area at a place. An area includes its edge.
    #[inline]
    pub fn number_at(&self, place: impl Into<Vector>) -> Option<usize> {
        let place = place.into();
        self.topmost(self.index.at(place), place, Containment::OnTheEdge)
    }

    #[inline]
    pub fn area_at(&self, place: impl Into<Vector>) -> Option<&Piece> {
        self.number_at(place).map(|number| &self.pieces[number])
    }

    #[inline]
    pub fn going_at(&self, place: impl Into<Vector>) -> Going {
        self.area_at(place).map_or(Going::Open, |area| area.going)
    }

    /// The walls, hedges and ditches that run through a place.
    #[inline]
    pub(super) fn lines_at(&self, place: Vector) -> impl Iterator<Item = &Piece> {
        self.lines_among(self.index.at(place), place)
    }

    fn lines_among(&self, near: Numbers, place: Vector) -> impl Iterator<Item = &Piece> {
        near.filter_map(move |number| {
            let piece = &self.pieces[number];
            let is_there = piece.is_line && piece.containment(place) != Containment::Outside;
            (is_there && self.is_barrier(near, number, place)).then_some(piece)
        })
    }

    /// The piece that keeps anyone from standing at a place.
    #[inline]
    pub fn closed_at(&self, place: Point) -> Option<&Piece> {
        let near = self.index.at(place.into());
        if near.is_empty() { None } else { self.closed_among(near, place.into()) }
    }

    fn closed_among(&self, near: Numbers, place: Vector) -> Option<&Piece> {
        let area = self.topmost(near, place, Containment::OnTheEdge).map(|it| &self.pieces[it]);
        let area = area.filter(|area| area.going == Going::Closed);
        area.or_else(|| self.lines_among(near, place).next())
    }

    /// The pieces that a straight line may meet. For most lines in most fights there are none.
    #[inline]
    pub(super) fn near(&self, line: Segment) -> Numbers {
        self.index.along(line)
    }

    #[inline]
    pub(super) fn areas_near(&self, line: Segment) -> Numbers {
        self.index.along_among(self.areas, line)
    }

    /// Whether no terrain lies near the straight line between two places.
    #[inline]
    pub fn is_bare(&self, one: Point, other: Point) -> bool {
        self.near(Segment::new(one, other)).is_empty()
    }

    /// Returns the pieces near a straight line that matter to a `selection`, if a selected one is
    /// there.
    #[inline]
    fn near_of(&self, selection: &Selection, line: Segment) -> Option<Numbers> {
        let near = self.index.along_among(selection.with_overlying, line);
        (!near.among(selection.chosen).is_empty()).then_some(near)
    }

    /// Splits a straight line wherever it meets an edge of the pieces that are `near`.
    pub(super) fn stretches(
        &self,
        near: Numbers,
        line: Segment,
    ) -> impl Iterator<Item = Stretch<'_>> {
        let mut meetings = SmallVec::<[(f64, u16, u16); 12]>::new();
        for number in near {
            for (edge, segment) in (0..).zip(&self.pieces[number].edges) {
                if let Some(share) = line.meets(*segment) {
                    meetings.push((share, number as u16, edge));
                }
            }
        }
        meetings.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        let mut from = 0.0_f64;
        (0..=meetings.len()).map(move |nth| {
            let meeting =
                meetings.get(nth).map(|&(to, number, edge)| (to, number.into(), edge.into()));
            let to = meeting.map_or(1.0, |(to, ..)| to);
            let mut stretch = Stretch { from, to, area: None, edge: None, barrier: None };
            if !stretch.is_empty() {
                let area = self.topmost(near, line.at((from + to) / 2.0), Containment::OnTheEdge);
                stretch.area = area.map(|number| &self.pieces[number]);
            }
            if let Some((_, number, edge)) = meeting {
                let piece: &Piece = &self.pieces[number];
                stretch.edge = piece.edges.get::<usize>(edge);
                stretch.barrier = self.is_barrier(near, number, line.at(to)).then_some(piece);
            }
            from = to;
            stretch
        })
    }

    /// The building or the wall between two places. One that either place is in or on doesn't count.
    #[inline]
    pub fn screen_between(&self, one: Point, other: Point) -> Option<&Piece> {
        let line = Segment::new(one, other);
        self.screen_among(self.near_of(&self.solid, line)?, line)
    }

    fn screen_among(&self, near: Numbers, line: Segment) -> Option<&Piece> {
        let is_between = |piece: &&Piece| {
            let is_outside = |end| piece.containment(end) == Containment::Outside;
            piece.is_solid && is_outside(line.from) && is_outside(line.to)
        };
        let stretches = self.stretches(near, line);
        stretches.flat_map(|stretch| [stretch.area, stretch.barrier]).flatten().find(is_between)
    }

    /// Whether no impassable area, wall, hedge or ditch lies between two places.
    pub fn is_clear(&self, one: Point, other: Point) -> bool {
        let is_clear =
            |stretch: Stretch| stretch.going() != Going::Closed && stretch.barrier.is_none();
        let line = Segment::new(one, other);
        one == other || self.stretches(self.near(line), line).all(is_clear)
    }

    /// Whether a hedge or a ditch lies on the straight line between two places.
    pub fn has_jump_between(&self, one: Point, other: Point) -> bool {
        let line = Segment::new(one, other);
        let Some(near) = self.near_of(&self.jumps, line) else { return false };
        let mut barriers = self.stretches(near, line).filter_map(|one| one.barrier);
        barriers.any(|barrier| barrier.jump.is_some())
    }

    /// Whether two places are within so many `yards`, and in sight of each other.
    #[inline]
    pub fn is_in_reach(&self, one: Point, other: Point, yards: u32) -> bool {
        are_within(one, other, yards) && self.screen_between(one, other).is_none()
    }

    /// The piece that gives `target` the most cover against a shot `from` a place.
    #[inline]
    pub fn cover(&self, from: Point, target: Point) -> Option<&Piece> {
        let line = Segment::new(from, target);
        self.cover_among(self.near_of(&self.sheltering, line)?, line)
    }

    fn cover_among(&self, near: Numbers, line: Segment) -> Option<&Piece> {
        let (stretches, place) = (self.stretches(near, line), line.to);
        let is_close = |stretch: &Stretch| {
            stretch.edge.is_some_and(|edge| {
                nearest_yard((edge.nearest_to(place) - place).length()) <= BEHIND
            })
        };
        let lines = stretches.filter(is_close).filter_map(|stretch| stretch.barrier);
        let pieces = lines.filter(|piece| piece.is_line).chain(self.area_at(place));
        pieces.filter(|piece| piece.cover > 0).max_by_key(|piece| piece.cover)
    }

    /// Places within about so many `yards` of `near` that have cover against a shot `from` a place.
    pub fn shelters(&self, near: Point, yards: u32, from: Point) -> impl Iterator<Item = Point> {
        let edges = self.pieces.iter().filter(|piece| piece.cover > 0).flat_map(|one| &one.edges);
        let nearest = edges.map(move |edge| edge.nearest_to(near.into()));
        let within = nearest.filter(move |place| (*place - near.into()).length() < yards.into());
        within.flat_map(Vector::yards_around).chain([near]).flat_map(move |place| {
            let behind = Vector::between(from, place).unit().unwrap_or_default();
            [place, (Vector::from(place) + behind).nearest_point()].into_iter().find(|place| {
                self.cover(from, *place).is_some() && self.closed_at(*place).is_none()
            })
        })
    }
}
