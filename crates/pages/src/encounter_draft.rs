//! A fight that the builder is making.

mod ground;
mod party;
mod placing;
mod sheets;
mod zones;

use std::collections::{BTreeSet, HashMap, HashSet};

use destrier_encounter::{Catalogue, Document, Draft};
use destrier_engine::forms::{Aspect, ID, Kind, Shape, Values, label_of, name_of};
use destrier_engine::text::{fold, unused_name};
use destrier_engine::{InputError, Rulebook, SourceText, limits};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::ground::keys_of_ground;
pub use self::sheets::have_same_stats;
pub use self::zones::keys_of_a_zone;
use crate::mentions;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct EncounterDraft {
    pub title: String,
    pub options: Values,
    pub field: Values,
    pub sides: Vec<DraftSide>,
    pub entries: Vec<DraftEntry>,
    /// Entries that take no part until they are added.
    #[serde(default)]
    stock: Vec<(Kind, Values)>,
    /// How many entries it has ever had, so that no id is used twice.
    pub made: u32,
}

/// A side, which may have nobody in it yet.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DraftSide {
    pub name: String,
    /// Where its first fighter starts.
    at: Option<Value>,
}

/// A whole entry, without `like`: editing one knight mustn't change the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DraftEntry {
    /// A number that stays the same while other entries come and go.
    pub id: u32,
    pub kind: Kind,
    pub values: Values,
    /// Whether it follows the sheet of one of the GM's own characters.
    #[serde(default)]
    pub is_linked: bool,
}

impl DraftEntry {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(key).and_then(Value::as_str)
    }

    pub fn name(&self) -> &str {
        self.text("name").unwrap_or_default()
    }
}

impl EncounterDraft {
    /// Makes a draft with two empty sides, named and placed as in the ruleset's starter file.
    pub fn new(book: &'static Rulebook) -> Self {
        let mut draft = Self::default();
        for (name, text) in book.fresh_options {
            let value = book.forms.options().key(name).and_then(|key| key.typed(text));
            put(&mut draft.options, name, value.unwrap_or_default());
        }
        let document = Document::parse(&SourceText::new("starter", book.starter), &[book]);
        for (_, entry) in document.iter().flat_map(|document| &document.entries) {
            if let Some(side) = entry.text("side").filter(|side| draft.side(side).is_none()) {
                draft
                    .sides
                    .push(DraftSide { name: side.to_owned(), at: entry.values.get("at").cloned() });
            }
        }
        draft
    }

    /// Makes a draft of an encounter, and adds a second side if it has only one.
    pub fn of(document: &Document, mut catalogue: Catalogue) -> Result<Self, InputError> {
        let book = document.book;
        let entries = catalogue.extend(document, true)?;
        let mut draft = Self {
            title: document.title.clone(),
            options: document.options.values.clone(),
            field: document.field.values.clone(),
            ..Self::default()
        };
        let own: HashSet<_> =
            entries.iter().map(|(kind, entry)| (*kind, fold(&label_of(&entry.values)))).collect();
        for (kind, entry) in entries {
            draft.push(kind, entry.values);
        }
        for (kind, values) in catalogue.carried().entries {
            match kind {
                _ if own.contains(&(kind, fold(&label_of(&values)))) => {}
                Kind::Fighter | Kind::Mount => draft.stock.push((kind, values)),
                _ => drop(draft.push(kind, values)),
            }
        }
        draft.add_catalogue_mounts(&catalogue)?;
        draft.take_sides(Self::new(book).sides);
        Ok(draft)
    }

