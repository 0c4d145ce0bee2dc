//! The rows that CSV and JSON both give. Their fields are the columns, so a new one goes last.
//!
//! An `Option<Option<_>>` is a column that only some reports have, and whose cell may then be
//! empty.

use super::clock::Clock;
use super::of_game::Report;
use crate::figures::{Bin, Figures, Length, Turns};
use crate::game::JumpKind;
use crate::study::compare::Compared;
use crate::study::impact::{Impact, JumpImpact};
use serde::Serialize;
use serde_json::{Map, Value};

/// Columns whose names are not known until the report is made.
pub type Columns = Map<String, Value>;

pub fn columns(row: impl Serialize) -> Columns {
    if let Ok(Value::Object(columns)) = serde_json::to_value(row) {
        columns
    } else {
        Columns::new()
    }
}

pub fn method(is_simulated: bool) -> &'static str {
    if is_simulated { "simulation" } else { "exact" }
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

#[derive(Serialize)]
struct Minutes {
    mean_minutes: Option<f64>,
    median_minutes: Option<f64>,
    p90_minutes: Option<f64>,
    p99_minutes: Option<f64>,
    seconds_per_turn: f64,
}

#[derive(Serialize)]
struct Within {
    within: Option<f64>,
    within_turns: u64,
}

impl TimedLength {
    pub fn new(turns: Length, clock: Clock) -> Self {
        let [median_minutes, p90_minutes, p99_minutes] =
            [turns.median, turns.p90, turns.p99].map(|turns| clock.minutes(turns? as f64));
        let mean_minutes = turns.mean.and_then(|mean| clock.minutes(mean));
        let minutes = |seconds_per_turn| Minutes {
            mean_minutes,
            median_minutes,
            p90_minutes,
            p99_minutes,
            seconds_per_turn,
        };
        let within = clock.within.map(|within_turns| Within {
            within: turns.within,
            within_turns,
        });
        Self {
            turns,
            minutes: clock.seconds_per_turn.map(minutes),
            within,
        }
    }
}

#[derive(Serialize)]
pub struct Summary<'a> {
    board: &'a str,
    size: u32,
    #[serde(flatten)]
    first_settings: Columns,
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
    later_settings: Columns,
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

impl<'a> Summary<'a> {
    pub fn of(report: &'a Report) -> Self {
        /// The settings that the first release had, whose columns keep their places.
        const FIRST_SETTINGS: usize = 11;
        let figures = &report.figures;
        let board = report.game.board();
        let exact = report.exact.as_ref();
        let typed =
            |(key, text): (&str, String)| (key.into(), text.parse().unwrap_or(Value::String(text)));
        let mut settings = board.settings().into_iter().map(typed);
        let length = columns(TimedLength::new(figures.length, report.clock));
        let (mean_low, mean_high) = figures.mean_interval().unzip();
        let solved = exact.map(|exact| exact.turns).unwrap_or_default();
        Self {
            board: &board.name,
            size: board.size,
            first_settings: settings.by_ref().take(FIRST_SETTINGS).collect(),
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
            later_settings: settings.collect(),
        }
    }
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

#[derive(Default, Serialize)]
pub struct MatrixRow {
    pub from: u32,
    pub to: u32,
    pub probability: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_misses: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_misses: Option<u32>,
}

/// A row's label, its board, and its value of each varied key.
#[derive(Serialize)]
pub struct VariantRow<'a> {
    label: &'a str,
    board: &'a str,
    #[serde(flatten)]
    pub varied: Columns,
}

