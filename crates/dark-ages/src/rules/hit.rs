//! The rolls of an attack, from hitting to falling. Weapons, tramples and jousts share them.

use destrier_engine::Ask;
use destrier_engine::traits::Quantity;

use super::charge::Approach;
use super::defence::Defence;
use super::harm::{self, Soaking, Wound};
use super::seat::{self, Fall};
use super::trample::{self, HorseAttack};
use super::{attack, blood, dice, joust, talents};
use crate::action::Extras;
use crate::options::SeatDifficulty;
use crate::prelude::*;
use crate::traits::Situation;
use crate::weapon::{Damage, Weapon};

rules! {
    "Damage";
    DICE: Assumed "attack.damage"
        "An attack with a success left after any defence rolls `damage`: the weapon's dice, and \
        one more for each success after the first. A damage rating such as `\"+2\"` adds to \
        Strength. `potence` adds that many successes to damage that uses Strength. An attack's \
        `damage` is this roll's successes, and its `wounds` are the levels taken after soak.";
}

pub static ATTACK: Topic = Topic::roll("attack", "Roll to hit");
pub static DAMAGE: Topic = Topic::roll("damage", "Roll damage").for_harm();

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Means {
    /// A weapon, by its index among the attacker's.
    Weapon(u8, Approach),
    Horse(Id, HorseAttack),
    /// A grapple or a drag, which does no damage.
    Grip,
}

/// An attack whose pool has been built and explained, so that its roll comes next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attack {
    pub attacker: Id,
    pub target: Id,
    pub pool: Pool,
    pub defence: Option<Defence>,
    pub means: Means,
    pub harm: Harm,
    /// The damage dice that the GM adds.
    bonus: i16,
    /// The damage dice that traits add.
    extra: i16,
    soaking: Soaking,
}

/// The results of the attack, defence and damage rolls that later rolls depend on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hit {
    pub damage: u16,
    /// The successes that a `seat` roll would be made against.
    pub seat_difficulty: u16,
    soaking: Soaking,
}

impl Attack {
    /// Builds the attack, and applies every trait that affects its roll.
    #[inline(always)]
    pub fn new(
        fight: &mut Fight,
        table: &mut impl Table,
        (attacker, target): (Id, Id),
        mut pool: Pool,
        (means, harm): (Means, Harm),
        defence: Option<Defence>,
        extras: &Extras,
    ) -> Attempt<Self> {
        let piercing = match means {
            Means::Weapon(place, _) => fight.figures(attacker).weapon(place).piercing,
            Means::Horse(..) | Means::Grip => 0,
        };
        let (bonus, soaking) = (extras.changes.damage.into(), Soaking { dice: 0, piercing });
        let attack =
            Self { attacker, target, pool, defence, means, harm, bonus, extra: 0, soaking };
        let occasion = |fight: &Fight| {
            let mut occasion = attack.occasion(fight, "attack");
            occasion.situation.is_moving = extras.gait != Gait::Standing;
            occasion
        };
        let amounts = talents::apply_effects(fight, table, occasion, &mut pool)?;
        Ok(Self {
            pool,
            extra: amounts[Quantity::Damage],
            soaking: soaking.with(amounts),
            ..attack
        })
    }

