//! An attack, from declaring it to its roll. `hit` takes it from there.

use destrier_core::Ask;
use destrier_dice::narrative::{Outcome, Read};

use super::dice::{self, AVERAGE, Check};
use super::{
    charge, ground, harm, height, hit, lance, maneuver, mount_attack, platform, receive, shoot,
    spend, target, turn,
};
use crate::action::{Aim, Extras};
use crate::field::Range;
use crate::figures::Cover;
use crate::prelude::*;
use crate::skill::Characteristic::Brawn;
use crate::weapon::Profile;

rules! {
    "Attacks";
    DIFFICULTY: Assumed "attack.difficulty"
        "Melee and Brawl attacks are made at Engaged range, and are Average. A ranged attack carries \
        to the weapon's range, at difficulty 1 for Short, 2 for Medium, 3 for Long and 4 for \
        Extreme; at Engaged it is 2, or 3 with a two-handed weapon. The difficulty is one less \
        against a target 2 or more Scale larger than the attacker, and one more against one 2 or \
        more smaller. A rider goes by his own Scale, and the mount's attack by the mount's.";
    DEFENCE: Assumed "attack.defence"
        "The target's melee or ranged defence adds that many Bane Dice, and at most 4. Light cover \
        adds 1 to ranged defence, and heavy cover 2.";
    PRONE: Assumed "attack.prone"
        "Against a prone target a melee attack adds 1 Boon Die, and a ranged one 1 Bane Die. A prone \
        attacker adds 1 Bane Die in melee.";
    AIM: Assumed "attack.aim"
        "Each `aim`, up to two, adds 1 Boon Die to the next attack. The aim is lost on moving or on \
        taking Wounds, other than those paid for a maneuver.";
    DAMAGE: Assumed "attack.damage"
        "A hit's damage is the weapon's, plus the net Successes and any bonuses. A weapon's damage \
        with a sign, as `\"+2\"`, adds to Brawn. The Wounds are the damage less soak, and at least \
        0. Pierce N lowers the soak by N, to no less than 0.\n\n\
        After a hit come, in order: the Wounds; `spend`; the target's going out, with its collapse \
        or senseless fall; what was bought, in the order bought, with each `seat` check only while \
        the rider is still up; `control`; the breaking of a lance.";
    SPEND: Assumed "attack.spend"
        "After a hit's Wounds the attacker spends Boons, if anything can be bought (choice `spend`). \
        The answer is a wish list. Each item is bought in turn where it applies and can be paid \
        for, with Boons if there are enough and otherwise with one Triumph. `none` buys nothing, \
        and the default is every item in this order:\n\n\
        | Item | Boons | Needs | Effect |\n|---|---|---|---|\n\
        | `critical` | the weapon's critical rating | Wounds dealt | a Critical Injury; each further `critical` adds 10 to the one roll |\n\
        | `unseat` | 2 | a melee hit on a rider | `seat.unseat` |\n\
        | `knockdown` | 2, and 1 for each Scale of the target above 1 | Knockdown | the target is prone |\n\
        | `ensnare` | 2 | Ensnare N | `immobilized` for N rounds, of which the first is this one unless the target has had its turn |\n\
        | `blast` | 2 | Blast N | `target.area` |\n\n\
        Only `critical` can be bought twice. Against a target whom the Wounds put out only `blast` \
        applies, and `critical` if it is a mount.";
}

pub static ATTACK: Topic = Topic::roll("attack", "Attack");

const MOST_DEFENCE: u8 = 4;
/// The gap in Scale that makes a target easier or harder.
const SCALE_GAP: i32 = 2;

#[derive(Debug, Clone, Copy)]
pub struct Attack {
    /// Who rolls it.
    pub by: Id,
    /// Whose weapon it is: the mount's, for the mount's attack.
    pub owner: Id,
    pub slot: u8,
    pub weapon: Profile,
    pub target: Id,
    pub manner: Manner,
    pub lists: Lists,
    pub extras: Extras,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Plain,
    /// On foot, after a run-up.
    Running,
    /// After a run-up on this mount.
    Charging(Id),
    /// After a run-up on this mount, which isn't Battle-Trained.
    Shying(Id),
    /// A strike at a charge.
    Braced,
}

/// Whether it is made in a joust, and with what.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lists {
    No,
    Sharp,
    Blunted,
}

/// An attack that hit, and has yet to take effect.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub outcome: Outcome,
    /// With the Successes and all bonuses.
    pub damage: u32,
}

impl Attack {
    /// `None` where `owner` has no weapon in `slot`.
    #[inline]
    pub fn new(
        fight: &Fight,
        by: Id,
        (owner, slot): (Id, u8),
        target: Id,
        extras: Extras,
    ) -> Option<Self> {
        let weapon = fight.figures(owner).weapon(slot)?.profile;
        Some(Self {
            by,
            owner,
            slot,
            weapon,
            target,
            manner: Manner::Plain,
            lists: Lists::No,
            extras,
        })
    }

    #[inline]
    pub fn ask(&self) -> Ask {
        ATTACK.of(self.by).against(self.target)
    }

