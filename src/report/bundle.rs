//! All the files of each kind of report. `command` makes the same report again.

use super::clock::Clock;
use super::files::{File, RUN};
use super::of_game::Report;
use super::{csv, html, json};
use crate::game::Game;
use crate::study::Sampling;
use crate::study::candidates::Candidates;
use crate::study::compare::Compared;
use crate::study::impact::Impact;
use crate::study::squares::{Frame, Squares};

pub fn of_game<'a>(report: &'a Report, command: &str) -> Vec<File<'a>> {
    let run = File::new(RUN, json::report(report));
    [run]
        .into_iter()
        .chain(csv::of_report(report))
        .chain(html::of_report(report, command))
        .collect()
}

pub fn of_comparison<'a>(
    rows: &'a [Compared],
    sampling: Option<Sampling>,
    clock: Clock,
    command: &str,
) -> Vec<File<'a>> {
    csv::of_comparison(rows, clock)
        .into_iter()
        .chain(html::of_comparison(rows, sampling, clock, command))
        .collect()
}

pub fn of_impact<'a>(game: &Game, impact: &'a Impact, command: &str) -> Vec<File<'a>> {
    html::of_impact(game, impact, command)
        .into_iter()
        .chain([csv::of_impact(impact)])
        .collect()
}

pub fn of_candidates<'a>(game: &Game, candidates: &'a Candidates, command: &str) -> Vec<File<'a>> {
    html::of_candidates(game, candidates, command)
        .into_iter()
        .chain([csv::of_candidates(candidates)])
        .collect()
}

pub fn of_squares<'a>(
    game: &Game,
    squares: &'a Squares,
    frames: &[Frame],
    command: &str,
) -> Vec<File<'a>> {
    html::of_squares(game, squares, frames, command)
        .into_iter()
        .chain([csv::of_squares(squares)])
        .collect()
}
