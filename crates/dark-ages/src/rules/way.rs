//! The route that a move takes across the map, and what it costs.

use destrier_engine::Point;

use super::movement::{self, CLOSE};
use crate::plane::{
    Crowd, Foes, Ground, Heading, Obstacle, Ranks, Route, Traveller, Vector, Wayfinder,
    yards_between,
};
use crate::prelude::*;
use crate::state::Ride;

rules! {
    "The map";
    PLANE: Assumed "field.plane"
        "A position is `[x, y]` in whole yards east and north, which a command writes as `30,12`. A \
         lone number is x, with a y of 0. Distance is the straight line, to the nearest yard. \
         Every move ends on a whole yard, and creatures may share one.";
    GROUND: Assumed "field.ground"
        "Each `[[ground]]` is an `area`, which includes its edge, or a `line`. A later one lies on \
         top of an earlier, so a bridge opens water and a road across a wall is a gate. Its own \
         `cover` and `jump` replace those of its kind, and a wall that is given `cover` is low \
         enough to fight over. Whoever stands on an area with `traits` has them. Nobody stands \
         on impassable terrain, unless the GM forces it or the creature has `anywhere`; leaving it \
         then costs the same as rough ground.\n\n\
         | Kind | Shape | Moving | Attacks |\n|---|---|---|---|\n\
         | `road`, `bridge`, `refuge` | area | open | |\n\
         | `rough`, `ford` | area | each yard costs two, and doesn't count toward a charge | |\n\
         | `wood` | area | as `rough` | cover 1 |\n\
         | `water` | area | impassable | |\n\
         | `building` | area | impassable | blocked |\n\
         | `wall` | line | impassable | blocked |\n\
         | `hedge` | line | a jump at 6 | cover 1 |\n\
         | `ditch` | line | a jump at 7 | |";
    WAY: Assumed "field.way"
        "A move takes the cheapest open route, to within a few percent. \
         `move toward` ends within 2 yards of its target and in sight of it; if no route is open, \
         it goes as far as it can. `move away` goes straight, and veers by up to a right angle if \
         something is in the way.";
    WHEEL: Assumed "field.wheel"
        "A horse sets off in any direction as its turn begins. If a later move in that turn \
         changes direction by more than a right angle, wheeling first costs a quarter of its `move`, rounded \
         down, which counts for neither gait nor charge. A `circle` of at least that many yards \
         leaves it facing any way. The option `wheeling = false` makes wheeling free.";
    RANK: Assumed "field.rank"
        "Two fighters of one side within 3 yards of each other close the gap between them to foes, \
         unless one is prone, out or hidden. A route may brush the end of a rank or run along it, \
         and a lone fighter blocks nobody. A `charge` with a lance is ridden straight, so it is \
         refused if a rank or impassable terrain is in the way, or if rough ground spoils the run.";
}

/// A move that turns from the last by less than about 11° continues the same run.
const SAME_RUN: f64 = 0.98;
/// The turns that someone who is moving away will try: 30°, 60° and 90° to each side.
const VEERS: [Vector; 6] = [
    Vector { x: 0.866, y: 0.5 },
    Vector { x: 0.866, y: -0.5 },
    Vector { x: 0.5, y: 0.866 },
    Vector { x: 0.5, y: -0.866 },
    Vector { x: 0.0, y: 1.0 },
    Vector { x: 0.0, y: -1.0 },
];

/// A move that is yet to be made.
#[derive(Debug, Clone)]
pub struct Leg {
    pub route: Route,
    /// The yards spent on wheeling before the move.
    pub wheel: u32,
}

impl Leg {
    #[inline]
    pub fn nowhere(at: Point) -> Self {
        Self { route: Route::direct(at, at), wheel: 0 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.route.yards == 0
    }

    /// The yards that it takes from the turn.
    #[inline]
    pub fn cost(&self) -> u32 {
        self.route.cost + self.wheel
    }
}

impl Ride {
    /// Returns the ride once a horse with this `pace` has covered `leg`.
    #[inline]
    pub fn after(self, leg: &Leg, pace: u32) -> Self {
        let (route, yards) = (&leg.route, leg.route.yards);
        let plus = |old: u16, more: u32| old.saturating_add(more.try_into().unwrap_or(u16::MAX));
        let goes_on = self.run > 0
            && route.is_plain()
            && self.heading.vector().is_within_angle(route.last_step(), SAME_RUN);
        let keeps_heading = route.from == route.to && yards < wheeling_cost(pace);
        Self {
            yards: plus(self.yards, yards),
            uncounted: plus(self.uncounted, route.rough_yards),
            wasted: plus(self.wasted, leg.cost() - yards),
            run: plus(if goes_on { self.run } else { 0 }, route.run),
            heading: if keeps_heading { self.heading } else { Heading::of(route.last_step()) },
        }
    }

