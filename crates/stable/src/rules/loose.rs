//! The mounts that unhorsed minions leave (`stunt.loose`).
//!
//! One entry stands for all of a group's mounts, and only counts the loose ones. Each becomes a
//! creature when somebody takes it, so a fight in which nobody does is no larger for them.

use destrier_engine::forms::{Entry, ID, KeyRole, Kind};
use destrier_engine::text::numbered_names;
use destrier_engine::{Recruit, enlist};

use super::stunts::LOOSE;
use super::{fall, harm};
use crate::forms::{FORMS, MOST_MINIONS};
use crate::prelude::*;

/// Makes `who` fall from a mount that is unharmed.
pub fn unseat(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    fall::thrown(fight, table, who)?;
    if let Some(mounts) = fight.mount_of(who).filter(|_| harm::is_group(fight, who)) {
        let loose = &mut fight.state_mut(mounts).loose;
        *loose = MOST_MINIONS.min(*loose + 1);
        let words = || format!("one of {} mounts runs loose", fight.whose(who));
        announce_event!(fight, table, LOOSE, Event::proclaimed(words()));
    }
    Ok(())
}

/// Whether there is a loose mount with `mounts`.
#[inline]
pub fn is_beside(fight: &Fight, mounts: Id) -> bool {
    fight.state(mounts).loose > 0
}

/// Returns `seat`, or the saddle of a loose mount beside it, which then joins the fight.
pub fn take_loose_mount(fight: &mut Fight, table: &mut impl Table, seat: Seat) -> Attempt<Seat> {
    let mounts = match seat {
        Seat::Riding(mounts) if is_beside(fight, mounts) => mounts,
        _ => return Ok(seat),
    };
    let sheet = fight.roster.sheet(mounts);
    let is_unused = |name: &String| fight.roster.find(name).is_err();
    let name = numbered_names(fight.name(mounts)).find(is_unused).unwrap_or_default();
    let mut values = sheet.values.clone();
    let is_of_the_stat_block = |key: &str| {
        let key = FORMS.of(Kind::Mount).key(key);
        key.is_ok_and(|key| !matches!(key.role, KeyRole::State(_)) && key.name != ID.name)
    };
    values.retain(|key, _| is_of_the_stat_block(key));
    values.insert("name".to_owned(), name.as_str().into());
    let (entry, weapons) = (Entry::new(values, None), sheet.weapons.clone());
    enlist(fight, table, &[Recruit { kind: Kind::Mount, entry, weapons }])?;
    let mount = fight.roster.find(&name).map_err(|error| table.fail(error))?;
    fight.engage(mount, mounts);
    fight.state_mut(mount).aloft = fight.state(mounts).aloft;
    fight.state_mut(mounts).loose -= 1;
    announce!(table, LOOSE, "{name} is one of the loose mounts");
    Ok(Seat::Riding(mount))
}
