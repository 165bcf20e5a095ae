//! Moving, gaits, and getting on and off a horse.

use destrier_engine::command::Move;
use destrier_engine::text::listed;
use destrier_engine::{Point, traits};

use super::turn::{self, InTurn};
use super::way::{self, Leg, Mover};
use super::{archery, harm, jump, pillion, temper};
use crate::plane::{Obstacle, Route, Vector, yards_between};
use crate::prelude::*;

rules! {
    "Movement";
    MOVE: Assumed "turn.move"
        "Moving takes no action. In a turn a rider has the mount's `move` in yards, and someone on \
         foot 12 + Dexterity; a move that costs more than the yards left is refused. Someone prone \
         must `stand` first. `mount` needs the horse within 2 yards, with nothing between. A loose horse moves on a turn of its own.";
    GAIT: Reading "turn.gait"
        "A mount's gait comes from the yards that it has covered this turn. It holds until the \
         rider's next turn begins, or to the end of a round in which he took none. A mount that \
         loses its rider is standing afterwards.\n\n\
         | Yards covered | Gait |\n|---|---|\n\
         | none | `standing` |\n\
         | up to a quarter of its `move` | `walking` |\n\
         | under half | `trotting` |\n\
         | half or more | `galloping` |";
}

/// Arm's length, in yards.
pub const CLOSE: u32 = 2;

/// A distance, as "22 yards".
pub fn length(yards: u32) -> String {
    counted(yards, "yard", "yards")
}

/// A place, as "yard 22" on the x axis, and elsewhere as "22 east, 5 south".
pub fn spot(Point { x, y }: Point) -> String {
    let (across, up) = (if x < 0 { "west" } else { "east" }, if y < 0 { "south" } else { "north" });
    if y == 0 { format!("yard {x}") } else { format!("{} {across}, {} {up}", x.abs(), y.abs()) }
}

/// The nearest of eight points of the compass.
fn bearing(step: Vector) -> &'static str {
    const POINTS: [&str; 8] =
        ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];
    let eighths = (step.y.atan2(step.x) / std::f64::consts::FRAC_PI_4).round() as i32;
    POINTS[eighths.rem_euclid(8) as usize]
}

/// The yards that would bring `who` up to `other`, with nothing in the way.
#[inline]
pub fn gap(fight: &Fight, who: Id, other: Id) -> u32 {
    fight.yards_between(who, other).saturating_sub(CLOSE)
}

/// The yards of a whole turn, mounted or not.
#[inline]
pub fn pace(fight: &Fight, who: Id) -> u32 {
    let body = fight.mount_of(who).unwrap_or(who);
    fight.figures(body).pace + u32::from(fight.state(body).raised[Physical::Dexterity as usize])
}

/// The yards that moving has cost so far in this turn.
#[inline]
pub fn spent(fight: &Fight, who: Id) -> u32 {
    let turn = fight.state(who).turn;
    match fight.horse_of(who) {
        Some(_) => u32::from(turn.ride.yards) + u32::from(turn.ride.wasted),
        None => turn.walked.into(),
    }
}

#[inline(always)]
pub fn yards_left(fight: &Fight, who: Id) -> u32 {
    let state = fight.state(who);
    match state.turn.is_late | state.is_behind {
        _ if fight.is_over() => u32::MAX,
        true => 0,
        false => yards_in_all(fight, who).saturating_sub(spent(fight, who)),
    }
}

/// The yards of this turn, with what the spurs have added.
#[inline(always)]
fn yards_in_all(fight: &Fight, who: Id) -> u32 {
    pace(fight, who) + u32::from(fight.state(who).turn.spurred_yards)
}

pub fn gait(yards: u32, pace: u32) -> Gait {
    match yards {
        0 => Gait::Standing,
        _ if yards * 4 <= pace => Gait::Walking,
        _ if yards * 2 < pace => Gait::Trotting,
        _ => Gait::Galloping,
    }
}

