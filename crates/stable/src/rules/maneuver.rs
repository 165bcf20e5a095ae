//! The small maneuvers (`turn.maneuvers`).

use destrier_engine::traits;

use super::turn::{self, MANEUVERS, Payment};
use super::{attack, flight, lance, loose, outcomes, pillion, platform, qualities, shoot, stunts};
use crate::prelude::*;
use crate::weapon::WeaponKey;

pub const MOST_AIM: u8 = 2;

/// Whether `seat` is one that `who` could be in at all, by a maneuver or by the GM's word.
pub fn must_fit(fight: &Fight, table: &mut impl Table, who: Id, seat: Seat) -> Attempt {
    let (Seat::Riding(mount) | Seat::Aboard(mount)) = seat else { return Ok(()) };
    let its = fight.name(mount);
    if fight.is_mount(who) {
        reject!(table, "{} is a mount, and can't ride", fight.name(who));
    }
    if !fight.is_mount(mount) {
        reject!(table, "{} a mount", fight.does(mount, "isn't"));
    }
    match (seat, fight.rider(mount)) {
        (Seat::Riding(_), Some(rider)) if rider != who => {
            reject!(table, MANEUVERS, "{} already riding {its}", fight.does(rider, "is"));
        }
        (Seat::Aboard(_), _) if !fight.has_platform(mount) => {
            pillion::must_fit(fight, table, who, mount)
        }
        _ => Ok(()),
    }
}

pub fn must_be_upright(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    let state = fight.state(who);
    if state.is(Conditions::PRONE) {
        if state.is(Conditions::PINNED) {
            refuse!(table, MANEUVERS, "{}", how_to_get_free(fight, who));
        } else {
            refuse!(table, MANEUVERS, "{} prone, and must `stand` first", fight.does(who, "is"));
        }
    }
    Ok(())
}

pub fn how_to_get_free(fight: &Fight, who: Id) -> String {
    let (pinned, name) = (fight.does(who, "is"), fight.typed(who));
    format!(
        "{pinned} pinned, and can't maneuver; that takes `{name} free {name}`, or a friend's `free`"
    )
}

/// Refuses unless `seat` is free for `who`, or a loose mount beside it is.
pub fn must_have_room(fight: &Fight, table: &mut impl Table, who: Id, seat: Seat) -> Attempt {
    let (Seat::Riding(mount) | Seat::Aboard(mount)) = seat else { return Ok(()) };
    if seat == Seat::Riding(mount) && loose::is_beside(fight, mount) && !fight.is_mount(who) {
        return Ok(());
    }
    must_fit(fight, table, who, seat)?;
    if fight.is_out(mount) {
        reject!(table, MANEUVERS, "{} has collapsed, and can't carry anyone", fight.name(mount));
    }
    Ok(())
}

pub fn may_climb(fight: &Fight, table: &mut impl Table, who: Id, seat: Seat) -> Attempt {
    must_have_room(fight, table, who, seat)?;
    let (Seat::Riding(mount) | Seat::Aboard(mount)) = seat else { return Ok(()) };
    let state = fight.state(who);
    let (name, its) = (fight.name(who), fight.name(mount));
    if state.seat == seat {
        refuse!(table, MANEUVERS, "{} already on {its}", fight.does(who, "is"));
    }
    if state.carrier().is_some_and(|carrier| carrier != mount) {
        refuse!(table, MANEUVERS, "{name} must `dismount` first");
    }
    must_be_upright(fight, table, who)?;
    if state.carrier() != Some(mount) {
        flight::must_have_landed(fight, table, mount)?;
    }
    if !fight.are_engaged(who, mount) {
        refuse!(
            table,
            MANEUVERS,
            "{} Engaged with {its}; `move toward` it first",
            fight.does(who, "isn't")
        );
    }
    Ok(())
}

pub fn board(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    mount: Id,
    pay: Payment,
) -> Attempt {
    if fight.is_mount(mount) && !fight.has_platform(mount) {
        let its = fight.name(mount);
        reject!(
            table,
            platform::CREW,
            "{its} has no platform to board, but a passenger can ride behind the saddle"
        );
    }
    climb(fight, table, who, Seat::Aboard(mount), pay)
}

pub fn mount_behind(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    mount: Id,
    pay: Payment,
) -> Attempt {
    if fight.has_platform(mount) {
        let its = fight.name(mount);
        reject!(
            table,
            stunts::PILLION,
            "{its} has no seat behind the saddle, but has a platform to board"
        );
    }
    climb(fight, table, who, Seat::Aboard(mount), pay)
}

/// Takes any seat on a mount, with a maneuver.
pub fn climb(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    seat: Seat,
    pay: Payment,
) -> Attempt {
    may_climb(fight, table, who, seat)?;
    turn::take_maneuver_for(fight, table, who, "mount", pay)?;
    let seat = loose::take_loose_mount(fight, table, seat)?;
    change_seat(fight, who, seat);
    get_up(fight, who);
    let its = fight.name(fight.body(who));
    let words = || match seat {
        Seat::Riding(_) => format!("mounts {its}"),
        _ if fight.is_crew(who) => format!("boards {its}"),
        _ => format!("climbs {}", describe_seat(fight, who)),
    };
    let rule = if fight.is_pillion(who) { stunts::PILLION.cite() } else { MANEUVERS.cite() };
    announce_event!(fight, table, rule, Event::did(who, words()));
    traits::at_moment(fight, table, outcomes::MOUNTING, who, Some(fight.body(who)))
}

/// Describes where `who` has climbed or leapt to, such as "up behind Marta".
pub fn describe_seat(fight: &Fight, who: Id) -> String {
    let mount = fight.body(who);
    match fight.rider(mount) {
        Some(rider) if fight.is_pillion(who) => format!("up behind {}", fight.name(rider)),
        Some(rider) if rider == who => format!("into {} saddle", fight.whose(mount)),
        _ => format!("onto {}", fight.name(mount)),
    }
}

