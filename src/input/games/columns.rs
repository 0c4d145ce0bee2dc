//! Chooses which column of a table has the turns, and which counts the games. A table that leaves
//! this unclear is refused.

use super::layout::which_column;
use super::table::{Table, cell, quoted};
use crate::error::Problem;
use crate::input::rows::Row;
use crate::numbers::exact;
use crate::text::{bare, first_few, mentions, shorten};
use num_traits::ToPrimitive;
use std::collections::HashSet;

/// The headings of a column that counts the games with each number of turns.
const COUNTS: [&str; 7] = [
    "count",
    "counts",
    "frequency",
    "frequencies",
    "freq",
    "occurrences",
    "tally",
];
/// These may head the games' own numbers instead.
const COUNTS_OR_NUMBERS: [&str; 3] = ["games", "numberofgames", "n"];
/// Parts of the heading of a column that gives a share of the games.
const SHARES: [&str; 5] = ["share", "prob", "percent", "proportion", "cumulative"];
/// Once a column has this number of different values, it is no longer checked for repeats.
const MOST_REMEMBERED: usize = 1_000_000;

pub struct Columns {
    pub turns: usize,
    pub counts: Option<usize>,
    /// Says how the table was read, where its headings do not.
    pub note: Option<String>,
}

impl Columns {
    /// `wanted` is the user's choice for the turns.
    pub fn choose(table: &Table, wanted: Option<&str>) -> Result<Self, Problem> {
        let all = survey(table)?;
        let turns = match wanted {
            Some(wanted) => find(&all, wanted)?,
            None => turns_column(&all)?,
        };
        let others: Vec<&Column> = all.iter().filter(|it| it.place != turns.place).collect();
        let counts = counts_column(turns, &others)?;
        if counts.is_none() {
            ensure_rows_are_games(turns, &others, wanted.is_some())?;
            ensure_no_total(turns, &others)?;
        }

        let is_plain = wanted.is_some() || turns.mentions_turns();
        let is_bare_list = others.is_empty() && turns.name.is_empty();
        let mut note = None;
        if !is_plain && !is_bare_list {
            note = Some(format!("the turns are read from column {}", turns.title()));
        }
        Ok(Self {
            turns: turns.place,
            counts: counts.map(|column| column.place),
            note,
        })
    }
}

/// What one pass over the rows shows of a column.
#[derive(Default)]
struct Column {
    /// The column's index, from 0.
    place: usize,
    name: String,
    /// How many of its cells are numbers, and how many are other text.
    numbers: usize,
    words: usize,
    least: f64,
    most: f64,
    sum: f64,
    last: f64,
    last_line: usize,
    has_fractions: bool,
    has_fallen: bool,
    /// Some number is not one more than the one above it.
    has_skipped: bool,
    has_repeated: bool,
    seen: HashSet<u64>,
    first_without_number: Option<Row>,
}

impl Column {
    fn add(&mut self, row: &Row) {
        let text = cell(row, self.place);
        let Some(number) = number(text) else {
            self.words += usize::from(!text.is_empty());
            self.first_without_number.get_or_insert_with(|| row.clone());
            return;
        };
        if self.numbers == 0 {
            self.least = number;
        } else {
            self.has_fallen |= number < self.last;
            self.has_skipped |= number != self.last + 1.0;
        }
        if !self.has_repeated && self.seen.len() < MOST_REMEMBERED {
            self.has_repeated = !self.seen.insert(number.to_bits());
        }
        self.has_fractions |= number.fract() != 0.0;
        self.numbers += 1;
        self.least = self.least.min(number);
        self.most = self.most.max(number);
        self.sum += number;
        self.last = number;
        self.last_line = row.line;
    }

    fn title(&self) -> String {
        if self.name.is_empty() {
            (self.place + 1).to_string()
        } else {
            format!("\"{}\"", shorten(&self.name, 40))
        }
    }

    fn is_called(&self, names: &[&str]) -> bool {
        names.contains(&bare(&self.name).as_str())
    }

    fn mentions_turns(&self) -> bool {
        mentions(&self.name, &["turn"])
    }

    fn is_called_counts(&self) -> bool {
        self.is_called(&COUNTS) || self.is_called(&COUNTS_OR_NUMBERS)
    }

    /// Whether it runs 1, 2, 3 or 0, 1, 2.
    fn numbers_the_rows(&self) -> bool {
        self.numbers > 1 && self.least <= 1.0 && !self.has_skipped
    }

    /// Whether it has numbers that say something of the games.
    fn has_figures(&self) -> bool {
        self.numbers > 0 && self.numbers >= self.words && !self.numbers_the_rows()
    }
}

fn number(text: &str) -> Option<f64> {
    let text = text.trim_start_matches('#').trim_end_matches('%');
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Some(number),
        _ => exact(text)?.to_f64(),
    }
}

fn survey(table: &Table) -> Result<Vec<Column>, Problem> {
    let blank = |(place, name): (usize, &String)| Column {
        place,
        name: name.clone(),
        ..Column::default()
    };
    let mut columns: Vec<Column> = table.names.iter().enumerate().map(blank).collect();
    table.for_each_row(|row| {
        for column in &mut columns {
            column.add(row);
        }
        Ok(())
    })?;
    Ok(columns)
}

fn titles<'c>(columns: impl IntoIterator<Item = &'c Column>) -> String {
    first_few(columns.into_iter().map(Column::title)).unwrap_or_default()
}

