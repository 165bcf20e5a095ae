//! `set`: the GM changes a stat, or a part of the state.

use serde_json::{Value, json};

use crate::forms::{Key, KeyRole, Shape, Values, name_of_item};
use crate::setup::{placing, put, replace_sheet};
use crate::text::{capitalised, possessive};
use crate::traits::{self, COUNTERS, COUNTERS_LEFT};
use crate::{Attempt, GM, Id, InputError, Ruleset, Table, note, reject};

#[derive(Debug, Clone)]
pub struct Edit {
    /// The command's arguments, as they were given.
    pub args: super::Args,
    pub key: &'static Key,
    /// One rank or condition within the key, where the rest stay as they are.
    pub part: Option<String>,
    pub value: Value,
    /// Whether `value` is a number to add to what the key has when the command is played.
    pub is_relative: bool,
    /// The entries that a new list of weapons names.
    pub weapons: Option<Vec<Values>>,
}

impl Edit {
    /// The traits in the new value, or on the weapons that it lists.
    pub(super) fn traits_named(&self) -> impl Iterator<Item = &str> {
        let is_of_traits = matches!(self.key.shape, Shape::Tags(_) | Shape::Tables(_));
        let items = self.value.as_array().filter(|_| is_of_traits).into_iter().flatten();
        let own = items.filter_map(name_of_item);
        own.chain(self.weapons.iter().flatten().flat_map(traits::names_in))
    }

    /// What is asked for, as "Set Aude's Willpower left to 2".
    pub fn heading(&self, owner: &str) -> String {
        let (whose, noun) = (possessive(owner), self.noun());
        let value = self.told_part().and_then(|part| self.value.get(part)).unwrap_or(&self.value);
        match (value, value.as_i64().filter(|_| self.is_relative)) {
            (_, Some(more)) => format!("Change {whose} {noun} by {more:+}"),
            (Value::Bool(_), _) => format!("Set {noun} to {} for {owner}", Key::worded(value)),
            _ => format!("Set {whose} {noun} to {}", Key::worded(value)),
        }
    }

    /// What came of it, given the key's `whole` new value, as "Aude's Willpower left is now 2".
    fn outcome(&self, owner: &str, whole: &Value) -> String {
        let (noun, value) = match self.told_part().and_then(|part| whole.get(part)) {
            Some(value) => (self.noun(), value),
            None => (self.key.noun(), whole),
        };
        let words = Key::worded(value);
        if value.is_boolean() {
            return format!("{noun} is now {words} for {owner}");
        }
        let verb = if noun.ends_with('s') && !noun.ends_with("ss") { "are" } else { "is" };
        format!("{} {noun} {verb} now {words}", possessive(owner))
    }

    /// The part that the sentence names: the edit's own, or the only counter that it sets.
    fn told_part(&self) -> Option<&String> {
        let counters = self.value.as_object().filter(|_| self.key.name == COUNTERS_LEFT.name);
        self.part.as_ref().or_else(|| counters.filter(|all| all.len() == 1)?.keys().next())
    }

    /// What it changes: the one rank, counter or condition, or else the whole key.
    fn noun(&self) -> String {
        let Some(part) = self.told_part() else { return self.key.noun() };
        let part = capitalised(&part.replace(['_', '-'], " "));
        match self.key.shape {
            _ if self.key.name == COUNTERS_LEFT.name => format!("{part} left"),
            Shape::Labels(_) => format!("{part} specialty"),
            _ => part,
        }
    }

    pub(super) fn apply<R: Ruleset>(
        &self,
        fight: &mut R,
        table: &mut impl Table<R>,
        who: Id,
    ) -> Attempt {
        let old = fight.roster().sheet_numbered(fight.roster().slot(who).sheet);
        let name = self.key.name;
        let value = if self.is_relative { self.sum(fight, who) } else { Ok(self.value.clone()) };
        let value = value.map_err(|error| table.fail(error))?;
        if let KeyRole::State(_) = self.key.role {
            let value = self.merged(placing(fight, who).get(name), value);
            // Its player hears of a change to its condition, but not of the orders that it is given.
            let about = self.key.is_condition().then_some(who);
            table.narrate(|ledger| ledger.note(GM.cite(), about, self.outcome(&old.name, &value)));
            return put(fight, table, who, name, &value);
        }

        let value = self.merged(old.values.get(name), value);
        note!(table, GM, "{}", self.outcome(&old.name, &value));
        if let ("name", Some(new)) = (name, value.as_str())
            && fight.roster().find(new).is_ok_and(|other| other != who)
        {
            reject!(table, "there is already someone called {new}");
        }
        let mut values = old.values.clone();
        if name == "name" {
            values.extend(R::BOOK.forms.character_to_keep(old.kind, &old.values));
        }
        values.insert(name.to_owned(), value);
        // A stat that the GM has set is no longer an assumption.
        if let Some(Value::Array(assumed)) = values.get_mut("assumed") {
            assumed.retain(|key| key != name);
        }
        replace_sheet(fight, table, who, &values, self.weapons.as_ref().unwrap_or(&old.weapons))?;
        if name == COUNTERS.name {
            fight.roster_mut().refit_counters(who);
        }
        if name == "target" {
            crate::ordered_target(fight, who).map_err(|error| table.fail(error))?;
        }
        fight.figure_set(who, name);
        fight.refit(table, who, &old.figures)
    }

    /// The number as the card shows it, with `value` added. Harm goes no lower than none.
    fn sum<R: Ruleset>(&self, fight: &R, who: Id) -> Result<Value, InputError> {
        let (name, sheet) = (self.key.name, fight.roster().sheet(who));
        let mut meters = fight.details(who).meters.into_iter();
        let old = if name == COUNTERS_LEFT.name {
            traits::counters(fight, who).into()
        } else if let Some(meter) = meters.find(|meter| meter.key == name) {
            meter.value.into()
        } else {
            let places = [&fight.report(who), &placing(fight, who), &sheet.values];
            places.into_iter().find_map(|values| values.get(name).cloned()).unwrap_or_default()
        };
        let more = self.value.as_i64().unwrap_or(0);
        let sum = match (&self.part, old.as_i64(), self.key.role) {
            (Some(part), ..) => {
                // A minion's skills are a list, with no ranks.
                let rank = (!old.is_array()).then(|| old[part].as_i64().unwrap_or(0) + more);
                let least = if self.key.is_condition() { 0 } else { i64::MIN };
                rank.map(|rank| json!({ part: rank.max(least) }))
            }
            (None, old, KeyRole::State(_)) => Some((old.unwrap_or(0) + more).max(0).into()),
            (None, old, _) => old.map(|old| (old + more).into()),
        };
        let nothing = || {
            InputError::new(format!(
                "{} has no number in `{name}` to add to; give the new number instead",
                sheet.name
            ))
        };
        self.key.check(&sum.ok_or_else(nothing)?)
    }

    /// The key's whole value with `new` in it, where it is `old` now.
    fn merged(&self, old: Option<&Value>, new: Value) -> Value {
        let Some(part) = &self.part else { return new };
        match (old, &new) {
            (Some(Value::Object(old)), Value::Object(new)) => {
                old.clone().into_iter().chain(new.clone()).collect::<Values>().into()
            }
            (Some(Value::Array(old)), _) => {
                let held = new == true || new.get(part).is_some_and(|rank| rank != 0);
                let others = old.iter().filter(|word| *word != part).cloned();
                others.chain(held.then(|| part.as_str().into())).collect::<Vec<_>>().into()
            }
            (_, Value::Bool(held)) => Vec::from_iter(held.then_some(part.as_str())).into(),
            _ => new,
        }
    }
}
