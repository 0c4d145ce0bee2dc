//! The speed of each game on each kernel, on one thread, beside the plain loop's.

use crate::baselines::plain_loop;
use crate::floors::{self, Floors};
use crate::games::{Case, classic};
use crate::measure::{PASSES, pool, rate, rolls};
use indicatif::ProgressIterator;
use rayon::ThreadPool;
use snakesim::{Kernel, Simulation};
use std::time::{Duration, Instant};

const PLAIN_GAMES: u64 = 25_000;

/// The best speeds seen.
pub struct Speeds<'c> {
    plain_rolls_a_second: f64,
    rows: Vec<Row<'c>>,
}

struct Row<'c> {
    case: &'c Case,
    timings: Vec<Timing<'c>>,
}

/// One game on one kernel.
struct Timing<'c> {
    kernel: Kernel,
    simulation: Simulation<'c>,
    games: u64,
    rolls_per_game: f64,
    rolls_a_second: f64,
}

impl<'c> Timing<'c> {
    /// Finds enough games that setting up counts for little: a batch or more.
    fn new(case: &'c Case, kernel: Kernel, pool: &ThreadPool) -> Self {
        const ROLLS_IN_A_BATCH: f64 = (1 << 24) as f64;
        let simulation = Simulation::new(&case.game).kernel(kernel);
        let began = Instant::now();
        rolls(pool, simulation, 1);
        let least_time =
            (40 * began.elapsed()).clamp(Duration::from_millis(30), Duration::from_millis(300));

        let mut games = 64;
        loop {
            let began = Instant::now();
            let rolls = rolls(pool, simulation, games);
            if rolls >= ROLLS_IN_A_BATCH && began.elapsed() >= least_time {
                let rolls_per_game = rolls / games as f64;
                return Self {
                    kernel,
                    simulation,
                    games,
                    rolls_per_game,
                    rolls_a_second: 0.0,
                };
            }
            games *= 2;
        }
    }
}

pub fn measure(cases: &[Case]) -> Speeds<'_> {
    let board = classic();
    let pool = pool(1);
    let mut rows = Vec::new();
    for case in cases {
        let timings = Kernel::available()
            .into_iter()
            .map(|kernel| Timing::new(case, kernel, &pool))
            .collect();
        rows.push(Row { case, timings });
    }

    // A shared machine can be slow for seconds on end, so each game's passes are spread over the
    // whole benchmark.
    let mut plain_rolls_a_second = 0.0_f64;
    for _ in (0..PASSES).progress() {
        for timing in rows.iter_mut().flat_map(|row| &mut row.timings) {
            let plain = rate(|| plain_loop(&board, PLAIN_GAMES) as f64);
            plain_rolls_a_second = plain_rolls_a_second.max(plain);
            let ours = rate(|| rolls(&pool, timing.simulation, timing.games));
            timing.rolls_a_second = timing.rolls_a_second.max(ours);
        }
    }
    Speeds {
        plain_rolls_a_second,
        rows,
    }
}

impl Speeds<'_> {
    fn ratio(&self, timing: &Timing) -> f64 {
        timing.rolls_a_second / self.plain_rolls_a_second
    }

    pub fn print_ratios(&self, floors: &mut Floors) {
        let millions = self.plain_rolls_a_second / 1e6;
        println!(
            "\nRolls a second on one thread, as a ratio to the plain loop's {millions:.0} million"
        );
        print_heading(8);
        for Row { case, timings } in &self.rows {
            print!("{:28}", case.name);
            for timing in timings {
                let name = format!("{} with {}", case.name, timing.kernel);
                let floor = floors::of_game(&case.name, timing.kernel);
                print!("{}", floors.judge(&name, self.ratio(timing), floor));
            }
            println!();
        }
    }

    pub fn print_speeds(&self) {
        let plain_rolls_per_game = plain_loop(&classic(), PLAIN_GAMES) as f64 / PLAIN_GAMES as f64;
        let plain_millions = self.plain_rolls_a_second / plain_rolls_per_game / 1e6;
        println!(
            "Millions of games a second on one thread, and (the speed of a roll against \
             the plain loop)"
        );
        print_heading(15);
        for Row { case, timings } in &self.rows {
            print!("{:28}", case.name);
            for timing in timings {
                let millions = timing.rolls_a_second / timing.rolls_per_game / 1e6;
                let ratio = format!("({:.1}×)", self.ratio(timing));
                print!("{millions:>7.1} {ratio:>7} ");
            }
            println!();
        }
        println!(
            "The plain loop, which is the obvious program, plays {plain_millions:.1} \
             million classic games a second."
        );
        println!(
            "sim uses the last kernel by itself. `cargo bench -- ratios` times many more games."
        );
    }
}

fn print_heading(width: usize) {
    print!("{:28}", "");
    for kernel in Kernel::available() {
        print!("{kernel:>width$} ");
    }
    println!();
}
