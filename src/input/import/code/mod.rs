//! Reads declarations pasted from a program, such as `snakes = {14: 3}` and `ladders.put(2, 9);`.
//!
//! Nothing is run. A statement must give a name a literal value, add a literal to a list of jumps,
//! or be part of the frame round those: an import, one class, and its constructor. Any other
//! statement could change the board, so the file is refused.

mod literal;
mod statements;
mod tokens;

use super::synonyms::names_jumps;
use crate::error::Problem;
use crate::input::syntax::check_bulk;
use crate::input::tree::{Entry, Node, given_twice};
use crate::text::{bare, shorten};
use statements::Statement;
use std::collections::HashMap;

/// A table with an entry for each declaration.
pub fn parse(text: &str) -> Result<Node, Problem> {
    check_bulk(text)?;
    let tokens = tokens::split(text);
    let mut entries = Vec::new();
    let mut filled_on = HashMap::new();
    let mut class = None;
    let mut has_constructor = false;
    for tokens in statements::split(&tokens) {
        let line = tokens[0].line;
        match statements::read(tokens, class) {
            Some(Statement::Boilerplate) => {}
            Some(Statement::Class(name)) if class.is_none() => class = Some(name),
            Some(Statement::Constructor) if !has_constructor => has_constructor = true,
            Some(Statement::Declaration(name, value)) => {
                // Which of two values holds depends on how the program runs.
                if let Some(&first) = filled_on.get(&bare(&name)) {
                    return Err(given_twice(&name, first, line));
                }
                if value.as_text().is_some() || value.depth() > 0 {
                    filled_on.insert(bare(&name), line);
                }
                entries.push(Entry::new(name, value));
            }
            Some(Statement::Addition(name, value)) if names_jumps(&name) => {
                filled_on.entry(bare(&name)).or_insert(line);
                entries.push(Entry::new(name, Node::list(line, vec![value])));
            }
            _ => return Err(cannot_run(text, line)),
        }
    }
    if entries.is_empty() {
        return Err(cannot_run(text, 1));
    }
    Ok(Node::map(1, entries))
}

fn cannot_run(text: &str, line: usize) -> Problem {
    let source = text.lines().nth(line - 1).unwrap_or_default().trim();
    let problem = Problem::new(
        format!("cannot read `{}` without running it", shorten(source, 80)),
        "keep only the lines that list the board, with their numbers written out, as in size = 30 \
         and snakes = {16: 6, 27: 8}",
    );
    problem.at(line).offering_read()
}

/// Whether a line is surely from a program, and so must not be read as plain text.
pub fn looks_like_code(line: &str) -> bool {
    let line = line.trim();
    if line.starts_with(['#', '/']) {
        return false;
    }
    let value = match line.split_once('=').or(line.split_once("<-")) {
        Some((_, value)) => value.trim(),
        None => "",
    };
    let opens_a_list = value.starts_with(['[', '{']) || line.starts_with('{');
    let ends_like_code = line.ends_with('{') || line.ends_with(");") || line.ends_with("):");
    opens_a_list || is_a_call(value) || is_a_call(line) || (ends_like_code && !line.contains(" ("))
}

/// Whether the text is like `add_snake(14, 3)`, with no space before its bracket.
fn is_a_call(text: &str) -> bool {
    let Some((name, _)) = text.split_once(['(', '[']) else {
        return false;
    };
    let is_a_name = name
        .chars()
        .all(|c| c.is_alphanumeric() || "._".contains(c));
    is_a_name && name.starts_with(char::is_alphabetic)
}
