//! `check`: a roll that no other rule calls for.

use destrier_dice::narrative::Read;

use destrier_engine::text::plain;

use super::dice::{Check, DIFFICULTY, spelled};
use super::{calls, harm};
use crate::action::{Against, Extras, FreeCheck};
use crate::prelude::*;
use crate::skill::Aptitude;

pub static CHECK: Topic = Topic::roll("check", "Make the check");

pub fn check(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    free: &FreeCheck,
    extras: Extras,
) -> Attempt {
    harm::must_be_up(fight, table, who)?;
    let skill = free.with.skill.as_deref();
    let mut check = Check::of_other(fight, table, (who, free.with.characteristic), skill);
    let ask = match free.against {
        Against::Difficulty(difficulty) => {
            check.difficulty = difficulty.into();
            because!(table, DIFFICULTY, "{}", spelled(difficulty));
            CHECK.of(who)
        }
        Against::Other(other, _) if other == who => {
            reject!(table, calls::OPPOSED, "{} must be opposed by someone else", fight.name(who));
        }
        Against::Other(other, Aptitude { characteristic, ref skill }) => {
            harm::must_be_up(fight, table, other)?;
            check.oppose(fight, table, (other, characteristic), skill.as_deref());
            CHECK.of(who).against(other)
        }
    };
    check.modify(table, extras).roll_as(
        fight,
        table,
        &plain(skill.unwrap_or_default()),
        ask,
        Read::NOTHING,
    )?;
    Ok(())
}
