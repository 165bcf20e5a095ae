//! The plans that a fighter of his sort would consider. The search tries no others.

use destrier_engine::command::{Move, Plan};
use destrier_engine::traits;

use super::Tactician;
use crate::action::{Action, Aim, Deed};
use crate::prelude::*;
use crate::rules::movement::CLOSE;
use crate::rules::{attack, control, reload};

impl Tactician<'_> {
    pub(super) fn would_consider(&self, plan: &Plan<Fight>) -> bool {
        let Self { fight, who, foe, .. } = *self;
        let deeds = || plan.actions().map(|Action(deed)| deed);
        let way = deeds().find_map(|deed| match deed {
            Deed::Move(way) | Deed::Jump(way) => Some(*way),
            _ => None,
        });
        match deeds().next_back() {
            Some(Deed::Attack(aim)) => self.would_strike(aim, way.is_some()),
            Some(Deed::Charge(aim)) => self.would_strike(aim, true),
            Some(Deed::Trample(_)) => !self.is_an_archer(),
            Some(Deed::Mount(horse)) => {
                fight.state(who).last_mount.is_some()
                    && !control::is_needed(fight, who, *horse)
                    && self.is_clear_of_foes(*horse)
            }
            Some(Deed::Dismount) => matches!(self.deed(), Some(Deed::Dismount)),
            Some(Deed::Feed(victim, _)) => *victim == foe && !fight.is_out(foe),
            // Hiding and seeking are left to whoever plays him.
            Some(Deed::Use(used)) if used.target.is_none() => {
                traits::usable(fight, who).iter().any(|source| {
                    source.title(fight) == used.word && source.effect(fight).causes.is_empty()
                })
            }
            Some(Deed::Use(_)) => !matches!(way, Some(Move::To(_))) || !self.is_an_archer(),
            // Plans that only move or wait are left to the quick tactics.
            Some(Deed::Move(_) | Deed::Jump(_) | Deed::Pass) | None => false,
            Some(_) => true,
        }
    }

    /// Whether he has a bow in hand, and no foe at arm's length to make him put it down.
    fn is_an_archer(&self) -> bool {
        self.fight.in_hand(self.who).is_missile()
            && self.fight.nearest_foe(self.who, CLOSE).is_none()
    }

    fn would_strike(&self, aim: &Aim, moves: bool) -> bool {
        let Self { fight, who, .. } = *self;
        let weapon = fight.figures(who).weapon(aim.with.unwrap_or(fight.state(who).holds));
        // Only a man on foot goes for the horse, which is what is in front of him.
        if fight.is_mount(aim.target) && (self.mounted || weapon.is_missile()) {
            return false;
        }
        match weapon.is_missile() {
            true if reload::is_unloaded(fight, who, weapon) => false,
            true => !moves || !self.mover.is_within(attack::reach(weapon), aim.target),
            // An archer puts down his bow only for a foe who is already upon him.
            false => !(moves && fight.in_hand(who).is_missile()),
        }
    }
}
