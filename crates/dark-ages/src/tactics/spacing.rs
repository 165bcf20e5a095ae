//! Finding a free place, where a move would end on someone or next to him.

use std::sync::LazyLock;

use destrier_engine::{Point, Sorting};

use super::Tactician;
use crate::plane::{Vector, yards_between};
use crate::prelude::*;
use crate::rules::movement::CLOSE;
use crate::rules::way::Leg;

/// How many yards to each side someone looks for a place of his own, and how many places he tries.
const MOST_SIDESTEP: i32 = 6;
const MOST_TRIES: usize = 4;
const ROWS: usize = 2 * MOST_SIDESTEP as usize + 1;
/// The places within arm's length of the middle one, as a row of bits for each yard north.
const ARMS_LENGTH: [u32; 2 * CLOSE as usize + 1] = [0b01110, 0b11111, 0b11111, 0b11111, 0b01110];

/// Every step of up to `MOST_SIDESTEP` east and north, the shortest first.
static SIDESTEPS: LazyLock<Vec<Point>> = LazyLock::new(|| {
    let across = || -MOST_SIDESTEP..=MOST_SIDESTEP;
    let mut steps: Vec<_> =
        across().flat_map(|x| across().map(move |y| Point::new(x, y))).collect();
    steps.order_by_key(|step| (step.x * step.x + step.y * step.y, step.x.abs()));
    steps
});

/// The free places around the end of a move.
pub(super) struct FreePlaces {
    /// Each row, from south to north, has a bit for each free place from west to east.
    free: [u32; ROWS],
}

impl FreePlaces {
    /// Whether a `step` of up to `MOST_SIDESTEP` each way leads to a free place.
    #[inline]
    fn is_free(&self, step: Point) -> bool {
        self.free[(step.y + MOST_SIDESTEP) as usize] & 1 << (step.x + MOST_SIDESTEP) != 0
    }
}

impl Tactician<'_> {
    /// Another place to end `leg` that `is_good`, if someone already stands at its end or next to it.
    #[inline]
    pub(super) fn free_place_near(
        &self,
        leg: &Leg,
        is_good: impl Fn(&Leg) -> bool,
    ) -> Option<Point> {
        self.sidestep(leg, &self.free_places_at(leg)?, is_good)
    }

    /// Returns the free places near the end of `leg`, if someone is in the way there. A move that
    /// ends at arm's length from the foe has to stay at arm's length.
    pub(super) fn free_places_at(&self, leg: &Leg) -> Option<FreePlaces> {
        let (end, foe) = (leg.route.to, self.fight.state(self.foe).at);
        let mut is_taken = false;
        self.for_each_other_within(end.square(1), |_| is_taken = true);
        if leg.is_empty() || !is_taken {
            return None;
        }
        let [low, high] = end.square(MOST_SIDESTEP.unsigned_abs() + 1);
        let mut free = [(1 << ROWS) - 1; ROWS];
        let taken = if yards_between(end, foe) <= CLOSE {
            free = [0; ROWS];
            let rows = free.iter_mut().skip((foe.y - low.y - 3) as usize);
            rows.zip(ARMS_LENGTH).for_each(|(row, bits)| *row = bits << (foe.x - low.x - 3));
            self.others_within(foe.square(CLOSE + 1), low)
        } else {
            self.others_within([low, high], low)
        };
        for (free, rows) in free.iter_mut().zip(taken.windows(3)) {
            let taken = rows[0] | rows[1] | rows[2];
            *free &= !(taken | taken >> 1 | taken >> 2);
        }
        Some(FreePlaces { free }).filter(|_| free != [0; ROWS])
    }

    /// Returns where other fighters stand in a box, as rows of bits that start at `corner`.
    fn others_within(&self, corners: [Point; 2], corner: Point) -> [u32; ROWS + 2] {
        let mut rows = [0; _];
        self.for_each_other_within(corners, |place| {
            rows[(place.y - corner.y) as usize] |= 1 << (place.x - corner.x);
        });
        rows
    }

    #[inline]
    fn for_each_other_within(&self, corners: [Point; 2], mut visit: impl FnMut(Point)) {
        self.fight.roster.for_each_huddle_within(corners, None, |huddle| {
            if huddle.ids().any(|id| id != self.who) {
                visit(huddle.place);
            }
        });
    }

    /// The nearest free place to the end of `leg` that he can get to by a move that `is_good`.
    pub(super) fn sidestep(
        &self,
        leg: &Leg,
        places: &FreePlaces,
        is_good: impl Fn(&Leg) -> bool,
    ) -> Option<Point> {
        let (mover, end, last_step) = (&self.mover, leg.route.to, leg.route.last_step());
        let going = self.fight.ground.going_at(end).cost();
        let spare = (f64::from(mover.left) - f64::from(leg.cost()) + 0.5) / going;
        // The route there is the same as `leg`, except for its last step.
        let is_hopeful = |step: &&Point| {
            let longer = (last_step + Vector::from(**step)).length() - last_step.length();
            longer < spare
        };
        let steps = SIDESTEPS.iter().filter(|step| places.is_free(**step)).filter(is_hopeful);
        let places = steps.map(|step| Point::new(end.x + step.x, end.y + step.y));
        places.filter(|place| place.is_within_limits()).take(MOST_TRIES).find(|place| {
            let leg = mover.to(*place).ok();
            leg.is_some_and(|leg| !leg.is_empty() && leg.cost() <= mover.left && is_good(&leg))
        })
    }

    /// The yards of `leg` that would bring him to a free place behind those who are at its end. He
    /// still makes most of the move.
    pub(super) fn place_in_file(&self, leg: &Leg, places: &FreePlaces) -> Option<u32> {
        let (route, going) = (&leg.route, self.fight.ground.going_at(leg.route.to).cost());
        let (ahead, most) = (route.last_step().unit()?, route.last_step().length());
        let mut backs = (1..=MOST_SIDESTEP).map(f64::from).take_while(|back| *back <= most);
        let back = backs.find(|back| places.is_free((ahead * -*back).nearest_point()))?;
        let less = (back * going) as u32;
        (2 * less < route.cost).then(|| route.cost - less)
    }
}
