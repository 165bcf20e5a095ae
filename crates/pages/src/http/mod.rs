//! The routes, and all that is about HTTP rather than about the game.

mod api;
mod assets;
mod picture;
mod reply;
mod request;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use http::request::Parts;
use http::{Method, Response};

pub use http::StatusCode;
use reply::Client;
pub use reply::{PageError, PageResult, Reply, refusal};
pub use request::{Request, link};

use crate::app::App;
use crate::screens::players::{seating, sharing};
use crate::screens::{
    self, advice, auto, editor, fight, map, menu, play, players, preview, tools, who_wins,
};
use crate::sight::Role;

/// The largest body of a form or a script.
const MOST_BYTES: usize = 256 << 10;

/// The largest backup or saved fight, either of which may have pictures in it.
pub const MOST_SAVED_BYTES: usize = 200 << 20;

/// Who is asking. The server decides that, and the pages what each may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Gm,
    /// The player whose seat has this id.
    Seat(u32),
    /// Anyone with the link of the players' view, who may only watch.
    Onlooker,
    /// Anyone without a valid token, who is shown nothing.
    Stranger,
}

/// The kind of work that a request needs, so that slow work can be kept from holding up play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Quick,
    Upload,
    Plans,
    /// The chances that a map marks on each foe.
    Marks,
    Odds,
    Simulation,
}

#[derive(Clone, Copy)]
pub struct Endpoint {
    pub work: Work,
    handler: Handler,
    most_bytes: usize,
}

pub type Handler = fn(&App, &Request) -> PageResult;

impl App {
    /// Answers a request. Slow work ends early once `is_abandoned` is set.
    pub fn answer(
        &self,
        viewer: Viewer,
        head: &Parts,
        body: Vec<u8>,
        is_abandoned: Arc<AtomicBool>,
    ) -> Response<Vec<u8>> {
        let role = self.role(viewer);
        // A seat may have been taken back since its request was let in.
        let viewer = if role.is_none() { Viewer::Stranger } else { viewer };
        let role = role.unwrap_or(Role::Onlooker);
        let result = Endpoint::find(viewer, head).and_then(|route| {
            if body.len() > route.most_bytes() {
                return Err(PageError::too_large(route));
            }
            (route.handler)(self, &Request::new(role, head, body, is_abandoned))
        });
        Client::of(head).respond(viewer, result)
    }
}

impl Endpoint {
    pub(crate) fn quick(handler: Handler) -> Self {
        Self::slow(Work::Quick, handler)
    }

    pub(crate) fn slow(work: Work, handler: Handler) -> Self {
        let most_bytes =
            if work == Work::Upload { destrier_import::MOST_BYTES } else { MOST_BYTES };
        Self { work, handler, most_bytes }
    }

    pub fn find(viewer: Viewer, head: &Parts) -> Result<Self, PageError> {
        // The printed address ends in a slash, and a script will often add another.
        let path = head.uri.path().trim_start_matches('/');
        let found = |method| match (viewer, method, path) {
            (_, "GET", _) if path.starts_with("assets/") => Some(Self::quick(assets::file)),
            (Viewer::Stranger, ..) => None,
            (_, "GET", "players") => Some(Self::quick(players::view)),
            (_, "GET", _) if path.starts_with("picture/") => Some(Self::quick(picture::file)),
            (Viewer::Onlooker, ..) => None,
            (Viewer::Seat(_), "GET", "seat") => Some(Self::quick(players::seat)),
            (Viewer::Seat(_), ..) => for_playing(method, path),
            (Viewer::Gm, ..) => for_the_gm(method, path).or_else(|| for_playing(method, path)),
        };
        let method = if head.method == Method::HEAD { "GET" } else { head.method.as_str() };
        let is_saved =
            path == "start/restore" || head.uri.query().is_some_and(|it| it.contains(".jsonl"));
        let with_room = |route: Self| match route.work {
            Work::Upload if is_saved => Self { most_bytes: MOST_SAVED_BYTES, ..route },
            _ => route,
        };
        found(method).map(with_room).ok_or_else(|| match viewer {
            _ if ["GET", "POST", "DELETE"].into_iter().any(|other| found(other).is_some()) => {
                let why = format!("this page doesn't accept {method} requests");
                PageError::new(StatusCode::METHOD_NOT_ALLOWED, why)
            }
            Viewer::Gm => PageError::new(StatusCode::NOT_FOUND, "there is no such page"),
            Viewer::Seat(_) | Viewer::Onlooker => {
                PageError::new(StatusCode::FORBIDDEN, "only the GM can open this page")
            }
            Viewer::Stranger => PageError::unknown_link(head),
        })
    }

