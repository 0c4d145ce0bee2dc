//! Compares two distributions of turns.

use super::Bin;
use super::fit::CELLS;
use statrs::distribution::{ChiSquared, ContinuousCDF};
use std::collections::BTreeMap;

/// The smaller sample expects at least this many games in each cell.
const LEAST_EXPECTED: f64 = 8.0;

/// The chances that a finished game of ours takes more turns than an independent one of theirs, and
/// fewer.
pub fn chances(ours: &[Bin], theirs: &[Bin]) -> Option<(f64, f64)> {
    Some((chance_longer(ours, theirs)?, chance_longer(theirs, ours)?))
}

fn chance_longer(ours: &[Bin], theirs: &[Bin]) -> Option<f64> {
    let total = |bins: &[Bin]| bins.iter().map(|bin| bin.share).sum::<f64>();
    let all_pairs = total(ours) * total(theirs);
    let mut theirs = theirs.iter().peekable();
    let mut shorter = 0.0;
    let mut chance = 0.0;
    for bin in ours {
        while let Some(other) = theirs.next_if(|other| other.turns < bin.turns) {
            shorter += other.share;
        }
        chance += bin.share * shorter;
    }
    if all_pairs <= 0.0 {
        return None;
    }
    Some((chance / all_pairs).min(1.0))
}

/// The p-value of Pearson's chi-squared test that two samples have one distribution. `None` if they
/// are too small, or are not samples.
pub fn same_distribution_p(ours: &[Bin], theirs: &[Bin]) -> Option<f64> {
    let mut counts: BTreeMap<u64, [f64; 2]> = BTreeMap::new();
    let mut totals = [0.0; 2];
    for (side, bins) in [ours, theirs].into_iter().enumerate() {
        for bin in bins {
            let games = bin.games? as f64;
            counts.entry(bin.turns).or_default()[side] += games;
            totals[side] += games;
        }
    }
    let all = totals[0] + totals[1];
    let smaller = totals[0].min(totals[1]);
    if smaller < LEAST_EXPECTED {
        return None;
    }
    if counts.len() == 1 {
        return Some(1.0);
    }
    let least = LEAST_EXPECTED * all / smaller;
    let cells = pool(counts.into_values(), least.max(all / CELLS), least);
    let mut chi_squared = 0.0;
    for cell in &cells {
        for side in 0..2 {
            let expected = (cell[0] + cell[1]) * totals[side] / all;
            chi_squared += (cell[side] - expected).powi(2) / expected;
        }
    }
    let distribution = ChiSquared::new(cells.len() as f64 - 1.0).ok()?;
    Some(distribution.sf(chi_squared))
}

/// Joins neighbouring counts until each cell has `wanted` games. The last needs only `least`.
fn pool(counts: impl Iterator<Item = [f64; 2]>, wanted: f64, least: f64) -> Vec<[f64; 2]> {
    let mut cells = Vec::new();
    let mut open = [0.0; 2];
    for [ours, theirs] in counts {
        // A common value gets a cell of its own, or it would hide the rare ones before it.
        if ours + theirs >= wanted && open[0] + open[1] >= least {
            cells.push(std::mem::take(&mut open));
        }
        open = [open[0] + ours, open[1] + theirs];
        if open[0] + open[1] >= wanted {
            cells.push(std::mem::take(&mut open));
        }
    }
    match cells.last_mut() {
        Some(last) if open[0] + open[1] < least => *last = [last[0] + open[0], last[1] + open[1]],
        _ => cells.push(open),
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::classic;
    use crate::{Extras, Monitor, Sampling};

    #[test]
    fn two_samples_of_one_game_are_told_apart_only_by_chance() {
        let game = classic("");
        let sample = |games, seed| {
            Sampling::new(games, seed)
                .figures(&game, &Extras::default(), Monitor::none())
                .unwrap()
                .distribution
        };
        let p_values = (0..500)
            .map(|seed| same_distribution_p(&sample(200, seed), &sample(600, seed + 500)).unwrap());
        let alarms = p_values.filter(|&p| p < 0.05).count();
        println!("{alarms} of 500");
        assert!((12..=38).contains(&alarms), "{alarms}");
    }
}
