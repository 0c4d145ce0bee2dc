//! The tables of a comparison, which the terminal and the page both show.

use super::ranking::{by_unfinished, differ_in, ranked, ranked_fairly};
use super::words;
use crate::game::JumpKind;
use crate::report::buckets::Buckets;
use crate::report::phrases;
use crate::report::table::Column::{Left, Right};
use crate::report::table::{FEW, Table, Tone, or_dash};
use crate::study::Difference;
use crate::study::compare::Compared;
use crate::study::race::Measure;
use crate::text::{commas, count, decimal, percent, shorten};
use std::collections::BTreeMap;

pub fn all(rows: &[Compared]) -> Vec<Table> {
    if !words::are_many(rows) {
        return vec![
            turns(words::turns_title(rows), &rows[0], rows.iter().collect()),
            games(rows),
            races(rows),
        ];
    }
    let ranked = ranked_fairly(rows, Compared::mean);
    let by_mean = || ranked.iter().map(|(row, _)| *row);
    let mut unranked = by_unfinished(rows);
    unranked.retain(|(row, _)| row.many_are_unfinished());
    let unranked = unranked.iter().map(|(row, _)| *row);
    let first = &rows[0];
    vec![
        spread(rows),
        turns("Quickest on average", first, by_mean().take(FEW).collect()),
        turns(
            "Slowest on average",
            first,
            by_mean().rev().take(FEW).collect(),
        ),
        turns("Fewest games finish", first, unranked.take(FEW).collect()),
        reasons(rows),
    ]
}

pub fn label(row: &Compared) -> String {
    shorten(row.label(), 48) + if row.other_rules.is_empty() { "" } else { " *" }
}

fn turns(title: &str, first: &Compared, rows: Vec<&Compared>) -> Table {
    let mut table = Table::new(&[
        Left(title),
        Right("finished"),
        Right("mean"),
        Right("sd"),
        Right("median"),
        Right("9 in 10 within"),
        Right("difference"),
        Right("longer than first"),
        Right("exact"),
        Left(""),
    ]);
    let mut measured = rows.iter().filter_map(|row| row.measured());
    let some_are_unfinished = measured.any(|figures| figures.outcomes.unfinished() > 0.0);
    for row in rows {
        let Some(figures) = row.measured() else {
            let cells = ["", "–", "", "", "", "", "", "", "cannot be played"];
            table.row([label(row)].into_iter().chain(cells.map(String::from)));
            continue;
        };
        let finished = if some_are_unfinished {
            percent(figures.outcomes.finished)
        } else {
            String::new()
        };
        let mut difference = None;
        if is_held_against(row, first) {
            difference = row.difference;
        }
        table.row([
            label(row),
            finished,
            or_dash(phrases::mean(figures)),
            or_dash(figures.turns.sd.map(|sd| decimal(sd, 2))),
            or_dash(figures.turns.median.map(commas)),
            or_dash(figures.turns.p90.map(commas)),
            difference.map(phrases::signed).unwrap_or_default(),
            chance_longer(row, first, false),
            row.exact_mean
                .map(|mean| decimal(mean, 2))
                .unwrap_or_default(),
            remark(row, difference).into(),
        ]);
    }
    table
}

/// A sample is held against the exact mean instead, and a row with many unfinished games against
/// nothing.
fn is_held_against(row: &Compared, first: &Compared) -> bool {
    let many_are_unfinished = row.many_are_unfinished() || first.many_are_unfinished();
    !row.is_first && !row.variant.is_sample() && !many_are_unfinished
}

/// The chance that a game is longer than the first row's, if that goes by the table's own quantity:
/// everyone's turns, or the winner's.
fn chance_longer(row: &Compared, first: &Compared, is_by_length: bool) -> String {
    if let Some(chances) = row.against_first
        && chances.is_by_length == is_by_length
        && is_held_against(row, first)
    {
        return percent(chances.chance_longer);
    }
    String::new()
}

fn remark(row: &Compared, difference: Option<Difference>) -> &'static str {
    if row.covers() == Some(false) {
        return "misses the exact mean";
    }
    if row.many_are_unfinished() {
        return "finished games only";
    }
    let Some(difference) = difference else {
        return "";
    };
    let has_another_shape = row
        .against_first
        .is_some_and(|it| it.differ_clearly() && !it.is_by_length);
    if difference.margin.is_none() {
        "too few games to say"
    } else if difference.is_clear() || row.seed.is_none() {
        ""
    } else if has_another_shape {
        "like mean, unlike games"
    } else {
        "within the noise"
    }
}

