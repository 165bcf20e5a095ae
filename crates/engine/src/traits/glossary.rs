//! The traits that a fight knows, and those that a stat block has.

use std::collections::HashMap;

use serde_json::Value;

use super::effect::Circumstance;
use super::moments::Moments;
use super::{Effect, Resource, TraitWords};
use crate::forms::{Entry, Kind, Values, name_of, name_of_item, split_rating};
use crate::text::{excerpt, fold, is_typo, plain};
use crate::{InputError, KeyError, Rulebook, limits};

/// The name of a trait, a counter or a weapon, so that play compares no text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(pub(crate) u32);

/// What a word means. One that nobody has defined has only its name.
#[derive(Debug, Clone, Default)]
pub struct Definition {
    pub name: String,
    pub is_defined: bool,
    pub text: String,
    pub effects: Vec<Effect<Word>>,
    pub is_counted: bool,
    /// Whether it has no part in a fight, so that nobody need be told that it isn't applied.
    pub has_no_part: bool,
    /// The power that it brings, by its index in `TraitWords::powers`.
    pub power: Option<u8>,
}

/// The traits that a fight knows. A word may gain a definition in mid-fight, but none ever changes.
#[derive(Debug, Clone)]
pub struct Glossary {
    pub words: &'static TraitWords,
    definitions: Vec<Definition>,
    by_key: HashMap<String, Word>,
    house_rules: Vec<String>,
    /// The traits that are questions, under their keys.
    questions: Vec<(Word, String)>,
    /// The entries that were defined after the fight began.
    late: Vec<Values>,
}

/// A trait in a stat block.
#[derive(Debug, Clone)]
pub struct Held {
    pub word: Word,
    pub rank: u16,
    /// As it was written, with any rank.
    pub name: String,
    /// Any bonuses written with it, in words. The ruleset reads their numbers.
    pub figures: Option<String>,
}

/// The traits and counters of a stat block or a weapon.
#[derive(Debug, Clone, Default)]
pub struct Traits {
    /// The bearer's own name.
    pub owner: Word,
    pub held: Vec<Held>,
    /// The held traits that have effects, with their ranks.
    pub(super) effective: Vec<(Word, u16)>,
    /// The moments at which any of those effects applies.
    pub(super) moments: Moments,
    /// The counters at their full values.
    pub(super) counters: Vec<(Word, u16)>,
    /// A rank for each of `TraitWords::powers`, as far as the last that it has.
    powers: Vec<u8>,
}

impl Traits {
    /// The rank at which it has a power; 0 where it hasn't.
    #[inline]
    pub fn power(&self, power: u8) -> u8 {
        self.powers.get(usize::from(power)).copied().unwrap_or(0)
    }

    /// A bit for each power that it has.
    pub(crate) fn powers(&self) -> u64 {
        self.powers.iter().rev().fold(0, |bits, rank| bits << 1 | u64::from(*rank > 0))
    }

    pub fn has_effects(&self) -> bool {
        !self.effective.is_empty()
    }
}

/// The form in which traits' names compare: `Auto-fire` is `Autofire`, and `Let's Ride` is `Lets
/// ride`.
fn key(name: &str) -> String {
    Some(plain(name).replace(' ', "")).filter(|key| !key.is_empty()).unwrap_or_else(|| fold(name))
}

