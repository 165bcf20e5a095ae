//! Creatures as files, `add`, `set` and `remove` place them, and as `export` writes them.

mod put;

use std::sync::Arc;

use destrier_engine::command::{OptionSets, options_set};
use destrier_engine::forms::{Kind, Values, values};
use destrier_engine::traits::{Traits, UNLOADED};
use destrier_engine::{KeyError, Placing, RosterOf, flag_words};
use serde_json::Value;

use crate::figures::{Figures, UNARMED};
use crate::options::Options;
use crate::plane::{Ground, Piece};
use crate::prelude::*;
use crate::rules::{blood, hold, way};
use crate::state::State;
use put::{NOTHING, put_track};

impl Placing for Fight {
    fn new(
        mut roster: RosterOf<Self>,
        options: &Values,
        field: &Values,
        _: &[&Values],
    ) -> Result<Self, KeyError> {
        let option_sets = OptionSets::new(options, Options::read(options)?);
        let ground = Arc::new(Ground::read(field)?);
        let traits_of =
            |piece: &Piece| roster.ground_traits(piece.traits.iter().map(String::as_str));
        let ground_traits = ground.pieces().iter().map(traits_of).collect();
        Ok(Self { roster, option_sets, ground, ground_traits })
    }

    fn read_figures(
        kind: Kind,
        values: &Values,
        _: &Traits,
        arms: &[(&Values, &Traits)],
    ) -> Result<Figures, KeyError> {
        Figures::read(kind, values, arms)
    }

    fn changed_options(&self) -> Values {
        options_set(self)
    }

    fn option_set(&self, number: u16) -> &Values {
        self.option_sets.values(number)
    }

    fn file_options(&mut self, options: &Values) -> Result<u16, KeyError> {
        self.option_sets.file(options, Options::read(options)?)
    }

    fn fresh(_: Id, figures: &Figures) -> State {
        State { holds: figures.first_weapon(), ..State::default() }
    }

    fn put(&mut self, table: &mut impl Table, id: Id, key: &str, value: &Value) -> Attempt {
        put::put(self, table, id, key, value)
    }

    fn check_first_place(&self, table: &mut impl Table, id: Id) -> Attempt {
        match self.state(id) {
            State { rider: Some(_), .. } | State { is_behind: true, .. } => Ok(()),
            state => way::may_stand(self, table, id, state.at),
        }
    }

    fn placing(&self, id: Id) -> Values {
        let (state, figures) = (self.state(id), self.figures(id));
        let holds =
            (state.holds != figures.first_weapon()).then(|| self.held(id).unwrap_or(NOTHING));
        let unloaded: Vec<_> = figures.unloaded(state.unloaded).map(|bow| &*bow.name).collect();
        let seat = if state.is_behind { "aboard" } else { "rides" };
        let mut keys = vec![("at", state.at.to_value())];
        keys.extend(Harm::ALL.map(|harm| (harm.word(), state.track.of(harm).into())));
        keys.extend([
            (
                "conditions",
                (!state.conditions.is_empty()).then(|| flag_words(state.conditions)).into(),
            ),
            (seat, state.mount.map(|mount| self.name(mount)).into()),
            ("spurs", Some(state.spurs).filter(|spurs| *spurs > 0).into()),
            ("anywhere", self.ground.closed_at(state.at).map(|_| true).into()),
            ("faces", state.faces.map(|foe| self.name(foe)).into()),
            ("held_by", hold::holder(self, id).map(|holder| self.name(holder)).into()),
            ("holds", holds.into()),
            (UNLOADED.name, (!unloaded.is_empty()).then_some(unloaded).into()),
            ("reloading", Some(state.reloading).filter(|actions| *actions > 0).into()),
            ("gait", (state.gait != Gait::Standing).then(|| state.gait.word()).into()),
            ("blood", blood::left(self, id).filter(|_| state.blood_spent > 0).into()),
            (
                "raised",
                (state.raised != [0; 3])
                    .then(|| {
                        values(Physical::WORDS.iter().copied().zip(state.raised.map(Value::from)))
                    })
                    .into(),
            ),
            ("willpower_spent", Some(state.willpower_spent).filter(|spent| *spent > 0).into()),
        ]);
        values(keys.into_iter().filter(|(_, value)| !Value::is_null(value)))
    }

    /// Fits the state to new stats, keeping the weapon in hand and the harm as far as they allow.
    fn refit(&mut self, table: &mut impl Table, id: Id, old: &Figures) -> Attempt {
        let (figures, mut state) = (self.figures(id), *self.state(id));
        let had_a_weapon = old.first_weapon() != UNARMED;
        let kept = figures.weapon_named(&old.weapon(state.holds).name).filter(|_| had_a_weapon);
        let (holds, pool) =
            (kept.unwrap_or(figures.first_weapon()), figures.blood_pool.unwrap_or(0));
        let unloaded =
            old.unloaded(state.unloaded).filter_map(|bow| figures.weapon_named(&bow.name));
        let unloaded = unloaded.fold(0, |bits, place| bits | figures.weapon(place).load_bit);
        let is_reloading = unloaded & figures.weapon(holds).load_bit != 0;
        self.state_mut(id).unloaded = unloaded;
        self.state_mut(id).reloading = if is_reloading { state.reloading } else { 0 };
        self.state_mut(id).blood_spent = state.blood_spent.min(pool);
        self.state_mut(id).holds = holds;
        state.track.reduce_to(self.figures(id).boxes());
        put_track(self, table, id, state.track)
    }

    /// `set A willpower 4` leaves 4 points, whatever had been spent.
    fn figure_set(&mut self, id: Id, key: &str) {
        if key == "willpower" {
            self.state_mut(id).willpower_spent = 0;
        }
    }

    fn withdraw(&mut self, _: &mut impl Table, id: Id) -> Attempt {
        let is_horse = self.is_mount(id);
        self.all_on(id).filter(|one| is_horse || *one == id).for_each(|one| self.unseat(one));
        self.forget(id);
        Ok(())
    }

    fn part_from_others(&mut self, _: &mut impl Table, id: Id) -> Attempt {
        self.forget(id);
        self.update(id, |state| {
            (state.last_mount, state.faces, state.held_by, state.gait) = Default::default();
            state.conditions.remove(Conditions::EXPOSED);
        });
        Ok(())
    }
}

impl Fight {
    /// Clears everyone's references to `id` as the foe faced, the holder or the last mount.
    fn forget(&mut self, id: Id) {
        for other in self.roster.all_ids() {
            self.update(other, |state| {
                state.last_mount = state.last_mount.filter(|horse| *horse != id);
                state.faces = state.faces.filter(|foe| *foe != id);
                state.held_by = state.held_by.filter(|holder| *holder != id);
            });
        }
    }
}
