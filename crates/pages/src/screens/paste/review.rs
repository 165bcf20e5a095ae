//! The entries read from a pasted text, with the GM's corrections.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use destrier_encounter::Catalogue;
use destrier_engine::forms::{Key, Kind, Shape, Values, name_of};
use destrier_engine::text::{fold, unused_name};
use destrier_import::Import;
use serde_json::Value;

use super::{Corrections, Pasted};
use crate::app::App;
use crate::http::PageError;
use crate::screens::builder::characters::collection::Collection;
use crate::screens::builder::characters::difference;
use crate::screens::import::{self, Batch};

/// A creature or a weapon of the text, which is yet to be kept.
pub struct PastedEntry {
    pub kind: Kind,
    pub read: Values,
    /// The corrected values, which are what will be kept.
    pub values: Values,
    /// The GM's own creature with the same name and different stats.
    pub namesake: Option<Namesake>,
    pub replaces: bool,
}

pub struct Namesake {
    pub name: String,
    /// Whether the namesake was imported too. Only an imported entry can be replaced.
    pub is_imported: bool,
}

pub struct Review {
    /// The text as it was read. Its entries have been taken out.
    pub import: Import,
    /// The creatures, and then the weapons.
    pub entries: Vec<PastedEntry>,
    pub catalogue: Arc<Catalogue>,
}

/// Reads a text without corrections, except that the creatures named in `mounts` are mounts.
pub fn read(
    app: &App,
    text: &str,
    ruleset: &str,
    mounts: &BTreeSet<String>,
) -> Result<Import, PageError> {
    Batch::new(vec![(import::PASTED.to_owned(), text.into())]).read_for(app, Some(ruleset), mounts)
}

impl PastedEntry {
    pub fn is_read_as(&self, is_weapon: bool, name: &str) -> bool {
        (self.kind == Kind::Weapon) == is_weapon && name_of(&self.read) == name
    }

    /// Whether the catalogue has an entry with the same name and stats.
    fn is_in(&self, catalogue: &Catalogue) -> bool {
        let (book, form) = (catalogue.book(), catalogue.book().forms.of(self.kind));
        catalogue.own(self.kind, name_of(&self.values)).is_some_and(|own| {
            let changes = difference(book, self.kind, own, &self.values).values;
            changes.keys().all(|key| form.key(key).is_ok_and(Key::is_condition))
        })
    }
}

impl Review {
    pub fn of(app: &App, pasted: &Pasted, ruleset: &str) -> Result<Self, PageError> {
        let Pasted { text, corrections } = pasted;
        let mut import = read(app, text, ruleset, &corrections.mounts)?;
        let weapons = import.weapons.drain(..).map(|weapon| (Kind::Weapon, weapon));
        let entries = import.creatures.drain(..).chain(weapons);
        let applied = |(kind, read)| corrections.applied(import.book.forms.of(kind), kind, read);
        let entries = entries.map(applied).collect();
        let collection = Collection::open(app, import.book)?;
        let mut review = Self { import, entries, catalogue: collection.catalogue.clone() };
        review.follow_weapons();
        review.settle_names(&collection, corrections);
        Ok(review)
    }

    /// The names of the weapons in a creature's `values`.
    pub fn weapons_of<'a>(
        &self,
        kind: Kind,
        values: &'a Values,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        self.import.book.forms.of(kind).weapon_names(values)
    }

    /// Renames corrected weapons in their owners' lists, and drops a weapon that no owner lists any
    /// longer.
    fn follow_weapons(&mut self) {
        let is_renamed = |entry: &&PastedEntry| {
            entry.kind == Kind::Weapon && entry.read.get("name") != entry.values.get("name")
        };
        let names =
            |entry: &PastedEntry| [&entry.read, &entry.values].map(|it| Value::from(name_of(it)));
        let renamed: Vec<_> = self.entries.iter().filter(is_renamed).map(names).collect();
        for entry in &mut self.entries {
            let mut keys = self.import.book.forms.of(entry.kind).keys();
            let key = keys.find(|key| matches!(key.shape, Shape::Weapons));
            let carried = key.and_then(|key| entry.values.get_mut(key.name)?.as_array_mut());
            for name in carried.into_iter().flatten() {
                if let Some([_, new]) = renamed.iter().find(|[old, _]| old == name) {
                    name.clone_from(new);
                }
            }
        }
        let carried = |values: fn(&PastedEntry) -> &Values| -> HashSet<String> {
            let names = self.entries.iter().flat_map(|one| self.weapons_of(one.kind, values(one)));
            names.map(fold).collect()
        };
        let (before, after) = (carried(|entry| &entry.read), carried(|entry| &entry.values));
        self.entries.retain(|entry| {
            entry.kind != Kind::Weapon
                || !before.contains(&fold(name_of(&entry.read)))
                || after.contains(&fold(name_of(&entry.values)))
        });
    }

    /// Gives a creature a name of its own where the GM has another of its name, so that neither is
    /// lost, unless the GM has asked to replace that one.
    fn settle_names(&mut self, collection: &Collection<'_>, corrections: &Corrections) {
        let (book, catalogue, mut taken) = (self.import.book, &self.catalogue, HashSet::new());
        let is_own = |name: &str| {
            Kind::ALL.iter().any(|kind| kind.is_creature() && catalogue.own(*kind, name).is_some())
        };
        let is_new_weapon =
            |entry: &&PastedEntry| entry.kind == Kind::Weapon && !entry.is_in(catalogue);
        let new_weapons = self.entries.iter().filter(is_new_weapon);
        let new_weapons: HashSet<_> =
            new_weapons.map(|entry| fold(name_of(&entry.values))).collect();
        for entry in self.entries.iter_mut().filter(|entry| entry.kind.is_creature()) {
            let (kind, name) = (entry.kind, name_of(&entry.values).to_owned());
            let is_new = |weapon| new_weapons.contains(&fold(weapon));
            let is_same = entry.is_in(catalogue)
                && !book.forms.of(kind).weapon_names(&entry.values).any(is_new);
            if is_own(&name) && !is_same {
                let is_imported = collection.is_imported(kind, &name);
                entry.replaces =
                    is_imported && corrections.replacing.contains(name_of(&entry.read));
                entry.namesake = Some(Namesake { name: name.clone(), is_imported });
            }
            let may_share = is_same || entry.replaces;
            let name = unused_name(&name, |other| {
                taken.contains(&fold(other)) || (is_own(other) && !(may_share && other == name))
            });
            taken.insert(fold(&name));
            entry.values.insert("name".to_owned(), name.into());
        }
    }

    /// The import as the sheets now show it.
    pub fn corrected(self) -> Import {
        let entries = self.entries.into_iter().map(|entry| (entry.kind, entry.values));
        let (weapons, creatures): (Vec<_>, _) =
            entries.partition(|(kind, _)| *kind == Kind::Weapon);
        let weapons = weapons.into_iter().map(|(_, values)| values).collect();
        // The GM has seen what was left out, and may have put it right since.
        Import { creatures, weapons, skipped: Vec::new(), unused: Vec::new(), ..self.import }
    }
}
