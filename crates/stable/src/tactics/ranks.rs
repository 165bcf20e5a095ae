//! Fighting with others: spears keep their rank, and a unit spreads its attacks.

use std::iter::successors;

use destrier_engine::command::Move;
use destrier_engine::{Stance, stance};

use super::Tactician;
use crate::action::Deed;
use crate::prelude::*;
use crate::rules::{receive, turn};

/// The most fighters in a rank. Only twice this many of an engagement are counted.
const RANK: usize = 6;
/// This many attackers against each foe are enough.
const ENOUGH: usize = 3;
/// How many links farther anyone will go for a foe who still fights than for one who runs.
const FUGITIVE: u32 = 4;

/// Returns how much farther off `foe` seems than he is. He isn't Engaged with `who`.
#[inline]
pub(super) fn added_distance(fight: &Fight, who: Id, foe: Id) -> u32 {
    if stance(fight, foe) == Stance::Flee {
        return FUGITIVE;
    }
    (fight.roster.unit(who).is_some() && has_enough_attackers(fight, who, foe)).into()
}

fn has_enough_attackers(fight: &Fight, who: Id, foe: Id) -> bool {
    let engaged = fight.bodies(foe).take(2 * RANK).map(|body| fight.rider(body).unwrap_or(body));
    let up = engaged.filter(|id| !fight.is_out(*id)).filter_map(|id| fight.roster.side(id));
    let ours = up.clone().filter(|side| Some(*side) == fight.roster.side(who)).count();
    ours >= ENOUGH * (up.count() - ours).max(1)
}

impl Tactician<'_> {
    /// Spears stand braced for a rider who has to come to them, and for a lancer who is wheeling.
    pub(super) fn awaits_charge(&self) -> bool {
        let (fight, who, foe) = (self.fight, self.who, self.foe);
        let Some(mount) = fight.mount_of(foe).filter(|_| self.state.seat == Seat::Ground) else {
            return false;
        };
        let weapon = || fight.held(foe).map(|(_, weapon)| &weapon.profile);
        let wheels =
            || weapon().is_some_and(|weapon| weapon.lance) && receive::is_in_line(fight, who);
        receive::brace(fight, who).is_some()
            && weapon().is_none_or(|weapon| weapon.is_melee())
            && Self::is_mobile(fight, mount)
            && Self::is_mobile(fight, foe)
            && (self.links > Some(0) || wheels())
            && !self.is_headlong
            && !turn::is_lamed(fight, foe)
            && !matches!(stance(fight, foe), Stance::Hold | Stance::KeepAway)
            && !fight.roster.is_hidden(who)
    }

    /// A spearman who stands alone joins another of his unit, to make a line. A unit's copies are
    /// consecutive in the roster, so he looks only at the few before him.
    pub(super) fn form_rank(&self) -> Option<Deed> {
        let Self { fight, who, .. } = *self;
        let unit = fight.roster.unit(who).filter(|_| !fight.has_company(who))?;
        let previous = |id: &Id| Id::within(id.index().checked_sub(1)?, fight.roster.size());
        let has_room = |other: &Id| {
            fight.roster.unit(*other) == Some(unit)
                && fight.roster.is_still_fighting(*other)
                && fight.state(*other).seat == Seat::Ground
                && fight.zone(*other) == fight.zone(who)
                && fight.bodies(*other).nth(RANK - 1).is_none()
                && fight.foe_engaged(*other).is_none()
        };
        let comrade = successors(previous(&who), previous).take(RANK).find(has_room)?;
        self.go(Move::Toward(comrade, None), false)
    }
}
