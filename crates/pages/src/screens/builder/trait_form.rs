//! A trait of the GM's own, written in a form.

use destrier_engine::forms::{Form, Key, Kind, Shape, Values};
use destrier_engine::{InputError, Rulebook, limits};
use maud::{Markup, html};
use serde_json::Value;

use super::Builder;
use crate::encounter_draft::{DraftEntry, put};
use crate::http::Request;
use crate::parts::control::{self, FormInput, fold, plainly, shown};
use crate::parts::frame;

/// The keys that most effects need, each with the question that it answers.
const COMMON: [(&str, &str); 7] = [
    ("on", "Which of the owner's rolls does it change?"),
    ("against", "Or which rolls against the owner?"),
    ("when", "Only when"),
    ("change", "What changes? N is the trait's rank"),
    ("ask", "Ask each time whether to use it?"),
    ("cost", "What does it cost?"),
    ("limit", "How often?"),
];

/// Draws the dialog for a draft's own trait, or for a new one if there is no `item`.
pub fn dialog(builder: &Builder, item: Option<&DraftEntry>) -> Markup {
    let id = item.map(|item| item.id.to_string()).unwrap_or_default();
    let text = |key| item.and_then(|item| item.text(key)).unwrap_or_default();
    let body = html! {
        form action=(builder.route("/build", &[("change", "trait"), ("entry", &id)])) method="post" data-clear data-guarded {
            div.controls.tapped {
                @for (name, label) in [("name", "Name"), ("text", "What it does, for the card")] {
                    @let id = &format!("trait-{name}");
                    div.control { label for=(id) { (label) } (FormInput { id, name, value: text(name), label }.text()) }
                }
            }
            (effects(builder.book, item.map_or(&Values::new(), |item| &item.values)))
            div.actions.pinned {
                button.primary { "Keep" }
                @if item.is_some() {
                    button type="button" data-post=(builder.route("/build", &[("change", "remove"), ("entry", &id)])) { "Remove" }
                }
            }
        }
    };
    frame::dialog(item.map_or("A trait of your own", DraftEntry::name), &body)
}

/// Draws the fields of a trait's effects, with a blank one at the end.
pub fn effects(book: &'static Rulebook, values: &Values) -> Markup {
    let effects = values.get("effects").and_then(Value::as_array).into_iter().flatten();
    let effects = effects.chain([&Value::Null]).take(limits::EFFECTS);
    html! { @for (nth, values) in effects.enumerate() { (EffectFields { book, nth, values }.fields()) } }
}

/// Reads and checks the effects in a submitted form, skipping any that are blank.
pub fn effects_in(book: &Rulebook, request: &Request) -> Result<Value, InputError> {
    let mut effects = Vec::new();
    for nth in 0..limits::EFFECTS {
        let mut effect = Values::new();
        for (key, text) in request.under(&prefix(nth)).filter(|(_, text)| !text.is_empty()) {
            let key = effect_form(book).key(key)?;
            put(&mut effect, key.name, key.typed(text)?);
        }
        effects.extend((!effect.is_empty()).then_some(effect));
    }
    book.forms.of(Kind::Trait).key("effects")?.check(&effects.into())
}

/// Returns `values` with the changes that the dialog sent.
pub fn read(book: &Rulebook, mut values: Values, request: &Request) -> Result<Values, InputError> {
    let name = request.get("name").ok_or_else(|| InputError::new("a trait needs a name"))?;
    put(&mut values, "name", name.into());
    put(&mut values, "text", request.get("text").into());
    put(&mut values, "effects", effects_in(book, request)?);
    book.forms.of(Kind::Trait).check_whole(&values)
}

fn effect_form(book: &Rulebook) -> Form {
    Form::plain("effects", book.traits.effect)
}

fn prefix(nth: usize) -> String {
    format!("effect.{nth}.")
}

struct EffectFields<'a> {
    book: &'static Rulebook,
    nth: usize,
    values: &'a Value,
}

impl EffectFields<'_> {
    fn fields(&self) -> Markup {
        let (form, is_new) = (effect_form(self.book), self.values.is_null());
        let common = COMMON
            .iter()
            .filter_map(|(key, label)| Some(self.field(form.key(key).ok()?, label, "")));
        let rare = form.keys().filter(|key| COMMON.iter().all(|(common, _)| *common != key.name));
        let has_rare = rare.clone().any(|key| self.values.get(key.name).is_some());
        let rare = rare.map(|key| self.field(key, &key.label(), key.help));
        let more =
            html! { div.control.wide { (fold("Conditions, and things to use", has_rare, rare)) } };
        let title = if is_new && self.nth > 0 {
            "Another effect".to_owned()
        } else {
            format!("Effect {}", self.nth + 1)
        };
        fold(&title, !is_new || self.nth == 0, common.chain([more]))
    }

    fn field(&self, key: &Key, label: &str, help: &str) -> Markup {
        let (name, words) = (&format!("{}{}", prefix(self.nth), key.name), self.book.traits);
        let input =
            FormInput { id: name, name, value: &shown(key, self.values.get(key.name)), label };
        let suggesting =
            |all: &[&str]| html! { (input.text()) (control::suggestions(all.iter().copied())) };
        let costs: Vec<_> =
            words.resources.iter().map(|resource| format!("1 {resource}")).collect();
        let control = match (key.name, key.shape) {
            ("on", _) => input.list(&[&["any"], words.rolls, &(words.skills)()].concat()),
            ("when", _) => input.list(words.circumstances),
            ("change", _) => input.list(words.suggestions),
            ("cost", _) => suggesting(&Vec::from_iter(costs.iter().map(String::as_str))),
            ("limit", _) => suggesting(&["1 a round", "1 a fight"]),
            ("lasts", _) => suggesting(&["next check", "next turn", "2 rounds"]),
            (_, Shape::Words(all)) => input.list(all),
            (_, Shape::Word(all)) => input.menu([""].into_iter().chain(all.iter().copied())),
            (_, Shape::Flag) => input.menu(["", "yes"]),
            _ => input.text(),
        };
        html! {
            div.control.wide[key.shape.is_list() || key.name == "change"] {
                label for=(name) { (label) } (control)
                @if !help.is_empty() { p.help { (plainly(help)) } }
            }
        }
    }
}
