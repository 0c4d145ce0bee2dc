//! Layouts by the thousand: their files, their rows, and loops over them.

use crate::sandbox::Sandbox;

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
