//! A rest between fights, or between the bouts of a tournament.

use destrier_engine::command::RestLength;

use super::{collapse, control, critical, harm, maneuver, shoot};
use crate::prelude::*;
use crate::wording::{STRAIN, WOUNDS};

rules! {
    "Rest";
    REST: Assumed "rest.recover"
        "The GM's `rest` lasts as long as is needed, and takes no roll. It heals all Wounds and \
        Strain, so anyone who is out recovers and a minion group is back to full size. Anyone \
        prone or pinned gets up, panic ends, spurred mounts are fresh, weapons are loaded and \
        broken lances replaced. Effects that last for a fight wear off, and counters are full \
        again.\n\n\
        Critical Injuries stay until they are healed, and so do other broken weapons. The dead and \
        the `lost` get nothing from it, and a collapsed mount must be tended first. A side rests \
        with the mounts that it is on, and with any loose ones.";
    NIGHT: Assumed "rest.night"
        "`rest overnight` does all that `rest` does, but heals only 1 Wound. Whoever still has \
        enough Wounds to be out stays out.";
}

/// What keeps a creature's place in the round, should the GM call a rest in the middle of one.
const OF_THE_ROUND: Marks = Marks::HAD_TURN.union(Marks::KEEPS_SLOT);

pub fn rest(fight: &mut Fight, table: &mut impl Table, who: Id, length: RestLength) {
    let (state, name) = (*fight.state(who), fight.name(who));
    if state.is(Conditions::DEAD | Conditions::LOST) {
        note!(table, REST, "rest can't help {name}");
        return;
    }
    if state.is(Conditions::COLLAPSED) {
        caution!(
            table,
            collapse::TEND,
            "{name} has collapsed, and must be tended before it can rest"
        );
        return;
    }
    if state.dying > 0 {
        caution!(
            table,
            critical::TABLE,
            "{} dying, and rest doesn't heal Critical Injuries",
            fight.does(who, "is")
        );
    }
    let (rule, healed) = match (length, fight.roster.wounds(who)) {
        (RestLength::Full, wounds) => (&REST, wounds),
        (RestLength::Night, wounds) => (&NIGHT, wounds.min(1)),
    };
    note!(
        table,
        rule.cite(),
        [who],
        "{}{}",
        fight.does(who, "rests"),
        recovered(healed, state.strain)
    );
    // A bout's rest is followed by fresh harm, which would hide it from a look at the totals.
    report!(table, Event::Healed { who, count: healed, measure: WOUNDS });
    report!(table, Event::Healed { who, count: state.strain.into(), measure: STRAIN });
    fight.roster.set_tally(who, |wounds| wounds - healed);
    fight.state_mut(who).strain = 0;
    if !harm::is_overcome(fight, table, who) {
        if state.is(Conditions::OUT) {
            report!(table, Event::back_up(who));
        }
        maneuver::get_up(fight, who);
        fight.state_mut(who).conditions.remove(Conditions::OUT);
    }
    control::end_panic(fight, who);
    rearm(fight, who);
    let state = fight.state_mut(who);
    state.conditions.remove(Conditions::IMMOBILIZED);
    state.marks &= OF_THE_ROUND;
    (state.ensnared, state.aim, state.spurs, state.loose) = (0, 0, 0, 0);
    (state.next_banes, state.next_difficulty, state.gait) = (0, 0, Gait::Standing);
}

fn recovered(wounds: u32, strain: u16) -> String {
    match (wounds, strain) {
        (0, 0) => String::new(),
        (_, 0) => format!(": {} healed", harm::wounds(wounds)),
        (0, _) => format!(": {strain} Strain recovered"),
        _ => format!(": {} healed, and {strain} Strain recovered", harm::wounds(wounds)),
    }
}

fn rearm(fight: &mut Fight, who: Id) {
    let slots = fight.figures(who).slots().map(|(slot, weapon)| (slot, weapon.profile.lance));
    for (slot, is_lance) in slots.collect::<Vec<_>>() {
        shoot::set_loaded(fight, who, slot, true);
        if is_lance {
            fight.state_mut(who).broken.set(slot, false);
        }
    }
    let first = fight.figures(who).in_hand(0);
    let state = fight.state_mut(who);
    state.holds = state.holds.or(first.filter(|slot| !state.broken.has(*slot)));
}
