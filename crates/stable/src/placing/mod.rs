//! Creatures as files, `add`, `set` and `remove` place them, and as `export` writes them.

mod injuries;
mod put;
mod weapons;

use std::sync::Arc;

use destrier_engine::command::{OptionSets, options_set};
use destrier_engine::forms::{Kind, Values, values};
use destrier_engine::traits::Traits;
use destrier_engine::{InputError, KeyError, Placing, RosterOf, flag_words};
use serde_json::{Value, json};

use crate::field::Field;
use crate::figures::{Figures, Nature, Platform};
use crate::forms::MOST_WOUNDS;
use crate::options::InForce;
use crate::prelude::*;
use crate::rules::gm::reassess;
use crate::rules::injury::OwnRow;
use crate::rules::{charge, collapse, harm, initiative, maneuver, story};
use crate::state::{State, WeaponSet};

impl Placing for Fight {
    fn new(
        mut roster: RosterOf<Self>,
        options: &Values,
        field: &Values,
        criticals: &[&Values],
    ) -> Result<Self, KeyError> {
        Ok(Self {
            option_sets: OptionSets::new(options, InForce::read(options)?),
            field: Arc::new(Field::read(field, &mut roster)?),
            own_injuries: criticals.iter().map(|row| OwnRow::read(&mut roster, row)).collect(),
            given: Given::ALL.map(|given| roster.word(given.word())),
            roster,
        })
    }

    fn read_figures(
        kind: Kind,
        values: &Values,
        traits: &Traits,
        arms: &[(&Values, &Traits)],
    ) -> Result<Figures, KeyError> {
        Figures::read(kind, values, traits, arms)
    }

    fn check_options(&self) -> Result<(), KeyError> {
        story::must_name_sides(self)
    }

    fn changed_options(&self) -> Values {
        let points = story::points(self)
            .map(|sides| values(sides.map(|(side, points)| (side, points.into()))));
        let points = values(points.map(|points| ("story_points", points.into())));
        options_set(self).into_iter().chain(points).collect()
    }

    fn option_set(&self, number: u16) -> &Values {
        self.option_sets.values(number)
    }

    fn file_options(&mut self, options: &Values) -> Result<u16, KeyError> {
        self.option_sets.file(options, InForce::read(options)?)
    }

    fn option_changed(&mut self, table: &mut impl Table, key: &str) -> Attempt {
        match key {
            "story_points" => {
                self.roster.scene.points_passed = 0;
                self.check_options().map_err(|error| table.fail(InputError::new(error.message)))
            }
            "out_at" => {
                let on_the_edge = self.roster.ids().filter(|id| is_at_a_threshold(self, *id));
                on_the_edge
                    .collect::<Vec<_>>()
                    .into_iter()
                    .try_for_each(|id| reassess(self, table, id))
            }
            _ => Ok(()),
        }
    }

    fn fresh(id: Id, figures: &Figures) -> State {
        State::fresh(id, figures)
    }

    fn put(&mut self, table: &mut impl Table, id: Id, key: &str, value: &Value) -> Attempt {
        put::put(self, table, id, key, value)
    }

    /// The keys that would put a newcomer as `who` now is, but for what belongs to one turn.
    fn placing(&self, who: Id) -> Values {
        let (state, figures) = (self.state(who), self.figures(who));
        let name = |id| self.name(id);
        let mut conditions = state.conditions;
        conditions
            .set(Conditions::IMMOBILIZED, state.is(Conditions::IMMOBILIZED) || state.ensnared > 0);
        // The file names a rider in place of his mount wherever it can.
        let speaker = |body| self.rider(body).unwrap_or(body);
        let first = self.bodies(who).map(speaker).min();
        let engaged = first.filter(|first| *first != who && speaker(self.body(who)) == who);
        let keys = [
            ("at", self.field.place(self.zone(who))),
            ("wounds", json!(self.roster.wounds(who).min(MOST_WOUNDS))),
            ("strain", json!((figures.nature == Nature::Hero).then_some(state.strain))),
            ("conditions", json!(flag_words(conditions))),
            ("ensnared", json!((state.ensnared > 0).then_some(state.ensnared))),
            ("rides", json!(state.rides().map(name))),
            ("aboard", json!(state.aboard().map(name))),
            ("engaged", json!(engaged.map(name))),
            ("spurs", json!((state.spurs > 0).then_some(state.spurs))),
            ("loose", json!((state.loose > 0).then_some(state.loose))),
            ("line", json!(state.line)),
            ("cause", json!(state.cause.map(name))),
            ("aim", json!((state.aim > 0).then_some(state.aim))),
            ("gait", json!((state.gait != Gait::Standing).then(|| state.gait.word()))),
            ("landed", json!((figures.flying && !state.aloft).then_some(true))),
            ("resting", json!(charge::is_resting(self, who).then_some(true))),
        ];
        let keys =
            keys.into_iter().chain(injuries::placing(state)).chain(weapons::placing(self, who));
        // Injuries bring conditions with them, which the GM may have taken away.
        let is_overruled = |key| key == "conditions" && !state.criticals.is_empty();
        let is_blank = |value: &Value| value.is_null() || *value == json!([]);
        values(keys.filter(|(key, value)| !is_blank(value) || is_overruled(*key)))
    }

