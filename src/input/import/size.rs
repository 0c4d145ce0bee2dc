//! Works out the board's size, from whatever says it: a size, rows and columns, a grid or a list of
//! tiles.

use super::findings::Findings;
use super::unknown;
use crate::error::Problem;
use crate::input::keys::Table;
use crate::input::tree::{Entry, Node, given_twice};
use crate::input::values::{self, number, text};
use crate::numbers::digit_runs;

const USUAL_SIZE: u32 = 100;

/// What the file says of the board's shape.
#[derive(Default)]
struct Stated {
    size: Option<u32>,
    rows: Option<u32>,
    columns: Option<u32>,
}

/// Takes the size, rows and columns from the settings, and gives the native `size` and `columns`.
/// A winning square beside them may add a goal to the rules.
pub fn take(rules: &mut Vec<Entry>, findings: &mut Findings) -> Vec<Entry> {
    if !gives_a_size(findings)
        && let Some(last) = findings.settings.remove("winning")
    {
        findings.settings.insert("size", last);
    }
    let line = line_of("size", findings)
        .or(line_of("rows", findings))
        .unwrap_or(1);
    let columns_line = line_of("columns", findings).unwrap_or(line);
    let mut entries = Vec::new();
    match settle(line, findings) {
        Ok(shape) => {
            if let Some(size) = shape.size {
                entries.push(Entry::new("size", Node::text(line, size)));
                take_goal(size, rules, findings);
            }
            if let Some(columns) = shape.columns {
                entries.push(Entry::new("columns", Node::text(columns_line, columns)));
            }
        }
        Err(problem) => findings.refuse(problem, line),
    }
    for key in ["size", "rows", "columns"] {
        findings.settings.remove(key);
    }
    entries
}

fn gives_a_size(findings: &Findings) -> bool {
    let gives = |key| findings.settings.contains_key(key);
    gives("size")
        || (gives("rows") && gives("columns"))
        || findings.grid_shape.is_some()
        || findings.tile_span.is_some()
}

fn take_goal(size: u32, rules: &mut Vec<Entry>, findings: &mut Findings) {
    let Some(goal) = findings.settings.remove("winning") else {
        return;
    };
    if number(&goal.node, "") == Ok(size) {
        return;
    }
    if let Some(rule) = rules.iter().find(|rule| rule.key == "goal") {
        return findings.refuse(given_twice("goal", goal.line, rule.line), rule.line);
    }
    let note = format!(
        "{} {} taken as the square that wins, of {size}",
        goal.key,
        goal.node.shown()
    );
    findings.notes.add(note);
    rules.push(Entry::new("goal", goal.node));
}

fn line_of(key: &str, findings: &Findings) -> Option<usize> {
    Some(findings.settings.get(key)?.line)
}

fn stated(findings: &Findings) -> Result<Stated, Problem> {
    let mut shape = Stated::default();
    if let Some(entry) = findings.settings.get("size") {
        let (size, columns) = values::size(text(&entry.node, "size")?)?;
        shape.size = Some(size);
        shape.columns = columns;
    }
    for (key, field) in [("rows", &mut shape.rows), ("columns", &mut shape.columns)] {
        if let Some(entry) = findings.settings.get(key) {
            *field = Some(number(&entry.node, key).map_err(|problem| problem.at(entry.line))?);
        }
    }
    if let Some((rows, columns)) = findings.grid_shape {
        shape.rows = Some(rows);
        shape.columns = Some(columns);
    }
    Ok(shape)
}

fn settle(line: usize, findings: &mut Findings) -> Result<Stated, Problem> {
    let mut shape = stated(findings)?;
    if let (Some(rows), Some(columns)) = (shape.rows, shape.columns) {
        shape.size = Some(size_of_rectangle(shape.size, rows, columns)?);
        warn_of_pixels(rows.saturating_mul(columns), findings);
    } else if let Some(rows) = findings.settings.get("rows").cloned() {
        unknown::report(&rows, Table::Board, findings);
    }

    if let Some(side) = shape.size
        && shape.rows.is_none()
        && !findings.is_toml()
        && is_a_side(side, findings.highest_square())
    {
        let key = &findings.settings["size"].key;
        findings
            .notes
            .add(format!("{key} {side} taken as {side} × {side}"));
        shape.size = Some(side * side);
        shape.columns = Some(side);
    }

    if let Some((first, last)) = findings.tile_span {
        let size = *shape.size.get_or_insert(last);
        if first == 0 && size != last {
            let warning = format!(
                "the tiles are numbered from 0 to {last}, but the last square is taken to be {size}"
            );
            findings.warn(line, &warning);
        }
    }
    if shape.size.is_none() && !findings.is_toml() {
        findings.notes.size_is_assumed = true;
        warn_of_sizes_in_titles(findings);
    }
    Ok(shape)
}

/// A size that is stated beside rows and columns may leave the last row short, or be the side of a
/// square board.
fn size_of_rectangle(stated: Option<u32>, rows: u32, columns: u32) -> Result<u32, Problem> {
    match stated {
        Some(size) if size.div_ceil(columns.max(1)) == rows => Ok(size),
        Some(size) if size != rows || size != columns => Err(Problem::new(
            format!("the size is {size}, but the board is {rows} × {columns}"),
            "keep one of the two",
        )),
        _ => Ok(rows.saturating_mul(columns)),
    }
}

/// A width and height that make the board far larger than its jumps may be a picture's.
fn warn_of_pixels(size: u32, findings: &mut Findings) {
    if let Some(height) = findings.settings.get("rows")
        && height.key.eq_ignore_ascii_case("height")
        && (1..size / 4).contains(&findings.highest_square())
    {
        let warning = "the width and height are taken as squares, and not as pixels";
        findings.warn(height.line, warning);
    }
}

/// Whether jumps up to `highest` show that this number is the side of a square board. A jump just
/// past the end of a small board is more likely a mistake.
fn is_a_side(side: u32, highest: u32) -> bool {
    if side > 100 || highest <= side || highest > side * side {
        return false;
    }
    highest > side * side / 2 || (side <= 20 && highest > 2 * side)
}

/// A title such as "Our board of 36 squares" may be all that gives the size.
fn warn_of_sizes_in_titles(findings: &mut Findings) {
    let highest = findings.highest_square();
    for title in std::mem::take(&mut findings.titles) {
        let numbers = digit_runs(title.as_text().unwrap_or_default());
        if numbers.into_iter().any(|it| could_be_the_size(it, highest)) {
            let warning = format!(
                "`{}` is left out, but could give the size; if it does, write `size N`",
                title.shown()
            );
            findings.warn(title.line, &warning);
        }
    }
}

/// Whether the digits, as a size or as a side, fit jumps that reach `highest`.
fn could_be_the_size(digits: &str, highest: u32) -> bool {
    let Ok(number) = digits.parse::<u32>() else {
        return false;
    };
    let likely = highest..highest.saturating_mul(2);
    [number, number.saturating_mul(number)]
        .iter()
        .any(|size| *size != USUAL_SIZE && likely.contains(size))
}
