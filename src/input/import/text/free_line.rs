//! What a line of text is when it is not a row of a table.

use super::counted::Item;
use crate::game::JumpKind;
use crate::input::import::synonyms::{self, Key, jump_field, kind_of};
use crate::input::notes::Notes;
use crate::input::rows::Row;
use crate::input::tree::{Entry, Node};
use crate::numbers::{Words, is_number};
use crate::text::{join, mentions, shorten};

/// Words that add nothing to a jump or a count.
const GLUE: &[&str] = &["from", "to", "at", "of", "number", "and"];

/// The row as one text, without a comment at its end.
pub fn joined(row: &Row) -> String {
    let text = join(row.cells.iter().filter(|cell| !cell.is_empty()), ", ");
    let mut kept = text.split(" #").next().unwrap_or_default();
    // In `size = 60 // 2` the slashes divide.
    if let Some((before, after)) = kept.split_once("//")
        && !(before.contains('=') && is_number(after))
    {
        kept = before;
    }
    kept.trim().to_owned()
}

/// `size = 100`, `Players: Red, Blue` or `size 100`.
pub fn setting(row: &Row) -> Option<Entry> {
    let text = joined(row);
    let (key, marked_value) =
        text.split_at(text.find(|c: char| "=:,".contains(c) || c.is_ascii_digit())?);
    let value = marked_value
        .trim_start_matches(['=', ':', ',', ' '])
        .trim_matches(['"', ';']);
    let is_assigned = marked_value.starts_with('=');
    let is_setting = match Key::find(key, synonyms::BOARD).or(Key::find(key, synonyms::RULES)) {
        Some(Key::Wrapper | Key::Size) if sides(value).is_some() => {
            return Some(Entry::new("size", Node::text(row.line, sides(value)?)));
        }
        Some(Key::Snakes | Key::Ladders | Key::Jumps | Key::Rules | Key::Wrapper) => false,
        Some(_) => !value.is_empty(),
        None => {
            let is_keyed = marked_value.starts_with([':', ','])
                && !key.trim().contains(' ')
                && !value.is_empty();
            let sounds_like_a_rule = mentions(
                key,
                &[
                    "dice",
                    "dies",
                    "overshoot",
                    "exact",
                    "bounce",
                    "strategy",
                    "six",
                ],
            );
            key.starts_with(char::is_alphabetic)
                && (is_assigned || (is_keyed && sounds_like_a_rule))
        }
    };
    let is_a_call = is_assigned
        && value
            .split_once('(')
            .is_some_and(|(name, _)| !name.is_empty() && !name.contains(' '));
    let node = if is_a_call {
        Node::computed(row.line, &text)
    } else {
        Node::text(row.line, value)
    };
    is_setting.then(|| Entry::new(key.trim(), node))
}

/// `6x7` from that, or from `6 7`.
fn sides(text: &str) -> Option<String> {
    let parts: Vec<&str> = text
        .split([' ', ',', 'x', 'X', '×'])
        .filter(|part| !part.is_empty())
        .collect();
    let is_side = |side: &str| !side.starts_with('0') && side.parse::<u32>().is_ok();
    match parts[..] {
        [rows, columns] if is_side(rows) && is_side(columns) => Some(format!("{rows}x{columns}")),
        _ => None,
    }
}

pub struct Line<'r> {
    row: &'r Row,
    text: &'r str,
    numbers: Vec<&'r str>,
    words: Vec<&'r str>,
    /// The words that are neither glue nor a name for jumps.
    remarks: Vec<&'r str>,
    /// The kinds of jump that it names.
    kinds: Vec<JumpKind>,
    /// Whether the line above says that pairs follow.
    is_counted: bool,
}

