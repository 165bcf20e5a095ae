//! Where one entry names another.

use destrier_engine::Rulebook;
use destrier_engine::forms::{Entry, Key, Kind, Shape, Values, split_rating};
use destrier_engine::text::fold;
use serde_json::Value;

/// The keys of an entry that name the `kind` called `old`, as they would be if it were `new`.
pub fn renamed(
    book: &Rulebook,
    (of, entry): (Kind, &Entry),
    kind: Kind,
    old: &str,
    new: &str,
) -> Values {
    let can_name_it = |key: &&Key| match key.shape {
        // One that is like its namesake starts from a further entry, not from itself.
        _ if key.name == "like" => of == kind && fold(entry.name()) != fold(old),
        Shape::Weapons => kind == Kind::Weapon,
        Shape::Tags(_) | Shape::Tables(_) | Shape::Effects(_) => kind == Kind::Trait,
        _ => kind == Kind::Trait && key.name == "gives",
    };
    let changes = book.forms.of(of).keys().filter(can_name_it).filter_map(|key| {
        let value = entry.values.get(key.name)?;
        let changed = with_name(value, kind, &fold(old), new);
        (changed != *value).then(|| (key.name.to_owned(), key.shortened(&changed)))
    });
    changes.collect()
}

fn with_name(value: &Value, kind: Kind, old: &str, new: &str) -> Value {
    match value {
        Value::String(text) if fold(text) == old => new.into(),
        Value::String(text) if kind == Kind::Trait => match split_rating(text) {
            (word, Some(rank)) if fold(word) == old => format!("{new} {rank}").into(),
            _ => value.clone(),
        },
        Value::Array(items) => items.iter().map(|item| with_name(item, kind, old, new)).collect(),
        Value::Object(pairs) => {
            let pair = |(key, value): (&String, &Value)| match key.as_str() {
                "name" | "gives" | "inflicts" => (key.clone(), with_name(value, kind, old, new)),
                _ => (key.clone(), value.clone()),
            };
            pairs.iter().map(pair).collect::<Values>().into()
        }
        _ => value.clone(),
    }
}
