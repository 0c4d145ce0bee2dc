//! Builds the report of one game, whether played or solved.

mod json;
#[cfg(feature = "report")]
mod matrix;
#[cfg(feature = "report")]
mod page;
#[cfg(feature = "report")]
mod pictures;
mod report;
#[cfg(feature = "report")]
mod rows;
#[cfg(feature = "report")]
mod summary;
#[cfg(feature = "report")]
mod words;

pub use json::document;
pub use report::Report;
#[cfg(feature = "report")]
pub use {
    matrix::{MOST_GRID_STATES, matrix_files},
    summary::summary,
    words::{answer, fairness, headline},
};

#[cfg(feature = "report")]
use super::{file::File, files::RUN, view::View};
#[cfg(feature = "report")]
use crate::game::{Finish, Game};

/// The sentences, figures and charts.
#[cfg(feature = "report")]
pub fn view(report: &Report) -> View {
    page::page(report).view()
}

/// The names that run.json, the CSV files and the pictures of a game may have.
#[cfg(feature = "report")]
pub fn file_names(game: &Game) -> Vec<&'static str> {
    let mut names = vec![RUN, "summary.csv", "turns.csv", "jumps.csv", "seats.csv"];
    names.extend(["board.svg", "distribution.svg", "done.svg", "visits.svg"]);
    if game.seats() > 1 {
        names.extend(["lengths.csv", "seats.svg"]);
    }
    if game.board().rules.finish == Finish::Last {
        names.push("places.csv");
    }
    if !game.jumps().is_empty() {
        names.push("jumps.svg");
    }
    names
}

/// run.json, the CSV files, the pictures and the page.
#[cfg(feature = "report")]
pub fn files<'a>(report: &'a Report, command: &str) -> Vec<File<'a>> {
    let mut files = vec![File::new(RUN, json::document(report))];
    files.extend(rows::csv_files(report));
    files.extend(page::page(report).files(command));
    files
}
