//! Where the boards are in a tree, and a tree for each where there are several.

use super::jumps::{is_a_column_of_squares, looks_like_jumps};
use super::synonyms::{self, Key};
use super::tiles::{are_numbered, are_tiles};
use crate::error::Problem;
use crate::input::tree::{Entry, MAX_VALUES, Node, too_many_values};

pub fn is_wrapper(entry: &Entry) -> bool {
    Key::find(&entry.key, &[Key::Wrapper]).is_some() || entry.key.to_lowercase().contains("board")
}

/// Whether it gives jumps to the table that it is in.
pub fn has_jumps(entry: &Entry) -> bool {
    Key::find(&entry.key, &[Key::Snakes, Key::Ladders, Key::Jumps]).is_some()
        || is_a_column_of_squares(entry)
        || (Key::find(&entry.key, &[Key::Size]).is_some() && are_numbered(&entry.node))
        || (!is_wrapper(entry) && are_tiles(&entry.node))
}

fn has_inner_board(entry: &Entry) -> bool {
    let is_setting = || {
        Key::find(
            &entry.key,
            &[Key::Players, Key::Dice, Key::Rules, Key::Special],
        )
        .is_some()
    };
    entry.node.as_text().is_none()
        && !has_jumps(entry)
        && !is_setting()
        && holds_a_board(&entry.node, is_wrapper(entry))
}

/// `bare` allows jumps that no key names.
pub fn holds_a_board(node: &Node, bare: bool) -> bool {
    let inside = match node.as_map() {
        Some(entries) => entries
            .iter()
            .any(|entry| has_jumps(entry) || has_inner_board(entry)),
        None => node.children().any(|item| holds_a_board(item, false)),
    };
    inside || are_tiles(node) || (bare && looks_like_jumps(node))
}

/// A table for each board, with the settings from around it. A file of one board is left as it is.
pub fn split(root: Node) -> Result<Vec<Node>, Problem> {
    let mut boards = Boards {
        found: Vec::new(),
        values_left: 4 * MAX_VALUES,
    };
    boards.search(&root, true, None, &[])?;
    Ok(if boards.found.len() > 1 {
        boards.found
    } else {
        vec![root]
    })
}

struct Boards {
    found: Vec<Node>,
    /// Each board gets a copy of the settings around it, which must not multiply without limit.
    values_left: usize,
}

impl Boards {
    fn search(
        &mut self,
        node: &Node,
        bare: bool,
        name: Option<&Entry>,
        around: &[&Entry],
    ) -> Result<(), Problem> {
        let Some(entries) = node.as_map() else {
            let mut inner = node
                .children()
                .filter(|item| holds_a_board(item, false))
                .peekable();
            if inner.peek().is_none() && holds_a_board(node, bare) {
                return self.add(
                    node.line,
                    name,
                    around
                        .iter()
                        .copied()
                        .chain([&Entry::new("jumps", node.clone())]),
                );
            }
            return inner.try_for_each(|item| self.search(item, false, None, around));
        };
        let (inner, own): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| has_inner_board(entry));
        let meaning = |entry: &Entry| {
            Key::find(&entry.key, synonyms::BOARD).or(Key::find(&entry.key, synonyms::RULES))
        };
        let overridden: Vec<_> = own.iter().filter_map(|entry| meaning(entry)).collect();
        let kept = around
            .iter()
            .filter(|outer| meaning(outer).is_none_or(|key| !overridden.contains(&key)));
        let all: Vec<_> = kept.chain(&own).copied().collect();
        self.values_left = self
            .values_left
            .checked_sub(all.len())
            .ok_or_else(too_many_values)?;
        if own.iter().any(|entry| has_jumps(entry)) || (bare && looks_like_jumps(node)) {
            self.add(node.line, name, all.iter().copied())?;
        }
        let shared: Vec<_> = all
            .into_iter()
            .filter(|entry| !has_jumps(entry) && meaning(entry) != Some(Key::Name))
            .collect();
        inner
            .into_iter()
            .try_for_each(|entry| self.search(&entry.node, is_wrapper(entry), Some(entry), &shared))
    }

    /// A board with no name of its own takes the key that it is under.
    fn add<'n>(
        &mut self,
        line: usize,
        under: Option<&Entry>,
        entries: impl Iterator<Item = &'n Entry>,
    ) -> Result<(), Problem> {
        let mut entries: Vec<_> = entries.cloned().collect();
        let is_named = entries
            .iter()
            .any(|entry| Key::find(&entry.key, &[Key::Name]).is_some());
        if !is_named && let Some(under) = under {
            entries.push(Entry::new("name", Node::text(under.line, &under.key)));
        }
        let board = Node::map(line, entries);
        self.values_left = self
            .values_left
            .checked_sub(board.bulk())
            .ok_or_else(too_many_values)?;
        self.found.push(board);
        Ok(())
    }
}
