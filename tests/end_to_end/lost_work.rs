//! What cannot cheaply be made again is moved aside, and nothing else is.

use crate::sandbox::{Sandbox, assert_says};

const REPORTS: [&str; 7] = [
    "run BOARD --games 100 --seed 1",
    "exact BOARD",
    "compare lesson BOARD --games 100 --seed 1",
    "impact BOARD",
    "impact BOARD --candidates --from 1..5 --to 6",
    "squares BOARD",
    "race BOARD --games 100 --seed 1",
];

fn moved_aside(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let mut names = sandbox.list(folder);
    names.retain(|name| name.contains("moved-aside"));
    names
}

/// Playing so many rolls would take too long here.
fn make_costly(sandbox: &Sandbox, folder: &str) {
    let path = format!("{folder}/.sim-report");
    let mut record = sandbox.read_json(&path);
    record["origin"]["rolls"] = 1_000_000_001.into();
    sandbox.write(&path, record.to_string());
}

#[test]
fn one_report_after_another_leaves_no_litter() {
    let sandbox = Sandbox::new();
    sandbox.ok("lesson --games 200 --seed 2 --out a");
    let first = sandbox.contents("a");
    for command in REPORTS {
        sandbox.ok(&format!("{} --out a", command.replace("BOARD", "lesson")));
    }
    sandbox.ok("lesson --games 200 --seed 2 --out a");
    assert!(sandbox.contents("a") == first);
}

#[test]
fn a_costly_report_outlasts_one_of_fewer_games() {
    for (costly, games, cheap) in [
        ("classic --games 1000", 1000, "classic --games 10"),
        ("classic --games 1000", 1000, "exact lesson"),
        ("race classic --games 1000", 1000, "race classic --games 10"),
        (
            "compare classic classic --games 500",
            1000,
            "squares lesson",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{costly} --seed 1 --out a"));
        let origin = &sandbox.read_json("a/.sim-report")["origin"];
        assert_eq!(origin["games"], games);
        assert!((36 * games..43 * games).contains(&origin["rolls"].as_u64().unwrap()));
        make_costly(&sandbox, "a");
        let mut before = sandbox.contents("a");
        before.retain(|(name, _)| name != ".sim-lock");
        assert_says(
            &sandbox.ok(&format!("{cheap} --out a --force")).err,
            &["moved the old report", "billion", "moved-aside-1"],
        );
        assert!(sandbox.contents("a/moved-aside-1") == before, "{costly}");
    }
}

#[test]
fn a_run_that_was_moved_aside_is_merged_only_by_name() {
    let sandbox = Sandbox::new();
    for seed in 1..=2 {
        sandbox.ok(&format!(
            "classic --games 1000 --seed {seed} --out runs/{seed}"
        ));
    }
    make_costly(&sandbox, "runs/1");
    sandbox.ok("classic --games 10 --seed 1 --out runs/1");
    assert_eq!(sandbox.json("merge runs/1")["games"], 10);
    assert_eq!(sandbox.json("merge runs")["games"], 1010);
    assert_eq!(
        sandbox.json("merge runs/1/moved-aside-1 runs/2")["games"],
        2000
    );
    let resume = "classic --resume --games 1500 --out runs/1/moved-aside-1";
    assert_eq!(sandbox.json(resume)["games"], 1500);
}

#[test]
fn an_edited_file_is_moved_aside_even_if_the_new_report_lacks_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 10 --out a");
    for (number, name, command) in [
        (1, "turns.csv", "classic -n 10"),
        (2, "seats.csv", "squares lesson"),
    ] {
        let edited = sandbox.read(&format!("a/{name}")) + "my note\n";
        sandbox.write(&format!("a/{name}"), &edited);
        assert_says(
            &sandbox.ok(&format!("{command} --out a")).err,
            &[&format!("moved {name}, which had been edited")],
        );
        let kept = sandbox.contents(&format!("a/moved-aside-{number}"));
        assert_eq!(kept, [(name.into(), edited)]);
    }
}

