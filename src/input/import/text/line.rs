//! Works out what a line of text is when it is not a row of a table.

use super::item::Item;
use super::setting::{self, joined, sides};
use crate::game::JumpKind;
use crate::input::import::synonyms::{board_key, kind_of, names_jumps};
use crate::input::notes::Notes;
use crate::input::rows::Row;
use crate::input::tree::{Entry, Node};
use crate::numbers::{Words, digit_runs, is_number};
use crate::text::shorten;

/// Words that add nothing to a jump or a count.
const GLUE: &[&str] = &["from", "to", "at", "of", "number", "and"];

/// What the row is, or `None` if that is not clear. `above` is the line before it.
pub fn read(row: &Row, above: Option<&Item>, notes: &mut Notes) -> Option<Item> {
    if let Some(entry) = setting::read(row) {
        return Some(Item::Setting(entry));
    }
    let text = joined(row);
    let line = Line::new(row, &text);
    match line.numbers[..] {
        [] => line.without_numbers(),
        [number] => line.with_one_number(number),
        _ => line.with_several_numbers(above, notes),
    }
}

struct Line<'r> {
    row: &'r Row,
    text: &'r str,
    numbers: Vec<&'r str>,
    words: Vec<&'r str>,
    /// The words that are neither in [`GLUE`] nor a name for jumps.
    remarks: Vec<&'r str>,
    /// The kinds of jump that it names.
    kinds: Vec<JumpKind>,
}

impl<'r> Line<'r> {
    /// `text` is the row, [`joined`].
    fn new(row: &'r Row, text: &'r str) -> Self {
        let Words { mut numbers, words } = Words::split(text);
        // Cells keep a decimal comma, as in `34,0;12,0`, inside its number.
        let filled = row
            .cells
            .iter()
            .map(String::as_str)
            .filter(|cell| !cell.is_empty());
        if row.cells.len() > 1 && filled.clone().all(is_number) {
            numbers = filled.collect();
        }

        let mut kinds = Vec::new();
        let mut remarks = Vec::new();
        for (index, &word) in words.iter().enumerate() {
            // A single letter is a tag only as the first word.
            let may_be_a_tag = index == 0 || word.len() > 1;
            if may_be_a_tag && let Some(kind) = kind_of(word) {
                if !kinds.contains(&kind) {
                    kinds.push(kind);
                }
            } else if !(may_be_a_tag && names_jumps(word) || is_glue(word)) {
                remarks.push(word);
            }
        }

        // "Snake 1: 34 12" numbers its snakes.
        if kinds.len() == 1
            && numbers.len() == 3
            && let Some((_, after_mark)) = text.split_once([':', '=', ')'])
            && Words::split(after_mark).numbers.len() == 2
        {
            numbers.remove(0);
        }
        Self {
            row,
            text,
            numbers,
            words,
            remarks,
            kinds,
        }
    }

    fn node(&self, text: &str) -> Node {
        Node::text(self.row.line, text)
    }

