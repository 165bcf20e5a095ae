//! The Charge. `run_up` has the way there, and `receive` the defender's part.

use super::attack::{self, Approach, Attack};
use super::dice::{Check, boon_dice};
use super::run_up::{self, Route};
use super::{control, lance, mount_attack, platform, receive, shoot, stunts, target, turn};
use crate::action::Intent;
use crate::figures::Talent;
use crate::prelude::*;

rules! {
    "The charge";
    RUN_UP: Book "charge.run-up"
        "A rider's melee attack is a charge when the mount's last 2 or more steps in this turn \
        each brought it nearer the target. *Reading:* those steps, the run-up, are the chapter's \
        straight line. Each enters a zone nearer the target or engages it; disengaging and \
        `circle` don't count. The steps of two maneuvers add up. This holds for `move` and then \
        `attack` as it does for `charge`, which takes the maneuvers that it needs and is refused \
        where there is no room for a run-up.\n\n\
        A charge resolves in this order: the `line` check; the crew's `hold` checks; the `knees` \
        check; a braced defender's strike with Reach; the attack; a braced defender's strike \
        without Reach.";
    BONUS: Book "charge.bonus"
        "A charge adds 1 Boon Die and 2 damage, or 3 damage on a mount with Shock Mount.";
    ONE_BONUS: Book "charge.one-bonus"
        "A charge has one damage bonus, however many rules offer it. *Reading:* it is the largest \
        of `charge.bonus`, the mount's `charge_damage` and the option `universe_charge_damage`. A \
        talent's `charge_damage` and `charge_boons` add to it.";
    MOMENTUM: Book "charge.momentum"
        "A weapon with Momentum N adds N damage on a charge. *Assumed:* it does so on foot too, \
        after the wielder's own run-up of 2 steps, and that is all that `charge` gives on foot.";
    SHY: Book "charge.shy"
        "A mount that isn't Battle-Trained shies from a charge: the attack adds 1 Bane Die, and \
        has no charge bonus, talent or Momentum. *Reading:* the height die still applies, and a \
        braced defender can still strike, but the gait isn't `charging`, the crew make no check \
        and the mount needn't rest.";
    REST: Book "charge.rest"
        "A mount that charged in one round can't charge in the next, whoever rides it. `charge`, \
        `trample` and a lance are refused, and an `attack` after a run-up is an ordinary one.";
}

const DAMAGE: u16 = 2;
const SHOCK_DAMAGE: u16 = 3;

/// Plays the `charge` command.
pub fn declare(fight: &mut Fight, table: &mut impl Table, intent: Intent) -> Attempt {
    let attack = attack::arm(fight, table, intent)?;
    make(fight, table, attack)
}

/// Takes the run-up, and then resolves the charge.
pub fn make(fight: &mut Fight, table: &mut impl Table, attack: Attack) -> Attempt {
    let was_out = fight.is_out(attack.by);
    // The run-up rolls no dice. Merging it means that exact odds play it once, not once a branch.
    table.merge(fight, |fight, table| {
        let route = may_charge(fight, table, &attack)?;
        run_up::take(fight, table, &attack, route)
    })?;
    if turn::is_exhausted(fight, table, attack.by, was_out) {
        return Ok(());
    }
    resolve(fight, table, attack)
}

/// Resolves everything after the run-up, in the order that `charge.run-up` gives.
pub fn resolve(fight: &mut Fight, table: &mut impl Table, attack: Attack) -> Attempt {
    run_up::lose(fight, attack.by);
    let Some(mount) = fight.mount_of(attack.by) else {
        turn::use_action(fight, attack.by);
        return attack::make(fight, table, &Attack { approach: Approach::Running, ..attack });
    };
    if !receive::faces_line(fight, table, &attack)? {
        fight.disengage(mount);
        return Ok(());
    }
    let charge = &Attack { approach: approach(fight, mount), ..attack };
    commit(fight, table, charge, mount);
    let defender = receive::defender(fight, charge);
    set_gait(fight, table, charge)?;
    let has_hands = shoot::frees_hands(fight, table, charge)?;
    let is_broken = match defender {
        Some(defender) if defender.has_reach => defender.breaks(fight, table, charge)?,
        _ => false,
    };
    if has_hands && !is_broken {
        if defender.is_none() {
            receive::explain_no_strike(fight, table, charge.target, charge);
        }
        attack::make(fight, table, charge)?;
    }
    match defender {
        Some(defender) if !defender.has_reach => defender.strike(fight, table, charge),
        _ => Ok(()),
    }
}

pub fn approach(fight: &Fight, mount: Id) -> Approach {
    if fight.figures(mount).battle_trained {
        Approach::Charging(mount)
    } else {
        Approach::Shying(mount)
    }
}

/// Spends what a charge costs whatever comes of it: the action, and the mount's next round.
fn commit(fight: &mut Fight, table: &mut impl Table, charge: &Attack, mount: Id) {
    let (rider, target, tramples) = (charge.by, charge.target, charge.owner == mount);
    turn::use_action(fight, rider);
    lance::allow_riding_on(fight, rider, tramples || charge.weapon.lance);
    if tramples {
        mount_attack::ride_through(fight, rider, mount);
    }
    if charge.approach == Approach::Shying(mount) {
        let words = || format!("shies from {}", fight.name(target));
        return announce_event!(fight, table, SHY, Event::did(mount, words()));
    }
    fight.state_mut(mount).marks.insert(Marks::CHARGED);
    if tramples {
        let words = || format!("rides at {}", fight.name(target));
        announce_event!(fight, table, mount_attack::TRAMPLE, Event::did(rider, words()));
    } else {
        announce_event!(fight, table, RUN_UP, Event::Charged { who: rider, target });
    }
}

