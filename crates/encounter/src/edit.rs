//! Changing a catalogue file that the GM also edits by hand: all else in it stays as written.

use std::sync::Arc;

use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike};

use destrier_engine::forms::{Entry, Kind, Values, toml_value};
use destrier_engine::text::{excerpt, fold, keyword};
use destrier_engine::{InputError, Rulebook, SourceText};

use crate::Document;

pub struct CatalogueFile {
    /// The file's contents when it was opened.
    pub document: Document,
    file: DocumentMut,
}

impl CatalogueFile {
    /// Opens a catalogue file. One that has only comments is treated as new.
    pub fn open(source: &Arc<SourceText>, book: &'static Rulebook) -> Result<Self, InputError> {
        let (name, ruleset) = (&source.name, book.name);
        let file = source.text.parse::<DocumentMut>();
        if file.as_ref().is_ok_and(|file| file.is_empty()) {
            let text = format!("{}\nruleset = \"{ruleset}\"\n", source.text.trim_end());
            return Self::open(&SourceText::new(name, text.trim_start()), book);
        }
        let its_own = file.as_ref().ok().and_then(|file| file.get("ruleset")?.as_str());
        if let Some(other) = its_own.filter(|other| keyword(other) != keyword(ruleset)) {
            let why = format!("{name} is for `{other}`, but these stat blocks are for `{ruleset}`");
            return Err(InputError::new(why));
        }
        let document = Document::parse(source, &[book])?;
        if document.entries.iter().any(|(_, entry)| entry.values.contains_key("side")) {
            return Err(InputError::new(format!(
                "{name} is an encounter; import into another file, and list that in `catalogues`"
            )));
        }
        let not_toml = |_| InputError::new(format!("{name} isn't TOML, so it can't be added to"));
        Ok(Self { document, file: file.map_err(not_toml)? })
    }

    pub fn text(&self) -> String {
        self.file.to_string()
    }

    /// An entry as it is written, with its place among those of its kind.
    pub fn find(&self, kind: Kind, name: &str) -> Result<(usize, &Entry), InputError> {
        let (key, all) = (fold(name), self.document.entries.iter());
        let mut entries = all.filter(|(of, _)| *of == kind).map(|(_, entry)| entry).enumerate();
        entries.find(|(_, entry)| fold(entry.name()) == key).ok_or_else(|| {
            InputError::new(format!(
                "{} comes from another file, so destrier can't change it",
                excerpt(name)
            ))
        })
    }

    /// Sets some keys of the entry at a place. Null takes a key out.
    pub fn put(&mut self, kind: Kind, place: usize, values: &Values) {
        let Some(table) = self.tables(kind).into_iter().nth(place) else { return };
        for (key, value) in values {
            match value {
                Value::Null => take_out(table, key),
                value => assign(table, key, &toml_value(value)),
            }
        }
    }

    /// Puts whole entries in the places for which `new` has one.
    pub fn replace(&mut self, kind: Kind, mut new: impl FnMut(usize) -> Option<Table>) {
        for (place, old) in self.tables(kind).into_iter().enumerate() {
            new(place).into_iter().for_each(|new| overwrite(old, &new));
        }
    }

    /// Adds entries in whichever way the file lists those of their kind.
    pub fn append(&mut self, kind: Kind, tables: Vec<Table>) {
        if tables.is_empty() {
            return;
        }
        let heading = self.heading(kind);
        let list = self.file.entry(&heading).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        if let Some(inline) = list.as_array_mut() {
            for table in tables {
                let entry = toml_edit::Value::from(table.into_inline_table());
                inline.push_formatted(entry.decorated("\n  ", ""));
            }
            return;
        }
        let mut all = match std::mem::take(list).into_array_of_tables() {
            Ok(all) => all,
            Err(lone) => lone.into_table().into_iter().collect(),
        };
        all.extend(tables);
        *list = Item::ArrayOfTables(all);
    }

    /// Takes an entry out, and gives its text, comments and all, for [`Self::paste`].
    pub fn cut(&mut self, kind: Kind, name: &str) -> Result<String, InputError> {
        let (place, heading) = (self.find(kind, name)?.0, self.heading(kind));
        let table = match self.file.get_mut(&heading) {
            Some(Item::ArrayOfTables(all)) => Some(Item::Table(all.remove(place))),
            Some(Item::Value(toml_edit::Value::Array(all))) => Some(all.remove(place).into()),
            _ => self.file.remove(&heading),
        };
        let table: ArrayOfTables = table.into_iter().flat_map(Item::into_table).collect();
        Ok(DocumentMut::from(Table::from_iter([(kind.word(), table)])).to_string())
    }

