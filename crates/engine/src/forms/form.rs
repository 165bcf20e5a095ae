//! The keys that each table of a file may have.

use serde::Serialize;
use serde_json::Value;

use super::node::{Node, Raw};
use super::{Entry, Fallback, Heading, ID, Key, KeyRole, PICTURE, PICTURE_YARDS, Shape, Values};
use crate::InputError;
use crate::orders::{FLEES, ORDER, TARGET};
use crate::text::{excerpt, keyword, listed};
use crate::units::{self, LEADER, MORALE, NERVE};

crate::words! {
    /// The tables of entries.
    #[derive(Serialize)]
    Kind { Weapon "weapon", Mount "mount", Fighter "fighter", Trait "trait", Critical "critical" }
}

impl Kind {
    pub fn is_creature(self) -> bool {
        matches!(self, Self::Mount | Self::Fighter)
    }

    /// Whether its entries are rules of the GM's own, rather than stat blocks.
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Trait | Self::Critical)
    }
}

const NAMING: [Key; 2] = [
    Key::required("name", Shape::Name, "What it is called.").role(KeyRole::Own).under(Heading::TOP),
    Key::optional(
        "like",
        Shape::Name,
        "A catalogue entry to start from. Keys given here override it.",
    )
    .role(KeyRole::Own),
];
const SIDE: Key =
    Key::optional("side", Shape::Name, "Its side. Every fighter in an encounter needs one.")
        .role(KeyRole::Own)
        .of_one_fight();
const REMARKS: [Key; 3] = [
    Key::optional("notes", Shape::Text, "Anything that you want to remember.")
        .under(Heading::NOTES),
    Key::optional("source", Shape::Text, "Where its stats come from."),
    Key::optional("assumed", Shape::Names, "Stats that an import had to guess, for you to check."),
];

/// A ruleset's own keys. `name`, `like`, `side`, the orders, `hidden`, `notes`, `source` and `assumed`
/// come with every ruleset, and a fighter's mount must be under `rides`.
#[derive(Debug)]
pub struct Forms {
    pub weapon: &'static [Key],
    pub mount: &'static [Key],
    pub fighter: &'static [Key],
    /// The keys of a trait, from `traits::trait_keys`.
    pub traits: &'static [Key],
    /// The keys of a row of Critical Injuries. There are none if the ruleset has no such table.
    pub critical: &'static [Key],
    pub options: &'static [Key],
    pub field: &'static [Key],
    /// The conditions that are over once the fight is, whether or not anyone rests.
    pub passing: &'static [&'static str],
    /// The trait that counts the shots which a weapon has used, if the ruleset counts them.
    pub shots_used: Option<&'static str>,
    pub name_injury: Option<NameInjury>,
    /// The temper and quirk that a mount's name gives it, if it gives any.
    pub character_by_name: fn(&Values) -> Option<String>,
}

/// Names the Critical Injury of a roll on a fighter or a mount, given the text of any row that the
/// GM has written for that roll.
pub type NameInjury = fn(Kind, u8, Option<&str>) -> &str;

impl Forms {
    /// The kinds of entry that this ruleset's files can have.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        let has_criticals = !self.critical.is_empty();
        Kind::ALL.into_iter().filter(move |kind| has_criticals || *kind != Kind::Critical)
    }

    pub fn of(&self, kind: Kind) -> Form {
        let own = match kind {
            Kind::Weapon => self.weapon,
            Kind::Mount => self.mount,
            Kind::Fighter => self.fighter,
            Kind::Trait => self.traits,
            Kind::Critical => return Form::plain(kind.word(), self.critical),
        };
        let side: &[Key] = if kind == Kind::Fighter {
            &[SIDE, units::KEY, LEADER, ORDER, TARGET, FLEES, MORALE, NERVE]
        } else {
            &[]
        };
        let id: &[Key] =
            if kind.is_creature() { &[crate::hiding::KEY, crate::fleeing::KEY, ID] } else { &[] };
        Form { table: kind.word(), parts: [&NAMING, side, own, &REMARKS, id] }
    }

    /// The key and the value that a mount needs, if its temper and quirk are to outlast a rename.
    pub fn character_to_keep(&self, kind: Kind, entry: &Values) -> Option<(String, Value)> {
        let written = entry.get("character").and_then(Value::as_str).unwrap_or_default();
        let by_name = (kind == Kind::Mount && written.is_empty()).then_some(entry);
        Some(("character".to_owned(), by_name.and_then(self.character_by_name)?.into()))
    }

    pub fn options(&self) -> Form {
        Form::plain("options", self.options)
    }

    pub fn field(&self) -> Form {
        Form { table: "field", parts: [self.field, &[PICTURE, PICTURE_YARDS], &[], &[], &[]] }
    }
}

/// All the keys of one table.
#[derive(Debug, Clone, Copy)]
pub struct Form {
    pub table: &'static str,
    parts: [&'static [Key]; 5],
}

impl Form {
    pub fn plain(table: &'static str, keys: &'static [Key]) -> Self {
        Self { table, parts: [keys, &[], &[], &[], &[]] }
    }

    pub fn keys(self) -> impl Iterator<Item = &'static Key> + Clone {
        self.parts.into_iter().flatten()
    }

