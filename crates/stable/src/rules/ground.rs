//! What a zone's terrain does to moving and to shots. `field::ways` finds the ways round it.

use super::platform;
use crate::field::{Going, Way, Zone};
use crate::figures::Cover;
use crate::prelude::*;

rules! {
    "Terrain";
    ROUGH: Assumed "field.rough"
        "Entering a `rough` zone takes 2 steps, and they don't count toward a run-up. A move stops \
        at its edge when only one step is left, and that step counts toward entering it with the \
        turn's next move. On foot, the move that enters it takes both of the turn's maneuvers, and \
        minions give up their action for the second. Leaving it costs nothing more. A move takes \
        the route with the fewest steps, and so may go around it.";
    ON_FOOT: Assumed "field.on-foot"
        "Mounts can't enter an `on_foot` zone, whether ridden, loose or flying. A mount goes \
        around if it can, and otherwise stops at the edge. One that the GM has put there may \
        leave.";
    COVER: Assumed "field.cover"
        "Everyone in a zone has the `cover` that the map gives it, where that is better than \
        their own or their platform's.";
    TRAITS: Assumed "field.ground"
        "Everyone in a zone has the `traits` that the map gives it, for as long as they are there. \
        Someone who has such a trait already doesn't get it twice.";
}

impl Fight {
    #[inline]
    pub(crate) fn going(&self, who: Id) -> Going {
        // Most maps have no obstacles, and then it doesn't matter how a creature moves.
        if !self.field.has_obstacles {
            return Going::OnFoot;
        }
        let body = self.body(who);
        match (self.is_mount(body), self.is_aloft(body) || self.power(body, Power::Swift) > 0) {
            (false, false) => Going::OnFoot,
            (false, true) => Going::SwiftOnFoot,
            (true, false) => Going::Mounted,
            (true, true) => Going::SwiftMounted,
        }
    }

    /// Whether `who` can go no farther toward `other`, for a zone that its mount may not enter.
    pub(crate) fn is_barred_from(&self, who: Id, other: Id) -> bool {
        self.field.has_obstacles && {
            let going = self.going(who);
            let next = self.field.toward(going, self.zone(who), self.zone(other));
            next.is_some_and(|next| self.field.is_closed(going, next))
        }
    }

    /// The way that `who` would take to the zone of `other`.
    #[inline]
    pub(crate) fn way_to(&self, who: Id, other: Id) -> Option<Way> {
        self.field.way(self.going(who), self.zone(who), self.zone(other))
    }
}

/// Refuses to take `who` into the zone at which its way is `barred`, if it is.
pub fn must_not_be_barred(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    barred: Option<Zone>,
) -> Attempt {
    if let Some(zone) = barred {
        let advice = if fight.is_mount(who) { "" } else { "; `dismount` first" };
        refuse!(table, ON_FOOT, "mounts can't enter {}{advice}", fight.field.name(zone));
    }
    Ok(())
}

/// The best cover that `target` has, with the rule that gives it.
pub fn cover(fight: &Fight, table: &mut impl Table, target: Id) -> (Cover, Cite) {
    let (own, rule) = platform::cover(fight, table, target);
    let given = fight.field.ground(fight.zone(target)).cover;
    if given > own { (given, COVER.cite()) } else { (own, rule) }
}
