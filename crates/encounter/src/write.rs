//! Writing encounter and catalogue files.

use std::collections::HashSet;

use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table};

use destrier_engine::Rulebook;
use destrier_engine::forms::{Form, Kind, PICTURE, PICTURE_YARDS, Values, name_of, toml_value};
use destrier_engine::text::fold;

use crate::encounter::{GROUND, STOCK};
use crate::{Catalogue, Picture};

/// The contents of a file that is yet to be written.
#[derive(Debug, Clone)]
pub struct Draft {
    pub book: &'static Rulebook,
    pub title: String,
    pub options: Values,
    pub field: Values,
    pub entries: Vec<(Kind, Values)>,
    /// Entries that take no part until they are added.
    pub stock: Vec<(Kind, Values)>,
}

impl Draft {
    pub fn new(book: &'static Rulebook) -> Self {
        Self {
            book,
            title: String::new(),
            options: Values::new(),
            field: Values::new(),
            entries: Vec::new(),
            stock: Vec::new(),
        }
    }

    /// Adds an entry for every weapon that it names, so that it means the same on any machine.
    #[must_use]
    pub fn with_weapons_from(mut self, catalogue: &Catalogue) -> Self {
        let all = || self.entries.iter().chain(&self.stock);
        let own = all().filter(|(kind, _)| *kind == Kind::Weapon);
        let mut known: HashSet<_> = own.map(|(_, weapon)| fold(name_of(weapon))).collect();
        let named = all().flat_map(|(kind, values)| self.book.forms.of(*kind).weapon_names(values));
        let missing = named.filter(|name| known.insert(fold(name)));
        let missing: Vec<_> =
            missing.filter_map(|name| catalogue.get(Kind::Weapon, name)).collect();
        self.entries.extend(missing.iter().map(|weapon| (Kind::Weapon, weapon.values.clone())));
        self
    }

    /// Adds the GM's own rules from `catalogue`, except those that the draft defines itself.
    #[must_use]
    pub fn with_rules_from(mut self, catalogue: &Catalogue) -> Self {
        let own: HashSet<_> =
            of(Kind::Trait, &self.entries).map(|values| fold(name_of(values))).collect();
        let rules =
            catalogue.own_rules().filter(|(_, values)| !own.contains(&fold(name_of(values))));
        self.entries.extend(rules);
        self
    }

    /// Embeds the picture in place of its name, or removes the picture's keys if there is none.
    #[must_use]
    pub fn with_picture(mut self, picture: Option<&Picture>) -> Self {
        match picture {
            Some(picture) => {
                drop(self.field.insert(PICTURE.name.into(), picture.data_url().into()))
            }
            None => self.field.retain(|key, _| key != PICTURE.name && key != PICTURE_YARDS.name),
        }
        self
    }

    /// Writes the draft as TOML, without the keys that only repeat a default.
    pub fn to_toml(&self) -> String {
        let forms = &self.book.forms;
        let mut file = DocumentMut::new();
        file.insert("ruleset", toml_edit::value(self.book.name));
        if !self.title.is_empty() {
            file.insert("title", toml_edit::value(&self.title));
        }
        for (form, values) in [(forms.options(), &self.options), (forms.field(), &self.field)] {
            let mut table = entry_table(form, values);
            let ground = table.remove(GROUND).and_then(|ground| ground.into_array_of_tables().ok());
            if !table.is_empty() {
                file.insert(form.table, Item::Table(table));
            }
            file.extend(ground.map(|ground| (GROUND, Item::ArrayOfTables(ground))));
        }
        file.extend(self.tables(&self.entries));
        let mut stock: Table = self.tables(&self.stock).collect();
        stock.set_implicit(true);
        file.insert(STOCK, Item::Table(stock));
        // A picture is a line of megabytes, which is least in an editor's way at the end.
        if self.field.contains_key(PICTURE.name)
            && let Some(field) = file.remove(forms.field().table)
        {
            file.insert(forms.field().table, field);
        }
        file.to_string()
    }

    /// Writes the draft as JSON, with every key that it has but without its stock.
    pub fn to_json(&self) -> Value {
        let mut file = serde_json::json!({
            "ruleset": self.book.name, "title": self.title, "options": self.options, "field": self.field,
        });
        for kind in self.book.forms.kinds() {
            file[kind.word()] = of(kind, &self.entries).cloned().collect::<Vec<_>>().into();
        }
        file
    }

    fn tables(&self, entries: &[(Kind, Values)]) -> impl Iterator<Item = (&'static str, Item)> {
        self.book.forms.kinds().map(|kind| {
            let tables =
                of(kind, entries).map(|values| entry_table(self.book.forms.of(kind), values));
            (kind.word(), Item::ArrayOfTables(tables.collect()))
        })
    }
}

fn of(kind: Kind, entries: &[(Kind, Values)]) -> impl Iterator<Item = &Values> {
    entries.iter().filter(move |(of, _)| *of == kind).map(|(_, values)| values)
}

/// One entry as TOML, in its form's order and without the keys that only repeat a default.
pub fn entry_table(form: Form, values: &Values) -> Table {
    form.trimmed(values).iter().map(|(key, value)| (key, toml_value(value))).collect()
}
