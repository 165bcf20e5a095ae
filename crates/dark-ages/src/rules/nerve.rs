//! Courage and Self-Control, and what fear or another's will does to a fighter.

use destrier_engine::traits::{self, Lasts, Token};

use super::{blood, check, dice, harm};
use crate::figures::Nature;
use crate::prelude::*;
use crate::traits::Power;

rules! {
    "Fear and the Beast";
    COURAGE: Assumed "nerve.courage"
        "`test courage B N` has a fighter roll `courage` (`check`) at difficulty N, by default 6, \
        as against the Red Fear of fire. It takes no action, and has no wound penalty. Whoever \
        fails is Terrified until the fight ends, or the GM removes that.";
    SELF_CONTROL: Assumed "nerve.self-control"
        "`test self-control B N` is the same with `self_control`, for a vampire or a ghoul. A \
        vampire rolls no more dice than he has blood. Five successes master the Beast, and fewer \
        hold it off for one turn each. Whoever fails has Frenzy.";
    FLIGHT: Assumed "nerve.flight"
        "Someone who is Terrified makes no attack, and the computer has him flee.";
    HALT: Assumed "nerve.halt" "Someone who is Spellbound can do nothing in his turn, but may defend.";
}

const MASTERY: u16 = 5;

#[inline]
pub fn is_terrified(fight: &Fight, who: Id) -> bool {
    Power::Flight.is_had(fight, who)
}

#[inline]
pub fn must_not_be_terrified(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if is_terrified(fight, who) {
        refuse!(table, FLIGHT, "{} is terrified, and can only run", fight.name(who));
    }
    Ok(())
}

#[inline]
pub fn must_not_be_spellbound(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if Power::Halt.is_had(fight, who) {
        refuse!(table, HALT, "{} is spellbound, and loses this turn", fight.name(who));
    }
    Ok(())
}

/// Gives `who` one of the built-in traits.
pub fn give_trait(fight: &mut Fight, who: Id, name: &str, rank: u16, lasts: Lasts) {
    let word = fight.roster.word(name);
    traits::give_token(fight, who, Token::on_bearer(word, rank, lasts));
}

fn virtue_roll(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    (virtue, rule): (&str, Cite),
    difficulty: i16,
    read: Read,
) -> Attempt<u16> {
    harm::must_be_up(fight, table, who)?;
    if fight.is_mount(who) {
        reject!(
            table,
            rule,
            "{} is a horse, so call for a control roll from its rider instead",
            fight.name(who)
        );
    }
    let mut pool = check::pool(fight, table, who, [virtue, ""], None, rule);
    pool.difficulty = difficulty;
    because!(table, rule, "difficulty {difficulty}");
    let outcome = dice::roll(fight, table, (check::CHECK.of(who), [virtue, ""]), pool, read)?;
    Ok(outcome.successes_up_to(read.most))
}

pub fn test_courage(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    difficulty: i16,
) -> Attempt {
    let read = Read { most: 1, botch: false };
    match virtue_roll(fight, table, who, ("courage", COURAGE.cite()), difficulty, read)? {
        0 => give_trait(fight, who, "Terrified", 1, Lasts::Fight),
        _ => announce_event!(fight, table, COURAGE, Event::did(who, "stands firm")),
    }
    Ok(())
}

pub fn test_self_control(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    difficulty: i16,
) -> Attempt {
    if fight.figures(who).nature == Nature::Mortal {
        refuse!(table, SELF_CONTROL, "{} is mortal, and has no Beast to master", fight.name(who));
    }
    let (virtue, read) =
        (("self-control", SELF_CONTROL.cite()), Read { most: MASTERY, botch: false });
    let successes = virtue_roll(fight, table, who, virtue, difficulty, read)?;
    let words = || match successes {
        MASTERY => "masters the Beast".to_owned(),
        turns => format!("holds off the Beast for {}", counted(turns, "turn", "turns")),
    };
    match successes {
        0 => give_trait(fight, who, "Frenzy", 1, Lasts::Fight),
        _ => announce_event!(fight, table, SELF_CONTROL, Event::did(who, words())),
    }
    Ok(())
}

/// Caps a vampire's Self-Control `pool` at the blood that he has left.
pub fn limit_by_blood(fight: &Fight, table: &mut impl Table, pool: &mut Pool, who: Id) {
    let left = blood::left(fight, who).filter(|_| fight.figures(who).nature == Nature::Vampire);
    if let Some(left) = left.map(i16::from).filter(|left| *left < pool.dice) {
        add_dice!(table, pool, SELF_CONTROL, left - pool.dice, "only {left} blood is left");
    }
}
