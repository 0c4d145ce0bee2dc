//! Parses CSV and plain text into a tree for each board.
//!
//! ```text
//! rows -> table.rs, setting.rs or line.rs -> an Item for each
//!      -> sections.rs -> the Items of each board -> first_line.rs -> arrange.rs -> a tree
//! ```

mod arrange;
mod first_line;
mod item;
mod line;
mod long_table;
mod sections;
mod setting;
mod table;

pub use long_table::long_table;

use super::findings::{Findings, Format, Parsed};
use crate::error::Problem;
use crate::input::notes::Notes;
use crate::input::rows::{Row, rows};
use crate::input::tree::{MAX_VALUES, Node, too_many_values};
use crate::numbers::digit_runs;
use crate::text::shorten;
use item::Item;
use table::Header;

pub fn parse(text: &str) -> Result<Vec<Parsed>, Problem> {
    let mut notes = Notes::default();
    let items = items(&limited_rows(text)?, &mut notes)?;
    let mut boards = Vec::new();
    for items in sections::split(items) {
        // The notes on single lines are told once, with the first board.
        boards.push(board(items, std::mem::take(&mut notes)));
    }
    // One board of several that cannot be read keeps its place, so that the others can be used.
    if let [only] = &boards[..]
        && let Err(problem) = &only.tree
    {
        return Err(problem.clone());
    }
    Ok(boards)
}

fn board(mut items: Vec<Item>, notes: Notes) -> Parsed {
    let mut findings = Findings::new(Format::Text);
    findings.notes = notes;
    first_line::settle(&mut items, &mut findings.notes);
    let tree = arrange::into_tree(&items, &mut findings);
    Parsed { tree, findings }
}

/// Whether the text begins with a table, whose cells may then hold anything.
pub fn has_header(text: &str) -> bool {
    let mut top = rows(text).take(20).flatten();
    top.any(|row| row.cells.len() > 1 && Header::of(&row).is_some())
}

fn limited_rows(text: &str) -> Result<Vec<Row>, Problem> {
    let mut all = Vec::new();
    let mut values = 0;
    for row in rows(text) {
        let row = row?;
        let bytes: usize = row.cells.iter().map(String::len).sum();
        values += row.cells.len() + bytes / 16;
        if values > MAX_VALUES {
            return Err(too_many_values());
        }
        all.push(row);
    }
    Ok(all)
}

/// What each row is, taken alone or under the header above it.
fn items(rows: &[Row], notes: &mut Notes) -> Result<Vec<Item>, Problem> {
    let first_header = rows.iter().position(|row| Header::of(row).is_some());
    let mut items = Vec::new();
    let mut header = None;
    for (index, row) in rows.iter().enumerate() {
        if let Some(found) = Header::of(row) {
            header = Some(found.under(rows[..index].last()));
            continue;
        }
        if table::is_comment(row, header.as_ref()) {
            continue;
        }
        if let Some(jump) = header.as_ref().and_then(|header| header.read(row)) {
            items.push(Item::Jump(jump, None));
            continue;
        }
        let is_above_a_table = first_header.is_some_and(|first| index < first);
        if !is_above_a_table && let Some(next) = rows.get(index + 1) {
            table::refuse_unknown_header(row, next)?;
        }
        let item = match line::read(row, items.last(), notes) {
            // Above a table, a number is a date or a count of rows, and not a count of pairs.
            Some(Item::Number(node) | Item::Triple(node)) if is_above_a_table => Item::Words(node),
            // Words in the columns of a table may be a jump that is spelt out.
            Some(Item::Words(node)) if header.is_some() && row.cells.len() > 1 => {
                notes.warn(format!(
                    "line {}: `{}` has no squares, and is left out",
                    row.line,
                    node.shown()
                ));
                continue;
            }
            Some(item) => item,
            None if is_above_a_table => Item::Words(as_words(row)),
            None if index == 0 => title(row, notes)?,
            None => return Err(cannot_read(row)),
        };
        items.push(item);
    }
    Ok(items)
}

fn as_words(row: &Row) -> Node {
    Node::text(row.line, row.cells.join(" ").trim())
}

/// A first line that is not understood is a title, if it begins with a word.
fn title(row: &Row, notes: &mut Notes) -> Result<Item, Problem> {
    let words = as_words(row);
    let text = words.shown();
    if !text.chars().take(2).all(char::is_alphabetic) {
        return Err(cannot_read(row));
    }
    if digit_runs(&text).len() > 1 {
        notes.warn(format!(
            "line {}, `{text}`, has numbers in it, and is taken as a title",
            row.line
        ));
    }
    Ok(Item::Words(words))
}

fn cannot_read(row: &Row) -> Problem {
    let problem = Problem::new(
        format!("cannot read `{}`", shorten(row.cells.join(", ").trim(), 60)),
        "give a jump as two squares, such as `34 12`, or name the columns from and to in a header",
    );
    problem.at(row.line).offering_read()
}
