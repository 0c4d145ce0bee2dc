//! The summary of `compare`.

use super::{BARS, BOLD, Table, or_dash, paragraph, styled};
use crate::game::JumpKind;
use crate::report::buckets::Buckets;
use crate::report::{Clock, words};
use crate::study::Sampling;
use crate::study::compare::Row;
use crate::text::{commas, count, decimal, join, percent, shorten};

pub fn render(rows: &[Row], sampling: Option<Sampling>, clock: Clock) -> String {
    let mut text = String::new();
    if let Some((row, game)) = rows.iter().find_map(|row| Some((row, row.variant.game.as_ref().ok()?))) {
        text += &format!("{}: {}\n", styled(BOLD, &row.variant.label), words::rules(game));
    }
    text += &format!("{}; {}\n", count(rows.len() as u64, "row"), words::study_method(sampling));
    text.extend([turns(rows, sampling.is_some()), games(rows, clock), shapes(rows).unwrap_or_default(), "\n".into()]);

    let mut differing: Vec<_> = rows.iter().flat_map(|row| &row.other_rules).collect();
    differing.sort_unstable();
    differing.dedup();
    if !differing.is_empty() {
        text += &format!("* Played by different rules from the first row: {}.\n", join(differing, ", "));
    }
    let reason = |row: &Row| Some(format!("{} cannot be played: {}.", row.variant.label, row.figures.as_ref().err()?));
    text.extend(rows.iter().filter_map(reason).chain(words::comparison(rows)).map(|sentence| paragraph(&sentence)));
    text
}

fn label(row: &Row) -> String {
    shorten(&row.variant.label, 48) + if row.other_rules.is_empty() { "" } else { " *" }
}

fn turns(rows: &[Row], simulated: bool) -> String {
    let mut table = Table::new(&["<Turns to win", "mean", "sd", "median", "p90", "difference", "<"]);
    for (index, row) in rows.iter().enumerate() {
        let Some(figures) = row.measured() else {
            table.row([label(row)].into_iter().chain(["–", "", "", "", "", "cannot be played"].map(String::from)));
            continue;
        };
        let difference = row.difference.filter(|_| index > 0);
        let is_noise = simulated && difference.is_some_and(|difference| !difference.is_clear());
        table.row([
            label(row),
            or_dash(words::mean(figures)),
            or_dash(figures.turns.sd.map(|sd| decimal(sd, 2))),
            or_dash(figures.turns.median.map(commas)),
            or_dash(figures.turns.p90.map(commas)),
            difference.map(words::signed).unwrap_or_default(),
            if is_noise { "within the noise" } else { "" }.into(),
        ]);
    }
    table.render()
}

fn games(rows: &[Row], clock: Clock) -> String {
    let measured = || rows.iter().filter_map(|row| Some((row, row.measured()?)));
    let several = measured().any(|(_, figures)| figures.seats.len() > 1);
    let some_unfinished = measured().any(|(_, figures)| figures.outcomes.finished < 1.0);
    let only = |wanted: bool, figure: Option<String>| if wanted { or_dash(figure) } else { String::new() };
    let mut table =
        Table::new(&["<Games", "finished", "first seat wins", "length", "in time", "snake hits", "<most-hit snake"]);
    for (row, figures) in measured() {
        let length = figures.length.mean.map(|mean| words::length(mean, 1, clock));
        let worst = row.worst_snake().map(|it| format!("{} → {} ({})", it.from, it.to, decimal(it.per_game, 2)));
        table.row([
            label(row),
            only(some_unfinished || !several, Some(percent(figures.outcomes.finished))),
            only(several, Some(percent(figures.seats[0].share))),
            only(several || clock.seconds_per_turn.is_some(), length),
            only(clock.within.is_some(), figures.length.within.map(percent)),
            or_dash(row.hits(JumpKind::Snake).map(|hits| decimal(hits, 2))),
            or_dash(worst),
        ]);
    }
    table.render()
}

/// Each row's distribution in one line, on a common scale.
fn shapes(rows: &[Row]) -> Option<String> {
    const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let buckets = Buckets::covering(rows.iter().filter_map(Row::measured), 70)?;
    let shares = |row: &Row| Some(buckets.shares(&row.measured()?.distribution).into_iter().take(buckets.count));
    let highest = rows.iter().filter_map(shares).flatten().fold(0.0, f64::max);
    let level = |share: f64| LEVELS[((share / highest * 8.0 + 0.85) as usize).min(8)];
    let mut table = Table::new(&["<Distribution", "<"]);
    for (row, shares) in rows.iter().filter_map(|row| Some((row, shares(row)?))) {
        table.row([label(row), shares.map(level).collect()]).style(1, BARS);
    }
    let (first, last) = (buckets.first.to_string(), format!("{} turns", buckets.span(buckets.count - 1).1));
    let width = buckets.count.saturating_sub(first.len() + 1);
    Some(table.row([String::new(), format!("{first} {last:>width$}")]).render())
}
