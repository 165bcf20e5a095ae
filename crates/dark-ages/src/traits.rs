//! What the engine's traits can say in these rules. `data/traits.toml` has the built-in ones.

use destrier_dice::d10::Change;
use destrier_engine::forms::Kind;
use destrier_engine::traits::{
    Amounts, Caused, GroundTraits, Quantity, TraitRules, TraitWords, Traits, UseRoll, effect_keys,
};

use crate::figures::{Nature, UNARMED};
use crate::prelude::*;
use crate::rules::outcomes::{self, Outcome};
use crate::rules::turn::Share;
use crate::rules::{blood, check, cover, dice, powers, temper};
use crate::weapon::Ability;

pub type Occasion<'a> = destrier_engine::traits::Occasion<'a, Fight>;

words! {
    /// A trait's special power, which a rule's own code carries out.
    Power {
        Frenzy "frenzy", Flight "flight", Halt "halt", Claws "claws", Animalism "animalism",
        Auspex "auspex", Obfuscate "obfuscate", Fearless "fearless", Stubborn "stubborn",
    }
    Circumstance {
        Melee "melee", Ranged "ranged", Mounted "mounted", Charging "charging", Moving "moving",
        Prone "prone", TargetMounted "target mounted", TargetProne "target prone",
        TargetArmed "target armed", Unarmed "unarmed", InCover "in cover",
        TargetUncontrolled "target uncontrolled", TargetVampire "target vampire",
        TargetElder "target elder",
    }
    /// The cost of a `use` in actions.
    Effort { Free "free", Action "action" }
}

impl Power {
    #[inline]
    pub fn is_had(self, fight: &Fight, who: Id) -> bool {
        destrier_engine::traits::power(fight, who, self as u8) > 0
    }
}

const WILLPOWER: u8 = 0;

pub static WORDS: TraitWords = TraitWords {
    rolls: &[
        "attack",
        "hit",
        "dodge",
        "parry",
        "damage",
        "soak",
        "seat",
        "fall",
        "control",
        "check",
        "initiative",
        "jump",
        "leap",
        "spur",
        temper::LOST_CONTROL,
        temper::HANDLING,
    ],
    without_pool: &["hit", "initiative", temper::LOST_CONTROL, temper::HANDLING],
    skills: || check::common_ratings().collect(),
    circumstances: Circumstance::WORDS,
    resources: &["Willpower", "blood"],
    efforts: Effort::WORDS,
    read_range: powers::read_range,
    check_roll: powers::check_roll,
    outcomes: Outcome::WORDS,
    tell_outcome: outcomes::tell,
    quantities: &[Quantity::Damage, Quantity::Soak, Quantity::Pierce, Quantity::Initiative],
    read_changes: Change::read_numbered,
    tell_change: |number, count| Change::numbered(number).told(count),
    suggestions: &[
        "+1 dice",
        "-1 dice",
        "+1 difficulty",
        "-1 difficulty",
        "specialty",
        "+2 damage",
        "+2 soak",
        "+2 initiative",
    ],
    conditions: &["Prone", "Frenzy", "Terrified", "Cowed", "Spellbound"],
    powers: Power::WORDS,
    is_power_of: |power, kind| match Power::ALL[usize::from(power)] {
        Power::Fearless | Power::Stubborn => kind == Kind::Mount,
        _ => kind.is_creature(),
    },
    effect: &effect_keys(
        &["attack", "hit", temper::HANDLING],
        Effort::WORDS,
        &["stand", "mount", "dismount", "reload"],
    ),
};

/// The facts about an attack that a trait's conditions can test.
#[derive(Debug, Clone, Copy, Default)]
pub struct Situation {
    pub is_melee: Option<bool>,
    pub is_charge: bool,
    /// Whether an archer has said that he will move after the shot.
    pub is_moving: bool,
}

impl TraitRules for Fight {
    type Situation = Situation;
    type Share = Option<Share>;

    fn traits_underfoot(&self, who: Id) -> &GroundTraits {
        let piece = self.ground.number_at(self.state(who).at);
        piece.map_or(GroundTraits::NONE, |piece| &self.ground_traits[piece])
    }

