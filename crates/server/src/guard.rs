//! Who may ask, and what browsers may do with the answers.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use destrier_pages::{PageError, Viewer, refusal};

use crate::Shared;

const ON_EVERY_ANSWER: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The GM's cookie lasts this long, so that a bookmark works after the browser has been closed.
const COOKIE_LIFE: Duration = Duration::days(365);

/// Turns away whatever another site has a browser send. Programs send no `Origin`, and pass.
pub async fn same_site_only(
    State(shared): State<Arc<Shared>>,
    request: Request,
    next: Next,
) -> Response {
    let host = text(request.headers(), "host").filter(|host| shared.access.answers_to(host));
    let origin = request.headers().get(header::ORIGIN);
    let origin = origin.map(|origin| origin.to_str().unwrap_or_default());
    let objection = match host {
        None => Some("destrier doesn't answer to that name, because it wasn't given with --host"),
        Some(host) if origin.is_some_and(|origin| !is_own(&shared, origin, host)) => {
            Some("destrier takes no requests from other sites")
        }
        Some(_) => None,
    };
    let mut response = match objection {
        Some(why) => refusal(&request.into_parts().0, PageError::new(StatusCode::FORBIDDEN, why))
            .map(Into::into),
        None => next.run(request).await,
    };
    for (name, value) in ON_EVERY_ANSWER {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Tells whether a page from `origin` is the table's own. A proxy may have rewritten `host`.
fn is_own(shared: &Shared, origin: &str, host: &str) -> bool {
    let bare = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
    bare == Some(host) || shared.network.afar().iter().any(|own| own == origin)
}

/// Tells the routes who is asking, and has a browser that opens the GM's link keep its token.
pub async fn identify(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let (mut head, body) = request.into_parts();
    let viewer = viewer(&shared, &head);
    let cookie = token_in_link(&head).filter(|_| viewer == Viewer::Gm).and_then(|token| {
        // A strict cookie would be left out when the GM follows a link from another site. A lax one
        // is still left out of whatever such a site posts, embeds or fetches.
        let cookie = Cookie::build((cookie_name(&shared), token))
            .max_age(COOKIE_LIFE)
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(text(&head.headers, "x-forwarded-proto") == Some("https"));
        cookie.to_string().parse().ok()
    });

    head.extensions.insert(viewer);
    let mut response = next.run(Request::from_parts(head, body)).await;
    if response.status() == StatusCode::UNAUTHORIZED {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
    response
}

/// Identifies who is asking. A token in the link overrides any cookie, so that a player's link
/// works the same in the GM's own browser.
pub fn viewer(shared: &Shared, head: &Parts) -> Viewer {
    if let Some(token) = token_in_link(head) {
        return shared.app.holder_of(&token);
    }
    let credentials = text(&head.headers, "authorization").and_then(|text| text.split_once(' '));
    let bearer = credentials.filter(|(how, _)| how.eq_ignore_ascii_case("bearer"));
    let bearer = bearer.map(|(_, token)| token.trim().to_owned());

    // Other programs on this host may have set cookies in any encoding.
    let lines = head.headers.get_all(header::COOKIE).iter();
    let lines = lines.map(|line| String::from_utf8_lossy(line.as_bytes()));
    let name = cookie_name(shared);
    let cookies = lines.flat_map(Cookie::split_parse).flatten().filter(|it| it.name() == name);

    let tokens = bearer.into_iter().chain(cookies.map(|cookie| cookie.value().to_owned()));
    let mut holders = tokens.map(|token| shared.app.holder_of(&token));
    holders.find(|holder| *holder != Viewer::Stranger).unwrap_or(Viewer::Stranger)
}

fn token_in_link(head: &Parts) -> Option<String> {
    let mut fields = form_urlencoded::parse(head.uri.query()?.as_bytes());
    fields.find(|(name, _)| name == "token").map(|(_, token)| token.into_owned())
}

/// Browsers share cookies between the ports of a host, so each port's has a name of its own.
fn cookie_name(shared: &Shared) -> String {
    format!("destrier-{}", shared.port)
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
