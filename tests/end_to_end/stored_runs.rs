//! The runs that earlier releases stored. Never change the samples: every version must open them.

use crate::sandbox::{PROJECT, Sandbox, assert_says};
use serde_json::Value;

/// Its game is still played in the same way.
const UNCHANGED: &str = "format-1/lanes";
const CHANGED: [&str; 4] = [
    "format-1/one-by-one",
    "stream-2/queues",
    "stream-2/seat-by-seat",
    "stream-3/classroom",
];

/// A folder with a sample in old/ and its board in board.json, and the sample's document.
fn stored(sample: &str) -> (Sandbox, Value) {
    let text = std::fs::read_to_string(format!("{PROJECT}/tests/samples/{sample}.json")).unwrap();
    let sandbox = Sandbox::with("old/run.json", &text);
    let old = sandbox.read_json("old/run.json");
    sandbox.write("board.json", old["board"].to_string());
    (sandbox, old)
}

/// Whether it has all that the stored value has. Later versions may add keys.
fn holds(now: &Value, stored: &Value) -> bool {
    stored.as_object().map_or(now == stored, |stored| {
        stored
            .iter()
            .all(|(key, value)| now.get(key).is_some_and(|now| holds(now, value)))
    })
}

/// How many more games of each number of turns the later run has. None may be gone.
fn games_added(earlier: &Value, later: &Value) -> Vec<u64> {
    let mut games = vec![0_u64; 1000];
    let turns_and_games = |bin: &Value| {
        (
            bin["turns"].as_u64().unwrap(),
            bin["games"].as_u64().unwrap(),
        )
    };
    for (turns, count) in later["distribution"]
        .as_array()
        .unwrap()
        .iter()
        .map(turns_and_games)
    {
        games[turns as usize] = count;
    }
    for (turns, count) in earlier["distribution"]
        .as_array()
        .unwrap()
        .iter()
        .map(turns_and_games)
    {
        games[turns as usize] = games[turns as usize]
            .checked_sub(count)
            .expect("none is lost");
    }
    games
}

#[test]
fn each_opens_whole_and_pools_with_another_seed() {
    for sample in CHANGED.into_iter().chain([UNCHANGED]) {
        let (sandbox, old) = stored(sample);
        let opened = sandbox.json("merge old --out opened");
        for key in [
            "board",
            "games",
            "outcomes",
            "distribution",
            "lengths",
            "jumps",
            "seats",
        ] {
            assert!(
                holds(&opened[key], &old[key]),
                "{sample}: {key} is now {}",
                opened[key]
            );
        }
        sandbox.ok("board.json --games 500 --seed 8 --out new");
        sandbox.ok("merge old new --out both");
        assert_eq!(
            sandbox.json("merge both")["games"],
            old["games"].as_u64().unwrap() + 500
        );
    }
}

#[test]
fn none_pools_with_its_own_seed_played_again() {
    for sample in CHANGED.into_iter().chain([UNCHANGED]) {
        let (sandbox, old) = stored(sample);
        sandbox.ok(&format!(
            "board.json --games {} --seed 7 --out new",
            old["games"]
        ));
        sandbox.refuses("merge old new --out both", &["seed 7", "counted twice"]);
        sandbox.refuses("merge new old --out both", &["seed 7", "counted twice"]);
    }
}

#[test]
fn a_game_that_is_played_as_before_is_extended_to_the_counts_of_an_unbroken_run() {
    let (sandbox, _) = stored(UNCHANGED);
    let said = sandbox.ok("board.json --resume --games 5000 --out old").err;
    assert!(!said.contains("another way"));
    let resumed = sandbox.read_json("old/run.json");
    let unbroken = sandbox.json("board.json --games 5000 --seed 7");
    for key in ["games", "distribution", "jumps", "seats"] {
        assert_eq!(resumed[key], unbroken[key]);
    }
}

#[test]
fn any_other_keeps_its_games_and_gains_new_ones_each_time_that_it_is_extended() {
    for sample in CHANGED {
        let (sandbox, old) = stored(sample);
        sandbox.write("copy/run.json", sandbox.read("old/run.json"));
        let games = old["games"].as_u64().unwrap();
        let extend = |times: u64| {
            let words = format!(
                "board.json --resume --seed 7 --games {} --out old",
                times * games
            );
            assert_says(
                &sandbox.ok(&words).err,
                &["played this game in another way"],
            );
            let run = sandbox.read_json("old/run.json");
            assert!(run["games"] == times * games && run["complete"] == true && run["seed"] == 7);
            run
        };
        let twice = extend(2);
        let thrice = extend(3);
        assert_ne!(
            games_added(&old, &twice),
            games_added(&twice, &thrice),
            "{sample}"
        );
        sandbox.refuses("merge old copy --out both", &["overlap"]);
    }
}

#[test]
fn the_games_that_a_stored_shard_lacks_are_played_by_resuming_its_merge() {
    let (sandbox, old) = stored("stream-3/shard-1-of-3");
    sandbox.ok("board.json --games 600k --seed 7 --shard 2/3 --out new");
    sandbox.refuses("merge old new --out all", &["another version", "--resume"]);
    sandbox.ok("merge old --out all");
    let whole = sandbox.json("board.json --resume --out all");
    assert!(whole["games"] == 600_000 && whole["fit"]["agrees"] == true);
    let added: u64 = games_added(&old, &whole).iter().sum();
    assert_eq!(added, 600_000 - old["games"].as_u64().unwrap());
}
