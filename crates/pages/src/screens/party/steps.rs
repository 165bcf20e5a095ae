//! Recording a fight, resting and changing a party. Each is one step, which can be undone.
//!
//! A step can change the condition on a sheet, but never a stat.

use destrier_engine::InputError;
use destrier_engine::forms::{Kind, Values, id_of, name_of};
use destrier_engine::text::listed;
use serde::{Deserialize, Serialize};

use crate::http::PageError;
use crate::parties::Party;
use crate::screens::builder::characters::collection::Collection;

const MOST_STEPS: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub struct PartyStep {
    pub number: u32,
    /// The step's name after the word "Undo", such as "the long rest".
    pub label: String,
    /// The revision of the fight that it recorded.
    pub fight: Option<u64>,
    pub conditions: Vec<ConditionChange>,
    /// The sheets that it made, and after them their weapons and traits.
    pub made: Vec<(Kind, Values)>,
    pub parties: Vec<PartyChange>,
}

#[derive(Serialize, Deserialize)]
pub struct ConditionChange {
    pub kind: Kind,
    pub id: String,
    pub before: Values,
    pub after: Values,
}

#[derive(Serialize, Deserialize)]
pub struct PartyChange {
    pub before: Party,
    pub after: Party,
}

impl PartyStep {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.conditions.is_empty() && self.made.is_empty() && self.parties.is_empty()
    }

    /// Whether it changed that party, or anyone in it.
    pub fn touches(&self, party: &Party) -> bool {
        self.parties.iter().any(|change| change.after.key == party.key)
            || self.conditions.iter().any(|change| party.member(change.kind, &change.id).is_some())
    }

    /// The condition that it left a character in, if it changed or made that character's sheet.
    pub fn left(&self, collection: &Collection<'_>, kind: Kind, id: &str) -> Option<Values> {
        let changed = self.conditions.iter().find(|change| change.kind == kind && change.id == id);
        let made = self.made.iter().find(|(of, sheet)| *of == kind && id_of(sheet) == Some(id));
        let made = made.map(|(_, sheet)| collection.book.forms.condition(kind, sheet));
        changed.map(|change| change.after.clone()).or(made)
    }

    /// Applies the step, and returns the number that undoes it.
    pub fn take(mut self, collection: &mut Collection<'_>) -> Result<u32, PageError> {
        let mut steps = all(collection);
        self.number = steps.last().map_or(1, |last| last.number.wrapping_add(1));
        steps.drain(..steps.len().saturating_sub(MOST_STEPS));
        steps.push(self);
        // The step is saved first, so that it can be undone even if the rest is only partly
        // written.
        save(collection, &steps)?;
        let step = &steps[steps.len() - 1];
        let after = step.conditions.iter().map(|change| (change.kind, &*change.id, &change.after));
        if let Err(error) = collection.add_and_set_conditions(&step.made, after) {
            return save(collection, &steps[..steps.len() - 1]).and(Err(error));
        }
        step.parties.iter().try_for_each(|change| change.after.save(collection.home()))?;
        Ok(step.number)
    }
}

/// Returns the steps that haven't been undone, oldest first.
pub fn all(collection: &Collection<'_>) -> Vec<PartyStep> {
    collection.app.ui_store.read(&file_name(collection)).unwrap_or_default()
}

/// Undoes a step, unless that would lose a later change to someone's condition. The sheets that it
/// made are deleted, and can be brought back.
pub fn undo(collection: &mut Collection<'_>, number: &str) -> Result<PartyStep, PageError> {
    let mut steps = all(collection);
    let place = steps.iter().position(|step| step.number.to_string() == number);
    let step = steps.remove(place.ok_or_else(|| InputError::new("that is undone already"))?);
    let (catalogue, forms) = (collection.catalogue.clone(), &collection.book.forms);

    let changed = step.conditions.iter().map(|change| (change.kind, change.id.as_str()));
    let made = step.made.iter().filter_map(|(kind, sheet)| Some((*kind, id_of(sheet)?)));
    let changed_since = changed.chain(made).filter_map(|(kind, id)| {
        let sheet = catalogue.character(kind, id)?;
        let left = step.left(collection, kind, id)?;
        (forms.condition(kind, &sheet.values) != left).then(|| sheet.name())
    });
    let changed_since: Vec<_> = changed_since.collect();
    if !changed_since.is_empty() {
        let who = listed(changed_since, "and");
        let why = format!("the condition of {who} has changed since then, so undo that first");
        return Err(InputError::new(why).into());
    }

    let before = step.conditions.iter().map(|change| (change.kind, &*change.id, &change.before));
    collection.add_and_set_conditions(&[], before)?;
    for (kind, values) in &step.made {
        let by_id = |id| catalogue.character(*kind, id);
        let entry = id_of(values).map_or_else(|| catalogue.own(*kind, name_of(values)), by_id);
        // An entry stays if another of the GM's entries now needs it.
        if let Some(entry) =
            entry.filter(|one| collection.must_be_unused(*kind, one.name()).is_ok())
        {
            collection.delete(*kind, entry.name())?;
        }
    }
    let parties = Party::all(collection.home(), collection.book)?;
    for change in step.parties.iter().filter(|change| parties.contains(&change.after)) {
        change.before.save(collection.home())?;
    }
    save(collection, &steps)?;
    Ok(step)
}

fn save(collection: &Collection<'_>, steps: &[PartyStep]) -> Result<(), PageError> {
    Ok(collection.app.ui_store.write(&file_name(collection), &steps)?)
}

fn file_name(collection: &Collection<'_>) -> String {
    format!("party-steps-{}", collection.book.name)
}
