//! Head starts, special squares, chances, `enter_at` and unlike dice, through each command.

use crate::sandbox::{Sandbox, assert_near, assert_says};
use serde_json::json;

const FLAGS: &str = "--at 3,9 --miss 12,30:2 --again-at 20 --ladder-chance 1/3 --snake-chance 0.5 \
    --enter-on 6 --enter-at 2 --dice d6+d4 --overshoot bounce";

#[test]
fn who_wins_from_here() {
    assert_near(
        &Sandbox::new().json("exact classic --at 65,81")["seats"][0]["share"],
        0.6116,
        5e-5,
    );
}

#[test]
fn a_comparison_of_head_starts_names_the_fairest() {
    // The first seat's lead is half a turn, which is 1.75 squares.
    let said = Sandbox::new()
        .ok("compare empty --overshoot win --vary at.2=0..5 --exact")
        .out;
    assert_says(&said, &["The fairest is at.2=2"]);
}

#[test]
fn flags_become_a_file_that_is_the_same_game() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", sandbox.ok(&format!("check classic {FLAGS}")).out);
    let board = sandbox.json("check a.toml");
    assert_eq!(board, sandbox.json(&format!("check classic {FLAGS}")));
    assert_eq!(
        board["special"],
        json!([{ "at": 12, "miss": 1 }, { "at": 20, "again": true }, { "at": 30, "miss": 2 }])
    );
    assert_eq!(
        (&board["ladders"][0]["chance"], &board["dice"]["sides"]),
        (&json!("1/3"), &json!([6, 4]))
    );
    sandbox.refuses(
        "check classic --players 3 --at 1,2",
        &["3 players, but 2 squares"],
    );
    sandbox.refuses("check classic --miss 5,5", &["listed twice"]);
}

#[test]
fn their_runs_resume_and_merge_only_with_the_same_game() {
    let sandbox = Sandbox::new();
    let run = |more: &str| sandbox.json(&format!("classic {FLAGS} --seed 1 {more}"));
    run("--games 1000 --out a");
    let resumed = run("--games 3000 --out a --resume");
    let whole = run("--games 3000 --out b");
    assert_eq!(resumed, whole);
    for (ours, theirs, key) in [
        ("30:2", "30:3", "special"),
        ("1/3", "1/4", "chances"),
        ("3,9", "9,3", "in at"),
    ] {
        sandbox.ok(&format!(
            "classic {} --seed 2 --games 100 --out c",
            FLAGS.replace(ours, theirs)
        ));
        sandbox.refuses("merge a c --out d", &["another game", key]);
    }
}

#[test]
fn play_tells_of_chances_and_missed_turns() {
    let told = Sandbox::new()
        .ok("play classroom --players Red,Blue --rolls 4x,1,6,1,1,1")
        .out;
    assert_says(
        &told,
        &[
            "Red moved from position 0 to 4\nBy chance, Red does not take the ladder to \
             position 16",
            "Square 10 says: Tie your lace / Miss a turn\nDice Outcome: 1 | Blue moved \
             from position 1 to 2\n\
             Missed turn: Red waits at position 10\nDice Outcome: 1 | Blue",
        ],
    );
    assert_eq!(
        ["4", "4x"].map(|roll| Sandbox::new()
            .ok(&format!("move classroom --from 0 --roll {roll}"))
            .out),
        ["16\n", "4\n"]
    );
}

#[test]
fn a_design_keeps_special_squares_clear() {
    let sandbox = Sandbox::new();
    let command = "design empty --size 36 --miss 8,15,22 --ladder-chance 0.5 --mean 15 --seed 1";
    let board = &sandbox.json(command)["board"];
    assert_eq!(
        (
            board["special"].as_array().unwrap().len(),
            &board["ladders"][0]["chance"]
        ),
        (3, &json!(0.5))
    );
    let ladders = board["ladders"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|jump| [&jump["from"], &jump["to"]]);
    let snakes = board["snakes"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|jump| [&jump[0], &jump[1]]);
    assert!(
        ladders
            .chain(snakes)
            .all(|square| ![8, 15, 22].contains(&square.as_u64().unwrap())),
        "{board}"
    );
    assert_says(
        &sandbox.ok("draw classroom --out -").out,
        &["Fire", "Miss 2", "Roll again"],
    );
}
