//! Ending a way early, and always on a whole yard.

use destrier_engine::Point;

use super::geometry::{Segment, Vector, nearest_yard, yards_between};
use super::route::{Jump, Route, Wayfinder, legs};

/// How many yards short a way may stop, for want of a whole yard to stop on.
const MOST_SHORT: u32 = 60;

/// A line to follow, which may be closed, and may end between whole yards.
#[derive(Clone, Copy)]
struct Course<'a> {
    from: Point,
    turns: &'a [Vector],
    goal: Vector,
}

impl<'a> Course<'a> {
    fn of(route: &'a Route) -> Self {
        Self { from: route.from, turns: &route.turns, goal: route.to.into() }
    }

    fn straight(from: Point, goal: Vector) -> Self {
        Self { from, turns: &[], goal }
    }

    fn legs(self) -> impl Iterator<Item = Segment> {
        legs(self.from.into(), self.turns, self.goal)
    }
}

impl Wayfinder<'_, '_> {
    /// Follows some `turns` toward `target`, until it is within so many `yards` and in sight.
    pub(super) fn stop_within(
        &self,
        from: Point,
        turns: &[Vector],
        target: Point,
        yards: u32,
    ) -> Option<Route> {
        let course = Course { from, turns, goal: target.into() };
        let length: f64 = course.legs().map(Segment::length).sum();
        let has_arrived = |end| self.ground.is_in_reach(end, target, yards);
        let stop = |short| self.stop_near(course, length - f64::from(short), has_arrived, |_| true);
        (0..=yards.min(length as u32)).rev().find_map(stop)
    }

    /// The straight way to within so many `yards` of `target`, and in sight of it.
    #[inline]
    pub fn straight_up_to(&self, from: Point, target: Point, yards: u32) -> Option<Route> {
        let gap = yards_between(from, target).saturating_sub(yards).into();
        let has_arrived = |end| self.ground.is_in_reach(end, target, yards);
        self.stop_near(Course::straight(from, target.into()), gap, has_arrived, |_| true)
    }

    /// The way toward a `target` that no way reaches, as far as whatever closes it.
    pub fn nearest(&self, from: Point, target: Point) -> Route {
        let turns = self.but_for_ranks().cheapest(from, target, 0).unwrap_or_default().turns;
        self.as_far_as(Course { from, turns: &turns, goal: target.into() }, u32::MAX)
    }

    /// As much of `route` as costs no more than `budget`.
    #[inline]
    pub fn within(&self, route: Route, budget: u32) -> Route {
        if route.cost() <= budget { route } else { self.as_far_as(Course::of(&route), budget) }
    }

    /// Straight toward `goal`, until something is in the way or the `budget` is spent.
    #[inline]
    pub fn straight_on(&self, from: Point, goal: Vector, budget: u32) -> Route {
        self.as_far_as(Course::straight(from, goal), budget)
    }

    /// The part of `route` that ends a yard short of a jump on it.
    pub fn short_of(&self, route: &Route, jump: &Jump) -> Route {
        self.stop_by(Course::of(route), jump.after - 1.0, |part| part.passage.jumps <= jump.earlier)
    }

    #[inline]
    fn as_far_as(&self, course: Course, budget: u32) -> Route {
        let length =
            |finder: &Wayfinder| finder.follow(course.legs(), budget.into(), |_| ()).0.length;
        let unbarred = match course.turns.is_empty() && self.ground.pieces().is_empty() {
            true => Segment::new(course.from, course.goal).length().min(budget.into()),
            false => length(&self.but_for_ranks()),
        };
        let is_paid_for = |part: &Route| part.cost() <= budget;
        // Few ways meet a rank, so it is quicker to find where one stops them only if it does.
        let unbarred = self.stop_near(course, unbarred, |_| true, is_paid_for);
        unbarred.unwrap_or_else(|| self.stop_by(course, length(self), is_paid_for))
    }

    /// Stops after `length`, or as little before that as gives a route that `is_good`.
    #[inline]
    fn stop_by(&self, course: Course, length: f64, is_good: impl Fn(&Route) -> bool) -> Route {
        let stop_short =
            |less: u32| self.stop_near(course, length - f64::from(less), |_| true, &is_good);
        let stop = (0..nearest_yard(length).min(MOST_SHORT)).find_map(stop_short);
        stop.unwrap_or_else(|| Route::as_the_crow_flies(course.from, course.from))
    }

    /// The best way that `is_good`, of the open ones that follow `course` for `length` and stop on a
    /// whole yard that `suits`.
    #[inline]
    fn stop_near(
        &self,
        course: Course,
        length: f64,
        suits: impl Fn(Point) -> bool,
        is_good: impl Fn(&Route) -> bool,
    ) -> Option<Route> {
        let (mut from, mut before, mut passed) = (Vector::from(course.from), 0.0, 0);
        while let Some(&turn) = course.turns.get(passed)
            && let after = before + (turn - from).length()
            && after < length
        {
            (from, before, passed) = (turn, after, passed + 1);
        }
        let to = course.turns.get(passed).copied().unwrap_or(course.goal);
        let ideal = from + (to - from).unit().unwrap_or_default() * (length - before);
        // A yard that rounding took off could spoil a charge, so those that lose none come first.
        let least = (f64::from(nearest_yard(length)) - 0.5 - before).max(0.0);
        let loses_a_yard = |end: Point| (Vector::from(end) - from).squared() < least * least;
        let stop_at = |end: Point| {
            let turns = (end.is_within_limits() && suits(end)).then(|| &course.turns[..passed])?;
            self.route(course.from, turns.to_vec(), end).ok().filter(&is_good)
        };
        let nearest = Some(ideal.nearest_point()).filter(|end| !loses_a_yard(*end));
        if let stop @ Some(_) = nearest.and_then(stop_at) {
            return stop;
        }
        let others = by_merit(ideal, &loses_a_yard).into_iter();
        others.filter(|end| Some(*end) != nearest).find_map(stop_at)
    }
}

/// The four whole yards around `ideal`, the nearest first, but with any that `is_poor` last.
fn by_merit(ideal: Vector, is_poor: &dyn Fn(Point) -> bool) -> [Point; 4] {
    let demerit =
        |end| (Vector::from(end) - ideal).squared() + if is_poor(end) { 2.0 } else { 0.0 };
    let mut ends = ideal.yards_around().map(|end| (demerit(end), end));
    for nth in [0, 1, 2, 0, 1, 0] {
        if ends[nth + 1].0 < ends[nth].0 {
            ends.swap(nth, nth + 1);
        }
    }
    ends.map(|(_, end)| end)
}
