//! Drawing the paste box.

use destrier_engine::forms::{Kind, name_of};
use destrier_engine::text::{decode, fold, listed};
use maud::{Markup, html};

use super::Pasted;
use super::review::{PastedEntry, Review};
use crate::http::{PageError, link};
use crate::parts::control::{Offers, plainly};
use crate::parts::frame;
use crate::parts::sheet::SheetForm;
use crate::screens::builder::wording::glance;
use crate::screens::import::{self, PASTED};

/// The creatures that get a sheet here. Any more are kept as they were read.
const MOST_SHOWN: usize = 20;
const EXAMPLE: &str = "Ferryman (Rival)\nBrawn 3, Agility 2, Intellect 2, Cunning 2, Willpower 2, Presence 1\n\
    Soak 3, Wounds 12, Defense 0/0\nSkills: Melee 1\nEquipment: Pole (Melee; Damage 5; Critical 5)";

type Reviewed = Result<Review, PageError>;

pub fn dialog(pasted: &Pasted, review: &Reviewed, ruleset: &str) -> Markup {
    let body = html! {
        div.paste-box {
            form #paste .paste action="/paste/keep" {
                input type="hidden" name="ruleset" value=(ruleset);
                (marks(&pasted.text, review))
                // HTML drops a line break that opens this element, so the text's own has to be the second.
                textarea name="text" aria-label="The text of the stat blocks" spellcheck="false" placeholder=(EXAMPLE) data-preview="/paste" { "\n" (pasted.text) }
            }
            (sheets(pasted, review))
            div.actions.pinned {
                button.primary form="paste" data-whole { "Keep them" }
            }
        }
    };
    frame::dialog("Paste a stat block", &body)
}

/// Draws a copy of the text behind its field, with each unused piece marked.
pub fn marks(text: &str, review: &Reviewed) -> Markup {
    let text = decode(text.as_bytes()).unwrap_or_default();
    let spans = || review.iter().flat_map(|review| &review.import.unused).map(|piece| &piece.span);
    let ends = [0].into_iter().chain(spans().map(|span| span.end));
    let rest = spans().next_back().map_or(0, |span| span.end);
    html! {
        div #marks aria-hidden="true" {
            @for (end, span) in ends.zip(spans()) { (text[end..span.start]) mark { (text[span.clone()]) } }
            (text[rest..]) "\n\n"
        }
    }
}

pub fn sheets(pasted: &Pasted, review: &Reviewed) -> Markup {
    html! {
        div #findings .understood role="region" aria-label="What was understood" {
            @match review {
                _ if pasted.text.trim().is_empty() => p.blank { "Paste from a book, a wiki or your notes: one creature or several." },
                Err(error) => p.warning { (plainly(error.message.trim_start_matches(PASTED).trim_start_matches(": "))) },
                Ok(review) => (understood(pasted, review)),
            }
        }
    }
}

fn understood(pasted: &Pasted, review: &Review) -> Markup {
    let (creatures, weapons): (Vec<_>, Vec<_>) =
        review.entries.iter().enumerate().partition(|(_, entry)| entry.kind.is_creature());
    // A weapon has its sheet under the first creature that carries it, or else at the end.
    let mut unshown = weapons.clone();
    let mut shown = Vec::new();
    for (place, creature) in creatures.iter().take(MOST_SHOWN) {
        let carried: Vec<_> =
            review.weapons_of(creature.kind, &creature.values).map(fold).collect();
        let own =
            unshown.extract_if(.., |(_, weapon)| carried.contains(&fold(name_of(&weapon.values))));
        shown.push(html! {
            details.fold.pasted-creature id={ "pasted-" (place) } open[*place == 0] {
                summary { span { (name_of(&creature.values)) } @if creature.kind == Kind::Mount { " " span.tag { "mount" } } }
                (choices(pasted, review, creature))
                (form(review, *place, creature))
                @for (place, weapon) in own { (weapon_fold(review, place, weapon)) }
            }
        });
    }
    let named = if creatures.is_empty() { &weapons } else { &creatures };
    let names = named.iter().map(|(_, entry)| name_of(&entry.values));
    let has_guess =
        |entry: &PastedEntry| entry.values.get("assumed").is_some_and(|keys| keys.get(0).is_some());
    html! {
        p {
            b { (listed(names.take(MOST_SHOWN), "and")) } ", for " (review.import.book.title) ". "
            @if !review.import.unused.is_empty() { mark { "Marked" } " text wasn't used. " }
            @if review.entries.iter().any(has_guess) { "A " span.guess { "dotted" } " value is a guess." }
        }
        (import::remarks(&review.import, true))
        @for creature in shown { (creature) }
        @if let Some(more @ 1..) = creatures.len().checked_sub(MOST_SHOWN) {
            p.small-print { "And " (more) " more, which you can correct in My characters." }
        } @else {
            @for (place, weapon) in unshown.into_iter().take(MOST_SHOWN) { (weapon_fold(review, place, weapon)) }
        }
    }
}

fn weapon_fold(review: &Review, place: usize, weapon: &PastedEntry) -> Markup {
    html! {
        details.fold id={ "pasted-" (place) } {
            summary { span { (name_of(&weapon.values)) " " (glance(review.import.book, Kind::Weapon, &weapon.values)) } }
            (form(review, place, weapon))
        }
    }
}

/// Draws the buttons that make a creature a mount, or replace the GM's own of the same name.
fn choices(pasted: &Pasted, review: &Review, entry: &PastedEntry) -> Markup {
    let (read, name) = (name_of(&entry.read), name_of(&entry.values));
    let route = |choice| {
        link(
            "/paste/choose",
            [("ruleset", review.import.book.name), ("entry", read), ("choice", choice)],
        )
    };
    let is_mount = entry.kind == Kind::Mount;
    html! {
        div.actions {
            @if !is_mount || pasted.corrections.mounts.contains(read) {
                button type="button" data-post=(route("mount")) aria-pressed=(is_mount) aria-label={ "As a mount: " (name) } { "As a mount" }
            }
            @if let Some(namesake) = &entry.namesake {
                @if namesake.is_imported {
                    button type="button" data-post=(route("replace")) aria-pressed=(entry.replaces) { "Replace my " (namesake.name) }
                }
                @if !entry.replaces { p.warning { "You already have a sheet for " (namesake.name) ", so this one is called " (name) "." } }
            }
        }
    }
}

fn form(review: &Review, place: usize, entry: &PastedEntry) -> Markup {
    let book = review.import.book;
    let fields =
        [("ruleset", book.name), ("kind", entry.kind.word()), ("entry", name_of(&entry.read))];
    let (traits, creatures, places) = Default::default();
    let offers = &Offers { catalogue: &review.catalogue, traits, creatures, places };
    let scope = &format!("pasted-{place}");
    html! {
        form action=(link("/paste/correct", fields)) method="post" data-saves {
            (SheetForm { kind: entry.kind, values: &entry.values, scope, offers }.figures())
        }
    }
}
