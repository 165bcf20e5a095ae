//! Weapons, as the one who carries them wields them.

use std::hash::{DefaultHasher, Hash, Hasher};

use destrier_engine::KeyError;
use destrier_engine::forms::{Values, typed};
use destrier_engine::text::fold;
use destrier_engine::traits::Traits;
use serde::Deserialize;

use crate::field::Range;
use crate::skill::{Characteristic, Ranks, Skill};
use crate::traits::Power;

pub const UNARMED: &str = "Unarmed";

/// Stands for a weapon's name in a command, so that playing one compares no text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WeaponKey(u64);

impl WeaponKey {
    pub fn of(name: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        fold(name).hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Debug)]
pub struct Weapon {
    pub name: String,
    pub key: WeaponKey,
    /// The name of the skill that gives its rank.
    pub uses: String,
    pub traits: Traits,
    pub profile: Profile,
}

/// What every attack reads of a weapon. A rating of 0 is a quality that it lacks.
#[derive(Debug, Clone, Copy)]
#[repr(align(8))] // Every attack copies it, and whole words copy without a stall.
pub struct Profile {
    pub skill: Skill,
    pub characteristic: Characteristic,
    /// Its bearer's rank with it.
    pub rank: u8,
    pub damage: i16,
    pub adds_brawn: bool,
    pub critical: u8,
    /// Its longest range, which is Engaged for any melee weapon.
    pub range: Range,
    pub two_handed: bool,
    pub momentum: u8,
    pub brace: u8,
    pub prepare: u8,
    pub pierce: u8,
    pub vicious: u8,
    pub blast: u8,
    pub ensnare: u8,
    pub reach: bool,
    pub lance: bool,
    pub saddle: bool,
    pub knockdown: bool,
    pub vehicle_scale: bool,
    /// Whether it is named for trampling or hooves.
    pub tramples: bool,
    /// Whether it is named as a shield or a buckler.
    pub is_shield: bool,
    /// The Strain that each attack with it costs.
    pub strain: u8,
    /// Whether it has a power that isn't among these fields, for `qualities::rating` to look up.
    pub has_more: bool,
}

impl Profile {
    pub fn is_melee(&self) -> bool {
        self.skill != Skill::Ranged
    }

    /// Whether it is a melee weapon for one hand, other than a lance or a fist.
    pub fn is_light(&self) -> bool {
        self.skill == Skill::Melee && !self.two_handed && !self.lance
    }

    /// Its damage in the hands of someone with this much Brawn.
    pub fn damage_with(&self, brawn: u8) -> i32 {
        i32::from(self.damage) + if self.adds_brawn { brawn.into() } else { 0 }
    }
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    skill: Skill,
    uses: Option<String>,
    damage: Damage,
    critical: u8,
    range: Range,
    hands: u8,
    characteristic: Option<Characteristic>,
    #[serde(default)]
    strain: u8,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Damage {
    Alone(i16),
    Added(String),
}

impl Weapon {
    pub fn read(values: &Values, traits: &Traits, ranks: &Ranks) -> Result<Self, KeyError> {
        Ok(Self::new(typed(values)?, traits.clone(), ranks))
    }

    pub fn unarmed(ranks: &Ranks) -> Self {
        let mut fists = Self::natural(UNARMED, "+0", 5, ranks);
        fists.profile.knockdown = true;
        fists
    }

    /// What a Battle-Trained horse fights with, where its stat block lists no attack.
    pub fn hooves(ranks: &Ranks) -> Self {
        Self::natural("Hooves", "+2", 4, ranks)
    }

    fn natural(name: &str, damage: &str, critical: u8, ranks: &Ranks) -> Self {
        let entry = Entry {
            name: name.to_owned(),
            skill: Skill::Brawl,
            uses: None,
            damage: Damage::Added(damage.to_owned()),
            critical,
            range: Range::Engaged,
            hands: 1,
            characteristic: None,
            strain: 0,
        };
        Self::new(entry, Traits::default(), ranks)
    }

    fn new(entry: Entry, traits: Traits, ranks: &Ranks) -> Self {
        let Entry { name, skill, uses, damage, critical, range, hands, characteristic, strain } =
            entry;
        let rating = |power: Power| traits.power(power as u8);
        let has = |power| rating(power) > 0;
        let (damage, adds_brawn) = match damage {
            Damage::Alone(damage) => (damage, false),
            Damage::Added(signed) => (signed.parse().unwrap_or(0), true),
        };
        let uses = uses.unwrap_or_else(|| skill.word().to_owned());
        let melee = skill != Skill::Ranged;
        let profile = Profile {
            skill,
            characteristic: characteristic.unwrap_or(skill.characteristic()),
            strain,
            has_more: Power::ALL.into_iter().any(|power| power > Power::Ensnare && has(power)),
            rank: ranks.named(&uses),
            damage,
            adds_brawn,
            critical,
            range: if melee { Range::Engaged } else { range },
            two_handed: hands > 1,
            momentum: rating(Power::Momentum),
            brace: if melee { rating(Power::Brace) } else { 0 },
            prepare: rating(Power::Prepare),
            pierce: rating(Power::Pierce),
            vicious: rating(Power::Vicious),
            blast: rating(Power::Blast),
            ensnare: rating(Power::Ensnare),
            reach: has(Power::Reach),
            lance: melee && has(Power::Lance),
            saddle: has(Power::Saddle),
            knockdown: has(Power::Knockdown),
            vehicle_scale: has(Power::VehicleScale),
            is_shield: melee && ["shield", "buckler"].iter().any(|word| fold(&name).contains(word)),
            tramples: ["trampl", "hoof", "hooves"].iter().any(|word| fold(&name).contains(word)),
        };
        Self { key: WeaponKey::of(&name), name, uses, traits, profile }
    }
}