pub fn go(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    way: Move<Point>,
    is_jumping: bool,
) -> Attempt {
    let in_turn = set_off(fight, table, who)?;
    let leg = may_go(fight, table, who, way, is_jumping)?;
    if !in_turn.goes_ahead(fight, table)? {
        return Ok(());
    }
    if leg.is_empty() {
        note!(table, MOVE, [who], "{} doesn't need to move", fight.name(who));
    } else if leg.route.has_jumps() {
        jump::ride(fight, table, who, &leg, way)?;
    } else {
        report!(table, moved(who, &leg, told(fight, who, way, &leg)));
        travel(fight, table, who, &leg);
    }
    Ok(())
}

/// Enters the turn of `who`, who must be able to move at all.
#[inline]
pub fn set_off(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt<InTurn> {
    let in_turn = InTurn::enter(fight, table, who)?;
    pillion::must_hold_the_reins(fight, table, who)?;
    must_be_upright(fight, table, who).map(|()| in_turn)
}

/// The move that a command would make, once `who` has `set_off`.
pub fn may_go(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    way: Move<Point>,
    is_jumping: bool,
) -> Attempt<Leg> {
    let name = fight.name(who);
    if way.other().is_some_and(|other| fight.all_on(who).any(|one| one == other)) {
        reject!(table, "{name} must move toward or away from someone else");
    }
    if is_jumping && fight.is_mount(who) {
        reject!(table, jump::ROLL, "{name} has no rider, and won't jump");
    }
    let (mover, pace) = (Mover::new(fight, who).jumping(is_jumping), yards_in_all(fight, who));
    let leg = leg_of(&mover, way, pace).or_else(|obstacle| {
        way::refuse_for(fight, table, who, obstacle)?;
        Ok(leg_of(&mover.unhindered(), way, pace).unwrap_or(Leg::nowhere(mover.at)))
    })?;
    let left = mover.left;
    if !leg.is_empty() && leg.cost() > left {
        let straight = Route::direct(mover.at, leg.route.to);
        match mover.finder().straight(straight.from, straight.to) {
            Err(obstacle) if straight.yards <= left && leg.route.cost > left => {
                let (rule, round) = (way::rule_of(obstacle), length(leg.cost()));
                let obstacle = obstacle.title();
                refuse!(
                    table,
                    rule,
                    "the way round {obstacle} is {round}, and {name} has {left} left"
                );
                return Ok(Leg { route: straight, ..leg });
            }
            _ => {
                let rule = if leg.route.cost <= left { way::WHEEL } else { MOVE };
                let cost = cost_told(&leg);
                refuse!(table, rule, "that is {cost}, and {name} has {left} of {pace} left");
            }
        }
    }
    Ok(leg)
}

/// Describes the cost of `leg`, as "31 yards with the wheel".
fn cost_told(leg: &Leg) -> String {
    let reasons = [
        (leg.wheel > 0, "the wheel"),
        (!leg.route.corners().is_empty(), "the detour"),
        (leg.route.cost > leg.route.yards, "the terrain"),
    ];
    match listed(reasons.into_iter().filter_map(|(counts, why)| counts.then_some(why)), "and") {
        reasons if reasons.is_empty() => length(leg.cost()),
        reasons => format!("{} with {reasons}", length(leg.cost())),
    }
}

#[inline]
fn leg_of<'a>(mover: &Mover<'a>, way: Move<Point>, pace: u32) -> Result<Leg, Obstacle<'a>> {
    // With nothing left, "as far as it can" is a whole move, for the rule to refuse.
    let or_a_whole_move = |yards: Option<u32>, go: &dyn Fn(Option<u32>) -> Leg| match go(yards) {
        leg if leg.is_empty() && yards.is_none() => go(Some(pace)),
        leg => leg,
    };
    match way {
        Move::Toward(other, yards) => {
            let leg = or_a_whole_move(yards, &|yards| mover.toward(other, yards));
            let is_cut_off = leg.is_empty() && mover.way_to(other, CLOSE).is_none();
            if is_cut_off { mover.straight_at(other) } else { Ok(leg) }
        }
        Move::Away(other, yards) => {
            let yards = yards.or((mover.left > pace).then_some(pace));
            Ok(or_a_whole_move(yards, &|yards| mover.away(other, yards)))
        }
        Move::To(place) => mover.to(place),
        Move::Circle(yards) => Ok(mover.circle(yards)),
    }
}

