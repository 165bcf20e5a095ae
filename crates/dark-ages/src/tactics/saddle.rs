//! When to get off a horse, and when to get back on.

use destrier_engine::DryRun;
use destrier_engine::command::Move;

use super::{FAIR_POOL, Tactician};
use crate::action::Deed;
use crate::prelude::*;
use crate::rules::control;
use crate::rules::movement::{self, CLOSE};
use crate::rules::turn::Share;
use crate::weapon::Weapon;

impl Tactician<'_> {
    /// Whether any of his weapons gives him at `least` this many dice.
    fn has_dice(&self, least: i16, mounted: bool, share: Share) -> bool {
        let mut weapons = self.fight.figures(self.who).weapons().rev();
        weapons.any(|(_, weapon)| self.dice(weapon, mounted, share) >= least)
    }

    #[inline(always)]
    pub(super) fn is_better_on_foot(&self, most_dice: i16) -> bool {
        let Self { fight, who, .. } = *self;
        let Some(horse) = fight.mount_of(who) else { return false };
        let mut share = Share::WHOLE;
        if control::is_needed(fight, who, horse) {
            let [control, attack] = Share::with_control(1);
            if control::pool(fight, &mut DryRun, who, horse, Some(control)).dice <= 0 {
                return true;
            }
            share = attack;
        } else if most_dice >= FAIR_POOL {
            return false;
        }
        let gains_afoot =
            |(_, weapon)| !self.has_dice(self.dice(weapon, false, Share::WHOLE), true, share);
        !self.has_dice(FAIR_POOL, true, share) && fight.figures(who).weapons().any(gains_afoot)
    }

    /// Goes back to a horse that is near and manageable, unless a foe is already next to him.
    pub(super) fn remount(&self) -> Option<Deed> {
        let Self { fight, who, .. } = *self;
        let horse =
            fight.state(who).last_mount.filter(|horse| movement::is_loose(fight, *horse))?;
        let gap = movement::gap(fight, who, horse);
        let is_worth_it = self.gap > 0
            && gap <= self.mover.left
            && !control::is_needed(fight, who, horse)
            && self.has_dice(FAIR_POOL, true, Share::WHOLE)
            && self.is_clear_of_foes(horse);
        let leg = is_worth_it.then(|| self.mover.toward(horse, None))?;
        let (end, place) = (leg.route.to, fight.state(horse).at);
        let arrives =
            fight.ground.is_in_reach(end, place, CLOSE) && fight.ground.is_clear(end, place);
        let deed =
            if leg.is_empty() { Deed::Mount(horse) } else { Deed::Move(Move::Toward(horse, None)) };
        arrives.then_some(deed)
    }

    /// Whether no foe is upon him, or beside the `horse` that he would mount.
    pub(super) fn is_clear_of_foes(&self, horse: Id) -> bool {
        let Self { fight, who, .. } = *self;
        let mut is_clear = fight.nearest_foe(who, 2 * CLOSE).is_none();
        let around = fight.state(horse).at.square(2 * CLOSE);
        fight.roster.for_each_huddle_within(around, fight.roster.side(who), |_| is_clear = false);
        is_clear
    }

    /// Someone who would fight with `weapon` on foot rides up first, if he can steer at all.
    #[cold]
    pub(super) fn ride_up_and_get_down(&self, weapon: &Weapon) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let (state, horse) = (fight.state(who), fight.mount_of(who)?);
        let steering = |share| control::pool(fight, &mut DryRun, who, horse, Some(share)).dice;
        let must_roll = control::is_needed(fight, who, horse);
        let is_near =
            self.gap <= fight.figures(who).pace || fight.nearest_foe(who, 2 * CLOSE).is_some();
        if is_near || weapon.is_missile() || must_roll && steering(Share::WHOLE) < FAIR_POOL {
            return Some(Deed::Dismount);
        }
        // He would have to get down to strike, so he leaves a routed foe to better riders.
        let is_hopeless = fight.roster.is_routed(foe);
        if is_hopeless || state.turn.lost_control || movement::spent(fight, who) > 0 {
            return None;
        }
        // With an action in hand as well, he would have too few dice to keep the horse going.
        let is_undeclared =
            !state.round.had_turn && state.round.used == 0 && state.round.planned > 0;
        if must_roll && is_undeclared && steering(Share::with_control(1)[0]) < FAIR_POOL {
            return Some(Deed::Plan(0));
        }
        self.advance(foe, CLOSE).or(Some(Deed::Dismount))
    }

    /// Moves a rider who has declared no action except to control his horse.
    #[cold]
    pub(super) fn only_ride(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let may_ride = !fight.state(who).turn.lost_control && movement::spent(fight, who) == 0;
        // He stops out of the foe's reach, since he can't yet defend himself.
        may_ride.then(|| self.advance(foe, 3 * CLOSE)).flatten()
    }
}
