//! A run that can be stopped, resumed, split and added together: a tally, and the batches that it holds.

use super::engine::Engine;
use super::plan::Stream;
use super::tally::Tally;
use crate::error::{Error, ErrorKind, Result};
use crate::text::{commas, join};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Piece `index`, from 1, of a run split into `of` pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    fn batches(self, all: u64) -> Range<u64> {
        let boundary = |index: u64| (u128::from(all) * u128::from(index) / u128::from(self.of)) as u64;
        boundary(self.index - 1)..boundary(self.index)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// The games of one seed and stream.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub seed: u64,
    pub stream: Stream,
    pub batch_games: u64,
    /// The games of the whole run, all shards together.
    pub games: u64,
    pub shard: Option<Shard>,
    /// The precision still being played for.
    pub precision: Option<f64>,
    /// The batches held, as ranges that leave out their ends, in order and not touching.
    pub batches: Vec<(u64, u64)>,
}

impl Part {
    fn key(&self) -> (u64, Stream) {
        (self.seed, self.stream)
    }

    /// Adds batches, unless some of them are held already.
    pub fn hold(&mut self, batches: Range<u64>) -> bool {
        if self.batches.iter().any(|&(start, end)| start < batches.end && batches.start < end) {
            return false;
        }
        self.batches.push((batches.start, batches.end));
        self.batches.sort_unstable();
        self.batches.dedup_by(|later, earlier| {
            let touching = earlier.1 == later.0;
            earlier.1 = if touching { later.1 } else { earlier.1 };
            touching
        });
        true
    }

    pub fn wanted(&self) -> Range<u64> {
        let all = self.games.div_ceil(self.batch_games);
        self.shard.map_or(0..all, |shard| shard.batches(all))
    }

