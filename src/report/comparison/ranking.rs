//! Ranks the rows of a comparison.

use crate::figures::RankedMean;
use crate::study::compare::Compared;

/// The rows that have this figure, least first.
pub fn ranked<'r>(
    rows: &'r [Compared],
    figure: impl Fn(&'r Compared) -> Option<f64>,
) -> Vec<(&'r Compared, f64)> {
    let mut ranked: Vec<_> = rows
        .iter()
        .filter_map(|row| Some((row, figure(row)?)))
        .collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    ranked
}

/// Ranks by a figure that falls when games are cut off, least first. Rows with many unfinished games
/// are left out. The others are ranked as if their unfinished games were played again.
pub fn ranked_fairly(
    rows: &[Compared],
    figure: fn(&Compared) -> Option<f64>,
) -> Vec<(&Compared, f64)> {
    let score = |row| {
        let mean = ranked_mean(row)?;
        Some(figure(row)? * (mean.with_replays / mean.mean))
    };
    let by_score = ranked(rows, score).into_iter();
    by_score
        .filter_map(|(row, _)| Some((row, figure(row)?)))
        .collect()
}

/// Whether the difference of two rows' means stands once unfinished games are allowed for.
pub fn compare_fairly(one: &Compared, other: &Compared) -> bool {
    RankedMean::compare_fairly(ranked_mean(one), ranked_mean(other))
}

fn ranked_mean(row: &Compared) -> Option<RankedMean> {
    let cap = row.variant.game.as_ref().ok()?.rules.max_turns;
    RankedMean::new(row.mean(), row.measured()?.outcomes, cap)
}

/// The rows in which some games do not finish, with that share, greatest first.
pub fn by_unfinished(rows: &[Compared]) -> Vec<(&Compared, f64)> {
    let mut ranked = ranked(rows, |row| Some(row.measured()?.outcomes.unfinished()));
    ranked.retain(|&(_, share)| share > 0.0);
    ranked.reverse();
    ranked
}

pub fn differ_in(rows: &[Compared], setting: &str) -> bool {
    rows.iter().any(|row| row.other_rules.contains(&setting))
}
