//! Tells the data in a file of games from its headings and comments, for lists and tables alike.

use crate::error::{ErrorKind, Problem};

/// The headings of a log of moves.
pub const MOVE_COLUMNS: [&str; 3] = ["from", "roll", "to"];
/// The number of lines at the top of a file that are looked at to see how it is laid out.
pub const TOP_LINES: usize = 50;
/// Why a line that holds no game is left out.
pub const NOT_DATA: &str = "as a title, a comment or a total";

/// The refusal of an unclear table, which the user can settle by naming a column.
pub fn which_column(cause: String) -> Problem {
    let remedy = "give the column of turns the heading turns, or choose it with `column`";
    Problem {
        kind: ErrorKind::Request,
        ..Problem::new(cause, remedy)
    }
}

/// Whether a cell holds a number, or what a program or a spreadsheet leaves in place of one. Such a
/// cell is never taken for a heading.
pub fn is_value(cell: &str) -> bool {
    const MISSING: [&str; 8] = [
        "na",
        "n/a",
        "nan",
        "null",
        "none",
        "inf",
        "infinity",
        "undefined",
    ];
    let cell = cell.trim_start_matches(['-', '+']).to_lowercase();
    let is_an_error = cell.starts_with('#') && (cell.ends_with(['!', '?']) || cell == "#n/a");
    let is_too_wide_to_show = cell.len() > 2 && cell.chars().all(|c| c == '#');
    cell.starts_with(char::is_numeric)
        || MISSING.contains(&cell.as_str())
        || is_an_error
        || is_too_wide_to_show
}

/// The space sets a comment apart from `#N/A`, and from the `#1` that numbers a row.
pub fn is_comment(line: &str) -> bool {
    line.starts_with("# ")
}
