//! The plans that a fighter of his sort would consider. The search tries no others.

use destrier_engine::DryRun;
use destrier_engine::command::{Move, Plan};

use super::Tactician;
use crate::action::{Action, Aim, Deed, Intent};
use crate::prelude::*;
use crate::rules::attack::{self, Attack};
use crate::rules::{harm, loose, receive, target};

impl Tactician<'_> {
    pub(super) fn would_consider(&self, plan: &Plan<Fight>) -> bool {
        let deeds = plan.actions().filter_map(|action| match action {
            Action::Deed(deed, _) => Some(deed),
            _ => None,
        });
        // Plans that only move or wait are left to the quick tactics.
        let is_idle = matches!(deeds.clone().next_back(), Some(Deed::Pass))
            || deeds.clone().all(|deed| matches!(deed, Deed::Move(_) | Deed::Spur));
        !is_idle && deeds.into_iter().all(|deed| self.would_do(deed))
    }

    fn would_do(&self, deed: &Deed) -> bool {
        let Self { fight, who, state, figures, .. } = *self;
        let held = self.held().map(|(_, weapon)| weapon);
        let shoots = held.is_some_and(|weapon| !weapon.is_melee());
        match *deed {
            Deed::Move(Move::Toward(other, _))
                if fight.allegiance(other) == fight.allegiance(self.foe) =>
            {
                let attack = self.attack().map(|attack| Attack { target: other, ..attack });
                let is_in_range = |attack| attack::may_reach(fight, &mut DryRun, &attack).is_ok();
                !(self.awaits_charge() || (shoots && attack.is_some_and(is_in_range)))
            }
            Deed::Move(Move::Away(..)) => shoots || held.is_some_and(|weapon| weapon.lance),
            Deed::Charge(aim) => !self.awaits_charge() && self.would_aim(aim),
            Deed::Attack(aim) | Deed::Trample(aim) | Deed::Direct(aim) => self.would_aim(aim),
            Deed::Draw(key) => {
                let drawn = figures.slots_of(key).next().and_then(|slot| figures.weapon(slot));
                let is_melee = drawn.is_some_and(|weapon| weapon.profile.is_melee());
                // Nobody draws a bow while Engaged, or stops shooting to draw a melee weapon.
                if self.engaged { is_melee } else { !(shoots && is_melee) }
            }
            Deed::Mount(mount) => {
                let is_horseman =
                    figures.ranks.of(Skill::Riding) > 0 && !harm::is_group(fight, who);
                (is_horseman && !loose::is_beside(fight, mount)) || state.aboard() == Some(mount)
            }
            Deed::Dismount | Deed::Land => {
                state.carrier().is_some_and(|mount| self.is_stranded(mount))
            }
            Deed::Board(_) => false,
            _ => true,
        }
    }

    /// Only a braced spear attacks the mount, unless its rider can't be reached.
    fn would_aim(&self, aim: Aim) -> bool {
        let Self { fight, who, state, .. } = *self;
        let Some(rider) = fight.driver(aim.target) else { return true };
        let blow = self
            .held()
            .and_then(|(slot, _)| Attack::new(fight, Intent::plain(who, rider), who, slot));
        (state.seat == Seat::Ground && receive::brace(fight, who).is_some())
            || blow.is_some_and(|blow| target::may_choose(fight, &mut DryRun, &blow).is_err())
    }
}
