//! `sim design`

use crate::sandbox::{Sandbox, assert_near, assert_says};
use std::collections::HashSet;

#[test]
fn a_designed_board_has_its_mean_and_a_tidy_layout_on_any_threads() {
    let sandbox = Sandbox::new();
    for threads in [1, 3] {
        sandbox.ok(&format!(
            "design --snakes 5 --ladders 5 --mean 30 --seed 1 --time 600 --threads \
             {threads} --out {threads}/my.toml"
        ));
    }
    assert_eq!(sandbox.read("1/my.toml"), sandbox.read("3/my.toml"));
    assert_near(
        &sandbox.json("exact 1/my.toml")["turns"]["mean"],
        30.0,
        0.01,
    );

    let board = snakesim::read_board(sandbox.path("1/my.toml"))
        .unwrap()
        .board;
    let jumps: Vec<_> = board.snakes.iter().chain(&board.ladders).collect();
    assert_eq!((board.snakes.len(), board.ladders.len()), (5, 5));
    assert_eq!(
        jumps
            .iter()
            .flat_map(|jump| [jump.from, jump.to])
            .collect::<HashSet<_>>()
            .len(),
        20
    );
    assert!(
        jumps
            .iter()
            .all(|jump| (jump.from - 1) / 10 != (jump.to - 1) / 10)
    );
}

#[test]
fn a_game_for_a_class_is_over_in_time_and_meets_every_jump() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "design --size 49 --players 3 --snakes 3 --ladders 3 --within 45 --min-seen 0.3 --seed 1 \
         --time 600",
    );
    let played = sandbox.json("designed.toml --within 45 --games 20k --seed 1");
    assert!(played["length"]["within"].as_f64() > Some(0.89));
    let impact = sandbox.json("impact designed.toml");
    assert!(
        impact["rows"]
            .as_array()
            .unwrap()
            .iter()
            .all(|row| row["seen"].as_f64() >= Some(0.3))
    );
}

#[test]
fn given_jumps_stay_unless_they_may_move_and_keep_their_labels() {
    let sandbox = Sandbox::new();
    let lesson = snakesim::read_board("lesson").unwrap().board;
    let designed = |flags: &str| {
        sandbox.ok(&format!(
            "design lesson --mean 11 --tolerance 0.2 --seed 1 --time 600 {flags}"
        ));
        snakesim::read_board(sandbox.path("designed.toml"))
            .unwrap()
            .board
    };
    let added = designed("--snakes 2");
    let moved = designed("--move-jumps");
    assert!(
        added.snakes.len() == 5
            && lesson
                .snakes
                .iter()
                .all(|snake| added.snakes.contains(snake))
    );
    assert_eq!(added.ladders, lesson.ladders);
    assert_ne!(
        (&moved.snakes, &moved.ladders),
        (&lesson.snakes, &lesson.ladders)
    );
    assert!(
        lesson
            .snakes
            .iter()
            .all(|snake| moved.snakes.iter().any(|other| other.label == snake.label))
    );
}

