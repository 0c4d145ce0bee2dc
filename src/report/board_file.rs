//! Writes a board out in full as TOML, so that it reads back to the same game.
//!
//! `toml::to_string` does not serve here. It leaves direction overrides in a label as they are, for
//! a terminal to act on, and it puts a long list of jumps on one line.

use super::json_text::escape_controls;
use crate::game::Board;
use crate::game::board_file::to_json;
use crate::text::join;
use serde_json::Value;

/// A list that is longer than this gets a line for each item.
const LONGEST_LINE: usize = 110;

/// A board file that reads back as the same board.
pub fn to_toml(board: &Board) -> String {
    table(&to_json(board))
}

fn table(object: &Value) -> String {
    let mut text = String::new();
    for (key, value) in object.as_object().into_iter().flatten() {
        match value {
            Value::Null => {}
            Value::Array(items) if items.is_empty() && key == "special" => {}
            Value::Object(_) => text += &format!("\n[{key}]\n{}", table(value)),
            Value::Array(items) if inline(value).len() > LONGEST_LINE && !items[0].is_number() => {
                let lines = join(items.iter().map(inline), ",\n    ");
                text += &format!("{key} = [\n    {lines},\n]\n");
            }
            _ => text += &format!("{}\n", pair((key, value))),
        }
    }
    text
}

fn pair((key, value): (&String, &Value)) -> String {
    // A key of `meta` can be any text.
    let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '_';
    if key.is_empty() || !key.chars().all(is_bare) {
        return format!("{} = {}", inline(&key.as_str().into()), inline(value));
    }
    format!("{key} = {}", inline(value))
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", join(items.iter().map(inline), ", ")),
        Value::Object(entries) => format!("{{ {} }}", join(entries.iter().map(pair), ", ")),
        // TOML's integers end at 2^63.
        Value::Number(number) if number.is_u64() && !number.is_i64() => format!("\"{number}\""),
        // serde_json writes strings and numbers in a form that is also TOML's.
        _ => escape_controls(&value.to_string()),
    }
}