impl Glossary {
    /// Makes a glossary of `entries`. If two have the same name, the later one holds.
    pub fn new<'a>(
        book: &'static Rulebook,
        entries: impl Iterator<Item = &'a Entry> + Clone,
        options: &Values,
    ) -> Result<Self, InputError> {
        let house_rules = texts(options.get("house_rules")).map(String::from).collect();
        let mut glossary = Self {
            words: book.traits,
            definitions: Vec::new(),
            by_key: HashMap::new(),
            house_rules,
            questions: Vec::new(),
            late: Vec::new(),
        };
        glossary.define(book, entries)?;
        Ok(glossary)
    }

    fn define<'a>(
        &mut self,
        book: &Rulebook,
        entries: impl Iterator<Item = &'a Entry> + Clone,
    ) -> Result<(), InputError> {
        // Definitions may name one another in any order.
        for (count, entry) in (self.defined().count()..).zip(entries.clone()) {
            if count == limits::TRAITS {
                let message = format!("a fight knows at most {} traits", limits::TRAITS);
                return Err(entry.error(KeyError::new("name", message)));
            }
            let word = self.intern(entry.name());
            self.definitions[word.0 as usize].is_defined = true;
        }
        for entry in entries {
            let (word, definition) = (self.intern(entry.name()), self.read(book, &entry.values));
            self.definitions[word.0 as usize] = definition.map_err(|error| entry.error(error))?;
        }
        let asking =
            self.defined().filter(|(_, known)| known.effects.iter().any(|effect| effect.is_asked));
        self.questions = asking.map(|(word, known)| (word, fold(&known.name))).collect();
        Ok(())
    }

    /// This glossary with `entries` defined too, in mid-fight.
    pub(super) fn with_late(&self, book: &Rulebook, entries: &[Entry]) -> Result<Self, InputError> {
        let mut glossary = self.clone();
        glossary.define(book, entries.iter())?;
        glossary.late.extend(entries.iter().map(|entry| entry.values.clone()));
        Ok(glossary)
    }

    /// The entries that were defined after the fight began.
    pub fn late(&self) -> &[Values] {
        &self.late
    }

    pub fn defines(&self, name: &str) -> bool {
        self.find(name).is_some_and(|word| self.get(word).is_defined)
    }

    fn read(&mut self, book: &Rulebook, values: &Values) -> Result<Definition, KeyError> {
        let (name, words) = (name_of(values), self.words);
        let text = |key| values.get(key).and_then(Value::as_str);
        let effects = values.get("effects").and_then(Value::as_array).into_iter().flatten();
        let effects = effects.filter_map(Value::as_object);
        let effects = effects.map(|effect| Effect::read(effect, words, |name| self.intern(name)));
        let effects: Vec<_> = effects.collect::<Result<_, _>>()?;
        effects.iter().try_for_each(|effect| self.must_have_no_typo(effect))?;
        let is_topic = || book.topics.iter().any(|topic| key(topic.word) == key(name));
        if effects.iter().any(|effect| effect.is_asked) && is_topic() {
            let message = format!(
                "{name} is a question of the rules, so a trait that asks needs another name"
            );
            return Err(KeyError::new("name", message));
        }
        let is_set = |key| values.get(key).is_some_and(|flag| flag == true);
        if is_set("no_part") && (!effects.is_empty() || text("power").is_some()) {
            let message = format!("{name} does something in a fight, so it can't have `no_part`");
            return Err(KeyError::new("no_part", message));
        }
        Ok(Definition {
            name: name.to_owned(),
            is_defined: true,
            text: text("text").unwrap_or_default().to_owned(),
            effects,
            is_counted: is_set("counted"),
            has_no_part: is_set("no_part"),
            power: (0..)
                .zip(words.powers)
                .find(|(_, power)| Some(**power) == text("power"))
                .map(|(place, _)| place),
        })
    }

    /// An effect may name a plain marker, but not one that is a letter away from a trait.
    fn must_have_no_typo(&self, effect: &Effect<Word>) -> Result<(), KeyError> {
        let asked_of = effect.when.iter().filter_map(|(circumstance, _)| match circumstance {
            Circumstance::Has(word) | Circumstance::TargetHas(word) => Some(*word),
            Circumstance::Own(_) => None,
        });
        let mut named = asked_of.chain(effect.gives).chain(effect.inflicts);
        let slip = named.find_map(|word| Some((self.name(word), self.meant(word)?)));
        slip.map_or(Ok(()), |(typed, meant)| {
            Err(KeyError::new(
                "effects",
                format!("{} isn't a trait; did you mean `{meant}`?", excerpt(typed)),
            ))
        })
    }

    /// The trait that an undefined word is a typo for, if any.
    pub fn meant(&self, word: Word) -> Option<&str> {
        let typed =
            Some(self.get(word)).filter(|typed| !typed.is_defined).map(|typed| key(&typed.name))?;
        self.defined()
            .map(|(_, known)| known.name.as_str())
            .find(|known| is_typo(&typed, &key(known)))
    }

    pub fn find(&self, name: &str) -> Option<Word> {
        self.by_key.get(&key(name)).copied()
    }

    pub fn intern(&mut self, name: &str) -> Word {
        *self.by_key.entry(key(name)).or_insert_with(|| {
            self.definitions.push(Definition { name: name.to_owned(), ..Definition::default() });
            Word(self.definitions.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn get(&self, word: Word) -> &Definition {
        &self.definitions[word.0 as usize]
    }

    pub fn name(&self, word: Word) -> &str {
        self.definitions.get(word.0 as usize).map_or("", |definition| &definition.name)
    }

    pub fn defined(&self) -> impl Iterator<Item = (Word, &Definition)> + Clone {
        (0..).map(Word).zip(&self.definitions).filter(|(_, known)| known.is_defined)
    }

    /// The traits that are questions, under their keys.
    pub fn questions(&self) -> impl Iterator<Item = (Word, &str)> + Clone {
        self.questions.iter().map(|(word, key)| (*word, key.as_str()))
    }

    /// Splits a trait such as `Sure Seat 2` into its word and its rank.
    pub fn ranked(&mut self, text: &str) -> (Word, u16) {
        let is_whole = self.defines(text);
        match split_rating(&text.replace(['(', ')'], "")) {
            (name, Some(rank @ 0..=limits::COUNTER)) if !is_whole => {
                (self.intern(name.trim_end_matches(" x").trim_end_matches('×')), rank as u16)
            }
            _ => (self.intern(text), 1),
        }
    }

    /// One item of a stat block's list of traits.
    fn held(&mut self, item: &Value) -> Held {
        let name = name_of_item(item).unwrap_or_default();
        let figures: Vec<_> = (item.as_object().into_iter().flatten())
            .filter(|(_, figure)| figure.as_i64() > Some(0))
            .map(|(key, figure)| format!("+{figure} {}", key.replace('_', " ")))
            .collect();
        let figures = (!figures.is_empty()).then(|| format!("{}.", figures.join(", ")));
        let (word, rank) = self.ranked(name);
        Held { word, rank, name: name.to_owned(), figures }
    }

    /// The traits of an entry. One that it lists twice has both ranks added together. A house rule
    /// wasn't bought, so it counts only where its rank is the higher.
    pub fn traits_of(&mut self, kind: Kind, values: &Values) -> Traits {
        let mut traits = Traits { owner: self.intern(name_of(values)), ..Traits::default() };
        for item in listed(values) {
            let held = self.held(item);
            let Some(earlier) = traits.held.iter_mut().find(|earlier| earlier.word == held.word)
            else {
                traits.held.push(held);
                continue;
            };
            earlier.rank = (earlier.rank + held.rank).min(limits::COUNTER as u16);
            earlier.name = format!("{} {}", self.name(held.word), earlier.rank);
            let figures = earlier.figures.take().into_iter().chain(held.figures);
            earlier.figures = figures.reduce(|first, second| format!("{first} {second}"));
        }
        for name in self.house_rules.clone().into_iter().filter(|_| kind == Kind::Fighter) {
            let held = self.held(&name.into());
            match traits.held.iter_mut().find(|own| own.word == held.word) {
                Some(own) if own.rank < held.rank => *own = held,
                Some(_) => {}
                None => traits.held.push(held),
            }
        }
        for held in traits.held.iter().filter(|held| held.rank > 0) {
            let known = self.get(held.word);
            traits.moments =
                known.effects.iter().fold(traits.moments, |all, effect| all | effect.moments);
            traits.effective.extend((!known.effects.is_empty()).then_some((held.word, held.rank)));
            if let Some(power) = known.power.filter(|power| (self.words.is_power_of)(*power, kind))
            {
                let power = usize::from(power);
                traits.powers.resize(traits.powers.len().max(power + 1), 0);
                traits.powers[power] =
                    traits.powers[power].max(held.rank.min(limits::RANK as u16) as u8);
            }
        }
        for (name, count) in values.get("counters").and_then(Value::as_object).into_iter().flatten()
        {
            traits.counters.push((self.intern(name), count.as_u64().unwrap_or(0) as u16));
        }
        traits
    }

    /// Whether a trait can ever do anything on a bearer of this kind, who `has` some counters.
    pub fn applies(&self, word: Word, kind: Kind, has: impl Fn(Word) -> bool) -> bool {
        let known = self.get(word);
        let can_work = |effect: &Effect<Word>| {
            let fits = match kind {
                Kind::Weapon => {
                    !effect.against.is_empty()
                        || effect.on.iter().any(|on| self.words.is_of_an_attack(on))
                }
                _ => true,
            };
            fits && !matches!(effect.cost, Some((Resource::Counter(counter), _)) if !has(counter))
        };
        let has_power = known.power.is_some_and(|power| (self.words.is_power_of)(power, kind));
        let is_reminder = known.is_defined
            && known.effects.is_empty()
            && known.power.is_none()
            && !known.has_no_part;
        is_reminder || has_power || known.effects.iter().any(can_work)
    }
}

fn texts(list: Option<&Value>) -> impl Iterator<Item = &str> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

/// The items of an entry's lists of traits, each of which is a name or a table with one.
pub(super) fn listed(values: &Values) -> impl Iterator<Item = &Value> {
    let lists = ["qualities", "traits", "talents"].into_iter();
    lists.filter_map(|key| values.get(key)?.as_array()).flatten()
}
