//! Where files are kept. Nothing above the server reaches one in any other way.

use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::SessionError;

/// A place to keep files. Each write is complete and durable when the call returns, or has no
/// effect.
pub trait Store: Debug + Send + Sync {
    /// Tells whether `path` exists and isn't a folder.
    fn has(&self, path: &Path) -> bool;

    /// Tells whether `path` is a symbolic link, which may lead anywhere.
    fn is_link(&self, path: &Path) -> bool;

    fn is_folder(&self, path: &Path) -> bool;

    /// Returns the names of the files and folders in `folder`.
    fn names(&self, folder: &Path) -> Vec<OsString>;

    /// Returns the time of a file's last change, or `None` for a folder.
    fn modified(&self, path: &Path) -> Option<SystemTime>;

    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()>;

    /// Returns the canonical form of a path that exists.
    fn canonical(&self, path: &Path) -> Option<PathBuf>;

    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    /// Opens a file to read, even a locked one.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Writes a file that isn't there yet. Even after a crash, it is there whole or not at all.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn LockedFile>>;

    /// Locks a file for writing. It fails with `ResourceBusy` if another writer has the file.
    fn lock(&self, path: &Path) -> io::Result<Box<dyn LockedFile>>;

    /// Writes a file that may exist already. A new file is readable only by its owner.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Returns the files in a folder, each with the time of its last change.
    fn list(&self, folder: &Path) -> Vec<(PathBuf, SystemTime)> {
        let paths = self.names(folder).into_iter().map(|name| folder.join(name));
        paths.filter_map(|path| self.modified(&path).map(|time| (path, time))).collect()
    }

    /// Reads up to `most + 1` bytes, so that the caller can tell whether the file is too long.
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
    /// Tells whether the path still leads to this file, and nobody else has written to it.
    fn is_intact(&self) -> bool;

    /// Replaces everything after the first `kept` bytes with `bytes`.
    fn write_after(&mut self, kept: usize, bytes: &[u8]) -> io::Result<()>;
}
