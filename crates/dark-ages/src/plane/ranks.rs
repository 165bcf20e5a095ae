//! The gaps that fighters close by standing together.

use destrier_engine::{Point, Side, Sorting, limits};
use smallvec::SmallVec;

use super::corners::{Corner, Sector};
use super::geometry::{ROUNDING, Segment, Vector, are_within};

/// Where a foe stands, and for which side.
pub type Foe = (Point, Side);

pub type Crowd = SmallVec<[Foe; 24]>;

/// A source of the foes who could stand in one traveller's way.
pub trait Foes {
    /// Adds the foes in the box with these `corners` to the `crowd`, in any order.
    fn gather(&self, corners: [Point; 2], crowd: &mut Crowd);
}

#[derive(Clone, Copy)]
pub struct Ranks<'a> {
    foes: Option<&'a dyn Foes>,
    /// The corners of the box outside which foes are left out.
    horizon: [Point; 2],
    /// The place of a foe whom a way only leads up to, so that a line may end on him.
    target: Option<Point>,
}

/// A foe's position relative to a line.
#[derive(Clone, Copy)]
struct Bystander {
    foe: Foe,
    /// The fraction of the line's length at which it passes him.
    share: f64,
    /// His distance from the line, times the line's length.
    aside: f64,
}

/// The foes on one side of a line, or on it.
type Bystanders = SmallVec<[Bystander; 16]>;

/// Which blocked place on a line to find. In a crowd, any one is far quicker to find than the
/// first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    First,
    Any,
}

const EVERYWHERE: [Point; 2] =
    [Point::new(-limits::PLACE, -limits::PLACE), Point::new(limits::PLACE, limits::PLACE)];

impl<'a> Ranks<'a> {
    pub const NONE: Self = Self { foes: None, horizon: EVERYWHERE, target: None };
    /// Two of one side within this many yards close the gap between them.
    const WIDEST_GAP: u32 = 3;
    /// The least length that rounds to more than `WIDEST_GAP`.
    const TOO_WIDE: f64 = Self::WIDEST_GAP as f64 + 0.5;

    /// The ranks that could bar a move of so many `yards` from a place.
    #[inline]
    pub fn around(foes: &'a dyn Foes, place: Point, yards: u32) -> Self {
        let horizon = place.square(yards.saturating_add(Self::WIDEST_GAP + 1));
        Self { foes: Some(foes), horizon, target: None }
    }

    #[inline]
    pub(super) fn leading_to(self, target: Point) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Includes foes at any distance, since the route round a rank depends on where the rank ends.
    pub(super) fn whole(self) -> Self {
        Self { horizon: EVERYWHERE, ..self }
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.foes.is_none()
    }

    #[inline]
    fn close_a_gap(one: Foe, other: Foe) -> bool {
        are_within(one.0, other.0, Self::WIDEST_GAP) && one.1 == other.1 && one.0 != other.0
    }

    #[inline]
    pub(super) fn bar_any(self, mut legs: impl Iterator<Item = Segment>) -> bool {
        !self.is_empty() && legs.any(|leg| self.bar_to_leg(leg, Wanted::Any).is_some())
    }

    /// Returns the fraction of `line` at which a rank first blocks it.
    #[inline]
    pub(super) fn bar(&self, line: Segment) -> Option<f64> {
        if self.is_empty() { None } else { self.bar_to_leg(line, Wanted::First) }
    }

    #[inline]
    pub(super) fn stand_between(&self, from: Point, to: Point) -> bool {
        !self.is_empty() && self.bar_between(from, to)
    }

    #[inline(never)]
    fn bar_between(&self, from: Point, to: Point) -> bool {
        self.find_bar(Segment::new(from, to), [from, to], Wanted::Any).is_some()
    }

    fn bar_to_leg(&self, leg: Segment, wanted: Wanted) -> Option<f64> {
        self.find_bar(leg, [leg.from, leg.to].map(Vector::nearest_point), wanted)
    }

