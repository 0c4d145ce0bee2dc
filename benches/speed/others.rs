//! The ratios that are not a kernel's: two threads, the whole process and the solver.

use crate::baselines::{dense_mean, plain_loop};
use crate::floors::Floors;
use crate::games::{classic, huge};
use crate::measure::{pool, ratio, rolls};
use snakesim::{Game, Measure, Player, RaceSpec, Simulation, Study};
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

pub fn print_ratios(floors: &mut Floors) {
    let game = Game::new(classic()).expect("it is playable");
    let mut print =
        |name: &str, ratio, floor| println!("{name:62}{}", floors.judge(name, ratio, floor));
    println!();
    // Two processors of a shared machine may not do twice the work of one, even on runs that share
    // nothing.
    let floor = 0.9 * two_separate_runs(&game).min(1.8);
    print("two threads against one", two_threads(&game), floor);
    print(
        "the whole process for a million games against the plain loop",
        whole_process(&game),
        4.0,
    );
    print(
        "the exact mean against dense elimination",
        exact_mean(&game),
        3.0,
    );
    print(
        "every exact figure against 20,000 games of the plain loop",
        exact_figures(&game),
        7.0,
    );

    print(
        "a roll of a race of four against one of the plain loop",
        race(&game),
        0.9,
    );
    let huge = huge();
    let began = Instant::now();
    let figures = snakesim::solve(&huge).expect("it can be solved");
    let seconds = began.elapsed().as_secs_f64();
    let mean = figures.turns.mean.expect("it has a mean");
    println!("10,000 squares with 1,000 jumps (mean {mean:.0}) solved in {seconds:.2} s");
}

fn long_run(pool: &rayon::ThreadPool, game: &Game) -> f64 {
    rolls(pool, Simulation::new(game), 50_000_000)
}

fn two_threads(game: &Game) -> f64 {
    let one = pool(1);
    let two = pool(2);
    ratio(|| long_run(&one, game), || long_run(&two, game))
}

fn two_separate_runs(game: &Game) -> f64 {
    let one = pool(1);
    let another = pool(1);
    let both = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| long_run(&another, game));
            long_run(&one, game) + other.join().expect("it does not panic")
        })
    };
    ratio(|| long_run(&one, game), both)
}

/// The plain loop's games, as one unit of work.
fn plain_games(game: &Game, games: u64) -> f64 {
    black_box(plain_loop(game.board(), games));
    1.0
}

fn whole_process(game: &Game) -> f64 {
    let folder = tempfile::tempdir().expect("there is a place for temporary files");
    let run = || {
        let status = Command::new(env!("CARGO_BIN_EXE_sim"))
            .args(["classic", "--seed", "1", "--out"])
            .arg(folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        assert!(status.is_ok_and(|status| status.success()));
        1.0
    };
    ratio(|| plain_games(game, 1_000_000), run)
}

fn race(classic: &Game) -> f64 {
    const GAMES: u64 = 50_000;
    let mut board = classic.board().clone();
    board.players = Player::numbered(4);
    let game = Game::new(board).expect("it is playable");
    let pool = pool(1);
    let ours = || {
        let race = pool
            .install(|| Study::new().race(&game, RaceSpec::new(GAMES, 1)))
            .expect("it is playable");
        race.mean(Measure::Rolls).expect("games finish") * GAMES as f64
    };
    ratio(|| plain_loop(classic.board(), GAMES) as f64, ours)
}

fn exact_mean(game: &Game) -> f64 {
    let theirs = || dense_mean(black_box(game.board()));
    let ours = || {
        snakesim::solve_mean(black_box(game))
            .ok()
            .flatten()
            .expect("it has a mean")
    };
    assert!((ours() - theirs()).abs() < 1e-9);
    // One solve is too short to time.
    let repeated = |solve: &dyn Fn() -> f64| (0..200).map(|_| solve()).sum::<f64>();
    ratio(|| repeated(&theirs), || repeated(&ours))
}

fn exact_figures(game: &Game) -> f64 {
    let solve = || {
        black_box(snakesim::solve(game).expect("it can be solved"));
        1.0
    };
    ratio(|| plain_games(game, 20_000), solve)
}
