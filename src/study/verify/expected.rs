//! Makes three tests of a sample against an exact distribution: of its shape, its mean and its
//! tail.
//!
//! The chi-squared test pools the long games into one cell, so it cannot see a few that run away.
//! The other two can. docs/methods.md has the formulas.

use super::few_games::Totals;
use crate::figures::fit::{Fit, LEVEL};
use crate::figures::interval::Z;
use crate::figures::{Bin, Figures};
use statrs::function::gamma::{gamma_lr, gamma_ur};
use std::collections::BTreeMap;

/// How the chance of a false accusation is shared among the tests: a weighted Bonferroni
/// correction.
const SHAPE_SHARE: f64 = 0.8;
const MEAN_SHARE: f64 = 0.1;
const TAIL_SHARE: f64 = 0.1;
/// The tail test looks at the longest game, the tenth longest and the hundredth.
const RANKS: [u64; 3] = [1, 10, 100];
/// At most this share of the games is past the end of an exact list.
const UNLISTED: f64 = 1e-12;

/// With fewer games than this, passing the tests says too little to count.
const LEAST_CONCLUSIVE: u64 = 20;
/// Up to this number of games, the distribution of their mean is worked out exactly.
const MOST_FEW: u64 = 50;

pub struct Sample {
    pub games: u64,
    pub mean: f64,
    bins: Vec<Bin>,
}

impl Sample {
    /// `None` if there are no games, or too many to count.
    pub fn new(counts: &BTreeMap<u64, u64>) -> Option<Self> {
        let games = counts
            .values()
            .try_fold(0u64, |sum, &count| sum.checked_add(count))?;
        let bin = |(&turns, &count): (&u64, &u64)| Bin {
            turns,
            games: Some(count),
            share: count as f64 / games as f64,
        };
        let all_turns: f64 = counts
            .iter()
            .map(|(&turns, &count)| turns as f64 * count as f64)
            .sum();
        if games == 0 {
            return None;
        }
        Some(Self {
            games,
            mean: all_turns / games as f64,
            bins: counts.iter().map(bin).collect(),
        })
    }

    /// Whether the games are too few for their shape to say much.
    pub fn is_few(&self) -> bool {
        self.games <= MOST_FEW
    }

    pub fn longest(&self) -> u64 {
        self.at_rank(1).unwrap_or(0)
    }

    /// The turns of the game with this rank, where the longest game has rank 1.
    fn at_rank(&self, rank: u64) -> Option<u64> {
        let mut longer = 0;
        for bin in self.bins.iter().rev() {
            longer += bin.games?;
            if longer >= rank {
                return Some(bin.turns);
            }
        }
        None
    }
}

/// How well one distribution fits a sample.
pub struct Score {
    pub p_value: Option<f64>,
    pub impossible: Option<u64>,
    pub log_likelihood: f64,
}

impl Score {
    pub fn fits(&self) -> bool {
        self.p_value.is_none_or(|p_value| p_value >= LEVEL)
    }
}

/// A distribution over the games that finish.
#[derive(Clone, Debug, PartialEq)]
pub struct Expected {
    /// With no holes, and never empty.
    bins: Vec<Bin>,
    longest: u64,
    pub mean: f64,
}

impl Expected {
    /// The turns to win. `None` if no game is won, or they are too many to list.
    pub fn turns(figures: &Figures) -> Option<Self> {
        Self::new(&figures.distribution, figures.turns.max)
    }

    /// The turns of all seats together.
    pub fn length(figures: &Figures) -> Option<Self> {
        Self::new(&figures.lengths, None)
    }

    /// Scales the shares to add up to 1.
    fn new(bins: &[Bin], longest: Option<u64>) -> Option<Self> {
        let all: f64 = bins.iter().map(|bin| bin.share).sum();
        if all == 0.0 {
            return None;
        }
        let scaled = |bin: &Bin| Bin {
            share: bin.share / all,
            ..*bin
        };
        let bins: Vec<Bin> = bins.iter().map(scaled).collect();
        Some(Self {
            mean: bins.iter().map(|bin| bin.turns as f64 * bin.share).sum(),
            longest: longest.unwrap_or(u64::MAX),
            bins,
        })
    }

    /// What a program reports if it leaves out the games of more turns than this.
    pub fn cut_off(&self, most: u64) -> Option<Self> {
        let kept = self.bins.partition_point(|bin| bin.turns <= most);
        Self::new(&self.bins[..kept], Some(most.min(self.longest)))
    }

    /// What it reports if it stops those games, and counts them as won in this many.
    pub fn stopped_at(&self, most: u64) -> Option<Self> {
        let kept = self.bins.partition_point(|bin| bin.turns <= most);
        let mut bins = self.bins[..kept].to_vec();
        bins.last_mut()?.share += self.bins[kept..].iter().map(|bin| bin.share).sum::<f64>();
        Self::new(&bins, Some(most.min(self.longest)))
    }

    /// What a program reports if it adds this to each game's turns.
    pub fn miscounted(&self, by: i64) -> Self {
        let shifted = |bin: &Bin| Bin {
            turns: bin.turns.saturating_add_signed(by),
            ..*bin
        };
        Self {
            bins: self.bins.iter().map(shifted).collect(),
            longest: self.longest.saturating_add_signed(by),
            mean: self.mean + by as f64,
        }
    }

    pub fn bins(&self) -> &[Bin] {
        &self.bins
    }

    pub fn sd(&self) -> f64 {
        let square = |bin: &Bin| bin.share * (bin.turns as f64 - self.mean).powi(2);
        self.bins.iter().map(square).sum::<f64>().sqrt()
    }

