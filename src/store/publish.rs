//! Replaces one report by another, so that a fault at any moment leaves the whole of one of them.
//!
//! ```text
//! 1. write the new files into .sim-writing/
//! 2. move the old ones into .sim-old/, or into .sim-kept/ if they are to be kept
//! 3. rename .sim-writing/ to .sim-new/        <- this one step decides it
//! 4. move the new files into place, and rename .sim-kept/ to moved-aside-1/
//! 5. remove .sim-new/ and .sim-old/
//! ```
//! A .sim-old/ that cannot be removed, as when Windows has one of its files open, is left where it
//! is. The next change makes .sim-old-1/ before its step 1, so the highest number is always the one
//! in use.
//!
//! After a failure the steps are undone. After a kill, the next command undoes them if it finds
//! .sim-writing/, and finishes them if it finds .sim-new/. Old and new files are never in place
//! together, and run.json is only there with all the rest.

use super::aside::{self, MovedAside, Reason};
use super::disk::{self, Durability};
use crate::error::{Error, ErrorKind, Result};
use crate::monitor::Monitor;
use crate::report::File;
use crate::report::files::RUN;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// What was done about a change that a kill had cut short.
#[derive(Clone, Debug, PartialEq)]
pub enum Recovery {
    /// The new report is in place, and any files that were kept are in this folder.
    Finished(Option<PathBuf>),
    /// The old report is in place.
    Undone,
}

const OLD: &str = ".sim-old";

/// The replacement of one folder's report, with the hidden folders that its steps use.
pub struct Change<'a> {
    folder: &'a Path,
    pub writing: PathBuf,
    new: PathBuf,
    kept: PathBuf,
    durability: Durability,
}

impl<'a> Change<'a> {
    pub fn in_folder(folder: &'a Path, durability: Durability) -> Self {
        Self {
            folder,
            writing: folder.join(".sim-writing"),
            new: folder.join(".sim-new"),
            kept: folder.join(".sim-kept"),
            durability,
        }
    }

    fn old_folder(&self, number: u32) -> PathBuf {
        self.folder.join(if number == 0 {
            OLD.into()
        } else {
            format!("{OLD}-{number}")
        })
    }

    /// The numbers of the folders for old files that are there.
    fn old_numbers(&self) -> Vec<u32> {
        let number = |name: &String| match name.strip_prefix(OLD)? {
            "" => Some(0),
            rest => rest.strip_prefix('-')?.parse().ok(),
        };
        disk::names(self.folder)
            .unwrap_or_default()
            .iter()
            .filter_map(number)
            .collect()
    }

    /// The folder for the old files of the change that is under way.
    fn old(&self) -> PathBuf {
        self.old_folder(self.old_numbers().into_iter().max().unwrap_or(0))
    }

    /// Puts `files` in place of those named `old`, some of which are `kept`. The monitor can cancel
    /// it while they are being written.
    pub fn publish(
        &self,
        files: Vec<File>,
        old: &[String],
        kept: Vec<(String, Reason)>,
        monitor: &Monitor,
    ) -> Result<Option<MovedAside>> {
        let names: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        let changed = self
            .write(files, monitor)
            .and_then(|()| self.swap(old, &kept));
        // The first error is the one to report. The next command deals with whatever is left.
        let _ = if changed.is_ok() {
            self.finish()
        } else {
            self.take_back(&names).and_then(|()| self.undo())
        };
        Ok(changed?.map(|to| MovedAside { to, files: kept }))
    }

    pub fn is_under_way(&self) -> bool {
        disk::exists(&self.writing) || disk::exists(&self.new)
    }

    /// Finishes or undoes a change that was cut short. The folder must be locked.
    pub fn recover(&self) -> Result<Option<Recovery>> {
        if disk::exists(&self.writing) {
            self.undo()?;
            Ok(Some(Recovery::Undone))
        } else if disk::exists(&self.new) || disk::exists(&self.kept) {
            self.bring_in(&self.new)?;
            let kept = self.name_kept()?;
            self.finish()?;
            Ok(Some(Recovery::Finished(kept)))
        } else {
            self.remove_old_folders();
            Ok(None)
        }
    }