impl<'r> Line<'r> {
    /// `text` is the row, [`joined`].
    pub fn new(row: &'r Row, text: &'r str, is_counted: bool) -> Self {
        let Words { mut numbers, words } = Words::split(text);
        let cells = || {
            row.cells
                .iter()
                .map(String::as_str)
                .filter(|cell| !cell.is_empty())
        };
        if row.cells.len() > 1 && cells().all(is_number) {
            numbers = cells().collect();
        }

        // A single letter is a tag only at the start, and R's `c(4, 17)` is not a chute.
        let tag = |word: &str| {
            let may_be_tag = word.len() > 1 || (word == words[0] && !text.starts_with("c("));
            if may_be_tag { kind_of(word) } else { None }
        };
        let mut kinds = vec![JumpKind::Snake, JumpKind::Ladder];
        kinds.retain(|&kind| words.iter().any(|word| tag(word) == Some(kind)));
        let is_remark = |word: &&str| {
            let names_jumps = Key::find(word, &[Key::Snakes, Key::Ladders, Key::Jumps]).is_some()
                || (*word == words[0] && kind_of(word).is_some());
            !names_jumps && !GLUE.contains(&word.to_lowercase().as_str())
        };
        let remarks = words.iter().copied().filter(is_remark).collect();

        // "Snake 1: 34 12" numbers its snakes.
        let has_pair_after_mark = text
            .split_once([':', '=', ')'])
            .is_some_and(|(_, rest)| Words::split(rest).numbers.len() == 2);
        if kinds.len() == 1 && numbers.len() == 3 && has_pair_after_mark {
            numbers.remove(0);
        }
        Self {
            row,
            text,
            numbers,
            words,
            remarks,
            kinds,
            is_counted,
        }
    }

    /// What the line is, or `None` if that is not clear. The first way of reading it that fits
    /// decides.
    pub fn recognise(&self, notes: &mut Notes) -> Option<Item> {
        if let Some(entry) = setting(self.row) {
            return Some(Item::Setting(entry));
        }
        match self.numbers[..] {
            [] => self.without_numbers(notes),
            [number] => self.with_one_number(number),
            _ => self
                .grid_row()
                .or_else(|| self.triple())
                .or_else(|| self.pairs(notes)),
        }
    }

    fn node(&self, text: &str) -> Node {
        Node::text(self.row.line, text)
    }

    fn list(&self, numbers: &[&str]) -> Node {
        Node::list(
            self.row.line,
            numbers.iter().map(|number| self.node(number)).collect(),
        )
    }

    fn kind(&self) -> Option<JumpKind> {
        if let [only] = self.kinds[..] {
            Some(only)
        } else {
            None
        }
    }

