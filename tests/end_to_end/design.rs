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
