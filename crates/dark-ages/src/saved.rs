//! A creature's state as saved fights hold it. Fields may be added here, never changed.

use destrier_engine::saved::optional;
use destrier_engine::{Id, Point, Rules, Saving, flag_words, flags_named, limits, sparse};

use crate::Fight;
use crate::figures::Figures;
use crate::plane::Heading;
use crate::rules::turn::MOST_ACTIONS;
use crate::state::{Gait, Ride, Round, State, Track, Turn};

sparse! {
    /// A creature's saved state. It refers to other creatures by their number in the roster.
    Saved {
        at: i32,
        y: i32,
        faces: Option<usize>,
        mount: Option<usize>,
        rider: Option<usize>,
        last_mount: Option<usize>,
        bashing: u8,
        lethal: u8,
        aggravated: u8,
        conditions: Vec<String>,
        /// The weapon in hand, counted from 1 among the different ones carried. 0 is empty hands.
        holds: u8,
        willpower_spent: u8,
        gait: Option<String>,
        initiative: Option<i16>,

        /// The number of actions planned, if it isn't 1.
        actions_planned: Option<u8>,
        celerity: u8,
        actions_used: u8,
        had_turn: bool,
        rolled_control: bool,
        ready: bool,
        willpower_this_round: bool,

        yards_ridden: u16,
        yards_walked: u16,
        yards_uncounted: u16,
        yards_wasted: u16,
        /// The yards of straight run. With no `heading`, it is negative for a run to the west.
        straight_run: i16,
        heading: Option<[i8; 2]>,
        shot_at_gait: Option<String>,
        lost_control: bool,
        late: bool,
        blood_spent: u8,
        blood_this_round: u8,
        potence_this_round: bool,
        /// The dots that blood has added to Strength, Dexterity and Stamina.
        raised: [u8; 3],
        surge: u8,
        held_by: Option<usize>,
        /// A bit for each of its weapons that have a `reload`, in their order.
        unloaded: u8,
        reloading: u8,
        passenger: Option<usize>,
        behind: bool,
        spurs: u8,
        yards_spurred: u16,
        spurred_this_turn: bool,
    }
}

impl Saving for Fight {
    type Saved = Saved;

    fn save(&self, id: Id) -> Saved {
        let state = self.state(id);
        let State { round, turn, track: Track([bashing, lethal, aggravated]), .. } = *state;
        let word = |gait: Gait| gait.word().to_owned();
        Saved {
            at: state.at.x,
            y: state.at.y,
            faces: state.faces.map(Id::index),
            mount: state.mount.map(Id::index),
            rider: state.rider.map(Id::index),
            last_mount: state.last_mount.map(Id::index),
            bashing,
            lethal,
            aggravated,
            conditions: flag_words(state.conditions),
            holds: state.holds,
            willpower_spent: state.willpower_spent,
            gait: (state.gait != Gait::Standing).then(|| word(state.gait)),
            initiative: state.initiative,
            actions_planned: (round.planned != 1).then_some(round.planned),
            celerity: round.celerity,
            actions_used: round.used,
            had_turn: round.had_turn,
            rolled_control: round.rolled_control,
            ready: round.ready,
            willpower_this_round: round.spent_willpower,
            yards_ridden: turn.ride.yards,
            yards_walked: turn.walked,
            yards_uncounted: turn.ride.uncounted,
            yards_wasted: turn.ride.wasted,
            straight_run: turn.ride.run.try_into().unwrap_or(i16::MAX),
            heading: (turn.ride.heading != Heading::default()).then_some(turn.ride.heading.0),
            shot_at_gait: turn.shot_at.map(word),
            lost_control: turn.lost_control,
            late: turn.is_late,
            blood_spent: state.blood_spent,
            blood_this_round: round.blood,
            potence_this_round: round.potence,
            raised: state.raised,
            surge: state.surge,
            held_by: state.held_by.map(Id::index),
            unloaded: state.unloaded,
            reloading: state.reloading,
            passenger: state.passenger.map(Id::index),
            behind: state.is_behind,
            spurs: state.spurs,
            yards_spurred: turn.spurred_yards,
            spurred_this_turn: turn.has_spurred,
        }
    }

    fn restore(&self, saved: Saved, figures: &Figures, size: usize) -> Option<State> {
        let id = |number: Option<usize>| optional(number, |number| Id::within(number, size));
        let gait = |word: &Option<String>| optional(word.as_deref(), Gait::named);
        let along_the_x_axis = [saved.straight_run.signum() as i8 * 100, 0];
        let state = State {
            at: Point::new(saved.at, saved.y),
            faces: id(saved.faces)?,
            mount: id(saved.mount)?,
            rider: id(saved.rider)?,
            last_mount: id(saved.last_mount)?,
            track: Track([saved.bashing, saved.lethal, saved.aggravated]),
            conditions: flags_named(&saved.conditions)?,
            holds: saved.holds,
            willpower_spent: saved.willpower_spent,
            blood_spent: saved.blood_spent,
            raised: saved.raised,
            surge: saved.surge,
            held_by: id(saved.held_by)?,
            unloaded: saved.unloaded,
            reloading: saved.reloading,
            passenger: id(saved.passenger)?,
            is_behind: saved.behind,
            spurs: saved.spurs,
            gait: gait(&saved.gait)?.unwrap_or_default(),
            initiative: saved.initiative,
            round: Round {
                planned: saved.actions_planned.unwrap_or(1),
                celerity: saved.celerity,
                used: saved.actions_used,
                had_turn: saved.had_turn,
                rolled_control: saved.rolled_control,
                ready: saved.ready,
                spent_willpower: saved.willpower_this_round,
                blood: saved.blood_this_round,
                potence: saved.potence_this_round,
            },
            turn: Turn {
                ride: Ride {
                    yards: saved.yards_ridden,
                    uncounted: saved.yards_uncounted,
                    wasted: saved.yards_wasted,
                    run: saved.straight_run.unsigned_abs(),
                    heading: Heading(saved.heading.unwrap_or(along_the_x_axis)),
                },
                walked: saved.yards_walked,
                spurred_yards: saved.yards_spurred,
                has_spurred: saved.spurred_this_turn,
                shot_at: gait(&saved.shot_at_gait)?,
                lost_control: saved.lost_control,
                is_late: saved.late,
            },
        };
        is_possible(&state, figures).then_some(state)
    }
}

fn is_possible(state: &State, figures: &Figures) -> bool {
    let wrong_link = if figures.is_mount { state.mount } else { state.rider.or(state.passenger) };
    wrong_link.is_none()
        && (state.mount.is_some() || !state.is_behind)
        && state.spurs <= limits::SPURS
        && state.at.is_within_limits()
        && state.track.total() <= figures.boxes()
        && figures.weapons().any(|(place, _)| place == state.holds)
        && state.round.planned.max(state.round.celerity) <= MOST_ACTIONS
}
