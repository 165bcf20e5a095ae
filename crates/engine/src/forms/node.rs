//! TOML and JSON as one tree that remembers where each value stood.

use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{InputError, SourceText, Spot, limits};

#[derive(Debug, Clone)]
pub struct Node {
    pub raw: Raw,
    pub spot: Option<Spot>,
}

#[derive(Debug, Clone)]
pub enum Raw {
    Null,
    Flag(bool),
    /// Text or a number, as written: `3` and `"3"` mean the same, and `+2` isn't `2`.
    Text(String),
    List(Vec<Node>),
    Table(Vec<Pair>),
}

#[derive(Debug, Clone)]
pub struct Pair {
    pub key: String,
    pub spot: Option<Spot>,
    pub value: Node,
}

impl Node {
    pub fn text(text: &str) -> Self {
        Self { raw: Raw::Text(text.to_owned()), spot: None }
    }

    pub fn of(value: &Value) -> Self {
        let raw = match value {
            Value::Null => Raw::Null,
            Value::Bool(flag) => Raw::Flag(*flag),
            Value::Number(number) => Raw::Text(number.to_string()),
            Value::String(text) => Raw::Text(text.clone()),
            Value::Array(items) => Raw::List(items.iter().map(Self::of).collect()),
            Value::Object(pairs) => {
                let pair = |(key, value): (&String, _)| Pair {
                    key: key.clone(),
                    spot: None,
                    value: Self::of(value),
                };
                Raw::Table(pairs.iter().map(pair).collect())
            }
        };
        Self { raw, spot: None }
    }

    /// Parses a whole file. If that fails, it tries again without the odd spaces that text copied
    /// from a web page may have.
    pub fn parse(source: &Arc<SourceText>) -> Result<Self, InputError> {
        Self::parse_strictly(source).or_else(|error| {
            let text = source.text.replace(['\u{200b}', '\u{2060}', '\u{feff}'], "");
            let text = text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
            if text == source.text {
                return Err(error);
            }
            Self::parse_strictly(&SourceText::new(&source.name, text))
        })
    }

    /// Parses a file as JSON if it opens with a brace or a comment, as TOML never does.
    fn parse_strictly(source: &Arc<SourceText>) -> Result<Self, InputError> {
        let builder = TreeBuilder(source);
        if source.text.bytes().filter(|byte| b",=.[{".contains(byte)).count() > limits::FILE_MARKS {
            let (name, most) = (&source.name, limits::FILE_MARKS);
            return Err(InputError::new(format!(
                "can't read {name}: it holds more than the limit of about {most} values"
            )));
        }
        if source.text.trim_start().starts_with(['{', '/']) {
            let parsed =
                jsonc_parser::parse_to_ast(&source.text, &Default::default(), &Default::default());
            let parsed = parsed.map_err(|error| {
                builder.error("JSON", error.kind(), error.range().start..error.range().end)
            })?;
            return parsed
                .value
                .map_or(Ok(Self::of(&Value::Null)), |value| builder.json(&value, 0));
        }
        let table = DeTable::parse(&source.text);
        let table = table.map_err(|error| {
            builder.error("TOML", error.message(), error.span().unwrap_or(0..0))
        })?;
        Ok(Self { raw: builder.toml_table(table.get_ref(), 0)?, spot: builder.spot(0..0) })
    }

    /// A list or a table typed in a command, in TOML's form.
    pub fn inline(text: &str) -> Result<Self, InputError> {
        let source = SourceText::new("the value", text);
        let value = DeValue::parse(text).map_err(|error| InputError::new(error.message()))?;
        TreeBuilder(&source).toml(&value, 0)
    }

    pub fn error(&self, message: impl Into<String>) -> InputError {
        InputError::new(message).at(self.spot.clone())
    }
}

struct TreeBuilder<'a>(&'a Arc<SourceText>);

impl TreeBuilder<'_> {
    fn spot(&self, span: Range<usize>) -> Option<Spot> {
        Some(Spot::new(self.0, span))
    }

    fn error(&self, format: &str, why: impl std::fmt::Display, span: Range<usize>) -> InputError {
        let spot = Spot::new(self.0, span);
        let line = self.0.text.lines().nth(spot.line() - 1).unwrap_or_default();
        let hint = if line.contains(['\u{201c}', '\u{201d}']) {
            "; use straight quotation marks"
        } else {
            ""
        };
        InputError::new(format!("this isn't valid {format}: {why}{hint}")).at(spot)
    }

    fn node(
        &self,
        span: Range<usize>,
        depth: usize,
        raw: impl FnOnce() -> Result<Raw, InputError>,
    ) -> Result<Node, InputError> {
        if depth > limits::NESTING {
            return Err(InputError::new(format!(
                "this is nested more than {} deep",
                limits::NESTING
            ))
            .at(self.spot(span)));
        }
        Ok(Node { raw: raw()?, spot: self.spot(span) })
    }

    fn toml(&self, value: &Spanned<DeValue<'_>>, depth: usize) -> Result<Node, InputError> {
        self.node(value.span(), depth, || match value.get_ref() {
            DeValue::String(text) => Ok(Raw::Text(text.to_string())),
            DeValue::Boolean(flag) => Ok(Raw::Flag(*flag)),
            DeValue::Array(items) => items
                .iter()
                .map(|item| self.toml(item, depth + 1))
                .collect::<Result<_, _>>()
                .map(Raw::List),
            DeValue::Table(table) => self.toml_table(table, depth),
            _ => Ok(Raw::Text(self.0.text.get(value.span()).unwrap_or_default().replace('_', ""))),
        })
    }

    fn toml_table(&self, table: &DeTable<'_>, depth: usize) -> Result<Raw, InputError> {
        let pairs = table.iter().map(|(key, value)| {
            Ok(Pair {
                key: key.get_ref().to_string(),
                spot: self.spot(key.span()),
                value: self.toml(value, depth + 1)?,
            })
        });
        pairs.collect::<Result<_, _>>().map(Raw::Table)
    }

    fn json(&self, value: &ast::Value<'_>, depth: usize) -> Result<Node, InputError> {
        let pair = |prop: &ast::ObjectProp<'_>| {
            let spot = self.spot(prop.name.start()..prop.name.end());
            Ok(Pair {
                key: prop.name.as_str().to_owned(),
                spot,
                value: self.json(&prop.value, depth + 1)?,
            })
        };
        self.node(value.start()..value.end(), depth, || match value {
            ast::Value::NullKeyword(_) => Ok(Raw::Null),
            ast::Value::BooleanLit(flag) => Ok(Raw::Flag(flag.value)),
            ast::Value::NumberLit(number) => Ok(Raw::Text(number.value.to_owned())),
            ast::Value::StringLit(text) => Ok(Raw::Text(text.value.to_string())),
            ast::Value::Array(list) => list
                .elements
                .iter()
                .map(|item| self.json(item, depth + 1))
                .collect::<Result<_, _>>()
                .map(Raw::List),
            ast::Value::Object(object) => {
                object.properties.iter().map(pair).collect::<Result<_, _>>().map(Raw::Table)
            }
        })
    }
}

pub fn toml_value(value: &Value) -> toml_edit::Value {
    match value {
        Value::Null => "none".into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_i64().unwrap_or_default().into(),
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(toml_value).collect(),
        Value::Object(pairs) => pairs.iter().map(|(key, value)| (key, toml_value(value))).collect(),
    }
}
