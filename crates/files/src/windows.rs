//! Makes Windows behave as other systems do. Elsewhere these change nothing.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
pub const PAUSE: Duration = Duration::from_millis(20);
const MOST_PAUSES: usize = 50;

fn code(cause: &io::Error) -> Option<i32> {
    cause.raw_os_error().filter(|_| cfg!(windows))
}

/// Converts a Windows error to the kind that other systems give.
pub fn plainly(cause: io::Error, path: &Path) -> io::Error {
    match code(&cause) {
        Some(SHARING_VIOLATION) => ErrorKind::ResourceBusy.into(),
        Some(ACCESS_DENIED) if path.is_dir() => ErrorKind::IsADirectory.into(),
        _ => cause,
    }
}

/// Renames `draft` to `path`, with retries. Windows won't rename over a file that is being read, as
/// by another request or a virus scanner.
pub fn persist(mut draft: NamedTempFile, path: &Path, mut pause: impl FnMut()) -> io::Result<()> {
    for _ in 0..MOST_PAUSES {
        let Err(refused) = draft.persist(path) else { return Ok(()) };
        if !matches!(code(&refused.error), Some(ACCESS_DENIED | SHARING_VIOLATION)) {
            return Err(refused.error);
        }
        draft = refused.file;
        pause();
    }
    Ok(draft.persist(path).map(drop)?)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use super::*;

    #[test]
    fn a_file_is_replaced_once_its_reader_has_done() {
        let folder = tempfile::tempdir().unwrap();
        let (path, draft) = (folder.path().join("old"), NamedTempFile::new_in(&folder).unwrap());
        fs::write(&path, "old").unwrap();
        let mut reader = Some(File::open(&path).unwrap());
        persist(draft, &path, || drop(reader.take())).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"");
    }
}
