//! A creature's condition: what play did to it, as opposed to its stats.

use serde_json::Value;

use super::{Forms, Kind, Values};
use crate::text::fold;
use crate::traits::{COUNTERS, COUNTERS_LEFT, GIVEN, UNLOADED, outlasts_a_fight};

impl Forms {
    /// The part of an entry that is condition and outlasts a fight. It is empty for a creature that
    /// is unhurt and has spent nothing. It names only weapons and counters that the entry has.
    pub fn condition(&self, kind: Kind, entry: &Values) -> Values {
        let form = self.of(kind);
        let lasting = form.keys().filter(|key| key.is_condition()).filter_map(|key| {
            let mut value = entry.get(key.name)?.clone();
            match (key.name, &mut value) {
                ("conditions", Value::Array(words)) => {
                    words.retain(|word| self.passing.iter().all(|passing| word != passing));
                }
                (name, Value::Array(traits)) if name == GIVEN.name => {
                    traits.retain(outlasts_a_fight);
                }
                _ => {}
            }
            self.drop_stale(kind, entry, key.name, &mut value);
            let is_empty = match &value {
                Value::Null => true,
                Value::Object(pairs) => pairs.is_empty(),
                // An empty list of conditions takes back those that an injury would bring.
                Value::Array(items) if key.name == "conditions" => {
                    items.is_empty()
                        && entry.get("criticals").is_none_or(|rolls| rolls[0].is_null())
                }
                Value::Array(items) => items.is_empty(),
                value => key.default_value().as_ref() == Some(value),
            };
            (!is_empty).then(|| (key.name.to_owned(), value))
        });
        lasting.collect()
    }

    /// The changes that keep an entry's condition true to its stats, once a weapon or a counter
    /// has been taken off its sheet.
    pub fn stale_condition(&self, kind: Kind, entry: &Values) -> Values {
        let changes = entry.iter().filter_map(|(key, old)| {
            let mut new = old.clone();
            self.drop_stale(kind, entry, key, &mut new);
            (new != *old).then(|| (key.clone(), new))
        });
        changes.collect()
    }

    /// Drops the weapons and counters that the entry lacks, and the counters that are full.
    fn drop_stale(&self, kind: Kind, entry: &Values, key: &str, value: &mut Value) {
        let mut carried: Vec<_> = self.of(kind).weapon_names(entry).map(fold).collect();
        match value {
            Value::Object(left) if key == COUNTERS_LEFT.name => {
                let full = entry.get(COUNTERS.name);
                left.retain(|name, left| {
                    full.and_then(|full| full.get(name)).is_some_and(|full| full != left)
                });
            }
            // Someone may carry two of a weapon, so each name uses one of them up.
            Value::Array(names) if key == UNLOADED.name || key == "broken" => {
                names.retain(|name| {
                    let name = name.as_str().map(fold);
                    let place = carried.iter().position(|weapon| Some(weapon) == name.as_ref());
                    place.map(|place| carried.remove(place)).is_some()
                })
            }
            Value::Array(traits) if key == GIVEN.name => traits.retain(|given| {
                given["weapon"].as_str().is_none_or(|weapon| carried.contains(&fold(weapon)))
            }),
            _ => {}
        }
    }
}
