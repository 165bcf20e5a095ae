//! The errors that can stop a command or the opening of a fight.

use std::io;
use std::path::{Path, PathBuf};

use destrier_engine::InputError;
use serde_json::{Value, json};

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    /// A wrong file, a wrong command or a refusal.
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("the file {} is open in another program; close it there first", .0.display())]
    Busy(PathBuf),
    #[error("can't {doing} {}: {cause}", path.display())]
    Disk { doing: &'static str, path: PathBuf, cause: io::Error },
}

impl SessionError {
    /// Classifies an I/O error. A wrong path is an input error, and anything else is a disk error.
    pub fn io(doing: &'static str, path: &Path, cause: io::Error) -> Self {
        use io::ErrorKind::*;
        let why = match cause.kind() {
            ResourceBusy => return Self::Busy(path.to_owned()),
            AlreadyExists => "it is already there, and destrier overwrites nothing".to_owned(),
            NotFound => "there is no such file or folder".to_owned(),
            IsADirectory | NotADirectory | InvalidFilename | InvalidInput => cause.to_string(),
            _ => return Self::Disk { doing, path: path.to_owned(), cause },
        };
        InputError::new(format!("can't {doing} {}: {why}", path.display())).into()
    }

    pub fn error(&self) -> Option<&InputError> {
        if let Self::Input(error) = self { Some(error) } else { None }
    }

    /// Returns the program's exit status for this error.
    pub fn status(&self) -> u8 {
        match self {
            Self::Input(error) if error.unanswered => 3,
            Self::Input(_) | Self::Busy(_) => 2,
            Self::Disk { .. } => 1,
        }
    }

    /// Returns the `error` field of the JSON output.
    pub fn to_json(&self) -> Value {
        let Self::Input(error) = self else {
            return json!({ "line": null, "rule": null, "message": self.to_string(), "file": null });
        };
        let file = error.spot.as_ref().map(|spot| &spot.source.name);
        json!({ "line": error.line(), "rule": error.rule, "message": error.message, "file": file })
    }
}
