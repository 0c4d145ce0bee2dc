//! Defines the CSV files of a run or a solution. A row's fields are its columns.

use super::json::TimedLength;
use super::report::Report;
use crate::figures::{Bin, Figures, Turns, every_turn_with_running_share};
use crate::game::JumpKind;
use crate::report::csv::file;
use crate::report::file::File;
use crate::report::rows::{Columns, columns, method, quantile_columns};
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
struct Summary<'a> {
    board: &'a str,
    size: u32,
    #[serde(flatten)]
    settings: Columns,
    method: &'static str,
    games: Option<u64>,
    seed: Option<u64>,
    complete: bool,
    finished_share: f64,
    stuck_share: f64,
    capped_share: f64,
    #[serde(flatten)]
    turns: Turns,
    mean_low: Option<f64>,
    mean_high: Option<f64>,
    rolls_per_game: f64,
    #[serde(flatten)]
    length: Columns,
    #[serde(flatten)]
    check: Option<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_fraction: &'a Option<Option<String>>,
    #[serde(flatten)]
    quantiles: Columns,
}

impl<'a> Summary<'a> {
    fn of(report: &'a Report) -> Self {
        let figures = &report.figures;
        let board = report.game.board();
        let exact = report.exact.as_ref();
        let mut settings = Columns::new();
        for (key, text) in board.settings() {
            settings.insert(key.into(), text.parse().unwrap_or(Value::String(text)));
        }
        let mut length = Columns::new();
        for (key, value) in columns(TimedLength::new(figures, report.game)) {
            length.insert(format!("length_{key}"), value);
        }
        let (mean_low, mean_high) = figures.mean_interval().unzip();
        let solved = exact.map(|exact| exact.turns).unwrap_or_default();
        Self {
            board: &board.name,
            size: board.size,
            settings,
            method: method(report.run.is_some()),
            games: figures.games,
            seed: report.run.and_then(|run| run.seed()),
            complete: report.is_complete(),
            finished_share: figures.outcomes.finished,
            stuck_share: figures.outcomes.stuck,
            capped_share: figures.outcomes.capped,
            turns: figures.turns,
            mean_low,
            mean_high,
            rolls_per_game: figures.rolls.per_game,
            length,
            check: report.run.map(|_| Check {
                exact_finished_share: exact.map(|exact| exact.outcomes.finished),
                exact_mean: solved.mean,
                exact_sd: solved.sd,
                exact_median: solved.median,
                exact_p90: solved.p90,
                exact_p99: solved.p99,
                fit_p_value: report.fit.map(|fit| fit.p_value),
            }),
            mean_fraction: &report.fraction,
            quantiles: quantile_columns(figures),
        }
    }
}

#[derive(Serialize)]
struct Check {
    exact_finished_share: Option<f64>,
    exact_mean: Option<f64>,
    exact_sd: Option<f64>,
    exact_median: Option<u64>,
    exact_p90: Option<u64>,
    exact_p99: Option<u64>,
    fit_p_value: Option<f64>,
}

/// A row of turns.csv, or of lengths.csv, whose first column has another name.
#[derive(Default, Serialize)]
struct BinRow {
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
    games: Option<u64>,
    share: f64,
    cumulative: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact_share: Option<Option<f64>>,
}

impl BinRow {
    fn into_length(self) -> Self {
        Self {
            turns: None,
            length: self.turns,
            ..self
        }
    }
}

#[derive(Default, Serialize)]
struct JumpRow<'a> {
    kind: Option<JumpKind>,
    from: u32,
    to: u32,
    label: Option<&'a str>,
    /// The hits are written as text, since they can pass 2^64.
    hits: Option<String>,
    per_game: f64,
    to_label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact_per_game: Option<Option<f64>>,
}

#[derive(Serialize)]
struct SeatRow<'a> {
    seat: usize,
    name: &'a str,
    wins: Option<u64>,
    share: f64,
    share_low: Option<f64>,
    share_high: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact_share: Option<Option<f64>>,
}

