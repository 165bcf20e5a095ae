//! A way across the plane, and what it costs to follow.

use destrier_engine::Point;
use smallvec::{SmallVec, smallvec};

use super::geometry::{ROUNDING, Segment, Vector, nearest_yard, yards_between};
use super::ground::{Ground, Stretch, Traveller};
use super::piece::{Going, Piece};
use super::ranks::Ranks;

/// The yards that it costs someone on foot to get over a hedge or a ditch.
const CLAMBER: f64 = 4.0;

/// The places at which a way turns, in order.
pub(super) type Turns = SmallVec<[Vector; 8]>;

/// A way from one whole yard to another.
#[derive(Debug, Clone, Default)]
pub struct Route {
    pub from: Point,
    pub(super) turns: Box<[Vector]>,
    pub to: Point,
    pub yards: u32,
    pub cost: u32,
    pub rough_yards: u32,
    /// The straight, open yards that it ends with.
    pub run: u32,
    pub(super) jumps: u16,
}

/// What it takes to follow a way, in yards that aren't rounded yet.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Passage {
    pub length: f64,
    pub cost: f64,
    /// The part of the length that is in rough ground.
    pub rough: f64,
    /// The straight length at the end, since the last turn, jump or rough ground.
    pub run: f64,
    pub jumps: u16,
}

#[derive(Debug, Clone, Copy)]
pub enum Obstacle<'a> {
    Ground(&'a Piece),
    /// The route would end on this piece, where nobody can stand.
    AtTheEnd(&'a Piece),
    Rank,
}

impl Obstacle<'_> {
    /// What a sentence calls it.
    pub fn title(self) -> String {
        match self {
            Self::Ground(piece) | Self::AtTheEnd(piece) => piece.title(),
            Self::Rank => "a rank of foes".to_owned(),
        }
    }
}

/// A hedge or a ditch on a route.
pub struct Jump<'a> {
    pub over: &'a Piece,
    pub difficulty: u8,
    /// The length of the route before it.
    pub(super) after: f64,
    /// How many jumps come before it.
    pub(super) earlier: u16,
}

impl Route {
    /// The straight way, as if nothing lay in it.
    #[inline]
    pub fn direct(from: Point, to: Point) -> Self {
        let yards = yards_between(from, to);
        Self { from, to, yards, cost: yards, run: yards, ..Self::default() }
    }

    /// Returns a circle of this many `yards` that ends where it began, on rough or open ground.
    pub fn circle(at: Point, yards: u32, going: Going) -> Self {
        let rough_yards = if going == Going::Open { 0 } else { yards };
        let cost = yards.saturating_add(rough_yards);
        Self { from: at, to: at, yards, cost, rough_yards, ..Self::default() }
    }

    #[inline]
    pub fn has_jumps(&self) -> bool {
        self.jumps > 0
    }

    /// Whether it is one straight line over open ground.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.run == self.yards
    }

    #[inline]
    pub fn first_step(&self) -> Vector {
        self.turns.first().copied().unwrap_or(self.to.into()) - self.from.into()
    }

    #[inline]
    pub fn last_step(&self) -> Vector {
        Vector::from(self.to) - self.turns.last().copied().unwrap_or(self.from.into())
    }

    /// The whole yards nearest to where it turns, for drawing it.
    pub fn corners(&self) -> Vec<Point> {
        let mut corners: Vec<_> = self.turns.iter().map(|turn| turn.nearest_point()).collect();
        corners.dedup();
        corners
    }

    pub fn jumps<'a>(&self, ground: &'a Ground) -> Vec<Jump<'a>> {
        let (ranks, mut jumps) = (Ranks::NONE, Vec::new());
        if self.has_jumps() {
            let finder = Wayfinder {
                ground,
                traveller: Traveller::JumpingHorse,
                ranks,
                goes_round_ranks: false,
            };
            finder.follow(self.legs(), f64::INFINITY, |jump| jumps.push(jump));
        }
        jumps
    }

    #[inline]
    pub(super) fn legs(&self) -> impl Iterator<Item = Segment> {
        legs(self.from.into(), &self.turns, self.to.into())
    }
}

#[inline]
pub(super) fn legs(from: Vector, turns: &[Vector], to: Vector) -> impl Iterator<Item = Segment> {
    let ends = turns.iter().copied().chain([to]);
    ends.scan(from, |from, to| Some(Segment { from: std::mem::replace(from, to), to }))
}

