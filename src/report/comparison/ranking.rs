//! Questions about all the rows of a comparison together.

use crate::study::compare::Compared;

/// The rows that have this figure, least first.
pub fn ranked(rows: &[Compared], figure: fn(&Compared) -> Option<f64>) -> Vec<(&Compared, f64)> {
    let mut ranked: Vec<_> = rows
        .iter()
        .filter_map(|row| Some((row, figure(row)?)))
        .collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    ranked
}

pub fn differ_in(rows: &[Compared], setting: &str) -> bool {
    rows.iter().any(|row| row.other_rules.contains(&setting))
}
