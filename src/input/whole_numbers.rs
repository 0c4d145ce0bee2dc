//! Builds a board from the whole numbers of any text, in a shape that the user names. Nothing is
//! guessed.

use super::draft::{Draft, Origin};
use super::line_index::LineIndex;
use crate::error::Problem;
use crate::game::Jump;
use crate::numbers::whole;
use crate::read_as::ReadAs;
use crate::text::{count, first_few, shorten};
use std::collections::HashSet;

/// What programming languages put after a number to give its type, as in `14u8` and `14L`.
const TYPE_SUFFIXES: &[&str] = &[
    "", "l", "ll", "u", "ul", "f", "n", "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32",
    "i64", "isize",
];

/// Word processors turn a minus into a dash.
const MINUS_SIGNS: [char; 5] = ['-', '−', '–', '—', '‑'];

/// A number in a text.
struct Number<'t> {
    digits: &'t str,
    /// All that stands between the number before and this one.
    gap: &'t str,
    line: usize,
}

impl Number<'_> {
    fn value(&self) -> Result<u32, Problem> {
        whole(self.digits, "a square").map_err(|problem| problem.at(self.line))
    }

    /// Whether only commas and spaces part it from the number before, with a comma before any end
    /// of a line.
    fn continues_a_list(&self) -> bool {
        let has_only_separators = self.gap.chars().all(|c| c == ',' || c.is_whitespace());
        let first_line = self.gap.split_once('\n').map(|(first, _)| first.trim_end());
        has_only_separators && first_line.is_none_or(|rest| rest.ends_with(','))
    }
}

/// What a text holds, for this way of reading it.
#[derive(Default)]
struct Scan<'t> {
    numbers: Vec<Number<'t>>,
    /// The names with digits in them, such as `u8` and `L2`. Those digits are not numbers.
    names: Vec<&'t str>,
}

fn scan(text: &str) -> Scan<'_> {
    let lines = LineIndex::new(text);
    let mut found = Scan::default();
    let mut gap_start = 0;
    let mut end = 0;
    while let Some(skipped) = text[end..].find(is_in_word) {
        let start = end + skipped;
        let digits_end = start + number_length(&text[start..]);
        end = digits_end + leading(&text[digits_end..], is_in_word);
        let suffix = text[digits_end..end].trim_start_matches('_').to_lowercase();
        if digits_end > start && TYPE_SUFFIXES.contains(&suffix.as_str()) {
            found.numbers.push(Number {
                digits: &text[start..digits_end],
                gap: &text[gap_start..start],
                line: lines.line(start),
            });
            gap_start = end;
        } else if text[start..end].contains(is_digit) {
            found.names.push(&text[start..end]);
        }
    }
    found
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The bytes at the start of a text whose characters all pass the test.
fn leading(text: &str, test: fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(test).len()
}

/// The bytes of the digits that a text begins with, and of any decimals after them.
fn number_length(text: &str) -> usize {
    let units = leading(text, is_digit);
    match text[units..].strip_prefix('.') {
        Some(rest) if units > 0 && rest.starts_with(is_digit) => {
            units + 1 + leading(rest, is_digit)
        }
        _ => units,
    }
}

fn lists<'n, 't>(numbers: &'n [Number<'t>]) -> Vec<&'n [Number<'t>]> {
    numbers
        .chunk_by(|_, next| next.continues_a_list())
        .collect()
}

impl ReadAs {
    /// The shape to offer for a text that could not be read in any other way, if it has numbers.
    pub(super) fn likeliest_for(text: &str) -> Option<Self> {
        let numbers = scan(text).numbers;
        if numbers.len() < 2 {
            return None;
        }
        let zeros = numbers.iter().filter(|number| number.digits == "0").count();
        let mut lists = lists(&numbers);
        lists.retain(|list| list.len() > 2);
        if zeros >= 4 && 2 * zeros >= numbers.len() {
            Some(Self::Shifts)
        } else if matches!(lists[..], [starts, ends, ..] if starts.len() == ends.len()) {
            Some(Self::Lists)
        } else {
            Some(Self::Pairs)
        }
    }
}

