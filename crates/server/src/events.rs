//! Server-sent events. Each says only that something changed, so the players can have them too.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};

use crate::Shared;

/// Leaves half the connections for requests.
const MOST_LISTENERS: usize = 100;
const HEARTBEAT: Duration = Duration::from_secs(10);

pub async fn stream(State(shared): State<Arc<Shared>>) -> Response {
    if shared.stamps.receiver_count() >= MOST_LISTENERS {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    }
    let mut stamps = shared.stamps.subscribe();
    stamps.mark_changed();
    let events = futures_util::stream::unfold(stamps, |mut stamps| async {
        // Said again now and then, so that a page can tell a quiet table from a dead connection.
        tokio::time::timeout(HEARTBEAT, stamps.changed()).await.unwrap_or(Ok(())).ok()?;
        let stamp = stamps.borrow_and_update().to_string();
        Some((
            Ok::<_, Infallible>(Event::default().data(stamp).retry(Duration::from_secs(1))),
            stamps,
        ))
    });
    // Or nginx would hold the events back.
    ([("x-accel-buffering", "no")], Sse::new(events)).into_response()
}
