//! Which weapon to fight with.

use destrier_engine::DryRun;

use super::{FAIR_POOL, Tactician};
use crate::figures::UNARMED;
use crate::prelude::*;
use crate::rules::charge::Approach;
use crate::rules::turn::Share;
use crate::rules::{attack, charge, effects, hit, reload};
use crate::weapon::Weapon;

/// The best of some weapons.
#[derive(Clone, Copy)]
pub(super) struct Armed {
    pub place: u8,
    /// A rough measure, in damage dice, of what it would do against the foe this turn.
    pub worth: i16,
    /// To attack with, of any of them.
    pub most_dice: i16,
}

impl Tactician<'_> {
    #[inline(always)]
    pub(super) fn dice(&self, weapon: &Weapon, mounted: bool, share: Share) -> i16 {
        attack::own_dice(self.fight, &mut DryRun, self.who, weapon, mounted, share).dice
    }

    /// The place and the dice of the weapon in hand, where he has no cause to think of another: it
    /// is his one bow or lance, he can use it, and the foe is at a distance that suits it.
    #[inline(always)]
    pub(super) fn keeps_his_weapon(&self) -> Option<(u8, i16)> {
        let Self { fight, who, gap, .. } = *self;
        let (held, weapon) = (fight.state(who).holds, fight.in_hand(who));
        let suits = match weapon.is_missile() {
            true => !self.is_eager && (gap > self.mover.left || (gap > 0 && self.skirmishes())),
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
    pub(super) fn best_weapon(&self) -> Armed {
        let (figures, held) = (self.fight.figures(self.who), self.fight.state(self.who).holds);
        let mut best = self.armed(UNARMED, figures.weapon(UNARMED), held);
        for (place, weapon) in figures.weapons().skip(1) {
            let armed = self.armed(place, weapon, held);
            let most_dice = best.most_dice.max(armed.most_dice);
            // Of equals, the one in hand is kept.
            let is_better =
                armed.worth > best.worth || (armed.worth == best.worth && best.place != held);
            best = Armed { most_dice, ..if is_better { armed } else { best } };
        }
        best
    }

    #[inline(always)]
    pub(super) fn armed(&self, place: u8, weapon: &Weapon, held: u8) -> Armed {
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
            true if self.is_eager => -6,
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
        Armed { place, worth, most_dice: dice }
    }
}
