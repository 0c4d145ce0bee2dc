//! Writes a race in JSON and CSV. A row's fields are its columns, so a new one goes last.

use super::report::RaceReport;
use crate::figures::Outcomes;
use crate::game::Board;
use crate::named::Named;
use crate::report::csv::{cell, file, of_cells};
use crate::report::file::File;
use crate::report::json_text::to_text;
use crate::report::metadata::FORMAT;
use crate::report::rows::{self, Columns};
use crate::study::race::{Frequency, Measure, RaceJump, Spread};
use serde::Serialize;

/// The time to the first win.
#[derive(Serialize)]
pub struct Minutes {
    pub mean: Option<f64>,
    pub median: Option<f64>,
    pub p90: Option<f64>,
    seconds_per_roll: f64,
}

pub fn minutes(report: RaceReport) -> Option<Minutes> {
    let seconds_per_roll = report.game.board().seconds_per_turn?.as_secs_f64();
    let minutes = report.race.minutes?;
    Some(Minutes {
        mean: minutes.mean,
        median: minutes.median,
        p90: minutes.p90,
        seconds_per_roll,
    })
}

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    board: &'a Board,
    seed: u64,
    games: u64,
    complete: bool,
    outcomes: Outcomes,
    longer_than: Option<u64>,
    long_games: u64,
    turns: &'a Spread,
    measures: Columns,
    #[serde(skip_serializing_if = "Option::is_none")]
    minutes: Option<Minutes>,
    jumps: &'a [RaceJump],
}

/// The JSON document.
pub fn document(report: RaceReport) -> String {
    let race = report.race;
    let mut measures = Columns::new();
    for &measure in Measure::ALL {
        let spread = serde_json::json!(race.measure(measure));
        measures.insert(measure.to_string(), spread);
    }
    to_text(&Document {
        format: FORMAT,
        board: report.game.board(),
        seed: race.seed,
        games: race.games,
        complete: race.is_complete,
        outcomes: race.outcomes,
        longer_than: race.longer_than,
        long_games: race.long_games,
        turns: &race.turns,
        measures,
        minutes: minutes(report),
        jumps: &race.jumps,
    })
}

#[derive(Default, Serialize)]
struct MeasureRow {
    measure: String,
    mean: Option<f64>,
    mean_se: Option<f64>,
    mean_low: Option<f64>,
    mean_high: Option<f64>,
    median: Option<serde_json::Value>,
    p90: Option<serde_json::Value>,
}

#[derive(Default, Serialize)]
struct FrequencyRow {
    measure: String,
    #[serde(flatten)]
    frequency: Frequency,
}

const JUMP_COLUMNS: [&str; 9] = [
    "kind",
    "from",
    "to",
    "seen",
    "turns_if_hit",
    "turns_if_not",
    "seen_in_long",
    "seen_in_long_low",
    "seen_in_long_high",
];

pub fn csv_files(report: RaceReport<'_>) -> Vec<File<'_>> {
    let race = report.race;
    let mut spreads = vec![("turns".to_owned(), &race.turns)];
    for (measure, spread) in &race.measures {
        spreads.push((measure.to_string(), spread));
    }

    let mut means = Vec::new();
    let mut frequencies = Vec::new();
    for (name, spread) in spreads {
        for &frequency in &spread.distribution {
            let measure = name.clone();
            frequencies.push(FrequencyRow { measure, frequency });
        }
        means.push(MeasureRow {
            measure: name,
            mean: spread.mean,
            mean_se: spread.mean_se,
            mean_low: spread.mean_low,
            mean_high: spread.mean_high,
            median: spread.median.map(Into::into),
            p90: spread.p90.map(Into::into),
        });
    }
    if let Some(minutes) = minutes(report) {
        means.push(MeasureRow {
            measure: "minutes".into(),
            mean: minutes.mean,
            median: minutes.median.map(Into::into),
            p90: minutes.p90.map(Into::into),
            ..MeasureRow::default()
        });
    }
    let jumps = race.jumps.iter().map(|jump| {
        let mut cells = rows::columns(jump);
        JUMP_COLUMNS
            .into_iter()
            .map(move |name| cell(cells[name].take()))
    });
    let jumps_header = JUMP_COLUMNS.map(String::from).into();
    vec![
        file("race.csv", MeasureRow::default(), means),
        file(
            "race-distributions.csv",
            FrequencyRow::default(),
            frequencies,
        ),
        of_cells("race-jumps.csv", jumps_header, jumps),
    ]
}