    fn begins_with_digit(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// `Snakes:`, `Players`, `-----`, `10x10`, or a remark.
    fn without_numbers(&self, notes: &mut Notes) -> Option<Item> {
        let cells = &self.row.cells;
        if cells.len() > 1 && jump_field(&cells[0]).is_some_and(|(key, _)| key == Key::To) {
            notes.warn(format!(
                "the header on line {} is not understood, so each jump's start is taken to come \
                 first",
                self.row.line
            ));
        }
        Some(match Key::find(self.text, &[Key::Players]) {
            Some(_) => Item::PlayersHeading,
            None if self.words.is_empty() => Item::Rule,
            None if self.remarks.is_empty() => Item::Heading(self.kind()),
            None if self.words.iter().all(|word| sides(word).is_some()) => {
                Item::Setting(Entry::new("size", self.node(self.text)))
            }
            // A pair with a slip in it, such as `34x 12y`.
            None if self.begins_with_digit() && self.words.len() <= 2 => return None,
            None => Item::Words(self.node(self.text)),
        })
    }

    /// `3`, `Snakes 3`, `skip 14`, `start on 1`, or a remark.
    fn with_one_number(&self, number: &str) -> Option<Item> {
        let setting = |node| Some(Item::Setting(Entry::new(self.words.join(" "), node)));
        let names_a_square = mentions(
            self.text,
            &[
                "trap", "mine", "bomb", "miss", "skip", "bonus", "safe", "portal", "penalt",
            ],
        );
        match self.kind() {
            Some(kind) if self.remarks.is_empty() => {
                Some(Item::CountedHeading(kind, self.node(number)))
            }
            Some(_) => None,
            None if self.remarks.is_empty() && self.kinds.is_empty() => {
                Some(Item::Number(self.node(number)))
            }
            None if names_a_square && self.row.line > 1 => setting(self.list(&[number])),
            None if mentions(self.text, &["dice", "start", "begin", "roll", "turn"]) => {
                setting(self.node(number))
            }
            None if self.begins_with_digit() => None,
            None => Some(Item::Words(self.node(self.text))),
        }
    }

    /// `-1 -1 14 -1`
    fn grid_row(&self) -> Option<Item> {
        let is_grid_row =
            self.numbers.contains(&"-1") && self.numbers.len() > 2 && self.words.is_empty();
        is_grid_row.then(|| Item::GridRow(self.list(&self.numbers)))
    }

    /// `10 10 4`
    fn triple(&self) -> Option<Item> {
        let is_triple = self.numbers.len() == 3
            && self.words.is_empty()
            && !self.text.contains(['-', '/', ':']);
        is_triple.then(|| Item::Triple(self.node(&self.numbers.join(" "))))
    }

    /// `34 12`, `snake 34 -> 12 (the long one)` or `6,29 18,57`.
    fn pairs(&self, notes: &mut Notes) -> Option<Item> {
        let pairs = self.numbers.len() / 2;
        let is_backwards =
            self.text.contains(['<', '←']) || self.text.to_lowercase().starts_with("to ");
        // Words after a pair are remarks. Before it they are too only in a cell of their own.
        let may_have_remarks = pairs == 1
            && (self.begins_with_digit() || self.kind().is_some() || self.row.cells.len() > 2);
        let is_clear = self.numbers.len().is_multiple_of(2)
            && self.kinds.len() < 2
            && !is_backwards
            && (self.words.is_empty() || pairs == 1 || self.marks_pairs())
            && (self.remarks.is_empty() || may_have_remarks);
        if !is_clear {
            return None;
        }
        if pairs > 1 && !self.marks_pairs() {
            notes.warn(format!(
                "line {}: the {} numbers are taken as {pairs} jumps, each a start and then an end",
                self.row.line,
                2 * pairs
            ));
        }
        if !self.remarks.is_empty() {
            notes.add(format!(
                "ignored on line {}: {}",
                self.row.line,
                shorten(&self.remarks.join(" "), 40)
            ));
        }
        let node = Node::list(
            self.row.line,
            self.numbers.chunks(2).map(|pair| self.list(pair)).collect(),
        );
        let is_bare =
            pairs == 1 && self.words.is_empty() && !self.text.contains(['-', '→', ':', '=']);
        Some(if is_bare {
            Item::Pair(node)
        } else {
            Item::Jump(node, self.kind())
        })
    }

    /// Whether something shows that a run of numbers is in pairs.
    fn marks_pairs(&self) -> bool {
        let pairs = self.numbers.len() / 2;
        let in_cells: Vec<usize> = self
            .row
            .cells
            .iter()
            .map(|cell| Words::split(cell).numbers.len())
            .collect();
        let has_a_cell_for_each =
            in_cells.len() > 1 && in_cells.iter().all(|&numbers| numbers == 2);
        // In `6,29 18,57` the commas are inside the pairs, so the cells between the first and the
        // last have two numbers each.
        let has_commas_inside =
            in_cells.len() == pairs + 1 && in_cells[1..pairs].iter().all(|&numbers| numbers == 2);
        let has_marks = self.text.matches(['-', '→', ':', '(', '=']).count() >= pairs;
        self.kind().is_some()
            || self.is_counted
            || has_a_cell_for_each
            || has_commas_inside
            || has_marks
    }
}
