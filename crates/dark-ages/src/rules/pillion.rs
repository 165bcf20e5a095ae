//! Riding behind the saddle.

use super::turn::InTurn;
use super::{movement, temper};
use crate::prelude::*;

rules! {
    "Riding pillion";
    PILLION: Assumed "stunt.pillion"
        "`mount M behind` costs what `mount` does, and a horse carries one such passenger. He \
         makes no `control` roll, can't move the horse, charge or trample, and attacks at +1 \
         difficulty. He keeps his seat as a rider does, but with no help from the horse's traits, \
         and falls when it does. Once the saddle is empty he may `mount` it.";
}

pub fn must_have_room(fight: &Fight, table: &mut impl Table, horse: Id) -> Attempt {
    if let Some(passenger) = fight.state(horse).passenger {
        let (steed, passenger) = (fight.name(horse), fight.name(passenger));
        reject!(table, PILLION, "{steed} carries one passenger, and {passenger} is already on it");
    }
    Ok(())
}

/// Refuses a passenger an action that only the rider can take.
#[inline]
pub fn must_hold_the_reins(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if fight.state(who).is_behind {
        let name = fight.name(who);
        reject!(table, PILLION, "{name} sits behind the saddle, and doesn't hold the reins");
    }
    Ok(())
}

pub fn mount_behind(fight: &mut Fight, table: &mut impl Table, who: Id, horse: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    if !fight.is_mount(horse) {
        reject!(table, PILLION, "{} isn't a horse", fight.name(horse));
    }
    must_have_room(fight, table, horse)?;
    movement::may_climb_on(fight, table, who, horse)?;
    if movement::takes_action(fight, table, who, "mount", in_turn)? {
        fight.seat_behind(who, horse);
        let words = || match fight.state(horse).rider {
            Some(rider) => format!("gets up behind {}", fight.name(rider)),
            None => format!("gets up behind the saddle of {}", fight.name(horse)),
        };
        announce_event!(fight, table, PILLION, Event::did(who, words()));
        temper::when_handled(fight, table, who, horse)?;
    }
    Ok(())
}

/// Moves the passenger of `horse` into its empty saddle.
pub fn take_the_reins(fight: &mut Fight, table: &mut impl Table, who: Id, horse: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    if let Some(rider) = fight.state(horse).rider {
        reject!(table, PILLION, "{} is still in the saddle", fight.name(rider));
    }
    if movement::takes_action(fight, table, who, "mount", in_turn)? {
        fight.unseat(who);
        fight.seat(who, horse);
        let words = || format!("takes the reins of {}", fight.name(horse));
        announce_event!(fight, table, PILLION, Event::did(who, words()));
    }
    Ok(())
}

#[inline]
pub fn add_difficulty(fight: &Fight, table: &mut impl Table, pool: &mut Pool, who: Id) {
    if fight.state(who).is_behind {
        add_difficulty!(table, pool, PILLION, 1, "from behind the saddle");
    }
}
