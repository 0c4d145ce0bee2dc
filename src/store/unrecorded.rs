//! Recognises the files of version 0.1.0, which kept no list of what it wrote. This is guesswork,
//! so such files are only ever moved aside. Nothing is to be added here.

use super::disk;
use super::stored_run::Heading;
use crate::report::files::{PAGE, RUN};
use std::path::Path;

const OF_A_GAME: &str = "run.json report.html summary.csv turns.csv lengths.csv jumps.csv \
    seats.csv places.csv board.svg distribution.svg done.svg jumps.svg seats.svg visits.svg";
const OF_A_MATRIX: &str = "matrix.csv matrix-grid.csv";
const OF_A_STUDY: &str = "compare.csv distributions.csv means.svg varied.svg board-1.svg \
    board-2.svg board-3.svg board-4.svg board-5.svg board-6.svg impact.csv effects.svg \
    squares.csv turns-left.svg fewest-turns.svg finishes.svg after.svg route.svg race.csv \
    race-distributions.csv race-jumps.csv long-games.svg race-1.svg race-2.svg race-3.svg \
    snakes.svg ladders.svg rolls.svg stall.svg lead-changes.svg comeback.svg margin.svg";

/// The names that the files of a folder's report may have. There are none if it has no report.
pub fn report_names(folder: &Path) -> Vec<&'static str> {
    let page = disk::beginning(&folder.join(PAGE));
    let has_page = page.contains("<meta name=\"generator\" content=\"sim\">");
    let lists: &[&str] = match Heading::read(&folder.join(RUN)) {
        Some(heading) if heading.method == "exact" => &[OF_A_GAME, OF_A_MATRIX],
        Some(heading) if heading.complete || has_page => &[OF_A_GAME],
        None if has_page => &[OF_A_GAME, OF_A_MATRIX, OF_A_STUDY],
        _ => &[],
    };
    lists.iter().flat_map(|list| list.split(' ')).collect()
}

pub fn is_rows_of_games(path: &Path) -> bool {
    let beginning = disk::beginning(path);
    let header = beginning.trim_start_matches('\u{feff}');
    header.starts_with("game,outcome,winner,turns,")
}

/// Drawings and designs ended with a note.
pub fn is_drawing_or_design(path: &Path) -> bool {
    const NOTE: &str = "Once this file is edited, sim does not replace it.";
    const MOST_BYTES: u64 = 64 << 20;
    path.metadata().is_ok_and(|file| file.len() <= MOST_BYTES)
        && std::fs::read(path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(NOTE))
}
