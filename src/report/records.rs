//! The rows that CSV and JSON both give, as named values in order.

use super::{Clock, Report};
use crate::figures::Figures;
use crate::game::{Board, JumpKind};
use crate::study::compare::Row;
use crate::study::impact::Impact;
use serde_json::{Map, Value, json};

pub type Record = Map<String, Value>;

pub fn record(value: Value) -> Record {
    if let Value::Object(entries) = value { entries } else { Record::new() }
}

const FIRST_SETTINGS: usize = 11;

/// The players, the dice and each rule.
fn settings(board: &Board) -> impl Iterator<Item = (String, Value)> {
    board.settings().into_iter().map(|(key, text)| (key.into(), text.parse().unwrap_or(Value::String(text))))
}

/// The length's figures, with minutes and the share within a limit where those were asked for.
pub fn length(figures: &Figures, clock: Clock) -> Record {
    let mut length = record(json!(figures.length));
    if clock.seconds_per_turn.is_some() {
        let minutes = length.clone().into_iter().map(|(key, turns)| {
            (format!("{key}_minutes"), json!(turns.as_f64().and_then(|turns| clock.minutes(turns))))
        });
        length.extend(minutes.chain([("seconds_per_turn".into(), json!(clock.seconds_per_turn))]));
    }
    if let Some(turns) = clock.within {
        length.extend(record(json!({ "within": figures.length.within, "within_turns": turns })));
    }
    length
}

fn prefixed(prefix: &str, record: Record) -> impl Iterator<Item = (String, Value)> {
    record.into_iter().map(move |(key, value)| (format!("{prefix}_{key}"), value))
}

pub fn summary(report: &Report) -> Record {
    let (figures, board) = (&report.figures, report.game.board());
    let mut row = record(json!({ "board": board.name, "size": board.size }));
    // Later settings go last, so that the columns of the first release keep their places.
    row.extend(settings(board).take(FIRST_SETTINGS));
    let interval = figures.turns.mean.zip(figures.mean_margin()).map(|(mean, margin)| (mean - margin, mean + margin));
    row.extend(record(json!({
        "method": report.method(),
        "games": figures.games,
        "seed": report.run.and_then(|run| run.seed()),
        "complete": report.run.is_none_or(|run| run.is_complete()),
        "finished_share": figures.outcomes.finished,
        "stuck_share": figures.outcomes.stuck,
        "capped_share": figures.outcomes.capped,
    })));
    row.extend(record(json!(figures.turns)));
    row.extend(record(json!({
        "mean_low": interval.map(|ends| ends.0),
        "mean_high": interval.map(|ends| ends.1),
        "rolls_per_game": figures.rolls.per_game,
    })));
    row.extend(prefixed("length", length(figures, report.clock)));
    if report.run.is_some() {
        let exact = report.exact.as_ref();
        let turns = exact.map(|exact| exact.turns).unwrap_or_default();
        let solved = json!({
            "finished_share": exact.map(|exact| exact.outcomes.finished),
            "mean": turns.mean,
            "sd": turns.sd,
            "median": turns.median,
            "p90": turns.p90,
            "p99": turns.p99,
        });
        row.extend(
            prefixed("exact", record(solved)).chain([("fit_p_value".into(), json!(report.fit.map(|fit| fit.p_value)))]),
        );
    }
    row.extend(report.fraction.iter().map(|fraction| ("mean_fraction".into(), json!(fraction))));
    row.extend(settings(board).skip(FIRST_SETTINGS));
    row
}

/// A row's label, its board, and its value of each varied key.
pub fn variant(row: &Row) -> Record {
    let mut names = record(json!({ "label": row.variant.label, "board": row.variant.board }));
    names.extend(
        row.variant
            .varied
            .iter()
            .map(|(key, value)| (key.to_string(), value.parse::<u64>().map_or(json!(value), Value::from))),
    );
    names
}

pub fn compared(row: &Row, clock: Clock) -> Record {
    let figures = row.measured();
    let turns = figures.map(|figures| figures.turns).unwrap_or_default();
    let interval = row.difference.and_then(|difference| difference.interval());
    let mut all = variant(row);
    all.extend(record(json!({
        "mean": turns.mean,
        "mean_se": turns.mean_se,
        "sd": turns.sd,
        "median": turns.median,
        "p90": turns.p90,
        "finished": figures.map(|figures| figures.outcomes.finished),
        "first_seat_share": figures.map(|figures| figures.seats[0].share),
        "length": figures.and_then(|figures| figures.length.mean),
        "snake_hits": row.hits(JumpKind::Snake),
        "ladder_hits": row.hits(JumpKind::Ladder),
        "most_hit_snake": row.worst_snake().map(|snake| snake.from),
        "difference": row.difference.map(|difference| difference.value),
        "difference_low": interval.map(|ends| ends.0),
        "difference_high": interval.map(|ends| ends.1),
        "same_rules": row.variant.game.as_ref().ok().map(|_| row.other_rules.is_empty()),
        "games": figures.and_then(|figures| figures.games),
        "seed": row.seed,
    })));
    if clock.seconds_per_turn.is_some() {
        all.insert("length_minutes".into(), json!(figures.and_then(|figures| clock.minutes(figures.length.mean?))));
    }
    if clock.within.is_some() {
        all.insert("within".into(), json!(figures.and_then(|figures| figures.length.within)));
    }
    all.insert("reason".into(), json!(row.figures.as_ref().err()));
    all.insert("seat_gap".into(), json!(row.seat_gap()));
    all
}

pub const IMPACT_COLUMNS: [&str; 14] = [
    "kind",
    "from",
    "to",
    "label",
    "per_game",
    "seen",
    "seen_low",
    "seen_high",
    "mean_without",
    "effect",
    "effect_low",
    "effect_high",
    "surprise",
    "reason",
];

pub fn impact(impact: &Impact) -> Vec<Record> {
    let rows = impact.rows.iter().map(|row| {
        let seen = impact.figures.share_interval(row.seen).unwrap_or((row.seen, row.seen));
        let effect = row.effect.and_then(|effect| effect.interval());
        let values = [
            json!(row.jump.kind()),
            json!(row.jump.from),
            json!(row.jump.to),
            json!(row.jump.label),
            json!(row.per_game),
            json!(row.seen),
            json!(seen.0),
            json!(seen.1),
            json!(row.mean_without),
            json!(row.effect.map(|effect| effect.value)),
            json!(effect.map(|ends| ends.0)),
            json!(effect.map(|ends| ends.1)),
            json!(row.surprise()),
            json!(row.reason),
        ];
        IMPACT_COLUMNS.into_iter().map(String::from).zip(values).collect()
    });
    rows.collect()
}
