//! Cuts the lines of a text into its boards.

use super::item::Item;
use crate::input::import::synonyms::board_key;
use crate::input::tree::{Entry, Node};
use crate::text::bare;
use std::collections::HashMap;

/// Names for a column that says which board a row belongs to.
const BOARD_COLUMNS: &[&str] = &[
    "board",
    "boardid",
    "boardname",
    "boardnumber",
    "layout",
    "level",
    "game",
];
/// Every board of a table gets a copy of its settings, so their number is limited.
const MOST_SHARED_SETTINGS: usize = 50;

/// The lines of each board, without the dividers.
pub fn split(mut items: Vec<Item>) -> Vec<Vec<Item>> {
    items.retain(|item| !matches!(item, Item::Divider));
    if let Some(boards) = by_column(&items)
        && boards.len() > 1
    {
        return boards;
    }
    let Some(starts) = by_count(&mut items).or_else(|| by_openings(&items)) else {
        return vec![items];
    };
    let mut boards = Vec::new();
    for &start in starts.iter().skip(1).rev() {
        boards.push(items.split_off(start));
    }
    boards.push(items);
    boards.reverse();
    boards
}

/// Where each board starts, if the first line is the number of boards, as in programming exercises.
/// That line is then removed.
fn by_count(items: &mut Vec<Item>) -> Option<Vec<usize>> {
    let [Item::Number(first), rest @ ..] = &items[..] else {
        return None;
    };
    let boards: usize = first.as_text()?.parse().ok()?;
    let mut lone_numbers = Vec::new();
    for (at, item) in rest.iter().enumerate() {
        if matches!(item, Item::Number(_)) {
            lone_numbers.push(at);
        }
    }
    if boards < 2 || lone_numbers.first() != Some(&0) {
        return None;
    }
    // Each board has one count or two, and perhaps a size before them.
    let each = (1..=3).find(|&each| lone_numbers.len() == boards.saturating_mul(each))?;
    items.remove(0);
    Some(lone_numbers.into_iter().step_by(each).collect())
}

/// The kinds of line that a board can begin with.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    SidesAndCount,
    Sides,
    Size,
    Goal,
    Name,
}

/// A bare pair is a board's sides only in a text whose jumps are tagged.
fn opening(item: &Item, jumps_are_tagged: bool) -> Option<Opening> {
    match item {
        Item::Triple(_) => Some(Opening::SidesAndCount),
        Item::Pair(_) if jumps_are_tagged => Some(Opening::Sides),
        Item::Setting(entry) => match board_key(&entry.key)? {
            "size" => Some(Opening::Size),
            "winning" => Some(Opening::Goal),
            "name" => Some(Opening::Name),
            _ => None,
        },
        _ => None,
    }
}

/// Where each board starts, if each begins as the first does, perhaps under a title.
fn by_openings(items: &[Item]) -> Option<Vec<usize>> {
    let jumps_are_tagged = items
        .iter()
        .any(|item| matches!(item, Item::Jump(_, Some(_))));
    let first_line = items.iter().find(|item| item.words().is_none())?;
    let first = opening(first_line, jumps_are_tagged)?;
    let has_titles = items[0].words().is_some();
    let mut starts = Vec::new();
    for (at, item) in items.iter().enumerate() {
        if opening(item, jumps_are_tagged) == Some(first) {
            let is_titled = has_titles && items[at - 1].words().is_some();
            starts.push(if is_titled { at - 1 } else { at });
        }
    }
    // Unless an opening counts its jumps, one with none is a mistake or is itself a jump.
    if first != Opening::SidesAndCount {
        for (index, &start) in starts.iter().enumerate() {
            let end = starts.get(index + 1).copied().unwrap_or(items.len());
            if !items[start..end].iter().any(|item| is_a_jump(item, first)) {
                return None;
            }
        }
    }
    Some(starts)
}

fn is_a_jump(item: &Item, opening: Opening) -> bool {
    match item {
        Item::Jump(..) | Item::GridRow(_) => true,
        Item::Pair(_) => opening != Opening::Sides,
        _ => false,
    }
}

/// The lines of each board, if a column says which board each row is of. The settings outside the
/// table are for all of them.
pub fn by_column(items: &[Item]) -> Option<Vec<Vec<Item>>> {
    let settings = items.iter().filter(|item| matches!(item, Item::Setting(_)));
    let shared: Vec<Item> = settings.take(MOST_SHARED_SETTINGS).cloned().collect();
    let mut boards: Vec<Vec<Item>> = Vec::new();
    let mut places = HashMap::new();
    for (row, kind) in items.iter().filter_map(Item::jumps) {
        let mut cells = row.entries().to_vec();
        let name = cells.remove(cells.iter().position(names_a_board)?).node;
        let place = *places
            .entry(name.as_text()?.to_owned())
            .or_insert(boards.len());
        if place == boards.len() {
            boards.push(shared.clone());
            boards[place].push(Item::Setting(Entry::new("name", name)));
        }
        boards[place].push(Item::Jump(Node::map(row.line, cells), kind));
    }
    Some(boards)
}

pub fn names_a_board(cell: &Entry) -> bool {
    BOARD_COLUMNS.contains(&bare(&cell.key).as_str()) && !cell.node.is_blank()
}
