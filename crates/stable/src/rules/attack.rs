//! Declaring an attack. `attack_roll` builds its pool, and `hit` takes it from there.

use destrier_dice::narrative::Seen;
use destrier_engine::Ask;
use destrier_engine::events::Manner;

use super::{
    attack_roll, charge, hit, lance, maneuver, mount_attack, movement, qualities, shoot, target,
    turn,
};
use crate::action::{Extras, Intent};
use crate::prelude::*;
use crate::traits::Situation;
use crate::weapon::Profile;

rules! {
    "Attacks";
    DIFFICULTY: Assumed "attack.difficulty"
        "Melee and Brawl attacks are made at Engaged range, and are Average. A ranged attack \
        reaches as far as the weapon's range, at difficulty 1 for Short, 2 for Medium, 3 for Long \
        and 4 for Extreme; at Engaged it is 2, or 3 with a two-handed weapon. The difficulty is \
        one less against a target 2 or more Scale larger than the attacker, and one more against \
        one 2 or more smaller. A rider's attack uses his own Scale, and the mount's attack uses \
        the mount's.";
    DEFENCE: Assumed "attack.defence"
        "The target's melee or ranged defence adds that many Bane Dice, up to 4. Light cover \
        adds 1 to ranged defence, and heavy cover 2.";
    PRONE: Assumed "attack.prone"
        "Against a prone target a melee attack adds 1 Boon Die, and a ranged one 1 Bane Die. A \
        prone attacker adds 1 Bane Die in melee.";
    AIM: Assumed "attack.aim"
        "Each `aim`, up to two, adds 1 Boon Die to the next attack. The aim is lost on moving or \
        on taking Wounds, other than those paid for a maneuver.";
    AMBUSH: Assumed "attack.ambush"
        "The attack that reveals a hidden attacker adds 1 Boon Die. A charge from hiding gets it \
        too, while a `move` and then an `attack` doesn't.";
    DAMAGE: Assumed "attack.damage"
        "A hit's damage is the weapon's, plus the net Successes and any bonuses. A weapon's damage \
        with a sign, as `\"+2\"`, adds to Brawn. The target takes the damage less soak as Wounds. \
        Pierce N lowers the soak by N, to no less than 0.\n\n\
        A hit is resolved in this order: the Wounds; spending Boons (`spend`); the collapse or \
        fall of a target that is now out; whatever the Boons bought, in the order bought, with a \
        `seat` check only while the rider isn't out; the `control` check; the breaking of a lance; \
        spending Banes (`banes`).";
    SPEND: Assumed "attack.spend"
        "After a hit's Wounds the attacker spends Boons, if anything can be bought (choice \
        `spend`). The answer is a list in order of preference. Each item is bought in turn if it \
        applies and can be paid for, with Boons if there are enough and otherwise with one \
        Triumph. `none` buys nothing, and the default is every item in this order:\n\n\
        | Item | Boons | Needs | Effect |\n|---|---|---|---|\n\
        | `critical` | the weapon's critical rating | Wounds dealt | a Critical Injury; each further `critical` adds 10 to the one roll |\n\
        | `unseat` | 2 | a melee hit on a rider | `seat.unseat` |\n\
        | `knockdown` | 2, and 1 for each Scale of the target above 1 | Knockdown | the target is prone |\n\
        | `ensnare` | 2 | Ensnare N | `immobilized` for N rounds, counting this one unless the target has had its turn |\n\
        | `blast` | 2 | Blast N | `target.area` |\n\n\
        Of these only `critical` can be bought twice. If the Wounds take the target out, only \
        `blast` applies, or also `critical` against a mount. `quality.active`, `quality.sunder` \
        and `spend.boons` add to the list.";
}

pub static ATTACK: Topic = Topic::roll("attack", "Attack");

#[derive(Debug, Clone, Copy)]
pub struct Attack {
    /// Who rolls it.
    pub by: Id,
    /// Whose weapon it is: the mount's, for the mount's attack.
    pub owner: Id,
    pub slot: u8,
    pub weapon: Profile,
    pub target: Id,
    pub approach: Approach,
    pub jousting: Jousting,
    pub extras: Extras,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Approach {
    Plain,
    /// An attack on foot after a run-up.
    Running,
    /// An attack after a run-up on this mount.
    Charging(Id),
    /// An attack after a run-up on this mount, which isn't Battle-Trained.
    Shying(Id),
    /// A strike at a charge.
    Braced,
}

/// Whether it is made in a joust, and with what.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Jousting {
    No,
    Sharp,
    Blunted,
}

/// An attack that has been rolled, and has yet to take effect.
#[derive(Debug, Clone, Copy)]
pub struct Rolled {
    pub outcome: Seen,
    /// A hit's damage, including the Successes and all bonuses.
    pub damage: u32,
    /// What traits add to the target's soak, and to the weapon's Pierce.
    pub soak: i16,
    pub pierce: i16,
}

