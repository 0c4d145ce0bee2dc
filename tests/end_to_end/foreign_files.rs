//! Boards as other programs keep them: each is read as its own game, or the user is told.

use crate::sandbox::{Sandbox, assert_near, assert_says};
use serde_json::json;
use snakesim::{Board, Combine, Overshoot, parse_board};

fn board(text: &str) -> Board {
    parse_board(text)
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .board
}

#[test]
fn each_kind_of_file_is_the_same_board() {
    for text in [
        "5 6\n\nL 3 12\nL 9 21\nS 27 5\nS 19 8",
        "6 5 4\nL 3 12\nL 9 21\nC 27 5\nC 19 8",
        "6 5 5\nL 3 12\nL 9 21\nC 5 27\nC 8 19\nC 14 14",
        "30 2 2\n27 5\n19 8\n3 12\n9 21",
        "30 4\nsnakes\n27 5\n19 8\nladders\n3 12\n9 21",
        "BOARD 5 6\nLADDER 3 12\nLADDER 9 21\nSNAKE 27 5\nSNAKE 19 8",
        "size 30\n3,12 9,21\n27 5, 19 8",
        "size 30\nSnakes\n27 5 19 8\nLadders\n3 12 9 21",
        "size 30\n2.700000000000000000e+01 5.000000000000000000e+00\n1.9e+01 8.0e+00\n3 12\n9 21",
        "size: 0x1e\nsnakes: {27:5, 19:8}\nladders: [[3, 12], [9, 21]]",
        "note: |\n  size = 99\n  [rules]\nsize: 30\njumps:\n  - [27, 5]\n  - [19, 8]\n  - \
         [3, 12]\n  - [9, 21]",
        "size,30\nfrom,to,why\n27,5,\"Oops\n- down you go\nx = [1]\"\n19,8,\n3,12,\n9,21,",
        r#"{"size": 30, "snakeHeads": [27, 19], "ladderStarts": [3, 9],
            "snakeTails": [5, 8], "ladderEnds": [12, 21]}"#,
        r#"{"rows": 5, "cols": 6, "cells": [
            {"number": 2, "type": "normal"}, {"number": 3, "ladder": 12},
            {"number": 9, "effect": {"type": "LADDER", "target": 21}},
            {"number": 19, "goto": 8}, {"number": 27, "goto": 5}]}"#,
        r#"{"size": 30, "tiles": {"3": {"ladderTo": 12}, "4": null,
            "9": {"action": {"type": "JUMP", "to": 21}}, "19": {"goto": 8}, "27": {"goto": 5}}}"#,
        "import random\nSIZE = 30\nsnakes: dict[int, int] = {27: 5, 19: 8}\nladders = \
         [(3, 12), (9, 21)]",
        "let board = { size: 30, snakes: { 27: 5, 19: 8 }, /* up */ ladders: { 3: 12, 9: 21 } };",
        "int size = 30;\nint snakes[][2] = {{27, 5}, {19, 8}};\nint[][] \
         ladders = {{3, 12}, {9, 21}};",
        "size = 30\njumps = [Snake(27, 5), Snake(19, 8), Ladder(3, 12), Ladder(9, 21)]",
        "size,30\nSnakes,,,Ladders,\nHead,Tail,,Bottom,Top\n27,5,,3,12\n19,8,,9,21",
        "size;30\nLadders;;Snakes\nEnd;Start;End;Start\n12;3;5;27\n21;9;8;19",
        "board =\n[[-1,-1,5,-1,-1,-1], [-1,-1,-1,-1,-1,8], [-1,-1,-1,-1,-1,-1], \
         [-1,-1,-1,21,-1,-1], [-1,-1,12,-1,-1,-1]]",
    ] {
        let board = board(text);
        let jumps = board
            .snakes
            .iter()
            .chain(&board.ladders)
            .map(|jump| (jump.from, jump.to));
        assert_eq!(
            (board.size, jumps.collect()),
            (30, vec![(19, 8), (27, 5), (3, 12), (9, 21)]),
            "{text}"
        );
    }
}

