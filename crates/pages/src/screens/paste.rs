//! The paste box: a stat block's text, with what was understood of it beside it.

use destrier_engine::forms::{Kind, Shape, Values, name_of};
use destrier_engine::text::{capitalised, counted};
use destrier_import::Import;
use destrier_referee::books;
use maud::{Markup, html};
use serde_json::Value;

use super::builder::wording::worded;
use super::import::{self, Batch};
use crate::app::App;
use crate::http::{PageResult, Request};
use crate::parts::{frame, prose};

/// Of the creatures. The report lists them all, once they are kept.
const MOST_SHOWN: usize = 50;
const NAME: &str = "The pasted text";
const EXAMPLE: &str = "Ferryman (Rival)\nBrawn 3, Agility 2, Intellect 2, Cunning 2, Willpower 2, Presence 1\n\
    Soak 3, Wounds 12, Defense 0/0\nSkills: Melee 1\nEquipment: Pole (Melee; Damage 5; Critical 5)";

pub fn dialog(app: &App, request: &Request) -> PageResult {
    let text = app.imports().pasted.clone();
    let ruleset =
        app.open_fight().as_ref().map_or(books()[0], |open| open.game.fight().book()).name;
    let body = html! {
        form.paste action="/paste/keep" {
            input type="hidden" name="ruleset" value=(ruleset);
            div.pasted {
                textarea name="text" aria-label="The text of the stat blocks" spellcheck="false" placeholder=(EXAMPLE) data-preview="/paste" { (text) }
                label { input type="checkbox" name="mounts" data-preview="/paste"; "These are mounts" }
            }
            (understood(&text, request))
            div.actions.pinned {
                button.primary { "Keep them" }
                span.small-print { "Correct the text until the figures are right." }
            }
        }
    };
    Ok(frame::dialog("Paste a stat block", &body).into())
}

pub fn preview(app: &App, request: &Request) -> PageResult {
    let text = request.get("text").unwrap_or_default();
    text.clone_into(&mut app.imports().pasted);
    Ok(understood(text, request).into())
}

pub fn keep(app: &App, request: &Request) -> PageResult {
    let report = import::keep(app, batch(request.need("text")?, request), request)?;
    app.imports().pasted.clear();
    Ok(report)
}

fn batch(text: &str, request: &Request) -> Batch {
    let mut batch = Batch::new(vec![(NAME.to_owned(), text.into())]);
    batch.options.all_mounts = request.get("mounts").is_some();
    batch
}

fn understood(text: &str, request: &Request) -> Markup {
    html! {
        div #findings .understood role="region" aria-label="What was understood" tabindex="0" {
            @match (!text.is_empty()).then(|| batch(text, request).read_for(request)) {
                None => p.blank { "Paste from a book, a wiki or your notes: one creature or several." },
                Some(Err(error)) => p.warning { (prose::coded(&capitalised(error.message.trim_start_matches(NAME).trim_start_matches(": ")))) },
                Some(Ok(import)) => {
                    p { (counted(import.creatures.len(), "creature", "creatures")) " for " (import.book.title) ". A " mark { "marked" } " figure is a guess." }
                    (import::remarks(&import, true))
                    @for (kind, values) in import.creatures.iter().take(MOST_SHOWN) { (creature(&import, *kind, values)) }
                }
            }
        }
    }
}

fn creature(import: &Import, kind: Kind, values: &Values) -> Markup {
    let key = import.book.forms.of(kind).keys().find(|key| matches!(key.shape, Shape::Weapons));
    let carried = key.and_then(|key| values.get(key.name)?.as_array());
    let is_carried =
        |weapon: &&Values| carried.is_some_and(|names| names.contains(&weapon["name"]));
    html! {
        section {
            h3 { (name_of(values)) @if kind == Kind::Mount { " " span.tag { "mount" } } }
            (figures(import, kind, values))
            @for weapon in import.weapons.iter().filter(is_carried) {
                h4 { (name_of(weapon)) }
                (figures(import, Kind::Weapon, weapon))
            }
        }
    }
}

/// Those that the text gives or that are guessed, and every number.
fn figures(import: &Import, kind: Kind, values: &Values) -> Markup {
    let assumed = values.get("assumed").and_then(Value::as_array);
    let is_guess = |key: &str| assumed.is_some_and(|keys| keys.contains(&key.into()));
    let telling = import.book.forms.of(kind).trimmed(values);
    let shown = values.iter().filter(|(key, value)| {
        !["name", "assumed"].contains(&key.as_str())
            && (value.is_number() || telling.contains_key(*key) || is_guess(key))
    });
    html! {
        dl {
            @for (key, value) in shown {
                div { dt { (prose::label(key)) } dd { @if is_guess(key) { mark { (worded(value)) } } @else { (worded(value)) } } }
            }
        }
    }
}
