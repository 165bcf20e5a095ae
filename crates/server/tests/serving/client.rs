//! A table of its own for each test, and just enough HTTP to ask it things.

use std::io::{Read, Write};
use std::net::TcpStream;

use destrier_engine::SourceText;
use destrier_files::Disk;
use destrier_referee::{Home, Opening, Saving};
use destrier_server::{Access, AppOptions, Server};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Table {
    pub data: TempDir,
    /// The table's address, such as `127.0.0.1:7415`. Every request goes there, even under `--lan`.
    pub host: String,
    /// The GM's token.
    pub token: String,
    pub players_token: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Table {
    pub fn with(encounter: &str) -> Self {
        Self::start(TempDir::new().unwrap(), Some(encounter), false)
    }

    pub fn start(data: TempDir, encounter: Option<&str>, lan: bool) -> Self {
        Self::reached_by(Access { lan, ..Access::default() }, data, encounter)
    }

    pub fn reached_by(access: Access, data: TempDir, encounter: Option<&str>) -> Self {
        let opening = Opening {
            home: Home::new(Disk, Some(data.path().into())),
            saving: Saving::Always,
            seed: Some(7),
        };
        let game = encounter.map(|text| opening.text(&SourceText::new("test", text)).unwrap().game);
        let access = Access { port: Some(0), ..access };
        let server = Server::bind(access, AppOptions { opening, game, typed_dice: false }).unwrap();
        let network = server.network();
        let host = network.here().trim_start_matches("http://").to_owned();
        let [token, players_token] = [network.gm_link(""), network.players_link("")]
            .map(|link| link.split_once("?token=").unwrap().1.to_owned());
        std::thread::spawn(|| server.run());
        Self { data, host, token, players_token }
    }

    /// Sends a request and leaves its answer unread. `headers` may replace `Host`.
    pub fn open(&self, line: &str, headers: &[&str], body: &[u8]) -> TcpStream {
        let mut head =
            format!("{line} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n", body.len());
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            head += &format!("Host: {}\r\n", self.host);
        }
        head.extend(headers.iter().flat_map(|header| [header, "\r\n"]));
        let mut stream = TcpStream::connect(&self.host).unwrap();
        // A refusal may come, and close the connection, before all is sent.
        let _ = stream.write_all(&[head.as_bytes(), b"\r\n", body].concat());
        stream
    }

    pub fn send(&self, line: &str, headers: &[&str], body: &[u8]) -> Answer {
        let mut bytes = Vec::new();
        let _ = self.open(line, headers, body).read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Answer {
            status: head[9..12].parse().unwrap(),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    /// The header that makes a request the GM's.
    pub fn bearer(&self) -> String {
        format!("Authorization: Bearer {}", self.token)
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[&self.bearer()], b"")
    }

    /// Posts as the page's script does, at the fight's revision unless `fields` give another.
    pub fn tap(&self, path: &str, fields: &[(&str, &str)]) -> Answer {
        let mut form = form_urlencoded::Serializer::new(String::new());
        form.extend_pairs(fields).append_pair("revision", &self.fight()["revision"].to_string());
        self.post(path, &form.finish())
    }

    pub fn post(&self, path: &str, form: &str) -> Answer {
        let kind = "Content-Type: application/x-www-form-urlencoded";
        let headers = ["X-Parts: 1", kind, &self.bearer()];
        self.send(&format!("POST {path}"), &headers, form.as_bytes())
    }

    pub fn fight(&self) -> Value {
        self.get("/api/fight").json()
    }

    /// Gives a seat, and returns its token.
    pub fn seat(&self, name: &str, fighter: &str) -> String {
        let order = json!({ "name": name, "fighters": [fighter] }).to_string();
        let seat = self.send("POST /api/seats", &[&self.bearer()], order.as_bytes()).json();
        seat["token"].as_str().unwrap().to_owned()
    }

    /// Plays a script that must not be refused.
    pub fn play(&self, script: &str) -> Value {
        let order = json!({ "revision": self.fight()["revision"], "script": script });
        let played =
            self.send("POST /api/command", &[&self.bearer()], order.to_string().as_bytes()).json();
        assert_eq!(played["error"], Value::Null);
        played
    }
}
