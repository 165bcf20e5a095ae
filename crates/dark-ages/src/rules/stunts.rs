//! Dragging a rider down, leaping to a horse, and calming another's.

use destrier_engine::Sorting;
use destrier_engine::events::Manner;

use super::defence::{self, Against};
use super::hit::{Attack, Means};
use super::movement::{self, CLOSE};
use super::seat::{self, Fall};
use super::turn::{self, InTurn, Share};
use super::{attack, blood, check, control, cover, dice, effects, facing, harm, pillion, temper};
use crate::action::{Aim, Extras};
use crate::figures::UNARMED;
use crate::prelude::*;

rules! {
    "Stunts";
    DRAG: Assumed "stunt.drag"
        "`drag` is an attack on a rider within 2 yards, with Strength + Brawl. It has the normal \
        difficulty and defence, and deals no damage. The rider rolls `seat` at 5 plus the \
        successes that are left.";
    LEAP: Assumed "stunt.leap"
        "`leap to` a horse within 2 yards is an action: Dexterity + Athletics (`leap`) at \
         difficulty 6, or 8 if either horse is at a trot or more. Whoever passes takes the saddle \
         if it is empty, and otherwise sits behind the rider. Whoever fails is thrown from his own \
         horse as after a failed `seat` roll, or lies prone.";
    CALM: Assumed "stunt.calm"
        "`calm` is an action: a `control` roll for an `uncontrolled` horse within 2 yards that is \
         loose or another's. On a botch it bolts away from whoever tried.";
    HOOVES: Assumed "stunt.hooves"
        "A thrown rider can be trampled by any horse within 2 yards that isn't out. The answer \
        `another` to `trampled` means one that isn't his own, as `yes` does if his own is out. If \
        there are several, the GM is asked about each, nearest first (the ruling `tramples`).";
}

pub static LEAPING: Topic = Topic::roll("leap", "Make the leap");
pub static TRAMPLES: Topic =
    Topic::ruling("tramples", "Does this horse trample the fallen rider?", dice::YES_OR_NO);

/// The difficulty of the `seat` roll against a `drag`, before its successes are added.
const DRAG_DIFFICULTY: i16 = 5;
const LEAP_RATINGS: [&str; 2] = ["dexterity", "athletics"];

pub fn must_be_close(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    other: Id,
    rule: Cite,
) -> Attempt {
    let (name, its) = (fight.name(who), fight.name(other));
    if movement::gap(fight, who, other) > 0 {
        let yards = fight.yards_between(who, other);
        refuse!(table, rule, "{its} is {yards} yards away; {name} must move within {CLOSE} first");
    }
    cover::must_see(fight, table, fight.state(who).at, other)
}

fn must_be_a_horse(fight: &Fight, table: &mut impl Table, horse: Id, rule: Cite) -> Attempt {
    if !fight.is_mount(horse) {
        reject!(table, rule, "{} isn't a horse", fight.name(horse));
    } else if fight.is_out(horse) {
        reject!(table, harm::HEALTH, "{} is out", fight.name(horse));
    }
    Ok(())
}

pub fn drag(fight: &mut Fight, table: &mut impl Table, who: Id, aim: &Aim<()>) -> Attempt {
    let target = aim.target;
    if fight.mount_of(target).is_none() {
        reject!(table, DRAG, "{} isn't on a horse", fight.name(target));
    }
    let successes @ 1.. = roll_to_grab(fight, table, who, aim, DRAG.cite())? else { return Ok(()) };
    let words = || format!("hauls at {}", fight.name(target));
    announce_event!(fight, table, DRAG, Event::did(who, words()));
    let why = (DRAG.cite(), "5 plus the successes of the drag");
    seat::keep_or_fall(fight, table, target, DRAG_DIFFICULTY + successes.min(99) as i16, why)?;
    if fight.mount_of(target).is_none() {
        table.landed(who);
    }
    Ok(())
}

/// Makes an attack with Strength + Brawl that does no harm, and returns the successes that are
/// left.
pub fn roll_to_grab(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    aim: &Aim<()>,
    rule: Cite,
) -> Attempt<u16> {
    let Aim { target, ref extras, .. } = *aim;
    let in_turn = InTurn::enter_to_attack(fight, table, who)?;
    attack::may_attack(fight, table, who, aim)?;
    must_be_close(fight, table, who, target, rule)?;
    if !in_turn.goes_ahead(fight, table)? {
        return Ok(0);
    }
    let share = turn::spend_action(fight, who);
    report!(table, Event::Attacked { who, target, manner: Manner::Plain });
    let defence = defence::choose(fight, table, target, who, Against::Hand, extras.unaware)?;
    let mut pool = grip_pool(fight, table, (who, target), share, extras, rule)?;
    facing::strike_at(fight, table, &mut pool, who, target, extras);
    let means = (Means::Grip, Harm::Bashing);
    let attack = Attack::new(fight, table, (who, target), pool, means, defence, extras)?;
    attack.roll_to_hit(fight, table)
}

fn grip_pool(
    fight: &Fight,
    table: &mut impl Table,
    (who, target): (Id, Id),
    share: Share,
    extras: &Extras,
    rule: Cite,
) -> Attempt<Pool> {
    let (hands, mut pool) = (fight.figures(who).weapon(UNARMED), dice::pool(fight, who));
    add_dice!(table, pool, rule, fight.attribute(who, Physical::Strength), "Strength");
    blood::add_potence(fight, table, &mut pool, who, blood::POTENCE.cite());
    let (brawl, mounted) = (("brawl", fight.figures(who).rank("brawl")), fight.mount_of(who));
    effects::add_ability(fight, table, &mut pool, who, rule, brawl, mounted.is_some());
    share.apply(fight, table, &mut pool, who);
    attack::add_difficulty(fight, table, &mut pool, who, target, hands, extras)?;
    Ok(pool)
}

