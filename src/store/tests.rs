use super::faults::{Fault, with_fault};
use super::pending::Pending;
use super::record::{RECORD, Record};
use super::*;
use crate::game::examples::classic;
use crate::report::File;

use crate::report::{Report, game};
use crate::{Game, Monitor, Run, Simulation};
use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

/// Every file's text by its path from a folder. An empty folder counts as an empty file.
type Files = BTreeMap<String, String>;

fn files_in(folder: &Path) -> Files {
    let mut files = Files::new();
    for name in disk::names(folder).unwrap() {
        let path = folder.join(&name);
        if disk::names(&path).is_ok_and(|names| !names.is_empty()) {
            for (inner, text) in files_in(&path) {
                files.insert(format!("{name}/{inner}"), text);
            }
        } else if name != ".sim-lock" {
            files.insert(name, fs::read_to_string(path).unwrap_or_default());
        }
    }
    files
}

fn folder_with(files: &Files) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files.iter() {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The files of a report, with the record that publishing them leaves.
fn recorded(files: &Files, origin: &Origin) -> Files {
    let names = Vec::from_iter(files.keys().cloned());
    let record = Record::of_files(folder_with(files).path(), &names, origin).unwrap();
    with(
        files,
        RECORD,
        &serde_json::to_string_pretty(&record).unwrap(),
    )
}

fn open(path: &Path) -> crate::Result<Folder> {
    Folder::open(path, &[RUN], false)
}

fn texts(files: Vec<File>) -> Files {
    files
        .into_iter()
        .map(|file| (file.name.clone(), file.into_text()))
        .collect()
}

fn to_publish(files: &Files) -> Vec<File<'_>> {
    files
        .iter()
        .map(|(name, text)| File::new(name, text))
        .collect()
}

fn with(files: &Files, name: &str, text: &str) -> Files {
    files
        .clone()
        .into_iter()
        .chain([(name.into(), text.into())])
        .collect()
}

/// The first batches of a run of four.
fn run_of(game: &Game, seed: u64, batches: u64) -> Run {
    let mut runner = Simulation::new(game)
        .games(1 << 20)
        .seed(seed)
        .start()
        .unwrap();
    let stop = |run: &Run| {
        if run.games() < batches << 18 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    runner.play_with(stop).unwrap();
    runner.into_run()
}

fn report_of(run: &Run) -> Files {
    texts(game::files(
        &Report::played(run, run.figures(), None),
        "sim",
    ))
}

/// Makes `change` with each of its writes, syncs and renames failing in turn, and stopping dead at
/// each. The next command may be stopped dead anywhere too. The folder must always come out as it
/// was `before`, or as `after`.
fn assert_all_or_nothing(before: &Files, after: &Files, change: impl Fn(&Folder) -> bool) {
    let mut outcomes = Vec::new();
    for fault in [Fault::Fails, Fault::StopsDead] {
        'faults: for step in 0.. {
            for step_of_recovery in 0.. {
                let temporary = folder_with(before);
                let folder = open(temporary.path()).unwrap();
                let (succeeded, struck) = with_fault(fault, step, || change(&folder));
                drop(folder);
                let place = format!(
                    "{fault:?} at step {step}, and at step {step_of_recovery} of the recovery"
                );
                let mut left = files_in(temporary.path());
                if fault == Fault::Fails && !succeeded {
                    assert!(
                        left == *before || left == *after,
                        "it was not rolled back: {place}"
                    );
                }
                left.retain(|name, _| !name.starts_with('.'));
                let is_part_of = |whole: &Files| {
                    left.iter()
                        .all(|(name, text)| whole.get(name) == Some(text))
                };
                assert!(
                    is_part_of(before) || is_part_of(after),
                    "old and new are mixed: {place}"
                );

                let (_, struck_again) = with_fault(Fault::StopsDead, step_of_recovery, || {
                    open(temporary.path()).is_ok()
                });
                drop(open(temporary.path()).unwrap());
                let found = files_in(temporary.path());
                assert!(
                    found == *after || (found == *before && !succeeded),
                    "{place}: {:?}",
                    found.keys()
                );
                outcomes.push((fault, succeeded, found == *after));
                if !struck {
                    break 'faults;
                } else if !struck_again {
                    break;
                }
            }
        }
    }
    assert!(
        outcomes.contains(&(Fault::StopsDead, false, false))
            && outcomes.contains(&(Fault::StopsDead, false, true))
    );
}

