//! Attacking with a weapon: who can be reached, and with what pool.

use destrier_engine::events::Manner;

use super::charge::Approach;
use super::defence::{self, Against};
use super::hit::{Attack, Means};
use super::movement::CLOSE;
use super::turn::{self, InTurn, Share};
use super::{archery, control, cover, dice, effects, facing, nerve, pillion, reload, trample};
use crate::action::{Aim, Extras};
use crate::figures::UNARMED;
use crate::prelude::*;
use crate::traits::Power;
use crate::weapon::{Damage, Weapon};

rules! {
    "Attacking";
    ROLL: Assumed "attack.roll"
        "An attack rolls Dexterity + the weapon's Ability. Melee and Brawl reach 2 yards, and a \
        `long` weapon 4. A missile is at difficulty 6 within its `range`, and 8 within twice that. \
        The target's `shield` adds to the difficulty. The weapon must be in hand, though `Unarmed` \
        (Brawl, Strength in bashing) always is.\n\n\
        An attack goes in this order: the turn's `control`; movement; `defend`; `attack`; `dodge` \
        or `parry`; `damage`; `soak`. For a rider `seat`, `fall`, `soak` and `trampled` follow; \
        for a mount that isn't taken out, `spooked` and `control`.";
    SIDE: Assumed "attack.side" "An attack from the `flank` adds 1 die, and one from the `rear` adds 2.";
    GEAR: Assumed "attack.gear"
        "A weapon's `accuracy` adds dice to its attacks, its `difficulty` replaces 6, and its \
        `piercing` takes dice off the target's armour. `armour` may be a table by damage type, as \
        `{ bashing = 1, lethal = 3 }`, and a type that is left out counts as 0.";
}

words! {
    /// The side that an attack comes from. Each one's number is the dice that it adds.
    Side { Front "front", Flank "flank", Rear "rear" }
}

/// Returns how many yards a weapon can strike or shoot.
pub fn reach(weapon: &Weapon) -> u32 {
    match weapon {
        _ if weapon.is_missile() => weapon.range * 2,
        Weapon { long: true, .. } => CLOSE * 2,
        _ => CLOSE,
    }
}

/// Returns the kind of harm that the `weapon` at `place` does, in the hands of `who`.
#[inline]
pub fn harm_of(fight: &Fight, who: Id, place: u8, weapon: &Weapon) -> Harm {
    if place == UNARMED && Power::Claws.is_had(fight, who) { Harm::Aggravated } else { weapon.harm }
}

pub fn attack(fight: &mut Fight, table: &mut impl Table, who: Id, aim: &Aim) -> Attempt {
    let in_turn = InTurn::enter_to_attack(fight, table, who)?;
    may_attack(fight, table, who, aim)?;
    let place = must_hold(fight, table, who, aim.with)?;
    let weapon = fight.figures(who).weapon(place);
    let (yards, reach) = (fight.yards_between(who, aim.target), reach(weapon));
    if yards > reach {
        let (target, weapon) = (fight.name(aim.target), &weapon.name);
        refuse!(
            table,
            ROLL,
            "{target} is {yards} yards away, and {weapon} reaches only {reach}; move closer first"
        );
    }
    cover::must_see(fight, table, fight.state(who).at, aim.target)?;
    reload::must_be_loaded(fight, table, who, weapon)?;
    if in_turn.goes_ahead(fight, table)? {
        strike(fight, table, who, aim, place)?;
    }
    Ok(())
}

/// Checks what every attack needs: a target, an action, and any Willpower that it spends.
pub fn may_attack<W>(fight: &Fight, table: &mut impl Table, who: Id, aim: &Aim<W>) -> Attempt {
    let target = aim.target;
    if target == who {
        reject!(table, ROLL, "{} must attack someone else", fight.name(who));
    }
    if Some(target) == fight.mount_of(who) {
        let (name, horse) = (fight.name(who), fight.name(target));
        refuse!(table, ROLL, "{name} is riding {horse}; `dismount` first");
    }
    table.narrate(|ledger| {
        let side = fight.roster.side(fight.state(target).rider.unwrap_or(target));
        if side == fight.roster.side(who) {
            caution!(
                ledger,
                ROLL,
                [who],
                "{} is on {}'s own side",
                fight.name(target),
                fight.name(who)
            );
        }
        let shoots = fight.mount_of(who).is_some() && fight.in_hand(who).is_missile();
        if aim.extras.gait != Gait::Standing && !shoots {
            let gait = aim.extras.gait.word();
            caution!(
                ledger,
                archery::MOUNTED,
                [who],
                "`{gait}` matters only to a shot from the saddle"
            );
        }
    });
    nerve::must_not_be_terrified(fight, table, who)?;
    turn::may_act(fight, table, who)?;
    dice::must_have_willpower(fight, table, who, &aim.extras)
}

