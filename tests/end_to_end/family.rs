//! Questions, swaps, blocks, rerolls, an inner goal and best play: their files, flags and figures.

use crate::sandbox::{Sandbox, assert_near, assert_says};
use serde_json::{Value, json};

/// A board with most of these rules at once.
const MIXED: &str = r#"
name = "mixed"
size = 30
snakes = [{ from = 30, to = 12, label = "Why?", answer = "Because", seconds = 2.5 }]
ladders = [{ from = 3, to = 11, optional = true }]
special = [
    { at = 5, move = -3 },
    { at = 8, chance = "2/3", move = 2, otherwise = { move = "back" }, label = "7 × 8?", answer = "56", seconds = 20 },
    { at = 14, chance = 0.5, otherwise = { miss = 2 } },
    { at = 17, seconds = 5 },
]
players = 2
dice = { count = 2, combine = "choose" }
rules = { goal = 27, block = true, overshoot = "reroll" }
"#;

fn exact(words: &str) -> Value {
    Sandbox::new().json(&format!("exact {words}"))
}

fn board_in(name: &str, text: &str) -> Value {
    Sandbox::with(name, text).json(&format!("check {name}"))
}

#[test]
fn the_third_sample_of_codeforces_1245e_declines_a_ladder() {
    let mut words = "empty --start 1 --optional-ladders --add-jump 21:40".to_owned();
    for foot in 34..=39 {
        words += &format!(" --add-jump {foot}:{}", foot + 60);
    }
    let solved = exact(&words);
    assert_near(&solved["turns"]["mean"], 15.904_759_293_9, 1e-9);
    assert_near(&solved["jumps"][0]["per_game"], 0.0, 0.0);
}

#[test]
fn the_classic_board_has_its_known_figures() {
    for (flags, figure, mean, tolerance) in [
        (
            "--dice 2d6 --combine choose",
            "turns",
            14.919_167_161_2,
            1e-9,
        ),
        ("--overshoot reroll", "turns", 37.441_874_388_6, 1e-9),
        ("--players 2 --swap", "length", 52.631_981, 1e-6),
        ("--players 2 --block", "length", 52.529_255, 1e-6),
    ] {
        let solved = exact(&format!("classic {flags}"));
        assert_near(&solved[figure]["mean"], mean, tolerance);
    }
}

#[test]
fn gyan_chaupar_is_won_on_68() {
    let solved = exact("gyan-chaupar");
    assert_eq!(solved["board"]["rules"]["goal"], 68);
    assert_near(&solved["turns"]["mean"], 75.948_783_736_1, 1e-8);
}

#[test]
fn the_quiz_is_read_without_a_warning_and_always_finishes() {
    assert_eq!(Sandbox::new().ok("check quiz").err, "");
    assert_near(&exact("quiz")["outcomes"]["finished"], 1.0, 1e-9);
}

#[test]
fn what_sim_writes_reads_back_as_the_same_board() {
    let sandbox = Sandbox::with("mixed.toml", MIXED);
    let board = sandbox.json("check mixed.toml");
    assert_eq!(
        board["special"][1],
        json!({
            "at": 8, "chance": "2/3", "move": 2, "otherwise": { "move": "back" },
            "label": "7 × 8?", "answer": "56", "seconds": 20,
        })
    );
    assert_eq!(
        board["snakes"],
        json!([{ "from": 30, "to": 12, "label": "Why?", "answer": "Because", "seconds": 2.5 }])
    );
    assert_eq!(board["ladders"][0]["optional"], true);

    sandbox.write("a.toml", sandbox.ok("check mixed.toml").out);
    sandbox.write("a.json", board.to_string());
    sandbox.ok("mixed.toml --games 100 --seed 1 --out run");
    for file in ["a.toml", "a.json", "run/run.json"] {
        assert_eq!(sandbox.json(&format!("check {file}")), board, "{file}");
    }
}

#[test]
fn yaml_and_spreadsheets_have_the_same_keys() {
    let yaml = "special:\n  - { at: 8, Question: Even, answer: no, chance: 0.5, move: +2, otherwise: { Move: −3 } }";
    assert_eq!(
        board_in("a.yaml", yaml)["special"],
        json!([{
            "at": 8, "label": "Even", "answer": "no", "chance": 0.5, "move": 2, "otherwise": { "move": -3 },
        }])
    );

    let csv = "From,To,Label,Question,Answer,Seconds,Optional\n\
        4,14,,What hisses?,snake,20,no\n\
        20,41,Shared a toy,,,0,TRUE\n";
    assert_eq!(
        board_in("a.csv", csv)["ladders"],
        json!([
            { "from": 4, "to": 14, "label": "What hisses?", "answer": "snake", "seconds": 20 },
            { "from": 20, "to": 41, "label": "Shared a toy", "optional": true },
        ])
    );
}