    /// Describes the attack to the traits that apply to the roll or moment that `word` names.
    #[inline(always)]
    fn occasion(&self, fight: &Fight, word: &'static str) -> Occasion<'static> {
        let (weapon, skills, is_melee, is_charge) = match self.means {
            Means::Weapon(place, approach) => {
                let weapon = fight.figures(self.attacker).weapon(place);
                let is_charge = matches!(approach, Approach::Charge | Approach::Couched);
                (
                    Some((self.attacker, place)),
                    ["dexterity", weapon.ability.word()],
                    !weapon.is_missile(),
                    is_charge,
                )
            }
            Means::Horse(horse, _) => {
                (None, ["manipulation", "ride"], true, fight.state(horse).gait == Gait::Galloping)
            }
            Means::Grip => (None, ["strength", "brawl"], true, false),
        };
        let situation = Situation { is_melee: Some(is_melee), is_charge, is_moving: false };
        let skills = if word == "attack" { skills } else { [""; 2] };
        Occasion {
            roller: self.attacker,
            target: Some(self.target),
            word,
            skills,
            weapon,
            situation,
        }
    }

    pub fn resolve(&self, fight: &mut Fight, table: &mut impl Table) -> Attempt {
        let fall = table.merge(fight, |fight, table| {
            let hit = table.merge(fight, |fight, table| {
                let successes = self.roll_to_hit(fight, table)?;
                self.roll_damage(fight, table, successes)
            })?;
            self.land(fight, table, hit, false)
        })?;
        fall.map_or(Ok(()), |fall| fall.resolve(fight, table))
    }

    /// Rolls the attack and any defence, and returns the successes that are left.
    pub fn roll_to_hit(&self, fight: &mut Fight, table: &mut impl Table) -> Attempt<u16> {
        let Self { attacker, target, .. } = *self;
        if self.bonus != 0 {
            because!(table, GM, "{:+} to the damage dice on a hit: the GM's modifier", self.bonus);
        }
        table.merge(fight, |fight, table| {
            let tramples = matches!(self.means, Means::Horse(..));
            let read = Read { botch: tramples, ..Read::SUCCESSES };
            let outcome = dice::throw(fight, table, self.ask(), self.pool, read)?;
            self.record(table, "damage", 0);
            self.record(table, "wounds", 0);
            if tramples && outcome.botched() {
                trample::botch(fight, table, self.ask());
            }
            let successes = match self.defence.filter(|_| outcome.passed()) {
                Some(defence) => {
                    defence.roll(fight, table, target, attacker, outcome.successes())?
                }
                None => outcome.successes(),
            };
            if successes > 0 {
                report!(table, Event::Hit { who: attacker, target });
            } else if !outcome.passed() {
                let rule = if tramples { &trample::ROLL } else { &attack::ROLL };
                announce_event!(fight, table, rule, Event::Missed { who: attacker, target });
            }
            Ok(successes)
        })
    }

    pub fn roll_damage(
        &self,
        fight: &mut Fight,
        table: &mut impl Table,
        successes: u16,
    ) -> Attempt<Hit> {
        if successes == 0 {
            return Ok(Hit::default());
        }
        table.landed(self.attacker);
        let at_hit = talents::apply_effects(
            fight,
            table,
            |fight| self.occasion(fight, "hit"),
            &mut harm::pool(fight),
        )?;
        if harm::skips_damage(fight, table, self.target, self.harm) {
            return Ok(Hit::default());
        }
        let mut pool = match self.means {
            Means::Weapon(place, approach) => {
                let weapon = fight.figures(self.attacker).weapon(place);
                weapon_dice(fight, table, self.attacker, weapon, approach, self.harm)
            }
            Means::Horse(horse, with) => with.pool(fight, table, horse),
            Means::Grip => return Ok(Hit::default()),
        };
        if successes > 1 {
            let rule = match self.means {
                Means::Horse(..) => trample::DAMAGE.assumed(),
                _ => DICE.cite(),
            };
            let further = (successes - 1).min(999) as i16;
            add_dice!(table, pool, rule, further, "successes after the first");
        }
        if self.bonus != 0 {
            add_dice!(table, pool, GM, self.bonus, "the GM's modifier");
        }
        let extra = self.extra + at_hit[Quantity::Damage];
        if extra != 0 {
            add_dice!(
                table,
                pool,
                destrier_engine::traits::CITE,
                extra,
                "traits that applied to the attack"
            );
        }
        let amounts = talents::apply_effects(
            fight,
            table,
            |fight| self.occasion(fight, "damage"),
            &mut pool,
        )?;
        pool.dice += amounts[Quantity::Damage];
        let ask = DAMAGE.of(self.attacker).against(self.target);
        let damage = harm::roll(fight, table, ask, pool, u16::MAX)?;
        self.record(table, "damage", damage);
        if damage == 0 {
            note!(
                table,
                DICE,
                [self.target],
                "the hit does no damage to {}",
                fight.name(self.target)
            );
            report!(table, self.harm.taken(self.target, 0, Cause::Blow(self.attacker)));
            return Ok(Hit::default());
        }
        let by_attack = fight.options().seat_difficulty == SeatDifficulty::Attack;
        Ok(Hit {
            damage,
            seat_difficulty: if by_attack { successes } else { damage },
            soaking: self.soaking.with(at_hit),
        })
    }

    /// Rolls soak, marks the harm and rolls `seat`, which a `blunted` lance forces even if soaked.
    pub fn land(
        &self,
        fight: &mut Fight,
        table: &mut impl Table,
        hit: Hit,
        blunted: bool,
    ) -> Attempt<Option<Fall>> {
        if hit.damage == 0 {
            return Ok(None);
        }
        let tramples = matches!(self.means, Means::Horse(..));
        let past_armour = tramples && !fight.options().armour_against_trample;
        if tramples
            && !past_armour
            && fight.figures(self.target).armour.0[Harm::Bashing as usize] > 0
        {
            because!(table, trample::DEFENCE.reading(), "armour still soaks a trample");
        }
        let wound = Wound {
            past_armour,
            soaking: hit.soaking,
            ..Wound::new(self.target, hit.damage, self.harm, Cause::Blow(self.attacker))
        };
        let levels = wound.suffer(fight, table)?;
        self.record(table, "wounds", levels);
        if levels == 0 {
            if !blunted {
                return Ok(None);
            }
            because!(
                table,
                joust::PASS,
                "a blunted lance can unhorse even when its damage is soaked"
            );
        }
        let counted = fight.options().seat_difficulty;
        seat::after_harm(fight, table, self.target, hit.seat_difficulty, counted)
    }

    fn ask(&self) -> Ask {
        ATTACK.of(self.attacker).against(self.target)
    }

    /// Adds a JSON field to the attack's check. An attack with no dice has no check.
    fn record(&self, table: &mut impl Table, field: &str, value: u16) {
        if self.pool.size() > 0 {
            table.narrate(|ledger| ledger.amend(self.ask(), field, value));
        }
    }
}

/// The damage dice of `weapon` in the hands of `who`, before any successes.
#[inline(always)]
pub fn weapon_dice(
    fight: &Fight,
    table: &mut impl Table,
    who: Id,
    weapon @ Weapon { name, .. }: &Weapon,
    approach: Approach,
    harm: Harm,
) -> Pool {
    let (figures, mut pool) = (fight.figures(who), harm::pool(fight));
    let (damage, rule) = approach.rating(weapon);
    let (Damage::StrengthPlus(dice) | Damage::Fixed(dice)) = damage;
    if let Damage::StrengthPlus(_) = damage {
        add_dice!(table, pool, DICE, fight.attribute(who, Physical::Strength), "Strength");
    }
    add_dice!(table, pool, rule, dice, "{name}, {}", harm.word());
    approach.add_dice(table, &mut pool);
    if let Damage::StrengthPlus(_) = damage {
        blood::add_potence(fight, table, &mut pool, who, DICE.cite());
    } else if figures.potence > 0 {
        because!(table, DICE, "no Potence: {name} doesn't use Strength");
    }
    pool
}
