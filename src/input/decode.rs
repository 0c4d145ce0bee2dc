//! Decodes a file's bytes into text, in whatever encoding they were saved.

use crate::error::Problem;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Detection is slow, so it looks only this far past the first byte that is not UTF-8.
const SAMPLE_BYTES: usize = 1 << 16;

/// The text with `\n` for every line ending, and a note if the encoding was a guess.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<String>), Problem> {
    // A byte order mark overrules the guess.
    let (text, encoding, is_malformed) = likeliest_encoding(bytes).decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(Problem::new(
            "this is not a text file, or its encoding is damaged",
            "save it as UTF-8 text; if it is a workbook, save the sheet as CSV",
        ));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if encoding == UTF_8 || Encoding::for_bom(bytes).is_some() {
        return Ok((text, None));
    }
    let note = format!("not UTF-8; read as {}", encoding.name());
    Ok((text, Some(note)))
}

fn likeliest_encoding(bytes: &[u8]) -> &'static Encoding {
    let Err(not_utf8) = std::str::from_utf8(bytes) else {
        return UTF_8;
    };
    let end = bytes.len().min(not_utf8.valid_up_to() + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}
