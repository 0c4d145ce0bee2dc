//! A file that the user names, such as a drawing. It replaces only what sim wrote, unless it is
//! forced to.

use super::disk;
use super::disk::Durability;
use super::pending::{Pending, is_a_stream};
use crate::error::{ErrorKind, Result};
use crate::report::ledger::fnv1a;
use crate::report::per_game;
use std::path::Path;

/// Nothing that sim draws or designs is larger.
const MOST_BYTES: u64 = 64 << 20;

/// What a single file holds, which decides how an earlier one is known for sim's.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Contents {
    /// A row for each game.
    PerGame,
    /// A board to print.
    Drawing,
    /// A designed board.
    Design,
}

impl Contents {
    /// The bytes with a note near their end, by which they are later known to be unedited. With it
    /// comes how many of their own bytes follow it.
    fn stamp(self, bytes: &[u8]) -> (Vec<u8>, usize) {
        let words = format!(
            "Checksum {:016x}. Once this file is edited, sim does not replace it.",
            fnv1a(bytes.iter().copied())
        );
        match bytes {
            _ if self != Self::Drawing => (format!("# {words}\n").into(), 0),
            // A comment before the last line, `%%EOF`; and a comment before the last chunk.
            [b'%', b'P', b'D', b'F', ..] => (format!("% {words}\n").into(), 5),
            #[cfg(feature = "pdf")]
            [0x89, b'P', b'N', b'G', ..] => (
                crate::report::export::png_chunk(b"tEXt", format!("Comment\0{words}").as_bytes()),
                12,
            ),
            _ => (format!("<!-- {words} -->\n").into(), 0),
        }
    }

    fn stamped(self, bytes: &[u8]) -> Vec<u8> {
        let (stamp, after) = self.stamp(bytes);
        let (before, after) = bytes.split_at(bytes.len().saturating_sub(after));
        [before, &stamp, after].concat()
    }

    fn is_in(self, path: &Path) -> bool {
        if self == Self::PerGame {
            let beginning = disk::beginning(path);
            let beginning = beginning.trim_start_matches('\u{feff}');
            return beginning.starts_with(per_game::PER_GAME_HEADER)
                || beginning.starts_with(per_game::PER_RACE_HEADER);
        }
        let is_small = path.metadata().is_ok_and(|file| file.len() <= MOST_BYTES);
        let Some(bytes) = is_small.then(|| std::fs::read(path).ok()).flatten() else {
            return false;
        };
        // Every stamp of one kind of file has the same length.
        let (stamp, after) = self.stamp(&bytes);
        let without = |at: usize| [&bytes[..at], &bytes[at + stamp.len()..]].concat();
        bytes
            .len()
            .checked_sub(stamp.len() + after)
            .is_some_and(|at| self.stamped(&without(at)) == bytes)
    }
}

/// Whether both paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// A file that the user names, and that may be written.
pub struct SingleFile<'a> {
    /// Where it goes.
    pub path: &'a Path,
    contents: Contents,
    force: bool,
}

impl<'a> SingleFile<'a> {
    /// Checks, before any long work, that it may and can be written.
    pub fn check(path: &'a Path, contents: Contents, force: bool) -> Result<Self> {
        let file = Self {
            path,
            contents,
            force,
        };
        file.may_replace()?;

        // Opening a pipe would be felt at its other end.
        if !is_a_stream(path) || path.is_dir() {
            Pending::create(path)?;
        }
        Ok(file)
    }

    /// Replaces it in one step, with a checksum by which it is later known to be unedited.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // It may have been edited since it was checked.
        self.may_replace()?;
        let mut file = Pending::create(self.path)?;
        file.write(|out| out.write_all(&self.contents.stamped(bytes)))?;
        file.commit(Durability::Synced)
    }

    fn may_replace(&self) -> Result<()> {
        if self.force || is_a_stream(self.path) {
            return Ok(());
        }
        if disk::is_read_only(self.path) {
            let cause = format!("{} is read-only", self.path.display());
            return Err(
                ErrorKind::Occupied.because(cause, "name another file, or replace it with `force`")
            );
        }
        let is_taken = self
            .path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() > 0);
        if is_taken && !self.contents.is_in(self.path) {
            let cause = format!(
                "{} is there already, and is not as this command wrote it",
                self.path.display()
            );
            return Err(
                ErrorKind::Occupied.because(cause, "name another file, or replace it with `force`")
            );
        }
        Ok(())
    }
}
