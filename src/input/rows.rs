//! Text into rows of cells, with whichever separator it uses.

use super::decode::LineIndex;
use super::tree::{MAX_VALUES, too_many_values};
use crate::error::Problem;

pub struct Row {
    pub line: usize,
    /// Trimmed, with the empty ones at the end left off. There is at least one.
    pub cells: Vec<String>,
}

pub fn rows(text: &str) -> Result<Vec<Row>, Problem> {
    let stated =
        text.lines()
            .next()
            .and_then(|first| match first.trim_matches(['"', ' ']).as_bytes() {
                [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some(*separator),
                _ => None,
            });
    let lines_with = |separator: &u8| {
        text.lines()
            .filter(|line| line.as_bytes().contains(separator))
            .count()
    };
    // Of equals the last wins: a comma is the likeliest to be part of a cell.
    let separator = stated
        .or(b",|;\t".iter().copied().max_by_key(lines_with))
        .unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let lines = LineIndex::new(text);
    let mut rows = Vec::new();
    let mut values = 0;
    for record in reader.records().skip(stated.map_or(0, |_| 1)) {
        let record = record
            .map_err(|error| Problem::new(error.to_string(), "save the file as CSV again"))?;
        // A record's position is before the empty lines that precede it.
        let after = text
            .get(
                record
                    .position()
                    .map_or(0, |position| position.byte() as usize)..,
            )
            .unwrap_or_default();
        let line = lines.line(text.len() - after.trim_start_matches('\n').len());
        if record.iter().any(|cell| cell.contains('\n')) && text.matches('"').count() % 2 == 1 {
            return Err(
                Problem::new("a quotation mark is never closed", "close it, or remove it").at(line),
            );
        }
        let used = record
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.trim().is_empty())
            .last()
            .map_or(0, |(index, _)| index + 1);
        values += used + record.as_slice().len() / 16;
        if values > MAX_VALUES {
            return Err(too_many_values());
        } else if used > 0 {
            rows.push(Row {
                line,
                cells: record
                    .iter()
                    .take(used)
                    .map(|cell| cell.trim().to_owned())
                    .collect(),
            });
        }
    }
    Ok(rows)
}
