//! Those who have got away, in any ruleset.
//!
//! They stop being `present`, so no rule has to remember to pass them over. Only the roster, the
//! records and the odds still list them. Whether someone may get away is each ruleset's own rule.

use serde_json::Value;

use crate::events::Event;
use crate::forms::{Key, Shape};
use crate::{
    Attempt, Cite, Creature, GM, Id, InputError, Roster, Ruleset, Table, announce_event, hiding,
    limits,
};

/// The name of the condition, and of the key.
pub const FLED: &str = "fled";

pub(crate) const KEY: Key = Key::optional(
    FLED,
    Shape::Flag,
    "Whether it has got away from this fight. A mount and all on it flee together.",
)
.placing(10);

/// The key `spurs`, which each ruleset lists among a mount's conditions.
pub const SPURS: Key = Key::defaulting(
    "spurs",
    Shape::Number(0, limits::SPURS as i32),
    "0",
    "How often it has been spurred since it last rested.",
)
.titled("Times spurred");

impl<F, S: Creature> Roster<F, S> {
    /// Whether it is on the map and isn't out.
    #[inline]
    pub fn is_still_fighting(&self, id: Id) -> bool {
        self.is_present(id) && !self.state(id).is_out()
    }

    #[inline]
    pub fn has_fled(&self, id: Id) -> bool {
        self.slot(id).fled
    }

    /// Finds a creature by name, with an error if it has fled.
    pub fn find_on_the_field(&self, name: &str) -> Result<Id, InputError> {
        match self.find(name)? {
            id if self.has_fled(id) => Err(InputError::new(format!("{} has fled", self.name(id)))),
            id => Ok(id),
        }
    }
}

/// Takes `who` off the map, with his mount and all on it, by the `rule` that allowed it.
#[cold]
pub fn escape<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
    rule: Cite,
) -> Attempt {
    hiding::reveal(fight, table, who);
    for id in leave(fight, table, who)? {
        if !fight.is_mount(id) || id == who {
            announce_event!(fight, table, rule, Event::went_out(id, FLED, "gets away"));
        }
    }
    Ok(())
}

/// Marks `who`, his mount and all on it as fled, and returns them all.
pub(crate) fn leave<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    who: Id,
) -> Attempt<Vec<Id>> {
    let mut all = fight.roster().with_mount(who);
    all.retain(|id| fight.roster().is_present(*id));
    for &id in &all {
        fight.roster_mut().end_turn_of(id);
        fight.part_from_others(table, id)?;
    }
    for &id in &all {
        let slot = fight.roster_mut().slot_mut(id);
        (slot.present, slot.fled) = (false, true);
    }
    Ok(all)
}

/// Puts `who` back where he fled from, with his mount and all on it, and gives them all.
pub(crate) fn recall<R: Ruleset>(fight: &mut R, who: Id) -> Vec<Id> {
    let all = fight.roster().with_mount(who);
    for &id in &all {
        let slot = fight.roster_mut().slot_mut(id);
        (slot.present, slot.fled) = (true, false);
    }
    all
}

/// Recalls `who` if he has fled, and tells of it.
pub(crate) fn bring_back<R: Ruleset>(fight: &mut R, table: &mut impl Table<R>, who: Id) {
    if !fight.roster().has_fled(who) {
        return;
    }
    for id in recall(fight, who) {
        if !fight.is_mount(id) || id == who {
            announce_event!(fight, table, GM, Event::ceased(id, FLED, "comes back"));
        }
    }
}

/// Sets the key `fled`. In a file it is enough that either a rider or the mount has fled.
pub(crate) fn put<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    id: Id,
    value: &Value,
) -> Attempt {
    match (value == true, table.setting_up()) {
        (true, true) => leave(fight, table, id).map(drop),
        (true, false) => escape(fight, table, id, GM.cite()),
        (false, true) => Ok(()),
        (false, false) => {
            bring_back(fight, table, id);
            Ok(())
        }
    }
}