/// Sets the gait of the last strides. At a true charge the crew must hold on.
pub fn set_gait(fight: &mut Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    match attack.approach {
        Approach::Charging(mount) => {
            fight.state_mut(mount).gait = Gait::Charging;
            platform::shake(fight, table, mount, "the mount charges")?;
        }
        Approach::Shying(mount) => fight.state_mut(mount).gait = Gait::Moving,
        _ => {}
    }
    Ok(())
}

pub fn add_dice(fight: &Fight, table: &mut impl Table, attack: &Attack, check: &mut Check) {
    match attack.approach {
        Approach::Charging(_) => {
            check.boons += 1;
            because!(table, BONUS, "+1 Boon Die: a charge");
            for Talent { name, charge_boons, .. } in &fight.figures(attack.by).talents {
                if *charge_boons > 0 {
                    check.boons += i32::from(*charge_boons);
                    because!(table, ONE_BONUS, "+{}: {name}", boon_dice(*charge_boons));
                }
            }
        }
        Approach::Shying(mount) => {
            check.banes += 1;
            because!(
                table,
                SHY,
                "+1 Bane Die for shying: {} Battle-Trained",
                fight.does(mount, "isn't")
            );
            because!(table, SHY, "no charge bonus, talent or Momentum on a mount that shies");
        }
        _ => {}
    }
}

/// The damage that a run-up adds.
pub fn damage(fight: &Fight, table: &mut impl Table, attack: &Attack) -> i32 {
    let momentum = attack.weapon.momentum;
    let (bonus, rule) = match attack.approach {
        Approach::Charging(mount) => (bonus(fight, table, attack.by, mount), MOMENTUM.cite()),
        Approach::Running => (0, MOMENTUM.assumed()),
        Approach::Plain if momentum > 0 => {
            because!(table, MOMENTUM, "no Momentum: this isn't a charge");
            return 0;
        }
        _ => return 0,
    };
    if momentum > 0 {
        because!(table, rule, "+{momentum} damage: Momentum {momentum}");
    }
    bonus + i32::from(momentum)
}

fn bonus(fight: &Fight, table: &mut impl Table, rider: Id, mount: Id) -> i32 {
    let figures = fight.figures(mount);
    let (usual, what) = if figures.shock_mount {
        (SHOCK_DAMAGE, "a charge on a Shock Mount")
    } else {
        (DAMAGE, "a charge")
    };
    let (own, universe) = (figures.charge_damage, fight.options().universe_charge_damage);
    let other = own.max(universe);
    if other > usual {
        let whose = if own >= universe { "mount's" } else { "Universe's" };
        let rule = ONE_BONUS.reading();
        because!(table, rule, "+{other} damage: the {whose} bonus, in place of {usual} for {what}");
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

pub fn is_resting(fight: &Fight, mount: Id) -> bool {
    fight.state(mount).has(Marks::RESTING) && !fight.is_over()
}

pub fn must_be_rested(fight: &Fight, table: &mut impl Table, mount: Id) -> Attempt {
    if is_resting(fight, mount) {
        refuse!(
            table,
            REST,
            "{} charged in the last round, and can't charge again in this one; until `next`, move, or `attack` with anything but a lance",
            fight.name(mount)
        );
    }
    Ok(())
}

/// Whether a plain `attack` is a charge. A lance on a resting mount gets here only by force.
pub fn is_under_way(fight: &Fight, table: &mut impl Table, attack: &Attack) -> bool {
    if !attack.weapon.is_melee() || !run_up::is_made(fight, attack) {
        return false;
    }
    let rests = |mount: &Id| is_resting(fight, *mount) && !attack.weapon.lance;
    let Some(mount) = attack.saddle_of(fight).filter(rests) else { return true };
    because!(table, REST, "no charge: {} charged in the last round", fight.name(mount));
    false
}

/// Checks everything that a `charge` or a `trample` needs, except the Strain for its maneuvers.
pub fn may_charge(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt<Route> {
    let who = attack.by;
    turn::may_act(fight, table, who)?;
    target::may_choose(fight, table, attack)?;
    if !attack.weapon.is_melee() {
        let weapon = attack.weapon_name(fight);
        reject!(table, RUN_UP, "a charge ends in a melee attack, and {weapon} is ranged");
    }
    if fight.is_pillion(who) {
        reject!(table, stunts::PILLION, "{} a passenger, and can't charge", fight.does(who, "is"));
    }
    if fight.is_crew(who) {
        reject!(
            table,
            platform::CREW,
            "{} crew, and only the driver can charge",
            fight.does(who, "is")
        );
    }
    if let Some(mount) = fight.mount_of(who) {
        control::must_be_calm(fight, table, mount)?;
        must_be_rested(fight, table, mount)?;
    }
    if attack.weapon.lance {
        lance::may_couch(fight, table, attack)?;
    }
    run_up::may_take(fight, table, attack)
}
