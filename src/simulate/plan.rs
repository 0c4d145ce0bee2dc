//! How a stream plays one game: on which engine, and how many games a batch has.
//!
//! The size of a batch decides the counts for a seed, so nothing here may be tuned. See streams.rs.

use super::batch::Generators;
use super::kernel::Schedule;
use super::sampler::Sampler;
use super::streams::Stream;
use crate::error::Result;
use crate::game::{Game, GameState, MAX_ROLLS, endless_game};
use crate::monitor::Monitor;
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub stream: Stream,
    /// `None` for the table engine.
    pub schedule: Option<Schedule>,
    pub batch_games: u64,
    /// A rough figure, the same on every machine.
    pub rolls_per_game: u64,
}

impl Plan {
    pub fn new(game: &Game, stream: Stream, sampler: &Sampler, monitor: &Monitor) -> Result<Self> {
        let schedule = stream.schedule(game);
        let rolls_per_game = pilot(game, sampler, monitor)?;
        // Large enough that the lanes are seldom idle; small enough to share out and to lose to an
        // interrupt.
        let (rolls, powers_of_two) = match schedule {
            Some(Schedule::Queues) => (1 << 24, 13..=18),
            Some(Schedule::SeatBySeat) => (1 << 24, 10..=18),
            None => (1 << 22, 4..=15),
        };
        let power = (rolls / rolls_per_game)
            .max(1)
            .ilog2()
            .clamp(*powers_of_two.start(), *powers_of_two.end());
        Ok(Self {
            stream,
            schedule,
            batch_games: 1 << power,
            rolls_per_game,
        })
    }
}

/// Roughly the rolls in a game, from a few played with a fixed seed. It is the same on every
/// machine. The first is played to its end, since a game without one shows far sooner here than in
/// 512 lanes.
fn pilot(game: &Game, sampler: &Sampler, monitor: &Monitor) -> Result<u64> {
    const ROLLS: u64 = 1 << 16;
    const GAMES: u64 = 64;
    let mut state = GameState::new(game);
    let mut games = 0;
    for (rolls, roll) in
        (1..MAX_ROLLS).zip(sampler.rolls(game, Generators::new(0, u64::MAX).next_generator()))
    {
        if rolls % ROLLS == 0 {
            monitor.check()?;
        }
        state.play(roll);
        if state.ending.is_some() {
            games += 1;
            state.restart();
        }
        if games == GAMES || (games > 0 && rolls >= ROLLS) {
            return Ok(rolls / games);
        }
    }
    Err(endless_game(game))
}
