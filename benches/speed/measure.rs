//! Timing on a noisy machine: the two sides take turns, and each keeps its best time.

use rayon::{ThreadPool, ThreadPoolBuilder};
use snakesim::Simulation;
use std::hint::black_box;
use std::time::Instant;

/// How many times each side is timed.
pub const PASSES: usize = 25;

/// The work done in a second, by something that returns the work that it did.
pub fn rate(work: impl FnOnce() -> f64) -> f64 {
    let began = Instant::now();
    black_box(work()) / began.elapsed().as_secs_f64()
}

/// How many times more work `ours` does in a second than `theirs`.
pub fn ratio(mut theirs: impl FnMut() -> f64, mut ours: impl FnMut() -> f64) -> f64 {
    let mut their_best = 0.0_f64;
    let mut our_best = 0.0_f64;
    for _ in 0..PASSES {
        their_best = their_best.max(rate(&mut theirs));
        our_best = our_best.max(rate(&mut ours));
    }
    our_best / their_best
}

pub fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads can be started")
}

/// Plays games on the pool, and returns their rolls.
pub fn rolls(pool: &ThreadPool, simulation: Simulation, games: u64) -> f64 {
    let figures = pool
        .install(|| simulation.games(games).run())
        .expect("it is playable");
    figures.rolls.per_game * games as f64
}
