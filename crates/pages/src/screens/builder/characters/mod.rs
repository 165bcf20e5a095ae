//! My characters: the GM's own fighters, mounts, weapons and traits.

pub mod collection;
pub mod keeping;
mod list;
mod sheet;

use std::hash::{DefaultHasher, Hash, Hasher};

use destrier_encounter::Catalogue;
use destrier_engine::forms::{
    Entry, Fallback, ID, Key, KeyRole, Kind, Shape, Values, name_of, split_rating,
};
use destrier_engine::text::unused_name;
use destrier_engine::units::MORALE;
use destrier_engine::{InputError, Rulebook};
use destrier_referee::{book, books, make_horse};
use maud::html;
use serde_json::Value;

use self::collection::{Collection, EntryEdit};
pub use self::list::{TITLE, tabs};
use super::{picker, plain, trait_form};
use crate::app::App;
use crate::encounter_draft::put;
use crate::http::{Endpoint, PageError, PageResult, Reply, Request, StatusCode, link};
use crate::parts::control::PREFIX;
use crate::parts::notice;

const KINDS: [Kind; 4] = [Kind::Fighter, Kind::Mount, Kind::Weapon, Kind::Trait];

/// A request about entries of one kind, with its ruleset's catalogues.
struct EntryRequest<'a> {
    collection: Collection<'a>,
    kind: Kind,
    request: &'a Request,
}

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    Some(Endpoint::quick(match (method, path) {
        ("GET", "characters") => |app, request| Ok(list::screen(&EntryRequest::of(app, request)?)),
        ("POST", "characters") => |app, request| change(app, request).map_err(plain),
        ("POST", "characters/search") => {
            |app, request| Ok(list::found(&EntryRequest::of(app, request)?).into())
        }
        ("GET", "characters/sheet") => {
            |app, request| sheet::screen(&EntryRequest::of(app, request)?, request.need("name")?)
        }
        ("POST", "characters/sheet") => |app, request| edit(app, request).map_err(plain),
        ("GET", "characters/names") => picker::names,
        _ => return None,
    }))
}

