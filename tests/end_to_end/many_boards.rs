//! Layouts by the thousand: their files, their rows, and loops over them.

use crate::sandbox::{Sandbox, assert_says};

#[test]
fn no_files_prints_the_same_and_writes_no_folder() {
    let sandbox = Sandbox::with("a.toml", "size = 12\nsnakes = [[9, 2]]");
    for command in [
        "run a.toml --games 100 --seed 1",
        "race a.toml --games 100 --seed 1",
        "exact a.toml",
        "compare a.toml --vary sides=4,6 --exact",
        "impact a.toml",
        "impact a.toml --candidates",
        "squares a.toml",
        "merge results/a",
    ] {
        let printed = sandbox.json(command);
        let folders = sandbox.list("results");
        std::fs::rename(sandbox.path("results"), sandbox.path("kept")).unwrap();
        let command = command.replace("results", "kept");
        assert_eq!(sandbox.json(&format!("{command} --no-files")), printed);
        assert_eq!(sandbox.list("."), ["a.toml", "kept"], "{command}");
        assert_eq!(sandbox.list("kept"), folders, "{command}");
        std::fs::rename(sandbox.path("kept"), sandbox.path("results")).unwrap();
    }
    sandbox.ok("a.toml --games 7 --no-files --per-game games.csv");
    assert_eq!(sandbox.read_csv("games.csv").len(), 7);
    for flag in ["--resume", "--out a"] {
        sandbox.refuses(&format!("a.toml --no-files {flag}"), &["--no-files"]);
    }
}

#[test]
fn a_long_distribution_among_many_loses_only_its_tail() {
    // The game is won with a chance of 1 in 1,000 in each turn. Rows of size 0 cannot be played.
    let board = "size = 2\nsnakes = [[1, 0]]\ndice = { sides = 2, weights = [999, 1] }";
    let sandbox = Sandbox::with("a.toml", board);
    let compare = |rows: usize| {
        let sizes = ",0".repeat(rows - 1);
        sandbox
            .ok(&format!(
                "compare a.toml --vary size=2{sizes} --exact --out a"
            ))
            .err
    };
    assert_says(
        &compare(10_000),
        &["cuts the tail of 1 row", "size=2", "67.02%"],
    );
    let lines = sandbox.read_csv("a/distributions.csv");
    let cumulative: f64 = lines[399]["cumulative"].parse().unwrap();
    assert_eq!(lines.len(), 400);
    assert!((cumulative - (1.0 - 0.999f64.powi(400))).abs() < 1e-9);

    assert_says(&compare(10_001), &["distributions.csv is not written"]);
    assert!(!sandbox.path("a/distributions.csv").exists());
}

#[test]
fn rows_have_their_quantiles_and_their_numbers_of_jumps() {
    let sandbox = Sandbox::new();
    let said = sandbox.ok("compare classic --vary size=5,100 --quantiles 5,75 --exact --out a");
    assert_says(&said.out, &["by quantile", "75%"]);
    let rows = sandbox.read_csv("a/compare.csv");
    let cells = |row: usize| ["q5", "q75", "p99", "snakes", "ladders"].map(|name| &rows[row][name]);
    assert_eq!(cells(0), [""; 5]);
    assert_eq!(cells(1), ["13", "50", "128", "10", "9"]);
}