#[test]
fn other_programs_keys_for_dice_rules_and_starts_are_read() {
    let with = |keys: &str| board(&format!("snakes: [[30, 2]]\n{keys}"));
    let dice = with("diceCount: 3\ndice_sides: 4\nmovementStrategy: MIN").dice;
    assert_eq!(
        (dice.count, dice.faces.len(), dice.combine),
        (3, 4, Combine::Min)
    );
    assert_eq!(with("dices: [6, 4]").dice, snakesim::Dice::unlike([6, 4]));
    assert_eq!(
        with("additionalRollOn6: true").rules.again_on,
        [snakesim::Again::Value(6)]
    );
    assert_eq!(with("dice: {min: 1, max: 8}").dice.faces.len(), 8);
    let overshoot = [
        "exactWin: false",
        "allow_overshoot: no",
        "exactWin: true\nbounceBack: true",
    ]
    .map(|keys| with(keys).rules.overshoot);
    assert_eq!(
        overshoot,
        [Overshoot::Win, Overshoot::Stay, Overshoot::Bounce]
    );
    let together = with("players: [{name: A, position: 1}, {name: B, position: 1}]");
    assert_eq!((together.rules.start, together.players[1].at), (1, None));
    let apart = with("players: [{name: A, position: 1}, {name: B, position: 40}]");
    assert_eq!((apart.rules.start, apart.players[1].at), (0, Some(40)));
    let weights = with("dice: {sides: 2, weights: [0.00012345678901234567, 0.9998765432109877]}")
        .dice
        .weights;
    assert_near(
        &(weights[0] as f64 / weights[1] as f64).into(),
        1.234_720_324_730e-4,
        1e-15,
    );
}

