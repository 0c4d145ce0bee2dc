//! The report of boards side by side.

mod pictures;
mod ranking;
mod rows;
mod tables;
mod words;

pub use words::answer;

use super::file::File;
use super::json::{Rows, study};
use super::page::{Page, tables};
use super::phrases;
use super::terminal::{BOLD, columns, paragraph, styled};
use crate::study::Sampling;
use crate::study::compare::Compared;
use crate::text::{count, plain, shorten};
use maud::html;

use tables::shapes;

/// The text for a terminal.
pub fn summary(rows: &[Compared], sampling: Option<Sampling>) -> String {
    let first = rows
        .iter()
        .find_map(|row| Some((row.label(), row.variant.game.as_ref().ok()?)));
    let mut text = String::new();
    text.extend(first.map(|(label, board)| {
        format!(
            "{}: {}\n",
            styled(BOLD, &shorten(label, 60)),
            phrases::rules(board)
        )
    }));
    text += &format!(
        "{}; {}\n",
        count(rows.len() as u64, "row"),
        words::comparison_method(rows, sampling)
    );
    text += &paragraph(words::answer(rows));
    text.extend(tables::all(rows).iter().chain(&shapes(rows)).map(columns));
    text + &paragraph(words::footnotes(rows))
}

/// The JSON document.
pub fn document(rows: &[Compared], sampling: Option<Sampling>) -> String {
    study(sampling, None, Rows(|| rows::all(rows)))
}

fn page<'a>(rows: &[Compared], sampling: Option<Sampling>) -> Page<'a> {
    let first = rows.iter().find_map(|row| {
        Some(format!(
            "{}: {}. ",
            shorten(row.label(), 60),
            phrases::rules(row.variant.game.as_ref().ok()?)
        ))
    });
    Page {
        title: words::title(rows),
        answer: words::answer(rows),
        about: vec![format!(
            "{}Rows: {}.",
            first.unwrap_or_default(),
            words::comparison_method(rows, sampling)
        )],
        figures: html! {
            (tables(&tables::all(rows)))
            @for note in words::footnotes(rows) {
                p.about { (plain(&note)) }
            }
        },
        pictures: pictures::all(rows),
        board: None,
    }
}

/// The names that the CSV files and the pictures may have.
pub const FILE_NAMES: &[&str] = &[
    "compare.csv",
    "distributions.csv",
    "distribution.svg",
    "means.svg",
    "varied.svg",
    "board-1.svg",
    "board-2.svg",
    "board-3.svg",
    "board-4.svg",
    "board-5.svg",
    "board-6.svg",
];

/// The CSV files, the pictures and the page.
pub fn files<'a>(rows: &'a [Compared], sampling: Option<Sampling>, command: &str) -> Vec<File<'a>> {
    rows::csv_files(rows)
        .into_iter()
        .chain(page(rows, sampling).files(command))
        .collect()
}

/// The sentences, tables and charts.
pub fn view(rows: &[Compared], sampling: Option<Sampling>) -> super::View {
    page(rows, sampling).view()
}
