//! Works out where the squares are in a picture: in zig-zag from the bottom left, with 0 below 1.

use super::svg::at;
use crate::game::{Board, Shift, Special};
use maud::{Markup, html};

pub const SQUARE: f64 = 60.0;
pub const MARGIN: f64 = 8.0;
pub const INK: &str = "#22282d";
pub const LIGHT: &str = "#fffaf0";
/// The largest type in which a square's number leaves room for words below it.
pub const LARGEST_NUMBERS: f64 = 19.0;
/// With more squares than this, a report numbers only the first of each row; the rest would be too
/// small to read.
const MOST_NUMBERS: u32 = 900;

#[derive(Clone, Copy)]
pub struct Grid<'b>(pub &'b Board);

impl Grid<'_> {
    pub fn rows(self) -> u32 {
        self.0.size.div_ceil(self.0.columns())
    }

    /// Square 0 is drawn only where a token begins there or is sent there.
    pub fn first_square(self) -> u32 {
        let board = self.0;
        let mut squares = board
            .openings()
            .chain([board.rules.start])
            .chain(board.snakes.iter().map(|snake| snake.to));
        let sends_to_0 = |special: &Special| {
            [special.shift, special.otherwise.shift]
                .contains(&Some(Shift::By(-(special.at as i32))))
        };
        if squares.any(|square| square == 0) || board.special.iter().any(sends_to_0) {
            0
        } else {
            1
        }
    }

    pub fn size(self) -> (f64, f64) {
        let columns = self.0.columns().min(self.0.size);
        let rows = self.rows() + 1 - self.first_square();
        (
            f64::from(columns) * SQUARE + 2.0 * MARGIN,
            f64::from(rows) * SQUARE + 2.0 * MARGIN,
        )
    }

    /// A square's column, and its row from the top.
    pub fn place(self, square: u32) -> (f64, f64) {
        let (column, row) = self.0.cell(square);
        (column, f64::from(self.rows()) - 1.0 - row.floor())
    }

    /// A point in a square, measured from its top left.
    pub fn point(self, square: u32, across: f64, down: f64) -> (f64, f64) {
        let (column, row) = self.place(square);
        (
            at(MARGIN + column * SQUARE + across),
            at(MARGIN + row * SQUARE + down),
        )
    }

    /// Neighbouring squares in one row, as one rectangle of a path.
    pub fn rectangle(self, first: u32, last: u32) -> String {
        let (x, y) = self.point(first, 0.0, 0.0);
        let (other, _) = self.point(last, 0.0, 0.0);
        let left = x.min(other);
        let width = (x - other).abs() + SQUARE;
        format!("M{left} {y}h{width}v{SQUARE}H{left}Z")
    }

    /// The first and last square of each row.
    pub fn row_ends(self) -> impl Iterator<Item = (u32, u32)> {
        let size = self.0.size;
        let columns = self.0.columns();
        (1..=size)
            .step_by(columns as usize)
            .map(move |first| (first, size.min(first + columns - 1)))
    }

    pub fn outline(self) -> String {
        let mut outline = String::new();
        if self.first_square() == 0 {
            outline += &self.rectangle(0, 0);
        }
        for (first, last) in self.row_ends() {
            outline += &self.rectangle(first, last);
        }
        outline
    }

    /// The squares' numbers. A large board gets only some, unless `every` one is asked for.
    pub fn numbers(self, every: bool) -> Markup {
        let board = self.0;
        let every = every || self.0.size <= MOST_NUMBERS;
        let is_numbered = |square: &u32| {
            every || (square - 1).is_multiple_of(board.columns()) || *square == board.goal()
        };
        html! {
            @for square in (1..=board.size).filter(is_numbered) {
                @let (x, y) = self.point(square, 4.0, 18.0);
                text x=(x) y=(y) { (square) }
            }
        }
    }
}
