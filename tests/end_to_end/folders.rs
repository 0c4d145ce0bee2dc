//! The output folder: nothing lost, half written or mixed.

use crate::sandbox::{Sandbox, assert_says};

#[test]
fn a_new_report_replaces_the_whole_old_one_and_nothing_else() {
    let sandbox = Sandbox::with("a/notes.txt", "mine");
    sandbox.write("a/matrix.csv", "also mine");
    sandbox.ok("two-dice --games 100 --seed 1 --out a");
    assert_says(&sandbox.ok("classic --games 100 --seed 1 --out a").err, &["replacing"]);
    sandbox.ok("classic --games 100 --seed 1 --out b");
    let extra = Vec::from_iter(sandbox.list("a").into_iter().filter(|name| !sandbox.list("b").contains(name)));
    assert_eq!(extra, ["matrix.csv", "notes.txt"]);
}

#[test]
fn a_users_file_with_a_reports_name_is_not_replaced() {
    let sandbox = Sandbox::with("a/summary.csv", "my,own\n");
    sandbox.refuses("classic --games 1e15 --out a", &["summary.csv", "--out"]);
    assert_eq!((sandbox.list("a").len(), sandbox.read("a/summary.csv").as_str()), (1, "my,own\n"));
}

#[test]
fn a_folder_that_cannot_be_made_is_found_before_the_run() {
    assert_eq!(Sandbox::with("file", "").run("classic --games 1e15 --out file/a").status, Some(1));
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_old_report_and_prints_the_results() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 100 --seed 1 --out a");
    let contents = || Vec::from_iter(sandbox.list("a").iter().map(|name| sandbox.read(&format!("a/{name}"))));
    let before = contents();
    // Room for the CSV files, but not for the page.
    let outcome = sandbox.shell("ulimit -f 40; sim classic --games 200 --seed 2 --out a");
    assert_eq!(outcome.status, Some(1), "{}", outcome.err);
    assert_says(&outcome.out, &["200 games, seed 2", "mean"]);
    assert!(contents() == before);
}