    /// Returns the ride once the horse has stopped before a jump, and turned away from it.
    pub fn after_refusing(self) -> Self {
        let heading = Heading::of(self.heading.vector() * -1.0);
        Self { uncounted: self.yards, run: 0, heading, ..self }
    }
}

fn wheeling_cost(pace: u32) -> u32 {
    pace / 4
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AtARank {
    GoesRound,
    Halts,
    PassesThrough,
}

/// Someone who is about to move, and the moves that are open to them.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub fight: &'a Fight,
    pub who: Id,
    pub at: Point,
    /// The yards that are left of the turn.
    pub left: u32,
    pub ride: Ride,
    traveller: Traveller,
    ground: &'a Ground,
    at_a_rank: AtARank,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(fight: &'a Fight, who: Id) -> Self {
        let (state, is_horse) = (fight.state(who), fight.horse_of(who).is_some());
        Self {
            fight,
            who,
            at: state.at,
            left: movement::yards_left(fight, who),
            ride: if is_horse { state.turn.ride } else { Ride::default() },
            traveller: if is_horse { Traveller::Horse } else { Traveller::Walker },
            ground: &fight.ground,
            at_a_rank: AtARank::GoesRound,
        }
    }

    /// A bolting horse runs its whole `move`, whatever it has done in the turn.
    pub fn bolting(fight: &'a Fight, rider: Id) -> Self {
        let left = movement::pace(fight, rider);
        Self { left, ride: Ride::default(), ..Self::new(fight, rider) }
    }

    /// Lets a rider take hedges and ditches.
    #[must_use]
    pub fn jumping(self, is_jumping: bool) -> Self {
        let jumps = is_jumping && self.fight.mount_of(self.who).is_some();
        Self { traveller: if jumps { Traveller::JumpingHorse } else { self.traveller }, ..self }
    }

    /// Leaves out the ways round a rank, for someone who would rather fight it.
    #[must_use]
    pub fn halting_at_ranks(self) -> Self {
        Self { at_a_rank: AtARank::Halts, ..self }
    }

    /// Ignores all terrain and ranks, for a move that the GM has forced past them.
    pub fn unhindered(&self) -> Self {
        Self { ground: Ground::open(), at_a_rank: AtARank::PassesThrough, ..*self }
    }

    /// Returns the mover as it would be after `leg`.
    pub fn after(&self, leg: &Leg) -> Self {
        let (at, left) = (leg.route.to, self.left.saturating_sub(leg.cost()));
        Self { at, left, ride: self.ride_after(leg), ..*self }
    }

    /// Whether `other` would be within this many `yards` and in sight after `leg`.
    #[inline]
    pub fn ends_within(&self, leg: &Leg, yards: u32, other: Id) -> bool {
        self.ground.is_in_reach(leg.route.to, self.fight.state(other).at, yards)
    }

    #[inline]
    pub fn ride_after(&self, leg: &Leg) -> Ride {
        match leg.is_empty() {
            true => self.ride,
            false => self.ride.after(leg, movement::pace(self.fight, self.who)),
        }
    }

    #[inline(always)]
    pub fn finder(&self) -> Wayfinder<'a, '_> {
        let ranks = match self.at_a_rank {
            AtARank::PassesThrough => Ranks::NONE,
            AtARank::GoesRound | AtARank::Halts => Ranks::around(self, self.at, self.left),
        };
        let goes_round_ranks = self.at_a_rank == AtARank::GoesRound;
        Wayfinder { ground: self.ground, traveller: self.traveller, ranks, goes_round_ranks }
    }

    /// The yards that it costs to set off in the direction of `step`.
    #[inline]
    pub fn wheel(&self, step: Vector) -> u32 {
        let turns_about = self.ride.heading != Heading::default()
            && self.ride.heading.vector().dot(Heading::of(step).vector()) < 0.0;
        if turns_about { self.yards_to_turn_about() } else { 0 }
    }

    /// Returns the yards that it costs the horse to wheel.
    #[inline]
    pub fn yards_to_turn_about(&self) -> u32 {
        let is_free = !self.fight.options().wheeling || self.fight.is_over();
        if is_free { 0 } else { wheeling_cost(movement::pace(self.fight, self.who)) }
    }

    /// The whole way to a place.
    pub fn to(&self, place: Point) -> Result<Leg, Obstacle<'a>> {
        let route = match self.finder().cheapest(self.at, place, 0) {
            Some(route) => route,
            None if let Some(piece) = self.ground.closed_at(place) => {
                return Err(Obstacle::AtTheEnd(piece));
            }
            None => self.finder().straight(self.at, place)?,
        };
        Ok(Leg { wheel: self.wheel(route.first_step()), route })
    }

    pub fn circle(&self, yards: u32) -> Leg {
        Leg { route: Route::circle(self.at, yards, self.ground.going_at(self.at)), wheel: 0 }
    }

    /// Whether `other` is within so many `yards`, and in sight.
    #[inline]
    pub fn is_within(&self, yards: u32, other: Id) -> bool {
        self.ground.is_in_reach(self.at, self.fight.state(other).at, yards)
    }

