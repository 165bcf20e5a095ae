//! The different ways that something can end, each as its changes to the fight.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use destrier_dice::Weight;
use destrier_engine::{Creature, Id, Mark, Roster, Scene, Slot};
use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// Up to this many ends are quicker to search in order than to hash.
const FEW: usize = 24;

/// A set of pairs of a value and a state of the fight. Each state is kept as its changes since a
/// mark, so its size doesn't grow with the number of creatures.
pub(crate) struct Ends<T, S> {
    ends: Vec<End<T>>,
    changes: Vec<(Id, Slot<S>)>,
    /// The hash and the number of each end. It is filled only once there are `FEW` ends.
    index: HashTable<(u64, usize)>,
}

struct End<T> {
    value: T,
    scene: Scene,
    changes: Range<usize>,
}

impl<T: Copy + Eq + Hash, S: Creature> Ends<T, S> {
    pub fn new() -> Self {
        Self {
            ends: Vec::with_capacity(16),
            changes: Vec::with_capacity(16),
            index: HashTable::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        self.ends.len() * (size_of::<End<T>>() + 32) + size_of_val(&self.changes[..])
    }

    /// Returns the number of the end that `roster` is at. A new end gets the next free number.
    pub fn number<F>(&mut self, roster: &Roster<F, S>, since: Mark, value: T) -> usize {
        let start = self.changes.len();
        self.changes.extend(roster.changed(since).map(|(id, _)| (id, *roster.slot(id))));
        self.changes[start..].sort_unstable_by_key(|(id, _)| *id);

        let end = End { value, scene: roster.scene, changes: start..self.changes.len() };
        let (ends, key) =
            (&self.ends, |end: &End<T>| (end.value, end.scene, &self.changes[end.changes.clone()]));
        let known = if ends.len() < FEW {
            ends.iter().rposition(|known| key(known) == key(&end))
        } else {
            let hash = |end: &End<T>| FixedState::default().hash_one(key(end));
            for (number, end) in ends.iter().enumerate().skip(self.index.len()) {
                let hash = hash(end);
                self.index.insert_unique(hash, (hash, number), |(hash, _)| *hash);
            }
            let hash = hash(&end);
            let same = |(_, number): &(u64, usize)| key(&ends[*number]) == key(&end);
            let (_, number) = *self
                .index
                .entry(hash, same, |(hash, _)| *hash)
                .or_insert((hash, ends.len()))
                .get();
            (number < ends.len()).then_some(number)
        };
        match known {
            Some(_) => self.changes.truncate(start),
            None => self.ends.push(end),
        }
        known.unwrap_or(self.ends.len() - 1)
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
