//! The board's tiles, as a list or a map, some of which lead elsewhere.

use super::Importer;
use super::synonyms::{Key, Scope, jump_field, kind_of};
use super::unknown::LOOKS;
use crate::error::Problem;
use crate::input::tree::{Entry, Node};
use crate::input::values::number;
use crate::numbers::whole;
use crate::text::{bare, mentions, shorten};
use std::collections::HashMap;

/// What a tile's own number is called, likeliest first.
const SQUARE_NAMES: &[&str] = &[
    "position", "pos", "at", "square", "cell", "tile", "field", "space",
];
const SERIAL_NAMES: &[&str] = &["number", "num", "no", "nr", "index", "id"];
/// The kinds of tile that do nothing.
const PLAIN_KINDS: &[&str] = &[
    "", "normal", "none", "no", "empty", "plain", "regular", "default", "standard", "basic",
    "simple", "blank", "start", "end", "finish", "goal", "win",
];

struct Tile<'n> {
    number: u32,
    line: usize,
    /// Its other entries, with those of the tables inside it.
    fields: Vec<&'n Entry>,
    /// Whether its number is called a square, and not an id.
    is_a_square: bool,
}

/// Whether a key is one of these names, alone or as in `tileId`.
fn is_called(key: &str, names: &[&str]) -> bool {
    let key = bare(key);
    let after_noun = SQUARE_NAMES
        .iter()
        .filter_map(|noun| key.strip_prefix(noun));
    after_noun
        .chain([key.as_str()])
        .any(|name| names.contains(&name))
}

fn fields(node: &Node) -> Vec<&Entry> {
    let mut found = Vec::new();
    for entry in node.as_map().unwrap_or_default() {
        let tables_inside = entry
            .node
            .as_list()
            .filter(|items| items.iter().all(|item| item.as_map().is_some()));
        if entry.node.as_map().is_some() {
            found.extend(fields(&entry.node));
        } else if let Some(tables) = tables_inside {
            found.extend(tables.iter().flat_map(fields));
        } else if !entry.node.is_blank() {
            found.push(entry);
        }
    }
    found
}

impl<'n> Tile<'n> {
    /// `key` is what the tile is listed under in a map.
    fn new(node: &'n Node, key: Option<&str>) -> Option<Self> {
        let entries = if node.is_blank() { &[] } else { node.as_map()? };
        let named = |name: &&str| {
            entries
                .iter()
                .find(|entry| is_called(&entry.key, &[name]) && entry.node.is_number())
        };
        let as_square = SQUARE_NAMES.iter().find_map(named);
        let own = as_square.or_else(|| SERIAL_NAMES.iter().find_map(named));
        let own_number = match key {
            Some(key) => whole(key, "").ok()?,
            None => number(&own?.node, "").ok()?,
        };
        let mut fields = fields(node);
        fields.retain(|field| !own.is_some_and(|own| std::ptr::eq(own, *field)));
        // A tile may repeat its own number as where its jump starts. Any other start makes it a
        // jump with an id.
        let starts_elsewhere =
            |field: &&Entry| is_a_start(field) && number(&field.node, "") != Ok(own_number);
        if fields.iter().any(starts_elsewhere) {
            return None;
        }
        fields.retain(|field| !is_a_start(field));
        Some(Self {
            number: own_number,
            line: node.line,
            fields,
            is_a_square: as_square.is_some(),
        })
    }

    /// Where it leads, leaving out the numbers that stand for nowhere.
    fn destinations(&self, zero_is_nowhere: bool) -> Vec<u32> {
        let ends = self.fields.iter().filter(|field| is_a_destination(field));
        let mut ends: Vec<u32> = ends
            .filter_map(|field| number(&field.node, "").ok())
            .collect();
        ends.retain(|&end| end != self.number && !(zero_is_nowhere && end == 0));
        ends.dedup();
        ends
    }

    /// The tile that it names as the next, unless that is simply the one after it.
    fn unusual_next(&self) -> Option<u32> {
        let next = self.fields.iter().find(|field| is_a_next(field))?;
        number(&next.node, "")
            .ok()
            .filter(|&next: &u32| next > 0 && next != self.number && next - 1 != self.number)
    }

    /// What kind of tile it says it is, unless that is a plain one.
    fn stated_kind(&self) -> Option<&str> {
        let mut kinds = self
            .fields
            .iter()
            .filter(|field| is_a_kind(field))
            .filter_map(|field| field.node.as_text());
        kinds.find(|kind| {
            let kind = bare(kind);
            let stem = ["tile", "action", "square", "cell"]
                .iter()
                .find_map(|noun| kind.strip_suffix(noun));
            !PLAIN_KINDS.contains(&stem.unwrap_or(&kind)) && kind != "0"
        })
    }

    /// Whether it is only marked as where another's jump ends, as by the kind `LADDER_TOP`.
    fn is_an_end(&self, tiles: &[Self]) -> bool {
        let is_marked = self
            .stated_kind()
            .is_some_and(|kind| mentions(kind, &["top", "tail", "end"]));
        is_marked
            && tiles
                .iter()
                .any(|other| other.destinations(false).contains(&self.number))
    }
}

fn is_a_start(field: &Entry) -> bool {
    let is_a_head = |key| matches!(key, Key::From | Key::Head | Key::Bottom);
    field.node.is_number() && jump_field(&field.key).is_some_and(|(key, _)| is_a_head(key))
}

