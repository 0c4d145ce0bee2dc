//! Manages a folder that holds one report, and replaces that report by another.

use super::aside::{MovedAside, Reason};
use super::disk::{self, Durability, MadeFolders};
use super::own_files::OwnFiles;
use super::pending::Pending;
use super::publish::{Change, Recovery};
use super::record::{Origin, RECORD, Record, checksum, has_checksum};
use super::stored_run::{UNFINISHED, is_checkpoint, read_run};
use crate::error::{Error, ErrorKind, Result};
use crate::monitor::Monitor;
use crate::report::File;
use crate::report::files::{PAGE, RUN};
use crate::simulate::{Run, Simulation};
use std::collections::BTreeMap;
use std::fs::{self, TryLockError};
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
    /// The names of the files that are there to be replaced, or that may be written.
    names: Vec<String>,
    /// The checksum of each file in it that the command reads, by its name.
    inputs: BTreeMap<String, String>,
    _lock: fs::File,
    _made: MadeFolders,
}

/// What a new report did to the files that were there.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Published {
    /// Files of the old report that the new one lacks, and that are gone.
    pub removed: Vec<String>,
    /// Other people's files that it replaced.
    pub forced: Vec<String>,
    /// Files that could not cheaply be made again.
    pub moved_aside: Option<MovedAside>,
}

impl Folder {
    /// Makes and locks the folder, and checks, before any long work, that it can take report.html
    /// and files of these names. Any others are checked when they are published.
    pub fn open(path: &Path, names: &[&str], force: bool) -> Result<Self> {
        let mut folder = Self::hold(path, force, MadeFolders::make(path)?)?;
        let own = OwnFiles::of(path);
        let new_names = names.iter().chain(&[PAGE, UNFINISHED]);
        folder.names = new_names.map(|name| name.to_string()).collect();
        folder.names.extend(own.of_report().cloned());
        for name in &folder.names {
            own.may_write(name, force)?;
        }
        Ok(folder)
    }

    /// Finishes or undoes a change that a kill cut short, for a command that only reads the folder.
    /// The folder is locked only if there is such a change.
    pub fn recover(path: &Path) -> Result<Option<Recovery>> {
        if !Change::in_folder(path, Durability::Synced).is_under_way() {
            return Ok(None);
        }
        let force = false;
        let mut folder = Self::hold(path, force, MadeFolders::default())?;
        Ok(folder.recovery.take())
    }

