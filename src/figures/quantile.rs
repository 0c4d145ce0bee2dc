//! Reads the quantiles that a user asks for, and finds their ranks in a sample.

use super::interval::Z;
use crate::error::{Error, Result};
use crate::numbers;
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde::Serialize;
use statrs::distribution::{Binomial, DiscreteCDF};

/// The number of turns within which a given share of the finished games are won. With a share of
/// 0.5 it is the median.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Quantile {
    /// That share, between 0 and 1.
    pub q: f64,
    /// The turns, unless no game finishes.
    pub turns: Option<u64>,
    /// The lower end of a sample's 95% interval, unless the games are too few to give one.
    pub low: Option<u64>,
    /// The upper end of that interval, unless the games are too few to give one.
    pub high: Option<u64>,
}

impl Quantile {
    /// Reads a percentage such as `99.9` or `5%` as a share.
    pub fn parse_percent(text: &str) -> Result<f64> {
        let percent = numbers::exact(text.trim().trim_end_matches('%'));
        let share = percent.and_then(|percent| (percent / BigInt::from(100)).to_f64());
        match share {
            Some(share) if (0.000_001..=0.999_999).contains(&share) => Ok(share),
            _ => Err(Error::refused(
                format!("{text} is not a quantile"),
                "give percentages from 0.0001 to 99.9999, such as 5,25,75,95",
            )),
        }
    }

    /// The share as a percentage, without the noise of a multiplication.
    pub fn percent(&self) -> f64 {
        let exact = numbers::exact(&self.q.to_string());
        exact
            .and_then(|share| (share * BigInt::from(100)).to_f64())
            .unwrap_or(f64::NAN)
    }
}

/// The rank of quantile `q` in a sample of `games` games, where the shortest has rank 1. It is
/// worked out in exact decimals, since in floats 7% of 100 is a little over 7.
pub(crate) fn rank(games: u64, q: f64) -> Option<u64> {
    let share = numbers::exact(&q.to_string())?;
    (share * BigInt::from(games)).ceil().to_u64()
}

/// The ranks of the two games that bound the 95% interval of quantile `q`. The number of games at
/// or below the true quantile is Binomial(`games`, `q`), whatever the distribution of turns is.
pub(crate) fn interval_ranks(games: u64, q: f64) -> (Option<u64>, Option<u64>) {
    let mean = games as f64 * q;
    let sd = (mean * (1.0 - q)).sqrt();
    // A binomial this wide is very nearly normal. Rounding both ranks outwards allows for the small
    // difference.
    if sd > 100.0 {
        return (
            Some((mean - Z * sd).floor() as u64),
            Some((mean + Z * sd).ceil() as u64 + 1),
        );
    }
    let Ok(binomial) = Binomial::new(q, games) else {
        return (None, None);
    };
    // The 2.5% point is well above this count, so the search need not begin at 0.
    let least = (mean - 4.0 * sd - 4.0).max(0.0) as u64;
    let first_reaching = |chance: f64| (least..=games).find(|&count| binomial.cdf(count) >= chance);
    // A rank outside the sample means that the games are too few to give that end.
    let low = first_reaching(0.025).filter(|&rank| rank >= 1);
    // If `count` games are at or below the quantile, the next game is the first above it.
    let high = first_reaching(0.975)
        .map(|count| count + 1)
        .filter(|&rank| rank <= games);
    (low, high)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::examples::classic;
    use crate::{Extras, Monitor, Sampling, Study};

    #[test]
    fn ranks_are_exact_and_match_the_textbook() {
        assert_eq!(rank(100, Quantile::parse_percent("7").unwrap()), Some(7));
        assert_eq!(Quantile::parse_percent("99.9%").unwrap(), 0.999);
        assert_eq!(interval_ranks(100, 0.5), (Some(40), Some(61)));
        assert_eq!(interval_ranks(5, 0.5), (None, None));
    }

    #[test]
    fn the_intervals_cover_the_exact_quantiles_at_least_95_times_in_100() {
        let game = classic("");
        let extras = Extras {
            quantiles: vec![0.05, 0.25, 0.75, 0.95],
            ..Extras::default()
        };
        let exact = Study::new().extras(&extras).solve(&game).unwrap().quantiles;
        assert_eq!(
            exact.iter().map(|it| it.turns).collect::<Vec<_>>(),
            [13, 22, 50, 89].map(Some)
        );
        let mut covering = [0; 4];
        for seed in 0..400 {
            let sample = Sampling::new(500, seed)
                .figures(&game, &extras, Monitor::none())
                .unwrap();
            for (index, found) in sample.quantiles.iter().enumerate() {
                covering[index] +=
                    usize::from((found.low..=found.high).contains(&exact[index].turns));
            }
        }
        // 95% of 400 is 380, and 376 allows for chance. All 400 would mean too wide an interval.
        println!("{covering:?} of 400");
        assert!(
            covering.iter().all(|count| (376..400).contains(count)),
            "{covering:?}"
        );
    }
}