fn is_a_destination(field: &Entry) -> bool {
    let key = bare(&field.key);
    let stem = SERIAL_NAMES
        .iter()
        .find_map(|name| key.strip_suffix(name))
        .unwrap_or(&key);
    let is_an_end = |key: &str| {
        jump_field(key).is_some_and(|(key, _)| matches!(key, Key::To | Key::Tail | Key::Top))
    };
    let names_a_jump = Key::find(stem, &[Key::Snakes, Key::Ladders, Key::Jumps]).is_some();
    let leads = mentions(&key, &["destination", "target"])
        || stem.ends_with("to")
        || stem.ends_with("totile");
    field.node.is_number() && (is_an_end(&key) || is_an_end(stem) || names_a_jump || leads)
}

fn is_a_next(field: &Entry) -> bool {
    field.node.is_number() && bare(&field.key).starts_with("next")
}

fn is_a_kind(field: &Entry) -> bool {
    let key = bare(&field.key);
    ["type", "kind", "action", "effect"]
        .iter()
        .any(|name| key.ends_with(name))
}

/// The tiles in a map, a list or a list of rows. `None` if anything in it is not a tile.
fn tiles_in(node: &Node) -> Option<Vec<Tile<'_>>> {
    let tiles: Option<Vec<Tile>> = match node.as_map() {
        Some(entries) => entries
            .iter()
            .map(|entry| Tile::new(&entry.node, Some(&entry.key)))
            .collect(),
        None => {
            let items = node
                .as_list()?
                .iter()
                .flat_map(|row| row.as_list().unwrap_or(std::slice::from_ref(row)));
            items
                .filter(|item| !item.is_blank())
                .map(|item| Tile::new(item, None))
                .collect()
        }
    };
    tiles.filter(|tiles| !tiles.is_empty())
}

/// Whether each item is a tile with a number of its own.
pub fn are_numbered(node: &Node) -> bool {
    tiles_in(node).is_some()
}

/// Whether they are, and some lead elsewhere.
pub fn are_tiles(node: &Node) -> bool {
    let leads_elsewhere =
        |tile: &Tile| !tile.destinations(false).is_empty() || tile.unusual_next().is_some();
    tiles_in(node).is_some_and(|tiles| tiles.iter().any(leads_elsewhere))
}

/// In a list of jumps alone, an id is only a serial number.
pub fn are_jumps_by_tile(node: &Node) -> bool {
    are_tiles(node) && tiles_in(node).is_some_and(|tiles| tiles.iter().all(|tile| tile.is_a_square))
}

impl Importer {
    /// Each jump's kind comes from its numbers, since programs often have one kind of action for
    /// both.
    pub(super) fn tiles(&mut self, node: &Node) {
        let tiles = tiles_in(node).unwrap_or_default();
        let first = tiles.iter().map(|tile| tile.number).min().unwrap_or(0);
        let last = tiles.iter().map(|tile| tile.number).max().unwrap_or(0);
        if tiles.len() >= last as usize {
            self.tile_span = Some((first, last));
        }
        let leading_to_zero = tiles
            .iter()
            .filter(|tile| tile.destinations(false).contains(&0))
            .count();
        let zero_is_nowhere = leading_to_zero > 1 && 2 * leading_to_zero >= tiles.len();

        // A number that most tiles have is a coordinate or the like. One that few have does
        // something.
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for field in tiles
            .iter()
            .flat_map(|tile| &tile.fields)
            .filter(|field| is_telling_number(field))
        {
            *uses.entry(&field.key).or_default() += 1;
        }
        let is_rare =
            |field: &Entry| is_telling_number(field) && 2 * uses[field.key.as_str()] < tiles.len();

        for tile in &tiles {
            let mut ends = tile.destinations(zero_is_nowhere);
            if ends.is_empty() && tile.number != last {
                ends.extend(tile.unusual_next());
            }
            let mut unread = tile
                .stated_kind()
                .map(|kind| format!("is of the kind {}", shorten(kind, 40)));
            for field in tile
                .fields
                .iter()
                .filter(|field| !is_a_kind(field) && !is_a_next(field))
            {
                if is_a_destination(field) {
                    if field.node.shown() != "-1"
                        && let Err(problem) = number::<u32>(&field.node, &field.key)
                    {
                        self.fault(problem, field.line);
                    }
                    continue;
                }
                if is_rare(field)
                    || (kind_of(&field.key).is_some() && field.node.shown() != "false")
                {
                    unread.get_or_insert(format!("has {} {}", field.key, field.node.shown()));
                }
                self.unknown(field, Scope::Jump);
            }
            if let (Some(unread), []) = (unread, &ends[..])
                && !tile.is_an_end(&tiles)
            {
                let cause = format!("tile {} {unread}, and leads nowhere", tile.number);
                self.fault(
                    Problem::new(
                        cause,
                        "give it a destination, list it under special, or remove that",
                    ),
                    tile.line,
                );
            }
            for end in ends {
                self.add(tile.number, end, None, Vec::new(), tile.line);
            }
        }
    }
}

fn is_telling_number(field: &Entry) -> bool {
    let is_about_looks = mentions(&field.key, LOOKS) && !mentions(&field.key, &["offset"]);
    field.node.is_number() && field.node.shown() != "0" && !is_about_looks
}
