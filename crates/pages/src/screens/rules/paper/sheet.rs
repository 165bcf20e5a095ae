//! The mounted rules on the two sides of one sheet, with the fight's options.

use destrier_engine::Rule;
use destrier_engine::forms::{Key, Values};
use destrier_engine::text::capitalised;
use maud::{Markup, html};

use super::{Paper, PaperLayout};
use crate::parts::prose;

/// With more options changed than this, there is room only to name them.
const MOST_EXPLAINED: usize = 4;

pub fn sheet(paper: &Paper, layout: &PaperLayout) -> Markup {
    let book = paper.encounter.book();
    let form = book.forms.options();
    let chosen = form.trimmed(&paper.options);
    let mut unchanged = form.completed(&paper.options);
    unchanged.retain(|key, _| !chosen.contains_key(key));
    let setting = |key: &str, value| format!("{}: {}. ", prose::label(key), Key::spelled(value));
    let text = |rule| abridged(rule, layout, &chosen);
    let is_on_it = |rule: &&Rule| begins_with(rule.name, &layout.sheet);
    html! {
        section.sheet {
            header { h1 { (book.title) ": mounted rules" } (super::super::sources()) }
            div {
                @for section in book.sections {
                    @for (place, rule) in section.rules.iter().copied().filter(is_on_it).enumerate() {
                        @if place == 0 { h2 { (section.heading) } }
                        div.rule { span { b { (rule.name) } " " small { (rule.source.word()) } } " " (prose::markdown(&text(rule))) }
                    }
                }
                h2 { "This fight's options" }
                @for key in form.keys() {
                    @if let Some(value) = chosen.get(key.name) {
                        p.option { b { (setting(key.name, value)) } @if chosen.len() <= MOST_EXPLAINED { (prose::coded(key.help)) } }
                    }
                }
                @if !unchanged.is_empty() {
                    p.option { i { "Unchanged. " } @for (key, value) in &unchanged { (setting(key, value)) } }
                }
            }
        }
    }
}

fn begins_with(text: &str, starts: &[String]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}

/// Shortens a rule's text. It keeps the first sentence, and any about an option that this fight has
/// changed.
fn abridged(rule: &Rule, layout: &PaperLayout, chosen: &Values) -> String {
    let is_chosen = |sentence: &str| {
        let mut typed = sentence.split('`').skip(1).step_by(2);
        sentence.contains("option")
            && typed
                .any(|typed| typed.split(' ').next().is_some_and(|key| chosen.contains_key(key)))
    };
    let in_brief = begins_with(rule.name, &layout.in_brief);
    let paragraphs = rule.text.split("\n\n").enumerate().map(|(number, paragraph)| {
        let is_kept = |(place, sentence): &(usize, &str)| {
            let is_cut = in_brief || begins_with(sentence, &layout.left_out);
            (number, *place) == (0, 0) || is_chosen(sentence) || !is_cut
        };
        let sentences = paragraph.split_inclusive(". ").enumerate().filter(is_kept);
        sentences.map(|(_, sentence)| sentence).collect::<String>()
    });
    untyped(&paragraphs.collect::<Vec<_>>().join("\n\n"))
}

/// Removes the brackets that give a question's answer word, and writes keys as plain words.
fn untyped(text: &str) -> String {
    let mut parts = text.split(" (");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(')') {
            Some((aside, rest)) if aside.contains('`') => plain += rest,
            _ => plain.extend([" (", part]),
        }
    }
    // A rule that opens with a whole command needs only the verb.
    if let Some((command, rest)) = plain.strip_prefix('`').and_then(|text| text.split_once('`')) {
        plain = format!("`{}`{rest}", capitalised(command.split(' ').next().unwrap_or_default()));
    }
    plain.replace('_', " ")
}
