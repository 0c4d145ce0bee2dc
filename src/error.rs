//! Describes what can go wrong, always as a cause and a remedy.
//!
//! A remedy names a setting in backticks, as the library has it: `max_turns`. The command puts its
//! flag in that place.

use crate::read_as::ReadAs;
use crate::text::{join, plain};
use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a board could not be read, played or solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board or the request is at fault. Every problem found is listed.
    #[error("{}", join(.0, "\n"))]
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
        /// What to do about it.
        remedy: &'static str,
    },
    /// The work was stopped before it had a result.
    #[error("interrupted")]
    Interrupted,
}

/// What sort of thing went wrong. Match on this, since the words of a message may change.
///
/// ```
/// use snakesim::{ErrorKind, Game, Player, Simulation};
///
/// let mut board = snakesim::read_board("classic")?.board;
/// board.players = Player::numbered(6);
/// board.rules.bump = true;
/// let game = Game::new(board)?;
/// let simulation = Simulation::new(&game).games(10_000);
/// let figures = match snakesim::solve(&game) {
///     Err(error) if error.kind() == ErrorKind::TooLarge => simulation.run()?,
///     solved => solved?,
/// };
/// assert_eq!(figures.games, Some(10_000));
/// # Ok::<(), snakesim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The board, or its file, is at fault.
    Board,
    /// Something asked for is at fault, such as the number of games.
    Request,
    /// The game is valid, but beyond this method: too large to solve, or too long to play.
    TooLarge,
    /// Runs that should be of one game, or pieces of one run, are not.
    Mismatch,
    /// A stored run is damaged, or is from a later version.
    Damaged,
    /// Writing there would replace something that should be kept.
    Occupied,
    /// A file could not be read or written.
    Io,
    /// The work was cancelled.
    Interrupted,
}

impl ErrorKind {
    pub(crate) fn because(self, cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        Problem {
            kind: self,
            ..Problem::new(cause, remedy)
        }
        .into()
    }
}

impl Error {
    /// What sort of error this is. Of several problems, the first decides.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Refused(problems) => problems
                .first()
                .map_or(ErrorKind::Request, |problem| problem.kind),
            Self::Io { .. } => ErrorKind::Io,
            Self::Interrupted => ErrorKind::Interrupted,
        }
    }

    /// A fault in what was asked for.
    pub fn refused(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        ErrorKind::Request.because(cause, remedy)
    }

    /// For `map_err`: names the file that could not be read.
    pub(crate) fn reading(path: &Path, remedy: &'static str) -> impl Fn(std::io::Error) -> Self {
        move |source| Self::Io {
            action: "read",
            path: path.to_owned(),
            source,
            remedy,
        }
    }

    /// For `map_err`: names the file or folder that could not be changed.
    pub fn writing(action: &'static str, path: &Path) -> impl Fn(std::io::Error) -> Self {
        let remedy = "check the space and the permissions there, and close any program that has \
         the file open";
        move |source| Self::Io {
            action,
            path: path.to_owned(),
            source,
            remedy,
        }
    }

    /// Says which file or setting the problems are in.
    pub fn within(self, source: impl AsRef<Path>) -> Self {
        let Self::Refused(problems) = self else {
            return self;
        };
        Self::Refused(
            problems
                .into_iter()
                .map(|problem| problem.within(&source.as_ref().to_string_lossy()))
                .collect(),
        )
    }

    /// The causes alone, on one line, for a cell of a table.
    pub fn causes(&self) -> String {
        match self {
            Self::Refused(problems) => join(problems.iter().map(|problem| &problem.cause), "; "),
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
    /// What sort of problem it is.
    pub kind: ErrorKind,
    pub(crate) subject: Option<Subject>,
    /// For a foreign file that is refused, the shape in which its whole numbers may be read
    /// instead.
    pub may_read_as: Option<ReadAs>,
}

/// The part of a board that a problem is about, so that a reader can find its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Key(&'static str),
    Jump(u32, u32),
    Special(u32),
    /// The square on which this seat begins.
    Opening(usize),
}

impl Problem {
    /// A fault in a board.
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        let cause = cause.into();
        let remedy = remedy.into();
        Self {
            source: None,
            line: None,
            cause,
            remedy,
            kind: ErrorKind::Board,
            subject: None,
            may_read_as: None,
        }
    }

    pub(crate) fn about(self, subject: Subject) -> Self {
        Self {
            subject: Some(subject),
            ..self
        }
    }

    /// Marks a problem that reading the file's whole numbers could get round. The reader of the file
    /// then chooses the likeliest shape.
    pub(crate) fn offering_read(self) -> Self {
        Self {
            may_read_as: Some(ReadAs::Pairs),
            ..self
        }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    pub(crate) fn within(self, source: &str) -> Self {
        Self {
            source: Some(source.to_owned()),
            ..self
        }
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
