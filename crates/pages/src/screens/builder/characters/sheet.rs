//! One entry's sheet. Each field is saved as it is filled in.

mod pools;

use destrier_engine::forms::{Entry, Kind, Shape};
use destrier_engine::text::{capitalised, listed};
use maud::{Markup, html};
use serde_json::Value;

use super::collection::EntryEdit;
use super::{EntryRequest, KINDS, revision};
use crate::http::{PageError, PageResult, Reply};
use crate::parts::control::Offers;
use crate::parts::frame;
use crate::parts::sheet::SheetForm;
use crate::screens::builder::wording::glance;
use crate::screens::builder::{page::history, trait_form, trial};

pub fn screen(asked: &EntryRequest<'_>, name: &str) -> PageResult {
    Ok(Reply::Screen(name.to_owned(), page(asked, name)?))
}

pub fn page(asked: &EntryRequest<'_>, name: &str) -> Result<Markup, PageError> {
    let (collection, kind) = (&asked.collection, asked.kind);
    let (entry, path) = (collection.entry(kind, name)?, collection.path(kind, name)?);
    let (book, name) = (collection.book, entry.name());
    let change = |change: &str| asked.sheet_route(name, &[("change", change)]);
    let has_step = |steps: &[EntryEdit]| steps.iter().any(|step| step.is_of(kind, name));
    let owner = KINDS.into_iter().find(|kind| asked.request.get("of") == Some(kind.word()));
    let back = match owner.zip(asked.request.get("owner")) {
        Some((kind, owner)) => asked.route_for(kind, "/characters/sheet", &[("name", owner)]),
        None => asked.way_back(),
    };
    let actions = html! {
        (history(change, has_step(&collection.journal.past), has_step(&collection.journal.future)))
        a.button.primary href=(back) data-whole { "Done" }
    };
    let assumed = entry.values.get("assumed").and_then(Value::as_array).into_iter().flatten();
    let assumed: Vec<_> = assumed.filter_map(Value::as_str).collect();
    let is_read_only = collection.is_read_only(kind, name);
    let is_shadowing =
        collection.app.opening.home.bare().shared_catalogue(book)?.get(kind, name).is_some();
    let whole = |change| asked.route("/characters", &[("change", change), ("name", name)]);
    let (traits, creatures, places) = Default::default();
    let offers = &Offers { catalogue: asked.catalogue(), traits, creatures, places };
    let sheet = SheetForm { kind, values: &entry.values, scope: "own", offers };
    let stats = sheet.stats_with(|key, field| {
        html! { (field) @if matches!(key.shape, Shape::Weapons) { (weapons(asked, entry)) } }
    });
    let here = asked.sheet_route(name, &[pools::partner_field(asked)]);
    Ok(html! {
        div #app .page data-revision=(revision(entry)) data-address=(here) data-new[asked.request.get("new").is_some()] {
            (frame::bar(name, &format!("{} · {}", capitalised(kind.word()), book.title), true, &actions))
            main.own-sheet.with-aside[kind.is_creature()] {
                div #remarks .remarks role="status" {
                    @if is_read_only {
                        p { "This is kept in a JSON file, which destrier can't change. Make a copy to change it here." }
                    } @else if !assumed.is_empty() {
                        p { "Guessed, for you to check: " (listed(assumed.iter().map(|key| key.replace('_', " ")), "and")) "." }
                        button type="button" data-post=(change("checked")) { "They are right" }
                    } @else {
                        p.hint { "Each change is saved as you make it." }
                    }
                }
                fieldset #stats disabled[is_read_only] {
                    form #sheet action=(here) method="post" data-saves { (stats) }
                    @if kind == Kind::Trait {
                        form #effects action=(change("effects")) method="post" data-clear data-guarded {
                            (trait_form::effects(book, &entry.values))
                            div.actions { button.primary { "Save the effects" } }
                        }
                    }
                }
                @if kind.is_creature() {
                    div.aside {
                        form #condition action=(here) method="post" data-saves { fieldset disabled[is_read_only] { (sheet.condition()) } }
                        (pools::section(asked, entry))
                    }
                }
                div.actions {
                    button type="button" data-post=(whole("copy")) { "Make a copy" }
                    @if !is_read_only { button type="button" data-post=(whole("delete")) { "Delete" } }
                }
                p.small-print {
                    @if is_shadowing { "This sheet takes the place of the built-in " (name) " in your own fights. " }
                    "This sheet is kept in " (collection.app.whereabouts(&path)) "."
                }
                (verdict(asked, entry))
            }
        }
    })
}

/// Lists the stats of each weapon that `owner` has, with a button to enter or change them.
fn weapons(asked: &EntryRequest<'_>, owner: &Entry) -> Markup {
    let (book, catalogue, kind) = (asked.collection.book, asked.catalogue(), Kind::Weapon);
    let route = |path, change, name| {
        let fields = [
            ("change", change),
            ("name", name),
            ("owner", owner.name()),
            ("of", asked.kind.word()),
        ];
        asked.route_for(kind, path, &fields)
    };
    html! {
        ul.listing.carried { @for name in book.forms.of(asked.kind).weapon_names(&owner.values) { li {
            @if let Some(weapon) = catalogue.get(kind, name) {
                div.listed { b { (name) } (glance(book, kind, &weapon.values)) }
                @if catalogue.own(kind, name).is_some() {
                    a.button href=(route("/characters/sheet", "", name)) aria-label={ "Change " (name) } data-whole { "Change" }
                }
            } @else {
                div.listed { b { (name) } span { "No stats yet." } }
                button.primary type="button" data-post=(route("/characters", "new", name)) aria-label={ "Enter stats: " (name) } data-whole { "Enter stats" }
            }
        } } }
    }
}

/// Says what would keep the entry out of a fight.
fn verdict(asked: &EntryRequest<'_>, entry: &Entry) -> Markup {
    let (catalogue, kind) = (asked.catalogue(), asked.kind);
    let mut weapons = asked.collection.book.forms.of(kind).weapon_names(&entry.values);
    let message = match weapons.find(|name| catalogue.get(Kind::Weapon, name).is_none()) {
        Some(name) => Some(format!("{name} has no stats yet")),
        None => trial::fault_of(asked.collection.app, catalogue, kind, &entry.values)
            .map(|fault| fault.message),
    };
    html! { p #verdict .fault.verdict role="status" { @if let Some(message) = message { "Not ready for a fight. " (message) "." } } }
}
