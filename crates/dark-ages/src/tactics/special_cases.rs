//! The turns that aren't plain fighting: he runs, gives chase, is held, rides pillion or must reload.

use destrier_engine::{Focus, Stance};

use super::Tactician;
use crate::action::{Aim, Deed};
use crate::figures::Nature;
use crate::prelude::*;
use crate::rules::movement::CLOSE;
use crate::rules::{hold, nerve, reload, turn};
use crate::traits::Power;

/// Whether none of the special cases can apply, judged by very cheap tests.
#[inline(always)]
pub(super) fn is_plain_fighting(fight: &Fight, who: Id, focus: Focus) -> bool {
    let (own, foe) = (fight.state(who), fight.state(focus.foe));
    let is_entangled =
        own.is_behind | foe.is_behind | own.held_by.is_some() | foe.held_by.is_some();
    !(is_entangled | (own.unloaded != 0) | focus.foe_flees | (focus.stance == Stance::Flee))
        && !Power::Flight.is_had(fight, who)
        && !Power::Flight.is_had(fight, focus.foe)
        && !Power::Halt.is_had(fight, who)
}

#[cold]
pub(super) fn deed(fight: &Fight, who: Id, focus: Focus) -> Option<Deed> {
    let Focus { foe, stance, foe_flees, .. } = focus;
    let (state, has_action) = (fight.state(who), turn::has_action(fight, who));
    let is_terrified = nerve::is_terrified(fight, who);
    if Power::Halt.is_had(fight, who) {
        return None;
    }
    if hold::holder(fight, who).is_some() {
        return has_action.then_some(Deed::Struggle);
    }
    if let Some(horse) = state.mount.filter(|horse| fight.state(*horse).rider.is_none()) {
        return has_action.then_some(Deed::Mount(horse));
    }
    // Nobody gets away from a foe on his own horse, or steers from behind the saddle.
    let is_stuck = state.is_behind || state.mount.is_some() && state.mount == fight.mount_of(foe);
    let tactician = || Tactician::new(fight, who, focus);
    let deed = if (is_terrified || stance == Stance::Flee) && !is_stuck {
        tactician().flee()
    } else if is_terrified || is_stuck && !has_action {
        None
    } else if !has_action {
        Tactician::with_no_action(fight, who, focus)
    } else if hold::holder(fight, foe) == Some(who)
        && fight.figures(who).nature == Nature::Vampire
        && !state.turn.lost_control
        && tactician().mover.is_within(CLOSE, foe)
    {
        Some(Deed::Bite(Aim::at(foe)))
    } else {
        let stance = if is_stuck { Stance::Hold } else { stance };
        let (tactician, mut deed) = tactician().foe_and_deed(stance);
        let runs = tactician.foe == foe && (foe_flees || nerve::is_terrified(fight, foe));
        if runs && matches!(stance, Stance::Free | Stance::Charge) {
            deed = tactician.give_chase(deed);
        }
        tactician.with_powers(deed, runs)
    };
    let must_reload = has_action
        && !state.turn.lost_control
        && reload::is_unloaded(fight, who, fight.in_hand(who))
        && matches!(deed, None | Some(Deed::Attack(_)));
    if must_reload { Some(Deed::Reload) } else { deed }
}
