//! Searching the catalogue. The GM's own entries come first, each with a summary of its stats.

use destrier_encounter::Catalogue;
use destrier_engine::forms::{Entry, Form, Kind, Shape};
use destrier_engine::text::{listed, searchable};
use destrier_engine::{InputError, Rulebook};
use destrier_referee::book;
use maud::{Markup, html};

use super::Builder;
use super::wording::{glance, glance_with_condition};
use crate::app::App;
use crate::encounter_draft::keys_of_ground;
use crate::http::{PageResult, Request, link};
use crate::parts::frame;

const MOST_LISTED: usize = 60;
const MOST_SUGGESTED: usize = 40;

/// Opens the picker for a side's new fighter, or for a mount if the request names its rider.
pub fn dialog(app: &App, request: &Request) -> PageResult {
    let builder = Builder::open(app, request)?;
    let which = ["side", "entry"].map(|field| (field, request.get(field).unwrap_or_default()));
    let (route, kind) = (builder.route("/build/pick", &which), wanted(request));
    let on_foot = builder.route("/build", &[("change", "edit"), which[1], ("mount", "")]);
    let on_foot = html! { @if kind == Kind::Mount { button type="button" data-post=(on_foot) { "On foot" } } };
    Ok(frame(builder.book, kind, &route, &found(app, &builder, request), &on_foot).into())
}

/// The dialog for picking a fighter or a mount, whose search posts to `route`.
pub fn frame(book: &Rulebook, kind: Kind, route: &str, found: &Markup, actions: &Markup) -> Markup {
    let body = html! {
        form role="search" action=(route) method="post" data-slow {
            input type="search" name="q" aria-label="Search by name" placeholder="Search by name" autocomplete="off" data-preview=(route);
        }
        (found)
        div.actions.pinned {
            (actions)
            a.button href=(link("/characters", [("ruleset", book.name), ("kind", kind.word())])) { "My characters" }
        }
    };
    frame::dialog(if kind == Kind::Mount { "Pick a mount" } else { "Add a fighter" }, &body)
}

pub fn search(app: &App, request: &Request) -> PageResult {
    Ok(found(app, &Builder::open(app, request)?, request).into())
}

fn wanted(request: &Request) -> Kind {
    if request.get("entry").is_some() { Kind::Mount } else { Kind::Fighter }
}

/// Parties come before single fighters, and the fight's own mounts before those of the catalogue.
fn found(app: &App, builder: &Builder, request: &Request) -> Markup {
    let Builder { catalogue, draft, .. } = builder;
    let [rider, side, query] =
        ["entry", "side", "q"].map(|field| request.get(field).unwrap_or_default());
    let (kind, mut nearest) = (wanted(request), Vec::new());
    if kind == Kind::Mount {
        for mount in draft.creatures().filter(|item| item.kind == Kind::Mount) {
            let about = match draft.rider_of(mount) {
                None => "Loose".to_owned(),
                // A copy of a catalogue's mount isn't offered for a swap, as the catalogue offers
                // it already.
                Some(other) if other.id.to_string() == rider || !mount.is_linked => continue,
                Some(other) => format!("Swap with {}", other.name()),
            };
            let change = [("change", "ride"), ("entry", rider), ("horse", &mount.id.to_string())];
            nearest.push((mount.name().to_owned(), about, builder.route("/build", &change)));
        }
    } else {
        for party in builder.parties(app) {
            let about =
                listed(draft.lacking(catalogue, &party).iter().map(|(_, name)| name), "and");
            let change = [("change", "party"), ("side", side), ("party", &party.key)];
            nearest.push((party.name.clone(), about, builder.route("/build", &change)));
        }
    }
    nearest.retain(|(name, ..)| searchable(name).contains(&searchable(query)));
    let title = if kind == Kind::Mount { "In this fight" } else { "Parties" };
    let nearest = html! { @if !nearest.is_empty() {
        section aria-label=(title) {
            h3 { (title) }
            ul.listing { @for (name, about, route) in nearest { li {
                button.listed type="button" data-post=(route) { b { (name) } " " span { (about) } }
            } } }
        }
    } };
    entries(catalogue, kind, request, &nearest, |name| {
        let change = match kind {
            Kind::Mount => [("change", "edit"), ("entry", rider), ("mount", name)],
            _ => [("change", "enlist"), ("side", side), ("fighter", name)],
        };
        builder.route("/build", &change)
    })
}

