//! A lancer makes room, and charges.

use destrier_engine::DryRun;
use destrier_engine::command::Move;

use super::Tactician;
use crate::action::{Aim, Deed, Extras};
use crate::prelude::*;
use crate::rules::{attack, lance, movement, run_up};

impl Tactician<'_> {
    /// Whether a lancer can get clear for a run-up, and charge, in this one turn.
    pub(super) fn can_make_room(&self) -> bool {
        let (fight, who) = (self.fight, self.who);
        let room = run_up::STEPS.saturating_sub(self.links.unwrap_or(0));
        let speed = movement::speed(fight, who);
        speed >= run_up::STEPS.max(room + u32::from(movement::is_held(fight, who)))
            && self.can_act
            && self.can_maneuver(2)
    }

    pub(super) fn fight_with_lance(&self) -> Option<Deed> {
        let (fight, who, foe) = (self.fight, self.who, self.foe);
        if let Some(charge) = self.charge() {
            return Some(charge);
        }
        if fight.is_acting(who) && lance::may_ride_on(fight, &mut DryRun, who).is_ok() {
            return Some(Deed::RideOn);
        }
        let way = match self.links? {
            run_up::STEPS => None,
            links if links > run_up::STEPS => {
                let way = Move::Toward(foe, self.steps_for(links - run_up::STEPS));
                if let Some(race) = self.race(way) {
                    return Some(race);
                }
                Some(way)
            }
            links if self.can_make_room() => {
                Some(Move::Away(foe, self.steps_for(run_up::STEPS - links)))
            }
            _ => Some(Move::Away(foe, None)),
        };
        let fists = || {
            let with = self.figures.weapon(self.figures.unarmed?).map(|weapon| weapon.key);
            let attack = attack::arm(
                fight,
                &mut DryRun,
                Aim { target: foe, with }.by(who, Extras::default()),
            )
            .ok()?;
            (self.can_act && attack::may_reach(fight, &mut DryRun, &attack).is_ok())
                .then_some(Deed::Attack(Aim { target: foe, with }))
        };
        // A lancer who is cornered or slow attacks unarmed instead.
        let first = if self.can_make_room() { None } else { fists() };
        first.or_else(|| self.go(way?, false)).or_else(fists).or_else(|| self.direct())
    }
}
