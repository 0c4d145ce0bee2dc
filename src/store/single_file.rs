//! Writes a file that the user names, such as a drawing. It replaces only what sim wrote, unless it
//! is forced to.

use super::aside::{self, MovedAside, Reason};
use super::disk::{self, Durability};
use super::pending::{Pending, is_a_stream};
use super::record::{Origin, checksum};
use super::unrecorded;
use crate::error::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The hidden log of a folder, with a line for each single file that was written there. Lines are
/// only added, so several commands can write at once.
const LOG: &str = ".sim-files";

/// What a single file holds. It replaces only one that held the same.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Contents {
    /// A row for each game.
    PerGame,
    /// A board to print.
    Drawing,
    /// A designed board.
    Design,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    contents: Contents,
    checksum: String,
    origin: Origin,
}

/// A file that the user names. Nothing is left of it unless it is committed.
pub struct SingleFile {
    /// Where it goes, with a link followed.
    pub path: PathBuf,
    contents: Contents,
    force: bool,
    is_input: bool,
    pending: Option<Pending>,
}

impl SingleFile {
    /// Checks, before any long work, that it may and can be written. `input` is the file that the
    /// command reads. For either, `-` is the standard stream.
    pub fn check(path: &Path, contents: Contents, input: &Path, force: bool) -> Result<Self> {
        let mut file = Self {
            path: path.to_owned(),
            contents,
            force,
            is_input: false,
            pending: None,
        };
        // A pipe is not tried, since closing it again would end its reader's input.
        if is_a_stream(path) && !path.is_dir() {
            return Ok(file);
        }
        file.path = disk::follow_link(path)?;
        file.is_input = disk::is_same_file(input, path);
        file.entry_to_replace()?;
        Pending::create(&file.path)?;
        Ok(file)
    }

    /// Appends to the file.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let pending = match &mut self.pending {
            Some(pending) => pending,
            None => self.pending.insert(Pending::create(&self.path)?),
        };
        pending.write(write)
    }

    /// Moves the file into its place, and adds it to the folder's log.
    pub fn commit(mut self, origin: &Origin, durability: Durability) -> Result<Option<MovedAside>> {
        let Some(pending) = self.pending.take() else {
            return Ok(None);
        };
        let Some(partial) = pending.partial_path() else {
            return Ok(None);
        };
        let new = Entry {
            name: self.name(),
            contents: self.contents,
            checksum: checksum(partial).map_err(Error::writing("write", &self.path))?,
            origin: origin.clone(),
        };
        let reason = self.reason_to_keep(&new)?;
        let moved = reason.map(|reason| self.move_aside(reason)).transpose()?;
        // If the log cannot be written, the file will later be taken for someone else's, which
        // loses nothing.
        let _ = self.log(&new);
        pending.commit(durability)?;
        Ok(moved)
    }

    fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into()
    }

    fn is_taken(&self) -> bool {
        let found = self.path.metadata();
        found.is_ok_and(|file| file.is_file() && file.len() > 0)
    }

    fn looks_like_ours(&self) -> bool {
        if self.contents == Contents::PerGame {
            unrecorded::is_rows_of_games(&self.path)
        } else {
            unrecorded::is_drawing_or_design(&self.path)
        }
    }

    /// The record of the file that is there, if it is unedited. Refuses one that is not sim's.
    fn entry_to_replace(&self) -> Result<Option<Entry>> {
        let refuse = |cause: &str| {
            let cause = format!("{} {cause}", self.path.display());
            Err(ErrorKind::Occupied.because(cause, "name another file, or replace it with `force`"))
        };
        if disk::is_read_only(&self.path) && !self.force {
            return refuse("is read-only");
        }
        if !self.is_taken() {
            return Ok(None);
        }
        let found = checksum(&self.path).unwrap_or_default();
        let entry = self
            .read_log()
            .lines()
            .filter_map(|line| serde_json::from_str::<Entry>(line).ok())
            .find(|entry| entry.name == self.name() && entry.checksum == found);
        let is_ours = match &entry {
            Some(entry) => entry.contents == self.contents,
            None => self.looks_like_ours(),
        };
        if !is_ours && !self.force {
            return refuse("is there already, and is not as this command wrote it");
        }
        Ok(entry)
    }

    fn reason_to_keep(&self, new: &Entry) -> Result<Option<Reason>> {
        // The file may have been edited since it was checked.
        match self.entry_to_replace()? {
            Some(old) if old.checksum == new.checksum => return Ok(None),
            Some(old) if old.contents == Contents::Design => return Ok(Some(Reason::OtherDesign)),
            Some(old) if old.origin.is_too_costly_to_lose_for(&new.origin) => {
                return Ok(Some(Reason::Costly));
            }
            None if self.looks_like_ours() => return Ok(Some(Reason::Unrecorded)),
            _ => {}
        }
        if self.is_input {
            return Ok(Some(Reason::Input));
        }
        Ok(None)
    }

    /// designed.toml becomes designed.moved-aside-1.toml.
    fn move_aside(&self, reason: Reason) -> Result<MovedAside> {
        let name = self.name();
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let to = aside::free_path(disk::folder_of(&self.path), &format!("{stem}."), extension);
        disk::rename(&self.path, &to, &self.path)?;
        let files = vec![(name, reason)];
        Ok(MovedAside { to, files })
    }

    fn read_log(&self) -> String {
        fs::read_to_string(self.path.with_file_name(LOG)).unwrap_or_default()
    }

    fn log(&self, entry: &Entry) -> io::Result<()> {
        let line = serde_json::to_string(entry)? + "\n";
        if self.read_log().contains(&line) {
            return Ok(());
        }
        let path = self.path.with_file_name(LOG);
        let mut log = fs::File::options().append(true).create(true).open(path)?;
        log.write_all(line.as_bytes())
    }
}
