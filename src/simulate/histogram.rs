//! Counts of games by a number of turns.

use crate::figures::interval;
use std::collections::BTreeMap;

/// Values from here up are kept in a map, so that one very long game costs one entry.
const SPARSE_FROM: u64 = 1 << 14;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// Never ends in a zero, so that equal histograms compare equal.
    dense: Vec<u64>,
    sparse: BTreeMap<u64, u64>,
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u64, count: u64) {
        match self
            .dense
            .get_mut(usize::try_from(value).unwrap_or(usize::MAX))
        {
            Some(so_far) => *so_far += count,
            None if count > 0 => self.add_beyond(value, count),
            None => {}
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (value, count) in other.iter() {
            self.add(value, count);
        }
    }

    #[cold]
    fn add_beyond(&mut self, value: u64, count: u64) {
        if value < SPARSE_FROM {
            self.dense.resize(value as usize, 0);
            self.dense.push(count);
        } else {
            *self.sparse.entry(value).or_default() += count;
        }
    }

    /// Each value that occurs, in order, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        let dense = (0..)
            .zip(self.dense.iter().copied())
            .filter(|&(_, count)| count > 0);
        dense.chain(self.sparse.iter().map(|(&value, &count)| (value, count)))
    }

    pub fn total(&self) -> u64 {
        self.iter().map(|(_, count)| count).sum()
    }

    pub fn sum(&self) -> u128 {
        self.iter()
            .map(|(value, count)| u128::from(value) * u128::from(count))
            .sum()
    }

    pub fn mean(&self) -> Option<f64> {
        let total = self.total();
        if total == 0 {
            return None;
        }
        Some(self.sum() as f64 / total as f64)
    }

    /// The sample's standard deviation, which needs two values.
    pub fn sd(&self) -> Option<f64> {
        let mean = self.mean()?;
        let total = self.total();
        if total < 2 {
            return None;
        }
        let squares: f64 = self
            .iter()
            .map(|(value, count)| (value as f64 - mean).powi(2) * count as f64)
            .sum();
        Some((squares / (total - 1) as f64).sqrt())
    }

    /// The standard error of the mean.
    pub fn mean_se(&self) -> Option<f64> {
        Some(self.sd()? / (self.total() as f64).sqrt())
    }

    /// Half the width of the mean's 95% interval.
    pub fn mean_margin(&self) -> Option<f64> {
        Some(interval::margin(self.mean_se()?, self.total() as f64 - 1.0))
    }

    /// The counts less a part of them, or `None` if `part` is not a part of them.
    pub fn without(&self, part: &Self) -> Option<Self> {
        let mut counts: BTreeMap<u64, u64> = self.iter().collect();
        for (value, count) in part.iter() {
            let left = counts.get_mut(&value)?;
            *left = left.checked_sub(count)?;
        }
        Some(counts.into_iter().collect())
    }

    /// The least value with at least this many hundredths of the total at or below it.
    pub fn quantile(&self, hundredths: u8) -> Option<u64> {
        let rank = (u128::from(self.total()) * u128::from(hundredths)).div_ceil(100);
        self.at_rank(rank as u64)
    }

    /// The value in this place, from 1, when all are put in order.
    pub fn at_rank(&self, rank: u64) -> Option<u64> {
        let mut so_far = 0;
        for (value, count) in self.iter() {
            so_far += count;
            if so_far >= rank {
                return Some(value);
            }
        }
        None
    }

    pub fn mode(&self) -> Option<u64> {
        self.iter()
            .min_by_key(|&(_, count)| std::cmp::Reverse(count))
            .map(|(value, _)| value)
    }
}

impl FromIterator<(u64, u64)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (u64, u64)>>(counts: I) -> Self {
        let mut histogram = Self::default();
        for (value, count) in counts {
            histogram.add(value, count);
        }
        histogram
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_follow_their_definitions() {
        let histogram = Histogram::from_iter([(2, 2), (4, 2), (9, 0)]);
        assert_eq!(
            (histogram.mean(), histogram.sd()),
            (Some(3.0), Some((4.0f64 / 3.0).sqrt()))
        );
        assert_eq!(
            (
                histogram.quantile(50),
                histogram.quantile(90),
                histogram.mode()
            ),
            (Some(2), Some(4), Some(2))
        );
        assert_eq!(
            (
                Histogram::default().mean(),
                Histogram::from_iter([(5, 1)]).sd()
            ),
            (None, None)
        );
    }

    #[test]
    fn sums_pass_64_bits() {
        let histogram = Histogram::from_iter([(1_000_000, 10u64.pow(15))]);
        assert_eq!(
            (histogram.sum(), histogram.mean()),
            (10u128.pow(21), Some(1e6))
        );
    }
}
