//! Builds the tables of a comparison, which the terminal and the page both show.

use super::ranking::{by_unfinished, differ_in, ranked, ranked_fairly};
use super::words;
use crate::figures::Figures;
use crate::game::JumpKind;
use crate::report::buckets::Buckets;
use crate::report::phrases;
use crate::report::table::Column::{Left, Right};
use crate::report::table::{FEW, Table, Tone, cell_if, decimal_or_dash, or_dash};
use crate::study::Difference;
use crate::study::compare::Compared;
use crate::study::race::Measure;
use crate::text::{commas, count, decimal, percent, shorten};
use std::collections::BTreeMap;

pub fn all(rows: &[Compared]) -> Vec<Table> {
    let first = &rows[0];
    if !words::are_many(rows) {
        let turns = turns(words::turns_title(rows), first, rows.iter().collect());
        return vec![turns, asked_quantiles(rows), games(rows), races(rows)];
    }
    let mut by_mean = ranked_fairly(rows, Compared::mean);
    let quickest = top(&by_mean);
    by_mean.reverse();
    let mut unranked = by_unfinished(rows);
    unranked.retain(|(row, _)| row.many_are_unfinished());
    vec![
        spread(rows),
        turns("Quickest on average", first, quickest),
        turns("Slowest on average", first, top(&by_mean)),
        turns("Fewest games finish", first, top(&unranked)),
        reasons(rows),
    ]
}

fn top<'r>(ranked: &[(&'r Compared, f64)]) -> Vec<&'r Compared> {
    ranked.iter().take(FEW).map(|&(row, _)| row).collect()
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
        let mut difference = None;
        if is_held_against(row, first) {
            difference = row.difference;
        }
        table.row([
            label(row),
            cell_if(some_are_unfinished, percent(figures.outcomes.finished)),
            or_dash(phrases::mean(figures)),
            decimal_or_dash(figures.turns.sd, 2),
            or_dash(figures.turns.median.map(commas)),
            or_dash(figures.turns.p90.map(commas)),
            difference.map(phrases::signed).unwrap_or_default(),
            cell_if(!is_by_length(row), chance_longer(row, first)),
            row.exact_mean
                .map(|mean| decimal(mean, 2))
                .unwrap_or_default(),
            remark(row, difference).into(),
        ]);
    }
    table
}

/// Whether a row is compared with the first. A sample is compared with the exact mean instead, and
/// a row with many unfinished games with nothing.
fn is_held_against(row: &Compared, first: &Compared) -> bool {
    let many_are_unfinished = row.many_are_unfinished() || first.many_are_unfinished();
    !row.is_first && !row.variant.is_sample() && !many_are_unfinished
}

/// The chance that a game is longer than one of the first row.
fn chance_longer(row: &Compared, first: &Compared) -> String {
    match row.against_first {
        Some(chances) if is_held_against(row, first) => percent(chances.chance_longer),
        _ => String::new(),
    }
}

/// Whether that chance goes by everyone's turns, and not by the winner's.
fn is_by_length(row: &Compared) -> bool {
    row.against_first
        .is_some_and(|chances| chances.is_by_length)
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
        .is_some_and(|chances| chances.differ_clearly() && !chances.is_by_length);
    if row.shares_first_seed {
        "same seed"
    } else if difference.margin.is_none() {
        "too few games to say"
    } else if difference.is_clear() || row.seed.is_none() {
        ""
    } else if has_another_shape {
        "like mean, unlike games"
    } else {
        "within the noise"
    }
}

/// The rows that can be played and are not samples, with their figures.
fn measured(rows: &[Compared]) -> Vec<(&Compared, &Figures)> {
    let whole = rows.iter().filter(|row| !row.variant.is_sample());
    whole
        .filter_map(|row| Some((row, row.measured()?)))
        .collect()
}

/// The quantiles that were asked for.
fn asked_quantiles(rows: &[Compared]) -> Table {
    let mut titles = Vec::new();
    if let Some(figures) = rows.iter().find_map(Compared::measured) {
        titles.extend(
            figures
                .quantiles
                .iter()
                .map(|it| format!("{}%", it.percent())),
        );
    }
    let mut columns = vec![Left("Turns to win, by quantile")];
    columns.extend(titles.iter().map(|title| Right(title)));
    let mut table = Table::new(&columns);
    for row in rows {
        if let Some(figures) = row.measured()
            && !figures.quantiles.is_empty()
        {
            let cells = figures
                .quantiles
                .iter()
                .map(|it| or_dash(it.turns.map(commas)));
            table.row([label(row)].into_iter().chain(cells));
        }
    }
    table
}

