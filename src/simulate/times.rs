//! How long games take, where that does not follow from their turns. Each game is timed.

use super::batch::Batch;
use super::engine::refuse_if_too_long;
use super::general::{self, Draws, Ended, Layout, Moves, Played, Row, Watcher};
use super::histogram::Histogram;
use super::kernel::Kernel;
use super::plan::rolls_per_game;
use crate::error::Result;
use crate::figures::{Figures, Minutes, QUANTILES, Span, interval};
use crate::game::{Effect, Ending, Game};
use crate::monitor::Monitor;
use num_integer::Integer;
use rayon::prelude::*;
use std::time::Duration;

/// No more games are played than have about this many rolls, which take under a second.
const MOST_ROLLS: u64 = 200_000_000;
const BATCH_GAMES: u64 = 8192;

/// The times of some games. The board must say how long a turn takes.
pub struct Times {
    /// How many were played.
    pub games: u64,
    /// The longest time in nanoseconds of which every move takes a whole number.
    tick: u128,
    /// The ticks of each game that finished.
    ticks: Histogram,
}

impl Times {
    /// Plays this number of games, or fewer if they are long.
    pub fn play(game: &Game, games: u64, seed: u64, monitor: &Monitor) -> Result<Self> {
        Self::of::<false>(game, games, seed, monitor)
    }

    /// Plays them only up to their first wins.
    pub fn of_races(game: &Game, games: u64, seed: u64, monitor: &Monitor) -> Result<Self> {
        Self::of::<true>(game, games, seed, monitor)
    }

    fn of<const IS_RACE: bool>(
        game: &Game,
        games: u64,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Self> {
        let monitor = monitor.without_progress();
        refuse_if_too_long(game, &monitor)?;
        let games = games.min((MOST_ROLLS / rolls_per_game(game, &monitor)?).max(100));
        let times = nanoseconds_of_entries(game);
        let tick = times.iter().fold(0, |tick, time| time.gcd(&tick)).max(1);
        let of_entries: Vec<u64> = times.iter().map(|time| (time / tick) as u64).collect();
        let moves = Moves::new(game, Layout::of_single_rolls(game));
        let time_batch = |batch| {
            let mut stopwatch = Stopwatch::<IS_RACE> {
                of_entries: &of_entries,
                so_far: Row::of(0),
                finished: Histogram::default(),
            };
            let draws = Draws::new(&moves, batch, Kernel::best());
            general::play(&moves, batch, draws, Kernel::best(), &mut stopwatch)?;
            Ok(stopwatch.finished)
        };
        let batches: Vec<_> = Batch::all(game, seed, games, BATCH_GAMES, &monitor).collect();
        let of_batches: Result<Vec<_>> = batches.into_par_iter().map(time_batch).collect();
        let mut ticks = Histogram::default();
        for of_batch in of_batches? {
            ticks.add_all(&of_batch);
        }
        Ok(Self { games, tick, ticks })
    }

    fn in_minutes(&self, ticks: f64) -> f64 {
        ticks * self.tick as f64 / 60e9
    }

    /// The mean minutes of those that finished.
    pub fn mean(&self) -> Option<f64> {
        Some(self.in_minutes(self.ticks.mean()?))
    }

    /// Half the width of that mean's 95% interval.
    pub fn mean_margin(&self) -> Option<f64> {
        let finished = self.ticks.total() as f64;
        let error = self.ticks.sd()? / finished.sqrt();
        Some(self.in_minutes(interval::margin(error, finished - 1.0)))
    }

    /// The share of all of them that finished within a time.
    pub fn share_within(&self, time: Duration) -> f64 {
        let most = time.as_nanos() / self.tick;
        let in_time = self
            .ticks
            .iter()
            .filter(|&(ticks, _)| u128::from(ticks) <= most);
        in_time.map(|(_, games)| games).sum::<u64>() as f64 / self.games as f64
    }

    /// Each time in minutes that any of them took, with its share of them all.
    pub fn shares(&self) -> Vec<(f64, f64)> {
        let mut shares = Vec::new();
        for (ticks, games) in self.ticks.iter() {
            let share = games as f64 / self.games as f64;
            shares.push((self.in_minutes(ticks as f64), share));
        }
        shares
    }

    pub fn minutes(&self) -> Minutes {
        let [median, p90, p99] = QUANTILES
            .map(|hundredths| Some(self.in_minutes(self.ticks.quantile(hundredths)? as f64)));
        Minutes {
            mean: self.mean(),
            median,
            p90,
            p99,
            simulated_games: Some(self.games),
            is_mean_simulated: true,
        }
    }

    /// Gives the figures the minutes that they lack.
    pub fn complete(&self, figures: &mut Figures) {
        let mut minutes = self.minutes();
        if let Some(mean) = figures.minutes.and_then(|known| known.mean) {
            minutes.mean = Some(mean);
            minutes.is_mean_simulated = false;
        }
        figures.minutes = Some(minutes);
        if let Some(Span::Time(time)) = figures.length.limit {
            figures.length.within = Some(self.share_within(time));
        }
    }
}

/// How long each entry of the table takes. A last one, of no time, is for a lane with no move.
fn nanoseconds_of_entries(game: &Game) -> Vec<u128> {
    let of_a_roll = game.board().seconds_per_turn.unwrap_or_default();
    let mut times = Vec::new();
    for entry in game.table().entries() {
        times.push(match entry.effect {
            Effect::Misses => 0,
            effect => (of_a_roll + game.extra_time(effect)).as_nanos(),
        });
    }
    times.push(0);
    times
}

/// Adds up the ticks of each game.
struct Stopwatch<'a, const IS_RACE: bool> {
    of_entries: &'a [u64],
    so_far: Row<u64>,
    finished: Histogram,
}

/// A move's note is its entry.
impl<const IS_RACE: bool> Watcher for Stopwatch<'_, IS_RACE> {
    const IS_RACE: bool = IS_RACE;

    fn note(&self, entry: Option<usize>) -> Option<u32> {
        Some(entry.unwrap_or(self.of_entries.len() - 1) as u32)
    }

    fn end_turn(&mut self, turn: Played) {
        for (so_far, &entry) in self.so_far.iter_mut().zip(&turn.notes[..turn.lanes]) {
            *so_far = so_far.saturating_add(self.of_entries[entry as usize]);
        }
    }

    #[inline(always)]
    fn roll(&mut self, lane: usize, entry: usize) {
        self.so_far[lane] = self.so_far[lane].saturating_add(self.of_entries[entry]);
    }

    fn end_game(&mut self, lane: usize, game: Ended) {
        let ticks = std::mem::take(&mut self.so_far[lane]);
        if game.ending == Ending::Finished {
            self.finished.add(ticks, 1);
        }
    }

    fn change_lane(&mut self, from: usize, to: usize) {
        self.so_far[to] = self.so_far[from];
    }
}
