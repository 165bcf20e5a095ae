//! Fields for the keys of a ruleset's forms, each fitted to its key's shape.

mod rows;
mod unknown;

use destrier_encounter::Catalogue;
use destrier_engine::forms::{Key, Shape, Style};
use destrier_engine::text::capitalised;
use maud::{Markup, html};
use serde_json::Value;

use super::prose;

/// What the names of these fields start with. The key's name follows.
pub const PREFIX: &str = "key.";

/// A longer list of words is a menu, rather than a row of chips.
const MOST_CHIPS: usize = 12;

/// What a field can offer to fill itself with.
pub struct Offers<'a> {
    pub catalogue: &'a Catalogue,
    /// The names of traits that the catalogue doesn't have.
    pub traits: Vec<&'a str>,
    pub creatures: Vec<&'a str>,
    pub places: Vec<&'a str>,
}

/// A field for one key.
pub struct KeyField<'a> {
    pub key: &'a Key,
    pub value: Option<&'a Value>,
    /// A prefix that makes the id differ from that of the same key in another form.
    pub scope: &'a str,
    pub offers: &'a Offers<'a>,
}

/// What goes under a key's label.
pub enum UnderLabel {
    Field(Markup),
    /// Several fields or buttons, which the label names as a group.
    Group(Markup),
}

impl KeyField<'_> {
    /// Draws the field with its label and its help.
    pub fn explained(&self) -> Markup {
        self.styled(Style::Fields, Some(self.key.help))
    }

    /// Draws the field with only its label.
    pub fn brief(&self) -> Markup {
        self.styled(Style::Fields, None)
    }

    pub fn styled(&self, style: Style, help: Option<&str>) -> Markup {
        self.labelled(help, |input| match (self.key.shape, style) {
            (Shape::Number(least, most), Style::Rings | Style::Boxes) => {
                UnderLabel::Field(input.number(least, most))
            }
            (Shape::Number(least, most), Style::Dots(count)) => {
                UnderLabel::Field(dots(&input.number(least, most), input.value, count))
            }
            _ => match self.rows(input, style) {
                Some(rows) => UnderLabel::Group(html! { (rows) (self.unknown_traits()) }),
                None => UnderLabel::Field(self.input(input)),
            },
        })
    }

    /// The key's label and `help`, around whatever `draw` makes of its field.
    pub fn labelled(
        &self,
        help: Option<&str>,
        draw: impl FnOnce(FormInput<'_>) -> UnderLabel,
    ) -> Markup {
        let text = shown(self.key, self.value);
        let (id, name) =
            (format!("{}-{}", self.scope, self.key.name), format!("{PREFIX}{}", self.key.name));
        let label = self.key.label();
        let body =
            draw(FormInput { id: &id, name: &name, value: &text, label: &label.to_lowercase() });
        let is_wide = self.key.shape.is_list() || matches!(self.key.shape, Shape::Text);
        html! {
            div.control.wide[is_wide] data-was=(text) {
                @match body {
                    UnderLabel::Field(field) => { label for=(id) { (label) } (field) }
                    UnderLabel::Group(group) => { span.label id={ (id) "-label" } { (label) } (group) }
                }
                @if let Some(help) = help { p.help { (plainly(help)) } }
            }
        }
    }

    fn input(&self, input: FormInput<'_>) -> Markup {
        let FormInput { id, name, value: text, .. } = input;
        // A key with no value yet has to be able to stay so.
        let unset = (self.key.default_value().is_none()).then_some("");
        match self.key.shape {
            Shape::Number(least, most) => input.stepper(least, most),
            Shape::Flag => input.menu(unset.into_iter().chain(["yes", "no"])),
            Shape::Word(words) => input
                .menu(unset.filter(|_| text.is_empty()).into_iter().chain(words.iter().copied())),
            Shape::Creature => {
                input.menu([""].into_iter().chain(self.offers.creatures.iter().copied()))
            }
            Shape::Place if self.offers.places.is_empty() => input.stepper(i32::MIN, i32::MAX),
            Shape::Place => input.menu(self.offers.places.iter().copied()),
            Shape::Text => html! { textarea id=(id) name=(name) rows="2" { (text) } },
            Shape::Words(words) => input.list(words),
            Shape::Numbers(..) => input.without_none().text(),
            _ => input.text(),
        }
    }
}

/// The text that a key's field starts with.
pub fn shown(key: &Key, value: Option<&Value>) -> String {
    let value = value.filter(|value| !value.is_null()).cloned().or_else(|| key.default_value());
    value.map(|value| Key::spelled(&key.shortened(&value))).unwrap_or_default()
}

