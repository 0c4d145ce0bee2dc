use super::faults::{Fault, with_fault};
use super::listing::Kind;
use super::*;
use crate::game::examples::classic;
use crate::report::File;

use crate::report::{Report, game};
use crate::{Game, Monitor, Run, Simulation};
use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

/// Every file's text by its name. A folder has none.
type Files = BTreeMap<String, String>;

fn files_in(folder: &Path) -> Files {
    let text = |name: String| {
        (
            fs::read_to_string(folder.join(&name)).unwrap_or_default(),
            name,
        )
    };
    disk::names(folder)
        .unwrap()
        .into_iter()
        .map(text)
        .map(|(text, name)| (name, text))
        .collect()
}

fn folder_with(files: &Files) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files.iter() {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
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
fn assert_all_or_nothing(
    game: &Game,
    before: &Files,
    after: &Files,
    change: impl Fn(&Folder) -> bool,
) {
    let open = |path: &Path| Folder::open(path, Kind::Run(game), false);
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
        let files = report_of(run)
            .into_iter()
            .filter(|(name, _)| names.contains(&name.as_str()));
        with(&files.collect(), "notes.txt", "mine")
    };
    let old = few(
        &run_of(&game, 1, 4),
        ["run.json", "summary.csv", "seats.csv"],
    );
    let before = with(&old, "run.unfinished.json", &run_of(&game, 2, 3).to_json());
    let after = few(
        &run_of(&game, 2, 4),
        ["run.json", "summary.csv", "jumps.csv"],
    );
    assert_all_or_nothing(&game, &before, &after, |folder| {
        let mut files = to_publish(&after);
        files.retain(|file| file.name != "notes.txt");
        folder
            .publish(files, Durability::Synced, Monitor::none())
            .is_ok()
    });
}

#[test]
fn a_fault_at_any_step_of_a_checkpoint_loses_no_saved_game() {
    let game = classic("");
    let finished = report_of(&run_of(&game, 1, 4));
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
        (interrupted, alone(&later)),
    ] {
        assert_all_or_nothing(&game, &before, &after, |folder| folder.save(&later).is_ok());
    }
}

/// As when a shard is submitted twice on a file system whose locks do nothing.
#[test]
fn a_run_is_never_replaced_by_less_of_itself() {
    let game = classic("");
    for further in [run_of(&game, 1, 3), run_of(&game, 1, 4)] {
        let temporary = tempfile::tempdir().unwrap();
        let folder = Folder::open(temporary.path(), Kind::Run(&game), false).unwrap();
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
    let folder = Folder::open(temporary.path(), Kind::Run(&game), false).unwrap();
    assert_eq!(
        folder
            .publish(vec![endless], Durability::Quick, &monitor)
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
        let matrix = crate::exact::Matrix {
            states: vec![],
            steps: vec![],
        };
        let mut files = game::files(&report, "sim");
        files.extend(game::matrix_files(&matrix));
        let written = texts(files);
        let mut listed = Kind::Exact {
            game: &game,
            matrix: true,
        }
        .files();
        listed.sort();
        assert_eq!(Vec::from_iter(written.keys().cloned()), listed);
        let is_marked = |(name, text): (&String, &String)| {
            listing::marks(name).iter().any(|mark| text.contains(mark))
        };
        assert!(written.iter().all(is_marked));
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
    let before = with(
        &with(&after, "run.json", &earlier.to_json()),
        "seats.csv",
        &report_of(&earlier)["seats.csv"],
    );
    assert_all_or_nothing(&game, &before, &after, |folder| folder.save(&later).is_ok());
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
