//! A fight, and the short questions that every rule asks of it.

use std::sync::Arc;

use destrier_engine::command::{OptionSets, RestLength};
use destrier_engine::traits::Word;
use destrier_engine::{Initiative, Joust, RosterOf, Rulebook};

use crate::action::Action;
use crate::book;
use crate::field::Field;
use crate::figures::Figures;
use crate::options::{InForce, Options};
use crate::prelude::*;
use crate::rules::injury::OwnRow;
use crate::rules::story::StoryPoints;
use crate::rules::{initiative, joust, rest, round};
use crate::state::State;
use crate::weapon::Weapon;

/// A fight by The Stable.
#[derive(Debug, Clone)]
pub struct Fight {
    pub(crate) roster: RosterOf<Self>,
    pub(crate) option_sets: OptionSets<InForce>,
    pub(crate) field: Arc<Field>,
    pub(crate) own_injuries: Arc<[OwnRow]>,
    /// The glossary's word for each trait in `Given`.
    pub(crate) given: [Word; Given::ALL.len()],
}

/// Whoever answers the questions of these rules.
pub trait Table: destrier_engine::Table<Fight> {}

impl<T: destrier_engine::Table<Fight>> Table for T {}

impl Fight {
    /// The options now in force, which `set option` can change.
    #[inline]
    pub(crate) fn options(&self) -> &Options {
        &self.option_sets.in_force(&self.roster.scene).options
    }

    pub(crate) fn story(&self) -> Option<&StoryPoints> {
        self.option_sets.in_force(&self.roster.scene).story.as_deref()
    }

    /// Whether `id` is in any of `conditions`.
    #[inline]
    pub(crate) fn is(&self, id: Id, conditions: Conditions) -> bool {
        self.state(id).is(conditions)
    }

    /// Whether `id` is immobilized, either by the condition or by being Hobbled.
    #[inline]
    pub(crate) fn is_immobilized(&self, id: Id) -> bool {
        self.state(id).is_immobilized() || self.power(id, Power::Hobbled) > 0
    }

    /// The mount whose rider `id` is.
    #[inline]
    pub(crate) fn mount_of(&self, id: Id) -> Option<Id> {
        self.state(id).rides()
    }

    /// The weapon in hand, with its slot.
    #[inline]
    pub(crate) fn held(&self, id: Id) -> Option<(u8, &Weapon)> {
        let slot = self.state(id).holds?;
        Some((slot, self.figures(id).weapon(slot)?))
    }
}

impl Rules for Fight {
    type Pool = destrier_dice::narrative::Pool;
    type Figures = Figures;
    type State = State;
    type Action = Action;

    const BOOK: &'static Rulebook = &book::BOOK;

    fn roster(&self) -> &RosterOf<Self> {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut RosterOf<Self> {
        &mut self.roster
    }

    fn act(&mut self, table: &mut impl Table, who: Id, action: &Action) -> Attempt {
        action.play(self, table, who)
    }

    fn named_in(action: &Action) -> Option<Id> {
        action.other()
    }

    fn joust(&mut self, table: &mut impl Table, joust: Joust) -> Attempt<[u8; 2]> {
        joust::joust(self, table, joust)
    }

    fn may_joust(&self, table: &mut impl Table, rider: Id) -> Attempt {
        joust::may_enter(self, table, rider).map(drop)
    }

    fn roll_initiative(&mut self, table: &mut impl Table, how: Initiative) -> Attempt {
        initiative::roll(self, table, how)
    }

    fn next_round(&mut self, table: &mut impl Table) -> Attempt {
        round::next_round(self, table)
    }

    fn end_fight(&mut self, table: &mut impl Table) -> Attempt {
        round::end_fight(self, table)
    }

    fn rest(&mut self, table: &mut impl Table, who: Id, length: RestLength) {
        rest::rest(self, table, who, length);
    }
}
