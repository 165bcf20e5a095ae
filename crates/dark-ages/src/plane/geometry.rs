//! Vectors, segments and polygons.

use std::ops::{Add, Mul, Sub};

use destrier_engine::{Point, limits};

/// Two lengths that differ by less than this differ only by rounding.
pub const ROUNDING: f64 = 1e-7;

/// The straight line between two places, to the nearest yard.
#[inline]
pub fn yards_between(one: Point, other: Point) -> u32 {
    nearest_yard(Vector::between(one, other).length())
}

/// Whether `yards_between` two places is at most so many `yards`. This needs no square root.
#[inline]
pub fn are_within(one: Point, other: Point, yards: u32) -> bool {
    Vector::between(one, other).squared() < (f64::from(yards) + 0.5).powi(2)
}

#[inline]
pub fn nearest_yard(length: f64) -> u32 {
    (length + 0.5) as u32
}

/// Rounds down. It is quicker than `f64::floor`, and agrees with it for any place within the
/// limits.
#[inline]
fn floor(yard: f64) -> i32 {
    const FAR: i32 = 2 * limits::PLACE;
    ((yard + f64::from(FAR)) as u32).min(2 * FAR as u32) as i32 - FAR
}

/// A place, or the step from one place to another, in yards.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const WEST: Self = Self { x: -1.0, y: 0.0 };

    #[inline]
    pub fn between(from: Point, to: Point) -> Self {
        Self::from(to) - Self::from(from)
    }

    /// The step of one yard at `angle` radians to the left of east.
    pub fn at_angle(angle: f64) -> Self {
        Self { x: angle.cos(), y: angle.sin() }
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Returns the cross product, which is positive if `other` points to the left of `self`.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The square of its length.
    #[inline]
    pub fn squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.squared().sqrt()
    }

    /// The step of one yard in its direction, if it has one.
    #[inline]
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > ROUNDING).then(|| self * length.recip())
    }

    /// Rotates it by the angle between east and the unit step `turn`.
    pub fn turned(self, turn: Self) -> Self {
        Self { x: self.x * turn.x - self.y * turn.y, y: self.x * turn.y + self.y * turn.x }
    }

    /// Whether the angle between the two is at most the acute one with this `cosine`. A step of no
    /// length counts as parallel to any.
    #[inline]
    pub fn is_within_angle(self, other: Self, cosine: f64) -> bool {
        let along = self.dot(other);
        along * along.abs() >= cosine * cosine * self.squared() * other.squared()
    }

    /// The whole yards at the corners of the square that it lies in.
    #[inline]
    pub fn yards_around(self) -> [Point; 4] {
        let [x, y] = [self.x, self.y].map(|yard| floor(yard + ROUNDING));
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, north)| Point::new(x + east, y + north))
    }

    /// Returns the nearest whole yard. Half a yard is rounded down.
    #[inline]
    pub fn nearest_point(self) -> Point {
        let [x, y] = [self.x, self.y].map(|yard| floor(yard + (0.5 - ROUNDING)));
        Point::new(x, y)
    }
}

impl From<Point> for Vector {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, times: f64) -> Self {
        Self { x: self.x * times, y: self.y * times }
    }
}

/// A direction, as a step east and north whose parts add up to 100. That is small enough for a
/// creature's state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Heading(pub [i8; 2]);

impl Heading {
    #[inline]
    pub fn of(step: Vector) -> Self {
        let Vector { x, y } = step * (100.0 / (step.x.abs() + step.y.abs() + ROUNDING));
        Self([x, y].map(|part| (part + 0.5_f64.copysign(part)) as i8))
    }

