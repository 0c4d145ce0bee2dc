//! Games that do not finish come before their mean, and never make a board look quick.

use crate::sandbox::{Sandbox, assert_near, assert_says};

/// What a command says below its heading, on one line.
fn answer(words: &str) -> String {
    let said = Sandbox::new().ok(words).out;
    let (_, answer) = said.split_once("\n\n").unwrap();
    answer.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_opens(text: &str, opening: &str) {
    assert!(
        text.starts_with(opening),
        "`{opening}` is not first in:\n{text}"
    );
}

#[test]
fn every_report_opens_with_the_games_that_stick() {
    for command in ["exact", "impact"] {
        let said = answer(&format!("{command} classic --dice 2d6"));
        assert_opens(&said, "Of all games, 36.09% stick on a trap.");
    }
    for command in ["run", "race"] {
        let said = answer(&format!(
            "{command} classic --dice 2d6 --games 2000 --seed 1"
        ));
        assert_opens(&said, "Of all games, 3");
    }
    let said = answer("squares classic --dice 2d6");
    assert_opens(&said, "A lone token sticks on a trap in 36.09% of games.");

    let sandbox = Sandbox::new();
    sandbox.ok("exact classic --dice 2d6 --out a");
    assert_says(
        &sandbox.read("a/report.html"),
        &["\"answer\">Of all games, 36.09%"],
    );
}

#[test]
fn a_row_whose_games_are_cut_off_is_not_called_shorter() {
    for (varied, opening) in [
        (
            "max_turns=none,10",
            "With max_turns=10, 2.22% of games finish",
        ),
        (
            "max_turns=10,none",
            "With max_turns=10, 2.22% of games finish",
        ),
        ("dice=d6,2d6", "With dice=2d6, 6"),
        (
            "max_turns=none,100",
            "The means of max_turns=100 and max_turns=none differ by",
        ),
    ] {
        let said = answer(&format!("compare classic --vary {varied} --exact"));
        assert_opens(&said, opening);
        assert!(
            !said.contains("shorter") && !said.contains("quickest"),
            "{said}"
        );
    }
}

#[test]
fn the_quickest_row_is_not_the_one_with_the_lowest_cap() {
    let said = answer("compare classic --vary max_turns=10,100,200,none --exact");
    assert_says(&said, &["quickest on average with max_turns=none"]);
    let said = answer("compare lesson --vary max_turns=3..120 --exact");
    let (_, quickest) = said.split_once("Quickest on average").unwrap();
    let (quickest, _) = quickest.split_once("Slowest").unwrap();
    assert!(!quickest.contains("max_turns=4 "), "{said}");
    let said = answer("compare classic --vary players=2,3 --vary max_turns=none,10 --exact");
    assert_says(
        &said,
        &["shortest on average with players=2 max_turns=none"],
    );
}

#[test]
fn the_best_jump_to_add_is_one_with_which_games_finish() {
    // With two dice 29 is a trap, and a ladder to it leaves only the luckiest games to finish.
    let words = "impact empty --size 30 --dice 2d6 --candidates";
    let said = answer(words);
    assert_opens(&said, "Of all games on the board as it is, ");
    assert_says(
        &said,
        &["best jump to add is the ladder from 29 to 30: 100.00% of games"],
    );
    let rows = &Sandbox::new().json(words)["rows"];
    assert!(rows[0]["finished"].as_f64().unwrap() < 0.95);
}

#[test]
fn a_jump_that_keeps_games_from_sticking_is_known_for_that() {
    let words = "impact empty --size 30 --dice 2d6 --add-jump 29:3";
    let said = answer(words);
    assert_says(
        &said,
        &["29 to 3 matters most to whether games finish: 100.00% do"],
    );
    let sandbox = Sandbox::new();
    let without = sandbox.json("exact empty --size 30 --dice 2d6");
    assert_near(
        &sandbox.json(words)["rows"][0]["finished_without"],
        without["outcomes"]["finished"].as_f64().unwrap(),
        1e-12,
    );
}

#[test]
fn a_design_is_not_met_by_cutting_games_off() {
    let sandbox = Sandbox::new();
    for target in [
        "--length 26",
        "--mean 6.5 --tolerance 1",
        "--at-most sd=3",
        "--at-most seat_gap=5%",
    ] {
        let words = format!(
            "design --size 30 --players 4 --max-turns 7 --snakes 2 --ladders 0 {target} --seed 1 --time 0.2"
        );
        let outcome = sandbox.run(&words);
        assert_eq!(outcome.status, Some(3), "{words}");
        assert_says(
            &outcome.out,
            &["reach the cap on turns", "too many reach the cap"],
        );
        assert!(!outcome.out.contains(" met"), "{}", outcome.out);
    }
    let found = sandbox
        .json("design --size 36 --max-turns 25 --mean 10 --tolerance 0.5 --seed 1 --time 600");
    let capped = found["outcomes"]["capped"].as_f64().unwrap();
    assert!(capped <= 0.05);
    assert_near(
        &sandbox.json("exact designed.toml")["outcomes"]["capped"],
        capped,
        1e-12,
    );
}

#[test]
fn a_design_opens_with_the_games_that_stick() {
    let said = answer("design --dice 2d6 --mean 38 --tolerance 2 --seed 1 --time 600");
    assert_opens(&said, "Of all games, 28.67% stick on a trap.");
}
