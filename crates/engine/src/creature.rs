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
    /// Whether the rules call `Roster::for_each_fighter_within`, so that indexing pays off.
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

    /// Whether the tactics should send a friend to help it, as when it is pinned.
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
    /// The traits of each of `weapons`.
    pub qualities: Vec<Traits>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot<S> {
    /// This comes first, since it most often tells two slots apart. It is private, so that the
    /// roster can note every read of it.
    pub(crate) tally: u32,
    pub state: S,
    pub sheet: u32,
    pub status: Status,
    /// This is false once it has fled or been removed, or if its `add` was undone.
    pub present: bool,
    /// Whether it has got away. No rule sees it then, but it stays on the roster.
    pub fled: bool,
    pub nerve: Nerve,
    /// This is private, so that the roster knows whether anyone has ever been hidden.
    pub(crate) hidden: bool,
}

impl<S: Creature> Slot<S> {
    pub fn is_on_the_roster(&self) -> bool {
        self.present || self.fled
    }

    /// Whether it surely has the same side as `other`, and is just as able to fight.
    #[inline]
    pub fn stands_as(&self, other: &Self) -> bool {
        (self.sheet == other.sheet)
            & (self.present == other.present)
            & (self.state.is_out() == other.state.is_out())
            & (self.state.needs_help() == other.state.needs_help())
    }
}
