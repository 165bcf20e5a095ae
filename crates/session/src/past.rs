//! Creatures as they were earlier in a fight.

use std::collections::HashSet;

use destrier_engine::Mark;
use destrier_engine::forms::{Kind, Values, id_of};

use crate::Session;

impl Session {
    /// Returns each creature's entry as it was when the creature joined the fight.
    pub fn first_entries(&self) -> Vec<(Kind, Values)> {
        let (steps, marks): (Vec<_>, Vec<_>) = self.timeline.steps_with_marks().unzip();
        let mut entries = self.entries_at(marks.first());
        let mut numbers = HashSet::new();
        for (nth, step) in steps.iter().enumerate() {
            let known = numbers.len();
            numbers.extend(step.changes.with_new_sheets());
            if numbers.len() > known {
                add_others(&mut entries, self.entries_at(marks.get(nth + 1)));
            }
        }
        entries
    }

    /// Returns the entry of each removed creature, as it was just before its removal.
    pub fn departed_entries(&self) -> Vec<(Kind, Values)> {
        let mut entries = self.fight.entries();
        let present = entries.len();
        let removals =
            self.timeline.steps_with_marks().filter(|(step, _)| step.changes.removes_anyone());
        for (_, before) in removals.rev() {
            add_others(&mut entries, self.entries_at(Some(&before)));
        }
        entries.split_off(present)
    }

    /// Returns everyone's entry at `mark`, or with `None` as it is now.
    fn entries_at(&self, mark: Option<&Mark>) -> Vec<(Kind, Values)> {
        mark.map_or_else(|| self.fight.entries(), |mark| self.fight.fork_at(*mark).entries())
    }
}

/// Adds each creature of `others` that `entries` lacks.
fn add_others(entries: &mut Vec<(Kind, Values)>, mut others: Vec<(Kind, Values)>) {
    let known: HashSet<_> = entries.iter().map(|(kind, values)| (*kind, id_of(values))).collect();
    others.retain(|(kind, values)| kind.is_creature() && !known.contains(&(*kind, id_of(values))));
    entries.extend(others);
}
