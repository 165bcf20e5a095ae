//! One checked table of a file.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Key;
use crate::{InputError, KeyError, Spot, limits};

/// Keys as their form spells them, with values in their one checked shape.
pub type Values = serde_json::Map<String, Value>;

pub fn name_of(values: &Values) -> &str {
    values.get("name").and_then(Value::as_str).unwrap_or_default()
}

/// The name of an item in a list, which is either that name or a table that has it.
pub fn name_of_item(item: &Value) -> Option<&str> {
    item.as_str().or(item["name"].as_str())
}

/// Its name or, for a row of Critical Injuries, its rolls.
pub fn label_of(values: &Values) -> String {
    match values.get("from").zip(values.get("to")) {
        Some((from, to)) => format!("Critical {from} to {to}"),
        None => name_of(values).to_owned(),
    }
}

/// Reads checked values into a ruleset's own type.
pub fn typed<T: DeserializeOwned>(values: &Values) -> Result<T, KeyError> {
    T::deserialize(values).map_err(|error| KeyError::new("name", error.to_string()))
}

/// Roughly the bytes of memory that `values` take.
pub fn weight(values: &Values) -> usize {
    fn of(value: &Value) -> usize {
        size_of::<Value>()
            + match value {
                Value::String(text) => text.len(),
                Value::Array(items) => items.iter().map(of).sum(),
                Value::Object(values) => weight(values),
                _ => 0,
            }
    }
    values.values().map(|value| size_of::<Value>() + of(value)).sum()
}

#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub values: Values,
    pub(super) spot: Option<Spot>,
    pub(super) spots: Vec<(&'static str, Spot)>,
}

impl Entry {
    /// Makes an entry whose errors all point at `spot`.
    pub fn new(values: Values, spot: Option<Spot>) -> Self {
        Self { values, spot, spots: Vec::new() }
    }

    pub fn name(&self) -> &str {
        name_of(&self.values)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(key).and_then(Value::as_str)
    }

    /// Whether its creature starts in hiding.
    pub fn is_hidden(&self) -> bool {
        self.values.get(crate::hiding::KEY.name).is_some_and(|hidden| hidden == true)
    }

    pub fn set(&mut self, key: &Key, value: Value) {
        self.values.insert(key.name.to_owned(), value);
        self.spots.retain(|(name, _)| *name != key.name);
    }

    /// Where `key` was written, or else the entry itself.
    pub fn spot_of(&self, key: &str) -> Option<Spot> {
        let own = self.spots.iter().find(|(name, _)| *name == key).map(|(_, spot)| spot);
        own.or(self.spot.as_ref()).cloned()
    }

    pub fn error(&self, error: KeyError) -> InputError {
        InputError::new(error.message).at(self.spot_of(error.key))
    }
}

pub fn stat_block_weight(values: &Values, weapons: &[Values]) -> usize {
    weapons.iter().chain([values]).map(weight).sum()
}

pub fn within_weight(total: usize) -> Result<(), KeyError> {
    if total > limits::SHEET_BYTES {
        let most = limits::SHEET_BYTES >> 20;
        return Err(KeyError::new(
            "name",
            format!("a fight's stat blocks take at most {most} MB; shorten their notes"),
        ));
    }
    Ok(())
}
