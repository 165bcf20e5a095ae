//! Finding the fighters near a place, without looking at everyone.

use super::{JournalEntry, Roster};
use crate::{Creature, Id, Point, Side, Slot, limits};

/// A fight with no more creatures than two riders and their horses isn't indexed.
const A_DUEL: usize = 4;
/// With no more creatures than this, scanning a side is quicker than keeping it sorted.
const FEW: usize = 12;
/// Results are put in roster order by a bit set of this many 64-bit words.
const WORDS: usize = 8;

/// The plane is cut into strips from west to east, each of which is this many yards wide.
const STRIP: i32 = 16;
/// Strips that are this many apart share a list.
const STRIPS: usize = 16;

/// A fighter's position and id, packed so that they sort by x, then y, then the id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PlacedId(u64);

impl PlacedId {
    const Y: u32 = u16::BITS;
    const X: u32 = Self::Y + 24;
    /// This makes every coordinate positive, including those of a box that reaches off the map.
    const SHIFT: i32 = 1 << 23;

    #[inline]
    fn new(Point { x, y }: Point, id: Id) -> Self {
        const { assert!(3 * limits::PLACE < Self::SHIFT) };
        let [x, y] = [x, y].map(|yard| (yard + Self::SHIFT) as u64);
        Self(x << Self::X | y << Self::Y | u64::from(id.0))
    }

    #[inline]
    fn id(self) -> Id {
        Id(self.0 as u16)
    }

    #[inline]
    fn place(self) -> Point {
        let [x, y] = [Self::X, Self::Y].map(|bit| (self.0 >> bit) as i32 & (2 * Self::SHIFT - 1));
        Point::new(x - Self::SHIFT, y - Self::SHIFT)
    }
}

/// The number of the strip that `y` is in. The x axis runs down the middle of one.
#[inline]
fn strip(y: i32) -> usize {
    (y + PlacedId::SHIFT + STRIP / 2) as usize / STRIP as usize
}

/// Some fighters of one side who share a place. There is at least one.
#[derive(Debug, Clone, Copy)]
pub struct Huddle<'a> {
    pub side: Side,
    pub place: Point,
    entries: &'a [PlacedId],
}

impl Huddle<'_> {
    #[inline]
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Id> {
        self.entries.iter().map(|entry| entry.id())
    }
}

/// The fighters of one side who can be found, sorted within each strip. In a fight of `FEW`
/// creatures it has the whole side, as if they all stood at the origin.
#[derive(Debug, Clone, Default)]
pub(super) struct SideIndex([Vec<PlacedId>; STRIPS]);

impl SideIndex {
    #[inline]
    fn at_the_origin(&self) -> &[PlacedId] {
        &self.0[strip(0) % STRIPS]
    }

    /// Adds a fighter that it doesn't have, or takes out one that it has.
    fn toggle(&mut self, entry: PlacedId) {
        let entries = &mut self.0[strip(entry.place().y) % STRIPS];
        match entries.binary_search(&entry) {
            Ok(nth) => drop(entries.remove(nth)),
            Err(nth) => entries.insert(nth, entry),
        }
    }

    /// Visits each place in the box from `low` to `high`, with those who are there.
    #[inline(always)]
    fn for_each_within(&self, [low, high]: [Point; 2], mut visit: impl FnMut(Point, &[PlacedId])) {
        let (first, last) = (PlacedId::new(low, Id(0)), PlacedId::new(high, Id(u16::MAX)));
        for number in (strip(low.y)..strip(high.y) + 1).take(STRIPS) {
            let entries = &self.0[number % STRIPS];
            let from_the_west = &entries[entries.partition_point(|entry| *entry < first)..];
            let huddles = from_the_west.chunk_by(|one, next| (one.0 ^ next.0) >> PlacedId::Y == 0);
            for there in huddles.take_while(|there| there[0] <= last) {
                let place = there[0].place();
                if low.y <= place.y && place.y <= high.y {
                    visit(place, there);
                }
            }
        }
    }
}

impl<F, S: Creature> Roster<F, S> {
    /// Visits, in roster order, each fighter who is neither out nor hidden and stands between the
    /// south-west and north-east `corners` of a box. It skips the side `but`.
    #[inline]
    pub fn for_each_fighter_within(
        &self,
        corners: [Point; 2],
        but: Option<Side>,
        mut visit: impl FnMut(Id, Side, &S),
    ) {
        for first in (0..self.slots.len()).step_by(64 * WORDS) {
            let mut found = [0_u64; WORDS];
            self.for_each_huddle_within(corners, but, |huddle| {
                for index in huddle.ids().map(Id::index) {
                    if let Some(word) = found.get_mut(index.wrapping_sub(first) / 64) {
                        *word |= 1 << (index % 64);
                    }
                }
            });
            for (start, mut bits) in (first..self.slots.len()).step_by(64).zip(found) {
                while bits != 0 {
                    let id = Id(start as u16 + bits.trailing_zeros() as u16);
                    self.side(id).into_iter().for_each(|side| visit(id, side, self.state(id)));
                    bits &= bits - 1;
                }
            }
        }
    }

