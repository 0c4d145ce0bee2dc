//! Rewrites other people's files into sim's own form, and accounts for what it leaves out.
//!
//! ```text
//! text -> format.rs -> syntax/, code/ or text/ -> a tree for each board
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
use super::tree::Node;
use crate::error::Problem;
use findings::Parsed;

/// One board of a file, in sim's own form.
pub struct Imported {
    pub tree: Node,
    pub notes: Notes,
    pub problems: Vec<Problem>,
}

/// Each board in a text. There is at least one. The file's extension must be in lower case.
pub fn boards(text: &str, extension: &str) -> Result<Vec<Imported>, Problem> {
    let boards = format::parse(text, extension)?;
    Ok(boards.into_iter().map(import).collect())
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
