//! The qualities of weapons that the chapter doesn't speak of.

use destrier_engine::traits::{Lasts, Token, TokenRole, Word};

use super::attack::Attack;
use super::dice::{AVERAGE, Check, HARD};
use super::{collapse, harm, help, shoot, talents, turn};
use crate::action::Extras;
use crate::prelude::*;
use crate::skill::Characteristic::{Agility, Brawn};
use crate::weapon::Profile;

rules! {
    "Weapons' qualities";
    HANDLING: Assumed "quality.handling"
        "Cumbersome N adds 1 to the difficulty for each point by which Brawn is below N, and \
        Unwieldy N does so for Agility. Qualities that need no rule of their own are described in \
        the catalogue.";
    STUN_DAMAGE: Assumed "quality.stun-damage"
        "With Stun Damage, the damage after soak is dealt as Strain.";
    AMMO: Assumed "quality.ammo"
        "A weapon with Limited Ammo N needs a `reload` after N attacks, and no sooner even if it \
        has Prepare. With N = 1 and no Prepare it is thrown or spent, and `reload` or `draw` \
        readies another in one maneuver, even in the saddle; the computer uses only as many as are \
        listed. A mount's attack can be used again after `take NAME Fired`. With Slow-Firing N, N \
        rounds must pass between attacks.";
    ACTIVE: Assumed "quality.active"
        "After a hit, each of these costs 2 Boons in `spend`, and is on the default list in this \
        order.\n\n\
        | Item | Needs | Effect |\n|---|---|---|\n\
        | `concussive` | Concussive N | `staggered` for N rounds, with no action |\n\
        | `burn` | Burn N | `burning`: the weapon's damage with no Successes or bonuses, less soak, as each of the next N turns begins. `douse`, an action and an Average Reflexes check, puts it out |\n\
        | `linked` | Linked N | the same hit again, soaked again, up to N times. `auto-fire` on the command, with Auto-Fire, adds 1 to the difficulty and lifts that limit |\n\
        | `stun` | Stun N | N Strain, ignoring soak |\n\
        | `disorient` | Disorient N | `disoriented` for N rounds, with a Bane Die on every check |";
    SUNDER: Assumed "quality.sunder"
        "With Sunder, `sunder` in `spend` costs 1 Boon, even on a miss, and can be bought more \
        than once. The first time, the weapon in the target's hand is Nicked, and adds a Bane Die. \
        The second time it is Battered, and adds 1 to the difficulty instead. The third time it \
        breaks. A Reinforced weapon is immune. The GM's `take` repairs the damage.";
    REINFORCED: Assumed "quality.reinforced"
        "Reinforced in a creature's own traits or talents means that its armour is Reinforced. \
        Pierce and Breach then take nothing off its soak.";
    ENSNARE: Assumed "quality.ensnare"
        "Someone who is ensnared may `free` himself, with an action and a Hard Athletics check \
        (`free`). A rider may do so for his mount.";
    POWER: Assumed "attack.power"
        "A weapon's `characteristic` replaces the one that it is rolled with, and its `strain` is \
        paid for each attack, as for a maneuver. That is enough for an attack spell.";
}

pub static DOUSING: Topic = Topic::roll("douse", "Put out the flames");

/// The rank at which a weapon has a quality; 0 where it hasn't.
pub fn rating(fight: &Fight, owner: Id, slot: u8, power: Power) -> u8 {
    fight.figures(owner).weapon(slot).map_or(0, |weapon| weapon.traits.power(power as u8))
}

impl Attack {
    /// The weapon's rank in a quality that isn't a field of its `Profile`.
    #[inline]
    pub fn rating(&self, fight: &Fight, power: Power) -> u8 {
        if self.weapon.has_more { rating(fight, self.owner, self.slot, power) } else { 0 }
    }
}

