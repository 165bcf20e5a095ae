//! The little geometry that drawing takes. No rule uses it.

use std::fmt::{self, Display, Write};
use std::ops::{Add, Mul, Sub};

use destrier_engine::Point;

/// A point on the map, with y to the north. Unlike a `Point`, it needn't be on a whole yard.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MapPoint {
    pub x: f64,
    pub y: f64,
}

impl MapPoint {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Returns this direction turned a right angle to the left.
    pub fn across(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Goes `share` of the way to `other`.
    pub fn toward(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// Converts to SVG's coordinates, where y runs south.
    pub fn in_svg(self) -> Self {
        Self::new(self.x, 0.0 - self.y)
    }
}

impl From<Point> for MapPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl Add for MapPoint {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for MapPoint {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for MapPoint {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Writes `x,y` to a hundredth, with no needless zeros.
impl Display for MapPoint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, after) in [(self.x, ","), (self.y, "")] {
            // A reach has thousands of these, and whole numbers print far faster than floats.
            let hundredths = (number * 100.0).round() as i64;
            let sign = if hundredths < 0 { "-" } else { "" };
            match (hundredths.abs() / 100, hundredths.abs() % 100) {
                (whole, 0) => write!(out, "{sign}{whole}{after}"),
                (whole, part) => write!(out, "{sign}{whole}.{part:02}{after}"),
            }?;
        }
        Ok(())
    }
}

/// An upright rectangle.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MapBounds {
    pub least: MapPoint,
    pub most: MapPoint,
}

impl MapBounds {
    pub fn around(spots: impl IntoIterator<Item = MapPoint>) -> Option<Self> {
        let each = spots.into_iter().map(|spot| Self { least: spot, most: spot });
        each.reduce(|all, one| Self {
            least: MapPoint::new(all.least.x.min(one.least.x), all.least.y.min(one.least.y)),
            most: MapPoint::new(all.most.x.max(one.most.x), all.most.y.max(one.most.y)),
        })
    }

    pub fn size(self) -> MapPoint {
        self.most - self.least
    }

    pub fn middle(self) -> MapPoint {
        self.least.toward(self.most, 0.5)
    }

    pub fn grown(self, margin: f64) -> Self {
        let margin = MapPoint::new(margin, margin);
        Self { least: self.least - margin, most: self.most + margin }
    }

    /// Returns the corners anticlockwise, from the south-west.
    pub fn corners(self) -> [MapPoint; 4] {
        let Self { least, most } = self;
        [least, MapPoint::new(most.x, least.y), most, MapPoint::new(least.x, most.y)]
    }

    /// Finds the point inside the rectangle that is nearest to `spot`.
    pub fn nearest(self, spot: MapPoint) -> MapPoint {
        let Self { least, most } = self;
        MapPoint::new(spot.x.max(least.x).min(most.x), spot.y.max(least.y).min(most.y))
    }
}

/// Writes its south-west and north-east corners.
impl Display for MapBounds {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.least, self.most)
    }
}

/// Gives the SVG path through `spots`.
pub fn line(spots: impl IntoIterator<Item = MapPoint>) -> String {
    let mut path = String::new();
    for spot in spots {
        let _ = write!(path, "{}{}", if path.is_empty() { 'M' } else { ' ' }, spot.in_svg());
    }
    path
}

/// Gives the SVG path round `corners`.
pub fn outline(corners: impl IntoIterator<Item = MapPoint>) -> String {
    let path = line(corners);
    if path.is_empty() { path } else { path + "Z" }
}

/// Gives the SVG path round `corners`, rounding each over at most `radius`.
pub fn rounded(corners: &[MapPoint], radius: f64) -> String {
    let mut path = String::new();
    for (index, corner) in corners.iter().enumerate() {
        let [before, after] = [corners.len() - 1, 1].map(|step| {
            let other = corners[(index + step) % corners.len()];
            corner.toward(other, (radius / (other - *corner).length()).min(0.5)).in_svg()
        });
        let _ = write!(
            path,
            "{}{before}Q{} {after}",
            if index == 0 { 'M' } else { 'L' },
            corner.in_svg()
        );
    }
    if path.is_empty() { path } else { path + "Z" }
}

/// Gives each side of a polygon.
pub fn sides(corners: &[MapPoint]) -> impl Iterator<Item = (MapPoint, MapPoint)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Keeps the part of a convex polygon where `beyond` isn't positive. `beyond` must be linear.
pub fn clipped(corners: &[MapPoint], beyond: impl Fn(MapPoint) -> f64) -> Vec<MapPoint> {
    let mut kept = Vec::new();
    for (from, to) in sides(corners) {
        let (here, there) = (beyond(from), beyond(to));
        if here <= 0.0 {
            kept.push(from);
        }
        if here * there < 0.0 {
            kept.push(from.toward(to, here / (here - there)));
        }
    }
    kept
}
