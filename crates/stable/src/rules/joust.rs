//! The joust, which goes beyond the chapter.

use destrier_engine::{Joust, Stop};

use super::attack::{Attack, Jousting};
use super::{attack_roll, charge, control, harm, hit, lance, turn};
use crate::action::Intent;

use crate::options::JoustSeat;
use crate::prelude::*;

rules! {
    "The joust";
    PASS: Assumed "joust.pass"
        "`joust A B [passes N] [blunted]` runs up to N passes, by default 3, and ends early at a \
        fall. Each pass is a lance charge by both riders, wherever they stood, with rested mounts \
        and fresh lances. Both attacks are rolled before either takes effect, so both riders can \
        fall, and Boons are spent on `unseat` unless the rider chooses otherwise. Blunted lances \
        deal a third of the damage after soak, rounded down, as Strain, and no Critical Injury. In \
        each pass a rider scores the best of 1 for a hit, 2 for a broken lance and 3 for an \
        unhorsing. With the option `joust_seat = \"every-hit\"` each hit forces the `seat` check, \
        without Boons.";
}

const SCORES: [&str; 4] = ["a miss", "a hit", "a broken lance", "an unhorsing"];

/// How a joust stands after some passes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Score {
    is_over: bool,
    points: [u8; 2],
}

pub fn unseats_freely(fight: &Fight, attack: &Attack) -> bool {
    attack.jousting != Jousting::No && fight.options().joust_seat == JoustSeat::EveryHit
}

/// Deals a blunted lance's Strain for the damage after soak. Returns any Wounds that this causes.
pub fn deal_blunted(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    dealt: u32,
    soak: u16,
) -> u32 {
    let (target, strain) = (attack.target, dealt / 3);
    let (ask, name) = (attack.ask(), fight.name(target));
    explain!(table, ask, PASS, "{strain} Strain to {name}: a third of {dealt}, after soak {soak}");
    harm::strain(fight, table, target, strain, attack.as_cause());
    if harm::has_strain(fight, target) { 0 } else { strain }
}

pub fn joust(fight: &mut Fight, table: &mut impl Table, joust: Joust) -> Attempt<[u8; 2]> {
    let [one, other] = joust.riders;
    let jousting = if joust.blunted { Jousting::Blunted } else { Jousting::Sharp };
    let attacks =
        [enter(fight, table, one, other, jousting)?, enter(fight, table, other, one, jousting)?];
    let mounts = joust.riders.map(|rider| fight.body(rider));
    let points = passes(fight, table, joust, &attacks, joust.passes)?.points;
    for mount in mounts {
        turn::halt(fight, mount);
    }
    joust.finish(fight, table, PASS.cite(), points);
    Ok(points)
}

/// Returns the mount that `rider` jousts on, and the slot of his lance.
pub fn may_enter(fight: &Fight, table: &mut impl Table, rider: Id) -> Attempt<(Id, u8)> {
    let state = fight.state(rider);
    if fight.is_out(rider) {
        refuse!(table, harm::OUT, "{} out, and can't joust", fight.does(rider, "is"));
    }
    let Some(mount) = state.rides() else {
        reject!(table, PASS, "{} riding, and can't joust", fight.does(rider, "isn't"));
    };
    let lances = fight.figures(rider).slots().filter(|(_, weapon)| weapon.profile.lance);
    let Some(slot) = lances.map(|(slot, _)| slot).min_by_key(|slot| state.holds != Some(*slot))
    else {
        reject!(
            table,
            PASS,
            "{} no lance, and can't joust without one",
            fight.does(rider, "carries")
        );
    };
    lance::must_have_saddle(fight, table, rider)?;
    control::must_be_calm(fight, table, mount)?;
    Ok((mount, slot))
}

/// The attack that `rider` makes in each pass.
fn enter(
    fight: &Fight,
    table: &mut impl Table,
    rider: Id,
    foe: Id,
    jousting: Jousting,
) -> Attempt<Attack> {
    let (mount, slot) = may_enter(fight, table, rider)?;
    let attack = Attack::new(fight, Intent::plain(rider, foe), rider, slot).ok_or(Stop::Refused)?;
    Ok(Attack { approach: charge::approach(fight, mount), jousting, ..attack })
}

/// Rides the first `count` passes. Each is merged with all before it, so odds never walk their
/// product.
fn passes(
    fight: &mut Fight,
    table: &mut impl Table,
    joust: Joust,
    attacks: &[Attack; 2],
    count: u8,
) -> Attempt<Score> {
    if count == 0 {
        return Ok(Score::default());
    }
    table.merge(fight, |fight, table| {
        let mut so_far = passes(fight, table, joust, attacks, count - 1)?;
        if so_far.is_over {
            return Ok(so_far);
        }
        joust.begin_pass(fight, table, count, so_far.points);
        let scores = pass(fight, table, attacks, count)?;
        for ((attack, score), total) in attacks.iter().zip(scores).zip(&mut so_far.points) {
            so_far.is_over |= is_down(fight, attack.by);
            *total += score;
            let (gets, what) = (fight.does(attack.by, "scores"), SCORES[usize::from(score)]);
            let when =
                || if joust.passes > 1 { format!(" in pass {count}") } else { String::new() };
            announce!(table, PASS, "{gets} {score} for {what}{}", when());
        }
        Ok(so_far)
    })
}

/// Rides one pass, and returns each rider's score.
fn pass(
    fight: &mut Fight,
    table: &mut impl Table,
    attacks: &[Attack; 2],
    number: u8,
) -> Attempt<[u8; 2]> {
    for attack in attacks {
        let state = fight.state_mut(attack.by);
        state.broken.set(attack.slot, false);
        state.holds = Some(attack.slot);
        charge::set_gait(fight, table, attack)?;
    }
    let mut hits = [None; 2];
    for (attack, hit) in attacks.iter().zip(&mut hits) {
        because!(table, PASS, "pass {number}: both lances strike at once");
        *hit = Some(attack_roll::roll(fight, table, attack)?);
    }
    let mut scores = [0; 2];
    for ((attack, hit), score) in attacks.iter().zip(hits).zip(&mut scores) {
        let Some(hit) = hit else { continue };
        *score = table.merge(fight, |fight, table| {
            let Some(landed) = hit::land(fight, table, attack, hit)? else { return Ok(0) };
            hit::follow_through(fight, table, attack, landed)?;
            let score =
                if is_down(fight, attack.target) { 3 } else { 1 + u8::from(landed.breaks_lance) };
            Ok(if hit.outcome.passed() { score } else { 0 })
        })?;
    }
    Ok(scores)
}

fn is_down(fight: &Fight, rider: Id) -> bool {
    let state = fight.state(rider);
    state.rides().is_none() || state.is_out()
}
