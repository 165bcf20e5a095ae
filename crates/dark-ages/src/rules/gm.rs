//! The GM's `damage` and `heal`.

use super::harm::{self, HEALTH, Wound};
use super::seat::{self, Fall};
use crate::options::SeatDifficulty;
use crate::prelude::*;

/// Deals damage to `who`. With `area`, it hits the horse and everyone on it.
pub fn damage(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    successes: u16,
    harm: Harm,
    area: bool,
) -> Attempt {
    for victim in fight.all_on(who).filter(|victim| area || *victim == who) {
        note!(table, GM, [victim], "{successes} {} damage to {}", harm.word(), fight.name(victim));
        let fall: Option<Fall> = table.merge(fight, |fight, table| {
            match Wound::new(victim, successes, harm, Cause::Other).suffer(fight, table)? {
                0 => Ok(None),
                _ => seat::after_harm(fight, table, victim, successes, SeatDifficulty::Damage),
            }
        })?;
        fall.map_or(Ok(()), |fall| fall.resolve(fight, table))?;
    }
    Ok(())
}

/// Heals `only` one kind of harm, or else the lightest first.
pub fn heal(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    levels: u16,
    only: Option<Harm>,
) -> Attempt {
    let mut healed = 0;
    for harm in Harm::ALL.into_iter().filter(|harm| only.is_none_or(|only| only == *harm)) {
        healed += fight.state_mut(who).track.erase(harm, levels - healed);
    }
    note!(
        table,
        GM,
        [who],
        "{} heals {}",
        fight.name(who),
        counted(healed, "health level", "health levels")
    );
    if healed > 0 && fight.is(who, Conditions::DEAD) {
        caution!(table, HEALTH, [who], "{} was dead, and is now alive again", fight.name(who));
    }
    harm::update_out(fight, table, who);
    Ok(())
}
