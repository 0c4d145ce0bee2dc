//! The tables of the studies, which the terminal and the HTML report both show.

use super::clock::Clock;
use super::table::{Table, Tone, or_dash};
use super::words;
use crate::exact::squares::Square;
use crate::game::JumpKind;
use crate::study::candidates::{Candidates, NewJump};
use crate::study::compare::{Compared, differ_in, ranked};
use crate::study::impact::Impact;
use crate::study::squares::Squares;
use crate::text::{commas, count, decimal, percent, shorten};
use std::collections::BTreeMap;

/// How many of the best, and of the worst, stand for a long list.
const FEW: usize = 5;

pub fn comparison(rows: &[Compared], clock: Clock) -> Vec<Table> {
    if !words::are_many(rows) {
        return vec![
            turns(words::turns_title(rows), rows.iter()),
            games(rows, clock),
        ];
    }
    let ranked = ranked(rows, Compared::mean);
    let by_mean = || ranked.iter().map(|(row, _)| *row);
    let shortest = turns("Shortest", by_mean().take(FEW));
    let longest = turns("Longest", by_mean().rev().take(FEW));
    vec![spread(rows), shortest, longest, reasons(rows)]
}

pub fn label(row: &Compared) -> String {
    shorten(row.label(), 48) + if row.other_rules.is_empty() { "" } else { " *" }
}

fn turns<'r>(title: &str, rows: impl Iterator<Item = &'r Compared>) -> Table {
    let mut table = Table::new(&[
        &format!("<{title}"),
        "mean",
        "sd",
        "median",
        "p90",
        "difference",
        "exact",
        "<",
    ]);
    for row in rows {
        let Some(figures) = row.measured() else {
            table.row(
                [label(row)]
                    .into_iter()
                    .chain(["–", "", "", "", "", "", "cannot be played"].map(String::from)),
            );
            continue;
        };
        // The first row differs from itself by exactly nothing, and a sample is held against the
        // exact mean instead.
        let difference = row
            .difference
            .filter(|_| !row.is_first && !row.variant.is_sample());
        let remark = match difference {
            _ if row.covers() == Some(false) => "misses the exact mean",
            Some(difference) if difference.margin.is_none() => "too few games to say",
            Some(difference) if row.seed.is_some() && !difference.is_clear() => "within the noise",
            _ => "",
        };
        table.row([
            label(row),
            or_dash(words::mean(figures)),
            or_dash(figures.turns.sd.map(|sd| decimal(sd, 2))),
            or_dash(figures.turns.median.map(commas)),
            or_dash(figures.turns.p90.map(commas)),
            difference.map(words::signed).unwrap_or_default(),
            row.exact_mean
                .map(|mean| decimal(mean, 2))
                .unwrap_or_default(),
            remark.into(),
        ]);
    }
    table
}

fn games(rows: &[Compared], clock: Clock) -> Table {
    let measured = || {
        rows.iter()
            .filter(|row| !row.variant.is_sample())
            .filter_map(|row| Some((row, row.measured()?)))
    };
    let several = measured().any(|(_, figures)| figures.seats.len() > 1);
    let some_unfinished = measured().any(|(_, figures)| figures.outcomes.finished < 1.0);
    let has_head_starts = differ_in(rows, "at");
    let only = |wanted: bool, figure: Option<String>| {
        if wanted {
            or_dash(figure)
        } else {
            String::new()
        }
    };
    let mut table = Table::new(&[
        "<Games",
        "finished",
        "first seat wins",
        "gap between seats",
        "length",
        "in time",
        "snake hits",
        "<most-hit snake",
    ]);
    for (row, figures) in measured() {
        let worst = row
            .worst_snake()
            .map(|it| format!("{} → {} ({})", it.from, it.to, decimal(it.per_game, 2)));
        table.row([
            label(row),
            only(
                some_unfinished || !several,
                Some(percent(figures.outcomes.finished)),
            ),
            only(several, Some(percent(figures.seats[0].share))),
            only(several && has_head_starts, row.seat_gap().map(percent)),
            only(
                several || clock.seconds_per_turn.is_some(),
                row.length().map(|mean| words::length(mean, 1, clock)),
            ),
            only(clock.within.is_some(), figures.length.within.map(percent)),
            or_dash(row.hits(JumpKind::Snake).map(|hits| decimal(hits, 2))),
            or_dash(worst),
        ]);
    }
    table
}

fn spread(rows: &[Compared]) -> Table {
    let mut table = Table::new(&[
        "<Over all rows",
        "least",
        "1 in 10",
        "median",
        "9 in 10",
        "most",
    ]);
    let mut add = |name: &str, places, figure| {
        let ranked = ranked(rows, figure);
        let at = |tenths: usize| ranked.get((ranked.len() * tenths).div_ceil(10).saturating_sub(1));
        table.row(
            [name.into()]
                .into_iter()
                .chain([0, 1, 5, 9, 10].map(|it| or_dash(at(it).map(|it| decimal(it.1, places))))),
        );
    };
    add("mean turns to win", 2, Compared::mean);
    add("shortest game", 0, |row| {
        Some(row.measured()?.turns.min? as f64)
    });
    add("snake hits", 2, |row| row.hits(JumpKind::Snake));
    table
}

