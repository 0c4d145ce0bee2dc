//! How long games take, where that does not follow from their turns. Each game's rolls are counted.

use super::batch::Batch;
use super::engine::refuse_if_too_long;
use super::general::{self, Draws, Ended, Layout, Moves, Row, Watcher};
use super::histogram::Histogram;
use super::kernel::Kernel;
use super::plan::rolls_per_game;
use crate::error::Result;
use crate::figures::time::{minutes_of, rolls_in};
use crate::figures::{Figures, QUANTILES, Span, interval};
use crate::game::{Effect, Ending, Game, Token};
use crate::monitor::Monitor;
use rayon::prelude::*;
use std::time::Duration;

/// No more games are played than have about this many rolls, which take under a second.
const MOST_ROLLS: u64 = 200_000_000;
const BATCH_GAMES: u64 = 8192;

/// The times of some games. The board must say how long a turn takes.
pub struct Times<'g> {
    game: &'g Game,
    /// How many were played.
    pub games: u64,
    /// The rolls of each one that finished.
    rolls: Histogram,
}

impl<'g> Times<'g> {
    /// Plays so many games, or fewer if they are long.
    pub fn play(game: &'g Game, games: u64, seed: u64, monitor: &Monitor) -> Result<Self> {
        let monitor = monitor.without_progress();
        refuse_if_too_long(game, &monitor)?;
        let games = games.min((MOST_ROLLS / rolls_per_game(game, &monitor)?).max(100));
        let moves = Moves::new(game, Layout::of_single_rolls(game));
        let batches: Vec<_> = Batch::all(game, seed, games, BATCH_GAMES, &monitor).collect();
        let count_rolls = |batch| {
            let mut stopwatch = Stopwatch {
                game,
                so_far: Row::of(0),
                finished: Histogram::default(),
            };
            let draws = Draws::new(&moves.sampler, batch, Kernel::best());
            general::play(&moves, batch, draws, Kernel::best(), &mut stopwatch)?;
            Ok(stopwatch.finished)
        };
        let mut rolls = Histogram::default();
        for of_batch in batches
            .into_par_iter()
            .map(count_rolls)
            .collect::<Result<Vec<_>>>()?
        {
            rolls.add_all(&of_batch);
        }
        Ok(Self { game, games, rolls })
    }

    /// The mean minutes of those that finished.
    pub fn mean(&self) -> Option<f64> {
        minutes_of(self.rolls.mean()?, self.game)
    }

    /// Half the width of that mean's 95% interval.
    pub fn mean_margin(&self) -> Option<f64> {
        let finished = self.rolls.total() as f64;
        let error = self.rolls.sd()? / finished.sqrt();
        minutes_of(interval::margin(error, finished - 1.0), self.game)
    }

    /// The share of all of them that finished within a time.
    pub fn share_within(&self, time: Duration) -> f64 {
        let most_rolls = rolls_in(time, self.game).unwrap_or(u64::MAX);
        let in_time = self.rolls.iter().filter(|&(rolls, _)| rolls <= most_rolls);
        in_time.map(|(_, games)| games).sum::<u64>() as f64 / self.games as f64
    }

    /// Gives the figures the minutes that they lack.
    pub fn complete(&self, figures: &mut Figures) {
        let minutes = figures.minutes.get_or_insert_default();
        minutes.simulated_games = Some(self.games);
        minutes.is_mean_simulated = minutes.mean.is_none();
        minutes.mean = minutes.mean.or(self.mean());
        [minutes.median, minutes.p90, minutes.p99] = QUANTILES
            .map(|hundredths| minutes_of(self.rolls.quantile(hundredths)? as f64, self.game));
        if let Some(Span::Time(time)) = figures.length.limit {
            figures.length.within = Some(self.share_within(time));
        }
    }
}

/// Counts the rolls of each game.
struct Stopwatch<'g> {
    game: &'g Game,
    so_far: Row<u64>,
    finished: Histogram,
}

/// A move's note is its number of rolls.
impl Watcher for Stopwatch<'_> {
    fn note(&self, entry: Option<usize>) -> Option<u32> {
        let entries = self.game.table().entries();
        Some(
            entry
                .is_some_and(|entry| entries[entry].effect != Effect::Misses)
                .into(),
        )
    }

    #[inline(always)]
    fn noted_roll(&mut self, lane: usize, rolls: &mut u32) {
        self.so_far[lane] += u64::from(*rolls);
    }

    fn take_back(&mut self, lane: usize, rolls: &mut u32) {
        self.so_far[lane] -= u64::from(*rolls);
    }

    fn roll(&mut self, lane: usize, _: usize) {
        self.so_far[lane] += 1;
    }

    fn end_game(&mut self, lane: usize, game: Ended, _: &[Row<Token>]) {
        let rolls = std::mem::take(&mut self.so_far[lane]);
        if game.ending == Ending::Finished {
            self.finished.add(rolls, 1);
        }
    }

    fn change_lane(&mut self, from: usize, to: usize) {
        self.so_far[to] = self.so_far[from];
    }
}
