//! The order of play in a simulated fight.

use std::cmp::Reverse;

use destrier_engine::units::Unit;
use destrier_engine::{Id, Ruleset};

use super::trial::Trial;

#[derive(Default)]
pub(super) struct Order {
    /// Each fighter's slot, with its initiative and the lot that breaks a tie.
    slots: Vec<(Reverse<i32>, u32, Id)>,
    unit_lots: Vec<Option<u32>>,
    /// For each side, the slots that its fighters share.
    shared: Vec<SharedSlots>,
}

#[derive(Default)]
struct SharedSlots {
    /// The fighters who have yet to act in this round, the next of them last.
    waiting: Vec<Id>,
    /// How many of the side's first slots had been taken before this round was picked up.
    spent: usize,
}

impl Order {
    /// Draws the lots that break ties for the whole of a fight.
    pub fn draw_lots<R: Ruleset>(&mut self, trial: &mut Trial<'_, R>) {
        let (roster, dice) = (trial.fight.roster(), &mut trial.table.dice);
        let fighters = roster.ids().filter(|id| roster.side(*id).is_some());
        self.slots.clear();
        self.unit_lots.clear();
        for id in fighters {
            let mut lot = dice.below(u32::MAX);
            // A unit draws one lot, so that a tie doesn't split it.
            if let Some(unit) = roster.unit(id).map(Unit::index) {
                self.unit_lots.resize(self.unit_lots.len().max(unit + 1), None);
                lot = *self.unit_lots[unit].get_or_insert(lot);
            }
            self.slots.push((Reverse(0), lot, id));
        }
        self.shared.resize_with(roster.side_count(), SharedSlots::default);
    }

    /// Begins a round, or picks one up in which some have acted and `done` has just finished. It
    /// returns the number of slots.
    pub fn begin_round<R: Ruleset>(&mut self, fight: &R, done: Option<Id>) -> usize {
        // An injury can change someone's place. Sorting what is already sorted is one pass.
        self.slots.iter_mut().for_each(|(place, _, id)| *place = Reverse(fight.initiative(*id)));
        self.slots.sort_unstable();
        for side in &mut self.shared {
            side.waiting.clear();
            side.spent = 0;
        }
        let roster = fight.roster();
        for id in self.slots.iter().rev().map(|(.., id)| *id) {
            let Some(side) = roster.side(id).filter(|_| fight.shares_its_slot(id)) else {
                continue;
            };
            let side = &mut self.shared[side.index()];
            if Some(id) == done || (fight.has_had_turn(id) && !roster.is_in_turn(id)) {
                side.spent += 1;
            } else {
                side.waiting.push(id);
            }
        }
        self.slots.len()
    }

    /// Returns who acts in the `nth` slot. Where a side shares its slots, those who are still fighting
    /// take the earliest of them, as they would at the table.
    #[inline]
    pub fn taker<R: Ruleset>(&mut self, trial: &Trial<'_, R>, nth: usize) -> Option<Id> {
        let (fight, (.., owner)) = (&trial.fight, self.slots[nth]);
        if !fight.shares_its_slot(owner) {
            return Some(owner);
        }
        let side = &mut self.shared[fight.roster().side(owner)?.index()];
        if side.spent > 0 {
            side.spent -= 1;
            return None;
        }
        let may_act = |id: &Id| trial.sides.of(*id).is_some() && fight.shares_its_slot(*id);
        std::iter::from_fn(|| side.waiting.pop()).find(may_act)
    }
}
