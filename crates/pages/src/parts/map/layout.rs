//! Where named zones go on the map.
//!
//! A zone that the file lays out stays there. The others are placed so that the distance between
//! any two is as near as can be to the number of links between them (stress majorisation).

use std::collections::{HashMap, HashSet, VecDeque};

use destrier_engine::Sorting;
use destrier_engine::view::Place;

use super::geometry::{MapBounds, MapPoint};

/// How far apart adjoining zones are, where the file doesn't show that.
const SPACING: f64 = 10.0;
/// How many pairs of zones one layout may look at, so that hundreds of zones are still quick.
const EFFORT: usize = 400_000;
const MOST_PASSES: usize = 80;
const MOST_STARTS: usize = 5;

pub struct ZoneLayout {
    /// The middle of each zone.
    pub spots: Vec<MapPoint>,
    /// The median distance between neighbouring zones.
    pub spacing: f64,
    /// The zones that each one adjoins.
    pub links: Vec<Vec<usize>>,
}

impl ZoneLayout {
    pub fn of(places: &[Place]) -> Self {
        let numbers: HashMap<_, _> = places.iter().map(|place| &place.name).zip(0..).collect();
        let linked = |place: &Place| {
            place.links.iter().filter_map(|name| numbers.get(name).copied()).collect()
        };
        let links: Vec<Vec<usize>> = places.iter().map(linked).collect();
        // Two zones on one spot couldn't both be seen, so the second is placed by its links.
        let mut taken = HashSet::new();
        let given = places.iter().map(|place| place.point.filter(|point| taken.insert(*point)));
        let given: Vec<_> = given.map(|point| point.map(MapPoint::from)).collect();
        let spacing = median_distance(&Vec::from_iter(given.iter().flatten().copied()));
        let spots = given.iter().copied().collect::<Option<_>>().unwrap_or_else(|| {
            let wanted = (0..links.len()).map(|from| distances(&links, from, spacing)).collect();
            Springs { given, wanted }.at_rest()
        });
        Self { spots, spacing, links }
    }

    /// Scales the layout to fill as much of `room` as it can without changing shape.
    pub fn spread_over(self, room: MapBounds) -> Self {
        let own = MapBounds::around(self.spots.iter().copied()).unwrap_or_default();
        let size = own.grown(self.spacing * 0.62).size();
        let scale = (room.size().x / size.x).min(room.size().y / size.y);
        let spots = self.spots.iter().map(|spot| room.middle() + (*spot - own.middle()) * scale);
        Self { spots: spots.collect(), spacing: self.spacing * scale, links: self.links }
    }
}

/// Finds the median distance from a spot to the nearest other.
fn median_distance(spots: &[MapPoint]) -> f64 {
    let nearest = |spot: &MapPoint| {
        let others = spots.iter().filter(|other| *other != spot);
        others.map(|other| (*other - *spot).length()).min_by(f64::total_cmp)
    };
    let mut distances: Vec<_> = spots.iter().filter_map(nearest).collect();
    distances.order_by(f64::total_cmp);
    distances.get(distances.len() / 2).copied().unwrap_or(SPACING)
}

/// Says how far each zone should be from the zone `from`. Any that can't be reached lie beyond the
/// rest.
fn distances(links: &[Vec<usize>], from: usize, spacing: f64) -> Vec<f64> {
    let (mut steps, mut waiting) = (vec![None; links.len()], VecDeque::from([(from, 0.0)]));
    let mut farthest = 0.0;
    steps[from] = Some(0.0);
    while let Some((zone, count)) = waiting.pop_front() {
        farthest = count;
        for next in &links[zone] {
            if steps[*next].is_none() {
                steps[*next] = Some(count + 1.0);
                waiting.push_back((*next, count + 1.0));
            }
        }
    }
    steps.into_iter().map(|steps| steps.unwrap_or(farthest / 2.0 + 1.5) * spacing).collect()
}

struct Springs {
    given: Vec<Option<MapPoint>>,
    /// The distance that each pair of zones should have.
    wanted: Vec<Vec<f64>>,
}

impl Springs {
    fn at_rest(&self) -> Vec<MapPoint> {
        let count = self.given.len();
        let passes = (EFFORT / count.pow(2)).max(2);
        let settled = |start| {
            let mut spots = self.first_guess(start);
            (0..passes.min(MOST_PASSES)).for_each(|_| self.ease(&mut spots));
            (self.strain(&spots), spots)
        };
        let tries = (0..(passes / MOST_PASSES).clamp(1, MOST_STARTS)).map(settled);
        let (_, spots) = tries.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
        if self.given.iter().any(Option::is_some) { spots } else { self.levelled(spots) }
    }

    fn farthest_from(&self, zone: usize) -> usize {
        let by_distance = |one: &usize, other: &usize| {
            self.wanted[zone][*one].total_cmp(&self.wanted[zone][*other])
        };
        (0..self.given.len()).max_by(by_distance).unwrap_or(zone)
    }

