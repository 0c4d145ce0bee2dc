//! Reads a board that is given square by square, as a list or as a map by number. A *tile* is the
//! file's entry for one square, such as `{position: 7, ladder: 13}`.

use super::findings::Findings;
use super::synonyms::{jump_key, kind_of, names_jumps};
use super::unknown;
use crate::error::Problem;
use crate::input::keys::Table;
use crate::input::tree::{Entry, Node};
use crate::input::values::number;
use crate::numbers::whole;
use crate::text::{bare, shorten};

/// What a tile's own number is called, likeliest first.
const NUMBER_NAMES: &[&str] = &[
    "position",
    "pos",
    "at",
    "square",
    "cell",
    "tile",
    "number",
    "tilenumber",
    "tileid",
    "id",
];
/// The kinds of tile that do nothing.
const PLAIN_KINDS: &[&str] = &[
    "normal", "none", "empty", "plain", "regular", "default", "start", "end", "finish", "goal",
];

struct Tile<'n> {
    number: u32,
    line: usize,
    /// Its other entries, with those of the tables inside it.
    fields: Vec<&'n Entry>,
}

impl<'n> Tile<'n> {
    /// `key` is what the tile is listed under, if it is in a map.
    fn new(node: &'n Node, key: Option<&str>) -> Option<Self> {
        let entries = if node.is_blank() { &[] } else { node.as_map()? };
        let own = NUMBER_NAMES
            .iter()
            .find_map(|name| numeric_field(entries, name));
        let number = match key {
            Some(key) => whole(key, "").ok()?,
            None => number(&own?.node, "").ok()?,
        };
        let mut fields = Vec::new();
        for entry in entries {
            if own.is_none_or(|own| own.key != entry.key) {
                flatten(entry, &mut fields);
            }
        }
        // An item that says where it starts is a jump, and its number is only an id.
        if fields.iter().any(|field| is_a_start(field)) {
            return None;
        }
        Some(Self {
            number,
            line: node.line,
            fields,
        })
    }
}

fn numeric_field<'n>(entries: &'n [Entry], name: &str) -> Option<&'n Entry> {
    entries
        .iter()
        .find(|entry| bare(&entry.key) == name && entry.node.is_number())
}

fn flatten<'n>(entry: &'n Entry, fields: &mut Vec<&'n Entry>) {
    if let Some(inside) = entry.node.as_map() {
        for inner in inside {
            flatten(inner, fields);
        }
    } else if !entry.node.is_blank() {
        fields.push(entry);
    }
}

fn is_a_start(field: &Entry) -> bool {
    let key = jump_key(&field.key);
    field.node.is_number() && matches!(key, Some(("from" | "head" | "bottom", _)))
}

/// Whether the field is like `to`, `ladder`, `snakeTo` or `destinationTileId`, and has a number.
fn is_a_destination(field: &Entry) -> bool {
    let key = bare(&field.key);
    let stem = key.strip_suffix("id").unwrap_or(&key);
    let is_an_end = matches!(jump_key(stem), Some(("to", _)));
    // `jump: 5` and `moves: 5` may as well be a distance, so only a snake or a ladder counts.
    let names_a_kind = key == stem && key.len() > 1 && kind_of(&key).is_some();
    field.node.is_number() && (is_an_end || names_a_kind)
}

fn is_a_kind(field: &Entry) -> bool {
    let key = bare(&field.key);
    let is_called_so = ["type", "kind", "action"]
        .iter()
        .any(|end| key.ends_with(end));
    is_called_so && field.node.as_text().is_some()
}

/// The tiles in a list or a map, or `None` if anything in it is not a tile.
fn tiles_in(node: &Node) -> Option<Vec<Tile<'_>>> {
    let mut tiles = Vec::new();
    for entry in node.entries() {
        tiles.push(Tile::new(&entry.node, Some(&entry.key))?);
    }
    for item in node.as_list().unwrap_or_default() {
        tiles.push(Tile::new(item, None)?);
    }
    if tiles.is_empty() { None } else { Some(tiles) }
}

pub fn are_tiles(node: &Node) -> bool {
    tiles_in(node).is_some()
}

/// Whether the node is a list of tiles, and some of them lead elsewhere.
pub fn have_jumps(node: &Node) -> bool {
    let tiles = tiles_in(node).unwrap_or_default();
    tiles
        .iter()
        .flat_map(|tile| &tile.fields)
        .any(|field| is_a_destination(field))
}

pub fn read(node: &Node, findings: &mut Findings) {
    findings.lists_jumps = true;
    let mut tiles = tiles_in(node).unwrap_or_default();
    let first = tiles.iter().map(|tile| tile.number).min().unwrap_or(0);
    let last = tiles.iter().map(|tile| tile.number).max().unwrap_or(0);
    if tiles.len() >= last as usize {
        findings.tile_span = Some((first, last));
    }
    // If only a few tiles lead to 0, they are snakes to square 0. If most do, 0 means no jump.
    let fields = tiles.iter().flat_map(|tile| &tile.fields);
    let zeros = fields.filter(|field| leads_to_zero(field)).count();
    let zero_is_nowhere = zeros > 1 && 2 * zeros >= tiles.len();
    for tile in &mut tiles {
        if zero_is_nowhere {
            tile.fields.retain(|field| !leads_to_zero(field));
        }
        if let Err(problem) = read_tile(tile, findings) {
            findings.refuse(problem, tile.line);
        }
    }
}

/// Adds the tile's jump. Its direction gives its kind, because programs often have one type of
/// action for snakes and ladders alike.
fn read_tile(tile: &Tile, findings: &mut Findings) -> Result<(), Problem> {
    let mut has_a_jump = false;
    let mut effect = None;
    for &field in &tile.fields {
        if is_a_destination(field) {
            if let Some(to) = destination(tile, field)? {
                findings.add_jump((tile.number, to), None, Vec::new(), tile.line);
                has_a_jump = true;
            }
        } else if is_a_kind(field) {
            if !PLAIN_KINDS.contains(&bare(&field.node.shown()).as_str()) {
                effect = Some(field);
            }
        } else if names_jumps(&field.key) && field.node.shown() != "false" {
            effect = Some(field);
        } else if bare(&field.key).starts_with("next") {
            if skips_tiles(tile, field) {
                effect = Some(field);
            }
        } else {
            unknown::report(field, Table::Jump, findings);
        }
    }
    match effect {
        Some(field) if !has_a_jump => Err(Problem::new(
            format!(
                "tile {} has {} {}, but no destination",
                tile.number,
                shorten(&field.key, 40),
                field.node.shown()
            ),
            "give it a destination, list it under special, or remove that",
        )),
        _ => Ok(()),
    }
}

/// Where the field leads, unless it has -1 or the tile's own number, which stand for nowhere.
fn destination(tile: &Tile, field: &Entry) -> Result<Option<u32>, Problem> {
    if field.node.shown() == "-1" {
        return Ok(None);
    }
    let to = number(&field.node, &field.key)?;
    Ok(if to == tile.number { None } else { Some(to) })
}

fn leads_to_zero(field: &Entry) -> bool {
    is_a_destination(field) && field.node.shown() == "0"
}

/// Whether a link such as `nextTile` leads anywhere but to the tile after this one.
fn skips_tiles(tile: &Tile, link: &Entry) -> bool {
    let next: u32 = number(&link.node, "").unwrap_or(0);
    next > 0 && next - 1 != tile.number
}
