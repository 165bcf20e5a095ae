//! What the builder says of a creature's sheet: its condition, and how the draft differs from it.

use maud::{Markup, html};

use super::Builder;
use super::page::changer;
use super::wording::glance_with_condition;
use crate::encounter_draft::DraftEntry;
use crate::http::link;

/// The condition that a creature brings to the fight, unless it is fresh.
pub fn ailments(builder: &Builder, item: &DraftEntry) -> Markup {
    let condition = builder.book.forms.condition(item.kind, &item.values);
    html! { @if !condition.is_empty() { p.ailments { b { (item.name()) } " " (glance_with_condition(&builder.catalogue, item.kind, &condition)) } } }
}

pub fn follows_sheet(builder: &Builder, item: &DraftEntry) -> bool {
    item.is_linked && item.sheet(&builder.catalogue).is_some()
}

/// The route of a character's sheet, whose **Done** leads back to this draft.
pub fn sheet_route(builder: &Builder, item: &DraftEntry) -> String {
    let name = item.sheet(&builder.catalogue).map_or(item.name(), |sheet| sheet.name());
    let back = builder.route("/build", &[]);
    let fields = [
        ("ruleset", builder.book.name),
        ("kind", item.kind.word()),
        ("name", name),
        ("back", &back),
    ];
    link("/characters/sheet", fields)
}

/// Lists the ways in which this fight differs from a creature's sheet, each with a button that
/// removes the difference.
pub fn differences_from_sheet(builder: &Builder, item: &DraftEntry) -> Markup {
    let (Builder { catalogue, draft, .. }, id) = (builder, item.id.to_string());
    let is_absent = |id: &String| draft.character(item.kind, id).is_none();
    let namesake = catalogue.character_id(item.kind, item.name()).filter(is_absent);
    let sheet = item.sheet(catalogue);
    let use_it = |name| {
        changer(builder, &[("change", "link"), ("entry", &id), ("name", name)], "Use the sheet")
    };
    html! {
        @match sheet {
            Some(sheet) if !item.is_linked => div.departure { p { (item.name()) " doesn't follow the sheet in this fight." } (use_it(sheet.name())) },
            None if item.is_linked => div.departure { p { (item.name()) "'s sheet has been deleted. These are the last stats that it had." } },
            None if namesake.is_some() => div.departure { p { "You have a sheet for another " (item.name()) "." } (use_it(item.name())) },
            _ => {},
        }
        @for own in draft.overriding(catalogue, item) {
            div.departure {
                p { "This fight has its own version of " (own.name()) "." }
                (changer(builder, &[("change", "remove"), ("entry", &own.id.to_string())], "Use the catalogue's"))
            }
        }
    }
}
