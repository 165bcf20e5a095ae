//! Ranges, steps and moving.

use destrier_engine::DryRun;
use destrier_engine::command::Move;
use destrier_engine::text::listed;

use super::turn::{self, Payment};
use super::{chase, control, ground, harm, maneuver, platform, run_up, shoot, stunts, talents};
use crate::field::{ROUGH_STEPS, Zone};
use crate::prelude::*;
use crate::state::RunUp;

rules! {
    "Range and movement";
    RANGE: Reading "field.range"
        "The map is a row of numbered zones, or named zones that adjoin one another. Creatures who \
        are Engaged with each other form an *engagement*, and others in the same zone are at Short \
        range. One zone away is Medium, two or three are Long, and four or more are Extreme. A \
        mount and everyone on it are in the same engagement. In the chapter's example, Long range \
        is three zones, so that Long to Medium is two bands.";
    STEP: Reading "field.step"
        "A *step* is one of the chapter's range bands of movement: entering an adjoining zone, \
        engaging someone in your zone, or disengaging from a foe who is still fighting. \
        Disengaging comes before any other step. Moving away from someone in your own zone goes \
        toward lower numbers, or to the first adjoining zone.";
}

/// Where steps lead.
#[derive(Debug, Clone, Copy)]
pub enum Goal {
    Engage(Id),
    Zone(Zone),
    AwayFrom(Zone),
    Circle,
}

impl Goal {
    /// Returns the goal of a move, and its number of steps if the command gives one.
    fn of(fight: &Fight, way: Move<Zone>) -> (Self, Option<u32>) {
        match way {
            Move::Toward(other, steps) => (Self::Engage(other), steps),
            Move::Away(other, steps) => (Self::AwayFrom(fight.zone(other)), steps),
            Move::To(zone) => (Self::Zone(zone), None),
            Move::Circle(steps) => (Self::Circle, Some(steps)),
        }
    }

    /// The zone that is next on the way.
    fn onward(self, fight: &Fight, body: Id) -> Option<Zone> {
        let (going, here) = (fight.going(body), fight.zone(body));
        match self {
            Self::Engage(other) => fight.field.toward(going, here, fight.zone(other)),
            Self::Zone(zone) => fight.field.toward(going, here, zone),
            Self::AwayFrom(zone) => fight.field.away(going, here, zone),
            Self::Circle => None,
        }
    }

    /// The fewest steps that get `body` anywhere, which is more than one before rough ground.
    pub fn first_steps(self, fight: &Fight, body: Id) -> u32 {
        if !fight.field.has_obstacles || is_held(fight, body) {
            return 1;
        }
        self.onward(fight, body).map_or(1, |zone| fight.field.steps_into(fight.going(body), zone))
    }

    /// The closed zone that makes this move pointless. A mount may still go up to its edge on the
    /// way to someone, unless the GM forces it right in.
    fn barred_at(self, fight: &Fight, body: Id, is_forced: bool) -> Option<Zone> {
        match self {
            _ if !fight.field.has_obstacles => None,
            Self::Zone(zone) => {
                fight.field.way(fight.going(body), fight.zone(body), zone)?.barred_at
            }
            Self::Engage(other) => fight
                .way_to(body, other)?
                .barred_at
                .filter(|zone| is_forced || self.onward(fight, body) == Some(*zone)),
            Self::AwayFrom(_) | Self::Circle => None,
        }
    }

    /// Whether `body` has anywhere to go.
    pub fn is_open(self, fight: &Fight, body: Id) -> bool {
        self.onward(fight, body).is_some() || self.is_open_here(fight, body)
    }

    /// Whether `body` can move within its zone, if only to disengage.
    fn is_open_here(self, fight: &Fight, body: Id) -> bool {
        let here = fight.zone(body);
        match self {
            Self::Engage(other) => fight.zone(other) == here && !fight.are_engaged(body, other),
            Self::Zone(zone) => zone == here && fight.has_company(body),
            Self::AwayFrom(_) => fight.has_company(body),
            Self::Circle => true,
        }
    }
}

/// The steps in one maneuver of `who`, without the spur.
#[inline]
pub fn speed(fight: &Fight, who: Id) -> u32 {
    let body = fight.body(who);
    match fight.figures(body) {
        figures if !figures.is_mount() => 1,
        figures if fight.is(body, Conditions::BROKEN_LEG) => figures.speed.div_ceil(2).into(),
        figures => figures.speed.into(),
    }
}

/// What a move takes of a turn, and the most that it can cover.
#[derive(Debug, Clone, Copy)]
pub struct Stride {
    pub maneuvers: u32,
    pub least_steps: u32,
    pub most_steps: u32,
}

pub fn stride(fight: &Fight, who: Id, way: Move<Zone>) -> Stride {
    let (goal, speed) =
        (Goal::of(fight, way).0, speed(fight, who) + chase::added_speed(fight, who));
    let least_steps = goal.first_steps(fight, fight.body(who));
    let spare = spare_step(fight, who, goal);
    let maneuvers = (least_steps - spare).div_ceil(speed.max(1));
    Stride { maneuvers, least_steps, most_steps: maneuvers * speed + spare }
}

