//! A board being read, with where each part of it came from.

use super::import::foreign::Translated;
use super::tree::{MAX_MESSAGES, Notes, Parsed, add_once};
use crate::error::{Error, Problem, Result, Subject};
use crate::game::{Board, Chance, Game, JumpKind};
use crate::text::join;
use std::collections::HashMap;

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub board: Board,
    /// The file as the user named it.
    pub source: String,
    /// The file's name without its extension.
    pub stem: String,
    /// Pairs that were listed twice.
    pub repeated: Vec<(u32, u32)>,
    /// Its place among the boards of its file, from 1, if there are several; and its first line.
    pub number: Option<usize>,
    pub first_line: usize,
    /// Unknown keys are refused.
    pub(super) strict: bool,
    /// It is from CSV or plain text.
    pub(super) is_text: bool,
    /// The line of each part that was given; 0 for a flag.
    pub(super) lines: HashMap<Subject, usize>,
    pub(super) problems: Vec<Problem>,
    pub(super) notes: Notes,
    pub(super) ignored: Vec<String>,
    pub(super) size_assumed: bool,
    /// What a flag made the chance of every snake, or of every ladder.
    pub(super) chances: Vec<(JumpKind, Chance)>,

    // What is met on the way through the file, and settled at its end.
    pub(super) grid_shape: Option<(u32, u32)>,
    pub(super) last_tile: u32,
    pub(super) translated: Vec<Translated>,
    pub(super) has_foreign_openings: bool,
    /// Unknown keys that seem to hold squares, each with the highest of those.
    pub(super) unread_squares: Vec<(u32, Problem)>,
}

impl Draft {
    pub(super) fn named(source: &str, stem: &str, number: Option<usize>) -> Self {
        let stem = number.map_or(stem.into(), |number| format!("{stem}-{number}"));
        Self {
            board: Board {
                name: stem.clone(),
                ..Board::default()
            },
            source: source.into(),
            stem,
            number,
            ..Self::default()
        }
    }

    /// Reads one board into a draft that has only its names.
    pub(super) fn fill(mut self, parsed: Parsed) -> Self {
        self.notes = Notes {
            harmless: [self.notes.harmless, parsed.notes.harmless].concat(),
            ..parsed.notes
        };
        self.first_line = parsed
            .tree
            .as_ref()
            .map_or_else(|problem| problem.line.unwrap_or(1), |tree| tree.line);
        match parsed.tree {
            Ok(tree) => self.find_board(&tree),
            Err(problem) => self.fault(problem, 1),
        }
        self
    }

    /// The game, or every problem with it. A start that is a trap is let through unless it must be
    /// `playable`.
    pub fn game(&self, playable: bool) -> Result<Game> {
        let make = if playable && self.problems.is_empty() {
            Game::new
        } else {
            Game::allowing_trapped_start
        };
        let mut problems = self.problems.clone();
        match make(self.board.clone()) {
            Ok(game) if problems.is_empty() => return Ok(game),
            Err(Error::Refused(more)) => problems.extend(more),
            _ => {}
        }
        for problem in &mut problems {
            let line = problem
                .line
                .or_else(|| self.lines.get(&problem.subject?).copied());
            problem.line = line.filter(|&line| line > 0);
            problem.source = Some(if line == Some(0) {
                format!("{} with its flags", self.source)
            } else {
                self.source.clone()
            });
        }
        problems.sort_by_key(|problem| problem.line);
        problems.truncate(MAX_MESSAGES);
        Err(Error::Refused(problems))
    }

    /// Whatever was guessed or left out.
    pub fn notes(&self) -> Vec<String> {
        let size = self
            .size_assumed
            .then(|| "no size given, 100 assumed".to_owned());
        let ignored =
            (!self.ignored.is_empty()).then(|| format!("ignored: {}", join(&self.ignored, ", ")));
        self.notes
            .harmless
            .iter()
            .cloned()
            .chain(size)
            .chain(ignored)
            .collect()
    }

    /// Whatever was guessed or left out by which the game may not be the one that was meant.
    pub fn doubts(&self) -> &[String] {
        &self.notes.doubts
    }

    /// Whether all of the file could be read, whatever is wrong with the game in it.
    pub fn is_read(&self) -> bool {
        self.problems.is_empty()
    }

    /// Whether the file or a flag gave this key.
    pub fn gives(&self, key: &'static str) -> bool {
        self.lines.contains_key(&Subject::Key(key))
    }

    pub(super) fn fault(&mut self, problem: Problem, line: usize) {
        if !self.has_given_up() {
            self.problems.push(Problem {
                line: problem.line.or(Some(line)),
                ..problem
            });
        }
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.problems.len() > MAX_MESSAGES
    }

    pub(super) fn ignore(&mut self, key: &str) {
        add_once(&mut self.ignored, key.into());
    }
}
