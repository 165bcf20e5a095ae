//! A table of its own for each test, with its data folder in memory.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use destrier_engine::SourceText;
use destrier_pages::{App, AppOptions, Network, Runtime, UiStore, Viewer};
use destrier_referee::{Home, Opening, Saving};
use destrier_session::{MemoryStore, Store};
use serde_json::{Value, json};

const DATA: &str = "/data";

pub struct Table {
    pub store: MemoryStore,
    app: Arc<App>,
    viewer: Viewer,
}

struct StoppedClock;

impl Runtime for StoppedClock {
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH
    }

    fn spare_threads(&self) -> usize {
        1
    }

    fn announce(&self, _: u32) {}
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
    pub bytes: Vec<u8>,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Table {
    pub fn with(encounter: &str) -> Self {
        Self::start(MemoryStore::default(), Some(encounter))
    }

    pub fn start(store: MemoryStore, encounter: Option<&str>) -> Self {
        Self::at_home(Home::new(store.clone(), Some(DATA.into())), store, encounter)
    }

    /// `store` is only for the test's own reading and writing, and needn't be that of `home`.
    pub fn at_home(home: Home, store: MemoryStore, encounter: Option<&str>) -> Self {
        let opening = Opening { home, saving: Saving::Always, seed: Some(7) };
        let game = encounter.map(|text| opening.text(&SourceText::new("test", text)).unwrap().game);
        let entropy = || {
            static MADE: AtomicU32 = AtomicU32::new(0);
            Ok(MADE.fetch_add(1, Ordering::Relaxed).into())
        };
        let ui_store = UiStore(opening.home.clone());
        let network = Network::new("http://table".into(), Vec::new(), &ui_store, entropy).unwrap();
        let network = Arc::new(network);
        let app =
            App::new(AppOptions { opening, game, typed_dice: false }, Some(network), StoppedClock);
        Self { store, app: app.into(), viewer: Viewer::Gm }
    }

    /// The same table, to a player who is given a seat.
    pub fn seat(&self, name: &str, fighters: &[&str]) -> Self {
        let order = json!({ "name": name, "fighters": fighters }).to_string();
        self.by_token(
            self.send("POST /api/seats", &[], order.as_bytes()).json()["token"].as_str().unwrap(),
        )
    }

    pub fn by_token(&self, token: &str) -> Self {
        let viewer = self.app.holder_of(token);
        Self { store: self.store.clone(), app: self.app.clone(), viewer }
    }

    pub fn restart(self, encounter: Option<&str>) -> Self {
        drop(self.app);
        Self::start(self.store, encounter)
    }

    /// A table over the same files, as the site's next page sets one up.
    pub fn on_the_next_page(self) -> Self {
        let tabletop = serde_json::to_string(&self.app.tabletop()).unwrap();
        self.laid_out(&tabletop)
    }

    pub fn laid_out(self, tabletop: &str) -> Self {
        let next = self.restart(None);
        next.app.lay_out(serde_json::from_str(tabletop).unwrap());
        next
    }

    pub fn read(&self, file: &str) -> Option<String> {
        String::from_utf8(self.store.read(&Path::new(DATA).join(file), 1 << 30).ok()?).ok()
    }

    pub fn write(&self, file: &str, text: &str) {
        self.store.replace(&Path::new(DATA).join(file), text.as_bytes()).unwrap();
    }

    pub fn send(&self, line: &str, headers: &[&str], body: &[u8]) -> Answer {
        let (method, path) = line.split_once(' ').unwrap();
        let mut request = http::Request::builder().method(method).uri(path);
        for (name, value) in headers.iter().filter_map(|header| header.split_once(": ")) {
            request = request.header(name, value);
        }
        let (head, ()) = request.body(()).unwrap().into_parts();
        let (head, body) =
            self.app.answer(self.viewer, &head, body.into(), Default::default()).into_parts();
        let (bytes, body) = (body.clone(), String::from_utf8_lossy(&body).into_owned());
        Answer { status: head.status.as_u16(), head: format!("{:?}", head.headers), body, bytes }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[], b"")
    }

    /// Posts as the page's script does, at the fight's revision unless `fields` give another.
    pub fn tap(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        let mut form = form_urlencoded::Serializer::new(String::new());
        form.extend_pairs(fields).append_pair("revision", &self.fight()["revision"].to_string());
        self.post(path, &form.finish())
    }

    pub fn post(&self, path: &str, form: &str) -> Answer {
        let headers = ["X-Parts: 1", "Content-Type: application/x-www-form-urlencoded"];
        self.send(&format!("POST {path}"), &headers, form.as_bytes())
    }

    pub fn fight(&self) -> Value {
        self.get("/api/fight").json()
    }

    pub fn order(&self, order: &Value) -> Answer {
        self.send("POST /api/command", &[], order.to_string().as_bytes())
    }

    /// Taps a button that plays `command`, which must not be refused.
    pub fn press(&self, command: &str) -> String {
        let answer = self.tap("/play", &[("command", command)]);
        assert_eq!(
            answer.status,
            200,
            "{command}: {}",
            answer.body.rsplit("id=\"notice\"").next().unwrap()
        );
        answer.body
    }

    pub fn script(&self, script: &str) -> Answer {
        self.order(&json!({ "revision": self.fight()["revision"], "script": script }))
    }

    /// Plays a script that must not be refused.
    pub fn play(&self, script: &str) -> Value {
        let played = self.script(script).json();
        assert_eq!(played["error"], Value::Null);
        played
    }
}
