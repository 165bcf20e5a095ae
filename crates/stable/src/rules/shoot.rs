//! Shooting from the Saddle.

use super::attack::Attack;
use super::dice::{Check, EASY};
use super::{qualities, turn};
use crate::action::Extras;
use crate::options::Knees;
use crate::prelude::*;

rules! {
    "Shooting from the saddle";
    MOVED: Book "shoot.moved"
        "A rider's ranged attack adds 1 Bane Die if the mount has taken a step in this turn. A \
        weapon with the Saddle quality, such as the Horse Bow, a pistol or a carbine, ignores \
        this. A rider who means to move after the shot adds `moving` to the command, and shoots as \
        if he had already moved. Moving after a shot that avoided this rule or `shoot.knees` gives \
        a warning.";
    RELOAD: Book "shoot.reload"
        "Reloading takes one more maneuver in the saddle. *Assumed:* a weapon with Prepare N \
        starts loaded, and once fired needs N `reload` maneuvers, which add up over turns. A rider \
        who has made N of them finishes loading on leaving the saddle.";
    KNEES: Book "shoot.knees"
        "A rider who steers with the knees needs an Easy Riding check (`knees`) to use both hands. \
        *Reading:* he is doing so once the mount has taken a step in this turn, and the check \
        comes before his first `reload` or attack with a two-handed weapon. One success lasts for \
        the turn. On a failure the action or maneuver is spent for nothing, and a loaded weapon \
        stays loaded; in a charge only the attack is lost. With the option `knees = \"declared\"` \
        the check is made only for a command that ends `knees`.";
}

pub static STEERING: Topic = Topic::roll("knees", "Steer with the knees");

fn is_moving(fight: &Fight, mount: Id, extras: Extras) -> bool {
    extras.moving || fight.state(mount).gait != Gait::Standing
}

pub fn add_die(fight: &mut Fight, table: &mut impl Table, attack: &Attack, check: &mut Check) {
    let Some(mount) = attack.saddle_of(fight).filter(|_| !attack.weapon.is_melee()) else { return };
    let weapon = &attack.weapon;
    if !is_moving(fight, mount, attack.extras) {
        because!(table, MOVED, "no Bane Die: {} still", fight.does(mount, "stands"));
        let spared_knees =
            weapon.two_handed && fight.options().knees == Knees::Moved && !attack.extras.knees;
        if !weapon.saddle || spared_knees {
            fight.state_mut(attack.by).turn.used.insert(Used::STILL_SHOT);
        }
    } else if weapon.saddle {
        because!(table, MOVED, "no Bane Die: {} is made for the saddle", attack.weapon_name(fight));
    } else {
        check.banes += 1;
        because!(table, MOVED, "+1 Bane Die: {} in this turn", fight.does(mount, "moves"));
    }
}

pub fn warn_of_moving(fight: &Fight, table: &mut impl Table, who: Id) {
    let state = fight.state(who);
    if state.turn.used.contains(Used::STILL_SHOT) && state.rides().is_some() && !fight.is_over() {
        let name = fight.name(who);
        caution!(
            table,
            MOVED,
            [who],
            "{name} shot without the penalties for moving, and then moved; a shot before a move should end `moving`"
        );
    }
}

/// Whether the attacker has the hands for the weapon.
pub fn frees_hands(fight: &mut Fight, table: &mut impl Table, attack: &Attack) -> Attempt<bool> {
    if !attack.weapon.two_handed || attack.owner != attack.by {
        return Ok(true);
    }
    steers(fight, table, attack.by, attack.extras, "the attack is lost")
}

fn steers(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    extras: Extras,
    loss: &str,
) -> Attempt<bool> {
    let state = fight.state(who);
    let by_knees = state.rides().is_some_and(|mount| {
        extras.knees || (fight.options().knees == Knees::Moved && is_moving(fight, mount, extras))
    });
    if !by_knees || state.turn.used.contains(Used::KNEES) {
        return Ok(true);
    }
    let (ask, reading) = (STEERING.of(who), KNEES.reading());
    if !extras.knees {
        because!(table, reading, "a mount that moves in this turn is steered with the knees");
    }
    let why = (KNEES.cite(), "no hand on the reins");
    let check = Check::of(fight, table, (who, Skill::Riding), EASY, why);
    let passed = check.passes(fight, table, ask)?;
    if passed {
        fight.state_mut(who).turn.used.insert(Used::KNEES);
    } else {
        explain!(table, ask, reading, "{} the reins, and {loss}", fight.does(who, "grabs"));
        report!(table, Event::did(who, "has to grab the reins instead"));
    }
    Ok(passed)
}

