//! Controlling a steed.

use super::dice::{self, YES_OR_NO};
use super::movement::{length, spot};
use super::temper;
use super::turn::Share;
use super::way::Mover;
use crate::figures::Nature;
use crate::prelude::*;
use crate::traits::Power;

rules! {
    "Controlling a steed";
    CHARACTER: Book "horse.character"
        "Every horse has a personality. It has the `character` that you write for it, or else a \
        temper and a quirk drawn from its name, the same each time. That shows on its card and \
        when a `control` roll fails, and changes no number by itself.";
    RATING: Book "control.rating"
        "A rider whose Ride is at least the mount's `control` makes no roll and spends no action \
         to manage it.";
    ROLL: Book "control.roll"
        "Any other rider rolls Wits + Ride (`control`) at the mount's `control` + 2, as an action \
        on top of those planned. Reading: he rolls as each of his turns begins, though a command \
        that would be refused is refused first. It always counts as the first action, even before \
        it is rolled: with one other planned it loses 2 dice, and the other action 3. `plan 0` \
        makes it the only one. After `end fight` only an `uncontrolled` mount needs it.";
    LOST: Assumed "control.lost"
        "When a `control` roll fails the mount is `uncontrolled`. The command ends there, spending \
        neither its action nor Willpower, and the rider's other commands that turn are refused, \
        `dismount` apart. On a botch the horse also bolts its full `move` away from the nearest \
        foe, as far as the terrain allows. The condition lasts until a `control` roll passes, and \
        until then even a skilled rider must roll as each turn begins.";
    INJURY: Book "control.injury"
        "When a ridden mount takes damage and isn't taken out, the GM may call for a `control` \
        roll whatever the rider's Ride (the ruling `spooked`, under the mount's name; by default \
        `yes`). It is reflexive: no action, and no lost dice. A failure leaves the mount \
        `uncontrolled`, and a botch also makes it bolt. The attack that caused it is not cut \
        short.";
    FEAR: Assumed "control.fear"
        "The option `horses_fear_vampires = N` adds N to the `control` of a horse that isn't a \
        ghoul, when it is ridden by a vampire who has no Animalism.";
}

pub static CONTROL: Topic = Topic::roll("control", "Control the horse");
pub static SPOOKED: Topic =
    Topic::ruling("spooked", "Does the wound call for a control roll?", YES_OR_NO);

#[inline]
fn fear(fight: &Fight, rider: Id, mount: Id) -> i16 {
    let fear = fight.options().horses_fear_vampires;
    if fear > 0 && is_afraid(fight, rider, mount) { fear } else { 0 }
}

#[cold]
fn is_afraid(fight: &Fight, rider: Id, mount: Id) -> bool {
    fight.figures(rider).nature == Nature::Vampire
        && fight.figures(mount).nature == Nature::Mortal
        && !Power::Animalism.is_had(fight, rider)
        && !Power::Fearless.is_had(fight, mount)
}

/// Returns the control rating of `mount` under `rider`.
#[inline]
fn rating(fight: &Fight, rider: Id, mount: Id) -> i16 {
    fight.figures(mount).control + fear(fight, rider, mount)
}

/// Returns whether `rider` would have to roll to manage `mount`.
#[inline(always)]
pub fn is_needed(fight: &Fight, rider: Id, mount: Id) -> bool {
    fight.figures(rider).ride < rating(fight, rider, mount)
        || fight.is(mount, Conditions::UNCONTROLLED)
}

/// Returns whether a `control` roll takes one of this round's actions, now or later.
#[inline]
pub fn takes_an_action(fight: &Fight, who: Id) -> bool {
    let round = fight.state(who).round;
    let is_due = |mount| !round.had_turn && !fight.is_over() && is_needed(fight, who, mount);
    round.rolled_control || fight.reins_of(who).is_some_and(is_due)
}

