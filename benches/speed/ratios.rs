//! Every speed as a ratio to its baseline. The two sides take turns and each keeps its best time,
//! so that a noisy machine affects both alike.

use crate::baselines::{dense_mean, plain_loop};
use crate::games::{cases, classic, huge};
use indicatif::ProgressIterator;
use snakesim::{Game, Kernel, Simulation};
use std::hint::black_box;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

const TURNS: usize = 25;

/// The work done in a second, by something that returns the work that it did.
fn rate(work: impl FnOnce() -> f64) -> f64 {
    let began = Instant::now();
    black_box(work()) / began.elapsed().as_secs_f64()
}

/// How many times more work `ours` does in a second than `theirs`.
fn ratio(mut theirs: impl FnMut() -> f64, mut ours: impl FnMut() -> f64) -> f64 {
    let best = (0..TURNS).fold((0.0, 0.0), |(a, b): (f64, f64), _| {
        (a.max(rate(&mut theirs)), b.max(rate(&mut ours)))
    });
    best.1 / best.0
}

/// The ratios that were under their floors.
#[derive(Default)]
pub struct Misses(Vec<String>);

impl Misses {
    /// The ratio as text, marked if it is one of them.
    fn judge(&mut self, name: &str, ratio: f64, floor: f64) -> String {
        if ratio < floor {
            self.0
                .push(format!("{name}: {ratio:.2}, under its floor of {floor:.2}"));
        }
        format!("{ratio:>7.2}×{}", if ratio < floor { "!" } else { " " })
    }

    pub fn report(self) -> ExitCode {
        for miss in self.0.iter() {
            eprintln!("error: {miss}");
        }
        if self.0.is_empty() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        }
    }
}

pub fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads can be started")
}

/// Plays games on the pool, and returns their rolls.
fn rolls(pool: &rayon::ThreadPool, simulation: Simulation, games: u64) -> f64 {
    pool.install(|| simulation.games(games).run())
        .expect("it is playable")
        .rolls
        .per_game
        * games as f64
}

/// Enough games that setting up does not count for much, and that the table engine has four batches
/// to play abreast, as it does in any run that takes noticeable time.
fn enough_games(pool: &rayon::ThreadPool, simulation: Simulation) -> u64 {
    const FOUR_BATCHES_OF_ROLLS: f64 = (1 << 24) as f64;
    let try_out = |games| {
        let began = Instant::now();
        (rolls(pool, simulation, games), began.elapsed())
    };
    let time = (40 * try_out(1).1).clamp(Duration::from_millis(30), Duration::from_millis(300));
    let is_enough = |(rolls, took)| rolls >= FOUR_BATCHES_OF_ROLLS && took >= time;
    (6..)
        .map(|power| 1 << power)
        .find(|&games| is_enough(try_out(games)))
        .expect("some number is enough")
}

/// Only the games whose names have one of the `words`, if there are any.
pub fn kernels(words: &[&str], misses: &mut Misses) {
    let board = classic();
    let one = pool(1);
    let kernels = Kernel::available();
    let mut cases = cases();
    cases.retain(|case| words.is_empty() || words.iter().any(|word| case.name.contains(word)));
    let mut runs = Vec::new();
    for case in &cases {
        for &kernel in kernels
            .iter()
            .filter(|&&kernel| case.floors.of(kernel).is_some())
        {
            let simulation = Simulation::new(&case.game)
                .kernel(kernel)
                .stream(case.stream);
            runs.push((simulation, enough_games(&one, simulation)));
        }
    }

    // A shared machine can be slow for seconds on end, so each game's turns are spread over the
    // whole benchmark.
    let mut plain = 0.0_f64;
    let mut best = vec![0.0_f64; runs.len()];
    for _ in (0..TURNS).progress() {
        for (&(simulation, games), best) in runs.iter().zip(&mut best) {
            plain = plain.max(rate(|| plain_loop(&board, 25_000) as f64));
            *best = best.max(rate(|| rolls(&one, simulation, games)));
        }
    }

    println!(
        "\nRolls a second on one thread, as a ratio to the plain loop's {:.0} million",
        plain / 1e6
    );
    println!("(! marks one under its floor)");
    println!(
        "{:26}{}",
        "",
        kernels
            .iter()
            .map(|kernel| format!("{kernel:>8} "))
            .collect::<String>()
    );
    let mut best = best.into_iter();
    for case in &cases {
        let floors = kernels
            .iter()
            .filter_map(|&kernel| Some((kernel, case.floors.of(kernel)?)));
        let ratios = floors.zip(&mut best).map(|((kernel, floor), best)| {
            misses.judge(&format!("{} with {kernel}", case.name), best / plain, floor)
        });
        println!("{:26}{}", case.name, ratios.collect::<String>());
    }
}

pub fn others(misses: &mut Misses) {
    let board = classic();
    let game = Game::new(board.clone()).expect("it is playable");
    let mut line = |name: &str, ratio, floor: f64| {
        println!(
            "{name:62}{} (floor {floor:.2})",
            misses.judge(name, ratio, floor)
        )
    };
    let plain = |games| plain_loop(&board, games).min(1) as f64;
    println!();

    let one = pool(1);
    let another = pool(1);
    let two = pool(2);
    let on = |pool| rolls(pool, Simulation::new(&game), 100_000_000);
    // Two processors of a shared machine may not do twice the work of one, even on runs that share
    // nothing.
    let apart = ratio(
        || on(&one),
        || {
            std::thread::scope(|scope| {
                let other = scope.spawn(|| on(&another));
                on(&one) + other.join().expect("it does not panic")
            })
        },
    );
    line(
        "two threads against one",
        ratio(|| on(&one), || on(&two)),
        (0.97 * apart).min(1.8),
    );

    let folder = tempfile::tempdir().expect("there is a place for temporary files");
    let whole_process = || {
        let mut sim = Command::new(env!("CARGO_BIN_EXE_sim"));
        let status = sim
            .args(["classic", "--seed", "1", "--out"])
            .arg(folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        assert!(status.is_ok_and(|status| status.success()));
        1.0
    };
    line(
        "the whole process for a million games against the plain loop",
        ratio(|| plain(1_000_000), whole_process),
        4.0,
    );

    let repeated = |solve: &dyn Fn() -> f64| (0..200).map(|_| solve()).sum::<f64>();
    let mean = || {
        snakesim::solve_mean(black_box(&game))
            .ok()
            .flatten()
            .expect("it has a mean")
    };
    assert!((mean() - dense_mean(&board)).abs() < 1e-9);
    line(
        "the exact mean against a dense LU solve",
        ratio(
            || repeated(&|| dense_mean(black_box(&board))),
            || repeated(&mean),
        ),
        5.0,
    );
    let solve = || {
        snakesim::solve(&game)
            .expect("it can be solved")
            .outcomes
            .finished
    };
    line(
        "every exact figure against 20,000 games of the plain loop",
        ratio(|| plain(20_000), solve),
        1.0,
    );

    let huge = huge();
    let began = Instant::now();
    let mean = snakesim::solve(&huge)
        .expect("it can be solved")
        .turns
        .mean
        .unwrap_or(f64::NAN);
    println!(
        "10,000 squares with 1,000 jumps (mean {mean:.0}) solved in {:.2} s",
        began.elapsed().as_secs_f64()
    );
}
