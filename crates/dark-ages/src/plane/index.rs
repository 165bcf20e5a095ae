//! Finding the few pieces of terrain that are near a place or a line.

use destrier_engine::limits;

use super::geometry::{Bounds, Segment, Vector};

/// The number of columns, and of rows, that the map is divided into. A saturating cast to a byte
/// then gives the nearest one, even for a place outside them.
const BANDS: usize = 256;

/// A set of pieces of terrain, with a bit for each piece's number.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Numbers(u128);

const _: () = assert!(limits::PIECES_OF_GROUND <= u128::BITS as usize);

impl Numbers {
    /// Makes the set from a flag for each piece, starting with the lowest.
    pub fn of(chosen: impl Iterator<Item = bool>) -> Self {
        Self(chosen.enumerate().fold(0, |all, (number, is)| all | u128::from(is) << number))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    /// Keeps the pieces that lie on top of the piece with this `number`.
    #[inline]
    pub fn above(self, number: usize) -> Self {
        Self(self.0 >> number >> 1 << 1 << number)
    }

    /// Keeps the pieces that `suit`.
    #[inline(always)]
    fn retain(self, suits: impl Fn(usize) -> bool) -> Self {
        let half = |mut bits: u64, first: usize| {
            let mut kept = 0;
            while bits != 0 {
                let bit = bits.trailing_zeros();
                kept |= u64::from(suits(first + bit as usize)) << bit;
                bits &= bits - 1;
            }
            u128::from(kept)
        };
        Self(half(self.0 as u64, 0) | half((self.0 >> 64) as u64, 64) << 64)
    }
}

/// The piece on top comes first.
impl Iterator for Numbers {
    type Item = usize;

    /// Each half is handled separately, since few machines can shift all 128 bits at once.
    #[inline]
    fn next(&mut self) -> Option<usize> {
        if let Some(top) = ((self.0 >> 64) as u64).checked_ilog2() {
            self.0 ^= u128::from(1_u64 << top) << 64;
            return Some(64 + top as usize);
        }
        let top = (self.0 as u64).checked_ilog2()?;
        self.0 ^= u128::from(1_u64 << top);
        Some(top as usize)
    }
}

#[derive(Debug, Default)]
pub(super) struct Index {
    all: Numbers,
    bounds: Vec<Bounds>,
    columns: Bands,
    rows: Bands,
}

impl Index {
    pub fn of(bounds: Vec<Bounds>) -> Self {
        let spans = |of: fn(Vector) -> f64| {
            Vec::from_iter(bounds.iter().map(|bounds| bounds.corners().map(of)))
        };
        if bounds.is_empty() {
            return Self::default();
        }
        let (columns, rows) =
            (Bands::of(&spans(|place| place.x)), Bands::of(&spans(|place| place.y)));
        Self { all: Numbers::of(bounds.iter().map(|_| true)), bounds, columns, rows }
    }

    /// The pieces whose bounds `line` touches.
    #[inline(always)]
    pub fn along(&self, line: Segment) -> Numbers {
        self.along_among(self.all, line)
    }

    #[inline(always)]
    pub fn along_among(&self, among: Numbers, line: Segment) -> Numbers {
        if among.is_empty() { among } else { self.look_along(among, line) }
    }

    fn look_along(&self, among: Numbers, line: Segment) -> Numbers {
        let Segment { from, to } = line;
        let near = among.0 & self.columns.across(from.x, to.x) & self.rows.across(from.y, to.y);
        Numbers(near).retain(|number| self.bounds[number].touches(line))
    }

    /// The pieces whose bounds hold `place`.
    #[inline(always)]
    pub fn at(&self, place: Vector) -> Numbers {
        if self.all.is_empty() { self.all } else { self.look_at(place) }
    }

    fn look_at(&self, place: Vector) -> Numbers {
        let Vector { x, y } = place;
        let near = Numbers(self.columns.across(x, x) & self.rows.across(y, y));
        near.retain(|number| self.holds(number, place))
    }

    #[inline]
    pub fn holds(&self, number: usize, place: Vector) -> bool {
        self.bounds[number].holds(place)
    }
}

/// Equal bands along one axis.
#[derive(Debug, Default)]
struct Bands {
    start: f64,
    per_yard: f64,
    /// For each band, the pieces that begin in it or before it, and those that end in it or after.
    pieces: Vec<[u128; 2]>,
}

impl Bands {
    fn of(spans: &[[f64; 2]]) -> Self {
        let start = spans.iter().map(|span| span[0]).fold(f64::INFINITY, f64::min);
        let end = spans.iter().map(|span| span[1]).fold(start, f64::max);
        let per_yard = BANDS as f64 / (end - start);
        let mut bands = Self { start, per_yard, pieces: vec![[0; 2]; BANDS] };
        for (number, span) in spans.iter().enumerate() {
            let [first, last] = span.map(|yard| bands.band(yard));
            bands.pieces[first..].iter_mut().for_each(|[begun, _]| *begun |= 1 << number);
            bands.pieces[..=last].iter_mut().for_each(|[_, unended]| *unended |= 1 << number);
        }
        bands
    }

    #[inline]
    fn band(&self, yard: f64) -> usize {
        (((yard - self.start) * self.per_yard) as u8).into()
    }

    /// The pieces in the bands from one yard to another.
    #[inline]
    fn across(&self, one: f64, other: f64) -> u128 {
        let (one, other) = (self.band(one), self.band(other));
        self.pieces[one.max(other)][0] & self.pieces[one.min(other)][1]
    }
}
