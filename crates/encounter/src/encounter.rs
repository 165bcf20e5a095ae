//! A file as it was written, and the encounter that it makes with a catalogue.

mod own_files;

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;

use crate::{BattleMap, Catalogue, Draft, Picture};
use destrier_engine::forms::{
    Entry, INLINE_PICTURE, Kind, Node, PICTURE, PICTURE_YARDS, Pair, Raw, Shape, Values, name_of,
};
use destrier_engine::text::{excerpt, fold, keyword, listed};
use destrier_engine::{InputError, KeyError, Recruit, Rulebook, Sorting, SourceText, Spot, limits};

pub use own_files::Filed;

const SETTINGS: [&str; 6] = ["ruleset", "title", "catalogues", "options", "field", GROUND];
/// The key of the field that a file writes as tables of its own.
pub const GROUND: &str = "ground";
/// The table of entries that take no part until they are added.
pub(crate) const STOCK: &str = "catalogue";

/// An encounter or a catalogue with every key checked, but no name looked up yet.
#[derive(Debug, Clone)]
pub struct Document {
    pub book: &'static Rulebook,
    pub title: String,
    /// The catalogue files that it lists, as written.
    pub catalogues: Vec<(String, Option<Spot>)>,
    pub options: Entry,
    pub field: Entry,
    /// The picture that the file itself holds. The field has only its name.
    pub picture: Option<Picture>,
    /// Weapons, then mounts, then fighters, then rules.
    pub entries: Vec<(Kind, Entry)>,
    /// The entries under `[catalogue]`, which take no part until they are added.
    pub(crate) stock: Vec<(Kind, Entry)>,
    spot: Option<Spot>,
}

