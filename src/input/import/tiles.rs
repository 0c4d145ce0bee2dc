//! A list of the board's tiles, some of which lead elsewhere.

use super::synonyms::{Key, bare, jump_field, kind_of};
use crate::error::Problem;
use crate::game::JumpKind;
use crate::input::draft::Draft;
use crate::input::tree::{Entry, Node};
use crate::input::values::number;
use crate::numbers::is_number;

/// What a tile's own number is called, likeliest first.
const NUMBERS: [&str; 10] = [
    "position", "pos", "at", "square", "cell", "tile", "number", "num", "index", "id",
];
/// The kinds of tile that do nothing.
const PLAIN: [&str; 13] = [
    "", "normal", "none", "empty", "plain", "regular", "default", "blank", "start", "end",
    "finish", "goal", "win",
];

/// A tile's entries, with those of the tables inside it.
fn fields(tile: &Node) -> Vec<&Entry> {
    let entries = tile
        .as_map()
        .unwrap_or_default()
        .iter()
        .filter(|entry| !entry.node.is_blank());
    entries
        .flat_map(|entry| {
            entry
                .node
                .as_map()
                .map_or(vec![entry], |_| fields(&entry.node))
        })
        .collect()
}

fn own_number(tile: &Node) -> Option<&Entry> {
    let entries = tile.as_map()?;
    let named = |name: &&str| {
        entries
            .iter()
            .find(|it| bare(&it.key) == *name && it.node.as_text().is_some_and(is_number))
    };
    NUMBERS.iter().find_map(named)
}

/// The square that a field leads to, and the kind of jump if its key says that, as in `"snake": 9`.
fn destination(field: &Entry) -> Option<(&str, Option<JumpKind>)> {
    let to = field.node.as_text().filter(|text| is_number(text))?;
    let key = field.key.trim_end_matches("To").trim_end_matches("_to");
    match (
        jump_field(&field.key),
        Key::find(key, &[Key::Snakes, Key::Ladders, Key::Jumps]),
    ) {
        (Some((Key::To, kind)), _) => Some((to.trim(), kind)),
        (_, key) => Some((to.trim(), key?.kind())),
    }
}

/// Whether each item has a number of its own and no other square to start from, and some lead
/// elsewhere.
pub fn are_tiles(node: &Node) -> bool {
    let starts = |entry: &&Entry| {
        jump_field(&entry.key).is_some_and(|(key, _)| key.is_square() && key != Key::To)
    };
    let is_tile = |tile: &Node| own_number(tile).is_some() && !fields(tile).iter().any(starts);
    node.as_list().is_some_and(|tiles| {
        tiles.iter().all(is_tile)
            && tiles
                .iter()
                .flat_map(fields)
                .any(|it| destination(it).is_some())
    })
}

/// In a list of jumps alone, an id is only a serial number.
pub fn are_jumps_by_tile(node: &Node) -> bool {
    are_tiles(node)
        && node
            .children()
            .filter_map(own_number)
            .all(|own| NUMBERS[..6].contains(&bare(&own.key).as_str()))
}

impl Draft {
    pub(in crate::input) fn tiles(&mut self, node: &Node, kind: Option<JumpKind>) {
        // Where many tiles lead to 0, it stands for nowhere, as -1 does.
        let zeros = node
            .children()
            .flat_map(fields)
            .filter_map(destination)
            .filter(|&(to, _)| to == "0")
            .count();
        let nowhere = if zeros > 1 && 2 * zeros >= node.children().count() {
            "0"
        } else {
            "-1"
        };
        let mut last = 0;
        for (tile, own) in node
            .children()
            .filter_map(|tile| Some((tile, own_number(tile)?)))
        {
            last = last.max(number(&own.node, "").unwrap_or(0));
            self.tile(tile, own, kind, nowhere)
                .unwrap_or_else(|problem| self.fault(problem, tile.line));
        }
        // A list of every tile gives the size.
        if node.children().count() >= last as usize {
            self.last_tile = last;
        }
    }

    fn tile(
        &mut self,
        tile: &Node,
        own: &Entry,
        kind: Option<JumpKind>,
        nowhere: &str,
    ) -> Result<(), Problem> {
        let fields = fields(tile);
        let is_kind = |entry: &&&Entry| {
            ["type", "kind", "action", "effect"].contains(&bare(&entry.key).as_str())
        };
        let mut kinds = fields
            .iter()
            .filter(is_kind)
            .filter_map(|entry| entry.node.as_text());
        let stated = kinds.find(|word| !PLAIN.contains(&bare(word).as_str()));
        let others = fields
            .iter()
            .filter(|it| !is_kind(it) && it.key != own.key && destination(it).is_none());
        for entry in others {
            self.unknown(entry, super::synonyms::JUMP);
        }
        let from = own.node.shown();
        let ends = Vec::from_iter(
            fields
                .iter()
                .filter_map(|it| destination(it))
                .filter(|(to, _)| ![&from, "-1", nowhere].contains(to)),
        );
        if let (Some(word), []) = (stated, &ends[..]) {
            let cause = format!(
                "tile {from} is of the kind {}, and leads nowhere",
                crate::text::shorten(word, 40)
            );
            return Err(Problem::new(
                cause,
                "give it a destination, list it under special, or remove its kind",
            ));
        }
        ends.into_iter().try_for_each(|(to, own_kind)| {
            self.pair(
                &from,
                to,
                stated.and_then(kind_of).or(own_kind).or(kind),
                tile.line,
            )
        })
    }
}
