//! The CSV reports.

use super::clock::Clock;
use super::files::{File, GRID_CORNER};
use super::of_game::Report;
use super::rows::{
    self, BinRow, ComparedRow, ImpactRow, JumpRow, MatrixRow, PlaceRow, SeatRow, Summary,
    VariantRow,
};
use crate::exact::{Matrix, MatrixStep};
use crate::figures::{Bin, Figures, without_holes};
use crate::game::{Ending, Game};
use crate::simulate::GameRecord;
use crate::study::candidates::Candidates;
use crate::study::compare::Compared;
use crate::study::impact::Impact;
use crate::study::play::Destination;
use crate::study::squares::Squares;
use crate::text::plain;
use serde::Serialize;
use serde_json::Value;
use std::io::{self, Write};

/// A spreadsheet would run text that begins like a formula, so such text gets the apostrophe that
/// marks it as text.
fn text(text: &str) -> String {
    let text = plain(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(words) => text(&words),
        other => other.to_string(),
    }
}

/// A file whose rows are made as it is written, since there can be millions. `blank` is any row
/// with the same columns.
fn file<'a, R: Serialize>(
    name: &str,
    blank: impl Serialize,
    rows: impl Iterator<Item = R> + 'a,
) -> File<'a> {
    let header = rows::columns(blank)
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    of_cells(
        name,
        header,
        rows.map(|row| rows::columns(row).into_values().map(cell)),
    )
}

fn of_cells<'a>(
    name: &str,
    header: Vec<String>,
    rows: impl Iterator<Item: Iterator<Item = String>> + 'a,
) -> File<'a> {
    File::streamed(name, move |out| {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(&header)?;
        for row in rows {
            writer.write_record(row).map_err(cause)?;
        }
        writer.flush()
    })
}

/// The system's own error, by whose kind a closed pipe is known.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// The files of a run or a solution. A simulation has a last column for the exact value.
pub fn of_report<'a>(report: &'a Report) -> Vec<File<'a>> {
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

/// A grid of more states than this is no use as a handout, and too wide for some spreadsheets.
pub const MOST_GRID_STATES: usize = 1000;

pub fn of_matrix(matrix: &Matrix) -> Vec<File<'_>> {
    let has_misses = matrix.states.iter().any(|&(_, misses)| misses > 0);
    let row = move |step: &MatrixStep| {
        let [(from, from_misses), (to, to_misses)] =
            [step.from, step.to].map(|state| matrix.states[state]);
        let (from_misses, to_misses) = has_misses.then_some((from_misses, to_misses)).unzip();
        MatrixRow {
            from,
            to,
            probability: step.chance,
            fraction: step.fraction.as_ref().map(|it| it.to_string()),
            from_misses,
            to_misses,
        }
    };
    let list = file(
        "matrix.csv",
        matrix.steps.first().map(row).unwrap_or_default(),
        matrix.steps.iter().map(row),
    );

    let name = |&(square, misses): &(u32, u32)| {
        if misses > 0 {
            format!("{square} miss {misses}")
        } else {
            square.to_string()
        }
    };
    let header = [GRID_CORNER.into()]
        .into_iter()
        .chain(matrix.states.iter().map(name))
        .collect();
    let rows = matrix
        .steps
        .chunk_by(|a, b| a.from == b.from)
        .map(move |steps| {
            let mut cells = vec!["0".to_owned(); matrix.states.len()];
            for step in steps {
                cells[step.to] = step
                    .fraction
                    .as_ref()
                    .map_or_else(|| cell(step.chance.into()), |it| it.to_string());
            }
            [name(&matrix.states[steps[0].from])]
                .into_iter()
                .chain(cells)
        });
    let grid = (matrix.states.len() <= MOST_GRID_STATES)
        .then(|| of_cells("matrix-grid.csv", header, rows));
    [list].into_iter().chain(grid).collect()
}

pub fn of_moves(game: &Game) -> File<'_> {
    file(
        "moves.csv",
        Destination::all(game).next(),
        Destination::all(game),
    )
}

pub fn of_squares(squares: &Squares) -> File<'_> {
    file("squares.csv", squares.squares[0], squares.squares.iter())
}

pub fn of_candidates(candidates: &Candidates) -> File<'_> {
    file("impact.csv", candidates.rows[0], candidates.rows.iter())
}

pub fn of_comparison<'a>(rows: &'a [Compared], clock: Clock) -> Vec<File<'a>> {
    // The file has a column `games` of its own.
    let own_name = |name: String| {
        if name == "games" {
            "games_played".into()
        } else {
            name
        }
    };
    let names = rows::columns(VariantRow::of(&rows[0]))
        .into_iter()
        .map(|(name, _)| own_name(name));
    let header = names
        .chain(["turns", "games", "share", "cumulative"].map(String::from))
        .collect();
    // There can be millions of these, so they do not go by way of named columns.
    let bins = rows.iter().flat_map(|row| {
        let names = Vec::from_iter(rows::columns(VariantRow::of(row)).into_values().map(cell));
        without_holes(row.measured().map_or(&[], |figures| &figures.distribution)).map(
            move |(bin, cumulative)| {
                let figures = [
                    bin.turns.into(),
                    bin.games.into(),
                    bin.share.into(),
                    cumulative.into(),
                ];
                names.clone().into_iter().chain(figures.map(cell))
            },
        )
    });
    let compared = rows.iter().map(move |row| ComparedRow::of(row, clock));
    vec![
        file("compare.csv", ComparedRow::of(&rows[0], clock), compared),
        of_cells("distributions.csv", header, bins),
    ]
}

pub fn of_impact(impact: &Impact) -> File<'_> {
    file("impact.csv", ImpactRow::default(), ImpactRow::all(impact))
}

pub const PER_GAME_HEADER: &str = "game,outcome,winner,turns,length,rolls,snake_hits,ladder_hits\n";

/// Adds one game's row. Its cells are numbers and fixed words, which need no quoting.
pub fn per_game_row(out: &mut Vec<u8>, game: &GameRecord) {
    let GameRecord {
        number,
        ending,
        win,
        length,
        rolls,
        snake_hits,
        ladder_hits,
    } = *game;
    // Writing to memory cannot fail.
    let _ = match win {
        Some(win) => write!(
            out,
            "{number},finished,{},{},{length}",
            win.seat + 1,
            win.round
        ),
        None => write!(
            out,
            "{number},{},,,",
            if ending == Some(Ending::Stuck) {
                "stuck"
            } else {
                "capped"
            }
        ),
    };
    let _ = writeln!(out, ",{rolls},{snake_hits},{ladder_hits}");
}
