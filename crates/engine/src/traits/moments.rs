//! A quick filter, so that a roll looks closely only at the effects that may apply to it.

use std::ops::BitOr;

use super::TraitWords;

/// A set of the moments at which effects apply.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Moments(u64);

impl Moments {
    pub const USE: Self = Self(1 << 62);
    pub const FREES: Self = Self(1 << 63);
    const ROLLS: u32 = 31;

    /// The bearer's own roll of that name. Anything else, such as a skill, may be any roll.
    pub fn on(words: &TraitWords, roll: &str) -> Self {
        let place = (0..Self::ROLLS).zip(words.rolls).find(|(_, known)| **known == roll);
        Self(place.map_or((1 << Self::ROLLS) - 1, |(place, _)| 1 << place))
    }

    /// The same rolls, as another makes them against the bearer.
    pub fn against(self) -> Self {
        Self(self.0 << Self::ROLLS)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Moments {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
