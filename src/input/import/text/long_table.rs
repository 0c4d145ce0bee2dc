//! Reads a table of many boards that is too long to parse as a whole, one board at a time.

use super::item::Item;
use super::sections::{by_column, names_a_board};
use super::table::{Header, is_comment};
use crate::input::import::findings::Parsed;
use crate::input::notes::Notes;
use crate::input::rows::{Row, rows};
use crate::input::tree::MAX_VALUES;
use std::collections::HashMap;

/// The boards, if the text is only a header and rows of jumps, each of which names its board.
pub fn long_table(text: &str) -> Option<impl Iterator<Item = Parsed>> {
    let mut rows = rows(text);
    let header = Header::of(&rows.next()?.ok()?)?;
    let mut boards: Vec<Vec<Row>> = Vec::new();
    let mut places = HashMap::new();
    for row in rows {
        let row = row.ok()?;
        if is_comment(&row, Some(&header)) {
            continue;
        }
        let name = board_name(&row, &header)?;
        let place = *places.entry(name).or_insert(boards.len());
        if place == boards.len() {
            boards.push(Vec::new());
        }
        if boards[place].len() * row.cells.len() > MAX_VALUES {
            return None;
        }
        boards[place].push(row);
    }
    if boards.len() < 2 {
        return None;
    }
    Some(boards.into_iter().map(move |rows| board(&rows, &header)))
}

fn board_name(row: &Row, header: &Header) -> Option<String> {
    let jump = header.read(row)?;
    let cell = jump.entries().iter().find(|cell| names_a_board(cell))?;
    Some(cell.node.as_text()?.into())
}

fn board(rows: &[Row], header: &Header) -> Parsed {
    let jumps = rows.iter().filter_map(|row| header.read(row));
    let items = Vec::from_iter(jumps.map(|jump| Item::Jump(jump, None)));
    let named = by_column(&items).and_then(|mut boards| boards.pop());
    super::board(named.unwrap_or(items), Notes::default())
}