    /// Step 1: writes the new files into a hidden folder.
    fn write(&self, files: Vec<File>, monitor: &Monitor) -> Result<()> {
        let unused = self
            .old_numbers()
            .into_iter()
            .max()
            .map_or(0, |highest| highest.saturating_add(1));
        disk::make_folder(&self.old_folder(unused))?;
        disk::make_folder(&self.writing)?;
        for contents in files {
            let name = contents.name.clone();
            let named = self.folder.join(&name);
            let file = disk::change("write", &named, || {
                std::fs::File::create(self.writing.join(&name))
            })?;
            let mut out = BufWriter::with_capacity(1 << 16, Cancellable(&file, monitor));
            let written = disk::change("write", &named, || {
                contents.write_to(&mut out).and_then(|()| out.flush())
            });
            monitor.check().and(written)?;
            self.durability.sync(&file, &named)?;
        }
        self.durability.sync_folder(&self.writing)
    }

    /// Steps 2 to 4: moves the old files out and the new ones in. Returns the folder of the files
    /// that were kept.
    fn swap(&self, old: &[String], kept: &[(String, Reason)]) -> Result<Option<PathBuf>> {
        let old_folder = self.old();
        if !kept.is_empty() {
            disk::make_folder(&self.kept)?;
        }
        for name in run_last(old).rev() {
            let is_kept = kept.iter().any(|(kept, _)| kept == name);
            let to = if is_kept { &self.kept } else { &old_folder };
            let path = self.folder.join(name);
            disk::rename(&path, &to.join(name), &path)?;
        }
        disk::rename(&self.writing, &self.new, self.folder)?;
        self.durability.sync_folder(self.folder)?;
        self.bring_in(&self.new)?;
        self.name_kept()
    }

    fn name_kept(&self) -> Result<Option<PathBuf>> {
        if !disk::exists(&self.kept) {
            return Ok(None);
        }
        let to = aside::free_path(self.folder, "", "");
        disk::rename(&self.kept, &to, &to)?;
        Ok(Some(to))
    }

    /// Moves the files of one of the hidden folders into place, if it is there.
    fn bring_in(&self, from: &Path) -> Result<()> {
        if !disk::exists(from) {
            return Ok(());
        }
        for name in run_last(&disk::names(from).map_err(Error::writing("read the folder", from))?) {
            let path = self.folder.join(name);
            if disk::exists(&path) {
                let cause = format!(
                    "this is in the way of a file that is waiting in {}",
                    from.display()
                );
                return Err(ErrorKind::Occupied
                    .because(cause, "move it, and try again")
                    .within(path));
            }
            disk::rename(&from.join(name), &path, &path)?;
        }
        self.durability.sync_folder(self.folder)
    }

    /// Step 5: removes the hidden folders.
    fn finish(&self) -> Result<()> {
        disk::remove_folder(&self.new)?;
        self.remove_old_folders();
        Ok(())
    }

    fn remove_old_folders(&self) {
        for number in self.old_numbers() {
            // A folder that cannot be removed does no harm.
            let _ = disk::remove_folder(&self.old_folder(number));
        }
    }

    /// Goes back from step 4 to step 2.
    fn take_back(&self, names: &[String]) -> Result<()> {
        if !disk::exists(&self.new) {
            return Ok(());
        }
        for name in run_last(names)
            .rev()
            .filter(|name| !disk::exists(&self.new.join(name)))
        {
            let path = self.folder.join(name);
            disk::rename(&path, &self.new.join(name), &path)?;
        }
        disk::rename(&self.new, &self.writing, self.folder)
    }

    /// Goes back from step 2.
    fn undo(&self) -> Result<()> {
        if disk::exists(&self.writing) {
            // Whichever of the two has run.json comes last.
            let mut folders = [self.kept.clone(), self.old()];
            folders.sort_by_key(|folder| folder.join(RUN).exists());
            for folder in &folders {
                self.bring_in(folder)?;
            }
            disk::remove_folder(&self.kept)?;
            disk::remove_folder(&self.writing)?;
        }
        self.remove_old_folders();
        Ok(())
    }
}

/// The names with run.json last, since its presence says that a report is whole.
fn run_last(names: &[String]) -> impl DoubleEndedIterator<Item = &String> {
    names
        .iter()
        .filter(|name| *name != RUN)
        .chain(names.iter().filter(|name| *name == RUN))
}

/// A file that takes no more bytes once the monitor is cancelled.
struct Cancellable<'a>(&'a std::fs::File, &'a Monitor);

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
