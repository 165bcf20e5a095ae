//! Where a creature can get to, found by trying each move on the rules themselves.

use destrier_engine::DryRun;
use destrier_engine::command::Move;
use destrier_engine::forms::Key;
use destrier_engine::view::Reach;

use crate::action::{Action, Deed, Extras};
use crate::field::Zone;
use crate::prelude::*;
use crate::rules::{chase, harm, movement, turn};

pub fn reach(fight: &Fight, who: Id) -> Reach {
    let who = fight.driver(who).unwrap_or(who);
    let (field, here) = (&fight.field, fight.zone(who));
    let most = (movement::speed(fight, who) + chase::added_speed(fight, who))
        * u32::from(turn::MOST_MANEUVERS);
    let zones = match field.names.len() as Zone {
        0 => here - most.cast_signed()..=here + most.cast_signed(),
        count => 0..=count - 1,
    };
    let is_near = |zone: &Zone| field.links(here, *zone).is_some_and(|links| links <= most);
    let mut trial = fight.clone();
    let reached = zones.filter(|zone| *zone != here && field.has(*zone)).filter(is_near);
    let reached = reached.filter_map(|zone| {
        let start = trial.roster.mark();
        let words = maneuvers_to(&mut trial, who, zone)
            .map(|count| counted(count, "maneuver", "maneuvers") + &price(fight, &trial, who));
        trial.roster.rollback(start);
        Some((Key::spelled(&field.place(zone)), words?))
    });
    Reach::Zones(reached.collect())
}

/// What `who` has paid for maneuvers between one moment and the other, in words.
fn price(before: &Fight, after: &Fight, who: Id) -> String {
    let has_acted = |fight| turn::current(fight, who).used.contains(Used::ACTION);
    let strain = |fight: &Fight| u32::from(fight.state(who).strain);
    let wounds = |fight: &Fight| fight.roster.wounds(who);
    match (
        strain(after).saturating_sub(strain(before)),
        wounds(after).saturating_sub(wounds(before)),
    ) {
        _ if has_acted(after) && !has_acted(before) => " and the action".to_owned(),
        (0, 0) => String::new(),
        (0, wounds) => format!(" and {}", harm::wounds(wounds)),
        (strain, _) => format!(" and {strain} Strain"),
    }
}

fn maneuvers_to(fight: &mut Fight, who: Id, zone: Zone) -> Option<u32> {
    let (way, mut maneuvers) = (Move::To(zone), 0);
    while maneuvers < turn::MOST_MANEUVERS.into() {
        maneuvers += movement::stride(fight, who, way).maneuvers;
        fight.act(&mut DryRun, who, &Action::Deed(Deed::Move(way), Extras::default())).ok()?;
        if fight.zone(who) == zone {
            return Some(maneuvers);
        }
    }
    None
}
