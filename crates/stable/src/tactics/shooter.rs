//! A shooter keeps loaded, in range and in cover, and on horseback keeps his distance.

use destrier_engine::Stance;
use destrier_engine::command::Move;

use super::Tactician;
use crate::action::Deed;
use crate::field::Range;
use crate::rules::{maneuver, qualities, shoot, talent_attacks};
use crate::weapon::Profile;

impl Tactician<'_> {
    pub(super) fn shoot(&self, weapon: &Profile) -> Option<Deed> {
        let (fight, who, foe) = (self.fight, self.who, self.foe);
        if let Some(slot) = shoot::empty_weapon(fight, who) {
            if qualities::is_spent(fight, who, slot) {
                return None;
            }
            let finishes = self.can_act && shoot::reloads_left(fight, who, slot) == 1;
            return (self.has_free_maneuver || (finishes && self.can_maneuver(1)))
                .then_some(Deed::Reload);
        }
        let (range, is_at_bay) = (fight.range(who, foe), self.stance == Stance::Flee);
        if range > talent_attacks::range(fight, who, weapon) {
            if is_at_bay || self.waits_in_cover() {
                return None;
            }
            let excess = self.links?.saturating_sub(weapon.range.most_links());
            let steps = if weapon.range == Range::Engaged { None } else { self.steps_for(excess) };
            return self.go(Move::Toward(foe, steps), false);
        }
        if !self.can_act {
            return None;
        }
        // A horse archer opens the range as far as Medium, before the shot.
        let opens = self.state.rides().is_some()
            && range < weapon.range.min(Range::Medium)
            && !(is_at_bay || self.foe_flees || self.is_headlong)
            && !fight.roster.is_hidden(who);
        let links = u32::from(weapon.range >= Range::Medium);
        let away = opens.then(|| self.go(Move::Away(foe, self.steps_for(links)), false)).flatten();
        let aims = || self.has_free_maneuver && self.state.aim < maneuver::MOST_AIM;
        away.or_else(|| self.take_cover(weapon))
            .or_else(|| aims().then_some(Deed::TakeAim))
            .or_else(|| self.strike())
    }
}
