//! Text into rows of cells, with whichever separator it uses.

use super::line_index::LineIndex;

use crate::error::Problem;

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// Trimmed, with the empty ones at the end left off. There is at least one.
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
    let row = move |record: csv::Result<csv::StringRecord>| {
        let record = record
            .map_err(|error| Problem::new(error.to_string(), "save the file as CSV again"))?;
        // A record's position is before the empty lines that precede it.
        let position = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let from_record = text
            .get(position..)
            .unwrap_or_default()
            .trim_start_matches('\n');
        let line = lines.line(text.len() - from_record.len());
        if has_unclosed_quote && record.as_slice().contains('\n') {
            return Err(
                Problem::new("a quotation mark is never closed", "close it, or remove it").at(line),
            );
        }
        let last_used = (0..record.len()).rfind(|&cell| !record[cell].trim().is_empty());
        let cells = record.iter().take(last_used.map_or(0, |last| last + 1));
        Ok(Row {
            line,
            cells: cells.map(|cell| cell.trim().to_owned()).collect(),
        })
    };
    let records = reader.into_records().skip(usize::from(stated.is_some()));
    records
        .map(row)
        .filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
}

/// The separator that a first line such as `sep=;` names for Excel.
fn stated_separator(text: &str) -> Option<u8> {
    match text.lines().next()?.trim_matches(['"', ' ']).as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some(*separator),
        _ => None,
    }
}

fn commonest_separator(text: &str) -> u8 {
    let lines_with = |separator: &u8| {
        text.lines()
            .filter(|line| line.as_bytes().contains(separator))
            .count()
    };
    // Of equals the last wins: a comma is the likeliest to be part of a cell.
    b",|;\t"
        .iter()
        .copied()
        .max_by_key(lines_with)
        .unwrap_or(b',')
}