#[test]
fn a_fault_at_any_step_of_publishing_leaves_one_whole_report_and_the_saved_games() {
    let game = classic("");
    let few = |run: &Run, names: [&str; 3]| {
        let mut files = report_of(run);
        files.retain(|name, _| names.contains(&name.as_str()));
        files
    };
    let old = few(&run_of(&game, 1, 4), [RUN, "summary.csv", "seats.csv"]);
    let new = few(&run_of(&game, 2, 4), [RUN, "summary.csv", "jumps.csv"]);
    let origin = Origin::default();
    let before = with(&recorded(&old, &origin), "notes.txt", "mine");
    let before = with(&before, UNFINISHED, &run_of(&game, 2, 3).to_json());
    let after = with(&recorded(&new, &origin), "notes.txt", "mine");
    let publish = |folder: &Folder| {
        folder
            .publish(
                to_publish(&new),
                &origin,
                Durability::Synced,
                Monitor::none(),
            )
            .is_ok()
    };
    assert_all_or_nothing(&before, &after, publish);
    assert_all_or_nothing(
        &with(&before, "seats.csv", "edited"),
        &with(&after, "moved-aside-1/seats.csv", "edited"),
        publish,
    );
}

#[test]
fn a_report_is_kept_only_if_it_took_over_a_billion_rolls_and_has_more_games() {
    let old = with(&Files::new(), "race.csv", "old");
    let new = with(&Files::new(), "race.csv", "new");
    let origin = |games, rolls| Origin {
        games,
        rolls,
        ..Origin::default()
    };
    for (rolls, new_games, is_kept) in [
        (1_000_000_001, 99, true),
        (1_000_000_001, 0, true),
        (1_000_000_001, 100, false),
        (1_000_000_000, 99, false),
    ] {
        let before = recorded(&old, &origin(100, rolls));
        let temporary = folder_with(&before);
        let new_origin = origin(new_games, 0);
        open(temporary.path())
            .unwrap()
            .publish(
                to_publish(&new),
                &new_origin,
                Durability::Quick,
                Monitor::none(),
            )
            .unwrap();
        let mut expected = recorded(&new, &new_origin);
        if is_kept {
            for (name, text) in before {
                expected.insert(format!("moved-aside-1/{name}"), text);
            }
        }
        assert_eq!(files_in(temporary.path()), expected);
    }
}

#[test]
fn a_checkpoint_moves_aside_an_unfinished_run_of_over_a_billion_rolls() {
    let game = classic("");
    let mut costly = run_of(&game, 1, 2);
    costly.tally.rolls = 2_000_000_000;
    let new = run_of(&game, 2, 1);
    let before = with(&Files::new(), RUN, &costly.to_json());
    let after = with(&before, RUN, &new.to_json());
    let after = with(&after, "moved-aside-1/run.json", &costly.to_json());
    assert_all_or_nothing(&before, &after, |folder| folder.save(&new).is_ok());
}

#[test]
fn a_fault_at_any_step_of_a_checkpoint_loses_no_saved_game() {
    let game = classic("");
    let finished = recorded(&report_of(&run_of(&game, 1, 4)), &Origin::default());
    let earlier = run_of(&game, 2, 1);
    let later = run_of(&game, 2, 2);
    let alone = |run: &Run| with(&Files::new(), "run.json", &run.to_json());
    let beside = |run: &Run| with(&finished, "run.unfinished.json", &run.to_json());
    let interrupted = with(
        &alone(&earlier),
        "seats.csv",
        &report_of(&earlier)["seats.csv"],
    );
    for (before, after) in [
        (alone(&earlier), alone(&later)),
        (beside(&earlier), beside(&later)),
        (recorded(&interrupted, &Origin::default()), alone(&later)),
    ] {
        assert_all_or_nothing(&before, &after, |folder| folder.save(&later).is_ok());
    }
}

