//! Another program's games: the turns to win of one a line, or a table with `turns` and perhaps
//! `games`.

use super::file::read_text;
use super::import::synonyms::bare;
use crate::error::{Problem, Result};
use crate::numbers::{is_number, whole};
use std::collections::BTreeMap;
use std::path::Path;

/// The games that were won in each number of turns.
pub fn read_lengths(path: &Path) -> Result<BTreeMap<u64, u64>> {
    Ok(parse(&read_text(path)?).map_err(|problem| problem.within(&path.to_string_lossy()))?)
}

/// How the file is laid out.
struct Columns {
    separator: Option<char>,
    count: usize,
    has_header: bool,
    turns: Option<usize>,
    games: Option<usize>,
}

impl Columns {
    fn of(first: &str, second: &str) -> Self {
        let separator = [';', '\t', ','].into_iter().find(|&it| first.contains(it));
        let names = Vec::from_iter(cells(first, separator).into_iter().map(bare));
        let named = |wanted: &str| names.iter().position(|name| name == wanted);
        // pandas and R write a list as one column, after row numbers that have no name. pandas
        // calls that column 0.
        let is_numbered = names.len() == 2
            && names[0].is_empty()
            && matches!(cells(second, separator)[..], ["0" | "1", _]);
        let only_column = if is_numbered {
            Some(1)
        } else {
            (names.len() <= 1).then_some(0)
        };
        let turns = named("turns").or(only_column);
        Self {
            separator,
            count: names.len(),
            has_header: (first.contains(char::is_alphabetic) && !is_number(first))
                || is_numbered
                || names == ["0"],
            turns,
            games: named("games")
                .or(named("count"))
                .filter(|&games| Some(games) != turns),
        }
    }
}

fn parse(text: &str) -> Result<BTreeMap<u64, u64>, Problem> {
    let is_row = |line: &str| {
        !line.trim().is_empty() && !line.trim_start().starts_with('#') && !line.starts_with("sep=")
    };
    let rows = || (1..).zip(text.lines()).filter(|(_, row)| is_row(row));
    let nth_row = |index| rows().nth(index).map_or("", |(_, row)| row);
    let columns = Columns::of(nth_row(0), nth_row(1));

    let mut counts = BTreeMap::new();
    for (index, (line, row)) in rows().enumerate() {
        let row = cells(row, columns.separator);
        let Some(turns) = columns.turns.filter(|_| row.len() <= columns.count) else {
            let remedy =
                "give the turns to win of one game a line, or name a column turns in a header";
            return Err(Problem::new("it is not clear which cell has the turns", remedy).at(line));
        };
        // A game that nobody won has no turns to win.
        let Some(turns) = row
            .get(turns)
            .filter(|cell| !cell.is_empty() && (index > 0 || !columns.has_header))
        else {
            continue;
        };
        let games = columns.games.map_or(Ok(1), |games| {
            whole(row.get(games).unwrap_or(&""), "the number of games")
        });
        let (turns, games) = whole(turns, "the number of turns")
            .and_then(|turns| Ok((turns, games?)))
            .map_err(|it| it.at(line))?;
        if games > 0 {
            let count: &mut u64 = counts.entry(turns).or_default();
            *count = count.saturating_add(games);
        }
    }
    Ok(counts)
}

/// With no separator, spaces part the cells. A separator inside quotation marks does not.
fn cells(line: &str, separator: Option<char>) -> Vec<&str> {
    let mut is_quoted = false;
    let parts = |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && separator.map_or(c == ' ', |separator| c == separator)
    };
    line.split(parts)
        .map(|cell| cell.trim().trim_matches('"'))
        .filter(|cell| separator.is_some() || !cell.is_empty())
        .collect()
}
