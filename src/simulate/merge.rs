//! Adding runs together: the shards of one, or whole runs of different seeds.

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
            let seed = theirs.seed;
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
            // Carried games came from a batch that any other run of this seed may hold.
            let is_apart = ours.carried + theirs.carried == 0
                && theirs
                    .batches
                    .iter()
                    .all(|&(start, end)| ours.hold(start..end));
            if !is_apart {
                let shard = theirs
                    .shard
                    .map_or(String::new(), |shard| format!(" (shard {shard})"));
                let cause =
                    format!("its games{shard} overlap those of an earlier run with seed {seed}");
                return Err(ErrorKind::Mismatch.because(
                    cause,
                    "name each shard once, and give separate runs different seeds",
                ));
            }
            if ours.games != theirs.games {
                let cause = format!(
                    "it is part of a run of {} games, not {}",
                    commas(theirs.games),
                    commas(ours.games)
                );
                return Err(ErrorKind::Mismatch
                    .because(cause, "give every shard of a run the same `games`"));
            }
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

    /// The last step of a merge. Returns what the run still lacks, in words.
    pub fn unshard(&mut self) -> Vec<String> {
        self.parts.iter_mut().filter_map(Part::unshard).collect()
    }
}

/// Two streams may give one seed the same games, and split them into other batches. Only whole runs
/// of the earlier streams are known to differ from one another.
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
