//! Finds the boards in a tree, and makes a tree for each where there are several.

use super::findings::Format;
use super::jump_fields::is_a_column_of_squares;
use super::jumps::looks_like_jumps;
use super::synonyms::{board_key, names_jumps, top_level_key};
use super::tiles;
use crate::error::Problem;
use crate::input::tree::{Entry, MAX_VALUES, Node, too_many_values};

/// Whether the key says that a board is inside, as `game` and `easyBoard` do.
pub fn is_wrapper(entry: &Entry) -> bool {
    board_key(&entry.key) == Some("board") || entry.key.to_lowercase().contains("board")
}

/// Whether a board is somewhere in the node. Inside a wrapper, jumps need no key to name them.
pub fn holds_a_board(node: &Node, is_in_wrapper: bool) -> bool {
    if is_in_wrapper && (tiles::have_jumps(node) || looks_like_jumps(node)) {
        return true;
    }
    match node.as_map() {
        Some(entries) => entries
            .iter()
            .any(|it| gives_jumps(it) || has_inner_board(it)),
        None => node.children().any(|item| holds_a_board(item, false)),
    }
}

/// Whether the entry gives jumps to the table that it is in. One number is too few for a jump.
fn gives_jumps(entry: &Entry) -> bool {
    (names_jumps(&entry.key) && !entry.node.is_number())
        || is_a_column_of_squares(entry)
        || (board_key(&entry.key) == Some("size") && tiles::are_tiles(&entry.node))
}

fn has_inner_board(entry: &Entry) -> bool {
    let is_a_setting = board_key(&entry.key).is_some_and(|key| key != "board");
    !is_a_setting && !gives_jumps(entry) && holds_a_board(&entry.node, is_wrapper(entry))
}

/// A table for each board, with the settings from around it. A file of one board is left as it is.
pub fn split(root: Node, format: Format) -> Result<Vec<Node>, Problem> {
    // A board in TOML has no others inside it: its unknown keys are to be refused.
    if format == Format::Toml && root.entries().iter().any(gives_jumps) {
        return Ok(vec![root]);
    }
    let mut boards = Boards {
        found: Vec::new(),
        values_left: 4 * MAX_VALUES,
    };
    boards.search(&root, true, None, &[])?;
    if boards.found.len() > 1 {
        Ok(boards.found)
    } else {
        Ok(vec![root])
    }
}

struct Boards {
    found: Vec<Node>,
    /// Each board gets a copy of the settings around it, which must not multiply without limit.
    values_left: usize,
}

impl Boards {
    /// `parent` is the entry whose value the node is, and `around` has the settings outside it.
    fn search(
        &mut self,
        node: &Node,
        is_in_wrapper: bool,
        parent: Option<&Entry>,
        around: &[&Entry],
    ) -> Result<(), Problem> {
        let is_only_jumps = !holds_a_board(node, false) && holds_a_board(node, is_in_wrapper);
        if let Some(items) = node.as_list() {
            if is_only_jumps {
                let list = Entry::new("board", node.clone());
                return self.add(node.line, parent, &[around, &[&list]].concat());
            }
            for item in items.iter().filter(|item| holds_a_board(item, false)) {
                self.search(item, false, None, around)?;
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
