//! The list of drafts, and the ways to begin another.

use destrier_engine::InputError;
use destrier_engine::text::listed;
use destrier_referee::books;
use maud::{Markup, html};

use super::begin;
use super::kept::{Kept, Slot};
use crate::app::App;
use crate::encounter_draft::{EncounterDraft, Item};
use crate::http::{PageResult, Request, link};
use crate::parts::frame::{self, drawing};
use crate::parts::prose;

/// Of the fighters of one side.
const MOST_NAMED: usize = 4;

pub fn dialog(app: &App, _: &Request) -> PageResult {
    Ok(list(app).into())
}

pub fn change(app: &App, request: &Request) -> PageResult {
    let slot = Slot::asked_for(app, request)?;
    let is_deleted = match request.need("change")? {
        "new" => return begin(app, slot.book, EncounterDraft::new(slot.book)),
        "copy" => {
            let mut draft = slot.read(app)?.draft;
            draft.title = format!("{} (copy)", draft.heading());
            return begin(app, slot.book, draft);
        }
        "delete" => true,
        "restore" => false,
        _ => return Err(InputError::new("a draft takes no such change").into()),
    };
    let _drafting = app.drafting();
    let mut kept = slot.read(app)?;
    kept.is_deleted = is_deleted;
    slot.write(app, &kept)?;
    Ok(list(app).into())
}

fn list(app: &App) -> Markup {
    let all = Slot::all(app).into_iter().filter_map(|slot| Some((slot, slot.read(app).ok()?)));
    let (deleted, drafts): (Vec<_>, Vec<_>) = all.partition(|(_, kept)| kept.is_deleted);
    let body = html! {
        div.actions {
            @for book in books() {
                button type="button" data-post=(link("/build/drafts", [("ruleset", book.name), ("change", "new")])) { "New for " (book.title) }
            }
            label.button.file { (drawing("file")) "Open an encounter file" input.unseen type="file" data-opens="/build/file"; }
        }
        ul.listing aria-label="Drafts" { @for (slot, kept) in &drafts { (row(*slot, kept)) } }
        @if !deleted.is_empty() {
            details #deleted-drafts .fold open[deleted.len() <= 3] {
                summary { "Deleted drafts" }
                ul.listing { @for (slot, kept) in &deleted { (row(*slot, kept)) } }
            }
        }
        @for book in books() {
            section aria-label={ "Examples for " (book.title) } {
                h3 { "Start from an example for " (book.title) }
                div.chips { @for example in book.examples {
                    button type="button" data-post=(link("/build/example", [("name", example.name)])) { (prose::label(&example.name.replace('-', " "))) }
                } }
            }
        }
    };
    frame::dialog("Drafts", &body)
}

fn row(slot: Slot, kept: &Kept) -> Markup {
    let heading = kept.draft.heading();
    let route = |change| slot.route("/build/drafts", &[("change", change)]);
    let about = html! { b { (heading) } span { (slot.book.title) " · " (cast(&kept.draft)) } };
    html! {
        li {
            @if kept.is_deleted {
                div.listed { (about) }
                button type="button" data-post=(route("restore")) aria-label={ "Bring back " (heading) } { "Bring back" }
            } @else {
                a.button.listed href=(slot.route("/build", &[])) { (about) }
                button.icon type="button" data-post=(route("copy")) aria-label={ "Copy " (heading) } title="Copy" { (drawing("copy")) }
                button.icon type="button" data-post=(route("delete")) aria-label={ "Delete " (heading) } title="Delete" { (drawing("close")) }
            }
        }
    }
}

fn cast(draft: &EncounterDraft) -> String {
    let sides = draft.sides.iter().filter_map(|side| {
        let mut names: Vec<_> = draft.fighters_of(&side.name).map(Item::name).collect();
        if names.len() > MOST_NAMED {
            names.splice(MOST_NAMED - 1.., ["others"]);
        }
        (!names.is_empty()).then(|| listed(names, "and"))
    });
    let sides = sides.collect::<Vec<_>>().join(" against ");
    if sides.is_empty() { "nobody yet".to_owned() } else { sides }
}