    /// Visits the same fighters as `for_each_fighter_within`, grouped by position, so that a crowd
    /// on one spot takes little longer than one fighter. Huddles come in no fixed order, and
    /// several may have the same place.
    #[inline(always)]
    pub fn for_each_huddle_within(
        &self,
        corners: [Point; 2],
        but: Option<Side>,
        mut visit: impl FnMut(Huddle),
    ) {
        let [low, high] = corners;
        let place_of = |id: Id| {
            let slot = self.slot(id);
            let place @ Point { x, y } = slot.state.place();
            let is_within = low.x <= x && x <= high.x && low.y <= y && y <= high.y;
            (is_within && Self::is_findable(slot)).then_some(place)
        };
        if !self.are_indexes_current(but) {
            for id in self.all_ids() {
                if let Some(place) = place_of(id)
                    && let Some(side) = self.side(id).filter(|side| Some(*side) != but)
                {
                    visit(Huddle { side, place, entries: &[PlacedId(id.0.into())] });
                }
            }
            return;
        }
        if self.slots.len() > FEW {
            return self.search_indexes(corners, but, visit);
        }
        for (side, side_index) in self.indexes(but) {
            for entry in side_index.at_the_origin() {
                if let Some(place) = place_of(entry.id()) {
                    visit(Huddle { side, place, entries: std::slice::from_ref(entry) });
                }
            }
        }
    }

    /// This isn't inlined, or a small fight would pay for setting it up.
    #[inline(never)]
    fn search_indexes(
        &self,
        corners: [Point; 2],
        but: Option<Side>,
        mut visit: impl FnMut(Huddle),
    ) {
        for (side, side_index) in self.indexes(but) {
            side_index
                .for_each_within(corners, |place, entries| visit(Huddle { side, place, entries }));
        }
    }

    #[inline]
    fn indexes(&self, but: Option<Side>) -> impl Iterator<Item = (Side, &SideIndex)> {
        (0..).map(Side).zip(&self.indexes).filter(move |(side, _)| Some(*side) != but)
    }

    #[inline]
    fn is_findable(slot: &Slot<S>) -> bool {
        slot.present && !slot.hidden && !slot.state.is_out()
    }

    /// The side whose index `id` belongs in while it has this `slot`, and its entry there.
    fn filing(&self, id: Id, slot: &Slot<S>) -> Option<(Side, PlacedId)> {
        let side = self.sheets[slot.sheet as usize].side?;
        match self.slots.len() > FEW {
            true => Self::is_findable(slot).then(|| (side, PlacedId::new(slot.state.place(), id))),
            false => Some((side, PlacedId::new(Point::default(), id))),
        }
    }

    /// Whether a creature is sure to be filed as it was before a `change`.
    #[inline(always)]
    fn is_filed_alike(&self, change: &JournalEntry<S>) -> bool {
        let (old, new) = (&change.old, self.slot(change.id));
        let stand = |slot: &Slot<S>| (slot.state.place(), Self::is_findable(slot));
        old.sheet == new.sheet && (self.slots.len() <= FEW || stand(old) == stand(new))
    }

    /// Whether the index of every side except `but` is up to date.
    #[inline(always)]
    fn are_indexes_current(&self, but: Option<Side>) -> bool {
        for change in &self.journal {
            if !self.is_filed_alike(change) && !self.is_left_out(change, but) {
                return false;
            }
        }
        !self.indexes.is_empty()
    }

    /// Whether a `change` affects only the index of the side `but`.
    #[cold]
    fn is_left_out(&self, change: &JournalEntry<S>, but: Option<Side>) -> bool {
        let filings = [&change.old, self.slot(change.id)].map(|slot| self.filing(change.id, slot));
        filings.into_iter().flatten().all(|(side, _)| Some(side) == but)
    }

    /// Brings the indexes up to date, before the journal is emptied.
    #[inline]
    pub(super) fn update_indexes(&mut self) {
        if !S::HAS_NEIGHBOURS || self.slots.len() <= A_DUEL {
            return;
        }
        if self.indexes.is_empty() || !self.journal.iter().all(|it| self.is_filed_alike(it)) {
            self.refile();
        }
    }

    /// This isn't inlined, since most steps leave everyone filed as they were.
    #[inline(never)]
    fn refile(&mut self) {
        if self.indexes.is_empty() {
            return self.all_ids().for_each(|id| self.toggle(self.filing(id, self.slot(id))));
        }
        for nth in 0..self.journal.len() {
            let change @ &JournalEntry { id, ref old, previous } = &self.journal[nth];
            if !self.is_filed_alike(change) && previous == 0 {
                let (old, new) = (self.filing(id, old), self.filing(id, self.slot(id)));
                self.toggle(old);
                self.toggle(new);
            }
        }
    }

    fn toggle(&mut self, filing: Option<(Side, PlacedId)>) {
        let Some((side, entry)) = filing else { return };
        if self.indexes.len() <= side.index() {
            self.indexes.resize_with(side.index() + 1, SideIndex::default);
        }
        self.indexes[side.index()].toggle(entry);
    }
}
