//! Stable sorting with one copy of the algorithm.
//!
//! The standard library's is compiled afresh for every place that calls it, and those copies would
//! come to 100 KB of the site's download.

use std::cmp::Ordering;

pub trait Sorting<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Sorts by a key, which it computes once for each item.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<_> = self.iter().map(key).collect();
        let swaps = swaps(keys.len(), &mut |one, other| keys[one].cmp(&keys[other]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }
}

/// For each place in turn, the place to swap it with so that the items end up in order.
#[inline(never)]
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<_> = (0..count).collect();
    sources.sort_by(|one, other| compare(*one, *other));
    for place in 0..count {
        // An item that was in an earlier place has been swapped out of it since.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use destrier_dice::Stream;

    use super::Sorting;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut dice = Stream::new(1, 0, "sorting");
        for count in 0..200 {
            let items: Vec<_> = (0..count).map(|place| (dice.below(20), place)).collect();
            let (mut standard, mut by_key, mut by) = (items.clone(), items.clone(), items);
            standard.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            by.order_by(|one, other| one.0.cmp(&other.0));
            assert_eq!([&by_key, &by], [&standard; 2]);
        }
    }
}
