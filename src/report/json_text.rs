//! How JSON is laid out.

use serde::Serialize;
use std::io::{self, Write};

/// JSON with a line for each key and for each item of its value, ending in a newline. It must hold
/// no user's text.
pub fn write(document: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    document.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *out,
        Shallow::default(),
    ))?;
    out.write_all(b"\n")
}

/// The same, for any document.
pub fn to_text(document: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let written = write(document, &mut bytes);
    debug_assert!(
        written.is_ok(),
        "every key is a string, and memory does not fail to take bytes"
    );
    escape_controls(&String::from_utf8_lossy(&bytes))
}

/// JSON allows DEL, the C1 controls and direction overrides as they are, but a terminal may act on
/// them.
pub fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c > '~' && crate::text::is_unsafe(c) {
            escaped += &format!("\\u{:04x}", u32::from(c))
        } else {
            escaped.push(c)
        }
    }
    escaped
}

#[derive(Default)]
struct Shallow {
    depth: usize,
    is_empty: bool,
}

impl Shallow {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        self.depth += 1;
        self.is_empty = true;
        out.write_all(bracket.as_bytes())
    }

    fn item(&mut self, out: &mut (impl Write + ?Sized), first: bool) -> io::Result<()> {
        self.is_empty = false;
        let gap = ["\n  ", "\n    "]
            .get(self.depth - 1)
            .unwrap_or(if first { &"" } else { &" " });
        write!(out, "{}{gap}", if first { "" } else { "," })
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        self.depth -= 1;
        let gap = match self.depth {
            _ if self.is_empty => "",
            0 => "\n",
            1 => "\n  ",
            _ => "",
        };
        self.is_empty = false;
        write!(out, "{gap}{bracket}")
    }
}

impl serde_json::ser::Formatter for Shallow {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "[")
    }
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }
    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "]")
    }
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "{")
    }
    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }
    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "}")
    }
}
