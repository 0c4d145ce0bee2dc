//! Works out the exact distribution of the total turns of a few games, which tests their mean.

use crate::figures::Bin;

/// The most totals to tell apart. Where there would be more, turns are counted in wider steps.
const MOST_TOTALS: usize = 4096;
/// By Cantelli's inequality, under 2.5% of totals are this many standard deviations too high.
const REACH: f64 = 6.3;
/// The share of totals that are below the usual range, and the share above it.
const UNUSUAL: f64 = 0.025;

/// Each game counts as the whole steps that it takes beyond the shortest game.
pub struct Totals {
    games: u64,
    shortest: u64,
    step: u64,
    /// The chance of each total from 0, as far as `REACH`.
    chances: Vec<f64>,
}

impl Totals {
    /// About the most that `new` costs, in the solver's units.
    pub const WORK: u64 = 4 * (MOST_TOTALS * MOST_TOTALS) as u64;

    /// The totals of `games` games, each from the distribution with these bins, mean and spread.
    pub fn new(bins: &[Bin], mean: f64, sd: f64, games: u64) -> Self {
        let shortest = bins[0].turns;
        let highest = games as f64 * (mean - shortest as f64) + REACH * sd * (games as f64).sqrt();
        let step = highest as usize / MOST_TOTALS + 1;
        let totals = highest as usize / step + 2;

        let mut of_one_game = vec![0.0; totals];
        for (chance, bins) in of_one_game.iter_mut().zip(bins.chunks(step)) {
            *chance = bins.iter().map(|bin| bin.share).sum();
        }
        // Each binary digit of `games` after the first doubles the games, and a 1 adds another.
        let mut chances = of_one_game.clone();
        for digit in (0..games.ilog2()).rev() {
            chances = convolve(&chances, &chances);
            if (games >> digit) & 1 == 1 {
                chances = convolve(&of_one_game, &chances);
            }
        }
        Self {
            games,
            shortest,
            step: step as u64,
            chances,
        }
    }

    /// Twice the chance of a total as far out as that of these turns, each with its games.
    pub fn p_value(&self, sample: impl Iterator<Item = (u64, u64)>) -> f64 {
        let mut total: u64 = 0;
        for (turns, games) in sample {
            let steps = turns.saturating_sub(self.shortest) / self.step;
            total = total.saturating_add(steps.saturating_mul(games));
        }
        let total = total.min(self.chances.len() as u64) as usize;
        let lower: f64 = self.chances[..total].iter().sum();
        let as_low = lower + self.chances.get(total).unwrap_or(&0.0);
        let as_high = (1.0 - lower).max(0.0);
        2.0 * as_low.min(as_high)
    }

    /// The least and the greatest mean that is usual.
    pub fn usual_means(&self) -> [f64; 2] {
        let mean_at = |share| {
            let steps = self.quantile(share) as f64 / self.games as f64;
            self.shortest as f64 + steps * self.step as f64
        };
        let rest_of_step = (self.step - 1) as f64;
        [mean_at(UNUSUAL), mean_at(1.0 - UNUSUAL) + rest_of_step]
    }

    fn quantile(&self, share: f64) -> usize {
        let mut so_far = 0.0;
        for (total, chance) in self.chances.iter().enumerate() {
            so_far += chance;
            if so_far >= share {
                return total;
            }
        }
        self.chances.len()
    }
}

/// The chances of the sum of two totals, as far as the second's go.
fn convolve(first: &[f64], second: &[f64]) -> Vec<f64> {
    // Leaving out such chances keeps the products from underflowing, which is slow.
    const NEGLIGIBLE: f64 = 1e-30;
    let mut sums = vec![0.0; second.len()];
    for (total, &chance) in first.iter().enumerate() {
        if chance > NEGLIGIBLE {
            for (sum, other) in sums[total..].iter_mut().zip(second) {
                *sum += chance * other;
            }
        }
    }
    sums
}
