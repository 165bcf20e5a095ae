//! A rest between fights, or between the bouts of a tournament.

use destrier_engine::command::RestLength;

use super::{blood, control, harm};
use crate::figures::Nature;
use crate::prelude::*;

rules! {
    "Rest";
    REST: Assumed "rest.recover"
        "The GM's `rest` lasts as long as it needs to, and needs no dice. It heals all bashing and \
        lethal damage, and brings back spent Willpower. Anyone prone gets up, horses are fresh and \
        under control again, and Attributes raised with blood return to normal. Effects that last \
        for a fight wear off, and counters are full again.\n\n\
        A vampire with a blood pool heals only by blood, however long the rest: a level for each \
        point, lethal first, and he keeps his last point. Aggravated damage stays until it is \
        healed, and blood comes only from feeding. The dead and those in torpor get nothing from \
        it. A side rests with the mounts that it is on, and with any loose ones.";
    NIGHT: Assumed "rest.night"
        "`rest overnight` does all that `rest` does, but heals no lethal damage, and brings back \
        only 1 point of Willpower.";
}

pub fn rest(fight: &mut Fight, table: &mut impl Table, who: Id, length: RestLength) {
    if fight.is(who, Conditions::DEAD) || fight.is(who, Conditions::TORPOR) {
        return note!(table, REST, "{} gains nothing from resting", fight.name(who));
    }
    control::set_uncontrolled(fight, who, false);
    let blood =
        blood::usable(fight, who, 1).filter(|_| fight.figures(who).nature == Nature::Vampire);
    let state = fight.state_mut(who);
    let (rule, lethal, willpower) = match length {
        RestLength::Full => (REST.cite(), u16::MAX, u8::MAX),
        RestLength::Night => (NIGHT.cite(), 0, 1),
    };
    let (bashing, lethal) = match blood {
        Some(blood) => (blood.saturating_sub(state.track.of(Harm::Lethal)).into(), blood.into()),
        None => (u16::MAX, lethal),
    };
    let mut healed = 0;
    for (harm, most) in [(Harm::Bashing, bashing), (Harm::Lethal, lethal)] {
        let levels = state.track.erase(harm, most);
        // Healing is reported here, since the next bout's damage would hide it in the totals.
        report!(table, Event::Healed { who, count: levels.into(), measure: harm.measure() });
        healed += levels;
    }
    state.willpower_spent = state.willpower_spent.saturating_sub(willpower);
    state.conditions.remove(Conditions::EXPOSED);
    (state.raised, state.surge, state.spurs, state.gait) = Default::default();
    (state.unloaded, state.reloading, state.held_by) = Default::default();
    match healed {
        0 => note!(table, rule, [who], "{} rests", fight.name(who)),
        _ => {
            let levels = || counted(healed, "level", "levels");
            note!(table, rule, [who], "{} rests: {} healed", fight.name(who), levels())
        }
    }
    if blood.is_some() && healed > 0 {
        let drawn = blood::draw(fight, who, healed.into());
        blood::tell_cost(fight, table, who, drawn);
    }
    harm::update_out(fight, table, who);
    if !fight.is_out(who) {
        fight.state_mut(who).conditions.remove(Conditions::PRONE);
    }
}
