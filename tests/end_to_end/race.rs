//! `sim race`, and what `compare`, `design` and `--quantiles` have of the same kind.

use crate::sandbox::{Sandbox, assert_near};
use serde_json::{Value, json};

#[test]
fn four_players_on_the_classic_board_have_this_race() {
    let race =
        Sandbox::new().json("race classic --players 4 --games 50k --seed 1 --seconds-per-roll 6");
    let mean = |name: &str| &race["measures"][name]["mean"];
    assert_near(mean("lead_changes"), 3.75, 0.05);
    assert_near(mean("comeback"), 35.1, 0.4);
    assert_near(mean("margin"), 22.9, 0.4);
    assert_near(mean("halfway_wins"), 0.45, 0.01);
    assert_near(
        &race["minutes"]["mean"],
        mean("rolls").as_f64().unwrap() / 10.0,
        1e-9,
    );
}

#[test]
fn alone_there_are_no_rivals_and_the_snake_on_87_marks_a_long_game() {
    let sandbox = Sandbox::new();
    let race = sandbox.json("race classic --seed 1 --out race");
    assert_eq!(
        (&race["longer_than"], &race["measures"]["margin"]),
        (&json!(89), &Value::Null)
    );
    let snake = race["jumps"]
        .as_array()
        .unwrap()
        .iter()
        .find(|jump| jump["from"] == 87)
        .unwrap();
    assert_near(&snake["turns_if_hit"], 59.6, 0.6);
    assert_near(&snake["turns_if_not"], 28.6, 0.3);
    let page = sandbox.read("race/report.html");
    for words in [
        "The snake from 87 to 24 is met in",
        "association and not cause",
        "A typical game",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert_eq!(sandbox.read("race/race-jumps.csv").lines().count(), 20);
}

#[test]
fn the_rows_of_every_game_add_up_to_the_report() {
    let sandbox = Sandbox::new();
    let command = "race classroom --max-turns 9 --games 5000 --seed 2 --per-game games.csv";
    sandbox.ok(command);
    let race = sandbox.json(command);
    let text = sandbox.read("games.csv");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[4999][0]), (5000, "5000"));
    for (column, name) in header.iter().enumerate().skip(4) {
        let values: Vec<f64> = rows
            .iter()
            .filter_map(|row| row[column].parse().ok())
            .collect();
        assert_near(
            &race["outcomes"]["finished"],
            values.len() as f64 / 5000.0,
            1e-12,
        );
        assert_near(
            &race["measures"][name]["mean"],
            values.iter().sum::<f64>() / values.len() as f64,
            1e-9,
        );
    }
}

#[test]
fn play_gives_the_measures_of_its_game_once_it_is_won() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("play classic --rolls 1,1")["race"],
        Value::Null
    );
    let race = &sandbox.json("play classic --rolls 4,6,6,2,6,6,4")["race"];
    assert_eq!(
        [&race["ladders"], &race["rolls"], &race["margin"]],
        [&json!(2), &json!(7), &Value::Null]
    );
}

#[test]
fn three_players_take_longer_than_two_this_often() {
    let command = "compare classic --remove-jump 47 --add-jump 48:26 --vary players=2,3 --exact";
    let rows = &Sandbox::new().json(command)["rows"];
    assert_near(&rows[1]["chance_longer"], 0.6318, 5e-5);
    assert_eq!(rows[1]["same_distribution_p"], Value::Null);
}

#[test]
fn boards_with_one_mean_and_unlike_games_are_told_apart() {
    let sandbox = Sandbox::with("steady.toml", "size = 10\ndice.faces = [1]");
    sandbox.write(
        "wild.toml",
        "size = 1\ndice = { faces = [1, 2], weights = [1, 9] }",
    );
    let command = "compare steady.toml wild.toml --games 2000 --seed 1";
    assert!(
        sandbox.json(command)["rows"][1]["same_distribution_p"]
            .as_f64()
            .unwrap()
            < 1e-9
    );
    assert!(sandbox.ok(command).out.contains("like mean, unlike games"));
}

#[test]
fn a_comparison_adds_the_race_and_names_its_board() {
    let sandbox = Sandbox::new();
    let rows = &sandbox.json(
        "compare classic --vary players=1..3 --exact --race --games 3000 --seed 5 --out rows",
    )["rows"];
    let alone = sandbox.json("race classic --players 3 --games 3000 --seed 7");
    assert_eq!(rows[2]["comeback"], alone["measures"]["comeback"]["mean"]);
    assert_eq!(rows[0]["comeback"], Value::Null);
    let page = sandbox.read("rows/report.html");
    assert!(
        page.contains("<title>classic, by players</title>")
            && page.contains("the race are simulated")
    );
}

#[test]
fn quantiles_are_given_by_run_exact_and_merge() {
    let sandbox = Sandbox::new();
    let quantiles = |command: &str| {
        sandbox.json(&format!("{command} --quantiles 5,99.9"))["turns"]["quantiles"].clone()
    };
    assert_eq!(
        quantiles("exact classic")[0],
        json!({"q": 0.05, "turns": 13, "low": null, "high": null})
    );
    let played = quantiles("classic --games 1000 --seed 1 --out run");
    assert_eq!(
        (&played[1]["q"], &played[1]["high"]),
        (&json!(0.999), &Value::Null)
    );
    assert_eq!(quantiles("merge run"), played);
    assert!(
        sandbox
            .read("run/summary.csv")
            .contains(",q5,q5_low,q5_high,q99.9,")
    );
    sandbox.refuses("classic --quantiles 100", &["100 is not a quantile"]);
}

#[test]
fn a_design_meets_a_length_and_bounds_on_any_threads() {
    let sandbox = Sandbox::new();
    let command = "design --size 36 --players 2 --snakes 3 --ladders 3 --seconds-per-turn 10 \
        --length 4m --at-least lead_changes=1.5 --at-most sd=8 --seed 1 --time 600";
    let found = sandbox.json(&format!("{command} --threads 1"));
    assert_eq!(found, sandbox.json(&format!("{command} --threads 3")));
    let solved = sandbox.json("exact designed.toml");
    assert_near(&solved["length"]["mean"], 24.0, 0.24);
    assert!(solved["turns"]["sd"].as_f64().unwrap() <= 8.0);
    let race = sandbox.json("race designed.toml --seed 2");
    assert!(race["measures"]["lead_changes"]["mean"].as_f64().unwrap() >= 1.5);
}

#[test]
fn a_design_refuses_unknown_and_impossible_bounds() {
    let sandbox = Sandbox::new();
    sandbox.refuses(
        "design --at-least lead_change=4",
        &["did you mean lead_changes"],
    );
    sandbox.refuses(
        "design --at-least sd=9 --at-most sd=8",
        &["both at least 9 and at most 8"],
    );
    sandbox.refuses("design --at-most margin=9", &["one player", "--players"]);
    sandbox.refuses("design --length 15m", &["--seconds-per-turn"]);
}
