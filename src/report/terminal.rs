//! Colours, paragraphs and columns for a terminal. The caller strips the colour codes where they
//! are not wanted.

use super::phrases;
use super::table::{Cell, Table, Tone};
use crate::game::{Board, JumpKind};
use crate::text::{join, plain, shorten};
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

/// The first two lines of every summary.
pub fn heading(board: &Board, method: &str) -> String {
    let name = styled(BOLD, &shorten(&board.name, 60));
    format!(
        "{name}: {}\n{}; {method}\n",
        phrases::rules(board),
        phrases::layout(board)
    )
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
    let rows = table.shown();
    let Some(heading) = rows.first() else {
        return String::new();
    };
    // The first column is indented under its title.
    let indent = |row: usize, column: usize| if row > 0 && column == 0 { "  " } else { "" };
    let width = |column| {
        (0..rows.len())
            .map(|row| indent(row, column).len() + rows[row][column].text.width())
            .max()
    };
    let widths: Vec<_> = (0..heading.len()).filter_map(width).collect();
    let cell = |row: usize, column: usize, cell: &Cell| {
        let style = if row > 0 {
            cell.tone.style()
        } else if column == 0 {
            BOLD
        } else {
            FAINT
        };
        let text = if cell.text.is_empty() {
            String::new()
        } else {
            styled(style, &cell.text)
        };
        let indent = indent(row, column);
        let gap = widths[column] - cell.text.width();
        if cell.is_left {
            format!("{indent}{text}{:1$}", "", gap - indent.len())
        } else {
            " ".repeat(gap) + &text
        }
    };
    let line = |(row, cells): (usize, &Vec<&Cell>)| {
        join(
            cells
                .iter()
                .enumerate()
                .map(|(column, it)| cell(row, column, it)),
            "  ",
        )
        .trim_end()
        .to_owned()
            + "\n"
    };
    format!(
        "\n{}",
        rows.iter().enumerate().map(line).collect::<String>()
    )
}
