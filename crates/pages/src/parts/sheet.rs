//! A character sheet, laid out by the headings in its ruleset's list of keys.
//!
//! This draws only the fields. The caller puts them in a form, which sends them as `key.NAME`.

use destrier_engine::Sorting;
use destrier_engine::forms::{Aspect, Form, Heading, ID, Key, Kind, Shape, Style, Values};
use destrier_engine::traits::{COUNTERS, COUNTERS_LEFT, GIVEN};
use maud::{Markup, html};
use serde_json::Value;

use super::control::{KeyField, Offers, UnderLabel};
use super::prose;

/// These keys are filled in automatically, or have a form of their own.
const UNSHOWN: [&str; 4] = ["like", ID.name, "assumed", "effects"];

/// The key that holds the rolls of a creature's Critical Injuries.
pub const CRITICALS: &str = "criticals";

/// One entry of any kind: a fighter, a mount, a weapon or a trait.
pub struct SheetForm<'a> {
    pub kind: Kind,
    pub values: &'a Values,
    /// A prefix that makes the ids differ from those of any other sheet on the page.
    pub scope: &'a str,
    pub offers: &'a Offers<'a>,
}

impl SheetForm<'_> {
    /// Draws the fields for the entry's stats.
    pub fn figures(&self) -> Markup {
        self.stats_with(|_, field| field)
    }

    /// Draws the fields for the entry's stats. `amend` may add to each key's field, or replace it.
    pub fn stats_with(&self, amend: impl Fn(&Key, Markup) -> Markup) -> Markup {
        let keys = self.keys(Aspect::Figure);
        let (mut common, rare): (Vec<&Key>, Vec<&Key>) =
            keys.partition(|key| key.heading.is_some() && self.is_usual(key));
        common.order_by_key(|key| heading(key).order);
        let rare_but_set = rare.iter().filter(|key| self.is_set(key));
        html! {
            div.character-sheet {
                @for keys in common.chunk_by(|one, next| heading(one).title == heading(next).title) {
                    (self.section(keys, &amend))
                }
                details.fold.rare {
                    summary { "More" span.hint { (prose::dotted(rare_but_set.map(|key| key.label()))) } }
                    div.controls { @for key in &rare { (amend(key, self.field(key))) } }
                }
            }
        }
    }

    /// Draws the fields for the condition that a creature brings to its next fight.
    pub fn condition(&self) -> Markup {
        let forms = &self.offers.catalogue.book().forms;
        let is_marked = !forms.condition(self.kind, self.values).is_empty();
        let is_shown =
            |key: &&Key| self.is_set(key) || !(key.is_shorthand || key.name == GIVEN.name);
        let field = |key: &'static Key| match key.shape {
            Shape::Words(words) => {
                let lasting = words.iter().copied().filter(|word| !forms.passing.contains(word));
                self.control(key).labelled(None, |input| UnderLabel::Group(input.chips(lasting)))
            }
            _ => self.field(key),
        };
        html! {
            @if self.kind.is_creature() {
                details.fold.sheet-condition open[is_marked] {
                    summary { "Condition" @if !is_marked { span.hint { "Unhurt, with nothing spent" } } }
                    div.controls { @for key in self.relevant(Aspect::Condition).filter(is_shown) { (field(key)) } }
                }
            }
        }
    }

    /// The keys of one aspect that mean something for this creature.
    pub fn relevant(&self, aspect: Aspect) -> impl Iterator<Item = &'static Key> {
        let has_a_use = |key: &Key| match key.shape {
            _ if key.name == COUNTERS_LEFT.name => self.counters().is_some(),
            Shape::Names => self.weapons().next().is_some(),
            _ => true,
        };
        self.keys(aspect).filter(move |key| self.is_usual(key) && has_a_use(key))
    }

    /// A field for any key, with its help unless its label says enough.
    pub fn field(&self, key: &'static Key) -> Markup {
        let control = self.control(key);
        match (key.shape, self.counters()) {
            (_, Some(full)) if key.name == COUNTERS_LEFT.name => {
                control.labelled(None, |input| UnderLabel::Group(control.rows_left_of(input, full)))
            }
            _ if key.name == CRITICALS => control.labelled(None, |input| {
                UnderLabel::Group(control.rows_of_injuries(input, self.kind))
            }),
            (Shape::Words(words), _) => control
                .labelled(None, |input| UnderLabel::Group(input.chips(words.iter().copied()))),
            (Shape::Names, _) if key.is_condition() && self.are_weapons_distinct() => {
                control.labelled(None, |input| UnderLabel::Group(input.chips(self.weapons())))
            }
            (Shape::Number(..), _) if key.is_condition() && key.default_value().is_some() => {
                control.brief()
            }
            // A blank here means that all of it is left, and a stepper would count from nothing.
            (Shape::Number(..), _) if key.is_condition() && control.value.is_none() => {
                control.styled(Style::Boxes, Some(key.help))
            }
            _ => self.marked(key, &control.explained()),
        }
    }

    fn section(&self, keys: &[&'static Key], amend: impl Fn(&Key, Markup) -> Markup) -> Markup {
        let Heading { title, style, column, .. } =
            keys.first().map_or(Heading::TOP, |key| heading(key));
        let class = match style {
            _ if title.is_empty() => "as-top",
            Style::Fields => "as-fields",
            Style::Rings => "as-rings",
            Style::Boxes => "as-boxes",
            Style::Dots(_) => "as-dots",
        };
        let field = |key: &'static Key| {
            // Players know a creature's stats by name, but not how a health track or a weapon is
            // written here.
            let needs_help = matches!(key.shape, Shape::Numbers(..) | Shape::Damage(_))
                || (self.kind == Kind::Weapon
                    && matches!(key.shape, Shape::Flag | Shape::Number(..)));
            let field = self.control(key).styled(style, needs_help.then_some(key.help));
            let is_named_above = key.label() == title || (keys.len() == 1 && key.shape.is_list());
            let field = html! { div.key.named-above[is_named_above] { (field) } };
            amend(key, self.marked(key, &field))
        };
        html! {
            fieldset.(class).in-columns[column.is_some()] {
                @if !title.is_empty() { legend { (title) } }
                div { @for keys in keys.chunk_by(|one, next| heading(one).column == heading(next).column) {
                    div.column {
                        @if let Some(column) = keys.first().and_then(|key| heading(key).column) { p.eyebrow { (column) } }
                        @for key in keys { (field(key)) }
                    }
                } }
            }
        }
    }

    /// Marks a field whose value an import has guessed.
    fn marked(&self, key: &Key, field: &Markup) -> Markup {
        let assumed = self.values.get("assumed").and_then(Value::as_array);
        let is_guessed = assumed.is_some_and(|assumed| assumed.iter().any(|name| name == key.name));
        html! { div.key.guessed[is_guessed] { (field) } }
    }

    pub fn control(&self, key: &'static Key) -> KeyField<'_> {
        KeyField { key, value: self.values.get(key.name), scope: self.scope, offers: self.offers }
    }

    fn form(&self) -> Form {
        self.offers.catalogue.book().forms.of(self.kind)
    }

    fn keys(&self, aspect: Aspect) -> impl Iterator<Item = &'static Key> + use<> {
        self.form().keys().filter(move |key| key.aspect == aspect && !UNSHOWN.contains(&key.name))
    }

    /// Whether creatures of this one's kind usually have the key, or this one has it anyway.
    fn is_usual(&self, key: &Key) -> bool {
        let default = || self.form().key("kind").ok()?.default_value();
        let kind = self.values.get("kind").cloned().or_else(default).unwrap_or_default();
        key.usual_for.is_empty()
            || key.usual_for.iter().any(|common| kind == *common)
            || self.is_set(key)
    }

    fn is_set(&self, key: &Key) -> bool {
        self.values.get(key.name).is_some_and(|value| {
            let is_empty = value.is_null()
                || value.as_array().is_some_and(Vec::is_empty)
                || value.as_object().is_some_and(Values::is_empty);
            !is_empty && key.default_value().as_ref() != Some(value)
        })
    }

    fn counters(&self) -> Option<&Values> {
        self.values.get(COUNTERS.name)?.as_object().filter(|counters| !counters.is_empty())
    }

    fn weapons(&self) -> impl Iterator<Item = &str> {
        self.form().weapon_names(self.values)
    }

    /// A chip can stand for a weapon only if no other has its name, and that has no comma in it.
    fn are_weapons_distinct(&self) -> bool {
        let is_alone = |name| self.weapons().filter(|other| *other == name).count() == 1;
        self.weapons().all(|name| is_alone(name) && !name.contains([',', ';']))
    }
}

fn heading(key: &Key) -> Heading {
    key.heading.unwrap_or(Heading::TOP)
}
