//! The distribution of a sum of dice.

use crate::Weight;

/// In how many ways each whole number comes up.
#[derive(Debug, Clone)]
pub struct Spread<W> {
    least: i32,
    ways: Vec<W>,
}

impl<W: Weight> Spread<W> {
    pub(crate) fn empty() -> Self {
        Self { least: 0, ways: Vec::new() }
    }

    /// The sum of no dice.
    pub(crate) fn nothing() -> Self {
        Self { least: 0, ways: vec![W::one()] }
    }

    /// Adds `ways` copies of `other`, moved up by `value`.
    pub(crate) fn absorb(&mut self, other: &Self, value: i32, ways: &W) {
        if other.ways.is_empty() {
            return;
        }
        let least = other.least + value;
        if self.ways.is_empty() {
            self.least = least;
        } else if least < self.least {
            let lower = std::iter::repeat_n(W::zero(), (self.least - least) as usize);
            self.ways.splice(0..0, lower);
            self.least = least;
        }
        let start = (least - self.least) as usize;
        if self.ways.len() < start + other.ways.len() {
            self.ways.resize(start + other.ways.len(), W::zero());
        }
        for (sum, part) in self.ways[start..].iter_mut().zip(&other.ways) {
            sum.add(&part.times(ways));
        }
    }

    /// Empties it, keeping its memory.
    pub(crate) fn clear(&mut self) {
        self.ways.clear();
    }

    /// Adds `count` dice whose faces are (value, ways), lowest value first.
    pub(crate) fn add_dice(&mut self, faces: &[(i32, W)], count: u32) {
        let mut next = Self::empty();
        for _ in 0..count {
            next.clear();
            for (value, ways) in faces {
                next.absorb(self, *value, ways);
            }
            std::mem::swap(self, &mut next);
        }
    }

    /// Turns ways into chances.
    pub(crate) fn out_of(mut self, total: &W) -> Self {
        for ways in &mut self.ways {
            *ways = ways.over(total);
        }
        self
    }

    /// Each number that can come up, lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i32, &W)> {
        let numbered = self.ways.iter().enumerate().map(|(i, ways)| (self.least + i as i32, ways));
        numbered.filter(|(_, ways)| !ways.is_zero())
    }

    pub fn at_least(&self, least: i32) -> W {
        let mut total = W::zero();
        self.iter().filter(|(value, _)| *value >= least).for_each(|(_, ways)| total.add(ways));
        total
    }
}