/// Makes, copies, deletes or brings back a whole entry.
fn change(app: &App, request: &Request) -> PageResult {
    let _drafting = app.drafting();
    let mut asked = EntryRequest::of(app, request)?;
    let (collection, kind) = (&mut asked.collection, asked.kind);
    let mut values = match request.need("change")? {
        "new" => {
            let name = request.get("name").map_or_else(|| placeholder(kind), Into::into);
            starter(app, collection.book, kind, &name)?
        }
        "copy" => {
            let name = request.need("name")?;
            let mut values = collection.catalogue.find(kind, name)?.values.clone();
            values
                .retain(|key, _| key != "source" || collection.catalogue.own(kind, name).is_some());
            values
        }
        "horse" if kind == Kind::Mount => {
            let horse = make_horse((app.opening.home.host.fresh_seed)(), Some(collection.book))?;
            horse.json["entries"][collection.book.name].as_object().cloned().unwrap_or_default()
        }
        "delete" => {
            let name = request.need("name")?;
            let id = collection.delete(kind, name)?.to_string();
            let route = asked.route("/characters", &[("change", "restore"), ("id", &id)]);
            let news = html! { p { "Deleted " (name) "." } button type="button" data-post=(route) { "Undo" } };
            return Ok(html! { (list::page(&asked)) (notice::news(&news)) }.into());
        }
        "restore" => {
            collection.restore(request.need("id")?.parse().unwrap_or_default())?;
            return Ok(list::screen(&asked));
        }
        _ => return Err(InputError::new("there is no such change").into()),
    };
    let name = unused_name(name_of(&values), |name| collection.catalogue.get(kind, name).is_some());
    put(&mut values, "name", name.as_str().into());
    if kind.is_creature() {
        put(&mut values, ID.name, collection.fresh_id(kind, &name).into());
    }
    collection.add_and_set_conditions(&[(kind, values)], [])?;
    Ok(html! { a #go href=(asked.sheet_route(&name, &[("new", "yes")])) {} }.into())
}

/// Changes some keys of one entry.
fn edit(app: &App, request: &Request) -> PageResult {
    let _drafting = app.drafting();
    let mut asked = EntryRequest::of(app, request)?;
    let (kind, name) = (asked.kind, request.need("name")?);
    let entry = asked.collection.entry(kind, name)?;
    let seen = request.get("revision").and_then(|seen| seen.parse::<u64>().ok());
    if seen.is_some_and(|seen| seen != revision(entry)) {
        let why = format!(
            "{name} was changed elsewhere, so your change wasn't made. Here is the latest version of the sheet."
        );
        let error = PageError::new(StatusCode::CONFLICT, why);
        let page = html! { (sheet::page(&asked, name)?) (notice::error(&error)) };
        return Ok(Reply::Parts(error.status, page));
    }
    let name = match request.get("change") {
        Some(step @ ("undo" | "redo")) => asked.collection.undo(kind, name, step == "redo")?,
        change => {
            let mut values = typed_in(asked.collection.book, (kind, entry), change, request)?;
            if values.contains_key("name") && split_rating(entry.name()).0 != placeholder(kind) {
                let kept = asked.catalogue().character_to_keep(kind, &entry.values);
                values = kept.into_iter().chain(values).collect();
            }
            let edit = EntryEdit { kind, name: entry.name().to_owned(), values };
            if edit.values.is_empty() { edit.name } else { asked.collection.edit(edit)? }
        }
    };
    sheet::screen(&asked, &name)
}

/// What a new entry is called until the GM names it.
fn placeholder(kind: Kind) -> String {
    format!("New {}", kind.word())
}

/// Returns the keys that a request changes. A key that the GM sets is no longer marked as assumed.
fn typed_in(
    book: &Rulebook,
    (kind, entry): (Kind, &Entry),
    change: Option<&str>,
    request: &Request,
) -> Result<Values, InputError> {
    let mut values = Values::new();
    for (key, text) in request.under(PREFIX) {
        let key = book.forms.of(kind).key(key)?;
        if !is_kept(key) {
            return Err(InputError::new(format!(
                "`{}` can be set only in a fight, not on a sheet",
                key.name
            )));
        }
        values.insert(key.name.to_owned(), key.shortened(&key.typed(text)?));
    }
    if change == Some("effects") && kind == Kind::Trait {
        values.insert("effects".to_owned(), trait_form::effects_in(book, request)?);
    }
    let edited = entry.values.clone().into_iter().chain(values.clone()).collect();
    values.extend(book.forms.stale_condition(kind, &edited));
    let assumed =
        entry.values.get("assumed").and_then(Value::as_array).cloned().unwrap_or_default();
    let is_left = |key: &&Value| {
        change != Some("checked") && key.as_str().is_some_and(|key| !values.contains_key(key))
    };
    let left: Vec<_> = assumed.iter().filter(is_left).cloned().collect();
    values.retain(|key, value| entry.values.get(key).unwrap_or(&Value::Null) != value);
    if left != assumed {
        values.insert("assumed".to_owned(), left.into());
    }
    Ok(values)
}

/// Whether a key goes with a character from one fight to the next.
fn is_kept(key: &Key) -> bool {
    let is_stat = key.role == KeyRole::Figure && !matches!(key.shape, Shape::Creature);
    is_stat || key.is_condition() || key.name == "name"
}

/// Hashes an entry, so that a page can tell when anything else has changed it.
fn revision(entry: &Entry) -> u64 {
    let mut hasher = DefaultHasher::new();
    Value::from(entry.values.clone()).to_string().hash(&mut hasher);
    hasher.finish()
}

/// Returns the smallest valid entry, with the stats of a plain built-in one for the GM to correct.
pub fn starter(
    app: &App,
    book: &'static Rulebook,
    kind: Kind,
    name: &str,
) -> Result<Values, PageError> {
    let (form, embedded) = (book.forms.of(kind), app.opening.home.bare().shared_catalogue(book)?);
    let is_plain = |entry: &&Entry| !form.trimmed(&entry.values).contains_key("kind");
    let model = embedded.entries(kind).find(is_plain).filter(|_| kind != Kind::Trait);
    let is_needed = |key: &&Key| match key.fallback {
        Fallback::Required => key.role == KeyRole::Figure,
        // The GM's own characters flee by choice, so they get no morale.
        Fallback::Absent if key.name == MORALE.name => false,
        Fallback::Absent => kind == Kind::Fighter && matches!(key.shape, Shape::Number(..)),
        Fallback::Value(_) => false,
    };
    let stats = form.keys().filter(is_needed);
    let stats =
        stats.filter_map(|key| Some((key.name.to_owned(), model?.values.get(key.name)?.clone())));
    let mut values: Values = stats.collect();
    let assumed: Vec<_> = values.keys().cloned().collect();
    values.extend((!assumed.is_empty()).then(|| ("assumed".to_owned(), assumed.into())));
    values.insert("name".to_owned(), form.key("name")?.typed(name)?);
    Ok(values)
}

/// The edit that turns `old` into `new`.
pub fn difference(book: &Rulebook, kind: Kind, old: &Entry, new: &Values) -> EntryEdit {
    let keys = book.forms.of(kind).keys().filter(|key| is_kept(key) && key.name != "name");
    let changes = keys.filter_map(|key| {
        let nothing = if key.shape.is_list() { Value::Array(Vec::new()) } else { Value::Null };
        let [old, new] = [&old.values, new].map(|values| {
            let value = values.get(key.name).cloned().or_else(|| key.default_value());
            key.shortened(&value.unwrap_or_else(|| nothing.clone()))
        });
        (old != new).then(|| (key.name.to_owned(), new))
    });
    EntryEdit { kind, name: old.name().to_owned(), values: changes.collect() }
}

impl<'a> EntryRequest<'a> {
    fn of(app: &'a App, request: &'a Request) -> Result<Self, PageError> {
        let book = request.get("ruleset").map_or(Ok(books()[0]), book)?;
        let kind = KINDS
            .into_iter()
            .find(|kind| request.get("kind").is_none_or(|word| word == kind.word()));
        let kind = kind.ok_or_else(|| InputError::new("there is no such kind of entry"))?;
        Ok(Self { collection: Collection::open(app, book)?, kind, request })
    }

    fn catalogue(&self) -> &Catalogue {
        &self.collection.catalogue
    }

    fn route(&self, path: &str, fields: &[(&str, &str)]) -> String {
        self.route_for(self.kind, path, fields)
    }

    fn route_for(&self, kind: Kind, path: &str, fields: &[(&str, &str)]) -> String {
        let own = [("ruleset", self.collection.book.name), ("kind", kind.word())];
        link(path, own.iter().chain(fields).filter(|(_, value)| !value.is_empty()).copied())
    }

    /// Returns the route of the draft or the party that led here, or else that of the list.
    fn way_back(&self) -> String {
        let is_ours = |route: &&str| route.starts_with("/build?") || route.starts_with("/party?");
        let back = self.request.get("back").filter(is_ours);
        back.map_or_else(|| self.route("/characters", &[]), String::from)
    }

    /// Returns a sheet's route, which remembers the sheet, draft or party to go back to.
    fn sheet_route(&self, name: &str, fields: &[(&str, &str)]) -> String {
        let owner = ["owner", "of", "back"]
            .map(|field| (field, self.request.get(field).unwrap_or_default()));
        self.route("/characters/sheet", &[&[("name", name)], &owner[..], fields].concat())
    }
}
