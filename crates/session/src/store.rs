//! Where files are kept. Nothing above the server reaches one in any other way.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use crate::SessionError;

/// Whatever it writes is whole and lasting once the call returns, or else isn't there.
pub trait Store: Debug + Send + Sync {
    /// Whether there is anything but a folder at `path`.
    fn has(&self, path: &Path) -> bool;

    /// The names in a folder, of files and of folders.
    fn names(&self, folder: &Path) -> Vec<OsString>;

    /// The time of a file's last change. A folder has none.
    fn modified(&self, path: &Path) -> Option<SystemTime>;

    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()>;

    /// The one spelling of a path that exists.
    fn canonical(&self, path: &Path) -> Option<PathBuf>;

    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    /// Opens a file to read, even a locked one.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Writes a file that isn't there yet.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn LockedFile>>;

    /// Fails with `ResourceBusy` where another writer has the file.
    fn lock(&self, path: &Path) -> io::Result<Box<dyn LockedFile>>;

    /// Writes a file that may be there already. A new one is for its owner's eyes only.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// The files in a folder, each with the time of its last change.
    fn list(&self, folder: &Path) -> Vec<(PathBuf, SystemTime)> {
        let paths = self.names(folder).into_iter().map(|name| folder.join(name));
        paths.filter_map(|path| self.modified(&path).map(|time| (path, time))).collect()
    }

    /// Enough of a file to tell that it is longer than `most`.
    fn read(&self, path: &Path, most: usize) -> Result<Vec<u8>, SessionError> {
        let mut bytes = Vec::new();
        let read =
            self.open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|cause| SessionError::io("read", path, cause))
    }

    fn write_new(&self, path: &Path, bytes: &[u8]) -> Result<(), SessionError> {
        self.create(path, bytes).map(drop).map_err(|cause| SessionError::io("create", path, cause))
    }
}

/// A file that no other destrier writes to until this is dropped. Other programs still may.
pub trait LockedFile: Debug + Send + Sync {
    /// Whether its path still leads to it, and nobody else has written to it.
    fn is_intact(&self) -> bool;

    /// Puts `bytes` in place of all that follows the first `kept`.
    fn write_after(&mut self, kept: usize, bytes: &[u8]) -> io::Result<()>;
}

/// Files that last as long as it or a clone of it does.
#[derive(Debug, Clone, Default)]
pub struct MemoryStore(Arc<Mutex<MemoryFiles>>);

#[derive(Debug, Default)]
struct MemoryFiles {
    files: BTreeMap<PathBuf, MemoryFile>,
    /// Stands in for a clock.
    writes: u64,
}

#[derive(Debug, Default)]
struct MemoryFile {
    bytes: Vec<u8>,
    modified: Option<SystemTime>,
    /// Shared with whoever has the file locked.
    lock: Arc<()>,
}

#[derive(Debug)]
struct MemoryLock {
    store: MemoryStore,
    path: PathBuf,
    lock: Arc<()>,
}

impl MemoryStore {
    fn contents(&self) -> MutexGuard<'_, MemoryFiles> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl MemoryFiles {
    fn for_writing(&mut self, path: &Path) -> &mut MemoryFile {
        self.writes += 1;
        let file = self.files.entry(path.to_owned()).or_default();
        file.modified = Some(SystemTime::UNIX_EPOCH + Duration::from_secs(self.writes));
        file
    }
}

impl Store for MemoryStore {
    fn has(&self, path: &Path) -> bool {
        self.contents().files.contains_key(path)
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
        self.contents().files.get_mut(path).ok_or(ErrorKind::NotFound)?.modified = Some(time);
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
