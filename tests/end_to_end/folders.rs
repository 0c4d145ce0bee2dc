//! The output folder: nothing lost, half written or mixed.

use crate::sandbox::{PROJECT, Sandbox, assert_says};
use serde_json::Value;

#[test]
fn a_new_report_replaces_the_whole_old_one_and_nothing_else() {
    let sandbox = Sandbox::with("a/notes.txt", "mine");
    sandbox.write("a/matrix.csv", "also mine");
    sandbox.ok("two-dice --games 100 --seed 1 --out a");
    assert_says(
        &sandbox.ok("classic --games 100 --seed 1 --out a").err,
        &["replacing"],
    );
    sandbox.ok("classic --games 100 --seed 1 --out b");
    let extra: Vec<_> = sandbox
        .list("a")
        .into_iter()
        .filter(|name| !sandbox.list("b").contains(name))
        .collect();
    assert_eq!(extra, ["matrix.csv", "notes.txt"]);
}

#[test]
fn a_users_file_with_a_reports_name_is_not_replaced() {
    let sandbox = Sandbox::with("a/summary.csv", "my,own\n");
    sandbox.refuses("classic --games 1e15 --out a", &["summary.csv", "--out"]);
    assert_eq!(
        (
            sandbox.list("a").len(),
            sandbox.read("a/summary.csv").as_str()
        ),
        (1, "my,own\n")
    );
}

#[test]
fn a_folder_that_cannot_be_made_is_found_before_the_run() {
    assert_eq!(
        Sandbox::with("file", "")
            .run("classic --games 1e15 --out file/a")
            .status,
        Some(1)
    );
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_old_report_and_prints_the_results() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 100 --seed 1 --out a");
    let before = sandbox.contents("a");
    // Room for the CSV files, but not for the page.
    let outcome = sandbox.shell("ulimit -f 40; sim classic --games 200 --seed 2 --out a");
    assert_eq!(outcome.status, Some(1), "{}", outcome.err);
    assert_says(&outcome.out, &["200 games, seed 2", "mean"]);
    assert!(sandbox.contents("a") == before);
}

#[cfg(unix)]
#[test]
fn a_long_run_whose_report_cannot_be_written_is_saved_beside_the_old_one() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 100 --seed 1 --out a");
    let before = sandbox.contents("a");
    // Room for the counts, but not for the page.
    let outcome = sandbox.shell("ulimit -f 80; sim classic --games 3M --seed 2 --out a");
    assert_eq!(outcome.status, Some(1), "{}", outcome.err);
    assert_says(
        &outcome.err,
        &["run.unfinished.json", "--seed 2 --out a --resume"],
    );
    assert!(
        before
            .iter()
            .all(|(name, text)| sandbox.read(&format!("a/{name}")) == *text)
    );
    sandbox.refuses("classic --out a", &["unfinished", "--resume"]);
    sandbox.refuses(
        "classic --seed 1 --games 200 --resume --out a",
        &["run.unfinished.json", "--force"],
    );

    assert_says(
        &sandbox.ok("classic --resume --out a").err,
        &["Played 0 games"],
    );
    sandbox.ok("classic --games 3M --seed 2 --out b");
    assert!(sandbox.contents("a") == sandbox.contents("b"));
}

#[test]
fn every_file_is_checked_before_the_games_and_force_names_what_it_replaced() {
    for (name, command) in [
        ("jumps.svg", "classic"),
        ("lengths.csv", "family"),
        ("means.svg", "compare classic family"),
    ] {
        let sandbox = Sandbox::with(&format!("a/{name}"), "mine");
        sandbox.refuses(
            &format!("{command} --games 1e15 --out a"),
            &[name, "--force"],
        );
        assert_eq!(sandbox.list("a"), [name]);
        assert_says(
            &sandbox
                .ok(&format!("{command} --games 10 --out a --force"))
                .err,
            &[&format!("replaced {name}")],
        );
    }
    Sandbox::with("a/report.html/mine.txt", "mine")
        .refuses("classic --out a --force", &["move that folder"]);
}