#[test]
fn a_miss_still_writes_the_best_board() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run("design --snakes 1 --ladders 0 --mean 5000 --seed 1 --time 0.2");
    assert_eq!(outcome.status, Some(3));
    assert_says(&outcome.err, &["missed", "off by"]);
    assert_eq!(
        sandbox.json("check designed.toml")["snakes"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn the_impossible_is_refused_and_a_users_file_is_kept() {
    let sandbox = Sandbox::with("mine.toml", "size = 30");
    sandbox.refuses(
        "design --snakes 3 --ladders 0 --mean 10",
        &["fewer than 17 turns"],
    );
    sandbox.refuses("design --snakes 30 --ladders 30 --mean 30", &["no room"]);
    sandbox.refuses("design --mean 30 --out mine.toml", &["--force"]);
    assert_eq!(sandbox.read("mine.toml"), "size = 30");
}

#[test]
fn a_sheet_takes_a_title_arrows_and_black_and_white() {
    let sandbox = Sandbox::new();
    let draw = |flags: &str| sandbox.ok(&format!("draw classroom --out - {flags}")).out;
    assert!(draw("--title=A<B").contains(">A&lt;B</text>"));
    // One arrow leads to each of the 42 squares: up into each of 7 rows, and otherwise along.
    let with_arrows = draw("--arrows");
    assert_eq!(
        [
            with_arrows.matches("h-10z").count(),
            with_arrows.matches("v-10z").count()
        ],
        [7, 35]
    );
    let plain = draw("--black-and-white");
    let mut colours = plain.split("=\"#").skip(1);
    assert!(colours.all(|rest| rest.starts_with("000\"") || rest.starts_with("fff\"")));
}

/// Its column and row on a board of eight columns.
fn cell(square: u32) -> (f64, f64) {
    let (row, along) = ((square - 1) / 8, (square - 1) % 8);
    let column = if row % 2 == 0 { along } else { 7 - along };
    (column.into(), row.into())
}

#[test]
fn each_jump_is_a_row_long_and_clear_of_the_other_starts() {
    let sandbox = Sandbox::new();
    for seed in 1..=4 {
        sandbox.ok(&format!(
            "design --size 64 --snakes 5 --ladders 5 --mean 24 --tolerance 0.5 --seed {seed} \
             --time 600 --out {seed}.toml"
        ));
        let path = sandbox.path(&format!("{seed}.toml"));
        let board = snakesim::read_board(path).unwrap().board;
        let jumps = [board.snakes, board.ladders].concat();
        for jump in &jumps {
            assert!(jump.from.abs_diff(jump.to) >= 8, "{jump:?}");
            let (from, to) = (cell(jump.from), cell(jump.to));
            for other in jumps.iter().filter(|other| other.from != jump.from) {
                let (x, y) = cell(other.from);
                for along in (0..=100).map(|step| f64::from(step) / 100.0) {
                    let across = from.0 + along * (to.0 - from.0) - x;
                    let up = from.1 + along * (to.1 - from.1) - y;
                    assert!(across.hypot(up) > 0.6, "{jump:?} is over {other:?}");
                }
            }
        }
    }
}

#[test]
fn a_target_that_needs_a_short_jump_gets_one_and_says_so() {
    // The empty board takes 11.6 turns, and any snake of a row's length adds more than this.
    let said = Sandbox::with("wide.toml", "size = 24\ncolumns = 12")
        .ok("design wide.toml --snakes 1 --ladders 0 --mean 12.2 --tolerance 0.2 --seed 1 --time 600")
        .out;
    assert_says(&said, &["so these are shorter: "]);
}

#[test]
fn a_board_keeps_the_name_that_its_file_gives() {
    let sandbox = Sandbox::with("mine.toml", "name = \"Class 4B\"\nsize = 36");
    sandbox.write("unnamed.toml", "size = 36");
    let name = |board: &str| {
        sandbox.json(&format!("design {board} --seed 1 --out new.toml"))["board"]["name"].clone()
    };
    assert_eq!(name("mine.toml"), "Class 4B");
    assert_eq!(name("unnamed.toml"), "new");
    assert_eq!(name("lesson --snakes 1"), "new");
}

#[test]
fn games_too_long_to_try_are_refused_for_that() {
    for ladders in [0, 1] {
        Sandbox::new().refuses(
            &format!(
                "design empty --size 2000 --players 200 --snakes 0 --ladders {ladders} \
                 --at-least lead_changes=1 --seed 1"
            ),
            &["at most 40,000 turns", "--players"],
        );
    }
}

#[test]
fn a_share_and_a_percentage_are_not_mistaken_for_each_other() {
    let sandbox = Sandbox::new();
    let refuses = |flag: &str, remedy: &str| {
        sandbox.refuses(&format!("design --players 4 {flag}"), &[remedy]);
    };
    refuses("--at-most halfway_wins=40", "halfway_wins=40%");
    refuses("--at-least halfway_wins=40", "halfway_wins=40%");
    refuses("--at-most seat_gap=2", "seat_gap=2%");
    refuses("--at-least lead_changes=40%", "not a share");
    refuses("--min-seen 20", "20%");
    let found = sandbox.json("design --size 36 --min-seen 5% --seed 1 --time 600");
    assert_eq!(found["targets"]["min_seen"], 0.05);
}

const TIMED: &str = "design --size 36 --players 2 --seconds-per-turn 10 --seed 1 --time 600";

#[test]
fn a_board_designed_for_a_time_takes_that_time_in_every_command() {
    let sandbox = Sandbox::new();
    let found = sandbox.json(&format!("{TIMED} --again-on 6 --length 4m"));
    assert_near(&found["minutes"], 4.0, 0.04);
    assert!(found["minutes_margin"].is_null());
    let minutes = found["minutes"].as_f64().unwrap();
    let solved = sandbox.json("exact designed.toml");
    assert_near(&solved["length"]["mean_minutes"], minutes, 1e-9);
    let played = sandbox.json("run designed.toml --games 20k --seed 1");
    assert_near(&played["length"]["mean_minutes"], minutes, 0.06);
    let race = sandbox.json("race designed.toml --games 20k --seed 1");
    assert_near(&race["minutes"]["mean"], minutes, 0.06);
}

#[test]
fn a_time_that_cannot_be_solved_is_simulated_and_says_so() {
    let sandbox = Sandbox::new();
    let said = sandbox.ok(&format!("{TIMED} --again-on 6 --within 6m")).out;
    assert_says(&said, &["is simulated"]);
    let played = sandbox.json("designed.toml --within 6m --games 100k --seed 2");
    assert!(played["length"]["within"].as_f64() > Some(0.9));

    let found = sandbox.json(&format!(
        "{TIMED} --max-turns 30 --again-on 6 --length 4m --out capped.toml"
    ));
    let margin = found["minutes_margin"].as_f64().unwrap();
    assert_near(&found["minutes"], 4.0, 0.04 - margin);
    let race = sandbox.json("race capped.toml --seed 2");
    assert_near(&race["minutes"]["mean"], 4.0, 0.06);
}