/// A step left over from the turn's last move counts toward entering rough ground.
pub fn spare_step(fight: &Fight, who: Id, goal: Goal) -> u32 {
    let is_at_the_edge = goal.first_steps(fight, fight.body(who)) > 1;
    (is_at_the_edge && turn::current(fight, who).steps_left > 0).into()
}

/// Whether leaving its engagement would cost `who` a step.
#[inline]
pub fn is_held(fight: &Fight, who: Id) -> bool {
    fight.foe_engaged(who).is_some()
}

/// Refuses if `who` can't take any step.
#[inline(always)]
pub fn may_move(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    let body = fight.body(who);
    if fight.state(who).aboard().is_some() {
        let (is, mount) = (fight.does(who, "is"), fight.name(body));
        if fight.is_crew(who) {
            refuse!(table, platform::CREW, "{is} crew; only the driver can move {mount}");
        } else {
            refuse!(table, stunts::PILLION, "{is} a passenger; only a rider can move {mount}");
        }
    }
    maneuver::must_be_upright(fight, table, body)?;
    if fight.is_immobilized(body) {
        refuse!(table, turn::MANEUVERS, "{} immobilized, and can't move", fight.does(body, "is"));
    }
    if speed(fight, who) == 0 {
        refuse!(table, turn::MOVE, "{} Speed 0", fight.does(body, "has"));
    }
    control::must_be_calm(fight, table, body)
}

/// Returns `advice` for someone who is too far off, or else why he can't move freely.
pub fn how_to_close(fight: &Fight, who: Id, advice: &str) -> String {
    let (body, state) = (fight.body(who), fight.state(who));
    if state.aboard().is_some() {
        format!("only the driver can bring {} nearer", fight.name(body))
    } else if state.rides().is_some() && fight.is(body, Conditions::PANICKED) {
        format!(
            "{} panicked, and will bolt as the turn begins; `calm`, `dismount` or `pass`",
            fight.does(body, "is")
        )
    } else if state.is(Conditions::PINNED) {
        maneuver::how_to_get_free(fight, who)
    } else {
        advice.to_owned()
    }
}

pub fn may_go(fight: &Fight, table: &mut impl Table, who: Id, way: Move<Zone>) -> Attempt {
    may_move(fight, table, who)?;
    let (goal, steps) = Goal::of(fight, way);
    let (body, stride) = (fight.body(who), stride(fight, who, way));
    if steps > Some(stride.most_steps) {
        let (name, most) = (fight.name(body), || counted(stride.most_steps, "step", "steps"));
        refuse!(table, turn::MOVE, "one maneuver takes {name} {} at most", most());
    }
    if !goal.is_open(fight, body) {
        let (verb, why) = match goal {
            Goal::Engage(other) if fight.are_engaged(body, other) => {
                ("is", "already Engaged with that target")
            }
            Goal::Zone(zone) if zone == fight.zone(body) => ("is", "already there"),
            Goal::AwayFrom(_) => ("can't", "get any farther away"),
            _ => ("has", "no way to get there"),
        };
        refuse!(table, turn::MANEUVERS, "{} {why}", fight.does(who, verb));
    }
    ground::must_not_be_barred(fight, table, who, goal.barred_at(fight, body, table.forced()))?;
    let rough = || goal.onward(fight, body).map(|zone| fight.field.name(zone)).unwrap_or_default();
    if steps.is_some_and(|steps| steps < stride.least_steps) {
        refuse!(
            table,
            ground::ROUGH,
            "{} is rough, and takes {ROUGH_STEPS} steps to enter",
            rough()
        );
    }
    if stride.maneuvers > 1
        && turn::may_maneuver(fight, &mut DryRun, who, stride.maneuvers).is_err()
    {
        let needs = fight.does(who, "needs");
        refuse!(
            table,
            ground::ROUGH,
            "{} is rough, and {needs} both maneuvers of a turn to enter it",
            rough()
        );
    }
    Ok(())
}

/// Plays `move` and `circle`.
pub fn go(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    way: Move<Zone>,
    pay: Payment,
) -> Attempt {
    may_go(fight, table, who, way)?;
    let Stride { maneuvers, most_steps, .. } = stride(fight, who, way);
    let pay = if maneuvers > 1 && harm::is_group(fight, who) { Payment::Action } else { pay };
    for _ in 0..maneuvers {
        turn::take_maneuver(fight, table, who, pay)?;
    }
    shoot::warn_of_moving(fight, table, who);
    let (goal, steps) = Goal::of(fight, way);
    let taken = travel(fight, table, who, goal, steps.unwrap_or(most_steps.max(1)));
    fight.state_mut(who).turn.steps_left = most_steps.saturating_sub(taken) as u8;
    if taken + maneuvers * chase::added_speed(fight, who) > most_steps.max(1) {
        run_up::lose(fight, who);
    }
    Ok(())
}

