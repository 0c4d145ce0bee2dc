//! Splits text into rows of cells, with whichever separator it uses.

use super::line_index::LineIndex;
use crate::error::Problem;

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// The cells are trimmed, and the empty ones at the end are left off.
    /// There is at least one.
    pub cells: Vec<String>,
}

/// The rows that are not empty, one at a time, since a file of games can have millions.
pub fn rows(text: &str) -> impl Iterator<Item = Result<Row, Problem>> {
    let stated = stated_separator(text);
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(stated.unwrap_or_else(|| commonest_separator(text)))
        .from_reader(text.as_bytes());
    let lines = LineIndex::new(text);
    let has_unclosed_quote = text.matches('"').count() % 2 == 1;
    let records = reader.into_records().skip(usize::from(stated.is_some()));
    records
        .map(move |record| row(record, text, &lines, has_unclosed_quote))
        .filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
}

fn row(
    record: csv::Result<csv::StringRecord>,
    text: &str,
    lines: &LineIndex,
    has_unclosed_quote: bool,
) -> Result<Row, Problem> {
    let record =
        record.map_err(|error| Problem::new(error.to_string(), "save the file as CSV again"))?;
    // The csv crate puts a record's position before the empty lines that precede it.
    let position = record.position().map_or(0, |at| at.byte() as usize);
    let from_record = text
        .get(position..)
        .unwrap_or_default()
        .trim_start_matches('\n');
    let line = lines.line(text.len() - from_record.len());
    if has_unclosed_quote && record.as_slice().contains('\n') {
        let cause = "a quotation mark is never closed";
        return Err(Problem::new(cause, "close it, or remove it").at(line));
    }
    let mut cells: Vec<String> = record.iter().map(|cell| cell.trim().to_owned()).collect();
    while cells.last().is_some_and(String::is_empty) {
        cells.pop();
    }
    Ok(Row { line, cells })
}

/// The separator that a first line such as `sep=;` names for Excel.
fn stated_separator(text: &str) -> Option<u8> {
    match text.lines().next()?.trim_matches(['"', ' ']).as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some(*separator),
        _ => None,
    }
}

fn commonest_separator(text: &str) -> u8 {
    // In a tie the later one wins, because a comma is the likeliest to be part of a cell.
    let separators = [b',', b'|', b';', b'\t'];
    let commonest = separators
        .into_iter()
        .max_by_key(|&it| lines_with(it, text));
    commonest.unwrap_or(b',')
}

fn lines_with(separator: u8, text: &str) -> usize {
    text.lines()
        .filter(|line| line.as_bytes().contains(&separator))
        .count()
}
