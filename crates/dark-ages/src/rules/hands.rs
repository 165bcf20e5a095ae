//! Drawing and dropping weapons, which takes no action.

use super::turn::{ACTIONS, InTurn};
use crate::figures::UNARMED;
use crate::prelude::*;

pub fn draw(fight: &mut Fight, table: &mut impl Table, who: Id, weapon: u8) -> Attempt {
    if InTurn::enter(fight, table, who)?.goes_ahead(fight, table)? {
        take_in_hand(fight, table, who, weapon);
    }
    Ok(())
}

pub fn drop(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    if fight.held(who).is_none() {
        reject!(table, "{} has nothing in hand", fight.name(who));
    }
    if in_turn.goes_ahead(fight, table)? {
        take_in_hand(fight, table, who, UNARMED);
    }
    Ok(())
}

pub fn take_in_hand(fight: &mut Fight, table: &mut impl Table, who: Id, weapon: u8) {
    let owned = fight.figures(who).weapons().any(|(place, _)| place == weapon);
    fight.take_up(who, if owned { weapon } else { UNARMED });
    let words = || match fight.held(who) {
        Some(weapon) => format!("draws the {weapon}"),
        None => "is now empty-handed".to_owned(),
    };
    announce_event!(fight, table, ACTIONS, Event::did(who, words()));
}
