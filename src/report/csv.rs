//! Writes the CSV reports.

use super::file::File;
use super::rows;
use crate::text::plain;
use serde::Serialize;
use serde_json::Value;
use std::io;

/// A spreadsheet would run text that begins like a formula, so such text gets the apostrophe that
/// marks it as text.
fn text(text: &str) -> String {
    let text = plain(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}

pub fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(words) => text(&words),
        other => other.to_string(),
    }
}

/// A file whose rows are made as it is written, since there can be millions. `blank` is any row
/// with the same columns.
pub fn file<'a, R: Serialize>(
    name: &str,
    blank: impl Serialize,
    rows: impl IntoIterator<Item = R, IntoIter: 'a>,
) -> File<'a> {
    let header = rows::columns(blank).keys().map(|name| text(name)).collect();
    let cells = rows
        .into_iter()
        .map(|row| rows::columns(row).into_values().map(cell));
    of_cells(name, header, cells)
}

pub fn of_cells<'a>(
    name: &str,
    header: Vec<String>,
    rows: impl Iterator<Item: Iterator<Item = String>> + 'a,
) -> File<'a> {
    File::streamed(name, move |out| {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(&header)?;
        for row in rows {
            writer.write_record(row).map_err(cause)?;
        }
        writer.flush()
    })
}

/// Cells as a line of a file, without its end.
pub fn line(cells: impl IntoIterator<Item = String>) -> io::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells)?;
    let mut bytes = writer.into_inner().map_err(|error| error.into_error())?;
    bytes.pop();
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// Unwraps the system's own error, so that the caller can recognise a closed pipe.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
