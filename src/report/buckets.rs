//! Groups a distribution into few enough bars to draw, and sets its long tail aside.

use crate::figures::{Bin, Figures};

/// Equal ranges of turns, on one scale for every distribution drawn with them.
#[derive(Clone, Copy)]
pub struct Buckets {
    pub first: u64,
    pub width: u64,
    pub count: usize,
}

impl Buckets {
    /// About `most` buckets that hold 99 in 100 of each one's finished games. `None` if none has a
    /// distribution.
    pub fn covering<'f>(all: impl IntoIterator<Item = &'f Figures>, most: u64) -> Option<Self> {
        let spans = all
            .into_iter()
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

    pub fn middle(self, index: usize) -> f64 {
        let (start, end) = self.span(index);
        (start + end) as f64 / 2.0
    }

    pub fn last_turn(self) -> u64 {
        self.span(self.count - 1).1
    }

    pub fn name(self, index: usize) -> String {
        let (start, end) = self.span(index);
        if index == self.count {
            format!("{start}+")
        } else if start == end {
            start.to_string()
        } else {
            format!("{start}–{end}")
        }
    }

    /// The share of all games in each bucket, and then the share beyond the last.
    pub fn shares(self, bins: &[Bin]) -> Vec<f64> {
        let mut shares = vec![0.0; self.count + 1];
        for bin in bins.iter().filter(|bin| bin.turns >= self.first) {
            let index = ((bin.turns - self.first) / self.width) as usize;
            shares[index.min(self.count)] += bin.share;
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