#[test]
fn what_could_alter_the_game_is_refused() {
    for (text, saying) in [
        (
            r#"{"snakes": [[30, 2]], "overshot": "win"}"#,
            "did you mean overshoot?",
        ),
        (
            r#"{"snakes": [[30, 2]], "rules": {"bumb": true}}"#,
            "did you mean bump?",
        ),
        (
            r#"{"snakes": [[30, 2]], "myLadders": {"5": 40}}"#,
            "did you mean ladders?",
        ),
        (
            r#"{"snakes": [[30, 2]], "players": [1, 1]}"#,
            "players cannot be",
        ),
        ("type,start,length\nsnake,14,3", "length"),
        ("from,to\n30,2\nNaN,12", "NaN"),
        (
            r#"{"tiles": [{"id": 1, "next": 2}, {"id": 2, "next": 9}]}"#,
            "next 9",
        ),
        ("square shift\n14 3", "header"),
        ("destination,position\n30,2", "header"),
        ("size 50\nsnake 34 length 12", "cannot read"),
        ("snake 30 2\nL2-9", "L2-9"),
        ("L2-9\nS14-3", "L2-9"),
        (
            r#"{"snakeHeads": [30, 40], "snakeTails": [2]}"#,
            "an end for each start",
        ),
        (
            r#"{"tiles": [{"id": 4, "to": 9}, {"id": 7, "type": "JAIL"}]}"#,
            "JAIL",
        ),
        (r#"{"snakes": [[2, 30], [50, 7]]}"#, "goes up"),
        (
            r#"{"snakes": [{"id": 41, "s": 34, "to": 12}]}"#,
            "only one square",
        ),
        ("6 6 3\nL 3 12\nS 27 5", "6 6 3"),
        (
            "snakes = {30: 2}\nsnakes[40] = 7 + level",
            "without running it",
        ),
        (
            r#"{"entities": [{"type": "ladder", "x": 1, "y": 0, "x2": 0, "y2": 2}]}"#,
            "coordinates",
        ),
        (
            r#"{"snakes": [{"start": [4, 2], "end": [1, 1]}]}"#,
            "coordinates",
        ),
        (r#"{"size": 30, "stuff": [4, 17, 12, 24]}"#, "stuff"),
        ("finish = 68", "write goal = 68 under [rules]"),
        ("[rules]\nfinish = 68", "write goal = 68 under [rules]"),
        (
            "snakes = {30: 2}\nladders = {i: i + 5 for i in range(9)}",
            "without running it",
        ),
        ("<board><snake from=\"30\" to=\"2\"/></board>", "XML"),
    ] {
        Sandbox::with("a.txt", text).refuses("check a.txt", &[saying, "help:"]);
    }
}

#[test]
fn a_guess_that_could_matter_is_a_warning_that_names_the_game_played() {
    for (text, saying) in [
        ("40 2\n5 31\n38 9", "could be a size of 40"),
        (
            r#"{"snakes": [[30, 2]], "loadedDice": true}"#,
            "line 1: `loadedDice true`",
        ),
        (r#"{"snakes": [[30, 2]], "dice": 2}"#, "sides or a count"),
        (
            r#"{"snakes": [[30, 2]], "rules": {"mercy": true}}"#,
            "mercy",
        ),
        (
            r#"{"snakes": [[30, 2]], "board_width": 7}"#,
            "`board_width 7` is not understood",
        ),
        ("Our board has 36 squares\n30 2", "could give the size"),
        (r#"{"snakes": [[30, 2]], "geese": [3, 6]}"#, "geese"),
        (r#"{"snakes": [[30, 2]], "hard": true}"#, "hard"),
        (
            r#"{"snakes": [[30, 2]], "playerPosition": 5}"#,
            "playerPosition",
        ),
        (
            r#"{"tiles": [{"id": 2, "move": 5}, {"id": 3, "to": 1}]}"#,
            "move 5",
        ),
        ("from,to,wait\n30,2,1", "wait 1"),
        ("snake 30 2\nskip 14", "skip 14"),
        ("Snakes\n30 2\nSafe\n5 9", "the pairs below it"),
        ("from,to\n30,2\nten,four", "ten, four"),
        (r#"{"snakes": [30, 2]}"#, "one jump"),
        (r#"{"snakes": [[30, 2]], "mode": "bounce"}"#, "mode"),
        (
            r#"{"snakes": [[30, 2]], "width": 40, "height": 40}"#,
            "pixels",
        ),
        (
            "snake 30 2\nPlayers: 1\nAn exact roll is not needed\nHave fun",
            "which may be a rule",
        ),
    ] {
        let said = Sandbox::with("a.txt", text).ok("check a.txt").err;
        assert_says(
            &said,
            &["warning: a.txt", saying, "The game played is: 1 player, d6"],
        );
    }
    let harmless = r#"{"snakes": [[30, 2]], "diceColor": "red", "author": "Class 4"}"#;
    assert_eq!(parse_board(harmless).unwrap().warnings, [""; 0]);
}

#[test]
fn reading_the_numbers_is_offered_only_where_it_could_help() {
    for (text, is_offered) in [
        ("hops = {14: 3, 2: 9}", true),
        ("von;nach\n14;3", true),
        ("start,length\n14,3", false),
        ("from,to\n34,12\n34,81", false),
        (r#"{"snakes": [[30, 2]], "overshot": "win"}"#, false),
        ("print(board)", false),
    ] {
        let outcome = Sandbox::with("a.txt", text).run("check a.txt");
        assert_eq!(outcome.status, Some(2), "{text}");
        assert_eq!(outcome.err.contains("--read"), is_offered, "{text}");
    }
}

#[test]
fn a_file_of_boards_has_a_row_for_each() {
    for text in [
        "10 10 1\nC 2 30\n\n10 10 1\nC 9 100\n\n10 10 0\n",
        "3\n1\n30 2\n1\n100 9\n0",
        "size 100\n30 2\n\nsize 100\n100 9\n\nsize 100\nladder 1 2",
        "board,from,to\na,30,2\nb,100,9\nc,1,2",
        r#"{"size": 100, "boards": {"a": {"snakes": [[30, 2]]},
            "b": {"snakes": [[100, 9]]}, "c": {"snakes": []}}}"#,
        "[[boards]]\nsnakes = [[30, 2]]\n[[boards]]\nsnakes = [[100, 9]]\n[[boards]]\nsnakes = []",
    ] {
        let sandbox = Sandbox::with("all.txt", text);
        sandbox.refuses("all.txt", &["3 boards", "--board"]);
        sandbox.refuses("check all.txt --board 4", &["no board 4"]);
        assert_eq!(
            sandbox.json("check all.txt --board 1")["snakes"],
            json!([[30, 2]]),
            "{text}"
        );
        sandbox.ok("compare all.txt --exact --out a");
        let rows = sandbox.read_csv("a/compare.csv");
        assert_eq!(
            Vec::from_iter(rows.iter().map(|row| row["min"].as_str())),
            ["17", "", "17"],
            "{text}"
        );
        assert_says(&rows[1]["reason"], &["the goal"]);
    }
}

#[test]
fn hundreds_of_rows_are_summed_up() {
    let boards =
        (0..300).map(|index| format!("6 6 2\nL 4 4\nC {} {}\n\n", 1 + index % 9, 27 + index / 30));
    let sandbox = Sandbox::with("all.txt", boards.collect::<String>());
    let outcome = sandbox.ok("compare all.txt --games 100 --seed 1 --out a");
    assert_says(
        &outcome.out,
        &[
            "Of 300 rows, 270 can be played",
            "Over all rows",
            "Slowest on average",
            "30 rows",
        ],
    );
    assert_says(
        &outcome.err,
        &["board 1 and 299 more: the jump on line 2 goes nowhere"],
    );
    assert!(
        outcome.out.lines().count() < 50 && outcome.err.lines().count() < 10,
        "{outcome:?}"
    );
    assert_eq!(sandbox.read_csv("a/compare.csv").len(), 300);
}
