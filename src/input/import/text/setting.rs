//! Reads lines that set something: `size = 100`, `Players: Red, Blue` or `size 100`.

use crate::input::import::foreign;
use crate::input::import::synonyms::top_level_key;
use crate::input::import::unknown::sounds_like_a_rule;
use crate::input::rows::Row;
use crate::input::tree::{Entry, Node};
use crate::input::values::is_switch;
use crate::numbers::is_number;
use crate::text::join;

/// The row as one text, without a comment at its end.
pub fn joined(row: &Row) -> String {
    let text = join(row.cells.iter().filter(|cell| !cell.is_empty()), ", ");
    let mut kept = text.split(" #").next().unwrap_or_default();
    // In `size = 60 // 2` the slashes divide.
    if let Some((before, after)) = kept.split_once("//")
        && !(before.contains('=') && is_number(after))
    {
        kept = before;
    }
    kept.trim().to_owned()
}

/// The row's key and value, if it is a setting. The key may be an unknown one.
pub fn read(row: &Row) -> Option<Entry> {
    let text = joined(row);
    let end_of_key = text.find(|c: char| "=:,".contains(c) || c.is_ascii_digit())?;
    let (key, marked_value) = text.split_at(end_of_key);
    let value = marked_value
        .trim_start_matches(['=', ':', ',', ' '])
        .trim_matches(['"', ';']);
    let entry = Entry::new(key.trim(), Node::text(row.line, value));

    let meaning = top_level_key(key);
    if let (Some("board" | "size" | "winning"), Some(sides)) = (meaning, sides(value)) {
        return Some(Entry::new("size", Node::text(row.line, sides)));
    }
    let is_setting = match meaning {
        Some("snakes" | "ladders" | "jumps" | "rules" | "board") => false,
        Some(_) => !value.is_empty(),
        None => foreign::is_understood(&entry) || is_unknown_setting(key, marked_value, value),
    };
    if is_setting { Some(entry) } else { None }
}

/// Whether the row is a setting with a key that is understood.
pub fn is_known(row: &Row) -> bool {
    read(row)
        .is_some_and(|entry| top_level_key(&entry.key).is_some() || foreign::is_understood(&entry))
}

/// Whether a line with an unknown key is a setting, and not a remark such as `Author: Ann`.
fn is_unknown_setting(key: &str, marked_value: &str, value: &str) -> bool {
    if !key.starts_with(char::is_alphabetic) || value.is_empty() {
        return false;
    }
    let could_matter = is_number(value) || is_switch(value) || sounds_like_a_rule(key);
    marked_value.starts_with('=') || (marked_value.starts_with([':', ',']) && could_matter)
}

/// The text as `6x7`, if it is that or `6 7`.
pub fn sides(text: &str) -> Option<String> {
    let parts = text.split([' ', ',', 'x', 'X', '×']);
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    match parts[..] {
        [rows, columns] if is_a_side(rows) && is_a_side(columns) => {
            Some(format!("{rows}x{columns}"))
        }
        _ => None,
    }
}

/// A side has no leading 0, which tells `0x40` from a size in two parts.
fn is_a_side(text: &str) -> bool {
    !text.starts_with('0') && text.parse::<u32>().is_ok()
}
