//! `check`: a roll that no other rule calls for.

use destrier_dice::d10::Seen;
use destrier_engine::text::capitalised;

use super::turn::Share;
use super::{blood, dice, effects, harm, nerve};
use crate::action::Extras;
use crate::figures::Figures;
use crate::forms::ABILITIES;
use crate::prelude::*;

rules! {
    "Opposed rolls";
    OPPOSED: Assumed "check.opposed"
        "In `A check wits+ride against B strength+brawl` both roll, at the same difficulty, and \
        more successes win. Nobody wins a tie. Any modifiers apply only to A.";
}

pub static CHECK: Topic = Topic::roll("check", "Make the roll");

pub const ATTRIBUTES: &[&str] = &[
    "strength",
    "dexterity",
    "stamina",
    "charisma",
    "manipulation",
    "appearance",
    "perception",
    "intelligence",
    "wits",
];
/// The other ratings that have a key of their own in a stat block.
const WILLPOWER_AND_VIRTUES: &[&str] = &["willpower", "courage", "self-control"];
/// The ratings whose rolls lose no dice to wounds.
const UNAFFECTED_BY_WOUNDS: [&str; 3] = ["willpower", "courage", "self-control"];
/// Abilities that anyone may try untrained, besides those that the rules use.
const EVERYDAY: &[&str] = &[
    "academics",
    "acting",
    "alertness",
    "animal ken",
    "athletics",
    "awareness",
    "commerce",
    "crafts",
    "empathy",
    "etiquette",
    "expression",
    "herbalism",
    "intimidation",
    "investigation",
    "larceny",
    "law",
    "leadership",
    "legerdemain",
    "linguistics",
    "medicine",
    "music",
    "occult",
    "performance",
    "politics",
    "science",
    "seneschal",
    "stealth",
    "subterfuge",
    "survival",
    "theology",
];

#[derive(Debug, Clone)]
pub struct FreeCheck {
    /// The names of the one or two ratings that are rolled.
    pub ratings: Vec<String>,
    pub difficulty: i16,
    pub extras: Extras,
    /// The opponent in an opposed roll, and the ratings that he rolls.
    pub against: Option<(Id, Vec<String>)>,
}

/// Returns the ratings that anyone can be asked to roll.
pub fn common_ratings<'a>() -> impl Iterator<Item = &'a str> + Clone {
    ATTRIBUTES.iter().chain(WILLPOWER_AND_VIRTUES).chain(ABILITIES.known).chain(EVERYDAY).copied()
}

/// Returns the common ratings and the creature's own Abilities.
pub fn ratings(figures: &Figures) -> impl Iterator<Item = &str> + Clone {
    common_ratings().chain(figures.abilities.keys().map(String::as_str))
}

pub fn check(fight: &mut Fight, table: &mut impl Table, who: Id, check: &FreeCheck) -> Attempt {
    let FreeCheck { ratings, difficulty, extras, against } = check;
    harm::must_be_up(fight, table, who)?;
    let Some((other, theirs)) = against else {
        return roll(fight, table, who, ratings, (*difficulty, extras), Read::NOTHING).map(drop);
    };
    if *other == who {
        reject!(table, OPPOSED, "{} must be opposed by someone else", fight.name(who));
    }
    harm::must_be_up(fight, table, *other)?;
    let own = roll(fight, table, who, ratings, (*difficulty, extras), Read::SUCCESSES)?.successes();
    let plain = (*difficulty, &Extras::default());
    let their = roll(fight, table, *other, theirs, plain, Read::SUCCESSES)?.successes();
    explain!(table, CHECK.of(*other), OPPOSED, "{their} against {own}");
    let (winner, loser) = if own >= their { (who, *other) } else { (*other, who) };
    let verb = if own == their { "ties with" } else { "gets the better of" };
    let words = || format!("{verb} {}", fight.name(loser));
    announce_event!(fight, table, OPPOSED, Event::did(winner, words()));
    Ok(())
}

fn roll(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    ratings: &[String],
    (difficulty, extras): (i16, &Extras),
    read: Read,
) -> Attempt<Seen> {
    let skills = [0, 1].map(|nth| ratings.get(nth).map_or("", String::as_str));
    let mut pool = pool(fight, table, who, skills, None, dice::ROLL.cite());
    pool.difficulty = difficulty;
    because!(table, GM, "difficulty {difficulty}");
    dice::add_extras(fight, table, &mut pool, who, extras)?;
    dice::roll(fight, table, (CHECK.of(who), skills), pool, read)
}

/// Builds the pool of one or two `ratings`; the second may be empty. Only an action has a `share`.
pub fn pool(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    ratings: [&str; 2],
    share: Option<Share>,
    rule: Cite,
) -> Pool {
    let mut pool = dice::pool(fight, who);
    for name in ratings.into_iter().filter(|name| !name.is_empty()) {
        add_dice!(table, pool, rule, rating(fight, who, name), "{}", capitalised(name));
        match Physical::named(name) {
            Some(Physical::Dexterity) => effects::add_celerity(fight, table, &mut pool, who),
            Some(Physical::Strength) => {
                blood::add_potence(fight, table, &mut pool, who, blood::POTENCE.cite());
            }
            _ => {}
        }
    }
    if ratings.contains(&"self-control") {
        nerve::limit_by_blood(fight, table, &mut pool, who);
    }
    match (share, ratings) {
        (Some(share), _) => share.apply(fight, table, &mut pool, who),
        (None, [alone, ""]) if UNAFFECTED_BY_WOUNDS.contains(&alone) => {}
        (None, _) => harm::apply_wound_penalty(fight, table, &mut pool, who),
    }
    pool
}

/// Has `who` roll against another's `successes`, if there are any, and returns those that are left.
pub fn resist(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    (ratings, difficulty, rule): ([&str; 2], i16, Cite),
    successes: u16,
) -> Attempt<u16> {
    if successes == 0 {
        return Ok(0);
    }
    let pool = Pool { difficulty, ..pool(fight, table, who, ratings, None, rule) };
    because!(table, rule, "difficulty {difficulty}, to resist {successes}");
    let read = Read { most: successes, botch: false };
    let outcome = dice::roll(fight, table, (CHECK.of(who), ratings), pool, read)?;
    Ok(successes - outcome.successes_up_to(successes))
}

pub fn rating(fight: &Fight, who: Id, name: &str) -> i16 {
    let sheet = fight.roster.sheet(who);
    if let Some(attribute) = Physical::named(name) {
        return fight.attribute(who, attribute);
    }
    if !ATTRIBUTES.contains(&name) && !WILLPOWER_AND_VIRTUES.contains(&name) {
        return sheet.figures.rank(name);
    }
    let given = sheet.values.get(&name.replace('-', "_")).and_then(|rating| rating.as_i64());
    given.map_or(0, |rating| rating as i16)
}
