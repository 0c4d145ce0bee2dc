//! What another program's games were, for `verify`: their turns to win, or a log of their moves.

use super::rows::{Row, rows};
use crate::error::{Problem, Result};
use crate::numbers::{is_number, whole};
use crate::text::{bare, join};
use std::collections::BTreeMap;

/// The names of a column that counts the games with each number of turns.
const COUNT_COLUMNS: &[&str] = &[
    "games",
    "count",
    "counts",
    "frequency",
    "frequencies",
    "freq",
    "occurrences",
    "numberofgames",
];
/// The columns of sim's own files that say nothing more about the turns.
const OWN_COLUMNS: &[&str] = &[
    "",
    "game",
    "outcome",
    "winner",
    "length",
    "rolls",
    "snakehits",
    "ladderhits",
    "share",
    "cumulative",
    "exactshare",
];

/// The contents of a file of games.
#[derive(Clone, Debug, PartialEq)]
pub enum GameLog {
    /// How many games were won in each number of turns.
    Turns(BTreeMap<u64, u64>),
    /// Single moves.
    Moves(Vec<LoggedMove>),
}

/// A move as a program logged it. Its numbers may be wrong, even below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct LoggedMove {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Where the token was.
    pub from: i64,
    /// The roll's value.
    pub roll: i64,
    /// Where the move ended.
    pub to: i64,
}

impl GameLog {
    /// Reads the turns to win of one game a line; or a table with a column of turns, and perhaps
    /// one of counts; or a table with the columns `from`, `roll` and `to`. With it come notes for
    /// the user.
    pub fn parse(text: &str) -> Result<(Self, Vec<String>)> {
        let table = Table::new(text)?;
        let mut notes = Vec::new();
        let log = match ["from", "roll", "to"].map(|name| table.column(name)) {
            [Some(from), Some(roll), Some(to)] => Self::Moves(table.moves([from, roll, to])?),
            _ => Self::Turns(table.turns(&mut notes)?),
        };
        Ok((log, notes))
    }
}

struct Table<'t> {
    text: &'t str,
    /// The name of each column as it is written. Without a header they are empty.
    names: Vec<String>,
    /// The line of the first row that is not a header.
    first_line: usize,
    /// Whether spaces part the cells.
    is_spaced: bool,
}

impl<'t> Table<'t> {
    fn new(text: &'t str) -> Result<Self, Problem> {
        let mut table = Self {
            text,
            names: vec![String::new()],
            first_line: 1,
            is_spaced: false,
        };
        let mut rows = rows(text).filter(|row| !row.as_ref().is_ok_and(is_comment_above_table));
        let Some(first) = rows.next().transpose()? else {
            return Ok(table);
        };
        let second = rows.next().transpose()?.unwrap_or_else(|| first.clone());
        // A heading such as "Number of turns" has spaces without being several columns.
        table.is_spaced =
            matches!(&second.cells[..], [only] if only.contains(' ')) && first.cells.len() == 1;
        let cells = table.cells(first.clone());
        // pandas calls an unnamed column 0, with or without row numbers before it.
        let is_from_pandas = cells == ["0"] || cells == ["", "0"];
        let has_words = cells
            .iter()
            .any(|cell| cell.contains(char::is_alphabetic) && !is_number(cell));
        if has_words || is_from_pandas {
            table.names = cells;
            table.first_line = first.line + 1;
        } else {
            table.names = vec![String::new(); cells.len()];
        }
        Ok(table)
    }

    fn cells(&self, row: Row) -> Vec<String> {
        if self.is_spaced {
            row.cells[0]
                .split_whitespace()
                .map(|cell| cell.trim_matches('"').into())
                .collect()
        } else {
            row.cells
        }
    }

    fn column(&self, wanted: &str) -> Option<usize> {
        self.names.iter().position(|name| bare(name) == wanted)
    }

    /// The rows under the header.
    fn rows(&self) -> impl Iterator<Item = Result<Row, Problem>> {
        let is_data = |row: &Row| {
            // In a table, `#1` numbers a row.
            let is_numbered = self.names.len() > 1
                && row.cells[0]
                    .split(' ')
                    .next()
                    .is_some_and(|cell| cell.strip_prefix('#').is_some_and(is_number));
            row.line >= self.first_line && (is_numbered || !row.cells[0].starts_with('#'))
        };
        let rows = rows(self.text).filter(move |row| row.as_ref().map_or(true, is_data));
        rows.map(|row| {
            row.map(|row| Row {
                line: row.line,
                cells: self.cells(row),
            })
        })
    }

    fn moves(&self, columns: [usize; 3]) -> Result<Vec<LoggedMove>, Problem> {
        let mut moves = Vec::new();
        for row in self.rows() {
            let row = row?;
            let [from, roll, to] = columns.map(|column| {
                logged_number(cell(&row, column), &self.names[column])
                    .map_err(|problem| problem.at(row.line))
            });
            moves.push(LoggedMove {
                line: row.line,
                from: from?,
                roll: roll?,
                to: to?,
            });
        }
        Ok(moves)
    }

