//! Collects what the importer finds out about one board of a file. Every step adds to it.

use crate::error::Problem;
use crate::game::JumpKind;
use crate::input::notes::{MAX_MESSAGES, Notes};
use crate::input::tree::{Entry, Node, given_twice};
use std::collections::HashMap;

/// The formats whose trees are read differently.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    /// TOML is sim's own format, so nothing is guessed, and an unknown key is refused.
    Toml,
    /// CSV, or lines of plain text.
    Text,
    /// JSON, YAML, or declarations from a program.
    #[default]
    Other,
}

/// One board of a file after parsing. `tree` still has the file's own keys and layout, or else says
/// why the board cannot be read.
pub struct Parsed {
    pub tree: Result<Node, Problem>,
    pub findings: Findings,
}

pub struct FoundJump {
    pub kind: JumpKind,
    pub from: u32,
    pub to: u32,
    pub line: usize,
    /// Its other keys, such as its label, under sim's own names.
    pub details: Vec<Entry>,
}

#[derive(Default)]
pub struct Findings {
    pub format: Format,
    pub notes: Notes,
    pub problems: Vec<Problem>,

    pub jumps: Vec<FoundJump>,
    /// Whether the file has a list of jumps, even an empty one.
    pub lists_jumps: bool,
    /// The board's settings and rules as the file wrote them, under sim's names for them.
    pub settings: HashMap<&'static str, Entry>,
    /// Dice and rules in another program's terms. They are applied after the settings.
    pub foreign_settings: Vec<Entry>,
    /// The rows and columns of a board that is given as a grid.
    pub grid_shape: Option<(u32, u32)>,
    /// The numbers of the first and last square, if the file has an entry for every square. See
    /// `tiles.rs`.
    pub tile_span: Option<(u32, u32)>,

    /// The titles that were left out. One of them may give the size in words.
    pub titles: Vec<Node>,
    /// The first piece of text that was skipped although it has several numbers. If no jumps are
    /// found, the refusal points to it, since they were probably written there.
    pub unread_numbers: Option<Node>,
}

impl Findings {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            ..Self::default()
        }
    }

    pub fn is_toml(&self) -> bool {
        self.format == Format::Toml
    }

    /// Records a problem, at this line unless it has its own.
    pub fn refuse(&mut self, problem: Problem, line: usize) {
        if self.problems.len() <= MAX_MESSAGES {
            let line = problem.line.unwrap_or(line);
            self.problems.push(problem.at(line));
        }
    }

    pub fn warn(&mut self, line: usize, warning: &str) {
        self.notes.warn(format!("line {line}: {warning}"));
    }

    pub fn add_setting(&mut self, key: &'static str, entry: &Entry) {
        if let Some(first) = self.settings.insert(key, entry.clone()) {
            self.refuse(given_twice(key, first.line, entry.line), entry.line);
        }
    }

    /// Adds a jump. If the file does not say its kind, its direction does.
    pub fn add_jump(
        &mut self,
        (from, to): (u32, u32),
        kind: Option<JumpKind>,
        details: Vec<Entry>,
        line: usize,
    ) {
        if from == to && kind.is_some() && self.format == Format::Text {
            let note = format!("the jump on line {line} goes nowhere, and is left out");
            return self.notes.add(note);
        }
        let by_direction = if to < from {
            JumpKind::Snake
        } else {
            JumpKind::Ladder
        };
        self.jumps.push(FoundJump {
            kind: kind.unwrap_or(by_direction),
            from,
            to,
            line,
            details,
        });
    }

    /// The highest square that a jump touches, or 0.
    pub fn highest_square(&self) -> u32 {
        let ends = self.jumps.iter().map(|jump| jump.from.max(jump.to));
        ends.max().unwrap_or(0)
    }
}
