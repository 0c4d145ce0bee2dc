//! Criterion's times for each kernel and for the solver, beside their baselines.

use crate::baselines::{dense_mean, plain_loop};
use crate::games::classic;
use crate::measure::pool;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use snakesim::{Game, Kernel, Simulation};
use std::hint::black_box;
use std::time::Duration;

const GAMES: u64 = 1 << 20;

/// Runs the benchmarks that the command line's filter matches, and returns whether there were any.
pub fn run() -> bool {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(5))
        .configure_from_args();
    let board = classic();
    let game = Game::new(board.clone()).expect("it is playable");
    let one_thread = pool(1);
    let mut any_ran = false;

    let mut group = criterion.benchmark_group("classic games on one thread");
    group.throughput(Throughput::Elements(GAMES));
    group.sampling_mode(SamplingMode::Flat);
    any_ran |= time(&mut group, "plain loop", || plain_loop(&board, GAMES));
    for kernel in Kernel::available() {
        let simulation = Simulation::new(&game).games(GAMES).kernel(kernel);
        any_ran |= time(&mut group, &kernel.to_string(), || {
            one_thread.install(|| simulation.run())
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("solving the classic board");
    any_ran |= time(&mut group, "mean by dense elimination", || {
        dense_mean(black_box(&board))
    });
    any_ran |= time(&mut group, "mean", || {
        snakesim::solve_mean(black_box(&game))
    });
    any_ran |= time(&mut group, "every figure", || {
        snakesim::solve(black_box(&game))
    });
    group.finish();
    any_ran
}

/// Times the work if the filter matches its name, and returns whether it did.
fn time<T>(group: &mut BenchmarkGroup<WallTime>, name: &str, work: impl Fn() -> T) -> bool {
    let mut ran = false;
    group.bench_function(name, |bencher| {
        ran = true;
        bencher.iter(&work);
    });
    ran
}