    /// The keys that `set` takes. The others are only read when someone joins the fight.
    pub fn settable(self) -> impl Iterator<Item = &'static Key> + Clone {
        self.keys()
            .filter(|key| key.role != KeyRole::Copies && !["like", ID.name].contains(&key.name))
    }

    /// The key that makes numbered copies of an entry. A `count` that is a stat of some kinds of
    /// creature, as of minions, makes copies of any other.
    pub fn copying_key(self, values: &Values) -> Option<&'static Key> {
        let kind =
            || values.get("kind").cloned().or_else(|| self.key("kind").ok()?.default_value());
        let is_of_its_kind =
            |key: &Key| kind().is_some_and(|kind| key.usual_for.iter().any(|usual| kind == *usual));
        self.keys().find(|key| {
            key.role == KeyRole::Copies || (key.name == "count" && !is_of_its_kind(key))
        })
    }

    /// How many numbered copies a fight makes of an entry.
    pub fn copies(self, values: &Values) -> usize {
        let count = self.copying_key(values).and_then(|key| values.get(key.name)?.as_u64());
        count.unwrap_or(1) as usize
    }

    /// The key that says how much is left of the stat `key`, if it is one that play spends.
    pub fn left_of(self, key: &Key) -> Option<&'static Key> {
        self.keys().find(|left| left.name.strip_suffix("_left") == Some(key.name))
    }

    /// The key that `name` spells, in any letter case.
    pub fn key(self, name: &str) -> Result<&'static Key, InputError> {
        let named = |name: &str| self.keys().find(|key| key.name == name);
        named(name).or_else(|| named(&keyword(name))).ok_or_else(|| {
            let error =
                InputError::new(format!("{} isn't a key of `{}`", excerpt(name), self.table));
            error.suggest(name, self.keys().map(|key| key.name))
        })
    }

    /// Finds the key, and any part of it, in `wounds`, `skills.melee`, `melee` or `prone`.
    pub fn key_and_part(self, word: &str) -> Result<(&'static Key, Option<String>), InputError> {
        if let Some((key, part)) = word.split_once('.')
            && let key = self.key(key)?
            && let Shape::Ranks(names, _) | Shape::Labels(names) = key.shape
        {
            return Ok((key, Some(names.name(part)?)));
        }
        let part_of = |key: &'static Key| {
            let parts = match key.shape {
                Shape::Words(words) => words,
                Shape::Ranks(names, _) => {
                    return names.family(word).map(|_| (key, Some(names.meant(word))));
                }
                _ => &[],
            };
            let part = parts.iter().find(|part| keyword(part) == keyword(word))?;
            Some((key, Some((*part).to_owned())))
        };
        self.key(word)
            .map(|key| (key, None))
            .or_else(|error| self.keys().find_map(part_of).ok_or(error))
    }

    /// Checks the keys that a table has. Those it lacks may yet come from `like`.
    pub fn read(self, node: &Node) -> Result<Entry, InputError> {
        let Raw::Table(pairs) = &node.raw else {
            return Err(node.error(format!("`{}` must be a table of keys and values", self.table)));
        };
        let mut entry = Entry { spot: node.spot.clone(), ..Entry::default() };
        for pair in pairs.iter().filter(|pair| !matches!(pair.value.raw, Raw::Null)) {
            let key = self.key(&pair.key).map_err(|error| error.at(pair.spot.clone()))?;
            if entry
                .values
                .insert(key.name.to_owned(), key.shape.check(key.name, &pair.value)?)
                .is_some()
            {
                return Err(
                    InputError::new(format!("`{}` is given twice", key.name)).at(pair.spot.clone())
                );
            }
            entry.spots.extend(pair.value.spot.clone().map(|spot| (key.name, spot)));
        }
        Ok(entry)
    }

    pub fn require_all(self, entry: &Entry) -> Result<(), InputError> {
        let lacks =
            |key: &&Key| key.fallback == Fallback::Required && !entry.values.contains_key(key.name);
        let lacking: Vec<_> =
            self.keys().filter(lacks).map(|key| format!("`{}`", key.name)).collect();
        let lacking = listed(&lacking, "and");
        let message = match entry.text("name") {
            _ if lacking.is_empty() => return Ok(()),
            Some(name) if self.key("like").is_ok() => {
                format!("{name} needs {lacking}, or `like` to start from the catalogue")
            }
            _ => format!("this {} needs {lacking}", self.table),
        };
        Err(InputError::new(message).at(entry.spot.clone()))
    }

    /// Checks an entry that stands by itself.
    pub fn check_whole(self, values: &Values) -> Result<Values, InputError> {
        let entry = self.read(&Node::of(&Value::Object(values.clone())))?;
        self.require_all(&entry)?;
        Ok(entry.values)
    }

    /// The stat block in `values`, in the form's order, with defaults filled in.
    pub fn completed(self, values: &Values) -> Values {
        let figures = self.keys().filter(|key| matches!(key.role, KeyRole::Figure | KeyRole::Own));
        let filled = figures.filter_map(|key| {
            let value = values.get(key.name).filter(|value| !value.is_null()).cloned();
            Some((key.name.to_owned(), value.or_else(|| key.default_value())?))
        });
        filled.collect()
    }

    /// The weapons that an entry lists.
    pub fn weapon_names(self, values: &Values) -> impl Iterator<Item = &str> {
        let lists = self.keys().filter(|key| matches!(key.shape, Shape::Weapons));
        lists.filter_map(|key| values.get(key.name)?.as_array()).flatten().filter_map(Value::as_str)
    }

    /// `values` in the form's order, without the keys that only repeat a default.
    pub fn trimmed(self, values: &Values) -> Values {
        let telling = self.keys().filter_map(|key| {
            let value = values.get(key.name).filter(|value| !value.is_null())?;
            // An empty part of the state may take back what another part brought with it.
            let empty = value.as_array().is_some_and(Vec::is_empty)
                && key.fallback == Fallback::Absent
                && !matches!(key.role, KeyRole::State(_));
            // With `like`, a default may be there to override the catalogue.
            let needless = (empty || key.default_value().as_ref() == Some(value))
                && !values.contains_key("like");
            (!needless).then(|| (key.name.to_owned(), key.shortened(value)))
        });
        telling.collect()
    }
}
