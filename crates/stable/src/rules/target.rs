//! Who Gets Hit.

use super::attack::Attack;
use super::{control, flight, full_spending, harm, platform};
use crate::prelude::*;

rules! {
    "Who gets hit";
    CHOICE: Book "target.choice"
        "The attacker names the rider or the mount. An ordinary mount gives its rider no cover.";
    OUT_OF_REACH: Book "target.out-of-reach"
        "Someone on foot needs a Reach weapon for a melee attack on a rider whose mount is on its \
        feet and of Scale 3 or more.";
    AREA: Book "target.area"
        "Blast and other area effects hit a mount and all aboard it. *Assumed:* Blast N deals N \
        plus the net Successes, less soak, to everyone Engaged with the target, which may include \
        the attacker. Pierce and Vehicle Scale don't apply to it. For a Blast, and for `damage … \
        area`, all the Wounds come first, then collapses, then the falls of those who are out, and \
        `control` last.";
    VEHICLE_SCALE: Book "target.vehicle-scale"
        "A weapon with Vehicle Scale deals ten times its damage, to a mount as to a person. The \
        Successes are multiplied too, and soak comes off afterwards.";
}

/// The Scale from which a mount is hard to reach up, to fall from and to lie under.
pub const LARGE: u8 = 3;
const VEHICLE_FACTOR: u32 = 10;

/// Whether `attack` is a melee attack from the ground, without Reach.
pub fn is_grounded_without_reach(fight: &Fight, attack: &Attack) -> bool {
    attack.weapon.is_melee() && !attack.weapon.reach && fight.state(attack.by).seat == Seat::Ground
}

#[inline]
pub fn is_too_high(fight: &Fight, attack: &Attack) -> bool {
    fight.astride(attack.target).is_some_and(|mount| {
        fight.figures(mount).scale >= LARGE
            && !fight.is(mount, Conditions::PRONE)
            && is_grounded_without_reach(fight, attack)
    })
}

/// Whether the target is one that the attack could have, at the right range.
#[inline(always)]
pub fn may_choose(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    let target = attack.target;
    if target == attack.by || target == attack.owner {
        reject!(table, CHOICE, "{} can't be both attacker and target", fight.name(target));
    }
    flight::may_reach(fight, table, attack)?;
    if is_too_high(fight, attack) {
        let (sits, mount) = (fight.does(target, "sits"), fight.name(fight.body(target)));
        refuse!(table, OUT_OF_REACH, "{sits} too high for a weapon without Reach; attack {mount}");
    }
    platform::may_reach_crew(fight, table, attack)
}

pub fn scale_up(table: &mut impl Table, attack: &Attack, damage: u32) -> u32 {
    if !attack.weapon.vehicle_scale {
        return damage;
    }
    let damage = damage * VEHICLE_FACTOR;
    explain!(table, attack.ask(), VEHICLE_SCALE, "{damage} damage: ten times, at Vehicle Scale");
    damage
}

/// Deals Blast damage. With no `successes` the attack missed, and its target is caught too.
pub fn blast(
    fight: &mut Fight,
    table: &mut impl Table,
    attack: &Attack,
    successes: u16,
) -> Attempt {
    let mut caught = fight.all_engaged(attack.target);
    let (ask, rule, blast) = (attack.ask(), AREA.assumed(), attack.weapon.blast);
    if successes == 0 {
        explain!(
            table,
            ask,
            full_spending::BOONS,
            "on a miss, Blast {blast} hits the target and everyone Engaged with it"
        );
    } else {
        caught.retain(|id| *id != attack.target);
        explain!(
            table,
            ask,
            rule,
            "Blast {blast}, plus the Successes, hits everyone Engaged with the target"
        );
    }
    strike_all(fight, table, &caught, u32::from(blast) + u32::from(successes), (rule, Cause::Blast))
}

/// Deals `damage` to each of `caught`, with all that follows but `control`.
pub fn strike_all(
    fight: &mut Fight,
    table: &mut impl Table,
    caught: &[Id],
    damage: u32,
    (rule, cause): (Cite, Cause),
) -> Attempt {
    for &id in caught {
        let soak = fight.figures(id).soak;
        let wounds = damage.saturating_sub(soak.into());
        let takes = fight.does(id, "takes");
        note!(
            table,
            rule,
            [id],
            "{takes} {}: {damage} damage less soak {soak}",
            harm::wounds(wounds)
        );
        control::hurt(fight, table, id, wounds, cause);
    }
    for mounts in [true, false] {
        for &id in caught {
            if fight.is_mount(id) == mounts {
                harm::aftermath(fight, table, id)?;
            }
        }
    }
    Ok(())
}
