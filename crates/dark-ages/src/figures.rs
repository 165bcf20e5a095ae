//! Stat blocks, read once into plain numbers.

use std::collections::BTreeMap;

use destrier_engine::KeyError;
use destrier_engine::forms::{Kind, Values, name_of, typed};
use destrier_engine::text::fold;
use destrier_engine::traits::Traits;
use serde::Deserialize;
use serde_json::Value;

use crate::forms::{ABILITIES, MOST_LEVELS};
use crate::rules::blood;
use crate::state::Harm;
use crate::weapon::Weapon;

/// The index of bare hands in everyone's list of weapons.
pub const UNARMED: u8 = 0;
/// The index that stands for a vampire's fangs, which are in no list of weapons.
pub const FANGS: u8 = u8::MAX;

destrier_engine::words! {
    Nature { Mortal "mortal", Ghoul "ghoul", Vampire "vampire" }
}

/// Armour's soak dice against each kind of harm.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(from = "Value")]
pub struct Armour(pub [i16; Harm::ALL.len()]);

impl From<Value> for Armour {
    fn from(value: Value) -> Self {
        Self(
            Harm::ALL
                .map(|harm| value.as_i64().or(value[harm.word()].as_i64()).unwrap_or(0) as i16),
        )
    }
}

/// The stats of a fighter or a mount. A stat that doesn't apply is 0.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Figures {
    #[serde(skip)]
    pub is_mount: bool,
    #[serde(rename = "kind")]
    pub nature: Nature,
    pub stamina: i16,
    pub health: Vec<u8>,
    pub armour: Armour,
    pub fortitude: i16,
    pub cover: u8,
    /// Whether the creature may stand on impassable terrain.
    pub anywhere: bool,

    pub strength: i16,
    pub dexterity: i16,
    pub manipulation: i16,
    pub wits: i16,
    pub willpower: u8,
    pub shield: i16,
    pub potence: u8,
    pub celerity: Option<u8>,
    pub generation: Option<u8>,
    pub blood_pool: Option<u8>,
    pub blood_per_turn: Option<u8>,
    pub abilities: BTreeMap<String, i16>,
    pub specialties: BTreeMap<String, String>,
    #[serde(skip)]
    pub ride: i16,
    #[serde(skip)]
    pub melee: i16,
    #[serde(skip)]
    pub dodge: i16,
    #[serde(skip)]
    pub athletics: i16,
    /// Whether it has the Archery specialty "Mounted".
    #[serde(skip)]
    pub mounted_archer: bool,
    /// Bare hands, followed by the weapons that the creature carries.
    #[serde(skip)]
    weapons: Vec<Weapon>,
    #[serde(skip)]
    fangs: Option<Weapon>,

    pub control: i16,
    /// The yards that the creature covers in a turn on its own legs.
    #[serde(rename = "move")]
    pub pace: u32,
    pub trained: bool,
    pub trample: i16,
    pub bite: Option<i16>,
    pub kick: Option<i16>,
    pub character: String,
}

pub fn character_by_name(mount: &Values) -> String {
    destrier_horses::character(&fold(name_of(mount)))
}

impl Figures {
    pub fn read(
        kind: Kind,
        values: &Values,
        weapons: &[(&Values, &Traits)],
    ) -> Result<Self, KeyError> {
        if values.get("abilities").is_some_and(|abilities| !abilities.is_object()) {
            let message = "`abilities` needs a rating for each, as in `{ melee = 3, ride = 2 }`";
            return Err(KeyError::new("abilities", message));
        }
        let mut values = values.clone();
        values.retain(|_, value| value.as_array().is_none_or(|list| !list.is_empty()));
        let mut figures: Self = typed(&values)?;
        if figures.health.len() > MOST_LEVELS {
            let message = format!("`health` has at most {MOST_LEVELS} levels");
            return Err(KeyError::new("health", message));
        }
        figures.weapons.push(Weapon::unarmed().rolled_by(&figures));
        figures.is_mount = kind == Kind::Mount;
        if !figures.is_mount {
            figures.read_fighter(weapons)?;
        } else if figures.character.is_empty() {
            figures.character = character_by_name(&values);
        }
        Ok(figures)
    }

