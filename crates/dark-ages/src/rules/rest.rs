//! A rest between fights, or between the bouts of a tournament.

use super::{control, harm};
use crate::prelude::*;

rules! {
    "Rest";
    REST: Assumed "rest.recover"
        "The GM's `rest` is as long as it takes, and needs no dice. It heals all bashing and lethal \
         harm, and brings back spent Willpower. The prone get up, a horse is in hand again, and \
         attributes that blood has raised fall back. What lasts for a fight wears off, and counters \
         are full again.\n\n\
         Aggravated harm stays until it is healed, and blood comes only from feeding. The dead and \
         those in torpor get nothing from it. A side rests with the mounts that it is on, and with \
         any loose ones.";
}

pub fn rest(fight: &mut Fight, table: &mut impl Table, who: Id) {
    if fight.is(who, Conditions::DEAD) || fight.is(who, Conditions::TORPOR) {
        return note!(table, REST, "{} is past resting", fight.name(who));
    }
    control::set_uncontrolled(fight, who, false);
    let state = fight.state_mut(who);
    let healed: u16 =
        [Harm::Bashing, Harm::Lethal].map(|harm| state.track.erase(harm, u16::MAX)).iter().sum();
    state.conditions.remove(Conditions::EXPOSED);
    (state.willpower_spent, state.raised, state.gait) = Default::default();
    match healed {
        0 => note!(table, REST, "{} rests", fight.name(who)),
        _ => {
            let levels = || counted(healed, "level", "levels");
            note!(table, REST, "{} rests: {} healed", fight.name(who), levels())
        }
    }
    harm::update_out(fight, table, who);
    if !fight.is_out(who) {
        fight.state_mut(who).conditions.remove(Conditions::PRONE);
    }
}
