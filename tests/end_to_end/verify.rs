//! `sim verify`, against a program of its own that can be given each mistake.

use crate::sandbox::{Sandbox, assert_near, assert_says};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

/// The ladder from 3 ends on a snake.
const BOARD: &str =
    "size = 24\nsnakes = [[11, 4], [22, 9]]\nladders = [[3, 11], [7, 18]]\nrules.chain = false";

/// The turns to win of some games, from a program with this mistake.
fn program(mistake: &str, games: usize, seed: u64) -> Vec<u64> {
    let mut random = Random::seed_from_u64(seed);
    let jumps = [(11, 4), (22, 9), (3, 11), (7, 18)]
        .into_iter()
        .filter(|(from, _)| mistake != format!("remove_jump={from}"))
        .filter(|(from, to)| mistake != if to < from { "no_snakes" } else { "no_ladders" })
        .map(|(from, to)| {
            if mistake == "jump=22:1" && from == 22 {
                (22, 1)
            } else {
                (from, to)
            }
        });
    let jumps = Vec::from_iter(jumps);
    let jump = |square: u32| {
        jumps
            .iter()
            .find(|jump| jump.0 == square)
            .map_or(square, |jump| jump.1)
    };
    let faces = match mistake {
        "sides=5" => 1..=5,
        "sides=7" => 1..=7,
        "dice=0+1+2+3+4+5" => 0..=5,
        "a loaded die" => 2..=4,
        _ => 1..=6,
    };
    let game = |_| {
        let mut square = u32::from(mistake == "start=1");
        let mut turns = 1 + u64::from(mistake == "turns+1") - u64::from(mistake == "turns-1");
        while square != 24 {
            turns += 1;
            let landing = match square + random.random_range(faces.clone()) {
                25.. if mistake == "overshoot=win" => 24,
                past @ 25.. if mistake == "overshoot=bounce" => 48 - past,
                25.. if mistake == "a loaded die" => 24,
                reach if reach > 24 || reach == square => continue,
                reach => reach,
            };
            square = if mistake == "chain=true" {
                jump(jump(landing))
            } else {
                jump(landing)
            };
        }
        turns - 1
    };
    (0..games).map(game).collect()
}

fn lines(turns: &[u64]) -> String {
    turns.iter().map(|turns| format!("{turns}\n")).collect()
}

#[test]
fn each_mistake_is_named() {
    let sandbox = Sandbox::with("a.toml", BOARD);
    let mistakes = "overshoot=win overshoot=bounce start=1 sides=5 sides=7 dice=0+1+2+3+4+5 turns+1 \
        turns-1 chain=true remove_jump=22 remove_jump=7 no_snakes no_ladders jump=22:1";
    for mistake in mistakes.split(' ') {
        let outcome = sandbox.feed(
            "verify a.toml - --json",
            &lines(&program(mistake, 100_000, 1)),
        );
        let verdict: Value = outcome.out.parse().unwrap();
        assert_eq!(
            (outcome.status, &verdict["agrees"]),
            (Some(3), &json!(false)),
            "{mistake}"
        );
        // Neighbouring ends of a jump fit almost alike.
        let few = if mistake.starts_with("jump") { 6 } else { 1 };
        let suspects = verdict["suspects"].as_array().unwrap();
        assert!(
            suspects
                .iter()
                .take(few)
                .any(|suspect| suspect["change"] == mistake),
            "{mistake}: {verdict}"
        );
        if mistake.contains('=') && !mistake.starts_with("jump") {
            sandbox.ok(&format!("compare a.toml --vary {mistake} --exact"));
        }
    }
    assert_says(
        &sandbox
            .feed(
                "verify a.toml -",
                &lines(&program("a loaded die", 100_000, 1)),
            )
            .out,
        &["DISAGREE", "None of"],
    );
}

