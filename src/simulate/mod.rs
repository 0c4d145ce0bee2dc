//! From a game to its figures by playing it: batches, random streams and threads.

mod engine;
mod histogram;
mod kernel;
mod plan;
mod replay;
pub(crate) mod run;
mod sampler;
pub(crate) mod stream;
mod table_engine;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use engine::Engine;
pub use kernel::Kernel;
pub(crate) use plan::SEEDS_OF_STREAM_2;
pub use plan::Stream;
pub(crate) use replay::ReplayedGame;
pub(crate) use sampler::Weighted;
pub(crate) use tally::Tally;

use crate::error::{Error, Result};
use crate::figures::Figures;
use crate::game::Game;
use crate::monitor::Monitor;

pub(crate) const DEFAULT_GAMES: u64 = 1_000_000;
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// Many games of one board, played on the current [`rayon`] thread pool.
///
/// The same game, seed, stream and number of games give the same figures on any processor, kernel and number of threads.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Simulation<'g> {
    game: &'g Game,
    games: u64,
    seed: u64,
    kernel: Option<Kernel>,
    stream: Option<Stream>,
    monitor: &'g Monitor,
}

impl<'g> Simulation<'g> {
    /// A million games with seed 0, on the fastest kernel.
    pub fn new(game: &'g Game) -> Self {
        Self { game, games: DEFAULT_GAMES, seed: 0, kernel: None, stream: None, monitor: Monitor::none() }
    }

    /// How many games to play, from 1 to 10^15.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The seed of the random stream.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The kernel to use, where the game fits it.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// The version of the random stream, in place of the one that the seed implies. [`Stream::Two`] plays some games
    /// many times as fast, with other counts.
    pub fn stream(self, stream: Stream) -> Self {
        Self { stream: Some(stream), ..self }
    }

    /// Lets another thread follow the games and cancel them.
    pub fn monitor(self, monitor: &'g Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Plays the games. Refuses a kernel that the processor lacks, and games that average over a million turns.
    pub fn run(self) -> Result<Figures> {
        if !(1..=MAX_GAMES).contains(&self.games) {
            return Err(Error::refused(format!("cannot play {} games", self.games), "ask for 1 to 10^15"));
        }
        let engine = Engine::new(self.game, Stream::of(self.game, self.seed, self.stream), self.kernel, self.monitor)?;
        self.monitor.expect_games(self.games);
        Ok(engine.tally(self.seed, self.games)?.figures(self.game, None))
    }
}
