//! Builds the report of boards side by side.

mod distributions;
mod pictures;
mod ranking;
mod rows;
mod tables;
mod words;

pub use words::answer;

use super::csv;
use super::file::File;
use super::json::{Rows, study};
use super::page::{Page, footnotes, tables};
use super::phrases;
use super::terminal::{BOLD, columns, paragraph, styled};
use super::view::View;
use crate::study::Sampling;
use crate::study::compare::Compared;
use crate::text::{count, shorten};
use maud::html;

/// The label and the rules of the first row that has a board.
fn first_rules(rows: &[Compared]) -> Option<(String, String)> {
    rows.iter().find_map(|row| {
        let board = row.variant.game.as_ref().ok()?;
        Some((shorten(row.label(), 60), phrases::rules(board)))
    })
}

/// The text for a terminal.
pub fn summary(rows: &[Compared], sampling: Option<Sampling>) -> String {
    let mut text = String::new();
    if let Some((label, rules)) = first_rules(rows) {
        text += &format!("{}: {rules}\n", styled(BOLD, &label));
    }
    text += &format!(
        "{}; {}\n",
        count(rows.len() as u64, "row"),
        words::comparison_method(rows, sampling)
    );
    text += &paragraph(words::answer(rows));
    text.extend(
        tables::all(rows)
            .iter()
            .chain(&tables::shapes(rows))
            .map(columns),
    );
    text + &paragraph(words::footnotes(rows))
}

/// The JSON document.
pub fn document(rows: &[Compared], sampling: Option<Sampling>) -> String {
    study(sampling, None, Rows(|| rows::all(rows)))
}

fn page<'a>(rows: &[Compared], sampling: Option<Sampling>) -> Page<'a> {
    let mut about = format!("Rows: {}.", words::comparison_method(rows, sampling));
    if let Some((label, rules)) = first_rules(rows) {
        about = format!("{label}: {rules}. {about}");
    }
    Page {
        title: words::title(rows),
        answer: words::answer(rows),
        about: vec![about],
        figures: html! { (tables(&tables::all(rows))) (footnotes(&words::footnotes(rows))) },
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
    let blank = rows::all(rows).next();
    let mut files = vec![csv::file("compare.csv", blank, rows::all(rows))];
    files.extend(distributions::file(rows));
    files.extend(page(rows, sampling).files(command));
    files
}

/// What the [`files`] leave out, in words for the user.
pub fn notes_on_files(rows: &[Compared]) -> Vec<String> {
    let mut notes = distributions::notes(rows);
    if let Some(key) = rows::meta_keys(rows).nth(rows::MOST_META_COLUMNS) {
        notes.push(format!(
            "only the first {} keys of meta become columns, so those from {} on are left out",
            rows::MOST_META_COLUMNS,
            shorten(key, 40)
        ));
    }
    notes
}

/// The sentences, tables and charts.
pub fn view(rows: &[Compared], sampling: Option<Sampling>) -> View {
    page(rows, sampling).view()
}
