//! When a sensible fighter spends blood, or uses a trait.

use destrier_engine::{DryRun, traits};

use super::Tactician;
use crate::action::Deed;
use crate::prelude::*;
use crate::rules::{blood, harm, turn};
use crate::traits::{Effort, Situation};

/// A wound penalty of this many dice is worth an action to heal.
const BAD_WOUNDS: i16 = 2;
/// This limit keeps a turn within the number of commands that a simulation allows it.
const MOST_CELERITY: u8 = 3;

impl Tactician<'_> {
    /// Returns the `deed` that he would do anyway, unless a power should come before it or replace
    /// it.
    #[inline(never)]
    pub(super) fn with_powers(&self, deed: Option<Deed>, foe_flees: bool) -> Option<Deed> {
        let round = self.fight.state(self.who).round;
        let attacks = matches!(deed, Some(Deed::Attack(_) | Deed::Charge(_) | Deed::Trample(_)));
        if self.fight.state(self.who).turn.lost_control {
            return deed;
        }
        // Of two or more actions from Celerity, the last is kept for a defence.
        if round.celerity > 1 && round.actions_left() == 1 && self.gap == 0 {
            return None;
        }
        let boost = || (attacks && round.used == 0).then(|| self.boost()).flatten();
        // He rides on first, since that may yet bring a foe within reach.
        let is_due = attacks || deed.is_none();
        let discipline = || is_due.then(|| self.discipline(attacks, foe_flees)).flatten();
        self.mend(attacks).or_else(discipline).or_else(boost).or(deed)
    }

    fn blood_to_spend(&self) -> u8 {
        blood::to_spare(self.fight, self.who).min(blood::allowance(self.fight, self.who))
    }

    /// Heals with an action that has no better use, or with an extra one from Celerity.
    fn mend(&self, could_attack: bool) -> Option<Deed> {
        let Self { fight, who, .. } = *self;
        let levels = self.blood_to_spend().min(blood::mendable(fight, who));
        let is_spare = !could_attack || turn::has_celerity_action(fight, who);
        (levels > 0 && is_spare && harm::penalty(fight, &mut DryRun, who) >= BAD_WOUNDS)
            .then_some(Deed::Mend(levels))
    }

    /// Spends blood or uses a trait to improve the attacks that follow.
    fn boost(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let actions = fight
            .figures(who)
            .celerity
            .unwrap_or(0)
            .min(blood::to_spare(fight, who))
            .min(MOST_CELERITY);
        if actions > 0 && fight.state(who).round.celerity == 0 {
            return Some(Deed::Celerity(actions));
        }
        let is_melee = !fight.in_hand(who).is_missile();
        let is_saved_for_wounds =
            harm::penalty(fight, &mut DryRun, who) >= BAD_WOUNDS && blood::mendable(fight, who) > 0;
        let blood = if is_saved_for_wounds { 0 } else { self.blood_to_spend() };
        if blood > 0
            && is_melee
            && fight.figures(who).potence > 1
            && blood::may_call_on_potence(fight, &mut DryRun, who).is_ok()
        {
            return Some(Deed::Potence);
        }
        let dots = blood.min(blood::dots_below_limit(fight, who, Physical::Dexterity));
        if dots > 0 {
            return Some(Deed::Raise(Physical::Dexterity, dots));
        }
        let situation = Situation { is_melee: Some(is_melee), ..Situation::default() };
        let attack = Occasion { word: "attack", target: Some(foe), situation, ..Occasion::of(who) };
        traits::usable(fight, who).into_iter().find_map(|source| {
            let helps = source.effect(fight).effort == Some(Effort::Free as u8)
                && traits::would_apply(fight, source, &attack);
            helps.then(|| source.sensible_use(fight, who, None, situation))?.map(Deed::Use)
        })
    }
}
