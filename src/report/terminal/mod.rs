//! Summaries for a terminal. They hold colour codes, which the caller strips where colour is not wanted.

pub mod comparison;
pub mod story;
pub mod studies;
pub mod summary;

use super::words;
use crate::game::{Board, Player};
use crate::text::{plain, shorten};
use anstyle::{RgbColor, Style};
use unicode_width::UnicodeWidthStr;

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const SNAKE: Style = anstyle::AnsiColor::Red.on_default();
const LADDER: Style = anstyle::AnsiColor::Blue.on_default();
const BARS: Style = anstyle::AnsiColor::Cyan.on_default();

/// Every text from a user reaches the terminal through here.
fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", plain(text))
}

fn or_dash(figure: Option<String>) -> String {
    figure.unwrap_or("–".into())
}

fn player_style(player: &Player, seat: usize) -> Style {
    let (red, green, blue) = super::palette::of_player(player, seat);
    RgbColor(red, green, blue).on_default()
}

/// The first two lines of every summary.
pub fn heading(board: &Board, method: &str) -> String {
    format!(
        "{}: {}\n{}; {method}\n",
        styled(BOLD, &shorten(&board.name, 60)),
        words::rules(board),
        words::layout(board)
    )
}

/// Sentences, broken into lines that fit a terminal.
fn paragraph(text: &str) -> String {
    let (mut lines, mut width) = (String::new(), 0);
    for word in plain(text).split(' ') {
        if width > 0 {
            let fits = width + word.width() < 100;
            lines.push(if fits { ' ' } else { '\n' });
            width = if fits { width + 1 } else { 0 };
        }
        lines += word;
        width += word.width();
    }
    lines + "\n"
}

/// A bar of up to `width` characters, in eighths.
fn bar(part: f64, whole: f64, width: usize) -> String {
    let eighths = (part / whole * width as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Columns under a heading. A column with nothing in it is left out.
struct Table {
    /// Whether each column is set to the left.
    left: Vec<bool>,
    rows: Vec<Vec<(Style, String)>>,
}

impl Table {
    /// A title that begins with `<` is of a column of text; the others are of figures.
    fn new(titles: &[&str]) -> Self {
        let heading = titles
            .iter()
            .enumerate()
            .map(|(index, title)| (if index == 0 { BOLD } else { FAINT }, title.trim_start_matches('<').to_owned()));
        Self { left: titles.iter().map(|title| title.starts_with('<')).collect(), rows: vec![heading.collect()] }
    }

    fn row(&mut self, cells: impl IntoIterator<Item = String>) -> &mut Self {
        let mut cells: Vec<_> = cells.into_iter().map(|cell| (Style::new(), plain(&cell))).collect();
        cells.resize(self.left.len(), Default::default());
        cells[0].1.insert_str(0, "  ");
        self.rows.push(cells);
        self
    }

    /// Colours a cell of the last row.
    fn style(&mut self, column: usize, style: Style) -> &mut Self {
        self.rows.last_mut().into_iter().for_each(|row| row[column].0 = style);
        self
    }

    fn render(&self) -> String {
        let used = (0..self.left.len()).filter(|&column| self.rows[1..].iter().any(|row| !row[column].1.is_empty()));
        let widths: Vec<_> =
            used.map(|column| (column, self.rows.iter().map(|row| row[column].1.width()).max().unwrap_or(0))).collect();
        let line = |row: &Vec<(Style, String)>| {
            let cells = widths.iter().map(|&(column, width)| {
                let ((style, text), gap) = (&row[column], " ".repeat(width - row[column].1.width()));
                let text = if text.is_empty() { String::new() } else { styled(*style, text) };
                if self.left[column] { text + &gap } else { gap + &text }
            });
            crate::text::join(cells, "  ").trim_end().to_owned() + "\n"
        };
        format!("\n{}", self.rows.iter().map(line).collect::<String>())
    }
}
