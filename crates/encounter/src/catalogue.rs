//! Entries that `like`, `add` and lists of weapons can name.

mod characters;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use crate::encounter::rolls_of;
use crate::search::NameIndex;
use crate::{Document, Draft};
use destrier_engine::forms::{Entry, ID, Key, KeyRole, Kind, Shape, Values, id_of, values, weight};
use destrier_engine::text::{excerpt, fold};
use destrier_engine::traits::Glossary;
use destrier_engine::{InputError, Rulebook, Sorting, SourceText, limits};

/// Layers of entries for one ruleset. A later entry of a name stands in place of an earlier one.
#[derive(Debug, Clone)]
pub struct Catalogue {
    book: &'static Rulebook,
    stock: Vec<CatalogueItem>,
    /// Each name's index in `stock`. Clones share `settled`, and newer names are in `recent`.
    settled: Arc<HashMap<(Kind, String), usize>>,
    recent: HashMap<(Kind, String), usize>,
    /// The places in `stock` of the GM's own creatures whose files give them an `id`.
    written_ids: HashMap<(Kind, String), usize>,
    /// Rows of Critical Injuries, which have no names. No two have a roll in common.
    rows: Vec<CatalogueItem>,
    weight: usize,
    /// How many files it has been stocked from.
    layers: usize,
    /// A search index for each kind, which is built at the first search.
    indexes: [OnceLock<Arc<NameIndex>>; Kind::ALL.len()],
}

#[derive(Debug, Clone)]
struct CatalogueItem {
    kind: Kind,
    entry: Arc<Entry>,
    origin: Origin,
    layer: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Origin {
    Embedded,
    Home,
    /// It came with the encounter, so that a saved fight has to carry it.
    Carried,
}

impl CatalogueItem {
    /// What is left of a row below a `nearer` one, and above it.
    fn outside(&self, nearer: &Self) -> impl Iterator<Item = Self> {
        let [(from, to), (first, last)] =
            [self, nearer].map(|row| rolls_of(&row.entry).into_inner());
        let parts = [(from, to.min(first.saturating_sub(1))), (from.max(last + 1), to)];
        parts.into_iter().filter(|(from, to)| from <= to).map(|(from, to)| {
            let mut entry = Entry::clone(&self.entry);
            entry.values.extend(values([("from", from.into()), ("to", to.into())]));
            Self { entry: entry.into(), ..*self }
        })
    }
}

impl Catalogue {
    /// The ruleset's own catalogue.
    pub fn embedded(book: &'static Rulebook) -> Result<Self, InputError> {
        let (stock, settled, recent, written_ids, rows, indexes) = Default::default();
        Self { book, stock, settled, recent, written_ids, rows, weight: 0, layers: 0, indexes }
            .under_embedded()
    }

    /// This catalogue, with the ruleset's own entries on top.
    pub fn under_embedded(mut self) -> Result<Self, InputError> {
        let source = SourceText::new("the embedded catalogue", self.book.catalogue);
        self.stock_with(&Document::parse(&source, &[self.book])?, Origin::Embedded)?;
        Ok(self.without_criticals())
    }

    /// Drops the rows of Critical Injuries, for a fight that has its own table of them.
    #[must_use]
    pub fn without_criticals(self) -> Self {
        Self { rows: Vec::new(), ..self }
    }

    /// Carries all the GM's own rules, so that a fight plays the same on any machine.
    pub(crate) fn carry_rules(&mut self) {
        let is_own_rule =
            |stock: &&mut CatalogueItem| stock.kind.is_rule() && stock.origin == Origin::Home;
        let own = self.stock.iter_mut().chain(&mut self.rows).filter(is_own_rule);
        own.for_each(|stock| stock.origin = Origin::Carried);
    }

    pub(crate) fn own_rules(&self) -> impl Iterator<Item = (Kind, Values)> {
        let all = self.stock.iter().chain(&self.rows);
        let own = all.filter(|stock| stock.kind.is_rule() && stock.origin != Origin::Embedded);
        own.map(|stock| (stock.kind, stock.entry.values.clone()))
    }

    /// What its traits mean, in a fight with these `options`.
    pub fn glossary(&self, options: &Values) -> Result<Glossary, InputError> {
        Glossary::new(self.book, self.entries(Kind::Trait), options)
    }

    /// The traits that can do something on a bearer of this kind, the GM's own first.
    pub fn traits_for(&self, kind: Kind) -> Vec<&str> {
        let fits =
            |stock: &&CatalogueItem| stock.kind == Kind::Trait && self.suits(&stock.entry, kind);
        let mut found: Vec<_> = self.stock.iter().filter(fits).collect();
        found.order_by_key(|stock| (stock.origin == Origin::Embedded, stock.entry.name()));
        found.into_iter().map(|stock| stock.entry.name()).collect()
    }

