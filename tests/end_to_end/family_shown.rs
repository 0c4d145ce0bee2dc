//! Questions, swaps, blocks, rerolls, an inner goal and best play, as each command shows them.

use crate::sandbox::{Sandbox, assert_near, assert_says};
use serde_json::{Value, json};

const QUIZ: &str = r#"
size = 30
snakes = [[30, 14]]
ladders = [{ from = 9, to = 21, chance = 0.5, label = "Capital of France?", answer = "Paris" }]
rules = { goal = 27 }
special = [
  { at = 2, chance = 0.25, miss = 2 },
  { at = 3, move = 2 },
  { at = 6, label = "7 × 8?", answer = "fifty-six", seconds = 20, chance = 0.7, move = 2, otherwise = { move = "back" } },
  { at = 9, move = -2 },
]"#;

/// The ladder from 2 leads to five snakes in a row, and the one from 3 leads past them.
const CHOICE: &str = "size = 20\nsnakes = [[11, 1], [12, 1], [13, 1], [14, 1], [15, 1]]\nladders = \
    [{ from = 2, to = 9, optional = true }, { from = 3, to = 19, optional = true }]";

const TWO_DICE: &str = "size = 12\nladders = [[1, 11]]\ndice = { count = 2, combine = \"choose\" }";

fn quiz() -> Sandbox {
    Sandbox::with("a.toml", QUIZ)
}

#[test]
fn a_story_tells_moves_and_answers() {
    let said = quiz().ok("play a.toml --rolls 3,1x,1,1x").out;
    let story = "Dice Outcome: 3 | Player 1 moved from position 0 to 5\n\
        Square 3 says: Forward 2\n\
        So Player 1 goes forward to position 5\n\
        Dice Outcome: 1 | Player 1 didn't move, still at position 5\n\
        Square 6 says: 7 × 8? / Right: forward 2 / Wrong: undo move\n\
        Wrong answer (it is fifty-six): Player 1 goes back to position 5\n\
        Dice Outcome: 1 | Player 1 moved from position 5 to 8\n\
        Square 6 says: 7 × 8? / Right: forward 2 / Wrong: undo move\n\
        Right answer (it is fifty-six): Player 1 goes forward to position 8\n\
        Dice Outcome: 1 | Player 1 moved from position 8 to 7\n\
        By chance, Player 1 does not take the ladder to position 21\n";
    assert_says(
        &said,
        &[
            story,
            "4 special squares (2 with a question, 2 with a move)",
        ],
    );
}

#[test]
fn the_chance_of_a_penalty_is_that_of_a_wrong_answer() {
    let said = quiz().ok("play a.toml --rolls 2").out;
    assert_says(&said, &["Wrong answer: Player 1 misses 2 turns"]);
}

#[test]
fn a_story_is_won_on_the_goal_and_not_past_it() {
    let sandbox = quiz();
    assert_says(
        &sandbox.ok("play a.toml --at 25 --rolls 2").out,
        &["has Won"],
    );
    let said = sandbox
        .ok("play empty --size 9 --goal 8 --overshoot bounce --rolls 5,4")
        .out;
    assert!(!said.contains("has Won"), "{said}");
}

#[test]
fn a_story_tells_swaps_blocks_and_rerolls() {
    let sandbox = Sandbox::new();
    let tell = |flags| {
        sandbox
            .ok(&format!("play empty --players A,B --size 9 {flags}"))
            .out
    };
    assert_says(
        &tell("--swap --rolls 2,5,3"),
        &["A moved from position 2 to 5\nSwap! A sends B to position 2\n"],
    );
    assert_says(
        &tell("--block --rolls 2,5,3"),
        &["A didn't move, still at position 2\nBlocked! A cannot join B at position 5\n"],
    );
    assert_says(
        &tell("--overshoot reroll --rolls 6,1,6,3"),
        &["still at position 6\nPast the end: A rolls again\nDice Outcome: 3 | A moved"],
    );
}

#[test]
fn a_declined_ladder_is_named_and_is_no_cause_for_a_warning() {
    let sandbox = Sandbox::with("a.toml", CHOICE);
    let words = ["Best play is assumed", "declines the ladder 2 → 9."];
    for command in [
        "exact",
        "squares",
        "impact",
        "race --games 100",
        "compare classic",
    ] {
        let outcome = sandbox.ok(&format!("{command} a.toml --out o --force"));
        assert_says(&outcome.out, &words);
        assert_says(&sandbox.read("o/report.html"), &words);
        assert!(!outcome.err.contains("never be hit"), "{}", outcome.err);
    }
    assert_says(
        &sandbox.ok("play a.toml --rolls 2").out,
        &["By choice, Player 1 does not take the ladder to position 9"],
    );
    assert_says(
        &sandbox.ok("move a.toml --all").out,
        &["from,roll,to,declines\n0,1,1,false\n0,2,2,true\n0,3,19,false\n"],
    );
}

