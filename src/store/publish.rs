//! Replaces one report by another, so that a fault at any moment leaves the whole of one of them.
//!
//! ```text
//! 1. write the new files into .sim-writing/
//! 2. move the old ones into .sim-old/
//! 3. rename .sim-writing/ to .sim-new/        <- this one step decides it
//! 4. move the new files into place
//! 5. remove .sim-new/ and .sim-old/
//! ```
//!
//! After a failure the steps are undone. After a kill, the next command undoes them if it finds
//! .sim-writing/, and finishes them if it finds .sim-new/. Old and new files are never in place
//! together, and run.json is only there with all the rest.

use super::disk::{self, Durability};
use crate::error::{Error, ErrorKind, Result};
use crate::monitor::Monitor;
use crate::report::files::{File, RUN};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// What was done about a change that a kill had cut short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recovery {
    Finished,
    Undone,
}

pub struct Change<'a> {
    folder: &'a Path,
    writing: PathBuf,
    new: PathBuf,
    old: PathBuf,
    durability: Durability,
}

impl<'a> Change<'a> {
    pub fn in_folder(folder: &'a Path, durability: Durability) -> Self {
        let [writing, new, old] =
            [".sim-writing", ".sim-new", ".sim-old"].map(|name| folder.join(name));
        Self {
            folder,
            writing,
            new,
            old,
            durability,
        }
    }

    /// Puts `files` in place of those named `old`. The monitor can cancel it while they are being
    /// written.
    pub fn publish(&self, files: Vec<File>, old: &[String], monitor: &Monitor) -> Result<()> {
        let names = Vec::from_iter(files.iter().map(|file| file.name.clone()));
        let changed = self.write(files, monitor).and_then(|()| self.swap(old));
        // The first error is the one to report. The next command deals with whatever is left.
        let _ = if changed.is_ok() {
            self.clean_up()
        } else {
            self.take_back(&names).and_then(|()| self.undo())
        };
        changed
    }

    pub fn is_under_way(&self) -> bool {
        [&self.writing, &self.new, &self.old]
            .into_iter()
            .any(|path| disk::exists(path))
    }

    /// Finishes or undoes a change that was cut short. The folder must be locked.
    pub fn recover(&self) -> Result<Option<Recovery>> {
        if disk::exists(&self.writing) {
            self.undo().map(|()| Some(Recovery::Undone))
        } else if self.is_under_way() {
            self.bring_in(&self.new)
                .and_then(|()| self.clean_up())
                .map(|()| Some(Recovery::Finished))
        } else {
            Ok(None)
        }
    }

    fn write(&self, files: Vec<File>, monitor: &Monitor) -> Result<()> {
        disk::make_folder(&self.writing)?;
        for File { name, write } in files {
            let named = self.folder.join(&name);
            let file = disk::change("write", &named, || {
                std::fs::File::create(self.writing.join(&name))
            })?;
            let mut out = BufWriter::with_capacity(1 << 16, Cancellable(&file, monitor));
            let written = disk::change("write", &named, || {
                write(&mut out).and_then(|()| out.flush())
            });
            monitor.check().and(written)?;
            self.durability.sync(&file, &named)?;
        }
        self.durability.sync_folder(&self.writing)
    }

    fn swap(&self, old: &[String]) -> Result<()> {
        disk::make_folder(&self.old)?;
        for name in run_last(old).rev() {
            let path = self.folder.join(name);
            disk::rename(&path, &self.old.join(name), &path)?;
        }
        disk::rename(&self.writing, &self.new, self.folder)?;
        self.durability.sync_folder(self.folder)?;
        self.bring_in(&self.new)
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

    fn clean_up(&self) -> Result<()> {
        [&self.new, &self.old]
            .into_iter()
            .filter(|path| disk::exists(path))
            .try_for_each(|path| disk::remove_folder(path))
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

    /// Goes back from step 2. .sim-writing/ goes last, since it says that .sim-old/ is still
    /// wanted.
    fn undo(&self) -> Result<()> {
        self.bring_in(&self.old)?;
        self.clean_up()?;
        disk::remove_folder(&self.writing)
    }
}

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
