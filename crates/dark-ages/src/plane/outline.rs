//! The outline of everywhere that a traveller can get to, for a map to shade.

use std::f64::consts::TAU;

use destrier_engine::Point;

use super::geometry::{Segment, Vector};
use super::route::{Wayfinder, legs};

const RAYS_FROM_THE_START: u32 = 180;
const RAYS_FROM_A_CORNER: u32 = 72;

impl Wayfinder<'_, '_> {
    /// Returns polygons that together cover what can be reached. `budget` gives the yards available
    /// to a route that sets off in a given direction, and is never more than `most`.
    ///
    /// One polygon is all that lies straight out from the start. Each corner within reach adds
    /// what lies straight out from there.
    pub fn outlines(
        &self,
        from: Point,
        most: u32,
        budget: impl Fn(Vector) -> u32,
    ) -> Vec<Vec<[f32; 2]>> {
        let (from, most) = (Vector::from(from), f64::from(most));
        let mut outlines = vec![self.fan(from, RAYS_FROM_THE_START, |step| budget(step).into())];
        for corner in self.ground.corners().all.iter().chain(&self.ranks.corners()) {
            let corner = corner.place;
            let line = Segment::new(from, corner);
            let Some(turns) = (line.length() < most).then(|| self.turns(line)).flatten() else {
                continue;
            };
            let Ok(passage) = self.passage(legs(from, &turns, corner)) else { continue };
            let first_step = *turns.first().unwrap_or(&corner) - from;
            let left = f64::from(budget(first_step)) - passage.cost;
            if left >= 1.0 {
                // A way that sets off straight there may have to wheel, though the corner needn't.
                let onward = |step| {
                    let needs_wheeling = budget(line.step() + step * left) < budget(first_step);
                    if needs_wheeling && turns.is_empty() { 0.0 } else { left }
                };
                outlines.push(self.fan(corner, RAYS_FROM_A_CORNER, onward));
            }
        }
        outlines
    }

    fn fan(&self, from: Vector, rays: u32, budget: impl Fn(Vector) -> f64) -> Vec<[f32; 2]> {
        let end_of_ray = |number: u32| {
            let step = Vector::at_angle(TAU * (f64::from(number) + 0.5) / f64::from(rays));
            let ray = Segment::new(from, from + step * budget(step));
            let end = from + step * self.follow([ray].into_iter(), budget(step), |_| ()).0.length;
            [end.x as f32, end.y as f32]
        };
        (0..rays).map(end_of_ray).collect()
    }
}
