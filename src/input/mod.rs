//! Files and flags into a [`Game`], with errors that point at the line.
//!
//! Bytes are decoded, parsed by their format's own crate into one loose tree, and searched for the board.

mod changes;
mod counted;
mod decode;
mod find;
mod format;
mod jumps;
mod lines;
mod rows;
mod settings;
mod synonyms;
mod syntax;
mod tree;

pub(crate) use changes::{Change, MAX_ROWS};
pub(crate) use decode::decode;

use crate::error::{Error, Problem, Result, Subject};
use crate::game::{Board, Chance, Game, JumpKind};
use crate::text::join;
use format::Format;
use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

const MAX_BYTES: u64 = 4 << 20;
/// More than this many problems or notes would bury the first.
const MAX_MESSAGES: usize = 100;

const NO_SUCH_BOARD: &str = "check the path, or name a built-in board: classic, four-and-four, empty, crooked, family, two-dice, lesson or \
    classroom";

/// The boards built into the binary.
pub(crate) const BUILT_IN: [(&str, &str); 8] = [
    ("classic", include_str!("../../configs/board.toml")),
    ("four-and-four", include_str!("../../configs/four-and-four.toml")),
    ("empty", include_str!("../../configs/empty.toml")),
    ("crooked", include_str!("../../configs/crooked.toml")),
    ("family", include_str!("../../configs/family.toml")),
    ("two-dice", include_str!("../../configs/two-dice.toml")),
    ("lesson", include_str!("../../configs/lesson.toml")),
    ("classroom", include_str!("../../configs/classroom.toml")),
];

/// A board that has been read and checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// Whatever was guessed or left out, in words for the user.
    pub notes: Vec<String>,
}

/// Reads a board from a TOML, JSON, YAML, CSV or plain text file, or by the name of a built-in one such as `classic`.
pub fn read_board(path: impl AsRef<Path>) -> Result<Reading> {
    Draft::open(path.as_ref())?.reading()
}

/// Reads a board from the contents of such a file.
pub fn parse_board(contents: impl AsRef<[u8]>) -> Result<Reading> {
    Draft::parse(contents.as_ref(), "the board", "board", None)?.reading()
}

/// A board being read, with where each part of it came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub board: Board,
    /// The file as the user named it.
    pub source: String,
    /// The file's name without its extension.
    pub stem: String,
    /// Pairs that were listed twice.
    pub repeated: Vec<(u32, u32)>,
    /// Unknown keys are refused.
    strict: bool,
    /// The line of each part that was given; 0 for a flag.
    lines: HashMap<Subject, usize>,
    problems: Vec<Problem>,
    guesses: Vec<String>,
    ignored: Vec<String>,
    size_assumed: bool,
    grid_shape: Option<(u32, u32)>,
    /// What a flag made the chance of every snake, or of every ladder.
    chances: Vec<(JumpKind, Chance)>,
}

impl Draft {
    /// A file, `-` for standard input, or a built-in board. A file wins over a built-in board of its name.
    pub fn open(path: &Path) -> Result<Self> {
        let source = path.to_string_lossy();
        if let Some((name, text)) = BUILT_IN.iter().find(|(name, _)| *name == source && !path.is_file()) {
            return Self::parse(text.as_bytes(), name, name, Some(Format::Toml));
        }
        let mut bytes = Vec::new();
        if source == "-" {
            std::io::stdin()
                .take(MAX_BYTES + 1)
                .read_to_end(&mut bytes)
                .map_err(Error::reading(path, NO_SUCH_BOARD))?;
            return Self::parse(&bytes, "standard input", "stdin", None);
        }
        let file = std::fs::File::open(path).map_err(Error::reading(path, NO_SUCH_BOARD))?;
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(Error::reading(path, NO_SUCH_BOARD))?;
        let named = path.extension().and_then(|extension| Format::of_extension(&extension.to_string_lossy()));
        Self::parse(&bytes, &source, &path.file_stem().unwrap_or_default().to_string_lossy(), named)
    }

    fn parse(bytes: &[u8], source: &str, stem: &str, named: Option<Format>) -> Result<Self> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Problem::new("the file is larger than 4 MiB", "keep only the board in it")
                .within(source)
                .into());
        }
        let (text, guess) = decode::decode(bytes).map_err(|problem| problem.within(source))?;
        let mut guesses = Vec::from_iter(guess);
        let (tree, format) = format::parse(&text, named, &mut guesses).map_err(|problem| problem.within(source))?;
        if guesses.len() > MAX_MESSAGES {
            let more = guesses.split_off(MAX_MESSAGES).len();
            guesses.push(format!("and {more} more like these"));
        }
        let board = Board { name: stem.into(), ..Board::default() };
        let strict = format == Format::Toml;
        let mut draft = Self { board, source: source.into(), stem: stem.into(), strict, guesses, ..Self::default() };
        draft.find_board(&tree);
        Ok(draft)
    }

    /// The game, or every problem with it. A start that is a trap is let through unless it must be `playable`.
    pub fn game(&self, playable: bool) -> Result<Game> {
        let make = if playable && self.problems.is_empty() { Game::new } else { Game::allowing_trapped_start };
        let mut problems = self.problems.clone();
        match make(self.board.clone()) {
            Ok(game) if problems.is_empty() => return Ok(game),
            Err(Error::Refused(more)) => problems.extend(more),
            _ => {}
        }
        for problem in &mut problems {
            let line = problem.line.or_else(|| self.lines.get(&problem.subject?).copied());
            problem.line = line.filter(|&line| line > 0);
            problem.source =
                Some(if line == Some(0) { format!("{} with its flags", self.source) } else { self.source.clone() });
        }
        problems.sort_by_key(|problem| problem.line);
        problems.truncate(MAX_MESSAGES);
        Err(Error::Refused(problems))
    }

    /// Whatever was guessed or left out.
    pub fn notes(&self) -> Vec<String> {
        let size = self.size_assumed.then(|| "no size given, 100 assumed".to_owned());
        let ignored = (!self.ignored.is_empty()).then(|| format!("ignored: {}", join(&self.ignored, ", ")));
        self.guesses.iter().cloned().chain(size).chain(ignored).collect()
    }

    /// Whether all of the file could be read, whatever is wrong with the game in it.
    pub fn is_read(&self) -> bool {
        self.problems.is_empty()
    }

    /// Whether the file or a flag gave this key.
    pub fn gives(&self, key: &'static str) -> bool {
        self.lines.contains_key(&Subject::Key(key))
    }

    fn reading(&self) -> Result<Reading> {
        Ok(Reading { board: self.game(false)?.board().clone(), notes: self.notes() })
    }

    fn fault(&mut self, problem: Problem, line: usize) {
        if !self.has_given_up() {
            self.problems.push(Problem { line: problem.line.or(Some(line)), ..problem });
        }
    }

    fn has_given_up(&self) -> bool {
        self.problems.len() > MAX_MESSAGES
    }

    fn note(&mut self, note: String) {
        if !self.guesses.contains(&note) {
            self.guesses.push(note);
        }
    }

    fn ignore(&mut self, key: &str) {
        if self.ignored.len() < MAX_MESSAGES && !self.ignored.iter().any(|ignored| ignored == key) {
            self.ignored.push(key.into());
        }
    }
}
