//! The CSV files of a run or a solution. A row's fields are its columns.

use super::Report;
use super::json::TimedLength;
use crate::figures::{Bin, Figures, Turns, without_holes};
use crate::game::JumpKind;
use crate::report::csv::file;
use crate::report::file::File;
use crate::report::rows::{Columns, columns, method};
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
pub struct Summary<'a> {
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
    pub fn of(report: &'a Report) -> Self {
        let figures = &report.figures;
        let board = report.game.board();
        let exact = report.exact.as_ref();
        let typed =
            |(key, text): (&str, String)| (key.into(), text.parse().unwrap_or(Value::String(text)));
        let length = columns(TimedLength::new(figures, report.game));
        let (mean_low, mean_high) = figures.mean_interval().unzip();
        let solved = exact.map(|exact| exact.turns).unwrap_or_default();
        Self {
            board: &board.name,
            size: board.size,
            settings: board.settings().into_iter().map(typed).collect(),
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
            length: length
                .into_iter()
                .map(|(key, value)| (format!("length_{key}"), value))
                .collect(),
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

fn quantile_columns(figures: &Figures) -> Columns {
    let mut columns = Columns::new();
    for quantile in &figures.quantiles {
        let name = format!("q{}", quantile.percent());
        columns.insert(name.clone(), quantile.turns.into());
        columns.insert(format!("{name}_low"), quantile.low.into());
        columns.insert(format!("{name}_high"), quantile.high.into());
    }
    columns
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

/// A row of turns.csv, lengths.csv or distributions.csv.
#[derive(Default, Serialize)]
pub struct BinRow {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    pub games: Option<u64>,
    pub share: f64,
    pub cumulative: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_share: Option<Option<f64>>,
}

impl BinRow {
    pub fn new((bin, cumulative): (Bin, f64)) -> Self {
        Self {
            turns: Some(bin.turns),
            games: bin.games,
            share: bin.share,
            cumulative,
            ..Self::default()
        }
    }
}

#[derive(Default, Serialize)]
pub struct JumpRow<'a> {
    pub kind: Option<JumpKind>,
    pub from: u32,
    pub to: u32,
    pub label: Option<&'a str>,
    /// As digits, since it can pass 2^64.
    pub hits: Option<String>,
    pub per_game: f64,
    pub to_label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_per_game: Option<Option<f64>>,
}

#[derive(Default, Serialize)]
pub struct SeatRow<'a> {
    pub seat: usize,
    pub name: &'a str,
    pub wins: Option<u64>,
    pub share: f64,
    pub share_low: Option<f64>,
    pub share_high: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_share: Option<Option<f64>>,
}

#[derive(Default, Serialize)]
pub struct PlaceRow {
    pub seat: usize,
    pub place: usize,
    pub games: Option<u64>,
    pub share: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_share: Option<Option<f64>>,
}

/// The files of a run or a solution. A simulation has a last column for the exact value.
pub fn csv_files<'a>(report: &'a Report) -> Vec<File<'a>> {
    let figures = &report.figures;
    let exact_share = report.exactly(|_| None);
    let distribution = move |bins: fn(&Figures) -> &[Bin]| {
        without_holes(bins(figures)).map(move |(bin, cumulative)| {
            let of = |bins: &[Bin]| {
                Some(
                    bins.get(bin.turns.checked_sub(bins.first()?.turns)? as usize)?
                        .share,
                )
            };
            BinRow {
                exact_share: report.exactly(|exact| of(bins(exact))),
                ..BinRow::new((bin, cumulative))
            }
        })
    };
    let jumps = figures
        .jumps
        .iter()
        .zip(report.game.jumps())
        .enumerate()
        .map(|(index, (hits, jump))| JumpRow {
            kind: Some(hits.kind),
            from: jump.from,
            to: jump.to,
            label: jump.label.as_deref(),
            hits: hits.hits.map(|hits| hits.to_string()),
            per_game: hits.per_game,
            to_label: jump.to_label.as_deref(),
            exact_per_game: report.exactly(|exact| Some(exact.jumps[index].per_game)),
        });
    let seats = figures.seats.iter().map(|seat| {
        let (share_low, share_high) = figures.share_interval(seat.share).unzip();
        let exact_share = report.exactly(|exact| Some(exact.seats[seat.seat - 1].share));
        SeatRow {
            seat: seat.seat,
            name: &seat.name,
            wins: seat.wins,
            share: seat.share,
            share_low,
            share_high,
            exact_share,
        }
    });
    let places = figures.seats.iter().flat_map(|seat| {
        seat.places
            .iter()
            .enumerate()
            .map(|(index, &share)| PlaceRow {
                seat: seat.seat,
                place: index + 1,
                games: seat.place_games.get(index).copied(),
                share,
                exact_share: report.exactly(|exact| Some(exact.seats[seat.seat - 1].places[index])),
            })
    });

    let blank = || BinRow {
        turns: Some(0),
        exact_share,
        ..BinRow::default()
    };
    let mut files = vec![
        file(
            "summary.csv",
            Summary::of(report),
            [Summary::of(report)].into_iter(),
        ),
        file(
            "turns.csv",
            blank(),
            distribution(|figures| &figures.distribution),
        ),
        file(
            "jumps.csv",
            JumpRow {
                exact_per_game: exact_share,
                ..JumpRow::default()
            },
            jumps,
        ),
        file(
            "seats.csv",
            SeatRow {
                exact_share,
                ..SeatRow::default()
            },
            seats,
        ),
    ];
    if figures.seats.len() > 1 {
        let as_length = |row: BinRow| BinRow {
            turns: None,
            length: row.turns,
            ..row
        };
        files.push(file(
            "lengths.csv",
            as_length(blank()),
            distribution(|figures| &figures.lengths).map(as_length),
        ));
    }
    if !figures.seats[0].places.is_empty() {
        files.push(file(
            "places.csv",
            PlaceRow {
                exact_share,
                ..PlaceRow::default()
            },
            places,
        ));
    }
    files
}