    /// The `ends` are the whole yards nearest to those of `line`.
    #[inline(always)]
    fn find_bar(&self, line: Segment, [from, to]: [Point; 2], wanted: Wanted) -> Option<f64> {
        let (foes, [low, high]) = (self.foes?, self.horizon);
        // Neither fighter of a pair is farther than this, along either axis, from the gap between them.
        let span = |one: i32, other: i32, least: i32, most: i32| {
            let aside = Self::WIDEST_GAP as i32;
            (least.max(one.min(other) - aside), most.min(one.max(other) + aside))
        };
        let (west, east) = span(from.x, to.x, low.x, high.x);
        let (south, north) = span(from.y, to.y, low.y, high.y);
        if west > east || south > north {
            return None;
        }
        let mut near = Crowd::new();
        foes.gather([Point::new(west, south), Point::new(east, north)], &mut near);
        if near.len() < 2 { None } else { self.bar_among(&near, line, wanted) }
    }

    /// A line may brush the end of a rank, or run along it. It is barred at a fighter only once it
    /// has met gaps on both of its sides.
    #[inline(never)]
    fn bar_among(&self, foes: &[Foe], line: Segment, wanted: Wanted) -> Option<f64> {
        let step = line.step();
        let (too_far, per_share) =
            (Self::TOO_WIDE * Self::TOO_WIDE * step.squared(), step.squared().recip());
        let (mut left, mut on, mut right) =
            (Bystanders::new(), Bystanders::new(), Bystanders::new());
        for &foe in foes {
            let off = Vector::from(foe.0) - line.from;
            let aside = step.cross(off);
            let hand = match aside {
                _ if aside * aside >= too_far => continue,
                _ if aside > ROUNDING => &mut left,
                _ if aside < -ROUNDING => &mut right,
                _ if Some(foe.0) == self.target && line.to == foe.0.into() => continue,
                _ => &mut on,
            };
            hand.push(Bystander { foe, share: step.dot(off) * per_share, aside: aside.abs() });
        }
        if left.is_empty() || right.is_empty() {
            return None;
        }
        let across = Self::gap(&left, &right, wanted);
        if on.is_empty() || (across.is_finite() && wanted == Wanted::Any) {
            return Some(across).filter(|share| share.is_finite());
        }
        let [to_left, to_right] = [&left, &right].map(|hand| Self::gap(hand, &on, wanted));
        Some(across.min(to_left.max(to_right))).filter(|share| share.is_finite())
    }

    /// Returns the fraction of a line at which it meets a gap between `some` and `others`. The line
    /// may start in one.
    fn gap(some: &[Bystander], others: &[Bystander], wanted: Wanted) -> f64 {
        let mut first = f64::INFINITY;
        for one in some {
            for other in others {
                let (part, whole) =
                    (one.share * other.aside + other.share * one.aside, one.aside + other.aside);
                if part > ROUNDING * whole
                    && part <= (1.0 + ROUNDING) * whole
                    && Self::close_a_gap(one.foe, other.foe)
                {
                    first = first.min((part / whole).min(1.0));
                    if wanted == Wanted::Any {
                        return first;
                    }
                }
            }
        }
        first
    }

    /// The places just past the ends and the outer corners of each rank.
    pub(super) fn corners(self) -> Vec<Corner> {
        let mut all = Crowd::new();
        self.foes.into_iter().for_each(|foes| foes.gather(self.horizon, &mut all));
        // Of two ways that cost the same, the one that is taken depends on this order.
        all.order_by_key(|foe| *foe);
        all.dedup();
        let corners_at = |one: &Foe| {
            let partners = all.iter().filter(|other| Self::close_a_gap(*one, **other));
            let sectors = Sector::between(partners.map(|other| Vector::between(one.0, other.0)));
            let wide = sectors.into_iter().find(|sector| sector.is_wide());
            wide.map(|sector| sector.corner(one.0.into()))
        };
        all.iter().filter_map(corners_at).collect()
    }
}
