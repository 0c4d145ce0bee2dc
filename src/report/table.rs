//! A table as a reader sees it, for the terminal and for HTML alike.

use crate::game::JumpKind;
use crate::text::plain;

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
    /// Fit to show, whatever a user put in it.
    pub text: String,
    pub tone: Tone,
    /// Words are set to the left, and figures to the right.
    pub is_left: bool,
}

/// A column's title, and the side to which it is set: words to the left, and figures to the right.
#[derive(Clone, Copy)]
pub enum Column<'t> {
    Left(&'t str),
    Right(&'t str),
}

pub struct Table {
    /// The first is the heading.
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(columns: &[Column]) -> Self {
        let title = |column: &Column| {
            let (Column::Left(title) | Column::Right(title)) = *column;
            Cell {
                text: title.into(),
                tone: Tone::Plain,
                is_left: matches!(column, Column::Left(_)),
            }
        };
        Self {
            rows: vec![columns.iter().map(title).collect()],
        }
    }

    pub fn row(&mut self, texts: impl IntoIterator<Item = String>) -> &mut Self {
        let texts = texts.into_iter().chain(std::iter::repeat(String::new()));
        self.rows.push(
            self.rows[0]
                .iter()
                .zip(texts)
                .map(|(title, text)| Cell {
                    text: plain(&text),
                    ..*title
                })
                .collect(),
        );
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
        let is_used = |column: &usize| {
            self.rows[1..]
                .iter()
                .any(|row| !row[*column].text.is_empty())
        };
        let used: Vec<_> = (0..self.rows[0].len()).filter(is_used).collect();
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

/// A bar of up to `width` characters, in eighths.
pub fn bar(part: f64, whole: f64, width: usize) -> String {
    let eighths = (part / whole * width as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// How many of the best, and of the worst, stand for a long list.
pub const FEW: usize = 5;