/// Returns the index of the named weapon, or else of the one in hand.
pub fn must_hold(fight: &Fight, table: &mut impl Table, who: Id, named: Option<u8>) -> Attempt<u8> {
    let held = fight.state(who).holds;
    let place = named.unwrap_or(held);
    if place != held && place != UNARMED {
        let (name, weapon) = (fight.name(who), &fight.figures(who).weapon(place).name);
        refuse!(table, ROLL, "the {weapon} isn't in {name}'s hand; `draw` it first");
    }
    Ok(place)
}

/// Spends the action and resolves an attack that has passed every check.
pub fn strike(fight: &mut Fight, table: &mut impl Table, who: Id, aim: &Aim, place: u8) -> Attempt {
    let Aim { target, ref extras, .. } = *aim;
    let share = turn::spend_action(fight, who);
    let weapon = fight.figures(who).weapon(place);
    let (harm, approach) =
        (harm_of(fight, who, place, weapon), Approach::of(fight, who, target, weapon));
    let against = if weapon.is_missile() { Against::Missile } else { Against::Hand };
    table.narrate(|ledger| {
        if approach.is_a_charge() {
            report!(ledger, Event::Charged { who, target });
        }
        let is_shot = weapon.is_missile() && matches!(weapon.damage, Damage::Fixed(_));
        let manner = if is_shot { Manner::Shot } else { Manner::Plain };
        report!(ledger, Event::Attacked { who, target, manner });
    });
    let defence = defence::choose(fight, table, target, who, against, extras.unaware)?;
    let means = Means::Weapon(place, approach);
    if !fight.is_acting(who) {
        because!(
            table,
            turn::READY,
            "{} readied an attack, and makes it out of turn",
            fight.name(who)
        );
    }
    let mut pool = pool(fight, table, who, target, (place, approach), share, extras)?;
    if against == Against::Missile {
        cover::add_difficulty(fight, table, &mut pool, who, target);
        reload::after_a_shot(fight, who, place);
        archery::record_shot_gait(fight, who, extras.gait);
    } else {
        facing::strike_at(fight, table, &mut pool, who, target, extras);
    }
    // A run-up counts for only one lance attack.
    if approach == Approach::Couched {
        fight.state_mut(who).turn.ride.run = 0;
    }
    Attack::new(fight, table, (who, target), pool, (means, harm), defence, extras)?
        .resolve(fight, table)
}

/// Returns the dice that `who` has with `weapon`, whatever the target.
#[inline(always)]
pub fn own_dice(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    weapon: &Weapon,
    mounted: bool,
    share: Share,
) -> Pool {
    let ability = (weapon.uses.as_str(), weapon.rank);
    let mut pool = effects::combat_pool(fight, table, who, ROLL.cite(), ability, mounted);
    if weapon.accuracy != 0 {
        add_dice!(table, pool, GEAR, weapon.accuracy, "the accuracy of {}", weapon.name);
    }
    share.apply(fight, table, &mut pool, who);
    pool
}

/// Builds the attack pool for the weapon at `place`.
pub fn pool(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    target: Id,
    (place, approach): (u8, Approach),
    share: Share,
    extras: &Extras,
) -> Attempt<Pool> {
    let weapon = fight.figures(who).weapon(place);
    let mut pool = own_dice(fight, table, who, weapon, fight.mount_of(who).is_some(), share);
    add_difficulty(fight, table, &mut pool, who, target, weapon, extras)?;
    table.narrate(|ledger| approach.explain(fight, ledger, who, weapon));
    Ok(pool)
}

/// Adds what the target, the saddle and the command do to an attack with `weapon`.
#[inline(always)]
pub fn add_difficulty(
    fight: &Fight,
    table: &mut impl Table,
    pool: &mut Pool,
    who: Id,
    target: Id,
    weapon: &Weapon,
    extras: &Extras,
) -> Attempt {
    table.narrate(|ledger| control::explain_no_roll(fight, ledger, who));
    match weapon.difficulty {
        Some(difficulty) => {
            pool.difficulty += difficulty - Pool::STANDARD;
            because!(table, GEAR, "difficulty {difficulty}: {}", weapon.name);
        }
        None => because!(table, dice::DIFFICULTY, "difficulty {}", Pool::STANDARD),
    }
    if weapon.is_missile() {
        let (yards, range) = (fight.yards_between(who, target), weapon.range);
        if yards > range {
            add_difficulty!(table, pool, ROLL, 2, "{yards} yards is beyond the range of {range}");
        }
        effects::at_speed(fight, table, pool, target);
        archery::from_the_saddle(fight, table, pool, who, extras.gait);
    } else {
        effects::height(fight, table, pool, who, target, weapon);
        trample::exposure(fight, table, pool, target);
    }
    pillion::add_difficulty(fight, table, pool, who);
    let shield = fight.figures(target).shield;
    if shield > 0 {
        add_difficulty!(table, pool, ROLL, shield, "{}'s shield", fight.name(target));
    }
    dice::add_extras(fight, table, pool, who, extras)
}
