//! One creature: its stat block, its state, and how it is referred to.

use std::fmt::Debug;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::forms::{Kind, Values};
use crate::traits::{Status, Traits};
use crate::units::{Nerve, Unit};

/// A creature's place in the roster, which is the order of the file. It is never reused for
/// another name.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Id(pub(crate) u16);

impl Id {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The id at `index` of a roster of `size`, as a saved fight gives it.
    pub fn within(index: usize, size: usize) -> Option<Self> {
        u16::try_from(index).ok().filter(|_| index < size).map(Self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(pub(crate) u32);

impl Side {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The part of a creature that play changes. It is small and holds no text, so that odds can copy,
/// compare and merge it. Whatever no longer matters should go back to its default.
pub trait Creature: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// Whether its rules ask `Roster::for_each_fighter_within`, so that a large cast is worth sorting.
    const HAS_NEIGHBOURS: bool = false;

    fn is_out(&self) -> bool;

    /// One bit for each of the rulebook's `conditions`.
    fn conditions(&self) -> u32;

    /// The mount that it rides or is aboard.
    fn carrier(&self) -> Option<Id>;

    /// Forgets what matters only until its turn ends.
    fn end_turn(&mut self);

    /// Wounds that are held here rather than in the roster's tally.
    fn harm(&self) -> u32 {
        0
    }

    /// Where it stands while it is on no mount. A zone's number is an x.
    fn place(&self) -> crate::Point;

    /// Whether tactics should send a friend, as to someone pinned.
    fn needs_help(&self) -> bool {
        false
    }
}

/// A stat block. Only the GM's `set` and `add` make a new one.
#[derive(Debug)]
pub struct Sheet<F> {
    pub figures: F,
    pub side: Option<Side>,
    pub unit: Option<Unit>,
    pub orders: crate::Orders,
    pub kind: Kind,
    pub name: String,
    /// The name, folded.
    pub key: String,
    /// The entry that `figures` was read from, with its defaults filled in.
    pub values: Values,
    pub weapons: Vec<Values>,
    pub traits: Traits,
    /// Of each of `weapons`.
    pub qualities: Vec<Traits>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot<S> {
    /// First, since it is what most often tells two slots apart. Private, so that the roster hears
    /// of every look at it.
    pub(crate) tally: u32,
    pub state: S,
    pub sheet: u32,
    pub status: Status,
    /// False once it has fled or been removed, or where `add` was taken back.
    pub present: bool,
    /// Whether it has got away. No rule sees it then, but it stays on the roster.
    pub fled: bool,
    pub nerve: Nerve,
    /// Whether it lies in wait. Private, so that the roster knows whether anyone ever has.
    pub(crate) hidden: bool,
}

impl<S: Creature> Slot<S> {
    pub fn is_on_the_roster(&self) -> bool {
        self.present || self.fled
    }

    /// Whether its side, and its being up and free to fight for it, are surely as in `other`.
    #[inline]
    pub fn stands_as(&self, other: &Self) -> bool {
        (self.sheet == other.sheet)
            & (self.present == other.present)
            & (self.state.is_out() == other.state.is_out())
            & (self.state.needs_help() == other.state.needs_help())
    }
}
