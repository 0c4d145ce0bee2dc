//! Another program's games: the turns to win of one a line, or a table with `turns` and perhaps `games`.

use super::file::read_text;
use super::synonyms::bare;
use crate::error::{Problem, Result};
use crate::numbers::{is_number, whole};
use std::collections::BTreeMap;
use std::path::Path;

/// The games that were won in each number of turns.
pub fn read_lengths(path: &Path) -> Result<BTreeMap<u64, u64>> {
    Ok(parse(&read_text(path)?).map_err(|problem| problem.within(&path.to_string_lossy()))?)
}

fn parse(text: &str) -> Result<BTreeMap<u64, u64>, Problem> {
    let is_row =
        |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#') && !line.starts_with("sep=");
    let first = text.lines().find(is_row).unwrap_or_default();
    let separator = [';', '\t', ','].into_iter().find(|&it| first.contains(it));
    let cells = |line| cells(line, separator);
    let names = Vec::from_iter(cells(first).into_iter().map(bare));
    let column = |wanted: &str| names.iter().position(|name| name == wanted);
    let has_header = first.contains(char::is_alphabetic) && !is_number(first);
    let (turns, games) = (column("turns").or((names.len() <= 1).then_some(0)), column("games").or(column("count")));

    let mut counts = BTreeMap::new();
    for (index, (line, row)) in (1..).zip(text.lines()).filter(|(_, line)| is_row(line)).enumerate() {
        let (row, remedy) =
            (cells(row), "give the turns to win of one game a line, or name a column turns in a header");
        let Some(turns) = turns.filter(|_| row.len() <= names.len()) else {
            return Err(Problem::new("it is not clear which cell has the turns", remedy).at(line));
        };
        // A game that nobody won has no turns to win.
        let Some(turns) = row.get(turns).filter(|cell| !cell.is_empty() && (index > 0 || !has_header)) else {
            continue;
        };
        let games = games.map_or(Ok(1), |games| whole(row.get(games).unwrap_or(&""), "the number of games"));
        let (turns, games) =
            whole(turns, "the number of turns").and_then(|turns| Ok((turns, games?))).map_err(|it| it.at(line))?;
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
