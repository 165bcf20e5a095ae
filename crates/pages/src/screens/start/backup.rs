//! A backup: one file with all that the GM has made in the data folder.
//!
//! It is JSON Lines: a header, and then a line for each file. Its format is frozen by a release.

use std::collections::HashSet;
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use destrier_encounter::Picture;
use destrier_engine::InputError;
use destrier_engine::text::{excerpt, is_hidden};
use destrier_referee::{FightLabel, Home, PICTURES};
use destrier_session::{MOST_BYTES, SessionError};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::http::{MOST_SAVED_BYTES, PageResult, Reply, Request};
use crate::open_fight::settings::{FightSettings, SettingsStore};

const FORMAT: u64 = 1;
const OPENING: &[u8] = br#"{"destrier":"backup""#;
const MOST_FILES: usize = 50_000;
const MOST_UNPACKED_BYTES: usize = 256 << 20;
/// A path in the data folder has at most this many parts.
const DEEPEST: usize = 4;
/// A path that is set aside becomes one numbered file name, and most disks limit that to 255 bytes.
const MOST_PATH_BYTES: usize = 230;
/// The start of a draft's path. The other files in that folder hold this machine's tokens and
/// paths, which must never come from a request, so they aren't backed up.
pub const DRAFTS: &str = "table/draft-";

#[derive(Serialize, Deserialize)]
struct BackupHeader {
    destrier: String,
    format: u64,
    files: usize,
}

#[derive(Serialize, Deserialize)]
pub struct BackupFile {
    /// The file's path in the data folder, with `/` between its parts.
    pub path: String,
    /// The time of its last change, in seconds since 1970.
    pub modified: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<FightLabel>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<FightSettings>,
    /// The gzipped bytes, in base 64. Uncompressed, a few hundred long fights would be over the
    /// upload limit.
    gzip: String,
}

impl BackupFile {
    /// Returns the file's name if it is a saved fight.
    pub fn fight_file(&self) -> Option<&str> {
        self.path.strip_prefix("fights/").filter(|file| !file.contains('/'))
    }

    pub fn bytes(&self) -> Result<Vec<u8>, SessionError> {
        self.unpack().map_err(|cause| SessionError::io("unpack", self.path.as_ref(), cause))
    }

    /// Unpacks no more than the size that the file states.
    fn unpack(&self) -> io::Result<Vec<u8>> {
        let ((packed, size), mut bytes) = (self.packed()?, Vec::new());
        GzDecoder::new(&packed[..]).take(size as u64 + 1).read_to_end(&mut bytes)?;
        (bytes.len() == size).then_some(bytes).ok_or(io::Error::other("a file's size is wrong"))
    }

    /// Returns the packed bytes, and the unpacked size that gzip states in its last four bytes.
    fn packed(&self) -> io::Result<(Vec<u8>, usize)> {
        let packed = BASE64_STANDARD.decode(&self.gzip).map_err(io::Error::other)?;
        let size = packed.last_chunk().copied().map_or(0, u32::from_le_bytes);
        Ok((packed, size as usize))
    }
}

pub fn begins(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING)
}