fn place(fight: &Fight, owner: Id, slot: u8) -> TokenRole<Word, Id> {
    TokenRole::Weapon(
        fight.figures(owner).weapon(slot).map(|weapon| weapon.traits.owner).unwrap_or_default(),
    )
}

fn count(fight: &Fight, owner: Id, slot: u8, given: Given) -> u16 {
    fight.roster.count(owner, fight.word(given), place(fight, owner, slot))
}

fn mark(fight: &mut Fight, owner: Id, slot: u8, given: Given, lasts: Lasts) {
    let token =
        Token { word: fight.word(given), place: place(fight, owner, slot), lasts, count: 1 };
    fight.roster.add_token(owner, token);
}

pub fn unmark(fight: &mut Fight, owner: Id, slot: u8, given: Given) {
    if !fight.roster.has_no_traits() {
        fight.roster.remove_token(owner, fight.word(given), place(fight, owner, slot));
    }
}

/// Whether the weapon itself is gone, rather than in want of loading.
pub fn is_spent(fight: &Fight, owner: Id, slot: u8) -> bool {
    let ammo = || rating(fight, owner, slot, Power::LimitedAmmo);
    match fight.is_mount(owner) {
        true => ammo() > 0 && count(fight, owner, slot, Given::Fired) >= ammo().into(),
        false => {
            fight.state(owner).unloaded.has(slot)
                && ammo() == 1
                && shoot::prepare(fight, owner, slot) == 0
        }
    }
}

pub fn must_not_be_spent(fight: &Fight, table: &mut impl Table, owner: Id, slot: u8) -> Attempt {
    if is_spent(fight, owner, slot) {
        let (weapon, name) = (fight.figures(owner).weapon_name(slot), fight.typed(owner));
        if fight.is_mount(owner) {
            refuse!(table, AMMO, "{weapon} is used up; `take {name} Fired` brings another");
        } else {
            refuse!(table, AMMO, "{weapon} is used up, and it takes a maneuver to ready another");
        }
    }
    Ok(())
}

/// Whether `must_be_of_use` or Slow-Firing could refuse this weapon.
#[inline(always)]
pub fn has_limits(fight: &Fight, owner: Id, weapon: &Profile) -> bool {
    weapon.has_more || weapon.strain > 0 || fight.power(owner, Power::Raging) > 0
}

/// Refuses a weapon that is used up, barred by a rage, or costs more Strain than can be paid.
pub fn must_be_of_use(fight: &Fight, table: &mut impl Table, owner: Id, slot: u8) -> Attempt {
    let Some(weapon) = fight.figures(owner).weapon(slot) else { return Ok(()) };
    let (name, strain) = (fight.name(owner), weapon.profile.strain);
    must_not_be_spent(fight, table, owner, slot)?;
    if !weapon.profile.is_melee() && fight.power(owner, Power::Raging) > 0 {
        refuse!(table, talents::BERSERK, "{name} can't make ranged attacks while raging");
    }
    if strain > 0 && !turn::can_pay_strain(fight, owner, strain.into()) {
        refuse!(table, POWER, "{name} can't pay the {strain} Strain for {}", weapon.name);
    }
    Ok(())
}

#[inline(always)]
pub fn must_be_ready(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    let Attack { owner, slot, weapon, extras, .. } = *attack;
    if has_limits(fight, owner, &weapon) {
        must_be_of_use(fight, table, owner, slot)?;
        if count(fight, owner, slot, Given::Cooling) > 0 {
            refuse!(
                table,
                AMMO,
                "{} is Slow-Firing, and isn't ready again yet",
                attack.weapon_name(fight)
            );
        }
    }
    if extras.auto_fire && attack.rating(fight, Power::AutoFire) == 0 {
        reject!(table, ACTIVE, "{} has no Auto-Fire", attack.weapon_name(fight));
    }
    shoot::must_be_loaded(fight, table, attack)
}

