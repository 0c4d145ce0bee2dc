//! Tests whether a simulation agrees with the exact solution: Pearson's chi-squared test.

use super::{Bin, Figures};
use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// The significance level: a correct simulation is called wrong this often.
pub const LEVEL: f64 = 0.001;
/// The number of cells, or classes, that games are grouped into. More would dilute a small shift of
/// the whole distribution.
pub(super) const CELLS: f64 = 30.0;
/// Each cell expects at least this many games, for the chi-squared approximation to hold out to
/// `LEVEL`.
const LEAST_EXPECTED: f64 = 25.0;

/// The result of the test.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fit {
    pub chi_squared: f64,
    pub degrees_of_freedom: usize,
    pub p_value: f64,
    pub agrees: bool,
}

impl Fit {
    /// Tests turns to win together with the stuck and capped shares. `None` if the games fill only
    /// one cell.
    pub fn test(sample: &Figures, exact: &Figures) -> Option<Self> {
        let unfinished = [
            (sample.outcomes.stuck, exact.outcomes.stuck),
            (sample.outcomes.capped, exact.outcomes.capped),
        ];
        Self::test_bins(
            sample.games?,
            &sample.distribution,
            &exact.distribution,
            exact.outcomes.finished,
            &unfinished,
        )
    }

    /// `finished` is the whole of the `expected` distribution, and `others` are further (observed,
    /// expected) shares.
    pub fn test_bins(
        games: u64,
        observed: &[Bin],
        expected: &[Bin],
        finished: f64,
        others: &[(f64, f64)],
    ) -> Option<Self> {
        let games = games as f64;
        let mut observed = observed.iter().peekable();
        let mut rows = Vec::new();
        for bin in expected {
            let so_far = std::iter::from_fn(|| observed.next_if(|seen| seen.turns <= bin.turns));
            rows.push((so_far.map(|seen| seen.share).sum::<f64>(), bin.share));
        }
        let unlisted = finished - rows.iter().map(|row| row.1).sum::<f64>();
        rows.push((observed.map(|seen| seen.share).sum(), unlisted.max(0.0)));

        let least = LEAST_EXPECTED / games;
        let mut cells = pool(rows, finished / CELLS, least);
        cells.extend(others);
        let cells = pool(cells, 0.0, least);
        let terms = cells.iter().map(|(seen, due)| (seen - due).powi(2) / due);
        let chi_squared = games * terms.sum::<f64>();
        let degrees_of_freedom = cells.len() - 1;
        let p_value = ChiSquared::new(degrees_of_freedom as f64)
            .ok()?
            .sf(chi_squared);
        Some(Self {
            chi_squared,
            degrees_of_freedom,
            p_value,
            agrees: p_value >= LEVEL,
        })
    }
}

/// Joins neighbouring (observed, expected) shares until each expects `wanted`; the last needs only
/// `least`.
fn pool(rows: Vec<(f64, f64)>, wanted: f64, least: f64) -> Vec<(f64, f64)> {
    let mut cells = Vec::new();
    let mut open = (0.0, 0.0);
    for (seen, due) in rows {
        open = (open.0 + seen, open.1 + due);
        if open.1 >= wanted.max(least) {
            cells.push(std::mem::take(&mut open));
        }
    }
    match cells.last_mut() {
        Some(last) if open.1 < least => *last = (last.0 + open.0, last.1 + open.1),
        _ => cells.push(open),
    }
    cells
}