    /// Whether a trait can do something on a bearer of this kind.
    pub fn suits(&self, entry: &Entry, kind: Kind) -> bool {
        let words = self.book.traits;
        let power = (0..).zip(words.powers).find(|(_, power)| Some(**power) == entry.text("power"));
        power.is_none_or(|(power, _)| (words.is_power_of)(power, kind))
    }

    pub fn book(&self) -> &'static Rulebook {
        self.book
    }

    /// Adds a file's entries, and gives them back whole: `like` resolved, sides and places kept.
    pub fn extend(
        &mut self,
        document: &Document,
        carried: bool,
    ) -> Result<Vec<(Kind, Entry)>, InputError> {
        self.stock_with(document, if carried { Origin::Carried } else { Origin::Home })
    }

    fn stock_with(
        &mut self,
        document: &Document,
        origin: Origin,
    ) -> Result<Vec<(Kind, Entry)>, InputError> {
        let mut whole = Vec::new();
        self.layers += 1;
        let id_owners = characters::id_owners(document);
        for (kind, entry) in document.stock.iter().chain(&document.entries) {
            let form = self.book.forms.of(*kind);
            let owner = id_of(&entry.values).and_then(|id| id_owners.get(&(*kind, id)));
            let mut entry = entry.clone();
            if owner.is_some_and(|owner| *owner != entry.name()) {
                entry.values.shift_remove(ID.name);
            }
            if let Some(Value::String(like)) = entry.values.shift_remove("like") {
                let model =
                    self.find(*kind, &like).map_err(|error| error.at(entry.spot_of("like")))?;
                // What the entry gives itself is no longer assumed.
                let mut inherited = self.inherited(*kind, model, entry.name(), origin);
                if let Some(Value::Array(assumed)) = inherited.get_mut("assumed") {
                    assumed.retain(|key| {
                        key.as_str().is_none_or(|key| !entry.values.contains_key(key))
                    });
                }
                inherited.extend(entry.values);
                entry.values = inherited;
            }
            form.require_all(&entry)?;
            self.weight += weight(&entry.values);
            if self.weight > limits::CATALOGUE_BYTES {
                let most = limits::CATALOGUE_BYTES >> 20;
                let message =
                    format!("the entries up to here take more than the limit of {most} MB");
                return Err(InputError::new(message).at(entry.spot_of("name")));
            }

            let mut stock = entry.clone();
            let is_kept = |key: &Key| {
                let is_on_sheet = key.is_condition() || key.name == ID.name;
                key.role == KeyRole::Figure || origin == Origin::Home && is_on_sheet
            };
            stock.values.retain(|name, _| name == "name" || form.key(name).is_ok_and(is_kept));
            self.insert(CatalogueItem {
                kind: *kind,
                entry: Arc::new(stock),
                origin,
                layer: self.layers,
            });
            whole.push((*kind, entry));
        }
        Ok(whole.split_off(document.stock.len()))
    }

    /// This catalogue, with the entries that `other` carries on top.
    #[must_use]
    pub fn under(mut self, other: &Self) -> Self {
        other.all_carried().for_each(|stock| self.insert(stock.clone()));
        self
    }

    /// Carries a weapon that someone has, so that its name means no other for the rest of the fight.
    pub fn keep_weapon(&mut self, values: Values) {
        self.insert(CatalogueItem {
            kind: Kind::Weapon,
            entry: Entry::new(values, None).into(),
            origin: Origin::Carried,
            layer: self.layers,
        });
    }

    fn all_carried(&self) -> impl Iterator<Item = &CatalogueItem> {
        self.stock.iter().chain(&self.rows).filter(|stock| stock.origin == Origin::Carried)
    }

    fn insert(&mut self, stock: CatalogueItem) {
        if stock.kind == Kind::Critical {
            self.rows = self.rows.iter().flat_map(|row| row.outside(&stock)).collect();
            return self.rows.push(stock);
        }
        self.indexes[stock.kind as usize].take();
        let name = (stock.kind, fold(stock.entry.name()));
        let settled = self.settled.get(&name).copied();
        let place = settled.unwrap_or_else(|| *self.recent.entry(name).or_insert(self.stock.len()));
        if let Some(id) = id_of(&stock.entry.values) {
            self.written_ids.insert((stock.kind, id.to_owned()), place);
        }
        match self.stock.get_mut(place) {
            Some(earlier) => *earlier = stock,
            None => self.stock.push(stock),
        }
    }

    fn stocked(&self, kind: Kind, name: &str) -> Option<&CatalogueItem> {
        let name = (kind, fold(name));
        self.stock.get(*self.settled.get(&name).or(self.recent.get(&name))?)
    }

