//! What an operating system gives: its files as a [`Store`], and its clock, entropy and threads.
//!
//! Internal to destrier. Programs should depend on the `destrier` crate.

mod native;
mod shares;
mod windows;

use std::ffi::OsString;
use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::SystemTime;

use destrier_session::{LockedFile, Store};
use tempfile::NamedTempFile;

pub use native::{NATIVE, fresh_seed};

/// Returns the folder in `DESTRIER_DATA`, or else the system's standard place for data.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("DESTRIER_DATA").filter(|folder| !folder.is_empty());
    let usual = || Some(directories::ProjectDirs::from("", "", "destrier")?.data_dir().to_owned());
    chosen.map(PathBuf::from).or_else(usual)
}

#[derive(Debug, Clone, Copy)]
pub struct Disk;

impl Store for Disk {
    fn has(&self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|found| !found.is_dir())
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn names(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        fs::metadata(path).ok().filter(Metadata::is_file)?.modified().ok()
    }

    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()> {
        OpenOptions::new().write(true).open(path)?.set_modified(time)
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path).map_err(|cause| windows::plainly(cause, path))?))
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn LockedFile>> {
        let path = std::path::absolute(path)?;
        let is_taken = || fs::symlink_metadata(&path).is_ok();
        if is_taken() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let builder = &mut tempfile::Builder::new();
        // It gets the permissions of any new file, and not the private ones of a temporary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let draft = filled(builder.tempfile_in(path.parent().unwrap_or(&path))?, bytes)?;
        match draft.persist_noclobber(&path) {
            Ok(file) => drop(file),
            Err(_) if is_taken() => return Err(ErrorKind::AlreadyExists.into()),
            // Some file systems have no way to rename that refuses to overwrite.
            Err(refused) => drop(refused.file.persist(&path)?),
        }
        sync_name(&path);
        self.lock(&path)
    }

    fn lock(&self, path: &Path) -> io::Result<Box<dyn LockedFile>> {
        Ok(Box::new(Locked::open(path)?))
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // A link stays a link, and the file keeps its permissions.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let draft = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        match fs::metadata(&path).map(|old| old.permissions()) {
            Ok(old) if old.readonly() => return Err(ErrorKind::PermissionDenied.into()),
            Ok(old) => shares::where_supported(draft.as_file().set_permissions(old))?,
            Err(_) => {}
        }
        let draft = filled(draft, bytes)?;
        let pause = || thread::sleep(windows::PAUSE);
        windows::persist(draft, &path, pause).map_err(|cause| windows::plainly(cause, &path))?;
        sync_name(&path);
        Ok(())
    }
}

fn filled(draft: NamedTempFile, bytes: &[u8]) -> io::Result<NamedTempFile> {
    draft.as_file().write_all(bytes)?;
    shares::sync(draft.as_file())?;
    Ok(draft)
}

/// Syncs a file's folder, so that a new name outlasts a crash. Windows can't do that, and doesn't
/// need to.
fn sync_name(absolute: &Path) {
    let _ = absolute.parent().map(|folder| File::open(folder)?.sync_all());
}

#[derive(Debug)]
struct Locked {
    file: File,
    /// The file's path. It is absolute, since a program that uses the library may change its
    /// working folder.
    path: PathBuf,
    /// The file's metadata, as this writer last left it.
    known: Metadata,
}

impl Locked {
    /// Opens and locks a file. Others may still read it, and a crash frees the lock.
    fn open(path: &Path) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        // A lock on Windows would shut out readers too, so there the file is opened unshared instead.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
        let file = options.write(true).open(path).map_err(|cause| windows::plainly(cause, path))?;
        match if cfg!(windows) { Ok(()) } else { file.try_lock() } {
            Err(TryLockError::WouldBlock) => return Err(ErrorKind::ResourceBusy.into()),
            Err(TryLockError::Error(cause)) => shares::where_supported(Err(cause))?,
            Ok(()) => {}
        }
        Ok(Self { known: file.metadata()?, path: std::path::absolute(path)?, file })
    }
}

impl LockedFile for Locked {
    /// On Windows nobody can touch a file that is open unshared.
    fn is_intact(&self) -> bool {
        let marks = |file: &Metadata| {
            #[cfg(unix)]
            let identity = {
                use std::os::unix::fs::MetadataExt;
                (file.dev(), file.ino())
            };
            #[cfg(not(unix))]
            let identity = ();
            (identity, file.len(), file.modified().ok())
        };
        cfg!(windows) || fs::metadata(&self.path).is_ok_and(|now| marks(&now) == marks(&self.known))
    }

    fn write_after(&mut self, kept: usize, bytes: &[u8]) -> io::Result<()> {
        let (mut file, kept) = (&self.file, kept as u64);
        let mut write = || {
            if self.known.len() != kept {
                file.set_len(kept)?;
            }
            file.seek(SeekFrom::Start(kept))?;
            file.write_all(bytes)?;
            shares::sync(file)
        };
        // If this fails too, what is left is a torn line, which opening passes over.
        let written = write().inspect_err(|_| drop(self.file.set_len(kept)));
        self.known = self.file.metadata()?;
        written
    }
}
