//! CSV and plain text into the tree: tables with a header, tagged lines, sections, settings and
//! grids.

mod counted;
mod first_line;
mod free_line;
mod sections;

use super::synonyms::{jump_field, names_a_square};
use super::{Findings, Parsed};
use crate::error::Problem;
use free_line::{Line, joined, setting};

use crate::input::notes::Notes;
use crate::input::rows::{Row, rows};
use crate::input::tree::{Entry, MAX_VALUES, Node, too_many_values};
use crate::numbers::{Words, is_number};
use crate::text::shorten;
use counted::Item;

pub(super) fn parse(text: &str) -> Result<Vec<Parsed>, Problem> {
    let mut notes = Notes::default();
    let items = items(&limited_rows(text)?, &mut notes)?;
    let mut boards = Vec::new();
    for mut items in sections::split(items) {
        let mut findings = Findings {
            notes: std::mem::take(&mut notes),
            ..Findings::default()
        };
        first_line::settle(&mut items, &mut findings.notes);
        boards.push(Parsed {
            tree: counted::arrange(items, &mut findings),
            findings,
        });
    }
    match &boards[..] {
        // One of several that cannot be read keeps its place. A lone one may be in another format.
        [
            Parsed {
                tree: Err(problem), ..
            },
        ] => Err(problem.clone()),
        _ => Ok(boards),
    }
}

fn limited_rows(text: &str) -> Result<Vec<Row>, Problem> {
    let mut all = Vec::new();
    let mut values = 0;
    for row in rows(text) {
        let row = row?;
        values += row.cells.len() + row.cells.iter().map(String::len).sum::<usize>() / 16;
        if values > MAX_VALUES {
            return Err(too_many_values());
        }
        all.push(row);
    }
    Ok(all)
}

/// What each row is, taken alone or under the header above it.
fn items(rows: &[Row], notes: &mut Notes) -> Result<Vec<Item>, Problem> {
    let first_header = rows.iter().position(|row| header(row).is_some());
    let mut items = Vec::new();
    let mut columns = None;
    for (index, row) in rows.iter().enumerate() {
        if let Some(names) = header(row) {
            columns = Some(names);
            continue;
        }
        if is_comment(row, columns.as_deref()) {
            continue;
        }
        if let Some(jump) = columns.as_ref().and_then(|names| table_row(row, names)) {
            items.push(Item::Jump(jump, None));
            continue;
        }
        let is_above_a_table = first_header.is_some_and(|header| index < header);
        let is_counted = matches!(
            items.last(),
            Some(Item::Number(_) | Item::CountedHeading(..) | Item::Heading(Some(_)))
        );
        let text = joined(row);
        let Words { numbers, words } = Words::split(&text);
        let title = Node::text(row.line, row.cells.join(" ").trim());
        items.push(match Line::new(row, &text, is_counted).recognise(notes) {
            // Above a table, a number is a date or a count of rows, and not a count of pairs.
            Some(Item::Number(node) | Item::Triple(node)) if is_above_a_table => Item::Words(node),
            Some(item) => item,
            None if is_above_a_table => Item::Words(title),
            None if index == 0 && !words.is_empty() => {
                if numbers.len() > 1 {
                    notes.warn(format!(
                        "line {}, `{}`, has numbers in it, and is taken as a title",
                        row.line,
                        title.shown()
                    ));
                }
                Item::Words(title)
            }
            None => {
                let cause = format!("cannot read `{}`", shorten(row.cells.join(", ").trim(), 60));
                let remedy = "give a jump as two squares, such as `34 12`, or name the columns \
                 from and to in a header";
                return Err(Problem::new(cause, remedy).at(row.line));
            }
        });
    }
    Ok(items)
}

/// Whether a line is the header of a table with commas, semicolons or tabs.
pub fn is_header(line: &str) -> bool {
    let cells = line
        .split([',', ';', '\t'])
        .take(1000)
        .map(|cell| cell.trim().to_owned());
    let row = Row {
        line: 0,
        cells: cells.collect(),
    };
    row.cells.len() > 1
        && !line.contains(['[', '{', ':', '='])
        && !line.starts_with(' ')
        && header(&row).is_some()
}

/// In a table, a spreadsheet's error such as `#N/A` begins no comment, and nor does a row's number
/// such as `#1`.
fn is_comment(row: &Row, columns: Option<&[String]>) -> bool {
    let cells = split(row);
    let Some(rest) = cells[0].strip_prefix('#') else {
        return cells[0].starts_with("//");
    };
    let is_error =
        rest == "N/A" || (rest.ends_with(['!', '?']) && !rest.contains(char::is_lowercase));
    !columns.is_some_and(|names| {
        cells.len() > 1 && (is_error || (is_number(rest) && !names_a_square(&names[0])))
    })
}

/// A row with one cell may still have columns, with spaces between them.
fn split(row: &Row) -> Vec<&str> {
    match &row.cells[..] {
        [only] => only.split_whitespace().collect(),
        cells => cells.iter().map(String::as_str).collect(),
    }
}

/// The names of the columns, if the row names two squares.
fn header(row: &Row) -> Option<Vec<String>> {
    let mut names = split(row);
    let is_comment = names[0].starts_with('#') && (names[0] != "#" || row.cells.len() == 1);
    if is_comment && names[0] == "#" {
        names.remove(0);
    }
    if names.len() > 1000 || names.iter().any(|name| is_number(name)) {
        return None;
    }
    let fields: Vec<_> = names.iter().filter_map(|name| jump_field(name)).collect();
    let squares = fields.iter().filter(|(key, _)| key.is_square()).count();
    // A sentence can have "from" and "to" in it, but is not mostly such words.
    let is_sentence = (is_comment && fields.len() < names.len())
        || (row.cells.len() == 1 && 2 * fields.len() < names.len());
    (squares >= 2 && !is_sentence).then(|| names.into_iter().map(String::from).collect())
}

/// A row under a header, if it has a number in a column of squares and is not a setting.
fn table_row(row: &Row, names: &[String]) -> Option<Node> {
    let cells = split(row);
    let squares = || {
        names
            .iter()
            .zip(&cells)
            .filter(|(name, _)| names_a_square(name))
            .map(|(_, cell)| *cell)
    };
    let numbers = squares().filter(|cell| is_number(cell)).count();
    if numbers == 0 && !squares().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
        || (numbers < 2 && setting(row).is_some())
    {
        return None;
    }
    let entries = cells.iter().enumerate().map(|(index, cell)| {
        let name = names.get(index).filter(|name| !name.is_empty()).cloned();
        Entry::new(
            name.unwrap_or_else(|| format!("column {}", index + 1)),
            Node::text(row.line, *cell),
        )
    });
    // More numbers than the header has columns would shift which of them are the squares.
    let overflows = cells.iter().skip(names.len()).any(|cell| is_number(cell));
    (!overflows).then(|| Node::map(row.line, entries.collect()))
}
