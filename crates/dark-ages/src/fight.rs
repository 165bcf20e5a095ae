//! The fight, and the short questions that every rule asks of it.

use std::sync::Arc;

use destrier_engine::command::{OptionSets, RestLength};
use destrier_engine::traits::GroundTraits;
use destrier_engine::{Initiative, Joust, Point, Roster, RosterOf, Rulebook};

use crate::action::Action;
use crate::book;
use crate::figures::{Figures, UNARMED};
use crate::options::Options;
use crate::plane::{self, Ground, Vector};
use crate::prelude::*;
use crate::rules::{initiative, joust, rest, round};
use crate::state::{Ride, State};
use crate::weapon::Weapon;

/// A fight by the Dark Ages rules.
#[derive(Debug, Clone)]
pub struct Fight {
    pub(crate) roster: Roster<Figures, State>,
    pub(crate) option_sets: OptionSets<Options>,
    pub(crate) ground: Arc<Ground>,
    /// The traits that each piece of terrain gives.
    pub(crate) ground_traits: Arc<[GroundTraits]>,
}

/// Whoever answers the questions of these rules.
pub trait Table: destrier_engine::Table<Fight> {}

impl<T: destrier_engine::Table<Fight>> Table for T {}

impl Fight {
    /// Returns the options in force, which `set option` can change.
    #[inline]
    pub(crate) fn options(&self) -> &Options {
        self.option_sets.in_force(&self.roster.scene)
    }

    /// Applies `change`, and leaves the journal alone if the state stays the same.
    pub(crate) fn update(&mut self, id: Id, change: impl FnOnce(&mut State)) {
        let mut state = *self.state(id);
        change(&mut state);
        if state != *self.state(id) {
            *self.state_mut(id) = state;
        }
    }

    #[inline]
    pub(crate) fn is(&self, id: Id, condition: Conditions) -> bool {
        self.state(id).is(condition)
    }

    #[inline]
    pub(crate) fn mount_of(&self, id: Id) -> Option<Id> {
        self.state(id).mount
    }

    /// Returns the horse that moves when `id` does: its mount, or itself.
    #[inline]
    pub(crate) fn horse_of(&self, id: Id) -> Option<Id> {
        self.mount_of(id).or_else(|| self.is_mount(id).then_some(id))
    }

    #[inline]
    pub(crate) fn gait_of(&self, id: Id) -> Gait {
        self.state(self.mount_of(id).unwrap_or(id)).gait
    }

    #[inline]
    pub(crate) fn yards_between(&self, one: Id, other: Id) -> u32 {
        plane::yards_between(self.state(one).at, self.state(other).at)
    }

    /// Returns the nearest foe within `yards` who is still fighting and isn't hidden.
    pub(crate) fn nearest_foe(&self, who: Id, yards: u32) -> Option<Id> {
        let (roster, at) = (&self.roster, self.state(who).at);
        let mut nearest = ((f64::from(yards) + 0.5).powi(2), None);
        roster.for_each_fighter_within(at.square(yards), roster.side(who), |id, _, state| {
            let step = Vector::between(at, state.at);
            if step.dot(step) < nearest.0 {
                nearest = (step.dot(step), Some(id));
            }
        });
        nearest.1
    }

    /// Returns a Physical Attribute, including the dots that blood has added.
    #[inline]
    pub(crate) fn attribute(&self, id: Id, attribute: Physical) -> i16 {
        let Figures { strength, dexterity, stamina, .. } = *self.figures(id);
        [strength, dexterity, stamina][attribute as usize]
            + i16::from(self.state(id).raised[attribute as usize])
    }

    /// Returns the weapon in hand, which is `Unarmed` for empty hands.
    #[inline]
    pub(crate) fn in_hand(&self, id: Id) -> &Weapon {
        self.figures(id).weapon(self.state(id).holds)
    }

    /// Returns the name of the weapon in hand, if there is one.
    pub(crate) fn held(&self, id: Id) -> Option<&str> {
        (self.state(id).holds != UNARMED).then(|| self.in_hand(id).name.as_str())
    }

    /// Has `id` hold the weapon at `place`, which ends any reloading of another.
    pub(crate) fn take_up(&mut self, id: Id, place: u8) {
        let state = self.state_mut(id);
        if state.holds != place {
            (state.holds, state.reloading) = (place, 0);
        }
    }

