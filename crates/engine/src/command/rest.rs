//! `rest`: who rests, and the part of it that every ruleset shares.

use crate::text::{excerpt, fold};
use crate::traits::{Lasts, TokenRole};
use crate::{Attempt, Id, Ruleset, Table, fleeing, reject};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RestLength {
    Night,
    /// The rest lasts for as long as it takes.
    Full,
}

/// Rests whoever `name` stands for: a creature, a side, or both. With no name, everyone.
pub(super) fn named<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    name: Option<&str>,
    length: RestLength,
) -> Attempt {
    let roster = fight.roster();
    let (key, sides) = (name.map(fold), roster.allegiances());
    let side = name.and_then(|name| roster.find_side(name).ok());
    let is_meant = |id: &Id| {
        // Nothing says whose a loose horse is, so it rests with any side.
        let is_of_the_side = side.is_some() && [side, None].contains(&sides[id.index()]);
        is_of_the_side || key.as_ref().is_none_or(|key| *key == roster.sheet(*id).key)
    };
    let resting: Vec<_> = roster.ids_with_fled().filter(is_meant).collect();
    if let (Some(name), []) = (name, &resting[..]) {
        reject!(table, "{} has nobody left in the fight to rest", excerpt(name));
    }
    for who in resting {
        fleeing::bring_back(fight, table, who);
        rest(fight, table, who, length);
    }
    Ok(())
}

/// Rests one creature. Traits that last no longer than a fight wear off, and counters and limited
/// uses come back.
pub(crate) fn rest<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    length: RestLength,
) {
    fight.roster_mut().edit_tokens(who, |tokens| {
        tokens.retain(|token| {
            token.lasts < Lasts::Fight
                && !matches!(
                    token.place,
                    TokenRole::Counter | TokenRole::Surplus | TokenRole::Uses(_)
                )
        });
    });
    fight.roster_mut().slot_mut(who).nerve = Default::default();
    fight.rest(table, who, length);
}
