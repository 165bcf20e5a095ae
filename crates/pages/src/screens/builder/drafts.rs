//! The list of drafts, and the ways to begin another.

use destrier_engine::InputError;
use destrier_engine::text::listed;
use destrier_referee::books;
use maud::{Markup, html};

use super::begin;
use super::kept::{DraftFile, KeptDraft};
use crate::app::App;
use crate::encounter_draft::{DraftEntry, EncounterDraft};
use crate::http::{PageResult, Request, link};
use crate::parts::frame::{self, drawing};
use crate::screens::start;

/// The most fighters of one side that a draft's row names.
const MOST_NAMED: usize = 4;

pub fn dialog(app: &App, _: &Request) -> PageResult {
    Ok(list(app).into())
}

pub fn change(app: &App, request: &Request) -> PageResult {
    let draft_file = DraftFile::asked_for(app, request)?;
    let is_deleted = match request.need("change")? {
        "new" => return begin(app, draft_file.book, EncounterDraft::new(draft_file.book)),
        "copy" => {
            let mut draft = draft_file.read(app)?.draft;
            draft.title = format!("{} (copy)", draft.heading());
            return begin(app, draft_file.book, draft);
        }
        "delete" => true,
        "restore" => false,
        _ => return Err(InputError::new("that change can't be made to a draft").into()),
    };
    let _drafting = app.drafting();
    let mut kept = draft_file.read(app)?;
    kept.is_deleted = is_deleted;
    draft_file.write(app, &kept)?;
    Ok(list(app).into())
}

fn list(app: &App) -> Markup {
    let all = DraftFile::all(app)
        .into_iter()
        .filter_map(|draft_file| Some((draft_file, draft_file.read(app).ok()?)));
    let (deleted, drafts): (Vec<_>, Vec<_>) = all.partition(|(_, kept)| kept.is_deleted);
    let body = html! {
        div.actions {
            @for book in books() {
                button type="button" data-post=(link("/build/drafts", [("ruleset", book.name), ("change", "new")])) { "New for " (book.title) }
            }
            label.button.file { (drawing("file")) "Open an encounter file" input.unseen type="file" data-opens="/build/file"; }
        }
        ul.listing aria-label="Drafts" { @for (draft_file, kept) in &drafts { (row(*draft_file, kept)) } }
        @if !deleted.is_empty() {
            details #deleted-drafts .fold open[deleted.len() <= 3] {
                summary { "Deleted drafts" }
                ul.listing { @for (draft_file, kept) in &deleted { (row(*draft_file, kept)) } }
            }
        }
        @for book in books() {
            section aria-label={ "Examples for " (book.title) } {
                h3 { "Start from an example for " (book.title) }
                div.chips { @for example in book.examples {
                    button type="button" data-post=(link("/build/example", [("name", example.name)])) { (start::example_title(book, example)) }
                } }
            }
        }
    };
    frame::dialog("Drafts", &body)
}

fn row(draft_file: DraftFile, kept: &KeptDraft) -> Markup {
    let heading = kept.draft.heading();
    let route = |change| draft_file.route("/build/drafts", &[("change", change)]);
    let about =
        html! { b { (heading) } span { (draft_file.book.title) " · " (cast(&kept.draft)) } };
    html! {
        li {
            @if kept.is_deleted {
                div.listed { (about) }
                button type="button" data-post=(route("restore")) aria-label={ "Bring back " (heading) } { "Bring back" }
            } @else {
                a.button.listed href=(draft_file.route("/build", &[])) { (about) }
                button.icon type="button" data-post=(route("copy")) aria-label={ "Copy " (heading) } title="Copy" { (drawing("copy")) }
                button.icon type="button" data-post=(route("delete")) aria-label={ "Delete " (heading) } title="Delete" { (drawing("close")) }
            }
        }
    }
}

fn cast(draft: &EncounterDraft) -> String {
    let sides = draft.sides.iter().filter_map(|side| {
        let mut names: Vec<_> = draft.fighters_of(&side.name).map(DraftEntry::name).collect();
        if names.len() > MOST_NAMED {
            names.splice(MOST_NAMED - 1.., ["others"]);
        }
        (!names.is_empty()).then(|| listed(names, "and"))
    });
    let sides = sides.collect::<Vec<_>>().join(" against ");
    if sides.is_empty() { "nobody yet".to_owned() } else { sides }
}
