//! Compares routes on random terrain with a slow search of a fine grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use destrier_dice::Stream;
use destrier_engine::Point;
use destrier_engine::forms::values;
use destrier_engine::view::Terrain;
use serde_json::{Value, json};

use super::geometry::Segment;
use super::*;

const SIZE: i32 = 36;

fn place(dice: &mut Stream) -> Point {
    Point::new(dice.below(SIZE as u32) as i32, dice.below(SIZE as u32) as i32)
}

fn random_ground(dice: &mut Stream) -> Ground {
    let mut piece = || {
        let kind = Terrain::ALL[dice.below(Terrain::ALL.len() as u32) as usize];
        let (key, count) = if kind.is_line() { ("line", 2) } else { ("area", 3 + dice.below(2)) };
        let points: Vec<_> = (0..count).map(|_| place(dice)).collect();
        values([("kind", kind.word().into()), (key, json!(points))])
    };
    let pieces = std::iter::repeat_with(&mut piece).filter(|piece| Piece::read(piece).is_ok());
    Ground::read(&values([("ground", pieces.take(5).map(Value::from).collect())])).unwrap()
}

/// What it costs to reach each whole yard by short straight steps in many directions.
fn costs_by_steps(finder: Wayfinder, from: Point) -> Vec<(Point, f64)> {
    let (mut found, mut seen) = (Vec::new(), std::collections::HashSet::new());
    let mut queue = BinaryHeap::from([Reverse((0, from))]);
    while let Some(Reverse((cost, here))) = queue.pop() {
        if !seen.insert(here) {
            continue;
        }
        found.push((here, f64::from_bits(cost)));
        for (east, north) in (-3..=3).flat_map(|east| (-3..=3).map(move |north| (east, north))) {
            let next = Point::new(here.x + east, here.y + north);
            let is_open = [next.x, next.y].iter().all(|yard| (-1..=SIZE).contains(yard))
                && !seen.contains(&next)
                && finder.ground.closed_at(next).is_none();
            if is_open && let Ok(step) = finder.passage([Segment::new(here, next)].into_iter()) {
                queue.push(Reverse(((f64::from_bits(cost) + step.cost).to_bits(), next)));
            }
        }
    }
    found
}

/// A route can occasionally cost more where slivers of rough and impassable terrain overlap.
#[test]
fn a_way_is_within_a_twentieth_of_the_cheapest_and_can_be_cut_short_anywhere() {
    let rounds = std::env::var("DESTRIER_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let (mut ways, mut dearer) = (0, Vec::new());
    for seed in 0..18 * rounds {
        let mut dice = Stream::new(seed, 0, "ground");
        let ground = random_ground(&mut dice);
        let traveller = [Traveller::Horse, Traveller::JumpingHorse, Traveller::Walker];
        let traveller = traveller[seed as usize % 3];
        let finder =
            Wayfinder { ground: &ground, traveller, ranks: Ranks::NONE, goes_round_ranks: false };
        let mut places = std::iter::repeat_with(|| place(&mut dice));
        let from = places.find(|place| ground.closed_at(*place).is_none()).unwrap();
        for (to, by_steps) in costs_by_steps(finder, from).into_iter().step_by(23) {
            let case = format!("seed {seed}, from {from} to {to}");
            let route = finder.cheapest(from, to, 0).expect(&case);
            let exact_cost = finder.passage(route.legs()).expect(&case).cost;
            dearer.extend((exact_cost > by_steps * 1.05).then(|| case.clone()));
            let budget = route.cost / 2;
            let part = finder.within(route, budget);
            assert!(part.cost <= budget && ground.closed_at(part.to).is_none(), "{case}");
            ways += 1;
        }
    }
    assert!(dearer.len() * 100 < ways, "{dearer:?} of {ways}");
}

/// If the cache changed a route, a fight would depend on which thread played it, and on what had
/// been asked before.
#[test]
fn a_way_is_the_same_whatever_is_known_already() {
    for seed in 0..12 {
        let fresh = || random_ground(&mut Stream::new(seed, 0, "ground"));
        let (used, mut dice) = (fresh(), Stream::new(seed, 0, "places"));
        let places = Vec::from_iter((0..6).map(|_| place(&mut dice)));
        for (from, to) in places.iter().flat_map(|from| places.iter().map(|to| (*from, *to))) {
            let way = |ground: &Ground| {
                let (traveller, ranks) = (Traveller::Horse, Ranks::NONE);
                let finder = Wayfinder { ground, traveller, ranks, goes_round_ranks: false };
                finder.cheapest(from, to, 2).map(|route| (route.turns, route.to))
            };
            assert_eq!(way(&used), way(&fresh()), "seed {seed}, from {from} to {to}");
        }
    }
}