pub fn moved(who: Id, leg: &Leg, words: String) -> Event {
    Event::Moved { who, words, through: leg.route.corners() }
}

/// Describes a move that is about to be made, naming whom it approaches or leaves if the command
/// does.
pub fn told(fight: &Fight, who: Id, way: Move<Point>, leg: &Leg) -> String {
    let verb = if fight.mount_of(who).is_some() { "rides" } else { "moves" };
    let (route, yards) = (&leg.route, length(leg.route.yards));
    match way {
        Move::Toward(other, _) if yards_between(route.to, fight.state(other).at) <= CLOSE => {
            format!("{verb} up to {}", fight.name(other))
        }
        Move::Toward(other, _) => format!("{verb} {yards} toward {}", fight.name(other)),
        Move::Away(other, _) => format!("{verb} {yards} away from {}", fight.name(other)),
        Move::To(_) => {
            let [left, entered] = [route.from, route.to].map(|at| fight.ground.number_at(at));
            let entered = fight.ground.area_at(route.to).filter(|_| entered != left);
            let to = entered.map(|area| format!(", to {}", area.title())).unwrap_or_default();
            format!("{verb} {yards} {}{to}", bearing(Vector::between(route.from, route.to)))
        }
        Move::Circle(_) => "circles".to_owned(),
    }
}

/// Makes the move that is part of an attack on `target`. Its route is reported only if it bends.
#[inline]
pub fn ride_at(fight: &mut Fight, table: &mut impl Table, who: Id, target: Id, leg: &Leg) {
    table.narrate(|ledger| {
        if !leg.route.corners().is_empty() {
            report!(ledger, moved(who, leg, told(fight, who, Move::Toward(target, None), leg)));
        }
    });
    travel(fight, table, who, leg);
}

/// Makes a move in the turn of `who`.
pub fn travel(fight: &mut Fight, table: &mut impl Table, who: Id, leg: &Leg) {
    if leg.is_empty() {
        return;
    }
    table.narrate(|ledger| explain(fight, ledger, who, leg));
    fight.relocate(who, leg.route.to);
    let (horse, pace) = (fight.horse_of(who), pace(fight, who));
    let turn = &mut fight.state_mut(who).turn;
    let Some(horse) = horse else {
        turn.walked = turn.walked.saturating_add(leg.cost().try_into().unwrap_or(u16::MAX));
        return;
    };
    turn.ride = turn.ride.after(leg, pace);
    let covered = turn.ride.yards.into();
    let gait = gait(covered, pace);
    fight.state_mut(horse).gait = gait;
    note!(
        table,
        GAIT,
        [horse],
        "{} is {}: {covered} of {pace} yards",
        fight.name(horse),
        gait.word()
    );
    archery::warn_if_faster(fight, table, who, gait);
}

fn explain(fight: &Fight, ledger: &mut Ledger, who: Id, leg: &Leg) {
    let (name, route) = (fight.name(who), &leg.route);
    if leg.wheel > 0 {
        let horse = fight.horse_of(who).unwrap_or(who);
        note!(
            ledger,
            way::WHEEL,
            [horse],
            "{} wheels, which costs {}",
            fight.name(horse),
            length(leg.wheel)
        );
    }
    let (verb, end) = if route.from == route.to { ("circles", "back to") } else { ("moves", "to") };
    announce!(ledger, MOVE, "{name} {verb} {}, {end} {}", length(route.yards), spot(route.to));
    if let more @ 1.. = route.cost - route.yards {
        note!(ledger, way::GROUND, [who], "the terrain costs {name} {} more", length(more));
    }
}

