//! What a plan costs a side, and what that is worth.

use destrier_engine::forms::Kind;
use destrier_engine::{Creature, Id, Ruleset, Slot};

use crate::PlanCost;

pub(crate) const RANKED_BY: &str = "Ranked by the other side's expected losses this turn, minus your own. \
    A fighter taken out counts as 1, a wounded one as up to a half, and an unhorsed one as a fifth. \
    A mount counts as half a fighter. Anyone who is attacked is assumed to defend sensibly.";
const WOUNDS_WORTH: f64 = 0.5;
const SADDLE_WORTH: f64 = 0.2;
const MOUNT_WORTH: f64 = 0.5;

/// Returns what `id` would be worth to its side in `state`, in whole fighters.
pub(crate) fn worth<R: Ruleset>(fight: &R, id: Id, state: R::State, wounds: u32) -> f64 {
    if state.is_out() {
        return 0.0;
    }
    let saddle = if state.carrier().is_some() { SADDLE_WORTH } else { 0.0 };
    let trapped = if state.needs_help() { SADDLE_WORTH } else { 0.0 };
    let harm = (f64::from(wounds) / f64::from(fight.endurance(id).max(1))).min(1.0);
    (1.0 - WOUNDS_WORTH * harm + saddle - trapped)
        * if fight.is_mount(id) { MOUNT_WORTH } else { 1.0 }
}

impl PlanCost {
    /// Adds what happened to one creature on one branch, where each chance is 0 or 1.
    pub(crate) fn add_harm_to<R: Ruleset>(
        &mut self,
        fight: &R,
        id: Id,
        old: &Slot<R::State>,
        counts: bool,
    ) {
        let (roster, new) = (fight.roster(), fight.roster().slot(id));
        let is_mount = roster.sheet(id).kind == Kind::Mount;
        let (before, after) = (roster.wounds_then(id, old), roster.wounds(id));
        let taken_out = new.state.is_out() && !old.state.is_out();
        let thrown = old.state.carrier().is_some()
            && new.state.carrier().is_none()
            && new.state.conditions() != old.state.conditions();
        let flag = |chance: &mut f64, happened: bool| *chance = chance.max(happened.into());
        self.wounds += f64::from(after.saturating_sub(before));
        flag(&mut self.hurt, after > before);
        flag(&mut self.unseated, thrown);
        flag(if is_mount { &mut self.mount_down } else { &mut self.out }, taken_out);
        flag(&mut self.grief, thrown || taken_out);

        if counts {
            self.worth += worth(fight, id, old.state, before) - worth(fight, id, new.state, after);
        }
    }

    pub(crate) fn add(&mut self, branch: &Self, chance: f64) {
        self.wounds += branch.wounds * chance;
        self.hurt += branch.hurt * chance;
        self.unseated += branch.unseated * chance;
        self.mount_down += branch.mount_down * chance;
        self.out += branch.out * chance;
        self.grief += branch.grief * chance;
        self.worth += branch.worth * chance;
    }
}
