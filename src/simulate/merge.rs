//! Adds runs together: the shards of one, or whole runs of different seeds.
//!
//! No game may be counted twice. A run lists the batches that it holds of each seed, but two things
//! can hide an overlap:
//!
//! - A *stream* is the way in which a version of sim turns a seed into games. The batch numbers of
//!   two streams cannot be compared.
//! - *Carried* games are left from a short batch that cannot be played again. They are counted, but
//!   belong to no listed batch.

use super::part::Part;
use super::run::Run;
use crate::error::{Error, ErrorKind, Result};
use crate::text::commas;

impl Run {
    /// Adds up shards in any order, and pools runs of one game that have different seeds.
    /// Refuses runs that overlap. If shards are missing, the result is not complete.
    ///
    /// ```
    /// use snakesim::{Game, Run, Simulation};
    ///
    /// let game = Game::new(snakesim::read_board("classic")?.board)?;
    /// let whole = Simulation::new(&game).games(1_000_000).seed(7);
    /// let mut shards = Vec::new();
    /// for index in 1..=3 {
    ///     let mut runner = whole.shard(index, 3).start()?;
    ///     runner.play()?;
    ///     shards.push(runner.into_run());
    /// }
    /// assert_eq!(Run::merge(shards)?.figures(), whole.run()?);
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn merge(runs: impl IntoIterator<Item = Self>) -> Result<Self> {
        let mut runs = runs.into_iter();
        let mut all = runs
            .next()
            .ok_or_else(|| Error::refused("there are no runs to merge", "give at least one"))?;
        for run in runs {
            all.add(run)?;
        }
        all.unshard();
        Ok(all)
    }

    /// One step of [`Run::merge`], for runs that are read one at a time. End with [`Run::unshard`].
    pub fn add(&mut self, other: Self) -> Result<()> {
        if let Some(difference) = other.other_game_than(&self.game) {
            return Err(ErrorKind::Mismatch.because(
                difference,
                "merge only runs of one board with the same rules",
            ));
        }
        for theirs in other.parts {
            for ours in &self.parts {
                refuse_across_versions(ours, &theirs)?;
            }
            let Some(ours) = self
                .parts
                .iter_mut()
                .find(|part| part.key() == theirs.key())
            else {
                self.parts.push(theirs);
                continue;
            };
            add_batches_of(ours, &theirs)?;
            if ours.games != theirs.games {
                let cause = format!(
                    "it is part of a run of {} games, not {}",
                    commas(theirs.games),
                    commas(ours.games)
                );
                return Err(ErrorKind::Mismatch
                    .because(cause, "give every shard of a run the same `games`"));
            }
            // If both were split into as many shards, ours keeps its number so that `unshard` can
            // name the missing shards. Only `of` is used for that.
            ours.shard = ours
                .shard
                .filter(|shard| theirs.shard.is_some_and(|other| other.of == shard.of));
        }
        self.parts.sort_by_key(Part::key);
        if other.tally.games() > u64::MAX - self.tally.games() {
            return Err(Error::refused(
                "the runs hold over 2^64 games together",
                "merge fewer of them",
            ));
        }
        self.tally.add(&other.tally);
        Ok(())
    }

    /// Finishes a merge, and lists the games that are missing, in words. From now on the run counts
    /// as a whole one and not as a shard, so resuming it plays all of those games.
    pub fn unshard(&mut self) -> Vec<String> {
        self.parts
            .iter_mut()
            .filter_map(Part::finish_merge)
            .collect()
    }
}

/// Adds their batches to ours, which has the same seed and stream. Refuses any overlap.
fn add_batches_of(ours: &mut Part, theirs: &Part) -> Result<()> {
    // Carried games came from a batch that any other run of this seed may hold.
    if ours.carried + theirs.carried > 0 {
        return Err(overlap(theirs));
    }
    for &(start, end) in &theirs.batches {
        let were_added = ours.add_batches(start..end);
        if !were_added {
            return Err(overlap(theirs));
        }
    }
    Ok(())
}

fn overlap(theirs: &Part) -> Error {
    let seed = theirs.seed;
    let shard = theirs
        .shard
        .map_or(String::new(), |shard| format!(" (shard {shard})"));
    ErrorKind::Mismatch.because(
        format!("its games{shard} overlap those of an earlier run with seed {seed}"),
        "name each shard once, and give separate runs different seeds",
    )
}

/// Refuses two parts with one seed but different streams. They may hold the same games under
/// different batch numbers, so an overlap would go unseen.
///
/// There is one exception: two whole runs, both from earlier streams, are known to differ.
fn refuse_across_versions(ours: &Part, theirs: &Part) -> Result<()> {
    if ours.seed != theirs.seed || ours.stream == theirs.stream {
        return Ok(());
    }
    let are_earlier = ours.is_from_earlier_version() && theirs.is_from_earlier_version();
    let are_whole = ours.shard.is_none() && theirs.shard.is_none();
    if are_earlier && are_whole {
        return Ok(());
    }
    Err(ErrorKind::Mismatch.because(
        format!(
            "it shares seed {} with a run from another version of sim, so games could be counted \
             twice",
            ours.seed
        ),
        "merge one version's runs alone, and use `resume` to play any games that are missing",
    ))
}
