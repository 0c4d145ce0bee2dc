//! Finds the board in a tree, whatever format it came from.

use super::jumps::{is_a_column_of_squares, looks_like_jumps};
use super::several::{holds_a_board, is_wrapper};
use super::synonyms::{self, Key, Scope};
use super::tiles;
use crate::error::Problem;

use super::Importer;
use super::size::is_in_pixels;
use crate::game::JumpKind;
use crate::input::tree::{Entry, Node, given_twice};
use crate::input::values::needs_running;
use crate::input::values::{number, wrong_shape};
use crate::numbers::is_number;

use std::collections::HashMap;

/// The settings met so far, which are applied once the jumps are known.
pub type Found<'n> = HashMap<Key, &'n Entry>;

impl Importer {
    pub(super) fn find_board(&mut self, root: &Node) {
        let mut found = Found::new();
        self.visit(root, &mut found);
        if root.as_map().is_some_and(<[Entry]>::is_empty) && self.findings.unread_numbers.is_empty()
        {
            self.note("the file is empty, so the board is 100 plain squares".into());
        }
        if !self.is_toml {
            if let Some(problem) = self.lack_of_jumps(root, &found) {
                return self.fault(problem, 1);
            }
            found.retain(|_, entry| !entry.node.is_blank());
        }
        self.leave_out_code(&mut found);

        for key in [Key::Name, Key::SecondsPerTurn] {
            if let Some(entry) = found.get(&key) {
                self.settings
                    .push(Entry::new(key.name(), entry.node.clone()));
            }
        }
        if let Some(special) = found.get(&Key::Special) {
            self.special_squares(&special.node);
        }
        for key in synonyms::RULES {
            if let Some(rule) = found.get(key) {
                self.rules.push(Entry::new(key.name(), rule.node.clone()));
            }
        }
        if let Some(dice) = found.get(&Key::Dice) {
            self.read_dice(dice);
        }
        self.apply_foreign_keys();
        let players = self.read_players(&found);
        self.turn_snakes_round();
        self.check_counts(&found, players);
        let size = self.settle_size(&found);
        self.refuse_unread_squares(size);
    }

    /// Why a file that gave no jumps is refused, unless it is a plain board on purpose.
    fn lack_of_jumps(&self, root: &Node, found: &Found) -> Option<Problem> {
        if !self.jumps.is_empty() || !self.problems.is_empty() {
            return None;
        }
        let remedy =
            "list its snakes and ladders, for example as the lines `snake 34 12` and `ladder 6 27`";
        if let Some(unread) = self.findings.unread_numbers.first() {
            let cause = format!(
                "no snakes or ladders were found, and `{}` has numbers that are not understood",
                unread.shown()
            );
            return Some(Problem::new(cause, remedy).at(unread.line));
        }
        let has_settings = [Key::Size, Key::Rows, Key::Dice, Key::Special]
            .iter()
            .any(|key| found.contains_key(key));
        let has_only_settings = has_settings && self.findings.notes.ignored.is_empty();
        if holds_a_board(root, true) || has_only_settings {
            return None;
        }
        Some(Problem::new(
            "there is no board in this file: it has no snakes, ladders or size",
            remedy,
        ))
    }

    /// No setting is taken from code that would have to be run.
    fn leave_out_code(&mut self, found: &mut Found) {
        for key in synonyms::BOARD.iter().chain(synonyms::RULES) {
            let Some(&entry) = found.get(key) else {
                continue;
            };
            let Some(code) = entry.node.as_code() else {
                continue;
            };
            found.remove(key);
            match key {
                Key::Size | Key::Rows | Key::Columns | Key::Special => {
                    self.fault(needs_running(code), entry.line)
                }
                Key::Name | Key::SnakeCount | Key::LadderCount => {
                    self.findings.notes.ignore(&entry.key)
                }
                _ => self.warn(
                    entry.line,
                    format!(
                        "`{}` is not run, so {} is left out",
                        entry.node.shown(),
                        entry.key
                    ),
                ),
            }
        }
    }

