//! A first line of two or three bare numbers: the board's sides, a size with counts, or just the
//! first jump.

use super::counted::Item;
use crate::input::import::synonyms::Key;
use crate::input::tree::{Entry, Node, Notes};

use crate::numbers::{Words, whole};

/// Puts what the line means in its place.
pub fn settle(items: &mut [Item], notes: &mut Notes) {
    let Some(at) = items
        .iter()
        .position(|item| !matches!(item, Item::Words(_) | Item::Rule))
    else {
        return;
    };
    let (first, rest) = items[at..].split_at_mut(1);
    let (Item::Triple(node) | Item::Pair(node)) = &first[0] else {
        return;
    };
    let numbers = squares(node);
    let line = node.line;
    let shown = crate::text::join(&numbers, " ");
    let is_size = |entry: &Entry| Key::find(&entry.key, &[Key::Size, Key::Rows]).is_some();
    if rest
        .iter()
        .any(|item| matches!(item, Item::Setting(entry) if is_size(entry)))
    {
        return;
    }

    let others = Vec::from_iter(rest.iter().flat_map(|item| {
        item.jumps()
            .map(|(node, _)| squares(node))
            .unwrap_or_default()
    }));
    let jumps = others.len() as u64 / 2;
    let highest = others.iter().copied().max().unwrap_or(0);
    let fills = |size: u64| highest <= size && 2 * highest > size;
    // Where every other jump is tagged, or under a heading or a count, a bare pair is not one of
    // them.
    let mut labelled = rest
        .iter()
        .filter(|item| !matches!(item, Item::Words(_) | Item::Rule | Item::Setting(_)));
    let is_odd_one_out = jumps > 0
        && match labelled.next() {
            Some(Item::Jump(_, Some(_))) => labelled.all(|item| !matches!(item, Item::Pair(_))),
            next => next.is_none_or(|item| item.jumps().is_none()),
        };
    // The size that it gives, which is empty if it only counts the jumps.
    let size = match numbers[..] {
        [width, height, count]
            if count == jumps
                && width.max(height) <= 100
                && (width < highest || height + count != jumps) =>
        {
            Some(format!("{height}x{width}"))
        }
        [size, snakes, ladders] if snakes + ladders == jumps && highest <= size => {
            Some(size.to_string())
        }
        [size, count] if count == jumps && fills(size) => Some(size.to_string()),
        [width, height]
            if fills(width * height)
                || (width == height && jumps > 0 && highest <= width * height) =>
        {
            Some(format!("{height}x{width}"))
        }
        [snakes, ladders] if snakes + ladders == jumps => Some(String::new()),
        _ => None,
    };
    let is_no_jump =
        numbers.len() == 3 || is_odd_one_out || numbers.first() == numbers.last() || highest > 100;
    let meaning = |size: &str| {
        if size.is_empty() {
            "the numbers of snakes and ladders".into()
        } else {
            format!("a size of {size}")
        }
    };
    match size {
        Some(size) if is_no_jump => {
            notes.add(format!("`{shown}` on line {line} taken as {}", meaning(&size)));
            first[0] = if size.is_empty() { Item::Rule } else { Item::Setting(Entry::new("size", Node::text(line, size))) };
        }
        Some(size) => notes.doubt(format!(
            "`{shown}` on line {line} is taken as a jump, but could be {}; to choose, write `jump {shown}` or `size {}` there",
            meaning(&size),
            if size.is_empty() { "100" } else { &size }
        )),
        None if is_odd_one_out && numbers.len() == 2 => notes.doubt(format!(
            "`{shown}` on line {line} is taken as a jump, unlike the lines after it; if it is the size, write `size N` there"
        )),
        None => {}
    }
}

fn squares(node: &Node) -> Vec<u64> {
    match node.as_text() {
        Some(text) => Words::of(text)
            .numbers
            .into_iter()
            .filter_map(|it| whole::<u32>(it, "").ok())
            .map(u64::from)
            .collect(),
        None => node.children().flat_map(squares).collect(),
    }
}
