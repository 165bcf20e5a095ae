//! One key of a stat block: what it holds, what it means, and where a character sheet shows it.

use serde_json::Value;

use super::{Form, Heading, Node, Shape, name_of};
use crate::InputError;
use crate::text::capitalised;

/// What a key says about a creature, and so how long it holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    /// The player bought it or the GM wrote it, and play never changes it.
    Figure,
    /// Play did it, and it goes with the creature into its next fight.
    Condition,
    /// It only places the creature in one fight.
    Placing,
}

/// How a key is read when a creature joins a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyRole {
    /// The key is part of the stat block.
    Figure,
    /// The key is part of the stat block, but `like` and `add` don't copy it.
    Own,
    /// The key is part of the state, and goes to `Placing::put`. Keys with lower numbers are put
    /// first, for every creature.
    State(u8),
    /// How many numbered copies to make.
    Copies,
}

/// What holds where a key is left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fallback {
    Required,
    Absent,
    /// A default value, written as `set` would take it.
    Value(&'static str),
}

#[derive(Debug, Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    /// Its label on screen, where its name isn't the game's word for it.
    pub title: Option<&'static str>,
    /// What a sentence calls it, where its label is no noun.
    pub noun: Option<&'static str>,
    pub shape: Shape,
    pub fallback: Fallback,
    pub role: KeyRole,
    pub aspect: Aspect,
    /// Where a character sheet shows it. A key with no heading is folded away.
    pub heading: Option<Heading>,
    /// The kinds of creature that usually have it. If this is empty, they all do.
    pub usual_for: &'static [&'static str],
    /// Whether it only gives another key's value in other terms, so that we never write it.
    pub is_shorthand: bool,
    /// A sentence for the manual, the schema and the editor.
    pub help: &'static str,
    /// How this stat varies between horses of one breed: with which merit, and by how much.
    pub merit: Option<(Merit, i32)>,
}

/// A way in which one horse differs from the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Merit {
    Spirit,
    Wind,
    Build,
}

impl Key {
    pub const fn required(name: &'static str, shape: Shape, help: &'static str) -> Self {
        Self {
            name,
            title: None,
            noun: None,
            shape,
            fallback: Fallback::Required,
            role: KeyRole::Figure,
            aspect: Aspect::Figure,
            heading: None,
            usual_for: &[],
            is_shorthand: false,
            help,
            merit: None,
        }
    }

    pub const fn optional(name: &'static str, shape: Shape, help: &'static str) -> Self {
        Self { fallback: Fallback::Absent, ..Self::required(name, shape, help) }
    }

    pub const fn defaulting(
        name: &'static str,
        shape: Shape,
        default: &'static str,
        help: &'static str,
    ) -> Self {
        Self { fallback: Fallback::Value(default), ..Self::required(name, shape, help) }
    }

    #[must_use]
    pub const fn role(self, role: KeyRole) -> Self {
        Self { role, ..self }
    }

    #[must_use]
    pub const fn varies_with(self, merit: Merit, step: i32) -> Self {
        Self { merit: Some((merit, step)), ..self }
    }

    /// Makes it a part of the state that lasts from one fight to the next. The default of such a
    /// key is only shown, and should be what `Placing::fresh` gives.
    #[must_use]
    pub const fn condition(self, turn: u8) -> Self {
        Self { role: KeyRole::State(turn), aspect: Aspect::Condition, ..self }
    }

    /// Makes it a part of the state that ends with the fight.
    #[must_use]
    pub const fn placing(self, turn: u8) -> Self {
        self.role(KeyRole::State(turn)).of_one_fight()
    }

    /// Keeps it off a character's sheet, though a fight holds it in the stat block.
    #[must_use]
    pub const fn of_one_fight(self) -> Self {
        Self { aspect: Aspect::Placing, ..self }
    }

    #[must_use]
    pub const fn under(self, heading: Heading) -> Self {
        Self { heading: Some(heading), ..self }
    }