#[test]
fn every_throw_is_listed_with_the_die_chosen() {
    let sandbox = Sandbox::with("a.toml", TWO_DICE);
    let all = sandbox.ok("move a.toml --all").out;
    assert_says(&all, &["from,roll,to,chosen\n", "\n10,6+2,12,2\n"]);
    assert_eq!(all.lines().count(), 1 + 12 * 21);
    assert_eq!(
        sandbox.json("move a.toml --from 10 --roll 2+6"),
        json!({ "from": 10, "roll": 2, "to": 12 })
    );
    sandbox.write("all.csv", all);
    assert_eq!(sandbox.json("verify a.toml all.csv")["agrees"], true);
}

#[test]
fn a_log_may_have_the_throw_or_the_die_chosen() {
    let log = "from,roll,to\n10,2,12\n10,2+6,12\n10,2+6,10\n";
    let outcome = Sandbox::with("a.toml", TWO_DICE).feed("verify a.toml - --json", log);
    let verdict: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!(
        verdict["wrong_moves"],
        json!([{ "line": 4, "from": 10, "roll": 2, "to": 10, "expected": 12 }])
    );
}

#[test]
fn a_log_may_have_any_luck() {
    let log = "from,roll,to\n5,1,8\n5,1,5\n8,1,21\n8,1,7\n5,1,6\n";
    let outcome = quiz().feed("verify a.toml -", log);
    assert_says(&outcome.out, &["in 1 of 5 moves"]);
}

#[test]
fn a_program_that_forgets_to_swap_is_found_out() {
    let sandbox = Sandbox::new();
    let game = "empty --size 12 --players 2";
    sandbox.ok(&format!(
        "run {game} --games 50000 --seed 1 --per-game games.csv"
    ));
    let said = sandbox.run(&format!("verify {game} --swap games.csv")).out;
    assert_says(&said, &["The likeliest mistake is swap=false"]);
}

#[test]
fn a_sheet_has_the_questions_but_no_answers() {
    let sandbox = quiz();
    sandbox.ok("draw a.toml --out a.svg");
    let sheet = sandbox.read("a.svg");
    assert_says(
        &sheet,
        &["7 × 8?", "Right: forward 2", "Wrong: back 2", "Forward 2"],
    );
    for unwanted in ["fifty-six", "Paris", "too much", "coin"] {
        assert!(!sheet.contains(unwanted), "{unwanted}");
    }
}

#[test]
fn finish_is_drawn_on_the_goal() {
    let sandbox = Sandbox::new();
    let finish = |flags| {
        sandbox.ok(&format!(
            "draw empty --overshoot bounce {flags} --out a.svg"
        ));
        let sheet = sandbox.read("a.svg");
        let (before, _) = sheet.split_once(">Finish<").unwrap();
        before.rsplit('<').next().unwrap().to_owned()
    };
    assert_eq!(finish("--size 100 --goal 97"), finish("--size 97"));
}

#[test]
fn squares_go_on_past_the_goal() {
    let sandbox = Sandbox::new();
    let command = "squares empty --size 6 --goal 4 --overshoot bounce --after 1";
    let all = sandbox.json(command);
    assert_eq!(all["squares"].as_array().unwrap().len(), 7);
    assert_eq!(all["route"], "4");
    let said = sandbox.ok(&format!("{command} --dice 4,4,4,1,1,6")).out;
    assert_says(
        &said,
        &["finished in 50.00% of games, and its likeliest other square is 1"],
    );
}

#[test]
fn a_jump_may_be_added_on_the_last_square_but_not_on_the_goal() {
    let all = Sandbox::new().json("impact empty --size 6 --goal 4 --overshoot bounce --candidates");
    let rows = all["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 5 * 5);
    assert!(rows.iter().all(|row| row["from"] != 4));
}

#[test]
fn a_design_brings_tokens_back_from_past_the_goal() {
    let found = Sandbox::new().json(
        "design --size 36 --goal 33 --snakes 2 --ladders 2 --mean 30 --tolerance 5 --seed 1 --out \
         a.toml",
    );
    assert_near(&found["outcomes"]["finished"], 1.0, 1e-9);
}

#[test]
fn a_design_adds_optional_ladders() {
    let sandbox = Sandbox::new();
    let command = "design --size 36 --optional-ladders --snakes 2 --ladders 2 --mean 14 \
        --tolerance 5 --seed 1 --out a.toml";
    sandbox.ok(command);
    assert_eq!(sandbox.read("a.toml").matches("optional = true").count(), 2);
    sandbox.refuses(&format!("{command} --chain"), &["with chain"]);
}

#[test]
fn a_design_allows_for_squares_that_move() {
    let board =
        "size = 40\nrules.overshoot = \"win\"\ndice.faces = [1]\nspecial = [{ at = 1, move = 37 }]";
    let sandbox = Sandbox::with("a.toml", board);
    sandbox.ok("design a.toml --snakes 0 --mean 3 --out b.toml");
}

#[test]
fn a_race_says_where_its_minutes_come_from() {
    let said = quiz()
        .ok("race a.toml --games 100 --seed 1 --seconds-per-roll 10")
        .out;
    assert_says(&said, &["the minutes come from 100 other games"]);
}

#[test]
fn a_label_that_promises_a_move_is_warned_of() {
    let sandbox = Sandbox::with("a.toml", "special = [{ at = 5, label = \"Go back 3\" }]");
    assert_says(&sandbox.ok("check a.toml").err, &["but has no move"]);
}
