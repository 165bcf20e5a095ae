//! Jumping hedges and ditches.

use std::sync::Arc;

use destrier_engine::Point;
use destrier_engine::command::Move;

use super::movement;
use super::seat::Fall;
use super::way::{Leg, Mover};
use super::{dice, effects};
use crate::prelude::*;

rules! {
    "Jumping";
    ROLL: Assumed "field.jump"
        "A move that ends `jumping` may cross a hedge or a ditch. At each one the rider rolls \
        Dexterity + Ride (`jump`) at its difficulty, which takes no action. If he fails, the horse \
        refuses and stops a yard short: its run so far no longer counts toward a charge, and it \
        must wheel to try again. If he botches he is thrown too, as after a failed `seat` roll. A \
        lance's run begins again on the far side. A loose horse doesn't jump. Someone on foot gets \
        across for 4 more yards, automatically.";
}

pub static JUMP: Topic = Topic::roll("jump", "Make the jump");

pub fn pool(fight: &Fight, table: &mut impl Table, rider: Id) -> Pool {
    effects::riding_pool(fight, table, rider, ROLL.cite())
}

/// Rides a leg that has jumps on it, as far as the horse is willing.
pub fn ride(
    fight: &mut Fight,
    table: &mut impl Table,
    rider: Id,
    leg: &Leg,
    way: Move<Point>,
) -> Attempt {
    let (ground, horse) = (Arc::clone(&fight.ground), fight.mount_of(rider).unwrap_or(rider));
    for jump in leg.route.jumps(&ground) {
        let (mut pool, obstacle) = (pool(fight, table, rider), || jump.over.title());
        pool.difficulty = jump.difficulty.into();
        because!(table, ROLL, "difficulty {}: {}", jump.difficulty, obstacle());
        let occasion = (JUMP.of(rider), ["dexterity", "ride"]);
        let outcome = dice::roll(fight, table, occasion, pool, Read::PASSED)?;
        if outcome.passed() {
            announce_event!(fight, table, ROLL, Event::did(rider, format!("jumps {}", obstacle())));
            continue;
        }
        let route = Mover::new(fight, rider).jumping(true).finder().short_of(&leg.route, &jump);
        let short = Leg { route, ..*leg };
        report!(table, movement::moved(rider, &short, format!("rides up to {}", obstacle())));
        movement::travel(fight, table, rider, &short);
        fight.update(rider, |rider| rider.turn.ride = rider.turn.ride.after_refusing());
        announce_event!(fight, table, ROLL, Event::did(horse, "refuses the jump"));
        return if outcome.botched() { Fall::of(rider).resolve(fight, table) } else { Ok(()) };
    }
    report!(table, movement::moved(rider, leg, movement::told(fight, rider, way, leg)));
    movement::travel(fight, table, rider, leg);
    Ok(())
}
