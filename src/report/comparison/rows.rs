//! Defines the rows of a comparison in CSV and JSON. Their fields are the columns, so a new one
//! goes last.

use crate::game::JumpKind;
use crate::named::Named;
use crate::report::rows::{Columns, columns, quantile_columns};
use crate::study::Difference;
use crate::study::compare::Compared;
use crate::study::race::Measure;
use serde::Serialize;
use serde_json::Value;
use std::collections::HashSet;

/// A row's label, its board, and its value of each varied key.
#[derive(Default, Serialize)]
pub struct VariantRow<'a> {
    label: &'a str,
    board: &'a str,
    #[serde(flatten)]
    pub varied: Columns,
}

impl<'a> VariantRow<'a> {
    pub fn of(row: &'a Compared) -> Self {
        let mut varied = Columns::new();
        for (key, text) in &row.variant.varied {
            let value = text
                .parse::<u64>()
                .map_or(text.as_str().into(), Value::from);
            varied.insert(key.clone(), value);
        }
        Self {
            label: row.label(),
            board: &row.variant.board,
            varied,
        }
    }
}

#[derive(Default, Serialize)]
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
    #[serde(skip_serializing_if = "Option::is_none")]
    games_simulated_for_minutes: Option<Option<u64>>,
    reason: Option<&'a String>,
    min: Option<u64>,
    seat_gap: Option<f64>,
    #[serde(flatten)]
    sample: Option<Sample>,
    chance_longer: Option<f64>,
    chance_shorter: Option<f64>,
    same_distribution_p: Option<f64>,
    #[serde(flatten)]
    race: Columns,
    p99: Option<u64>,
    snakes: Option<usize>,
    ladders: Option<usize>,
    #[serde(flatten)]
    quantiles: Columns,
    #[serde(flatten)]
    meta: Columns,
}

/// Which of the columns that only some comparisons have are wanted.
struct Optional {
    race: bool,
    minutes: bool,
    within: bool,
    /// The columns of the quantiles, with empty cells.
    quantiles: Columns,
}

impl<'a> ComparedRow<'a> {
    fn of(row: &'a Compared, has: &Optional) -> Self {
        let figures = row.measured();
        let turns = figures.map(|figures| figures.turns).unwrap_or_default();
        let (difference_low, difference_high) =
            row.difference.and_then(Difference::interval).unzip();
        let board = row.variant.game.as_ref().ok();
        let chances = row.against_first;
        let mut columns = Self {
            variant: VariantRow::of(row),
            mean: turns.mean,
            mean_se: turns.mean_se,
            sd: turns.sd,
            median: turns.median,
            p90: turns.p90,
            finished: figures.map(|figures| figures.outcomes.finished),
            first_seat_share: figures.map(|figures| figures.seats[0].share),
            length: row.length(),
            snake_hits: row.hits(JumpKind::Snake),
            ladder_hits: row.hits(JumpKind::Ladder),
            most_hit_snake: row.worst_snake().map(|snake| snake.from),
            difference: row.difference.map(|difference| difference.value),
            difference_low,
            difference_high,
            same_rules: board.map(|_| row.other_rules.is_empty()),
            games: figures
                .and_then(|figures| figures.games)
                .or(row.variant.games),
            seed: row.seed,
            reason: row.figures.as_ref().err(),
            min: turns.min,
            seat_gap: row.seat_gap(),
            chance_longer: chances.map(|chances| chances.chance_longer),
            chance_shorter: chances.map(|chances| chances.chance_shorter),
            same_distribution_p: chances.and_then(|chances| chances.same_distribution_p),
            p99: turns.p99,
            snakes: board.map(|board| board.snakes.len()),
            ladders: board.map(|board| board.ladders.len()),
            quantiles: has.quantiles.clone(),
            ..Self::default()
        };
        if let Some(figures) = figures {
            columns.quantiles.extend(quantile_columns(figures));
        }
        if has.minutes {
            columns.length_minutes = Some(row.minutes());
            columns.games_simulated_for_minutes =
                Some(figures.and_then(|figures| figures.minutes?.simulated_games));
        }
        if has.within {
            columns.within = Some(figures.and_then(|figures| figures.length.within));
        }
        if has.race {
            columns.race = race_columns(row);
        }
        if row.variant.is_sample() {
            let (mean_low, mean_high) = row.interval().unzip();
            columns.sample = Some(Sample {
                mean_low,
                mean_high,
                exact_mean: row.exact_mean,
                covers_exact: row.covers(),
            });
        }
        columns
    }
}

/// The rows, all with the same columns.
pub fn all(rows: &[Compared]) -> impl Iterator<Item = ComparedRow<'_>> {
    let measured = || rows.iter().filter_map(Compared::measured);
    let mut quantiles = measured().next().map(quantile_columns).unwrap_or_default();
    for cell in quantiles.values_mut() {
        *cell = Value::Null;
    }
    let has = Optional {
        quantiles,
        race: rows.iter().any(|row| row.race.is_some()),
        minutes: measured().any(|figures| figures.minutes.is_some()),
        within: measured().any(|figures| figures.length.limit.is_some()),
    };
    let own = rows.first().map(|row| columns(ComparedRow::of(row, &has)));
    let meta = meta_columns(rows, own.unwrap_or_default());
    rows.iter().map(move |row| {
        let mut columns = ComparedRow::of(row, &has);
        for (key, name) in &meta {
            let value = row.variant.meta.get(*key).cloned();
            columns.meta.insert(name.clone(), value.unwrap_or_default());
        }
        columns
    })
}

/// Every row has every column, so a key of its own for each board would square the file's size.
pub const MOST_META_COLUMNS: usize = 200;

/// The keys of all the boards' `meta`, in the order in which they first appear.
pub fn meta_keys(rows: &[Compared]) -> impl Iterator<Item = &String> {
    let mut seen = HashSet::new();
    let keys = rows.iter().flat_map(|row| row.variant.meta.keys());
    keys.filter(move |key| seen.insert(*key))
}

/// Each key of `meta`, with a name for its column that no other has.
fn meta_columns(rows: &[Compared], mut taken: Columns) -> Vec<(&String, String)> {
    let mut named = Vec::new();
    for key in meta_keys(rows).take(MOST_META_COLUMNS) {
        let mut name = key.clone();
        while taken.contains_key(&name) {
            name = format!("meta_{name}");
        }
        taken.insert(name.clone(), Value::Null);
        named.push((key, name));
    }
    named
}

fn race_columns(row: &Compared) -> Columns {
    let mut columns = Columns::new();
    for &measure in Measure::ALL {
        let mean = row.raced(measure).map(|(mean, _)| mean);
        columns.insert(measure.to_string(), mean.into());
    }
    let race = row.race.as_ref();
    columns.insert("race_games".into(), race.map(|race| race.games).into());
    columns.insert("race_seed".into(), race.map(|race| race.seed).into());
    columns
}

#[derive(Serialize)]
struct Sample {
    mean_low: Option<f64>,
    mean_high: Option<f64>,
    exact_mean: Option<f64>,
    covers_exact: Option<bool>,
}
