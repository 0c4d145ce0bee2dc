//! A game made ready to play, and its batches spread over the threads.

use super::batch::Batch;
use super::general::{self, Draws, Layout, Moves, Totals};
use super::kernel::{Kernel, LaneGame, Schedule};
use super::plan::Plan;
use super::replay::{self, ReplayedGame};
use super::tally::Tally;
use crate::error::{ErrorKind, Result};
use crate::game::{Finish, Game};
use crate::monitor::Monitor;
use rayon::prelude::*;
use std::ops::ControlFlow;

/// A wave of batches grows until each thread has about this many rolls on the lanes, which take a
/// few tenths of a second. Threads idle at the end of a wave, and an interrupt loses one.
const ROLLS_IN_A_WAVE: u64 = if cfg!(target_family = "wasm") {
    1 << 28
} else {
    1 << 30
};
/// Roughly how many times slower the general engine and the portable kernel are.
const SLOWER_OFF_THE_LANES: u64 = 8;

pub struct Engine<'g> {
    pub game: &'g Game,
    pub monitor: &'g Monitor,
    pub plan: Plan,
    pub kernel: Kernel,
    backend: Backend,
}

/// What playing a batch gives.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Tallies,
    /// Megabytes, so few batches are played at a time.
    Bulky,
}

enum Backend {
    Lanes(Schedule, Box<LaneGame>),
    General(Box<Moves>),
}

/// Refuses games that average over a million turns.
pub fn refuse_if_too_long(game: &Game, monitor: &Monitor) -> Result<()> {
    let Some(turns) = crate::exact::turns_per_game_above(game, 1e6, monitor) else {
        return Ok(());
    };
    let turns = if turns.is_finite() {
        format!("about {turns:.1e}")
    } else {
        "over 1e300".into()
    };
    let cause = format!("games on this board average {turns} turns, too many to simulate");
    Err(ErrorKind::TooLarge.because(cause, "cap them with `max_turns`, or use `solve`"))
}

impl<'g> Engine<'g> {
    /// Refuses a kernel that the processor lacks, and games too long to play.
    pub fn new(game: &'g Game, kernel: Option<Kernel>, monitor: &'g Monitor) -> Result<Self> {
        let kernel = kernel.map_or(Ok(Kernel::best()), Kernel::checked)?;
        refuse_if_too_long(game, monitor)?;
        let plan = Plan::new(game, monitor)?;
        let backend = match plan.schedule {
            Some(schedule) => Backend::Lanes(schedule, Box::new(LaneGame::new(game))),
            None => Backend::General(Box::new(Moves::new(game, Layout::quickest(game)))),
        };
        Ok(Self {
            game,
            monitor,
            plan,
            kernel,
            backend,
        })
    }

    pub fn uses_lanes(&self) -> bool {
        self.plan.schedule.is_some()
    }

    /// Batch `index` of a run of `games` games. Only the last can be short.
    pub fn batch(&self, seed: u64, games: u64, index: u64) -> Batch<'g> {
        Batch {
            game: self.game,
            seed,
            index,
            games: self
                .plan
                .batch_games
                .min(games - index * self.plan.batch_games),
            monitor: self.monitor,
        }
    }

    pub fn batches(&self, seed: u64, games: u64) -> impl Iterator<Item = Batch<'g>> {
        Batch::all(self.game, seed, games, self.plan.batch_games, self.monitor)
    }

    pub fn play(&self, batch: Batch) -> Result<Tally> {
        match &self.backend {
            Backend::Lanes(schedule, game) => self.kernel.play(*schedule, game, batch),
            Backend::General(moves) => {
                let draws = Draws::new(moves, batch, self.kernel);
                let mut totals = Totals::new(self.game);
                general::play(moves, batch, draws, self.kernel, &mut totals)?;
                Ok(totals.into_tally())
            }
        }
    }

    /// The same tally as [`Engine::play`], more slowly, showing each game as it ends.
    pub fn replay(&self, batch: Batch, each: &mut dyn FnMut(&ReplayedGame)) -> Result<Tally> {
        match &self.backend {
            Backend::Lanes(Schedule::Queues, game) => replay::in_queues(game, batch, each),
            Backend::Lanes(Schedule::SeatBySeat, game) => replay::seat_by_seat(game, batch, each),
            Backend::General(moves) => replay::in_step(moves, batch, each),
        }
    }

    /// A whole run.
    pub fn tally(&self, seed: u64, games: u64) -> Result<Tally> {
        let mut total = Tally::new(self.game);
        let add = |_, tally| {
            total.add(&tally);
            Ok(ControlFlow::Continue(()))
        };
        self.in_order(
            self.batches(seed, games),
            Output::Tallies,
            |batch| self.play(batch),
            add,
        )?;
        Ok(total)
    }

    /// Plays batches in parallel, a wave at a time, and hands the results to `take` in order. Where
    /// `take` stops therefore does not depend on the threads.
    pub fn in_order<'a, T: Send>(
        &self,
        mut batches: impl Iterator<Item = Batch<'a>>,
        output: Output,
        play: impl Fn(Batch<'a>) -> Result<T> + Sync,
        mut take: impl FnMut(Batch<'a>, T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let bulky = output == Output::Bulky
            || (self.game.board().rules.finish == Finish::Last && self.game.seats() > 100);
        let threads = rayon::current_num_threads();
        let is_fast = self.uses_lanes() && self.kernel != Kernel::Scalar;
        let rolls_in_a_wave = if is_fast {
            ROLLS_IN_A_WAVE
        } else {
            ROLLS_IN_A_WAVE / SLOWER_OFF_THE_LANES
        };
        let rolls_in_a_batch = self
            .plan
            .rolls_per_game
            .saturating_mul(self.plan.batch_games);
        let most = if bulky {
            1
        } else {
            (rolls_in_a_wave / rolls_in_a_batch).clamp(2, 128) as usize
        };
        let mut each = most.min(2);
        loop {
            let wave: Vec<Batch> = batches.by_ref().take(each * threads).collect();
            if wave.is_empty() {
                return Ok(());
            }

            let results: Vec<Result<T>> = wave
                .par_iter()
                .with_max_len(1)
                .map(|&batch| play(batch))
                .collect();
            each = most.min(each * 2);
            for (batch, result) in wave.into_iter().zip(results) {
                if take(batch, result?)?.is_break() {
                    return Ok(());
                }
            }
        }
    }
}
