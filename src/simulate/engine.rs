//! A game made ready to play, and its batches spread over the threads.

use super::kernel::{Kernel, Tables};
use super::replay::{self, ReplayedGame};
use super::sampler::Sampler;
use super::stream::{Batch, Generators};
use super::table_engine::{ABREAST, TableEngine};
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::game::{Finish, Game, GameState, MAX_ROLLS, endless_game};
use rayon::prelude::*;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How the caller follows and stops long work. Both may be used from any thread.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    pub stop: &'a AtomicBool,
    /// Called with the amount of work just done.
    pub advance: &'a (dyn Fn(u64) + Sync),
}

impl Watch<'_> {
    pub fn none() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { stop: &NEVER, advance: &|_| {} }
    }

    pub fn stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

pub struct Engine<'g> {
    pub game: &'g Game,
    /// The kernel that will run, which is the scalar one for a game that does not fit the lanes.
    pub kernel: Kernel,
    pub batch_games: u64,
    /// A rough figure, the same on every machine.
    pub rolls_per_game: u64,
    tables: Option<Tables>,
    sampler: Sampler,
    table_engine: TableEngine,
}

impl<'g> Engine<'g> {
    /// Refuses a kernel that the processor lacks, and games too long to play.
    pub fn new(game: &'g Game, kernel: Option<Kernel>) -> Result<Self> {
        let kernel = kernel.map_or(Ok(Kernel::best()), Kernel::checked)?;
        if let Some(turns) = crate::exact::turns_per_game_above(game, 1e6) {
            let turns = if turns.is_finite() { format!("about {turns:.1e}") } else { "over 1e300".into() };
            let cause = format!("games on this board average {turns} turns, too many to simulate");
            return Err(Error::refused(cause, "cap them with --max-turns, or solve the board with `sim exact`"));
        }
        let (tables, sampler) = (Tables::of(game), Sampler::new(game));
        let rolls_per_game = pilot(game, &sampler)?;
        // Large enough that the lanes are seldom idle; small enough to share out and to lose to an interrupt.
        let (rolls, fewest, most) = if tables.is_some() { (1 << 24, 13, 18) } else { (1 << 22, 4, 15) };
        let batch_games = 1 << (rolls / rolls_per_game).max(1).ilog2().clamp(fewest, most);
        let kernel = if tables.is_some() { kernel } else { Kernel::Scalar };
        Ok(Self { game, kernel, batch_games, rolls_per_game, tables, sampler, table_engine: TableEngine::new(game) })
    }

    pub fn uses_lanes(&self) -> bool {
        self.tables.is_some()
    }

    /// Batch `index` of a run of `games` games. Only the last can be short.
    pub fn batch<'a>(&'a self, seed: u64, games: u64, index: u64, stop: &'a AtomicBool) -> Batch<'a> {
        Batch { game: self.game, seed, index, games: self.batch_games.min(games - index * self.batch_games), stop }
    }

    pub fn batches<'a>(&'a self, seed: u64, games: u64, stop: &'a AtomicBool) -> impl Iterator<Item = Batch<'a>> {
        (0..games.div_ceil(self.batch_games)).map(move |index| self.batch(seed, games, index, stop))
    }

    /// A tally for each batch.
    pub fn play(&self, batches: &[Batch]) -> Result<Vec<Tally>> {
        match &self.tables {
            Some(tables) => batches.iter().map(|&batch| self.kernel.play(self.game, tables, batch)).collect(),
            None => self.table_engine.play(&self.sampler, batches),
        }
    }

    /// The same tally as [`Engine::play`], more slowly, showing each game as it ends.
    pub fn replay(&self, batch: Batch, each: &mut dyn FnMut(&ReplayedGame)) -> Result<Tally> {
        match &self.tables {
            Some(tables) => replay::in_lanes(tables, batch, each),
            None => replay::in_sequence(&self.sampler, batch, each),
        }
    }

    /// A whole run.
    pub fn tally(&self, seed: u64, games: u64, watch: Watch) -> Result<Tally> {
        let mut total = Tally::new(self.game);
        let add = |_, tally| {
            total.add(&tally);
            Ok(ControlFlow::Continue(()))
        };
        self.in_order(self.batches(seed, games, watch.stop), false, watch, |group| self.play(group), add)?;
        Ok(total)
    }

    /// Plays batches in parallel, a wave at a time, and hands the results to `take` in order. Where `take` stops
    /// therefore does not depend on the threads. Results that are `bulky` are made in the smallest waves.
    pub fn in_order<'a, T: Send>(
        &self,
        mut batches: impl Iterator<Item = Batch<'a>>,
        bulky: bool,
        watch: Watch,
        play: impl Fn(&[Batch<'a>]) -> Result<Vec<T>> + Sync,
        mut take: impl FnMut(Batch<'a>, T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let bulky = bulky || (self.game.board().rules.finish == Finish::Last && self.game.seats() > 100);
        let threads = rayon::current_num_threads();
        let abreast = if self.uses_lanes() || bulky { 1 } else { ABREAST };
        let (mut each, most) = if bulky { (1, 1) } else { (2, 128 / abreast) };
        loop {
            let wave: Vec<Batch> = batches.by_ref().take(each * abreast * threads).collect();
            if wave.is_empty() {
                return Ok(());
            }
            let began = Instant::now();
            let play = |group: &[Batch<'a>]| {
                play(group).inspect(|_| (watch.advance)(group.iter().map(|batch| batch.games).sum()))
            };
            let group = abreast.min(wave.len().div_ceil(threads));
            let results: Vec<Result<Vec<T>>> = wave.par_chunks(group).with_max_len(1).map(play).collect();
            // Threads idle at the end of a wave, so waves grow; an interrupt loses one, so they stay short.
            if began.elapsed() < Duration::from_millis(200) {
                each = most.min(each * 2);
            }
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

/// Roughly the rolls in a game, from a few played with a fixed seed. It is the same on every machine.
/// The first is played to its end, since a game without one shows far sooner here than in 512 lanes.
fn pilot(game: &Game, sampler: &Sampler) -> Result<u64> {
    const ROLLS: u64 = 1 << 16;
    const GAMES: u64 = 64;
    let (mut state, mut games) = (GameState::new(game), 0);
    for (rolls, roll) in (1..MAX_ROLLS).zip(sampler.rolls(game, Generators::new(0, u64::MAX).next_generator())) {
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
