//! What happened to a creature's condition, in the game's words.

use destrier_encounter::Catalogue;
use destrier_engine::forms::{Key, Kind, Values};
use destrier_engine::text::capitalised;
use destrier_engine::traits::UNLOADED;
use serde_json::Value;

use super::participant::Participant;
use crate::parts::sheet::CRITICALS;
use crate::screens::builder::wording::{ailment, shots_used};

/// A phrase for each difference between two conditions of a creature. The `catalogue` is its fight's.
pub fn changes(
    catalogue: &Catalogue,
    participant: &Participant,
    before: &Values,
    after: &Values,
) -> Vec<String> {
    let (form, mut phrases) = (catalogue.book().forms.of(participant.kind), Vec::new());
    for key in form.keys().filter(|key| key.is_condition()) {
        let [old, new] =
            [before, after].map(|condition| condition.get(key.name).unwrap_or(&Value::Null));
        if old.is_array() || new.is_array() {
            phrases.extend(
                lacking(new, old).map(|item| ailment(catalogue, participant.kind, key, item)),
            );
            let gone = lacking(old, new);
            phrases.extend(
                gone.filter_map(|item| ended(catalogue, participant.kind, key, item, after)),
            );
        } else if old.is_object() || new.is_object() {
            let full = form
                .keys()
                .find(|full| form.left_of(full).is_some_and(|left| left.name == key.name));
            let full = full.and_then(|full| participant.values.get(full.name)?.as_object());
            for (name, full) in full.into_iter().flatten() {
                let [old, new] = [old, new].map(|left| Key::worded(left.get(name).unwrap_or(full)));
                phrases.extend(from_to(&capitalised(name), &old, &new));
            }
        } else if let Some(pool) = key.name.strip_suffix("_spent").and_then(|it| form.key(it).ok())
        {
            // A card shows what is left of a pool, though a file holds what is spent.
            let full = participant.values.get(pool.name).cloned().or_else(|| pool.default_value());
            let full = full.and_then(|full| full.as_u64()).unwrap_or(0);
            let [old, new] = [old, new]
                .map(|spent| full.saturating_sub(spent.as_u64().unwrap_or(0)).to_string());
            phrases.extend(from_to(&pool.label(), &old, &new));
        } else {
            // A number with no default is what is left of a pool, which starts full.
            let meter = participant.meters.iter().find(|meter| meter.key == key.name);
            let full = meter.map_or_else(|| "full".into(), |meter| Value::from(meter.most));
            let usual = key.default_value().unwrap_or(full);
            let [old, new] =
                [old, new].map(|value| Key::worded(if value.is_null() { &usual } else { value }));
            phrases.extend(from_to(&key.label(), &old, &new));
        }
    }
    phrases
}

/// Says that an item has gone from a list, unless the condition `after` makes that clear already.
fn ended(
    catalogue: &Catalogue,
    kind: Kind,
    key: &Key,
    item: &Value,
    after: &Values,
) -> Option<String> {
    let weapon_of = |given| shots_used(catalogue.book(), given).map(|(weapon, ..)| weapon);
    if let Some(weapon) = weapon_of(item) {
        let listed =
            |key: &Key| after.get(key.name).and_then(Value::as_array).into_iter().flatten();
        let has_shot_more = listed(key).any(|given| weapon_of(given) == Some(weapon))
            || listed(&UNLOADED).any(|spent| spent == weapon);
        return (!has_shot_more).then(|| format!("Reloaded: {weapon}"));
    }
    let opening = if key.name == CRITICALS { "Healed:" } else { "No longer" };
    Some(format!("{opening} {}", lowered(&ailment(catalogue, kind, key, item))))
}

fn from_to(label: &str, old: &str, new: &str) -> Option<String> {
    (old != new).then(|| format!("{label} {old} \u{2192} {new}"))
}

fn lowered(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// The items of `list` that `other` lacks. Two of the same count as two.
fn lacking<'a>(list: &'a Value, other: &Value) -> impl Iterator<Item = &'a Value> + use<'a> {
    let mut others = other.as_array().cloned().unwrap_or_default();
    list.as_array().into_iter().flatten().filter(move |item| {
        let place = others.iter().position(|other| other == *item);
        place.map(|place| others.remove(place)).is_none()
    })
}