    /// Gives a mount of its own to each fighter who names one straight from the catalogue.
    fn add_catalogue_mounts(&mut self, catalogue: &Catalogue) -> Result<(), InputError> {
        let stock_mount = |item: &DraftEntry| {
            let name = item.text("rides").filter(|name| self.named(name).is_none())?;
            Some((item.id, catalogue.get(Kind::Mount, name)?))
        };
        let riders: Vec<_> = self.entries.iter().filter_map(stock_mount).collect();
        for (rider, mount) in &riders {
            let mut values = catalogue.with_id(Kind::Mount, mount);
            if riders.iter().filter(|(_, other)| other.name() == mount.name()).count() > 1 {
                let name = format!("{}'s {}", self.item(*rider)?.name(), mount.name());
                put(&mut values, "name", name.into());
                values.shift_remove(ID.name);
            }
            let id = self.add(Kind::Mount, values)?;
            let name = self.item(id)?.name().into();
            put(&mut self.item_mut(*rider)?.values, "rides", name);
        }
        Ok(())
    }

    /// Lists the sides that the fighters have, and makes them up to two from the `defaults`.
    fn take_sides(&mut self, defaults: Vec<DraftSide>) {
        let first = defaults.first().map(|side| side.name.clone());
        for item in self.entries.iter_mut().filter(|item| item.kind == Kind::Fighter) {
            item.values.entry("side").or_insert(first.clone().into());
            let name = item.text("side").unwrap_or_default().to_owned();
            if self.sides.iter().all(|side| fold(&side.name) != fold(&name)) {
                self.sides.push(DraftSide { name, at: item.values.get("at").cloned() });
            }
        }
        let missing = 2_usize.saturating_sub(self.sides.len());
        for side in defaults.into_iter().take(2).skip(2 - missing) {
            let name = if self.side(&side.name).is_some() { "foes".to_owned() } else { side.name };
            self.sides.push(DraftSide { name, at: side.at });
        }
    }

    /// Returns the title, or else one made of fighters' names. Players see this, so it names nobody
    /// who is hidden.
    pub fn heading(&self) -> String {
        let first =
            |side| self.fighters_of(side).find(|it| !self.is_hidden(it)).map(DraftEntry::name);
        let leaders: Vec<_> = self.sides.iter().filter_map(|side| first(&side.name)).collect();
        match &leaders[..] {
            _ if !self.title.is_empty() => self.title.clone(),
            [] => "A new fight".to_owned(),
            leaders => leaders.iter().take(3).copied().collect::<Vec<_>>().join(" against "),
        }
    }

    pub fn contents(&self, book: &'static Rulebook) -> Draft {
        Draft {
            title: self.title.clone(),
            options: self.options.clone(),
            field: self.field.clone(),
            entries: self.entries.iter().map(|item| (item.kind, item.values.clone())).collect(),
            stock: self.stock.clone(),
            ..Draft::new(book)
        }
    }

    pub fn item(&self, id: u32) -> Result<&DraftEntry, InputError> {
        self.entries.iter().find(|item| item.id == id).ok_or_else(gone)
    }

    pub fn named(&self, name: &str) -> Option<&DraftEntry> {
        self.creatures().find(|item| fold(item.name()) == fold(name))
    }

    pub fn creatures(&self) -> impl Iterator<Item = &DraftEntry> {
        self.entries.iter().filter(|item| item.kind.is_creature())
    }

    /// Returns the names of all the weapons that the creatures have.
    pub fn weapon_names(&self, book: &Rulebook) -> BTreeSet<String> {
        let lists =
            self.creatures().map(|item| book.forms.of(item.kind).weapon_names(&item.values));
        lists.flatten().map(str::to_owned).collect()
    }

    pub fn traits(&self) -> impl Iterator<Item = &DraftEntry> {
        self.entries.iter().filter(|item| item.kind == Kind::Trait)
    }

    /// Puts a trait in the place of an entry, or with no `id` adds it.
    pub fn define(
        &mut self,
        book: &Rulebook,
        id: Option<u32>,
        values: Values,
    ) -> Result<(), InputError> {
        let name = name_of(&values);
        if self.traits().any(|other| Some(other.id) != id && fold(other.name()) == fold(name)) {
            return Err(InputError::new(format!("there is already a trait called {name}")));
        }
        let Some(id) = id else { return self.add(Kind::Trait, values).map(drop) };
        let (old, new) = (self.item(id)?.name().to_owned(), name.to_owned());
        self.item_mut(id)?.values = values;
        self.rename_mentions(book, Kind::Trait, &old, &new);
        Ok(())
    }

