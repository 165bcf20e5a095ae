//! Taking connections. Only so many are open at once, and idle ones make way for new ones.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use futures_util::future::{Either, select};
use http_body_util::BodyExt;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio_io_timeout::TimeoutStream;

/// Of the 256 open files that some systems allow, this leaves enough to go on saving.
const MOST_CONNECTIONS: usize = 200;
/// A proxy must close an idle connection before the table does, or a tap that it sends just then is
/// lost. Most keep one for two minutes or less, and some load balancers for ten.
const IDLE_TIME: Duration = Duration::from_secs(11 * 60);
/// While every connection is taken, one that has had no request for this long is closed.
const IDLE_TIME_WHEN_FULL: Duration = Duration::from_secs(5);
/// A client has this long to make room for more of its answer.
const WRITE_TIME: Duration = Duration::from_secs(20);
const MOST_BUFFERED: usize = 64 << 10;

pub async fn accept(mut listener: TcpListener, routes: Router) {
    let (places, is_full) = (Arc::new(Semaphore::new(MOST_CONNECTIONS)), watch::Sender::new(false));
    loop {
        is_full.send_replace(places.available_permits() == 0);
        let Ok(place) = Arc::clone(&places).acquire_owned().await else { return };
        is_full.send_replace(false);
        let (stream, _) = axum::serve::Listener::accept(&mut listener).await;
        let (routes, is_full) = (routes.clone(), is_full.subscribe());
        tokio::spawn(async move {
            let is_busy = watch::Sender::new(false);
            let evicted = until_idle_and_full(is_busy.subscribe(), is_full);
            select(pin!(serve_connection(stream, routes, is_busy)), pin!(evicted)).await;
            drop(place);
        });
    }
}

async fn serve_connection(stream: TcpStream, routes: Router, is_busy: watch::Sender<bool>) {
    // Small answers would otherwise wait for the last one to be acknowledged.
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(WRITE_TIME));
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(|request| {
        let (busy, answer) = (Busy::begin(&is_busy), routes.call(request));
        // The body takes `busy` along, so that an event stream counts as busy while it lasts.
        let keep_busy = move |error| {
            let _ = &busy;
            error
        };
        async { answer.await.map(|response| response.map(|body| body.map_err(keep_busy))) }
    });
    // A connection that fails concerns only its own client.
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIME)
        .max_buf_size(MOST_BUFFERED)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .await;
}

/// Returns once a connection has been idle for a while and its place is needed.
async fn until_idle_and_full(
    mut is_busy: watch::Receiver<bool>,
    mut is_full: watch::Receiver<bool>,
) {
    while is_busy.wait_for(|is_busy| !is_busy).await.is_ok() {
        let is_needed = async {
            tokio::time::sleep(IDLE_TIME_WHEN_FULL).await;
            let _ = is_full.wait_for(|is_full| *is_full).await;
        };
        if let Either::Right(_) = select(pin!(is_busy.changed()), pin!(is_needed)).await {
            return;
        }
    }
}

/// Marks a connection as busy with a request until it is dropped.
struct Busy(watch::Sender<bool>);

impl Busy {
    fn begin(is_busy: &watch::Sender<bool>) -> Self {
        is_busy.send_replace(true);
        Self(is_busy.clone())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.send_replace(false);
    }
}
