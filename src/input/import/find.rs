//! Finds the board in a tree, whatever format it came from.

use super::jumps::{is_a_column_of_squares, looks_like_jumps};
use super::several::{holds_a_board, is_wrapper};
use super::synonyms::{self, Key};
use super::tiles;
use crate::error::{Problem, Subject};
use crate::game::Player;
use crate::input::draft::Draft;
use crate::input::tree::{Entry, Node, given_twice};
use crate::input::values::number;
use crate::numbers::is_number;

use std::collections::HashMap;

/// The settings met so far, which are applied once the jumps are known.
type Found<'n> = HashMap<Key, &'n Entry>;

impl Draft {
    pub(in crate::input) fn find_board(&mut self, root: &Node) {
        let mut found = Found::new();
        self.visit(root, &mut found);
        let only_settings = self.ignored.is_empty()
            && [Key::Size, Key::Rows, Key::Dice, Key::Special]
                .iter()
                .any(|key| found.contains_key(key));
        if !holds_a_board(root, true) && !self.strict && !only_settings {
            let remedy = "list its snakes and ladders, for example as the lines `snake 34 12` and `ladder 6 27`";
            return self.fault(
                Problem::new(
                    "there is no board in this file: it has no snakes, ladders or size",
                    remedy,
                ),
                1,
            );
        }
        if root.as_map().is_some_and(<[Entry]>::is_empty) {
            self.notes
                .add("the file is empty, so the board is 100 plain squares".into());
        }
        for key in synonyms::BOARD.iter().chain(synonyms::RULES) {
            let Some(entry) = found.get(key) else {
                continue;
            };
            if *key == Key::Dice
                && !self.strict
                && entry
                    .node
                    .as_text()
                    .is_some_and(|dice| is_number(dice) && !dice.contains(','))
            {
                let cause = format!(
                    "{} {} could be sides or a count, and is left out",
                    entry.key,
                    entry.node.shown()
                );
                self.notes.doubt(format!("{cause}; write it as d6 or 2d6"));
            } else if !entry.node.is_blank() || self.strict {
                self.set(*key, &entry.node);
            }
        }
        self.apply_foreign_keys();
        self.turn_snakes_round();
        self.check_counts(&found);
        self.settle_size(&found);
        self.refuse_unread_squares();
    }

