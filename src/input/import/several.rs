//! Splits a file that holds several boards into a tree for each.
//!
//! A board is any table that has jumps. It inherits the settings of the tables around it, so
//! `{size: 50, easy: {snakes: …}, hard: {snakes: …}}` is two boards of 50 squares, named easy and
//! hard.
//!
//! A *wrapper* is a key that says a board is inside it, such as `board` or `game`. Directly inside
//! a wrapper, a bare list of pairs counts as jumps. Elsewhere, jumps need a key such as `snakes`.

use super::findings::Format;
use super::jump_fields::is_a_column_of_squares;
use super::jumps::looks_like_jumps;
use super::synonyms::{board_key, names_jumps, top_level_key};
use super::tiles;
use crate::error::Problem;
use crate::input::tree::{Entry, MAX_VALUES, Node, too_many_values};

/// The limit on the values in all the boards together. It is above the limit for a file, since each
/// board gets its own copy of the settings that it inherits.
const MAX_COPIED_VALUES: usize = 4 * MAX_VALUES;

/// Whether the entry's key is a wrapper, as `game` and `easyBoard` are.
pub fn is_wrapper(entry: &Entry) -> bool {
    board_key(&entry.key) == Some("board") || entry.key.to_lowercase().contains("board")
}

/// Whether a board is in the node, at any depth. `is_in_wrapper` says that the node is a wrapper's
/// value.
pub fn holds_a_board(node: &Node, is_in_wrapper: bool) -> bool {
    (is_in_wrapper && is_bare_jumps(node)) || holds_named_jumps(node)
}

/// Whether the node has the shape of jumps, though no key says that it is.
pub fn is_bare_jumps(node: &Node) -> bool {
    tiles::have_jumps(node) || looks_like_jumps(node)
}

/// Whether some key in the node, at any depth, says that it holds jumps or a board.
pub fn holds_named_jumps(node: &Node) -> bool {
    match node.as_map() {
        Some(entries) => entries
            .iter()
            .any(|it| gives_jumps(it) || has_inner_board(it)),
        None => node.children().any(holds_named_jumps),
    }
}

/// Whether the entry lists jumps, which makes the table that holds it a board. `snakes: 5` does
/// not, since it is only a count.
fn gives_jumps(entry: &Entry) -> bool {
    (names_jumps(&entry.key) && !entry.node.is_number())
        || is_a_column_of_squares(entry)
        || (board_key(&entry.key) == Some("size") && tiles::are_tiles(&entry.node))
}

/// Whether the entry holds a board of its own, rather than a setting or the jumps of this one.
fn has_inner_board(entry: &Entry) -> bool {
    let is_a_setting = board_key(&entry.key).is_some_and(|key| key != "board");
    !is_a_setting && !gives_jumps(entry) && holds_a_board(&entry.node, is_wrapper(entry))
}

/// A table for each board, with the settings from around it. A file of one board is left as it is.
pub fn split(root: Node, format: Format) -> Result<Vec<Node>, Problem> {
    // A TOML file with jumps at its top level is one board. Left whole, it has any other table
    // refused as an unknown key.
    if format == Format::Toml && root.entries().iter().any(gives_jumps) {
        return Ok(vec![root]);
    }
    let mut boards = Boards {
        found: Vec::new(),
        values_left: MAX_COPIED_VALUES,
    };
    // The file as a whole counts as a wrapper, since it may be a bare list of jumps.
    let is_in_wrapper = true;
    boards.search(&root, is_in_wrapper, None, &[])?;
    if boards.found.len() > 1 {
        Ok(boards.found)
    } else {
        Ok(vec![root])
    }
}

/// What the boards under `key` inherit from the table that holds them. `None` if there are jumps
/// elsewhere in it too.
pub fn shared_settings(table: &Node, key: &str) -> Option<Vec<Entry>> {
    let mut entries = table.entries().to_vec();
    entries.retain(|entry| entry.key != key && !is_a_name(entry));
    if names_jumps(key)
        || entries
            .iter()
            .any(|it| gives_jumps(it) || has_inner_board(it))
    {
        return None;
    }
    Some(entries)
}

