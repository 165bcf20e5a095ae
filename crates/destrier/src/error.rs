use std::fmt;

use destrier_history::Failure;

/// Why a fight didn't open, or a command wasn't done. It displays as a message for a person.
#[derive(Debug)]
pub struct Error(Failure);

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A wrong file, command or answer.
    Input,
    /// A rule forbids the command. `force` before it may lift that.
    Refused,
    /// Another program is playing the saved fight.
    Busy,
    /// A file couldn't be read or written.
    Io,
}

impl Error {
    pub(crate) fn new(failure: impl Into<Failure>) -> Self {
        Self(failure.into())
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        match &self.0 {
            Failure::Input(fault) if fault.rule.is_some() => ErrorKind::Refused,
            Failure::Input(_) => ErrorKind::Input,
            Failure::Busy(_) => ErrorKind::Busy,
            Failure::Disk { .. } => ErrorKind::Io,
        }
    }

    /// The name of the rule that refused, such as `charge.rest`.
    pub fn rule(&self) -> Option<&str> {
        self.0.fault()?.rule
    }

    /// The line of the file or script that is wrong, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.fault()?.line()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