fn find<'c>(all: &'c [Column], wanted: &str) -> Result<&'c Column, Problem> {
    let as_written = all.iter().find(|it| it.name == wanted);
    let alike = all.iter().find(|it| it.is_called(&[&bare(wanted)]));
    let by_place = all.iter().find(|it| wanted.parse() == Ok(it.place + 1));
    as_written.or(alike).or(by_place).ok_or_else(|| {
        Problem::new(
            format!("there is no column \"{}\"", shorten(wanted, 40)),
            format!("choose one of {}", titles(all)),
        )
    })
}

/// Tries some tests in order, and takes the column that passes the first test that any passes. If
/// several pass it, the table is refused.
fn turns_column(all: &[Column]) -> Result<&Column, Problem> {
    if let [only] = all {
        return Ok(only);
    }
    let tests: [fn(&Column) -> bool; 4] = [
        |it| it.is_called(&["turns"]),
        |it| it.mentions_turns() && it.numbers > 0,
        |it| it.has_figures() && !it.is_called_counts() && !it.has_fractions,
        |it| it.has_figures(),
    ];
    for test in tests {
        let passing: Vec<&Column> = all.iter().filter(|it| test(it)).collect();
        match passing[..] {
            [] => {}
            [only] => return ensure_not_counts(only, all),
            _ => {
                let cause = format!("the turns could be in any of columns {}", titles(passing));
                return Err(which_column(cause));
            }
        }
    }
    Err(which_column("no column has numbers of turns".into()))
}

/// Beside 1, 2, 3, a column may count the games that took 1, 2 and 3 turns.
fn ensure_not_counts<'c>(turns: &'c Column, all: &[Column]) -> Result<&'c Column, Problem> {
    let is_numbered = all
        .iter()
        .any(|it| it.numbers_the_rows() && !it.is_called(&["game"]));
    let could_be_counts = turns.least == 0.0 || turns.is_called_counts();
    if is_numbered && could_be_counts && !turns.mentions_turns() {
        return Err(Problem::new(
            format!("column {} could be turns, or count games", turns.title()),
            "give the table headings, such as game,turns or turns,count",
        ));
    }
    Ok(turns)
}

fn counts_column<'c>(turns: &Column, others: &[&'c Column]) -> Result<Option<&'c Column>, Problem> {
    // A table of counts has each number of turns once. If turns repeat, a column named n is not a
    // count.
    let is_other_n = |column: &Column| column.is_called(&["n"]) && turns.has_repeated;
    let named: Vec<&Column> = others
        .iter()
        .copied()
        .filter(|it| it.is_called_counts() && !it.numbers_the_rows() && !is_other_n(it))
        .collect();
    let counts = match named[..] {
        [] => return Ok(None),
        [only] => only,
        _ => {
            let cause = format!("any of columns {} could count the games", titles(named));
            return Err(Problem::new(cause, "keep one, and rename the others"));
        }
    };

    // Games' numbers stay different and close together when rows are sorted or removed.
    let is_close = counts.numbers >= 8 && counts.most - counts.least < 2.0 * counts.numbers as f64;
    let could_be_numbers = !counts.has_repeated && (is_close || turns.has_repeated);
    if could_be_numbers && counts.is_called(&COUNTS_OR_NUMBERS) {
        return Err(Problem::new(
            format!(
                "column {} could number the games, or count them",
                counts.title()
            ),
            "call it game if each row is one game, and otherwise count",
        ));
    }
    Ok(Some(counts))
}

/// Refuses a table that has a row for each number of turns, with no column known to count games.
fn ensure_rows_are_games(
    turns: &Column,
    others: &[&Column],
    was_chosen: bool,
) -> Result<(), Problem> {
    if turns.has_repeated {
        return Ok(());
    }
    if let Some(shares) = others.iter().find(|it| mentions(&it.name, &SHARES)) {
        return Err(Problem::new(
            format!(
                "column {} has shares, which do not say how many games were played",
                shares.title()
            ),
            "give the number of games in a column called count",
        ));
    }
    if turns.numbers_the_rows() && turns.numbers > 2 {
        return Err(Problem::new(
            format!("column {} only numbers the rows", turns.title()),
            "give the turns that each game took, or add a column called count",
        ));
    }

    // Real games soon repeat a number of turns, and do not come in order.
    let is_like_a_tally = if was_chosen {
        !turns.has_fallen && turns.numbers >= 10
    } else {
        !turns.has_fallen || turns.numbers >= 30
    };
    let names_each_game = others.iter().any(|it| it.is_called(&["game", "name"]));
    match others.iter().find(|it| it.has_figures()) {
        Some(other) if is_like_a_tally && !names_each_game => Err(Problem::new(
            format!(
                "no number of turns comes twice, so column {} may say how often each came",
                other.title()
            ),
            "if it counts games, give the headings turns and count; otherwise remove it",
        )),
        _ => Ok(()),
    }
}

/// Refuses a row that seems to sum up the others, though no word says so.
fn ensure_no_total(turns: &Column, others: &[&Column]) -> Result<(), Problem> {
    let numbering = others.iter().find(|it| it.numbers_the_rows());
    if let Some(numbering) = numbering
        && let Some(row) = &numbering.first_without_number
        && !cell(row, turns.place).is_empty()
    {
        let cause = format!("{} is not numbered as the games are", quoted(row));
        return Err(Problem::new(cause, "number it, or remove it if it is no game").at(row.line));
    }
    // Among fewer games, one could equal the sum of the others by coincidence.
    if turns.numbers > 5 && turns.last > 0.0 && turns.sum == 2.0 * turns.last {
        let cause = format!("{} is the sum of the turns above it", turns.last);
        return Err(Problem::new(cause, "remove the total").at(turns.last_line));
    }
    Ok(())
}
