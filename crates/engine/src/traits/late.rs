//! Traits that the GM defines after a fight has begun. A definition joins the fight with the first
//! command that needs it.

use std::sync::Arc;

use serde_json::Value;

use super::GIVEN;
use super::glossary::listed;
use crate::forms::{Entry, Kind, Values, name_of, name_of_item, split_rating};
use crate::setup::reread_sheets;
use crate::{InputError, Ruleset};

/// The traits that an entry has or has been given, each with any rank.
pub fn names_in(values: &Values) -> impl Iterator<Item = &str> {
    let given = values.get(GIVEN.name).and_then(Value::as_array).into_iter().flatten();
    listed(values).chain(given).filter_map(name_of_item)
}

/// The definitions that `find` has of `names`, and of the traits that those hand out.
pub fn definitions<'a>(
    mut names: Vec<&'a str>,
    find: impl Fn(&str) -> Option<&'a Values>,
) -> Vec<&'a Values> {
    let mut found = Vec::new();
    while let Some(name) = names.pop() {
        let entry = find(name).or_else(|| find(split_rating(name).0));
        let Some(entry) = entry.filter(|entry| !found.contains(entry)) else { continue };
        let effects = entry.get("effects").and_then(Value::as_array).into_iter().flatten();
        let handed = effects.flat_map(|effect| [&effect["gives"], &effect["inflicts"]]);
        names.extend(handed.filter_map(Value::as_str));
        found.push(entry);
    }
    found
}

/// Defines those of `entries` that the fight doesn't know yet, for everyone who has them.
///
/// An undo doesn't take a definition back. The scene counts those that the steps so far have
/// recorded, so that one which came with a refused command is still saved with the next.
pub fn define<R: Ruleset>(fight: &mut R, entries: &[Values]) -> Result<(), InputError> {
    let (form, glossary) = (R::BOOK.forms.of(Kind::Trait), &fight.roster().glossary);
    let new = entries.iter().filter(|values| !glossary.defines(name_of(values)));
    let new = new.map(|values| Ok(Entry::new(form.check_whole(values)?, None)));
    let new = new.collect::<Result<Vec<_>, InputError>>()?;
    if !new.is_empty() {
        fight.roster_mut().glossary = Arc::new(glossary.with_late(R::BOOK, &new)?);
        reread_sheets(fight).map_err(|error| InputError::new(error.message))?;
    }
    let roster = fight.roster_mut();
    roster.scene.late_traits = roster.glossary.late().len() as u16;
    Ok(())
}