pub fn leap(fight: &mut Fight, table: &mut impl Table, who: Id, horse: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    must_be_a_horse(fight, table, horse, LEAP.cite())?;
    let (name, steed) = (fight.name(who), fight.name(horse));
    if fight.mount_of(who) == Some(horse) {
        reject!(table, LEAP, "{name} is on {steed} already");
    } else if fight.is_out(who) {
        reject!(table, harm::HEALTH, "{name} is out, and can't ride");
    } else if fight.is(who, Conditions::PRONE) {
        refuse!(table, LEAP, "{name} is prone, and must `stand` first");
    }
    if !movement::is_loose(fight, horse) {
        pillion::must_have_room(fight, table, horse)?;
    }
    must_be_close(fight, table, who, horse, LEAP.cite())?;
    turn::may_act(fight, table, who)?;
    if !in_turn.goes_ahead(fight, table)? {
        return Ok(());
    }
    let share = turn::spend_action(fight, who);
    let pool = leap_pool(fight, table, who, horse, share);
    let occasion = (LEAPING.of(who), LEAP_RATINGS);
    let outcome = dice::roll(fight, table, occasion, pool, Read::PASSED)?;
    if outcome.passed() {
        table.landed(who);
        land_on(fight, table, who, horse);
        return temper::when_handled(fight, table, who, horse);
    }
    announce_event!(fight, table, LEAP, Event::did(who, "misses the leap"));
    if fight.mount_of(who).is_some() {
        return Fall::after(who, outcome).resolve(fight, table);
    }
    fight.state_mut(who).conditions.insert(Conditions::PRONE);
    announce_event!(fight, table, LEAP, Event::became(who, "prone", "falls prone"));
    Ok(())
}

fn leap_pool(fight: &Fight, table: &mut impl Table, who: Id, horse: Id, share: Share) -> Pool {
    let mut pool = check::pool(fight, table, who, LEAP_RATINGS, Some(share), LEAP.cite());
    because!(table, LEAP, "difficulty {}", Pool::STANDARD);
    let mut horses = [horse].into_iter().chain(fight.mount_of(who));
    if let Some(fast) = horses.find(|horse| fight.gait_of(*horse) >= Gait::Trotting) {
        let gait = fight.gait_of(fast).word();
        add_difficulty!(table, pool, LEAP, 2, "{} is {gait}", fight.name(fast));
    }
    pool
}

fn land_on(fight: &mut Fight, table: &mut impl Table, who: Id, horse: Id) {
    fight.unseat(who);
    let rider = fight.state(horse).rider;
    match rider {
        Some(_) => fight.seat_behind(who, horse),
        None => fight.seat(who, horse),
    }
    let words = || match rider {
        Some(rider) => format!("leaps up behind {}", fight.name(rider)),
        None => format!("leaps into the saddle of {}", fight.name(horse)),
    };
    announce_event!(fight, table, LEAP, Event::did(who, words()));
}

pub fn calm(fight: &mut Fight, table: &mut impl Table, who: Id, horse: Id) -> Attempt {
    let in_turn = InTurn::enter(fight, table, who)?;
    must_be_a_horse(fight, table, horse, CALM.cite())?;
    let (name, steed) = (fight.name(who), fight.name(horse));
    if fight.state(horse).rider == Some(who) {
        reject!(table, CALM, "{name} rides {steed}, and rolls for control as each turn begins");
    } else if !fight.is(horse, Conditions::UNCONTROLLED) {
        refuse!(table, control::LOST, "{steed} is calm already");
    }
    must_be_close(fight, table, who, horse, CALM.cite())?;
    turn::may_act(fight, table, who)?;
    if in_turn.goes_ahead(fight, table)? {
        let share = turn::spend_action(fight, who);
        because!(table, CALM, "{} tries to calm {}", fight.name(who), fight.name(horse));
        let pool = control::pool(fight, table, who, horse, Some(share));
        if control::roll_pool(fight, table, who, horse, pool)? {
            table.landed(who);
        }
        if movement::gap(fight, who, horse) == 0 {
            temper::when_handled(fight, table, who, horse)?;
        }
    }
    Ok(())
}

/// Returns the horses other than his `own` that could trample `rider`, the nearest first.
pub fn other_horses(fight: &Fight, rider: Id, own: Id) -> Vec<Id> {
    let is_near = |id: &Id| {
        fight.yards_between(rider, *id) <= CLOSE
            && *id != own
            && fight.is_mount(*id)
            && !fight.is_out(*id)
            && !fight.roster.is_hidden(*id)
    };
    let mut horses: Vec<_> = fight.roster.ids().filter(is_near).collect();
    horses.order_by_key(|horse| fight.yards_between(rider, *horse));
    horses
}

/// Asks the GM about each of `horses` in turn. The last is chosen if he turns down the others.
pub fn which_tramples(fight: &Fight, table: &mut impl Table, horses: &[Id]) -> Attempt<Option<Id>> {
    for (nth, horse) in horses.iter().enumerate() {
        if nth + 1 == horses.len() || dice::rules_yes(table, TRAMPLES.of(*horse), true)? {
            because!(table, HOOVES, "{} is within {CLOSE} yards of the fall", fight.name(*horse));
            return Ok(Some(*horse));
        }
    }
    Ok(None)
}
