//! Interrupts, `--resume`, shards and `sim merge`.

use crate::sandbox::{PROJECT, Sandbox, assert_says};

/// Several batches, the last of them short.
const SMALL: &str = "classic --players 3 --finish last --max-turns 12 --games 150k --seed 7";

#[test]
fn shards_in_any_order_add_up_to_the_whole_run() {
    let sandbox = Sandbox::new();
    for (game, name) in [
        (SMALL, "by the table"),
        ("lesson --games 900k --seed 7", "in lanes"),
        (&format!("{SMALL} --stream 2").replace("150k", "900k"), "stream 2"),
    ] {
        let whole = sandbox.json(game);
        assert!((3..7).contains(&whole["ledger"]["parts"][0]["batches"][0][1].as_u64().unwrap()), "{name}");
        for shards in [1, 3, 7] {
            for shard in 1..=shards {
                sandbox.ok(&format!("{game} --shard {shard}/{shards} --out {shard}"));
            }
            let shuffled = (0..shards).map(|index| format!("{} ", (2 * index + 1) % shards + 1));
            assert_eq!(sandbox.json(&format!("merge {}", shuffled.collect::<String>())), whole, "{name}, {shards}");
        }
    }
}

#[test]
fn merge_names_a_missing_shard_and_resume_plays_it() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SMALL} --shard 1/3 --out 1"));
    sandbox.ok(&format!("{SMALL} --shard 3/3 --out 3"));
    assert_says(&sandbox.ok("merge 1 3 --out all").err, &["incomplete", "shard 2/3"]);
    assert_eq!(sandbox.read_json("all/run.json")["complete"], false);
    sandbox.refuses("classic --out all", &["unfinished", "--resume", "--force"]);
    assert_eq!(sandbox.json(&format!("{SMALL} --resume --out all")), sandbox.json(SMALL));
}

#[test]
fn merge_pools_seeds_and_refuses_what_does_not_belong() {
    let sandbox = Sandbox::new();
    for (folder, flags) in [("a", "--seed 1"), ("b", "--seed 2"), ("other", "--seed 3 --overshoot win")] {
        sandbox.ok(&format!("classic --games 1000 {flags} --out {folder}"));
    }
    sandbox.ok("merge a b --out both");
    assert_eq!(sandbox.read_json("both/run.json")["games"], 2000);
    let hits = |folder| sandbox.sum(&format!("{folder}/jumps.csv"), "hits");
    assert_eq!(hits("both"), hits("a") + hits("b"));

    let text = sandbox.read("b/run.json");
    sandbox.write("cut/run.json", &text[..text.len() / 2]);
    sandbox.write("edited/run.json", text.replacen("\"hits\": ", "\"hits\": 1", 1));
    sandbox.write("stream/run.json", text.replace("\"stream\": 1", "\"stream\": 99"));
    sandbox.write("format/run.json", text.replace("\"format\": 1", "\"format\": 99"));
    for (folder, saying) in [
        ("both", "overlap"),
        ("other", "overshoot"),
        ("cut", "damaged"),
        ("edited", "damaged"),
        ("stream", "stream version 99"),
        ("format", "format 99"),
    ] {
        sandbox.refuses(&format!("merge a {folder} --out c"), &[saying]);
    }
}

#[test]
fn resume_extends_a_finished_run_of_the_same_game_only() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 1000 --seed 7 --out a");
    sandbox.refuses("classic --resume --out a --remove-jump 87", &["snakes", "87"]);
    sandbox.refuses("classic --resume --out a --seed 8", &["seed is 7"]);
    assert_eq!(sandbox.json("classic --resume --games 300k --out a"), sandbox.json("classic --games 300k --seed 7"));
}

#[test]
fn a_drawn_seed_plays_stream_2_and_repeats_its_run() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("two-dice --games 1000");
    let seed = run["seed"].as_u64().unwrap();
    assert!((2_000_000_000_000_000..2_000_004_294_967_296).contains(&seed) && run["ledger"]["stream"] == 2);
    assert_eq!(sandbox.json(&format!("two-dice --games 1000 --seed {seed}")), run);
    assert_eq!(sandbox.json(&format!("two-dice --games 1000 --seed {seed} --stream 1"))["ledger"]["stream"], 1);

    let first = sandbox.json("two-dice --games 1000 --stream 1");
    assert!(first["seed"].as_u64().unwrap() < 1 << 32 && first["ledger"]["stream"] == 1);
    let row = &sandbox.json("compare classic two-dice --games 1000")["rows"][1];
    let repeated = sandbox.json(&format!("two-dice --games 1000 --seed {}", row["seed"]));
    assert_eq!((&repeated["turns"]["mean"], &repeated["ledger"]["stream"]), (&row["mean"], &2.into()));
}