pub fn explain_no_roll(fight: &Fight, ledger: &mut Ledger, who: Id) {
    if let Some(mount) = fight.reins_of(who)
        && !is_needed(fight, who, mount)
        && !takes_an_action(fight, who)
    {
        let (ride, control) = (fight.figures(who).ride, rating(fight, who, mount));
        let name = fight.name(mount);
        because!(ledger, RATING, "no control roll: Ride {ride} meets {name}'s rating of {control}");
    }
}

pub fn must_have_control(fight: &Fight, table: &mut impl Table, who: Id) -> Attempt {
    if fight.state(who).turn.lost_control {
        let name = fight.name(who);
        let left = if fight.mount_of(who).is_some() { "only `dismount`" } else { "nothing" };
        refuse!(table, LOST, "{name} lost control of the horse; {left} is left this turn");
    }
    Ok(())
}

/// Makes the roll that opens a turn, if one is needed, and returns whether the command goes on.
pub fn as_command_begins(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    begins_turn: bool,
) -> Attempt<bool> {
    match fight.reins_of(who) {
        Some(mount) if !fight.is_over() && begins_turn && is_needed(fight, who, mount) => {
            let has_control = as_an_action(fight, table, who, mount)?;
            if !has_control {
                note!(
                    table,
                    LOST,
                    [who],
                    "{} can do nothing this turn but `dismount`",
                    fight.name(who)
                );
            }
            Ok(has_control)
        }
        Some(mount) if fight.is_over() && fight.is(mount, Conditions::UNCONTROLLED) => {
            roll(fight, table, who, mount, Some(Share::WHOLE))
        }
        _ => Ok(true),
    }
}

pub fn as_an_action(
    fight: &mut Fight,
    table: &mut impl Table,
    rider: Id,
    mount: Id,
) -> Attempt<bool> {
    let round = &mut fight.state_mut(rider).round;
    round.rolled_control = true;
    let [share, _] = Share::with_control(round.planned);
    let (ride, control) = (fight.figures(rider).ride, rating(fight, rider, mount));
    let horse = fight.name(mount);
    if ride < control {
        because!(table, RATING, "Ride {ride} is below {horse}'s rating of {control}");
    } else {
        because!(table, LOST, "{horse} is uncontrolled, so even a skilled rider rolls");
    }
    roll(fight, table, rider, mount, Some(share))
}

/// Asks the GM whether a ridden mount's wound calls for a `control` roll, and makes it.
pub fn after_injury(fight: &mut Fight, table: &mut impl Table, rider: Id, mount: Id) -> Attempt {
    if Power::Fearless.is_had(fight, mount) {
        note!(
            table,
            temper::FEARLESS,
            [mount],
            "{} is fearless, and ignores the wound",
            fight.name(mount)
        );
    } else if dice::rules_yes(table, SPOOKED.of(mount), true)? {
        because!(table, INJURY, "{} is hurt: a reflexive roll, at full dice", fight.name(mount));
        roll(fight, table, rider, mount, None)?;
    } else {
        note!(table, INJURY, [mount], "{} isn't spooked by the wound", fight.name(mount));
    }
    Ok(())
}

/// Builds a `control` pool. A reflexive roll has no `share` of the round's actions.
pub fn pool(
    fight: &Fight,
    table: &mut impl Table,
    rider: Id,
    mount: Id,
    share: Option<Share>,
) -> Pool {
    let (mut pool, control) = (dice::pool(fight, rider), fight.figures(mount).control);
    add_dice!(table, pool, ROLL, fight.figures(rider).wits, "Wits");
    add_dice!(table, pool, ROLL, fight.figures(rider).ride, "Ride");
    if let Some(share) = share {
        share.apply(fight, table, &mut pool, rider);
    }
    pool.difficulty += control + 2 - Pool::STANDARD;
    because!(table, ROLL, "difficulty {}: the control rating of {control}, plus 2", control + 2);
    if let fear @ 1.. = fear(fight, rider, mount) {
        add_difficulty!(table, pool, FEAR, fear, "{} fears a vampire", fight.name(mount));
    }
    pool
}

