//! Giving up the action for a second move: to run, to pursue, or to get at a shooter.

use destrier_engine::command::Move;
use destrier_engine::{DryRun, Stance};

use super::{Tactician, is_too_painful};
use crate::action::Deed;
use crate::field::{Range, Zone};
use crate::rules::{chase, movement, run_up, talent_attacks, turn};
use crate::weapon::Profile;

pub(super) const MANEUVERS: u32 = turn::MOST_MANEUVERS as u32;

impl Tactician<'_> {
    /// Whether the action should go on this move, since nothing better can be done with it.
    pub(super) fn races(&self, way: Move<Zone>) -> bool {
        let Self { fight, who, .. } = *self;
        self.can_act
            && !self.has_free_maneuver
            && (self.stance == Stance::Flee || self.is_in_a_hurry())
            && self.lengthened(way).1 == 1
            && !is_too_painful(fight, who, 1)
            && turn::may_maneuver(fight, &mut DryRun, who, 1).is_ok()
    }

    /// Whether he can't strike in this turn, and loses by waiting for the foe to come to him.
    fn is_in_a_hurry(&self) -> bool {
        let Some((_, weapon)) = self.held().filter(|_| !self.engaged) else { return false };
        let is_shot_at =
            || self.fight.held(self.foe).is_some_and(|(_, its)| !its.profile.is_melee());
        let (is_pursuing, is_mounted) = (self.is_pursuing(), self.state.rides().is_some());
        if !(is_pursuing || (weapon.is_melee() && (self.is_headlong || is_shot_at()))) {
            return false;
        }
        let steps = self.steps_to_strike(weapon);
        // A rider leaves himself the run-up for a charge.
        steps > self.maneuvers_before_attack() * self.pace()
            && (is_pursuing || !is_mounted || steps >= self.pace() + run_up::STEPS)
    }

    /// Makes the move if the action should pay for it.
    pub(super) fn race(&self, way: Move<Zone>) -> Option<Deed> {
        let may = || movement::may_go(self.fight, &mut DryRun, self.who, way).is_ok();
        (self.races(way) && may()).then_some(Deed::Move(way))
    }

    /// Makes the move with a maneuver or with the action.
    pub(super) fn run(&self, way: Move<Zone>) -> Option<Deed> {
        if self.races(way) { self.race(way) } else { self.go(way, true) }
    }

    pub(super) fn pace(&self) -> u32 {
        movement::speed(self.fight, self.who) + chase::added_speed(self.fight, self.who)
    }

    /// Returns how many maneuvers he can take without giving up his action.
    pub(super) fn maneuvers_before_attack(&self) -> u32 {
        (1..=MANEUVERS).rev().find(|count| self.can_maneuver(*count)).unwrap_or(0)
    }

    /// Returns the steps until he can attack with `weapon`. A lance needs only room for its run-up.
    pub(super) fn steps_to_strike(&self, weapon: &Profile) -> u32 {
        let way = self.fight.way_to(self.who, self.foe).unwrap_or_default();
        match talent_attacks::range(self.fight, self.who, weapon) {
            _ if weapon.lance && self.links <= Some(2) => 0,
            _ if weapon.lance => way.steps,
            Range::Engaged => way.steps + 1,
            range if self.fight.range(self.who, self.foe) <= range => 0,
            range => way.steps.saturating_sub(range.most_links()),
        }
    }
}
