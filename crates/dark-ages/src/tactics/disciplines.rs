//! When a Discipline, or any trait that takes an action, is the best use of that action.

use destrier_engine::DryRun;
use destrier_engine::traits::{self, HeldEffect, Whom};

use super::Tactician;
use super::chase::tenths;
use crate::action::Deed;
use crate::figures::{Nature, UNARMED};
use crate::prelude::*;
use crate::rules::outcomes::Outcome;
use crate::rules::turn::Share;
use crate::rules::{nerve, powers};
use crate::traits::{Effort, Power, Situation};

/// The least `worth` at which a trait is used with a spare action, and in place of an attack.
const WORTH_A_SPARE_ACTION: i16 = 8;
const WORTH_AN_ATTACK: i16 = 40;

impl Tactician<'_> {
    /// The best trait to spend his action on, given whether he `could_attack` with it.
    pub(super) fn discipline(&self, could_attack: bool, foe_flees: bool) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let least = if could_attack { WORTH_AN_ATTACK } else { WORTH_A_SPARE_ACTION };
        // A foe who is nearly down is better finished off.
        if could_attack && 2 * fight.state(foe).track.total() > fight.figures(foe).boxes() {
            return None;
        }
        let weighed = traits::usable(fight, who).into_iter().filter_map(|source| {
            let effect = source.effect(fight);
            let target = match effect.aim.map(|aim| aim.whom) {
                _ if effect.effort != Some(Effort::Action as u8) => return None,
                Some(Whom::Foe | Whom::Anyone) => Some(foe),
                Some(Whom::Mount) => Some(fight.mount_of(foe)?),
                None => None,
                Some(_) => return None,
            };
            let used = source.sensible_use(fight, who, target, Situation::default())?;
            Some((self.worth(source, target, foe_flees), used))
        });
        let (worth, used) = weighed.max_by_key(|(worth, _)| *worth)?;
        (worth >= least).then_some(Deed::Use(used))
    }

    /// Returns the trait's average successes in tenths, times a weight for what each would do.
    fn worth(&self, source: HeldEffect, target: Option<Id>, foe_flees: bool) -> i16 {
        let Self { fight, who, foe, .. } = *self;
        let effect = source.effect(fight);
        let successes = effect.roll.as_ref().map_or(10, |roll| {
            let share = Some(Share::next(fight, who));
            let tenths = tenths(powers::pool(fight, &mut DryRun, (who, target), roll, share));
            if roll.resisted.is_some() { tenths / 2 } else { tenths }
        });
        if target.is_none() {
            let gives = effect.gives.and_then(|word| fight.roster.glossary.get(word).power);
            return if gives == Some(Power::Claws as u8) { self.worth_of_claws() } else { 0 };
        }
        let is_mounted = fight.mount_of(foe).is_some();
        let is_helpless = nerve::is_terrified(fight, foe) || Power::Halt.is_had(fight, foe);
        let weight = |outcome: u8, count: i32| match Outcome::ALL[usize::from(outcome)] {
            Outcome::Bashing | Outcome::Lethal | Outcome::Aggravated | Outcome::Drain => 1,
            Outcome::Fall | Outcome::Dismount if is_mounted => 2 + i16::from(foe_flees),
            Outcome::Seat | Outcome::Control if is_mounted => 1,
            _ if is_helpless => 0,
            Outcome::Halt => 1 + 2 * i16::from(foe_flees),
            Outcome::Flight | Outcome::Courage if foe_flees => 0,
            Outcome::Flight if i32::from(successes) >= 8 * count => 2,
            Outcome::Cower | Outcome::Courage => 1,
            _ => 0,
        };
        let inflicts = effect.inflicts.is_some_and(|word| !fight.roster.has_trait(foe, word));
        let weights = effect.causes.iter().map(|(it, count)| weight(*it, count.at(source.rank)));
        successes.saturating_mul(weights.fold(inflicts.into(), i16::max))
    }

    /// Claws are worth an attack to someone with no weapon, and a spare action to a good brawler.
    fn worth_of_claws(&self) -> i16 {
        let Self { fight, who, foe, .. } = *self;
        let figures = fight.figures(who);
        let soaks_steel = fight.figures(foe).nature != Nature::Mortal;
        match figures.first_weapon() {
            UNARMED => WORTH_AN_ATTACK,
            _ if soaks_steel && figures.weapon(UNARMED).rank >= figures.melee => {
                WORTH_A_SPARE_ACTION
            }
            _ => 0,
        }
    }
}