/// Finds ways for one traveller, across the ground and past the ranks of its foes.
#[derive(Clone, Copy)]
pub struct Wayfinder<'a, 'r> {
    pub ground: &'a Ground,
    pub traveller: Traveller,
    pub ranks: Ranks<'r>,
    /// Whether to look for a route round a rank. If not, a rank on the cheapest route leaves none.
    pub goes_round_ranks: bool,
}

impl<'a> Wayfinder<'a, '_> {
    /// Returns a finder for the same traveller and terrain that ignores ranks.
    #[inline]
    pub(super) fn but_for_ranks(&self) -> Wayfinder<'a, 'static> {
        Wayfinder {
            ground: self.ground,
            traveller: self.traveller,
            ranks: Ranks::NONE,
            goes_round_ranks: false,
        }
    }

    /// The straight way between two places, or the first thing that closes it.
    #[inline(always)]
    pub fn straight(&self, from: Point, to: Point) -> Result<Route, Obstacle<'a>> {
        self.route(from, &[], to)
    }

    /// Whether a rank stands on the straight line from a place to a foe at `target`.
    #[inline]
    pub fn shields(&self, from: Point, target: Point) -> bool {
        self.ranks.leading_to(target).stand_between(from, target)
    }

    /// Whether a rank stands on `route`.
    #[inline]
    pub(super) fn is_barred(&self, route: &Route) -> bool {
        match route.turns.is_empty() {
            true => self.ranks.stand_between(route.from, route.to),
            false => self.ranks.bar_any(route.legs()),
        }
    }

    #[inline(always)]
    pub(super) fn route(
        &self,
        from: Point,
        turns: &[Vector],
        to: Point,
    ) -> Result<Route, Obstacle<'a>> {
        if turns.is_empty() && self.ground.pieces().is_empty() {
            let is_barred = self.ranks.stand_between(from, to);
            return if is_barred { Err(Obstacle::Rank) } else { Ok(Route::direct(from, to)) };
        }
        self.route_over_ground(from, turns, to)
    }

    #[inline(never)]
    fn route_over_ground(
        &self,
        from: Point,
        turns: &[Vector],
        to: Point,
    ) -> Result<Route, Obstacle<'a>> {
        let passage = self.passage(legs(from.into(), turns, to.into()))?;
        if let Some(piece) = self.ground.closed_at(to).filter(|_| from != to) {
            return Err(Obstacle::AtTheEnd(piece));
        }
        let Passage { length, cost, rough, run, jumps } = passage;
        let [yards, cost, rough_yards, run] = [length, cost, rough, run].map(nearest_yard);
        Ok(Route { from, turns: turns.into(), to, yards, cost, rough_yards, run, jumps })
    }

    #[inline]
    pub(super) fn passage(
        &self,
        legs: impl Iterator<Item = Segment>,
    ) -> Result<Passage, Obstacle<'a>> {
        match self.follow(legs, f64::INFINITY, |_| ()) {
            (passage, None) => Ok(passage),
            (_, Some(obstacle)) => Err(obstacle),
        }
    }

    /// Follows `legs` until they end, an obstacle is met, or they have cost the `budget`.
    ///
    /// Whoever starts in closed ground may wade out of it, as if it were rough.
    #[inline]
    pub(super) fn follow(
        &self,
        legs: impl Iterator<Item = Segment>,
        budget: f64,
        mut on_jump: impl FnMut(Jump<'a>),
    ) -> (Passage, Option<Obstacle<'a>>) {
        let (mut so_far, mut is_wading, mut last_jump) = (Passage::default(), None, 0.0);
        for leg in legs {
            let length = leg.length();
            let (rank, near) = (self.ranks.bar(leg), self.ground.near(leg));
            so_far.run = 0.0;
            if rank.is_none() && near.is_empty() {
                let affordable = budget - so_far.cost;
                so_far.add(length.min(affordable), Going::Open);
                if affordable < length {
                    break;
                }
                is_wading = Some(false);
                continue;
            }
            for stretch in self.ground.stretches(near, leg) {
                if !stretch.is_empty() {
                    let going = stretch.going();
                    let starts_closed = || self.ground.going_at(leg.from) == Going::Closed;
                    let wades = going == Going::Closed && is_wading.unwrap_or_else(starts_closed);
                    is_wading = Some(wades);
                    if going == Going::Closed && !wades {
                        return (so_far, stretch.area.map(Obstacle::Ground));
                    }
                    let yards = (stretch.to.min(rank.unwrap_or(1.0)) - stretch.from) * length;
                    let affordable = (budget - so_far.cost) / going.cost();
                    so_far.add(yards.min(affordable), going);
                    if affordable < yards {
                        return (so_far, None);
                    }
                }
                if rank.is_some_and(|rank| rank <= stretch.to) {
                    return (so_far, Some(Obstacle::Rank));
                }
                // A line is met twice where two of its parts join, and is no bar to one who is on it.
                match stretch.barrier.map(|barrier| (barrier, barrier.jump)) {
                    Some((area, _)) if is_wading != Some(false) && !area.is_line => {}
                    Some((barrier, None)) if so_far.length > ROUNDING => {
                        return (so_far, Some(Obstacle::Ground(barrier)));
                    }
                    Some((over, Some(difficulty))) if so_far.length > last_jump + ROUNDING => {
                        match self.traveller {
                            Traveller::Horse => return (so_far, Some(Obstacle::Ground(over))),
                            Traveller::Walker if so_far.cost + CLAMBER > budget => {
                                return (so_far, None);
                            }
                            Traveller::Walker => so_far.cost += CLAMBER,
                            Traveller::JumpingHorse => {
                                let (after, earlier) = (so_far.length, so_far.jumps);
                                on_jump(Jump { over, difficulty, after, earlier });
                                so_far.jumps += 1;
                            }
                        }
                        (so_far.run, last_jump) = (0.0, so_far.length);
                    }
                    _ => {}
                }
            }
        }
        (so_far, None)
    }

    /// Returns the turns that make a straight line cheaper by crossing rough ground more squarely,
    /// and the yards that they save if they meet no other terrain.
    pub(super) fn bends(&self, line: Segment) -> (Turns, f64) {
        let mut borders = SmallVec::<[(Segment, Going); 8]>::new();
        let mut turns: Turns = smallvec![line.from];
        let mut last: Option<Stretch> = None;
        let stretches = self.ground.stretches(self.ground.areas_near(line), line);
        for stretch in stretches.filter(|stretch| !stretch.is_empty()) {
            if let Some(before) =
                last.replace(stretch).filter(|last| last.going() != stretch.going())
                && let Some(edge) = before.edge
            {
                borders.push((*edge, before.going()));
                turns.push(line.at(before.to));
            }
        }
        turns.push(line.to);
        let goings = borders.iter().map(|(_, going)| *going).chain(last.map(|last| last.going()));
        let cost = |turns: &[Vector]| -> f64 {
            let legs = turns.windows(2).zip(goings.clone());
            legs.map(|(ends, going)| (ends[1] - ends[0]).length() * going.cost()).sum()
        };
        let straight = cost(&turns);
        // Each turn depends on its neighbours, and a few passes bring them all near enough.
        for _ in 0..borders.len().min(3) {
            for (number, (edge, going)) in borders.iter().enumerate() {
                let (before, after) = (turns[number], turns[number + 2]);
                let [rough, open] =
                    if *going == Going::Open { [after, before] } else { [before, after] };
                turns[number + 1] = cheapest_crossing(*edge, rough, open);
            }
        }
        let saved = straight - cost(&turns);
        turns.pop();
        turns.remove(0);
        (turns, saved)
    }
}

impl Passage {
    #[inline]
    fn add(&mut self, yards: f64, going: Going) {
        self.length += yards;
        self.cost += yards * going.cost();
        if going == Going::Open {
            self.run += yards;
        } else {
            (self.rough, self.run) = (self.rough + yards, 0.0);
        }
    }
}

/// Where on `edge` to cross, between a place in `rough` ground and one in `open`.
///
/// As with light that enters glass, the sine of the angle is half as large on the slow side, and so
/// that angle is never over 30°. Taking the tangent for the sine costs under 1% more.
fn cheapest_crossing(edge: Segment, rough: Vector, open: Vector) -> Vector {
    const TANGENT_OF_30: f64 = 0.577;
    let length = edge.length();
    let along = edge.step() * length.recip();
    let [(start, depth), (end, height)] = [rough, open]
        .map(|place| (along.dot(place - edge.from), along.cross(place - edge.from).abs()));
    let tangent = (end - start) / (depth + 2.0 * height + ROUNDING);
    let slow = depth * tangent.clamp(-TANGENT_OF_30, TANGENT_OF_30);
    edge.from + along * (start + slow).clamp(0.0, length)
}
