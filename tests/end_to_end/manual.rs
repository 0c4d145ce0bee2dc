//! The README and docs/, followed as a reader would.
//!
//! In a `console` block each `$` line is run, and the lines under it must be among what it prints,
//! in order. A `toml` block that begins with a file's name in a comment is saved as that file
//! first. `sh` blocks are too slow to run here.

use crate::sandbox::{PROJECT, Sandbox};
use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(PROJECT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain(["README.md", "ARCHITECTURE.md"].map(|name| Path::new(PROJECT).join(name)))
        .collect()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
}

#[cfg(unix)]
#[test]
fn every_command_prints_what_the_manual_shows() {
    let mut commands = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let sandbox = Sandbox::new();
        std::os::unix::fs::symlink(Path::new(PROJECT).join("configs"), sandbox.path("configs"))
            .unwrap();
        for (language, text) in blocks(&page) {
            if let ("toml", Some(name)) = (
                language,
                text.lines()
                    .next()
                    .and_then(|first| first.strip_prefix("# ")),
            ) {
                sandbox.write(name, text);
            }
            if language != "console" {
                continue;
            }
            for example in format!("\n{text}")
                .replace("\\\n", "")
                .split("\n$ ")
                .skip(1)
            {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let outcome = sandbox.shell(&format!("exec 2>&1; {command}"));
                assert_eq!(
                    outcome.status,
                    Some(if shown.starts_with("error") { 2 } else { 0 }),
                    "{command}: {outcome:?}"
                );
                let mut printed = outcome.out.lines().map(str::trim_end);
                for line in shown
                    .lines()
                    .filter(|line| !["", "..."].contains(&line.trim()))
                {
                    assert!(
                        printed.any(|printed| printed == line),
                        "{command} did not print\n{line}\nin\n{}",
                        outcome.out
                    );
                }
                commands += 1;
            }
        }
    }
    assert!(commands > 30, "{commands}");
}

#[test]
fn every_shape_in_the_manual_is_the_same_board() {
    let page = fs::read_to_string(Path::new(PROJECT).join("docs/board-files.md")).unwrap();
    let section = page
        .split("\n## ")
        .find(|section| section.starts_with("Other shapes"))
        .unwrap();
    assert!(blocks(section).count() >= 10);
    for (_, text) in blocks(section) {
        let board = snakesim::parse_board(text)
            .unwrap_or_else(|error| panic!("{error}\n{text}"))
            .board;
        let jumps = board
            .snakes
            .iter()
            .chain(&board.ladders)
            .map(|jump| (jump.from, jump.to));
        assert_eq!(
            (board.size, jumps.collect()),
            (16, vec![(11, 6), (14, 3), (2, 9), (7, 13)]),
            "{text}"
        );
    }
}

#[test]
fn every_link_leads_to_a_file_of_the_packaged_crate() {
    let left_out = ["web/", "python/", ".cargo/", ".ci/", ".github/", ".fuzz/"];
    for path in pages() {
        for link in fs::read_to_string(&path).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            let from_the_root = target.trim_start_matches("../");
            let is_packaged = !left_out
                .iter()
                .any(|folder| from_the_root.starts_with(folder));
            assert!(
                target.contains("://") || (is_packaged && path.with_file_name(target).exists()),
                "{}: {target}",
                path.display()
            );
        }
    }
}

#[test]
fn the_example_in_results_is_what_its_command_makes() {
    let kept =
        |name: &str| fs::read_to_string(Path::new(PROJECT).join("results").join(name)).unwrap();
    let page = kept("README.md");
    let sandbox = Sandbox::new();
    sandbox.ok(blocks(&page)
        .next()
        .unwrap()
        .1
        .strip_prefix("sim ")
        .unwrap());
    let stored: serde_json::Value = kept("example/run.json").parse().unwrap();
    assert_eq!(
        sandbox.read_json("results/example/run.json")["ledger"],
        stored["ledger"]
    );
    assert!(sandbox.read("results/example/board.svg") == kept("example/board.svg"));
}