pub fn must_be_loaded(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    if fight.state(attack.owner).unloaded.has(attack.slot) {
        let (name, left) =
            (attack.weapon_name(fight), reloads_left(fight, attack.owner, attack.slot));
        let left = || counted(left, "more maneuver", "more maneuvers");
        refuse!(table, RELOAD, "{name} isn't loaded; `reload` takes {}", left());
    }
    Ok(())
}

/// The Prepare of a weapon in the hands of `who`.
pub fn prepare(fight: &Fight, who: Id, slot: u8) -> u8 {
    let prepare = fight.figures(who).weapon(slot).map_or(0, |weapon| weapon.profile.prepare);
    prepare - u8::from(prepare > 1 && fight.power(who, Power::QuickDraw) > 0)
}

pub fn set_loaded(fight: &mut Fight, who: Id, slot: u8, loaded: bool) {
    qualities::unmark(fight, who, slot, Given::Fired);
    let state = fight.state_mut(who);
    state.unloaded.set(slot, !loaded);
    if state.loading.0 == slot {
        state.loading = (0, 0);
    }
}

/// Finishes a reload that only lacked the extra maneuver for being in the saddle.
pub fn finish_on_foot(fight: &mut Fight, who: Id) {
    let (slot, done) = fight.state(who).loading;
    if done > 0 && done >= prepare(fight, who, slot) {
        set_loaded(fight, who, slot, true);
    }
}

/// The maneuvers that an unloaded weapon still needs: at least 1, even if its Prepare was cut.
pub fn reloads_left(fight: &Fight, who: Id, slot: u8) -> u8 {
    let state = fight.state(who);
    let prepare = prepare(fight, who, slot)
        .max(qualities::rating(fight, who, slot, Power::LimitedAmmo).min(1));
    let done = if state.loading.0 == slot { state.loading.1 } else { 0 };
    (prepare + u8::from(state.rides().is_some())).saturating_sub(done).max(1)
}

/// The slot of the weapon in hand, where that needs loading.
pub fn empty_weapon(fight: &Fight, who: Id) -> Option<u8> {
    let state = fight.state(who);
    state.holds.filter(|slot| state.unloaded.has(*slot))
}

/// Replaces a weapon that was thrown or spent (`quality.ammo`).
pub fn ready_another(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    slot: u8,
    pay: turn::Payment,
) -> Attempt {
    turn::take_maneuver_for(fight, table, who, "draw", pay)?;
    set_loaded(fight, who, slot, true);
    fight.state_mut(who).holds = fight.figures(who).in_hand(slot);
    let words = || format!("readies another {}", fight.figures(who).weapon_name(slot));
    announce_event!(fight, table, qualities::AMMO, Event::did(who, words()));
    Ok(())
}

pub fn reload(fight: &mut Fight, table: &mut impl Table, who: Id, extras: Extras) -> Attempt {
    let Some(slot) = empty_weapon(fight, who) else {
        refuse!(table, turn::MANEUVERS, "{} nothing that needs loading", fight.does(who, "holds"));
        return turn::take_maneuver(fight, table, who, extras.payment());
    };
    if qualities::is_spent(fight, who, slot) {
        return ready_another(fight, table, who, slot, extras.payment());
    }
    turn::take_maneuver_for(fight, table, who, "reload", extras.payment())?;
    if !steers(fight, table, who, extras, "the maneuver is lost")? {
        return Ok(());
    }
    let left = reloads_left(fight, who, slot) - 1;
    if left == 0 {
        set_loaded(fight, who, slot, true);
    } else {
        let loading = &mut fight.state_mut(who).loading;
        *loading = (slot, if loading.0 == slot { loading.1.saturating_add(1) } else { 1 });
    }
    let weapon = || fight.figures(who).weapon_name(slot);
    let rule = if fight.mount_of(who).is_some() { RELOAD.cite() } else { RELOAD.assumed() };
    match left {
        0 => note!(table, rule, [who], "{} loaded {}", fight.does(who, "has"), weapon()),
        _ => note!(
            table,
            rule,
            [who],
            "{} loading {}: {} to go",
            fight.does(who, "is"),
            weapon(),
            counted(left, "more maneuver", "more maneuvers")
        ),
    }
    Ok(())
}
