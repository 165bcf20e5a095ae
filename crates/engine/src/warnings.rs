//! What was allowed in a step, but is odd.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Id;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The creatures whose stats it may give away. With none, that may be anyone in the step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub about: Vec<Id>,
}

impl Warning {
    /// Makes a warning that cites no rule.
    pub fn new(text: String, about: impl IntoIterator<Item = Id>) -> Self {
        Self { text, rule: None, about: about.into_iter().collect() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.rule.as_ref().map_or(Ok(()), |rule| write!(f, " [{rule}]"))
    }
}

/// A step's warnings, without duplicates.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "WarningsJson", into = "WarningsJson")]
pub struct Warnings(Vec<Warning>);

impl Warnings {
    pub fn add(&mut self, warning: Warning) {
        if !self.0.contains(&warning) {
            self.0.push(warning);
        }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Warning> {
        self.0.iter()
    }

    /// Gives each as a terminal and JSON have it, with its rule in brackets.
    pub fn texts(&self) -> Vec<String> {
        self.iter().map(Warning::to_string).collect()
    }
}

impl FromIterator<Warning> for Warnings {
    fn from_iter<I: IntoIterator<Item = Warning>>(warnings: I) -> Self {
        Self(warnings.into_iter().collect())
    }
}

/// JSON has each warning as text for people, and in its parts.
#[derive(Serialize, Deserialize)]
struct WarningsJson {
    warnings: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warning_parts: Vec<Warning>,
}

impl From<Warnings> for WarningsJson {
    fn from(warnings: Warnings) -> Self {
        Self { warnings: warnings.texts(), warning_parts: warnings.0 }
    }
}

/// A fight from version 0.1 has only the texts, so each one's rule is taken from its end.
impl From<WarningsJson> for Warnings {
    fn from(WarningsJson { warnings, warning_parts }: WarningsJson) -> Self {
        let in_parts = |text: &String| {
            let (start, rule) = text.strip_suffix(']').and_then(|it| it.rsplit_once(" [")).unzip();
            let text = start.unwrap_or(text).to_owned();
            Warning { text, rule: rule.map(String::from), about: Vec::new() }
        };
        match warning_parts.is_empty() {
            true => warnings.iter().map(in_parts).collect(),
            false => Self(warning_parts),
        }
    }
}
