//! Recognising a creature or a weapon after its text was edited, even under a new name.

use std::collections::{BTreeSet, HashMap};

use destrier_engine::forms::{Kind, Shape, Values, name_of};
use destrier_import::Import;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The most stats that one edit may change along with a creature's name. With more, it is another
/// creature.
const MOST_CHANGED: usize = 2;

/// One way to tell that an entry from before an edit and one from after it are the same.
type IsSame<'a> = &'a dyn Fn(&Likeness, &Likeness) -> bool;

/// The name and the stats by which an entry of the text is recognised.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Likeness {
    pub is_weapon: bool,
    pub name: String,
    /// The entry's stats, without guesses or the names of weapons, which a new name can change.
    figures: Values,
}

impl Likeness {
    pub fn of_all(import: &Import) -> Vec<Self> {
        let weapons = import.weapons.iter().map(|weapon| (Kind::Weapon, weapon));
        let entries = import.creatures.iter().map(|(kind, one)| (*kind, one)).chain(weapons);
        let likeness = |(kind, values): (Kind, &Values)| {
            let form = import.book.forms.of(kind);
            let guesses = values.get("assumed").and_then(Value::as_array);
            let mut figures = values.clone();
            figures.retain(|key, _| {
                !["name", "assumed"].contains(&key.as_str())
                    && !guesses.is_some_and(|keys| keys.iter().any(|guessed| guessed == key))
                    && !form.key(key).is_ok_and(|key| matches!(key.shape, Shape::Weapons))
            });
            Self { is_weapon: kind == Kind::Weapon, name: name_of(values).to_owned(), figures }
        };
        entries.map(likeness).collect()
    }

    pub fn id(&self) -> (bool, &str) {
        (self.is_weapon, &self.name)
    }

    fn differences(&self, other: &Self) -> usize {
        let keys: BTreeSet<_> = self.figures.keys().chain(other.figures.keys()).collect();
        keys.into_iter().filter(|key| self.figures.get(*key) != other.figures.get(*key)).count()
    }
}

/// Finds what each of the `sought` has become, after an edit turned the entries `before` into those
/// `after`. Stats count for more than a name, since `Guard (2)` becomes `Guard` when the first
/// Guard is renamed.
pub fn successors<'a>(
    sought: &[Likeness],
    before: &[Likeness],
    after: &'a [Likeness],
) -> Vec<Option<&'a Likeness>> {
    let before: HashMap<_, _> = before.iter().map(|entry| (entry.id(), entry)).collect();
    let is_edited = |new: &Likeness| before.get(&new.id()) != Some(&new);
    let tests: [IsSame<'_>; 4] = [
        &|old, new| old == new,
        &|old, new| is_edited(new) && old.figures == new.figures,
        &|old, new| old.name == new.name,
        &|old, new| {
            !old.is_weapon
                && !before.contains_key(&new.id())
                && old.differences(new) <= MOST_CHANGED
        },
    ];
    let (mut found, mut free) = (vec![None; sought.len()], Vec::from_iter(after));
    for is_same in tests {
        for (old, found) in sought.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            let at =
                free.iter().position(|new| new.is_weapon == old.is_weapon && is_same(old, new));
            *found = at.map(|at| free.remove(at));
        }
    }
    found
}
