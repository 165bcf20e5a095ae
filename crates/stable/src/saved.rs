//! A creature's state as saved fights hold it.
//!
//! This is a file format: it may gain fields with defaults, and change in no other way. Creatures
//! are given by their number in the fight, and weapons by their place in the creature's list.

use destrier_engine::saved::optional;
use destrier_engine::{Id, Rules, Saving, flag_words, flags_named, limits, sparse};

use crate::Fight;
use crate::figures::Figures;
use crate::forms::MOST_MINIONS;
use crate::rules::injury::Criticals;
use crate::rules::maneuver::MOST_AIM;
use crate::rules::turn::MOST_MANEUVERS;
use crate::state::{Conditions, Gait, Initiative, RunUp, Seat, State, Turn, WeaponSet};

sparse! {
    Saved {
        zone: i32,
        rides: Option<usize>,
        aboard: Option<usize>,
        /// The next in its engagement, or of those on its mount; itself where it is alone.
        next: Option<usize>,
        first_passenger: Option<usize>,
        /// Whom it runs from, or lies under.
        cause: Option<usize>,
        conditions: Vec<String>,
        marks: Vec<String>,
        gait: Option<String>,
        /// Whether a mount that can fly is on the ground.
        landed: bool,
        spurs: u8,
        loose: u16,
        line: Option<bool>,
        /// The initiative roll's Successes and Boons.
        initiative: Option<(i8, i8)>,
        strain: u16,
        members_lost: u16,
        criticals: Vec<u8>,
        next_check_banes: u8,
        next_check_difficulty: u8,
        dying_rounds: u8,
        ensnared_rounds: u8,
        holds: Option<u8>,
        broken: Vec<u8>,
        unloaded: Vec<u8>,
        loading: u8,
        reloads_done: u8,
        aim: u8,
        turn: SavedTurn,
    }
}

sparse! {
    SavedTurn {
        used: Vec<String>,
        maneuvers: u8,
        steps_left: u8,
        run_up: Option<String>,
        /// The zone before the last crossing, less the present one.
        came_from: i16,
    }
}

impl Saving for Fight {
    type Saved = Saved;

    fn save(&self, id: Id) -> Saved {
        let state @ &State { turn, .. } = self.state(id);
        Saved {
            zone: state.zone,
            rides: state.rides().map(Id::index),
            aboard: state.aboard().map(Id::index),
            next: Some(state.next.index()),
            first_passenger: state.passenger.map(Id::index),
            cause: state.cause.map(Id::index),
            conditions: flag_words(state.conditions),
            marks: flag_words(state.marks),
            gait: (state.gait != Gait::Standing).then(|| state.gait.word().to_owned()),
            landed: self.figures(id).flying && !state.aloft,
            spurs: state.spurs,
            loose: state.loose,
            line: state.line,
            initiative: state.initiative.map(|roll| (roll.successes, roll.boons)),
            strain: state.strain,
            members_lost: state.fallen,
            criticals: state.criticals.rolls().collect(),
            next_check_banes: state.next_banes,
            next_check_difficulty: state.next_difficulty,
            dying_rounds: state.dying,
            ensnared_rounds: state.ensnared,
            holds: state.holds,
            broken: state.broken.slots().collect(),
            unloaded: state.unloaded.slots().collect(),
            loading: state.loading.0,
            reloads_done: state.loading.1,
            aim: state.aim,
            turn: SavedTurn {
                used: flag_words(turn.used),
                maneuvers: turn.maneuvers,
                steps_left: turn.steps_left,
                run_up: (turn.run_up != RunUp::None).then(|| turn.run_up.word().to_owned()),
                came_from: turn.came_from,
            },
        }
    }

    fn restore(&self, saved: Saved, figures: &Figures, size: usize) -> Option<State> {
        let id = |number| Id::within(number, size);
        let slot = |slot: u8| figures.weapon(slot).map(|_| slot);
        let slots = |slots: &[u8]| slots.iter().copied().map(slot).collect::<Option<WeaponSet>>();
        let conditions: Conditions = flags_named(saved.conditions)?;
        Some(State {
            seat: match (saved.rides, saved.aboard) {
                (None, None) => Seat::Ground,
                (Some(mount), None) if !figures.is_mount() => Seat::Riding(id(mount)?),
                (None, Some(mount)) if !figures.is_mount() => Seat::Aboard(id(mount)?),
                _ => return None,
            },
            zone: Some(saved.zone).filter(|zone| self.field.has(*zone))?,
            next: id(saved.next?)?,
            passenger: optional(saved.first_passenger, |first| {
                id(first).filter(|_| figures.is_mount())
            })?,
            cause: optional(saved.cause, id)?,
            conditions,
            marks: flags_named(saved.marks)?,
            gait: saved.gait.as_deref().map_or(Some(Gait::Standing), Gait::named)?,
            aloft: figures.flying && !saved.landed && !conditions.contains(Conditions::COLLAPSED),
            spurs: Some(saved.spurs).filter(|spurs| *spurs <= limits::SPURS)?,
            loose: Some(saved.loose).filter(|loose| *loose <= MOST_MINIONS)?,
            line: saved.line,
            initiative: saved.initiative.map(|(successes, boons)| Initiative { successes, boons }),
            strain: saved.strain,
            fallen: Some(saved.members_lost).filter(|lost| *lost <= figures.count)?,
            criticals: Criticals::of(self, figures, &saved.criticals)?,
            next_banes: saved.next_check_banes,
            next_difficulty: saved.next_check_difficulty,
            dying: saved.dying_rounds,
            ensnared: saved.ensnared_rounds,
            holds: optional(saved.holds, slot)?,
            broken: slots(&saved.broken)?,
            unloaded: slots(&saved.unloaded)?,
            loading: (saved.loading, saved.reloads_done),
            aim: Some(saved.aim).filter(|aim| *aim <= MOST_AIM)?,
            turn: Turn {
                used: flags_named(saved.turn.used)?,
                maneuvers: Some(saved.turn.maneuvers).filter(|taken| *taken <= MOST_MANEUVERS)?,
                steps_left: saved.turn.steps_left,
                run_up: saved.turn.run_up.as_deref().map_or(Some(RunUp::None), RunUp::named)?,
                came_from: saved.turn.came_from,
            },
        })
    }
}
