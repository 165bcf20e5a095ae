//! The creatures of a draft that are the GM's own characters.
//!
//! A linked creature takes its name, stats and condition from its sheet whenever the draft is read,
//! and the draft decides only where it stands. The draft keeps a copy, so it still works if the
//! sheet is deleted.

use destrier_encounter::Catalogue;
use destrier_engine::InputError;
use destrier_engine::forms::{Aspect, Entry, ID, Kind, Values, id_from_figures, id_of, unused_id};
use destrier_engine::text::{fold, unused_name};

use super::{DraftEntry, EncounterDraft, put};
use crate::mentions;

/// Whether two entries have the same stats, whatever they are called.
pub fn have_same_stats(catalogue: &Catalogue, kind: Kind, entries: [&Values; 2]) -> bool {
    let form = catalogue.book().forms.of(kind);
    let is_stat = |name: &str| {
        !["name", "assumed", "source", ID.name].contains(&name)
            && form.key(name).is_ok_and(|key| key.aspect == Aspect::Figure)
    };
    let [one, other] = entries.map(|values| {
        let mut stats = form.trimmed(values);
        stats.retain(|name, _| is_stat(name));
        stats
    });
    one == other
}

impl DraftEntry {
    /// Returns this character's sheet, whether or not the entry follows that sheet.
    pub fn sheet<'a>(&self, catalogue: &'a Catalogue) -> Option<&'a Entry> {
        catalogue.character(self.kind, id_of(&self.values)?)
    }
}

impl EncounterDraft {
    /// The creature that is the character with that id.
    pub fn character(&self, kind: Kind, id: &str) -> Option<&DraftEntry> {
        self.entries.iter().find(|item| item.kind == kind && id_of(&item.values) == Some(id))
    }

    /// Brings each linked creature up to date with its sheet. One whose sheet has gone stays as it
    /// was, and follows the sheet again if that comes back.
    pub fn follow_sheets(&mut self, catalogue: &Catalogue) {
        let book = catalogue.book();
        for place in 0..self.entries.len() {
            let item = &self.entries[place];
            let Some(sheet) = item.sheet(catalogue).filter(|_| item.is_linked) else { continue };
            let (form, old_name) = (book.forms.of(item.kind), item.name().to_owned());
            let is_placing =
                |name: &str| form.key(name).is_ok_and(|key| key.aspect == Aspect::Placing);
            let is_taken = |name: &str| self.named(name).is_some_and(|other| other.id != item.id);
            let name = unused_name(sheet.name(), is_taken);

            let mut values = catalogue.with_id(item.kind, sheet);
            values.extend(item.values.clone().into_iter().filter(|(key, _)| is_placing(key)));
            put(&mut values, "name", name.as_str().into());
            self.entries[place].values = values;
            if name != old_name {
                self.repoint(book, &old_name, &name.into());
            }
        }
    }

    /// Gives an id to each creature from a file or from an older draft, and links those that are
    /// just as a sheet has them. One that differs from its sheet keeps what it has.
    pub fn recognise_characters(&mut self, catalogue: &Catalogue) {
        let forms = &catalogue.book().forms;
        for item in self.entries.iter_mut().filter(|item| item.kind.is_creature()) {
            let kind = item.kind;
            let has_stats_of = |item: &DraftEntry, sheet: &Entry| {
                sheet.name() == item.name()
                    && have_same_stats(catalogue, kind, [&sheet.values, &item.values])
            };
            if id_of(&item.values).is_none() {
                let namesake = catalogue.own(kind, item.name());
                let own = namesake.filter(|sheet| has_stats_of(item, sheet));
                let id = own.and_then(|sheet| catalogue.character_id(kind, sheet.name()));
                let id =
                    id.unwrap_or_else(|| id_from_figures(forms.of(kind), &item.values, |_| false));
                put(&mut item.values, ID.name, id.into());
            }
            item.is_linked = item.sheet(catalogue).is_some_and(|sheet| {
                has_stats_of(item, sheet)
                    && forms.condition(kind, &sheet.values) == forms.condition(kind, &item.values)
            });
        }
    }

    /// Gives each creature that has no id one that no other has, made from a random `number`.
    pub fn identify_newcomers(&mut self, number: u64) {
        for item in self.entries.iter_mut().filter(|item| item.kind.is_creature()) {
            if id_of(&item.values).is_none() {
                let id = unused_id(item.name(), number.wrapping_add(item.id.into()), |_| false);
                put(&mut item.values, ID.name, id.into());
            }
        }
    }

    /// Links a creature to the sheet called `name`, so that it becomes that character.
    pub fn link(&mut self, catalogue: &Catalogue, id: u32, name: &str) -> Result<(), InputError> {
        let kind = self.item(id)?.kind;
        let character = catalogue.character_id(kind, name);
        let character =
            character.ok_or_else(|| InputError::new(format!("you have no sheet for {name}")))?;
        if let Some(other) = self.character(kind, &character).filter(|other| other.id != id) {
            return Err(InputError::new(format!("{} is in this fight already", other.name())));
        }
        let item = self.item_mut(id)?;
        item.is_linked = true;
        put(&mut item.values, ID.name, character.into());
        self.follow_sheets(catalogue);
        Ok(())
    }

    /// Lets this fight change a character's stats and condition. It is still that character.
    pub fn unlink(&mut self, id: u32) -> Result<(), InputError> {
        self.item_mut(id).map(|item| item.is_linked = false)
    }

    /// Adds an entry of the catalogue. One of the GM's characters is linked to its sheet. If that
    /// character is in the fight already, this adds an unlinked copy.
    pub(super) fn add_from(
        &mut self,
        catalogue: &Catalogue,
        kind: Kind,
        name: &str,
    ) -> Result<u32, InputError> {
        let mut values = catalogue.newcomer(kind, name)?.values;
        let is_character = id_of(&values).is_some_and(|id| self.character(kind, id).is_none());
        if !is_character {
            let form = catalogue.book().forms.of(kind);
            values.retain(|key, _| {
                key != ID.name && !form.key(key).is_ok_and(|it| it.is_condition())
            });
        }
        let id = self.add(kind, values)?;
        self.item_mut(id)?.is_linked = is_character;
        Ok(id)
    }

    /// The draft's own weapons and traits that take the place of the GM's for a linked creature.
    pub fn overriding<'a>(
        &'a self,
        catalogue: &Catalogue,
        item: &DraftEntry,
    ) -> Vec<&'a DraftEntry> {
        let named = mentions::named_in(catalogue.book().forms.of(item.kind), &item.values);
        let overrides = |own: &&DraftEntry| {
            let is_named =
                |(kind, name): &(Kind, String)| *kind == own.kind && fold(name) == fold(own.name());
            let differs =
                |usual: &Entry| !have_same_stats(catalogue, own.kind, [&usual.values, &own.values]);
            named.iter().any(is_named) && catalogue.get(own.kind, own.name()).is_some_and(differs)
        };
        self.entries.iter().filter(|_| item.is_linked).filter(overrides).collect()
    }
}
