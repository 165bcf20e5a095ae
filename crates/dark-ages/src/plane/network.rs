//! A* through the corners between two places.
//!
//! A leg is assumed to be open, and is measured only when it is the next to follow. Costs cached by
//! earlier searches save time but change no route: an estimate is always too low, so a corner is
//! only ever reached by a measured leg, and in the same order.

use std::borrow::Cow;
use std::hint::select_unpredictable;

use super::corners::Corner;
use super::geometry::Segment;
use super::known::{LegCost, LegCosts};
use super::route::{Turns, Wayfinder};

/// Costs are stored less exactly than lengths. A leg's length times this is always below its cost.
const SURELY_LESS: f64 = 0.999_999;
/// The yards still to go are weighted by this, so that the search doesn't compare routes that
/// hardly differ. A route costs at worst this many times the cheapest.
const TO_GO_WEIGHT: f64 = 1.02;

/// A corner that the way may turn at, or its goal.
struct Node<'a> {
    corner: &'a Corner,
    /// Its number among the terrain's corners. The corners of ranks are numbered after those.
    number: usize,
    /// The straight distance to the goal.
    to_go: f64,
    best: Arrival,
}

/// One way of getting to a node.
#[derive(Clone, Copy)]
struct Arrival {
    cost: f64,
    /// The index of the stop that its last leg starts from.
    from: u32,
    is_measured: bool,
}

impl Arrival {
    const NEVER: Self = Self { cost: f64::INFINITY, from: 0, is_measured: true };
}

/// The start, or a corner to which the way is settled.
struct Stop<'a> {
    corner: &'a Corner,
    number: Option<usize>,
    arrival: Arrival,
    legs: Cow<'a, LegCosts>,
}

/// The goal is the first of the nodes.
const GOAL: usize = 0;

pub(super) struct Network<'a> {
    finder: &'a Wayfinder<'a, 'a>,
    line: Segment,
    goal: &'a Corner,
    ends_of_ranks: &'a [Corner],
    /// A leg to the goal is measured from the goal, so that what is known of it serves both ways.
    legs_of_goal: LegCosts,
    /// The stops so far, beginning with the start.
    stops: Vec<Stop<'a>>,
    /// The nodes that aren't stops yet.
    nodes: Vec<Node<'a>>,
}

impl<'a> Network<'a> {
    pub fn new(
        finder: &'a Wayfinder<'a, 'a>,
        [start, goal]: &'a [Corner; 2],
        ends_of_ranks: &'a [Corner],
    ) -> Self {
        let (line, corners) = (Segment::new(start.place, goal.place), finder.ground.corners());
        let [legs_of_start, legs_of_goal] =
            [line.from, line.to].map(|end| match finder.ranks.is_empty() {
                true => corners.legs_of_place(finder.traveller, end),
                false => LegCosts::unknown(corners.all.len() + ends_of_ranks.len()),
            });
        let mut stops = Vec::with_capacity(12);
        stops.push(Stop {
            corner: start,
            number: None,
            arrival: Arrival { cost: 0.0, from: 0, is_measured: true },
            legs: Cow::Owned(legs_of_start),
        });
        Self { finder, line, goal, ends_of_ranks, legs_of_goal, stops, nodes: Vec::new() }
    }

    /// Starts again with the corners that a route shorter than `yards` could pass. Returns whether
    /// those are all the corners.
    pub fn take_corners(&mut self, yards: f64) -> bool {
        let (line, all) = (self.line, &self.finder.ground.corners().all);
        let (middle, count) = (line.at(0.5), all.len() + self.ends_of_ranks.len());
        self.stops.truncate(1);
        self.nodes.clear();
        self.nodes.reserve(count + 1);
        let best = Arrival::NEVER;
        self.nodes.push(Node { corner: self.goal, number: 0, to_go: 0.0, best });
        // Those corners lie in an ellipse with the ends of the line as its foci.
        let (step, long) = (line.step() * yards.recip(), yards * yards / 4.0);
        let short = long * (1.0 - step.dot(step));
        all.iter().chain(self.ends_of_ranks).enumerate().for_each(|(number, corner)| {
            let off = corner.place - middle;
            if off.dot(off) - off.dot(step).powi(2) < short {
                let to_go = (line.to - corner.place).length();
                self.nodes.push(Node { corner, number, to_go, best });
            }
        });
        self.nodes.len() == count + 1
    }

