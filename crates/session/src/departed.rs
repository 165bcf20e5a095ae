//! Creatures that have been removed from a fight.

use std::collections::HashSet;

use destrier_engine::Id;
use destrier_engine::forms::Kind;

use crate::Session;

/// A creature that isn't in the fight.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Absentee {
    pub id: Id,
    pub name: String,
    pub kind: Kind,
    /// Its side. A mount has the side of whoever was last on it.
    pub side: Option<String>,
    /// The `id` key of the fighter, or for a mount that of whoever was last on it.
    pub fighter_id: Option<String>,
    /// Whether it was still hidden when it left.
    pub was_hidden: bool,
}

impl Session {
    /// Returns the creatures that have been removed. One whose arrival was undone appears in no
    /// step, and so is left out.
    pub fn departed(&self) -> Vec<Absentee> {
        let participants = self.accounts().flat_map(|account| &account.participants);
        let had_a_part: HashSet<_> = participants.map(|one| one.id).collect();
        let absentees = self.fight.absentees();
        let with_keeper = |one: &Absentee| {
            let keeper = self.timeline.last_on(&one.name).filter(|_| one.kind == Kind::Mount);
            let Some(keeper) = keeper else { return one.clone() };
            let (side, fighter_id) = match absentees.iter().find(|other| other.name == keeper) {
                Some(keeper) => (keeper.side.clone(), keeper.fighter_id.clone()),
                None => {
                    (self.fight.side_of(keeper), self.fight.fighter_id(keeper).map(String::from))
                }
            };
            Absentee { side, fighter_id, ..one.clone() }
        };
        absentees.iter().filter(|one| had_a_part.contains(&one.id)).map(with_keeper).collect()
    }
}
