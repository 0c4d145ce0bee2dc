//! Which batches of one seed a run is to hold, and which it does.

use super::kernel::Schedule;
use super::plan::{Plan, STREAM};
use crate::text::{commas, join};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Piece `index`, from 1, of a run split into `of` pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shard {
    /// Which piece it is, from 1.
    pub index: u64,
    /// How many pieces there are.
    pub of: u64,
}

impl Shard {
    /// `None` unless the index is from 1 to `of`.
    pub fn new(index: u64, of: u64) -> Option<Self> {
        let shard = Self { index, of };
        if shard.exists() { Some(shard) } else { None }
    }

    pub(crate) fn exists(self) -> bool {
        (1..=self.of).contains(&self.index)
    }
    fn batches(self, all: u64) -> Range<u64> {
        let boundary =
            |index: u64| (u128::from(all) * u128::from(index) / u128::from(self.of)) as u64;
        boundary(self.index - 1)..boundary(self.index)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// The games of one seed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// Its seed.
    pub seed: u64,
    /// The [`STREAM`] of the version that began it.
    pub(crate) stream: u32,
    pub(crate) batch_games: u64,
    /// The games of the whole run, all shards together.
    pub games: u64,
    /// The piece of those games that it is to hold, if not all.
    pub shard: Option<Shard>,
    /// The precision still being played for.
    pub precision: Option<f64>,
    /// The batches held, as ranges that leave out their ends, in order and not touching.
    pub(crate) batches: Vec<(u64, u64)>,
    /// The games held outside any batch, from short batches that cannot be played again.
    pub(crate) carried: u64,
}

impl Part {
    pub(crate) fn key(&self) -> (u64, u32) {
        (self.seed, self.stream)
    }

    /// Whether an earlier version began it, which may have given its seed other counts.
    pub fn is_from_earlier_version(&self) -> bool {
        self.stream < STREAM
    }

    /// Whether this plan plays the very games that it holds. Stream 1 played in queues as now, and
    /// never gave its other engine the same size of batch.
    pub(super) fn is_played_by(&self, plan: &Plan) -> bool {
        let same_engine = match self.stream {
            STREAM => true,
            1 => plan.schedule == Some(Schedule::Queues),
            _ => false,
        };
        same_engine && self.batch_games == plan.batch_games && self.carried == 0
    }

    /// The seed for its missing batches, if the engine that began it is gone. Their games must not
    /// repeat those that it carries, nor those of another part with its seed.
    pub(super) fn fresh_seed(&self) -> u64 {
        let mut seed = self.seed;
        for word in [self.stream.into(), self.carried] {
            seed = SplitMix64::seed_from_u64(seed).next_u64() ^ word;
        }
        seed
    }

    /// Whether every game of another part is in this one.
    pub(super) fn holds(&self, other: &Self) -> bool {
        let is_held = |inner: &(u64, u64)| {
            self.batches
                .iter()
                .any(|outer| outer.0 <= inner.0 && inner.1 <= outer.1)
        };
        (self.key(), self.games, self.carried) == (other.key(), other.games, other.carried)
            && other.batches.iter().all(is_held)
    }

    /// Whether it holds another part, or is that part aimed at other games and at least as far on.
    pub(super) fn supersedes(&self, other: &Self) -> bool {
        let was_extended = self.key() == other.key() && self.games != other.games;
        let has_no_gap = matches!(self.batches[..], [(0, _)]);
        self.holds(other) || (was_extended && has_no_gap && self.games_held() >= other.games_held())
    }

    fn games_held(&self) -> u64 {
        let in_batches = self
            .batches
            .iter()
            .map(|&(start, end)| self.games_in(start..end));
        self.carried + in_batches.sum::<u64>()
    }

    /// The games that are shared out among its batches.
    pub(super) fn batched_games(&self) -> u64 {
        self.games - self.carried
    }

    /// Adds batches and returns true, unless some of them are held already.
    pub(crate) fn add_batches(&mut self, batches: Range<u64>) -> bool {
        if self
            .batches
            .iter()
            .any(|&(start, end)| start < batches.end && batches.start < end)
        {
            return false;
        }
        self.batches.push((batches.start, batches.end));
        self.batches.sort_unstable();
        self.batches.dedup_by(|later, earlier| {
            let touching = earlier.1 == later.0;
            if touching {
                earlier.1 = later.1;
            }
            touching
        });
        true
    }

    pub(crate) fn wanted(&self) -> Range<u64> {
        let all = self.batched_games().div_ceil(self.batch_games);
        self.shard.map_or(0..all, |shard| shard.batches(all))
    }

    pub(crate) fn missing(&self) -> Vec<Range<u64>> {
        let wanted = self.wanted();
        let mut gaps = Vec::new();
        let mut next = wanted.start;
        for &(start, end) in &self.batches {
            gaps.push(next..start);
            next = end;
        }
        gaps.push(next..wanted.end);
        gaps.retain(|gap| !gap.is_empty());
        gaps
    }

    pub(crate) fn games_in(&self, batches: Range<u64>) -> u64 {
        let before = |batch: u64| {
            batch
                .saturating_mul(self.batch_games)
                .min(self.batched_games())
        };
        before(batches.end) - before(batches.start)
    }

    /// How many of its games have still to be played.
    pub fn games_missing(&self) -> u64 {
        self.missing()
            .into_iter()
            .map(|gap| self.games_in(gap))
            .sum()
    }

    /// Counts it as the whole of its run from now on. Returns what it lacks for that, in words.
    pub(crate) fn finish_merge(&mut self) -> Option<String> {
        let shard = self.shard.take();
        if self.games_missing() == 0 {
            return None;
        }
        let games = commas(self.games_missing());
        let mut text = format!("{games} games of seed {} are missing", self.seed);
        if let Some(Shard { of, .. }) = shard {
            text += &format!(", from shard {}", self.missing_shards(of));
        }
        Some(text)
    }

    /// The shards that hold its missing batches, in words, if the run was split into `of`.
    fn missing_shards(&self, of: u64) -> String {
        const MOST_LISTED: usize = 50;
        let all = self.wanted().end;
        let owner =
            |batch: u64| (u128::from(batch + 1) * u128::from(of)).div_ceil(all.into()) as u64;
        let mut owners = Vec::new();
        for gap in self.missing() {
            owners.extend((owner(gap.start)..=owner(gap.end - 1)).take(MOST_LISTED));
        }
        owners.dedup();
        let has_more = owners.len() >= MOST_LISTED;
        let shards = owners.into_iter().map(|index| Shard { index, of });
        let listed = join(shards.filter(|shard| !shard.batches(all).is_empty()), ", ");
        if has_more {
            listed + " and more"
        } else {
            listed
        }
    }
}
