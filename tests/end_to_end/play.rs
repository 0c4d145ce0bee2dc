//! `sim play` and `sim move`

use crate::sandbox::{Sandbox, assert_says};
use serde_json::{Value, json};

const SMALL: &str = "size = 20\nsnakes = [[12, 2]]\nladders = [[3, 17]]\nplayers = ['Red', 'Blue']";

#[test]
fn a_game_is_told_in_its_fixed_words() {
    let told = Sandbox::with("a.toml", SMALL)
        .ok("play a.toml --rolls 3,6,4,6,3")
        .out;
    let expected = "\
        Hooray!! Ladder at position 3, moving to position 17\n\
        Dice Outcome: 3 | Red moved from position 0 to 17\n\
        Dice Outcome: 6 | Blue moved from position 0 to 6\n\
        Dice Outcome: 4 | Red didn't move, still at position 17\n\
        Ouch!! Snake Bite at position 12, moving to position 2\n\
        Dice Outcome: 6 | Blue moved from position 6 to 2\n\
        Dice Outcome: 3 | Red moved from position 17 to 20\n\
        Red has Won\n";
    assert_says(&told, &[expected]);
}

#[test]
fn a_seed_tells_the_same_game_in_every_release() {
    let outcomes = |words: &str| {
        let told = Sandbox::new().ok(words).out;
        let rolls = told
            .lines()
            .filter_map(|line| line.strip_prefix("Dice Outcome: ")?.split(' ').next());
        (
            Vec::from_iter(rolls.clone().take(12)).join(" "),
            rolls.count(),
        )
    };
    assert_eq!(
        outcomes("play family --seed 4"),
        ("3 4 4 3 3 6 1 4 4 2 5 3".into(), 50)
    );
    assert_eq!(
        outcomes("play two-dice --seed 1"),
        ("4 8 7 5 10 7 10 9 7 9 8 7".into(), 197)
    );
}

#[test]
fn a_tie_for_the_order_is_rolled_again() {
    let told = Sandbox::with("a.toml", SMALL)
        .ok("play a.toml --roll-for-order --rolls 4,4,1,2,5")
        .out;
    assert_says(
        &told,
        &[
            "A tie between Red and Blue",
            "First to play: Blue",
            "Blue moved from position 0 to 5",
        ],
    );
}

#[test]
fn an_interactive_game_ends_on_q_or_with_its_input() {
    let sandbox = Sandbox::with("a.toml", SMALL);
    for keys in ["\n\nq\n\n", "\n\n"] {
        let outcome = sandbox.feed("play a.toml --interactive --seed 1", keys);
        assert_eq!(
            (outcome.status, outcome.out.matches("Dice Outcome").count()),
            (Some(0), 2)
        );
        assert_says(&outcome.out, &["Red to roll", "Stopped"]);
    }
}

#[test]
fn move_prints_only_the_new_position() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("move classic --from 4 --roll 5").out, "31\n");
    assert_eq!(
        sandbox
            .ok("move classic --from 97 --roll 5 --overshoot bounce")
            .out,
        "78\n"
    );
    sandbox.refuses("move classic --from 4 --roll 7", &["cannot give 7"]);
    sandbox.refuses("play two-dice --rolls 6", &["doubles"]);
}

#[test]
fn every_move_comes_as_csv_or_json() {
    let sandbox = Sandbox::new();
    let all = sandbox.ok("move classic --all").out;
    assert!(
        all.starts_with("from,roll,to\n0,1,38\n0,2,2\n")
            && all.ends_with("\n99,6,99\n")
            && all.lines().count() == 601
    );
    assert_eq!(
        sandbox.json("move classic --all")["moves"][28],
        sandbox.json("move classic --from 4 --roll 5")
    );
    assert_says(
        &sandbox.ok("move classroom --all").out,
        &["from,roll,to,to_if_unlucky\n", "\n0,4,16,4\n"],
    );
}

#[test]
fn a_game_comes_as_json_from_rolls_on_standard_input() {
    let game: Value = Sandbox::with("a.toml", SMALL)
        .feed("play a.toml --rolls - --json", "3 6\n4,6\n3\n")
        .out
        .parse()
        .unwrap();
    let bite = json!({
        "turn": 2, "seat": 2, "roll": 6, "kind": "moved", "from": 6, "to": 2,
        "jumps": [[12, 2]], "bumped": null, "met": null, "again": false
    });
    assert_eq!(game["moves"][3], bite);
    assert_eq!(
        json!([game["outcome"], game["squares"], game["places"]]),
        json!(["finished", [20, 2], [1]])
    );
}