    /// Renames a weapon or a trait wherever it is mentioned. If the draft has its own entry with
    /// the old name, the mentions mean that entry, and nothing changes.
    pub fn rename_mentions(&mut self, book: &Rulebook, kind: Kind, old: &str, new: &str) {
        if self.entries.iter().any(|item| item.kind == kind && fold(item.name()) == fold(old)) {
            return;
        }
        let entries = self.entries.iter_mut().map(|item| (item.kind, &mut item.values));
        for (of, values) in entries.chain(self.stock.iter_mut().map(|(of, values)| (*of, values))) {
            mentions::rename(book.forms.of(of), values, kind, old, new);
        }
        mentions::rename(book.forms.options(), &mut self.options, kind, old, new);
    }

    pub fn fighters_of<'a>(&'a self, side: &'a str) -> impl Iterator<Item = &'a DraftEntry> {
        self.entries.iter().filter(move |item| item.text("side").map(fold) == Some(fold(side)))
    }

    pub fn mount_of(&self, rider: &DraftEntry) -> Option<&DraftEntry> {
        self.named(rider.text("rides")?).filter(|mount| mount.kind == Kind::Mount)
    }

    pub fn rider_of(&self, mount: &DraftEntry) -> Option<&DraftEntry> {
        self.entries.iter().find(|item| item.text("rides").map(fold) == Some(fold(mount.name())))
    }

    pub fn add_side(&mut self) {
        let name = unused_name("others", |name| self.side(name).is_some());
        self.sides.push(DraftSide { name, at: None });
    }

    pub fn rename_side(&mut self, book: &Rulebook, old: &str, new: &str) -> Result<(), InputError> {
        let new = book.forms.of(Kind::Fighter).key("side")?.typed(new)?;
        let name = new.as_str().unwrap_or_default();
        if fold(name) != fold(old) && self.side(name).is_some() {
            return Err(InputError::new(format!("there is already a side called {name}")));
        }
        let known = self.sides.iter_mut().find(|known| known.name == old).ok_or_else(gone)?;
        name.clone_into(&mut known.name);
        let sides = self.entries.iter_mut().filter_map(|item| item.values.get_mut("side"));
        sides
            .filter(|side| side.as_str().map(fold) == Some(fold(old)))
            .for_each(|side| *side = new.clone());
        let new_name = |side: &str| if fold(side) == fold(old) { name } else { side }.to_owned();
        mentions::rename_sides(book.forms.options(), &mut self.options, new_name);
        Ok(())
    }

    /// Adds a fighter from the catalogue, who starts beside the last of the side, and is hidden if
    /// they all are.
    pub fn enlist(
        &mut self,
        catalogue: &Catalogue,
        entry: &str,
        side: &str,
    ) -> Result<(), InputError> {
        let (at, side) = (self.place_for(side)?, self.side(side).ok_or_else(gone)?.name.clone());
        let is_an_ambush = self.is_an_ambush(&side);
        let id = self.add_from(catalogue, Kind::Fighter, entry)?;
        let values = &mut self.item_mut(id)?.values;
        put(values, "side", side.into());
        put(values, "at", at.unwrap_or_default());
        self.hide(id, is_an_ambush)
    }

    /// Where the next to join a side starts.
    fn place_for(&self, side: &str) -> Result<Option<Value>, InputError> {
        let known = self.side(side).ok_or_else(gone)?;
        Ok(match self.fighters_of(side).last() {
            Some(friend) => friend.values.get("at").cloned(),
            // A field of named zones may not have the example's places.
            None => known.at.clone().filter(|_| self.zones().is_empty()),
        })
    }

