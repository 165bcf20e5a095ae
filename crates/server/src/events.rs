//! Server-sent events. Each says only that something changed, so the players can have them too.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use destrier_pages::{PageError, Viewer, refusal};
use futures_util::StreamExt;
use tokio::sync::oneshot;

use crate::{Shared, guard};

/// The stamp is sent again this often, so that a page can tell a quiet table from a dead connection.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// The open streams, the oldest first. Dropping one's sender ends it.
#[derive(Default)]
pub struct Streams(Mutex<Vec<(Viewer, oneshot::Sender<()>)>>);

impl Streams {
    /// Each link has an allowance of its own, so that nobody can crowd out another. With every seat
    /// given, they still leave connections for requests.
    fn allowance(viewer: Viewer) -> usize {
        match viewer {
            Viewer::Gm => 10,
            Viewer::Seat(_) => 3,
            Viewer::Onlooker => 50,
            Viewer::Stranger => 0,
        }
    }

    /// Opens a stream. Past the viewer's allowance it ends the oldest, which is the likeliest to be
    /// dead.
    fn open(&self, viewer: Viewer) -> oneshot::Receiver<()> {
        let mut streams = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        streams.retain(|(_, end)| !end.is_closed());
        let (end, ended) = oneshot::channel();
        streams.push((viewer, end));
        let own: Vec<_> = (0..streams.len()).filter(|nth| streams[*nth].0 == viewer).collect();
        if own.len() > Self::allowance(viewer) {
            streams.remove(own[0]);
        }
        ended
    }
}

pub async fn stream(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let (head, _) = request.into_parts();
    let viewer = guard::viewer(&shared, &head);
    if viewer == Viewer::Stranger {
        return refusal(&head, PageError::unknown_link(&head)).map(Into::into);
    }
    let ended = shared.streams.open(viewer);
    let mut stamps = shared.stamps.subscribe();
    stamps.mark_changed();
    let events = futures_util::stream::unfold(stamps, |mut stamps| async {
        tokio::time::timeout(HEARTBEAT, stamps.changed()).await.unwrap_or(Ok(())).ok()?;
        let stamp = stamps.borrow_and_update().to_string();
        let event = Event::default().data(stamp).retry(Duration::from_secs(1));
        Some((Ok::<_, Infallible>(event), stamps))
    });
    // A link that has been taken back hears nothing more.
    let is_welcome = move |_: &_| std::future::ready(guard::viewer(&shared, &head) == viewer);
    let events = events.take_while(is_welcome).take_until(ended);
    // Without this header nginx would hold the events back.
    ([("x-accel-buffering", "no")], Sse::new(events)).into_response()
}