    /// Works out what the rules would otherwise look up by name.
    fn read_fighter(&mut self, weapons: &[(&Values, &Traits)]) -> Result<(), KeyError> {
        self.pace = 12 + u32::from(self.dexterity.unsigned_abs());
        if let Some((pool, per_turn)) = self.generation.map(blood::of_generation) {
            self.blood_pool.get_or_insert(pool);
            self.blood_per_turn.get_or_insert(per_turn);
        }
        if self.blood_per_turn.is_some() && self.blood_pool.is_none() {
            return Err(KeyError::new(
                "blood_per_turn",
                "`blood_per_turn` needs a `blood_pool` or a `generation`",
            ));
        }
        [self.ride, self.melee, self.dodge, self.athletics] =
            ["ride", "melee", "dodge", "athletics"].map(|name| self.rank(name));
        self.mounted_archer = self.specialties.get("archery").is_some_and(|specialty| {
            fold(specialty).split(|c: char| !c.is_alphabetic()).any(|word| word == "mounted")
        });
        for (values, traits) in weapons {
            let weapon =
                Weapon { traits: Traits::clone(traits), ..Weapon::read(values)? }.rolled_by(self);
            match self.weapon_named(&weapon.name) {
                Some(known) => self.weapons[usize::from(known)] = weapon,
                None => self.weapons.push(weapon),
            }
        }
        for (nth, weapon) in (0..).zip(self.weapons.iter_mut().filter(|weapon| weapon.reload > 0)) {
            let too_many = || KeyError::new("weapons", "at most 8 weapons can have a `reload`");
            weapon.load_bit = 1_u8.checked_shl(nth).ok_or_else(too_many)?;
        }
        self.fangs = (self.nature == Nature::Vampire).then(|| Weapon::fangs().rolled_by(self));
        Ok(())
    }

    pub fn rank(&self, ability: &str) -> i16 {
        let ranks = self.abilities.iter().map(|(name, rank)| (name.as_str(), *rank));
        let own = self.abilities.get(ability).copied();
        own.or_else(|| ABILITIES.rank(ability, ranks)).unwrap_or(0)
    }

    /// Returns the number of boxes on the health track. Filling them all puts the creature out.
    #[inline]
    pub fn boxes(&self) -> u8 {
        self.health.len() as u8 + 1
    }

    /// Returns the weapon at `place`, or bare hands if the GM has since taken that weapon away.
    #[inline]
    pub fn weapon(&self, place: u8) -> &Weapon {
        self.weapons.get(usize::from(place)).unwrap_or_else(|| {
            let fangs = self.fangs.as_ref().filter(|_| place == FANGS);
            fangs.unwrap_or(&self.weapons[usize::from(UNARMED)])
        })
    }

    /// Returns every weapon with its index, bare hands first.
    pub fn weapons(&self) -> impl DoubleEndedIterator<Item = (u8, &Weapon)> + Clone {
        self.weapons.iter().enumerate().map(|(place, weapon)| (place as u8, weapon))
    }

    pub fn weapon_named(&self, name: &str) -> Option<u8> {
        let name = fold(name);
        self.weapons().find(|(_, weapon)| fold(&weapon.name) == name).map(|(place, _)| place)
    }

    /// Returns the weapons whose bits are among those that are `unloaded`.
    pub fn unloaded(&self, unloaded: u8) -> impl Iterator<Item = &Weapon> {
        self.weapons.iter().filter(move |weapon| weapon.load_bit & unloaded != 0)
    }

    /// Returns the index of the weapon that the creature starts with in hand.
    pub fn first_weapon(&self) -> u8 {
        self.weapons().nth(1).map_or(UNARMED, |(place, _)| place)
    }
}