    /// Returns the size of the largest body that the route takes.
    pub fn most_bytes(self) -> usize {
        self.most_bytes
    }
}

/// Finds a route that both the GM and the seats may use. These draw from a `Sight`, and the session
/// says who may play what.
fn for_playing(method: &str, path: &str) -> Option<Endpoint> {
    let handler: Handler = match (method, path) {
        ("GET", "panel") => fight::panel,
        ("POST", "play") => play::commands,
        ("POST", "play/answer") => play::answer,
        ("POST", "play/move") => map::move_to,
        ("GET", "map/way") => map::way,
        ("GET", "map/marks") => return Some(Endpoint::slow(Work::Marks, map::marks)),
        ("GET", "tool") => tools::sheet,
        ("POST", "tool") => tools::submit,
        ("GET", "plans") => return Some(Endpoint::slow(Work::Plans, advice::in_full)),
        ("GET", "rule") => return screens::route(method, path),
        ("GET", "api/fight") => api::fight,
        ("GET", "api/field") => api::field,
        ("GET", "api/reach") => api::reach,
        ("GET", "api/way") => api::way,
        ("POST", "api/command") => api::command,
        _ => return None,
    };
    Some(Endpoint::quick(handler))
}

fn for_the_gm(method: &str, path: &str) -> Option<Endpoint> {
    let slow = |work, handler| Some(Endpoint::slow(work, handler));
    let handler: Handler = match (method, path) {
        ("GET", "") => fight::screen,
        ("POST", "play/line") => play::line,
        ("POST", "map/put") => map::put,
        ("POST", "unit/order") => screens::units::order,
        ("GET", "answers") => play::answers,
        ("POST", "answers") => play::reopen,
        ("GET", "creature") => editor::dialog,
        ("POST", "creature") => editor::submit,
        ("GET", "auto") => auto::dialog,
        ("POST", "auto") => auto::submit,
        ("POST", "auto/resume") => auto::resume,
        ("POST", "auto/stop") => auto::stop,
        ("GET", "menu") => menu::dialog,
        ("GET", "log.md") => menu::ledger,
        ("GET", "story.md") => menu::story,
        ("GET", "fight.jsonl") => menu::saved_fight,
        ("GET", "export.toml") => menu::export,
        ("GET", "share") => sharing::dialog,
        ("POST", "share") => sharing::show,
        ("POST", "share/renew") => sharing::renew_link,
        ("GET", "seats") => seating::dialog,
        ("POST", "seats") => seating::submit,
        ("POST", "seats/remove") => seating::take_back,

        ("GET", "advice") => advice::dialog,
        ("GET", "advice/ahead") => return slow(Work::Plans, advice::ahead as Handler),
        ("GET", "chase") => return slow(Work::Plans, screens::chase::with_odds),
        ("POST", "odds") => return slow(Work::Odds, preview::odds),
        ("GET", "wins") => who_wins::screen,
        ("POST", "wins") => return slow(Work::Simulation, who_wins::simulate),
        ("GET", "wins/otherwise") => return slow(Work::Simulation, who_wins::otherwise),
        ("POST", "wins/apply") => who_wins::apply,
        ("POST", "wins/fair") => return slow(Work::Simulation, who_wins::make_fair),

        ("GET", "api/seats") => api::seats,
        ("POST", "api/seats") => api::give_seat,
        ("DELETE", _) if path.starts_with("api/seats/") => api::take_seat,
        _ => return screens::route(method, path),
    };
    Some(Endpoint::quick(handler))
}
