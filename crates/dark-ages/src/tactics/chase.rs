//! Running from a fight, and riding after someone who does.

use destrier_engine::command::Move;
use destrier_engine::view::Terrain;
use destrier_engine::{DryRun, Point};

use super::Tactician;
use crate::action::{Aim, Deed};
use crate::plane::{Route, Vector, yards_between};
use crate::prelude::*;
use crate::rules::movement;
use crate::rules::way::Mover;
use crate::rules::{attack, chase, nerve, turn};

/// The average successes, in tenths, that make spurring worth the risk of a stumble.
const FAIR_SPUR: i16 = 12;
/// Someone aims this many yards inside a refuge, so that the nearest whole yard is in it too.
const INSIDE: f64 = 1.5;

/// The successes that a pool gives on average, in tenths.
pub(super) fn tenths(pool: Pool) -> i16 {
    pool.dice.max(0) * (10 - pool.target() as i16) + 10 * i16::from(pool.automatic)
}

impl Tactician<'_> {
    /// He gets away if he may, and otherwise runs. He fights only when that has got him nowhere.
    #[cold]
    pub(super) fn flee(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let (state, has_action) = (fight.state(who), turn::has_action(fight, who));
        if state.turn.lost_control {
            return None;
        }
        // Checking this one foe first saves checking them all in most turns.
        let is_clear = chase::is_in_a_refuge(fight, who) || !chase::can_follow(fight, foe, who);
        if is_clear && chase::pursuer(fight, who).is_none() {
            return Some(Deed::Escape);
        }
        if state.is(Conditions::PRONE) {
            return has_action.then_some(Deed::Stand);
        }
        if has_action && let deed @ Some(_) = self.remount() {
            return deed;
        }
        if movement::spent(fight, who) == 0
            && let deed @ Some(_) = self.run()
        {
            return deed;
        }
        let can_strike = self.mover.is_within(attack::reach(fight.in_hand(who)), foe);
        (has_action && can_strike && !nerve::is_terrified(fight, who))
            .then(|| Deed::Attack(Aim::at(foe)))
    }

    fn run(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let (refuge, left) = (self.way_to_a_refuge(), self.mover.left);
        let outruns = fight.yards_between(who, foe) + left > 2 * movement::pace(fight, foe);
        let arrives = refuge.as_ref().is_some_and(|route| route.cost <= left);
        if !outruns && !arrives && self.should_spur() {
            return Some(Deed::Spur);
        }
        let toward_it = refuge.and_then(|route| {
            let part = self.mover.jumping(route.has_jumps()).finder().within(route, left);
            let (way, jumps) = (Move::To(part.to), part.has_jumps());
            self.end_of(way, jumps).map(|_| if jumps { Deed::Jump(way) } else { Deed::Move(way) })
        });
        toward_it.or_else(|| self.run_away())
    }

    /// He takes a jump only where that leaves the foe well behind.
    fn run_away(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let way = Move::Away(foe, None);
        let gain =
            |end: Option<Point>| yards_between(end.unwrap_or(self.mover.at), fight.state(foe).at);
        let [plain, over] = [false, true].map(|jumps| gain(self.end_of(way, jumps)));
        if self.mounted && over > plain + movement::pace(fight, who) / 4 {
            return Some(Deed::Jump(way));
        }
        self.retreat(None, |_| true)
    }

    /// The way into the nearest refuge that the foe doesn't cut him off from.
    fn way_to_a_refuge(&self) -> Option<Route> {
        let Self { fight, who, foe, .. } = *self;
        let (from, threat) = (self.mover.at, fight.state(foe).at);
        let is_open = |place: &Point| {
            let (own, his) = (yards_between(from, *place), yards_between(threat, *place));
            fight.ground.area_at(*place).is_some_and(|area| area.kind == Terrain::Refuge)
                && his > chase::REFUGE_BLOCKED_WITHIN
                && own <= his.max(movement::pace(fight, who))
        };
        let refuges = fight.ground.pieces().iter().filter(|piece| piece.kind == Terrain::Refuge);
        let gates = refuges.flat_map(|refuge| ways_in(&refuge.view().points, from));
        let gate = gates.filter(is_open).min_by_key(|place| yards_between(from, *place))?;
        let [round, over] =
            [false, true].map(|jumps| self.mover.jumping(jumps).to(gate).ok().map(|leg| leg.route));
        let saving = self.yards_worth_a_jump();
        match (round, over) {
            (Some(round), Some(over)) if over.cost + saving < round.cost => Some(over),
            (round, over) => round.or(over),
        }
    }

    fn should_spur(&self) -> bool {
        let Self { fight, who, .. } = *self;
        chase::may_spur(fight, &mut DryRun, who).is_ok_and(|horse| {
            let pool = chase::spur_pool(fight, &mut DryRun, who, horse);
            tenths(pool) >= FAIR_SPUR && chase::yards_a_success(fight, who) > 0
        })
    }

    /// Chases a foe who runs. He keeps to the `planned` action, unless he must spur or can't catch
    /// up.
    #[cold]
    pub(super) fn give_chase(&self, planned: Option<Deed>) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let is_riding_after = matches!(planned, Some(Deed::Move(_) | Deed::Jump(_)));
        if !is_riding_after || movement::spent(fight, who) > 0 {
            return planned;
        }
        let pace = movement::pace(fight, who);
        // Someone on foot leaves a routed foe to the riders, unless he is faster than that foe.
        if !self.mounted && fight.roster.is_routed(foe) && pace <= movement::pace(fight, foe) {
            return None;
        }
        let way = self.mover.jumping(true).way_to(foe, attack::reach(fight.in_hand(who)))?;
        if way.cost <= self.mover.left {
            return planned;
        }
        let flight = Mover::bolting(fight, foe).away(who, None).route.yards;
        if pace >= flight && self.should_spur() {
            return Some(Deed::Spur);
        }
        planned.filter(|_| pace > flight || self.mover.left > flight)
    }
}

/// Returns places just inside the area with these `corners`: its middle, one by each corner, and
/// the nearest to `from` on each side.
fn ways_in(corners: &[Point], from: Point) -> Vec<Point> {
    let sum =
        corners.iter().fold(Vector::from(Point::default()), |sum, at| sum + Vector::from(*at));
    let middle = sum * (1.0 / corners.len() as f64);
    let mut places = vec![middle];
    for (one, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let side = Vector::between(*one, *next);
        let share = (Vector::between(*one, from).dot(side) / side.dot(side)).clamp(0.0, 1.0);
        for edge in [Vector::from(*one), Vector::from(*one) + side * share] {
            let inward = (middle + edge * -1.0).unit();
            places.extend(inward.map(|inward| edge + inward * INSIDE));
            places.push(edge);
        }
    }
    places.into_iter().map(Vector::nearest_point).collect()
}
