//! What the GM has changed on the sheets of the paste box.

use std::collections::{BTreeSet, HashMap};

use destrier_engine::forms::{Form, Key, Kind, Shape, Values, name_of};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::renames::{Likeness, successors};
use super::review::PastedEntry;

/// The GM's corrections. Each is filed under the name that the text gives an entry, and follows a
/// rename in the text.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Corrections {
    figures: Vec<Correction>,
    pub mounts: BTreeSet<String>,
    /// The creatures that are to take the place of the GM's own of the same name.
    /// This stays with the name, so that a rename never replaces someone else.
    pub replacing: BTreeSet<String>,
    /// Corrected entries that the text has lost, as it may for a moment while it is being edited.
    missing: Vec<Likeness>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Correction {
    /// Whether the entry is a weapon. The kind isn't stored, so that a creature keeps its
    /// corrections when it is made a mount.
    is_weapon: bool,
    name: String,
    key: String,
    /// Whether the key lists weapons, whose names may change with their owner's.
    #[serde(default)]
    lists_weapons: bool,
    /// The value that the text had. If the text's value changes, it overrides the correction.
    read: Value,
    value: Value,
}

impl Correction {
    /// The names of weapons in what was read and in what was put in its place.
    fn weapons(&mut self) -> impl Iterator<Item = &mut String> {
        let lists = self.lists_weapons.then_some([&mut self.read, &mut self.value]);
        let names = lists.into_iter().flatten().filter_map(Value::as_array_mut).flatten();
        names.filter_map(|name| match name {
            Value::String(name) => Some(name),
            _ => None,
        })
    }
}

impl Corrections {
    pub fn set(&mut self, entry: &PastedEntry, key: &Key, value: Value) {
        let (is_weapon, name) = (entry.kind == Kind::Weapon, name_of(&entry.read).to_owned());
        self.figures
            .retain(|old| old.key != key.name || !entry.is_read_as(old.is_weapon, &old.name));
        let read = entry.read.get(key.name).cloned().unwrap_or_default();
        let (key, lists_weapons) = (key.name.to_owned(), matches!(key.shape, Shape::Weapons));
        self.figures.push(Correction { is_weapon, name, key, lists_weapons, read, value });
    }

    pub fn is_empty(&self) -> bool {
        self.figures.is_empty() && self.mounts.is_empty()
    }

    /// Moves the corrections to the new names, where an edit turned the entries `before` into
    /// those `after`.
    pub fn follow(&mut self, before: &[Likeness], after: &[Likeness]) {
        let mut sought = std::mem::take(&mut self.missing);
        sought.retain(|missing| before.iter().all(|entry| entry.id() != missing.id()));
        sought.extend(before.iter().filter(|entry| self.concerns(entry)).cloned());
        let found = successors(&sought, before, after);
        let mut names = HashMap::new();
        for (old, new) in sought.iter().zip(&found) {
            match new {
                Some(new) => drop(names.insert(old.id(), new.name.as_str())),
                // Another entry has taken this one's name, and mustn't get its corrections too.
                None if found.iter().flatten().any(|new| new.id() == old.id()) => {
                    self.figures.retain(|one| (one.is_weapon, one.name.as_str()) != old.id());
                    self.mounts.retain(|name| (false, name.as_str()) != old.id());
                }
                None => self.missing.push(old.clone()),
            }
        }
        let renamed = |is_weapon: bool, name: &str| {
            names.get(&(is_weapon, name)).map_or(name, |new| *new).to_owned()
        };
        self.mounts = self.mounts.iter().map(|name| renamed(false, name)).collect();
        for correction in &mut self.figures {
            correction.name = renamed(correction.is_weapon, &correction.name);
            for name in correction.weapons() {
                *name = renamed(true, name);
            }
        }
    }

    /// Whether any correction is of this entry, or lists it as a weapon.
    fn concerns(&self, entry: &Likeness) -> bool {
        let lists = |list: &Value| {
            list.as_array().is_some_and(|all| all.iter().any(|name| *name == entry.name))
        };
        let is_of_it = |one: &Correction| {
            (one.is_weapon, one.name.as_str()) == entry.id()
                || (entry.is_weapon && one.lists_weapons && (lists(&one.read) || lists(&one.value)))
        };
        self.figures.iter().any(is_of_it) || (!entry.is_weapon && self.mounts.contains(&entry.name))
    }

    pub fn applied(&self, form: Form, kind: Kind, read: Values) -> PastedEntry {
        let mut entry =
            PastedEntry { kind, values: read.clone(), read, namesake: None, replaces: false };
        for Correction { is_weapon, name, key, read, value, .. } in &self.figures {
            let holds = entry.is_read_as(*is_weapon, name)
                && read == entry.read.get(key).unwrap_or(&Value::Null)
                && form.key(key).is_ok_and(|key| value.is_null() || key.check(value).is_ok());
            if !holds {
                continue;
            }
            entry.values.insert(key.clone(), value.clone());
            if let Some(Value::Array(assumed)) = entry.values.get_mut("assumed") {
                assumed.retain(|guessed| guessed != key);
            }
        }
        entry.values.retain(|_, value| !value.is_null());
        entry
    }
}
