//! A request, as a handler sees it.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use destrier_engine::InputError;
use http::header::CONTENT_TYPE;
use http::request::Parts;

use crate::sight::Role;

pub struct Request {
    pub role: Role,
    pub path: String,
    pub body: Vec<u8>,
    /// The fields of the form, followed by those of the query.
    fields: Vec<(String, String)>,
    is_abandoned: Arc<AtomicBool>,
}

impl Request {
    pub fn new(role: Role, head: &Parts, body: Vec<u8>, is_abandoned: Arc<AtomicBool>) -> Self {
        let kind = head.headers.get(CONTENT_TYPE).map(|kind| kind.as_bytes());
        let is_form =
            kind.is_some_and(|kind| kind.starts_with(b"application/x-www-form-urlencoded"));
        // A file that is sent as a form has no fields worth the memory.
        let form = if is_form && body.len() <= super::MOST_BYTES { &body[..] } else { &[] };
        let query = head.uri.query().unwrap_or_default().as_bytes();
        let fields = form_urlencoded::parse(form).chain(form_urlencoded::parse(query));
        let fields = fields.map(|(name, value)| (name.into_owned(), value.into_owned())).collect();
        Self { role, path: head.uri.path().to_owned(), body, fields, is_abandoned }
    }

    /// Whether anyone still waits for the answer.
    pub fn is_wanted(&self) -> bool {
        !self.is_abandoned.load(Ordering::Relaxed)
    }

    /// Returns a field's trimmed value, unless that is blank.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    /// Returns a field's value without trimming it.
    pub fn as_typed(&self, name: &str) -> &str {
        self.fields.iter().find(|(field, _)| field == name).map_or("", |(_, value)| value)
    }

    pub fn need(&self, name: &str) -> Result<&str, InputError> {
        self.get(name).ok_or_else(|| InputError::new(format!("the {name} is missing")))
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.fields.iter().filter(move |(field, _)| field == name);
        named.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    /// Returns the fields whose names start with `prefix`, with the prefix removed. Blank ones are
    /// included.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let fields = self.fields.iter();
        fields.filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value.trim())))
    }
}

/// Returns `path` with `fields` as its query.
pub fn link<'a>(path: &str, fields: impl IntoIterator<Item = (&'a str, impl Display)>) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    for (name, value) in fields {
        query.append_pair(name, &value.to_string());
    }
    format!("{path}?{}", query.finish())
}
