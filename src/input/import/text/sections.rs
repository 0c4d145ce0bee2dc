//! Cuts the lines of a text into its boards.

use super::counted::Item;
use crate::input::import::synonyms::Key;
use crate::input::tree::{Entry, Node};
use crate::text::bare;
use std::collections::HashMap;

pub fn split(mut items: Vec<Item>) -> Vec<Vec<Item>> {
    items.retain(|item| !matches!(item, Item::Rule));
    if let Some(boards) = by_column(&items) {
        return boards;
    }
    let Some(starts) = by_count(&mut items).or_else(|| by_first_lines(&items)) else {
        return vec![items];
    };
    let mut boards: Vec<_> = starts
        .into_iter()
        .skip(1)
        .rev()
        .map(|start| items.split_off(start))
        .collect();
    boards.push(items);
    boards.reverse();
    boards
}

/// Exercises often begin with the number of boards, each of which is one counted list or two. This
/// takes that number out.
fn by_count(items: &mut Vec<Item>) -> Option<Vec<usize>> {
    let [Item::Number(first), Item::Number(_), ..] = &items[..] else {
        return None;
    };
    let boards: usize = first.as_text()?.parse().ok().filter(|&boards| boards > 1)?;
    let counts: Vec<_> = (1..items.len())
        .filter(|&at| matches!(items[at], Item::Number(_)))
        .map(|at| at - 1)
        .collect();
    let each = (1..=3).find(|each| counts.len() == boards.saturating_mul(*each))?;
    items.remove(0);
    Some(counts.into_iter().step_by(each).collect())
}

/// Each board begins as the first does: with its sides or its size, and perhaps a title above that.
fn by_first_lines(items: &[Item]) -> Option<Vec<usize>> {
    let is_tagged = items
        .iter()
        .any(|item| matches!(item, Item::Jump(_, Some(_))));
    let opening = |item: &Item| match item {
        Item::Triple(_) => Some(None),
        Item::Pair(_) if is_tagged => Some(Some(Key::Rows)),
        Item::Setting(entry) => Key::find(&entry.key, &[Key::Size, Key::Name]).map(Some),
        _ => None,
    };
    let first = opening(items.iter().find(|item| !matches!(item, Item::Words(_)))?)?;
    let starts = (0..items.len()).filter(|&at| opening(&items[at]) == Some(first));
    let titled = |at: usize| {
        at - usize::from(
            at > 0 && matches!(items[at - 1], Item::Words(_)) && matches!(items[0], Item::Words(_)),
        )
    };
    let starts: Vec<_> = starts.map(titled).collect();
    // Two such lines running are a slip, and a bare pair at the end is a jump.
    let has_jumps = |from: usize, to: usize| {
        items[from..to].iter().any(|item| {
            matches!(item, Item::Jump(..) | Item::GridRow(_))
                || (first != Some(Key::Rows) && item.jumps().is_some())
        })
    };
    let mut ends = starts.iter().copied().skip(1).chain([items.len()]);
    (first.is_none()
        || starts
            .iter()
            .all(|&start| ends.next().is_some_and(|end| has_jumps(start, end))))
    .then_some(starts)
}

/// A table with a column that says which board each row is of. Its other lines are for them all.
fn by_column(items: &[Item]) -> Option<Vec<Vec<Item>>> {
    fn board_of(item: &Item) -> Option<&Entry> {
        let names = [
            "board",
            "boardid",
            "boardname",
            "boardnumber",
            "layout",
            "level",
            "game",
        ];
        item.jumps()?
            .0
            .as_map()?
            .iter()
            .find(|entry| names.contains(&bare(&entry.key).as_str()) && !entry.node.is_blank())
    }
    let shared: Vec<_> = items
        .iter()
        .filter(|item| matches!(item, Item::Setting(_)))
        .take(50)
        .cloned()
        .collect();
    let mut boards: Vec<Vec<Item>> = Vec::new();
    let mut places = HashMap::new();
    for (item, (row, kind)) in items.iter().filter_map(|item| Some((item, item.jumps()?))) {
        let column = board_of(item)?;
        let place = *places.entry(column.node.as_text()).or_insert(boards.len());
        if place == boards.len() {
            boards.push(
                [
                    &shared[..],
                    &[Item::Setting(Entry::new("name", column.node.clone()))],
                ]
                .concat(),
            );
        }
        let rest = row
            .as_map()?
            .iter()
            .filter(|entry| entry.key != column.key)
            .cloned();
        boards[place].push(Item::Jump(Node::map(row.line, rest.collect()), kind));
    }
    (boards.len() > 1).then_some(boards)
}