fn games(rows: &[Compared]) -> Table {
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
        Left("Games"),
        Right("finished"),
        Right("first seat wins"),
        Right("gap between seats"),
        Right("everyone's turns"),
        Right("longer than first"),
        Right("minutes"),
        Right("over in time"),
        Right("snake hits"),
        Left("most-hit snake"),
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
            only(several, row.length().map(|mean| decimal(mean, 1))),
            chance_longer(row, &rows[0], true),
            only(
                figures.minutes.is_some(),
                row.minutes().map(|mean| decimal(mean, 1)),
            ),
            only(
                figures.length.limit.is_some(),
                figures.length.within.map(percent),
            ),
            or_dash(row.hits(JumpKind::Snake).map(|hits| decimal(hits, 2))),
            or_dash(worst),
        ]);
    }
    table
}

fn races(rows: &[Compared]) -> Table {
    const SHOWN: [(Measure, &str); 5] = [
        (Measure::LeadChanges, "lead changes"),
        (Measure::Comeback, "comeback"),
        (Measure::Margin, "margin"),
        (Measure::HalfwayWins, "halfway wins"),
        (Measure::Stall, "longest wait"),
    ];
    let mut titles = vec![Left("The race")];
    titles.extend(SHOWN.map(|(_, title)| Right(title)));
    let mut table = Table::new(&titles);
    for row in rows.iter().filter(|row| row.race.is_some()) {
        let cell = |(measure, _)| match row.raced(measure) {
            Some((share, Some(margin))) if measure == Measure::HalfwayWins => {
                format!("{} ± {}", percent(share), percent(margin))
            }
            Some((mean, margin)) => phrases::with_margin(mean, margin),
            None => String::new(),
        };
        table.row([label(row)].into_iter().chain(SHOWN.map(cell)));
    }
    table
}

fn spread(rows: &[Compared]) -> Table {
    let title = if rows.iter().any(Compared::many_are_unfinished) {
        "Over the ranked rows"
    } else {
        "Over all rows"
    };
    let mut table = Table::new(&[
        Left(title),
        Right("least"),
        Right("1 in 10"),
        Right("median"),
        Right("9 in 10"),
        Right("most"),
    ]);
    let mut add = |name: &str, places, figure| {
        let mut ranked = ranked(rows, figure);
        ranked.retain(|(row, _)| !row.many_are_unfinished());
        let at = |tenths: usize| ranked.get((ranked.len() * tenths).div_ceil(10).saturating_sub(1));
        table.row(
            [name.into()]
                .into_iter()
                .chain([0, 1, 5, 9, 10].map(|it| or_dash(at(it).map(|it| decimal(it.1, places))))),
        );
    };
    add("mean turns to win", 2, Compared::mean);
    add("fewest turns to win", 0, |row| {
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
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.sort_by_key(|alike| std::cmp::Reverse(alike.len()));
    let mut table = Table::new(&[Left("Cannot be played"), Left("such as"), Left("")]);
    for alike in kinds.iter().take(FEW) {
        table.row([
            count(alike.len() as u64, "row"),
            label(alike[0].0),
            shorten(alike[0].1, 90),
        ]);
    }
    table
}

/// Each row's distribution in one line, on a common scale.
pub fn shapes(rows: &[Compared]) -> Option<Table> {
    const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let is_shown =
        |row: &&Compared| !words::are_many(rows) && !row.variant.is_sample() && !row.is_unlisted();
    let shown: Vec<_> = rows
        .iter()
        .filter(is_shown)
        .filter_map(|row| Some((row, row.measured()?)))
        .collect();
    let buckets = Buckets::covering(shown.iter().map(|(_, figures)| *figures), 70)?;
    let shares: Vec<_> = shown
        .iter()
        .map(|(_, it)| buckets.shares(&it.distribution)[..buckets.count].to_vec())
        .collect();
    let highest = shares.iter().flatten().copied().fold(0.0, f64::max);
    let level = |share: f64| LEVELS[((share / highest * 8.0 + 0.85) as usize).min(8)];
    let mut table = Table::new(&[Left("Distribution"), Left("")]);
    for ((row, _), shares) in shown.iter().zip(shares) {
        table
            .row([label(row), shares.into_iter().map(level).collect()])
            .tone(1, Tone::Bars);
    }
    let first = buckets.first.to_string();
    let last = format!("{} turns", buckets.span(buckets.count - 1).1);
    let width = buckets.count.saturating_sub(first.len() + 1);
    table.row([String::new(), format!("{first} {last:>width$}")]);
    Some(table)
}
