//! What stands between an attacker and a target.

use destrier_engine::Point;

use crate::prelude::*;

rules! {
    "Cover and sight";
    COVER: Assumed "field.cover"
        "Cover adds 1 to 3 to the difficulty of a missile, and has no effect in close combat. An \
        area covers anyone in it, and a line anyone within 2 yards behind it. Only the best cover \
        counts, whether it is the terrain's or the target's own `cover`.";
    SIGHT: Assumed "field.sight"
        "No attack passes through a building or a wall, unless one of the two stands in it or on it.";
}

/// Refuses an attack on `target` that is made `from` a place with no sight of it.
#[inline]
pub fn must_see(fight: &Fight, table: &mut impl Table, from: Point, target: Id) -> Attempt {
    if let Some(screen) = fight.ground.screen_between(from, fight.state(target).at) {
        refuse!(table, SIGHT, "{} is behind {}", fight.name(target), screen.title());
    }
    Ok(())
}

#[inline]
pub fn add_difficulty(fight: &Fight, table: &mut impl Table, pool: &mut Pool, who: Id, target: Id) {
    let own = fight.figures(target).cover;
    match fight.ground.cover(fight.state(who).at, fight.state(target).at) {
        Some(piece) if piece.cover > own => {
            add_difficulty!(table, pool, COVER, piece.cover.into(), "cover from {}", piece.title());
        }
        _ if own > 0 => {
            add_difficulty!(table, pool, COVER, own.into(), "{}'s cover", fight.name(target));
        }
        _ => {}
    }
}

/// Returns whether anything at all covers or screens `who` from the nearest foe.
pub fn has_any(fight: &Fight, who: Id) -> bool {
    let (ground, at) = (&fight.ground, fight.state(who).at);
    let is_covered_from = |foe: Id| {
        let from = fight.state(foe).at;
        ground.cover(from, at).is_some() || ground.screen_between(from, at).is_some()
    };
    fight.figures(who).cover > 0 || fight.nearest_foe(who, u32::MAX).is_none_or(is_covered_from)
}
