//! Reads another program's games for `verify`: their turns to win, or a log of their moves.
//!
//! ```text
//! numbers along a line ── list.rs ─────────────────────────────────────────────┬─> a GameLog
//! anything else ───────── table.rs gives rows of cells ── columns.rs chooses ──┘
//! ```
//!
//! A line that is not empty is read, refused, or named in a note.

mod columns;
mod layout;
mod left_out;
mod list;
mod table;
#[cfg(test)]
mod tests;

use crate::error::{Problem, Result};
use crate::numbers::{is_number, whole};
use columns::Columns;
use layout::{MOVE_COLUMNS, NOT_DATA};
use left_out::LeftOut;
use std::collections::BTreeMap;
use table::{Table, cell};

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
    /// If the roll was written as several dice, a bit for each number that they show.
    #[serde(skip)]
    pub(crate) faces: u128,
}

impl GameLog {
    /// Reads a list of turns to win; or a table with a column of turns, and perhaps one of counts;
    /// or a table with the columns `from`, `roll` and `to`. With it come notes for the user, which
    /// name any lines that were left out.
    pub fn parse(text: &str) -> Result<(Self, Vec<String>)> {
        if let Some((counts, notes)) = list::read(text)? {
            return Ok((Self::Turns(counts), notes));
        }
        let table = Table::new(text, None)?;
        match MOVE_COLUMNS.map(|name| table.column(name)) {
            [Some(from), Some(roll), Some(to)] => read_moves(&table, [from, roll, to]),
            _ => read_turns(&table, None),
        }
    }

    /// Reads a table whose turns to win are in this column: a heading, or else a place from 1.
    pub fn parse_column(text: &str, column: &str) -> Result<(Self, Vec<String>)> {
        read_turns(&Table::new(text, Some(column))?, Some(column))
    }
}

fn read_turns(table: &Table, wanted: Option<&str>) -> Result<(GameLog, Vec<String>)> {
    let mut counts = BTreeMap::new();
    if table.is_empty() {
        return Ok((GameLog::Turns(counts), Vec::new()));
    }
    let columns = Columns::choose(table, wanted)?;
    // A game that nobody won has no turns to win.
    let mut without_turns = LeftOut::default();
    let not_games = table.for_each_row(|row| {
        let turns = cell(row, columns.turns);
        if turns.is_empty() {
            without_turns.add(row.line);
            return Ok(());
        }
        let turns = whole(turns, "the number of turns")?;
        let games: u64 = match columns.counts {
            Some(column) => whole(cell(row, column), "the number of games")?,
            None => 1,
        };
        if games > 0 {
            let count: &mut u64 = counts.entry(turns).or_default();
            *count = count.saturating_add(games);
        }
        Ok(())
    })?;
    let notes = [
        columns.note,
        not_games.note(NOT_DATA),
        without_turns.note("for want of a number of turns"),
    ];
    Ok((
        GameLog::Turns(counts),
        notes.into_iter().flatten().collect(),
    ))
}

fn read_moves(table: &Table, columns: [usize; 3]) -> Result<(GameLog, Vec<String>)> {
    let mut moves = Vec::new();
    let not_moves = table.for_each_row(|row| {
        let [from, roll, to] =
            columns.map(|column| logged_number(cell(row, column), &table.names[column]));
        moves.push(LoggedMove {
            line: row.line,
            from: from?,
            roll: roll?,
            to: to?,
            faces: logged_faces(cell(row, columns[1])).unwrap_or(0),
        });
        Ok(())
    })?;
    let notes = Vec::from_iter(not_moves.note(NOT_DATA));
    Ok((GameLog::Moves(moves), notes))
}

/// A whole number with any sign, or the sum of dice such as `3+4`.
fn logged_number(text: &str, what: &str) -> Result<i64, Problem> {
    let read = |digits| whole::<u32>(digits, what).map(i64::from);
    if let Some(size) = text.strip_prefix('-') {
        Ok(-read(size)?)
    } else if is_number(text) {
        read(text)
    } else {
        text.split('+').map(read).sum()
    }
}

/// A bit for each number in a roll such as `3+4`.
fn logged_faces(text: &str) -> Option<u128> {
    if is_number(text) {
        return None;
    }
    let mut faces = 0;
    for face in text.split('+') {
        faces |= 1_u128.checked_shl(whole(face, "a die").ok()?)?;
    }
    Some(faces)
}
