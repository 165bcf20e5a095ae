//! Hands requests to the pages, on a few threads that may block.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use destrier_pages::{Endpoint, PageError, Viewer, Work, refusal};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::sync::Semaphore;

use crate::Shared;

/// There is a thread for each queue, and two more that slow work can never take from play.
pub const MOST_THREADS: usize = 7;
const FORM_TIME: Duration = Duration::from_secs(10);
const FILE_TIME: Duration = Duration::from_secs(120);

/// Each kind of slow work is done for one request at a time.
pub struct Queues([Arc<Semaphore>; 5]);

impl Queues {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| Semaphore::new(1).into()))
    }

    fn of(&self, work: Work) -> Option<Arc<Semaphore>> {
        let [uploads, plans, marks, odds, simulations] = self.0.clone();
        match work {
            Work::Quick => None,
            Work::Upload => Some(uploads),
            Work::Plans => Some(plans),
            Work::Marks => Some(marks),
            Work::Odds => Some(odds),
            Work::Simulation => Some(simulations),
        }
    }
}

pub async fn answer(
    State(shared): State<Arc<Shared>>,
    Extension(viewer): Extension<Viewer>,
    request: Request,
) -> Response {
    let (head, body) = request.into_parts();
    let answered = in_turn(shared, viewer, head.clone(), body).await;
    answered.unwrap_or_else(|error| refusal(&head, error)).map(Body::from)
}

async fn in_turn(
    shared: Arc<Shared>,
    viewer: Viewer,
    head: Parts,
    body: Body,
) -> Result<Response<Vec<u8>>, PageError> {
    let route = Endpoint::find(viewer, &head)?;
    let turn = async { shared.queues.of(route.work)?.acquire_owned().await.ok() };
    // Files wait unread, so that only one at a time is in memory.
    let (turn, body) = if route.work == Work::Upload {
        (turn.await, read(body, route, FILE_TIME).await?)
    } else {
        let body = read(body, route, FORM_TIME).await?;
        (turn.await, body)
    };
    let waiting = Waiting::default();
    let is_abandoned = Arc::clone(&waiting.0);
    let work = tokio::task::spawn_blocking(move || {
        // The turn lasts until the work is really over, even if the client has left.
        let _turn = turn;
        shared.app.answer(viewer, &head, body, is_abandoned)
    });
    let failed = "something went wrong in destrier; reload the page";
    work.await.map_err(|_| PageError::new(StatusCode::INTERNAL_SERVER_ERROR, failed))
}

async fn read(body: Body, route: Endpoint, time: Duration) -> Result<Vec<u8>, PageError> {
    match tokio::time::timeout(time, Limited::new(body, route.most_bytes()).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes().into()),
        Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(PageError::too_large(route)),
        Ok(Err(_)) => Err(PageError::new(StatusCode::BAD_REQUEST, "the request was cut short")),
        Err(_) => {
            Err(PageError::new(StatusCode::REQUEST_TIMEOUT, "the request was too slow to arrive"))
        }
    }
}

/// A flag that is set when a request is dropped, which happens when its connection closes.
#[derive(Default)]
struct Waiting(Arc<AtomicBool>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
