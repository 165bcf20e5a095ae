//! A vampire's bite, and feeding.

use super::charge::Approach;
use super::defence::{self, Against};
use super::hit::{Attack, Means};
use super::seat::Fall;
use super::turn::{self, InTurn};
use super::{attack, blood, harm, hold, stunts};
use crate::action::{Aim, Extras};
use crate::figures::{FANGS, Nature};
use crate::prelude::*;

rules! {
    "Fangs";
    BITE: Assumed "blood.bite"
        "A vampire may `bite` someone within 2 yards whom he holds, or who is prone or out. It is \
        a Brawl attack with 1 more die, for Strength + 1 in aggravated damage.";
    FEED: Assumed "blood.feed"
        "`feed on B N` is an action in which a vampire drinks up to 3 blood, or as much of that as \
        he has room for. B must be within 2 yards, and not dead. A foe who is still fighting, or \
        his horse, must be held or prone, and a `bite` attack must hit, though it deals no damage. \
        Each point comes out of another vampire's pool, and costs anyone else a lethal level with \
        no soak.";
}

/// The most blood that can be drunk in one action.
pub const MOST_DRUNK: u8 = 3;

/// Returns whether `who` can bite `target`, once he is near enough.
pub fn can_bite(fight: &Fight, who: Id, target: Id) -> bool {
    hold::holder(fight, target) == Some(who)
        || fight.is(target, Conditions::PRONE)
        || fight.is_out(target)
}

/// Returns whether `target` would fight off the Kiss.
pub fn resists(fight: &Fight, who: Id, target: Id) -> bool {
    let owner = fight.state(target).rider.unwrap_or(target);
    fight.roster.are_foes(who, owner) && !fight.is_out(target)
}

/// Returns the blood that `who` would get in one action, of the `most` that he wants.
pub fn drinkable(fight: &Fight, who: Id, victim: Id, most: u8) -> u8 {
    let room = blood::left(fight, who).map_or(u8::MAX, |_| fight.state(who).blood_spent);
    let (figures, track) = (fight.figures(victim), fight.state(victim).track);
    let there = match figures.nature {
        _ if fight.is(victim, Conditions::DEAD) => 0,
        Nature::Vampire => blood::left(fight, victim).unwrap_or(u8::MAX),
        // It can be drained until one level past its full track, which kills it.
        _ => (figures.boxes() + 1 + track.of(Harm::Bashing)).saturating_sub(track.total()),
    };
    most.min(room).min(there)
}

fn must_have_fangs(fight: &Fight, table: &mut impl Table, who: Id, rule: Cite) -> Attempt {
    if fight.figures(who).nature != Nature::Vampire {
        reject!(table, rule, "{} isn't a vampire", fight.name(who));
    }
    Ok(())
}

fn must_be_biteable(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    target: Id,
    rule: Cite,
) -> Attempt {
    if !can_bite(fight, who, target) {
        let (name, foe) = (fight.name(who), fight.name(target));
        refuse!(table, rule, "{name} can bite {foe} only when {foe} is grappled, prone or out");
    }
    Ok(())
}

pub fn bite(fight: &mut Fight, table: &mut impl Table, who: Id, aim: &Aim<()>) -> Attempt {
    let Aim { target, extras, .. } = *aim;
    must_have_fangs(fight, table, who, BITE.cite())?;
    let in_turn = InTurn::enter_to_attack(fight, table, who)?;
    attack::may_attack(fight, table, who, aim)?;
    stunts::must_be_close(fight, table, who, target, BITE.cite())?;
    must_be_biteable(fight, table, who, target, BITE.cite())?;
    if in_turn.goes_ahead(fight, table)? {
        attack::strike(fight, table, who, &Aim { target, with: None, extras }, FANGS)?;
    }
    Ok(())
}

pub fn feed(fight: &mut Fight, table: &mut impl Table, who: Id, victim: Id, most: u8) -> Attempt {
    must_have_fangs(fight, table, who, FEED.cite())?;
    let in_turn = InTurn::enter(fight, table, who)?;
    let (name, its) = (fight.name(who), fight.name(victim));
    if victim == who {
        reject!(table, FEED, "{name} must feed on someone else");
    } else if blood::left(fight, who).is_some() && fight.state(who).blood_spent == 0 {
        reject!(table, FEED, "{name} can hold no more blood");
    } else if drinkable(fight, who, victim, most) == 0 {
        reject!(table, FEED, "{its} has no blood to give");
    }
    stunts::must_be_close(fight, table, who, victim, FEED.cite())?;
    let is_resisted = resists(fight, who, victim);
    if is_resisted {
        must_be_biteable(fight, table, who, victim, FEED.cite())?;
    }
    turn::may_act(fight, table, who)?;
    if !in_turn.goes_ahead(fight, table)? {
        return Ok(());
    }
    let share = turn::spend_action(fight, who);
    if is_resisted {
        let extras = &Extras::default();
        let defence = defence::choose(fight, table, victim, who, Against::Hand, false)?;
        let pool = attack::pool(fight, table, who, victim, (FANGS, Approach::None), share, extras)?;
        let means = (Means::Weapon(FANGS, Approach::None), Harm::Lethal);
        let kiss = Attack::new(fight, table, (who, victim), pool, means, defence, extras)?;
        if kiss.roll_to_hit(fight, table)? == 0 {
            return Ok(());
        }
    }
    drink(fight, table, who, victim, most)
}

pub fn drink(fight: &mut Fight, table: &mut impl Table, who: Id, victim: Id, most: u8) -> Attempt {
    let points @ 1.. = drinkable(fight, who, victim, most) else {
        note!(table, FEED, [who, victim], "{} gets no blood", fight.name(who));
        return Ok(());
    };
    let words = || format!("drinks from {}", fight.name(victim));
    announce_event!(fight, table, FEED, Event::did(who, words()));
    fight.update(who, |state| state.blood_spent = state.blood_spent.saturating_sub(points));
    note!(table, FEED, [who], "{} gains {points} blood", fight.name(who));
    if fight.figures(victim).nature == Nature::Vampire {
        if blood::left(fight, victim).is_some() {
            fight.state_mut(victim).blood_spent += points;
        }
        note!(table, FEED, [victim], "{} loses {points} blood", fight.name(victim));
        return Ok(());
    }
    report!(table, Harm::Lethal.taken(victim, points.into(), Cause::Other));
    harm::mark(fight, table, victim, points.into(), Harm::Lethal);
    let fall = fight.is_out(victim).then(|| Fall::unrolled(fight, table, victim)).flatten();
    fall.map_or(Ok(()), |fall| fall.resolve(fight, table))
}