fn games(rows: &[Compared]) -> Table {
    let measured = measured(rows);
    let several = measured.iter().any(|(_, figures)| figures.seats.len() > 1);
    let some_unfinished = measured
        .iter()
        .any(|(_, figures)| figures.outcomes.finished < 1.0);
    let has_head_starts = differ_in(rows, "at");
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
    for (row, figures) in measured {
        let worst = row.worst_snake().map(|snake| {
            let hits = decimal(snake.per_game, 2);
            format!("{} → {} ({hits})", snake.from, snake.to)
        });
        let finished = percent(figures.outcomes.finished);
        let seat_gap = or_dash(row.seat_gap().map(percent));
        let within = or_dash(figures.length.within.map(percent));
        table.row([
            label(row),
            cell_if(some_unfinished || !several, finished),
            cell_if(several, percent(figures.seats[0].share)),
            cell_if(several && has_head_starts, seat_gap),
            cell_if(several, decimal_or_dash(row.length(), 1)),
            cell_if(is_by_length(row), chance_longer(row, &rows[0])),
            cell_if(figures.minutes.is_some(), decimal_or_dash(row.minutes(), 1)),
            cell_if(figures.length.limit.is_some(), within),
            decimal_or_dash(row.hits(JumpKind::Snake), 2),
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
        let cells = SHOWN.map(|(measure, _)| race_cell(row, measure));
        table.row([label(row)].into_iter().chain(cells));
    }
    table
}

fn race_cell(row: &Compared, measure: Measure) -> String {
    match row.raced(measure) {
        Some((share, Some(margin))) if measure == Measure::HalfwayWins => {
            format!("{} ± {}", percent(share), percent(margin))
        }
        Some((mean, margin)) => phrases::with_margin(mean, margin),
        None => String::new(),
    }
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
    table.row(quantiles(
        "mean turns to win",
        2,
        ranked(rows, Compared::mean),
    ));
    let by_fewest = ranked(rows, |row| Some(row.measured()?.turns.min? as f64));
    // A sample may well miss the shortest game that a board allows.
    let fewest = if rows[0].seed.is_some() {
        "fewest turns seen"
    } else {
        "fewest turns to win"
    };
    table.row(quantiles(fewest, 0, by_fewest));
    let by_hits = ranked(rows, |row| row.hits(JumpKind::Snake));
    table.row(quantiles("snake hits", 2, by_hits));
    table
}

fn quantiles(name: &str, places: usize, mut ranked: Vec<(&Compared, f64)>) -> Vec<String> {
    ranked.retain(|(row, _)| !row.many_are_unfinished());
    let mut cells = vec![name.to_owned()];
    for tenths in [0, 1, 5, 9, 10] {
        let index = (ranked.len() * tenths).div_ceil(10).saturating_sub(1);
        let figure = ranked.get(index).map(|&(_, figure)| figure);
        cells.push(decimal_or_dash(figure, places));
    }
    cells
}

/// Why rows cannot be played, with those that differ only in their numbers counted together.
fn reasons(rows: &[Compared]) -> Table {
    let mut kinds: BTreeMap<String, Vec<(&Compared, &str)>> = BTreeMap::new();
    for row in rows {
        let Err(reason) = &row.figures else { continue };
        let first_cause = reason.split("; ").next().unwrap_or_default();
        let kind = first_cause.replace(|c: char| c.is_ascii_digit(), "");
        kinds.entry(kind).or_default().push((row, first_cause));
    }
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.sort_by_key(|alike| std::cmp::Reverse(alike.len()));
    let mut table = Table::new(&[Left("Cannot be played"), Left("such as"), Left("")]);
    for alike in kinds.iter().take(FEW) {
        let (example, cause) = alike[0];
        let rows = count(alike.len() as u64, "row");
        table.row([rows, label(example), shorten(cause, 90)]);
    }
    table
}

/// Each row's distribution in one line, on a common scale.
pub fn shapes(rows: &[Compared]) -> Option<Table> {
    const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    if words::are_many(rows) {
        return None;
    }
    let mut shown = measured(rows);
    shown.retain(|(row, _)| row.can_be_charted());
    let buckets = Buckets::covering(shown.iter().map(|(_, figures)| *figures), 70)?;
    let shares: Vec<_> = shown
        .iter()
        .map(|(_, figures)| buckets.shares(&figures.distribution)[..buckets.count].to_vec())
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
    let last = format!("{} turns", buckets.last_turn());
    let width = buckets.count.saturating_sub(first.len() + 1);
    table.row([String::new(), format!("{first} {last:>width$}")]);
    Some(table)
}
