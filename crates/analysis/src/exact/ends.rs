//! The different ways that something can end, each as its changes to the fight.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use destrier_core::{Creature, Id, Mark, Roster, Scene, Slot};
use destrier_dice::Weight;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// A set of (value, state of the fight). A state is kept as what differs from a mark, so its size
/// doesn't grow with the cast.
pub(crate) struct Ends<T, S> {
    ends: Vec<End<T>>,
    changes: Vec<(Id, Slot<S>)>,
    index: HashTable<u32>,
}

struct End<T> {
    value: T,
    scene: Scene,
    changes: Range<usize>,
    hash: u64,
}

impl<T: Copy + Eq + Hash, S: Creature> Ends<T, S> {
    pub fn new() -> Self {
        Self {
            ends: Vec::with_capacity(16),
            changes: Vec::new(),
            index: HashTable::with_capacity(14),
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        self.ends.len() * (size_of::<End<T>>() + 8) + size_of_val(&self.changes[..])
    }

    /// The number of the end that `roster` is at, which is new if it equals `len` as it was.
    pub fn number<F>(&mut self, roster: &Roster<F, S>, since: Mark, value: T) -> usize {
        let start = self.changes.len();
        self.changes.extend(roster.changed(since).map(|(id, _)| (id, *roster.slot(id))));
        self.changes[start..].sort_unstable_by_key(|(id, _)| *id);

        let (scene, changes) = (roster.scene, &self.changes[start..]);
        let hash = FixedState::default().hash_one((value, scene, changes));
        let same = |number: &u32| {
            let end = &self.ends[*number as usize];
            end.value == value
                && end.scene == scene
                && self.changes[end.changes.clone()] == *changes
        };
        if let Some(number) = self.index.find(hash, same) {
            self.changes.truncate(start);
            return *number as usize;
        }
        let number = self.ends.len();
        self.ends.push(End { value, scene, changes: start..self.changes.len(), hash });
        self.index.insert_unique(hash, number as u32, |number| self.ends[*number as usize].hash);
        number
    }

    pub fn value(&self, number: usize) -> T {
        self.ends[number].value
    }

    /// Brings `roster` from the mark to this end.
    #[inline]
    pub fn go_to<F>(&self, number: usize, roster: &mut Roster<F, S>) -> T {
        let end = &self.ends[number];
        for (id, slot) in &self.changes[end.changes.clone()] {
            *roster.slot_mut(*id) = *slot;
        }
        roster.scene = end.scene;
        end.value
    }
}

/// Ends with their chances.
pub(crate) struct Weighed<T, S, W> {
    pub ends: Ends<T, S>,
    pub chances: Vec<W>,
}

impl<T: Copy + Eq + Hash, S: Creature, W: Weight> Weighed<T, S, W> {
    pub fn new() -> Self {
        Self { ends: Ends::new(), chances: Vec::with_capacity(16) }
    }

    pub fn add<F>(&mut self, roster: &Roster<F, S>, since: Mark, value: T, chance: &W) {
        match self.chances.get_mut(self.ends.number(roster, since, value)) {
            Some(total) => total.add(chance),
            None => self.chances.push(chance.clone()),
        }
    }
}
