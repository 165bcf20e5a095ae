//! One file with all that the GM has made in the data folder.
//!
//! It is JSON Lines: a heading, and then a line for each file. Its form is frozen by a release.

use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use destrier_engine::InputError;
use destrier_engine::forms::Values;
use destrier_engine::text::{excerpt, is_hidden};
use destrier_referee::{Home, Label};
use destrier_session::{MOST_BYTES, Saved, SessionError};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::http::{PageResult, Reply, Request};
use crate::open_fight;

const FORMAT: u64 = 1;
const OPENING: &[u8] = br#"{"destrier":"backup""#;
/// Of the parts of a path in the data folder.
const DEEPEST: usize = 4;
/// Nothing else in their folder is backed up as a file. The rest is this machine's tokens and paths,
/// which must never come from a request.
pub const DRAFTS: &str = "table/draft-";

#[derive(Serialize, Deserialize)]
struct Heading {
    destrier: String,
    format: u64,
    files: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    /// In the data folder, with `/` between its parts.
    pub path: String,
    /// In seconds since 1970.
    pub modified: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<Label>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Values>,
    /// In base 64. Without packing, a few hundred long fights would be more than the table takes.
    gzip: String,
}

impl Item {
    /// The name of its file, if it is among the saved fights.
    pub fn fight_file(&self) -> Option<&str> {
        self.path.strip_prefix("fights/").filter(|file| !file.contains('/'))
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let packed = BASE64_STANDARD.decode(&self.gzip).map_err(io::Error::other)?;
        let mut bytes = Vec::new();
        GzDecoder::new(&packed[..]).take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        (bytes.len() <= MOST_BYTES).then_some(bytes).ok_or(io::ErrorKind::FileTooLarge.into())
    }
}

pub fn begins(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING)
}

pub fn download(app: &App, _: &Request) -> PageResult {
    let home = &app.opening.home;
    let folder = home.folder().ok_or_else(|| InputError::new("there is no data folder"))?;
    let (paths, labels) = (files_under(home, folder, ""), home.labels()?);
    let heading = Heading { destrier: "backup".to_owned(), format: FORMAT, files: paths.len() };
    let mut text = line(&heading)?;
    for (path, modified) in paths {
        let file = folder.join(&path);
        let bytes = home.store.read(&file, MOST_BYTES)?;
        let mut packed = Vec::new();
        let packing = GzEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut packed);
        packing.map_err(|cause| SessionError::io("pack", &file, cause))?;
        let since = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let modified = since.as_secs().try_into().unwrap_or(u32::MAX);
        let gzip = BASE64_STANDARD.encode(packed);
        let mut item = Item { path, modified, label: None, settings: None, gzip };
        item.label = item.fight_file().and_then(|file| labels.get(file)).cloned();
        let settings = settings_name(app, &file, &bytes).and_then(|name| app.ui_store.read(&name));
        item.settings = settings.map(portable);
        text += &line(&item)?;
        if text.len() > destrier_import::MOST_BYTES || bytes.len() > MOST_BYTES {
            let why = format!(
                "there is more here than one backup could restore; copy the folder {} instead",
                folder.display()
            );
            return Err(InputError::new(why).into());
        }
    }
    Ok(Reply::Download { name: "destrier-backup.jsonl".into(), kind: "application/jsonl", text })
}

/// The files of a backup, once every one of them is found sound.
pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Item>, InputError> {
    let damaged = |line: usize, why: String| {
        InputError::new(format!("{name} is damaged at line {line}: {why}. Nothing was restored"))
    };
    if !begins(bytes) {
        return Err(InputError::new(format!("{name} isn't a backup")));
    }
    let mut lines = bytes.trim_ascii().split(|byte| *byte == b'\n');
    let heading = serde_json::from_slice(lines.next().unwrap_or_default());
    let Heading { format, files, .. } = heading.map_err(|why| damaged(1, why.to_string()))?;
    if format > FORMAT {
        return Err(InputError::new(format!("{name} was made by a newer destrier, and needs one")));
    }
    let item = |line| {
        let item: Item = serde_json::from_slice(line).map_err(|why| why.to_string())?;
        if !is_backed_up(&item.path) {
            return Err(format!("no backup has a file called {}", excerpt(&item.path)));
        }
        item.bytes().map_err(|why| why.to_string())?;
        Ok(Item { settings: item.settings.map(portable), ..item })
    };
    let items = lines.zip(2..).map(|(line, number)| item(line).map_err(|why| damaged(number, why)));
    let items: Vec<_> = items.collect::<Result<_, _>>()?;
    if items.len() != files {
        return Err(damaged(items.len() + 1, format!("it has {} of {files} files", items.len())));
    }
    Ok(items)
}

/// What the table files a saved fight's settings under, which depends on where the fight is.
pub fn settings_name(app: &App, path: &Path, fight: &[u8]) -> Option<String> {
    let heading = fight.split_inclusive(|byte| *byte == b'\n').next()?;
    let seed = Saved::read("", heading).ok()?.header.seed;
    let path = app.opening.home.store.canonical(path)?;
    Some(open_fight::settings_name(open_fight::number_for(&path, app.opening.seed.unwrap_or(seed))))
}

/// Without the path that leads a tab back to the fight, which must never come from a request.
fn portable(mut settings: Values) -> Values {
    settings.shift_remove("file");
    settings
}

fn line(value: &impl Serialize) -> Result<String, InputError> {
    Ok(serde_json::to_string(value).map_err(|why| InputError::new(why.to_string()))? + "\n")
}

fn files_under(home: &Home, folder: &Path, within: &str) -> Vec<(String, SystemTime)> {
    let mut found = Vec::new();
    for name in home.store.names(&folder.join(within)) {
        let path = format!("{within}{}", name.to_string_lossy());
        match home.store.modified(&folder.join(&path)) {
            Some(time) if is_backed_up(&path) => found.push((path, time)),
            None if is_plain(&path) => found.extend(files_under(home, folder, &format!("{path}/"))),
            _ => {}
        }
    }
    found.sort();
    found
}

/// The same test goes for writing a backup and for reading one.
fn is_backed_up(path: &str) -> bool {
    let path = path.to_lowercase();
    is_plain(&path)
        && [".jsonl", ".json", ".toml"].iter().any(|end| path.ends_with(end))
        && (path.starts_with(DRAFTS) || !path.starts_with("table/"))
        && path != Label::FILE
}

/// Whether it stays inside the data folder, and has only one spelling, on any system.
fn is_plain(path: &str) -> bool {
    let is_plain = |part: &str| {
        !part.is_empty()
            && !part.starts_with('.')
            && !part.ends_with(['.', ' '])
            && !part.contains(|c| is_hidden(c) || c == '\\' || (cfg!(windows) && c == ':'))
    };
    path.split('/').count() <= DEEPEST && path.split('/').all(is_plain)
}
