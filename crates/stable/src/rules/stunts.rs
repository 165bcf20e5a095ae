//! Dragging a rider down, and leaping to a mount.

use destrier_dice::narrative::Read;
use destrier_engine::traits;

use super::attack::Attack;
use super::dice::{AVERAGE, Check, HARD};
use super::{
    attack_roll, fall, flight, harm, hit, loose, maneuver, outcomes, platform, run_up, seat,
    target, turn,
};
use crate::action::{Extras, Intent};
use crate::prelude::*;

rules! {
    "Stunts";
    DRAG: Assumed "stunt.drag"
        "`A drag B` is an action that tries to pull an Engaged rider or passenger from the saddle. \
        It is an unarmed Brawl `attack` that deals no damage, and is never a charge. A hit forces \
        the `seat` check of `seat.unseat`, at no cost in Boons. Any Boons are spent as they would \
        be on a miss.";
    LEAP: Assumed "stunt.leap"
        "`A leap to M` is an action that tries to get onto an Engaged mount, from the ground or \
        from another. It takes Athletics (`leap`): Average, or Hard if either mount is moving or \
        charging. On a success he takes the saddle if that is empty, and otherwise sits behind the \
        rider, or lands on the platform. On a failure he falls from his own mount, or lies \
        prone.";
    PILLION: Assumed "stunt.pillion"
        "`A mount M behind` is a maneuver that seats one passenger behind the saddle of a mount \
        with no platform. He is `aboard`, makes no `control` check and has no charge or height \
        die, and his attacks add 1 Bane Die. He can be unseated, and a stumble shakes him too, but \
        a saddle or harness doesn't help him. He falls when the mount collapses, as from a moving \
        one, and isn't pinned. Once the saddle is empty he may `mount`.";
    LOOSE: Assumed "stunt.loose"
        "A minion who is unhorsed leaves a loose mount, which stays with his group's mounts. \
        Anyone can take it with `mount` or `leap`, and it then joins the fight unhurt, with a \
        number after its name.";
}

pub static LEAPING: Topic = Topic::roll("leap", "Make the leap");

/// The attack that a `drag` rolls, where one is possible.
pub fn may_drag(fight: &Fight, table: &mut impl Table, intent: Intent) -> Attempt<Attack> {
    let Intent { by, target: rider, .. } = intent;
    let hands = fight.figures(by).unarmed.and_then(|slot| Attack::new(fight, intent, by, slot));
    let Some(attack) = hands else {
        reject!(table, DRAG, "{} is a mount, and can't drag anyone", fight.name(by));
    };
    if fight.is_crew(rider) {
        reject!(table, platform::CREW, "{} crew, and can't be unseated", fight.does(rider, "is"));
    }
    if fight.astride(rider).is_none() {
        reject!(table, DRAG, "{} in a saddle", fight.does(rider, "isn't"));
    }
    target::may_choose(fight, table, &attack)?;
    seat::must_not_be_strapped_in(fight, table, rider)?;
    fight.must_be_engaged(table, DRAG.cite(), by, rider)?;
    turn::may_act(fight, table, by)?;
    Ok(attack)
}

