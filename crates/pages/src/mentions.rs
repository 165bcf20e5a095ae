//! Where an entry or a fight's options name a weapon, a trait or a side.

use std::collections::{HashSet, VecDeque};

use destrier_engine::forms::{Form, Forms, Key, Kind, Shape, Values, name_of, split_rating};
use destrier_engine::text::fold;
use serde_json::Value;

/// The keys of `values` that name the `kind` called `old`, as they would be if it were called `new`.
pub fn renamed(form: Form, values: &Values, kind: Kind, old: &str, new: &str) -> Values {
    let old = fold(old);
    // Where `like` is the entry's own name, it means the entry of that name in another catalogue.
    let has_a_model = form.table == kind.word() && fold(name_of(values)) != old;
    let keys = form.keys().filter(|key| can_name(key, kind) || key.name == "like" && has_a_model);
    let changes = keys.filter_map(|key| {
        let value = values.get(key.name)?;
        let mut changed = value.clone();
        for name in names_in(key, &mut changed, kind) {
            match split(name, kind) {
                _ if fold(name) == old => new.clone_into(name),
                (word, Some(rank)) if fold(word) == old => *name = format!("{new} {rank}"),
                _ => {}
            }
        }
        if kind == Kind::Trait {
            rename_in_circumstances(&mut changed, &old, new);
        }
        (changed != *value).then(|| (key.name.to_owned(), key.shortened(&changed)))
    });
    changes.collect()
}

pub fn rename(form: Form, values: &mut Values, kind: Kind, old: &str, new: &str) {
    let changes = renamed(form, values, kind, old, new);
    values.extend(changes);
}

/// Returns the entries of the weapons and traits that `naming` mentions, and of those that they
/// mention in turn. Any that isn't `defined` is left out.
pub fn needed_by<'a>(
    forms: &Forms,
    naming: impl IntoIterator<Item = (Form, &'a Values)>,
    defined: impl Fn(Kind, &str) -> Option<Values>,
) -> Vec<(Kind, Values)> {
    let mut waiting: VecDeque<_> =
        naming.into_iter().flat_map(|(form, values)| named_in(form, values)).collect();
    let (mut seen, mut needed) = (HashSet::new(), Vec::new());
    while let Some((kind, name)) = waiting.pop_front() {
        if seen.insert((kind, fold(&name)))
            && let Some(values) = defined(kind, &name)
        {
            waiting.extend(named_in(forms.of(kind), &values));
            needed.push((kind, values));
        }
    }
    needed
}

/// The weapons and the traits that `values` name, without their ranks.
pub fn named_in(form: Form, values: &Values) -> Vec<(Kind, String)> {
    let mut named = Vec::new();
    for kind in [Kind::Weapon, Kind::Trait] {
        for key in form.keys().filter(|key| can_name(key, kind)) {
            let mut value = values.get(key.name).cloned().unwrap_or_default();
            let names = names_in(key, &mut value, kind).into_iter();
            named.extend(names.map(|name| (kind, split(name, kind).0.to_owned())));
        }
    }
    named
}

/// Whether an option has a number for each side, as story points do.
pub fn is_by_side(option: &Key) -> bool {
    matches!(option.shape, Shape::Ranks(..))
}

/// Gives each side in a fight's options the name that `new_name` has for its folded one.
pub fn rename_sides(form: Form, options: &mut Values, new_name: impl Fn(&str) -> String) {
    for key in form.keys().filter(|key| is_by_side(key)) {
        if let Some(Value::Object(sides)) = options.get_mut(key.name) {
            let renamed = |(side, number): (String, Value)| (fold(&new_name(&side)), number);
            *sides = std::mem::take(sides).into_iter().map(renamed).collect();
        }
    }
}

/// Renames a trait in each effect's `when`, which can say that someone "has" it.
fn rename_in_circumstances(effects: &mut Value, old: &str, new: &str) {
    let effects = effects.as_array_mut().into_iter().flatten();
    for text in effects.filter_map(|effect| effect.get_mut("when")).flat_map(texts_in) {
        if let Some(who) = fold(text).strip_suffix(old).filter(|who| who.ends_with("has ")) {
            *text = format!("{who}{new}");
        }
    }
}

fn can_name(key: &Key, kind: Kind) -> bool {
    match key.shape {
        Shape::Weapons => kind == Kind::Weapon,
        Shape::Tags(_) | Shape::Effects(_) => kind == Kind::Trait,
        // A trait that someone was given may be on one of their weapons.
        Shape::Tables(_) => matches!(kind, Kind::Trait | Kind::Weapon),
        Shape::Names => kind == Kind::Weapon && key.is_condition(),
        _ => matches!((key.name, kind), ("gives", Kind::Trait) | ("holds", Kind::Weapon)),
    }
}

/// The texts in a key's value that stand for a `kind`.
fn names_in<'a>(key: &Key, value: &'a mut Value, kind: Kind) -> Vec<&'a mut String> {
    match value {
        Value::String(_) if kind == Kind::Weapon && matches!(key.shape, Shape::Tables(_)) => vec![],
        Value::String(name) => vec![name],
        Value::Array(items) => items.iter_mut().flat_map(|one| names_in(key, one, kind)).collect(),
        Value::Object(pairs) => {
            let naming: &[_] =
                if kind == Kind::Weapon { &["weapon"] } else { &["name", "gives", "inflicts"] };
            let parts = pairs.iter_mut().filter(|(part, _)| naming.contains(&part.as_str()));
            parts.flat_map(|(_, names)| texts_in(names)).collect()
        }
        _ => Vec::new(),
    }
}

fn texts_in(value: &mut Value) -> Vec<&mut String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter_mut().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}

/// Splits off the rank, which only a trait's name can have.
fn split(name: &str, kind: Kind) -> (&str, Option<i32>) {
    if kind == Kind::Trait { split_rating(name) } else { (name, None) }
}
