//! Which weapon a sensible fighter wants in hand.

use super::Tactician;
use crate::field::Range;
use crate::prelude::*;
use crate::rules::{charge, lance, movement, qualities, run_up, turn};
use crate::skill::Characteristic::Brawn;
use crate::weapon::{Profile, Weapon};
use destrier_engine::{DryRun, Stance};

impl Tactician<'_> {
    /// Returns the weapon in hand and its slot, or else Unarmed.
    #[inline(always)]
    pub(super) fn held(&self) -> Option<(u8, &Profile)> {
        let slot = self.state.holds.or(self.figures.unarmed)?;
        Some((slot, &self.figures.weapon(slot)?.profile))
    }

    /// Whether he holds his only weapon, and that is a plain one for melee.
    #[inline]
    pub(super) fn has_no_other_choice(&self) -> bool {
        let is_plain = |weapon: &Profile| {
            weapon.is_melee() && !weapon.lance && !weapon.has_more && weapon.strain == 0
        };
        self.state.holds == Some(0)
            && matches!(&self.figures.arms[..], [weapon, _] if is_plain(&weapon.profile))
    }

    /// Returns the slot of the weapon to fight the foe with, if any unbroken one suits.
    pub(super) fn wanted(&self) -> Option<u8> {
        let Self { fight, state, .. } = *self;
        let shoots = |weapon: &Profile| !weapon.is_melee();
        let sidearm = || self.best(|weapon| weapon.is_melee() && !weapon.lance);
        // The first weapon listed shows what kind of fighter this is.
        let first_listed =
            self.figures.weapon(0).filter(|_| self.is_of_use(0)).map(|weapon| &weapon.profile);
        let is_archer = first_listed.is_some_and(shoots)
            && !(self.is_headlong && self.can_close() && sidearm().is_some());
        let skirmishes = is_archer
            && state.seat != Seat::Ground
            && (self.can_move() || state.aboard().is_some());

        let cannot_get_there = || !self.can_close() || (self.is_pursuing() && self.is_outpaced());

        let first = if skirmishes || (is_archer && !self.engaged) {
            Some(0)
        } else if !self.engaged && self.figures.has_missile && cannot_get_there() {
            self.best(shoots)
        } else if self.has_use_for_lance() {
            state.holds
        } else if !self.engaged && state.seat == Seat::Ground && fight.mount_of(self.foe).is_some()
        {
            self.best(|weapon| weapon.brace > 0)
        } else {
            None
        };
        let in_hand = || {
            self.held().filter(|(slot, weapon)| {
                Some(*slot) == state.holds
                    && weapon.is_melee()
                    && !weapon.lance
                    && self.is_of_use(*slot)
            })
        };
        let lance = || self.best(|weapon| weapon.lance).filter(|_| self.can_couch());
        first
            .or_else(|| in_hand().map(|(slot, _)| slot))
            .or_else(sidearm)
            .or_else(|| self.best(shoots))
            .or_else(lance)
    }

    /// Whether the weapon can be used. A spell counts only while he can easily afford its Strain.
    #[inline(always)]
    fn is_of_use(&self, slot: u8) -> bool {
        let Self { fight, who, .. } = *self;
        let Some(Weapon { profile, .. }) = self.figures.weapon(slot) else { return false };
        let is_simple = !qualities::has_limits(fight, who, profile);
        let is_usable = || {
            qualities::must_be_of_use(fight, &mut DryRun, who, slot).is_ok()
                && (profile.strain == 0
                    || turn::can_pay_strain(fight, who, u32::from(profile.strain) + 2))
        };
        !self.state.broken.has(slot) && (is_simple || is_usable())
    }

    fn can_couch(&self) -> bool {
        self.stance == Stance::Free
            && lance::must_have_saddle(self.fight, &mut DryRun, self.who).is_ok()
            && self.can_move()
            && self.has_ground_for_lance()
    }

    /// A lancer keeps the lance until he has charged, or the foe is on him. One of a unit wheels with
    /// the others, and charges again.
    #[inline(always)]
    fn has_use_for_lance(&self) -> bool {
        let (fight, who) = (self.fight, self.who);
        let mount = fight.body(who);
        let is_winded =
            || fight.state(mount).has(Marks::CHARGED) || charge::is_resting(fight, mount);
        let has_room = || fight.range(who, self.foe) >= Range::Long;
        let wheels = || {
            fight.roster.unit(who).is_some()
                && !self.engaged
                && movement::speed(fight, who) >= run_up::STEPS
                && self.has_room_behind()
        };
        self.held().is_some_and(|(_, weapon)| weapon.lance)
            && self.can_couch()
            && (has_room() || wheels() || (!is_winded() && self.can_make_room()))
    }

    /// Returns the hardest-hitting usable weapon that `suits`.
    fn best(&self, suits: impl Fn(&Profile) -> bool) -> Option<u8> {
        let figures = self.figures;
        let whole = figures
            .slots()
            .filter(|(slot, _)| Some(*slot) != figures.unarmed && self.is_of_use(*slot));
        let worth =
            |weapon: &Profile| weapon.damage_with(figures.score(Brawn)) + i32::from(weapon.rank);
        let suited = whole.filter(|(_, weapon)| suits(&weapon.profile));
        suited.min_by_key(|(_, weapon)| -worth(&weapon.profile)).map(|(slot, _)| slot)
    }
}