#[test]
fn a_right_program_is_accused_no_more_than_once_in_a_thousand() {
    let game = snakesim::Game::new(snakesim::parse_board(BOARD).unwrap().board).unwrap();
    let p_value = |seed: u64| {
        let turns = program("", [60, 300, 1000][seed as usize % 3], seed);
        let mut counts = std::collections::BTreeMap::new();
        for turns in turns {
            *counts.entry(turns).or_default() += 1;
        }
        snakesim::front_end::verify_counts(&game, &counts, &snakesim::Monitor::new())
            .unwrap()
            .p_value
            .unwrap()
    };
    let p_values: Vec<_> = (0..20_000).map(p_value).collect();
    let under = |level: f64| p_values.iter().filter(|&&p_value| p_value < level).count();
    // At most 20 and 1,000 are expected, with standard deviations of 4.5 and 31. The tests of the
    // mean and the tail are cautious, so there may be a fifth fewer.
    println!(
        "{} under 0.001, and {} under 0.05",
        under(0.001),
        under(0.05)
    );
    assert!(under(0.001) <= 33 && (700..1090).contains(&under(0.05)));
}

#[test]
fn a_small_sample_is_said_to_be_one() {
    let sandbox = Sandbox::with("a.toml", BOARD);
    for (games, saying) in [
        (10, "too small to tell."),
        (200, "too small to tell them from"),
        (200_000, "are ruled out"),
    ] {
        let outcome = sandbox.feed("verify a.toml -", &lines(&program("", games, 2)));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        assert_says(&outcome.out.replace('\n', " "), &[saying]);
    }
}

#[test]
fn tables_of_games_and_of_counts_are_read() {
    let sandbox = Sandbox::new();
    let played = sandbox.json("two-dice --games 3000 --seed 1 --per-game games.csv --out a --bom");
    let finished = (3000.0 * played["outcomes"]["finished"].as_f64().unwrap()).round();
    for file in ["games.csv", "a/turns.csv"] {
        let verdict = sandbox.json(&format!("verify two-dice {file}"));
        assert_eq!(
            (verdict["games"].as_f64(), &verdict["mean"]),
            (Some(finished), &played["turns"]["mean"])
        );
    }
    sandbox.write("bad.txt", "12\n13.5\n");
    sandbox.refuses("verify classic bad.txt", &["bad.txt, line 2", "13.5"]);
}

#[test]
fn a_few_games_that_run_away_are_noticed() {
    let sandbox = Sandbox::with("a.toml", BOARD);
    for (games, runaways) in [(100_000, 100), (100_000, 1), (5, 2)] {
        let turns = [program("", games, 3), vec![10_000; runaways]].concat();
        let outcome = sandbox.feed("verify a.toml -", &lines(&turns));
        assert_eq!(outcome.status, Some(3), "{runaways} among {games}");
    }
}

#[test]
fn only_strict_fails_a_sample_that_is_too_small() {
    let sandbox = Sandbox::with("few.txt", "30\n41\n");
    assert_eq!(sandbox.json("verify classic few.txt")["conclusive"], false);
    assert_eq!(
        sandbox.run("verify classic few.txt --strict").status,
        Some(3)
    );
}

#[test]
fn counting_everyones_turns_or_rolling_again_is_named() {
    let sandbox = Sandbox::new();
    let suspect = |words: &str| {
        sandbox.run(words).out.parse::<Value>().unwrap()["suspects"][0]["change"].clone()
    };
    sandbox.ok("classic --players 3 --games 50k --seed 1 --out a");
    sandbox.write(
        "lengths.csv",
        sandbox.read("a/lengths.csv").replacen("length", "turns", 1),
    );

    assert_eq!(
        suspect("verify classic lengths.csv --players 3 --json"),
        "length"
    );
    sandbox.ok("classic --again-on 6 --games 50k --seed 1 --out b");
    assert_eq!(suspect("verify classic b/turns.csv --json"), "again_on=6");
}

#[test]
fn a_column_is_asked_for_and_then_read() {
    let sandbox = Sandbox::with("a.csv", "n.moves,n.rounds\n60,30\n82,41\nTotal,71\n");
    sandbox.refuses("verify classic a.csv", &["n.moves", "n.rounds", "--column"]);
    sandbox.refuses("verify classic a.csv --column goes", &["goes", "n.rounds"]);
    let chosen = "verify classic a.csv --column n.rounds";
    assert_eq!(sandbox.json(chosen)["mean"], 35.5);
    assert_says(&sandbox.ok(chosen).err, &["line 4 is left out"]);
}