    pub fn missing(&self) -> Vec<Range<u64>> {
        let wanted = self.wanted();
        let starts = [wanted.start].into_iter().chain(self.batches.iter().map(|held| held.1));
        let ends = self.batches.iter().map(|held| held.0).chain([wanted.end]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect()
    }

    pub fn games_in(&self, batches: Range<u64>) -> u64 {
        let before = |batch: u64| batch.saturating_mul(self.batch_games).min(self.games);
        before(batches.end) - before(batches.start)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// One for each seed and stream, in order.
    pub parts: Vec<Part>,
    pub tally: Tally,
}

impl Run {
    pub fn is_complete(&self) -> bool {
        self.parts.iter().all(|part| part.missing().is_empty())
    }

    pub fn seed(&self) -> Option<u64> {
        if let [part] = &self.parts[..] { Some(part.seed) } else { None }
    }

    /// Whether every batch of another run is in this one.
    pub fn holds(&self, other: &Self) -> bool {
        other.parts.iter().all(|theirs| {
            let ours = self.parts.iter().filter(|ours| (ours.key(), ours.games) == (theirs.key(), theirs.games));
            theirs.batches.iter().all(|inner| {
                ours.clone().flat_map(|ours| &ours.batches).any(|outer| outer.0 <= inner.0 && inner.1 <= outer.1)
            })
        })
    }

    /// Ends a run of one seed at the batches that it holds, if they have no gap and give the precision asked for.
    pub fn settle_if_precise(&mut self) -> bool {
        let part = &mut self.parts[0];
        let precise =
            part.precision.is_some_and(|precision| self.tally.mean_margin().is_some_and(|margin| margin <= precision));
        // A few finished games can be alike by chance, which gives an interval of no width.
        let settled = precise && matches!(part.batches[..], [(0, _)]) && self.tally.turns.total() >= 100;
        if settled {
            (part.games, part.precision) = (self.tally.games(), None);
        }
        settled
    }

    /// Aims a run of one seed at another number of games. A short last batch is not the start of a longer one,
    /// so it is played once more and taken out.
    pub fn retarget(&mut self, engine: &Engine, games: u64) -> Result<()> {
        let part = &mut self.parts[0];
        if games == part.games {
            return Ok(());
        }
        if let Some(shard) = part.shard {
            let cause = format!("this is shard {shard} of {} games, and its share depends on that", commas(part.games));
            return Err(Error::refused(cause, "merge the shards, then resume the merged run with the new `games`"));
        }
        let end = part.batches.last().map_or(0, |held| held.1);
        let reached = part.games_in(0..end);
        if games < reached {
            let cause = format!("the run has already got to game {}, past the {games} asked for", commas(reached));
            return Err(Error::refused(cause, "ask for at least that many, or start afresh without `resume`"));
        }
        if !reached.is_multiple_of(part.batch_games) {
            let short = engine.play(&[engine.batch(part.seed, part.games, end - 1)])?.remove(0);
            let damaged = || {
                ErrorKind::Damaged.because("the run's counts are not those of its seed", "start afresh with `force`")
            };
            self.tally = self.tally.without(&short).ok_or_else(damaged)?;
            part.batches.last_mut().into_iter().for_each(|held| held.1 -= 1);
            part.batches.retain(|held| held.0 < held.1);
        }
        part.games = games;
        Ok(())
    }

    /// Adds another run of the same game.
    pub fn merge(&mut self, other: Self) -> Result<()> {
        for theirs in other.parts {
            let seed = theirs.seed;
            let other_stream = self.parts.iter().find(|ours| ours.seed == seed && ours.stream != theirs.stream);
            if let Some(ours) = other_stream.filter(|ours| ours.shard.or(theirs.shard).is_some()) {
                let cause = format!(
                    "it was played with stream {}, and an earlier run of its seed with stream {}",
                    theirs.stream, ours.stream
                );
                return Err(ErrorKind::Mismatch.because(cause, "give every shard of a run the same `stream`"));
            }
            let Some(ours) = self.parts.iter_mut().find(|part| part.key() == theirs.key()) else {
                self.parts.push(theirs);
                continue;
            };
            if !theirs.batches.iter().all(|&(start, end)| ours.hold(start..end)) {
                let shard = theirs.shard.map_or(String::new(), |shard| format!(" (shard {shard})"));
                let cause = format!("its games{shard} overlap those of an earlier run with seed {seed}");
                return Err(
                    ErrorKind::Mismatch.because(cause, "name each shard once, and give separate runs different seeds")
                );
            }
            if ours.games != theirs.games {
                let cause =
                    format!("it is part of a run of {} games, not {}", commas(theirs.games), commas(ours.games));
                return Err(ErrorKind::Mismatch.because(cause, "give every shard of a run the same `games`"));
            }
            ours.shard = ours.shard.filter(|shard| theirs.shard.is_some_and(|other| other.of == shard.of));
        }
        self.parts.sort_by_key(Part::key);
        if self.tally.games().checked_add(other.tally.games()).is_none() {
            return Err(Error::refused("the runs hold over 2^64 games together", "merge fewer of them"));
        }
        self.tally.add(&other.tally);
        Ok(())
    }

    /// After merging, counts each part as the whole of its run. Returns what each still lacks, in words.
    pub fn unshard(&mut self) -> Vec<String> {
        let mut lacking = Vec::new();
        for part in &mut self.parts {
            let split = part.shard.take().map(|shard| shard.of);
            let (all, gaps) = (part.wanted().end, part.missing());
            let games: u64 = gaps.iter().map(|gap| part.games_in(gap.clone())).sum();
            let shards = split.map_or(String::new(), |of| {
                let owner = |batch: u64| (u128::from(batch + 1) * u128::from(of)).div_ceil(all.into()) as u64;
                let mut owners: Vec<_> =
                    gaps.iter().flat_map(|gap| (owner(gap.start)..=owner(gap.end - 1)).take(50)).collect();
                owners.dedup();
                let more = if owners.len() >= 50 { " and more" } else { "" };
                let shards = owners.into_iter().map(|index| Shard { index, of });
                format!(", from shard {}{more}", join(shards.filter(|shard| !shard.batches(all).is_empty()), ", "))
            });
            if games > 0 {
                lacking.push(format!("{} games of seed {} are missing{shards}", commas(games), part.seed));
            }
        }
        lacking
    }
}
