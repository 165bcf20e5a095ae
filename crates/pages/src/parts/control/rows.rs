//! A key that holds several things, as a row of fields for each and a blank row for one more.
//!
//! The page's script spells the rows out in one hidden field, which is what the form sends.

use destrier_engine::forms::{Aspect, Key, Kind, Shape, Style, Values, Vocabulary, name_of_item};
use destrier_engine::text::{capitalised, listed};
use maud::{Markup, html};
use serde_json::Value;

use super::{FormInput, KeyField, MOST_CHIPS, dots};
use crate::http::link;
use crate::parts::frame::drawing;
use crate::parts::prose;

impl KeyField<'_> {
    /// Draws a key as rows, or returns `None` if one field can hold it.
    pub(super) fn rows(&self, whole: FormInput<'_>, style: Style) -> Option<Markup> {
        let held = self.value.cloned().or_else(|| self.key.default_value()).unwrap_or_default();
        let items = || held.as_array().into_iter().flatten().chain([&Value::Null]);
        let (form, rows) = match self.key.shape {
            Shape::Weapons | Shape::Tags(_) | Shape::Names => {
                ("list", html! { @for item in items() { (self.row(&text(item), &html! {})) } })
            }
            Shape::Tables(keys) => {
                let stats = keys.iter().filter(|key| key.name != "name");
                let stats = listed(stats.map(|key| key.name.replace('_', " ")), "and");
                let rows = html! {
                    @for item in items() { (self.table(keys, item)) }
                    // Few items have stats of their own, so the empty fields show only once this is
                    // opened.
                    @if !stats.is_empty() && !held[0].is_null() {
                        details.fold.reveals { summary { (capitalised(&stats)) } }
                    }
                };
                ("tables", rows)
            }
            Shape::Ranks(names, most) => {
                ("pairs", self.pairs(names.known, Some(most), style, &held))
            }
            Shape::Labels(_) => ("pairs", self.pairs(&[], None, Style::Fields, &held)),
            Shape::NumberBy(words, most) => ("numbers", self.numbers(words, most, &held)),
            _ => return None,
        };
        Some(self.list(form, whole, &rows))
    }

    /// A row for each of the `full` numbers, which says how much of it is left.
    pub fn rows_left_of(&self, whole: FormInput<'_>, full: &Values) -> Markup {
        let Shape::Ranks(_, most) = self.key.shape else { return Markup::default() };
        let rows = html! { @for (name, full) in full {
            @let left = self.value.and_then(|left| left.get(name)).unwrap_or(full);
            @let label = format!("{}, out of {full}", prose::label(name));
            (fixed(name, &label, &text(left), most, Style::Fields))
        } };
        self.list("pairs", whole, &rows)
    }

    /// A row for each Critical Injury, which says what it is and has a cross that heals it.
    pub fn rows_of_injuries(&self, whole: FormInput<'_>, kind: Kind) -> Markup {
        let rows = html! {
            @for roll in self.value.and_then(Value::as_array).into_iter().flatten() {
                @let injury = prose::injury(self.offers.catalogue, kind, roll);
                div.row.injury {
                    span { (injury) }
                    input data-cell value=(text(roll)) readonly placeholder="–" aria-label={ "Roll of " (injury) };
                    button.icon type="button" data-erase aria-label={ "Heal " (injury) } title="Heal" { (drawing("close")) }
                }
            }
            div.row {
                input data-cell value="" inputmode="numeric" placeholder="Add by its roll…" aria-label={ "Add to " (whole.label) } autocomplete="off";
                (eraser(""))
            }
        };
        self.list("list", whole, &rows)
    }

    /// Wraps `rows` with the hidden field that the script fills in, in the format that `form`
    /// names.
    fn list(&self, form: &str, whole: FormInput<'_>, rows: &Markup) -> Markup {
        html! {
            div.rows data-rows=(form) data-suggests=[self.suggests()] role="group" aria-labelledby={ (whole.id) "-label" } {
                (rows)
                input id=(whole.id) name=(whole.name) value=(whole.value) hidden;
            }
        }
    }

    /// Where the script finds names for what has been typed so far.
    fn suggests(&self) -> Option<String> {
        let also = match self.key.shape {
            Shape::Tags(_) | Shape::Tables(_) => &self.offers.traits[..],
            Shape::Weapons | Shape::Labels(Vocabulary { known: [_, ..], .. }) => &[],
            _ => return None,
        };
        let key = [("ruleset", self.offers.catalogue.book().name), ("key", self.key.name)];
        let also = also.iter().take(MOST_CHIPS).map(|name| ("also", *name));
        Some(link("/characters/names", key.into_iter().chain(also)))
    }

    fn row(&self, name: &str, stats: &Markup) -> Markup {
        let all = self.key.label().to_lowercase();
        let label = if name.is_empty() { format!("Add to {all}") } else { format!("One of {all}") };
        html! {
            div.row {
                input data-cell="name" value=(name) aria-label=(label) placeholder=(self.invitation()) autocomplete="off" autocapitalize="off";
                (stats)
                (eraser(name))
            }
        }
    }

    fn invitation(&self) -> &'static str {
        match self.key.shape {
            Shape::Ranks(Vocabulary { known: [_, ..], .. }, _) => "Another…",
            _ => "Add…",
        }
    }

    fn table(&self, keys: &[Key], item: &Value) -> Markup {
        let name = name_of_item(item).unwrap_or_default();
        let stats = html! { @for key in keys.iter().filter(|key| key.name != "name") {
            @let value = Some(&item[key.name]).filter(|value| key.default_value().as_ref() != Some(value));
            @let value = value.map(text).unwrap_or_default();
            label.extra.unset[value.is_empty()] hidden[name.is_empty()] {
                span { (prose::label(key.name)) }
                input data-cell=(key.name) value=(value) inputmode="numeric" autocomplete="off";
            }
        } };
        self.row(name, &stats)
    }

    /// Draws names with ranks up to `most`, or with labels if there is no `most`. The
    /// `always_shown` names have fixed rows.
    fn pairs(
        &self,
        always_shown: &[&str],
        most: Option<i32>,
        style: Style,
        held: &Value,
    ) -> Markup {
        // A bare name is a rank of 1.
        let bare = held.as_array().into_iter().flatten().map(|name| (text(name), "1".to_owned()));
        let ranked = held.as_object().into_iter().flatten();
        let held: Vec<_> =
            ranked.map(|(name, rank)| (name.clone(), text(rank))).chain(bare).collect();
        let others = held.iter().filter(|(name, _)| !always_shown.contains(&name.as_str()));
        let blank = Default::default();
        html! {
            @for name in always_shown {
                @let rank = held.iter().find(|(own, _)| own == name).map_or("", |(_, rank)| rank);
                (fixed(name, &prose::label(name), rank, most.unwrap_or_default(), style))
            }
            @for (name, value) in others.chain([&blank]) {
                @let of = if name.is_empty() { format!("what is added to {}", self.key.name) } else { name.clone() };
                (self.row(name, &html! {
                    @if let Some(most) = most {
                        @let rank = html! { input.rank data-cell value=(value) type="number" inputmode="numeric" min="0" max=(most) placeholder="–" aria-label={ "Rank of " (of) }; };
                        @if let Style::Dots(count) = style { (dots(&rank, value, count)) } @else { (rank) }
                    } @else {
                        input data-cell value=(value) placeholder="Which?" aria-label={ "Name for " (of) } autocomplete="off";
                    }
                }))
            }
        }
    }

    /// One number for all of `words`, and one for each where they differ.
    fn numbers(&self, words: &[&str], most: i32, held: &Value) -> Markup {
        let all = if held.is_number() { text(held) } else { String::new() };
        let each = html! { @for word in words {
            (fixed(word, &prose::label(word), &text(&held[word]), most, Style::Fields))
        } };
        // Few creatures have a stat that differs from one word to the next.
        let is_folded = held.is_number() && self.key.aspect == Aspect::Figure;
        html! {
            (fixed("", "In general", &all, most, Style::Fields))
            details.fold open[!is_folded] {
                summary { "By kind" }
                div { (each) }
            }
        }
    }
}

/// A number under a name that can't be changed.
fn fixed(name: &str, label: &str, number: &str, most: i32, style: Style) -> Markup {
    let field = html! {
        input data-cell value=(number) type="number" inputmode="numeric" placeholder="–" min="0" max=(most) aria-label=(label);
    };
    html! {
        div.row.fixed data-name=(name) {
            span { (label) }
            @if let Style::Dots(count) = style {
                (dots(&field, number, count))
            } @else {
                div.stepper {
                    button type="button" tabindex="-1" data-step="-1" aria-label={ "Lower " (label) } { "\u{2212}" }
                    (field)
                    button type="button" tabindex="-1" data-step="1" aria-label={ "Raise " (label) } { "+" }
                }
            }
        }
    }
}

fn eraser(name: &str) -> Markup {
    html! { button.icon type="button" data-erase hidden[name.is_empty()] aria-label={ "Remove " (name) } { (drawing("close")) } }
}

fn text(value: &Value) -> String {
    if value.is_null() { String::new() } else { Key::spelled(value) }
}