    fn holds(&self, circumstance: u8, occasion: &Occasion<'_>) -> bool {
        let (who, situation) = (occasion.roller, occasion.situation);
        let target = |is: &dyn Fn(Id) -> bool| occasion.target.is_some_and(is);
        match Circumstance::ALL[usize::from(circumstance)] {
            Circumstance::Melee => situation.is_melee == Some(true),
            Circumstance::Ranged => situation.is_melee == Some(false),
            Circumstance::Mounted => self.mount_of(who).is_some(),
            Circumstance::Charging if situation.is_melee.is_some() => situation.is_charge,
            Circumstance::Charging => self.gait_of(who) == Gait::Galloping,
            Circumstance::Moving => {
                situation.is_moving
                    || self.gait_of(who) != Gait::Standing
                    || self.state(who).turn.walked > 0
            }
            Circumstance::Prone => self.is(who, Conditions::PRONE),
            Circumstance::TargetMounted => target(&|id| self.mount_of(id).is_some()),
            Circumstance::TargetProne => target(&|id| self.is(id, Conditions::PRONE)),
            Circumstance::TargetArmed => target(&|id| self.in_hand(id).ability == Ability::Melee),
            Circumstance::Unarmed => match occasion.weapon {
                Some((_, place)) => place == UNARMED,
                None => situation.is_melee.is_none() && self.held(who).is_none(),
            },
            Circumstance::InCover => cover::has_any(self, who),
            Circumstance::TargetUncontrolled => target(&|id| {
                self.horse_of(id).is_some_and(|horse| self.is(horse, Conditions::UNCONTROLLED))
            }),
            Circumstance::TargetVampire => target(&|id| self.figures(id).nature == Nature::Vampire),
            Circumstance::TargetElder => target(&|id| {
                let [own, its] = [who, id].map(|id| self.figures(id).generation);
                own.zip(its).is_some_and(|(own, its)| its < own)
            }),
        }
    }

    fn wielded(&self, owner: Id, slot: u8) -> Option<(&Traits, &str)> {
        let weapon = self.figures(owner).weapon(slot);
        Some((&weapon.traits, &weapon.uses))
    }

    fn slot_in_hand(&self, who: Id) -> Option<u8> {
        Some(self.state(who).holds).filter(|place| *place != UNARMED)
    }

    fn ridden_by(&self, who: Id) -> Option<Id> {
        self.reins_of(who)
    }

    fn has_had_turn(&self, who: Id) -> bool {
        self.state(self.state(who).rider.unwrap_or(who)).round.had_turn
    }

    fn is_within(&self, who: Id, other: Id, range: u32) -> bool {
        powers::is_within(self, who, other, range)
    }

    fn roll_to_use(
        &mut self,
        table: &mut impl Table,
        who: Id,
        target: Option<Id>,
        roll: &UseRoll,
        share: Option<Share>,
    ) -> Attempt<u32> {
        powers::roll(self, table, who, target, roll, share)
    }

    fn cause(&mut self, table: &mut impl Table, caused: Caused) -> Attempt {
        outcomes::cause(self, table, caused)
    }

    fn can_pay(&self, who: Id, resource: u8, amount: u32) -> bool {
        match resource {
            WILLPOWER => u32::from(dice::willpower_left(self, who)) >= amount,
            _ => blood::may_spend(self, &mut destrier_engine::DryRun, who, amount).is_ok(),
        }
    }

    fn pay(&mut self, _: &mut impl Table, who: Id, resource: u8, amount: u32) {
        match resource {
            WILLPOWER => {
                self.state_mut(who).willpower_spent +=
                    dice::willpower_left(self, who).min(amount.min(255) as u8)
            }
            _ => blood::spend(self, who, amount),
        }
    }

    /// The computer keeps half of a fighter's Willpower, and a reserve of blood.
    fn would_pay(&self, who: Id, (resource, amount): (u8, u32), _: Amounts, _: Situation) -> bool {
        match resource {
            WILLPOWER => {
                2 * u32::from(dice::willpower_left(self, who))
                    >= 2 * amount + u32::from(self.figures(who).willpower)
            }
            _ => u32::from(blood::to_spare(self, who)) >= amount,
        }
    }
}