pub fn download(app: &App, _: &Request) -> PageResult {
    let home = &app.opening.home;
    let folder = home.folder().ok_or_else(|| InputError::new("there is no data folder"))?;
    let (files, labels) = (in_use(home, folder, Survey::of(home, &[]).files)?, home.labels()?);
    let header = BackupHeader { destrier: "backup".to_owned(), format: FORMAT, files: files.len() };
    let (mut text, mut unpacked) = (line(&header)?, 0);
    let settings = SettingsStore::new(app.ui_store.clone());
    for (path, modified) in files {
        let file = folder.join(&path);
        let bytes = home.store.read(&file, MOST_BYTES)?;
        let mut packed = Vec::new();
        let level = picture_name(&path).map_or(Compression::default(), |_| Compression::none());
        let packing = GzEncoder::new(&bytes[..], level).read_to_end(&mut packed);
        packing.map_err(|cause| SessionError::io("pack", &file, cause))?;
        let since = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let modified = since.as_secs().try_into().unwrap_or(u32::MAX);
        let gzip = BASE64_STANDARD.encode(packed);
        let mut item = BackupFile { path, modified, label: None, settings: None, gzip };
        item.label = item.fight_file().and_then(|file| labels.get(file)).cloned();
        item.settings =
            item.path.ends_with(".jsonl").then(|| settings.read(&file, &bytes)).flatten();
        text += &line(&item)?;
        unpacked += bytes.len();
        if text.len() > MOST_SAVED_BYTES
            || bytes.len() > MOST_BYTES
            || unpacked > MOST_UNPACKED_BYTES
            || header.files > MOST_FILES
        {
            let why = format!(
                "there is more here than one backup could restore; copy the folder {} instead",
                folder.display()
            );
            return Err(InputError::new(why).into());
        }
    }
    Ok(Reply::Download { name: "destrier-backup.jsonl".into(), kind: "application/jsonl", text })
}

/// Returns `files` without the pictures that no other file names.
fn in_use(home: &Home, folder: &Path, files: Vec<Dated>) -> Result<Vec<Dated>, SessionError> {
    let (mut unused, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(path, _)| picture_name(path).is_some());
    let mut used = Vec::new();
    for (path, _) in &others {
        if unused.is_empty() {
            break;
        }
        let bytes = home.store.read(&folder.join(path), MOST_BYTES)?;
        let text = String::from_utf8_lossy(&bytes);
        let is_named =
            |(path, _): &mut Dated| picture_name(path).is_some_and(|it| text.contains(it));
        used.extend(unused.extract_if(.., is_named));
    }
    Ok([others, used].concat())
}

/// Returns the picture's name if `path` is that of a picture.
pub fn picture_name(path: &str) -> Option<&str> {
    path.strip_prefix(PICTURES)?.strip_prefix('/').filter(|name| Picture::is_name(name))
}

/// Returns the files of a backup, after checking that none is damaged.
pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<BackupFile>, InputError> {
    let refusal = |why: String| InputError::new(format!("nothing was restored, as {name} {why}"));
    let damaged = |line: usize, why: String| refusal(format!("is damaged at line {line}: {why}"));
    if !begins(bytes) {
        return Err(refusal("isn't a backup".to_owned()));
    }
    let mut lines = bytes.trim_ascii().split(|byte| *byte == b'\n');
    let header = serde_json::from_slice(lines.next().unwrap_or_default());
    let BackupHeader { format, files, .. } = header.map_err(|why| damaged(1, why.to_string()))?;
    if format > FORMAT {
        return Err(refusal(
            "was made by a newer version of destrier; update destrier to restore it".to_owned(),
        ));
    }
    let (mut items, mut paths, mut unpacked) = (Vec::new(), HashSet::new(), 0);
    for (line, number) in lines.zip(2..) {
        if files > MOST_FILES || items.len() == MOST_FILES {
            return Err(refusal(format!("has more than the limit of {MOST_FILES} files")));
        }
        let (item, size) = read_item(line).map_err(|why| damaged(number, why))?;
        unpacked += size;
        if unpacked > MOST_UNPACKED_BYTES {
            let most = MOST_UNPACKED_BYTES >> 20;
            return Err(refusal(format!("unpacks to more than the limit of {most} MB")));
        }
        if !paths.insert(item.path.clone()) {
            return Err(damaged(number, format!("it has {} twice", excerpt(&item.path))));
        }
        items.push(item);
    }
    if items.len() != files {
        return Err(damaged(items.len() + 1, format!("it has {} of {files} files", items.len())));
    }
    for (item, number) in items.iter().zip(2..) {
        item.unpack().map_err(|why| damaged(number, why.to_string()))?;
        if let Some(folder) = folders_of(&item.path).find(|folder| paths.contains(*folder)) {
            let why = format!("it has {} both as a file and as a folder", excerpt(folder));
            return Err(damaged(number, why));
        }
    }
    Ok(items)
}

