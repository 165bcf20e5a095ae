//! Using terrain: cover, the air, and room for a lance.

use destrier_engine::command::Move;
use destrier_engine::{DryRun, Stance, stance};

use super::{Tactician, is_free_to_move};
use crate::action::Deed;
use crate::field::{Range, Zone};
use crate::figures::Cover;
use crate::rules::{flight, run_up};
use crate::weapon::Profile;

impl Tactician<'_> {
    /// Whether the ground between here and the foe would let a lance have its run-up.
    pub(super) fn has_ground_for_lance(&self) -> bool {
        let (fight, field) = (self.fight, &self.fight.field);
        !field.has_obstacles
            || fight.way_to(self.who, self.foe).is_some_and(|way| {
                let (going, goal) = (fight.going(self.who), fight.zone(self.foe));
                way.barred_at.is_none()
                    && (way.last_rough.is_none() || way.clear_links >= run_up::STEPS)
                    && field.steps_into(going, goal) == 1
                    && !field.is_closed(going, goal)
            })
    }

    /// Whether there is enough open ground behind him to back off for a run-up.
    pub(super) fn has_room_behind(&self) -> bool {
        let (fight, field) = (self.fight, &self.fight.field);
        let (going, threat) = (fight.going(self.who), fight.zone(self.foe));
        let mut links = self.links.unwrap_or(0)..run_up::STEPS;
        let back = |zone, _| {
            field.away(going, zone, threat).filter(|next| field.steps_into(going, *next) == 1)
        };
        links.try_fold(fight.zone(self.who), back).is_some()
    }

    /// A flyer is safer in the air, unless it is lying in wait.
    pub(super) fn take_off(&self) -> Option<Deed> {
        let may = !self.fight.roster.is_hidden(self.who)
            && flight::may_fly(self.fight, &mut DryRun, self.who, true).is_ok();
        may.then_some(Deed::TakeOff)
    }

    /// A shooter steps into better cover, if the foe will still be in range and no nearer than Medium.
    pub(super) fn take_cover(&self, weapon: &Profile) -> Option<Deed> {
        let (fight, field, here) = (self.fight, &self.fight.field, self.fight.zone(self.who));
        if !field.has_cover || self.engaged || self.is_headlong || fight.roster.is_hidden(self.who)
        {
            return None;
        }
        let has = field.ground(here).cover.max(self.figures.cover);
        let is_better = |zone: &Zone| {
            let range = Range::across(field.links(*zone, fight.zone(self.foe)));
            field.ground(*zone).cover > has && (Range::Medium..=weapon.range).contains(&range)
        };
        let best =
            field.beside(here).filter(is_better).max_by_key(|zone| field.ground(*zone).cover);
        self.go(Move::To(best?), false)
    }

    /// A shooter stays in cover for a foe who knows of him, and has to come nearer to fight.
    pub(super) fn waits_in_cover(&self) -> bool {
        let Self { fight, who, foe, .. } = *self;
        let is_coming = || {
            matches!(stance(fight, foe), Stance::Free | Stance::Charge)
                && fight.held(foe).is_none_or(|(_, weapon)| weapon.profile.is_melee())
                && is_free_to_move(fight, foe)
                && !fight.is_above(who, foe)
                && !fight.roster.is_hidden(who)
        };
        fight.field.ground(fight.zone(who)).cover != Cover::None && !self.is_headlong && is_coming()
    }
}
