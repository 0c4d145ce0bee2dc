//! The board's size, from whatever says it: a size, rows and columns, a grid or a list of tiles.

use super::Importer;
use super::find::Found;
use super::synonyms::{Key, Scope};
use crate::error::Problem;
use crate::input::tree::{Entry, Node};
use crate::input::values::{self, needs_running, number, text};
use crate::text::mentions;

const USUAL_SIZE: u32 = 100;

/// Whether a width, a height or a pair of them is too large for a board, and so is a window's.
pub fn is_in_pixels(entry: &Entry) -> bool {
    let is_large = |node: &Node| number::<u32>(node, "").is_ok_and(|length| length >= 200);
    match entry.node.as_list() {
        Some(sides) => sides.len() == 2 && sides.iter().all(is_large),
        None => mentions(&entry.key, &["width", "height"]) && is_large(&entry.node),
    }
}

/// Whether jumps up to `highest` show that this number is the side of a square board. A jump just
/// past a small board is only a slip.
fn is_a_side(side: u32, highest: u32) -> bool {
    let is_far_past =
        side <= 100 && (highest > side * side / 2 || (side <= 20 && highest > 2 * side));
    is_far_past && highest > side && highest <= side * side
}

impl Importer {
    /// Writes the size and the columns, and returns the size.
    pub(super) fn settle_size(&mut self, found: &Found) -> u32 {
        self.try_settle_size(found).unwrap_or_else(|problem| {
            self.fault(problem, 1);
            USUAL_SIZE
        })
    }

    fn try_settle_size(&mut self, found: &Found) -> Result<u32, Problem> {
        let read = |key: Key| {
            let Some(entry) = found.get(&key) else {
                return Ok(None);
            };
            number::<u32>(&entry.node, key.name())
                .map(Some)
                .map_err(|problem| problem.at(entry.line))
        };
        let stated = found.get(&Key::Size);
        let mut size = None;
        let mut columns = read(Key::Columns)?;
        if let Some(entry) = stated {
            let (squares, own_columns) = text(&entry.node, "size")
                .and_then(values::size)
                .map_err(|problem| problem.at(entry.line))?;
            size = Some(squares);
            columns = columns.or(own_columns);
        }
        let shape = self.grid_shape.or(read(Key::Rows)?.zip(columns));
        let highest = self
            .jumps
            .iter()
            .map(|jump| jump.from.max(jump.to))
            .max()
            .unwrap_or(0);

        match (stated.zip(size), shape) {
            (stated, Some((rows, across))) => {
                columns = Some(across);
                size = Some(size_of_shape(stated, rows, across)?);
            }
            (Some((entry, side)), None) if !self.is_toml && is_a_side(side, highest) => {
                self.note(format!("{} {side} taken as {side} × {side}", entry.key));
                size = Some(side * side);
                columns = Some(side);
            }
            (Some(_), None) => {}
            (None, None) => size = self.tile_span.map(|(_, last)| last),
        }

        let line_of = |key| found.get(&key).map(|entry| entry.line);
        let line = line_of(Key::Size).or(line_of(Key::Rows)).unwrap_or(1);
        if let Some(columns) = columns {
            self.settings.push(Entry::new(
                "columns",
                Node::text(line_of(Key::Columns).unwrap_or(line), columns),
            ));
        }
        if let (Some(rows), None) = (found.get(&Key::Rows), shape) {
            self.unknown(rows, Scope::Board);
        }
        let Some(size) = size else {
            self.assume_size(highest)?;
            return Ok(USUAL_SIZE);
        };
        if self.tile_span == Some((0, size.wrapping_sub(1))) {
            let last = size - 1;
            let numbered = format!("the tiles are numbered from 0 to {last}");
            self.warn(
                line,
                format!("{numbered}, but the last square is taken to be {size}"),
            );
        }
        self.settings
            .push(Entry::new("size", Node::text(line, size)));
        Ok(size)
    }

    /// Looks among what was left out for anything that could have been the size.
    fn assume_size(&mut self, highest: u32) -> Result<(), Problem> {
        if let Some(code) = self.findings.size_code.first() {
            return Err(needs_running(&code.shown()).at(code.line));
        }
        self.findings.notes.size_is_assumed = !self.is_toml;
        let fits =
            |size: u32| size != USUAL_SIZE && (highest..highest.saturating_mul(2)).contains(&size);
        for (number, words) in std::mem::take(&mut self.findings.stray_numbers) {
            if fits(number) || fits(number.saturating_mul(number)) {
                self.warn(
                    words.line,
                    format!(
                        "`{}` is left out, but could be the size; if it is, call it size",
                        words.shown()
                    ),
                );
            }
        }
        Ok(())
    }
}

/// A size that is stated beside rows and columns may leave the last row short, or be the side of a
/// square board.
fn size_of_shape(stated: Option<(&&Entry, u32)>, rows: u32, columns: u32) -> Result<u32, Problem> {
    match stated {
        Some((_, size)) if size.div_ceil(columns.max(1)) == rows => Ok(size),
        Some((entry, size)) if (size, size) != (rows, columns) => {
            let cause = format!(
                "{} is {size}, but the board is {rows} × {columns}",
                entry.key
            );
            Err(Problem::new(cause, "keep one of the two").at(entry.line))
        }
        _ => Ok(rows.saturating_mul(columns)),
    }
}
