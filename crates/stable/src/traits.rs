//! What the engine's traits can say in these rules. `data/traits.toml` has the built-in ones.

use destrier_dice::narrative::Change;
use destrier_engine::forms::Kind;
use destrier_engine::traits::{
    Amounts, Caused, GroundTraits, Quantity, TraitRules, TraitWords, Traits, UseRoll, Word,
    effect_keys,
};

use crate::figures::Nature;
use crate::prelude::*;
use crate::rules::outcomes::{self, LOST_CONTROL, MOUNTING, Outcome, TENDING, WOUNDING};
use crate::rules::{dice, harm, help, story, talent_attacks, turn, using};
use crate::skill::{Characteristic, usual_skills};

pub type Occasion<'a> = destrier_engine::traits::Occasion<'a, Fight>;

words! {
    /// What a trait brings that only a rule's own code can do: a weapon's, a mount's, then
    /// anyone's.
    Power {
        Momentum "momentum", Brace "brace", Reach "reach", Lance "lance", Saddle "saddle",
        VehicleScale "vehicle-scale", Prepare "prepare", Pierce "pierce", Vicious "vicious",
        Blast "blast", Knockdown "knockdown", Ensnare "ensnare", Cumbersome "cumbersome",
        Unwieldy "unwieldy", StunDamage "stun-damage", LimitedAmmo "limited-ammo",
        SlowFiring "slow-firing", Stun "stun", Disorient "disorient", Concussive "concussive",
        Burn "burn", Linked "linked", AutoFire "auto-fire", Sunder "sunder", Reinforced "reinforced",
        BattleTrained "battle-trained", ShockMount "shock-mount",
        QuickDraw "quick-draw", LetsRide "lets-ride", Finesse "finesse", Staggered "staggered",
        Burning "burning", Raging "raging", Swift "swift", Hobbled "hobbled", InPain "in-pain",
        Precision "precision", ImprovedParry "improved-parry", Bullrush "bullrush",
        ShieldSlam "shield-slam", Surgeon "surgeon", Lucky "lucky", Backstabbing "backstabbing",
        Paired "paired", FarSighted "far-sighted", Exploiting "exploiting", Halving "halving",
        Nocked "nocked", Whirling "whirling",
    }
    /// The traits that rules give.
    Given {
        Disoriented "Disoriented", Staggered "Staggered", Burning "Burning", Boosted "Boosted",
        Hindered "Hindered", Inspired "Inspired", Wary "Wary", Guarding "Guarding", Nicked "Nicked",
        Battered "Battered", Fired "Fired", Cooling "Cooling",
    }
    Circumstance {
        Melee "melee", Ranged "ranged", Mounted "mounted", Charging "charging", Moving "moving",
        Prone "prone", OneFoe "one foe", ThreeFoes "three foes", TargetMounted "target mounted",
        TargetProne "target prone", TargetArmed "target armed", TargetShielded "target shielded", TargetYetToAct "target yet to act",
        TargetHero "target hero", TargetBesideAlly "target beside ally", ClosedIn "closed in",
        Hidden "hidden", TwoWeapons "two weapons", OwnAttack "own attack",
    }
    /// What a `cost` can be paid in.
    Resource { Strain "Strain", StoryPoint "story point" }
    /// What `use` takes of a turn.
    Effort { Free "free", Maneuver "maneuver", Action "action" }
}

const FREEABLE: &[&str] = &["draw", "stand", "mount", "dismount", "direct", "aim", "reload"];

