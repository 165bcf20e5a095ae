//! A cache of recent routes and costs.
//!
//! Terrain never changes, so the route between two places doesn't either. One turn asks for the
//! same route several times: to weigh it, to plan it and to ride it. Nothing about a creature is
//! kept.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::fast::FixedState;

type Slot<K, V> = Mutex<Option<Box<(K, V)>>>;

/// A cache in which each key maps to one of the `SLOTS`, and replaces whatever was there.
#[derive(Debug)]
pub(super) struct Known<K, V, const SLOTS: usize>(OnceLock<Box<[Slot<K, V>]>>);

impl<K, V, const SLOTS: usize> Default for Known<K, V, SLOTS> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<K: Copy + Eq + Hash, V: Clone, const SLOTS: usize> Known<K, V, SLOTS> {
    pub fn get_or_find(&self, key: K, find: impl FnOnce() -> V) -> V {
        let slots = self.0.get_or_init(|| (0..SLOTS).map(|_| Slot::default()).collect());
        let slot = &slots[FixedState::default().hash_one(key) as usize % SLOTS];
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|known| known.0 != key);
        slot.get_or_insert_with(|| Box::new((key, find()))).1.clone()
    }
}

/// What is known of the cost of a leg.
#[derive(Clone, Copy)]
pub(super) enum LegCost {
    /// The exact cost, which is infinite for a leg that is blocked or that no route would take.
    Measured(f32),
    MoreThan(f32),
}

/// The cost of the leg from one place to each corner, as the bits of an `f32`. That is negative for
/// `LegCost::MoreThan`, and 0 where nothing is known.
#[derive(Debug, Clone)]
pub(super) struct LegCosts(Arc<[AtomicU32]>);

impl LegCosts {
    pub fn unknown(corners: usize) -> Self {
        Self((0..corners).map(|_| AtomicU32::new(0)).collect())
    }

    #[inline]
    pub fn get(&self, corner: usize) -> Option<LegCost> {
        let bits = Some(self.0[corner].load(Relaxed)).filter(|bits| *bits != 0)?;
        let cost = f32::from_bits(bits);
        Some(if cost.is_sign_negative() {
            LegCost::MoreThan(-cost)
        } else {
            LegCost::Measured(cost)
        })
    }

    #[inline]
    pub fn set(&self, corner: usize, cost: LegCost) {
        let cost = match cost {
            LegCost::Measured(cost) => cost.max(f32::MIN_POSITIVE),
            LegCost::MoreThan(cost) => -cost,
        };
        self.0[corner].store(cost.to_bits(), Relaxed);
    }
}
