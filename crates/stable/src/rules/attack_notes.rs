//! The rules that bear on an attack without changing its pool. All this is for the ledger alone.

use super::attack::{Approach, Attack, Jousting};
use super::{charge, collapse, harm, lance, mount_attack, platform, seat, target, turn};
use crate::prelude::*;

/// Notes what kind of attack this is.
pub fn occasion(fight: &Fight, ledger: &mut Ledger, attack: &Attack) {
    if attack.jousting != Jousting::No {
        return;
    }
    match attack.approach {
        Approach::Charging(mount) | Approach::Shying(mount) => {
            because!(ledger, charge::RUN_UP, "a run-up of 2 steps or more");
            if attack.owner == mount {
                let whose = fight.whose(attack.by);
                because!(ledger, mount_attack::TRAMPLE, "a trample, in place of {whose} attack");
            }
        }
        Approach::Running => {
            let rule = charge::MOMENTUM.assumed();
            because!(ledger, rule, "no charge bonus: a run-up on foot gives only Momentum");
        }
        Approach::Plain if !fight.is_acting(attack.by) => {
            because!(ledger, turn::READY, "the readied attack")
        }
        Approach::Plain | Approach::Braced => {}
    }
    if fight.is_crew(attack.by) {
        because!(ledger, platform::CREW, "crew fight as if on foot, whatever the mount does");
    }
}

/// Notes what the attack can and can't do to its target.
pub fn stakes(fight: &Fight, ledger: &mut Ledger, attack: &Attack) {
    let (target, weapon) = (attack.target, &attack.weapon);
    if weapon.lance {
        because!(ledger, lance::BREAKS, "a hit with 2 Bane will break the lance");
    }
    if harm::is_group(fight, target) {
        let each = harm::wounds(fight.figures(target).wound_points.into());
        because!(ledger, harm::GROUP, "the target is a group, and loses a member for every {each}");
    }
    if let Some(rider) = fight.rider(target) {
        because!(ledger, target::CHOICE, "the target is the mount, not {}", fight.name(rider));
    }
    if let Some(group) = collapse::riding_group(fight, target) {
        because!(ledger, harm::MOUNTED, "a collapse will cost {} one member", fight.name(group));
    }
    if let Some(mount) = fight.state(target).carrier() {
        against_passenger(fight, ledger, attack, mount);
    }
}

fn against_passenger(fight: &Fight, ledger: &mut Ledger, attack: &Attack, mount: Id) {
    let (target, weapon) = (attack.target, &attack.weapon);
    let is_crew = fight.is_crew(target);
    if weapon.is_melee() && weapon.reach && fight.state(attack.by).seat == Seat::Ground {
        if is_crew {
            because!(ledger, platform::MELEE, "a Reach weapon can attack crew from the ground");
        } else if fight.figures(mount).scale >= target::LARGE {
            because!(
                ledger,
                target::OUT_OF_REACH,
                "a Reach weapon can attack a rider on so tall a mount"
            );
        }
    }
    if is_crew && weapon.is_melee() {
        because!(ledger, platform::CREW, "no unseating: {} crew", fight.does(target, "is"));
    }
    if seat::is_strapped_in(fight, target)
        && (weapon.is_melee() || weapon.knockdown || weapon.ensnare > 0)
    {
        because!(ledger, seat::HARNESS, "no unseating: {} strapped in", fight.does(target, "is"));
    }
}
