//! The field as a map shows it: who is where, and where each could go.

use std::collections::BTreeMap;

use destrier_engine::command::Move;
use destrier_engine::view::{Field, MapToken, MovePreview, Place, Reach};
use destrier_engine::{DryRun, Ledger, Point};

use crate::plane;
use crate::prelude::*;
use crate::rules::way::{Leg, Mover};
use crate::rules::{facing, movement};

pub fn field(fight: &Fight) -> Field {
    let mut places: BTreeMap<Point, Vec<MapToken>> = BTreeMap::new();
    for id in fight.roster.ids().filter(|id| fight.mount_of(*id).is_none()) {
        let (state, name) = (fight.state(id), |id| fight.name(id).to_owned());
        let (rider, faces) = (state.rider.map(name), facing::foe_faced(fight, id).map(name));
        let piece = MapToken {
            name: name(id),
            rider,
            crew: Vec::from_iter(state.passenger.map(name)),
            faces,
        };
        places.entry(state.at).or_default().push(piece);
    }
    let place = |(at, pieces): (Point, Vec<MapToken>)| Place {
        name: at.to_string(),
        offset: Some(at.x),
        point: Some(at),
        groups: vec![pieces],
        ..Place::default()
    };
    Field {
        unit: "yard",
        is_plane: true,
        ground: fight.ground.pieces().iter().map(plane::Piece::view).collect(),
        places: places.into_iter().map(place).collect(),
    }
}

/// Returns the area that `who` can move to. It is empty once the fight is over.
pub fn reach(fight: &Fight, who: Id) -> Reach {
    let (who, mut fight) = (fight.state(who).rider.unwrap_or(who), fight.clone());
    if fight.is_over() || movement::set_off(&mut fight, &mut DryRun, who).is_err() {
        return Reach::Outlines(Vec::new());
    }
    let mover = Mover::new(&fight, who).jumping(true);
    let budget = |step| mover.left.saturating_sub(mover.wheel(step));
    Reach::Outlines(mover.finder().outlines(mover.at, mover.left, budget))
}

/// Returns the way to a point. A rider jumps only if the way round is blocked or too long.
pub fn way(fight: &Fight, who: Id, to: Point) -> MovePreview {
    let who = fight.state(who).rider.unwrap_or(who);
    match way_by(fight, who, to, false) {
        plain if plain.is_allowed || fight.mount_of(who).is_none() => plain,
        plain => Some(way_by(fight, who, to, true)).filter(|way| way.is_jumping).unwrap_or(plain),
    }
}

/// A table that answers nothing, and keeps the reason for a refusal.
#[derive(Default)]
struct RefusalRecorder(Ledger);

impl destrier_engine::Table<Fight> for RefusalRecorder {
    fn narrate(&mut self, write: impl Fn(&mut Ledger)) {
        write(&mut self.0);
    }
}

fn way_by(fight: &Fight, who: Id, to: Point, is_jumping: bool) -> MovePreview {
    let (mut fight, mut table) = (fight.clone(), RefusalRecorder::default());
    let is_allowed = movement::set_off(&mut fight, &mut table, who)
        .and_then(|_| movement::may_go(&fight, &mut table, who, Move::To(to), is_jumping))
        .is_ok();
    let mover = Mover::new(&fight, who).jumping(is_jumping);
    let leg = mover.to(to).ok();
    let corners = leg.iter().flat_map(|leg| leg.route.corners());
    MovePreview {
        points: [mover.at].into_iter().chain(corners).chain([to]).collect(),
        words: match &leg {
            Some(leg) if is_allowed => told(&fight, who, &mover, leg),
            _ => table.0.into_error().message,
        },
        is_allowed,
        is_jumping: leg.is_some_and(|leg| leg.route.has_jumps()),
    }
}

/// Describes a move, as "22 yards, galloping, 10 more to wheel".
fn told(fight: &Fight, who: Id, mover: &Mover, leg: &Leg) -> String {
    let yards = mover.ride_after(leg).yards.into();
    let gait = fight.horse_of(who).map(|_| movement::gait(yards, movement::pace(fight, who)));
    let slowed = leg.route.cost - leg.route.yards;
    let extras = [(leg.wheel, "to wheel"), (slowed, "for the terrain")];
    let extras = extras.into_iter().filter(|(yards, _)| *yards > 0);
    let jumps = leg.route.jumps(&fight.ground).into_iter();
    let mut parts = vec![movement::length(leg.route.yards)];
    parts.extend(gait.map(|gait| gait.word().to_owned()));
    parts.extend(extras.map(|(yards, why)| format!("{yards} more {why}")));
    parts
        .extend(jumps.map(|jump| {
            format!("jumping {} at difficulty {}", jump.over.title(), jump.difficulty)
        }));
    parts.join(", ")
}
