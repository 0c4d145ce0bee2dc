//! A first line of two or three bare numbers: the board's sides, a size with counts, or just the
//! first jump.

use super::counted::Item;
use crate::input::import::synonyms::Key;
use crate::input::notes::Notes;
use crate::input::tree::{Entry, Node};

use crate::numbers::{Words, whole};

/// The jumps after the first line.
struct Rest {
    jumps: u64,
    highest: u64,
}

impl Rest {
    /// Whether the jumps fit a board of this size, and reach its upper half.
    fn fills(&self, size: u64) -> bool {
        self.highest <= size && 2 * self.highest > size
    }

    /// What the numbers of a first line could be, other than a jump.
    fn meaning_of(&self, numbers: &[u64]) -> Option<Meaning> {
        let Self { jumps, highest } = *self;
        let sides = |width, height| Meaning::Size(format!("{height}x{width}"));
        Some(match *numbers {
            [width, height, count]
                if count == jumps
                    && width.max(height) <= 100
                    && (width < highest || height + count != jumps) =>
            {
                sides(width, height)
            }
            [size, snakes, ladders] if snakes + ladders == jumps && highest <= size => {
                Meaning::Size(size.to_string())
            }
            [size, count] if count == jumps && self.fills(size) => Meaning::Size(size.to_string()),
            [width, height] if self.fills(width * height) => sides(width, height),
            [width, height] if width == height && jumps > 0 && highest <= width * height => {
                sides(width, height)
            }
            [snakes, ladders] if snakes + ladders == jumps => Meaning::Counts,
            _ => return None,
        })
    }
}

enum Meaning {
    Size(String),
    Counts,
}

/// Puts what the line means in its place.
pub fn settle(items: &mut [Item], notes: &mut Notes) {
    let Some(at) = items
        .iter()
        .position(|item| !matches!(item, Item::Words(_) | Item::Rule))
    else {
        return;
    };
    let (Item::Triple(node) | Item::Pair(node)) = &items[at] else {
        return;
    };
    let after = &items[at + 1..];
    let is_size = |item: &Item| match item {
        Item::Setting(entry) => Key::find(&entry.key, &[Key::Size, Key::Rows]).is_some(),
        _ => false,
    };
    if after.iter().any(is_size) {
        return;
    }

    let line = node.line;
    let numbers = squares(node);
    let shown = crate::text::join(&numbers, " ");
    let others: Vec<u64> = after
        .iter()
        .filter_map(Item::jumps)
        .flat_map(|(node, _)| squares(node))
        .collect();
    let rest = Rest {
        jumps: others.len() as u64 / 2,
        highest: others.iter().copied().max().unwrap_or(0),
    };
    let is_odd_one_out = rest.jumps > 0 && are_labelled(after);
    let Some(meaning) = rest.meaning_of(&numbers) else {
        if is_odd_one_out && numbers.len() == 2 {
            notes.warn(format!(
                "`{shown}` on line {line} is taken as a jump, unlike the lines after it; if it is \
                 the size, write `size N` there"
            ));
        }
        return;
    };
    let (in_words, size, item) = match &meaning {
        Meaning::Size(size) => (
            format!("a size of {size}"),
            size.as_str(),
            Item::Setting(Entry::new("size", Node::text(line, size))),
        ),
        Meaning::Counts => (
            "the numbers of snakes and ladders".into(),
            "100",
            Item::Rule,
        ),
    };
    let is_no_jump = numbers.len() == 3
        || is_odd_one_out
        || numbers.first() == numbers.last()
        || rest.highest > 100;
    if is_no_jump {
        notes.add(format!("`{shown}` on line {line} taken as {in_words}"));
        items[at] = item;
    } else {
        notes.warn(format!(
            "`{shown}` on line {line} is taken as a jump, but could be {in_words}; to choose, \
             write `jump {shown}` or `size {size}` there"
        ));
    }
}

/// Whether the jumps are all tagged, or under a heading or a count. A bare pair above them is then
/// not one of them.
fn are_labelled(items: &[Item]) -> bool {
    let mut data = items
        .iter()
        .filter(|item| !matches!(item, Item::Words(_) | Item::Rule | Item::Setting(_)));
    match data.next() {
        Some(Item::Jump(_, Some(_))) => data.all(|item| !matches!(item, Item::Pair(_))),
        first => first.is_none_or(|item| item.jumps().is_none()),
    }
}

fn squares(node: &Node) -> Vec<u64> {
    match node.as_text() {
        Some(text) => Words::split(text)
            .numbers
            .into_iter()
            .filter_map(|it| whole::<u32>(it, "").ok())
            .map(u64::from)
            .collect(),
        None => node.children().flat_map(squares).collect(),
    }
}
