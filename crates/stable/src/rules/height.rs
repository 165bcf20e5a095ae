//! The rider's advantage over someone on foot.

use super::attack::{Approach, Attack};
use super::charge::SHY;
use super::dice::Check;
use crate::prelude::*;

rules! {
    "Fighting from the saddle";
    BOON: Book "height.boon"
        "Height gives a rider 1 Boon Die in melee, where the target is Engaged and on foot. There \
        is none in a `cramped` zone, nor where the target is a rider, crew, a ridden mount, or at \
        least as large as the attacker's mount. Crew don't get the die, and neither does a lance \
        or the mount's own attack.";
    WITH_CHARGE: Reading "height.with-charge"
        "The Boon Die for charging replaces the height die. The chapter's example gives a \
        charging rider 1 Boon Die against a man on foot, where height and charge would make 2. The \
        option `height_with_charge = true` gives both.";
}

pub fn add_die(fight: &Fight, table: &mut impl Table, attack: &Attack, check: &mut Check) {
    let Some(mount) = fight.state(attack.by).carrier().filter(|_| attack.weapon.is_melee()) else {
        return;
    };
    if let Some((whom, verb, why)) = hindrance(fight, attack, mount) {
        because!(table, BOON, "no height die: {} {why}", fight.does(whom, verb));
    } else if matches!(attack.approach, Approach::Charging(_))
        && !fight.options().height_with_charge
    {
        because!(table, WITH_CHARGE, "no height die: the Boon Die for charging replaces it");
    } else {
        check.boons += 1;
        because!(table, BOON, "+1 Boon Die: height, over someone on foot");
        if attack.approach == Approach::Shying(mount) {
            because!(table, SHY.reading(), "the height die still applies on a mount that shies");
        }
    }
}

/// Who or what denies the die, as the subject, verb and rest of a sentence.
fn hindrance(
    fight: &Fight,
    attack: &Attack,
    mount: Id,
) -> Option<(Id, &'static str, &'static str)> {
    let (by, target) = (attack.by, attack.target);
    Some(if fight.state(by).aboard().is_some() {
        (by, "is", if fight.is_crew(by) { "crew" } else { "a passenger" })
    } else if attack.owner != by {
        (attack.owner, "makes", "the attack itself")
    } else if attack.weapon.lance {
        (by, "uses", "a lance")
    } else if fight.state(target).seat != Seat::Ground {
        (target, "is", "mounted")
    } else if fight.rider(target).is_some() {
        (target, "is", "a ridden mount")
    } else if fight.figures(target).scale >= fight.figures(mount).scale {
        (target, "is", "as large as the mount")
    } else if fight.field.ground(fight.zone(by)).is_cramped {
        (by, "has", "no room in this cramped zone")
    } else if !fight.are_engaged(by, target) {
        (target, "isn't", "Engaged")
    } else {
        return None;
    })
}