    #[must_use]
    pub const fn usual_for(self, kinds: &'static [&'static str]) -> Self {
        Self { usual_for: kinds, ..self }
    }

    #[must_use]
    pub const fn shorthand(self) -> Self {
        Self { is_shorthand: true, ..self }
    }

    #[must_use]
    pub const fn titled(self, title: &'static str) -> Self {
        Self { title: Some(title), ..self }
    }

    #[must_use]
    pub const fn spoken_of_as(self, noun: &'static str) -> Self {
        Self { noun: Some(noun), ..self }
    }

    /// The label of its field on screen.
    pub fn label(&self) -> String {
        self.title.map_or_else(|| capitalised(&self.name.replace('_', " ")), String::from)
    }

    /// What follows its owner's name in a sentence, as in "Marta's place".
    pub fn noun(&self) -> String {
        self.noun.map_or_else(|| self.label(), String::from)
    }

    pub fn is_condition(&self) -> bool {
        self.aspect == Aspect::Condition
    }

    pub fn default_value(&self) -> Option<Value> {
        match self.fallback {
            Fallback::Value(text) => self.typed(text).ok(),
            Fallback::Required | Fallback::Absent => None,
        }
    }

    /// Checks a value typed in a command or an editor. Lists take commas, and `none` is nothing.
    pub fn typed(&self, text: &str) -> Result<Value, InputError> {
        let text = text.trim();
        let nothing = text.is_empty() || text.eq_ignore_ascii_case("none");
        // A name and a side can't be absent, so for them `none` is taken as a name.
        let is_its_name =
            self.role == KeyRole::Own && (self.aspect != Aspect::Placing || self.name == "side");
        let node = match self.shape {
            _ if nothing
                && self.fallback == Fallback::Absent
                && !is_its_name
                && !self.shape.is_list() =>
            {
                return Ok(Value::Null);
            }
            shape if shape.is_list() && text.starts_with(['[', '{']) => Node::inline(text)?,
            _ => Node::text(text),
        };
        self.shape.check(self.name, &node).map_err(|error| InputError { spot: None, ..error })
    }

    /// Checks a value from elsewhere, and gives it in its one checked shape.
    pub fn check(&self, value: &Value) -> Result<Value, InputError> {
        self.shape.check(self.name, &Node::of(value))
    }

    /// A checked value in its shortest form: a table with nothing to say but its name is that name.
    pub fn shortened(&self, value: &Value) -> Value {
        let (Shape::Tables(keys), Value::Array(tables)) = (self.shape, value) else {
            return value.clone();
        };
        let short = |table: &Value| match table
            .as_object()
            .map(|table| Form::plain("", keys).trimmed(table))
        {
            Some(table) if table.len() == 1 => table.into_values().next().unwrap_or_default(),
            short => short.map_or(table.clone(), Value::from),
        };
        tables.iter().map(short).collect()
    }

    /// A checked value as running text.
    pub fn worded(value: &Value) -> String {
        let pair =
            |(key, value): (&String, _)| format!("{} {}", capitalised(key), Self::worded(value));
        match value {
            Value::Array(items) if !items.is_empty() => {
                items.iter().map(Self::worded).collect::<Vec<_>>().join(", ")
            }
            Value::Object(entry) if entry.contains_key("name") => name_of(entry).to_owned(),
            Value::Object(pairs) if !pairs.is_empty() => {
                pairs.iter().map(pair).collect::<Vec<_>>().join(", ")
            }
            value => Self::spelled(value),
        }
    }

    /// A checked value as `typed` takes it.
    pub fn spelled(value: &Value) -> String {
        let is_plain = |item: &Value| match item {
            Value::String(text) => !text.contains([',', ';']) && !text.starts_with(['[', '{']),
            item => item.is_number(),
        };
        let pair = |(key, value): (&String, &Value)| format!("{key} {}", Self::spelled(value));
        match value {
            Value::Null => "none".to_owned(),
            Value::Array(items) if items.is_empty() => "none".to_owned(),
            Value::Object(pairs) if pairs.is_empty() => "none".to_owned(),
            Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Value::String(text) => text.clone(),
            Value::Array(items) if items.iter().all(is_plain) => {
                items.iter().map(Self::spelled).collect::<Vec<_>>().join(", ")
            }
            Value::Object(pairs) if pairs.values().all(Value::is_number) => {
                pairs.iter().map(pair).collect::<Vec<_>>().join(", ")
            }
            value => super::toml_value(value).to_string(),
        }
    }
}
