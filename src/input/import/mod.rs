//! Rewrites other people's files into sim's own form, and accounts for what it leaves out.
//!
//! ```text
//! text -> records.rs or format.rs -> syntax/, code/ or text/ -> a tree for each board
//!      -> search.rs -> Findings -> rewrite.rs -> a tree for native.rs
//! ```
//!
//! It reads the shapes in docs/board-files.md and no others, because every further guess reads some
//! file as the wrong game. Any other shape is served by [`ReadAs`](crate::ReadAs).

mod code;
mod dice;
mod findings;
mod foreign;
mod format;
mod grid;
mod jump_fields;
mod jumps;
mod players;
mod records;
mod rename;
mod rewrite;
mod search;
mod several;
mod size;
mod synonyms;
mod text;
mod tiles;
mod unknown;

use super::notes::Notes;
use super::tree::{Entry, Node};
use crate::error::Problem;
use findings::{Findings, Format, Parsed};
use records::{Record, Records};

/// One board of a file, in sim's own form.
pub struct Imported {
    pub tree: Node,
    pub notes: Notes,
    pub problems: Vec<Problem>,
}

/// Each board in a text, one at a time. There is at least one. The file's extension must be in
/// lower case.
pub fn boards(text: &str, extension: &str) -> Result<impl Iterator<Item = Imported>, Problem> {
    let boards: Box<dyn Iterator<Item = Parsed>> = match records::find(text, extension) {
        Some(Records { each, shared }) => {
            Box::new(each.into_iter().flat_map(move |it| boards_of(&it, &shared)))
        }
        None => match format::parse(text, extension) {
            Ok(boards) => Box::new(boards.into_iter()),
            Err(problem) => Box::new(text::long_table(text).ok_or(problem)?),
        },
    };
    Ok(boards.map(import))
}

/// A record that cannot be parsed keeps its place, with the problem.
fn boards_of(record: &Record, shared: &[Entry]) -> Vec<Parsed> {
    let boards = record
        .parse()
        .and_then(|tree| format::boards_in(several::inheriting(tree, shared), Format::Other));
    boards.unwrap_or_else(|problem| {
        vec![Parsed {
            tree: Err(problem),
            findings: Findings::new(Format::Other),
        }]
    })
}

fn import(parsed: Parsed) -> Imported {
    let mut findings = parsed.findings;
    let tree = match parsed.tree {
        Ok(tree) => {
            search::visit(&tree, &mut findings);
            Node::map(tree.line, rewrite::native_entries(&mut findings))
        }
        Err(problem) => {
            let line = problem.line.unwrap_or(1);
            findings.refuse(problem, line);
            Node::map(line, Vec::new())
        }
    };
    Imported {
        tree,
        notes: findings.notes,
        problems: findings.problems,
    }
}
