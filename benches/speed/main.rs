//! `cargo bench` times each kernel and the solver beside their baselines, then prints every ratio,
//! and fails if one is under its floor. `cargo bench -- ratios` prints the ratios alone, and `cargo
//! bench -- ratios dice` those of the games so named.

mod baselines;
mod games;
mod ratios;

use criterion::{Criterion, Throughput};
use ratios::Misses;
use snakesim::{Game, Kernel, Simulation};
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Duration;

const GAMES: u64 = 1 << 20;

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    if words.first() != Some(&"ratios") {
        times();
    }
    let mut misses = Misses::default();
    // Without `--bench`, this is `cargo test` trying each benchmark once.
    let is_whole_bench = words.is_empty() && std::env::args().any(|word| word == "--bench");
    if is_whole_bench || words == ["ratios"] {
        ratios::kernels(&[], &mut misses);
        ratios::others(&mut misses);
    } else if let ["ratios", names @ ..] = &words[..] {
        ratios::kernels(names, &mut misses);
    }
    misses.report()
}

fn times() {
    let brief = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500));
    let mut criterion = brief
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let board = games::classic();
    let one_thread = ratios::pool(1);
    let game = Game::new(board.clone()).expect("it is playable");

    let mut group = criterion.benchmark_group("classic games on one thread");
    group
        .throughput(Throughput::Elements(GAMES))
        .sampling_mode(criterion::SamplingMode::Flat);
    group.bench_function("plain loop", |bench| {
        bench.iter(|| baselines::plain_loop(&board, GAMES))
    });
    for kernel in Kernel::available() {
        let simulation = Simulation::new(&game).games(GAMES).kernel(kernel);
        group.bench_function(kernel.to_string(), |bench| {
            bench.iter(|| one_thread.install(|| simulation.run()))
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("solving the classic board");
    group.bench_function("mean by dense LU", |bench| {
        bench.iter(|| baselines::dense_mean(black_box(&board)))
    });
    group.bench_function("mean", |bench| {
        bench.iter(|| snakesim::solve_mean(black_box(&game)))
    });
    group.bench_function("every figure", |bench| {
        bench.iter(|| snakesim::solve(black_box(&game)))
    });
    group.finish();
}
