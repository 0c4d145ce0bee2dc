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

pub struct Table {
    /// The first is the heading.
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A title that begins with `<` is of a column of words; the others are of figures.
    pub fn new(titles: &[&str]) -> Self {
        let heading = titles.iter().map(|title| Cell {
            text: title.trim_start_matches('<').into(),
            tone: Tone::Plain,
            is_left: title.starts_with('<'),
        });
        Self {
            rows: vec![heading.collect()],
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
        let used = Vec::from_iter((0..self.rows[0].len()).filter(is_used));
        self.rows
            .iter()
            .filter(|_| !used.is_empty())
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
