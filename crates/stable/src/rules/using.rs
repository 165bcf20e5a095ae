//! `use`: a trait that waits to be called on, perhaps with a target and a roll (`trait.use`).

use destrier_dice::narrative::Read;
use destrier_engine::text::{excerpt, plain};
use destrier_engine::traits::{self, Quantity, Use, UseRoll};
use destrier_engine::{InputError, KeyError};

use super::dice::{self, AVERAGE, Check};
use super::turn::{self, Payment};
use super::{care, control, harm, outcomes};
use crate::field::Range;
use crate::prelude::*;
use crate::skill::{Aptitude, Characteristic};
use crate::traits::Effort;

pub static USING: Topic = Topic::roll("use", "Make the trait's check");

pub fn use_trait(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    used: Use,
    pay: Payment,
) -> Attempt {
    let source = traits::may_use(fight, table, who, used)?;
    match Effort::ALL[usize::from(source.effect(fight).effort.unwrap_or(0))] {
        Effort::Free => {}
        Effort::Maneuver => turn::take_maneuver(fight, table, who, pay)?,
        Effort::Action => turn::take_action(fight, table, who)?,
    }
    // The maneuver may have taken the Strain that was to pay for it.
    traits::may_use(fight, table, who, used)?;
    let (amounts, targets) = traits::carry_out(fight, table, source, used, ())?;
    let changes = [Quantity::Wounds, Quantity::Strain].map(|what| i32::from(amounts[what]));
    let [more, less] =
        [1, -1].map(|sign| changes.map(|change| (sign * change).max(0).unsigned_abs()));
    for target in targets {
        if more != [0, 0] {
            let cause = if target == who { Cause::Effort } else { Cause::Other };
            control::hurt(fight, table, target, more[0], cause);
            harm::strain(fight, table, target, more[1], cause);
            harm::aftermath(fight, table, target)?;
            control::check(fight, table, target, Some(who))?;
        }
        if less[1] > 0 && !harm::has_strain(fight, target) {
            let has = fight.does(target, "has");
            note!(table, traits::CITE, [target], "{has} no Strain to recover");
        }
        if less != [0, 0] {
            care::relieve(fight, table, target, less[0], less[1])?;
        }
    }
    Ok(())
}

pub fn read_range(typed: &str) -> Result<u32, InputError> {
    let range = Range::named(plain(typed).trim_end_matches(" range"));
    range.map(|range| range as u32).ok_or_else(|| {
        InputError::new(format!("{} isn't a range band", excerpt(typed)))
            .suggest(typed, Range::WORDS.iter().copied())
    })
}

pub fn is_within(fight: &Fight, who: Id, other: Id, most: u32) -> bool {
    let is_at_another_height = fight.is_aloft(who) != fight.is_aloft(other);
    let least = if is_at_another_height { Range::Short } else { Range::Engaged };
    fight.range(who, other).max(least) as u32 <= most
}

/// The skills in `charm or verse`.
fn choices(typed: &str) -> Vec<Aptitude> {
    plain(typed).split(" or ").map(Aptitude::named).collect()
}

pub fn check_roll(roll: &UseRoll) -> Result<(), KeyError> {
    for (key, typed) in [("roll", Some(&roll.skills)), ("resisted", roll.resisted.as_ref())] {
        let mut skills =
            typed.into_iter().flat_map(|typed| choices(typed)).filter_map(|one| one.skill);
        if let Some(skill) = skills.find(|skill| Characteristic::behind(skill).is_none()) {
            let error =
                InputError::new(format!("{} isn't a skill or characteristic", excerpt(&skill)));
            let known = (Fight::BOOK.traits.skills)();
            return Err(KeyError::new(key, error.suggest(&skill, known).message));
        }
    }
    match &roll.difficulty {
        Some(_) if roll.resisted.is_some() => Err(KeyError::new(
            "difficulty",
            "an effect that is `resisted` can't also have a `difficulty`",
        )),
        Some(typed) if dice::difficulty_named(typed).is_none() => Err(KeyError::new(
            "difficulty",
            format!(
                "a difficulty is a word or a number, such as `hard` or `3`, not {}",
                excerpt(typed)
            ),
        )),
        _ => Ok(()),
    }
}

/// Of the skills that are `typed`, the one that gives `who` the best pool.
fn best(fight: &Fight, who: Id, typed: &str) -> Aptitude {
    let figures = fight.figures(who);
    let worth = |one: &Aptitude| {
        let rank = one.skill.as_deref().map_or(0, |skill| figures.ranks.named(skill));
        let score = figures.score(one.characteristic);
        (score.max(rank), score.min(rank))
    };
    choices(typed).into_iter().rev().max_by_key(worth).unwrap_or_else(|| Aptitude::named(typed))
}

/// Rolls a trait's check, and returns its net Successes, or 0 if it failed.
pub fn roll(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    target: Option<Id>,
    roll: &UseRoll,
) -> Attempt<u32> {
    let own = best(fight, who, &roll.skills);
    let mut check = Check::of_other(fight, table, (who, own.characteristic), own.skill.as_deref());
    if let Some((other, typed)) = target.zip(roll.resisted.as_ref()) {
        let theirs = best(fight, other, typed);
        check.oppose(fight, table, (other, theirs.characteristic), theirs.skill.as_deref());
    } else {
        let difficulty =
            roll.difficulty.as_deref().and_then(dice::difficulty_named).unwrap_or(AVERAGE);
        check.difficulty = difficulty.into();
        because!(table, outcomes::ROLL, "{}: the trait's check", dice::spelled(difficulty));
    }
    let ask = target.into_iter().fold(USING.of(who), |ask, target| ask.against(target));
    let skill = own.skill.as_deref().unwrap_or_default();
    let outcome = check.roll_as(fight, table, skill, ask, Read::SUCCESSES)?;
    Ok(if outcome.passed() { outcome.successes().unsigned_abs().into() } else { 0 })
}
