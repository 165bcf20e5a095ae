//! Holding someone fast, and breaking free.

use super::movement::CLOSE;
use super::turn::{self, InTurn};
use super::{check, dice, nerve, stunts};
use crate::action::Aim;
use crate::prelude::*;

rules! {
    "Holds";
    HOLD: Assumed "attack.hold"
        "`grapple` is an attack on a fighter within 2 yards, with Strength + Brawl and no damage. \
        On a hit he is held, for as long as the holder is still fighting and within 2 yards. He \
        can't defend, and can do nothing in his turn but `struggle`. That is an action in which \
        both roll Strength + Brawl (`check`), and he is free if he has more successes.";
}

const WRESTLING: [&str; 2] = ["strength", "brawl"];

/// Returns whoever has hold of `who`.
#[inline]
pub fn holder(fight: &Fight, who: Id) -> Option<Id> {
    let holds_on = |holder: &Id| {
        !fight.is_out(*holder) && !fight.is_out(who) && fight.yards_between(who, *holder) <= CLOSE
    };
    fight.state(who).held_by.filter(holds_on)
}

#[inline]
pub fn must_be_free(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if let Some(holder) = holder(fight, who) {
        let (name, holder) = (fight.name(who), fight.name(holder));
        refuse!(table, HOLD, "{holder} has hold of {name}, who can only struggle");
    }
    Ok(())
}

/// Forgets a hold that has lapsed, so that the holder can't have it back by coming near again.
#[inline]
pub fn forget_if_lapsed(fight: &mut Fight, who: Id) {
    if fight.state(who).held_by.is_some() && holder(fight, who).is_none() {
        fight.state_mut(who).held_by = None;
    }
}

pub fn grapple(fight: &mut Fight, table: &mut impl Table, who: Id, aim: &Aim<()>) -> Attempt {
    let target = aim.target;
    if fight.is_mount(target) || fight.is_out(target) {
        reject!(
            table,
            HOLD,
            "only someone who is still fighting can be grappled, and never a mount"
        );
    }
    if stunts::roll_to_grab(fight, table, who, aim, HOLD.cite())? > 0 {
        table.landed(who);
        fight.state_mut(target).held_by = Some(who);
        let words = || format!("gets hold of {}", fight.name(target));
        announce_event!(fight, table, HOLD, Event::did(who, words()));
    }
    Ok(())
}

pub fn struggle(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let Some(holder) = holder(fight, who) else {
        reject!(table, HOLD, "nobody has hold of {}", fight.name(who));
    };
    let in_turn = InTurn::enter_even_if_hindered(fight, table, who)?;
    nerve::must_not_be_spellbound(fight, table, who)?;
    turn::may_act(fight, table, who)?;
    if !in_turn.goes_ahead(fight, table)? {
        return Ok(());
    }
    let share = turn::spend_action(fight, who);
    let pool = check::pool(fight, table, who, WRESTLING, Some(share), HOLD.cite());
    let occasion = (check::CHECK.of(who), WRESTLING);
    let successes = dice::roll(fight, table, occasion, pool, Read::SUCCESSES)?.successes();
    let resistance = (WRESTLING, Pool::STANDARD, HOLD.cite());
    let is_free = check::resist(fight, table, holder, resistance, successes)? > 0;
    if is_free {
        fight.state_mut(who).held_by = None;
    }
    let verb = if is_free { "breaks free of" } else { "is still held by" };
    let words = || format!("{verb} {}", fight.name(holder));
    announce_event!(fight, table, HOLD, Event::did(who, words()));
    Ok(())
}