/// A board's table, with the shared settings that it does not set again.
pub fn inheriting(board: Node, shared: &[Entry]) -> Node {
    if shared.is_empty() || board.as_map().is_none() {
        return board;
    }
    let entries = overlay(&Vec::from_iter(shared), &Vec::from_iter(board.entries()));
    Node::map(board.line, entries.into_iter().cloned().collect())
}

struct Boards {
    found: Vec<Node>,
    /// How much of [`MAX_COPIED_VALUES`] is left.
    values_left: usize,
}

impl Boards {
    /// Adds every board in `node`. `parent` is the entry whose value the node is, and `around` has
    /// the settings that it inherits.
    fn search(
        &mut self,
        node: &Node,
        is_in_wrapper: bool,
        parent: Option<&Entry>,
        around: &[&Entry],
    ) -> Result<(), Problem> {
        // Bare jumps, such as `[[14, 3]]`, are a board only because they are in a wrapper.
        let is_only_jumps = is_in_wrapper && !holds_named_jumps(node) && is_bare_jumps(node);
        if let Some(items) = node.as_list() {
            if is_only_jumps {
                // A board is a table, so the list goes under a key, beside the inherited settings.
                let list = Entry::new("board", node.clone());
                return self.add(node.line, parent, &[around, &[&list]].concat());
            }
            let item_is_in_wrapper = false;
            let are_boards = items.iter().filter(|it| holds_named_jumps(it)).count() > 1;
            for item in items {
                if holds_named_jumps(item) {
                    self.search(item, item_is_in_wrapper, None, around)?;
                } else if are_boards {
                    // It keeps its place, and is refused later unless it is plain on purpose.
                    let own = Vec::from_iter(item.entries());
                    self.add(item.line, None, &overlay(around, &own))?;
                }
            }
            return Ok(());
        }

        let (inner, own): (Vec<_>, Vec<_>) =
            node.entries().iter().partition(|it| has_inner_board(it));
        let mut settings = overlay(around, &own);
        self.spend(settings.len())?;
        if is_only_jumps || own.iter().any(|entry| gives_jumps(entry)) {
            self.add(node.line, parent, &settings)?;
        }
        // The boards inside inherit this table's settings, but not its jumps or its name.
        settings.retain(|entry| !gives_jumps(entry) && !is_a_name(entry));
        for entry in inner {
            self.search(&entry.node, is_wrapper(entry), Some(entry), &settings)?;
        }
        Ok(())
    }

    /// Adds a board. If it has no name of its own, it is named by the key that it is under.
    fn add(
        &mut self,
        line: usize,
        parent: Option<&Entry>,
        entries: &[&Entry],
    ) -> Result<(), Problem> {
        let mut entries: Vec<Entry> = entries.iter().copied().cloned().collect();
        if let Some(parent) = parent
            && !entries.iter().any(is_a_name)
        {
            entries.push(Entry::new("name", Node::text(parent.line, &parent.key)));
        }
        let board = Node::map(line, entries);
        self.spend(board.bulk())?;
        self.found.push(board);
        Ok(())
    }

    fn spend(&mut self, values: usize) -> Result<(), Problem> {
        let left = self.values_left.checked_sub(values);
        self.values_left = left.ok_or_else(too_many_values)?;
        Ok(())
    }
}

/// A table's own entries, after those from around it that it does not set again.
fn overlay<'n>(around: &[&'n Entry], own: &[&'n Entry]) -> Vec<&'n Entry> {
    let set_again: Vec<&str> = own
        .iter()
        .filter_map(|entry| top_level_key(&entry.key))
        .collect();
    let mut entries = around.to_vec();
    entries.retain(|entry| top_level_key(&entry.key).is_none_or(|key| !set_again.contains(&key)));
    entries.extend(own);
    entries
}

fn is_a_name(entry: &Entry) -> bool {
    board_key(&entry.key) == Some("name")
}
