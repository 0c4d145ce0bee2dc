//! How long games take, where that does not follow from their turns. Each game's rolls are counted.

use super::engine::Engine;
use super::histogram::Histogram;
use crate::error::Result;
use crate::figures::time::{minutes_of, rolls_in};
use crate::figures::{Figures, QUANTILES, Span, interval};
use crate::game::{Ending, Game};
use crate::monitor::Monitor;
use rayon::prelude::*;
use std::time::Duration;

/// No more games are played than have about this many rolls, which take under a second.
const MOST_ROLLS: u64 = 200_000_000;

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
        let engine = Engine::off_the_lanes(game, &monitor)?;
        let games = games.min((MOST_ROLLS / engine.plan.rolls_per_game).max(100));
        let batches: Vec<_> = engine.batches(seed, games).collect();
        let count_rolls = |batch| {
            let mut rolls = Histogram::default();
            engine.replay(batch, &mut |played| {
                if played.state.ending == Some(Ending::Finished) {
                    rolls.add(played.rolls, 1);
                }
            })?;
            Ok(rolls)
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
