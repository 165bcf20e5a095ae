//! Unseating a Rider.

use super::dice::{Check, SEVERE};
use super::{critical, harm, loose, stunts};
use crate::figures::Saddle;
use crate::prelude::*;

rules! {
    "Unseating a rider";
    UNSEAT: Book "seat.unseat"
        "After a melee hit on a rider, even one that deals no Wounds, 2 Boons buy `unseat`. The \
        rider makes a Riding check (`seat`) with as many Difficulty dice as the hit had net \
        Successes, up to 4. On a failure he falls.";
    QUALITY: Book "seat.quality"
        "Knockdown or Ensnare against a rider forces an Average `seat` check in place of its \
        normal effect. *Reading:* Knockdown on a ridden mount is a stumble (`critical.stumble`).";
    WAR_SADDLE: Book "seat.war-saddle"
        "Against unseating, a war saddle is worth 2 Boon Dice. *Reading:* they apply to every \
        `seat` check, including one for a stumble, and to no other check.";
    HARNESS: Book "seat.harness"
        "A rider in a flight harness or a water saddle makes no `seat` check, and never falls from \
        a mount that hasn't collapsed, even when he is out. `unseat`, `knockdown` and `ensnare` \
        don't apply to him. *Reading:* when the mount collapses he is pinned, whatever his \
        Reflexes check shows.";
}

pub static SEAT: Topic = Topic::roll("seat", "Keep the saddle");

#[inline]
pub fn is_strapped_in(fight: &Fight, who: Id) -> bool {
    fight.mount_of(who).is_some_and(|mount| fight.figures(mount).has_harness())
}

pub fn must_not_be_strapped_in(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if is_strapped_in(fight, who) {
        refuse!(table, HARNESS, "{} strapped in", fight.does(who, "is"));
    }
    Ok(())
}

/// Rolls the `seat` check for an attacker's attempt to unseat `rider`.
pub fn unseat(fight: &mut Fight, table: &mut impl Table, rider: Id, successes: u16) -> Attempt {
    let difficulty = successes.min(SEVERE.into()) as u8;
    keep(fight, table, rider, difficulty, (UNSEAT.cite(), "the hit's net Successes, up to 4"))
}

/// Rolls the `seat` check, if `rider` is still in or behind the saddle.
pub fn keep(
    fight: &mut Fight,
    table: &mut impl Table,
    rider: Id,
    difficulty: u8,
    why: (Cite, &str),
) -> Attempt {
    let Some(mount) = fight.astride(rider) else { return Ok(()) };
    if is_strapped_in(fight, rider) {
        note!(table, HARNESS, [rider], "{} strapped in, and can't fall", fight.does(rider, "is"));
        return Ok(());
    }
    table.merge(fight, |fight, table| {
        let mut check = Check::of(fight, table, (rider, Skill::Riding), difficulty, why);
        if fight.is_pillion(rider) {
            because!(table, stunts::PILLION, "the saddle doesn't help a passenger");
        } else if fight.figures(mount).saddle == Saddle::War {
            check.boons += 2;
            because!(table, saddle_clause(why.0), "+2 Boon Dice: a war saddle");
        }
        table.narrate(|ledger| {
            if harm::is_group(fight, rider) {
                because!(ledger, harm::MOUNTED, "a fall will cost the group one member");
            }
        });
        if check.passes(fight, table, SEAT.of(rider))? {
            explain!(table, SEAT.of(rider), why.0, "{} in the saddle", fight.does(rider, "stays"));
            report!(table, Event::did(rider, "keeps the saddle"));
            return Ok(());
        }
        loose::unseat(fight, table, rider)
    })
}

/// The chapter gives the saddle's dice against unseating. Giving them for a stumble is our reading.
fn saddle_clause(cause: Cite) -> Cite {
    if cause.rule == critical::STUMBLE.name { WAR_SADDLE.reading() } else { WAR_SADDLE.cite() }
}
