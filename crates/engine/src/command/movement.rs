//! `move` and `circle`, which read the same in every ruleset.

use super::{Arg, Args, Param, Takes};
use crate::{Id, InputError, Point, limits};

/// Where to go, on a map whose places are `P`. A number limits how far.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move<P = i32> {
    Toward(Id, Option<u32>),
    Away(Id, Option<u32>),
    To(P),
    Circle(u32),
}

/// What a field's places are: a zone's number, or a point.
pub trait Destination: Copy + Into<Arg> {
    fn of(arg: &Arg) -> Option<Self>;
}

impl Destination for i32 {
    fn of(arg: &Arg) -> Option<Self> {
        if let Arg::Number(zone) = arg { Some(*zone) } else { None }
    }
}

impl Destination for Point {
    fn of(arg: &Arg) -> Option<Self> {
        if let Arg::Point(point) = arg { Some(*point) } else { None }
    }
}

impl Move {
    pub const TOWARD: Param =
        Param { label: "Toward", ..Param::TARGET }.after(&["toward", "towards"]);
    pub const AWAY: Param =
        Param { label: "Away from", ..Param::TARGET }.after(&["away from", "away"]);
    pub const TO: Param = Param::new("Place", "PLACE", Takes::Place).after(&["to"]);
    pub const TO_POINT: Param = Param { takes: Takes::Point, ..Self::TO };
    pub const DISTANCE: Param =
        Param::new("Distance", "N", Takes::Number(1, limits::PLACE)).told("for");
    pub const AT_MOST: Param = Self::DISTANCE.option(&[""]).told("by");
}

impl<P: Destination> Move<P> {
    pub fn read(args: &Args) -> Result<Self, InputError> {
        let distance = args.number(Move::DISTANCE).map(i32::unsigned_abs);
        Ok(match args.get(Move::TO).and_then(P::of) {
            Some(place) => Self::To(place),
            None if args.has(Move::TOWARD) => Self::Toward(args.creature(Move::TOWARD)?, distance),
            None if args.has(Move::AWAY) => Self::Away(args.creature(Move::AWAY)?, distance),
            None => Self::Circle(args.count(Move::DISTANCE)),
        })
    }

    pub fn spell(self) -> (&'static str, Args) {
        let by =
            |args: Args, far: Option<u32>| args.maybe(Move::DISTANCE, far.map(u32::cast_signed));
        match self {
            Self::Toward(other, far) => ("move", by(Args::of(Move::TOWARD, other), far)),
            Self::Away(other, far) => ("move", by(Args::of(Move::AWAY, other), far)),
            Self::To(place) => ("move", Args::of(Move::TO, place)),
            Self::Circle(far) => ("circle", by(Args::default(), Some(far))),
        }
    }

    /// The creature that it is measured from.
    pub fn other(&self) -> Option<Id> {
        match self {
            Self::Toward(other, _) | Self::Away(other, _) => Some(*other),
            Self::To(_) | Self::Circle(_) => None,
        }
    }
}
