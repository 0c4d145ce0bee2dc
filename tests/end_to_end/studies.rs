//! `sim compare` and `sim impact`

use crate::sandbox::{CLASSIC_MEAN, Sandbox, assert_near, assert_says};
use serde_json::Value;

fn rows(document: &Value) -> &[Value] {
    document["rows"].as_array().unwrap()
}

#[track_caller]
fn number(row: &Value, key: &str) -> f64 {
    row[key]
        .as_f64()
        .unwrap_or_else(|| panic!("there is no {key} in {row}"))
}

#[test]
fn two_boards_alone_are_a_comparison_whose_interval_holds_the_truth() {
    let sandbox = Sandbox::new();
    let played = sandbox.json("classic four-and-four --games 50k --seed 1");
    let truth = rows(&sandbox.json("compare classic four-and-four --exact"))[1]["difference"]
        .as_f64()
        .unwrap();
    let row = &rows(&played)[1];
    assert!(
        (number(row, "difference_low")..number(row, "difference_high")).contains(&truth),
        "{row}"
    );
    let repeated = sandbox.json(&format!("four-and-four --games 50k --seed {}", row["seed"]));
    assert_eq!(number(&repeated["turns"], "mean"), number(row, "mean"));
}

/// Cheteyan, Hengeveld and Jones (2011).
#[test]
fn fifteen_sides_make_the_shortest_classic_game() {
    let compared = Sandbox::new().json("compare classic --vary sides=2..20 --exact");
    let mean = |row: &Value| row["mean"].as_f64().unwrap();
    let shortest = rows(&compared)
        .iter()
        .min_by(|a, b| mean(a).total_cmp(&mean(b)))
        .unwrap();
    assert_eq!(
        (rows(&compared).len(), &shortest["sides"]),
        (19, &Value::from(15))
    );
    assert_near(&shortest["mean"], 25.8059, 5e-5);
}

#[test]
fn a_board_is_called_different_from_itself_one_time_in_twenty() {
    let sandbox = Sandbox::with("a.toml", "size = 20\nsnakes = [[17, 3]]");
    let is_called_different = |trial: &u64| {
        let said = sandbox
            .ok(&format!(
                "compare a.toml a.toml --games 500 --seed {}",
                2 * trial
            ))
            .out;
        !said.contains("noise")
    };
    // 10 are expected, with a standard deviation of 3.
    let different = (0..200).filter(is_called_different).count();
    assert!((2..=18).contains(&different), "{different}");
}

#[test]
fn every_combination_gets_a_row_even_if_it_cannot_be_played() {
    let sandbox = Sandbox::new();
    let outcome = sandbox
        .ok("compare empty --vary start=0,1 --vary dice=d6,crooked --games 1000 --seed 1 --out a");
    assert_says(&outcome.out, &["different rules"]);
    let rows = sandbox.read_csv("a/compare.csv");
    let varied = rows
        .iter()
        .map(|row| format!("{} {}", row["start"], row["dice"]));
    assert!(varied.eq(["0 d6", "0 crooked", "1 d6", "1 crooked"]));
    assert!(
        rows[3]["mean"].is_empty()
            && rows[3]["reason"].contains("trap")
            && rows[2]["reason"].is_empty()
    );
    assert_eq!(sandbox.sum("a/distributions.csv", "games"), 3000.0);
}

#[test]
fn a_ladder_that_lengthens_the_game_is_flagged() {
    let sandbox = Sandbox::new();
    assert_near(
        &sandbox.json("exact classic --add-jump 79:81")["turns"]["mean"],
        41.9487,
        5e-5,
    );
    let impact = sandbox.json("impact classic --add-jump 79:81");
    let row = |from: u32| {
        rows(&impact)
            .iter()
            .find(|row| row["from"] == from)
            .unwrap()
    };
    assert_eq!(
        (&row(79)["surprise"], &row(80)["surprise"]),
        (&Value::from("lengthens the game"), &Value::Null)
    );
    assert_near(&row(79)["mean_without"], CLASSIC_MEAN, 1e-9);
    // Only a first roll of 1 gets to square 1.
    assert_near(&row(1)["seen"], 1.0 / 6.0, 1e-12);
    assert!(rows(&impact).is_sorted_by_key(|row| -row["effect"].as_f64().unwrap().abs()));
}