/// Why rows cannot be played, with those that differ only in their numbers counted together.
fn reasons(rows: &[Compared]) -> Table {
    let mut kinds: BTreeMap<String, Vec<(&Compared, &str)>> = BTreeMap::new();
    for (row, reason) in rows
        .iter()
        .filter_map(|row| Some((row, row.figures.as_ref().err()?)))
    {
        let first_cause = reason.split("; ").next().unwrap_or_default();
        kinds
            .entry(first_cause.replace(|c: char| c.is_ascii_digit(), ""))
            .or_default()
            .push((row, first_cause));
    }
    let mut kinds = Vec::from_iter(kinds.into_values());
    kinds.sort_by_key(|alike| std::cmp::Reverse(alike.len()));
    let mut table = Table::new(&["<Cannot be played", "<such as", "<"]);
    for alike in kinds.iter().take(FEW) {
        table.row([
            count(alike.len() as u64, "row"),
            label(alike[0].0),
            shorten(alike[0].1, 90),
        ]);
    }
    table
}

pub fn impact(impact: &Impact, most_rows: usize) -> Table {
    let mut table = Table::new(&[
        "<By effect",
        "hits a game",
        "met in",
        "mean without",
        "effect",
        "<",
    ]);
    let is_simulated = impact.sampling.is_some();
    for row in impact.rows.iter().take(most_rows) {
        let noise = row
            .effect
            .filter(|effect| is_simulated && !effect.is_clear())
            .map(|_| "within the noise");
        let cells = [
            words::aligned_jump(row.jump.kind(), row.jump.from, row.jump.to),
            decimal(row.per_game, 3),
            percent(row.seen),
            or_dash(
                row.mean_without
                    .map(|mean| decimal(mean, if is_simulated { 2 } else { 4 })),
            ),
            or_dash(row.effect.map(words::signed)),
            row.surprise()
                .or(noise)
                .or(row.reason.as_deref())
                .unwrap_or_default()
                .into(),
        ];
        table.row(cells).tone(0, Tone::Jump(row.jump.kind()));
    }
    table
}

pub fn candidates(candidates: &Candidates) -> Vec<Table> {
    let of_kind = |kind| {
        candidates
            .rows
            .iter()
            .filter(move |row| row.kind == kind && row.mean.is_some())
    };
    let table = |title: &str, rows: &mut dyn Iterator<Item = &NewJump>| {
        let mut table = Table::new(&[title, "mean", "effect", "<"]);
        for row in rows.take(FEW) {
            let remark = match (row.has_traps, row.is_surprise(), row.kind) {
                (true, ..) => "not every game finishes",
                (_, true, JumpKind::Ladder) => "a ladder that hurts",
                (_, true, _) => "a snake that helps",
                _ => "",
            };
            let effect = row.effect.map(|effect| {
                format!(
                    "{}{}",
                    if effect > 0.0 { "+" } else { "" },
                    decimal(effect, 4)
                )
            });
            let cells = [
                words::aligned_jump(row.kind, row.from, row.to),
                or_dash(row.mean.map(|it| decimal(it, 4))),
                or_dash(effect),
                remark.into(),
            ];
            table.row(cells).tone(0, Tone::Jump(row.kind));
        }
        table
    };
    vec![
        table("<Best ladders", &mut of_kind(JumpKind::Ladder)),
        table("<Worst ladders", &mut of_kind(JumpKind::Ladder).rev()),
        table("<Best snakes", &mut of_kind(JumpKind::Snake)),
        table("<Worst snakes", &mut of_kind(JumpKind::Snake).rev()),
    ]
}

pub fn squares(squares: &Squares) -> Vec<Table> {
    let mut ranked = Vec::from_iter(squares.in_play());
    ranked.sort_by(|a, b| (a.1 as f32).total_cmp(&(b.1 as f32)));
    let can_stick = ranked
        .iter()
        .any(|(square, _)| square.finishes < 1.0 - 1e-12);
    let table = |title: &str, rows: &mut dyn Iterator<Item = &(&Square, f64)>| {
        let mut table = Table::new(&[title, "turns to go", "fewest", "finishes", "turns spent"]);
        for (square, turns) in rows.take(FEW) {
            let finishes = if can_stick {
                percent(square.finishes)
            } else {
                String::new()
            };
            let visits = or_dash(square.visits.map(|visits| decimal(visits, 4)));
            table.row([
                square.square.to_string(),
                decimal(*turns, 4),
                or_dash(square.fewest_turns.map(commas)),
                finishes,
                visits,
            ]);
        }
        table
    };
    let mut setbacks = Table::new(&[
        "<Ahead, and worse off",
        "turns to go",
        "than on",
        "with",
        "by",
    ]);
    for [(here, turns), (behind, fewer)] in squares.setbacks().into_iter().take(FEW) {
        setbacks.row([
            here.square.to_string(),
            decimal(turns, 2),
            behind.square.to_string(),
            decimal(fewer, 2),
            decimal(turns - fewer, 2),
        ]);
    }
    vec![
        table("<Best squares", &mut ranked.iter()),
        table("<Worst squares", &mut ranked.iter().rev()),
        setbacks,
    ]
}