    pub fn paste(&mut self, kind: Kind, text: &str) -> Result<(), InputError> {
        let cut = text.parse::<DocumentMut>().ok().and_then(|mut cut| cut.remove(kind.word()));
        let tables = cut.and_then(|tables| tables.into_array_of_tables().ok());
        let mut tables = tables.ok_or_else(|| InputError::new("that entry can't be read"))?;
        tables.iter_mut().for_each(forget_position);
        self.append(kind, tables.into_iter().collect());
        Ok(())
    }

    /// The key under which the file lists a kind, in whatever letter case.
    fn heading(&self, kind: Kind) -> String {
        spelling(self.file.as_table(), kind.word())
    }

    /// The entries of a kind, in whichever way the file lists them.
    fn tables(&mut self, kind: Kind) -> Vec<&mut dyn TableLike> {
        let heading = self.heading(kind);
        match self.file.get_mut(&heading) {
            Some(Item::ArrayOfTables(all)) => all.iter_mut().map(|one| one as _).collect(),
            Some(Item::Value(toml_edit::Value::Array(all))) => {
                all.iter_mut().filter_map(|one| Some(one.as_inline_table_mut()? as _)).collect()
            }
            lone => lone.and_then(Item::as_table_like_mut).into_iter().collect(),
        }
    }
}

/// A key as the table has it: `Melee Defense` for `melee_defence`.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let own = table.iter().map(|(own, _)| own).find(|own| keyword(own) == keyword(key));
    own.unwrap_or(key).to_owned()
}

fn overwrite(old: &mut dyn TableLike, new: &dyn TableLike) {
    let is_gone = |key: &String| !new.contains_key(&spelling(new, key));
    let gone: Vec<_> = old.iter().map(|(key, _)| key.to_owned()).filter(is_gone).collect();
    gone.iter().for_each(|key| take_out(old, key));
    for (key, item) in new.iter() {
        item.as_value().into_iter().for_each(|value| assign(old, key, value));
    }
}

/// Sets a key. The comments beside it stay, and so do those beside the items that stay.
fn assign(table: &mut dyn TableLike, key: &str, new: &toml_edit::Value) {
    let key = spelling(table, key);
    match (table.get_mut(&key), new) {
        (Some(Item::Table(old)), toml_edit::Value::InlineTable(new)) => overwrite(old, new),
        (Some(Item::Value(toml_edit::Value::Array(old))), toml_edit::Value::Array(new))
            if old.to_string().trim().contains('\n') =>
        {
            let before = old.clone();
            old.clear();
            for item in new {
                let is_same = |own: &&toml_edit::Value| {
                    item.as_str().is_some_and(|text| own.as_str() == Some(text))
                };
                let fresh = || item.clone().decorated("\n  ", "");
                old.push_formatted(before.iter().find(is_same).map_or_else(fresh, Clone::clone));
            }
        }
        (Some(Item::Value(old)), _) => {
            let comments = old.decor().clone();
            *old = new.clone();
            *old.decor_mut() = comments;
        }
        _ => drop(table.insert(&key, new.clone().into())),
    }
}

/// Removes a key, and moves its comments to the top of the table.
fn take_out(table: &mut dyn TableLike, key: &str) {
    let key = spelling(table, key);
    let text = |raw: Option<&toml_edit::RawString>| Some(raw?.as_str()?.to_owned());
    let above = table.key(&key).and_then(|key| text(key.leaf_decor().prefix()));
    let beside = table.remove(&key).and_then(|old| text(old.as_value()?.decor().suffix()));
    let comments = [above, beside].into_iter().flatten().filter(|text| text.contains('#'));
    let comments: String = comments.map(|text| format!("{}\n", text.trim())).collect();
    if let Some((mut first, _)) = table.iter_mut().next().filter(|_| !comments.is_empty()) {
        let own = text(first.leaf_decor().prefix()).unwrap_or_default();
        first.leaf_decor_mut().set_prefix(comments + &own);
    }
}

/// Clears a table's position, so that it is written after the table before it and not where it
/// stood in another text.
fn forget_position(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => forget_position(table),
            Item::ArrayOfTables(all) => all.iter_mut().for_each(forget_position),
            _ => {}
        }
    }
}
