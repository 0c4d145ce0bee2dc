//! Rewrites other people's files into sim's own form, and accounts for what it leaves out.
//!
//! ```text
//! text -> format.rs -> syntax.rs, program/ or text/ -> a loose tree for each board
//!      -> find.rs -> a native tree
//! ```
//!
//! The guesses here are frozen. They keep every shape that a release has read. A new shape is
//! served by [`ReadAs`](super::ReadAs), which guesses nothing.

mod dice;
mod find;
mod foreign;
mod format;
mod jumps;
mod players;
mod program;
mod several;
mod size;
mod synonyms;
mod text;
mod tiles;
mod unknown;

pub use format::Format;

use super::notes::{MAX_MESSAGES, Notes};
use super::tree::{Entry, Node};
use crate::error::Problem;
use foreign::Translated;
use jumps::FoundJump;

/// One board of a file, in sim's own form.
pub struct Imported {
    pub tree: Node,
    pub notes: Notes,
    pub problems: Vec<Problem>,
}

/// One board's part of a file as a loose tree, or why it cannot be read.
struct Parsed {
    tree: Result<Node, Problem>,
    findings: Findings,
}

/// What was left out on the way, some of which is judged only when the whole board is known.
#[derive(Clone, Default)]
struct Findings {
    notes: Notes,
    /// Lone numbers, each with its words and line. One is a warning if it could be the missing size.
    stray_numbers: Vec<(u32, Node)>,
    /// Text with several numbers in it. The first is refused if the board has no jumps.
    unread_numbers: Vec<Node>,
    /// Code that may set the size. The first is refused if nothing else gives it.
    size_code: Vec<Node>,
}

/// Each board in a text. There is at least one.
pub fn boards(text: &str, extension: &str) -> Result<Vec<Imported>, Problem> {
    let named = Format::named_by(extension);
    let (boards, format) = format::parse(text, extension)?;
    let is_toml =
        format == Format::Toml || (format == Format::Program && named == Some(Format::Toml));
    let import = |parsed: Parsed| {
        let importer = Importer {
            is_toml,
            is_text: format == Format::Text,
            findings: parsed.findings,
            ..Importer::default()
        };
        importer.import(parsed.tree)
    };
    Ok(boards.into_iter().map(import).collect())
}

#[derive(Default)]
struct Importer {
    /// In TOML nothing is guessed from a key's name, and an unknown one is refused.
    is_toml: bool,
    /// The file is CSV or plain text.
    is_text: bool,
    findings: Findings,
    problems: Vec<Problem>,

    // The board so far. The entries have sim's own keys.
    jumps: Vec<FoundJump>,
    settings: Vec<Entry>,
    dice: Vec<Entry>,
    rules: Vec<Entry>,

    // What is met on the way through the file, and settled at its end.
    /// The rows and columns of a board that is given as a grid.
    grid_shape: Option<(u32, u32)>,
    /// The first and last number in a list of every tile.
    tile_span: Option<(u32, u32)>,
    translated: Vec<Translated>,
    /// Unknown keys that seem to hold squares, each with the highest of those.
    unread_squares: Vec<(u32, Problem)>,
}

impl Importer {
    fn import(mut self, tree: Result<Node, Problem>) -> Imported {
        let line = match tree {
            Ok(tree) => {
                self.find_board(&tree);
                tree.line
            }
            Err(problem) => {
                let line = problem.line.unwrap_or(1);
                self.fault(problem, line);
                line
            }
        };
        let mut entries = self.settings;
        entries.extend(jumps::as_entries(self.jumps, line));
        entries.push(Entry::new("dice", Node::map(line, self.dice)));
        entries.push(Entry::new("rules", Node::map(line, self.rules)));
        Imported {
            tree: Node::map(line, entries),
            notes: self.findings.notes,
            problems: self.problems,
        }
    }

    /// Records a problem, at this line unless it has its own.
    fn fault(&mut self, problem: Problem, line: usize) {
        if !self.has_given_up() {
            let line = problem.line.unwrap_or(line);
            self.problems.push(problem.at(line));
        }
    }

    fn has_given_up(&self) -> bool {
        self.problems.len() > MAX_MESSAGES
    }

    fn note(&mut self, note: String) {
        self.findings.notes.add(note);
    }

    fn warn(&mut self, line: usize, warning: String) {
        self.findings.notes.warn(format!("line {line}: {warning}"));
    }
}

fn has_key(entries: &[Entry], key: &str) -> bool {
    entries.iter().any(|entry| entry.key == key)
}
