//! What the labels of a stat block mean.

use std::collections::HashMap;

use destrier_engine::forms::{KeyRole, Kind, Shape};
use destrier_engine::text::{closest, is_typo};
use destrier_statblock::words::{mentions, plain};
use destrier_statblock::{Block, Mapping};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Label {
    Name,
    Figure(&'static str),
    /// Its cells list things, and so do those of any unlabelled lines that follow.
    List(&'static str),
    Skill(String),
    /// A list of skills or, with nothing in its cells, a heading over skills.
    Skills,
    /// A key of the weapon with that number.
    Weapon(u32, &'static str),
    /// A heading over figures.
    Heading,
}

const NAMES: &str = "name, names, creature name, character name, npc name, adversary name";
const TYPES: &str = "type, kind, tier, adversary type, npc type, creature type";
const HEADINGS: &str = "characteristics, characteristic, derived, attributes, attribute, derived attributes, \
    stats, stat, statistics, derived stats, stat block, profile, physical, social, mental";
pub const MOUNTS: &str = "mount, horse, steed";
/// A thing with one of these in its name is a weapon.
pub const WEAPON_WORDS: &str = "axe, baton, broadsword, greatsword, longsword, halberd, javelin, sling, flail, \
    longbow, blade, blaster, bow, bowcaster, cannon, carbine, claw, \
    club, crossbow, dagger, damage, flamethrower, grenade, hammer, jaw, knife, lance, launcher, \
    lightsaber, mace, mandible, pike, pistol, rifle, sabre, spear, staff, sword, talon, teeth, \
    vibroknife, vibrosword, whip";
const LISTS: &[(&str, &str)] = &[
    ("gear", "equipment, possessions"),
    ("tags", "tag"),
    ("notes", "note, description, desc, comments"),
];
const WEAPON_FIGURES: &[(&str, &str)] = &[("name", ""), ("skill", "skill"), ("damage", "dmg, dam")];

/// The labels of one ruleset.
pub struct Labels {
    pub mapping: &'static Mapping,
    /// Without their spaces, which a page or a program may have put anywhere.
    fixed: HashMap<String, Label>,
    /// As they are spelled, for a hint.
    words: Vec<String>,
    weapon_keys: HashMap<String, &'static str>,
}

impl Labels {
    pub fn new(mapping: &'static Mapping) -> Self {
        let figures = |kind| {
            let keys = mapping.book.forms.of(kind).keys();
            keys.filter(|key| matches!(key.role, KeyRole::Figure | KeyRole::Copies))
                .filter(|key| !matches!(key.shape, Shape::Weapons) && key.name != "assumed")
                .map(|key| (key.name, key.name))
        };
        let (mut fixed, mut words) = (HashMap::new(), Vec::new());
        let mut add = |spellings: &str, label: Label| {
            for word in spellings.split(", ").map(plain) {
                fixed.insert(word.replace(' ', ""), label.clone());
                words.extend(Some(word).filter(|word| word.len() > 3));
            }
        };
        for (skill, theirs) in mapping.vocabulary.synonyms {
            add(theirs, Label::Skill((*skill).to_owned()));
        }
        mapping.skills.split(", ").for_each(|skill| add(skill, Label::Skill(skill.to_owned())));
        let keys = figures(Kind::Mount).chain(figures(Kind::Fighter));
        keys.chain(mapping.figures.iter().copied())
            .for_each(|(key, words)| add(words, Label::Figure(key)));
        for (key, words) in LISTS.iter().chain(mapping.lists) {
            add(&format!("{key}, {words}"), Label::List(key));
        }
        add(mapping.skill_headings, Label::Skills);
        add(HEADINGS, Label::Heading);
        add(TYPES, Label::Figure("type"));
        add(NAMES, Label::Name);

        let synonyms = WEAPON_FIGURES.iter().chain(mapping.weapon_figures).copied();
        let weapon_keys = figures(Kind::Weapon).chain(synonyms).flat_map(|(key, words)| {
            words.split(", ").chain([key]).map(move |word| (plain(word), key))
        });
        words.sort_unstable();
        Self { mapping, fixed, words, weapon_keys: weapon_keys.collect() }
    }

    /// Puts the ruleset's keys in place of the words of a block and of its weapons.
    pub fn translate(&self, block: &mut Block) {
        let rename = |block: &mut Block, key: &dyn Fn(&str) -> Option<&'static str>| {
            let values = std::mem::take(&mut block.values).into_iter();
            block.values =
                values.map(|(word, value)| (key(&word).map_or(word, Into::into), value)).collect();
        };
        rename(block, &|word| match self.exact(word) {
            Some(Label::Figure(key)) => Some(key),
            _ => None,
        });
        block
            .weapons
            .iter_mut()
            .for_each(|one| rename(one, &|word| self.weapon_keys.get(word).copied()));
        for (skill, rank) in std::mem::take(&mut block.skills) {
            let skill = block.translate_skill(&skill, self.mapping.vocabulary);
            block.train(&skill, rank);
        }
    }

    /// The label that is these words and no more. A skill may be a split one, as `Melee: Light`.
    pub fn exact(&self, text: &str) -> Option<Label> {
        let letters = plain(Some(text).filter(|text| text.len() <= 60)?).replace(' ', "");
        let split = |branch| match self.fixed.get(letters.strip_suffix(branch)?)? {
            Label::Skill(skill) => Some(Label::Skill(format!("{skill} {branch}"))),
            _ => None,
        };
        self.fixed.get(&letters).cloned().or_else(|| ["light", "heavy"].into_iter().find_map(split))
    }

    /// The label that a sheet's cell is.
    pub fn label(&self, text: &str) -> Option<Label> {
        // Most cells of a sheet are numbers or prose.
        if text.len() > 60 || !text.contains(char::is_alphabetic) {
            return None;
        }
        self.exact(text).or_else(|| self.weapon(&plain(text))).or_else(|| {
            // `Soak (total)` is Soak, but `Riding (Horse)` is a skill of its own.
            match self.exact(text.split_once(['(', '[', ':', '-'])?.0)? {
                Label::Skill(_) => Some(Label::Skill(plain(text))),
                label => Some(label),
            }
        })
    }

    /// The label of a cell that holds a label and no value, as those of a sheet's header do.
    pub fn bare_label(&self, text: &str) -> Option<Label> {
        let has_value = text.contains(['●', '○', '•'])
            || text.split_once(':').is_some_and(|(_, value)| !value.trim().is_empty());
        let has_number = text.contains(|c: char| c.is_ascii_digit());
        let label = self.label(text).filter(|_| !has_value)?;
        (!has_number || matches!(label, Label::Weapon(..))).then_some(label)
    }

    pub fn is_paired(&self, label: &Label) -> bool {
        self.mapping.paired.is_some_and(|key| *label == Label::Figure(key))
    }

    /// Whether numbers go with a label, rather than words.
    pub fn takes_number(&self, label: &Label) -> bool {
        let mut keys = [Kind::Fighter, Kind::Mount]
            .into_iter()
            .flat_map(|kind| self.mapping.book.forms.of(kind).keys());
        match label {
            Label::Figure(name) if !self.is_paired(label) => {
                keys.any(|key| key.name == *name && matches!(key.shape, Shape::Number(..)))
            }
            label => matches!(label, Label::Figure(_) | Label::Skill(_) | Label::Heading),
        }
    }

    /// What a block's `type` or its figures show it to be, if not a fighter.
    pub fn kind(&self, block: &mut Block) -> Option<Kind> {
        let word = plain(block.text("type"));
        if mentions(&word, MOUNTS) {
            block.take("type");
            word.split(' ')
                .filter(|word| mentions(word, MOUNTS))
                .for_each(|it| block.understand(it));
            // What is left of `ghoul mount`.
            block.set("type", word.split(' ').find(|word| !mentions(word, MOUNTS)));
            return Some(Kind::Mount);
        }
        (self.mapping.is_mount)(block).then_some(Kind::Mount)
    }

    /// `Weapon`, `Damage`, `Weapon 2 Damage` or `Damage 2`.
    pub fn weapon(&self, words: &str) -> Option<Label> {
        let digits: String = words.matches(|c: char| c.is_ascii_digit()).collect();
        let words = words.replace(|c: char| c.is_ascii_digit(), " ");
        let (said, rest): (Vec<_>, Vec<_>) = words
            .split_whitespace()
            .partition(|word| ["weapon", "weapons", "attack", "attacks"].contains(word));
        let key = *self.weapon_keys.get(&rest.join(" "))?;
        let is_plainly_a_weapons = !said.is_empty() || !["name", "notes", "source"].contains(&key);
        is_plainly_a_weapons.then(|| Label::Weapon(digits.parse().unwrap_or(1), key))
    }

    /// The label that these words are a slip of the pen for.
    pub fn misspelt(&self, text: &str) -> Option<&str> {
        let typed = plain(text);
        self.words.iter().map(String::as_str).find(|word| is_typo(&typed, word))
    }

    /// The end of a message about words that are no label.
    pub fn hint(&self, text: &str) -> String {
        let meant = closest(text, self.words.iter().map(String::as_str));
        meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default()
    }
}
