//! Reads games written along a line, such as `Turns: 31, 18, 64.` or `[31, 18, 64]`.

use super::layout::{NOT_DATA, TOP_LINES, is_comment, is_value};
use super::left_out::LeftOut;
use crate::error::Problem;
use crate::numbers::{is_number, whole};
use std::collections::BTreeMap;

type Counts = BTreeMap<u64, u64>;

/// The games and the notes, or `None` if the text is laid out as a table.
pub fn read(text: &str) -> Result<Option<(Counts, Vec<String>)>, Problem> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty());
    let top: Vec<_> = lines.clone().take(TOP_LINES).collect();
    let Some(start) = top.iter().position(|(_, line)| has_a_value(line)) else {
        return Ok(None);
    };
    let (above, body) = top.split_at(start);
    if !is_in_brackets(text)? && !is_a_list(above.last().map(|(_, line)| *line), body) {
        return Ok(None);
    }

    let mut left_out = LeftOut::default();
    let mut counts = Counts::new();
    for (number, line) in lines {
        if is_comment(line) || (number < body[0].0 && items(line).next().is_some()) {
            left_out.add(number);
            continue;
        }
        // Words before the first number say what the list is of.
        let is_first = number == body[0].0;
        for item in items(line).skip_while(|item| is_first && is_label(item)) {
            let turns = whole(item, "the number of turns").map_err(|it| it.at(number))?;
            *counts.entry(turns).or_default() += 1;
        }
    }
    let mut notes = Vec::from_iter(left_out.note(NOT_DATA));
    if body.len() > 1 {
        notes.push("this is read as a list, in which each number is one game".into());
    }
    Ok(Some((counts, notes)))
}

fn items(line: &str) -> impl Iterator<Item = &str> {
    // Beside semicolons or tabs, a comma within a number marks decimals or thousands.
    let commas_part = !line.contains([';', '\t']);
    line.split(move |c: char| {
        c.is_whitespace() || ";|[](){}\"'".contains(c) || (c == ',' && commas_part)
    })
    .map(|item| item.trim_end_matches([',', '.']))
    .filter(|item| !item.is_empty() && *item != "and")
}

fn is_label(item: &str) -> bool {
    !is_value(item) || item.ends_with(':')
}

fn has_a_value(line: &str) -> bool {
    !is_comment(line) && !items(line).all(is_label)
}

/// Whether it is one list as JSON or Python writes it. Anything more of that kind is refused.
fn is_in_brackets(text: &str) -> Result<bool, Problem> {
    if !text.trim_start().starts_with(['[', '{']) {
        return Ok(false);
    }
    let times = |mark| text.matches(mark).count();
    if times('[') == 1 && times(']') == 1 && times(':') <= 1 {
        return Ok(true);
    }
    Err(Problem::new(
        "the brackets do not hold one plain list of numbers",
        "give a list such as [31, 18, 64], or save the games as CSV",
    ))
}

/// A list is one line, or lines that do not form columns.
fn is_a_list(line_above: Option<&str>, body: &[(usize, &str)]) -> bool {
    let lines: Vec<&str> = body.iter().map(|&(_, line)| line).collect();
    let first_width = items(lines[0]).count();
    let has_headings = line_above.is_some_and(|line| {
        let words = items(line.trim_start_matches("# ")).count();
        line.contains([',', ';', '\t', '|']) || words == first_width
    });
    if has_headings {
        return false;
    }
    if lines.len() == 1 {
        return true;
    }

    let mut rows: Vec<Vec<&str>> = lines.iter().map(|line| items(line).collect()).collect();
    let label = rows[0].iter().take_while(|item| is_label(item)).count();
    rows[0].drain(..label);
    // "Class 4" is a title, and no list of one game.
    if label > 0 && rows[0].len() < 2 {
        return false;
    }
    let has_only_numbers = rows.iter().flatten().all(|item| is_number(item));
    let is_ragged = rows.iter().any(|row| row.len() != rows[0].len());
    let is_wide = rows.iter().any(|row| row.len() > 2);
    has_only_numbers && is_ragged && is_wide && !has_columns(&lines) && !is_numbered(&rows)
}

/// A table with empty cells still has as many separators on every line.
fn has_columns(lines: &[&str]) -> bool {
    [',', ';', '|'].into_iter().any(|separator| {
        let times = |line: &str| line.matches(separator).count();
        times(lines[0]) > 0 && lines.iter().all(|line| times(line) == times(lines[0]))
    })
}

fn is_numbered(rows: &[Vec<&str>]) -> bool {
    let openings = [rows[0].first().copied(), rows[1].first().copied()];
    matches!(openings, [Some("0"), Some("1")] | [Some("1"), Some("2")])
}
