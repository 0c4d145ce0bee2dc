//! A distribution in few enough bars to draw, with its long tail set aside.

use crate::figures::{Bin, Figures};

/// Equal runs of turns, on one scale for every distribution drawn with them.
#[derive(Clone, Copy)]
pub struct Buckets {
    pub first: u64,
    pub width: u64,
    pub count: usize,
}

impl Buckets {
    /// About `most` buckets that hold 99 in 100 of each one's finished games. `None` if none has a
    /// distribution.
    pub fn covering<'f>(all: impl Iterator<Item = &'f Figures>, most: u64) -> Option<Self> {
        let spans = all
            .filter_map(|figures| Some((figures.distribution.first()?.turns, figures.turns.p99?)));
        let (low, high) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let width = round_step((high - low + 1) as f64 / most as f64).max(1.0) as u64;
        let first = (low - 1) / width * width + 1;
        Some(Self {
            first,
            width,
            count: ((high - first) / width + 1) as usize,
        })
    }

    /// The first and last turn of a bucket.
    pub fn span(self, index: usize) -> (u64, u64) {
        let start = self.first + index as u64 * self.width;
        (start, start + self.width - 1)
    }

    pub fn name(self, index: usize) -> String {
        match self.span(index) {
            (start, _) if index == self.count => format!("{start}+"),
            (start, end) if start == end => start.to_string(),
            (start, end) => format!("{start}–{end}"),
        }
    }

    /// The share of all games in each bucket, and then the share beyond the last.
    pub fn shares(self, bins: &[Bin]) -> Vec<f64> {
        let mut shares = vec![0.0; self.count + 1];
        for bin in bins.iter().filter(|bin| bin.turns >= self.first) {
            shares[self
                .count
                .min(((bin.turns - self.first) / self.width) as usize)] += bin.share;
        }
        shares
    }
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their fractions, that is at least this.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * power)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}