#[test]
fn impact_is_simulated_where_the_solver_does_not_apply() {
    let impact =
        Sandbox::new().json("impact four-and-four --players 5 --bump --games 2000 --seed 1");
    assert_eq!(
        (&impact["method"], rows(&impact).len()),
        (&Value::from("simulation"), 8)
    );
    for row in rows(&impact) {
        assert!(
            ["effect_low", "effect", "effect_high"]
                .map(|key| number(row, key))
                .is_sorted_by(|a, b| a < b)
        );
        assert!(number(row, "seen") < number(row, "per_game"), "{row}");
    }
}

#[test]
fn samples_are_held_against_the_exact_mean() {
    let sandbox = Sandbox::new();
    let said = sandbox
        .ok("compare classic --games 10 --vary seed=1..30 --out a")
        .out;
    let pupils = sandbox.read_csv("a/compare.csv");
    let covers = |row: &&std::collections::HashMap<String, String>| {
        (row["mean_low"].parse().unwrap()..row["mean_high"].parse().unwrap())
            .contains(&CLASSIC_MEAN)
    };
    assert_says(
        &said,
        &[&format!(
            "{} of 30 intervals cover the exact mean, 39.2251",
            pupils.iter().filter(covers).count()
        )],
    );
    assert_eq!(
        sandbox.json("classic --games 10 --seed 17")["turns"]["mean"].to_string(),
        pupils[16]["mean"]
    );
    let growing = sandbox.json("compare classic --vary games=10,1k,1e5 --seed 1 --out b");
    assert_eq!(
        Vec::from_iter(rows(&growing).iter().map(|row| number(row, "games"))),
        [10.0, 1e3, 1e5]
    );
    assert_says(
        &sandbox.read("b/varied.svg"),
        &["log scale", ">10k<", "exact: 39.23"],
    );
    sandbox.refuses(
        "compare classic --vary seed=1..3 --exact",
        &["no seed to vary"],
    );
}

#[test]
fn impact_is_simulated_where_solving_every_row_would_take_minutes() {
    let method = |flags: &str| {
        Sandbox::new().json(&format!("impact {flags} --bump --games 1000 --seed 1"))["method"]
            .clone()
    };
    assert_eq!(method("classic --players 3"), "simulation");
    assert_eq!(method("lesson"), "exact");
}

#[test]
fn the_chance_of_a_longer_game_stands_beside_the_quantity_that_it_is_of() {
    let said = Sandbox::new().ok("compare classic family --exact").out;
    let table = |title: &str| said.split("\n\n").find(|it| it.starts_with(title)).unwrap();
    assert_says(table("The winner's turns"), &["-17.85"]);
    assert!(!table("The winner's turns").contains("longer than first"));
    assert_says(
        table("Games "),
        &["everyone's turns  longer than first", "86.12%"],
    );
}

#[test]
fn playing_on_for_places_makes_a_longer_game_though_the_winner_is_no_slower() {
    let said = Sandbox::new()
        .ok("compare lesson --players 4 --vary finish=first,last --games 2000 --seed 1")
        .out;
    assert_says(&said, &["shortest on average with finish=first"]);
}

#[test]
fn fewer_turns_of_more_rolls_are_not_called_a_shorter_game() {
    let sandbox = Sandbox::new();
    let words = "compare classic --vary again_on=none,6 --exact";
    let said = sandbox.ok(words).out;
    assert_says(&said, &["a game takes from 39.2 rolls"]);
    let said = sandbox.ok(&format!("{words} --seconds-per-turn 10")).out;
    assert_says(&said, &["a game takes from 6.5 minutes"]);
}

#[test]
fn rows_of_one_seed_get_no_interval_for_their_difference() {
    let compared = Sandbox::new().json("compare classic --vary games=1000,1010 --vary seed=7,8");
    let rows = compared["rows"].as_array().unwrap();
    for row in &rows[1..] {
        let is_independent = row["seed"] == 8;
        assert_eq!(row["difference_low"].is_number(), is_independent);
        assert_eq!(row["same_distribution_p"].is_number(), is_independent);
    }
}
