//! The browser table with no server: `destrier-pages` over files in memory, as `site/worker/` calls it.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod browser;
mod exchange;

use std::sync::Arc;

use destrier_pages::{App, AppOptions, Runtime, Tabletop, UiStore, Viewer};
use destrier_referee::{Home, Opening, Saving};
use destrier_session::{MemoryStore, StoredFile};
use wasm_bindgen::prelude::wasm_bindgen;

use browser::{Browser, HOST, milliseconds, time_of};
pub use exchange::{Reply, Request};

/// Browsers have stored files under this path, so it must not change.
const DATA_FOLDER: &str = "/destrier";
const TABLETOP: &str = "tabletop";

#[wasm_bindgen]
pub struct Table {
    app: App,
    store: MemoryStore,
    ui_store: UiStore,
    /// The tabletop as it was last written to `store`.
    tabletop: Tabletop,
}

/// A file that has to be in the browser's storage before a reply counts.
#[wasm_bindgen(getter_with_clone)]
pub struct Change {
    pub path: String,
    pub bytes: Vec<u8>,
    pub modified: f64,
}

#[wasm_bindgen]
impl Table {
    /// Starts with no files and no open fight.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: Option<u32>, typed_dice: bool) -> Self {
        let store = MemoryStore::default();
        let home = Home::new(store.clone(), Some(DATA_FOLDER.into())).hosted_by(HOST);
        let ui_store = UiStore(home.clone());
        let opening = Opening { home, saving: Saving::Always, seed: seed.map(u64::from) };
        let app = App::new(AppOptions { opening, game: None, typed_dice }, None, Browser);
        app.lay_out(Tabletop::default());
        Self { app, store, ui_store, tabletop: Tabletop::default() }
    }

    #[wasm_bindgen(js_name = takeIn)]
    pub fn take_in(&self, path: String, bytes: Vec<u8>, modified: f64) {
        self.store.take_in(StoredFile { path: path.into(), bytes, modified: time_of(modified) });
    }

    /// Restores the tabletop, with its open fight, from the stored files.
    #[wasm_bindgen(js_name = layOut)]
    pub fn lay_out(&mut self) {
        self.app.lay_out(self.ui_store.read(TABLETOP).unwrap_or_default());
        self.tabletop = self.app.tabletop();
    }

    pub fn answer(&mut self, request: &Request, body: Vec<u8>) -> Reply {
        self.store.set_time(Browser.now());
        // A busy worker gets no messages, so the page cancels a request by ending the worker.
        let response = self.app.answer(Viewer::Gm, &request.head, body, Arc::default());
        let tabletop = self.app.tabletop();
        if tabletop != self.tabletop && self.ui_store.write(TABLETOP, &tabletop).is_ok() {
            self.tabletop = tabletop;
        }
        response.into()
    }

    #[wasm_bindgen(getter)]
    pub fn stamp(&self) -> u32 {
        self.tabletop.stamp
    }

    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&self) -> Vec<Change> {
        let change = |StoredFile { path, bytes, modified }| Change {
            path: path.display().to_string(),
            bytes,
            modified: milliseconds(modified),
        };
        self.store.take_changes().into_iter().map(change).collect()
    }

    #[wasm_bindgen(js_name = countAllAsChanged)]
    pub fn count_all_as_changed(&self) {
        self.store.count_all_as_changed();
    }
}
