//! One simulated fight, and who is still in it.

use destrier_core::command::Command;
use destrier_core::{Creature, Id, Prepared, Roster, Ruleset, Side, Step};
use destrier_dice::Stream;

use super::sampler::Sampler;
use crate::census::fights_for;
use crate::standing::Standing;

pub(super) struct Trial<'a, R: Ruleset> {
    pub start: &'a R,
    pub fight: R,
    pub table: Sampler<'a>,
    pub sides: Sides,
}

impl<'a, R: Ruleset> Trial<'a, R> {
    pub fn new(start: &'a R, lenient: bool) -> Self {
        let table = Sampler {
            dice: Stream::new(0, 0, ""),
            standing: Standing::default(),
            forced: false,
            lenient,
        };
        Self { start, fight: start.clone(), table, sides: Sides::default() }
    }

    pub fn begin(&mut self, seed: u64, number: u64) {
        self.table.dice = Stream::new(seed, number, "");
        let (roster, start) = (self.fight.roster_mut(), self.start.roster());
        start.all_ids().for_each(|id| *roster.slot_mut(id) = *start.slot(id));
        roster.scene = start.scene;
        self.sides.begin(start);
    }

    #[inline]
    pub fn play(&mut self, command: &Command<R>, answers: &'a [Prepared]) -> Step {
        self.table.standing.begin(answers);
        self.table.forced = command.forced;
        self.fight.roster_mut().forget();
        let before = self.fight.roster_mut().mark();
        let step = command.play(&mut self.fight, &mut self.table);
        let roster = self.fight.roster_mut();
        if step.is_err() {
            roster.rollback(before);
        }
        for (id, old) in roster.touched(before) {
            if !old.stands_as(roster.slot(id)) {
                self.sides.update(roster, id);
            }
        }
        step
    }
}

/// The fighters who are not out, kept up as they change so that no turn looks at the whole cast.
#[derive(Default)]
pub(super) struct Sides {
    /// For each side, in no order.
    pub fighters: Vec<Vec<Id>>,
    /// Those of them who need help.
    pub in_need: Vec<Id>,
    /// For each creature: its side and its place in that side's list.
    places: Vec<Option<(Side, usize)>>,
    standing: usize,
}

impl Sides {
    fn begin<F, S: Creature>(&mut self, roster: &Roster<F, S>) {
        self.fighters.iter_mut().for_each(Vec::clear);
        self.in_need.clear();
        self.places.clear();
        self.standing = 0;
        roster.all_ids().for_each(|id| self.update(roster, id));
    }

    fn update<F, S: Creature>(&mut self, roster: &Roster<F, S>, id: Id) {
        self.places.resize(roster.size(), None);
        self.fighters.resize_with(roster.side_count(), Vec::new);
        if let Some((side, place)) = self.places[id.index()].take() {
            let fighters = &mut self.fighters[side.index()];
            fighters.swap_remove(place);
            if let Some(moved) = fighters.get(place) {
                self.places[moved.index()] = Some((side, place));
            }
            self.standing -= usize::from(fighters.is_empty());
            self.in_need.retain(|other| *other != id);
        }
        if let Some(side) = fights_for(roster, id) {
            let fighters = &mut self.fighters[side.index()];
            self.standing += usize::from(fighters.is_empty());
            self.places[id.index()] = Some((side, fighters.len()));
            fighters.push(id);
            self.in_need.extend(roster.state(id).needs_help().then_some(id));
        }
    }

    /// The side that `id` is still fighting for.
    #[inline]
    pub fn of(&self, id: Id) -> Option<Side> {
        self.places[id.index()].map(|(side, _)| side)
    }

    #[inline]
    pub fn is_decided(&self) -> bool {
        self.standing <= 1
    }

    pub fn winner(&self) -> Option<Side> {
        self.fighters
            .iter()
            .flatten()
            .next()
            .and_then(|id| self.of(*id))
            .filter(|_| self.is_decided())
    }
}
