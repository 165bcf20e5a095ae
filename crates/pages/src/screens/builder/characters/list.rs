//! The list of the entries of one kind, with its search box.

use destrier_engine::Rulebook;
use destrier_engine::forms::{Entry, Kind};
use destrier_engine::text::capitalised;
use destrier_referee::books;
use maud::{Markup, html};

use super::{EntryRequest, KINDS};
use crate::http::{Reply, link};
use crate::parts::frame::{self, drawing};
use crate::screens::builder::picker::own_then_built_in;
use crate::screens::builder::wording::glance_with_condition;

pub const TITLE: &str = "My characters";
const ON_A_PAGE: usize = 60;

pub fn screen(asked: &EntryRequest<'_>) -> Reply {
    Reply::Screen(TITLE.to_owned(), page(asked))
}

pub fn page(asked: &EntryRequest<'_>) -> Markup {
    let (book, kind) = (asked.collection.book, asked.kind);
    let [query, from] = ["q", "from"].map(|field| asked.request.get(field).unwrap_or_default());
    let build = html! { a.button href=(link("/build", [("ruleset", book.name)])) aria-label="Build a fight" { span { "Build" span.roomy { " a fight" } } } };
    let search = asked.route("/characters/search", &[]);
    let make = |change| asked.route("/characters", &[("change", change)]);
    let deleted: Vec<_> =
        asked.collection.journal.deleted.iter().filter(|one| one.kind == kind).collect();
    html! {
        div #app .page data-files=(book.name) data-address=(asked.route("/characters", &[("q", query), ("from", from)])) {
            (frame::bar(TITLE, book.title, true, &build))
            main.characters {
                (tabs(book, Some(kind)))
                div.actions {
                    button.primary type="button" data-post=(make("new")) { "New " (kind.word()) }
                    @if kind == Kind::Mount { button type="button" data-post=(make("horse")) { "Make up a horse" } }
                    (frame::file_button("Import"))
                    button type="button" data-get="/paste" { "Paste a stat block" }
                    form role="search" action=(search) method="post" data-slow {
                        input #search type="search" name="q" value=(query) aria-label="Search by name" placeholder="Search by name" autocomplete="off" data-preview=(search);
                    }
                }
                @if !deleted.is_empty() {
                    details #deleted .fold {
                        summary { "Deleted " (kind.word()) "s" }
                        ul.listing { @for one in deleted.iter().rev() { li {
                            div.listed { b { (one.name) } }
                            button type="button" data-post=(asked.route("/characters", &[("change", "restore"), ("id", &one.id.to_string())])) aria-label={ "Bring back " (one.name) } { "Bring back" }
                        } } }
                    }
                }
                (found(asked))
            }
        }
    }
}

/// The tabs above a list of one kind, or with no `kind` above the list of parties.
pub fn tabs(book: &Rulebook, kind: Option<Kind>) -> Markup {
    let route = |book: &Rulebook, kind: Option<Kind>| match kind {
        Some(kind) => link("/characters", [("ruleset", book.name), ("kind", kind.word())]),
        None => link("/parties", [("ruleset", book.name)]),
    };
    html! {
        div.shelves {
            nav.tabs aria-label="Kinds" { @for other in [None].into_iter().chain(KINDS.map(Some)) {
                a href=(route(book, other)) aria-current=[(other == kind).then_some("page")] {
                    @if let Some(other) = other { (capitalised(other.word())) "s" } @else { "Parties" }
                }
            } }
            nav.tabs aria-label="Rulesets" { @for other in books() {
                a href=(route(other, kind)) aria-current=[(other.name == book.name).then_some("page")] { (other.title) }
            } }
        }
    }
}

pub fn found(asked: &EntryRequest<'_>) -> Markup {
    let (catalogue, kind) = (asked.catalogue(), asked.kind);
    let query = asked.request.get("q").unwrap_or_default();
    let from: usize = asked.request.get("from").and_then(|from| from.parse().ok()).unwrap_or(0);
    let (count, entries) = catalogue.search(kind, query, from);
    let entries: Vec<_> = entries.take(ON_A_PAGE).collect();
    let has_own = entries.first().is_some_and(|first| catalogue.own(kind, first.name()).is_some());
    let (here, next) = (from.to_string(), from.saturating_add(ON_A_PAGE));
    let row = |entry: &Entry, is_own: bool| {
        let name = entry.name();
        let tool = |change: &str, picture: &str| {
            let route = asked.route(
                "/characters",
                &[("change", change), ("name", name), ("q", query), ("from", &here)],
            );
            html! { button.icon type="button" data-post=(route) aria-label={ (capitalised(change)) " " (name) } title=(capitalised(change)) { (drawing(picture)) } }
        };
        let about = html! { b { (name) } " " (glance_with_condition(asked.catalogue(), kind, &entry.values)) };
        html! {
            @if is_own { a.button.listed href=(asked.sheet_route(name, &[])) { (about) } } @else { div.listed { (about) } }
            (tool("copy", "copy"))
            @if is_own { (tool("delete", "close")) }
        }
    };
    let turn =
        |from: usize| asked.route("/characters", &[("q", query), ("from", &from.to_string())]);
    html! {
        div #findings .found {
            @if !query.is_empty() && count == 0 { p.blank { "No name matches your search." } }
            @if query.is_empty() && from == 0 && !has_own {
                p.blank { "You have no " (kind.word()) "s of your own yet. Make a new one, or copy a built-in one to change it." }
            }
            (own_then_built_in(catalogue, kind, entries.into_iter(), row))
            @if count > ON_A_PAGE {
                nav.actions aria-label="Pages" {
                    span.small-print { (from.saturating_add(1).min(count)) " to " (next.min(count)) " of " (count) }
                    @if from > 0 { a.button href=(turn(from.saturating_sub(ON_A_PAGE))) { "Previous" } }
                    @if next < count { a.button href=(turn(next)) { "Next" } }
                }
            }
        }
    }
}
