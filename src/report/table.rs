//! Holds a table as a reader sees it, for the terminal and for HTML alike.

use crate::game::JumpKind;
use crate::text::{decimal, plain};

/// What a cell is coloured as.
#[derive(Clone, Copy, Default)]
pub enum Tone {
    #[default]
    Plain,
    Jump(JumpKind),
    Bars,
    Rgb((u8, u8, u8)),
}

#[derive(Clone, Default)]
pub struct Cell {
    /// Control characters in a user's text are spelled out.
    pub text: String,
    pub tone: Tone,
    pub is_left: bool,
}

/// A column's title, and the side to which it is set: words to the left, and figures to the right.
#[derive(Clone, Copy)]
pub enum Column<'t> {
    Left(&'t str),
    Right(&'t str),
}

pub struct Table {
    /// The first row is the heading.
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(columns: &[Column]) -> Self {
        let mut heading = Vec::new();
        for &column in columns {
            let (Column::Left(title) | Column::Right(title)) = column;
            heading.push(Cell {
                text: title.into(),
                tone: Tone::Plain,
                is_left: matches!(column, Column::Left(_)),
            });
        }
        Self {
            rows: vec![heading],
        }
    }

    /// Adds a row. Cells that are not given are empty.
    pub fn row(&mut self, texts: impl IntoIterator<Item = String>) -> &mut Self {
        let mut texts = texts.into_iter();
        let mut row = self.rows[0].clone();
        for cell in &mut row {
            cell.text = plain(&texts.next().unwrap_or_default());
        }
        self.rows.push(row);
        self
    }

    /// Colours a cell of the last row.
    pub fn tone(&mut self, column: usize, tone: Tone) -> &mut Self {
        if let Some(row) = self.rows.last_mut() {
            row[column].tone = tone;
        }
        self
    }

    /// The heading and the rows, less each column that has nothing in it. With no rows, there is no
    /// heading either.
    pub fn shown(&self) -> Vec<Vec<&Cell>> {
        let mut used = Vec::from_iter(0..self.rows[0].len());
        used.retain(|&column| {
            self.rows[1..]
                .iter()
                .any(|row| !row[column].text.is_empty())
        });
        if used.is_empty() {
            return Vec::new();
        }
        self.rows
            .iter()
            .map(|row| used.iter().map(|&at| &row[at]).collect())
            .collect()
    }
}

pub fn or_dash(figure: Option<String>) -> String {
    figure.unwrap_or("–".into())
}

/// A figure to the given number of places, or a dash if there is none.
pub fn decimal_or_dash(figure: Option<f64>, places: usize) -> String {
    or_dash(figure.map(|figure| decimal(figure, places)))
}

/// A cell of a column that only some tables need. An empty column is not shown.
pub fn cell_if(is_needed: bool, text: String) -> String {
    if is_needed { text } else { String::new() }
}

/// A bar of up to `width` characters, in eighths.
pub fn bar(part: f64, whole: f64, width: usize) -> String {
    let eighths = (part / whole * width as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// How many of the best, and of the worst, stand for a long list.
pub const FEW: usize = 5;
