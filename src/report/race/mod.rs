//! Builds the report of `sim race`, which describes the course of many games.

mod pictures;
mod report;
mod rows;
mod words;

pub use report::RaceReport;
pub use rows::document;
pub use words::{answer, describe};

use super::file::File;
use super::page::{Page, about, footnotes, tables};
use super::phrases;
use super::table::Column::{Left, Right};
use super::table::{Table, Tone, decimal_or_dash, or_dash};
use super::terminal::{columns, heading, paragraph};
use super::view::View;
use crate::study::race::{Measure, Race, Spread};
use crate::text::{commas, percent, shorten};
use maud::html;

/// The most jumps that a table shows. The CSV file has them all.
const MOST_JUMPS: usize = 10;

fn measures_table(report: RaceReport) -> Table {
    let mut table = Table::new(&[
        Left("In one game"),
        Right("mean"),
        Right("median"),
        Right("9 in 10 within"),
        Left("name"),
    ]);
    table.row(spread_row(
        "turns to win",
        &report.race.turns,
        String::new(),
    ));
    for (measure, spread) in &report.race.measures {
        if *measure != Measure::HalfwayWins {
            table.row(spread_row(describe(*measure), spread, measure.to_string()));
        }
    }
    if let Some(spread) = report.race.measure(Measure::HalfwayWins)
        && let Some((share, margin)) = spread.mean.zip(spread.margin())
    {
        let share = format!("{} ± {}", percent(share), percent(margin));
        table.row([
            describe(Measure::HalfwayWins).into(),
            share,
            String::new(),
            String::new(),
            Measure::HalfwayWins.to_string(),
        ]);
    }
    if let Some(minutes) = rows::minutes(report) {
        let [mean, median, p90] =
            [minutes.mean, minutes.median, minutes.p90].map(|minutes| decimal_or_dash(minutes, 1));
        table.row(["minutes to the first win".into(), mean, median, p90]);
    }
    table
}

fn spread_row(title: &str, spread: &Spread, name: String) -> [String; 5] {
    let margin = spread.margin();
    [
        title.into(),
        or_dash(spread.mean.map(|mean| phrases::with_margin(mean, margin))),
        or_dash(spread.median.map(commas)),
        or_dash(spread.p90.map(commas)),
        name,
    ]
}

fn jumps_table(race: &Race) -> Table {
    let mut table = Table::new(&[
        Left("Marks of a long game"),
        Right("met in long games"),
        Right("in all games"),
        Right("turns to win if met"),
        Right("if not"),
    ]);
    for jump in race.ranked_jumps().into_iter().take(MOST_JUMPS) {
        let Some(seen) = jump.seen else { continue };
        let cells = [
            phrases::aligned_jump(jump.kind, jump.from, jump.to),
            or_dash(jump.seen_in_long.map(percent)),
            percent(seen),
            decimal_or_dash(jump.turns_if_hit, 1),
            decimal_or_dash(jump.turns_if_not, 1),
        ];
        table.row(cells).tone(0, Tone::Jump(jump.kind));
    }
    table
}

/// The text for a terminal.
pub fn summary(report: RaceReport) -> String {
    let mut text = heading(report.game, &words::method(report.race));
    text += &paragraph([answer(report).join(" ")]);
    if report.race.turns.mean.is_some() {
        text += &columns(&measures_table(report));
        text += &columns(&jumps_table(report.race));
        text += &paragraph(words::footnotes(report.race));
    }
    text
}

/// The names that the CSV files and the pictures may have.
pub const FILE_NAMES: &[&str] = &[
    "race.csv",
    "race-distributions.csv",
    "race-jumps.csv",
    "long-games.svg",
    "race-1.svg",
    "race-2.svg",
    "race-3.svg",
    "snakes.svg",
    "ladders.svg",
    "rolls.svg",
    "stall.svg",
    "lead-changes.svg",
    "comeback.svg",
    "margin.svg",
];

/// The CSV files, the pictures and the page.
pub fn files<'a>(report: RaceReport<'a>, command: &str) -> Vec<File<'a>> {
    let mut files = rows::csv_files(report);
    files.extend(page(report).files(command));
    files
}

/// The sentences, tables and charts.
pub fn view(report: RaceReport) -> View {
    page(report).view()
}

fn page(report: RaceReport<'_>) -> Page<'_> {
    let board = report.game.board();
    Page {
        title: format!("How a game of {} goes", shorten(&board.name, 60)),
        answer: answer(report),
        about: vec![about(report.game, &words::method(report.race))],
        figures: html! {
            (tables(&[measures_table(report), jumps_table(report.race)]))
            (footnotes(&words::footnotes(report.race)))
        },
        pictures: pictures::all(report),
        board: Some(board),
    }
}
