//! The cheapest way between two places.

use destrier_engine::Point;

use super::corners::Corner;
use super::geometry::Segment;
use super::ground::Journey;
use super::network::Network;
use super::route::{Route, Turns, Wayfinder, legs};

/// One route replaces another only if it costs less than this fraction of it. A route then doesn't
/// bend for a tiny saving, and the search can stop early.
const WORTH_A_TURN: f64 = 0.985;
/// The search first looks at ways that are this many yards, and an eighth, longer than straight.
const FIRST_DETOUR: f64 = 4.0;

impl Wayfinder<'_, '_> {
    /// The cheapest open way to a place within so many `yards` of `to`, and in sight of it.
    #[inline(always)]
    pub fn cheapest(&self, from: Point, to: Point, yards: u32) -> Option<Route> {
        if self.ground.pieces().is_empty()
            && let Some(straight) = self.but_for_ranks().straight_up_to(from, to, yards)
        {
            return match self.ranks.stand_between(from, straight.to) {
                false => Some(straight),
                true => self.round_ranks(from, to, yards),
            };
        }
        self.cheapest_over_ground(from, to, yards)
    }

    #[inline(never)]
    fn cheapest_over_ground(&self, from: Point, to: Point, yards: u32) -> Option<Route> {
        let but_for_ranks = self.but_for_ranks();
        let find = || but_for_ranks.find(from, to, yards);
        let route = match self.ground.is_bare(from, to) {
            true => find()?,
            false => {
                let journey = Journey { traveller: self.traveller, from, to, yards };
                self.ground.known_ways.get_or_find(journey, find)?
            }
        };
        if self.is_barred(&route) { self.round_ranks(from, to, yards) } else { Some(route) }
    }

    fn round_ranks(&self, from: Point, to: Point, yards: u32) -> Option<Route> {
        self.goes_round_ranks.then(|| self.find(from, to, yards)).flatten()
    }

    #[inline(never)]
    fn find(&self, from: Point, to: Point, yards: u32) -> Option<Route> {
        let straight = self.straight_up_to(from, to, yards);
        let is_best = |route: &Route| f64::from(route.cost) * WORTH_A_TURN <= route.yards.into();
        if straight.as_ref().is_some_and(is_best) || self.ground.closed_at(to).is_some() {
            return straight;
        }
        let turns = Self { ranks: self.ranks.whole().leading_to(to), ..*self }
            .turns(Segment::new(from, to));
        let round = turns.and_then(|turns| self.stop_within(from, &turns, to, yards));
        [straight, round].into_iter().flatten().min_by_key(|route| route.cost)
    }

    /// The turns of the cheapest way between the ends of `line`.
    pub(super) fn turns(&self, line: Segment) -> Option<Turns> {
        let turns = self.but_for_ranks().search(line, &[])?;
        match self.ranks.bar_any(legs(line.from, &turns, line.to)) {
            true => self.search(line, &self.ranks.corners()),
            false => Some(turns),
        }
    }

    /// Looks among the corners near the straight line first, and farther afield only while a way
    /// out there could be cheaper.
    fn search(&self, line: Segment, ends_of_ranks: &[Corner]) -> Option<Turns> {
        let (mut cost, mut turns) = match self.leg(line) {
            Some((cost, bends)) => (cost, Some(bends)),
            None => (f64::INFINITY, None),
        };
        let length = line.length();
        let ends = [line.from, line.to].map(Corner::anywhere);
        let (mut network, mut detour) =
            (Network::new(self, &ends, ends_of_ranks), FIRST_DETOUR + length / 8.0);
        loop {
            let within = (length + detour).min(cost * WORTH_A_TURN);
            let has_all = network.take_corners(within);
            let most = if has_all { cost * WORTH_A_TURN } else { within };
            if let Some(found) = network.cheapest(most) {
                (cost, turns) = (found, network.turns());
            }
            if has_all || cost * WORTH_A_TURN <= length + detour {
                return turns;
            }
            detour *= 3.0;
        }
    }

    /// The cost and the turns of a way that keeps to `line`, but for bending at rough ground.
    pub(super) fn leg(&self, line: Segment) -> Option<(f64, Turns)> {
        let straight = self.passage([line].into_iter()).ok()?;
        let to_beat = straight.cost * WORTH_A_TURN;
        if straight.cost - straight.rough < to_beat
            && let (bends, saved) = self.bends(line)
            && straight.cost - saved < to_beat
            && let Ok(bent) = self.passage(legs(line.from, &bends, line.to))
            && bent.cost < to_beat
        {
            return Some((bent.cost, bends));
        }
        Some((straight.cost, Turns::new()))
    }
}