impl Attack {
    /// Makes an attack with the weapon that `owner` has in `slot`, if there is one.
    #[inline(always)]
    pub fn new(fight: &Fight, intent: Intent, owner: Id, slot: u8) -> Option<Self> {
        let Intent { by, target, extras, .. } = intent;
        let weapon = fight.figures(owner).weapon(slot)?.profile;
        let (approach, jousting) = (Approach::Plain, Jousting::No);
        Some(Self { by, owner, slot, weapon, target, approach, jousting, extras }.adapted(fight))
    }

    pub fn ask(&self) -> Ask {
        ATTACK.of(self.by).against(self.target)
    }

    /// Describes the attack to the traits for the roll or the moment that `word` names.
    #[inline(always)]
    pub fn occasion(&self, word: &'static str) -> Occasion<'static> {
        let situation = Situation {
            is_melee: Some(self.weapon.is_melee()),
            is_charge: matches!(self.approach, Approach::Charging(_)),
            is_moving: self.extras.moving || self.approach == Approach::Running,
            harm: 0,
        };
        let (target, weapon) = (Some(self.target), Some((self.owner, self.slot)));
        let skills = [self.weapon.skill.word(), self.weapon.characteristic.word()];
        Occasion { roller: self.by, target, word, skills, weapon, situation }
    }

    /// The event that reports the attack as declared.
    pub fn declared(&self) -> Event {
        let is_shot = !self.weapon.is_melee() && !self.weapon.adds_brawn && self.weapon.strain == 0;
        let manner = match self.approach {
            Approach::Braced => Manner::Braced,
            _ if is_shot => Manner::Shot,
            _ => Manner::Plain,
        };
        Event::Attacked { who: self.owner, target: self.target, manner }
    }

    pub fn as_cause(&self) -> Cause {
        Cause::Blow(self.owner)
    }

    pub fn weapon_name<'a>(&self, fight: &'a Fight) -> &'a str {
        fight.figures(self.owner).weapon_name(self.slot)
    }

    /// The mount under a rider who attacks with a weapon of his own.
    pub fn saddle_of(&self, fight: &Fight) -> Option<Id> {
        fight.mount_of(self.owner)
    }
}

/// Builds the attack with the attacker's own weapon, and refuses if that can't be used.
#[inline(always)]
pub fn arm(fight: &Fight, table: &mut impl Table, intent: Intent) -> Attempt<Attack> {
    let who = intent.by;
    let (figures, state) = (fight.figures(who), fight.state(who));
    let Some(unarmed) = figures.unarmed else {
        return mount_attack::arm(fight, table, intent, who);
    };
    let slot = match intent.with {
        Some(key) => maneuver::slot_named(fight, table, who, key)?,
        None => state.holds.unwrap_or(unarmed),
    };
    if slot != unarmed && state.holds != Some(slot) {
        lance::must_be_whole(fight, table, who, slot)?;
        let (is_not, weapon) = (fight.does(who, "isn't"), figures.weapon_name(slot));
        refuse!(table, turn::MANEUVERS, "{is_not} holding {weapon}; `draw` it first");
    }
    let Some(attack) = Attack::new(fight, intent, who, slot) else {
        reject!(table, "{} no such weapon", fight.does(who, "has"));
    };
    qualities::must_be_ready(fight, table, &attack)?;
    Ok(attack)
}

/// Whether `attack` can be made from where the attacker now is.
#[inline(always)]
pub fn may_reach(fight: &Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    target::may_choose(fight, table, attack)?;
    if attack.weapon.lance {
        return lance::may_strike(fight, table, attack);
    }
    let (range, most) = (fight.range(attack.by, attack.target), attack.weapon.range);
    if range > most {
        let (is, weapon) = (fight.does(attack.target, "is"), attack.weapon_name(fight));
        let (range, most) = (range.name(), most.name());
        let how = || movement::how_to_close(fight, attack.by, "move nearer");
        refuse!(
            table,
            DIFFICULTY,
            "{is} at {range} range, and {weapon} only reaches {most}; {}",
            how()
        );
    }
    Ok(())
}

/// Plays the `attack` command. The caller has checked that the attacker has an action.
pub fn declare(fight: &mut Fight, table: &mut impl Table, intent: Intent) -> Attempt {
    let attack = arm(fight, table, intent)?;
    may_reach(fight, table, &attack)?;
    if charge::is_under_way(fight, table, &attack) {
        return charge::resolve(fight, table, attack);
    }
    turn::use_action(fight, attack.by);
    if shoot::frees_hands(fight, table, &attack)? {
        make(fight, table, &attack)?;
    }
    Ok(())
}

/// Rolls `attack`, with all that follows from it.
pub fn make(fight: &mut Fight, table: &mut impl Table, attack: &Attack) -> Attempt {
    table.merge(fight, |fight, table| {
        let landed = table.merge(fight, |fight, table| {
            let rolled = attack_roll::roll(fight, table, attack)?;
            hit::land(fight, table, attack, rolled)
        })?;
        landed.map_or(Ok(()), |landed| hit::follow_through(fight, table, attack, landed))
    })
}