impl Draft {
    pub(super) fn read_numbers(&mut self, text: &str, shape: ReadAs) -> Result<(), Problem> {
        let Scan { numbers, mut names } = scan(text);
        if numbers.is_empty() {
            return Err(Problem::new(
                "there are no whole numbers in this file",
                "give the lines that list the snakes and ladders",
            ));
        }
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(*name));
        if let Some(names) = first_few(names.iter().map(|name| shorten(name, 20))) {
            self.notes.warn(format!(
                "the digits in these names are not read as numbers: {names}"
            ));
        }
        self.notes.size_is_assumed = shape != ReadAs::Shifts;
        match shape {
            ReadAs::Pairs => self.read_pairs(&numbers),
            ReadAs::Lists => self.read_lists(&numbers),
            ReadAs::Shifts => self.read_shifts(&numbers),
        }
    }

    fn add_numbered_jump(&mut self, from: u32, to: u32, line: usize) {
        let jump = Jump::new(from, to);
        let kind = jump.kind();
        self.add_jump(jump, kind, Origin::Line(line));
    }

    fn read_pairs(&mut self, numbers: &[Number]) -> Result<(), Problem> {
        let (pairs, odd_one) = numbers.as_chunks();
        if let [last] = odd_one {
            let cause = format!(
                "it has {}, and pairs need an even count",
                count(numbers.len() as u64, "number")
            );
            let remedy = "keep only the lines with the snakes and ladders, and give the size apart";
            return Err(Problem::new(cause, remedy).at(last.line));
        }
        for [from, to] in pairs {
            self.add_numbered_jump(from.value()?, to.value()?, from.line);
        }
        Ok(())
    }

    fn read_lists(&mut self, numbers: &[Number]) -> Result<(), Problem> {
        for both in lists(numbers).chunks(2) {
            let starts = both[0];
            let ends = both.get(1).copied().unwrap_or_default();
            if starts.len() != ends.len() {
                let cause = format!(
                    "a list of {} is followed by {}",
                    count(starts.len() as u64, "start"),
                    count(ends.len() as u64, "end")
                );
                let remedy = "give an end for each start, and end a line with a comma where its \
                 list goes on";
                return Err(Problem::new(cause, remedy).at(starts[0].line));
            }
            for (from, to) in starts.iter().zip(ends) {
                self.add_numbered_jump(from.value()?, to.value()?, from.line);
            }
        }
        Ok(())
    }

    fn read_shifts(&mut self, numbers: &[Number]) -> Result<(), Problem> {
        self.board.size = numbers.len() as u32;
        for (index, number) in numbers.iter().enumerate() {
            if index > 0 && is_arithmetic(number.gap) {
                let written = format!(
                    "{}{}{}",
                    numbers[index - 1].digits,
                    number.gap,
                    number.digits
                );
                let cause = format!(
                    "`{}` is a subtraction or a sum, and not a shift",
                    shorten(&written, 40)
                );
                return Err(Problem::new(
                    cause,
                    "write how far the token moves, such as 37 or -11",
                )
                .at(number.line));
            }
            let square = index as u32 + 1;
            let distance = number.value()?;
            let end = if number.gap.ends_with(MINUS_SIGNS) {
                square.checked_sub(distance)
            } else {
                square.checked_add(distance)
            };
            let Some(end) = end else {
                let cause = format!(
                    "square {square} moves a token {distance} squares, which is off the board"
                );
                return Err(Problem::new(
                    cause,
                    "give one shift for each square, beginning with square 1",
                )
                .at(number.line));
            };
            if distance > 0 {
                self.add_numbered_jump(square, end, number.line);
            }
        }
        Ok(())
    }
}

/// Whether the gap between two numbers is an operator, as in `38-1` and `38 - 1`. In `0 -5` it is a
/// sign, and at the start of a line a dash is a bullet.
fn is_arithmetic(gap: &str) -> bool {
    let is_sign = gap.starts_with(char::is_whitespace) && !gap.ends_with(char::is_whitespace);
    let is_operator = gap
        .trim()
        .parse()
        .is_ok_and(|c: char| c == '+' || MINUS_SIGNS.contains(&c));
    is_operator && !is_sign && !gap.contains('\n')
}