    /// Returns a horse, its rider and its passenger, given any of them. Someone on foot is alone.
    #[inline]
    pub(crate) fn all_on(&self, id: Id) -> impl Iterator<Item = Id> + use<> {
        let body = self.mount_of(id).unwrap_or(id);
        let State { rider, passenger, .. } = *self.state(body);
        [Some(body), rider, passenger].into_iter().flatten()
    }

    /// Returns the horse whose reins `id` holds.
    #[inline]
    pub(crate) fn reins_of(&self, id: Id) -> Option<Id> {
        let state = self.state(id);
        state.mount.filter(|_| !state.is_behind)
    }

    /// Puts `id` at a place, along with its mount and everyone on that mount.
    pub(crate) fn relocate(&mut self, id: Id, at: Point) {
        for id in self.all_on(id) {
            self.state_mut(id).at = at;
        }
    }

    /// Puts a fighter who is on foot on a loose horse, where the horse stands.
    pub(crate) fn seat(&mut self, rider: Id, mount: Id) {
        let horse = self.state_mut(mount);
        (horse.rider, horse.gait) = (Some(rider), Gait::Standing);
        let at = horse.at;
        let rider = self.state_mut(rider);
        // Yards ridden on another horse count toward neither this one's charge nor its move.
        if rider.last_mount != Some(mount) {
            rider.turn.ride = Ride::default();
        }
        rider.turn.ride.run = 0;
        (rider.mount, rider.last_mount, rider.at) = (Some(mount), None, at);
        rider.conditions.remove(Conditions::PRONE);
    }

    /// Puts a fighter who is on foot behind the saddle of a horse that has no passenger.
    pub(crate) fn seat_behind(&mut self, passenger: Id, mount: Id) {
        self.state_mut(mount).passenger = Some(passenger);
        let at = self.state(mount).at;
        let state = self.state_mut(passenger);
        (state.mount, state.is_behind, state.last_mount, state.at) = (Some(mount), true, None, at);
        state.turn.ride = Ride::default();
        state.conditions.remove(Conditions::PRONE);
    }

    /// Parts a rider or a passenger from his mount, if he has one.
    pub(crate) fn unseat(&mut self, rider: Id) {
        let Some(mount) = self.mount_of(rider) else { return };
        let rider = self.state_mut(rider);
        (rider.mount, rider.last_mount) = (None, Some(mount));
        rider.turn.spurred_yards = 0;
        let was_behind = std::mem::take(&mut rider.is_behind);
        let horse = self.state_mut(mount);
        match was_behind {
            true => horse.passenger = None,
            false => (horse.rider, horse.gait) = (None, Gait::Standing),
        }
    }
}

impl Rules for Fight {
    type Pool = destrier_dice::d10::Pool;
    type Figures = Figures;
    type State = State;
    type Action = Action;

    const BOOK: &'static Rulebook = &book::BOOK;

    #[inline]
    fn roster(&self) -> &RosterOf<Self> {
        &self.roster
    }

    #[inline]
    fn roster_mut(&mut self) -> &mut RosterOf<Self> {
        &mut self.roster
    }

    fn act(&mut self, table: &mut impl Table, who: Id, action: &Action) -> Attempt {
        action.0.play(self, table, who)
    }

    fn named_in(action: &Action) -> Option<Id> {
        action.0.named()
    }

    fn joust(&mut self, table: &mut impl Table, joust: Joust) -> Attempt<[u8; 2]> {
        joust::joust(self, table, joust)
    }

    fn may_joust(&self, table: &mut impl Table, rider: Id) -> Attempt {
        joust::may_enter(self, table, rider).map(drop)
    }

    fn roll_initiative(&mut self, table: &mut impl Table, how: Initiative) -> Attempt {
        initiative::roll(self, table, how.only)
    }

    fn next_round(&mut self, table: &mut impl Table) -> Attempt {
        round::next_round(self, table);
        Ok(())
    }

    fn end_fight(&mut self, _: &mut impl Table) -> Attempt {
        round::end_fight(self);
        Ok(())
    }

    fn rest(&mut self, table: &mut impl Table, who: Id, length: RestLength) {
        rest::rest(self, table, who, length);
    }
}
