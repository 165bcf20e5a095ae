//! Stat blocks, checked and ready for the rules.

use std::collections::BTreeMap;

use destrier_engine::KeyError;
use destrier_engine::forms::{Kind, Values, name_of, typed};
use destrier_engine::traits::Traits;
use serde::Deserialize;
use serde_json::Value;

use crate::skill::{Characteristic, Ranks};
use crate::state::WeaponSet;
use crate::traits::Power;
use crate::weapon::{UNARMED, Weapon, WeaponKey};

destrier_engine::words! {
    Nature { Mount "mount", Hero "hero", Elite "elite", Minion "minion" }
    Saddle { None "none", Riding "riding", War "war", FlightHarness "flight-harness", Water "water" }
    Platform { None "none", Howdah "howdah", HowdahShields "howdah-shields", Deck "deck" }
    /// A level of cover, whose number is the ranged defence that it adds.
    Cover { None "none", Light "light", Heavy "heavy" }
}

#[derive(Debug, Deserialize)]
pub struct Talent {
    pub name: String,
    pub charge_damage: u8,
    pub charge_boons: u8,
}

/// The stats of a fighter or a mount. Those that its kind lacks are left at their defaults.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Figures {
    #[serde(rename = "kind")]
    pub nature: Nature,
    /// The size of a minion group, or 1 for anyone else.
    pub count: u16,
    pub soak: u16,
    pub wound_points: u16,
    pub strain_points: u16,
    pub scale: u8,
    pub melee_defence: u8,
    pub ranged_defence: u8,
    pub armour_encumbrance: u8,
    pub cover: Cover,
    pub talents: Vec<Talent>,

    pub species: String,
    pub speed: u8,

    pub saddle: Saddle,
    pub stirrups: bool,
    pub platform: Platform,
    pub flying: bool,
    pub charge_damage: u16,

    #[serde(skip)]
    pub is_horse: bool,
    #[serde(skip)]
    pub battle_trained: bool,
    #[serde(skip)]
    pub shock_mount: bool,
    #[serde(skip)]
    characteristics: [u8; 6],
    #[serde(skip)]
    pub ranks: Ranks,
    /// A mount's attacks, or a fighter's weapons with Unarmed among them. A *slot* indexes this.
    #[serde(skip)]
    pub arms: Vec<Weapon>,
    /// Whether any of `arms` is ranged.
    #[serde(skip)]
    pub has_missile: bool,
    /// The slot of Unarmed.
    #[serde(skip)]
    pub unarmed: Option<u8>,
}

impl Figures {
    pub fn read(
        kind: Kind,
        values: &Values,
        traits: &Traits,
        weapons: &[(&Values, &Traits)],
    ) -> Result<Self, KeyError> {
        let mut figures: Self = typed(values)?;
        let number = |key| values.get(key).and_then(Value::as_u64).unwrap_or(0) as u8;
        figures.characteristics = Characteristic::ALL.map(|each| number(each.word()));
        figures.count = figures.count.max(1);
        figures.ranks = figures.read_ranks(values.get("skills"))?;
        figures.read_arms(weapons)?;
        if kind == Kind::Mount {
            figures.is_horse = is_a_horse(&figures.species);
            figures.battle_trained = traits.power(Power::BattleTrained as u8) > 0;
            figures.shock_mount = traits.power(Power::ShockMount as u8) > 0;
            figures.stirrups |= !values.contains_key("stirrups") && figures.saddle != Saddle::None;
            if figures.is_horse && figures.battle_trained && figures.arms.is_empty() {
                figures.arms.push(Weapon::hooves(&figures.ranks));
            }
        }
        match figures.nature {
            Nature::Hero if figures.strain_points == 0 => Err(KeyError::new(
                "kind",
                "a hero needs `strain_points`; give them, or make the `kind` \"elite\"",
            )),
            Nature::Hero | Nature::Elite if figures.count > 1 => Err(KeyError::new(
                "count",
                "only minions have a `count`; make the `kind` \"minion\", or list each fighter",
            )),
            _ => Ok(figures),
        }
    }

    fn read_ranks(&self, skills: Option<&Value>) -> Result<Ranks, KeyError> {
        Ok(Ranks::new(match skills {
            Some(Value::Object(ranks)) => {
                typed::<BTreeMap<String, u8>>(ranks)?.into_iter().collect()
            }
            Some(Value::Array(names)) if self.nature == Nature::Minion || names.is_empty() => {
                names.iter().filter_map(Value::as_str).map(|name| (name.to_owned(), 1)).collect()
            }
            Some(_) => {
                let message =
                    "only minions have `skills` without ranks; give ranks, as `{ melee = 2 }`";
                return Err(KeyError::new("skills", message));
            }
            None => Vec::new(),
        }))
    }

    fn read_arms(&mut self, weapons: &[(&Values, &Traits)]) -> Result<(), KeyError> {
        // One slot is kept for Unarmed.
        let most = WeaponSet::SLOTS - 1;
        if weapons.len() > most {
            let key = if self.is_mount() { "attacks" } else { "weapons" };
            return Err(KeyError::new(key, format!("`{key}` holds at most {most} items")));
        }
        let arms = weapons.iter().map(|(weapon, traits)| Weapon::read(weapon, traits, &self.ranks));
        self.arms = arms.collect::<Result<_, _>>()?;
        self.has_missile = self.arms.iter().any(|weapon| !weapon.profile.is_melee());
        if !self.is_mount() {
            let key = WeaponKey::of(UNARMED);
            if self.slots_of(key).next().is_none() {
                self.arms.push(Weapon::unarmed(&self.ranks));
            }
            let slot = self.slots_of(key).next();
            self.unarmed = slot;
        }
        Ok(())
    }

    pub fn is_mount(&self) -> bool {
        self.nature == Nature::Mount
    }

    pub fn score(&self, characteristic: Characteristic) -> u8 {
        self.characteristics[characteristic as usize]
    }

    /// Whether its rider is strapped in.
    pub fn has_harness(&self) -> bool {
        matches!(self.saddle, Saddle::FlightHarness | Saddle::Water)
    }

    #[inline]
    pub fn weapon(&self, slot: u8) -> Option<&Weapon> {
        self.arms.get(usize::from(slot))
    }

    pub fn weapon_name(&self, slot: u8) -> &str {
        self.weapon(slot).map_or(UNARMED, |weapon| &weapon.name)
    }

    pub fn weapon_names(&self, set: WeaponSet) -> Vec<&str> {
        set.slots().map(|slot| self.weapon_name(slot)).collect()
    }

    pub fn slots(&self) -> impl Iterator<Item = (u8, &Weapon)> + Clone {
        (0..).zip(&self.arms)
    }

    /// The slots of the weapons with this name. There may be several, as with a spare lance.
    pub fn slots_of(&self, key: WeaponKey) -> impl Iterator<Item = u8> + Clone {
        self.slots().filter(move |(_, weapon)| weapon.key == key).map(|(slot, _)| slot)
    }

    /// What is in hand with `slot` drawn: nothing, for Unarmed or a mount's attack.
    pub fn in_hand(&self, slot: u8) -> Option<u8> {
        self.unarmed.filter(|unarmed| *unarmed != slot).map(|_| slot)
    }
}

fn is_a_horse(species: &str) -> bool {
    species.eq_ignore_ascii_case("horse")
}

/// Only a horse gets a temper from its name.
pub fn character_by_name(mount: &Values) -> Option<String> {
    let is_horse = mount.get("species").and_then(Value::as_str).is_none_or(is_a_horse);
    is_horse.then(|| destrier_horses::character(name_of(mount)))
}
