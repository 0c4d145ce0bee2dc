//! What can go wrong, always as a cause and a remedy.

use crate::text::plain;
use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a board could not be read, played or solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board or the request is at fault. Every problem found is listed.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Refused(Vec<Problem>),
    /// A file could not be read or written.
    #[error("cannot {action} {}: {source}", plain(&path.to_string_lossy()))]
    #[non_exhaustive]
    Io {
        /// What was tried, such as "read".
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// The work was stopped before it had a result.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn refused(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Problem::new(cause, remedy).into()
    }

    /// For `map_err`: names the file that an I/O error is about.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |source| Self::Io { action, path: path.to_owned(), source }
    }

    /// The causes alone, on one line, for a cell of a table.
    pub(crate) fn causes(&self) -> String {
        match self {
            Self::Refused(problems) => problems.iter().map(|p| p.cause.as_str()).collect::<Vec<_>>().join("; "),
            other => other.to_string(),
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Refused(vec![problem])
    }
}

/// One fault in a board or a request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file or flag at fault, where there is one.
    pub source: Option<String>,
    /// The line of that file, from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub remedy: String,
    pub(crate) subject: Option<Subject>,
}

/// The part of a board that a problem is about, so that a reader can find its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Key(&'static str),
    Jump(u32, u32),
}

impl Problem {
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { source: None, line: None, cause: cause.into(), remedy: remedy.into(), subject: None }
    }

    pub(crate) fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn within(self, source: &str) -> Self {
        Self { source: Some(source.to_owned()), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.source, self.line) {
            (Some(source), Some(line)) => write!(f, "{}, line {line}: ", plain(source))?,
            (Some(source), None) => write!(f, "{}: ", plain(source))?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        write!(f, "{}\n  help: {}", plain(&self.cause), plain(&self.remedy))
    }
}