    /// Spreads the zones between the two ends of the field, and across by their distance from a third.
    fn first_guess(&self, start: usize) -> Vec<MapPoint> {
        let (count, east) = (self.given.len(), self.farthest_from(0));
        let (west, north) =
            (self.farthest_from(east), (count / 2 + start * count.div_ceil(MOST_STARTS)) % count);
        let middle =
            MapBounds::around(self.given.iter().flatten().copied()).unwrap_or_default().middle();
        let guess = |(zone, wanted): (usize, &Vec<f64>)| {
            // Zones with the same links would otherwise start on one spot, and never part.
            let nudge = MapPoint::new(0.0, (zone as f64 * 0.618).fract() - 0.5)
                * wanted[self.farthest_from(zone)].min(SPACING);
            let across = (wanted[west] + wanted[east]) / 2.0 - wanted[north];
            let spot =
                middle + MapPoint::new(wanted[west] - wanted[east], across) * 0.5 + nudge * 0.3;
            self.given[zone].unwrap_or(spot)
        };
        self.wanted.iter().enumerate().map(guess).collect()
    }

    /// Moves each free zone to the weighted mean of where the others would have it.
    fn ease(&self, spots: &mut [MapPoint]) {
        for zone in (0..spots.len()).filter(|zone| self.given[*zone].is_none()) {
            let (mut sum, mut weights) = (MapPoint::default(), 0.0);
            for (other, wanted) in spots.iter().zip(&self.wanted[zone]).filter(|pair| *pair.1 > 0.0)
            {
                let (away, weight) = (spots[zone] - *other, 1.0 / (wanted * wanted));
                sum = sum + (*other + away * (wanted / away.length().max(1e-9))) * weight;
                weights += weight;
            }
            if weights > 0.0 {
                spots[zone] = sum * (1.0 / weights);
            }
        }
    }

    fn strain(&self, spots: &[MapPoint]) -> f64 {
        let from = |(spot, wanted): (&MapPoint, &Vec<f64>)| -> f64 {
            let pairs = spots.iter().zip(wanted).filter(|pair| *pair.1 > 0.0);
            pairs.map(|(other, wanted)| ((*other - *spot).length() / wanted - 1.0).powi(2)).sum()
        };
        spots.iter().zip(&self.wanted).map(from).sum()
    }

    /// Turns the field so that its length runs across the screen, from the file's first zones.
    fn levelled(&self, spots: Vec<MapPoint>) -> Vec<MapPoint> {
        let one = self.farthest_from(0);
        let other = self.farthest_from(one);
        let (origin, along) =
            (spots[one.min(other)], spots[one.max(other)] - spots[one.min(other)]);
        let along = along * (1.0 / along.length().max(1e-9));
        let level = |spot: MapPoint| {
            MapPoint::new((spot - origin).dot(along), (spot - origin).dot(along.across()))
        };
        spots.into_iter().map(level).collect()
    }
}

#[cfg(test)]
mod tests {
    use destrier_engine::Point;

    use super::*;

    fn places(count: usize, is_linked: impl Fn(usize, usize) -> bool) -> Vec<Place> {
        let place = |from: usize| {
            let links =
                (0..count).filter(|to| *to != from && is_linked(from.min(*to), from.max(*to)));
            let links = links.map(|to| to.to_string()).collect();
            Place { name: from.to_string(), links, ..Place::default() }
        };
        (0..count).map(place).collect()
    }

    #[test]
    fn linked_zones_are_nearer_than_any_others() {
        let links = [(0, 1), (1, 2), (2, 3), (3, 4), (1, 5), (3, 5), (2, 6), (4, 6)];
        let ZoneLayout { spots, .. } =
            ZoneLayout::of(&places(7, |from, to| links.contains(&(from, to))));
        for (from, to) in (0..7).flat_map(|to| (0..to).map(move |from| (from, to))) {
            let distance = (spots[from] - spots[to]).length();
            assert_eq!(
                distance < 1.25 * SPACING,
                links.contains(&(from, to)),
                "{from} {to} {distance}"
            );
        }
    }

    #[test]
    fn a_zone_that_is_laid_out_stays_and_no_two_share_a_spot() {
        let mut places = places(4, |from, to| to == from + 1);
        for (place, x) in places.iter_mut().zip([0, 2, 2]) {
            place.point = Some(Point::new(x, 5));
        }
        let ZoneLayout { spots, spacing, .. } = ZoneLayout::of(&places);
        assert_eq!(
            (spots[0], spots[1], spacing),
            (MapPoint::new(0.0, 5.0), MapPoint::new(2.0, 5.0), 2.0)
        );
        assert!(median_distance(&spots) > 1.5, "{spots:?}");
    }

    #[test]
    fn any_links_give_finite_spots() {
        for count in [0, 1, 2, 9, 500] {
            for is_linked in [false, count < 500] {
                let ZoneLayout { spots, .. } = ZoneLayout::of(&places(count, |_, _| is_linked));
                assert!(spots.len() == count && spots.iter().all(|spot| spot.length().is_finite()));
            }
        }
    }
}