pub fn dismount(fight: &mut Fight, table: &mut impl Table, who: Id, pay: Payment) -> Attempt {
    let Some(mount) = fight.state(who).carrier() else {
        reject!(table, MANEUVERS, "{} on the ground already", fight.does(who, "is"));
    };
    must_be_upright(fight, table, who)?;
    flight::must_have_landed(fight, table, mount)?;
    turn::take_maneuver_for(fight, table, who, "dismount", pay)?;
    change_seat(fight, who, Seat::Ground);
    let words = || format!("gets down from {}", fight.name(mount));
    announce_event!(fight, table, MANEUVERS, Event::did(who, words()));
    Ok(())
}

/// Seats `who`, and halts any mount that so loses or gains a rider (`turn.gait`).
pub fn change_seat(fight: &mut Fight, who: Id, seat: Seat) {
    let state = *fight.state(who);
    if state.seat == seat {
        return;
    }
    if let Some(mount) = state.rides() {
        turn::halt(fight, mount);
        if state.has(Marks::HAD_TURN) && fight.is(mount, Conditions::PANICKED) {
            fight.state_mut(mount).marks.insert(Marks::DRIVEN);
        }
    }
    if let Seat::Riding(mount) = seat {
        turn::halt(fight, mount);
    } else {
        shoot::finish_on_foot(fight, who);
    }
    fight.take_seat(who, seat);
}

/// Whether `who` is prone, or rides a mount that is.
pub fn is_lying(fight: &Fight, who: Id) -> bool {
    fight.is(fight.mount_of(who).unwrap_or(who), Conditions::PRONE)
}

/// Plays `stand`, which for a rider gets a prone mount up.
pub fn stand(fight: &mut Fight, table: &mut impl Table, who: Id, pay: Payment) -> Attempt {
    let lying = fight.mount_of(who).unwrap_or(who);
    if !is_lying(fight, who) {
        refuse!(table, MANEUVERS, "{} prone", fight.does(who, "isn't"));
    }
    turn::take_maneuver_for(fight, table, who, "stand", pay)?;
    get_up(fight, lying);
    announce_event!(fight, table, MANEUVERS, Event::ceased(lying, "prone", "stands up"));
    Ok(())
}

pub fn get_up(fight: &mut Fight, who: Id) {
    super::collapse::unpin(fight, who);
    fight.state_mut(who).conditions.remove(Conditions::PRONE);
}

/// The slot that `who` means by a weapon's name: of those that are fit for use, the one in hand.
pub fn slot_named(fight: &Fight, table: &mut impl Table, who: Id, key: WeaponKey) -> Attempt<u8> {
    let state = fight.state(who);
    let slots = fight.figures(who).slots_of(key);
    let is_spent = |slot| qualities::is_spent(fight, who, slot);
    match slots
        .min_by_key(|slot| (state.broken.has(*slot), is_spent(*slot), state.holds != Some(*slot)))
    {
        Some(slot) => Ok(slot),
        None => reject!(table, "{} no such weapon", fight.does(who, "has")),
    }
}

pub fn draw(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    key: WeaponKey,
    pay: Payment,
) -> Attempt {
    if fight.is_mount(who) {
        reject!(table, "{} is a mount, and can't draw a weapon", fight.name(who));
    }
    let slot = slot_named(fight, table, who, key)?;
    if qualities::is_spent(fight, who, slot) && !fight.state(who).broken.has(slot) {
        return shoot::ready_another(fight, table, who, slot, pay);
    }
    let figures = fight.figures(who);
    let holds = figures.in_hand(slot);
    if fight.state(who).holds == holds {
        refuse!(
            table,
            MANEUVERS,
            "{} {} in hand already",
            fight.does(who, "has"),
            figures.weapon_name(slot)
        );
    }
    lance::must_be_whole(fight, table, who, slot)?;
    turn::take_maneuver_for(fight, table, who, "draw", pay)?;
    let state = fight.state_mut(who);
    state.holds = holds;
    state.broken.set(slot, false);
    let weapon = fight.figures(who).weapon_name(slot);
    announce_event!(fight, table, MANEUVERS, Event::did(who, format!("draws {weapon}")));
    Ok(())
}

pub fn drop_weapon(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt {
    match fight.state_mut(who).holds.take() {
        Some(slot) => {
            let weapon = fight.figures(who).weapon_name(slot);
            announce_event!(fight, table, MANEUVERS, Event::did(who, format!("drops {weapon}")));
        }
        None => refuse!(table, MANEUVERS, "{} nothing to drop", fight.does(who, "holds")),
    }
    Ok(())
}

pub fn aim(fight: &mut Fight, table: &mut impl Table, who: Id, pay: Payment) -> Attempt {
    if fight.state(who).aim >= MOST_AIM {
        refuse!(
            table,
            MANEUVERS,
            "{} already aimed twice, which is the limit",
            fight.does(who, "has")
        );
    }
    turn::take_maneuver_for(fight, table, who, "aim", pay)?;
    let aim = &mut fight.state_mut(who).aim;
    *aim = MOST_AIM.min(*aim + 1);
    note!(table, attack::AIM, [who], "{} aim", fight.does(who, "takes"));
    Ok(())
}

/// Plays `maneuver`, which covers anything that has no command of its own.
pub fn improvise(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    text: &str,
    pay: Payment,
) -> Attempt {
    turn::take_maneuver(fight, table, who, pay)?;
    note!(table, MANEUVERS, [who], "{} a maneuver: {text}", fight.does(who, "takes"));
    Ok(())
}