    fn turns(&self, notes: &mut Vec<String>) -> Result<BTreeMap<u64, u64>, Problem> {
        let turns_column = self.turns_column()?;
        let count_column = self.count_column(turns_column)?;
        let is_unread = |&(column, name): &(usize, &String)| {
            column != turns_column
                && Some(column) != count_column
                && !OWN_COLUMNS.contains(&bare(name).as_str())
        };
        let unread: Vec<_> = self
            .names
            .iter()
            .enumerate()
            .filter(is_unread)
            .map(|(_, name)| name)
            .collect();
        if !unread.is_empty() {
            let remedy = if count_column.is_none() {
                ", so each row is one game; if a column counts games, call it count"
            } else {
                ""
            };
            notes.push(format!(
                "the column {} is not read{remedy}",
                join(unread.iter().take(8), " and the column ")
            ));
        }

        let mut counts = BTreeMap::new();
        for row in self.rows() {
            let mut row = row?;
            if self.names.len() == 1 && !self.is_spaced {
                // In a single column, a comma can only mark thousands or decimals.
                row.cells = vec![row.cells.join(",")];
            }
            if row.cells.len() > self.names.len() {
                return Err(no_turns_column().at(row.line));
            }
            // A game that nobody won has no turns to win.
            if cell(&row, turns_column).is_empty() {
                continue;
            }
            let number = |column, what| {
                whole::<u64>(cell(&row, column), what).map_err(|problem| problem.at(row.line))
            };
            let turns = number(turns_column, "the number of turns")?;
            let games =
                count_column.map_or(Ok(1), |column| number(column, "the number of games"))?;
            if games > 0 {
                let count: &mut u64 = counts.entry(turns).or_default();
                *count = count.saturating_add(games);
            }
        }
        Ok(counts)
    }

    fn turns_column(&self) -> Result<usize, Problem> {
        let mention_turns: Vec<usize> = (0..self.names.len())
            .filter(|&column| bare(&self.names[column]).contains("turn"))
            .collect();
        // pandas and R write a list after row numbers that have no name.
        let first_row = self.rows().next().transpose()?;
        let is_numbered_list = self.names.len() == 2
            && self.names[0].is_empty()
            && !self.names[1].is_empty()
            && first_row
                .as_ref()
                .is_some_and(|row| ["0", "1"].contains(&cell(row, 0)));
        match (self.column("turns"), &mention_turns[..]) {
            (Some(column), _) | (None, &[column]) => Ok(column),
            _ if self.names.len() == 1 => Ok(0),
            _ if is_numbered_list => Ok(1),
            _ => Err(no_turns_column().at(first_row.map_or(1, |row| row.line))),
        }
    }

    fn count_column(&self, turns_column: usize) -> Result<Option<usize>, Problem> {
        let named = |name: &str| self.column(name).filter(|&column| column != turns_column);
        if let Some(column) = COUNT_COLUMNS.iter().find_map(|name| named(name)) {
            return Ok(Some(column));
        }
        let Some(column) = named("n") else {
            return Ok(None);
        };

        // A column called n may number the rows instead. A table of counts has each number of turns
        // once.
        let mut turns_seen = std::collections::HashSet::new();
        let mut numbers_the_rows = true;
        for (number, row) in (1..).zip(self.rows()) {
            let row = row?;
            if !turns_seen.insert(cell(&row, turns_column).to_owned()) {
                return Ok(None);
            }
            numbers_the_rows &= whole::<u64>(cell(&row, column), "") == Ok(number);
        }
        Ok(if numbers_the_rows { None } else { Some(column) })
    }
}

/// A line that begins with `#` is a comment, unless it names several columns and one is of turns.
fn is_comment_above_table(row: &Row) -> bool {
    let is_header = row.cells.len() > 1 && row.cells.iter().any(|cell| bare(cell) == "turns");
    row.cells[0].starts_with('#') && !is_header
}

fn cell(row: &Row, column: usize) -> &str {
    row.cells.get(column).map_or("", String::as_str)
}

/// A whole number with any sign, or the sum of dice such as `3+4`.
fn logged_number(text: &str, what: &str) -> Result<i64, Problem> {
    if let Some(size) = text.strip_prefix('-') {
        return Ok(-i64::from(whole::<u32>(size, what)?));
    }
    text.split('+')
        .map(|part| whole::<u32>(part, what).map(i64::from))
        .sum()
}

fn no_turns_column() -> Problem {
    let remedy = "give the turns to win of one game a line, or name a column turns in a header";
    Problem::new("it is not clear which cell has the turns", remedy)
}
