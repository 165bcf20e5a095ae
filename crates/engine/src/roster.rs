//! Everyone in a fight, with a journal that takes changes back.

mod neighbours;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::forms::{stat_block_weight, within_weight};
use crate::text::{excerpt, fold};
use crate::tournament::Tournament;
use crate::traits::{Glossary, Status, Statuses, Traits, Word};
use crate::units::UnitRecord;
use crate::{Creature, Id, InputError, KeyError, Scene, Sheet, Side, Slot, limits};

/// A point in the journal that the roster can be rolled back to.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    entries: usize,
    pub scene: Scene,
}

/// How far a tally could have differed without any rule noticing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slack {
    pub down: u32,
    pub up: u32,
}

/// A `Slack` that narrows behind a shared reference. It is atomic only so that a fight is `Sync`.
#[derive(Debug)]
struct AtomicSlack {
    down: AtomicU32,
    up: AtomicU32,
}

impl Default for AtomicSlack {
    fn default() -> Self {
        Self { down: u32::MAX.into(), up: u32::MAX.into() }
    }
}

impl AtomicSlack {
    #[inline]
    fn narrow(side: &AtomicU32, room: u32) {
        side.store(side.load(Relaxed).min(room), Relaxed);
    }

    #[inline]
    fn close(&self) {
        self.down.store(0, Relaxed);
        self.up.store(0, Relaxed);
    }
}

/// Creatures as stat indexes `F` and states `S`.
///
/// Each also has a *tally*: Wounds that rules mostly add to and test against a threshold. The
/// roster notes every look at it, so that odds can reuse a command's outcomes for just those other
/// tallies that would have looked the same.
#[derive(Debug)]
pub struct Roster<F, S> {
    pub scene: Scene,
    pub glossary: Arc<Glossary>,
    pub(crate) statuses: Statuses,
    /// Whether any creature has ever had an effect or a token.
    pub(crate) has_traits: bool,
    /// A bit is set for each power that some creature may have.
    pub(crate) has_powers: u64,
    /// The traits that any terrain gives.
    pub(crate) on_the_ground: Vec<Word>,
    /// Whether any creature has ever been hidden.
    pub(crate) has_hidden: bool,
    /// Whether an effect's `causes` are being carried out, during which no effect may cause more.
    pub(crate) is_causing: bool,
    /// In a copy without some hidden creatures, the sides that had nobody else.
    pub(crate) unknown_sides: Vec<Side>,
    slots: Vec<Slot<S>>,
    /// Every stat block there has been, so that a slot's `sheet` can be taken back like the rest.
    sheets: Vec<Arc<Sheet<F>>>,
    /// Roughly the bytes that all of `sheets` take.
    weight: usize,
    sides: Vec<String>,
    /// Every unit there has been.
    pub(crate) units: Vec<UnitRecord>,
    /// The tournament as each step has left it. Exact odds can't branch on a tournament.
    pub(crate) tournaments: Vec<Arc<Tournament>>,
    journal: Vec<JournalEntry<S>>,
    /// For each slot, the journal's length just after its latest entry; 0 where it has none.
    latest: Vec<usize>,
    /// The journal's length at the latest mark. One entry for a slot is enough after that.
    floor: usize,
    watches: Vec<AtomicSlack>,
    /// Each side's fighters sorted by position, as of the last time that the journal was emptied.
    /// Simulation empties it at each step.
    indexes: Vec<neighbours::SideIndex>,
}

/// A slot as it was before a change.
#[derive(Debug)]
struct JournalEntry<S> {
    id: Id,
    old: Slot<S>,
    /// The slot's value in `Roster::latest` before this entry.
    previous: usize,
}

impl<F, S> Roster<F, S> {
    pub fn new(glossary: Arc<Glossary>) -> Self {
        Self {
            scene: Scene::default(),
            glossary,
            statuses: Statuses::default(),
            has_traits: false,
            has_powers: 0,
            on_the_ground: Vec::new(),
            has_hidden: false,
            is_causing: false,
            unknown_sides: Vec::new(),
            slots: Vec::new(),
            sheets: Vec::new(),
            weight: 0,
            sides: Vec::new(),
            units: Vec::new(),
            tournaments: Vec::new(),
            journal: Vec::new(),
            latest: Vec::new(),
            floor: 0,
            watches: Vec::new(),
            indexes: Vec::new(),
        }
    }
}

