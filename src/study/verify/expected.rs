//! Three tests of a sample against an exact distribution: of its shape, its mean and its tail.
//!
//! The chi-squared test pools the long games into one cell, so it cannot see a few that run away.
//! The other two can. docs/methods.md has the formulas.

use crate::error::{ErrorKind, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::Bin;
use crate::figures::fit::{Fit, LEVEL};
use crate::game::Game;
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
        (games > 0).then(|| Self {
            games,
            mean: all_turns / games as f64,
            bins: counts.iter().map(bin).collect(),
        })
    }

    /// The turns of the game that is so far from the longest, which has rank 1.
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
#[derive(Clone)]
pub struct Expected {
    /// With no holes, and never empty.
    bins: Vec<Bin>,
    longest: u64,
    pub mean: f64,
}

impl Expected {
    /// The turns to win.
    pub fn turns(game: &Game, budget: &mut Budget) -> Result<Self> {
        let figures = exact::solve_with(game, &Request::usual(), budget)?;
        Self::new(
            figures.distribution,
            figures.outcomes.finished,
            figures.turns.max,
            figures.turns.mean,
        )
    }

    /// The turns of all seats together.
    pub fn length(game: &Game, budget: &mut Budget) -> Result<Self> {
        let figures = exact::solve_with(game, &Request::usual(), budget)?;
        Self::new(
            figures.lengths,
            figures.outcomes.finished,
            None,
            figures.length.mean,
        )
    }

    fn new(
        mut bins: Vec<Bin>,
        finished: f64,
        longest: Option<u64>,
        mean: Option<f64>,
    ) -> Result<Self> {
        let (Some(mean), false) = (mean, bins.is_empty()) else {
            let cause = "games on this board are never won, or take too many turns to list";
            return Err(ErrorKind::TooLarge.because(
                cause,
                "try the program on an easier board, or change `max_turns`",
            ));
        };
        for bin in &mut bins {
            bin.share /= finished;
        }
        Ok(Self {
            bins,
            longest: longest.unwrap_or(u64::MAX),
            mean,
        })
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

    pub fn rows(&self) -> usize {
        self.bins.len()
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
        let impossible = sample
            .bins
            .iter()
            .map(|bin| bin.turns)
            .find(|&turns| self.chance(turns) == 0.0);
        let for_each_game: f64 = sample
            .bins
            .iter()
            .map(|bin| bin.share * self.chance(bin.turns).ln())
            .sum();
        let p_value = match impossible {
            Some(_) => Some(0.0),
            None if self.bins.len() == 1 && sample.bins.len() == 1 => Some(1.0),
            None => self.p_value(sample),
        };
        Score {
            p_value,
            impossible,
            log_likelihood: for_each_game * sample.games as f64,
        }
    }

    fn p_value(&self, sample: &Sample) -> Option<f64> {
        let of_mean_or_tail = f64::min(
            self.test_mean(sample) / MEAN_SHARE,
            self.test_tail(sample) / TAIL_SHARE,
        );
        match Fit::test_bins(sample.games, &sample.bins, &self.bins, 1.0, &[]) {
            Some(shape) => Some(of_mean_or_tail.min(shape.p_value / SHAPE_SHARE).min(1.0)),
            // A few games cannot show that a program is right, but can show that it is wrong.
            None => (of_mean_or_tail < LEVEL).then_some(of_mean_or_tail),
        }
    }

    /// Chernoff's bound on the chance of a mean this far from the exact one, on either side. Unlike
    /// a z-test, it holds however skewed the games are.
    fn test_mean(&self, sample: &Sample) -> f64 {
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
