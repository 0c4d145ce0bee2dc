//! Builds the JSON document of a run or a solution, which is also run.json.

use super::report::Report;
use crate::figures::fit::Fit;
use crate::figures::{Bin, Figures, JumpHits, Length, Outcomes, Rolls, Seat, Turns};
use crate::game::{Board, Game};
use crate::report::json_text::to_text;
use crate::report::metadata::{FORMAT, Metadata};
use crate::report::rows::{self, Columns};
use serde::Serialize;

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
    #[serde(rename = "ledger", skip_serializing_if = "Option::is_none")]
    metadata: Option<Metadata>,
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

/// The JSON of `--json`, which is also run.json.
pub fn document(report: &Report) -> String {
    let figures = &report.figures;
    let mut turns = rows::columns(figures.turns);
    turns.retain(|name, _| name != "mean_se" || report.run.is_some());
    if let Some(fraction) = &report.fraction {
        turns.insert("mean_fraction".into(), fraction.clone().into());
    }
    if !figures.quantiles.is_empty() {
        turns.insert("quantiles".into(), serde_json::json!(figures.quantiles));
    }
    let mut lengths = None;
    if figures.seats.len() > 1 {
        let bins = figures.lengths.iter().map(|bin| LengthBin {
            length: bin.turns,
            games: bin.games,
            share: bin.share,
        });
        lengths = Some(bins.collect());
    }
    let exact = report.exact.as_ref().map(|exact| Solution {
        outcomes: exact.outcomes,
        turns: exact.turns,
        length: TimedLength::new(exact, report.game),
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
        length: TimedLength::new(figures, report.game),
        rolls: figures.rolls,
        distribution: &figures.distribution,
        lengths,
        jumps: &figures.jumps,
        seats: &figures.seats,
        route: report.route.as_ref().map(|route| route.rolls.as_str()),
        check: report.run.map(|_| Check {
            exact,
            fit: report.fit,
            too_few_games: figures.too_few_games,
        }),
        metadata: report.run.map(Metadata::of),
    })
}

/// The length's figures, with minutes and the share within a limit where those were asked for.
#[derive(Serialize)]
pub struct TimedLength {
    #[serde(flatten)]
    turns: Length,
    #[serde(flatten)]
    minutes: Option<Minutes>,
    #[serde(flatten)]
    within: Option<Within>,
}

impl TimedLength {
    pub fn new(figures: &Figures, game: &Game) -> Self {
        let seconds_per_turn = game.board().seconds_per_turn;
        let minutes = figures.minutes.map(|minutes| Minutes {
            mean_minutes: minutes.mean,
            median_minutes: minutes.median,
            p90_minutes: minutes.p90,
            p99_minutes: minutes.p99,
            seconds_per_turn: seconds_per_turn.map(|time| time.as_secs_f64()),
            games_simulated_for_minutes: minutes.simulated_games,
        });
        let within = figures.length.limit.map(|limit| Within {
            within: figures.length.within,
            within_turns: limit.turns_in(game),
            within_minutes: limit.minutes(),
        });
        Self {
            turns: figures.length,
            minutes,
            within,
        }
    }
}

#[derive(Serialize)]
struct Minutes {
    mean_minutes: Option<f64>,
    median_minutes: Option<f64>,
    p90_minutes: Option<f64>,
    p99_minutes: Option<f64>,
    seconds_per_turn: Option<f64>,
    games_simulated_for_minutes: Option<u64>,
}

#[derive(Serialize)]
struct Within {
    within: Option<f64>,
    within_turns: Option<u64>,
    within_minutes: Option<f64>,
}