pub static WORDS: TraitWords = TraitWords {
    rolls: &[
        "attack",
        "hit",
        "critical",
        "line",
        "knees",
        "control",
        "calm",
        "seat",
        "reflexes",
        "free",
        "tend",
        "hold",
        "initiative",
        "check",
        "douse",
        "recover",
        "leap",
        "spur",
        "use",
        WOUNDING,
        MOUNTING,
        TENDING,
        LOST_CONTROL,
    ],
    without_pool: &["hit", "critical", WOUNDING, MOUNTING, TENDING, LOST_CONTROL],
    skills: || {
        usual_skills().map(|(name, _)| name).chain(Characteristic::WORDS.iter().copied()).collect()
    },
    circumstances: Circumstance::WORDS,
    resources: Resource::WORDS,
    efforts: Effort::WORDS,
    read_range: using::read_range,
    check_roll: |roll, _| using::check_roll(roll),
    outcomes: Outcome::WORDS,
    tell_outcome: outcomes::told,
    quantities: &[
        Quantity::Damage,
        Quantity::Soak,
        Quantity::Pierce,
        Quantity::Defence,
        Quantity::Critical,
        Quantity::Strain,
        Quantity::Wounds,
    ],
    read_changes: Change::read_numbered,
    tell_change: |number, count| {
        Change::numbered(number)
            .map_or_else(|| dice::spelled(count as u8), |change| change.told(count))
    },
    suggestions: &[
        "+1 boon",
        "+1 bane",
        "+1 difficulty",
        "-1 difficulty",
        "upgrade ability",
        "upgrade difficulty",
        "downgrade difficulty",
        "+1 success",
        "+1 advantage",
        "+1 threat",
        "+2 damage",
        "+2 soak",
    ],
    conditions: &[
        "Prone",
        "Disoriented",
        "Staggered",
        "Immobilized",
        "Burning",
        "Hindered",
        "Boosted",
    ],
    powers: Power::WORDS,
    is_power_of: |power, kind| match Power::ALL[usize::from(power)] {
        Power::Reinforced => kind == Kind::Weapon || kind.is_creature(),
        power if power < Power::BattleTrained => kind == Kind::Weapon,
        Power::BattleTrained | Power::ShockMount => kind == Kind::Mount,
        Power::Staggered | Power::Burning | Power::Swift | Power::Hobbled | Power::InPain => {
            kind.is_creature()
        }
        _ => kind == Kind::Fighter,
    },
    effect: &effect_keys(
        &["attack", "hit", "critical", WOUNDING, MOUNTING, TENDING],
        Effort::WORDS,
        FREEABLE,
    ),
};

/// What an attack adds to an occasion.
#[derive(Debug, Clone, Copy, Default)]
pub struct Situation {
    pub is_melee: Option<bool>,
    pub is_charge: bool,
    pub is_moving: bool,
    /// What a hit is about to deal past soak.
    pub harm: u32,
}

impl Fight {
    /// The rank at which `who` has a power; 0 where it hasn't.
    #[inline]
    pub(crate) fn power(&self, who: Id, power: Power) -> u16 {
        destrier_engine::traits::power(self, who, power as u8)
    }

    pub(crate) fn word(&self, given: Given) -> Word {
        self.given[given as usize]
    }

    /// Whether `who` carries an unbroken shield, and has a hand for it.
    fn has_shield_up(&self, who: Id) -> bool {
        let mut carried = self.figures(who).slots();
        carried.any(|(slot, weapon)| weapon.profile.is_shield && !self.state(who).broken.has(slot))
            && self
                .held(who)
                .is_none_or(|(_, held)| held.profile.is_shield || !held.profile.two_handed)
    }

    /// The fighters of other sides who are up and Engaged with `who`, counted as far as 3.
    fn foes_engaged(&self, who: Id) -> u16 {
        let (side, all) =
            (self.allegiance(who), self.bodies(who).flat_map(|body| self.with_passengers(body)));
        let foes = all.filter(|id| {
            self.roster.side(*id).is_some_and(|its| Some(its) != side)
                && !self.is_out(*id)
                && !self.roster.is_hidden(*id)
        });
        foes.take(3).map(|foe| harm::members(self, foe)).sum()
    }
}

impl TraitRules for Fight {
    type Situation = Situation;
    type Share = ();

