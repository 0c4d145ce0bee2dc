//! Finds the text of each board in JSON Lines or in a JSON list, so that the boards can be parsed
//! one at a time. The limits then apply to each board, and a fault spoils only its own.

use super::several::{holds_named_jumps, shared_settings};
use crate::error::Problem;
use crate::input::line_index::LineIndex;
use crate::input::syntax;
use crate::input::tree::{Entry, Node};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

pub struct Records<'t> {
    pub each: Vec<Record<'t>>,
    /// The settings around the list, which every board inherits.
    pub shared: Vec<Entry>,
}

pub struct Record<'t> {
    line: usize,
    text: &'t str,
}

impl Record<'_> {
    pub fn parse(&self) -> Result<Node, Problem> {
        syntax::json_from_line(self.text, self.line)
    }
}

/// The records, if the text has one of these shapes.
pub fn find<'t>(text: &'t str, extension: &str) -> Option<Records<'t>> {
    let shared = Vec::new();
    if is_json_lines(text, extension) {
        let lines = (1..).zip(text.lines());
        let filled = lines.filter(|(_, text)| !text.trim().is_empty());
        let each = filled.map(|(line, text)| Record { line, text }).collect();
        return Some(Records { each, shared });
    }
    match list_of_boards(text, text) {
        Some(each) => Some(Records { each, shared }),
        None => list_under_a_key(text),
    }
}

/// Whether several lines each begin an object, and the first is a whole one. In a file that is
/// named as JSON Lines, the first may be broken.
fn is_json_lines(text: &str, extension: &str) -> bool {
    let is_whole = |line: &str| serde_json::from_str::<&RawValue>(line).is_ok();
    let mut objects = text
        .lines()
        .filter(|line| line.trim_start().starts_with('{'));
    let (Some(first), Some(second)) = (objects.next(), objects.next()) else {
        return false;
    };
    let is_named = matches!(extension, "jsonl" | "ndjson");
    text.trim_start().starts_with('{') && (is_whole(first) || (is_named && is_whole(second)))
}

/// The items of `list`, which is a part of `file`, if several of them are boards.
fn list_of_boards<'t>(list: &'t str, file: &str) -> Option<Vec<Record<'t>>> {
    let items: Vec<&RawValue> = serde_json::from_str(list).ok()?;
    let mut boards = items.iter().filter(|item| is_a_board(item.get()));
    boards.nth(1)?;
    let lines = LineIndex::new(file);
    let records = items.into_iter().map(|item| Record {
        line: lines.line(offset(item.get(), file)),
        text: item.get(),
    });
    Some(records.collect())
}

fn is_a_board(json: &str) -> bool {
    json.starts_with('{') && syntax::json(json).is_ok_and(|tree| holds_named_jumps(&tree))
}

/// The boards of a text such as `{"size": 50, "boards": [...]}`.
fn list_under_a_key(text: &str) -> Option<Records<'_>> {
    let values: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let (key, list) = values.iter().max_by_key(|(_, value)| value.get().len())?;
    let list = list.get();
    let each = list_of_boards(list, text)?;

    // The list gives way to as many empty lines, so that the settings keep their line numbers.
    let start = offset(list, text);
    let gap = "\n".repeat(list.matches('\n').count());
    let rest = format!("{}[{gap}]{}", &text[..start], &text[start + list.len()..]);
    let shared = shared_settings(&syntax::json(&rest).ok()?, key)?;
    Some(Records { each, shared })
}

/// Where a slice of a text begins in it.
fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