    #[inline]
    pub fn vector(self) -> Vector {
        Vector { x: self.0[0].into(), y: self.0[1].into() }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Segment {
    pub from: Vector,
    pub to: Vector,
}

impl Segment {
    #[inline]
    pub fn new(from: impl Into<Vector>, to: impl Into<Vector>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    #[inline]
    pub fn step(self) -> Vector {
        self.to - self.from
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.step().length()
    }

    /// Returns the place at this fraction of the segment's length.
    #[inline]
    pub fn at(self, share: f64) -> Vector {
        self.from + self.step() * share
    }

    /// Returns the fraction of the segment's length at which it first touches `other`.
    #[inline(always)]
    pub fn meets(self, other: Self) -> Option<f64> {
        let step = self.step();
        let [start, end] = [other.from, other.to].map(|end| step.cross(end - self.from));
        if (start > ROUNDING && end > ROUNDING) || (start < -ROUNDING && end < -ROUNDING) {
            return None;
        }
        let share_of = |place: Vector| step.dot(place - self.from) / step.dot(step);
        let (first, last) = if (start - end).abs() > ROUNDING {
            let share = share_of(other.at(start / (start - end)));
            (share, share)
        } else {
            let [one, other] = [other.from, other.to].map(share_of);
            (one.min(other), one.max(other))
        };
        (first <= 1.0 + ROUNDING && last >= -ROUNDING).then(|| first.clamp(0.0, 1.0))
    }

    #[inline]
    pub fn holds(self, place: Vector) -> bool {
        self.step().cross(place - self.from).abs() <= ROUNDING
            && (place - self.from).dot(place - self.to) <= ROUNDING
    }

    pub fn nearest_to(self, place: Vector) -> Vector {
        let step = self.step();
        self.at((step.dot(place - self.from) / step.dot(step).max(ROUNDING)).clamp(0.0, 1.0))
    }
}

/// The smallest upright rectangle around some places.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bounds {
    middle: Vector,
    /// The step from the middle to the north-east corner.
    half: Vector,
}

impl Bounds {
    #[inline]
    pub fn around(places: &[Vector]) -> Self {
        let corner = |pick: fn(f64, f64) -> f64| {
            let further = |one: Vector, other: Vector| Vector {
                x: pick(one.x, other.x),
                y: pick(one.y, other.y),
            };
            places.iter().copied().reduce(further).unwrap_or_default()
        };
        let (low, high) = (corner(f64::min), corner(f64::max));
        let margin = Vector { x: ROUNDING, y: ROUNDING };
        Self { middle: (low + high) * 0.5, half: (high - low) * 0.5 + margin }
    }

    /// Its south-west corner, and its north-east one.
    pub fn corners(self) -> [Vector; 2] {
        [self.middle - self.half, self.middle + self.half]
    }

    #[inline]
    pub fn holds(self, place: Vector) -> bool {
        let off = place - self.middle;
        (off.x.abs() <= self.half.x) & (off.y.abs() <= self.half.y)
    }

    pub fn overlap(self, other: Self) -> bool {
        Self { half: self.half + other.half, ..self }.holds(other.middle)
    }

    #[inline]
    pub fn touches(self, line: Segment) -> bool {
        let (off, half) = (line.at(0.5) - self.middle, line.step() * 0.5);
        let (across, up) = (half.x.abs(), half.y.abs());
        (off.x.abs() <= self.half.x + across)
            & (off.y.abs() <= self.half.y + up)
            & (half.cross(off).abs() <= across * self.half.y + up * self.half.x)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Containment {
    Outside,
    OnTheEdge,
    Inside,
}

/// Where `place` lies with respect to the polygon that has these `edges`.
pub fn containment(edges: &[Segment], place: Vector) -> Containment {
    let mut is_inside = false;
    for edge in edges {
        if edge.holds(place) {
            return Containment::OnTheEdge;
        }
        let rises = edge.to.y > place.y;
        if rises != (edge.from.y > place.y) {
            is_inside ^= (edge.step().cross(place - edge.from) > 0.0) == rises;
        }
    }
    if is_inside { Containment::Inside } else { Containment::Outside }
}