    fn kind(&self) -> Option<JumpKind> {
        match self.kinds[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Reads `Snakes:`, `Players`, `-----`, `10x10`, or a remark.
    fn without_numbers(&self) -> Option<Item> {
        if board_key(self.text) == Some("players") {
            Some(Item::PlayersHeading)
        } else if self.words.is_empty() {
            Some(Item::Divider)
        } else if self.remarks.is_empty() {
            Some(Item::Heading(self.kind()))
        } else if sides(self.text).is_some() {
            Some(Item::Setting(Entry::new("size", self.node(self.text))))
        } else {
            self.remark()
        }
    }

    /// Reads `3`, `Snakes 3`, or a remark.
    fn with_one_number(&self, number: &str) -> Option<Item> {
        match (&self.kinds[..], &self.remarks[..]) {
            ([], []) => Some(Item::Number(self.node(number))),
            ([kind], []) => Some(Item::CountedHeading(*kind, self.node(number))),
            ([_], _) => None,
            _ => self.remark(),
        }
    }

    /// The line as words, unless it could be a mistyped jump, such as `34x 12` or `L2-9`.
    fn remark(&self) -> Option<Item> {
        if self.text.starts_with(|c: char| c.is_ascii_digit()) || digit_runs(self.text).len() > 1 {
            return None;
        }
        Some(Item::Words(self.node(self.text)))
    }

    /// Reads a row of a grid, three bare numbers, or jumps.
    fn with_several_numbers(&self, above: Option<&Item>, notes: &mut Notes) -> Option<Item> {
        if self.words.is_empty() && self.numbers.len() > 2 {
            if self.numbers.contains(&"-1") {
                return Some(Item::GridRow(Node::texts(self.row.line, &self.numbers)));
            }
            // Dashes, slashes and colons make three numbers a date or a time.
            if self.numbers.len() == 3 && !self.text.contains(['-', '/', ':']) {
                return Some(Item::Triple(self.node(&self.numbers.join(" "))));
            }
        }
        self.jumps(above, notes)
    }

    /// Reads `34 12`, `snake 34 -> 12 (the long one)` or `6,29 18,57`.
    fn jumps(&self, above: Option<&Item>, notes: &mut Notes) -> Option<Item> {
        if !self.is_clearly_jumps() {
            return None;
        }
        let line = self.row.line;
        let pairs = self.numbers.len() / 2;
        let is_announced = matches!(
            above,
            Some(Item::Number(_) | Item::CountedHeading(..) | Item::Heading(Some(_)))
        );
        if pairs > 1 && !is_announced && !self.marks_pairs() {
            notes.warn(format!(
                "line {line}: the {} numbers are taken as {pairs} jumps, each a start and then an \
                 end",
                2 * pairs
            ));
        }
        if !self.remarks.is_empty() {
            let remarks = shorten(&self.remarks.join(" "), 40);
            notes.add(format!("ignored on line {line}: {remarks}"));
        }
        let each_pair = self.numbers.chunks(2).map(|pair| Node::texts(line, pair));
        let node = Node::list(line, each_pair.collect());
        if pairs == 1 && self.words.is_empty() && !self.text.contains(['-', '→', ':', '=']) {
            Some(Item::Pair(node))
        } else {
            Some(Item::Jump(node, self.kind()))
        }
    }

    fn is_clearly_jumps(&self) -> bool {
        let is_backwards =
            self.text.contains(['<', '←']) || self.text.to_lowercase().starts_with("to ");
        let has_a_distance = self.text.contains(" +");
        if self.numbers.len() % 2 == 1 || self.kinds.len() > 1 || is_backwards || has_a_distance {
            return false;
        }
        // A remark may follow one pair. Before its end, a word could change what the numbers mean,
        // as in `snake 34 length 12`.
        let after_digits = self.text.rsplit(|c: char| c.is_ascii_digit()).next();
        let last_words = Words::split(after_digits.unwrap_or_default()).words;
        let remarks_follow = self.remarks.iter().all(|word| last_words.contains(word));
        self.remarks.is_empty() || (self.numbers.len() == 2 && remarks_follow)
    }

    /// Whether a tag, the cells or the punctuation show that a run of numbers is in pairs.
    fn marks_pairs(&self) -> bool {
        let pairs = self.numbers.len() / 2;
        let cells = &self.row.cells;
        let has_a_cell_for_each = cells.len() > 1 && each_has_two_numbers(cells);
        // In `6,29 18,57` the commas are inside the pairs, so the inner cells have two numbers each.
        let has_commas_inside = cells.len() == pairs + 1 && each_has_two_numbers(&cells[1..pairs]);
        let has_marks = self.text.matches(['-', '→', ':', '(', '=']).count() >= pairs;
        self.kind().is_some() || has_a_cell_for_each || has_commas_inside || has_marks
    }
}

fn is_glue(word: &str) -> bool {
    GLUE.contains(&word.to_lowercase().as_str())
}

fn each_has_two_numbers(cells: &[String]) -> bool {
    cells
        .iter()
        .all(|cell| Words::split(cell).numbers.len() == 2)
}
