//! A folder of reports: which of its files are sim's, and what may replace them.

use super::disk::{Durability, MadeFolders};
use super::listing;
use super::listing::{Family, Kind, PAGE, UNFINISHED};
use super::pending::Pending;
use super::publish::{Change, Recovery};
use super::stored_run::{Heading, read_run};
use super::{disk, lock};
use crate::error::{Error, ErrorKind, Result};
use crate::monitor::Monitor;
use crate::report::File;
use crate::report::files::RUN;
use crate::simulate::{Run, Simulation};
use std::fs;
use std::path::{Path, PathBuf};

const LOCK: &str = ".sim-lock";

/// A folder, held against other processes until this is dropped.
pub struct Folder {
    /// Where it is.
    pub path: PathBuf,
    /// What was done, when it was opened, about a change that a kill had cut short.
    pub recovery: Option<Recovery>,
    /// Other people's files may be replaced.
    force: bool,
    _lock: fs::File,
    _made: MadeFolders,
}

/// What a new report did to the files that were there.
#[derive(Debug, Default)]
pub struct Published {
    /// Files of the old report that the new one lacks.
    pub removed: Vec<String>,
    /// Other people's files that it replaced.
    pub forced: Vec<String>,
}

impl Folder {
    /// Makes it if need be, and checks, before any long work, that it can take a report of this
    /// kind.
    pub fn open(path: &Path, kind: Kind, force: bool) -> Result<Self> {
        let folder = Self::hold(path, force, MadeFolders::make(path)?)?;
        let own = folder.own_files();
        for name in kind.files().iter().chain(&own) {
            folder.may_write(name, &own)?;
        }
        Ok(folder)
    }

    /// For a command that only reads the folder. It is locked only if there is something to do.
    pub fn recover(path: &Path) -> Result<Option<Recovery>> {
        if !Change::in_folder(path, Durability::Synced).is_under_way() {
            return Ok(None);
        }
        Ok(Self::hold(path, false, MadeFolders::default())?.recovery)
    }