    fn refit(&mut self, table: &mut impl Table, who: Id, old: &Figures) -> Attempt {
        let (new, state) = (self.figures(who), *self.state(who));
        let thresholds = |of: &Figures| (of.nature, of.count, of.wound_points, of.strain_points);
        let (same_thresholds, nature, platform) =
            (thresholds(new) == thresholds(old), new.nature, new.platform);
        let aloft =
            if new.flying == old.flying { state.aloft } else { new.flying && !state.is_out() };
        *self.state_mut(who) = State { aloft, ..rearmed(state, old, new) };
        if platform == Platform::None && old.platform != Platform::None {
            for crew in self.aboard(who).collect::<Vec<_>>() {
                maneuver::change_seat(self, crew, Seat::Ground);
            }
        }
        if !same_thresholds {
            let state = self.state_mut(who);
            state.fallen = 0;
            let strain = if nature == Nature::Hero { 0 } else { std::mem::take(&mut state.strain) };
            self.roster.add_to_tally(who, strain.into());
            reassess(self, table, who)?;
        }
        // A harness may have been all that kept a rider who is out in the saddle.
        self.rider(who).map_or(Ok(()), |rider| harm::aftermath(self, table, rider))
    }

    fn part_from_others(&mut self, _: &mut impl Table, who: Id) -> Attempt {
        if self.state(who).seat == Seat::Ground {
            self.disengage(who);
        }
        collapse::unpin(self, who);
        self.state_mut(who).cause = None;
        forget_as_a_cause(self, who);
        Ok(())
    }

    /// Clears every link to `who`. Anyone on it is left standing in its engagement.
    fn withdraw(&mut self, _: &mut impl Table, who: Id) -> Attempt {
        let left_behind = initiative::left_behind(self, who);
        for passenger in self.passengers(who).chain([who]).collect::<Vec<_>>() {
            maneuver::change_seat(self, passenger, Seat::Ground);
        }
        collapse::raise(self, who);
        self.disengage(who);
        forget_as_a_cause(self, who);
        *self.state_mut(who) = left_behind;
        Ok(())
    }
}

/// Nobody runs from `who` any longer, or lies under it.
fn forget_as_a_cause(fight: &mut Fight, who: Id) {
    for id in fight.roster.all_ids() {
        if fight.state(id).cause == Some(who) {
            collapse::unpin(fight, id);
            fight.state_mut(id).cause = None;
        }
    }
}

/// Whether `out_at` decides if `who`, or a member of it, is out.
fn is_at_a_threshold(fight: &Fight, who: Id) -> bool {
    let (figures, wounds) = (fight.figures(who), fight.roster.wounds(who));
    let by_strain =
        figures.nature == Nature::Hero && fight.state(who).strain == figures.strain_points;
    !figures.is_mount()
        && (by_strain || (wounds > 0 && wounds.is_multiple_of(figures.wound_points.into())))
}

/// `state`, with each weapon that is still carried in its new slot.
fn rearmed(state: State, old: &Figures, new: &Figures) -> State {
    let moved = |slot: u8| {
        let key = old.weapon(slot)?.key;
        new.slots_of(key).nth(old.slots_of(key).position(|twin| twin == slot)?)
    };
    let all_moved = |set: WeaponSet| set.slots().filter_map(moved).collect::<WeaponSet>();
    let broken = all_moved(state.broken);
    let is_same =
        new.arms.len() == old.arms.len() && old.slots().all(|(slot, _)| moved(slot) == Some(slot));
    let first = || new.in_hand(0).filter(|slot| !is_same && !broken.has(*slot));
    State {
        holds: state.holds.and_then(moved).or_else(first),
        broken,
        unloaded: all_moved(state.unloaded),
        loading: moved(state.loading.0)
            .filter(|_| state.loading.1 > 0)
            .map_or((0, 0), |slot| (slot, state.loading.1)),
        ..state
    }
}