    fn hold(path: &Path, force: bool, made: MadeFolders) -> Result<Self> {
        // NFS and Lustre share a lock between machines only on a file that is open for writing.
        let lock = fs::File::create(path.join(LOCK))
            .map_err(Error::writing("write to the folder", path))?;
        // Any other failure is a file system without locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let busy = ErrorKind::Occupied.because(
                "another sim is writing to this folder",
                "wait for it, or choose another `out`",
            );
            return Err(busy.within(path));
        }
        Ok(Self {
            path: path.to_owned(),
            recovery: Change::in_folder(path, Durability::Synced).recover()?,
            force,
            names: Vec::new(),
            inputs: BTreeMap::new(),
            _lock: lock,
            _made: made,
        })
    }

    /// Names a file that the command reads, or `-` for standard input. If that is in this folder,
    /// by any path or link, it will be moved aside rather than replaced.
    pub fn keep_input(&mut self, input: &Path) {
        for name in &self.names {
            let path = self.path.join(name);
            if disk::is_same_file(input, &path)
                && let Ok(checksum) = checksum(&path)
            {
                self.inputs.insert(name.clone(), checksum);
            }
        }
    }

    /// Whether a file of this path would be one of the report's. Windows and macOS take names that
    /// differ only in case for the same file.
    pub fn would_write(&self, path: &Path) -> bool {
        let path = disk::follow_link(path).unwrap_or(path.to_owned());
        let name = path.file_name().unwrap_or_default();
        disk::is_same_file(disk::folder_of(&path), &self.path)
            && self.names.iter().any(|own| name.eq_ignore_ascii_case(own))
    }

    /// Whether it has a report, finished or not.
    pub fn has_report(&self) -> bool {
        OwnFiles::of(&self.path).of_report().next().is_some()
    }

    /// Whether it has a report that is not of an interrupted run.
    pub fn has_finished_report(&self) -> bool {
        self.has_report() && !is_checkpoint(&self.path.join(RUN))
    }

    /// The files that hold runs, the one to go on with first.
    pub fn runs(&self) -> impl Iterator<Item = PathBuf> {
        let paths = [UNFINISHED, RUN].map(|name| self.path.join(name));
        paths.into_iter().filter(|path| path.exists())
    }

    /// The files whose games are in no finished report.
    pub fn unfinished_runs(&self) -> impl Iterator<Item = PathBuf> {
        self.runs().filter(|path| is_checkpoint(path))
    }

    /// The first stored run that the simulation can go on from. If none fits, the first is given
    /// anyway, so that resuming it reports what differs.
    pub fn run_to_resume(&self, simulation: &Simulation) -> Result<Option<(PathBuf, Run)>> {
        let fits = |path: &PathBuf| {
            read_run(path).is_ok_and(|run| simulation.difference_from(&run).is_none())
        };
        let Some(path) = self.runs().find(fits).or(self.runs().next()) else {
            return Ok(None);
        };
        let run = read_run(&path)?;
        Ok(Some((path, run)))
    }

    /// Whether the folder's contents are worth more than a report of this run. That can be so only
    /// while the run is incomplete.
    pub fn is_better_than(&self, run: &Run) -> bool {
        !run.is_complete() && (self.has_finished_report() || self.has_got_as_far_as(run).is_some())
    }

    fn has_got_as_far_as(&self, run: &Run) -> Option<PathBuf> {
        self.runs()
            .find(|path| read_run(path).is_ok_and(|stored| stored.is_as_far_as(run)))
    }

    /// Saves a run's counts alone, and leaves a finished report as it is. Returns the file to go on
    /// from, which may be one that has these games already.
    pub fn save(&self, run: &Run) -> Result<(PathBuf, Option<MovedAside>)> {
        let change = Change::in_folder(&self.path, Durability::Synced);
        change.recover()?;
        // Where locks do not work, a second process may have been playing the same run.
        if let Some(path) = self.has_got_as_far_as(run) {
            return Ok((path, None));
        }
        // A complete run.json would pass for a finished report.
        let is_beside_report = run.is_complete() || self.has_finished_report();
        let name = if is_beside_report { UNFINISHED } else { RUN };
        let path = self.path.join(name);
        let own = OwnFiles::of(&self.path);
        own.may_write(name, self.force)?;

        let mut old = self.in_the_way_of(&[name.into()], &own);
        if is_beside_report {
            old.retain(|old| old == name);
        }
        let kept = self.to_keep(&old, &own, &Origin::of_run(run));
        let document = run.to_json();
        if kept.is_empty() && old.iter().all(|old| old == name) && !path.is_symlink() {
            // Saving is one rename, so that a kill at any moment leaves a run in place.
            let mut file = Pending::create(&path)?;
            file.write(|out| out.write_all(document.as_bytes()))?;
            file.commit(Durability::Synced)?;
            return Ok((path, None));
        }
        let files = vec![File::new(name, document)];
        Ok((path, change.publish(files, &old, kept, Monitor::none())?))
    }

    /// Replaces the folder's report, and any run saved beside it, by these files. After an error it
    /// is as it was.
    pub fn publish(
        &self,
        files: Vec<File>,
        origin: &Origin,
        durability: Durability,
        monitor: &Monitor,
    ) -> Result<Published> {
        let change = Change::in_folder(&self.path, durability);
        change.recover()?;
        let names: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        // A file may have appeared while the games were played.
        let own = OwnFiles::of(&self.path);
        for name in &names {
            own.may_write(name, self.force)?;
        }
        let old = self.in_the_way_of(&names, &own);
        let kept = self.to_keep(&old, &own, origin);

        let mut published = Published::default();
        for name in &old {
            if kept.iter().any(|(kept, _)| kept == name) {
                continue;
            }
            if own.is_someone_elses(name) {
                published.forced.push(name.clone());
            } else if !names.contains(name) && name != RECORD && name != UNFINISHED {
                published.removed.push(name.clone());
            }
        }

        // The record comes last, when the files that it lists have been written.
        let record = File::streamed(RECORD, |out| {
            let record = Record::of_files(&change.writing, &names, origin)?;
            Ok(serde_json::to_writer_pretty(out, &record)?)
        });
        let files = files.into_iter().chain([record]).collect();
        published.moved_aside = change.publish(files, &old, kept, monitor)?;
        Ok(published)
    }

    /// All of sim's files, and any others that have these names.
    fn in_the_way_of(&self, names: &[String], own: &OwnFiles) -> Vec<String> {
        let others = names
            .iter()
            .filter(|name| !own.has(name) && disk::exists(&self.path.join(name)));
        own.names.iter().chain(others).cloned().collect()
    }

    fn to_keep(&self, old: &[String], own: &OwnFiles, new: &Origin) -> Vec<(String, Reason)> {
        let mut kept = Vec::new();
        for name in old {
            if own.has(name)
                && let Some(reason) = own.reason_to_keep(name, new)
            {
                kept.push((name.clone(), reason));
            } else if has_checksum(&self.path.join(name), self.inputs.get(name)) {
                kept.push((name.clone(), Reason::Input));
            }
        }
        // A record is of no use once its files have been deleted.
        if kept.iter().all(|(name, _)| name == RECORD) {
            kept.clear();
        }
        kept
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // The lock's file stays beside a report, since a process that had just opened it would
        // otherwise lock a file that nobody else can see. Elsewhere it would be litter.
        if !disk::exists(&self.path.join(RECORD)) {
            let _ = fs::remove_file(self.path.join(LOCK));
        }
    }
}