#[test]
fn a_log_of_moves_is_held_against_the_rules_with_any_luck() {
    let sandbox = Sandbox::with("log.csv", "from,roll,to\n0,1,38\n0,1,1\n97,5,102\n3,7,10\n");
    let verdict: Value = sandbox
        .run("verify classic log.csv --ladder-chance 0.5 --json")
        .out
        .parse()
        .unwrap();
    let wrong = json!([
        {"line": 4, "from": 97, "roll": 5, "to": 102, "expected": 97},
        {"line": 5, "from": 3, "roll": 7, "to": 10, "expected": null},
    ]);
    assert_eq!(
        verdict,
        json!({"moves": 4, "agrees": false, "wrong": 2, "wrong_moves": wrong})
    );
    sandbox.write("all.csv", sandbox.ok("move classroom --all").out);
    sandbox.ok("verify classroom all.csv");
}

#[test]
fn past_a_thousand_wrong_moves_are_only_counted() {
    let log = format!("from,roll,to\n0,2,2\n{}", "0,2,3\n".repeat(1500));
    let sandbox = Sandbox::with("log.csv", log);
    let outcome = sandbox.run("verify classic log.csv --json");
    let verdict: Value = outcome.out.parse().unwrap();
    assert_eq!(verdict["wrong"], 1500);
    assert_eq!(verdict["wrong_moves"].as_array().unwrap().len(), 1000);
    let text = sandbox.run("verify classic log.csv").out;
    assert_says(&text, &["1,500 of 1,501 moves"]);
}

#[test]
fn the_mean_of_a_class_is_held_against_its_usual_range() {
    let sandbox = Sandbox::new();
    for (turns, status, saying) in [
        ([20, 30, 40, 70], 0, ["agree with", "within the usual"]),
        ([20, 41, 60, 90], 0, ["are unusual", "above the usual"]),
        ([10, 15, 25, 58], 0, ["are unusual", "below the usual"]),
        ([40, 60, 70, 90], 3, ["DISAGREE", "above the usual"]),
    ] {
        let outcome = sandbox.feed("verify classic - --strict", &lines(&turns.repeat(7)));
        assert_eq!(outcome.status, Some(status), "{outcome:?}");
        assert_says(&outcome.out.replace('\n', " "), &saying);
    }
}

#[test]
fn the_mean_of_a_few_games_is_tested_exactly() {
    // A game is tosses of a coin until the first head, so 20 games take 55 turns or more as often
    // as 54 tosses give at most 19 heads.
    let sandbox = Sandbox::with("coin.toml", "size = 1\ndice.faces = [0, 1]");
    sandbox.write("a.txt", lines(&[1, 2, 3, 5].repeat(5)));
    let verdict = sandbox.json("verify coin.toml a.txt");
    assert_near(&verdict["p_value"], 2.0 * 0.020_111_782_048 / 0.9, 1e-9);
    assert_near(&verdict["usual_means"][0], 29.0 / 20.0, 1e-9);
    assert_near(&verdict["usual_means"][1], 54.0 / 20.0, 1e-9);
}

#[test]
fn a_cut_off_or_another_number_of_players_is_named() {
    let sandbox = Sandbox::with("a.toml", BOARD);
    let games = program("", 20_000, 4);
    let left_out = Vec::from_iter(games.iter().copied().filter(|&turns| turns <= 20));
    let stopped = Vec::from_iter(games.iter().map(|&turns| turns.min(20)));
    let best_of_four = Vec::from_iter(games.chunks(4).map(|four| *four.iter().min().unwrap()));
    for (turns, flags, saying) in [
        (&left_out, "", "max_turns=20: games of over 20 turns"),
        (&stopped, "", "max_turns=20: a game is stopped"),
        (&games, "--max-turns 20", "max_turns=none"),
        (&best_of_four, "", "players=4"),
        (&games, "--players 2", "players=1"),
    ] {
        let outcome = sandbox.feed(&format!("verify a.toml - {flags}"), &lines(turns));
        assert_says(&outcome.out, &[&format!("likeliest mistake is {saying}")]);
    }
}

#[test]
fn a_mistake_that_is_too_slow_to_solve_is_not_called_ruled_out() {
    // With bump, three tokens or more have too many joint states on this board.
    let sandbox = Sandbox::with("a.toml", "size = 4000\nrules.bump = true");
    sandbox.ok("a.toml --games 100 --seed 1 --per-game games.csv");
    let verdict = sandbox.json("verify a.toml games.csv");
    assert!(verdict["slips_untried"].as_u64() >= Some(4), "{verdict}");
}
