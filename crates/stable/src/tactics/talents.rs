//! When a sensible fighter uses a talent. `would_pay` decides those that are asked about in a roll.

use destrier_engine::traits::{self, HeldEffect, Quantity, TraitRules, Whom};

use super::Tactician;
use crate::action::{Deed, Intent};
use crate::prelude::*;
use crate::rules::attack::Attack;
use crate::rules::{help, qualities};
use crate::traits::{Effort, Situation};

/// Burning for this many Wounds a turn is worth an action to stop.
const BAD_BURN: u32 = 3;

impl Tactician<'_> {
    /// Uses the first trait that `helps` and needs no Strain for a maneuver. Its target is his foe,
    /// or an ally who is Engaged with him.
    fn use_if(&self, helps: impl Fn(HeldEffect) -> bool) -> Option<Deed> {
        let Self { fight, who, .. } = *self;
        traits::usable(fight, who).into_iter().find_map(|source| {
            let effect = source.effect(fight);
            let has_time = match Effort::ALL[usize::from(effect.effort?)] {
                Effort::Free => effect.aim.is_none() || effect.limit.is_some(),
                Effort::Maneuver => self.has_free_maneuver,
                Effort::Action => self.can_act && effect.aim.is_some(),
            };
            if !(has_time && helps(source)) {
                return None;
            }
            let target = match effect.aim.map(|aim| aim.whom) {
                Some(Whom::Foe) => Some(self.foe),
                Some(Whom::Ally) => Some(self.comrade()?),
                _ => None,
            };
            source.sensible_use(fight, who, target, Situation::default()).map(Deed::Use)
        })
    }

    fn comrade(&self) -> Option<Id> {
        let Self { fight, who, .. } = *self;
        let mut engaged = fight.bodies(who).flat_map(|body| fight.with_passengers(body));
        engaged.find(|other| *other != who && help::are_allies(fight, who, *other))
    }

    /// Whether what `source` gives would make the attack that comes next a better one.
    fn improves_attack(&self, source: HeldEffect) -> bool {
        let Self { fight, who, foe, .. } = *self;
        let given = source.effect(fight).gives.map(|word| fight.roster.glossary.get(word));
        let Some((given, attack)) = given.zip(self.attack()) else { return false };
        let power = given.power.map(|power| Power::ALL[usize::from(power)]);
        let range = fight.range(who, foe);
        let is_new = power.is_none_or(|power| fight.power(who, power) == 0);
        let reaches = range <= attack.weapon.range && self.strike().is_some();
        match power {
            _ if !is_new => false,
            Some(Power::FarSighted) => {
                !attack.weapon.is_melee() && !reaches && range == attack.weapon.range.next()
            }
            _ if !reaches => false,
            Some(Power::Backstabbing) => attack.weapon.is_light(),
            Some(Power::Paired) => true,
            Some(Power::Nocked) => !attack.weapon.is_melee() && attack.weapon.rank > 0,
            Some(Power::Whirling) => attack.weapon.is_melee() && self.is_surrounded(),
            // These give something up to slow the target, which pays against one who runs.
            Some(Power::Halving) => self.foe_flees && !attack.weapon.is_melee(),
            Some(Power::Exploiting) => self.foe_flees,
            _ if given.effects.iter().any(|effect| effect.inflicts.is_some())
                && !self.foe_flees =>
            {
                false
            }
            _ => traits::would_apply(fight, source, &attack.occasion("attack")),
        }
    }

    fn is_surrounded(&self) -> bool {
        let Self { fight, who, .. } = *self;
        let engaged = fight.bodies(who).flat_map(|body| fight.with_passengers(body));
        engaged
            .filter(|other| fight.roster.are_foes(who, *other) && !fight.is_out(*other))
            .nth(1)
            .is_some()
    }

    pub(super) fn before_fighting(&self) -> Option<Deed> {
        let Self { fight, who, state, .. } = *self;
        if self.can_act && !self.engaged && qualities::burns_for(fight, who) >= BAD_BURN {
            return Some(Deed::Douse(who));
        }
        self.use_if(|source| {
            let (effect, strain) = (source.effect(fight), i32::from(state.strain));
            let amounts = effect.amounts(source.rank, 1);
            let relieves =
                |what, harm: i32| amounts[what] < 0 && harm + i32::from(amounts[what]) >= 0;
            let is_relief = || {
                relieves(Quantity::Strain, strain)
                    || relieves(Quantity::Wounds, fight.roster.wounds(who) as i32)
            };
            match effect.aim {
                // A trait with limited uses against a foe is assumed to be better than an attack.
                Some(aim) => aim.whom == Whom::Foe && effect.limit.is_some(),
                None => {
                    (effect.limit.is_some() && is_relief())
                        || (self.can_act && self.improves_attack(source))
                }
            }
        })
    }

    /// Spends what is left of the turn on a stance, on a comrade, or on a foe whom no weapon reaches.
    pub(super) fn after_fighting(&self) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        self.use_if(|source| {
            let effect = source.effect(fight);
            let Some(aim) = effect.aim else { return self.wards_off_foe(source) };
            let needs_it = |ally: Id| {
                let amounts = effect.amounts(source.rank, 1);
                effect.inflicts.is_some_and(|word| !fight.roster.has_trait(ally, word))
                    || (amounts[Quantity::Strain] < 0 && fight.state(ally).strain > 0)
            };
            match aim.whom {
                Whom::Foe | Whom::Foes => fight.is_within(who, foe, aim.within),
                Whom::Ally | Whom::Allies => self.comrade().is_some_and(needs_it),
                Whom::Mount | Whom::Anyone => false,
            }
        })
    }

    /// Whether what `source` gives would hinder an attack with what the foe has in hand.
    fn wards_off_foe(&self, source: HeldEffect) -> bool {
        let Self { fight, who, foe, .. } = *self;
        let slot = fight.state(foe).holds.or(fight.figures(foe).unarmed);
        let threat = slot.and_then(|slot| Attack::new(fight, Intent::plain(foe, who), foe, slot));
        let threat = threat.filter(|threat| {
            !threat.weapon.is_melee() || self.links.is_some_and(|links| links < 3)
        });
        let fists =
            Attack::new(fight, Intent::plain(who, foe), who, self.figures.unarmed.unwrap_or(0));
        let touches =
            |attack: Attack| traits::would_apply(fight, source, &attack.occasion("attack"));
        !fists.is_some_and(touches) && threat.is_some_and(touches)
    }
}