    /// Makes it cheap to clone, if it has grown much.
    pub fn settle(&mut self) {
        if self.recent.len() > self.settled.len() / 8 {
            Arc::make_mut(&mut self.settled).extend(std::mem::take(&mut self.recent));
        }
    }

    pub fn has_the_traits_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|all| Vec::from_iter(all.entries(Kind::Trait)));
        let is_same = |(a, b): (&&Entry, &&Entry)| std::ptr::eq(*a, *b) || a.values == b.values;
        own.len() == others.len() && own.iter().zip(&others).all(is_same)
    }

    pub fn entries(&self, kind: Kind) -> impl Iterator<Item = &Entry> + Clone {
        self.stock
            .iter()
            .chain(&self.rows)
            .filter(move |stock| stock.kind == kind)
            .map(|stock| &*stock.entry)
    }

    /// Its rows of Critical Injuries, at a cost that doesn't grow with its other entries.
    pub fn criticals(&self) -> impl Iterator<Item = &Entry> {
        self.rows.iter().map(|row| &*row.entry)
    }

    /// What the Critical Injury of a `roll` is called, by the GM's own table where that has it.
    pub fn injury(&self, kind: Kind, roll: u64) -> Option<&str> {
        let bound = |row: &Entry, key| row.values.get(key).and_then(Value::as_u64).unwrap_or(0);
        let own =
            self.criticals().find(|row| (bound(row, "from")..=bound(row, "to")).contains(&roll));
        let name_injury = self.book.forms.name_injury?;
        Some(name_injury(kind, roll.try_into().ok()?, own.and_then(|row| row.text("text"))))
    }

    pub fn get(&self, kind: Kind, name: &str) -> Option<&Entry> {
        self.stocked(kind, name).map(|stock| &*stock.entry)
    }

    /// The entry of that name, unless it is the ruleset's own.
    pub fn own(&self, kind: Kind, name: &str) -> Option<&Entry> {
        let stock = self.stocked(kind, name)?;
        (stock.origin != Origin::Embedded).then_some(&stock.entry)
    }

    /// How many entries have a word in their names that starts with each of `query`'s, and those
    /// after the first `skipped`: the nearest file's first, and so the embedded ones last.
    pub fn search(
        &self,
        kind: Kind,
        query: &str,
        skipped: usize,
    ) -> (usize, impl Iterator<Item = &Entry> + use<'_>) {
        let index = self.indexes[kind as usize].get_or_init(|| {
            let mut all: Vec<_> =
                self.stock.iter().enumerate().filter(|(_, stock)| stock.kind == kind).collect();
            all.order_by_key(|(_, stock)| (Reverse(stock.layer), fold(stock.entry.name())));
            NameIndex::new(all.into_iter().map(|(place, stock)| (place, stock.entry.name()))).into()
        });
        let found = index.find(query);
        (found.len(), found.skip(skipped).map(|place| &*self.stock[place].entry))
    }

    pub fn find(&self, kind: Kind, name: &str) -> Result<&Entry, InputError> {
        self.get(kind, name).ok_or_else(|| {
            let message = format!(
                "no {} is called {} in the catalogue or earlier in the file",
                kind.word(),
                excerpt(name)
            );
            InputError::new(message).suggest(name, self.entries(kind).map(Entry::name))
        })
    }

    /// The entries for a list of `names`, taking first any that are among `held`.
    pub fn weapons(&self, names: &Value, held: &[Values]) -> Result<Vec<Values>, InputError> {
        let names = names.as_array().into_iter().flatten().filter_map(Value::as_str);
        let entry = |name: &str| {
            let same = |weapon: &&Values| {
                weapon.get("name").and_then(Value::as_str).map(fold) == Some(fold(name))
            };
            held.iter()
                .find(same)
                .cloned()
                .map_or_else(|| Ok(self.find(Kind::Weapon, name)?.values.clone()), Ok)
        };
        names.map(entry).collect()
    }

    /// The entries of the weapons that a creature's `entry` lists.
    pub fn weapons_of(&self, kind: Kind, entry: &Entry) -> Result<Vec<Values>, InputError> {
        let key = self.book.forms.of(kind).keys().find(|key| matches!(key.shape, Shape::Weapons));
        let Some((key, names)) = key.and_then(|key| Some((key, entry.values.get(key.name)?)))
        else {
            return Ok(Vec::new());
        };
        self.weapons(names, &[]).map_err(|error| error.at(entry.spot_of(key.name)))
    }

    /// The entries that came with the encounter, as a catalogue file.
    pub fn carried(&self) -> Draft {
        let carried = self.all_carried();
        Draft {
            entries: carried.map(|stock| (stock.kind, stock.entry.values.clone())).collect(),
            ..Draft::new(self.book)
        }
    }
}
