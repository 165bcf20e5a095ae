//! Ending a way early, and always on a whole yard.

use destrier_engine::Point;

use super::geometry::{Segment, Vector, nearest_yard, yards_between};
use super::route::{Jump, Route, Wayfinder, legs};

/// How many yards short a route may stop when there is no whole yard to stop on.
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
        // A place in sight is looked for yard by yard at first and at last, and less often between.
        let most = yards.min(length as u32);
        let nearer = |short: &u32| short.checked_sub(1 + (most - short).min(*short) / 3);
        std::iter::successors(Some(most), nearer).find_map(stop)
    }

    /// The straight way to within so many `yards` of `target`, and in sight of it.
    #[inline(always)]
    pub fn straight_up_to(&self, from: Point, target: Point, yards: u32) -> Option<Route> {
        if yards == 0 {
            return target.is_within_limits().then(|| self.straight(from, target).ok()).flatten();
        }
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
    #[inline(always)]
    pub fn within(&self, route: Route, budget: u32) -> Route {
        if route.cost <= budget { route } else { self.as_far_as(Course::of(&route), budget) }
    }

    /// Straight toward `goal`, until something is in the way or the `budget` is spent.
    #[inline(always)]
    pub fn straight_on(&self, from: Point, goal: Vector, budget: u32) -> Route {
        self.as_far_as(Course::straight(from, goal), budget)
    }

    /// The part of `route` that ends a yard short of a jump on it.
    pub fn short_of(&self, route: &Route, jump: &Jump) -> Route {
        self.stop_by(Course::of(route), jump.after - 1.0, &|part| part.jumps <= jump.earlier)
    }

    #[inline(never)]
    fn as_far_as(&self, course: Course, budget: u32) -> Route {
        let length =
            |finder: &Wayfinder| finder.follow(course.legs(), budget.into(), |_| ()).0.length;
        let unbarred = match course.turns.is_empty() && self.ground.pieces().is_empty() {
            true => Segment::new(course.from, course.goal).length().min(budget.into()),
            false => length(&self.but_for_ranks()),
        };
        let is_paid_for = |part: &Route| part.cost <= budget;
        // Few ways meet a rank, so it is quicker to find where one stops them only if it does.
        let unbarred = self.stop_near(course, unbarred, |_| true, is_paid_for);
        unbarred.unwrap_or_else(|| self.stop_by(course, length(self), &is_paid_for))
    }

    /// Stops after `length`, or as little before that as gives a route that `is_good`.
    #[inline(never)]
    fn stop_by(&self, course: Course, length: f64, is_good: &dyn Fn(&Route) -> bool) -> Route {
        let stop_short =
            |less: u32| self.stop_near(course, length - f64::from(less), |_| true, is_good);
        let stop = (0..nearest_yard(length).min(MOST_SHORT)).find_map(stop_short);
        stop.unwrap_or_else(|| Route::direct(course.from, course.from))
    }

    /// Returns the best open route that `is_good`, follows `course` for `length`, and stops on a
    /// whole yard that `suits`.
    #[inline(always)]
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
        let least = (f64::from(nearest_yard(length)) - 0.5 - before).max(0.0);
        let halt =
            Halt { from: course.from, turns: &course.turns[..passed], last: from, ideal, least };
        match halt.nearest().and_then(|end| self.stop_at(&halt, end, &suits, &is_good)) {
            None => self.stop_elsewhere(&halt, &suits, &is_good),
            stop => stop,
        }
    }

    #[inline(always)]
    fn stop_at(
        &self,
        halt: &Halt,
        end: Point,
        suits: impl Fn(Point) -> bool,
        is_good: impl Fn(&Route) -> bool,
    ) -> Option<Route> {
        if !end.is_within_limits() || !suits(end) {
            return None;
        }
        self.route(halt.from, halt.turns, end).ok().filter(is_good)
    }

    #[inline(never)]
    fn stop_elsewhere(
        &self,
        halt: &Halt,
        suits: &dyn Fn(Point) -> bool,
        is_good: &dyn Fn(&Route) -> bool,
    ) -> Option<Route> {
        let tried = halt.nearest();
        let mut ends = halt.ends_best_first().into_iter().filter(|end| Some(*end) != tried);
        ends.find_map(|end| self.stop_at(halt, end, suits, is_good))
    }
}

/// Where a route would end if it didn't have to end on a whole yard.
struct Halt<'a> {
    from: Point,
    turns: &'a [Vector],
    /// Where its last leg begins.
    last: Vector,
    ideal: Vector,
    /// A last leg that is shorter than this loses a yard to rounding, which could spoil a charge.
    least: f64,
}

impl Halt<'_> {
    #[inline]
    fn loses_a_yard(&self, end: Point) -> bool {
        (Vector::from(end) - self.last).squared() < self.least * self.least
    }

    /// Returns the nearest whole yard, which is best unless rounding shortens the last leg by a
    /// yard.
    #[inline(always)]
    fn nearest(&self) -> Option<Point> {
        Some(self.ideal.nearest_point()).filter(|end| !self.loses_a_yard(*end))
    }

    /// Returns the four whole yards around it, nearest first, but with any that shortens the last
    /// leg at the end.
    fn ends_best_first(&self) -> [Point; 4] {
        let mut ends = self.ideal.yards_around().map(|end| {
            let off = (Vector::from(end) - self.ideal).squared();
            (off + if self.loses_a_yard(end) { 2.0 } else { 0.0 }, end)
        });
        for nth in [0, 1, 2, 0, 1, 0] {
            if ends[nth + 1].0 < ends[nth].0 {
                ends.swap(nth, nth + 1);
            }
        }
        ends.map(|(_, end)| end)
    }
}
