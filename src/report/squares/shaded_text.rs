//! Draws the board shaded with characters, so that it reads without colour.

use crate::game::Board;
use crate::report::heat::{Heat, shade};
use crate::report::table::Tone;
use crate::report::terminal::{BOLD, FAINT, styled};
use std::ops::Range;

const SHADES: [&str; 5] = ["·", "░", "▒", "▓", "█"];

pub fn render(board: &Board, heat: &Heat) -> String {
    let map = Map {
        board,
        heat,
        edges: heat.edges(SHADES.len()),
        columns: board.columns().min(board.size),
        rows: board.size.div_ceil(board.columns()),
    };
    // On a large board, one mark stands for a block of squares.
    let (across, up) = (map.columns.div_ceil(40), map.rows.div_ceil(25));
    let lines = if map.columns <= 12 && map.rows <= 20 {
        map.with_values()
    } else {
        map.in_blocks(across, up)
    };
    let mut text = format!("\n{}\n", styled(BOLD, &heat.title));
    for line in lines.iter().rev() {
        text += &format!("  {}\n", line.trim_end());
    }
    text += "  · least";
    for (&edge, shade) in map.edges.iter().zip(&SHADES[1..]) {
        text += &format!("  {shade} from {}", heat.edge(edge));
    }
    if across * up > 1 {
        text += &format!("; each mark is the mean of {across} × {up} squares");
    }
    text + "\n"
}

struct Map<'a> {
    board: &'a Board,
    heat: &'a Heat,
    edges: Vec<f64>,
    columns: u32,
    rows: u32,
}

impl Map<'_> {
    fn value(&self, square: u32) -> Option<f64> {
        self.heat.values[square as usize]
    }

    fn mark(&self, value: Option<f64>) -> &'static str {
        value.map_or("x", |value| SHADES[shade(&self.edges, value)])
    }

    /// A line for each row from the bottom, with each square's number, mark and value.
    fn with_values(&self) -> Vec<String> {
        let digits = self.board.size.to_string().len();
        let widths = (1..=self.board.size).map(|square| self.heat.short(self.value(square)).len());
        let width = widths.max().unwrap_or(0);
        let mut lines = vec![String::new(); self.rows as usize];
        for (row, line) in (0..).zip(&mut lines) {
            for column in 0..self.columns {
                let Some(square) = self.board.square_at(column, row) else {
                    *line += &" ".repeat(digits + width + 2);
                    continue;
                };
                let value = self.value(square);
                *line += &styled(FAINT, &format!("{square:>digits$}"));
                *line += &styled(Tone::Bars.style(), self.mark(value));
                *line += &format!("{:<width$} ", self.heat.short(value));
            }
        }
        lines
    }

    /// Lines from the bottom, with a pair of characters for each block of squares.
    fn in_blocks(&self, across: u32, up: u32) -> Vec<String> {
        let mut lines = Vec::new();
        for row in (0..self.rows).step_by(up as usize) {
            let mut marks = String::new();
            for column in (0..self.columns).step_by(across as usize) {
                marks += &self.block(column..column + across, row..row + up).repeat(2);
            }
            let number = styled(FAINT, &format!("{:>5}", row * self.columns + 1));
            lines.push(format!("{number} {}", styled(Tone::Bars.style(), &marks)));
        }
        lines
    }

    /// The mark of the mean of some squares, leaving out traps.
    fn block(&self, columns: Range<u32>, rows: Range<u32>) -> &'static str {
        let mut squares = Vec::new();
        for row in rows {
            squares.extend(
                columns
                    .clone()
                    .filter_map(|column| self.board.square_at(column, row)),
            );
        }
        let values = Vec::from_iter(squares.iter().filter_map(|&square| self.value(square)));
        if squares.is_empty() {
            " "
        } else if values.is_empty() {
            self.mark(None)
        } else {
            self.mark(Some(values.iter().sum::<f64>() / values.len() as f64))
        }
    }
}
