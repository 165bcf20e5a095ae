//! The joust.

use destrier_engine::Joust;
use destrier_engine::events::Manner;

use super::charge::Approach;
use super::hit::{Attack, Hit, Means};
use super::turn::Share;
use super::{attack, control, hands, harm, pillion, trample};
use crate::action::Extras;
use crate::prelude::*;
use crate::state::Round;

rules! {
    "The joust";
    PASS: Assumed "joust.pass"
        "`joust A B` runs up to three passes, or `passes N`, and ends early at a fall. Each pass is \
         a lance charge by both at the gallop, wherever they stood, with no defence. Any `control` \
         rolls come first, and cost dice as usual; a rider who fails his doesn't strike in that \
         pass. Both attacks and their damage are rolled before either takes effect, so both riders \
         can fall. With `blunted` the lances deal bashing, and any damage rolled, soaked or not, \
         calls for the `seat` roll. A pass scores 1 for a hit, or 3 for an unhorsing. Each pass is \
         a round of its own for Willpower, and the joust uses up nobody's turn.";
}

const HIT: u8 = 1;
const UNHORSING: u8 = 3;

/// Each rider's points.
type Score = [u8; 2];

pub fn joust(fight: &mut Fight, table: &mut impl Table, joust: Joust) -> Attempt<Score> {
    for rider in joust.riders {
        if let Some(lance) = may_enter(fight, table, rider)? {
            hands::take_in_hand(fight, table, rider, lance);
        }
    }
    let before = joust.riders.map(|rider| *fight.state(rider));
    let score = passes(fight, table, joust, joust.passes, &|fight| {
        for (rider, before) in joust.riders.into_iter().zip(before) {
            fight.update(rider, |state| (state.round, state.turn) = (before.round, before.turn));
        }
    })?;
    joust.finish(fight, table, PASS.cite(), score);
    Ok(score)
}

/// Checks that `rider` may joust, and returns the index of his lance if he has yet to draw it.
pub fn may_enter(fight: &Fight, table: &mut impl Table, rider: Id) -> Attempt<Option<u8>> {
    harm::must_be_up(fight, table, rider)?;
    if fight.mount_of(rider).is_none() {
        reject!(table, PASS, "{} is on foot, and a joust takes two riders", fight.name(rider));
    }
    pillion::must_hold_the_reins(fight, table, rider)?;
    if fight.in_hand(rider).lance {
        return Ok(None);
    }
    let lance = fight.figures(rider).weapons().find(|(_, weapon)| weapon.lance);
    if lance.is_none() {
        refuse!(table, PASS, "{} carries no lance, and can't joust without one", fight.name(rider));
    }
    Ok(lance.map(|(place, _)| place))
}

/// Runs the passes up to number `last`, calling `tidy` after each. Earlier ones nest inside, so
/// that odds merge as they go.
fn passes(
    fight: &mut Fight,
    table: &mut impl Table,
    joust: Joust,
    last: u8,
    tidy: &impl Fn(&mut Fight),
) -> Attempt<Score> {
    if last == 0 {
        return Ok([0, 0]);
    }
    table.merge(fight, |fight, table| {
        let score = passes(fight, table, joust, last - 1, tidy)?;
        if joust.riders.iter().any(|rider| fight.mount_of(*rider).is_none()) {
            return Ok(score);
        }
        joust.begin_pass(fight, table, last, score);
        announce!(table, PASS, "pass {last} of {}", joust.passes);
        let points = pass(fight, table, joust)?;
        tidy(fight);
        let score = [0, 1].map(|side| score[side] + points[side]);
        let [first, second] = joust.riders.map(|rider| fight.name(rider));
        announce!(table, PASS, "after pass {last}: {first} {}, {second} {}", score[0], score[1]);
        Ok(score)
    })
}

fn pass(fight: &mut Fight, table: &mut impl Table, joust: Joust) -> Attempt<Score> {
    let [first, second] = joust.riders;
    let (scored, answer) = table.merge(fight, |fight, table| {
        let has_control = [start_gallop(fight, table, first)?, start_gallop(fight, table, second)?];
        let mut thrusts = [None; 2];
        for (side, (rider, target)) in [(first, second), (second, first)].into_iter().enumerate() {
            if has_control[side] {
                thrusts[side] = Some(thrust(fight, table, rider, target, joust.blunted)?);
            }
        }
        Ok((land(fight, table, thrusts[0], joust.blunted)?, thrusts[1]))
    })?;
    let points = [scored, land(fight, table, answer, joust.blunted)?];
    for horse in joust.riders.map(|rider| fight.mount_of(rider)).into_iter().flatten() {
        fight.state_mut(horse).gait = Gait::Standing;
    }
    Ok(points)
}

/// Sets off at the gallop, and returns whether the rider has the horse under control.
fn start_gallop(fight: &mut Fight, table: &mut impl Table, rider: Id) -> Attempt<bool> {
    let Some(horse) = fight.mount_of(rider) else { return Ok(false) };
    fight.state_mut(rider).round = Round { had_turn: true, ..Round::default() };
    fight.state_mut(horse).gait = Gait::Galloping;
    trample::recover(fight, rider);
    if control::is_needed(fight, rider, horse)
        && !control::as_an_action(fight, table, rider, horse)?
    {
        announce_event!(fight, table, PASS, Event::did(rider, "can't aim the lance"));
        return Ok(false);
    }
    Ok(true)
}

/// An attack that has been rolled, and waits for the other rider's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Thrust {
    attack: Attack,
    /// Whether the attack hit.
    struck: bool,
    hit: Hit,
}

fn thrust(
    fight: &mut Fight,
    table: &mut impl Table,
    attacker: Id,
    target: Id,
    blunted: bool,
) -> Attempt<Thrust> {
    let (place, weapon) = (fight.state(attacker).holds, fight.in_hand(attacker));
    let approach = if weapon.lance { Approach::Couched } else { Approach::Charge };
    let harm = if blunted { Harm::Bashing } else { weapon.harm };
    let (share, extras) = (Share::next(fight, attacker), Extras::default());
    let lance = if blunted { "blunted" } else { "sharp" };
    report!(table, Event::Attacked { who: attacker, target, manner: Manner::Plain });
    because!(table, PASS, "a {lance} lance at the gallop, with no defence");
    let pool = attack::pool(fight, table, attacker, target, (place, approach), share, &extras)?;
    let means = Means::Weapon(place, approach);
    let attack = Attack::new(fight, table, (attacker, target), pool, (means, harm), None, &extras)?;
    let (struck, hit) = table.merge(fight, |fight, table| {
        let successes = attack.roll_to_hit(fight, table)?;
        let hit = attack.roll_damage(fight, table, successes)?;
        Ok((successes > 0, hit))
    })?;
    Ok(Thrust { attack, struck, hit })
}

/// Lets a thrust take effect, and returns its points.
fn land(
    fight: &mut Fight,
    table: &mut impl Table,
    thrust: Option<Thrust>,
    blunted: bool,
) -> Attempt<u8> {
    let Some(Thrust { attack, struck, hit }) = thrust else { return Ok(0) };
    let fall = table.merge(fight, |fight, table| attack.land(fight, table, hit, blunted))?;
    fall.map_or(Ok(()), |fall| fall.resolve(fight, table))?;
    Ok(match (struck, fall) {
        (false, _) => 0,
        (true, None) => HIT,
        (true, Some(_)) => UNHORSING,
    })
}
