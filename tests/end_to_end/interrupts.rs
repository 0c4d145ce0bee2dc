//! Ctrl-C, SIGTERM and kills.

use crate::sandbox::{Outcome, Sandbox, assert_says};
use rand::{RngExt, SeedableRng};
use std::process::Child;
use std::time::Duration;

/// A run that would take years. It is ended with the test, even one that fails.
struct Endless(Option<Child>);

impl Endless {
    fn start(sandbox: &Sandbox) -> Self {
        Self::of(
            "classic --games 1e15 --seed 7 --kernel scalar --threads 1 --resume --out a",
            sandbox,
        )
    }

    fn of(words: &str, sandbox: &Sandbox) -> Self {
        Self(Some(sandbox.command(words).spawn().unwrap()))
    }

    fn wait_for_a_save(&mut self, sandbox: &Sandbox) {
        self.wait_for("a/run.json", sandbox);
    }

    fn wait_for(&mut self, file: &str, sandbox: &Sandbox) {
        while !sandbox.path(file).exists() {
            assert_eq!(self.0.as_mut().unwrap().try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn end(mut self, signal: &str, sandbox: &Sandbox) -> Outcome {
        let child = self.0.take().unwrap();
        assert_eq!(
            sandbox
                .shell(&format!("kill -s {signal} {}", child.id()))
                .status,
            Some(0)
        );
        child.wait_with_output().unwrap().into()
    }
}

impl Drop for Endless {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            drop((child.kill(), child.wait()));
        }
    }
}

#[test]
fn a_run_ended_at_any_moment_resumes_to_the_same_counts() {
    let sandbox = Sandbox::new();
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut first = Endless::start(&sandbox);
    first.wait_for_a_save(&sandbox);
    first.end("KILL", &sandbox);
    for signal in ["INT", "KILL", "TERM", "KILL", "INT", "TERM"] {
        let run = Endless::start(&sandbox);
        std::thread::sleep(Duration::from_millis(random.random_range(0..500)));
        run.end(signal, &sandbox);
    }
    let saved = sandbox.read_json("a/run.json");
    assert!(saved["complete"] == false && saved["games"].as_u64() > Some(0));
    let games = saved["games"].as_u64().unwrap() + 1000;
    let resumed = sandbox.json(&format!("classic --games {games} --resume --out a"));
    assert_eq!(
        resumed,
        sandbox.json(&format!("classic --games {games} --seed 7"))
    );
}

#[test]
fn a_run_holds_its_folder_and_on_an_interrupt_says_how_to_go_on() {
    let sandbox = Sandbox::new();
    let mut run = Endless::start(&sandbox);
    run.wait_for_a_save(&sandbox);
    sandbox.refuses("exact classic --force --out a", &["another sim is writing"]);
    let outcome = run.end("TERM", &sandbox);
    assert_eq!(outcome.status, Some(130));
    assert_says(
        &outcome.err,
        &["To go on: sim run classic --games 1000000000000000 --seed 7 --out a --resume"],
    );
    assert_eq!(sandbox.read_csv("a/summary.csv")[0]["complete"], "false");
}

#[test]
fn a_finished_report_outlasts_the_checkpoints_and_the_kill_of_its_replacement() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 100 --seed 1 --out a");
    let finished = sandbox.contents("a");
    let mut run = Endless::of(
        "classic --games 1e15 --seed 2 --kernel scalar --threads 1 --out a",
        &sandbox,
    );
    run.wait_for("a/run.unfinished.json", &sandbox);
    run.end("KILL", &sandbox);
    assert!(
        finished
            .iter()
            .all(|(name, text)| sandbox.read(&format!("a/{name}")) == *text)
    );
    let games = sandbox.read_json("a/run.unfinished.json")["games"]
        .as_u64()
        .unwrap()
        + 1;
    let resumed = sandbox.json(&format!("classic --games {games} --resume --out a"));
    assert_eq!(
        (&resumed["seed"], &resumed["games"], sandbox.list("a").len()),
        (&2.into(), &games.into(), finished.len())
    );
}

/// Each game takes 500,000 turns, so no batch is done for a long time.
const SLOW: &str = "size = 3\nsnakes = [[1, 0]]\ndice = { faces = [1, 3], weights = [500000, 1] }";

#[test]
fn an_interrupt_before_the_first_batch_replaces_nothing() {
    let sandbox = Sandbox::with("slow.toml", SLOW);
    sandbox.ok("slow.toml --games 3 --seed 1 --out a");
    let finished = sandbox.contents("a");
    for words in ["--seed 2", "--resume"] {
        let mut run = Endless::of(
            &format!("slow.toml --games 1e9 --kernel scalar {words} --out a"),
            &sandbox,
        );
        run.wait_for("a/.sim-lock", &sandbox);
        std::thread::sleep(Duration::from_millis(500));
        assert_eq!(run.end("INT", &sandbox).status, Some(130));
        assert!(sandbox.contents("a") == finished, "{words}");
    }
}

#[test]
fn an_interrupt_reaches_the_solver_and_leaves_no_trace() {
    let sandbox = Sandbox::new();
    for words in [
        "exact empty --size 200 --players 3 --bump",
        "exact empty --size 900 --overshoot bounce --dice 3d6 --fraction",
        "compare empty --size 200 --players 3 --bump --exact",
        "impact classic --bump --players 4 --games 1e12",
    ] {
        let mut run = Endless::of(&format!("{words} --out a"), &sandbox);
        run.wait_for("a/.sim-lock", &sandbox);
        assert_eq!(
            (run.end("INT", &sandbox).status, sandbox.list(".").len()),
            (Some(130), 0),
            "{words}"
        );
    }
}

#[test]
fn a_second_interrupt_ends_a_run_that_cannot_go_on() {
    let sandbox = Sandbox::new();
    // Nobody reads this pipe, so opening it never returns.
    assert_eq!(sandbox.shell("mkfifo pipe").status, Some(0));
    let mut run = Endless::of("classic --per-game pipe --out a", &sandbox);
    run.wait_for("a/.sim-lock", &sandbox);
    let child = run.0.as_mut().unwrap();
    let ended = (0..200).find_map(|_| {
        sandbox.shell(&format!("kill -s INT {}", child.id()));
        std::thread::sleep(Duration::from_millis(100));
        child.try_wait().unwrap()
    });
    assert_eq!(ended.and_then(|status| status.code()), Some(130));
}
