//! A store in memory, for tests and for the site, where the browser's storage is asynchronous.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use crate::{LockedFile, Store};

/// Files that last as long as it or a clone of it does.
#[derive(Debug, Clone, Default)]
pub struct MemoryStore(Arc<Mutex<MemoryFiles>>);

#[derive(Debug, Default)]
struct MemoryFiles {
    files: BTreeMap<PathBuf, MemoryFile>,
    changed: BTreeSet<PathBuf>,
    /// The clock, counted from 1970. Every write advances it, so no two versions of a file have the
    /// same date.
    time: Duration,
}

#[derive(Debug, Default)]
struct MemoryFile {
    bytes: Vec<u8>,
    modified: Option<SystemTime>,
    /// A token that is shared with whoever has the file locked.
    lock: Arc<()>,
}

#[derive(Debug)]
struct MemoryLock {
    store: MemoryStore,
    path: PathBuf,
    lock: Arc<()>,
}

/// A copy of one file, on its way to or from permanent storage.
#[derive(Debug)]
pub struct StoredFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub modified: SystemTime,
}

impl MemoryStore {
    /// Advances the clock, so that later writes are dated after `now`.
    pub fn set_time(&self, now: SystemTime) {
        let mut contents = self.contents();
        let now = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        contents.time = contents.time.max(now);
    }

    /// Loads a file that was written elsewhere, without counting it as changed.
    pub fn take_in(&self, StoredFile { path, bytes, modified }: StoredFile) {
        let file = MemoryFile { bytes, modified: Some(modified), lock: Arc::default() };
        self.contents().files.insert(path, file);
    }

    /// Returns the files that have changed since the last call.
    pub fn take_changes(&self) -> Vec<StoredFile> {
        let mut contents = self.contents();
        let changed = std::mem::take(&mut contents.changed);
        let copy = |path| {
            let file = contents.files.get(&path)?;
            Some(StoredFile { path, bytes: file.bytes.clone(), modified: file.modified? })
        };
        changed.into_iter().filter_map(copy).collect()
    }

    pub fn count_all_as_changed(&self) {
        let mut contents = self.contents();
        contents.changed = contents.files.keys().cloned().collect();
    }

    fn contents(&self) -> MutexGuard<'_, MemoryFiles> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl MemoryFiles {
    fn for_writing(&mut self, path: &Path) -> &mut MemoryFile {
        self.time += Duration::from_millis(1);
        self.changed.insert(path.to_owned());
        let file = self.files.entry(path.to_owned()).or_default();
        file.modified = Some(SystemTime::UNIX_EPOCH + self.time);
        file
    }
}

impl Store for MemoryStore {
    fn has(&self, path: &Path) -> bool {
        self.contents().files.contains_key(path)
    }

    fn is_link(&self, _: &Path) -> bool {
        false
    }

    fn is_folder(&self, path: &Path) -> bool {
        let contents = self.contents();
        let mut later = contents.files.range::<Path, _>((Bound::Excluded(path), Bound::Unbounded));
        later.next().is_some_and(|(next, _)| next.starts_with(path))
    }

    fn names(&self, folder: &Path) -> Vec<OsString> {
        let name = |path: &PathBuf| Some(path.strip_prefix(folder).ok()?.iter().next()?.to_owned());
        let mut names: Vec<_> = self.contents().files.keys().filter_map(name).collect();
        names.dedup();
        names
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        self.contents().files.get(path)?.modified
    }

    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()> {
        let mut contents = self.contents();
        contents.files.get_mut(path).ok_or(ErrorKind::NotFound)?.modified = Some(time);
        contents.changed.insert(path.to_owned());
        Ok(())
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        Some(path.to_owned())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let bytes = self.contents().files.get(path).ok_or(ErrorKind::NotFound)?.bytes.clone();
        Ok(Box::new(io::Cursor::new(bytes)))
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn LockedFile>> {
        if self.has(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.replace(path, bytes)?;
        self.lock(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Box<dyn LockedFile>> {
        let contents = self.contents();
        let lock = &contents.files.get(path).ok_or(ErrorKind::NotFound)?.lock;
        if Arc::strong_count(lock) > 1 {
            return Err(ErrorKind::ResourceBusy.into());
        }
        Ok(Box::new(MemoryLock { store: self.clone(), path: path.to_owned(), lock: lock.clone() }))
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut contents = self.contents();
        let file = contents.for_writing(path);
        (file.bytes, file.lock) = (bytes.to_owned(), Arc::default());
        Ok(())
    }
}

impl LockedFile for MemoryLock {
    fn is_intact(&self) -> bool {
        Arc::strong_count(&self.lock) > 1
    }

    fn write_after(&mut self, kept: usize, bytes: &[u8]) -> io::Result<()> {
        let mut contents = self.store.contents();
        let file = &mut contents.for_writing(&self.path).bytes;
        file.truncate(kept);
        file.extend(bytes);
        Ok(())
    }
}
