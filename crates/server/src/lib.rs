//! Serves the browser table: sockets, guards, live updates and threads around `destrier-pages`.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate, or use the HTTP API.

mod address;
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
pub use destrier_pages::Options;
use destrier_pages::{App, Edge};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tokio::sync::watch;

pub use address::Access;
use address::Addresses;
pub use host_name::HostName;
use requests::Queues;

/// A table that has its port, and isn't answering yet.
pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    app: App,
    addresses: Addresses,
    stamps: watch::Sender<u32>,
    queues: Queues,
}

struct Machine {
    stamps: watch::Sender<u32>,
}

impl Edge for Machine {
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
    pub fn bind(access: Access, options: Options) -> io::Result<Self> {
        let listener = access.listen()?;
        let port = listener.local_addr()?.port();
        let addresses = Addresses::new(port, access, &options.opening.home)?;
        let stamps = watch::Sender::new(0);
        let machine = Machine { stamps: stamps.clone() };
        let app = App::new(options, Some(addresses.network.clone()), machine);
        Ok(Self {
            listener,
            shared: Shared { app, addresses, stamps, queues: Queues::new() }.into(),
        })
    }

    /// The GM's URL on this machine, with the token if one is needed.
    pub fn address(&self) -> &str {
        &self.shared.addresses.gm
    }

    pub fn players_address(&self) -> &str {
        &self.shared.addresses.players
    }

    /// The players' URL as a QR code for a terminal.
    pub fn players_qr(&self) -> String {
        let Ok(code) = QrCode::new(self.players_address()) else { return String::new() };
        // Terminals are mostly dark, so the light modules are the ones drawn.
        code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build()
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
