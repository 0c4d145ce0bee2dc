//! Writes JSON that is safe to print in a terminal.

use crate::text::is_unsafe;
use serde::Serialize;

/// Indented JSON, ending in a newline.
///
/// # Panics
///
/// If JSON cannot hold the document, as with a map whose keys are lists. It can hold every result
/// of this library.
pub fn to_text(document: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(document).expect("the document fits JSON");
    escape_controls(&json) + "\n"
}

/// Escapes DEL, the C1 controls and direction overrides. JSON allows them as they are, but a
/// terminal may act on them.
pub fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c > '~' && is_unsafe(c) {
            escaped += &format!("\\u{:04x}", u32::from(c))
        } else {
            escaped.push(c)
        }
    }
    escaped
}
