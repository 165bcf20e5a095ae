//! What a handler answers, and how that reaches each kind of client.

use destrier_encounter::Picture;
use destrier_engine::text::{file_stem, printable};
use destrier_engine::{InputError, limits};
use destrier_session::SessionError;
use http::request::Parts;
use http::{HeaderValue, Response, StatusCode, header};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::{Endpoint, MOST_SAVED_BYTES, Viewer, Work};
use crate::parts::{frame, notice};

pub type PageResult = Result<Reply, PageError>;

pub enum Reply {
    /// A whole screen, with its title.
    Screen(String, Markup),
    /// Elements that take the place of those with the same ids.
    Parts(StatusCode, Markup),
    /// Another screen, to go to.
    Go(&'static str),
    Download {
        name: String,
        kind: &'static str,
        text: String,
    },
    Asset {
        kind: &'static str,
        text: &'static str,
    },
    Json(StatusCode, Value),
    Picture(Picture),
}

impl Reply {
    /// Makes a download named `title` and then `ending`, in letters that any header and any disk
    /// can hold.
    pub fn download(title: &str, ending: &str, kind: &'static str, text: String) -> Self {
        let stem = file_stem(title, |c| c.is_ascii_alphanumeric());
        let name = stem.map_or_else(|| ending.to_owned(), |stem| format!("{stem}-{ending}"));
        Self::Download { name, kind, text }
    }
}

impl From<Markup> for Reply {
    fn from(parts: Markup) -> Self {
        Self::Parts(StatusCode::OK, parts)
    }
}

/// The reason that a request failed.
pub struct PageError {
    pub status: StatusCode,
    pub message: String,
    pub rule: Option<&'static str>,
    /// The label and the route of a button that mends it.
    pub remedy: Option<(&'static str, String)>,
}

impl PageError {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), rule: None, remedy: None }
    }

    /// Refuses a request that has no valid token.
    pub fn unknown_link(head: &Parts) -> Self {
        let why = match head.uri.path().trim_matches('/') {
            "seat" => "this link to a seat no longer works; ask the GM for a new one",
            "players" | "players/events" => {
                "this link doesn't show the fight; ask the GM for a new one"
            }
            _ if Client::of(head) == Client::Program => {
                "this needs a bearer token: the one in the address that destrier prints, or a seat's"
            }
            _ => {
                "this needs the GM's link, which destrier opens and prints each time it is started"
            }
        };
        Self::new(StatusCode::UNAUTHORIZED, why)
    }

    pub fn too_large(route: Endpoint) -> Self {
        let why = match route.work {
            Work::Upload => format!(
                "that is too large. The limits are {} MB for a battle map's picture, {} MB for a backup, and {} MB for any other file",
                limits::PICTURE_BYTES >> 20,
                MOST_SAVED_BYTES >> 20,
                destrier_import::MOST_BYTES >> 20
            ),
            _ => "that is too large".to_owned(),
        };
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, why)
    }
}

impl From<InputError> for PageError {
    fn from(error: InputError) -> Self {
        let rule = error.rule;
        let status =
            if error.forbidden { StatusCode::FORBIDDEN } else { StatusCode::UNPROCESSABLE_ENTITY };
        let place = error
            .spot
            .as_ref()
            .map(|spot| format!("in {}, line {}: ", printable(&spot.source.name), spot.line()));
        let message = format!("{}{}", place.unwrap_or_default(), printable(&error.message));
        Self { rule, ..Self::new(status, message) }
    }
}

impl From<SessionError> for PageError {
    fn from(error: SessionError) -> Self {
        match error {
            SessionError::Input(error) => error.into(),
            SessionError::Busy(_) => Self::new(StatusCode::LOCKED, error.to_string()),
            SessionError::Disk { .. } => {
                Self::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string())
            }
        }
    }
}

/// Returns `error` in the form that the sender of a request expects.
pub fn refusal(head: &Parts, error: PageError) -> Response<Vec<u8>> {
    let viewer = head.extensions.get().copied().unwrap_or(Viewer::Gm);
    Client::of(head).respond(viewer, Err(error))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Client {
    /// A browser that is loading a page.
    Browser,
    /// Our script, which has the page's frame already.
    Script,
    /// A user of the API.
    Program,
}

impl Client {
    pub fn of(head: &Parts) -> Self {
        match head.headers.contains_key("x-parts") {
            _ if head.uri.path().trim_start_matches('/').starts_with("api/") => Self::Program,
            true => Self::Script,
            false => Self::Browser,
        }
    }

    pub fn respond(self, viewer: Viewer, result: PageResult) -> Response<Vec<u8>> {
        let page = |status, markup: Markup| response(status, "text/html", markup.0);
        match result.unwrap_or_else(|error| self.error_reply(viewer, &error)) {
            Reply::Screen(title, screen) if self == Self::Script => {
                page(StatusCode::OK, html! { (screen) (frame::tab_title(&title)) })
            }
            Reply::Screen(title, screen) => page(StatusCode::OK, frame::page(&title, &screen)),
            Reply::Parts(status, parts) => page(status, parts),
            Reply::Go(path) if self == Self::Script => {
                page(StatusCode::OK, html! { a #go href=(path) {} })
            }
            Reply::Go(path) => with(page(StatusCode::SEE_OTHER, html! {}), header::LOCATION, path),
            Reply::Download { name, kind, text } => {
                let attachment = format!("attachment; filename=\"{name}\"");
                with(response(StatusCode::OK, kind, text), header::CONTENT_DISPOSITION, &attachment)
            }
            Reply::Asset { kind, text } => response(StatusCode::OK, kind, text.to_owned()),
            Reply::Json(status, json) => response(status, "application/json", json.to_string()),
            Reply::Picture(picture) => {
                let bytes = Response::new(picture.bytes().to_vec());
                let typed = with(bytes, header::CONTENT_TYPE, picture.media_type());
                // Its address has its name, which changes whenever its bytes do.
                with(typed, header::CACHE_CONTROL, "private, max-age=31536000, immutable")
            }
        }
    }

    fn error_reply(self, viewer: Viewer, error: &PageError) -> Reply {
        match self {
            Self::Browser => {
                // Anyone else who followed a link to the start screen would only be refused again.
                let is_gm = viewer == Viewer::Gm
                    && ![StatusCode::UNAUTHORIZED, StatusCode::FORBIDDEN].contains(&error.status);
                Reply::Parts(error.status, frame::dead_end(&error.message, is_gm))
            }
            Self::Script => Reply::Parts(error.status, notice::error(error)),
            Self::Program => {
                let told = SessionError::from(InputError::new(&error.message));
                Reply::Json(error.status, json!({ "error": told.to_json() }))
            }
        }
    }
}

fn response(status: StatusCode, kind: &str, body: String) -> Response<Vec<u8>> {
    let mut response = Response::new(body.into_bytes());
    *response.status_mut() = status;
    let charset = if kind.ends_with("json") { "" } else { "; charset=utf-8" };
    with(response, header::CONTENT_TYPE, &format!("{kind}{charset}"))
}

fn with(
    mut response: Response<Vec<u8>>,
    name: header::HeaderName,
    value: &str,
) -> Response<Vec<u8>> {
    response.headers_mut().extend(HeaderValue::from_str(value).map(|value| (name, value)));
    response
}
