//! Decides which files in a folder sim wrote, and which of those must be kept.

use super::aside::Reason;
use super::record::{Origin, RECORD, Record, has_checksum};
use super::stored_run::{UNFINISHED, is_checkpoint, read_run};
use super::{disk, unrecorded};
use crate::error::{ErrorKind, Result};
use std::path::Path;

/// The files in a folder that sim wrote: the report, the hidden [`Record`] that lists the report's
/// files with their checksums, and any checkpoint, which is the saved counts of an unfinished run.
pub struct OwnFiles<'a> {
    folder: &'a Path,
    record: Option<Record>,
    pub names: Vec<String>,
}

impl<'a> OwnFiles<'a> {
    pub fn of(folder: &'a Path) -> Self {
        let record = Record::read(folder);
        let of_report: Vec<&str> = match &record {
            Some(record) => record.checksums.keys().map(String::as_str).collect(),
            None => unrecorded::report_names(folder),
        };
        let mut names = disk::names(folder).unwrap_or_default();
        names.retain(|name| {
            let path = folder.join(name);
            let is_listed = name == RECORD || of_report.contains(&name.as_str());
            (is_listed || is_checkpoint(&path)) && path.is_file() && !path.is_symlink()
        });
        Self {
            folder,
            record,
            names,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// The report's own files, without the hidden record or a checkpoint beside them.
    pub fn of_report(&self) -> impl Iterator<Item = &String> {
        self.names
            .iter()
            .filter(|name| *name != RECORD && *name != UNFINISHED)
    }

    /// The reason to move this file aside before the result `new` is written, or `None` if the file
    /// may simply be replaced.
    pub fn reason_to_keep(&self, name: &str, new: &Origin) -> Option<Reason> {
        let path = self.folder.join(name);
        // A checkpoint changes too often to be recorded, and has a checksum of its own.
        if is_checkpoint(&path) {
            return match read_run(&path) {
                // The saved run took long to play, and the new result has fewer games.
                Ok(run) if Origin::of_run(&run).is_too_costly_to_lose_for(new) => {
                    Some(Reason::Costly)
                }
                Ok(_) => None,
                // The checksum fails or the file cannot be read, so it is not as sim left it.
                Err(_) => Some(Reason::Edited),
            };
        }
        let Some(record) = &self.record else {
            return Some(Reason::Unrecorded);
        };
        if record.origin.is_too_costly_to_lose_for(new) {
            Some(Reason::Costly)
        } else if name == RECORD || has_checksum(&path, record.checksums.get(name)) {
            None
        } else {
            Some(Reason::Edited)
        }
    }

    /// Whether something that sim did not write has this name. An empty file does not count, since
    /// replacing it loses nothing.
    pub fn is_someone_elses(&self, name: &str) -> bool {
        let found = self.folder.join(name).symlink_metadata();
        let has_contents = found.is_ok_and(|found| found.len() > 0 || !found.is_file());
        has_contents && !self.has(name)
    }

    /// Refuses if a file of this name would take the place of something that it should not.
    pub fn may_write(&self, name: &str, force: bool) -> Result<()> {
        const NOT_OURS: &str = "this is not a report of sim's, and would be replaced by one";
        let path = self.folder.join(name);
        let (cause, remedy) = if path.is_dir() && !path.is_symlink() {
            (NOT_OURS, "move that folder, or choose another `out`")
        } else if force {
            return Ok(());
        } else if disk::is_read_only(&path) {
            (
                "this file is read-only, and would be replaced",
                "choose another `out`, or replace it with `force`",
            )
        } else if self.is_someone_elses(name) {
            (
                NOT_OURS,
                "move it, choose another `out`, or replace it with `force`",
            )
        } else {
            return Ok(());
        };
        Err(ErrorKind::Occupied.because(cause, remedy).within(path))
    }
}