#[test]
fn a_file_that_a_new_report_lacks_is_named() {
    let sandbox = Sandbox::new();
    sandbox.ok("exact classic --matrix --out a");
    assert_says(
        &sandbox.ok("exact classic --out a").err,
        &["removed matrix-grid.csv, matrix.csv"],
    );
}

#[test]
fn merge_finishes_a_change_that_a_kill_cut_short() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 100 --seed 1 --out a");
    let whole = sandbox.contents("a");
    std::fs::create_dir(sandbox.path("a/.sim-new")).unwrap();
    std::fs::rename(
        sandbox.path("a/run.json"),
        sandbox.path("a/.sim-new/run.json"),
    )
    .unwrap();
    assert_says(
        &sandbox.ok("merge a --out b").err,
        &["stopped while it replaced the report in a", "now finished"],
    );
    assert!(sandbox.contents("a") == whole);
}

#[test]
fn the_lock_is_on_a_file_that_is_open_for_writing() {
    let sandbox = Sandbox::with("a/.sim-lock", "");
    let lock = std::fs::File::options()
        .write(true)
        .open(sandbox.path("a/.sim-lock"))
        .unwrap();
    lock.lock().unwrap();
    sandbox.refuses("classic --out a", &["another sim is writing"]);
    assert_eq!(sandbox.list("a"), [".sim-lock"]);
    lock.unlock().unwrap();
    sandbox.ok("classic --games 10 --out a");
    // It is still the file that this test has open.
    lock.lock().unwrap();
    sandbox.refuses("classic --out a", &["another sim is writing"]);
}

#[test]
fn a_run_survives_sorted_keys_and_numbers_rounded_to_doubles() {
    fn as_jq_would(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(as_jq_would),
            Value::Object(entries) => {
                entries.sort_keys();
                entries.values_mut().for_each(as_jq_would);
            }
            _ if value.as_u64() > Some(1 << 53) => *value = value.as_f64().into(),
            _ => {}
        }
    }
    let sandbox = Sandbox::new();
    let game = "classic --max-turns 9007199254740995 --seed 18446744073709551557";
    let mut run = sandbox.json(&format!("{game} --games 1000 --out a"));
    as_jq_would(&mut run);
    sandbox.write("a/run.json", format!("\u{feff}{run:#}"));
    assert_eq!(
        sandbox.json(&format!("{game} --games 2000 --resume --out a")),
        sandbox.json(&format!("{game} -n 2000"))
    );

    run["ledger"]["parts"][0]["seed"] = 7.into();
    sandbox.write("a/run.json", run.to_string());
    sandbox.refuses("merge a", &["damaged"]);
}

#[test]
fn a_named_file_is_replaced_only_as_sim_wrote_it() {
    let design = "design --snakes 1 --ladders 1 --seed 1 --out";
    for (command, name, edit) in [
        (
            "classic --games 10 --out a --per-game",
            "games.csv",
            ("game,", "my game,"),
        ),
        ("draw classic --out", "board.svg", ("Finish", "Home")),
        (design, "mine.toml", ("size = 100", "size = 101")),
    ] {
        let sandbox = Sandbox::new();
        let command = format!("{command} {name}");
        sandbox.ok(&command);
        sandbox.ok(&command);
        let edited = sandbox.read(name).replacen(edit.0, edit.1, 1);
        sandbox.write(name, &edited);
        sandbox.refuses(&command, &[name, "--force"]);
        assert!(sandbox.read(name) == edited);
        sandbox.ok(&format!("{command} --force"));
    }
}