    pub fn weapon_name<'a>(&self, fight: &'a Fight) -> &'a str {
        fight.figures(self.owner).weapon_name(self.slot)
    }

    /// The mount under a rider who attacks with a weapon of his own.
    #[inline]
    pub fn saddle_of(&self, fight: &Fight) -> Option<Id> {
        fight.state(self.owner).rides()
    }

    /// Before Successes and bonuses.
    #[inline]
    pub fn base_damage(&self, fight: &Fight) -> i32 {
        self.weapon.damage_with(fight.figures(self.owner).score(Brawn))
    }
}

/// The attack that `who` would make with a weapon of its own, where that is fit for use.
#[inline]
pub fn arm(
    fight: &Fight,
    table: &mut impl Table<Fight>,
    who: Id,
    aim: Aim,
    extras: Extras,
) -> Step<Attack> {
    let (figures, state) = (fight.figures(who), fight.state(who));
    let Some(unarmed) = figures.unarmed else {
        return mount_attack::arm(fight, table, who, who, aim, extras);
    };
    let slot = match aim.with {
        Some(key) => maneuver::slot_named(fight, table, who, key)?,
        None => state.holds.unwrap_or(unarmed),
    };
    if slot != unarmed && state.holds != Some(slot) {
        lance::must_be_whole(fight, table, who, slot)?;
        let (name, weapon) = (fight.name(who), figures.weapon_name(slot));
        refuse!(table, turn::MANEUVERS, "{name} doesn't have {weapon} in hand; `draw` it first");
    }
    let Some(attack) = Attack::new(fight, who, (who, slot), aim.target, extras) else {
        reject!(table, "{} has no such weapon", fight.name(who));
    };
    shoot::must_be_loaded(fight, table, &attack)?;
    Ok(attack)
}

/// Whether `attack` can be made from where the attacker now is.
#[inline]
pub fn may_reach(fight: &Fight, table: &mut impl Table<Fight>, attack: &Attack) -> Step {
    target::may_choose(fight, table, attack)?;
    if attack.weapon.lance {
        return lance::may_strike(fight, table, attack);
    }
    let range = fight.range(attack.by, attack.target);
    let most = if attack.weapon.is_melee() { Range::Engaged } else { attack.weapon.range };
    if range > most {
        let (target, weapon) = (fight.name(attack.target), attack.weapon_name(fight));
        let (range, most) = (range.name(), most.name());
        refuse!(
            table,
            DIFFICULTY,
            "{target} is at {range} range, and {weapon} reaches {most}; move nearer"
        );
    }
    Ok(())
}

/// `attack`, by someone who has the action for it.
#[inline]
pub fn declare(
    fight: &mut Fight,
    table: &mut impl Table<Fight>,
    who: Id,
    aim: Aim,
    extras: Extras,
) -> Step {
    let attack = arm(fight, table, who, aim, extras)?;
    may_reach(fight, table, &attack)?;
    if charge::is_under_way(fight, table, &attack) {
        return charge::drive_home(fight, table, attack);
    }
    turn::use_action(fight, who);
    if shoot::frees_hands(fight, table, &attack)? {
        make(fight, table, &attack)?;
    }
    Ok(())
}

/// Rolls `attack`, with all that follows from it.
#[inline]
pub fn make(fight: &mut Fight, table: &mut impl Table<Fight>, attack: &Attack) -> Step {
    table.merge(fight, |fight, table| {
        let blow = table.merge(fight, |fight, table| {
            let hit = roll(fight, table, attack)?;
            hit.map(|hit| hit::land(fight, table, attack, hit)).transpose()
        })?;
        blow.map_or(Ok(()), |blow| hit::follow_through(fight, table, attack, blow))
    })
}

#[inline]
pub fn roll(
    fight: &mut Fight,
    table: &mut impl Table<Fight>,
    attack: &Attack,
) -> Step<Option<Hit>> {
    let mut check = pool(fight, table, attack);
    check.difficulty = difficulty(fight, table, attack);
    height::add_die(fight, table, attack, &mut check);
    charge::add_dice(fight, table, attack, &mut check);
    shoot::add_die(fight, table, attack, &mut check);
    platform::add_die(fight, table, attack, &mut check);
    add_defence(fight, table, attack, &mut check);
    add_stance(fight, table, attack, &mut check);
    let check = check.modify(table, attack.extras);
    let damage = damage(fight, table, attack);

    let read = lance::read(attack, spend::read(fight, table, attack, Read::SUCCESSES));
    let outcome = check.roll(fight, table, attack.ask(), read)?;
    shoot::discharge(fight, attack);
    if !outcome.passed() {
        explain!(table, attack.ask(), dice::READING, "a miss");
        hit::record(table, attack, 0, 0);
        return Ok(None);
    }
    table.landed(attack.by);
    let damage = (damage + i32::from(outcome.successes)).max(0).unsigned_abs();
    let successes = || counted(outcome.successes, "Success", "Successes");
    explain!(table, attack.ask(), DAMAGE, "a hit: {damage} damage, with {}", successes());
    Ok(Some(Hit { outcome, damage: target::scale_up(table, attack, damage) }))
}