    fn totals(&self, games: u64) -> Totals {
        Totals::new(&self.bins, self.mean, self.sd(), games)
    }

    /// The range in which the mean of `games` games falls 19 times in 20.
    pub fn usual_means(&self, games: u64) -> [f64; 2] {
        if games <= MOST_FEW {
            return self.totals(games).usual_means();
        }
        let margin = Z * self.sd() / (games as f64).sqrt();
        let shortest = self.bins[0].turns as f64;
        [(self.mean - margin).max(shortest), self.mean + margin]
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (&Bin, &Bin)| {
            ours.turns == theirs.turns && (ours.share - theirs.share).abs() < 1e-12
        };
        self.bins.iter().zip(&other.bins).all(is_same)
    }

    fn chance(&self, turns: u64) -> f64 {
        match turns.checked_sub(self.bins[0].turns) {
            // Past the end of the list, a game is very rare but possible.
            Some(index) if turns <= self.longest => self
                .bins
                .get(index as usize)
                .map_or(UNLISTED, |bin| bin.share),
            _ => 0.0,
        }
    }

    pub fn score(&self, sample: &Sample) -> Score {
        let mut turns = sample.bins.iter().map(|bin| bin.turns);
        let impossible = turns.find(|&turns| self.chance(turns) == 0.0);
        let mut for_each_game = 0.0;
        for bin in &sample.bins {
            for_each_game += bin.share * self.chance(bin.turns).ln();
        }
        let p_value = if impossible.is_some() {
            Some(0.0)
        } else if self.bins.len() == 1 && sample.bins.len() == 1 {
            Some(1.0)
        } else {
            self.p_value(sample)
        };
        Score {
            p_value,
            impossible,
            log_likelihood: for_each_game * sample.games as f64,
        }
    }

    fn p_value(&self, sample: &Sample) -> Option<f64> {
        let of_mean = self.test_mean(sample);
        let of_shape_or_mean =
            match Fit::test_bins(sample.games, &sample.bins, &self.bins, 1.0, &[]) {
                Some(shape) => f64::min(shape.p_value / SHAPE_SHARE, of_mean / MEAN_SHARE),
                None => of_mean / (SHAPE_SHARE + MEAN_SHARE),
            };
        let of_tail = self.test_tail(sample) / TAIL_SHARE;
        let p_value = of_shape_or_mean.min(of_tail).min(1.0);
        // A handful of games cannot show that a program is right, but can show that it is wrong.
        if sample.games < LEAST_CONCLUSIVE && p_value >= LEVEL {
            return None;
        }
        Some(p_value)
    }

    fn test_mean(&self, sample: &Sample) -> f64 {
        let bound = self.bound_mean(sample);
        if !sample.is_few() || bound < LEVEL * MEAN_SHARE {
            return bound;
        }
        let games = sample.bins.iter();
        let games = games.map(|bin| (bin.turns, bin.games.unwrap_or(0)));
        self.totals(sample.games).p_value(games).min(bound)
    }

    /// Chernoff's bound on the chance of a mean this far from the exact one, on either side. Unlike
    /// a z-test, it holds however skewed the games are.
    fn bound_mean(&self, sample: &Sample) -> f64 {
        // The bound holds for any tilt, and is least where the tilted distribution has the sample's
        // mean. Newton's method finds that.
        let mut tilt = 0.0;
        let mut best = self.tilted(tilt, sample.mean);
        let mut damping = 1.0;
        for _ in 0..30 {
            let step = -damping * best.mean / best.variance;
            if !step.is_finite() || (step * best.mean).abs() * (sample.games as f64) < 1e-3 {
                break;
            }
            let tried = self.tilted(tilt + step, sample.mean);
            if tried.log_total < best.log_total {
                tilt += step;
                best = tried;
            } else {
                damping /= 4.0;
            }
        }
        2.0 * (sample.games as f64 * best.log_total).exp()
    }

    /// The distribution of (turns - `centre`), with each chance multiplied by e^(`tilt` × that).
    fn tilted(&self, tilt: f64, centre: f64) -> Tilted {
        let mut listed = 0.0;
        let mut gained = 0.0;
        let mut sum = 0.0;
        let mut squares = 0.0;
        for bin in &self.bins {
            let distance = bin.turns as f64 - centre;
            // The gain is summed by itself, since it can be far smaller than the rounding of 1.
            let gain = bin.share * (tilt * distance).exp_m1();
            listed += bin.share;
            gained += gain;
            sum += (bin.share + gain) * distance;
            squares += (bin.share + gain) * distance * distance;
        }
        let mean = sum / (listed + gained);
        Tilted {
            log_total: (gained / listed).ln_1p(),
            mean,
            variance: squares / (listed + gained) - mean * mean,
        }
    }

    /// Whether the longest games are too long, or too short. The number of games past a point is
    /// taken to be Poisson, which has a wider spread than the true binomial.
    fn test_tail(&self, sample: &Sample) -> f64 {
        let games = sample.games as f64;
        let mut least: f64 = 1.0;
        for rank in RANKS {
            let Some(turns) = sample.at_rank(rank) else {
                break;
            };
            let longer: f64 = self
                .bins
                .iter()
                .rev()
                .take_while(|bin| bin.turns > turns)
                .map(|bin| bin.share)
                .sum();
            let at_least_as_long = longer + self.chance(turns) + UNLISTED;
            least = least.min(gamma_lr(rank as f64, games * at_least_as_long));
            if longer > 0.0 {
                least = least.min(gamma_ur(rank as f64, games * longer));
            }
        }
        least * (2 * RANKS.len()) as f64
    }
}

struct Tilted {
    log_total: f64,
    mean: f64,
    variance: f64,
}
