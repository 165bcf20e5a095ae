//! The file of a saved fight, kept whole whatever other programs do to it.

use std::cmp::Ordering;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use destrier_engine::InputError;

use crate::format::picture_on;
use crate::{LockedFile, MOST_BYTES, SavedFight, SessionError, Store};

#[derive(Debug)]
pub struct SaveFile {
    store: Arc<dyn Store>,
    path: PathBuf,
    /// The locked file. There is none before the first step, or after the file has been lost.
    locked: Option<Box<dyn LockedFile>>,
    is_started: bool,
    /// Messages for the GM about where the fight was saved after its file was lost.
    pub(crate) notices: Vec<String>,
}

impl SaveFile {
    /// Plans a file that will be created with the fight's first step.
    pub fn planned(store: Arc<dyn Store>, path: PathBuf) -> Self {
        Self { store, path, locked: None, is_started: false, notices: Vec::new() }
    }

    /// Creates a file that holds `lines`.
    pub fn create(store: Arc<dyn Store>, path: &Path, lines: &[u8]) -> Result<Self, SessionError> {
        let locked =
            store.create(path, lines).map_err(|cause| SessionError::io("create", path, cause))?;
        Ok(Self::over(store, path, locked))
    }

    /// Opens a saved fight for play. A file in another encoding is rewritten as UTF-8, so that
    /// lines can be appended.
    pub fn open(store: Arc<dyn Store>, path: &Path) -> Result<(Self, SavedFight), SessionError> {
        let unopened = |cause| SessionError::io("open", path, cause);
        let mut locked = store.lock(path).map_err(unopened)?;
        let saved = SavedFight::read(&path.display().to_string(), &store.read(path, MOST_BYTES)?)?;
        if saved.is_recoded && saved.damage.is_none() {
            drop(locked);
            let replaced = store.replace(path, &saved.lines.bytes);
            locked = replaced.and_then(|()| store.lock(path)).map_err(unopened)?;
        }
        Ok((Self::over(store, path, locked), saved))
    }

    /// Adds to the saved fight at `path` the later steps of `newer`, a copy that was played further.
    pub fn catch_up(
        store: Arc<dyn Store>,
        path: &Path,
        newer: &SavedFight,
    ) -> Result<(), SessionError> {
        let (mut file, own) = Self::open(store, path)?;
        if !own.is_undamaged() || own.progress_against(newer) != Some(Ordering::Less) {
            let why = format!("the file {} has just been changed; try again", path.display());
            return Err(InputError::new(why).into());
        }
        let mut lines = own.bytes().to_vec();
        lines.extend((!lines.ends_with(b"\n")).then_some(b'\n'));
        for line in newer.undamaged_lines().skip(own.undamaged_lines().count()) {
            lines.extend([line, b"\n"].concat());
        }
        file.write(&lines, own.bytes().len())
    }

    fn over(store: Arc<dyn Store>, path: &Path, locked: Box<dyn LockedFile>) -> Self {
        Self { locked: Some(locked), is_started: true, ..Self::planned(store, path.into()) }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_started(&self) -> bool {
        self.is_started
    }

    /// Appends the part of `lines` after the first `kept` bytes. It writes all of that or nothing.
    pub(crate) fn write(&mut self, lines: &[u8], kept: usize) -> Result<(), SessionError> {
        let mut write = || {
            let locked = self.locked_with(&lines[..kept])?;
            locked.write_after(kept, &lines[kept..])?;
            // Another program may have replaced the file during the write.
            self.locked_with(lines).map(drop)
        };
        write().map_err(|cause| self.failure(cause))
    }

    /// Makes sure that the file still holds `lines`, and saves them again if not.
    pub(crate) fn check(&mut self, lines: &[u8]) -> Result<(), SessionError> {
        self.locked_with(lines).map(drop).map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: io::Error) -> SessionError {
        SessionError::Disk { doing: "save", path: self.path.clone(), cause }
    }

    /// Returns a locked file that begins with `lines`, which is the current one if that is intact.
    fn locked_with(&mut self, lines: &[u8]) -> io::Result<&mut Box<dyn LockedFile>> {
        let locked = match self.locked.take().filter(|locked| locked.is_intact()) {
            Some(locked) => locked,
            None => self.reclaim(lines)?,
        };
        self.is_started = true;
        Ok(self.locked.insert(locked))
    }

    /// Locks the file again, or saves `lines` in a new one. It never overwrites what another
    /// program has put at the path.
    fn reclaim(&mut self, lines: &[u8]) -> io::Result<Box<dyn LockedFile>> {
        if self.is_started
            && let Ok(locked) = self.store.lock(&self.path)
            && self.store.read(&self.path, lines.len()).is_ok_and(|found| found == lines)
        {
            return Ok(locked);
        }
        let (path, locked) = self.create_nearby(lines)?;
        let (old, new) = (self.path.display(), path.display());
        self.notices.extend(match (self.is_started, path == self.path) {
            (false, true) => None,
            (false, false) => Some(format!("{old} already exists, so the fight is saved in {new}.")),
            (true, true) => Some(format!("{old} was missing, so the whole fight has been saved there again.")),
            (true, false) => Some(format!(
                "Another program changed {old}, so destrier left it alone. The whole fight is now saved in {new}."
            )),
        });
        self.path = path;
        Ok(locked)
    }

    /// Creates a file at the path if that is free, or else with the first free number after its
    /// name.
    fn create_nearby(&self, lines: &[u8]) -> io::Result<(PathBuf, Box<dyn LockedFile>)> {
        self.store.make_folder(self.path.parent().unwrap_or(Path::new("")))?;
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let (mut path, mut number) = (self.path.clone(), 1_u64);
        loop {
            match self.store.create(&path, lines) {
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
                created => return Ok((path, created?)),
            }
            path.set_file_name(format!("{stem}-{number}.jsonl"));
        }
    }
}

impl SavedFight {
    /// Returns a checksum of the first line, which all copies of a fight share however far they
    /// were played. Data folders store these, so the method must never change.
    pub fn fingerprint(lines: &[u8]) -> u32 {
        // Line ends and byte order marks differ between copies, so only visible ASCII counts.
        let first = lines.iter().take_while(|byte| **byte != b'\n');
        crc32fast::hash(&first.copied().filter(u8::is_ascii_graphic).collect::<Vec<_>>())
    }

    /// Returns the file up to its first damaged line, in UTF-8.
    pub fn bytes(&self) -> &[u8] {
        &self.lines.bytes
    }

    pub fn is_undamaged(&self) -> bool {
        self.damage.is_none()
    }

    /// Compares two copies of a fight. A file only grows, so the longer is the newer, whatever
    /// their dates. Copies that have diverged have no order.
    pub fn progress_against(&self, other: &Self) -> Option<Ordering> {
        let have_same_steps =
            self.undamaged_lines().zip(other.undamaged_lines()).all(|(own, its)| own == its);
        have_same_steps.then(|| self.updates.len().cmp(&other.updates.len()))
    }

    fn undamaged_lines(&self) -> impl Iterator<Item = &[u8]> {
        let bytes = self.bytes().strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.bytes());
        let lines = bytes.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii);
        lines.filter(|line| !line.is_empty() && picture_on(line).is_none())
    }
}
