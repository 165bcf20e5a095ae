//! The end of a round, and of the fight.

use super::blood;
use crate::prelude::*;
use crate::state::Round;

pub fn next_round(fight: &mut Fight, table: &mut impl Table) {
    fight.roster.end_turns();
    fight.roster.age_by_a_round();
    // Gaits are reset first, since they depend on who had a turn.
    for id in fight.roster.all_ids() {
        let state = fight.state(id);
        if state.gait != Gait::Standing && !fight.state(state.rider.unwrap_or(id)).round.had_turn {
            fight.state_mut(id).gait = Gait::Standing;
        }
    }
    for id in fight.roster.all_ids() {
        if fight.state(id).round != Round::default() {
            fight.state_mut(id).round = Round::default();
        }
        if fight.state(id).surge > 0 {
            blood::count_down_surge(fight, table, id);
        }
    }
}

pub fn end_fight(fight: &mut Fight) {
    fight.roster.end_turns();
    for id in fight.roster.all_ids() {
        fight.update(id, |state| {
            (state.round, state.gait, state.initiative) = (Round::default(), Gait::Standing, None);
            state.conditions.remove(Conditions::EXPOSED);
            (state.raised, state.surge, state.faces, state.held_by) = Default::default();
        });
    }
}
