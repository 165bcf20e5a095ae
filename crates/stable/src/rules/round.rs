//! The end of a round, and of the fight.

use super::turn::halt;
use super::{control, critical, harm, talents};
use crate::prelude::*;

const ONCE_A_FIGHT: Marks = Marks::TENDED.union(Marks::RECOVERED);

pub fn next_round(fight: &mut Fight, table: &mut impl Table) -> Attempt {
    fight.roster.end_turns();
    for id in fight.roster.all_ids() {
        if !fight.roster.is_present(id) {
            continue;
        }
        let state = fight.state(id);
        if (state.gait != Gait::Standing || state.is(Conditions::PANICKED))
            && !was_driven(fight, id)
        {
            halt(fight, id);
            control::bolt(fight, table, id);
        }
        critical::count_down_dying(fight, table, id)?;
    }
    for id in fight.roster.all_ids() {
        let state = fight.state(id);
        let (marks, ensnared) = (carried_over(state.marks), state.ensnared.saturating_sub(1));
        if (marks, ensnared) != (state.marks, state.ensnared) {
            let state = fight.state_mut(id);
            (state.marks, state.ensnared) = (marks, ensnared);
        }
    }
    fight.roster.age_by_a_round();
    Ok(())
}

/// Whether `mount` has had a rider's turn in this round, or its own turn while calm.
fn was_driven(fight: &Fight, mount: Id) -> bool {
    let state = fight.state(mount);
    match fight.rider(mount) {
        _ if state.has(Marks::DRIVEN) => true,
        Some(rider) => fight.state(rider).has(Marks::HAD_TURN),
        None => state.has(Marks::HAD_TURN) && !state.is(Conditions::PANICKED),
    }
}

fn carried_over(marks: Marks) -> Marks {
    let lasting = Marks::FOUGHT | Marks::LEFT_SLOT | ONCE_A_FIGHT;
    let mut next = marks & (Marks::READY | Marks::SLOWED | Marks::STAGGERED | lasting);
    next.set(Marks::OWES_ACTION, marks.contains(Marks::OWES_NEXT_ACTION));
    next.set(Marks::RESTING, marks.contains(Marks::CHARGED));
    next.set(Marks::ACTS_LAST, marks.contains(Marks::ACTS_LAST_NEXT));
    next
}

/// Clears all that is counted in turns and rounds.
pub fn end_fight(fight: &mut Fight, table: &mut impl Table) -> Attempt {
    fight.roster.end_turns();
    for id in fight.roster.all_ids() {
        let state = fight.state_mut(id);
        (state.marks, state.gait, state.ensnared) = (state.marks & ONCE_A_FIGHT, Gait::Standing, 0);
    }
    for id in fight.roster.all_ids() {
        if fight.roster.is_present(id) && fight.power(id, Power::Raging) > 0 {
            talents::end_rage(fight, table, id);
            harm::aftermath(fight, table, id)?;
        }
    }
    Ok(())
}
