//! Moves aside, and never deletes, what cannot cheaply be made again.

use super::disk;
use std::path::{Path, PathBuf};

const NAME: &str = "moved-aside-";

/// Why a file was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// The file's result took over a billion rolls, and what replaced it has fewer games.
    Costly,
    /// No checksum was kept of the file, as in version 0.1.0, so it may have been edited.
    Unrecorded,
    /// The file has changed since it was written.
    Edited,
    /// The command was reading the file.
    Input,
    /// The file is a different design from the one that replaced it.
    OtherDesign,
}

/// Files that were kept when something took their place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MovedAside {
    /// The folder that has them now, or the new path of a single file.
    pub to: PathBuf,
    /// The names that they had.
    pub files: Vec<(String, Reason)>,
}

/// The first of moved-aside-1, moved-aside-2 and so on that is free, with text before and after.
pub fn free_path(folder: &Path, before: &str, after: &str) -> PathBuf {
    (1u64..)
        .map(|number| folder.join(format!("{before}{NAME}{number}{after}")))
        .find(|path| !disk::exists(path))
        .expect("a folder has fewer than 2^64 files")
}

pub fn is_moved_aside(name: &str) -> bool {
    name.strip_prefix(NAME)
        .is_some_and(|number| number.parse::<u64>().is_ok())
}