#[test]
fn a_drawing_or_design_with_no_checksum_is_replaced_only_by_force() {
    for (command, name) in [
        ("draw classic", "small.svg"),
        ("design --snakes 1 --seed 1", "small.toml"),
    ] {
        let sample = std::fs::read(format!("{PROJECT}/tests/samples/unstamped/{name}")).unwrap();
        let sandbox = Sandbox::with(name, sample);
        sandbox.refuses(&format!("{command} --out {name}"), &["--force"]);
        sandbox.ok(&format!("{command} --out {name} --force"));
    }
}

#[test]
fn a_users_file_that_begins_as_ours_does_is_not_removed() {
    let sandbox = Sandbox::with("a/matrix.csv", "from,to,probability\n1,2,1");
    sandbox.write("a/compare.csv", "label,board,mine");
    for _ in 0..2 {
        sandbox.ok("classic --games 10 --out a");
    }
    assert_eq!(sandbox.read("a/matrix.csv"), "from,to,probability\n1,2,1");
    assert_eq!(sandbox.read("a/compare.csv"), "label,board,mine");
}

#[test]
fn a_read_only_file_is_replaced_only_by_force() {
    let sandbox = Sandbox::new();
    for (command, name) in [
        ("classic --games 10 --out a", "a/turns.csv"),
        ("draw classic --out b.svg", "b.svg"),
    ] {
        sandbox.ok(command);
        let mut permissions = sandbox.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(sandbox.path(name), permissions).unwrap();
        sandbox.refuses(command, &["read-only", "--force"]);
    }
}

#[test]
fn merging_a_folder_again_takes_in_the_runs_added_since() {
    let sandbox = Sandbox::new();
    for seed in 1..=3 {
        sandbox.ok(&format!(
            "classic --games 100 --seed {seed} --out runs/{seed}"
        ));
        assert_eq!(sandbox.json("merge runs --out runs")["games"], 100 * seed);
    }
    sandbox.ok("classic --games 7 --seed 9 --out runs");
    assert_says(&sandbox.ok("merge runs --out b").err, &["left out"]);
}

#[test]
fn turns_to_miss_have_a_folder_of_their_own() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --miss 12,30:2 --games 10 --seed 1");
    sandbox.ok("classic --miss 12,30,2 --games 10 --seed 1");
    assert_eq!(
        sandbox.list("results"),
        ["classic-miss-12-30-2", "classic-miss-12-30-for-2"]
    );
}

#[test]
fn a_file_for_standard_output_has_it_to_itself() {
    let sandbox = Sandbox::new();
    for command in [
        "classic --games 3 --seed 1 --per-game",
        "race classic --games 3 --seed 1 --per-game",
        "design --snakes 1 --ladders 1 --seed 1 --out",
    ] {
        let to_file = sandbox.ok(&format!("{command} designed --force"));
        let printed = sandbox.ok(&format!("{command} -"));
        assert_eq!(printed.out, sandbox.read("designed"));
        assert_says(&printed.err, &[to_file.out.trim_end()]);
        assert!(!printed.err.contains("Wrote -") && !sandbox.path("-").exists());
        sandbox.refuses(&format!("{command} - --json"), &["standard output"]);
    }
}

#[cfg(unix)]
#[test]
fn rows_end_quietly_when_their_reader_has_enough() {
    let outcome =
        Sandbox::new().shell("sim classic --games 20k --per-game /dev/stdout | head -n 2");
    assert_eq!((outcome.out.lines().count(), outcome.err.as_str()), (2, ""));
}

#[cfg(unix)]
#[test]
fn a_named_pipe_gets_the_rows() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkfifo pipe; cat pipe > rows.csv & sim classic --games 3 --per-game pipe; wait");
    assert_eq!(sandbox.read_csv("rows.csv").len(), 3);
}

#[test]
fn a_dry_run_leaves_nothing_and_a_name_in_another_case_is_the_same_file() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --dry-run --per-game p/q.csv");
    assert_eq!(sandbox.list("."), [""; 0]);
    sandbox.refuses("classic --out a --per-game a/Turns.CSV", &["would replace"]);
}