    fn holds(&self, circumstance: u8, occasion: &Occasion<'_>) -> bool {
        let (who, situation) = (occasion.roller, occasion.situation);
        let gait = || self.state(self.mount_of(who).unwrap_or(who)).gait;
        let target = |is: &dyn Fn(Id) -> bool| occasion.target.is_some_and(is);
        match Circumstance::ALL[usize::from(circumstance)] {
            Circumstance::Melee => situation.is_melee == Some(true),
            Circumstance::Ranged => situation.is_melee == Some(false),
            Circumstance::Mounted => self.mount_of(who).is_some(),
            Circumstance::Charging if situation.is_melee.is_some() => situation.is_charge,
            Circumstance::Charging => gait() == Gait::Charging || occasion.word == "line",
            Circumstance::Moving => situation.is_moving || gait() != Gait::Standing,
            Circumstance::Prone => self.is(who, Conditions::PRONE),
            Circumstance::OneFoe => self.foes_engaged(who) == 1,
            Circumstance::ThreeFoes => self.foes_engaged(who) >= 3,
            Circumstance::TargetMounted => target(&|id| self.mount_of(id).is_some()),
            Circumstance::TargetProne => target(&|id| self.is(id, Conditions::PRONE)),
            Circumstance::TargetArmed => target(&|id| {
                self.held(id).is_some_and(|(_, weapon)| weapon.profile.skill == Skill::Melee)
            }),
            Circumstance::TargetShielded => target(&|id| self.has_shield_up(id)),
            Circumstance::TargetHero => target(&|id| harm::has_strain(self, id)),
            Circumstance::TargetBesideAlly => target(&|id| {
                let mut engagement = self.bodies(id).flat_map(|body| self.with_passengers(body));
                engagement.any(|other| other != who && help::are_allies(self, who, other))
            }),
            Circumstance::ClosedIn => target(&|id| talent_attacks::has_closed_in(self, who, id)),
            Circumstance::Hidden => self.roster.is_hidden(who),
            Circumstance::TwoWeapons => self
                .state(who)
                .holds
                .is_some_and(|slot| talent_attacks::second_weapon(self, who, slot).is_some()),
            Circumstance::OwnAttack => occasion.weapon.is_some_and(|(owner, _)| owner == who),
            Circumstance::TargetYetToAct => {
                target(&|id| !self.state(self.rider(id).unwrap_or(id)).has(Marks::FOUGHT))
            }
        }
    }

    fn wielded(&self, owner: Id, slot: u8) -> Option<(&Traits, &str)> {
        self.figures(owner).weapon(slot).map(|weapon| (&weapon.traits, weapon.uses.as_str()))
    }

    fn slot_in_hand(&self, who: Id) -> Option<u8> {
        self.state(who).holds
    }

    fn ridden_by(&self, who: Id) -> Option<Id> {
        self.mount_of(who)
    }

    fn traits_underfoot(&self, who: Id) -> &GroundTraits {
        self.field.ground(self.zone(who)).traits.as_ref().unwrap_or(GroundTraits::NONE)
    }

    fn has_had_turn(&self, who: Id) -> bool {
        self.state(self.rider(who).unwrap_or(who)).has(Marks::HAD_TURN)
    }

    fn is_within(&self, who: Id, other: Id, range: u32) -> bool {
        using::is_within(self, who, other, range)
    }

    fn roll_to_use(
        &mut self,
        table: &mut impl Table,
        who: Id,
        target: Option<Id>,
        roll: &UseRoll,
        (): (),
    ) -> Attempt<u32> {
        using::roll(self, table, who, target, roll)
    }

    fn cause(&mut self, table: &mut impl Table, caused: Caused) -> Attempt {
        outcomes::cause(self, table, caused)
    }

    fn can_pay(&self, who: Id, resource: u8, amount: u32) -> bool {
        match Resource::ALL[usize::from(resource)] {
            Resource::Strain => turn::can_pay_strain(self, who, amount),
            Resource::StoryPoint => story::can_spend(self, who, amount),
        }
    }

    fn pay(&mut self, table: &mut impl Table, who: Id, resource: u8, amount: u32) {
        match Resource::ALL[usize::from(resource)] {
            Resource::Strain => turn::pay_strain(self, table, who, amount),
            Resource::StoryPoint => story::pay(self, table, who, amount),
        }
    }

    /// A hero keeps half his Strain in reserve, but will spend more to avoid certain Wounds.
    fn would_pay(
        &self,
        who: Id,
        (resource, strain): (u8, u32),
        amounts: Amounts,
        situation: Situation,
    ) -> bool {
        if resource == Resource::StoryPoint as u8 {
            // The point goes to the other side, so it is kept for a hit that counts.
            return situation.harm > 0;
        }
        let lessened = i32::from(amounts[Quantity::Soak]) - i32::from(amounts[Quantity::Damage]);
        let (saved, figures) =
            (situation.harm.min(lessened.max(0).unsigned_abs()), self.figures(who));
        let left = harm::strain_to_spare(self, who).unwrap_or(0).saturating_sub(strain);
        let is_fatal = |harm: u32| {
            self.roster.tally_reaches(who, harm::endurance(self, who).saturating_sub(harm))
        };
        match figures.nature {
            Nature::Hero if situation.harm == 0 => {
                lessened <= 0 && left * 2 >= figures.strain_points.into()
            }
            Nature::Hero if is_fatal(situation.harm) => !is_fatal(situation.harm - saved),
            Nature::Hero => saved + 1 >= strain && left * 4 >= figures.strain_points.into(),
            _ => saved > strain,
        }
    }
}