fn must_be_upright(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if fight.is(who, Conditions::PRONE) {
        refuse!(table, MOVE, "{} is prone, and must `stand` first", fight.name(who));
    }
    Ok(())
}

/// Whether `horse` is there to be mounted.
pub fn is_loose(fight: &Fight, horse: Id) -> bool {
    fight.is_mount(horse) && fight.state(horse).rider.is_none() && !fight.is_out(horse)
}

pub fn mount(fight: &mut Fight, table: &mut impl Table, who: Id, horse: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    if !fight.is_out(horse) && !is_loose(fight, horse) && fight.mount_of(who).is_none() {
        reject!(table, MOVE, "{} isn't a loose horse", fight.name(horse));
    }
    may_climb_on(fight, table, who, horse)?;
    if takes_action(fight, table, who, "mount", in_turn)? {
        fight.seat(who, horse);
        let words = || format!("mounts {}", fight.name(horse));
        announce_event!(fight, table, MOVE, Event::did(who, words()));
        temper::when_handled(fight, table, who, horse)?;
    }
    Ok(())
}

/// Checks everything that getting on `horse` needs, except that there is room on it.
pub fn may_climb_on(fight: &Fight, table: &mut impl Table, who: Id, horse: Id) -> Attempt {
    let (name, steed) = (fight.name(who), fight.name(horse));
    if fight.mount_of(who).is_some() {
        reject!(table, MOVE, "{name} is already in the saddle, and must `dismount` first");
    }
    if fight.is_out(horse) {
        reject!(table, harm::HEALTH, "{steed} is out, and can't be ridden");
    }
    if fight.is_out(who) {
        reject!(table, harm::HEALTH, "{name} is out, and can't ride");
    }
    must_be_upright(fight, table, who)?;
    if gap(fight, who, horse) > 0 {
        let yards = fight.yards_between(who, horse);
        refuse!(
            table,
            MOVE,
            "{steed} is {yards} yards away; {name} must move within {CLOSE} first"
        );
    }
    if !fight.ground.is_clear(fight.state(who).at, fight.state(horse).at) {
        refuse!(table, MOVE, "something is in the way, and {name} must get round to {steed} first");
    }
    Ok(())
}

pub fn dismount(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let in_turn = InTurn::enter_even_if_hindered(fight, table, who)?;
    let Some(horse) = fight.mount_of(who) else {
        reject!(table, MOVE, "{} is already on foot", fight.name(who));
    };
    turn::must_be_unhindered(fight, table, who)?;
    if takes_action(fight, table, who, "dismount", in_turn)? {
        fight.unseat(who);
        let words = || format!("gets down from {}", fight.name(horse));
        announce_event!(fight, table, MOVE, Event::did(who, words()));
    }
    Ok(())
}

pub fn stand(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    if !fight.is(who, Conditions::PRONE) {
        reject!(table, MOVE, "{} isn't prone", fight.name(who));
    }
    if takes_action(fight, table, who, "stand", in_turn)? {
        fight.state_mut(who).conditions.remove(Conditions::PRONE);
        announce_event!(fight, table, MOVE, Event::ceased(who, "prone", "gets up"));
    }
    Ok(())
}

/// Spends the action for a `command` that has no roll, unless a trait frees it. Returns false if
/// the rider loses control of the horse first.
pub fn takes_action(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    command: &str,
    in_turn: InTurn,
) -> Attempt<bool> {
    let is_free = traits::frees(fight, table, who, command)?;
    if !is_free {
        turn::may_act(fight, table, who)?;
    }
    let goes_ahead = in_turn.goes_ahead(fight, table)?;
    if goes_ahead && !is_free {
        turn::spend_action(fight, who);
    }
    Ok(goes_ahead)
}