#[inline]
fn pool(fight: &Fight, table: &mut impl Table<Fight>, attack: &Attack) -> Check {
    let figures = fight.figures(attack.owner);
    let rank = if figures.is_mount() {
        because!(
            table,
            mount_attack::DIRECT,
            "{} attacks, at rank {}",
            fight.name(attack.owner),
            mount_attack::RANK
        );
        mount_attack::RANK
    } else {
        harm::rank(fight, table, attack.owner, attack.weapon.rank)
    };
    let skill = || figures.weapon(attack.slot).map_or("", |weapon| &weapon.uses);
    Check::new(fight, table, (attack.owner, attack.weapon.skill.characteristic()), rank, skill)
}

#[inline]
fn difficulty(fight: &Fight, table: &mut impl Table<Fight>, attack: &Attack) -> i32 {
    let base = if attack.weapon.is_melee() {
        because!(table, DIFFICULTY, "{}: a melee attack", dice::spelled(AVERAGE));
        AVERAGE
    } else {
        let range = fight.range(attack.by, attack.target);
        let dice = match range {
            Range::Engaged => AVERAGE + u8::from(attack.weapon.two_handed),
            range => range as u8,
        };
        because!(
            table,
            ground::RANGE,
            "{} is at {} range",
            fight.name(attack.target),
            range.name()
        );
        because!(table, DIFFICULTY, "{}: a shot at that range", dice::spelled(dice));
        dice
    };
    let scale = |id| i32::from(fight.figures(id).scale);
    let (change, size) = match scale(attack.target) - scale(attack.owner) {
        SCALE_GAP.. => (-1, "larger"),
        gap if gap <= -SCALE_GAP => (1, "smaller"),
        _ => return base.into(),
    };
    because!(
        table,
        DIFFICULTY,
        "{change:+} difficulty: {} is much {size}",
        fight.name(attack.target)
    );
    i32::from(base) + change
}

#[inline]
fn add_defence(fight: &Fight, table: &mut impl Table<Fight>, attack: &Attack, check: &mut Check) {
    let figures = fight.figures(attack.target);
    let (own, (cover, rule)) = if attack.weapon.is_melee() {
        (figures.melee_defence, (Cover::None, DEFENCE.cite()))
    } else {
        (figures.ranged_defence, platform::cover(fight, table, attack.target))
    };
    if own > 0 {
        because!(table, DEFENCE, "+{}: {}'s defence", banes(own), fight.name(attack.target));
    }
    if cover != Cover::None {
        let kind = if cover == Cover::Light { "light" } else { "heavy" };
        because!(table, rule, "+{}: {kind} cover", banes(cover as u8));
    }
    let defence = own + cover as u8;
    if defence > MOST_DEFENCE {
        because!(
            table,
            DEFENCE,
            "-{}: defence stops at {MOST_DEFENCE}",
            banes(defence - MOST_DEFENCE)
        );
    }
    check.banes += i32::from(defence.min(MOST_DEFENCE));
}

/// Lying prone, and the aim that this attack uses up.
#[inline]
fn add_stance(
    fight: &mut Fight,
    table: &mut impl Table<Fight>,
    attack: &Attack,
    check: &mut Check,
) {
    let melee = attack.weapon.is_melee();
    if fight.state(attack.target).is(Conditions::PRONE) {
        let (dice, die) =
            if melee { (&mut check.boons, "Boon") } else { (&mut check.banes, "Bane") };
        *dice += 1;
        because!(table, PRONE, "+1 {die} Die: {} is prone", fight.name(attack.target));
    }
    if melee && fight.state(attack.owner).is(Conditions::PRONE) {
        check.banes += 1;
        because!(table, PRONE, "+1 Bane Die: {} fights from prone", fight.name(attack.owner));
    }
    if fight.state(attack.by).aim > 0 {
        let aim = std::mem::take(&mut fight.state_mut(attack.by).aim);
        check.boons += i32::from(aim);
        because!(table, AIM, "+{}: aimed", counted(aim, "Boon Die", "Boon Dice"));
    }
}

/// What a hit will deal, before its Successes.
#[inline]
fn damage(fight: &Fight, table: &mut impl Table<Fight>, attack: &Attack) -> i32 {
    let (base, weapon) = (attack.base_damage(fight), &attack.weapon);
    if weapon.adds_brawn {
        let (name, brawn) = (|| attack.weapon_name(fight), base - i32::from(weapon.damage));
        because!(table, DAMAGE, "{base} damage: {} {:+}, and Brawn {brawn}", name(), weapon.damage);
    } else {
        because!(table, DAMAGE, "{base} damage: {}", attack.weapon_name(fight));
    }
    let bonus = charge::damage(fight, table, attack) + receive::damage(table, attack);
    if attack.extras.damage != 0 {
        because!(table, GM, "{:+} damage: the GM's word", attack.extras.damage);
    }
    base + bonus + i32::from(attack.extras.damage)
}

fn banes(count: u8) -> String {
    counted(count, "Bane Die", "Bane Dice")
}
