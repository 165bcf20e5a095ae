//! A fugitive runs for a refuge or the open, and a pursuer follows while there is any hope.

use destrier_engine::command::Move;
use destrier_engine::{DryRun, Stance, stance};

use super::haste::MANEUVERS;
use super::{Tactician, is_free_to_move};
use crate::action::Deed;
use crate::field::{Range, Zone};
use crate::prelude::*;
use crate::rules::{chase, harm, movement, shoot, turn};
use crate::weapon::Profile;

/// After this many spurs, another is likelier to hurt the mount than to speed it.
const SAFE_SPURS: u8 = 3;

/// Whether `who` can get away at once. The other foes are checked only if that is likely.
pub(super) fn can_escape(fight: &Fight, who: Id, foe: Id) -> bool {
    (chase::is_in_refuge(fight, who) || fight.range(who, foe) == Range::Extreme)
        && chase::may_escape(fight, &mut DryRun, who).is_ok()
}

/// Returns where `who` runs from `foe`, and the steps to safety (`u32::MAX` if that way has none).
/// Returns `None` in a dead end.
fn way_out(fight: &Fight, who: Id, foe: Id) -> Option<(Move<Zone>, u32)> {
    let (field, threat) = (&fight.field, fight.zone(foe));
    // In the open, nobody rides far past a pursuer for a refuge behind him.
    let is_wise = |(zone, steps): &(Zone, u32)| {
        field.is_named()
            || *steps <= MANEUVERS * movement::speed(fight, who)
            || field.links(threat, *zone) >= field.links(fight.zone(who), *zone)
    };
    if let Some((zone, steps)) = chase::nearest_refuge(fight, who).filter(is_wise) {
        return Some((Move::To(zone), steps));
    }
    let going = fight.going(who);
    let mut zone = field.away(going, fight.zone(who), threat)?;
    let mut steps = u32::from(movement::is_held(fight, who)) + field.steps_into(going, zone);
    while Range::across(field.links(threat, zone)) < Range::Extreme {
        let Some(next) = field.away(going, zone, threat) else {
            return Some((Move::Away(foe, None), u32::MAX));
        };
        (zone, steps) = (next, steps + field.steps_into(going, next));
    }
    Some((Move::Away(foe, None), steps))
}

impl Tactician<'_> {
    /// Runs from the foe. Returns `None` for someone who is cornered, so that he fights.
    pub(super) fn flee(&self) -> Option<Deed> {
        let (way, steps) = way_out(self.fight, self.who, self.foe)?;
        let is_far = steps > MANEUVERS * movement::speed(self.fight, self.who);
        let seat = || self.take_seat().filter(|_| is_far);
        seat()
            .or_else(|| self.spur().filter(|_| is_far))
            .or_else(|| self.run(way).filter(|_| !self.is_run_down(way, steps)))
    }

    /// Whether the foe has caught him, and would again after every move, with no refuge ahead.
    fn is_run_down(&self, way: Move<Zone>, steps: u32) -> bool {
        let Self { fight, who, foe, .. } = *self;
        let keeps_up = || {
            let (own, theirs) = (movement::speed(fight, who), movement::speed(fight, foe));
            // Among named zones, a pursuer who only keeps pace is there when the road ends.
            (theirs > own || (theirs == own && fight.field.is_named()))
                && !matches!(stance(fight, foe), Stance::Hold | Stance::KeepAway | Stance::Flee)
        };
        let is_far = matches!(way, Move::Away(..)) && steps > MANEUVERS * self.pace();
        self.links == Some(0) && (fight.body(foe) == fight.body(who) || (is_far && keeps_up()))
    }

    pub(super) fn is_pursuing(&self) -> bool {
        self.foe_flees && self.stance == Stance::Free && !self.engaged && self.can_close()
    }

    pub(super) fn is_outpaced(&self) -> bool {
        movement::speed(self.fight, self.who) < movement::speed(self.fight, self.foe)
    }

    pub(super) fn pursue(&self, weapon: &Profile) -> Option<Deed> {
        let steps = self.steps_to_strike(weapon);
        if let Some(charge) = weapon.is_melee().then(|| self.charge()).flatten() {
            return Some(charge);
        }
        if weapon.lance && steps == 0 {
            return self.fight_with_lance();
        }
        if steps == 0 {
            // A nearer shot is easier, and leaves less distance to make up.
            let is_loaded = shoot::empty_weapon(self.fight, self.who).is_none();
            let spare = self.links?.saturating_sub(1);
            let nearer = || self.go(Move::Toward(self.foe, self.steps_for(spare)), false);
            return (spare > 0 && is_loaded).then(nearer).flatten().or_else(|| self.shoot(weapon));
        }
        if !self.can_catch_up(steps) {
            return (!self.fight.is_acting(self.who)).then_some(Deed::Pass);
        }
        let is_far = steps > self.maneuvers_before_attack() * self.pace();
        self.spur().filter(|_| is_far).or_else(|| self.run(Move::Toward(self.foe, None)))
    }

    fn spur(&self) -> Option<Deed> {
        let (fight, who) = (self.fight, self.who);
        let may = turn::current(fight, who).maneuvers == 0
            && chase::may_spur(fight, &mut DryRun, who).is_ok();
        (may && self.has_fresh_mount()).then_some(Deed::Spur)
    }

    fn has_fresh_mount(&self) -> bool {
        self.state.rides().is_some_and(|mount| {
            self.fight.state(mount).spurs < SAFE_SPURS && !harm::would_put_out(self.fight, mount, 1)
        })
    }

    /// Whether this turn may end in a blow, or the gap may yet close.
    fn can_catch_up(&self, steps: u32) -> bool {
        let Self { fight, who, foe, .. } = *self;
        let best_pace = self.pace() + u32::from(self.spur().is_some());
        let is_held_up = || !is_free_to_move(fight, foe) || way_out(fight, foe, who).is_none();
        let (own, theirs) = (movement::speed(fight, who), movement::speed(fight, foe));
        // Among named zones, the fugitive's road comes to an end.
        let can_gain = self.has_fresh_mount() || self.pace() > own || fight.field.is_named();
        (self.can_act && steps <= self.maneuvers_before_attack() * best_pace)
            || own > theirs
            || (own == theirs && can_gain)
            || is_held_up()
    }
}