/// A copy starts with an empty journal.
impl<F, S: Copy> Clone for Roster<F, S> {
    fn clone(&self) -> Self {
        Self {
            scene: self.scene,
            statuses: self.statuses.clone(),
            has_traits: self.has_traits,
            has_powers: self.has_powers,
            on_the_ground: self.on_the_ground.clone(),
            has_hidden: self.has_hidden,
            unknown_sides: self.unknown_sides.clone(),
            slots: self.slots.clone(),
            sheets: self.sheets.clone(),
            weight: self.weight,
            sides: self.sides.clone(),
            units: self.units.clone(),
            tournaments: self.tournaments.clone(),
            latest: vec![0; self.slots.len()],
            watches: self.slots.iter().map(|_| AtomicSlack::default()).collect(),
            ..Self::new(Arc::clone(&self.glossary))
        }
    }
}

/// What rules read and change.
impl<F, S: Creature> Roster<F, S> {
    /// Everyone who is in the fight, in the order of the file.
    pub fn ids(&self) -> impl Iterator<Item = Id> + Clone + '_ {
        self.all_ids().filter(|id| self.slot(*id).present)
    }

    /// Everyone who is in the fight or has fled from it.
    pub fn ids_with_fled(&self) -> impl Iterator<Item = Id> + Clone + '_ {
        self.all_ids().filter(|id| self.slot(*id).is_on_the_roster())
    }

    /// Every id, the absent too. It doesn't borrow the roster, so a loop over it can make changes.
    pub fn all_ids(&self) -> impl Iterator<Item = Id> + Clone + use<F, S> {
        (0..self.slots.len() as u16).map(Id)
    }

    /// Whether no creature has ever had an effect or a token, so that no roll need look for one.
    #[inline(always)]
    pub fn has_no_traits(&self) -> bool {
        !self.has_traits
    }

    pub fn word(&mut self, name: &str) -> Word {
        self.glossary.find(name).unwrap_or_else(|| Arc::make_mut(&mut self.glossary).intern(name))
    }

    /// Splits a trait such as `Sure Seat 2` into its word and its rank.
    pub fn ranked(&mut self, text: &str) -> (Word, u16) {
        Arc::make_mut(&mut self.glossary).ranked(text)
    }

    #[inline]
    pub fn is_present(&self, id: Id) -> bool {
        self.slot(id).present
    }

    #[inline]
    pub fn state(&self, id: Id) -> &S {
        &self.slot(id).state
    }

    #[inline]
    pub fn state_mut(&mut self, id: Id) -> &mut S {
        &mut self.slot_mut(id).state
    }

    #[inline]
    pub fn sheet(&self, id: Id) -> &Sheet<F> {
        &self.sheets[self.slot(id).sheet as usize]
    }

    #[inline]
    pub fn figures(&self, id: Id) -> &F {
        &self.sheet(id).figures
    }

    /// This can't panic, so the compiler drops the look-up from a rule that is played with no ledger.
    #[inline]
    pub fn name(&self, id: Id) -> &str {
        let slot = self.slots.get(id.index());
        slot.and_then(|slot| self.sheets.get(slot.sheet as usize)).map_or("", |sheet| &sheet.name)
    }

    /// A fighter's side. A mount has none.
    #[inline]
    pub fn side(&self, id: Id) -> Option<Side> {
        self.sheet(id).side
    }

    pub fn side_name(&self, side: Side) -> &str {
        &self.sides[side.index()]
    }

    pub fn side_count(&self) -> usize {
        self.sides.len()
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + use<F, S> {
        (0..self.sides.len() as u32).map(Side)
    }

    /// The sides, less any that had only creatures which this copy of the fight is without.
    pub fn known_sides(&self) -> impl Iterator<Item = Side> + '_ {
        self.sides().filter(|side| !self.unknown_sides.contains(side))
    }

    /// The side of each creature, where a mount has that of whoever is on it.
    pub fn allegiances(&self) -> Vec<Option<Side>> {
        let mut sides: Vec<_> = self.all_ids().map(|id| self.side(id)).collect();
        for id in self.ids_with_fled() {
            if let Some(mount) = self.state(id).carrier() {
                sides[mount.index()] = sides[mount.index()].or(self.side(id));
            }
        }
        sides
    }

    /// Whether both are fighters, of different sides.
    #[inline]
    pub fn are_foes(&self, one: Id, other: Id) -> bool {
        matches!((self.side(one), self.side(other)), (Some(one), Some(other)) if one != other)
    }

    pub fn find_side(&self, name: &str) -> Result<Side, InputError> {
        self.sides().find(|side| fold(self.side_name(*side)) == fold(name)).ok_or_else(|| {
            InputError::new(format!("no side here is called {}", excerpt(name)))
                .suggest(name, self.sides.iter().map(String::as_str))
        })
    }

    pub fn find(&self, name: &str) -> Result<Id, InputError> {
        let key = fold(name);
        self.ids_with_fled().find(|id| self.sheet(*id).key == key).ok_or_else(|| {
            InputError::new(format!("nobody here is called {}", excerpt(name)))
                .suggest(name, self.ids_with_fled().map(|id| self.name(id)))
        })
    }

    #[inline]
    pub fn add_to_tally(&mut self, id: Id, amount: u32) {
        let slot = self.slot_mut(id);
        slot.tally = slot.tally.saturating_add(amount).min(limits::TALLY);
    }

    /// Whether the tally is `threshold` or more.
    #[inline]
    pub fn tally_reaches(&self, id: Id, threshold: u32) -> bool {
        let (tally, watch) = (self.slot(id).tally, &self.watches[id.index()]);
        if tally >= threshold {
            AtomicSlack::narrow(&watch.down, tally - threshold);
        } else {
            AtomicSlack::narrow(&watch.up, threshold - tally - 1);
        }
        tally >= threshold
    }

    /// How many whole times `unit` goes into the tally less `spare`.
    pub fn tally_units(&self, id: Id, unit: u32, spare: u32) -> u32 {
        let unit = unit.max(1);
        let units = self.slot(id).tally.saturating_sub(spare) / unit;
        let least = units * unit + spare;
        if units > 0 {
            self.tally_reaches(id, least);
        }
        self.tally_reaches(id, least.saturating_add(unit));
        units
    }

    /// The exact tally. Reading it stops odds from reusing the outcome for any other tally, so
    /// prefer `tally_reaches`.
    #[inline]
    pub fn tally(&self, id: Id) -> u32 {
        self.watches[id.index()].close();
        self.slot(id).tally
    }

    /// Replaces the tally with what `change` makes of it.
    pub fn set_tally(&mut self, id: Id, change: impl FnOnce(u32) -> u32) {
        self.slot_mut(id).tally = change(self.tally(id));
    }

    #[inline]
    pub fn wounds(&self, id: Id) -> u32 {
        self.tally(id).saturating_add(self.state(id).harm())
    }

    /// The Wounds that it had in an `old` slot from the journal.
    #[inline]
    pub fn wounds_then(&self, id: Id, old: &Slot<S>) -> u32 {
        self.watches[id.index()].close();
        old.tally.saturating_add(old.state.harm())
    }
}

