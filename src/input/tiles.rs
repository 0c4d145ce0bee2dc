//! A list of the board's tiles, some of which lead elsewhere.

use super::draft::Draft;
use super::settings::number;
use super::synonyms::{Key, bare, jump_field, kind_of};
use super::tree::{Entry, Node};
use crate::error::Problem;
use crate::game::JumpKind;
use crate::numbers::is_number;

/// What a tile's own number is called, likeliest first.
const NUMBERS: [&str; 9] = ["position", "pos", "square", "cell", "tile", "number", "num", "index", "id"];
/// The kinds of tile that do nothing.
const PLAIN: [&str; 13] =
    ["", "normal", "none", "empty", "plain", "regular", "default", "blank", "start", "end", "finish", "goal", "win"];

/// A tile's entries, with those of the tables inside it.
fn fields(tile: &Node) -> Vec<&Entry> {
    let entries = tile.as_map().unwrap_or_default().iter().filter(|entry| !entry.node.is_blank());
    entries.flat_map(|entry| entry.node.as_map().map_or(vec![entry], |_| fields(&entry.node))).collect()
}

fn own_number(tile: &Node) -> Option<&Entry> {
    let entries = tile.as_map()?;
    let named =
        |name: &&str| entries.iter().find(|it| bare(&it.key) == *name && it.node.as_text().is_some_and(is_number));
    NUMBERS.iter().find_map(named)
}

/// Where it leads, and the kind of jump if the key says that, as in `"snake": 9`.
fn destination<'n>(fields: &[&'n Entry]) -> Option<(&'n Entry, Option<JumpKind>)> {
    fields.iter().filter(|it| it.node.as_text().is_some_and(|text| is_number(text) && text.trim() != "-1")).find_map(
        |&entry| {
            let key = entry.key.trim_end_matches("To").trim_end_matches("_to");
            match (jump_field(&entry.key), Key::find(key, &[Key::Snakes, Key::Ladders, Key::Jumps])) {
                (Some((Key::To, kind)), _) => Some((entry, kind)),
                (_, key) => Some((entry, key?.kind())),
            }
        },
    )
}

/// Whether each item has a number of its own and no other square to start from, and some lead elsewhere.
pub fn are_tiles(node: &Node) -> bool {
    let starts = |entry: &&Entry| jump_field(&entry.key).is_some_and(|(key, _)| key.is_square() && key != Key::To);
    let is_tile = |tile: &Node| own_number(tile).is_some() && !fields(tile).iter().any(starts);
    node.as_list()
        .is_some_and(|tiles| tiles.iter().all(is_tile) && tiles.iter().any(|tile| destination(&fields(tile)).is_some()))
}

impl Draft {
    pub(super) fn tiles(&mut self, node: &Node, kind: Option<JumpKind>) {
        let mut last = 0;
        for (tile, own) in node.children().filter_map(|tile| Some((tile, own_number(tile)?))) {
            last = last.max(number(&own.node, "").unwrap_or(0));
            self.tile(tile, own, kind).unwrap_or_else(|problem| self.fault(problem, tile.line));
        }
        // A list of every tile gives the size.
        if node.children().count() >= last as usize {
            self.last_tile = last;
        }
    }

    fn tile(&mut self, tile: &Node, own: &Entry, kind: Option<JumpKind>) -> Result<(), Problem> {
        let fields = fields(tile);
        let is_kind = |entry: &&&Entry| ["type", "kind", "action", "effect"].contains(&bare(&entry.key).as_str());
        let mut kinds = fields.iter().filter(is_kind).filter_map(|entry| entry.node.as_text());
        let stated = kinds.find(|word| !PLAIN.contains(&bare(word).as_str()));
        let (from, to) = (own.node.shown(), destination(&fields));
        let others =
            fields.iter().filter(|it| !is_kind(it) && it.key != own.key && to.is_none_or(|to| to.0.key != it.key));
        others.for_each(|entry| self.unknown(entry, super::synonyms::JUMP));
        match (to.map(|(to, kind)| (to.node.shown(), kind)).filter(|(to, _)| *to != from), stated) {
            (Some((to, _)), None) if to == "0" => Ok(()),
            (Some((to, own_kind)), _) => {
                self.pair(&from, &to, stated.and_then(kind_of).or(own_kind).or(kind), tile.line)
            }
            (None, None) => Ok(()),
            (None, Some(word)) => Err(Problem::new(
                format!("tile {from} is of the kind {}, and leads nowhere", crate::text::shorten(word, 40)),
                "give it a destination, list it under special, or remove its kind",
            )),
        }
    }
}