    /// Seats a fighter on a mount from the catalogue, or on foot if there is no `entry`. If one of
    /// the GM's own horses is in the fight already and has no other rider, that horse is used.
    pub fn remount(
        &mut self,
        catalogue: &Catalogue,
        rider: u32,
        entry: Option<&str>,
    ) -> Result<(), InputError> {
        let own = entry.and_then(|entry| catalogue.character_id(Kind::Mount, entry));
        let is_free =
            |mount: &&DraftEntry| self.rider_of(mount).is_none_or(|other| other.id == rider);
        if let Some(mount) = own.and_then(|own| self.character(Kind::Mount, &own)).filter(is_free) {
            return self.swap_mount(catalogue.book(), rider, mount.id);
        }
        if let Some(old) = self.mount_of(self.item(rider)?).map(|mount| mount.id) {
            self.remove(catalogue.book(), old)?;
        }
        let mount = entry.map(|entry| self.add_from(catalogue, Kind::Mount, entry)).transpose()?;
        self.seat(rider, mount)
    }

    /// Seats a fighter on a mount that is in the fight. Whoever was on that gets the fighter's old
    /// mount, which otherwise leaves the fight.
    pub fn swap_mount(
        &mut self,
        book: &Rulebook,
        rider: u32,
        mount: u32,
    ) -> Result<(), InputError> {
        let item =
            Some(self.item(mount)?).filter(|item| item.kind == Kind::Mount).ok_or_else(gone)?;
        let other = self.rider_of(item).map(|other| other.id);
        let old = self.mount_of(self.item(rider)?).map(|old| old.id);
        match (other, old) {
            (Some(other), _) => self.seat(other, old)?,
            (None, Some(old)) => self.remove(book, old)?,
            (None, None) => {}
        }
        self.seat(rider, Some(mount))
    }

    fn seat(&mut self, rider: u32, mount: Option<u32>) -> Result<(), InputError> {
        let mut name = Value::Null;
        if let Some(mount) = mount {
            // A ridden mount is where its rider is.
            let mount = self.item_mut(mount)?;
            mount.values.shift_remove("at");
            name = mount.name().into();
            self.item_mut(rider)?.values.shift_remove("aboard");
        }
        put(&mut self.item_mut(rider)?.values, "rides", name);
        Ok(())
    }

    /// Adds another creature like it, on a mount of its own.
    pub fn copy(&mut self, id: u32) -> Result<(), InputError> {
        let another = |item: &DraftEntry| {
            let mut values = item.values.clone();
            values.shift_remove(ID.name);
            values
        };
        let item = self.item(id)?;
        let (kind, mut values) = (item.kind, another(item));
        if let Some(mount) = self.mount_of(item).map(another) {
            let mount = self.add(Kind::Mount, mount)?;
            values.insert("rides".to_owned(), self.item(mount)?.name().into());
        }
        self.add(kind, values).map(drop)
    }

    /// Takes out an entry, its mount, and every mention of them.
    pub fn remove(&mut self, book: &Rulebook, id: u32) -> Result<(), InputError> {
        let item = self.item(id)?;
        let leaving = [Some(item), self.mount_of(item)].into_iter().flatten();
        let leaving: Vec<_> =
            leaving.map(|item| (item.id, item.kind, item.name().to_owned())).collect();
        for (id, kind, name) in leaving {
            self.entries.retain(|item| item.id != id);
            if kind.is_creature() {
                self.repoint(book, &name, &Value::Null);
            }
        }
        Ok(())
    }

    pub fn weapon(&self, name: &str) -> Option<&DraftEntry> {
        self.entries
            .iter()
            .find(|item| item.kind == Kind::Weapon && fold(item.name()) == fold(name))
    }

    /// The fight's own entry for a weapon, made from `values` if it has none yet.
    pub fn own_weapon(&mut self, values: Values) -> u32 {
        let own = self.weapon(name_of(&values)).map(|item| item.id);
        own.unwrap_or_else(|| self.push(Kind::Weapon, values))
    }