#[test]
fn every_command_keeps_the_file_that_it_reads() {
    for command in REPORTS {
        let sandbox = Sandbox::new();
        sandbox.ok("lesson --games 50 --seed 3 --out a");
        let counts = sandbox.read("a/run.json");
        let command = command.replace("BOARD", "a/../a/run.json");
        assert_says(
            &sandbox.ok(&format!("{command} --out a")).err,
            &["moved run.json, which this command read"],
        );
        assert!(sandbox.contents("a/moved-aside-1") == [("run.json".into(), counts)]);
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_known_through_a_link_or_standard_input() {
    for line in [
        "ln -s a/run.json link.json; sim exact link.json --out a",
        "ln -s a b; sim exact a/run.json --out b",
        "sim exact - --out a < a/run.json",
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok("lesson --games 50 --out a");
        assert_eq!(sandbox.shell(line).status, Some(0), "{line}");
        assert_eq!(sandbox.read_json("a/moved-aside-1/run.json")["games"], 50);
    }
}

#[test]
fn force_does_not_delete_the_board() {
    let board = "from,to\n2,9\n";
    let sandbox = Sandbox::with("a/jumps.csv", board);
    sandbox.ok("exact a/jumps.csv --out a --force");
    assert_eq!(sandbox.read("a/moved-aside-1/jumps.csv"), board);
    sandbox.write("mine.toml", "size = 30");
    sandbox.ok("design mine.toml --seed 1 --out mine.toml --force");
    assert_eq!(sandbox.read("mine.moved-aside-1.toml"), "size = 30");
}

#[test]
fn a_report_with_no_record_is_moved_aside_once() {
    for command in ["classic --games 200 --resume --out a", "merge a --out a"] {
        let sandbox = Sandbox::new();
        sandbox.ok("classic --games 100 --seed 1 --out a");
        for name in ["a/.sim-report", "a/.sim-lock"] {
            std::fs::remove_file(sandbox.path(name)).unwrap();
        }
        let before = sandbox.contents("a");
        sandbox.write("a/compare.csv", "mine");
        assert_says(&sandbox.ok(command).err, &["moved the old report"]);
        sandbox.ok(command);
        assert_eq!(moved_aside(&sandbox, "a"), ["moved-aside-1"]);
        assert!(sandbox.contents("a/moved-aside-1") == before);
    }
}

#[test]
fn an_earlier_design_is_kept_unless_it_is_the_same() {
    let sandbox = Sandbox::new();
    let design = |seed| sandbox.ok(&format!("design --snakes 1 --ladders 1 --seed {seed}"));
    design(1);
    let first = sandbox.read("designed.toml");
    design(1);
    assert_eq!(moved_aside(&sandbox, "."), [""; 0]);
    assert_says(&design(2).err, &["designed.moved-aside-1.toml"]);
    assert_eq!(sandbox.read("designed.moved-aside-1.toml"), first);
    sandbox.refuses("classic --per-game designed.toml", &["--force"]);
}

#[test]
fn rows_of_games_are_kept_only_if_they_were_edited() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 10 --seed 1 --per-game games.csv");
    sandbox.ok("race lesson --games 5 --seed 1 --per-game games.csv");
    let edited = sandbox.read("games.csv") + "6,my own game\n";
    sandbox.write("games.csv", &edited);
    sandbox.ok("classic --games 10 --seed 1 --per-game games.csv");
    assert_eq!(moved_aside(&sandbox, "."), ["games.moved-aside-1.csv"]);
    assert_eq!(sandbox.read("games.moved-aside-1.csv"), edited);
}

#[test]
fn a_merge_gives_way_to_the_runs_that_it_was_made_from() {
    for (merge, out) in [
        ("merge runs", "runs"),
        ("merge runs", "runs/all"),
        ("merge runs/1 runs/2 runs/all", "runs/all"),
    ] {
        let sandbox = Sandbox::new();
        for seed in 1..=2 {
            sandbox.ok(&format!(
                "lesson --games 100 --seed {seed} --out runs/{seed}"
            ));
        }
        sandbox.ok(&format!("merge runs --out {out}"));
        let merged = || sandbox.json(&format!("{merge} --out {out}"))["games"].clone();
        sandbox.ok("lesson --games 300 --resume --out runs/1");
        assert_eq!(merged(), 400);
        sandbox.ok("lesson --games 7 --seed 9 --out runs/2");
        assert_eq!(merged(), 307);
        assert_eq!(moved_aside(&sandbox, out), [""; 0]);
    }
}

#[test]
fn a_merge_with_no_record_gives_way_too() {
    let sandbox = Sandbox::new();
    for seed in 1..=2 {
        sandbox.ok(&format!(
            "lesson --games 100 --seed {seed} --out runs/{seed}"
        ));
    }
    sandbox.ok("merge runs --out runs");
    std::fs::remove_file(sandbox.path("runs/.sim-report")).unwrap();
    sandbox.ok("lesson --games 300 --resume --out runs/1");
    for _ in 0..2 {
        assert_eq!(sandbox.json("merge runs --out runs")["games"], 400);
    }
}

#[test]
fn games_that_only_an_earlier_merge_has_are_not_lost() {
    let sandbox = Sandbox::new();
    let play = |seed| {
        sandbox.ok(&format!(
            "lesson --games 100 --seed {seed} --out runs/{seed}"
        ))
    };
    play(1);
    play(2);
    sandbox.ok("merge runs --out runs");
    std::fs::remove_dir_all(sandbox.path("runs/2")).unwrap();
    play(3);
    assert_eq!(sandbox.json("merge runs --out runs")["games"], 300);
    // Seed 2's games cannot be taken apart from those that seed 1 now has twice.
    sandbox.ok("lesson --games 150 --resume --out runs/1");
    assert_eq!(sandbox.json("merge runs --out runs")["games"], 250);
    assert_eq!(
        sandbox.read_json("runs/moved-aside-1/run.json")["games"],
        300
    );
}

#[test]
fn a_merge_into_one_of_its_runs_keeps_that_run() {
    let sandbox = Sandbox::new();
    sandbox.ok("lesson --games 100 --seed 1 --out a");
    sandbox.ok("lesson --games 50 --seed 2 --out b");
    assert_eq!(sandbox.json("merge a b --out a")["games"], 150);
    assert_eq!(sandbox.read_json("a/moved-aside-1/run.json")["games"], 100);
}

#[test]
fn a_dash_is_not_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.ok("lesson --games 10 --out a");
    for command in REPORTS.into_iter().chain(["merge a"]) {
        let command = command.replace("BOARD", "lesson");
        sandbox.refuses(&format!("{command} --out -"), &["--json"]);
    }
}
