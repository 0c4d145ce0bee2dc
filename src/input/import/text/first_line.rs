//! Interprets a first line of two or three bare numbers: the board's sides, a size with counts, or
//! just the first jump.

use super::item::Item;
use crate::input::import::synonyms::board_key;
use crate::input::notes::Notes;
use crate::input::tree::{Entry, Node};
use crate::numbers::{Words, whole};
use crate::text::join;

/// What a first line could be, other than a jump.
enum Meaning {
    /// The size, as `48` or `6x8`.
    Size(String),
    /// The numbers of snakes and of ladders.
    Counts,
}

/// The jumps below the first line.
struct Below {
    jumps: u64,
    highest: u64,
}

impl Below {
    fn new(items: &[Item]) -> Self {
        let lines = items.iter().filter_map(Item::jumps);
        let squares: Vec<u64> = lines.flat_map(|(node, _)| numbers_in(node)).collect();
        Self {
            jumps: squares.len() as u64 / 2,
            highest: squares.into_iter().max().unwrap_or(0),
        }
    }

    /// Whether the jumps fit a board of this size, and reach its upper half.
    fn fills(&self, size: u64) -> bool {
        self.highest <= size && 2 * self.highest > size
    }

    /// Reads a width, a height and a count; or a size and two counts.
    fn meaning_of_three(&self, first: u64, second: u64, third: u64) -> Option<Meaning> {
        if second + third == self.jumps && self.highest <= first {
            Some(Meaning::Size(first.to_string()))
        } else if third == self.jumps && first.max(second) <= 100 {
            Some(sides(first, second))
        } else {
            None
        }
    }

    /// Reads a size and a count; a width and a height; or two counts.
    fn meaning_of_two(&self, first: u64, second: u64) -> Option<Meaning> {
        let is_square = first == second && self.jumps > 0 && self.highest <= first * second;
        if second == self.jumps && self.fills(first) {
            Some(Meaning::Size(first.to_string()))
        } else if self.fills(first * second) || is_square {
            Some(sides(first, second))
        } else if first + second == self.jumps {
            Some(Meaning::Counts)
        } else {
            None
        }
    }
}

fn sides(width: u64, height: u64) -> Meaning {
    Meaning::Size(format!("{height}x{width}"))
}

/// Replaces the first line with what it means, unless it could as well be a jump.
pub fn settle(items: &mut [Item], notes: &mut Notes) {
    let Some(at) = items.iter().position(|item| item.words().is_none()) else {
        return;
    };
    let (Item::Triple(node) | Item::Pair(node)) = &items[at] else {
        return;
    };
    let after = &items[at + 1..];
    if after.iter().any(gives_the_size) {
        return;
    }

    let line = node.line;
    let numbers = numbers_in(node);
    let shown = join(&numbers, " ");
    let below = Below::new(after);
    let is_odd_one_out = below.jumps > 0 && are_labelled(after);
    let meaning = match numbers[..] {
        [first, second] => below.meaning_of_two(first, second),
        [first, second, third] => below.meaning_of_three(first, second, third),
        _ => None,
    };
    let Some(meaning) = meaning else {
        if is_odd_one_out && numbers.len() == 2 {
            notes.warn(format!(
                "`{shown}` on line {line} is taken as a jump, unlike the lines after it; if it is \
                 the size, write `size N` there"
            ));
        }
        return;
    };

    let (in_words, size) = match &meaning {
        Meaning::Size(size) => (format!("a size of {size}"), size.as_str()),
        Meaning::Counts => ("the numbers of snakes and ladders".into(), "100"),
    };
    let could_be_a_jump =
        numbers.len() == 2 && numbers[0] != numbers[1] && !is_odd_one_out && below.highest <= 100;
    if could_be_a_jump {
        return notes.warn(format!(
            "`{shown}` on line {line} is taken as a jump, but could be {in_words}; to choose, \
             write `jump {shown}` or `size {size}` there"
        ));
    }
    notes.add(format!("`{shown}` on line {line} taken as {in_words}"));
    items[at] = match meaning {
        Meaning::Size(size) => Item::Setting(Entry::new("size", Node::text(line, size))),
        Meaning::Counts => Item::Divider,
    };
}

fn gives_the_size(item: &Item) -> bool {
    let Item::Setting(entry) = item else {
        return false;
    };
    matches!(board_key(&entry.key), Some("size" | "rows" | "winning"))
}

/// Whether the jumps are all tagged, or under a heading or a count. A bare pair above them is then
/// not one of them.
fn are_labelled(items: &[Item]) -> bool {
    let mut data = items
        .iter()
        .filter(|item| !matches!(item, Item::Words(_) | Item::Setting(_)));
    match data.next() {
        Some(Item::Jump(_, Some(_))) => data.all(|item| !matches!(item, Item::Pair(_))),
        Some(first) => first.jumps().is_none(),
        None => true,
    }
}

fn numbers_in(node: &Node) -> Vec<u64> {
    let Some(text) = node.as_text() else {
        return node.children().flat_map(numbers_in).collect();
    };
    let numbers = Words::split(text).numbers.into_iter();
    numbers
        .filter_map(|it| whole::<u32>(it, "").ok())
        .map(u64::from)
        .collect()
}