    pub fn edit(
        &mut self,
        catalogue: &Catalogue,
        id: u32,
        key: &str,
        text: &str,
    ) -> Result<(), InputError> {
        let (book, item) = (catalogue.book(), self.item(id)?);
        let (key, old) = (book.forms.of(item.kind).key(key)?, item.name().to_owned());
        let (value, has_sheet) = (key.typed(text)?, item.sheet(catalogue).is_some());
        if key.name == ID.name || key.aspect != Aspect::Placing && item.is_linked && has_sheet {
            return Err(InputError::new(format!("that is on {old}'s sheet, so change it there")));
        }
        match (key.name, value.as_str()) {
            ("name", Some(name)) if self.named(name).is_some_and(|other| other.id != id) => {
                return Err(InputError::new(format!("there is already someone called {name}")));
            }
            ("name", _) => self.repoint(book, &old, &value),
            ("side", Some(side)) if self.side(side).is_none() => {
                self.sides.push(DraftSide { name: side.to_owned(), at: None });
            }
            _ => {}
        }
        let DraftEntry { kind, values, is_linked, .. } = self.item_mut(id)?;
        // A creature whose sheet was deleted is unlinked, so that this change survives if the sheet
        // comes back.
        *is_linked &= key.aspect == Aspect::Placing;
        // A renamed creature is no longer the character on its sheet.
        if key.name == "name" && has_sheet {
            values.shift_remove(ID.name);
        }
        if key.name == "name" && value != old {
            values.extend(catalogue.character_to_keep(*kind, values));
        }
        put(values, key.name, value);
        if let Some(Value::Array(assumed)) = values.get_mut("assumed") {
            assumed.retain(|assumed| assumed != key.name);
        }
        self.gather_crews();
        Ok(())
    }

    /// Puts each crew member where the mount's rider is.
    fn gather_crews(&mut self) {
        let ridden =
            |item: &DraftEntry| Some((fold(item.text("rides")?), item.values.get("at").cloned()));
        let places: HashMap<_, _> = self.entries.iter().filter_map(ridden).collect();
        for item in &mut self.entries {
            if let Some(at) = item.text("aboard").and_then(|mount| places.get(&fold(mount))) {
                put(&mut item.values, "at", at.clone().unwrap_or_default());
            }
        }
    }

    fn add(&mut self, kind: Kind, mut values: Values) -> Result<u32, InputError> {
        if kind.is_creature() && self.creatures().count() >= limits::CREATURES {
            return Err(InputError::new(format!(
                "a fight holds at most {} creatures",
                limits::CREATURES
            )));
        }
        if kind.is_creature() && self.named(name_of(&values)).is_some() {
            let stem = name_of(&values).trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
            let name = unused_name(stem, |name| name.is_empty() || self.named(name).is_some());
            values.insert("name".to_owned(), name.into());
        }
        Ok(self.push(kind, values))
    }

    fn push(&mut self, kind: Kind, values: Values) -> u32 {
        self.made = self.made.wrapping_add(1);
        self.entries.push(DraftEntry { id: self.made, kind, values, is_linked: false });
        self.made
    }

    /// Sets every key that names the creature `old` to `new`.
    fn repoint(&mut self, book: &Rulebook, old: &str, new: &Value) {
        for item in &mut self.entries {
            for key in book.forms.of(item.kind).keys() {
                if matches!(key.shape, Shape::Creature)
                    && item.text(key.name).map(fold) == Some(fold(old))
                {
                    put(&mut item.values, key.name, new.clone());
                }
            }
        }
    }

    fn side(&self, side: &str) -> Option<&DraftSide> {
        self.sides.iter().find(|known| fold(&known.name) == fold(side))
    }

    fn item_mut(&mut self, id: u32) -> Result<&mut DraftEntry, InputError> {
        self.entries.iter_mut().find(|item| item.id == id).ok_or_else(gone)
    }
}

/// Sets a key, or for null takes it out.
pub fn put(values: &mut Values, key: &str, value: Value) {
    match value {
        Value::Null => values.shift_remove(key),
        value => values.insert(key.to_owned(), value),
    };
}

fn gone() -> InputError {
    InputError::new("that is no longer in the fight; reload the page")
}
