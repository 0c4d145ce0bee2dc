//! A game made ready to play, and its batches spread over the threads.

use super::batch::Batch;
use super::kernel::{Kernel, LaneGame, Schedule};
use super::plan::{Plan, schedule};
use super::replay::{self, ReplayedGame};
use super::sampler::Sampler;
use super::table_engine::{INTERLEAVED_BATCHES, TableEngine};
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
/// Roughly how many times slower the table engine and the portable kernel are.
const SLOWER_OFF_THE_LANES: u64 = 8;

pub struct Engine<'g> {
    pub game: &'g Game,
    pub monitor: &'g Monitor,
    pub plan: Plan,
    /// The kernel that will run, which is the scalar one for a game that is not on the lanes.
    pub kernel: Kernel,
    sampler: Sampler,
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
    Table(Box<TableEngine>),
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
        Self::with(game, schedule(game), kernel, monitor)
    }

    /// For games that are to be followed one by one.
    pub fn off_the_lanes(game: &'g Game, monitor: &'g Monitor) -> Result<Self> {
        Self::with(game, None, Kernel::Scalar, monitor)
    }

    fn with(
        game: &'g Game,
        schedule: Option<Schedule>,
        kernel: Kernel,
        monitor: &'g Monitor,
    ) -> Result<Self> {
        refuse_if_too_long(game, monitor)?;
        let sampler = Sampler::new(game);
        let plan = Plan::new(game, schedule, &sampler, monitor)?;
        let (kernel, backend) = match plan.schedule {
            Some(schedule) => (
                kernel,
                Backend::Lanes(schedule, Box::new(LaneGame::new(game))),
            ),
            None => (
                Kernel::Scalar,
                Backend::Table(Box::new(TableEngine::new(game))),
            ),
        };
        Ok(Self {
            game,
            monitor,
            plan,
            kernel,
            sampler,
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
        (0..games.div_ceil(self.plan.batch_games)).map(move |index| self.batch(seed, games, index))
    }

    /// A tally for each batch.
    pub fn play(&self, batches: &[Batch]) -> Result<Vec<Tally>> {
        match &self.backend {
            Backend::Lanes(schedule, game) => batches
                .iter()
                .map(|&batch| self.kernel.play(*schedule, game, batch))
                .collect(),
            Backend::Table(engine) => engine.play(batches),
        }
    }

    /// The same tally as [`Engine::play`], more slowly, showing each game as it ends.
    pub fn replay(&self, batch: Batch, each: &mut dyn FnMut(&ReplayedGame)) -> Result<Tally> {
        match &self.backend {
            Backend::Lanes(Schedule::Queues, game) => replay::in_queues(game, batch, each),
            Backend::Lanes(Schedule::SeatBySeat, game) => replay::seat_by_seat(game, batch, each),
            Backend::Table(_) => replay::in_sequence(&self.sampler, batch, each),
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
            |group| self.play(group),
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
        play: impl Fn(&[Batch<'a>]) -> Result<Vec<T>> + Sync,
        mut take: impl FnMut(Batch<'a>, T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let bulky = output == Output::Bulky
            || (self.game.board().rules.finish == Finish::Last && self.game.seats() > 100);
        let threads = rayon::current_num_threads();
        let abreast = if self.uses_lanes() || bulky {
            1
        } else {
            INTERLEAVED_BATCHES
        };
        let is_fast = self.uses_lanes() && self.kernel != Kernel::Scalar;
        let rolls_in_a_wave = if is_fast {
            ROLLS_IN_A_WAVE
        } else {
            ROLLS_IN_A_WAVE / SLOWER_OFF_THE_LANES
        };
        let rolls_in_a_group = self
            .plan
            .rolls_per_game
            .saturating_mul(self.plan.batch_games * abreast as u64);
        let most = if bulky {
            1
        } else {
            (rolls_in_a_wave / rolls_in_a_group).clamp(2, 128 / abreast as u64) as usize
        };
        let mut each = most.min(2);
        loop {
            let wave: Vec<Batch> = batches.by_ref().take(each * abreast * threads).collect();
            if wave.is_empty() {
                return Ok(());
            }

            let group = abreast.min(wave.len().div_ceil(threads));
            let results: Vec<Result<Vec<T>>> =
                wave.par_chunks(group).with_max_len(1).map(&play).collect();
            each = most.min(each * 2);
            for (group, results) in wave.chunks(group).zip(results) {
                for (&batch, result) in group.iter().zip(results?) {
                    if take(batch, result)?.is_break() {
                        return Ok(());
                    }
                }
            }
        }
    }
}
