//! Holds the checks and messages that the formats share.

use crate::error::Problem;
use crate::input::tree::{
    Entry, MAX_DEPTH, MAX_VALUES, Node, check_length, given_twice, too_deep, too_many_values,
};
use crate::text::shorten;
use std::collections::HashMap;

/// Refuses a text with too many values before a parser builds the whole of it in memory.
pub fn check_bulk(text: &str) -> Result<(), Problem> {
    check_length(text)?;
    if count_bytes(text, b",[{=.:") <= MAX_VALUES {
        return Ok(());
    }
    let unclosed = count_bytes(text, b"[{").saturating_sub(count_bytes(text, b"]}"));
    if unclosed > MAX_DEPTH {
        return Err(too_deep(1));
    }
    Err(too_many_values())
}

fn count_bytes(text: &str, wanted: &[u8]) -> usize {
    text.bytes().filter(|byte| wanted.contains(byte)).count()
}

/// A parser's complaint, with the line that it is about.
pub fn syntax_error(format: &str, text: &str, line: usize, message: &str) -> Problem {
    if message.contains("recurs") || message.contains("nesting depth") {
        return too_deep(line);
    }
    let source = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let source = shorten(source.trim(), 60);
    let remedy = if source.is_empty() {
        "close what is still open".into()
    } else if text.contains('\u{a0}') {
        format!("make the file's no-break spaces ordinary ones, or mend `{source}`")
    } else {
        format!("mend `{source}`")
    };
    Problem::new(format!("this is not valid {format}: {message}"), remedy).at(line)
}

/// A map of the entries, unless a key is given twice.
pub fn checked_map(line: usize, entries: Vec<Entry>) -> Result<Node, Problem> {
    let mut lines = HashMap::new();
    for entry in &entries {
        if let Some(first) = lines.insert(&entry.key, entry.line) {
            return Err(given_twice(&entry.key, first, entry.line));
        }
    }
    Ok(Node::map(line, entries))
}
