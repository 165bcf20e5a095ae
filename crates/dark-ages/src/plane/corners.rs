//! The corners that a route may turn at. Terrain never changes, so they are found once.

use std::f64::consts::{PI, TAU};
use std::sync::OnceLock;

use super::geometry::{ROUNDING, Segment, Vector};
use super::ground::{Ground, Traveller};
use super::known::{Known, LegCosts};
use super::piece::{Going, Piece};

/// A way passes this many yards from a corner, which is too little to change what it costs.
const CLEARANCE: f64 = 0.01;
/// A way may skirt rough ground, so its edges get a corner every so many yards.
const SKIRTING: f64 = 16.0;
const MOST_SKIRTING: f64 = 200.0;

/// A place just off a junction of edges, where a way may turn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Corner {
    pub place: Vector,
    /// The directions of the two edges that it lies outside of. These are zero where a way may
    /// come to it from any side.
    edges: [Vector; 2],
}

impl Corner {
    pub fn anywhere(place: Vector) -> Self {
        Self { place, edges: Default::default() }
    }

    /// Whether a route could turn round this corner after a `step` to it, or before a step from it.
    /// It couldn't if the line would continue between the corner's edges.
    #[inline]
    pub fn is_passed_by(&self, step: Vector) -> bool {
        let [one, other] = self.edges.map(|edge| edge.cross(step));
        one * other >= 0.0 || one.abs().min(other.abs()) < 4.0 * CLEARANCE
    }
}

#[derive(Debug)]
pub(super) struct Corners {
    pub all: Vec<Corner>,
    /// For each corner, the legs that leave it, for each kind of traveller.
    from_corners: Vec<[OnceLock<LegCosts>; 3]>,
    from_places: Known<(Traveller, [u64; 2]), LegCosts, 32_768>,
}

impl Corners {
    pub fn of(ground: &Ground) -> Self {
        let pieces = ground.pieces();
        let ends = pieces.iter().flat_map(Piece::corners);
        let junctions = ends.chain(crossings(pieces)).chain(skirting(pieces));
        let mut all: Vec<Corner> = Vec::new();
        for corner in junctions.flat_map(|junction| corners_at(ground, junction)) {
            if all.iter().all(|known| (known.place - corner.place).length() > ROUNDING) {
                all.push(corner);
            }
        }
        let from_corners = all.iter().map(|_| Default::default()).collect();
        Self { all, from_corners, from_places: Known::default() }
    }

    #[inline]
    pub fn legs_of_corner(&self, traveller: Traveller, corner: usize) -> &LegCosts {
        self.from_corners[corner][traveller as usize]
            .get_or_init(|| LegCosts::unknown(self.all.len()))
    }

    pub fn legs_of_place(&self, traveller: Traveller, Vector { x, y }: Vector) -> LegCosts {
        let key = (traveller, [x.to_bits(), y.to_bits()]);
        self.from_places.get_or_find(key, || LegCosts::unknown(self.all.len()))
    }
}

/// Each place where the outline of one piece meets that of another.
pub(super) fn crossings(pieces: &[Piece]) -> impl Iterator<Item = Vector> {
    pieces.iter().enumerate().flat_map(move |(number, piece)| {
        let earlier = pieces[..number].iter().flat_map(|other| &other.edges);
        earlier
            .flat_map(|edge| piece.edges.iter().filter_map(|own| Some(own.at(own.meets(*edge)?))))
    })
}

/// Returns places along each edge that may divide rough ground from open.
fn skirting(pieces: &[Piece]) -> impl Iterator<Item = Vector> {
    let from_rough = pieces.iter().skip_while(|piece| piece.going != Going::Rough);
    let edges = from_rough.filter(|piece| piece.going != Going::Closed).flat_map(|one| &one.edges);
    let spacing =
        SKIRTING.max(edges.clone().map(|edge| edge.length()).sum::<f64>() / MOST_SKIRTING);
    edges.flat_map(move |edge| {
        let parts = (edge.length() / spacing).ceil();
        (1..parts as u32).map(move |part| edge.at(f64::from(part) / parts))
    })
}

/// The space between two neighbouring edges that leave one junction.
#[derive(Clone, Copy)]
pub(super) struct Sector {
    /// The angle of its first edge, in radians anticlockwise from east. The sector spreads
    /// anticlockwise.
    pub start: f64,
    pub width: f64,
}

impl Sector {
    /// The sectors between some `directions`, in their order around the junction.
    pub fn between(directions: impl Iterator<Item = Vector>) -> Vec<Self> {
        let mut angles: Vec<_> = directions.map(|step| step.y.atan2(step.x)).collect();
        angles.sort_unstable_by(f64::total_cmp);
        let ends = angles.iter().skip(1).copied().chain(angles.first().map(|first| first + TAU));
        let sector = |(&start, end): (&f64, f64)| Self { start, width: end - start };
        angles.iter().zip(ends).map(sector).filter(|sector| sector.width > ROUNDING).collect()
    }

    /// Whether it is more than half a circle, so that a way can turn round its junction.
    pub fn is_wide(self) -> bool {
        self.width > PI + ROUNDING
    }

    /// A place just inside it.
    pub fn beside(self, junction: Vector) -> Vector {
        junction + Vector::at_angle(self.start + self.width / 2.0) * CLEARANCE
    }

    /// The corner in a sector that `is_wide`.
    pub fn corner(self, junction: Vector) -> Corner {
        let edges = [self.start, self.start + self.width].map(Vector::at_angle);
        Corner { place: self.beside(junction), edges }
    }
}

/// The places just off a junction of edges at which a way may turn.
fn corners_at(ground: &Ground, junction: Vector) -> Vec<Corner> {
    let edges = ground.pieces().iter().flat_map(|piece| &piece.edges);
    let edges: Vec<&Segment> = edges.filter(|edge| edge.holds(junction)).collect();
    let steps = edges.iter().flat_map(|edge| [edge.from - junction, edge.to - junction]);
    let directions: Vec<_> = steps.filter_map(Vector::unit).collect();
    let going = |place: Vector| ground.going_at(place);
    // This finds the sectors of terrain no worse than `worst`, divided by the pieces that `parts`
    // picks.
    let sectors = |worst: Going, parts: fn(&Piece) -> bool| {
        let is_border = |step: &Vector| {
            let along = junction + *step * CLEARANCE;
            let aside = Vector { x: -step.y, y: step.x } * (10.0 * ROUNDING);
            going(along + aside).max(going(along - aside)) > worst
                || ground.lines_at(along).any(parts)
        };
        let sectors = Sector::between(directions.iter().copied().filter(is_border)).into_iter();
        sectors.filter(move |sector| going(sector.beside(junction)) <= worst)
    };
    let round_any_line = sectors(Going::Rough, |_| true);
    let round_walls = sectors(Going::Rough, |line| line.jump.is_none());
    let mut turns: Vec<_> = round_any_line.chain(round_walls).filter(|one| one.is_wide()).collect();
    let around = Sector::between(directions.iter().copied());
    let is_by_rough = around.iter().any(|sector| going(sector.beside(junction)) == Going::Rough);
    if is_by_rough {
        turns.extend(sectors(Going::Open, |_| true));
    }
    // Where rough ground meets other ground, a way may bend at the corner without going round it.
    let corner = |sector: Sector| match sector.is_wide() && (!is_by_rough || around.len() == 2) {
        true => sector.corner(junction),
        false => Corner::anywhere(sector.beside(junction)),
    };
    turns.into_iter().map(corner).collect()
}