    /// The whole way to where `other` is within so many `yards`, and in sight.
    #[inline(never)]
    pub fn way_to(&self, other: Id, yards: u32) -> Option<Route> {
        if self.is_within(yards, other) {
            return Some(Route::direct(self.at, self.at));
        }
        self.finder().cheapest(self.at, self.fight.state(other).at, yards)
    }

    /// Moves toward `other`, for at `most` this many yards or else for the rest of the turn.
    #[inline(never)]
    pub fn toward(&self, other: Id, most: Option<u32>) -> Leg {
        self.along(self.way_to(other, CLOSE), other, most)
    }

    /// Follows a `way` that `way_to` has given. Without one, it gets as near to `other` as it can.
    #[inline(always)]
    pub fn along(&self, way: Option<Route>, other: Id, most: Option<u32>) -> Leg {
        let way = match way {
            Some(way) => way,
            None => self.finder().nearest(self.at, self.fight.state(other).at),
        };
        if way.yards == 0 {
            return Leg::nowhere(self.at);
        }
        let wheel = self.wheel(way.first_step());
        let budget = most.unwrap_or(self.left.saturating_sub(wheel));
        Leg { route: self.finder().within(way, budget), wheel }
    }

    /// Moves straight toward `other`, for the rest of the turn.
    #[inline(never)]
    pub fn straight_at(&self, other: Id) -> Result<Leg, Obstacle<'a>> {
        if self.is_within(CLOSE, other) {
            return Ok(Leg::nowhere(self.at));
        }
        let (finder, target) = (self.finder(), self.fight.state(other).at);
        let way = match finder.straight_up_to(self.at, target, CLOSE) {
            Some(way) => way,
            None => finder.straight(self.at, target)?,
        };
        Ok(self.along(Some(way), other, None))
    }

    /// Moves away from `other`, or west if they are in the same place.
    pub fn away(&self, other: Id, most: Option<u32>) -> Leg {
        let threat = self.fight.state(other).at;
        let straight = Vector::between(threat, self.at).unit().unwrap_or(Vector::WEST);
        let run = |step: Vector| {
            let wheel = self.wheel(step);
            let budget = most.unwrap_or(self.left.saturating_sub(wheel));
            let goal = Vector::from(self.at) + step * f64::from(budget);
            (Leg { route: self.finder().straight_on(self.at, goal, budget), wheel }, budget)
        };
        let (leg, budget) = run(straight);
        if leg.route.cost + 1 >= budget {
            return leg;
        }
        let gain = |leg: &Leg| yards_between(threat, leg.route.to);
        let veering = VEERS.into_iter().map(|veer| run(straight.turned(veer)).0);
        veering.fold(leg, |best, next| if gain(&next) > gain(&best) { next } else { best })
    }

    /// Whether a horse could walk on from here over `other`, who is beside it.
    pub fn can_ride_over(&self, other: Id) -> bool {
        let place = self.fight.state(other).at;
        self.is_within(CLOSE, other)
            && self.ground.is_clear(self.at, place)
            && !self.finder().shields(self.at, place)
    }
}

impl Foes for Mover<'_> {
    fn gather(&self, corners: [Point; 2], crowd: &mut Crowd) {
        let Self { fight, who, .. } = *self;
        let Some(own) = fight.roster.side(who) else { return };
        fight.roster.for_each_huddle_within(corners, Some(own), |huddle| {
            if huddle.ids().any(|foe| !fight.is(foe, Conditions::PRONE)) {
                crowd.push((huddle.place, huddle.side));
            }
        });
    }
}

/// Refuses to put anyone on impassable terrain.
pub fn may_stand(fight: &Fight, table: &mut impl Table, who: Id, place: Point) -> Attempt {
    if let Some(piece) = fight.ground.closed_at(place).filter(|_| !fight.figures(who).anywhere) {
        let (name, spot) = (fight.name(who), movement::spot(place));
        refuse!(table, GROUND, "{name} can't stand at {spot}, which is {}", piece.within());
    }
    Ok(())
}

/// Returns the rule by which an obstacle blocks a route.
pub fn rule_of(obstacle: Obstacle) -> Cite {
    match obstacle {
        Obstacle::AtTheEnd(_) => GROUND.cite(),
        Obstacle::Ground(_) => WAY.cite(),
        Obstacle::Rank => RANK.cite(),
    }
}

/// Refuses a move that has no open route, and names the first `obstacle` on the straight line.
pub fn refuse_for(fight: &Fight, table: &mut impl Table, who: Id, obstacle: Obstacle) -> Attempt {
    let cause = || match obstacle {
        Obstacle::AtTheEnd(piece) => format!("can't stand {}", piece.within()),
        Obstacle::Ground(piece) if piece.jump.is_some() && fight.mount_of(who).is_some() => {
            format!("has no way there without jumping {}", piece.title())
        }
        _ => format!("has no way past {}", obstacle.title()),
    };
    refuse!(table, rule_of(obstacle), "{} {}", fight.name(who), cause());
    Ok(())
}
