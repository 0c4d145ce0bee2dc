//! The JSON documents. That of a run is also run.json, which store/run_file.rs reads back.

use super::clock::Clock;
use super::json_text;
pub use super::json_text::to_text;
use super::ledger::{FORMAT, Ledger};
use super::of_game::Report;
use super::rows::{self, Columns, ComparedRow, ImpactRow, TimedLength};
use crate::exact::squares::Square;
use crate::figures::fit::Fit;
use crate::figures::{Bin, JumpHits, Outcomes, Rolls, Seat, Turns};
use crate::game::{Board, Ending, Game};
use crate::simulate::Stream;
use crate::study::Sampling;
use crate::study::candidates::Candidates;
use crate::study::compare::Compared;
use crate::study::design::{Designed, Targets};
use crate::study::impact::Impact;
use crate::study::play::{Destination, Move, Play};
use crate::study::squares::Squares;
use serde::Serialize;
use std::io::{self, Write};

#[derive(Serialize)]
struct OfGame<'a> {
    format: u32,
    method: &'static str,
    board: &'a Board,
    #[serde(flatten)]
    played: Option<Played>,
    complete: bool,
    outcomes: Outcomes,
    turns: Columns,
    length: TimedLength,
    rolls: Rolls,
    distribution: &'a [Bin],
    #[serde(skip_serializing_if = "Option::is_none")]
    lengths: Option<Vec<LengthBin>>,
    jumps: &'a [JumpHits],
    seats: &'a [Seat],
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<&'a str>,
    #[serde(flatten)]
    check: Option<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ledger: Option<Ledger>,
}

#[derive(Serialize)]
struct Played {
    seed: Option<u64>,
    games: u64,
}

#[derive(Serialize)]
struct LengthBin {
    length: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u64>,
    share: f64,
}

#[derive(Serialize)]
struct Check {
    exact: Option<Solution>,
    fit: Option<Fit>,
    too_few_games: bool,
}

#[derive(Serialize)]
struct Solution {
    outcomes: Outcomes,
    turns: Turns,
    length: TimedLength,
}

pub fn report(report: &Report) -> String {
    let figures = &report.figures;
    let clock = report.clock;
    let mut turns = rows::columns(figures.turns);
    turns.retain(|name, _| name != "mean_se" || report.run.is_some());
    turns.extend(
        report
            .fraction
            .clone()
            .map(|fraction| ("mean_fraction".into(), fraction.into())),
    );
    let lengths = figures.lengths.iter().map(|bin| LengthBin {
        length: bin.turns,
        games: bin.games,
        share: bin.share,
    });
    let exact = report.exact.as_ref().map(|exact| Solution {
        outcomes: exact.outcomes,
        turns: exact.turns,
        length: TimedLength::new(exact.length, clock),
    });
    to_text(&OfGame {
        format: FORMAT,
        method: rows::method(report.run.is_some()),
        board: report.game.board(),
        played: report.run.map(|run| Played {
            seed: run.seed(),
            games: run.games(),
        }),
        complete: report.is_complete(),
        outcomes: figures.outcomes,
        turns,
        length: TimedLength::new(figures.length, clock),
        rolls: figures.rolls,
        distribution: &figures.distribution,
        lengths: (figures.seats.len() > 1).then(|| lengths.collect()),
        jumps: &figures.jumps,
        seats: &figures.seats,
        route: report.route.as_ref().map(|route| route.rolls.as_str()),
        check: report.run.map(|_| Check {
            exact,
            fit: report.fit,
            too_few_games: figures.too_few_games,
        }),
        ledger: report.run.map(Ledger::of),
    })
}

#[derive(Serialize)]
struct OfStudy<'a, R> {
    format: u32,
    method: &'static str,
    #[serde(flatten)]
    sampled: Option<Sampled>,
    #[serde(flatten)]
    subject: Option<Subject<'a>>,
    rows: R,
}

#[derive(Serialize)]
struct Sampled {
    seed: u64,
    games: u64,
    stream: Option<u32>,
}

#[derive(Serialize)]
struct Subject<'a> {
    board: &'a Board,
    mean: Option<f64>,
}

/// Rows that are made as they are written, each with a `reason` only where it has one.
struct Rows<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Rows<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0().map(rows::columns).map(|mut row| {
            row.retain(|name, value| name != "reason" || !value.is_null());
            row
        }))
    }
}

fn study(sampling: Option<Sampling>, subject: Option<Subject>, rows: impl Serialize) -> String {
    let sampled = sampling.map(|it| Sampled {
        seed: it.seed,
        games: it.games,
        stream: it.stream.map(Stream::number),
    });
    to_text(&OfStudy {
        format: FORMAT,
        method: rows::method(sampling.is_some()),
        sampled,
        subject,
        rows,
    })
}

pub fn comparison(rows: &[Compared], sampling: Option<Sampling>, clock: Clock) -> String {
    study(
        sampling,
        None,
        Rows(|| rows.iter().map(|row| ComparedRow::of(row, clock))),
    )
}

pub fn impact(game: &Game, impact: &Impact) -> String {
    let subject = Subject {
        board: game.board(),
        mean: impact.figures.turns.mean,
    };
    study(
        impact.sampling,
        Some(subject),
        Rows(|| ImpactRow::all(impact)),
    )
}

pub fn candidates(game: &Game, candidates: &Candidates) -> String {
    study(
        None,
        Some(Subject {
            board: game.board(),
            mean: candidates.mean,
        }),
        &candidates.rows,
    )
}

#[derive(Serialize)]
struct OfSquares<'a> {
    format: u32,
    board: &'a Board,
    after_turns: Option<u64>,
    route: Option<&'a str>,
    squares: &'a [Square],
}

pub fn squares(game: &Game, all: &Squares) -> String {
    to_text(&OfSquares {
        format: FORMAT,
        board: game.board(),
        after_turns: all.after,
        route: all.route(),
        squares: &all.squares,
    })
}

#[derive(Serialize)]
struct OfDesign<'a> {
    format: u32,
    board: &'a Board,
    seed: u64,
    met: bool,
    mean: f64,
    within: Option<f64>,
    min_seen: Option<f64>,
    targets: &'a Targets,
}

pub fn design(found: &Designed, targets: &Targets, seed: u64) -> String {
    let Designed {
        mean,
        within,
        least_seen,
        ..
    } = *found;
    let board = found.game.board();
    let met = found.meets_targets();
    to_text(&OfDesign {
        format: FORMAT,
        board,
        seed,
        met,
        mean,
        within,
        min_seen: least_seen,
        targets,
    })
}

#[derive(Serialize)]
struct OfPlay<'a> {
    format: u32,
    board: &'a Board,
    seed: Option<u64>,
    moves: &'a [Move],
    outcome: Option<Ending>,
    squares: Vec<u32>,
    places: Vec<usize>,
}

pub fn play(play: &Play, moves: &[Move], seed: Option<u64>) -> String {
    let board = play.state.game.board();
    let outcome = play.state.ending;
    to_text(&OfPlay {
        format: FORMAT,
        board,
        seed,
        moves,
        outcome,
        squares: play.squares(),
        places: play.places(),
    })
}

#[derive(Serialize)]
struct OfMoves<R> {
    moves: R,
}

pub fn write_moves(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    json_text::write(
        &OfMoves {
            moves: Rows(|| Destination::all(game)),
        },
        out,
    )
}
