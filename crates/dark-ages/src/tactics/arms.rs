//! Which weapon to fight with.

use destrier_engine::DryRun;

use super::{FAIR_POOL, Tactician};
use crate::figures::UNARMED;
use crate::prelude::*;
use crate::rules::charge::Approach;
use crate::rules::turn::Share;
use crate::rules::{attack, charge, effects, hit, reload};
use crate::weapon::Weapon;

/// A weapon that he might choose, and how good it is.
#[derive(Clone, Copy)]
pub(super) struct WeaponChoice {
    pub place: u8,
    /// A rough measure, in damage dice, of what it would do against the foe this turn.
    pub worth: i16,
    /// The largest attack pool among the weapons that were compared.
    pub most_dice: i16,
}

impl Tactician<'_> {
    #[inline(always)]
    pub(super) fn dice(&self, weapon: &Weapon, mounted: bool, share: Share) -> i16 {
        attack::own_dice(self.fight, &mut DryRun, self.who, weapon, mounted, share).dice
    }

    /// Returns the slot and the dice of the weapon in hand, if he needn't consider another: it is
    /// his only bow or lance, he can use it, and the foe is at a distance that suits it.
    #[inline(always)]
    pub(super) fn keeps_his_weapon(&self) -> Option<(u8, i16)> {
        let Self { fight, who, gap, .. } = *self;
        let (held, weapon) = (fight.state(who).holds, fight.in_hand(who));
        let suits = match weapon.is_missile() {
            true => {
                !self.is_ordered_to_charge
                    && (gap > self.mover.left || (gap > 0 && self.skirmishes()))
            }
            false => weapon.lance && self.mounted && (gap > 0 || self.wheels()),
        };
        let is_rival =
            |(place, other): (u8, &Weapon)| place != held && (other.is_missile() || other.lance);
        if !suits || fight.figures(who).weapons().any(is_rival) {
            return None;
        }
        let dice = self.dice(weapon, self.mounted, Share::WHOLE);
        (dice >= FAIR_POOL).then_some((held, dice))
    }

    #[inline(always)]
    pub(super) fn best_weapon(&self) -> WeaponChoice {
        let (figures, held) = (self.fight.figures(self.who), self.fight.state(self.who).holds);
        let mut best = self.rate_weapon(UNARMED, figures.weapon(UNARMED), held);
        for (place, weapon) in figures.weapons().skip(1) {
            let choice = self.rate_weapon(place, weapon, held);
            let most_dice = best.most_dice.max(choice.most_dice);
            // If two are equally good, he keeps the one in hand.
            let is_better =
                choice.worth > best.worth || (choice.worth == best.worth && best.place != held);
            best = WeaponChoice { most_dice, ..if is_better { choice } else { best } };
        }
        best
    }

    #[inline(always)]
    pub(super) fn rate_weapon(&self, place: u8, weapon: &Weapon, held: u8) -> WeaponChoice {
        let Self { fight, who, foe, .. } = *self;
        let in_hand = place == held;
        let (dice, gap) = (self.dice(weapon, self.mounted, Share::WHOLE), self.gap);
        // A lancer keeps his lance until he is hand to hand, and then draws something handier.
        let couched = weapon.lance
            && self.mounted
            && (in_hand && gap > 0 || charge::run_up(&self.mover, foe, weapon).is_some());
        let approach = if weapon.lance && !couched { Approach::Idle } else { Approach::None };
        let damage = hit::weapon_dice(fight, &mut DryRun, who, weapon, approach, weapon.harm).dice;
        let fitness = match weapon.is_missile() {
            true if self.is_ordered_to_charge => -6,
            true if gap > self.mover.left || self.skirmishes() => 8,
            true if gap == 0 && reload::is_unloaded(fight, who, weapon) => -12,
            true if gap == 0 => -4,
            // An archer doesn't put down his bow to walk up to a foe.
            true if in_hand => 8,
            false if approach == Approach::Idle => -1,
            _ if effects::is_too_high(fight, who, foe, weapon) => -2,
            _ => 0,
        };
        let deadliness = attack::harm_of(fight, who, place, weapon) as i16 * 2;
        let worth = if dice > 0 { dice + damage + deadliness + fitness } else { dice };
        WeaponChoice { place, worth, most_dice: dice }
    }
}
