//! `set option`: the GM changes one of the encounter's options in mid-fight.

use std::sync::Arc;

use serde_json::Value;

use crate::forms::{Key, Values};
use crate::traits::HOUSE_RULES;
use crate::{Attempt, GM, InputError, KeyError, Ruleset, Scene, Table, note, reject};

/// Every set of options that a fight has had, each with what its ruleset reads in it. The scene
/// says which is in force, so a change is taken back like any other.
#[derive(Debug, Clone)]
pub struct OptionSets<T>(Vec<Arc<(Values, T)>>);

impl<T> OptionSets<T> {
    pub fn new(values: &Values, read: T) -> Self {
        Self(vec![Arc::new((values.clone(), read))])
    }

    #[inline]
    pub fn in_force(&self, scene: &Scene) -> &T {
        &self.0[usize::from(scene.options)].1
    }

    pub fn values(&self, number: u16) -> &Values {
        &self.0[usize::from(number)].0
    }

    /// Stores a set of options. Equal sets share a number, so that odds see equal scenes.
    pub fn file(&mut self, values: &Values, read: T) -> Result<u16, KeyError> {
        let number = self.0.iter().position(|set| set.0 == *values).unwrap_or_else(|| {
            self.0.push(Arc::new((values.clone(), read)));
            self.0.len() - 1
        });
        number.try_into().map_err(|_| KeyError::new("", "the options have changed too often"))
    }
}

/// The options that `set option` has changed. One that it has cleared is null.
pub fn options_set<R: Ruleset>(fight: &R) -> Values {
    let [first, now] = [0, fight.roster().scene.options].map(|number| fight.option_set(number));
    let keys = R::BOOK.forms.options().keys().map(|key| key.name);
    let changed = keys.filter(|key| first.get(*key) != now.get(*key));
    changed.map(|key| (key.to_owned(), now.get(key).cloned().unwrap_or_default())).collect()
}

/// Puts in force the options that the fight began with, but for `changes`. It runs no rule.
pub fn put_options<R: Ruleset>(fight: &mut R, changes: &Values) -> Result<(), InputError> {
    if changes.is_empty() {
        fight.roster_mut().scene.options = 0;
        return Ok(());
    }
    let (form, mut values) = (R::BOOK.forms.options(), fight.option_set(0).clone());
    for (name, value) in changes {
        let key = form.key(name)?;
        let value = if value.is_null() { Value::Null } else { key.check(value)? };
        values.insert(key.name.to_owned(), value);
    }
    let number = fight.file_options(&form.completed(&values));
    fight.roster_mut().scene.options = number.map_err(|error| InputError::new(error.message))?;
    Ok(())
}

/// Why an option is fixed once a fight has begun, if it is.
pub fn why_fixed(key: &Key) -> Option<&'static str> {
    (key.name == HOUSE_RULES.name).then_some(
        "house rules go into every fighter's stat block as the fight begins, and can't change \
        after that; give the trait to whoever should have it",
    )
}

pub(super) fn set<R: Ruleset>(
    fight: &mut R,
    table: &mut impl Table<R>,
    key: &Key,
    value: &Value,
) -> Attempt {
    if let Some(why) = why_fixed(key) {
        reject!(table, "{why}");
    }
    let mut changes = options_set(fight);
    changes.insert(key.name.to_owned(), value.clone());
    put_options(fight, &changes).map_err(|error| table.fail(error))?;
    note!(table, GM, "the option {} is now {}", key.name.replace('_', " "), Key::worded(value));
    fight.option_changed(table, key.name)
}
