//! The chase: spurring a horse on, and getting away.

use destrier_engine::view::Terrain;
use destrier_engine::{fleeing, limits};

use super::movement::{self, length};
use super::turn::InTurn;
use super::{dice, effects, pillion, seat};
use crate::prelude::*;

rules! {
    "The chase";
    SPUR: Assumed "chase.spur"
        "`spur` takes no action, and can be tried once a turn: Dexterity + Ride (`spur`) at \
        difficulty 6, and 1 more for each earlier `spur` since the horse last rested. Each success \
        adds a tenth of its `move`, rounded down, to this turn's yards. On a botch the horse goes \
        no further this turn, and the rider rolls `seat` at 6. Gaits and charges still go by its \
        ordinary `move`.";
    ESCAPE: Assumed "chase.escape"
        "`escape` takes no action. It is allowed when no foe who is still fighting could cover the \
        distance in two turns, or from a `refuge` with no foe within 4 yards. The fighter has then \
        `fled`, with his horse and all on it: they take no turns, can't be attacked, and aren't \
        `out`. A side has lost once all of it is out or has fled.";
}

pub static SPURRING: Topic = Topic::roll("spur", "Spur the horse on");

/// A foe within this many yards stops someone escaping from a refuge.
pub const REFUGE_BLOCKED_WITHIN: u32 = 4;

/// Returns the yards that each success adds.
pub fn yards_a_success(fight: &Fight, rider: Id) -> u32 {
    movement::pace(fight, rider) / 10
}

/// Checks that `who` may spur, and returns his horse.
pub fn may_spur(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt<Id> {
    let (name, turn) = (fight.name(who), fight.state(who).turn);
    let Some(horse) = fight.mount_of(who) else {
        reject!(table, SPUR, "{name} is on foot, and has no horse to spur");
    };
    pillion::must_hold_the_reins(fight, table, who)?;
    if turn.is_late {
        reject!(table, SPUR, "{name} has had a turn, and can ride no further this round");
    } else if turn.has_spurred && !fight.is_over() {
        refuse!(table, SPUR, "{name} has already spurred the horse this turn");
    }
    Ok(horse)
}

pub fn spur_pool(fight: &Fight, table: &mut impl Table, rider: Id, horse: Id) -> Pool {
    let mut pool = effects::riding_pool(fight, table, rider, SPUR.cite());
    because!(table, SPUR, "difficulty {}", Pool::STANDARD);
    if let spurs @ 1.. = fight.state(horse).spurs {
        let (steed, times) = (fight.name(horse), || counted(spurs, "time", "times"));
        add_difficulty!(table, pool, SPUR, spurs.into(), "{steed} has been spurred {}", times());
    }
    pool
}

pub fn spur(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    let horse = may_spur(fight, table, who)?;
    if !in_turn.goes_ahead(fight, table)? {
        return Ok(());
    }
    let (occasion, pool) =
        ((SPURRING.of(who), ["dexterity", "ride"]), spur_pool(fight, table, who, horse));
    let outcome = dice::roll(fight, table, occasion, pool, Read::WHOLE)?;
    let spurs = &mut fight.state_mut(horse).spurs;
    *spurs = (*spurs + 1).min(limits::SPURS);
    fight.state_mut(who).turn.has_spurred = true;
    if outcome.botched() {
        return stumble(fight, table, who, horse);
    }
    let yards = u32::from(outcome.successes()) * yards_a_success(fight, who);
    let turn = &mut fight.state_mut(who).turn;
    turn.spurred_yards = turn.spurred_yards.saturating_add(yards.try_into().unwrap_or(u16::MAX));
    let words = || match yards {
        0 => format!("gets no more out of {}", fight.name(horse)),
        _ => format!("spurs {} on for {} more", fight.name(horse), length(yards)),
    };
    announce_event!(fight, table, SPUR, Event::did(who, words()));
    Ok(())
}

fn stumble(fight: &mut Fight, table: &mut impl Table, rider: Id, horse: Id) -> Attempt {
    if !fight.is_over() {
        let left = movement::yards_left(fight, rider).try_into().unwrap_or(u16::MAX);
        let ride = &mut fight.state_mut(rider).turn.ride;
        ride.wasted = ride.wasted.saturating_add(left);
    }
    announce_event!(fight, table, SPUR, Event::did(horse, "stumbles, and goes no further"));
    seat::keep_or_fall(fight, table, rider, Pool::STANDARD, (SPUR.cite(), "the horse stumbles"))
}

pub fn is_in_a_refuge(fight: &Fight, who: Id) -> bool {
    fight.ground.area_at(fight.state(who).at).is_some_and(|area| area.kind == Terrain::Refuge)
}

/// Returns whether `foe` is near enough to follow `who` over open country.
pub fn can_follow(fight: &Fight, foe: Id, who: Id) -> bool {
    fight.yards_between(who, foe) <= 2 * movement::pace(fight, foe)
}

/// Returns the nearest foe who keeps `who` from getting away.
pub fn pursuer(fight: &Fight, who: Id) -> Option<Id> {
    if is_in_a_refuge(fight, who) {
        return fight.nearest_foe(who, REFUGE_BLOCKED_WITHIN);
    }
    let roster = &fight.roster;
    let follows = |foe: &Id| {
        roster.are_foes(who, *foe) && roster.fights_openly(*foe) && can_follow(fight, *foe, who)
    };
    roster.ids().filter(follows).min_by_key(|foe| fight.yards_between(who, *foe))
}

pub fn escape(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    pillion::must_hold_the_reins(fight, table, who)?;
    if let Some(foe) = pursuer(fight, who) {
        let (name, gap) = (fight.name(who), length(fight.yards_between(who, foe)));
        let near = if is_in_a_refuge(fight, who) { "to bar the way" } else { "to follow" };
        refuse!(table, ESCAPE, "{} is {gap} from {name}, near enough {near}", fight.name(foe));
    }
    if in_turn.goes_ahead(fight, table)? {
        fleeing::escape(fight, table, who, ESCAPE.cite())?;
    }
    Ok(())
}