/// What tables and histories use to try things and take them back.
impl<F, S: Creature> Roster<F, S> {
    pub fn size(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn slot(&self, id: Id) -> &Slot<S> {
        &self.slots[id.index()]
    }

    #[inline]
    pub fn slot_mut(&mut self, id: Id) -> &mut Slot<S> {
        if self.latest[id.index()] <= self.floor {
            self.add_to_journal(id);
        }
        &mut self.slots[id.index()]
    }

    /// This isn't inlined, since a copy in every rule would push the rules out of the processor's cache.
    #[inline(never)]
    fn add_to_journal(&mut self, id: Id) {
        let previous = std::mem::replace(&mut self.latest[id.index()], self.journal.len() + 1);
        self.journal.push(JournalEntry { id, old: self.slots[id.index()], previous });
    }

    #[inline]
    pub fn mark(&mut self) -> Mark {
        self.floor = self.journal.len();
        Mark { entries: self.floor, scene: self.scene }
    }

    #[inline]
    pub fn rollback(&mut self, mark: Mark) {
        for change in self.journal.get(mark.entries..).unwrap_or_default().iter().rev() {
            self.slots[change.id.index()] = change.old;
            self.latest[change.id.index()] = change.previous;
        }
        self.journal.truncate(mark.entries);
        (self.scene, self.floor) = (mark.scene, self.journal.len());
    }

    /// Empties the journal. The changes so far become permanent, and every earlier mark is invalid.
    #[inline]
    pub fn clear_journal(&mut self) {
        self.update_indexes();
        self.journal.iter().for_each(|change| self.latest[change.id.index()] = 0);
        self.journal.clear();
        self.floor = 0;
    }

    /// Puts everyone back as they are in `start`, of which this began as a copy.
    pub fn reset(&mut self, start: &Self) {
        self.clear_journal();
        self.slots[..start.size()].copy_from_slice(&start.slots);
        for newcomer in &mut self.slots[start.size()..] {
            (newcomer.present, newcomer.fled) = (false, false);
        }
        self.scene = start.scene;
        self.indexes.clear();
        // Tactics look at these, so one fight's traits mustn't linger into the next.
        (self.has_traits, self.has_powers) = (start.has_traits, start.has_powers);
        // Statuses are only ever added, and a long simulation mustn't fill the memory with them.
        if self.statuses.len() > start.statuses.len() + 100_000 {
            self.statuses.clone_from(&start.statuses);
        }
    }

    /// Each slot that may have changed since `mark`, once, as it was then.
    #[inline]
    pub fn touched(&self, mark: Mark) -> impl Iterator<Item = (Id, &Slot<S>)> {
        let changes = self.journal.get(mark.entries..).unwrap_or_default().iter();
        changes
            .filter(move |change| change.previous <= mark.entries)
            .map(|change| (change.id, &change.old))
    }

    /// Each slot that differs from what it was at `mark`, as it was then.
    #[inline]
    pub fn changed(&self, mark: Mark) -> impl Iterator<Item = (Id, &Slot<S>)> {
        self.touched(mark).filter(|(id, old)| *old != self.slot(*id))
    }

    /// The slack of a tally since this was last called for it.
    pub fn take_slack(&mut self, id: Id) -> Slack {
        let AtomicSlack { down, up } = std::mem::take(&mut self.watches[id.index()]);
        Slack { down: down.into_inner(), up: up.into_inner() }
    }

    pub fn side_named(&mut self, name: &str) -> Side {
        let key = fold(name);
        let known = self.sides.iter().position(|side| fold(side) == key);
        Side(known.unwrap_or_else(|| {
            self.sides.push(name.to_owned());
            self.sides.len() - 1
        }) as u32)
    }

    /// Stores a stat block. Equal ones share a number, so that odds see equal slots.
    pub fn file_sheet(&mut self, sheet: Sheet<F>) -> Result<u32, KeyError> {
        let same = |known: &Arc<Sheet<F>>| {
            known.key == sheet.key && known.values == sheet.values && known.weapons == sheet.weapons
        };
        if let Some(known) = self.sheets.iter().rposition(same) {
            return Ok(known as u32);
        }
        let weight = self.weight + stat_block_weight(&sheet.values, &sheet.weapons);
        within_weight(weight)?;
        self.weight = weight;
        self.note_traits(&sheet);
        self.sheets.push(Arc::new(sheet));
        Ok(self.sheets.len() as u32 - 1)
    }

    fn note_traits(&mut self, sheet: &Sheet<F>) {
        self.has_traits |=
            sheet.traits.has_effects() || sheet.qualities.iter().any(Traits::has_effects);
        self.has_powers |= sheet.traits.powers();
    }

    pub(crate) fn sheet_count(&self) -> u32 {
        self.sheets.len() as u32
    }

    /// Puts a new reading of a stat block in the place of the old one.
    pub(crate) fn replace_sheet(&mut self, number: u32, sheet: Sheet<F>) {
        self.note_traits(&sheet);
        self.sheets[number as usize] = Arc::new(sheet);
    }

    pub fn sheet_numbered(&self, sheet: u32) -> Arc<Sheet<F>> {
        Arc::clone(&self.sheets[sheet as usize])
    }

    /// Makes room for one more creature, who is absent until its slot is filled.
    pub fn grow(&mut self, sheet: u32, state: impl FnOnce(Id) -> S) -> Id {
        let id = Id(self.slots.len() as u16);
        self.slots.push(Slot {
            state: state(id),
            tally: 0,
            sheet,
            status: Status::default(),
            present: false,
            hidden: false,
            fled: false,
            nerve: Default::default(),
        });
        self.indexes.clear();
        self.latest.push(0);
        self.watches.push(AtomicSlack::default());
        id
    }
}
