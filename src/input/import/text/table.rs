//! Reads tables of jumps: the header, and the rows under it.

use super::setting;
use crate::error::Problem;
use crate::input::import::synonyms::{is_square, jump_key, kind_of, names_a_square};
use crate::input::rows::Row;
use crate::input::tree::{Entry, Node};
use crate::numbers::{digit_runs, is_number};
use crate::text::{mentions, shorten};

/// Parts of names for a column that holds a distance, and not a square.
const DISTANCES: &[&str] = &[
    "length", "shift", "offset", "distance", "move", "step", "delta",
];

/// The names of a table's columns.
pub struct Header(Vec<String>);

impl Header {
    /// The row as a header, if it names two squares.
    pub fn of(row: &Row) -> Option<Self> {
        let mut names = cells(row);
        // NumPy writes its header as a comment. A cell with only `#` heads the rows' numbers.
        let is_comment = names[0].starts_with('#') && (names[0] != "#" || row.cells.len() == 1);
        if is_comment && names[0] == "#" {
            names.remove(0);
        }
        if names.len() > 1000 || names.iter().any(|name| is_data(name)) {
            return None;
        }
        let keys: Vec<&str> = names
            .iter()
            .filter_map(|name| Some(jump_key(name)?.0))
            .collect();
        let squares = keys.iter().filter(|key| is_square(key)).count();
        // A sentence can have "from" and "to" in it, but is not mostly such words.
        let is_sentence = (is_comment && keys.len() < names.len())
            || (row.cells.len() == 1 && 2 * keys.len() < names.len());
        if squares < 2 || is_sentence {
            return None;
        }
        Some(Self(names.into_iter().map(String::from).collect()))
    }

    /// Adds the kinds from a row above such as `Snakes,,Ladders,`. A spreadsheet saves a merged cell
    /// in its first column, so each kind holds until the next.
    pub fn under(mut self, above: Option<&Row>) -> Self {
        let Some(above) = above else {
            return self;
        };
        let kinds = above.cells.iter().filter(|cell| kind_of(cell).is_some());
        if kinds.count() < 2 {
            return self;
        }
        let mut kind = None;
        for (column, name) in self.0.iter_mut().enumerate() {
            if let Some(cell) = above.cells.get(column)
                && !cell.is_empty()
            {
                kind = kind_of(cell);
            }
            if let (Some(kind), Some((_, None))) = (kind, jump_key(name)) {
                *name = format!("{kind} {name}");
            }
        }
        self
    }

    /// A row as a table keyed by the columns' names, unless it is a setting, a heading or a remark.
    pub fn read(&self, row: &Row) -> Option<Node> {
        let names = &self.0;
        let cells = cells(row);
        let mut squares = Vec::new();
        for (name, &cell) in names.iter().zip(&cells) {
            if names_a_square(name) && !cell.is_empty() {
                squares.push(cell);
            }
        }
        let numbers = squares.iter().filter(|cell| is_number(cell)).count();
        if numbers < 2 && setting::is_known(row) {
            return None;
        }
        let has_digits = squares
            .iter()
            .any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
        // More numbers than the header has columns would shift which of them are the squares.
        let overflows = cells.iter().skip(names.len()).any(|cell| is_number(cell));
        if (numbers == 0 && !has_digits) || overflows {
            return None;
        }

        let mut entries = Vec::new();
        for (column, cell) in cells.into_iter().enumerate() {
            let name = match names.get(column) {
                // A data frame's index is a first column with no name.
                Some(name) if !name.is_empty() || column == 0 => name.clone(),
                _ => format!("column {}", column + 1),
            };
            entries.push(Entry::new(name, Node::text(row.line, cell)));
        }
        Some(Node::map(row.line, entries))
    }
}

/// Whether a cell has a number or a piece of code in it, as no column's name does.
fn is_data(cell: &str) -> bool {
    is_number(cell) || cell.contains(['{', '='])
}

/// A row with one cell may still have columns, with spaces between them.
fn cells(row: &Row) -> Vec<&str> {
    match &row.cells[..] {
        [only] => only.split_whitespace().collect(),
        cells => cells.iter().map(String::as_str).collect(),
    }
}

pub fn is_comment(row: &Row, header: Option<&Header>) -> bool {
    let cells = cells(row);
    let Some(rest) = cells[0].strip_prefix('#') else {
        return cells[0].starts_with("//");
    };
    let Some(Header(names)) = header else {
        return true;
    };
    // In a table, `#N/A` is a spreadsheet's error and `#1` is the number of a row.
    let is_shouted = rest.ends_with(['!', '?']) && !rest.contains(char::is_lowercase);
    let is_spreadsheet_error = rest == "N/A" || is_shouted;
    let is_row_number = is_number(rest) && !names_a_square(&names[0]);
    cells.len() == 1 || !(is_spreadsheet_error || is_row_number)
}

/// Refuses a row that heads columns of numbers without naming two squares. The numbers could be
/// lengths, or have the end first.
pub fn refuse_unknown_header(row: &Row, next: &Row) -> Result<(), Problem> {
    let text = row.cells.join(", ");
    if !digit_runs(&text).is_empty() || setting::read(row).is_some() {
        return Ok(());
    }
    let (names, below) = (cells(row), cells(next));
    let mut names_over_numbers = Vec::new();
    for (name, cell) in names.iter().zip(&below) {
        if is_number(cell) && !name.is_empty() {
            names_over_numbers.push(*name);
        }
    }
    let is_in_columns = row.cells.len() > 1 && next.cells.len() > 1;
    let has_a_distance = names_over_numbers
        .iter()
        .any(|name| mentions(name, DISTANCES));
    let has_a_square = names_over_numbers
        .iter()
        .any(|name| names_a_square(name) || mentions(name, &["square", "position"]));
    // Two words over two numbers, with only spaces between, are more often a title.
    let has_telling_words = names.len() == below.len() && (has_a_distance || has_a_square);
    if names_over_numbers.len() < 2 || !(is_in_columns || has_telling_words) {
        return Ok(());
    }
    let cause = format!(
        "the header `{}` does not say where each jump starts and ends",
        shorten(&text, 60)
    );
    let problem =
        Problem::new(cause, "give both squares, in columns named from and to").at(row.line);
    Err(if has_a_distance {
        problem
    } else {
        problem.offering_read()
    })
}
