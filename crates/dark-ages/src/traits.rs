//! What the engine's traits can say in these rules. `data/traits.toml` has the built-in ones.

use destrier_dice::d10::Change;
use destrier_engine::traits::{
    Amounts, Caused, GroundTraits, Quantity, TraitRules, TraitWords, Traits, UseRoll, effect_keys,
};

use crate::figures::UNARMED;
use crate::prelude::*;
use crate::rules::{blood, check, dice};
use crate::weapon::Ability;

pub type Occasion<'a> = destrier_engine::traits::Occasion<'a, Fight>;

words! {
    /// What a trait brings that only a rule's own code can do.
    Power { Frenzy "frenzy" }
    Circumstance {
        Melee "melee", Ranged "ranged", Mounted "mounted", Charging "charging", Moving "moving",
        Prone "prone", TargetMounted "target mounted", TargetProne "target prone",
        TargetArmed "target armed",
    }
    /// What `use` takes of a turn.
    Effort { Free "free", Action "action" }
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
    ],
    without_pool: &["hit", "initiative"],
    skills: || check::common_ratings().collect(),
    circumstances: Circumstance::WORDS,
    resources: &["Willpower", "blood"],
    efforts: Effort::WORDS,
    read_range: |_| Err(destrier_engine::InputError::new("these rules have no ranges for that")),
    check_roll: |_, _| Err(destrier_engine::KeyError::new("roll", "these rules have no such roll")),
    outcomes: &[],
    tell_outcome: |_, _| String::new(),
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
    conditions: &["Prone", "Frenzy"],
    powers: Power::WORDS,
    is_power_of: |_, kind| kind.is_creature(),
    effect: &effect_keys(&["attack", "hit"], Effort::WORDS, &["stand", "mount", "dismount"]),
};

/// What an attack adds to an occasion.
#[derive(Debug, Clone, Copy, Default)]
pub struct Situation {
    pub is_melee: Option<bool>,
    pub is_charge: bool,
    /// Whether an archer has said that he will move after the shot.
    pub is_moving: bool,
}

impl TraitRules for Fight {
    type Situation = Situation;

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
        self.mount_of(who)
    }

    fn has_had_turn(&self, who: Id) -> bool {
        self.state(self.state(who).rider.unwrap_or(who)).round.had_turn
    }

    fn is_within(&self, who: Id, other: Id, range: u32) -> bool {
        destrier_engine::Tactics::distance(self, who, other)
            <= range + <Self as destrier_engine::Tactics>::IN_REACH
    }

    fn roll_to_use(
        &mut self,
        _: &mut impl Table,
        _: Id,
        _: Option<Id>,
        _: &UseRoll,
    ) -> Attempt<u32> {
        Ok(0)
    }

    fn cause(&mut self, _: &mut impl Table, _: Caused) -> Attempt {
        Ok(())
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

    /// He keeps half his Willpower, and a reserve of blood.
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