    fn visit<'n>(&mut self, node: &'n Node, found: &mut Found<'n>) {
        if tiles::are_tiles(node) && !self.strict {
            return self.tiles(node, None);
        }
        let Some(entries) = node.as_map() else {
            return match node.children().find(|item| holds_a_board(item, false)) {
                Some(board) if node.children().count() == 1 => self.visit(board, found),
                // A board spread over the items of a list, or one among other things.
                Some(_) => {
                    for item in node.children().filter(|item| item.as_map().is_some()) {
                        self.visit(item, found);
                    }
                }
                None if looks_like_jumps(node) => self.jumps(node, None),
                None => {}
            };
        };
        let (columns, entries): (Vec<_>, Vec<_>) = entries
            .iter()
            .partition(|it| !self.strict && is_a_column_of_squares(it));
        if let Some(first) = columns.first() {
            self.columns_of_squares(first.line, &columns);
        }
        for entry in entries {
            let is_rule = || Key::find(&entry.key, synonyms::RULES).filter(|_| !self.strict);
            let holds_board = || holds_a_board(&entry.node, is_wrapper(entry));
            match Key::find(&entry.key, synonyms::BOARD).or_else(is_rule) {
                Some(key @ (Key::Snakes | Key::Ladders | Key::Jumps)) => {
                    self.jumps(&entry.node, key.kind())
                }
                Some(Key::Rules) if entry.node.as_map().is_some() => {
                    let rules =
                        self.known(entry.node.as_map().unwrap_or_default(), synonyms::RULES);
                    for (key, entry) in rules {
                        self.keep(key, entry, found);
                    }
                }
                Some(Key::Size) if !self.strict && tiles::are_tiles(&entry.node) => {
                    self.tiles(&entry.node, None)
                }
                Some(Key::Wrapper) if entry.node.as_text().is_some_and(is_number) => {
                    self.keep(Key::Size, entry, found)
                }
                Some(Key::Wrapper) if entry.node.as_map().is_some() || holds_board() => {
                    self.visit(&entry.node, found)
                }
                Some(Key::Special) if !self.strict && entry.node.as_text().is_some() => {
                    self.unknown(entry, synonyms::BOARD)
                }
                Some(Key::Wrapper | Key::Rules) => self.unknown(entry, synonyms::BOARD),
                Some(Key::Name) if found.contains_key(&Key::Name) && !self.strict => {
                    found.insert(Key::Name, entry);
                }
                Some(key) => self.keep(key, entry, found),
                None if is_number(&entry.key) && entry.node.as_text().is_some() => {
                    self.keyed_jump(entry, None)
                }
                None if !self.strict && holds_board() => self.visit(&entry.node, found),
                None => self.unknown(entry, synonyms::BOARD),
            }
        }
    }

    fn keep<'n>(&mut self, key: Key, entry: &'n Entry, found: &mut Found<'n>) {
        if let Some(first) = found.insert(key, entry) {
            self.fault(given_twice(key.name(), first.line, entry.line), entry.line);
        }
    }

    /// The entries whose keys are among these. The others are reported.
    pub(in crate::input) fn known<'n>(
        &mut self,
        entries: &'n [Entry],
        among: &[Key],
    ) -> Vec<(Key, &'n Entry)> {
        let mut found = Found::new();
        for entry in entries {
            match Key::find(&entry.key, among) {
                Some(key) => self.keep(key, entry, &mut found),
                None => self.unknown(entry, among),
            }
        }
        among
            .iter()
            .filter_map(|key| Some((*key, *found.get(key)?)))
            .collect()
    }

    fn check_counts(&mut self, found: &Found) {
        if let (Some(count), false) = (
            found.get(&Key::PlayerCount),
            found.contains_key(&Key::Players),
        ) {
            self.set(Key::Players, &count.node);
        }
        let listed = [
            (Key::SnakeCount, self.board.snakes.len()),
            (Key::LadderCount, self.board.ladders.len()),
            (Key::PlayerCount, self.board.players.len()),
        ];
        for (entry, listed) in listed
            .into_iter()
            .filter_map(|(key, listed)| Some((found.get(&key)?, listed)))
        {
            match number::<usize>(&entry.node, &entry.key) {
                Ok(count) if count == listed => {}
                Ok(count) => self.fault(
                    Problem::new(
                        format!("{} is {count}, but {listed} are listed", entry.key),
                        "mend the count or the list",
                    ),
                    entry.line,
                ),
                Err(problem) => self.fault(problem, entry.line),
            }
        }
        if self.board.players.is_empty() && !self.strict {
            self.board.players = Player::numbered(1);
            self.notes.add("no players listed, 1 assumed".into());
        }
    }

    fn settle_size(&mut self, found: &Found) {
        let rows = found.get(&Key::Rows).and_then(|entry| {
            number::<u32>(&entry.node, "rows")
                .map_err(|problem| self.fault(problem, entry.line))
                .ok()
        });
        let shape = self.grid_shape.or(rows.zip(self.board.columns));
        let highest = self
            .board
            .jumps()
            .map(|jump| jump.from.max(jump.to))
            .max()
            .unwrap_or(0);
        let size = self.board.size;
        match (
            found.get(&Key::Size).filter(|entry| !entry.node.is_blank()),
            shape,
        ) {
            (entry, Some((rows, columns))) => {
                let squares = rows.saturating_mul(columns);
                // A stated size may leave the last row short, or be the side of a square board.
                let fits = size.div_ceil(columns.max(1)) == rows;
                match entry {
                    Some(_) if fits => {}
                    Some(entry) if (size, size) != (rows, columns) => {
                        let cause = format!(
                            "{} is {size}, but the board is {rows} × {columns}",
                            entry.key
                        );
                        self.fault(Problem::new(cause, "keep one of the two"), entry.line);
                    }
                    _ => self.board.size = squares,
                }
                self.board.columns = Some(columns);
                self.lines
                    .entry(Subject::Key("size"))
                    .or_insert(found.get(&Key::Rows).map_or(1, |entry| entry.line));
            }
            // A jump just past a small board is a slip; jumps far past it show that the number is a
            // side.
            (Some(entry), None)
                if !self.strict
                    && size <= 100
                    && highest <= size * size
                    && (highest > size * size / 2 || (size <= 20 && highest > 2 * size))
                    && highest > size =>
            {
                self.board.size = size * size;
                self.board.columns = Some(size);
                self.notes
                    .add(format!("{} {size} taken as {size} × {size}", entry.key));
            }
            (Some(_), None) => {}
            (None, None) if self.last_tile > 0 => self.board.size = self.last_tile,
            (None, None) => self.size_assumed = !self.strict,
        }
        let fits = |size: u32| size != 100 && (highest..highest.saturating_mul(2)).contains(&size);
        let stray = std::mem::take(&mut self.notes.stray_numbers)
            .into_iter()
            .filter(|_| self.size_assumed);
        for (_, words) in
            stray.filter(|&(number, _)| fits(number) || fits(number.saturating_mul(number)))
        {
            self.notes.doubt(format!(
                "`{words}` is left out, but could be the size; if it is, call it size"
            ));
        }
        if let (Some(entry), None) = (found.get(&Key::Rows), shape) {
            self.unknown(entry, synonyms::BOARD);
        }
    }
}