/// Lists the entries that match a request's search, below `first`. Tapping one posts to the `route`
/// for its name.
pub fn entries(
    catalogue: &Catalogue,
    kind: Kind,
    request: &Request,
    first: &Markup,
    route: impl Fn(&str) -> String,
) -> Markup {
    let (count, entries) = catalogue.search(kind, request.get("q").unwrap_or_default(), 0);
    let row = |entry: &Entry, _| {
        html! {
            button.listed type="button" data-post=(route(entry.name())) {
                b { (entry.name()) } " " (glance_with_condition(catalogue, kind, &entry.values))
            }
        }
    };
    html! {
        div #findings .found {
            (first)
            (own_then_built_in(catalogue, kind, entries.take(MOST_LISTED), row))
            @if count == 0 && first.0.is_empty() { p.blank { "No name matches your search." } }
            @if count > MOST_LISTED { p.small-print { "And " (count - MOST_LISTED) " more: search to find them." } }
        }
    }
}

/// Lists the GM's own entries, and then the built-in ones. `row` is told whether its entry is the
/// GM's own.
pub fn own_then_built_in<'a>(
    catalogue: &Catalogue,
    kind: Kind,
    entries: impl Iterator<Item = &'a Entry>,
    row: impl Fn(&Entry, bool) -> Markup,
) -> Markup {
    let (own, built_in): (Vec<_>, Vec<_>) =
        entries.partition(|entry| catalogue.own(kind, entry.name()).is_some());
    html! {
        @for (title, is_own, entries) in [("Yours", true, own), ("Built in", false, built_in)] {
            @if !entries.is_empty() {
                section aria-label=(title) {
                    h3 { (title) }
                    ul.listing { @for entry in entries { li { (row(entry, is_own)) } } }
                }
            }
        }
    }
}

/// Suggests names for a row of a key's list, from the open fight or from a draft and the catalogue.
pub fn names(app: &App, request: &Request) -> PageResult {
    if request.get("fight").is_some() {
        return app.with(|open| suggestions(&open.game.encounter().catalogue, &[], request));
    }
    if request.get("draft").is_some() {
        let Builder { catalogue, draft, .. } = Builder::open(app, request)?;
        let weapons = draft.entries.iter().filter(|item| item.kind == Kind::Weapon);
        let weapons: Vec<_> = weapons.map(|item| Entry::new(item.values.clone(), None)).collect();
        return suggestions(&catalogue, &weapons, request);
    }
    suggestions(&*app.opening.home.shared_catalogue(book(request.need("ruleset")?)?)?, &[], request)
}

fn suggestions(catalogue: &Catalogue, weapons: &[Entry], request: &Request) -> PageResult {
    let (book, name) = (catalogue.book(), request.need("key")?);
    let query = request.get("q").unwrap_or_default();
    let ground = Form::plain("ground", keys_of_ground(book));
    let keys = Kind::ALL.map(|kind| (kind, book.forms.of(kind))).into_iter();
    let mut keys = keys
        .chain([book.forms.options(), book.forms.field(), ground].map(|it| (Kind::Fighter, it)));
    let found = keys.find_map(|(kind, form)| Some((kind, form.key(name).ok()?)));
    let (bearer, key) = found.ok_or_else(|| InputError::new("there is no such list"))?;

    let matches = |name: &str| searchable(name).contains(&searchable(query));
    let bare = |name: &str| (name.to_owned(), Markup::default());
    let told = |kind, entry: &Entry| (entry.name().to_owned(), glance(book, kind, &entry.values));
    let mut all: Vec<_> = request.all("also").filter(|name| matches(name)).map(bare).collect();
    match key.shape {
        Shape::Labels(names) => {
            all.extend(names.known.iter().copied().filter(|name| matches(name)).map(bare));
        }
        Shape::Weapons => {
            let own = weapons.iter().filter(|entry| matches(entry.name()));
            let entries = own.chain(catalogue.search(Kind::Weapon, query, 0).1);
            all.extend(entries.take(MOST_SUGGESTED).map(|entry| told(Kind::Weapon, entry)));
        }
        _ => {
            let entries = catalogue.search(Kind::Trait, query, 0).1;
            let entries = entries.filter(|entry| catalogue.suits(entry, bearer));
            let found: Vec<_> =
                entries.take(MOST_SUGGESTED).map(|entry| told(Kind::Trait, entry)).collect();
            all.retain(|(name, _)| catalogue.get(Kind::Trait, name).is_none());
            all.extend(found);
        }
    }
    let is_rated = |name: &str| matches!(key.shape, Shape::Tags(tags) if tags.known.contains(&&*format!("{name} N")));
    let buttons = html! { @for (name, about) in &all {
        button.listed type="button" tabindex="-1" data-name={ (name) @if is_rated(name) { " 1" } } { b { (name) } " " (about) }
    } };
    Ok(buttons.into())
}
