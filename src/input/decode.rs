//! Bytes into text, however they were saved.

use crate::error::Problem;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text with `\n` for every line ending, and a note if the encoding was a guess.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<String>), Problem> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Problem::new(
            "this is a workbook or an archive, not text",
            "save the sheet as CSV",
        ));
    }
    let zeros = |first: usize| {
        bytes
            .iter()
            .skip(first)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let guess = match std::str::from_utf8(bytes) {
        _ if zeros(1) > bytes.len() / 4 => UTF_16LE,
        _ if zeros(0) > bytes.len() / 4 => UTF_16BE,
        Ok(_) => UTF_8,
        Err(_) => WINDOWS_1252,
    };
    let (text, encoding, malformed) = guess.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(Problem::new(
            "this is not a text file, or its encoding is damaged",
            "save it as UTF-8 text",
        ));
    }
    let guessed = encoding != UTF_8 && Encoding::for_bom(bytes).is_none();
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\x1a')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    Ok((
        without_fence(text),
        guessed.then(|| format!("not UTF-8; read as {}", encoding.name())),
    ))
}

/// Text copied from Markdown may still have its fence. Those two lines are left empty, so the
/// others keep their numbers.
fn without_fence(text: String) -> String {
    let inside = text
        .strip_prefix("```")
        .and_then(|rest| rest.trim_end().strip_suffix("```")?.split_once('\n'));
    inside
        .map(|(_, inside)| format!("\n{inside}"))
        .unwrap_or(text)
}

/// Finds the line of a byte.
pub struct LineIndex(Vec<u32>);

impl LineIndex {
    pub fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at as u32).collect())
    }

    pub fn line(&self, offset: usize) -> usize {
        1 + self
            .0
            .partition_point(|&newline| (newline as usize) < offset)
    }
}