    /// The folders with runs that are directly in this one. Shells on Windows do not expand
    /// `shards/*`.
    pub fn runs_within(path: &Path) -> Vec<PathBuf> {
        let inside = disk::names(path)
            .unwrap_or_default()
            .into_iter()
            .map(|name| path.join(name));
        let is_hidden = |folder: &Path| {
            folder
                .file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(".sim-"))
        };
        inside
            .filter(|folder| !is_hidden(folder) && Self::has_run(folder))
            .collect()
    }

    /// Whether a folder has a run of its own.
    pub fn has_run(path: &Path) -> bool {
        [RUN, UNFINISHED]
            .iter()
            .any(|name| path.join(name).exists())
            || Change::in_folder(path, Durability::Quick).is_under_way()
    }

    fn hold(path: &Path, force: bool, made: MadeFolders) -> Result<Self> {
        let lock = lock::try_lock(&path.join(LOCK))
            .map_err(Error::writing("write to the folder", path))?;
        let Some(lock) = lock else {
            let busy = ErrorKind::Occupied.because(
                "another sim is writing to this folder",
                "wait for it, or choose another `out`",
            );
            return Err(busy.within(path));
        };
        let mut folder = Self {
            path: path.to_owned(),
            recovery: None,
            force,
            _lock: lock,
            _made: made,
        };
        folder.recovery = Change::in_folder(path, Durability::Synced).recover()?;
        Ok(folder)
    }

    /// Whether a file of this path would be one of a report's in this folder. Windows and macOS
    /// take names that differ only in case for the same file.
    pub fn would_write(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        let is_inside = super::single_file::is_same_file(disk::folder_of(path), &self.path);
        is_inside && listing::all_names().any(|own| name.eq_ignore_ascii_case(own))
    }

    /// Whether it has a report, finished or not.
    pub fn has_report(&self) -> bool {
        self.own_files().iter().any(|name| name != UNFINISHED)
    }

    /// The files that hold runs, the one to go on with first.
    pub fn runs(&self) -> impl Iterator<Item = PathBuf> {
        let family = self.family();
        [UNFINISHED, RUN]
            .into_iter()
            .filter(move |name| self.is_of_report(name, family))
            .map(|name| self.path.join(name))
    }

    /// The files whose games are in no finished report.
    pub fn unfinished_runs(&self) -> impl Iterator<Item = PathBuf> {
        self.runs().filter(|path| {
            path.ends_with(UNFINISHED) || Heading::read(path).is_some_and(|run| !run.complete)
        })
    }

    /// The first of its runs that the simulation can go on from; or failing that its first, which
    /// will be refused.
    pub fn run_to_resume(&self, simulation: &Simulation) -> Result<Option<(PathBuf, Run)>> {
        // One that is not known for sim's is read too, so that it is refused for what is wrong with
        // it.
        let paths = [UNFINISHED, RUN]
            .map(|name| self.path.join(name))
            .into_iter()
            .filter(|path| path.exists());
        let mut runs: Vec<_> = paths
            .map(|path| read_run(&path).map(|run| (path, run)))
            .collect();
        runs.sort_by_key(|read| {
            !read
                .as_ref()
                .is_ok_and(|(_, run)| simulation.difference_from(run).is_none())
        });
        runs.into_iter().next().transpose()
    }

    /// Whether what is there is worth more than a report of this run, which is so only while the
    /// run is incomplete.
    pub fn is_better_than(&self, run: &Run) -> bool {
        !run.is_complete() && (self.has_finished_report() || self.has_got_as_far_as(run).is_some())
    }

    /// Saves a run's counts alone, and leaves a finished report as it is. Returns the file to go on
    /// from, which may be one that has these games already.
    pub fn save(&self, run: &Run) -> Result<PathBuf> {
        Change::in_folder(&self.path, Durability::Synced).recover()?;
        // Read afresh each time: where locks do not work, a second process may have been playing
        // the same run.
        if let Some(path) = self.has_got_as_far_as(run) {
            return Ok(path);
        }
        let document = run.to_json();
        // A complete run.json would pass for a finished report.
        let name = if run.is_complete() || self.has_finished_report() {
            UNFINISHED
        } else {
            RUN
        };
        let path = self.path.join(name);
        let own = self.own_files();
        let is_alone = own.iter().all(|own| own == RUN);
        if (name == UNFINISHED || is_alone) && !path.is_symlink() {
            self.may_write(name, &own)?;
            let mut file = Pending::create(&path)?;
            file.write(|out| out.write_all(document.as_bytes()))?;
            file.commit(Durability::Synced)?;
        } else if name == RUN {
            // The rest of an interrupted run's report would be out of date.
            self.publish(
                vec![File::new(RUN, document)],
                Durability::Synced,
                Monitor::none(),
            )?;
        } else {
            return Err(not_ours(&path, "move it"));
        }
        Ok(path)
    }

    /// Replaces the folder's report, and any run saved beside it, by these files. After an error it
    /// is as it was.
    pub fn publish(
        &self,
        files: Vec<File>,
        durability: Durability,
        monitor: &Monitor,
    ) -> Result<Published> {
        let change = Change::in_folder(&self.path, durability);
        change.recover()?;
        let names: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        debug_assert!(
            names.iter().all(|name| !listing::marks(name).is_empty()),
            "{names:?} are not all listed"
        );
        // A file may have appeared while the games were played.
        let mut old = self.own_files();
        for name in &names {
            self.may_write(name, &old)?;
        }
        let others = names
            .iter()
            .filter(|name| !old.contains(name) && disk::exists(&self.path.join(name)));
        let others: Vec<String> = others.cloned().collect();
        let published = Published {
            removed: old
                .iter()
                .filter(|name| !names.contains(name) && *name != UNFINISHED)
                .cloned()
                .collect(),
            forced: others
                .iter()
                .filter(|name| self.is_someone_elses(name, &old))
                .cloned()
                .collect(),
        };
        old.extend(others);
        change.publish(files, &old, monitor).map(|()| published)
    }

    /// Whether it has a report that is not of an interrupted run.
    pub fn has_finished_report(&self) -> bool {
        self.has_report() && !self.unfinished_runs().any(|path| path.ends_with(RUN))
    }

    fn has_got_as_far_as(&self, run: &Run) -> Option<PathBuf> {
        self.runs()
            .find(|path| read_run(path).is_ok_and(|stored| stored.is_as_far_as(run)))
    }

    /// This reads the beginning of each, so callers ask once and keep the answer.
    fn own_files(&self) -> Vec<String> {
        let family = self.family();
        listing::all_names()
            .filter(|name| self.is_of_report(name, family))
            .collect()
    }

    /// Which kind of report is there, if any.
    fn family(&self) -> Option<Family> {
        if !self.is_marked(RUN) {
            return self.is_marked(PAGE).then_some(Family::Unknown);
        }
        let path = self.path.join(RUN);
        // The whole file is read only if a tool has laid it out afresh.
        let is_a_run = disk::beginning(&path).contains("\"method\": \"simulation\"")
            || Heading::read(&path).is_none_or(|run| run.method != "exact");
        Some(if is_a_run { Family::Run } else { Family::Exact })
    }

    /// A user's file can begin just as one of ours does, so a file is ours only beside a report
    /// that could have it.
    fn is_of_report(&self, name: &str, family: Option<Family>) -> bool {
        let belongs = name == UNFINISHED || family.is_some_and(|family| family.may_have(name));
        belongs && self.is_marked(name)
    }

    fn is_marked(&self, name: &str) -> bool {
        let path = self.path.join(name);
        if !path.symlink_metadata().is_ok_and(|found| found.is_file()) {
            return false;
        }
        let beginning = disk::beginning(&path);
        // A run is still a run after a tool has laid it out afresh.
        let is_run = || [RUN, UNFINISHED].contains(&name) && Heading::read(&path).is_some();
        listing::marks(name)
            .iter()
            .any(|mark| beginning.contains(mark))
            || is_run()
    }

    /// An empty file is nobody's.
    fn is_someone_elses(&self, name: &str, own_files: &[String]) -> bool {
        let found = self.path.join(name).symlink_metadata();
        let has_contents = found.is_ok_and(|found| found.len() > 0 || !found.is_file());
        has_contents && !own_files.iter().any(|own| own == name)
    }

    fn may_write(&self, name: &str, own_files: &[String]) -> Result<()> {
        let path = self.path.join(name);
        if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            Err(not_ours(&path, "move that folder, or choose another `out`"))
        } else if self.force {
            Ok(())
        } else if disk::is_read_only(&path) {
            let remedy = "choose another `out`, or replace it with `force`";
            Err(ErrorKind::Occupied
                .because("this file is read-only, and would be replaced", remedy)
                .within(path))
        } else if self.is_someone_elses(name, own_files) {
            Err(not_ours(
                &path,
                "move it, choose another `out`, or replace it with `force`",
            ))
        } else {
            Ok(())
        }
    }
}

fn not_ours(path: &Path, remedy: &str) -> Error {
    ErrorKind::Occupied
        .because(
            "this is not a report of sim's, and would be replaced by one",
            remedy,
        )
        .within(path)
}

impl Drop for Folder {
    fn drop(&mut self) {
        // It is removed while it is still locked. Neither a lock file nor an empty folder does harm
        // if it stays.
        let _ = fs::remove_file(self.path.join(LOCK));
    }
}
