//! The paste box: a stat block's text, and beside it the sheets read from that text, to correct and
//! keep.

mod corrections;
mod renames;
mod review;
mod view;

use std::collections::BTreeSet;

use destrier_engine::InputError;
use destrier_engine::forms::Kind;
use destrier_referee::books;
use maud::html;

pub use self::corrections::Corrections;
use self::renames::Likeness;
use self::review::Review;
use super::import::{self, Batch};
use crate::app::App;
use crate::http::{Endpoint, PageError, PageResult, Request};
use crate::parts::control::{PREFIX, plainly};

/// What is in the paste box, and not yet kept.
#[derive(Default, Clone)]
pub struct Pasted {
    pub text: String,
    pub corrections: Corrections,
}

pub fn route(method: &str, path: &str) -> Option<Endpoint> {
    Some(Endpoint::quick(match (method, path) {
        ("GET", "paste") => dialog,
        ("POST", "paste") => preview,
        ("POST", "paste/correct") => correct,
        ("POST", "paste/choose") => choose,
        ("POST", "paste/keep") => keep,
        _ => return None,
    }))
}

/// The ruleset for stat blocks that would fit either: the one on the screen.
fn fallback_ruleset<'a>(app: &App, request: &'a Request) -> &'a str {
    let on_table = || app.open_fight().as_ref().map_or(books()[0], |open| open.game.fight().book());
    request.get("ruleset").unwrap_or_else(|| on_table().name)
}

fn review(app: &App, request: &Request) -> (Pasted, Result<Review, PageError>) {
    let pasted = app.imports().pasted.clone();
    let review = Review::of(app, &pasted, fallback_ruleset(app, request));
    (pasted, review)
}

/// Takes the text from its field. Corrections follow whatever the edit has renamed.
fn take_text(app: &App, request: &Request) {
    let Pasted { text: old, mut corrections } = app.imports().pasted.clone();
    let text = request.as_typed("text").to_owned();
    if text != old && !corrections.is_empty() {
        let entries = |text: &str| {
            let import = review::read(app, text, fallback_ruleset(app, request), &BTreeSet::new());
            import.map(|import| Likeness::of_all(&import)).unwrap_or_default()
        };
        corrections.follow(&entries(&old), &entries(&text));
    }
    app.imports().pasted = Pasted { text, corrections };
}

fn dialog(app: &App, request: &Request) -> PageResult {
    let (pasted, review) = review(app, request);
    Ok(view::dialog(&pasted, &review, fallback_ruleset(app, request)).into())
}

/// Takes the text as it is typed. The reply leaves the text's own field alone.
fn preview(app: &App, request: &Request) -> PageResult {
    take_text(app, request);
    let (pasted, review) = review(app, request);
    Ok(html! { (view::marks(&pasted.text, &review)) (view::sheets(&pasted, &review)) }.into())
}

/// Takes the fields of one sheet that the GM has changed.
fn correct(app: &App, request: &Request) -> PageResult {
    let (mut pasted, review) = review(app, request);
    let (review, name) = (review?, request.need("entry")?);
    let is_weapon = request.get("kind") == Some(Kind::Weapon.word());
    let entry = review.entries.iter().find(|entry| entry.is_read_as(is_weapon, name));
    let entry = entry.ok_or_else(|| InputError::new("that is no longer in the text"))?;
    for (key, text) in request.under(PREFIX) {
        let key = review.import.book.forms.of(entry.kind).key(key)?;
        let value = key.typed(text).map_err(|error| InputError::new(plainly(&error.message)))?;
        pasted.corrections.set(entry, key, value);
    }
    app.imports().pasted.corrections = pasted.corrections;
    dialog(app, request)
}

/// Toggles whether a creature is a mount, or whether it replaces the GM's own of that name.
fn choose(app: &App, request: &Request) -> PageResult {
    let (name, mut imports) = (request.need("entry")?, app.imports());
    let Corrections { mounts, replacing, .. } = &mut imports.pasted.corrections;
    let names = if request.get("choice") == Some("mount") { mounts } else { replacing };
    if !names.remove(name) {
        names.insert(name.to_owned());
    }
    drop(imports);
    dialog(app, request)
}

fn keep(app: &App, request: &Request) -> PageResult {
    request.need("text")?;
    take_text(app, request);
    let review = review(app, request).1?;
    let replaces = review.entries.iter().any(|entry| entry.replaces);
    let report = import::keep(app, Batch::of_corrected(review.corrected(), replaces), request)?;
    app.imports().pasted = Pasted::default();
    Ok(report)
}
