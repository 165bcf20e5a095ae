//! `set`: the GM changes a figure, or a part of the state.

use serde_json::Value;

use super::Words;
use crate::file::{Catalogue, Key, Role, Shape, Values};
use crate::muster::file_sheet;
use crate::{Fault, GM, Id, Ruleset, Step, Table, note, reject};

#[derive(Debug, Clone)]
pub struct Edit {
    key: &'static Key,
    /// One rank or condition within the key, where the rest stay as they are.
    part: Option<String>,
    value: Value,
    /// The entries that a new list of weapons names.
    weapons: Option<Vec<Values>>,
}

impl Edit {
    pub(super) fn read<R: Ruleset>(
        fight: &R,
        catalogue: &Catalogue,
        who: Id,
        words: &mut Words<'_>,
    ) -> Result<Self, Fault> {
        let sheet = fight.roster().sheet(who);
        let form = R::BOOK.forms.of(sheet.kind);
        let (key, part) = form.key_and_part(&words.word("a key")?)?;
        words.one_of(&["=", "to"]);
        let text = words.rest("a value")?;
        if matches!(key.role, Role::Copies) || key.name == "like" {
            return Err(Fault::new(format!(
                "`{}` is only read when someone joins the fight",
                key.name
            )));
        }
        let value = match (&part, key.shape) {
            (None, _) => key.typed(&text)?,
            (Some(_), Shape::Words(_)) => Key { shape: Shape::Flag, ..*key }.typed(&text)?,
            (Some(part), _) => {
                key.check(&Values::from_iter([(part.clone(), text.into())]).into())?
            }
        };
        let weapons =
            matches!(key.shape, Shape::Weapons).then(|| catalogue.weapons(&value, &sheet.weapons));
        Ok(Self { key, part, value, weapons: weapons.transpose()? })
    }

    pub(super) fn apply<R: Ruleset>(
        &self,
        fight: &mut R,
        table: &mut impl Table<R>,
        who: Id,
    ) -> Step {
        let old = fight.roster().sheet_numbered(fight.roster().slot(who).sheet);
        let name = self.key.name;
        if let Role::State(_) = self.key.role {
            let value = self.merged(fight.placing(who).get(name));
            note!(table, GM, "{}: {name} set to {}", old.name, Key::spelled(&value));
            return fight.put(table, who, name, &value);
        }

        let value = self.merged(old.values.get(name));
        note!(table, GM, "{}: {name} set to {}", old.name, Key::spelled(&value));
        if let ("name", Some(new)) = (name, value.as_str())
            && fight.roster().find(new).is_ok_and(|other| other != who)
        {
            reject!(table, "there is already someone called {new}");
        }
        let mut values = old.values.clone();
        values.insert(name.to_owned(), value);
        // A figure that the GM has set is no longer an assumption.
        if let Some(Value::Array(assumed)) = values.get_mut("assumed") {
            assumed.retain(|key| key != name);
        }
        let sheet =
            file_sheet(fight, old.kind, &values, self.weapons.as_ref().unwrap_or(&old.weapons));
        fight.roster_mut().slot_mut(who).sheet =
            sheet.map_err(|flaw| table.fail(Fault::new(flaw.message)))?;
        fight.figure_set(who, name);
        fight.refit(table, who, &old.figures)
    }

    /// The key's whole new value, where it is `old` now.
    fn merged(&self, old: Option<&Value>) -> Value {
        let Some(part) = &self.part else { return self.value.clone() };
        match (old, &self.value) {
            (Some(Value::Object(old)), Value::Object(new)) => {
                old.clone().into_iter().chain(new.clone()).collect::<Values>().into()
            }
            (Some(Value::Array(old)), _) => {
                let held = self.value == true || self.value.get(part).is_some_and(|rank| rank != 0);
                let others = old.iter().filter(|word| *word != part).cloned();
                others.chain(held.then(|| part.as_str().into())).collect::<Vec<_>>().into()
            }
            (_, Value::Bool(held)) => Vec::from_iter(held.then_some(part.as_str())).into(),
            _ => self.value.clone(),
        }
    }
}
