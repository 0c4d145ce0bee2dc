//! Reads a file of games as rows of cells under their headings, without its titles, comments and
//! totals.

use super::layout::{MOVE_COLUMNS, TOP_LINES, is_comment, is_value, which_column};
use super::left_out::LeftOut;
use crate::error::Problem;
use crate::input::rows::{Row, rows};
use crate::numbers::is_number;
use crate::text::{bare, shorten};

/// The first words of a row that sums up the others.
const TOTALS: [&str; 11] = [
    "total", "totals", "subtotal", "grand", "sum", "mean", "average", "avg", "median", "minimum",
    "maximum",
];
/// These words mark a total only below another total, since Max may be a player.
const FURTHER_TOTALS: [&str; 6] = ["min", "max", "count", "sd", "std", "stdev"];

/// The rows are read afresh on each pass, since there can be millions.
pub struct Table<'t> {
    text: &'t str,
    /// Each column's heading, which is empty if it has none.
    pub names: Vec<String>,
    /// The first line below the titles and the headings, if there is one.
    first_line: Option<usize>,
    titles: LeftOut,
    /// Whether spaces part the cells.
    is_spaced: bool,
}

impl<'t> Table<'t> {
    /// `wanted` is a heading that the user has named.
    pub fn new(text: &'t str, wanted: Option<&str>) -> Result<Self, Problem> {
        let mut top: Vec<Row> = filled_rows(text)
            .take(TOP_LINES)
            .collect::<Result<_, _>>()?;
        let is_spaced = is_spaced(&top);
        if is_spaced {
            top = top.into_iter().map(split_at_spaces).collect();
        }
        let (mut above, body) = top.split_at(start_of_body(&top, wanted)?);

        let width = width(body);
        let mut names = vec![String::new(); width];
        if let Some((last, titles)) = above.split_last()
            && let Some(headings) = headings(last, body, is_spaced)
        {
            names = headings;
            above = titles;
        }
        let mut titles = LeftOut::default();
        for row in above {
            titles.add(row.line);
        }
        Ok(Self {
            text,
            names,
            first_line: body.first().map(|row| row.line),
            titles,
            is_spaced,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.first_line.is_none()
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.names.iter().position(|name| bare(name) == heading)
    }

    /// Hands each row of games or moves to `read`, and returns the lines that were something else.
    pub fn for_each_row(
        &self,
        mut read: impl FnMut(&Row) -> Result<(), Problem>,
    ) -> Result<LeftOut, Problem> {
        let mut left_out = self.titles.clone();
        let mut is_below_a_total = false;
        for row in filled_rows(self.text) {
            let mut row = row?;
            if self.first_line.is_none_or(|first| row.line < first) {
                continue;
            }
            if self.is_spaced {
                row = split_at_spaces(row);
            }
            is_below_a_total =
                has_label(&row, &TOTALS) || (is_below_a_total && has_label(&row, &FURTHER_TOTALS));
            if is_below_a_total || is_comment(&row.cells[0]) || self.repeats_headings(&row) {
                left_out.add(row.line);
                continue;
            }
            if self.names.len() == 1 && row.cells.len() > 1 && !self.is_spaced {
                // In a single column, a comma can only mark thousands or decimals.
                row.cells = vec![row.cells.join(",")];
            }
            if row.cells.len() > self.names.len() {
                return Err(Problem::new(
                    format!("{} has more cells than the table has columns", quoted(&row)),
                    "give each column a heading, or remove the extra cells",
                )
                .at(row.line));
            }
            read(&row).map_err(|problem| problem.at(row.line))?;
        }
        Ok(left_out)
    }

    /// Files that were joined end to end have their headings again, but a heading such as 0 could
    /// equally be data.
    fn repeats_headings(&self, row: &Row) -> bool {
        row.cells == self.names && !row.cells.iter().any(|cell| is_value(cell))
    }
}

pub fn cell(row: &Row, column: usize) -> &str {
    row.cells.get(column).map_or("", String::as_str)
}

pub fn quoted(row: &Row) -> String {
    format!("\"{}\"", shorten(&row.cells.join(", "), 60))
}

/// A line such as `---|---` is as good as empty.
fn filled_rows(text: &str) -> impl Iterator<Item = Result<Row, Problem>> {
    let is_ruled = |row: &Row| {
        let mut marks = row.cells.iter().flat_map(|cell| cell.chars());
        marks.clone().nth(2).is_some() && marks.all(|c| "-=:+ ".contains(c))
    };
    rows(text).filter(move |row| !row.as_ref().is_ok_and(is_ruled))
}

/// Whether most rows are a single cell with a number among its words.
fn is_spaced(top: &[Row]) -> bool {
    let has_spaced_number = |row: &&Row| match &row.cells[..] {
        [only] => only.contains(' ') && !is_comment(only) && words(only).any(is_number),
        _ => false,
    };
    let spaced = top.iter().filter(has_spaced_number).count();
    spaced > top.iter().filter(|row| has_number(row)).count()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
        .map(|word| word.trim_matches(['"', ':']))
}

/// Words side by side stay in one cell, so that a name may have any number of them.
fn split_at_spaces(row: Row) -> Row {
    let text = row.cells.join(",");
    let mut cells: Vec<String> = Vec::new();
    let mut follows_a_word = false;
    for word in words(&text) {
        let is_a_word = !is_value(word);
        match cells.last_mut() {
            Some(last) if follows_a_word && is_a_word => *last += &format!(" {word}"),
            _ => cells.push(word.to_owned()),
        }
        follows_a_word = is_a_word;
    }
    Row { cells, ..row }
}

/// The place of the first row below the titles and the headings.
fn start_of_body(top: &[Row], wanted: Option<&str>) -> Result<usize, Problem> {
    // Above a heading that is known, a title may have numbers in it, such as a date.
    let is_known = |cell: &String| {
        let name = bare(cell);
        name == "turns" || name == MOVE_COLUMNS[1] || wanted.is_some_and(|it| bare(it) == name)
    };
    let is_only_numbers = |row: &Row| row.cells.iter().all(|cell| is_number(cell));
    let known = top
        .iter()
        .take_while(|row| !is_only_numbers(row))
        .position(|row| !has_value(row) && row.cells.iter().any(is_known));
    let from = known.unwrap_or(0);
    let Some(mut start) = (from..top.len()).find(|&place| has_value(&top[place])) else {
        return match top {
            [_, second, ..] => Err(Problem::new(
                format!("{} has no number of turns", quoted(second)),
                "give the turns to win of one game a line",
            )
            .at(second.line)),
            _ => Ok(top.len()),
        };
    };
    if let Some(headings) = known
        && !is_comment(&top[headings].cells[0])
    {
        return Ok(headings + 1);
    }
    while start > 1 && are_of_one_table(&top[start - 2], &top[start - 1]) {
        start -= 1;
    }
    if start > 0 || !is_from_pandas(&top[0]) {
        return Ok(start);
    }
    if top[0].cells[0].is_empty() || wanted.is_some() {
        return Ok(1);
    }
    let cause = format!(
        "{} could be a game, or the heading that pandas gives to a column with no name",
        quoted(&top[0])
    );
    Err(which_column(cause).at(top[0].line))
}

/// Whether the rows are neighbours in one table, so that the lower cannot be its headings, even if
/// it has no number.
fn are_of_one_table(upper: &Row, lower: &Row) -> bool {
    let is_as_wide = upper.cells.len() > 1 && upper.cells.len() == lower.cells.len();
    is_as_wide && upper.line + 1 == lower.line && !is_comment(&upper.cells[0])
}

/// pandas calls unnamed columns 0, 1 and so on, after an empty cell if it numbers the rows.
fn is_from_pandas(row: &Row) -> bool {
    let names = &row.cells[usize::from(row.cells[0].is_empty())..];
    (0..)
        .zip(names)
        .all(|(place, name)| *name == place.to_string())
}

fn has_value(row: &Row) -> bool {
    !is_comment(&row.cells[0]) && row.cells.iter().any(|cell| is_value(cell))
}

fn has_number(row: &Row) -> bool {
    row.cells.iter().any(|cell| is_number(cell))
}

fn has_label(row: &Row, labels: &[&str]) -> bool {
    let Some(first) = row.cells.iter().find(|cell| !cell.is_empty()) else {
        return false;
    };
    let word = first.split([' ', ':']).next().unwrap_or_default();
    labels.iter().any(|label| word.eq_ignore_ascii_case(label))
}

/// How many cells most of these rows have. The 0 of `31,0` is a decimal, and no cell.
fn width(body: &[Row]) -> usize {
    let is_zeros = |cell: &String| cell.chars().all(|c| c == '0');
    if body.iter().all(|row| row.cells[1..].iter().all(is_zeros)) {
        return 1;
    }
    let mut widths: Vec<usize> = body.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths[widths.len() / 2]
}

/// The row as headings for the body, or `None` if it does not fit and so is a title.
fn headings(row: &Row, body: &[Row], is_spaced: bool) -> Option<Vec<String>> {
    let width = width(body);
    let mut names = row.cells.clone();
    // numpy writes its headings as a comment.
    names[0] = names[0].trim_start_matches("# ").to_owned();
    if is_spaced {
        names = words(&names.join(" ")).map(String::from).collect();
    }
    // R gives its row numbers no heading.
    let is_numbered = body
        .first()
        .is_some_and(|first| ["0", "1"].contains(&cell(first, 0)));
    if is_numbered && names.len() + 1 == width {
        names.insert(0, String::new());
    }
    let is_too_short = names.len() == 1 && width > 1;
    let is_too_long = names.len() > width && (is_spaced || is_comment(&row.cells[0]));
    if is_too_short || is_too_long {
        return None;
    }
    Some(names)
}
