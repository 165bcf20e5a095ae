//! A fighter who is told to hold, or to keep his distance.

use destrier_engine::Stance;

use super::Tactician;
use crate::action::{Aim, Deed};
use crate::prelude::*;
use crate::rules::attack;
use crate::rules::movement::{self, CLOSE};

impl Tactician<'_> {
    #[cold]
    pub(super) fn under_orders(&self, stance: Stance) -> Option<Deed> {
        let Self { fight, who, foe, .. } = *self;
        let yards_left = self.mover.left;
        let (state, figures, yards) =
            (fight.state(who), fight.figures(who), fight.yards_between(who, foe));
        if state.turn.lost_control {
            return None;
        }
        if state.is(Conditions::PRONE) {
            return Some(Deed::Stand);
        }
        let may_move = stance != Stance::Hold && yards_left > 0 && movement::spent(fight, who) == 0;
        let bows = figures.weapons().filter(|(_, weapon)| weapon.is_missile());
        let bow = bows.max_by_key(|(place, bow)| {
            (self.rate_weapon(*place, bow, state.holds).worth, *place == state.holds)
        });
        let wanted = bow.map_or(u32::MAX, |(_, bow)| attack::reach(bow));
        let mover = &self.mover;
        let moved = match may_move {
            true if yards < wanted && self.gap <= movement::pace(fight, foe) + CLOSE => {
                self.retreat(Some(yards_left.min(wanted - yards)), |_| true)
            }
            true if bow.is_some() && !mover.is_within(wanted, foe) => self.advance(foe, wanted),
            _ => None,
        };
        if moved.is_some() {
            return moved;
        }
        let place = bow
            .filter(|_| self.gap > 0)
            .map_or_else(|| self.best_weapon().place, |(place, _)| place);
        if place != state.holds {
            return Some(Deed::Draw(place));
        }
        mover
            .is_within(attack::reach(figures.weapon(place)), foe)
            .then(|| Deed::Attack(Aim::at(foe)))
    }
}
