//! What a run-up adds to an attack.

use super::attack::{Attack, Manner};
use super::charge::{BONUS, MOMENTUM, ONE_BONUS, SHY};
use super::dice::Check;
use crate::prelude::*;

const DAMAGE: u16 = 2;
const SHOCK_DAMAGE: u16 = 3;

#[inline]
pub fn add_dice(fight: &Fight, table: &mut impl Table<Fight>, attack: &Attack, check: &mut Check) {
    match attack.manner {
        Manner::Charging(_) => {
            check.boons += 1;
            because!(table, BONUS, "+1 Boon Die: a charge");
            for talent in
                fight.figures(attack.by).talents.iter().filter(|talent| talent.charge_boons > 0)
            {
                check.boons += i32::from(talent.charge_boons);
                because!(
                    table,
                    ONE_BONUS,
                    "+{}: {}",
                    counted(talent.charge_boons, "Boon Die", "Boon Dice"),
                    talent.name
                );
            }
        }
        Manner::Shying(mount) => {
            check.banes += 1;
            because!(
                table,
                SHY,
                "+1 Bane Die: {} isn't Battle-Trained, and shies",
                fight.name(mount)
            );
            because!(table, SHY, "no charge bonus, talent or Momentum on a mount that shies");
        }
        _ => {}
    }
}

/// The damage that a run-up adds.
#[inline]
pub fn damage(fight: &Fight, table: &mut impl Table<Fight>, attack: &Attack) -> i32 {
    let momentum = attack.weapon.momentum;
    let (bonus, rule) = match attack.manner {
        Manner::Charging(mount) => (bonus(fight, table, attack.by, mount), MOMENTUM.cite()),
        Manner::Running => (0, MOMENTUM.assumed()),
        Manner::Plain if momentum > 0 => {
            because!(table, MOMENTUM, "no Momentum: this is no charge");
            return 0;
        }
        _ => return 0,
    };
    if momentum > 0 {
        because!(table, rule, "+{momentum} damage: Momentum {momentum}");
    }
    bonus + i32::from(momentum)
}

fn bonus(fight: &Fight, table: &mut impl Table<Fight>, rider: Id, mount: Id) -> i32 {
    let figures = fight.figures(mount);
    let (usual, what) = if figures.shock_mount {
        (SHOCK_DAMAGE, "a charge on a Shock Mount")
    } else {
        (DAMAGE, "a charge")
    };
    let (own, universe) = (figures.charge_damage, fight.options.universe_charge_damage);
    let other = own.max(universe);
    if other > usual {
        let whose = if own >= universe { "mount's" } else { "Universe's" };
        because!(
            table,
            ONE_BONUS.reading(),
            "+{other} damage: the {whose} bonus, in place of {usual} for {what}"
        );
    } else {
        because!(table, BONUS, "+{usual} damage: {what}");
        if other > 0 {
            because!(table, ONE_BONUS, "no other charge bonus: they don't stack");
        }
    }
    let mut bonus = i32::from(usual.max(other));
    for talent in fight.figures(rider).talents.iter().filter(|talent| talent.charge_damage > 0) {
        bonus += i32::from(talent.charge_damage);
        because!(table, ONE_BONUS, "+{} damage: {}", talent.charge_damage, talent.name);
    }
    bonus
}
