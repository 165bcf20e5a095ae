//! The moments at which a horse's temper shows, and the ways in which it runs wild.

use destrier_engine::traits;

use super::control;
use super::movement::{length, spot};
use super::way::{Leg, Mover};
use crate::prelude::*;

rules! {
    "Tempers";
    TEMPER: Assumed "horse.temper"
        "The traits Biter, Bolter, Fearless, Placid, Skittish and Stubborn give a horse a temper \
        that affects the rules. Each says what it does when its rider loses control, which comes \
        before any bolting for a botch. A horse that has already run, or is under control again, \
        doesn't then bolt.";
    FEARLESS: Assumed "horse.fearless"
        "A Fearless horse is never `spooked` by a wound, has no fear of vampires, and can't be \
         frightened by a trait.";
    STUBBORN: Assumed "horse.stubborn" "A Stubborn horse never bolts.";
}

pub const HANDLING: &str = "handling";
pub const LOST_CONTROL: &str = "lost control";

/// Applies the traits that react when `who` mounts `horse` or tries to calm it.
pub fn when_handled(fight: &mut Fight, table: &mut impl Table, who: Id, horse: Id) -> Attempt {
    traits::at_moment(fight, table, HANDLING, who, Some(horse))
}

pub fn when_control_is_lost(fight: &mut Fight, table: &mut impl Table, horse: Id) -> Attempt {
    let rider = fight.state(horse).rider.unwrap_or(horse);
    traits::at_moment(fight, table, LOST_CONTROL, rider, Some(horse))
}

/// Has `horse` run its full `move` at the nearest foe of its rider, if there is one.
pub fn rush(fight: &mut Fight, table: &mut impl Table, horse: Id) {
    let Some(rider) = fight.state(horse).rider else { return };
    let Some(foe) = fight.nearest_foe(rider, u32::MAX) else { return };
    let leg = Some(Mover::bolting(fight, rider).toward(foe, None)).filter(|leg| !leg.is_empty());
    let Some(Leg { route, .. }) = leg else { return };
    fight.relocate(horse, route.to);
    fight.state_mut(horse).gait = Gait::Galloping;
    let words = || format!("plunges {} toward {}", length(route.yards), fight.name(foe));
    announce!(table, TEMPER, "{} {}, to {}", fight.name(horse), words(), spot(route.to));
    report!(table, Event::did(horse, words()));
}

/// Has `horse` run wild, away from a `threat`.
pub fn stampede(fight: &mut Fight, table: &mut impl Table, horse: Id, threat: Id) {
    control::set_uncontrolled(fight, horse, true);
    control::bolt(fight, table, horse, threat);
}