impl Document {
    /// Reads TOML or JSON for one of `books`.
    pub fn parse(
        source: &Arc<SourceText>,
        books: &[&'static Rulebook],
    ) -> Result<Self, InputError> {
        Self::read(&Node::parse(source)?, books)?.within_the_limit()
    }

    pub fn from_json(value: &Value, books: &[&'static Rulebook]) -> Result<Self, InputError> {
        Self::read(&Node::of(value), books)?.within_the_limit()
    }

    fn read(root: &Node, books: &[&'static Rulebook]) -> Result<Self, InputError> {
        let pairs = match &root.raw {
            Raw::Table(pairs) if !pairs.is_empty() => pairs,
            _ => {
                return Err(
                    root.error("the file is empty; `destrier new` writes one to start from")
                );
            }
        };
        let mut document = Self {
            book: rulebook(root, pairs, books)?,
            title: String::new(),
            catalogues: Vec::new(),
            options: Entry::default(),
            field: Entry::default(),
            picture: None,
            entries: Vec::new(),
            stock: Vec::new(),
            spot: root.spot.clone(),
        };
        for pair in pairs.iter().filter(|pair| !matches!(pair.value.raw, Raw::Null)) {
            document.read_pair(pair)?;
        }
        let field = take_picture(&field(document.book, pairs)?, &mut document.picture)?;
        document.field = document.book.forms.field().read(&field)?;
        put_in_order(&mut document.entries)?;
        put_in_order(&mut document.stock)?;
        Ok(document)
    }

    fn read_pair(&mut self, pair: &Pair) -> Result<(), InputError> {
        let (Pair { key, value, .. }, forms) = (pair, &self.book.forms);
        let text = |node| {
            Shape::Text.check(key, node).map(|text| text.as_str().unwrap_or_default().to_owned())
        };
        let items = items(value);
        match keyword(key).as_str() {
            "ruleset" | "$schema" | "field" | GROUND => {}
            "title" => self.title = text(value)?,
            "options" => self.options = forms.options().read(value)?,
            "catalogues" if items.len() > limits::CATALOGUES => {
                return Err(
                    value.error(format!("a file lists at most {} catalogues", limits::CATALOGUES))
                );
            }
            "catalogues" => {
                self.catalogues = items
                    .iter()
                    .map(|item| Ok((text(item)?, item.spot.clone())))
                    .collect::<Result<_, InputError>>()?;
            }
            STOCK if let Raw::Table(pairs) = &value.raw => {
                for pair in pairs {
                    self.stock.extend(entries(self.book, pair, &[])?);
                }
            }
            _ => self.entries.extend(entries(self.book, pair, &SETTINGS)?),
        }
        Ok(())
    }

    /// Checks the number of creatures before `like` is resolved, which takes far more memory.
    fn within_the_limit(self) -> Result<Self, InputError> {
        let mut creatures = self.entries.iter().filter(|(kind, _)| kind.is_creature());
        match creatures.nth(limits::CREATURES).filter(|_| !self.is_catalogue()) {
            Some((_, entry)) => {
                let message = format!("a fight holds at most {} creatures", limits::CREATURES);
                Err(entry.error(KeyError::new("name", message)))
            }
            None => Ok(self),
        }
    }

    /// Whether it only stocks entries: nobody in it has a side, a place or a mount.
    pub fn is_catalogue(&self) -> bool {
        !self.entries.is_empty() && self.first_placing().is_none()
    }

    /// Whether it was read from the very text of one of its ruleset's examples.
    pub fn is_example(&self) -> bool {
        let text = self.spot.as_ref().map(|spot| &*spot.source.text);
        self.book.examples.iter().any(|example| Some(example.text) == text)
    }

    /// The first entry that is placed in a fight, and the key that places it.
    fn first_placing(&self) -> Option<(&Entry, &'static str)> {
        self.entries.iter().find_map(|(_, entry)| {
            let key =
                ["side", "at", "rides"].into_iter().find(|key| entry.values.contains_key(*key));
            Some((entry, key?))
        })
    }
}

/// The table `field`, with a name in the place of any picture that it holds as a `data:` URL.
fn take_picture(field: &Node, picture: &mut Option<Picture>) -> Result<Node, InputError> {
    let mut field = field.clone();
    let Raw::Table(pairs) = &mut field.raw else { return Ok(field) };
    for Pair { value, .. } in pairs.iter_mut().filter(|pair| keyword(&pair.key) == PICTURE.name) {
        if let Raw::Text(text) = &mut value.raw
            && text.starts_with(INLINE_PICTURE)
        {
            let held =
                Picture::from_data_url(text).map_err(|error| error.at(value.spot.clone()))?;
            *text = picture.insert(held).name().to_owned();
        }
    }
    Ok(field)
}

/// The table `[field]`, with `[[ground]]` as one of its keys.
fn field(book: &Rulebook, pairs: &[Pair]) -> Result<Node, InputError> {
    let given = |name: &str| {
        let mut pairs = pairs.iter().filter(|pair| !matches!(pair.value.raw, Raw::Null));
        pairs.rfind(|pair| keyword(&pair.key) == name)
    };
    let empty = Node { raw: Raw::Table(Vec::new()), spot: None };
    let mut field = given("field").map_or(empty, |pair| pair.value.clone());
    if let (Some(ground), Raw::Table(keys)) = (given(GROUND), &mut field.raw) {
        if book.forms.field().key(GROUND).is_err() {
            let message = format!("{} has no `[[ground]]`; its `[field]` is zones", book.title);
            return Err(InputError::new(message).at(ground.spot.clone()));
        }
        keys.push(ground.clone());
    }
    Ok(field)
}

fn items(value: &Node) -> &[Node] {
    match &value.raw {
        Raw::List(items) => items,
        _ => std::slice::from_ref(value),
    }
}

/// Reads the entries under a key. `others` are the other keys to suggest if it is mistyped.
fn entries(
    book: &Rulebook,
    pair: &Pair,
    others: &[&'static str],
) -> Result<Vec<(Kind, Entry)>, InputError> {
    let Pair { key, spot, value } = pair;
    let kind = book.forms.kinds().find(|kind| kind.word() == keyword(key)).ok_or_else(|| {
        InputError::new(format!("{} isn't a key of the file", excerpt(key)))
            .suggest(key, others.iter().copied().chain(book.forms.kinds().map(Kind::word)))
            .at(spot.clone())
    })?;
    let entry = |item| match book.forms.of(kind).read(item)? {
        entry if kind == Kind::Critical => {
            book.forms.of(kind).require_all(&entry).map(|()| (kind, entry))
        }
        entry if entry.text("name").is_some() => Ok((kind, entry)),
        _ => Err(item.error(format!("this {} needs a `name`", kind.word()))),
    };
    items(value).iter().map(entry).collect()
}

fn put_in_order(entries: &mut [(Kind, Entry)]) -> Result<(), InputError> {
    entries.order_by_key(|(kind, _)| *kind as u8);
    let mut names = HashSet::new();
    let (rows, named): (Vec<_>, Vec<_>) =
        entries.iter().partition(|(kind, _)| *kind == Kind::Critical);
    must_not_overlap(rows.into_iter().map(|(_, row)| row))?;
    let twin = named.into_iter().find(|(kind, entry)| !names.insert((*kind, fold(entry.name()))));
    twin.map_or(Ok(()), |(kind, entry)| {
        let message = format!("there is already a {} called {}", kind.word(), entry.name());
        Err(entry.error(KeyError::new("name", message)))
    })
}

/// The rolls that a row of Critical Injuries covers.
pub(crate) fn rolls_of(row: &Entry) -> std::ops::RangeInclusive<u64> {
    let end = |key| row.values.get(key).and_then(Value::as_u64).unwrap_or(0);
    end("from")..=end("to")
}

fn must_not_overlap<'a>(rows: impl Iterator<Item = &'a Entry>) -> Result<(), InputError> {
    let mut covered = HashSet::new();
    for row in rows {
        if rolls_of(row).is_empty() {
            return Err(row.error(KeyError::new("to", "`to` is lower than `from`")));
        }
        if let Some(roll) = rolls_of(row).find(|roll| !covered.insert(*roll)) {
            return Err(
                row.error(KeyError::new("from", format!("an earlier row has the roll {roll} too")))
            );
        }
    }
    Ok(())
}

fn rulebook(
    root: &Node,
    pairs: &[Pair],
    books: &[&'static Rulebook],
) -> Result<&'static Rulebook, InputError> {
    let names = || books.iter().map(|book| book.name);
    let Some(Pair { value, .. }) = pairs.iter().find(|pair| keyword(&pair.key) == "ruleset") else {
        let choices = listed(names().map(|name| format!("`ruleset = \"{name}\"`")), "or");
        return Err(
            match pairs
                .iter()
                .find(|pair| destrier_engine::text::closest(&pair.key, ["ruleset"]).is_some())
            {
                Some(slip) => {
                    InputError::new(format!("{} isn't a key of the file", excerpt(&slip.key)))
                        .suggest(&slip.key, ["ruleset"])
                        .at(slip.spot.clone())
                }
                None => root.error(format!("the file must begin with {choices}")),
            },
        );
    };
    let name = Shape::Name.check("ruleset", value)?;
    let name = name.as_str().unwrap_or_default();
    let book = books.iter().find(|book| keyword(book.name) == keyword(name));
    book.copied().ok_or_else(|| {
        value.error(format!("the ruleset can't be {}", excerpt(name))).suggest(name, names())
    })
}

/// A document with its names looked up.
#[derive(Debug, Clone)]
pub struct Encounter {
    pub title: String,
    pub options: Entry,
    pub field: Entry,
    /// The picture that the field names, once that has been found.
    pub picture: Option<Picture>,
    /// Mounts, then fighters, with `like` resolved.
    pub creatures: Vec<(Kind, Entry)>,
    /// The catalogue that it was given, with its own entries on top.
    pub catalogue: Catalogue,
    spot: Option<Spot>,
}

impl Encounter {
    pub fn new(document: &Document, mut catalogue: Catalogue) -> Result<Self, InputError> {
        let mut creatures = catalogue.extend(document, true)?;
        creatures.retain(|(kind, _)| kind.is_creature());
        catalogue.carry_rules();
        let Document { title, options, field, spot, .. } = document;
        Ok(Self {
            title: title.clone(),
            options: options.clone(),
            field: field.clone(),
            picture: None,
            creatures,
            catalogue,
            spot: spot.clone(),
        })
    }

    /// Sets the map's picture. A width that the encounter already gives is kept.
    pub fn lay(&mut self, BattleMap { picture, yards }: BattleMap) {
        let field = &mut self.field.values;
        field.insert(PICTURE.name.to_owned(), picture.name().into());
        if let Some(yards) = yards {
            field.entry(PICTURE_YARDS.name).or_insert(yards.into());
        }
        self.picture = Some(picture);
    }

    pub fn book(&self) -> &'static Rulebook {
        self.catalogue.book()
    }

    pub(crate) fn recruits(&self) -> Result<Vec<Recruit>, InputError> {
        if self.creatures.iter().all(|(kind, _)| *kind != Kind::Fighter) {
            return Err(
                InputError::new("there is no `[[fighter]]` in the file").at(self.spot.clone())
            );
        }
        self.catalogue.recruits(&self.creatures)
    }

    /// A draft of `entries`, with this encounter's title, options and field.
    pub fn draft(&self, entries: Vec<(Kind, Values)>) -> Draft {
        let (options, field) = (self.options.values.clone(), self.field.values.clone());
        Draft { title: self.title.clone(), options, field, entries, ..Draft::new(self.book()) }
    }

    /// Like `draft`, but with whatever else its own catalogues had, so that it needs no other file.
    pub fn standalone_draft(&self, mut entries: Vec<(Kind, Values)>) -> Draft {
        let cast = self.creatures.iter().map(|(kind, entry)| (kind, &entry.values));
        let known = entries.iter().map(|(kind, values)| (kind, values)).chain(cast);
        let known: HashSet<_> =
            known.map(|(kind, values)| (*kind, fold(name_of(values)))).collect();
        let mut stock = self.catalogue.carried().entries;
        stock.retain(|(kind, values)| !known.contains(&(*kind, fold(name_of(values)))));
        entries.extend(stock.extract_if(.., |(kind, _)| kind.is_rule()));
        Draft { stock, ..self.draft(entries) }
            .with_weapons_from(&self.catalogue)
            .with_picture(self.picture.as_ref())
    }
}
