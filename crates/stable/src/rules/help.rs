//! The `assist` and `guard` maneuvers.

use destrier_engine::traits::{Lasts, Token, give_token};

use super::turn::{self, Payment};
use crate::prelude::*;

rules! {
    "Assisting and guarding";
    HELP: Assumed "turn.help"
        "`A assist B` is a maneuver that adds a Boon Die to the next check of an Engaged ally. \
        `A guard` is a maneuver that adds 1 to his melee defence and a Bane Die to his own \
        attacks, until his next turn ends.";
}

pub fn give(fight: &mut Fight, who: Id, given: Given, rank: u16, lasts: Lasts) {
    give_token(fight, who, Token::on_bearer(fight.word(given), rank, lasts));
}

pub fn are_allies(fight: &Fight, who: Id, other: Id) -> bool {
    !fight.is_mount(other)
        && fight.allegiance(who) == fight.allegiance(other)
        && !fight.is_out(other)
}

pub fn assist(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    ally: Id,
    pay: Payment,
) -> Attempt {
    let name = fight.name(ally);
    if ally == who {
        reject!(table, HELP, "{name} must assist someone else");
    } else if !are_allies(fight, who, ally) {
        refuse!(table, HELP, "{name} can't be assisted: only an ally who is still fighting can");
    } else if !fight.are_engaged(who, ally) {
        refuse!(
            table,
            HELP,
            "{} Engaged with {name}; `move toward` first",
            fight.does(who, "isn't")
        );
    }
    turn::take_maneuver(fight, table, who, pay)?;
    note!(table, HELP, [ally], "a Boon Die for {} next check", fight.whose(ally));
    report!(table, Event::did(who, format!("assists {}", fight.name(ally))));
    give(fight, ally, Given::Boosted, 1, Lasts::NextCheck);
    Ok(())
}

pub fn guard(fight: &mut Fight, table: &mut impl Table, who: Id, pay: Payment) -> Attempt {
    turn::take_maneuver(fight, table, who, pay)?;
    note!(table, HELP, [who], "{} on guard until the next turn ends", fight.does(who, "is"));
    report!(table, Event::became(who, Given::Guarding.word(), "is on guard"));
    give(fight, who, Given::Guarding, 1, Lasts::NextTurn);
    Ok(())
}
