//! Every command gives minutes by one clock, which counts rolls.

use crate::sandbox::{Sandbox, assert_near, assert_says};

const SIXES: &str = "classic --players 4 --again-on 6";

#[test]
fn every_command_gives_the_same_minutes_with_either_flag() {
    let sandbox = Sandbox::new();
    let exact = &sandbox.json(&format!("compare {SIXES} --exact --seconds-per-roll 10"))["rows"][0];
    let minutes = exact["length_minutes"].as_f64().unwrap();
    assert!((minutes - 12.4).abs() < 0.05 && exact["games_simulated_for_minutes"].is_null());

    let sampled = |command: &str| {
        sandbox.json(&format!(
            "{command} {SIXES} --games 100k --seed 1 --seconds-per-turn 10"
        ))
    };
    let (run, race) = (sampled("run"), sampled("race"));
    assert_near(&run["length"]["mean_minutes"], minutes, 0.1);
    assert_near(&race["minutes"]["mean"], minutes, 0.1);
    assert_near(
        &run["length"]["median_minutes"],
        race["minutes"]["median"].as_f64().unwrap(),
        0.2,
    );
}

/// The first roll reaches square 1 or wins, and the next always wins.
const TINY: &str = "size = 2\nseconds_per_turn = 60\ndice.sides = 2\nrules.overshoot = 'win'\n";

#[test]
fn an_extra_roll_takes_time_and_a_missed_turn_takes_none() {
    for effect in ["again = true", "miss = 5"] {
        let sandbox = Sandbox::with(
            "b.toml",
            format!("{TINY}special = [{{ at = 1, {effect} }}]"),
        );
        assert_says(
            &sandbox.ok("exact b.toml --within 90s --out a").out,
            &["simulated games"],
        );
        let length = &sandbox.read_json("a/run.json")["length"];
        assert_near(&length["mean_minutes"], 1.5, 1e-12);
        assert_near(&length["p90_minutes"], 2.0, 0.0);
        assert_near(&length["within"], 0.5, 0.003);
    }
}

#[test]
fn the_minutes_are_of_the_games_that_finish() {
    let board = format!("{TINY}special = [{{ at = 1, miss = 1 }}]\nrules.max_turns = 2");
    let sandbox = Sandbox::with("b.toml", board);
    let length = &sandbox.json("b.toml --games 1000 --seed 1")["length"];
    assert_near(&length["mean_minutes"], 1.0, 0.0);
}

#[test]
fn a_token_on_a_trap_takes_no_time() {
    // Square 5 is a trap, since no roll is 1.
    let board =
        "size = 6\nplayers = 2\nseconds_per_turn = 60\ndice = { faces = [2, 5], weights = [3, 1] }";
    let sandbox = Sandbox::with("b.toml", board);
    let run = sandbox.json("b.toml --games 100k --seed 1");
    let race = sandbox.json("race b.toml --seed 1");
    let minutes = race["minutes"]["mean"].as_f64().unwrap();
    assert!(minutes < run["length"]["mean"].as_f64().unwrap() - 0.1);
    assert_near(&run["length"]["mean_minutes"], minutes, 0.03);
}

#[test]
fn the_board_file_holds_the_clock_and_a_flag_overrides_it() {
    let sandbox = Sandbox::with("b.toml", TINY.replace("60", "7.5"));
    sandbox.write("checked.toml", sandbox.ok("check b.toml").out);
    assert_eq!(sandbox.json("check checked.toml")["seconds_per_turn"], 7.5);
    let minutes = |words: &str| {
        sandbox.json(words)["length"]["mean_minutes"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(minutes("exact b.toml --seconds-per-turn 20"), 0.5);

    let played = minutes("b.toml --games 100 --seed 1 --out a");
    assert_eq!(minutes("merge a"), played);
    assert_eq!(minutes("merge a --seconds-per-roll 15"), 2.0 * played);
    sandbox.refuses("check b.toml --seconds-per-turn 0", &["above 0"]);
}
