//! The steps that lead to a charge (`charge.run-up`).

use super::attack::Attack;
use super::charge::RUN_UP;
use super::movement::{self, Goal};
use super::{ground, lance, turn};
use crate::field::Way;
use crate::prelude::*;
use crate::state::RunUp;

/// The steps nearer that make a run-up. For a lance each crosses a link.
pub const STEPS: u32 = 2;

/// The way from where a fighter is to where his melee attack is made.
#[derive(Debug, Clone, Copy)]
pub struct Route {
    steps: u32,
    pub maneuvers: u32,
    /// Whether these steps, with those already taken, end in a run-up.
    pub is_run_up: bool,
    /// The step left over from an earlier move that it makes use of, if any.
    spare: u32,
    way: Way,
}

/// Finds the route to the target, if there is one.
pub fn route(fight: &Fight, attack: &Attack) -> Option<Route> {
    let (who, target, lance) = (attack.by, attack.target, attack.weapon.lance);
    let (links, way) = (fight.links(who, target)?, fight.way_to(who, target)?);
    let so_far = turn::current(fight, who).run_up;
    let engaged = links == 0 && fight.are_engaged(who, target);
    if engaged || (lance && links == 0) {
        let is_run_up =
            if lance { !engaged && so_far == RunUp::Straight } else { so_far == RunUp::Joined };
        return Some(Route { steps: 0, maneuvers: 0, is_run_up, spare: 0, way });
    }
    let (held, nearer) = (movement::is_held(fight, who), way.clear_links + u32::from(!lance));
    let was_nearing = || {
        so_far.has_crossed()
            && way.last_rough.is_none()
            && fight.field.links(movement::came_from(fight, who), fight.zone(target)) > Some(links)
    };
    let steps = way.steps + u32::from(!lance) + u32::from(held);
    let spare = movement::spare_step(fight, who, Goal::Engage(target));
    let maneuvers = (steps - spare).div_ceil(movement::speed(fight, who).max(1));
    let is_run_up = nearer >= STEPS || (!held && was_nearing());
    Some(Route { steps, maneuvers, is_run_up, spare, way })
}

/// Whether the attacker stands at the end of a run-up on the target.
pub fn is_made(fight: &Fight, attack: &Attack) -> bool {
    fight.state(attack.by).turn.run_up != RunUp::None
        && route(fight, attack).is_some_and(|route| route.steps == 0 && route.is_run_up)
}

pub fn may_take(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt<Route> {
    let (who, foe) = (attack.by, fight.name(attack.target));
    let Some(route) = route(fight, attack) else {
        reject!(table, RUN_UP, "there is no route from {} to {foe}", fight.name(who));
    };
    ground::must_not_be_barred(fight, table, who, route.way.barred_at)?;
    if let Some(rough) = route.way.last_rough.filter(|_| !route.is_run_up) {
        let rough = || fight.field.name(rough);
        refuse!(table, ground::ROUGH, "{} is rough, which spoils the run-up to {foe}", rough());
    } else if !route.is_run_up && attack.weapon.lance {
        let rule = lance::CHARGE;
        refuse!(
            table,
            rule,
            "too close for a lance: it needs a run from Long range; `move away from` {foe} first"
        );
    } else if !route.is_run_up {
        refuse!(
            table,
            RUN_UP,
            "too close to charge {foe}: that needs a run-up of 2 steps; `attack`, or move away first"
        );
    }
    if route.maneuvers > 0 {
        movement::may_move(fight, table, who)?;
        turn::may_maneuver(fight, table, who, route.maneuvers)?;
    }
    Ok(route)
}

/// Takes the maneuvers that bring a charger to the target.
pub fn take(fight: &mut Fight, table: &mut impl Table, attack: &Attack, route: Route) -> Attempt {
    let (who, target) = (attack.by, attack.target);
    if route.steps == 0 {
        return Ok(());
    }
    for _ in 0..route.maneuvers.min(turn::MOST_MANEUVERS.into()) {
        turn::take_maneuver(fight, table, who, turn::Payment::RunUp)?;
    }
    let goal =
        if attack.weapon.lance { Goal::Zone(fight.zone(target)) } else { Goal::Engage(target) };
    movement::travel(fight, table, who, goal, route.steps);
    let allowed = route.maneuvers * movement::speed(fight, who) + route.spare;
    fight.state_mut(who).turn.steps_left = allowed.saturating_sub(route.steps) as u8;
    Ok(())
}

/// Stops the steps taken so far from counting toward a charge.
pub fn lose(fight: &mut Fight, who: Id) {
    fight.state_mut(who).turn.run_up = RunUp::None;
}