/// Returns the file on one line of a backup, and its unpacked size.
fn read_item(line: &[u8]) -> Result<(BackupFile, usize), String> {
    let item: BackupFile = serde_json::from_slice(line).map_err(|why| why.to_string())?;
    if item.path.len() > MOST_PATH_BYTES {
        return Err(format!("a file's path is longer than the limit of {MOST_PATH_BYTES} bytes"));
    }
    if !is_wanted(&item.path) || !is_plain(&item.path) {
        return Err(format!("a backup can't hold a file called {}", excerpt(&item.path)));
    }
    match item.packed().map_err(|why| why.to_string())?.1 {
        size @ ..=MOST_BYTES => Ok((item, size)),
        _ => Err(format!("a file unpacks to more than the limit of {} MB", MOST_BYTES >> 20)),
    }
}

/// The folders that lead to `path`, the outermost first.
pub fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// Lists the paths that a backup would have to skip. Saved fights aren't checked, as there are too
/// many.
pub fn left_out(home: &Home) -> Vec<String> {
    Survey::of(home, &["fights", "table"]).left_out
}

fn line(value: &impl Serialize) -> Result<String, InputError> {
    Ok(serde_json::to_string(value).map_err(|why| InputError::new(why.to_string()))? + "\n")
}

/// A file's path in the data folder, and the time of its last change.
type Dated = (String, SystemTime);

/// What is in the data folder, by paths within it.
#[derive(Default)]
struct Survey {
    files: Vec<Dated>,
    /// Symbolic links, which may lead out of the folder, and paths that no backup can hold.
    left_out: Vec<String>,
}

impl Survey {
    /// Lists the data folder, except for the folders that are `passed_over`.
    fn of(home: &Home, passed_over: &[&str]) -> Self {
        let (mut survey, mut waiting) = (Self::default(), vec![String::new()]);
        while let Some((folder, within)) = home.folder().zip(waiting.pop()) {
            let names = home.store.names(&folder.join(&within));
            let names = names.iter().map(|name| name.to_string_lossy());
            for name in names.filter(|name| !name.starts_with('.')) {
                let path = format!("{within}{name}");
                let whole_path = folder.join(&path);
                match home.store.modified(&whole_path) {
                    Some(_) if !is_wanted(&path) => {}
                    _ if home.store.is_link(&whole_path) || !is_plain(&path) => {
                        survey.left_out.push(path);
                    }
                    Some(time) => survey.files.push((path, time)),
                    None if passed_over.contains(&&*path) => {}
                    None => waiting.push(format!("{path}/")),
                }
            }
        }
        survey.files.sort_unstable();
        survey.left_out.sort_unstable();
        survey
    }
}

/// Whether a file is of a kind that is backed up and restored.
fn is_wanted(path: &str) -> bool {
    if picture_name(path).is_some() {
        return true;
    }
    let path = path.to_lowercase();
    [".jsonl", ".json", ".toml"].iter().any(|end| path.ends_with(end))
        && (path.starts_with(DRAFTS) || !path.starts_with("table/"))
        && !Path::new(&path).starts_with(FightLabel::FILE)
}

/// Whether a path stays inside the data folder, has only one spelling, and can be written here.
fn is_plain(path: &str) -> bool {
    let is_barred = |c| is_hidden(c) || c == '\\' || (cfg!(windows) && "<>:\"|?*".contains(c));
    let is_plain = |part: &str| {
        !part.is_empty()
            && !part.starts_with('.')
            && !part.ends_with(['.', ' '])
            && !part.contains(is_barred)
    };
    path.len() <= MOST_PATH_BYTES
        && path.split('/').count() <= DEEPEST
        && path.split('/').all(is_plain)
}