#[inline(always)]
pub fn add_difficulty(fight: &Fight, table: &mut impl Table, attack: &Attack, check: &mut Check) {
    if !attack.weapon.has_more {
        return;
    }
    for (power, name, needs) in
        [(Power::Cumbersome, "Cumbersome", Brawn), (Power::Unwieldy, "Unwieldy", Agility)]
    {
        let (rating, score) =
            (attack.rating(fight, power), fight.figures(attack.owner).score(needs));
        if rating > score {
            check.difficulty += i32::from(rating - score);
            because!(
                table,
                HANDLING,
                "+{} difficulty: {name} {rating}, with {} {score}",
                rating - score,
                needs.title()
            );
        }
    }
    if attack.extras.auto_fire {
        check.difficulty += 1;
        because!(table, ACTIVE, "+1 difficulty: Auto-Fire");
    }
}

/// Uses up an attack's ammunition and Strain, once it is rolled.
#[inline(always)]
pub fn discharge(fight: &mut Fight, table: &mut impl Table, attack: &Attack) {
    let Attack { owner, slot, weapon, .. } = *attack;
    let ammo = attack.rating(fight, Power::LimitedAmmo);
    if ammo > 0 {
        mark(fight, owner, slot, Given::Fired, Lasts::UntilTaken);
        let left = u16::from(ammo).saturating_sub(count(fight, owner, slot, Given::Fired));
        explain!(table, attack.ask(), AMMO, "Limited Ammo {ammo}: {left} left");
        if left == 0 && !fight.is_mount(owner) {
            shoot::set_loaded(fight, owner, slot, false);
        }
    } else if weapon.prepare > 0 && !fight.is_mount(owner) {
        shoot::set_loaded(fight, owner, slot, false);
    }
    if let rounds @ 1.. = attack.rating(fight, Power::SlowFiring)
        && !fight.is_over()
    {
        unmark(fight, owner, slot, Given::Cooling);
        mark(fight, owner, slot, Given::Cooling, Lasts::Rounds(rounds + 1));
    }
    if weapon.strain > 0 {
        explain!(
            table,
            attack.ask(),
            POWER,
            "{} {} Strain for it",
            fight.does(owner, "pays"),
            weapon.strain
        );
        turn::pay_strain(fight, table, owner, weapon.strain.into());
    }
}

/// How many more times the weapon that `who` holds can be damaged.
pub fn damage_to_break(fight: &Fight, who: Id) -> u8 {
    match fight.state(who).holds.filter(|slot| rating(fight, who, *slot, Power::Reinforced) == 0) {
        None => 0,
        Some(slot) if count(fight, who, slot, Given::Battered) > 0 => 1,
        Some(slot) if count(fight, who, slot, Given::Nicked) > 0 => 2,
        Some(_) => 3,
    }
}

pub fn sunder(fight: &mut Fight, table: &mut impl Table, who: Id) {
    let (Some(slot), damage_to_break @ 1..) = (fight.state(who).holds, damage_to_break(fight, who))
    else {
        return;
    };
    unmark(fight, who, slot, Given::Nicked);
    unmark(fight, who, slot, Given::Battered);
    let now = [None, Some(Given::Battered), Some(Given::Nicked)][usize::from(damage_to_break - 1)];
    let weapon = fight.figures(who).weapon_name(slot);
    let words =
        || format!("{} {weapon} is {}", fight.whose(who), now.map_or("broken", Given::word));
    announce_event!(fight, table, SUNDER, Event::proclaimed(words()));
    match now {
        Some(damage) => mark(fight, who, slot, damage, Lasts::UntilTaken),
        None => {
            let state = fight.state_mut(who);
            state.broken.set(slot, true);
            state.holds = None;
        }
    }
}