/// Takes `who`, and any mount under it, up to `most` steps. Returns the steps taken.
pub fn travel(fight: &mut Fight, table: &mut impl Table, who: Id, goal: Goal, most: u32) -> u32 {
    let (body, start) = (fight.body(who), fight.zone(who));
    let mut steps = 0;
    while steps < most
        && let Some(taken) = advance(fight, table, who, goal, most - steps)
    {
        steps += taken;
    }
    let state = fight.state_mut(who);
    state.aim = 0;
    state.turn.used.remove(Used::PASSING);
    if fight.is_mount(body) {
        spoil_aims(fight, body);
        let gait = &mut fight.state_mut(body).gait;
        *gait = match (*gait, steps) {
            (gait, 0) | (gait @ Gait::Charging, _) => gait,
            (Gait::Standing, 1) => Gait::Walking,
            _ => Gait::Moving,
        };
    }
    announce!(table, turn::MOVE, "{}", account(fight, who, goal, steps));
    report!(table, Event::Moved { who, words: told(fight, who, goal, start), through: Vec::new() });
    steps
}

/// Clears the aim of everyone on `mount`, since they move with it.
fn spoil_aims(fight: &mut Fight, mount: Id) {
    let aiming = |fight: &Fight| fight.passengers(mount).find(|id| fight.state(*id).aim > 0);
    while let Some(id) = aiming(fight) {
        fight.state_mut(id).aim = 0;
    }
}

/// Enters the next zone, disengages or engages, if the steps that are `left` allow it. Returns the
/// steps that it took.
fn advance(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    goal: Goal,
    left: u32,
) -> Option<u32> {
    let body = fight.body(who);
    let onward = goal.onward(fight, body);
    if onward.is_none() && !goal.is_open_here(fight, body) {
        return None;
    }
    let mut steps = 1;
    let after_crossing = fight.state(who).turn.run_up.has_crossed();
    let run_up = match (goal, onward) {
        (Goal::Circle, _) => RunUp::None,
        _ if is_held(fight, who) => {
            fight.disengage(body);
            RunUp::None
        }
        (_, Some(zone)) => {
            let going = fight.going(body);
            steps = fight.field.steps_into(going, zone);
            if steps > left || (fight.field.is_closed(going, zone) && !table.forced()) {
                return None;
            }
            let straight =
                after_crossing && fight.field.links(came_from(fight, who), zone) == Some(2);
            fight.state_mut(who).turn.came_from = (fight.zone(body) - zone) as i16;
            fight.place(body, zone);
            table.narrate(|ledger| {
                if fight.field.ground(zone).is_rough && fight.power(body, Power::Swift) > 0 {
                    note!(
                        ledger,
                        talents::SWIFT,
                        [body],
                        "1 step into {}: Swift",
                        fight.field.name(zone)
                    );
                }
            });
            if steps > 1 {
                let name = || fight.field.name(zone);
                announce!(
                    table,
                    ground::ROUGH,
                    "{} is rough: {steps} steps to enter, and no run-up",
                    name()
                );
                RunUp::None
            } else if straight {
                RunUp::Straight
            } else {
                RunUp::Crossed
            }
        }
        (Goal::Engage(other), None) => {
            fight.engage(body, other);
            fight.state_mut(who).turn.used.insert(Used::CLOSED_IN);
            if after_crossing { RunUp::Joined } else { RunUp::None }
        }
        (_, None) => {
            fight.disengage(body);
            return None;
        }
    };
    fight.state_mut(who).turn.run_up = run_up;
    Some(steps)
}

/// The zone that `who` last crossed from in this turn, or else its own.
pub fn came_from(fight: &Fight, who: Id) -> Zone {
    fight.zone(who) + Zone::from(fight.state(who).turn.came_from)
}

/// Describes a move from the zone `start` by where it ended.
fn told(fight: &Fight, who: Id, goal: Goal, start: Zone) -> String {
    let verb = if fight.body(who) == who { "moves" } else { "rides" };
    let zone = fight.field.name(fight.zone(who));
    match goal {
        Goal::Circle => "circles".to_owned(),
        Goal::Engage(other) if fight.are_engaged(who, other) => {
            format!("{verb} up to {}", fight.name(other))
        }
        _ if fight.zone(who) == start => format!("disengages in {zone}"),
        Goal::Engage(other) => format!("{verb} toward {}", fight.name(other)),
        Goal::AwayFrom(_) => format!("{verb} away to {zone}"),
        Goal::Zone(_) => format!("{verb} to {zone}"),
    }
}

fn account(fight: &Fight, who: Id, goal: Goal, steps: u32) -> String {
    let body = fight.body(who);
    let (verb, preposition) = match goal {
        Goal::Circle => ("circles", "in"),
        _ if body == who => ("moves", "to"),
        _ => ("rides", "to"),
    };
    let (steps, zone) = (counted(steps, "step", "steps"), fight.field.name(fight.zone(who)));
    let others = fight.bodies(who).skip(1).filter(|other| !fight.roster.is_hidden(*other));
    let others = others.map(|other| fight.name(fight.rider(other).unwrap_or(other)));
    let company = match listed(others, "and") {
        names if names.is_empty() => names,
        names => format!(", Engaged with {names}"),
    };
    format!("{} {steps} {preposition} {zone}{company}", fight.does(who, verb))
}
