//! `--resume`, shards and `sim merge`.

#[cfg(unix)]
use crate::sandbox::PROJECT;
use crate::sandbox::{Sandbox, assert_says};

/// Several batches, the last of them short.
const SMALL: &str = "classic --players 3 --finish last --max-turns 12 --games 900k --seed 7";

#[test]
fn shards_in_any_order_add_up_to_the_whole_run() {
    let sandbox = Sandbox::new();
    for (game, name) in [
        (SMALL, "to the last"),
        ("lesson --games 900k --seed 7", "in lanes"),
        (
            "classic --size 300 --max-turns 70 --games 600k --seed 7",
            "on the general engine",
        ),
    ] {
        let whole = sandbox.json(game);
        assert!(
            (3..7).contains(
                &whole["ledger"]["parts"][0]["batches"][0][1]
                    .as_u64()
                    .unwrap()
            ),
            "{name}"
        );
        for shards in [1, 3, 7] {
            for shard in 1..=shards {
                sandbox.ok(&format!("{game} --shard {shard}/{shards} --out {shard}"));
            }
            let shuffled = (0..shards).map(|index| format!("{} ", (2 * index + 1) % shards + 1));
            assert_eq!(
                sandbox.json(&format!("merge {}", shuffled.collect::<String>())),
                whole,
                "{name}, {shards}"
            );
        }
    }
}

#[test]
fn merge_names_a_missing_shard_and_resume_plays_it() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SMALL} --shard 1/3 --out 1"));
    sandbox.ok(&format!("{SMALL} --shard 3/3 --out 3"));
    assert_says(
        &sandbox.ok("merge 1 3 --out all").err,
        &["incomplete", "shard 2/3"],
    );
    assert_eq!(sandbox.read_json("all/run.json")["complete"], false);
    sandbox.refuses("classic --out all", &["unfinished", "--resume", "--force"]);
    assert_eq!(
        sandbox.json(&format!("{SMALL} --resume --out all")),
        sandbox.json(SMALL)
    );
}

#[test]
fn merge_pools_seeds_and_refuses_what_does_not_belong() {
    let sandbox = Sandbox::new();
    for (folder, flags) in [
        ("a", "--seed 1"),
        ("b", "--seed 2"),
        ("other", "--seed 3 --overshoot win"),
    ] {
        sandbox.ok(&format!("classic --games 1000 {flags} --out {folder}"));
    }
    sandbox.ok("merge a b --out both");
    assert_eq!(sandbox.read_json("both/run.json")["games"], 2000);
    let hits = |folder| sandbox.sum(&format!("{folder}/jumps.csv"), "hits");
    assert_eq!(hits("both"), hits("a") + hits("b"));

    let text = sandbox.read("b/run.json");
    sandbox.write("cut/run.json", &text[..text.len() / 2]);
    sandbox.write(
        "edited/run.json",
        text.replacen("\"hits\": ", "\"hits\": 1", 1),
    );
    sandbox.write(
        "stream/run.json",
        text.replace("\"stream\": 4", "\"stream\": 99"),
    );
    sandbox.write(
        "format/run.json",
        text.replace("\"format\": 1", "\"format\": 99"),
    );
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
    sandbox.refuses(
        "classic --resume --out a --remove-jump 87",
        &["snakes", "87"],
    );
    sandbox.refuses("classic --resume --out a --seed 8", &["seed is 7"]);
    assert_eq!(
        sandbox.json("classic --resume --games 300k --out a"),
        sandbox.json("classic --games 300k --seed 7")
    );
}

#[test]
fn a_drawn_seed_is_short_and_repeats_its_run() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("two-dice --games 1000");
    let seed = run["seed"].as_u64().unwrap();
    assert!(seed < 1 << 32);
    assert_eq!(
        sandbox.json(&format!("two-dice --games 1000 --seed {seed}")),
        run
    );

    let row = &sandbox.json("compare classic two-dice --games 1000")["rows"][1];
    let repeated = sandbox.json(&format!("two-dice --games 1000 --seed {}", row["seed"]));
    assert_eq!(repeated["turns"]["mean"], row["mean"]);
}

#[test]
fn a_game_is_on_the_lanes_with_a_seed_as_without() {
    let sandbox = Sandbox::new();
    for game in [
        "classroom",
        "two-dice",
        "classic --size 144",
        "classic --players 40",
    ] {
        let said = sandbox
            .ok(&format!("{game} --games 100 --seed 7 --kernel scalar"))
            .err;
        assert_says(&said, &["with the scalar kernel"]);
    }
}

#[test]
fn a_merge_with_shards_missing_leaves_a_finished_report_and_can_be_made_to_fail() {
    let sandbox = Sandbox::new();
    for shard in 1..=2 {
        sandbox.ok(&format!("{SMALL} --shard {shard}/2 --out shards/{shard}"));
    }
    sandbox.refuses(
        "merge shards/1 --out all --require-complete",
        &["shard 2/2"],
    );
    assert_eq!(
        sandbox.json("merge shards --out all --require-complete")["games"],
        900_000
    );
    let finished = sandbox.contents("all");
    assert_says(
        &sandbox.ok("merge shards/1 --out all").err,
        &["stays as it is"],
    );
    assert!(sandbox.contents("all") == finished);
    let missing = sandbox.run("merge nowhere");
    assert!(
        missing.status == Some(1)
            && missing.err.contains("folder of a run")
            && !missing.err.contains("built-in")
    );
}

#[test]
fn threads_follow_the_environment_and_0_means_automatic() {
    let sandbox = Sandbox::new();
    let threads = |rayon, slurm| {
        let mut command = sandbox.command("classic --games 10");
        let said = command
            .env("RAYON_NUM_THREADS", rayon)
            .env("SLURM_CPUS_PER_TASK", slurm)
            .output()
            .unwrap()
            .stderr;
        String::from_utf8(said)
            .unwrap()
            .split_once("kernel and ")
            .unwrap()
            .1
            .split(' ')
            .next()
            .unwrap()
            .to_owned()
    };
    let all = std::thread::available_parallelism().unwrap().to_string();
    assert_eq!(
        [threads("0", ""), threads("0", "1"), threads("1", "64")],
        [all.as_str(), "1", "1"]
    );
}

/// Slurm itself is for scripts/slurm/test.sh. Here `sbatch` only notes that it was called.
#[cfg(unix)]
#[test]
fn the_slurm_script_queues_nothing_that_would_fail() {
    let sandbox = Sandbox::with("bin/sbatch", "#!/bin/sh\necho >> queued; echo 1\n");
    sandbox.write("bin/scontrol", "#!/bin/sh\necho 'MaxArraySize = 11'\n");
    let submit = |words: &str| {
        sandbox.shell(&format!(
            "chmod +x bin/*; PATH=$PWD/bin:$PATH '{PROJECT}/scripts/slurm/submit.sh' out {words}"
        ))
    };
    for (words, saying) in [
        ("3 clasic --seed 7", "clasic"),
        ("3 classic", "--seed"),
        ("11 classic --seed 7", "MaxArraySize"),
        ("3 classic --seed 7 --gmes 5", "--gmes"),
    ] {
        let outcome = submit(words);
        assert!(
            outcome.status != Some(0) && sandbox.list(".") == ["bin"],
            "{words}"
        );
        assert_says(&outcome.err, &[saying]);
    }
    assert_eq!(
        (
            submit("10 classic --seed=7").status,
            sandbox.read("queued").len()
        ),
        (Some(0), 2)
    );
}
