//! What a command was given for its parameters.

use super::{Need, Param, Usage};
use crate::{Id, InputError, Point};

/// A command of any ruleset, between its text and its meaning.
#[derive(Debug, Clone)]
pub struct Call {
    pub forced: bool,
    pub usage: Usage,
    pub args: Args,
}

#[derive(Debug, Clone, Default)]
pub struct Args(Vec<(&'static str, Arg)>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Arg {
    /// A switch was given. It has no value.
    Given,
    Number(i32),
    Point(Point),
    Creature(Id),
    Text(String),
}

impl Call {
    /// The first form that has all that was given, and lacks nothing.
    pub fn form(&self) -> &'static [Param] {
        let fits = |form: &&[Param]| {
            let has = |label| label == Param::WHO.label || form.iter().any(|p| p.label == label);
            let is_met = |param: &Param| param.need != Need::Required || self.args.has(*param);
            self.args.0.iter().all(|(label, _)| has(*label)) && form.iter().all(is_met)
        };
        let mut forms = self.usage.forms.iter().copied();
        forms.clone().find(fits).or(forms.next()).unwrap_or_default()
    }
}

impl Args {
    pub fn of(param: Param, arg: impl Into<Arg>) -> Self {
        Self::default().with(param, arg)
    }

    #[must_use]
    pub fn with(mut self, param: Param, arg: impl Into<Arg>) -> Self {
        self.set(param, arg.into());
        self
    }

    #[must_use]
    pub fn maybe(self, param: Param, arg: Option<impl Into<Arg>>) -> Self {
        arg.into_iter().fold(self, |args, arg| args.with(param, arg))
    }

    #[must_use]
    pub fn switched(self, param: Param, is_on: bool) -> Self {
        self.maybe(param, is_on.then_some(Arg::Given))
    }

    pub fn set(&mut self, param: Param, arg: Arg) {
        self.unset(param);
        self.0.push((param.label, arg));
    }

    pub fn unset(&mut self, param: Param) {
        self.0.retain(|(label, _)| *label != param.label);
    }

    pub fn get(&self, param: Param) -> Option<&Arg> {
        self.0.iter().find(|(label, _)| *label == param.label).map(|(_, arg)| arg)
    }

    pub fn has(&self, param: Param) -> bool {
        self.get(param).is_some()
    }

    pub fn creature(&self, param: Param) -> Result<Id, InputError> {
        match self.get(param) {
            Some(Arg::Creature(id)) => Ok(*id),
            _ => Err(InputError::new("say who")),
        }
    }

    pub fn number(&self, param: Param) -> Option<i32> {
        if let Some(Arg::Number(number)) = self.get(param) { Some(*number) } else { None }
    }

    /// A number that can't be negative, or the place of a word. It is 0 if none was given.
    pub fn count(&self, param: Param) -> u32 {
        self.number(param).map_or(0, i32::unsigned_abs)
    }

    /// The item of `all` at the index of the word that was given.
    pub fn pick<T: Copy>(&self, param: Param, all: &[T]) -> Option<T> {
        all.get(self.number(param)? as usize).copied()
    }

    pub fn text(&self, param: Param) -> Option<&str> {
        if let Some(Arg::Text(text)) = self.get(param) { Some(text) } else { None }
    }
}

impl From<i32> for Arg {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<Point> for Arg {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

impl From<Id> for Arg {
    fn from(id: Id) -> Self {
        Self::Creature(id)
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