    /// Reads the jumps in a part of the tree at once, and adds its settings to `found`.
    fn visit<'n>(&mut self, node: &'n Node, found: &mut Found<'n>) {
        if tiles::are_tiles(node) && !self.is_toml {
            return self.tiles(node);
        }
        let Some(entries) = node.as_map() else {
            return self.visit_list(node, found);
        };
        let (columns, others): (Vec<_>, Vec<_>) = entries
            .iter()
            .partition(|entry| !self.is_toml && is_a_column_of_squares(entry));
        if let Some(first) = columns.first() {
            self.columns_of_squares(first.line, &columns);
        }
        for entry in others {
            self.visit_entry(entry, found);
        }
    }

    fn visit_list<'n>(&mut self, list: &'n Node, found: &mut Found<'n>) {
        match list.children().find(|item| holds_a_board(item, false)) {
            Some(board) if list.children().count() == 1 => self.visit(board, found),
            // A board spread over the items of a list, or one among other things.
            Some(_) => {
                for item in list.children().filter(|item| item.as_map().is_some()) {
                    self.visit(item, found);
                }
            }
            None if looks_like_jumps(list) => self.jumps(list, None),
            None => {}
        }
    }

    /// A TOML file may use other words for its keys. In other formats a key's meaning may also be
    /// guessed from its value.
    fn visit_entry<'n>(&mut self, entry: &'n Entry, found: &mut Found<'n>) {
        let may_guess = !self.is_toml;
        let node = &entry.node;
        let mut key = Key::find(&entry.key, synonyms::BOARD);
        if may_guess {
            key = key.or(Key::find(&entry.key, synonyms::RULES));
        }
        let holds_board = || holds_a_board(node, is_wrapper(entry));
        match key {
            Some(key @ (Key::Snakes | Key::Ladders | Key::Jumps)) => self.jumps(node, key.kind()),
            Some(Key::Rules) if node.as_map().is_some() => {
                for (key, rule) in self.known(node, Scope::Rules) {
                    self.keep(key, rule, found);
                }
            }
            Some(Key::Size) if may_guess && tiles::are_numbered(node) => self.tiles(node),
            Some(Key::Size | Key::Rows | Key::Columns) if may_guess && is_in_pixels(entry) => {
                self.findings.notes.ignore(&entry.key)
            }
            Some(Key::Wrapper) if node.is_number() => self.keep(Key::Size, entry, found),
            Some(Key::Wrapper) if node.as_map().is_some() || holds_board() => {
                self.visit(node, found)
            }
            Some(Key::Special) if may_guess && node.as_text().is_some() => {
                self.unknown(entry, Scope::Board)
            }
            Some(Key::Wrapper | Key::Rules) => self.unknown(entry, Scope::Board),
            // The innermost name is the board's own.
            Some(Key::Name) if may_guess => {
                found.insert(Key::Name, entry);
            }
            Some(key) => self.keep(key, entry, found),
            None if is_number(&entry.key) && node.as_text().is_some() => {
                self.keyed_jump(entry, None)
            }
            None if may_guess && holds_board() => self.visit(node, found),
            None => self.unknown(entry, Scope::Board),
        }
    }

    fn keep<'n>(&mut self, key: Key, entry: &'n Entry, found: &mut Found<'n>) {
        if let Some(first) = found.insert(key, entry) {
            self.fault(given_twice(key.name(), first.line, entry.line), entry.line);
        }
    }

    /// The entries of a table that mean something in this scope. The others are reported.
    pub(super) fn known<'n>(&mut self, table: &'n Node, scope: Scope) -> Vec<(Key, &'n Entry)> {
        let mut found = Found::new();
        for entry in table.as_map().unwrap_or_default() {
            match Key::find(&entry.key, scope.keys()) {
                Some(key) => self.keep(key, entry, &mut found),
                None => self.unknown(entry, scope),
            }
        }
        scope
            .keys()
            .iter()
            .filter_map(|key| Some((*key, *found.get(key)?)))
            .collect()
    }

    /// The same entries, under sim's own keys.
    pub(super) fn renamed(&mut self, table: &Node, scope: Scope) -> Vec<Entry> {
        let known = self.known(table, scope).into_iter();
        known
            .map(|(key, entry)| Entry::new(key.name(), entry.node.clone()))
            .collect()
    }

    fn special_squares(&mut self, node: &Node) {
        let mut squares = Vec::new();
        for item in node.as_list().unwrap_or(std::slice::from_ref(node)) {
            let problems_before = self.problems.len();
            let entries = self.renamed(item, Scope::Special);
            if item.as_map().is_none() {
                self.fault(
                    wrong_shape(
                        item,
                        "a special square",
                        "a table such as { at = 12, miss = 1 }",
                    ),
                    item.line,
                );
            }
            if self.problems.len() == problems_before {
                squares.push(Node::map(item.line, entries));
            }
        }
        self.settings
            .push(Entry::new("special", Node::list(node.line, squares)));
    }

    /// Holds each count that the file states against what it lists.
    fn check_counts(&mut self, found: &Found, players: Option<usize>) {
        let listed = |kind| self.jumps.iter().filter(|jump| jump.kind == kind).count();
        let lists = [
            (Key::SnakeCount, Some(listed(JumpKind::Snake))),
            (Key::LadderCount, Some(listed(JumpKind::Ladder))),
            (Key::PlayerCount, players),
        ];
        for (key, listed) in lists {
            let (Some(entry), Some(listed)) = (found.get(&key), listed) else {
                continue;
            };
            match number::<usize>(&entry.node, &entry.key) {
                Ok(count) if count == listed => {}
                Ok(count) => {
                    let cause = format!("{} is {count}, but {listed} are listed", entry.key);
                    self.fault(
                        Problem::new(cause, "mend the count or the list"),
                        entry.line,
                    );
                }
                Err(problem) => self.fault(problem, entry.line),
            }
        }
    }
}