#[test]
fn whole_runs_of_two_streams_pool_but_their_shards_do_not() {
    let sandbox = Sandbox::new();
    for stream in [1, 2] {
        sandbox.ok(&format!("{SMALL} --stream {stream} --out whole-{stream}"));
        sandbox.ok(&format!("{SMALL} --stream {stream} --shard {stream}/2 --out shard-{stream}"));
    }
    assert_says(&sandbox.read("whole-2/report.html"), &["seed 7, stream 2", "--seed 7 --stream 2"]);
    sandbox.ok("merge whole-2 whole-1 --out both");
    assert_eq!(sandbox.json("merge both --out again")["games"], 300_000);
    sandbox.refuses("merge both whole-1 --out again", &["overlap"]);
    sandbox.refuses("merge shard-1 shard-2 --out again", &["same --stream"]);
    sandbox.refuses(&format!("{SMALL} --stream 1 --resume --out whole-2"), &["its stream is 2"]);
}

/// Never change these samples: every later version must open them.
#[test]
fn stored_runs_open_merge_and_resume() {
    for (sample, flags) in [
        ("format-1/lanes", ""),
        ("format-1/one-by-one", ""),
        ("stream-2/queues", "--stream 2"),
        ("stream-2/seat-by-seat", "--stream 2"),
    ] {
        let stored = std::fs::read_to_string(format!("{PROJECT}/tests/samples/{sample}.json")).unwrap();
        let sandbox = Sandbox::with("old/run.json", &stored);
        let old = sandbox.read_json("old/run.json");
        sandbox.write("board.json", old["board"].to_string());
        let opened = sandbox.json("merge old --out opened");
        for key in ["board", "games", "outcomes", "distribution", "lengths", "jumps", "seats"] {
            assert_eq!(opened[key], old[key], "{sample}: {key}");
        }
        sandbox.ok("board.json --games 500 --seed 8 --out new");
        assert_eq!(sandbox.json("merge old new")["games"], old["games"].as_u64().unwrap() + 500);
        let resumed = sandbox.json("board.json --resume --games 5000 --out old");
        assert_eq!(resumed, sandbox.json(&format!("board.json --games 5000 --seed 7 {flags}")), "{sample}");
    }
}

#[cfg(unix)]
mod signals {
    use crate::sandbox::{Outcome, Sandbox, assert_says};
    use rand::{RngExt, SeedableRng};
    use std::process::Child;
    use std::time::Duration;

    /// A run that would take years. It is ended with the test, even one that fails.
    struct Endless(Option<Child>);

    impl Endless {
        fn start(sandbox: &Sandbox) -> Self {
            let words = "classic --games 1e15 --seed 7 --kernel scalar --threads 1 --resume --out a";
            Self(Some(sandbox.command(words).spawn().unwrap()))
        }

        fn wait_for_a_save(&mut self, sandbox: &Sandbox) {
            while !sandbox.path("a/run.json").exists() {
                assert_eq!(self.0.as_mut().unwrap().try_wait().unwrap(), None);
                std::thread::sleep(Duration::from_millis(20));
            }
        }

        fn end(mut self, signal: &str, sandbox: &Sandbox) -> Outcome {
            let child = self.0.take().unwrap();
            assert_eq!(sandbox.shell(&format!("kill -s {signal} {}", child.id())).status, Some(0));
            child.wait_with_output().unwrap().into()
        }
    }

    impl Drop for Endless {
        fn drop(&mut self) {
            self.0.take().into_iter().for_each(|mut child| drop((child.kill(), child.wait())));
        }
    }

    #[test]
    fn a_run_ended_at_any_moment_resumes_to_the_same_counts() {
        let (sandbox, mut random) = (Sandbox::new(), rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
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
        assert_eq!(resumed, sandbox.json(&format!("classic --games {games} --seed 7")));
    }

    #[test]
    fn a_long_run_on_stream_1_points_to_stream_2() {
        let sandbox = Sandbox::new();
        let mut run = Endless(Some(sandbox.command("two-dice --games 1e15 --seed 7 --out a").spawn().unwrap()));
        run.wait_for_a_save(&sandbox);
        let has_vectors = snakesim::Kernel::available().len() > 1;
        assert_eq!(run.end("INT", &sandbox).err.contains("--stream 2"), has_vectors);
        assert!(!sandbox.ok("two-dice --games 1000 --seed 7").err.contains("--stream"));
    }

    #[test]
    fn a_run_holds_its_folder_and_on_an_interrupt_says_how_to_go_on() {
        let sandbox = Sandbox::new();
        let mut run = Endless::start(&sandbox);
        run.wait_for_a_save(&sandbox);
        sandbox.refuses("exact classic --force --out a", &["another sim is writing"]);
        let outcome = run.end("TERM", &sandbox);
        assert_eq!(outcome.status, Some(130));
        assert_says(&outcome.err, &["To go on: sim run classic --games 1000000000000000 --seed 7 --out a --resume"]);
        assert_eq!(sandbox.read_csv("a/summary.csv")[0]["complete"], "false");
    }
}
