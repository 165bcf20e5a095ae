//! Mounts in the air.

use super::attack::Attack;
use super::turn::{self, Payment};
use super::{control, movement};
use crate::prelude::*;

rules! {
    "Flight";
    ALOFT: Assumed "field.aloft"
        "A `flying` mount, and all on it, are out of reach of melee from the ground. They can only \
        be attacked in melee by another flyer, by a Brace strike at their charge, or by a readied \
        attack as they swoop in the rider's turn. A shot at them from the ground is one difficulty \
        harder. It ignores `rough` zones. `land` and `take off` are maneuvers, and nobody gets on \
        or off it in the air. While it is prone it is on the ground, and a collapse brings it down \
        for good.";
}

impl Fight {
    /// Whether `id` is a mount in the air, or is on one.
    #[inline]
    pub(crate) fn is_aloft(&self, id: Id) -> bool {
        let state = self.state(self.body(id));
        state.aloft && !state.is(Conditions::PRONE)
    }

    /// Whether `id` is in the air while `other` is on the ground.
    #[inline]
    pub(crate) fn is_above(&self, id: Id, other: Id) -> bool {
        self.is_aloft(id) && !self.is_aloft(other)
    }
}

#[inline]
pub fn may_reach(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    let Attack { by, target, .. } = *attack;
    let meets_its_swoop = || {
        let is_its_turn = |acting| fight.body(acting) == fight.body(target);
        fight.state(by).has(Marks::READY) && fight.roster.scene.turn.is_some_and(is_its_turn)
    };
    if attack.weapon.is_melee() && fight.is_above(target, by) && !meets_its_swoop() {
        let is = fight.does(target, "is");
        refuse!(
            table,
            ALOFT,
            "{is} in the air, out of reach of melee; shoot, or `ready` an attack for the swoop"
        );
    }
    Ok(())
}

/// The difficulty that height adds to a shot.
pub fn difficulty(fight: &Fight, table: &mut impl Table, attack: &Attack) -> i32 {
    let is_harder = !attack.weapon.is_melee() && fight.is_above(attack.target, attack.by);
    if is_harder {
        because!(table, ALOFT, "+1 difficulty: {} in the air", fight.does(attack.target, "is"));
    }
    is_harder.into()
}

/// Nobody gets on or off a `mount` in the air.
pub fn must_have_landed(fight: &Fight, table: &mut impl Table, mount: Id) -> Attempt {
    if fight.is_aloft(mount) {
        refuse!(table, ALOFT, "{} in the air, and must `land` first", fight.does(mount, "is"));
    }
    Ok(())
}

/// The flyer that `who` could have take off or land, as `aloft` says: its own mount, or itself.
pub fn may_fly(fight: &Fight, table: &mut impl Table, who: Id, aloft: bool) -> Attempt<Id> {
    let mount = fight.mount_of(who).unwrap_or(who);
    if !fight.figures(mount).flying {
        match fight.is_mount(mount) {
            true => reject!(table, ALOFT, "{} can't fly", fight.name(mount)),
            false => {
                reject!(table, ALOFT, "{} riding a mount that flies", fight.does(who, "isn't"))
            }
        }
    }
    if aloft {
        movement::may_move(fight, table, who)?;
    } else {
        control::must_be_calm(fight, table, mount)?;
    }
    if fight.state(mount).aloft == aloft {
        let place = if aloft { "in the air" } else { "on the ground" };
        refuse!(table, ALOFT, "{} already {place}", fight.does(mount, "is"));
    }
    Ok(mount)
}

/// Plays `take off` and `land`.
pub fn fly(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    aloft: bool,
    pay: Payment,
) -> Attempt {
    let mount = may_fly(fight, table, who, aloft)?;
    turn::take_maneuver(fight, table, who, pay)?;
    fight.state_mut(mount).aloft = aloft;
    announce_event!(
        fight,
        table,
        ALOFT,
        Event::did(mount, if aloft { "takes off" } else { "lands" })
    );
    Ok(())
}

/// Sets the key `landed`.
pub fn put_landed(fight: &mut Fight, table: &mut impl Table, mount: Id, landed: bool) -> Attempt {
    let flies = fight.figures(mount).flying;
    if landed && !flies {
        reject!(table, ALOFT, "{} can't fly, and so can't be `landed`", fight.name(mount));
    }
    fight.state_mut(mount).aloft = flies && !landed && !fight.is_out(mount);
    Ok(())
}
