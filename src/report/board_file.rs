//! A board written out in full, as TOML or as JSON, so that it reads back to the same game.

use crate::game::Board;
use crate::game::board_file::to_json;
use crate::text::join;
use serde_json::{Map, Value};

/// How a designed board's file begins.
pub const DESIGNED: &str = "# Found by sim design";

/// A board file that reads back as the same board.
pub fn to_toml(board: &Board) -> String {
    fn table(entries: &Map<String, Value>) -> String {
        let line = |(key, value): (&String, &Value)| match value {
            Value::Null => String::new(),
            Value::Array(items) if items.is_empty() && key == "special" => String::new(),
            Value::Object(entries) => format!("\n[{key}]\n{}", table(entries)),
            Value::Array(items) if inline(value).len() > 110 && !items[0].is_number() => {
                format!(
                    "{key} = [\n{}]\n",
                    join(
                        items.iter().map(|item| format!("    {},\n", inline(item))),
                        ""
                    )
                )
            }
            _ => format!("{key} = {}\n", inline(value)),
        };
        entries.iter().map(line).collect()
    }
    to_json(board).as_object().map(table).unwrap_or_default()
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", join(items.iter().map(inline), ", ")),
        Value::Object(entries) => {
            format!(
                "{{ {} }}",
                join(
                    entries
                        .iter()
                        .map(|(key, value)| format!("{key} = {}", inline(value))),
                    ", "
                )
            )
        }
        // TOML's integers end at 2^63.
        Value::Number(number) if number.is_u64() && !number.is_i64() => format!("\"{number}\""),
        // JSON's escapes are all TOML's too.
        _ => super::json_text::escape_controls(&value.to_string()),
    }
}
