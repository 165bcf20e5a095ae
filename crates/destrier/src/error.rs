use std::fmt;

use destrier_session::SessionError;

use crate::Step;

/// Why a fight didn't open, or a command wasn't done. It displays as a message for a person.
#[derive(Debug)]
pub struct Error(SessionError, Vec<Step>);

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
    pub(crate) fn new(error: impl Into<SessionError>) -> Self {
        Self::after(Vec::new(), error.into())
    }

    pub(crate) fn after(steps: Vec<Step>, error: SessionError) -> Self {
        Self(error, steps)
    }

    /// Returns the steps that a script finished before it failed. They aren't undone.
    pub fn steps(&self) -> &[Step] {
        &self.1
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        match &self.0 {
            SessionError::Input(error) if error.rule.is_some() => ErrorKind::Refused,
            SessionError::Input(_) => ErrorKind::Input,
            SessionError::Busy(_) => ErrorKind::Busy,
            SessionError::Disk { .. } => ErrorKind::Io,
        }
    }

    /// The name of the rule that refused, such as `charge.rest`.
    pub fn rule(&self) -> Option<&str> {
        self.0.error()?.rule
    }

    /// The line of the file or script that is wrong, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.error()?.line()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