#[derive(Serialize)]
struct PlaceRow {
    seat: usize,
    place: usize,
    games: Option<u64>,
    share: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact_share: Option<Option<f64>>,
}

/// The files of a run or a solution. A simulation has a last column for the exact value.
pub fn csv_files<'a>(report: &'a Report) -> Vec<File<'a>> {
    let figures = &report.figures;
    let exact_share = report.exactly(|_| None);
    // The headers come from blank rows, since a file may have no rows of its own.
    let bin = BinRow {
        turns: Some(0),
        exact_share,
        ..BinRow::default()
    };
    let jump = JumpRow {
        exact_per_game: exact_share,
        ..JumpRow::default()
    };
    let (seats, places) = (seat_rows(report), place_rows(report));
    let summary = columns(Summary::of(report));
    let mut files = vec![
        file("summary.csv", summary.clone(), [summary]),
        file(
            "turns.csv",
            &bin,
            bin_rows(report, |figures| &figures.distribution),
        ),
        file("jumps.csv", jump, jump_rows(report)),
        file("seats.csv", columns(&seats[0]), seats),
    ];
    if figures.seats.len() > 1 {
        let rows = bin_rows(report, |figures| &figures.lengths).map(BinRow::into_length);
        files.push(file("lengths.csv", bin.into_length(), rows));
    }
    if let Some(first) = places.first() {
        files.push(file("places.csv", columns(first), places));
    }
    files
}

/// `bins` picks the distribution, from the report's own figures and from the exact ones.
fn bin_rows<'a>(
    report: &'a Report,
    bins: fn(&Figures) -> &[Bin],
) -> impl Iterator<Item = BinRow> + 'a {
    every_turn_with_running_share(bins(&report.figures)).map(move |(bin, cumulative)| BinRow {
        turns: Some(bin.turns),
        length: None,
        games: bin.games,
        share: bin.share,
        cumulative,
        exact_share: report.exactly(|exact| share_at(bins(exact), bin.turns)),
    })
}

/// An exact distribution has a bin for every number of turns from its first.
fn share_at(exact: &[Bin], turns: u64) -> Option<f64> {
    let index = turns.checked_sub(exact.first()?.turns)?;
    Some(exact.get(index as usize)?.share)
}

fn jump_rows<'a>(report: &'a Report) -> Vec<JumpRow<'a>> {
    let mut rows = Vec::new();
    for (index, jump) in report.game.jumps().iter().enumerate() {
        let hits = &report.figures.jumps[index];
        rows.push(JumpRow {
            kind: Some(hits.kind),
            from: jump.from,
            to: jump.to,
            label: jump.label.as_deref(),
            hits: hits.hits.map(|hits| hits.to_string()),
            per_game: hits.per_game,
            to_label: jump.to_label.as_deref(),
            exact_per_game: report.exactly(|exact| Some(exact.jumps[index].per_game)),
        });
    }
    rows
}

fn seat_rows<'a>(report: &'a Report) -> Vec<SeatRow<'a>> {
    let mut rows = Vec::new();
    for seat in &report.figures.seats {
        let (share_low, share_high) = report.figures.share_interval(seat.share).unzip();
        rows.push(SeatRow {
            seat: seat.seat,
            name: &seat.name,
            wins: seat.wins,
            share: seat.share,
            share_low,
            share_high,
            exact_share: report.exactly(|exact| Some(exact.seats[seat.seat - 1].share)),
        });
    }
    rows
}

fn place_rows(report: &Report) -> Vec<PlaceRow> {
    let mut rows = Vec::new();
    for seat in &report.figures.seats {
        for (index, &share) in seat.places.iter().enumerate() {
            rows.push(PlaceRow {
                seat: seat.seat,
                place: index + 1,
                games: seat.place_games.get(index).copied(),
                share,
                exact_share: report.exactly(|exact| Some(exact.seats[seat.seat - 1].places[index])),
            });
        }
    }
    rows
}