/// As when a shard is submitted twice on a file system whose locks do nothing.
#[test]
fn a_run_is_never_replaced_by_less_of_itself() {
    let game = classic("");
    for further in [run_of(&game, 1, 3), run_of(&game, 1, 4)] {
        let temporary = tempfile::tempdir().unwrap();
        let folder = open(temporary.path()).unwrap();
        fs::write(temporary.path().join("run.json"), further.to_json()).unwrap();
        assert!(folder.is_better_than(&run_of(&game, 1, 2)));
        folder.save(&run_of(&game, 1, 2)).unwrap();
        drop(folder);
        assert!(files_in(temporary.path()) == with(&Files::new(), "run.json", &further.to_json()));
    }
}

#[test]
fn a_cancelled_report_leaves_the_old_one() {
    let game = classic("");
    let monitor = Monitor::new();
    let before = report_of(&run_of(&game, 1, 4));
    let temporary = folder_with(&before);
    let endless = File::streamed("turns.csv", |out| {
        monitor.cancel();
        std::iter::repeat(b"1,1,1,1\n").try_for_each(|row| out.write_all(row))
    });
    let folder = open(temporary.path()).unwrap();
    assert_eq!(
        folder
            .publish(
                vec![endless],
                &Origin::default(),
                Durability::Quick,
                &monitor
            )
            .unwrap_err()
            .kind(),
        crate::ErrorKind::Interrupted
    );
    drop(folder);
    assert!(files_in(temporary.path()) == before);
}

#[test]
fn the_list_foresees_just_the_files_that_a_game_writes() {
    let no_jumps = crate::game::examples::game("size = 100");
    for game in [
        classic(""),
        classic("players = 3\nrules.finish = 'last'"),
        no_jumps,
    ] {
        let report = Report::solved(&game, crate::solve(&game).unwrap());
        let report = Report {
            visits: crate::study::squares::quick_visits(&game),
            ..report
        };
        let written = texts(game::files(&report, "sim"));
        let mut listed = game::file_names(&game);
        listed.push("report.html");
        listed.sort();
        assert_eq!(Vec::from_iter(written.keys()), listed);
    }
}

#[test]
fn a_pending_file_appears_only_when_committed_and_as_any_new_file_would() {
    let before = with(&Files::new(), "plain.csv", "");
    let temporary = folder_with(&before);
    let path = |name| temporary.path().join(name);
    let mut kept = Pending::create(&path("kept.csv")).unwrap();
    kept.write(|out| out.write_all(b"1")).unwrap();
    drop(Pending::create(&path("new/dropped.csv")).unwrap());
    assert!(!path("kept.csv").exists());
    kept.commit(Durability::Synced).unwrap();
    assert_eq!(files_in(temporary.path()), with(&before, "kept.csv", "1"));
    let permissions = |name| path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("kept.csv"), permissions("plain.csv"));
}

#[test]
fn an_old_folder_that_cannot_be_removed_is_in_nobodys_way() {
    let game = classic("");
    // Removing a plain file as a folder fails, for any user on any system.
    let [earlier, later] = [1, 2].map(|batches| run_of(&game, 1, batches));
    let after = with(
        &with(&Files::new(), ".sim-old", "stuck"),
        "run.json",
        &later.to_json(),
    );
    let interrupted = with(
        &with(&Files::new(), RUN, &earlier.to_json()),
        "seats.csv",
        "1",
    );
    let before = with(
        &recorded(&interrupted, &Origin::default()),
        ".sim-old",
        "stuck",
    );
    assert_all_or_nothing(&before, &after, |folder| folder.save(&later).is_ok());
}

#[cfg(unix)]
#[test]
fn a_file_system_that_cannot_sync_is_no_fault() {
    use rustix::io::Errno;
    let is_excused = |errno: Errno| disk::unless_unsupported(Err(errno.into())).is_ok();
    assert_eq!(
        [Errno::NOTSUP, Errno::NOTTY, Errno::INVAL, Errno::IO].map(is_excused),
        [true, true, true, false]
    );
}

#[test]
fn windows_has_names_that_are_devices() {
    assert_eq!(
        ["NUL", "nul.csv", "COM1", "null", "COM"].map(names_a_device_on_windows),
        [true, true, true, false, false]
    );
}
