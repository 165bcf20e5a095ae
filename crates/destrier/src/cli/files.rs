//! The files that arguments name.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use destrier_engine::{InputError, SourceText, limits};
use destrier_files::{Disk, NATIVE, data_folder};
use destrier_referee::{Home, read_source};
use destrier_session::{SessionError, Store};

pub const STANDARD_INPUT: &str = "standard input";

pub fn home() -> Home {
    Home::new(Disk, data_folder()).hosted_by(NATIVE)
}

/// Tells whether `path` is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read_script(path: &Path) -> Result<Arc<SourceText>, SessionError> {
    if !is_standard(path) {
        return read_source(&Disk, path);
    }
    Ok(SourceText::decode(STANDARD_INPUT, &read_start(path, limits::FILE_BYTES)?)?)
}

/// Reads up to `most + 1` bytes of a file or of standard input, so that the caller can tell whether
/// it is too long.
pub fn read_start(path: &Path, most: usize) -> Result<Vec<u8>, SessionError> {
    if !is_standard(path) {
        return Disk.read(path, most);
    }
    let mut bytes = Vec::new();
    let read = io::stdin().take(most as u64 + 1).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|cause| SessionError::io("read", path, cause))
}

/// Refuses to overwrite a file, unless it is empty or `is_ours` recognises it as an earlier `what`.
pub fn must_be_replaceable(
    path: &Path,
    what: &str,
    is_ours: fn(&str) -> bool,
) -> Result<(), SessionError> {
    let start = if path.is_file() { Disk.read(path, 1 << 10)? } else { Vec::new() };
    let is_empty = start.is_empty() && (path.is_file() || !path.exists());
    if is_empty || is_ours(&String::from_utf8_lossy(&start)) {
        return Ok(());
    }
    let path = path.display();
    Err(InputError::new(format!("{path} is already there, and isn't an earlier {what}")).into())
}

/// Writes a file that may be there already. After any failure it is as it was.
pub fn replace(path: &Path, text: &str) -> Result<(), SessionError> {
    if !path.exists() {
        return Disk.write_new(path, text.as_bytes());
    }
    Disk.replace(path, text.as_bytes()).map_err(|cause| SessionError::io("write", path, cause))
}
