//! Riding behind the saddle (`stunt.pillion`). Whoever is aboard a mount with no platform does so.

use destrier_dice::narrative::Read;

use super::attack::Attack;
use super::dice::Check;
use super::stunts::PILLION;
use super::{fall, harm};
use crate::figures::Platform;
use crate::prelude::*;

impl Fight {
    #[inline]
    pub(crate) fn has_platform(&self, mount: Id) -> bool {
        self.figures(mount).platform != Platform::None
    }

    #[inline]
    pub(crate) fn is_crew(&self, id: Id) -> bool {
        self.state(id).aboard().is_some_and(|mount| self.has_platform(mount))
    }

    #[inline]
    pub(crate) fn is_pillion(&self, id: Id) -> bool {
        self.state(id).aboard().is_some_and(|mount| !self.has_platform(mount))
    }

    /// The mount on whose back `id` has a seat to keep, as its rider or its passenger.
    #[inline]
    pub(crate) fn astride(&self, id: Id) -> Option<Id> {
        self.state(id).carrier().filter(|_| !self.is_crew(id))
    }

    /// Whoever sits behind the saddle of `mount`.
    pub(crate) fn pillion(&self, mount: Id) -> Option<Id> {
        self.passengers(mount).find(|id| self.is_pillion(*id))
    }
}

pub fn must_fit(fight: &Fight, table: &mut impl Table, who: Id, mount: Id) -> Attempt {
    let its = fight.name(mount);
    if let Some(other) = fight.pillion(mount).filter(|other| *other != who) {
        reject!(
            table,
            PILLION,
            "{its} can carry only one passenger, and already has {}",
            fight.name(other)
        );
    }
    if harm::members(fight, who) > 1 {
        reject!(table, PILLION, "{its} has no platform, and can carry only one passenger");
    }
    Ok(())
}

#[inline]
pub fn add_die(fight: &Fight, table: &mut impl Table, attack: &Attack, check: &mut Check) {
    if fight.is_pillion(attack.by) {
        check.banes += 1;
        because!(table, PILLION, "+1 Bane Die: from behind the saddle");
    }
}

/// Makes the passenger of a collapsed mount fall.
pub fn fall_in_collapse(fight: &mut Fight, table: &mut impl Table, mount: Id) -> Attempt {
    let Some(who) = fight.pillion(mount) else { return Ok(()) };
    table.merge(fight, |fight, table| {
        fall::tumble(fight, table, who, Gait::Moving, Read::PASSED).map(drop)
    })
}
