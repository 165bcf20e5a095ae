//! One simulated fight, and who is still in it.

use destrier_engine::command::Command;
use destrier_engine::{Attempt, Creature, Id, Roster, Ruleset, Side, play_step};
use destrier_notation::Prepared;

use super::sampler::Sampler;
use crate::outcome_counts::fights_for;

pub(crate) struct Trial<'a, R: Ruleset> {
    pub start: &'a R,
    pub fight: R,
    pub table: Sampler<'a>,
    pub sides: Sides,
    sides_at_start: Sides,
    /// The simulation's seed, and this trial's number.
    pub number: (u64, u64),
}

impl<'a, R: Ruleset> Trial<'a, R> {
    pub fn new(start: &'a R, by_tactics: bool) -> Self {
        let (fight, sides) = (start.clone(), Sides::of_all(start.roster()));
        Self {
            start,
            fight,
            table: Sampler::new(by_tactics),
            sides_at_start: sides.clone(),
            sides,
            number: (0, 0),
        }
    }

    pub fn restart(&mut self) {
        self.fight.roster_mut().reset(self.start.roster());
        self.sides.reset(&self.sides_at_start);
        self.table.jousts_winner = None;
    }

    /// Plays `commands` as one step.
    pub fn play(&mut self, commands: &[Command<R>], answers: &'a [Prepared]) -> Attempt {
        self.table.scripted.begin(answers);
        self.attempt(|fight, table| play_step(fight, table, commands))
    }

    /// Plays `step`, and takes it back unless it is done.
    #[inline]
    pub fn attempt(&mut self, step: impl FnOnce(&mut R, &mut Sampler<'a>) -> Attempt) -> Attempt {
        let before = self.fight.roster_mut().mark();
        step(&mut self.fight, &mut self.table)
            .inspect_err(|_| self.fight.roster_mut().rollback(before))?;
        let roster = self.fight.roster();
        for (id, old) in roster.touched(before) {
            if !old.stands_as(roster.slot(id)) {
                self.sides.update(roster, id);
            }
        }
        // The tactics look for neighbours next, which is quickest with nothing in the journal.
        self.fight.roster_mut().clear_journal();
        Ok(())
    }
}

/// The fighters who are not out, kept up as they change so that no turn looks at everyone.
#[derive(Clone, Default)]
pub(crate) struct Sides {
    /// The fighters of each side, in no order.
    pub fighters: Vec<Vec<Id>>,
    /// The fighters who need help.
    pub in_need: Vec<Id>,
    /// For each creature: its side and its place in that side's list.
    places: Vec<Option<(Side, usize)>>,
    sides_up: usize,
}

impl Sides {
    fn of_all<F, S: Creature>(roster: &Roster<F, S>) -> Self {
        let mut sides = Self::default();
        roster.all_ids().for_each(|id| sides.update(roster, id));
        sides
    }

    /// Copies `start` field by field, which reuses the lists' memory.
    fn reset(&mut self, start: &Self) {
        self.fighters.clone_from(&start.fighters);
        self.in_need.clone_from(&start.in_need);
        self.places.clone_from(&start.places);
        self.sides_up = start.sides_up;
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
            self.sides_up -= usize::from(fighters.is_empty());
            self.in_need.retain(|other| *other != id);
        }
        if let Some(side) = fights_for(roster, id) {
            let fighters = &mut self.fighters[side.index()];
            self.sides_up += usize::from(fighters.is_empty());
            self.places[id.index()] = Some((side, fighters.len()));
            fighters.push(id);
            self.in_need.extend(roster.state(id).needs_help().then_some(id));
        }
    }

    /// Returns the side that `id` is still fighting for.
    #[inline]
    pub fn of(&self, id: Id) -> Option<Side> {
        self.places[id.index()].map(|(side, _)| side)
    }

    #[inline]
    pub fn is_decided(&self) -> bool {
        self.sides_up <= 1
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