impl<'a> VariantRow<'a> {
    pub fn of(row: &'a Compared) -> Self {
        let typed = |(key, text): &(String, String)| {
            (
                key.clone(),
                text.parse::<u64>().map_or((&**text).into(), Value::from),
            )
        };
        Self {
            label: row.label(),
            board: &row.variant.board,
            varied: row.variant.varied.iter().map(typed).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct ComparedRow<'a> {
    #[serde(flatten)]
    variant: VariantRow<'a>,
    mean: Option<f64>,
    mean_se: Option<f64>,
    sd: Option<f64>,
    median: Option<u64>,
    p90: Option<u64>,
    finished: Option<f64>,
    first_seat_share: Option<f64>,
    length: Option<f64>,
    snake_hits: Option<f64>,
    ladder_hits: Option<f64>,
    most_hit_snake: Option<u32>,
    difference: Option<f64>,
    difference_low: Option<f64>,
    difference_high: Option<f64>,
    same_rules: Option<bool>,
    games: Option<u64>,
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length_minutes: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<Option<f64>>,
    reason: Option<&'a String>,
    min: Option<u64>,
    seat_gap: Option<f64>,
    #[serde(flatten)]
    sample: Option<Sample>,
}

#[derive(Serialize)]
struct Sample {
    mean_low: Option<f64>,
    mean_high: Option<f64>,
    exact_mean: Option<f64>,
    covers_exact: Option<bool>,
}

impl<'a> ComparedRow<'a> {
    pub fn of(row: &'a Compared, clock: Clock) -> Self {
        let figures = row.measured();
        let Turns {
            mean,
            mean_se,
            sd,
            median,
            p90,
            min,
            ..
        } = figures.map(|it| it.turns).unwrap_or_default();
        let (difference_low, difference_high) = row.difference.and_then(|it| it.interval()).unzip();
        let (mean_low, mean_high) = row.interval().unzip();
        let sample = Sample {
            mean_low,
            mean_high,
            exact_mean: row.exact_mean,
            covers_exact: row.covers(),
        };
        Self {
            variant: VariantRow::of(row),
            mean,
            mean_se,
            sd,
            median,
            p90,
            finished: figures.map(|figures| figures.outcomes.finished),
            first_seat_share: figures.map(|figures| figures.seats[0].share),
            length: row.length(),
            snake_hits: row.hits(JumpKind::Snake),
            ladder_hits: row.hits(JumpKind::Ladder),
            most_hit_snake: row.worst_snake().map(|snake| snake.from),
            difference: row.difference.map(|difference| difference.value),
            difference_low,
            difference_high,
            same_rules: row
                .variant
                .game
                .as_ref()
                .ok()
                .map(|_| row.other_rules.is_empty()),
            games: figures
                .and_then(|figures| figures.games)
                .or(row.variant.games),
            seed: row.seed,
            length_minutes: clock.seconds_per_turn.map(|_| clock.minutes(row.length()?)),
            within: clock.within.map(|_| figures?.length.within),
            reason: row.figures.as_ref().err(),
            min,
            seat_gap: row.seat_gap(),
            sample: row.variant.is_sample().then_some(sample),
        }
    }
}

#[derive(Default, Serialize)]
pub struct ImpactRow<'a> {
    kind: Option<JumpKind>,
    from: u32,
    to: u32,
    label: Option<&'a str>,
    per_game: f64,
    seen: f64,
    seen_low: f64,
    seen_high: f64,
    mean_without: Option<f64>,
    effect: Option<f64>,
    effect_low: Option<f64>,
    effect_high: Option<f64>,
    surprise: Option<&'static str>,
    reason: Option<&'a str>,
}

impl<'a> ImpactRow<'a> {
    pub fn all(impact: &'a Impact) -> impl Iterator<Item = Self> {
        impact.rows.iter().map(|row| Self::of(row, &impact.figures))
    }

    fn of(row: &'a JumpImpact, figures: &Figures) -> Self {
        let (seen_low, seen_high) = figures
            .share_interval(row.seen)
            .unwrap_or((row.seen, row.seen));
        let (effect_low, effect_high) = row.effect.and_then(|effect| effect.interval()).unzip();
        Self {
            kind: Some(row.jump.kind()),
            from: row.jump.from,
            to: row.jump.to,
            label: row.jump.label.as_deref(),
            per_game: row.per_game,
            seen: row.seen,
            seen_low,
            seen_high,
            mean_without: row.mean_without,
            effect: row.effect.map(|effect| effect.value),
            effect_low,
            effect_high,
            surprise: row.surprise(),
            reason: row.reason.as_deref(),
        }
    }
}
