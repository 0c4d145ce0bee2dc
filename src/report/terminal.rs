//! Lays out colours, paragraphs and columns for a terminal. The caller strips the colour codes
//! where they are not wanted.

use super::phrases;
use super::table::{Cell, Table, Tone};
use crate::game::{Game, JumpKind};
use crate::text::{plain, shorten};
use anstyle::{AnsiColor, RgbColor, Style};
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

impl Tone {
    pub fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Jump(JumpKind::Snake) => AnsiColor::Red.on_default(),
            Self::Jump(JumpKind::Ladder) => AnsiColor::Blue.on_default(),
            Self::Bars => AnsiColor::Cyan.on_default(),
            Self::Rgb((red, green, blue)) => RgbColor(red, green, blue).on_default(),
        }
    }
}

/// Every text from a user reaches the terminal through here.
pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", plain(text))
}

/// The first lines of every summary.
pub fn heading(game: &Game, method: &str) -> String {
    let board = game.board();
    let name = styled(BOLD, &shorten(&board.name, 60));
    let lines = format!(
        "{name}: {}\n{}; {method}\n",
        phrases::rules(board),
        phrases::layout(board)
    );
    lines + paragraph(phrases::best_play(game)).trim_start()
}

/// Sentences after an empty line, broken into lines that fit a terminal.
pub fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    let lines: String = sentences
        .into_iter()
        .map(|text| textwrap::fill(&plain(&text), 100) + "\n")
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("\n{lines}")
    }
}

/// The table after an empty line.
pub fn columns(table: &Table) -> String {
    // The first column is indented under its title.
    const INDENT: &str = "  ";
    let shown = table.shown();
    let Some((heading, rows)) = shown.split_first() else {
        return String::new();
    };
    let mut widths: Vec<usize> = heading.iter().map(|title| title.text.width()).collect();
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            let indent = if column == 0 { INDENT.len() } else { 0 };
            widths[column] = widths[column].max(indent + cell.text.width());
        }
    }
    let mut line = String::new();
    for (column, title) in heading.iter().enumerate() {
        line += &padded(
            title,
            if column == 0 { BOLD } else { FAINT },
            widths[column],
        );
    }
    let mut text = format!("\n{}\n", line.trim_end());
    widths[0] -= INDENT.len();
    for row in rows {
        let mut line = INDENT.to_owned();
        for (cell, &width) in row.iter().zip(&widths) {
            line += &padded(cell, cell.tone.style(), width);
        }
        text += &format!("{}\n", line.trim_end());
    }
    text
}

/// A cell set to its side of a column, with the gap before the next column.
fn padded(cell: &Cell, style: Style, width: usize) -> String {
    let padding = " ".repeat(width - cell.text.width());
    if cell.text.is_empty() {
        format!("{padding}  ")
    } else if cell.is_left {
        format!("{}{padding}  ", styled(style, &cell.text))
    } else {
        format!("{padding}{}  ", styled(style, &cell.text))
    }
}
