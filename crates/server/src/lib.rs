//! Serves the browser table: sockets, guards, live updates and threads around `destrier-pages`.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate, or use the HTTP API.

mod address;
mod claim;
mod connections;
mod events;
mod guard;
mod host_name;
mod requests;

use std::io;
use std::net::TcpListener;
use std::num::NonZero;
use std::sync::Arc;
use std::time::SystemTime;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use destrier_pages::{App, Runtime};
pub use destrier_pages::{AppOptions, Network};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tokio::sync::watch;

pub use address::Access;
pub use claim::{FolderClaim, FolderLock};
use events::Streams;
pub use host_name::HostName;
use requests::Queues;

/// A table that has its port, and isn't answering yet.
pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    app: App,
    access: Access,
    port: u16,
    network: Arc<Network>,
    stamps: watch::Sender<u32>,
    streams: Streams,
    queues: Queues,
}

struct Machine {
    stamps: watch::Sender<u32>,
}

impl Runtime for Machine {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    fn spare_threads(&self) -> usize {
        std::thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1)
    }

    fn announce(&self, stamp: u32) {
        self.stamps.send_replace(stamp);
    }
}

impl Server {
    pub fn bind(access: Access, options: AppOptions) -> io::Result<Self> {
        let listener = access.listen()?;
        let port = listener.local_addr()?.port();
        let network = Arc::new(access.network(port, &options.opening.home)?);
        let stamps = watch::Sender::new(0);
        let machine = Machine { stamps: stamps.clone() };
        let app = App::new(options, Some(Arc::clone(&network)), machine);
        let (streams, queues) = (Streams::default(), Queues::new());
        let shared = Shared { app, access, port, network, stamps, streams, queues };
        Ok(Self { listener, shared: shared.into() })
    }

    pub fn network(&self) -> &Network {
        &self.shared.network
    }

    /// Answers requests until the program ends.
    pub fn run(self) -> io::Result<()> {
        let routes = Router::new()
            .route("/players/events", get(events::stream))
            .fallback(requests::answer)
            .layer(from_fn_with_state(Arc::clone(&self.shared), guard::identify))
            .layer(from_fn_with_state(Arc::clone(&self.shared), guard::same_site_only))
            .with_state(self.shared);
        self.listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(requests::MOST_THREADS).build()?.block_on(async {
            connections::accept(tokio::net::TcpListener::from_std(self.listener)?, routes).await;
            Ok(())
        })
    }
}

/// Draws a link as a QR code for a terminal.
pub fn qr_code(link: &str) -> String {
    let Ok(code) = QrCode::new(link) else { return String::new() };
    // Terminals are mostly dark, so the light modules are the ones drawn.
    code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build()
}
