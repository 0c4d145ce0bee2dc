//! `sim squares`, `sim impact --candidates`, and the matrix.

use crate::sandbox::{CLASSIC_MEAN, Sandbox, assert_near, assert_says};
use serde_json::{Value, json};

#[test]
fn the_classic_squares_have_their_known_figures() {
    let sandbox = Sandbox::new();
    let document = sandbox.json("squares classic --after 1 --out a");
    let square = |square: usize| &document["squares"][square];
    assert_near(&square(99)["turns_left"], 6.0, 1e-12);
    assert_near(&square(97)["turns_left"], 10.7858, 5e-5);
    assert_near(&square(99)["visits"], 1.5516, 5e-5);
    assert_near(&square(38)["after"], 1.0 / 6.0, 1e-12);
    assert_near(
        &sandbox.sum("a/squares.csv", "visits").into(),
        CLASSIC_MEAN,
        1e-9,
    );
    let route = document["route"].as_str().unwrap();
    assert_eq!(
        (route.split(',').count(), &square(0)["fewest_turns"]),
        (7, &json!(7))
    );
    assert_says(
        &sandbox.ok(&format!("play classic --rolls {route}")).out,
        &["has Won"],
    );
    assert_says(&sandbox.ok("exact classic").out, &[route]);
}

#[test]
fn a_trap_has_no_turns_and_keeps_its_tokens() {
    let trap = &Sandbox::new().json("squares empty --size 3 --dice 2,3 --after 1e15")["squares"][2];
    let expected = json!({
        "square": 2,
        "visits": null,
        "finishes": 0.0,
        "turns_left": null,
        "fewest_turns": null,
        "after": 0.5,
    });
    assert_eq!(trap, &expected);
}

#[test]
fn a_square_out_of_reach_may_have_a_turn_without_end() {
    // From 1, a 2 lands on the snake to 1, and rolls again for ever.
    let sandbox = Sandbox::with(
        "a.toml",
        "size = 4\ndice.faces = [2]\nsnakes = [[3, 1]]\nrules.again_on = [2]",
    );
    let squares = &sandbox.json("squares a.toml")["squares"];
    assert_eq!(
        (&squares[0]["turns_left"], &squares[1]["turns_left"]),
        (&json!(1.0), &Value::Null)
    );
}

#[test]
fn the_page_of_squares_stays_small_on_the_largest_board() {
    let jumps = (0..300).map(|index| {
        format!(
            "{} {}\n",
            33 * index + 15,
            33 * index + 2 + 25 * (index % 2)
        )
    });
    let sandbox = Sandbox::with(
        "big.txt",
        format!("size 10000\n{}", jumps.collect::<String>()),
    );
    assert!(
        sandbox
            .ok("squares big.txt --out a")
            .out
            .lines()
            .all(|line| line.chars().count() < 500)
    );
    assert!(sandbox.read("a/report.html").len() < 1_000_000);
}

#[test]
fn every_jump_that_could_be_added_is_ranked() {
    let sandbox = Sandbox::new();
    let document = sandbox.json("impact classic --candidates --out a");
    let rows = document["rows"].as_array().unwrap();
    let worst = |kind: &str| rows.iter().rfind(|row| row["kind"] == kind).unwrap();
    assert_eq!(
        (rows.len(), sandbox.read_csv("a/impact.csv").len()),
        (6400, 6400)
    );
    for (row, from, to, mean) in [
        (&rows[0], 46, 100, 24.8435),
        (worst("ladder"), 79, 81, 41.9487),
        (worst("snake"), 94, 2, 54.2220),
    ] {
        assert_eq!((&row["from"], &row["to"]), (&json!(from), &json!(to)));
        assert_near(&row["mean"], mean, 5e-5);
    }
    sandbox.refuses(
        "impact empty --size 10000 --candidates --out b",
        &["candidates", "--from", "--to"],
    );
    let narrowed =
        sandbox.json("impact empty --size 10000 --candidates --from 5 --to 9990..10000 --out a");
    assert_eq!(narrowed["rows"].as_array().unwrap().len(), 11);
}

#[test]
fn the_matrix_comes_as_a_grid_of_fractions() {
    let sandbox = Sandbox::new();
    sandbox.ok("exact empty --size 2 --dice d3 --miss 1 --matrix --fraction --out a");
    assert_eq!(
        sandbox.read("a/matrix-grid.csv"),
        "from_to,0,1,1 miss 1,2\n0,1/3,0,1/3,1/3\n1,0,2/3,0,1/3\n1 miss 1,0,1,0,0\n2,0,0,0,1\n"
    );
    assert_says(
        &sandbox.read("a/matrix.csv"),
        &[
            "probability,fraction,from_misses,to_misses\n",
            "\n1,1,1.0,1,1,0\n",
        ],
    );
}

#[test]
fn the_answer_says_that_it_is_of_one_token_where_the_game_has_more() {
    let sandbox = Sandbox::new();
    sandbox.ok("squares lesson --bump --out a");
    let opening = "\"answer\">These figures are for one token alone, with no other players to bump";
    assert!(sandbox.read("a/report.html").contains(opening));
    assert!(
        !sandbox
            .ok("squares classic")
            .out
            .contains("one token alone")
    );
}
