//! Boards on which a careless figure would be wrong, or a file would be huge.

use crate::sandbox::{Sandbox, assert_near, assert_says};

/// One game in 100,001 takes about 200 turns, and the rest take one.
const SKEWED: &str =
    "size = 200\nladders = [[1, 200]]\ndice = { sides = 2, weights = [100000, 1] }";

#[test]
fn a_sample_without_the_rare_long_games_is_not_trusted() {
    let sandbox = Sandbox::with("a.toml", SKEWED);
    assert_near(
        &sandbox.json("a.toml --precision 1e-3 --seed 2")["turns"]["mean"],
        1.00198,
        1e-3,
    );
    assert_says(
        &sandbox.ok("a.toml --games 1000 --seed 2").err,
        &["warning", "too small"],
    );
    let compared = sandbox.ok("compare a.toml --vary size=200,300 --games 1000 --seed 2");
    assert_says(&compared.err, &["too small"]);
    assert!(!compared.out.contains("same mean"), "{}", compared.out);
    for ordinary in [
        "classic --games 10",
        "classic --games 1000",
        "empty --size 6 --dice 2,2 --games 100",
    ] {
        assert!(
            !sandbox
                .ok(&format!("{ordinary} --seed 2"))
                .err
                .contains("too small"),
            "{ordinary}"
        );
    }
}

#[test]
fn the_first_rows_of_per_game_are_a_fair_sample() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 300 --seed 1 --per-game games.csv");
    let rows = sandbox.read_csv("games.csv");
    assert!(
        rows.iter()
            .map(|row| row["game"].parse::<u32>().unwrap())
            .eq(1..=300)
    );
    // The mean of a hundred games is 39.2, with a standard error of 2.5.
    for hundred in rows.chunks(100) {
        let mean = hundred
            .iter()
            .map(|row| row["turns"].parse::<f64>().unwrap())
            .sum::<f64>()
            / 100.0;
        assert!((31.0..47.0).contains(&mean), "{mean}");
    }
}

#[test]
fn past_a_million_rows_only_the_turns_that_occurred_are_listed() {
    let sandbox = Sandbox::with(
        "a.toml",
        "size = 3\nsnakes = [[1, 0]]\ndice = { faces = [1, 3], weights = [500000, 1] }",
    );
    let turns = &sandbox.json("a.toml --games 30 --seed 1 --out a")["turns"];
    assert!(turns["max"].as_u64().unwrap() - turns["min"].as_u64().unwrap() > 1_000_000);
    let rows = sandbox.read_csv("a/turns.csv");
    assert_eq!((rows.len(), rows[29]["cumulative"].as_str()), (30, "1.0"));
}

#[test]
fn thousands_of_different_chances_are_played() {
    let ladders: Vec<String> = (1..=9000)
        .map(|from| {
            format!(
                "{{ from = {from}, to = {}, chance = '{from}/10000' }}",
                from + 999
            )
        })
        .collect();
    let sandbox = Sandbox::with(
        "a.toml",
        format!(
            "size = 10000\nrules.chain = false\nladders = [{}]",
            ladders.join(",\n")
        ),
    );
    let played = sandbox.json("a.toml --games 2000 --seed 1");
    let exact = sandbox.json("exact a.toml")["turns"]["mean"]
        .as_f64()
        .unwrap();
    crate::sandbox::assert_near(
        &played["turns"]["mean"],
        exact,
        4.0 * played["turns"]["mean_se"].as_f64().unwrap(),
    );
}

#[test]
fn a_short_fraction_of_a_large_chain_is_found() {
    let solved =
        Sandbox::new().json("exact empty --size 5 --players 3 --overshoot bounce --fraction");
    assert_eq!(solved["turns"]["mean_fraction"], "216/91");
}

#[test]
fn a_game_that_cannot_end_is_told_only_until_that_is_sure() {
    let outcome = Sandbox::new().run("play empty --size 5 --dice 1,1 --players 3 --bump --seed 1");
    assert_eq!(outcome.status, Some(2));
    assert!(
        outcome.out.lines().count() < 50 && outcome.err.contains("cannot end"),
        "{outcome:?}"
    );
}