pub fn drag(fight: &mut Fight, table: &mut impl Table, intent: Intent) -> Attempt {
    let attack = &may_drag(fight, table, intent)?;
    let (by, rider, ask) = (attack.by, attack.target, attack.ask());
    turn::use_action(fight, by);
    run_up::lose(fight, by);
    because!(
        table,
        DRAG,
        "no damage: on a hit, {} must roll to keep the saddle",
        fight.name(rider)
    );
    let grabs = |fight: &Fight| Event::did(by, format!("grabs at {}", fight.name(rider)));
    let (check, _) = attack_roll::assemble(fight, table, attack, grabs)?;
    let read = hit::read_of_a_miss(fight, attack, Read::SUCCESSES);
    let outcome = check.throw(fight, table, ask, read)?;
    hit::record(table, attack, 0, 0);
    if outcome.passed() {
        explain!(table, ask, DRAG, "{} hold of {}", fight.does(by, "gets"), fight.name(rider));
        report!(table, Event::did(by, "gets a hold"));
    } else {
        explain!(table, ask, DRAG, "a miss");
        report!(table, Event::did(by, "fails to get a hold"));
    }
    let landed = hit::land_a_miss(fight, table, attack, outcome)?;
    if outcome.passed() {
        let seated = |fight: &Fight| (fight.state(rider).seat, harm::members(fight, rider));
        let before = seated(fight);
        seat::unseat(fight, table, rider, outcome.successes().unsigned_abs())?;
        if seated(fight) != before {
            table.landed(by);
        }
    }
    landed.map_or(Ok(()), |landed| hit::follow_through(fight, table, attack, landed))
}

/// The seat that a leap to `mount` would end in, where one is possible.
pub fn may_leap(fight: &Fight, table: &mut impl Table, who: Id, mount: Id) -> Attempt<Seat> {
    let has_saddle = fight.rider(mount).is_none() || loose::is_beside(fight, mount);
    let seat = if has_saddle { Seat::Riding(mount) } else { Seat::Aboard(mount) };
    maneuver::must_have_room(fight, table, who, seat)?;
    let (state, its) = (fight.state(who), fight.name(mount));
    if state.carrier() == Some(mount) {
        reject!(table, LEAP, "{} already on {its}", fight.does(who, "is"));
    }
    if harm::members(fight, who) > 1 {
        refuse!(table, LEAP, "{} a group, and can't all leap to one mount", fight.does(who, "is"));
    }
    if state.is(Conditions::PRONE) || fight.is_immobilized(who) {
        let how = if state.is(Conditions::PRONE) { "prone" } else { "immobilized" };
        refuse!(table, LEAP, "{} {how}, and can't leap", fight.does(who, "is"));
    }
    seat::must_not_be_strapped_in(fight, table, who)?;
    if fight.is_above(mount, who) {
        refuse!(
            table,
            flight::ALOFT,
            "{} in the air, and out of reach of a leap",
            fight.does(mount, "is")
        );
    }
    fight.must_be_engaged(table, LEAP.cite(), who, mount)?;
    turn::may_act(fight, table, who)?;
    Ok(seat)
}

/// Plays `leap`. Naming someone on a mount is the same as naming the mount.
pub fn leap(fight: &mut Fight, table: &mut impl Table, who: Id, to: Id, extras: Extras) -> Attempt {
    let mount = fight.body(to);
    let seat = may_leap(fight, table, who, mount)?;
    turn::use_action(fight, who);
    let is_fast = |id| fight.state(fight.body(id)).gait >= Gait::Moving;
    let (difficulty, why) = match is_fast(who) || is_fast(mount) {
        true => (HARD, "a leap at speed"),
        false => (AVERAGE, "a leap, with neither mount moving fast"),
    };
    let ask = LEAPING.of(who).against(mount);
    let check = Check::of(fight, table, (who, Skill::Athletics), difficulty, (LEAP.cite(), why));
    if check.modify(table, extras).passes(fight, table, ask)? {
        table.landed(who);
        let seat = loose::take_loose_mount(fight, table, seat)?;
        maneuver::change_seat(fight, who, seat);
        let words = || format!("leaps {}", maneuver::describe_seat(fight, who));
        announce_event!(fight, table, LEAP, Event::did(who, words()));
        return traits::at_moment(fight, table, outcomes::MOUNTING, who, Some(fight.body(who)));
    }
    announce_event!(fight, table, LEAP, Event::did(who, "misses the leap"));
    if fight.state(who).carrier().is_some() {
        return fall::thrown(fight, table, who);
    }
    announce_event!(fight, table, LEAP, Event::became(who, "prone", "falls prone"));
    fight.state_mut(who).conditions.insert(Conditions::PRONE);
    Ok(())
}