/// Applies Disorient, Concussive or Burn to the target.
pub fn afflict(fight: &mut Fight, table: &mut impl Table, attack: &Attack, power: Power) {
    let (count, damage) = (
        attack.rating(fight, power),
        attack.weapon.damage_with(fight.figures(attack.owner).score(Brawn)),
    );
    let (given, rank, lasts) = match power {
        Power::Burn => (Given::Burning, damage.max(1) as u16, Lasts::Turns(count)),
        Power::Concussive => (Given::Staggered, 1, Lasts::Rounds(count)),
        _ => (Given::Disoriented, 1, Lasts::Rounds(count)),
    };
    note!(
        table,
        ACTIVE,
        [attack.target],
        "{} {}{}",
        fight.does(attack.target, "is"),
        given.word().to_lowercase(),
        lasts.told()
    );
    let words = || format!("is {}", given.word().to_lowercase());
    report!(table, Event::became(attack.target, given.word(), words()));
    help::give(fight, attack.target, given, rank, lasts);
}

/// Someone who is pinned as well has to get out from under the mount first.
pub fn is_ensnared(fight: &Fight, who: Id) -> bool {
    fight.state(who).ensnared > 0 && !fight.is(who, Conditions::PINNED)
}

pub fn break_free(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    held: Id,
    extras: Extras,
) -> Attempt {
    if held != who && fight.mount_of(who) != Some(held) {
        refuse!(table, ENSNARE, "{} must break free without help", fight.name(held));
    }
    turn::take_action(fight, table, who)?;
    let (ask, why) = (collapse::FREEING.of(who).against(held), "breaking out of Ensnare");
    let check = Check::of(fight, table, (who, Skill::Athletics), HARD, (ENSNARE.cite(), why));
    if check.modify(table, extras).passes(fight, table, ask)? {
        announce_event!(fight, table, ENSNARE, Event::ceased(held, "immobilized", "breaks free"));
        fight.state_mut(held).ensnared = 0;
    } else {
        report!(table, Event::did(held, "is still held"));
    }
    Ok(())
}

/// The Wounds that fire will deal as the turn begins.
pub fn burns_for(fight: &Fight, who: Id) -> u32 {
    fight.power(who, Power::Burning).saturating_sub(fight.figures(who).soak).into()
}

/// Burns `who` as a turn begins. Returns false if that takes `who` out.
#[inline(always)]
pub fn burn(fight: &mut Fight, table: &mut impl Table, who: Id) -> Attempt<bool> {
    let damage = fight.power(who, Power::Burning);
    if damage == 0 || fight.is_out(who) {
        return Ok(true);
    }
    let wounds = burns_for(fight, who);
    note!(
        table,
        ACTIVE,
        [who],
        "{}: {}, from {damage} damage less soak",
        fight.does(who, "burns"),
        harm::wounds(wounds)
    );
    harm::wound(fight, table, who, wounds, Cause::Fire);
    let stays_up = !fight.is_out(who);
    harm::aftermath(fight, table, who).map(|()| stays_up)
}

pub fn douse(
    fight: &mut Fight,
    table: &mut impl Table,
    who: Id,
    burning: Id,
    extras: Extras,
) -> Attempt {
    if fight.power(burning, Power::Burning) == 0 {
        refuse!(table, ACTIVE, "{} burning", fight.does(burning, "isn't"));
    }
    if !fight.are_engaged(who, burning) {
        refuse!(
            table,
            ACTIVE,
            "{} Engaged with {}; `move toward` first",
            fight.does(who, "isn't"),
            fight.name(burning)
        );
    }
    turn::take_action(fight, table, who)?;
    let check = Check::of(
        fight,
        table,
        (who, Skill::Reflexes),
        AVERAGE,
        (ACTIVE.cite(), "putting out a fire"),
    );
    if check.modify(table, extras).passes(fight, table, DOUSING.of(who))? {
        explain!(table, DOUSING.of(who), ACTIVE, "{} no longer burning", fight.does(burning, "is"));
        report!(table, Event::ceased(burning, Given::Burning.word(), "is no longer burning"));
        fight.roster.remove_power(burning, Power::Burning as u8);
    } else {
        report!(table, Event::did(who, "fails to put out the flames"));
    }
    Ok(())
}
