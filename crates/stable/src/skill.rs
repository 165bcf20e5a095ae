//! Characteristics and skills.

use std::sync::Arc;

use destrier_engine::forms::Vocabulary;
use destrier_engine::text::{keyword, plain};

destrier_engine::words! {
    Characteristic {
        Brawn "brawn", Agility "agility", Intellect "intellect", Cunning "cunning",
        Willpower "willpower", Presence "presence",
    }
    /// The skills that the rules roll.
    Skill {
        Melee "melee", Brawl "brawl", Ranged "ranged", Riding "riding", Reflexes "reflexes",
        Athletics "athletics", Survival "survival", Medicine "medicine", Vigilance "vigilance",
    }
}

use Characteristic::{Agility, Brawn, Cunning, Intellect, Presence, Willpower};

impl Characteristic {
    pub fn title(self) -> &'static str {
        ["Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"][self as usize]
    }

    /// The characteristic for a skill, by its first word, so `melee light` is rolled like `melee`.
    pub fn behind(skill: &str) -> Option<Self> {
        let skill = keyword(skill);
        let family = skill.split(|c: char| !c.is_alphabetic()).next()?;
        usual_skills().find(|(name, _)| *name == family).map(|(_, characteristic)| characteristic)
    }
}

impl Skill {
    pub fn characteristic(self) -> Characteristic {
        match self {
            Self::Melee | Self::Brawl | Self::Athletics => Brawn,
            Self::Ranged | Self::Riding | Self::Reflexes => Agility,
            Self::Survival => Cunning,
            Self::Medicine => Intellect,
            Self::Vigilance => Willpower,
        }
    }
}

/// What a check is rolled with, or opposed by: a skill of any name, or a bare characteristic.
#[derive(Debug, Clone)]
pub struct Aptitude {
    pub characteristic: Characteristic,
    pub skill: Option<Arc<str>>,
}

impl Aptitude {
    pub fn named(name: &str) -> Self {
        let bare = Characteristic::ALL.into_iter().find(|each| each.word() == name);
        Self {
            characteristic: bare.or(Characteristic::behind(name)).unwrap_or(Intellect),
            skill: bare.is_none().then(|| name.into()),
        }
    }

    pub fn name(&self) -> &str {
        self.skill.as_deref().unwrap_or(self.characteristic.word())
    }
}

/// The skills, with their names in the languages that the virtual tabletops ship.
pub(crate) const SKILLS: Vocabulary = Vocabulary {
    known: Skill::WORDS,
    others: &["hiding", "crawl"],
    synonyms: &[
        (
            "melee",
            "nahkampfwaffen, nahkampf, armas cac, armas cuerpo a cuerpo, cuerpo a cuerpo, \
            melé, mêlée, corps à corps, cos a cos, corpo a corpo, combate próximo, холодна зброя, ближня",
        ),
        ("brawl", "handgemenge, pelea, pugilat, briga, baralla, кулачний бій"),
        ("ranged heavy", "schwere fernkampfwaffen, armas dis pes, armes lourdes, armes pesades"),
        ("ranged light", "leichte fernkampfwaffen, armas dis lig, armes légères, armes lleugeres"),
        (
            "ranged",
            "fernkampfwaffen, fernkampf, armas a distancia, a distancia, distancia, \
            à distance, distance, a distància, ataque a distância, comb a dist, стрілецька",
        ),
        (
            "riding",
            "ride, horsemanship, horse riding, reiten, cabalgar, montar, equitación, \
            équitation, equitació, cavalgar, їзда верхи",
        ),
        ("athletics", "athletik, atletismo, athlétisme, atletisme, атлетика"),
        ("survival", "überleben, supervivencia, survie, supervivència, sobrevivência, виживання"),
        ("medicine", "medizin, medicina, médecine, медицина"),
        ("vigilance", "wachsamkeit, alerta, vigilancia, vigilància, vigilância, уважність"),
        ("coordination", "körperbeherrschung, coordinación, coordinació, coordenação, координація"),
        ("gunnery", "artillerie, artillería, artilleria, artilharia, гармати"),
    ],
    most: 0,
};

/// Skills of the same family of games, which only `check` rolls.
const OTHER_SKILLS: [(Characteristic, &[&str]); 6] = [
    (Brawn, &["resilience", "lightsaber"]),
    (Agility, &["coordination", "driving", "gunnery", "piloting", "stealth"]),
    (
        Intellect,
        &[
            "alchemy",
            "arcana",
            "astrocartography",
            "astrogation",
            "computers",
            "knowledge",
            "mechanics",
            "operating",
            "runes",
        ],
    ),
    (Cunning, &["deception", "perception", "primal", "skulduggery", "streetwise"]),
    (Willpower, &["coercion", "discipline", "divine"]),
    (Presence, &["charm", "cool", "leadership", "negotiation", "verse"]),
];

pub const MAGIC: &str = "arcana, divine, primal, runes, verse";

/// Every skill that anyone may roll, trained or not.
pub fn usual_skills() -> impl Iterator<Item = (&'static str, Characteristic)> {
    let others = OTHER_SKILLS
        .into_iter()
        .flat_map(|(characteristic, names)| names.iter().map(move |name| (*name, characteristic)));
    Skill::ALL.into_iter().map(|skill| (skill.word(), skill.characteristic())).chain(others)
}

/// A creature's ranks, by any name. A skill that minions list has rank 1 here.
#[derive(Debug, Default)]
pub struct Ranks {
    rolled: [u8; Skill::ALL.len()],
    pub all: Vec<(String, u8)>,
}

impl Ranks {
    pub fn new(all: Vec<(String, u8)>) -> Self {
        let all = all.into_iter().map(|(name, rank)| (plain(&name), rank)).collect();
        let named = Self { all, ..Self::default() };
        Self { rolled: Skill::ALL.map(|skill| named.named(skill.word())), ..named }
    }

    pub fn of(&self, skill: Skill) -> u8 {
        self.rolled[skill as usize]
    }

    pub fn has_magic(&self) -> bool {
        MAGIC.split(", ").any(|skill| self.named(skill) > 0)
    }

    pub fn named(&self, name: &str) -> u8 {
        SKILLS.rank(name, self.all.iter().map(|(name, rank)| (name.as_str(), *rank))).unwrap_or(0)
    }
}