/// Rewords a message about a file's keys for someone who sees their labels instead.
pub fn plainly(message: &str) -> String {
    let message = message.split(", as `{").next().unwrap_or_default();
    let is_key = |text: &str| text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let parts = message.split('`').enumerate().map(|(nth, part)| match nth % 2 {
        0 => part.to_owned(),
        _ if is_key(part) => part.replace('_', " "),
        _ => format!("\u{201c}{}\u{201d}", part.replace(" = ", ": ").replace('"', "")),
    });
    capitalised(&parts.collect::<String>())
}

/// A field whose label is drawn separately.
#[derive(Clone, Copy)]
pub struct FormInput<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub value: &'a str,
    /// The field's name in the labels of its buttons.
    pub label: &'a str,
}

impl FormInput<'_> {
    pub fn text(self) -> Markup {
        html! { input id=(self.id) name=(self.name) value=(self.value) autocomplete="off" autocapitalize="off"; }
    }

    /// An empty list shows as an empty field.
    fn without_none(self) -> Self {
        Self { value: if self.value == "none" { "" } else { self.value }, ..self }
    }

    fn number(self, least: i32, most: i32) -> Markup {
        html! { input id=(self.id) name=(self.name) value=(self.value) type="number" inputmode=[(least >= 0).then_some("numeric")] placeholder="–" min=(least) max=(most); }
    }

    pub fn stepper(self, least: i32, most: i32) -> Markup {
        html! {
            div.stepper {
                button type="button" tabindex="-1" data-step="-1" aria-label={ "Lower " (self.label) } { "\u{2212}" }
                (self.number(least, most))
                button type="button" tabindex="-1" data-step="1" aria-label={ "Raise " (self.label) } { "+" }
            }
        }
    }

    /// An empty option shows as a dash.
    pub fn menu<'o>(self, options: impl IntoIterator<Item = &'o str>) -> Markup {
        let mut options: Vec<_> = options.into_iter().collect();
        if !self.value.is_empty() && !options.contains(&self.value) {
            options.insert(0, self.value);
        }
        html! {
            select id=(self.id) name=(self.name) { @for option in options {
                option value=(option) selected[option == self.value] { @if option.is_empty() { "–" } @else { (option) } }
            } }
        }
    }

    /// A chip for each of `words`, which a tap turns on or off.
    pub fn chips<'w>(self, words: impl IntoIterator<Item = &'w str>) -> Markup {
        let value = self.without_none().value;
        let held: Vec<_> = value.split(", ").filter(|word| !word.is_empty()).collect();
        let words: Vec<_> = words.into_iter().collect();
        // A file may have a word that isn't on offer, and that must be there to turn off.
        let others = held.iter().copied().filter(|word| !words.contains(word));
        html! {
            input id=(self.id) name=(self.name) value=(value) hidden;
            div.chips role="group" aria-labelledby={ (self.id) "-label" } { @for word in words.iter().copied().chain(others) {
                button type="button" data-toggle=(word) aria-pressed=(held.contains(&word)) { (prose::label(word)) }
            } }
        }
    }

    /// Draws a field of words with commas between them. A tap adds or removes one of `words`.
    pub fn list(self, words: &[&str]) -> Markup {
        let (value, text) = (self.without_none().value, self.without_none().text());
        html! {
            @if words.len() <= MOST_CHIPS {
                (text)
                div.chips { @for word in words {
                    button type="button" data-toggle=(word) aria-pressed=(value.split(", ").any(|held| held == *word)) { (word) }
                } }
            } @else {
                div.entry {
                    (text)
                    select.toggles data-toggle aria-label={ "Add to or remove from " (self.label) } {
                        option value="" { "Choose…" }
                        @for word in words { option { (word) } }
                    }
                }
            }
        }
    }
}

/// A number's `field`, with a row of dots that shows it and that a finger can set it by. The
/// keyboard and screen readers use the field itself.
fn dots(field: &Markup, value: &str, count: u8) -> Markup {
    const MOST: u8 = 10;
    let value: u8 = value.parse().unwrap_or(0);
    html! {
        div.stepper.dots {
            (field)
            span aria-hidden="true" { @for dot in 1..=count.max(value.min(MOST)) {
                // A tap on the last filled dot clears it.
                button.filled[dot <= value] type="button" tabindex="-1" data-fill=(dot - u8::from(dot == value)) {}
            } }
        }
    }
}

/// Fields under a title that opens and closes.
pub fn fold(title: &str, open: bool, controls: impl Iterator<Item = Markup>) -> Markup {
    html! {
        details.fold open[open] { summary { (title) } div.controls { @for control in controls { (control) } } }
    }
}

/// Chips that fill in the field before them.
pub fn suggestions<'a>(suggestions: impl IntoIterator<Item = &'a str>) -> Markup {
    html! {
        div.chips { @for suggestion in suggestions.into_iter().take(MOST_CHIPS) {
            button type="button" data-fill=(suggestion) { (suggestion) }
        } }
    }
}
