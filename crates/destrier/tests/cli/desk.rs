//! A scratch folder to run the program in, with a data folder of its own.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_destrier");
/// This limit only makes a broken program fail a test rather than hang it.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const FORD: &str = include_str!("files/ford.toml");
/// Zoë deals 3 + 2 + 2 damage, less soak 3.
pub const HIT: &str = "Zoë attack Osric\n  Zoë attack: 2 successes\n";

/// It starts with `ford.toml` and `bridge.toml`, a small fight of each ruleset.
pub struct Desk(TempDir);

impl Desk {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn new() -> Self {
        let desk = Self::empty();
        desk.write("ford.toml", FORD);
        desk.write("bridge.toml", include_str!("files/bridge.toml"));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns a command for any program, which runs in this folder.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("DESTRIER_DATA", self.path("data"));
        for setting in ["COLUMNS", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(setting);
        }
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(PROGRAM);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Said {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Said {
        Said::by(self.command(arguments), input)
    }

    /// Starts a program that goes on until it is dropped.
    pub fn start(&self, arguments: &str) -> Running {
        Self::watch(self.command(arguments))
    }

    pub fn watch(mut command: Command) -> Running {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (sender, output) = mpsc::channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Running { child, output }
    }

    /// The JSON of a saved fight as it stands.
    pub fn look(&self, fight: &str) -> Value {
        self.run(&format!("run {fight} --json")).json()
    }
}

#[derive(Debug)]
pub struct Said {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Said {
    pub fn by(mut command: Command, input: impl AsRef<[u8]>) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        // A program that refuses its arguments reads nothing.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), out, err }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.out, self.err);
        self
    }

    /// All of standard output, which must be one document.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn prints(self, parts: &[&str]) -> Self {
        assert_in_order(&self.out, parts);
        self
    }

    #[track_caller]
    pub fn complains(self, parts: &[&str]) -> Self {
        assert_in_order(&self.err, parts);
        self
    }
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    if let Some(part) = first_missing(text, parts.iter().copied()) {
        panic!("`{part}` isn't in its place in:\n{text}");
    }
}

/// The first of `parts` that doesn't follow the others in `text`, whatever the spacing.
pub fn first_missing<'a>(text: &str, parts: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let packed = |text: &str| text.split_whitespace().collect::<String>();
    let text = packed(text);
    let mut rest = text.as_str();
    parts
        .into_iter()
        .find(|part| rest.split_once(&packed(part)).map(|(_, after)| rest = after).is_none())
}

pub struct Running {
    child: Child,
    output: mpsc::Receiver<String>,
}

impl Running {
    pub fn send(&mut self, lines: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        self
    }

    /// Reads up to the first line that has `part`, and gives that line.
    #[track_caller]
    pub fn line_with(&mut self, part: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.output.recv_timeout(PATIENCE).ok());
        lines
            .find(|line| line.contains(part))
            .unwrap_or_else(|| panic!("it never printed `{part}`"))
    }
}

/// Kills the program, as `kill -9` does.
impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