#[test]
fn a_goal_outside_the_rules_is_the_size_unless_that_is_given() {
    for (settings, size, goal) in [
        ("goal: 80", 80, None),
        ("goal: 80\nsize: 80", 80, None),
        ("goal: 80\nsize: 90", 90, Some(80)),
        ("winningSquare: 80\nrows: 9\ncolumns: 10", 90, Some(80)),
        ("rules: { goal: 80 }", 100, Some(80)),
    ] {
        let board = board_in("a.yaml", &format!("snakes: [[30, 2]]\n{settings}"));
        assert_eq!(board["size"], size, "{settings}");
        assert_eq!(board["rules"]["goal"], json!(goal), "{settings}");
    }
}

#[test]
fn keys_that_only_look_like_swap_or_block_get_a_warning() {
    let text = r#"{ "snakes": [[30, 2]], "block": 40, "swapTile": true }"#;
    let outcome = Sandbox::with("a.json", text).ok("check a.json");
    assert_says(&outcome.out, &["swap = false", "block = false"]);
    assert_says(
        &outcome.err,
        &[
            "`block 40` is not understood",
            "`swapTile true` is not understood",
        ],
    );

    let board = board_in("a.json", r#"{ "snakes": [[30, 2]], "block": true }"#);
    assert_eq!(board["rules"]["block"], true);
}

#[test]
fn nonsense_is_refused_with_its_line_and_cause() {
    let special = |keys: &str| format!("special = [{{ at = 5, {keys} }}]");
    for (text, cause) in [
        ("rules = { goal = 101 }", "past the last square"),
        ("rules = { goal = 5, start = 5 }", "not past the start"),
        (
            "rules = { goal = 68, overshoot = 'win' }",
            "but the goal is 68",
        ),
        (
            "snakes = [[68, 2]]\nrules = { goal = 68 }",
            "starts on the goal",
        ),
        (
            "players = [{ at = 68 }]\nrules = { goal = 68 }",
            "which is the goal",
        ),
        (
            "special = [{ at = 68, move = 1 }]\nrules = { goal = 68 }",
            "is the goal",
        ),
        ("rules = { bump = true, swap = true }", "bump and swap"),
        ("rules = { swap = true, block = true }", "swap and block"),
        (
            "players = [{ at = 4 }, { at = 4 }]\nrules = { block = true }",
            "both begin at 4",
        ),
        (
            "snakes = [{ from = 9, to = 2, optional = true }]",
            "only a ladder",
        ),
        (
            "ladders = [{ from = 2, to = 9, optional = true, chance = 0.5 }]",
            "optional and has a chance",
        ),
        (
            "ladders = [{ from = 2, to = 9, optional = true }]\nrules = { chain = true }",
            "chain does not allow",
        ),
        (
            "ladders = [{ from = 2, to = 9, optional = 'maybe' }]",
            "optional cannot be",
        ),
        (
            "rules = { again_on = [6], three_in_a_row = 'cancel' }\ndice = { count = 2, combine = 'choose' }",
            "three_in_a_row",
        ),
        (
            "dice = { faces = [2, 3], count = 2, combine = 'choose' }",
            "even best play",
        ),
        (
            "dice = { sides = 128, count = 2, combine = 'choose' }",
            "faces up to 127",
        ),
        (
            &special("otherwise = { miss = 1 }"),
            "otherwise without a chance",
        ),
        (&special("move = 0"), "a move of 0"),
        (&special("move = -6"), "off the board"),
        (&special("move = 96"), "off the board"),
        (&special("move = 'on'"), "move cannot be on"),
        (&special("move = 2, miss = 1"), "both miss and move"),
        (&special("chance = 0, move = 2"), "a chance cannot be 0"),
        (&special("chance = 1.5, move = 2"), "at most 1"),
        (&special("seconds = -1"), "seconds cannot be -1"),
        (
            &special("chance = 0.5, otherwise = 'back'"),
            "otherwise cannot be back",
        ),
        (
            &special("chance = 0.5, otherwise = { mvoe = 2 }"),
            "did you mean move?",
        ),
        (
            &special("chance = 0.5, otherwise = { miss = 101 }"),
            "misses 101 turns",
        ),
        (
            &special("chance = 0.5, otherwise = { again = true, move = 1 }"),
            "both again and move",
        ),
    ] {
        let sandbox = Sandbox::with("a.toml", format!("name = 'a'\n{text}"));
        sandbox.refuses("a.toml --games 10", &["a.toml, line 2", cause, "help:"]);
    }

    let json = r#"{ "special": [{ "at": 5, "chance": 0.5, "otherwise": { "goto": 2 } }] }"#;
    Sandbox::with("a.json", json).refuses("check a.json", &["line 1", "unknown key goto"]);
}

#[test]
fn a_flag_against_the_files_way_of_meeting_names_the_rule_to_turn_off() {
    for (of_file, flag) in [("bump", "swap"), ("block", "bump")] {
        let sandbox = Sandbox::with("a.toml", format!("[rules]\n{of_file} = true"));
        let off = format!("--{of_file}=false");
        sandbox.refuses(&format!("check a.toml --{flag}"), &[&off]);
        let board = sandbox.json(&format!("check a.toml --{flag} {off}"));
        assert_eq!(board["rules"][flag], true);
    }
}

#[test]
fn flags_for_special_squares_leave_questions_whole() {
    let sandbox = Sandbox::with("mixed.toml", MIXED);
    let special =
        |flags: &str| sandbox.json(&format!("check mixed.toml {flags}"))["special"].clone();
    let of_file = special("");
    let added = special("--miss 20 --again-at 21");
    assert_eq!(
        added.as_array().unwrap()[..4],
        of_file.as_array().unwrap()[..]
    );

    let mut without_misses = of_file;
    without_misses[2] = json!({ "at": 14, "chance": 0.5 });
    assert_eq!(special("--miss none"), without_misses);

    sandbox.refuses("check mixed.toml --miss 5", &["both miss and move"]);
    sandbox.refuses("check mixed.toml --again-at 14", &["14 has a chance"]);
}

#[test]
fn flags_name_the_folder() {
    let sandbox = Sandbox::new();
    let flags = "--dice 2d6 --combine choose --swap --optional-ladders --columns 9";
    let run = sandbox.json(&format!("lesson {flags} --games 10 --seed 1"));
    assert_eq!(run["board"]["columns"], 9);
    assert_eq!(
        sandbox.list("results"),
        ["lesson-2d6-combine-choose-swap-optional-ladders"]
    );
}

#[test]
fn a_varied_row_is_the_game_that_its_flags_give() {
    for (flags, key, value) in [
        ("classic --combine choose", "dice", "2d6"),
        ("classic --dice 2d6", "combine", "choose"),
        ("classic --optional-ladders", "add_jump", "75:86"),
        ("classic --add-jump 75:86", "optional-ladders", "true"),
        ("gyan-chaupar", "goal", "67"),
        ("lesson", "block", "true"),
    ] {
        let compared =
            Sandbox::new().json(&format!("compare {flags} --vary {key}={value} --exact"));
        let solved = exact(&format!("{flags} --{}={value}", key.replace('_', "-")));
        let mean = solved["turns"]["mean"].as_f64().unwrap();
        assert_near(&compared["rows"][0]["mean"], mean, 1e-9);
    }
}

#[test]
fn runs_resume_and_merge_only_with_the_same_game() {
    let sandbox = Sandbox::with("a.toml", MIXED);
    let run = |more: &str| sandbox.json(&format!("a.toml --seed 1 {more}"));
    run("--games 1000 --out a");
    assert_eq!(
        run("--games 3000 --out a --resume"),
        run("--games 3000 --out b")
    );

    sandbox.write("b.toml", MIXED.replace("Because", "Who knows"));
    sandbox.ok("b.toml --seed 2 --games 100 --out c");
    assert_eq!(sandbox.json("merge a c --out merged")["games"], 3100);

    for (ours, theirs) in [
        ("move = -3", "move = 3"),
        ("2/3", "1/3"),
        ("\"back\"", "-1"),
        ("miss = 2", "miss = 1"),
        ("optional = true", "optional = false"),
        ("choose", "max"),
        ("goal = 27", "goal = 26"),
        ("block", "bump"),
        ("reroll", "stay"),
    ] {
        sandbox.write("b.toml", MIXED.replace(ours, theirs));
        sandbox.ok("b.toml --seed 2 --games 100 --out c");
        sandbox.refuses("merge a c --out d", &["another game"]);
        sandbox.refuses(
            "b.toml --seed 1 --games 4000 --out a --resume",
            &["another game"],
        );
    }
}
