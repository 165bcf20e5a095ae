//! One-line summaries of entries.

use destrier_encounter::Catalogue;
use destrier_engine::Rulebook;
use destrier_engine::forms::{Key, KeyRole, Kind, Shape, Values, split_rating};
use destrier_engine::text::capitalised;
use destrier_engine::traits::GIVEN;
use maud::{Markup, html};
use serde_json::Value;

use crate::parts::prose;
use crate::parts::sheet::CRITICALS;

const UNLISTED: [&str; 6] = ["at", "hidden", "notes", "source", "assumed", "effects"];

/// Summarises the stats that differ from their defaults.
pub fn glance(book: &Rulebook, kind: Kind, values: &Values) -> Markup {
    joined(stats(book, kind, values))
}

/// Summarises a creature's stats, and then its condition.
pub fn glance_with_condition(catalogue: &Catalogue, kind: Kind, values: &Values) -> Markup {
    let book = catalogue.book();
    let keys = book.forms.of(kind).keys().filter(|key| key.is_condition());
    let keys = keys.filter_map(|key| Some((key, values.get(key.name)?)));
    let ailments = keys.flat_map(|(key, value)| match value.as_array() {
        Some(items) => items.iter().map(|item| ailment(catalogue, kind, key, item)).collect(),
        None => Vec::from_iter(phrase(key, value)),
    });
    joined(stats(book, kind, values).chain(ailments))
}

/// One item of a list in a creature's condition, as "Dead", "Broken: Lance" or "Javelin: 1 fired".
pub fn ailment(catalogue: &Catalogue, kind: Kind, key: &Key, item: &Value) -> String {
    let words = Key::worded(item);
    if let Some((weapon, word, count)) = shots_used(catalogue.book(), item) {
        return format!("{weapon}: {count} {}", word.to_lowercase());
    }
    match (key.name, item["weapon"].as_str()) {
        (_, Some(weapon)) => format!("{}: {weapon}", capitalised(&words)),
        (CRITICALS, _) => {
            format!("{} (Critical Injury {item})", prose::injury(catalogue, kind, item))
        }
        ("conditions", _) => prose::label(&words),
        (name, _) if name == GIVEN.name => capitalised(&words),
        _ => format!("{}: {words}", key.label()),
    }
}

/// If a given trait counts a weapon's shots, returns that weapon, the trait's name and the count.
pub fn shots_used<'a>(book: &Rulebook, given: &'a Value) -> Option<(&'a str, &'a str, i32)> {
    let (word, count) = split_rating(given["name"].as_str()?);
    let weapon = given["weapon"].as_str()?;
    word.eq_ignore_ascii_case(book.forms.shots_used?).then_some((weapon, word, count.unwrap_or(1)))
}

fn stats(book: &Rulebook, kind: Kind, values: &Values) -> impl Iterator<Item = String> {
    let told = |key: &&Key| {
        key.role != KeyRole::Own
            && !key.is_condition()
            && !UNLISTED.contains(&key.name)
            && !matches!(key.shape, Shape::Creature)
    };
    book.forms.of(kind).keys().filter(told).filter_map(|key| phrase(key, values.get(key.name)?))
}

/// Words one stat, or returns `None` if it is empty or has its default.
fn phrase(key: &Key, value: &Value) -> Option<String> {
    let (label, words) = (key.label(), Key::worded(value));
    Some(match key.shape {
        _ if key.default_value().as_ref() == Some(value) => return None,
        _ if words.is_empty() || words == "none" && key.shape.is_list() => return None,
        Shape::Flag if value == true => label,
        Shape::Word(_) if key.name == "kind" => capitalised(&words),
        Shape::Weapons | Shape::Tags(_) | Shape::Tables(_) | Shape::Ranks(..) | Shape::Text => {
            capitalised(&words)
        }
        _ => format!("{label} {words}"),
    })
}

fn joined(phrases: impl Iterator<Item = String>) -> Markup {
    html! { span.glance { (phrases.collect::<Vec<_>>().join(" · ")) } }
}