fn roll(
    fight: &mut Fight,
    table: &mut impl Table,
    rider: Id,
    mount: Id,
    share: Option<Share>,
) -> Attempt<bool> {
    let pool = pool(fight, table, rider, mount, share);
    roll_pool(fight, table, rider, mount, pool)
}

/// Rolls for control, and returns whether the rider then has the horse under control.
pub fn roll_pool(
    fight: &mut Fight,
    table: &mut impl Table,
    rider: Id,
    mount: Id,
    pool: Pool,
) -> Attempt<bool> {
    let ask = CONTROL.of(rider);
    let outcome = dice::roll(fight, table, (ask, ["wits", "ride"]), pool, Read::PASSED)?;

    if outcome.passed() {
        regain_control(fight, table, mount);
        return Ok(true);
    }
    let (horse, at) = (fight.name(mount), fight.state(mount).at);
    explain!(table, ask, LOST, "{horse} is uncontrolled");
    explain!(table, ask, CHARACTER, "{horse}: {}", fight.figures(mount).character);
    report!(table, Event::became(mount, "uncontrolled", "is out of control"));
    set_uncontrolled(fight, mount, true);
    if fight.state(mount).rider == Some(rider) {
        temper::when_control_is_lost(fight, table, mount)?;
    }
    let is_wild = fight.is(mount, Conditions::UNCONTROLLED);
    if outcome.botched() && is_wild && fight.state(mount).at == at && !fight.is_out(mount) {
        bolt(fight, table, mount, threat(fight, mount, rider));
    }
    Ok(!is_wild && !fight.is_out(rider) && fight.mount_of(rider) == Some(mount))
}

pub fn regain_control(fight: &mut Fight, table: &mut impl Table, mount: Id) {
    if fight.is(mount, Conditions::UNCONTROLLED) {
        announce_event!(
            fight,
            table,
            LOST,
            Event::ceased(mount, "uncontrolled", "is back under control")
        );
    }
    set_uncontrolled(fight, mount, false);
}

/// Returns whom `mount` bolts from: `who`, who upset it, or the nearest foe if it is his own horse.
pub fn threat(fight: &Fight, mount: Id, who: Id) -> Id {
    let who = fight.state(who).rider.unwrap_or(who);
    let is_its_own = fight.mount_of(who).or(fight.state(who).last_mount) == Some(mount);
    is_its_own.then(|| fight.nearest_foe(who, u32::MAX)).flatten().unwrap_or(who)
}

/// Sets or clears `uncontrolled`. A rider who loses control in his turn loses the rest of it.
pub fn set_uncontrolled(fight: &mut Fight, mount: Id, lost: bool) {
    fight.update(mount, |horse| horse.conditions.set(Conditions::UNCONTROLLED, lost));
    let is_his_turn = |rider: &Id| fight.roster.is_in_turn(*rider) && !fight.is_over();
    if let Some(rider) = fight.state(mount).rider.filter(is_his_turn) {
        fight.update(rider, |rider| rider.turn.lost_control = lost);
    }
}

pub fn bolt(fight: &mut Fight, table: &mut impl Table, mount: Id, threat: Id) {
    if Power::Stubborn.is_had(fight, mount) {
        return announce!(table, temper::STUBBORN, "{} won't budge", fight.name(mount));
    }
    let rider = fight.state(mount).rider.unwrap_or(mount);
    let route = Mover::bolting(fight, rider).away(threat, None).route;
    let (at, yards) = (route.to, route.yards);
    fight.relocate(rider, at);
    fight.state_mut(mount).gait = Gait::Galloping;
    announce!(table, LOST, "{} bolts {}, to {}", fight.name(mount), length(yards), spot(at));
    report!(table, Event::did(mount, format!("bolts {}", length(yards))));
}
