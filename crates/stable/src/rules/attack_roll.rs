//! An attack's pool and damage, and its roll.

use destrier_dice::narrative::Read;

use destrier_engine::hiding;
use destrier_engine::traits::{Amounts, Quantity};

use super::attack::{AIM, AMBUSH, Attack, DAMAGE, DEFENCE, DIFFICULTY, PRONE, Rolled};
use super::dice::{self, AVERAGE, Check, bane_dice, boon_dice};
use super::{
    attack_notes, banes, charge, flight, ground, harm, height, hit, lance, mount_attack, movement,
    pillion, platform, qualities, receive, shoot, spend, talent_attacks, talents, target,
};
use crate::field::Range;
use crate::figures::Cover;
use crate::prelude::*;
use crate::skill::Characteristic::{Brawn, Cunning};

const MOST_DEFENCE: u8 = 4;
/// The gap in Scale that makes a target easier or harder.
const SCALE_GAP: i32 = 2;

/// An attack's whole pool, and what traits add beside it.
#[inline(always)]
pub fn assemble(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    declared: impl Fn(&Fight) -> Event,
) -> Attempt<(Check, Amounts)> {
    let is_ambush = hiding::strikes_from_hiding(fight, table, attack.by);
    report!(table, declared(fight));
    table.narrate(|ledger| attack_notes::occasion(fight, ledger, attack));
    let mut check = pool(fight, table, attack);
    check.difficulty = difficulty(fight, table, attack) + flight::difficulty(fight, table, attack);
    if is_ambush {
        check.boons += 1;
        because!(table, AMBUSH, "+1 Boon Die: an attack from hiding");
    }
    qualities::add_difficulty(fight, table, attack, &mut check);
    height::add_die(fight, table, attack, &mut check);
    charge::add_dice(fight, table, attack, &mut check);
    shoot::add_die(fight, table, attack, &mut check);
    platform::add_die(fight, table, attack, &mut check);
    pillion::add_die(fight, table, attack, &mut check);
    let amounts = check.apply_traits(fight, table, |_| attack.occasion("attack"))?;
    add_defence(fight, table, attack, amounts[Quantity::Defence], &mut check);
    add_stance(fight, table, attack, &mut check);
    Ok((check.modify(table, attack.extras), amounts))
}

#[inline(always)]
pub fn roll(fight: &mut Fight, table: &mut impl Table, attack: &Attack) -> Attempt<Rolled> {
    let (check, amounts) = assemble(fight, table, attack, |_| attack.declared())?;
    let damage = damage(fight, table, attack) + i32::from(amounts[Quantity::Damage]);
    table.narrate(|ledger| attack_notes::stakes(fight, ledger, attack));

    let read =
        banes::read(fight, lance::read(attack, spend::read(fight, table, attack, Read::SUCCESSES)));
    let read = talent_attacks::read(fight, attack, read);
    let outcome = check.throw(fight, table, attack.ask(), read)?;
    qualities::discharge(fight, table, attack);
    let rolled = Rolled {
        outcome,
        damage: 0,
        soak: amounts[Quantity::Soak],
        pierce: amounts[Quantity::Pierce],
    };
    if !outcome.passed() {
        explain!(table, attack.ask(), dice::READING, "a miss");
        report!(table, Event::Missed { who: attack.owner, target: attack.target });
        hit::record(table, attack, 0, 0);
        return Ok(rolled);
    }
    table.landed(attack.by);
    report!(table, Event::Hit { who: attack.owner, target: attack.target });
    let damage = (damage + i32::from(outcome.successes())).max(0).unsigned_abs();
    let successes = || counted(outcome.successes(), "Success", "Successes");
    explain!(table, attack.ask(), DAMAGE, "a hit: {damage} damage, with {}", successes());
    let damage =
        talent_attacks::damage(fight, table, attack, damage, outcome.successes().unsigned_abs());
    Ok(Rolled { damage: target::scale_up(table, attack, damage), ..rolled })
}