    /// Returns the cost of the cheapest route by one corner or more, if that is less than `most`.
    pub fn cheapest(&mut self, most: f64) -> Option<f64> {
        self.offer_legs(most);
        loop {
            let (mut next, mut least) = (GOAL, f64::INFINITY);
            for (nth, node) in self.nodes.iter().enumerate() {
                let estimate = node.best.cost + node.to_go * TO_GO_WEIGHT;
                if estimate < least {
                    (next, least) = (nth, estimate);
                }
            }
            match self.nodes[next].best {
                _ if least == f64::INFINITY => return None,
                Arrival { is_measured: false, from, .. } => self.measure(from as usize, next, most),
                Arrival { cost, .. } if next == GOAL => return Some(cost),
                _ => {
                    self.settle(next);
                    self.offer_legs(most);
                }
            }
        }
    }

    /// The turns of the way that `cheapest` has found.
    pub fn turns(&self) -> Option<Turns> {
        let (mut turns, mut place, mut arrival) =
            (Turns::new(), self.line.to, self.nodes[GOAL].best);
        loop {
            let stop = &self.stops[arrival.from as usize];
            let leg = Segment::new(stop.corner.place, place);
            // Only rough ground bends a leg, and that makes it cost more than its length.
            if (arrival.cost - stop.arrival.cost) * SURELY_LESS > leg.length() {
                turns.extend(self.finder.leg(leg)?.1.into_iter().rev());
            }
            if arrival.from == 0 {
                turns.reverse();
                return Some(turns);
            }
            (place, arrival) = (stop.corner.place, stop.arrival);
            turns.push(place);
        }
    }

    /// Makes a stop of the `nth` node.
    fn settle(&mut self, nth: usize) {
        let Node { corner, number, best, .. } = self.nodes.swap_remove(nth);
        let (finder, corners) = (self.finder, self.finder.ground.corners());
        let legs = match finder.ranks.is_empty() && number < corners.all.len() {
            true => Cow::Borrowed(corners.legs_of_corner(finder.traveller, number)),
            false => Cow::Owned(LegCosts::unknown(corners.all.len() + self.ends_of_ranks.len())),
        };
        self.stops.push(Stop { corner, number: Some(number), arrival: best, legs });
    }

    /// Offers each node the leg from the latest stop.
    fn offer_legs(&mut self, most: f64) {
        let from = self.stops.len() - 1;
        let (stop, Some((goal, corners))) = (&self.stops[from], self.nodes.split_first_mut())
        else {
            return;
        };
        if let Some(number) = stop.number {
            goal.weigh((from, stop), (&self.legs_of_goal, number), most);
        }
        for node in corners {
            node.weigh((from, stop), (&stop.legs, node.number), most);
        }
    }

    /// Measures the leg from a stop to the `nth` node, and finds the best way there again.
    fn measure(&mut self, from: usize, nth: usize, most: f64) {
        let node = &mut self.nodes[nth];
        let (number, place) = (node.number, node.corner.place);
        let entry = |from: usize| match (nth, &self.stops[from]) {
            (GOAL, stop) => Some((&self.legs_of_goal, stop.number?)),
            (_, stop) => Some((&*stop.legs, number)),
        };
        if let Some((legs, number)) = entry(from) {
            let other = self.stops[from].corner.place;
            let leg =
                if nth == GOAL { Segment::new(place, other) } else { Segment::new(other, place) };
            let cost = self.finder.leg(leg).map_or(f32::INFINITY, |(cost, _)| cost as f32);
            legs.set(number, LegCost::Measured(cost));
        }
        node.best = Arrival::NEVER;
        for (from, stop) in self.stops.iter().enumerate() {
            if let Some((legs, number)) = entry(from) {
                node.weigh((from, stop), (legs, number), most);
            }
        }
    }
}

impl Node<'_> {
    /// Takes the leg from a stop if it could be the best so far, on a route that costs less than
    /// `most`. Its cost is at index `number` in `legs`.
    #[inline(always)]
    fn weigh(
        &mut self,
        (from, stop): (usize, &Stop),
        (legs, number): (&LegCosts, usize),
        most: f64,
    ) {
        let known = legs.get(number).unwrap_or_else(|| {
            let step = self.corner.place - stop.corner.place;
            let guess = match stop.corner.is_passed_by(step) && self.corner.is_passed_by(step) {
                true => LegCost::MoreThan((step.length() * SURELY_LESS) as f32),
                false => LegCost::Measured(f32::INFINITY),
            };
            legs.set(number, guess);
            guess
        });
        let (LegCost::Measured(leg) | LegCost::MoreThan(leg)) = known;
        let cost = stop.arrival.cost + f64::from(leg);
        let is_measured = matches!(known, LegCost::Measured(_));
        let arrival = Arrival { cost, from: from as u32, is_measured };
        // A processor would often guess a branch here wrongly, which costs more than the copy.
        let is_better = (cost < self.best.cost) & (cost + self.to_go < most);
        self.best = select_unpredictable(is_better, arrival, self.best);
    }
}
