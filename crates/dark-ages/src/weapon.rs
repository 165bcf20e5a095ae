//! Weapons, as the one who carries them wields them.

use destrier_engine::KeyError;
use destrier_engine::forms::{Values, typed};
use destrier_engine::text::fold;
use destrier_engine::traits::Traits;
use serde::Deserialize;

use crate::figures::Figures;
use crate::state::Harm;

destrier_engine::words! {
    Ability { Melee "melee", Brawl "brawl", Archery "archery" }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(from = "serde_json::Value")]
pub enum Damage {
    StrengthPlus(i16),
    Fixed(i16),
}

impl From<serde_json::Value> for Damage {
    fn from(value: serde_json::Value) -> Self {
        match value.as_str() {
            Some(signed) => Self::StrengthPlus(signed.parse().unwrap_or(0)),
            None => Self::Fixed(i16::deserialize(value).unwrap_or(0)),
        }
    }
}

/// A weapon in the hands of one fighter.
#[derive(Debug, Deserialize)]
pub struct Weapon {
    pub name: String,
    pub ability: Ability,
    /// The Ability that is rolled for it.
    #[serde(default)]
    pub uses: String,
    /// The owner's rank in the Ability that `uses` names.
    #[serde(skip)]
    pub rank: i16,
    pub damage: Damage,
    pub harm: Harm,
    pub long: bool,
    pub lance: bool,
    /// The range in yards, which is 0 for a close-combat weapon.
    #[serde(default)]
    pub range: u32,
    #[serde(default)]
    pub accuracy: i16,
    pub difficulty: Option<i16>,
    #[serde(default)]
    pub piercing: i16,
    /// The actions that it takes to load again.
    #[serde(default)]
    pub reload: u8,
    /// The weapon's bit in its owner's `unloaded`, or 0 if it needs no reloading.
    #[serde(skip)]
    pub load_bit: u8,
    #[serde(skip)]
    pub traits: Traits,
}

impl Weapon {
    pub fn unarmed() -> Self {
        Self {
            name: "Unarmed".to_owned(),
            ability: Ability::Brawl,
            uses: String::new(),
            rank: 0,
            damage: Damage::StrengthPlus(0),
            harm: Harm::Bashing,
            long: false,
            lance: false,
            range: 0,
            accuracy: 0,
            difficulty: None,
            piercing: 0,
            reload: 0,
            load_bit: 0,
            traits: Traits::default(),
        }
    }

    pub fn fangs() -> Self {
        let (name, damage) = ("Fangs".to_owned(), Damage::StrengthPlus(1));
        Self { name, damage, harm: Harm::Aggravated, accuracy: 1, ..Self::unarmed() }
    }

    pub fn read(values: &Values) -> Result<Self, KeyError> {
        let weapon: Self = typed(values)?;
        let error = match (weapon.is_missile(), weapon.range) {
            (true, 0) => "is a missile weapon, so it needs a `range` in yards",
            (true, _) if weapon.lance => "can't be both a missile and a lance",
            (false, 1..) => "has a `range`, so its `ability` must be \"archery\"",
            (false, _) if weapon.reload > 0 => {
                "has a `reload`, so its `ability` must be \"archery\""
            }
            _ => return Ok(Self { long: weapon.long || weapon.lance, ..weapon }),
        };
        Err(KeyError::new("weapons", format!("the weapon {} {error}", weapon.name)))
    }

    pub fn rolled_by(self, owner: &Figures) -> Self {
        let own = self.ability.word();
        let uses = if self.uses.is_empty() { own.to_owned() } else { fold(&self.uses) };
        Self { rank: owner.rank(&uses), uses, ..self }
    }

    pub fn is_missile(&self) -> bool {
        self.ability == Ability::Archery
    }
}