fn pool(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Check {
    let figures = fight.figures(attack.owner);
    if attack.is_backstab(fight) {
        because!(table, talents::STANCES, "Skulduggery in place of Melee: Backstab");
        let skill = Some(talent_attacks::BACKSTAB_SKILL);
        return Check::of_other(fight, table, (attack.owner, Cunning), skill);
    }
    let rank = if figures.is_mount() {
        let (mount, rank) = (fight.name(attack.owner), mount_attack::RANK);
        because!(table, mount_attack::DIRECT, "{mount} attacks, at rank {rank}");
        mount_attack::RANK
    } else {
        harm::rank(fight, table, attack.owner, attack.weapon.rank)
    };
    let skill = || figures.weapon(attack.slot).map_or("", |weapon| &weapon.uses);
    let characteristic = talent_attacks::characteristic(fight, table, attack);
    Check::new(fight, table, (attack.owner, characteristic), rank, skill)
}

fn difficulty(fight: &Fight, table: &mut impl Table, attack: &Attack) -> i32 {
    let base = if attack.weapon.is_melee() {
        if attack.weapon.lance {
            because!(table, lance::CHARGE, "{}: a lance, at Short range", dice::spelled(AVERAGE));
        } else {
            because!(table, DIFFICULTY, "{}: a melee attack", dice::spelled(AVERAGE));
        }
        AVERAGE
    } else {
        let range = fight.range(attack.by, attack.target);
        let dice = match range {
            Range::Engaged => AVERAGE + u8::from(attack.weapon.two_handed),
            range => range as u8,
        };
        let is = fight.does(attack.target, "is");
        because!(table, movement::RANGE, "{is} at {} range", range.name());
        because!(table, DIFFICULTY, "{}: a shot at that range", dice::spelled(dice));
        dice
    };
    let scale = |id| i32::from(fight.figures(id).scale);
    let (change, size) = match scale(attack.target) - scale(attack.owner) {
        SCALE_GAP.. => (-1, "larger"),
        gap if gap <= -SCALE_GAP => (1, "smaller"),
        _ => return base.into(),
    };
    because!(table, DIFFICULTY, "{change:+} difficulty: a much {size} target");
    i32::from(base) + change
}

/// Adds Bane Dice for the target's defence and cover, and for `more` defence from traits.
fn add_defence(
    fight: &Fight,
    table: &mut impl Table,
    attack: &Attack,
    more: i16,
    check: &mut Check,
) {
    let figures = fight.figures(attack.target);
    let (own, (cover, rule)) = if attack.weapon.is_melee() {
        (figures.melee_defence, (Cover::None, DEFENCE.cite()))
    } else {
        (figures.ranged_defence, ground::cover(fight, table, attack.target))
    };
    if own > 0 {
        because!(table, DEFENCE, "+{}: {} defence", bane_dice(own), fight.whose(attack.target));
    }
    if cover != Cover::None {
        because!(table, rule, "+{}: {} cover", bane_dice(cover as u8), cover.word());
    }
    let defence = (i16::from(own + cover as u8) + more).clamp(0, u8::MAX.into()) as u8;
    if defence > MOST_DEFENCE {
        let excess = defence - MOST_DEFENCE;
        because!(table, DEFENCE, "-{}: defence can't exceed {MOST_DEFENCE}", bane_dice(excess));
    }
    check.banes += i32::from(defence.min(MOST_DEFENCE));
}

/// Adds the dice for being prone and for aiming, and uses up the aim.
fn add_stance(fight: &mut Fight, table: &mut impl Table, attack: &Attack, check: &mut Check) {
    let melee = attack.weapon.is_melee();
    if fight.is(attack.target, Conditions::PRONE) {
        let (dice, die) =
            if melee { (&mut check.boons, "Boon") } else { (&mut check.banes, "Bane") };
        *dice += 1;
        because!(table, PRONE, "+1 {die} Die: {} prone", fight.does(attack.target, "is"));
    }
    if melee && fight.is(attack.owner, Conditions::PRONE) {
        check.banes += 1;
        because!(table, PRONE, "+1 Bane Die: {} while prone", fight.does(attack.owner, "fights"));
    }
    if fight.state(attack.by).aim > 0 {
        let aim = std::mem::take(&mut fight.state_mut(attack.by).aim);
        check.boons += i32::from(aim);
        because!(table, AIM, "+{}: aimed", boon_dice(aim));
    }
}

/// What a hit will deal, before its Successes.
pub fn damage(fight: &Fight, table: &mut impl Table, attack: &Attack) -> i32 {
    let weapon = &attack.weapon;
    let base = weapon.damage_with(fight.figures(attack.owner).score(Brawn));
    if weapon.adds_brawn {
        let (name, brawn) = (|| attack.weapon_name(fight), base - i32::from(weapon.damage));
        because!(table, DAMAGE, "{base} damage: {} {:+}, and Brawn {brawn}", name(), weapon.damage);
    } else {
        because!(table, DAMAGE, "{base} damage: {}", attack.weapon_name(fight));
    }
    let bonus = charge::damage(fight, table, attack) + receive::damage(table, attack);
    if attack.extras.changes.damage() != 0 {
        because!(table, GM, "{:+} damage: the GM's ruling", attack.extras.changes.damage());
    }
    base + bonus + i32::from(attack.extras.changes.damage())
}
