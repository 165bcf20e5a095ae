//! What a handler answers, and how that reaches each kind of asker.

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use destrier_core::Fault;
use destrier_history::Failure;
use maud::{Markup, html};
use serde_json::{Value, json};

use crate::parts::{frame, notice};

pub type Verdict = Result<Reply, Trouble>;

pub enum Reply {
    /// A whole screen, with its title.
    Screen(String, Markup),
    /// Elements that take the place of those with the same ids.
    Parts(StatusCode, Markup),
    /// Another screen, to go to.
    Go(&'static str),
    Download {
        name: &'static str,
        kind: &'static str,
        text: String,
    },
    Json(StatusCode, Value),
}

impl From<Markup> for Reply {
    fn from(parts: Markup) -> Self {
        Self::Parts(StatusCode::OK, parts)
    }
}

/// Why a request came to nothing.
pub struct Trouble {
    pub status: StatusCode,
    pub message: String,
    pub rule: Option<&'static str>,
}

impl Trouble {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), rule: None }
    }
}

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Self {
        let rule = fault.rule;
        let message = Fault { rule: None, ..fault }.to_string();
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, message, rule }
    }
}

impl From<Failure> for Trouble {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(fault) => fault.into(),
            Failure::Busy(_) => Self::new(StatusCode::LOCKED, failure.to_string()),
            Failure::Disk { .. } => {
                Self::new(StatusCode::INTERNAL_SERVER_ERROR, failure.to_string())
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    /// A browser that is loading a page.
    Browser,
    /// Our script, which has the page's frame already.
    Script,
    /// A user of the API.
    Program,
}

impl Asker {
    pub fn of(request: &Request) -> Self {
        match request.headers().contains_key("x-parts") {
            _ if request.uri().path().trim_start_matches('/').starts_with("api/") => Self::Program,
            true => Self::Script,
            false => Self::Browser,
        }
    }

    pub fn respond(self, verdict: Verdict) -> Response {
        let page = |status: StatusCode, markup: Markup| (status, Html(markup.0)).into_response();
        match verdict.unwrap_or_else(|trouble| self.told_of(&trouble)) {
            Reply::Screen(title, screen) if self == Self::Script => {
                page(StatusCode::OK, html! { (screen) (frame::tab_title(&title)) })
            }
            Reply::Screen(title, screen) => page(StatusCode::OK, frame::page(&title, &screen)),
            Reply::Parts(status, parts) => page(status, parts),
            Reply::Go(path) if self == Self::Script => {
                page(StatusCode::OK, html! { a #go href=(path) {} })
            }
            Reply::Go(path) => (StatusCode::SEE_OTHER, [(header::LOCATION, path)]).into_response(),
            Reply::Download { name, kind, text } => {
                let headers = [
                    (header::CONTENT_TYPE, format!("{kind}; charset=utf-8")),
                    (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
                ];
                (headers, text).into_response()
            }
            Reply::Json(status, json) => {
                (status, [(header::CONTENT_TYPE, "application/json")], json.to_string())
                    .into_response()
            }
        }
    }

    fn told_of(self, trouble: &Trouble) -> Reply {
        match self {
            Self::Browser => Reply::Parts(trouble.status, frame::dead_end(&trouble.message)),
            Self::Script => Reply::Parts(trouble.status, notice::trouble(trouble, &[])),
            Self::Program => {
                let failure = Failure::from(Fault::new(&trouble.message));
                Reply::Json(trouble.status, json!({ "error": failure.to_json() }))
            }
        }
    }
}
