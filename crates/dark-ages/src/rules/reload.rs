//! Weapons that must be reloaded after each shot.

use super::movement;
use super::turn::InTurn;
use crate::prelude::*;
use crate::weapon::Weapon;

rules! {
    "Reloading";
    RELOAD: Assumed "attack.reload"
        "A missile weapon with `reload = N` needs N actions of `reload` after each shot, with the \
        weapon in hand. Putting it away loses that progress. A rest reloads everything.";
}

#[inline]
pub fn is_unloaded(fight: &Fight, who: Id, weapon: &Weapon) -> bool {
    fight.state(who).unloaded & weapon.load_bit != 0
}

#[inline]
pub fn must_be_loaded(fight: &Fight, table: &mut impl Table, who: Id, weapon: &Weapon) -> Attempt {
    if is_unloaded(fight, who, weapon) {
        refuse!(table, RELOAD, "{} must reload the {} first", fight.name(who), weapon.name);
    }
    Ok(())
}

#[inline]
pub fn after_a_shot(fight: &mut Fight, who: Id, place: u8) {
    if let bit @ 1.. = fight.figures(who).weapon(place).load_bit {
        fight.state_mut(who).unloaded |= bit;
    }
}

pub fn reload(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    if !is_unloaded(fight, who, fight.in_hand(who)) {
        reject!(table, RELOAD, "{} holds nothing that needs reloading", fight.name(who));
    }
    if !movement::takes_action(fight, table, who, "reload", in_turn)? {
        return Ok(());
    }
    let &Weapon { reload, load_bit, .. } = fight.in_hand(who);
    let state = fight.state_mut(who);
    state.reloading = state.reloading.saturating_add(1);
    let is_done = state.reloading >= reload;
    if is_done {
        (state.unloaded, state.reloading) = (state.unloaded & !load_bit, 0);
    }
    let verb = if is_done { "reloads" } else { "keeps reloading" };
    let words = || format!("{verb} the {}", fight.in_hand(who).name);
    announce_event!(fight, table, RELOAD, Event::did(who, words()));
    Ok(())
}
