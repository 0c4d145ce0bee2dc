//! Every change to a disk goes through here, so that the tests can make each fail in turn.

use crate::error::{Error, Result};
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Whether what is written must outlast a power cut. Making sure of that takes longer than a short
/// run does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Durability {
    /// The system writes the data out when it likes.
    Quick,
    /// The data is flushed to the disk.
    Synced,
}

/// Makes one change to the disk. If it fails, the error says "cannot `action` `named`".
pub fn change<T>(
    action: &'static str,
    named: &Path,
    change: impl FnOnce() -> io::Result<T>,
) -> Result<T> {
    #[cfg(test)]
    super::faults::strike().map_err(Error::writing(action, named))?;
    change().map_err(Error::writing(action, named))
}

pub fn make_folder(path: &Path) -> Result<()> {
    change("make the folder", path, || fs::create_dir_all(path))
}

/// Removes one of sim's own folders, with all that is in it, if it is there.
pub fn remove_folder(path: &Path) -> Result<()> {
    if !exists(path) {
        return Ok(());
    }
    change("remove", path, || fs::remove_dir_all(path))
}

pub fn rename(from: &Path, to: &Path, named: &Path) -> Result<()> {
    change("replace", named, || fs::rename(from, to))
}

impl Durability {
    pub(super) fn sync(self, file: &File, named: &Path) -> Result<()> {
        if self == Self::Quick {
            return Ok(());
        }
        change("write", named, || unless_unsupported(file.sync_all()))
    }

    /// Makes the renames in a folder last. Windows has no way to ask for that.
    pub(super) fn sync_folder(self, path: &Path) -> Result<()> {
        if self == Self::Quick || cfg!(not(unix)) {
            return Ok(());
        }
        change("write to the folder", path, || {
            unless_unsupported(File::open(path)?.sync_all())
        })
    }
}

/// Ignores the error of a file system that cannot sync, such as SMB on macOS. The bytes are still
/// written.
pub fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    let Err(error) = &synced else { return synced };
    // On macOS, ENOTSUP is not the EOPNOTSUPP that Rust calls `Unsupported`.
    #[cfg(unix)]
    if matches!(
        rustix::io::Errno::from_io_error(error),
        Some(rustix::io::Errno::NOTSUP | rustix::io::Errno::NOTTY)
    ) {
        return Ok(());
    }
    match error.kind() {
        io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported => Ok(()),
        _ => synced,
    }
}

/// The folders that were made for a path, which go again if nothing is written in them.
#[derive(Default)]
pub struct MadeFolders(Vec<PathBuf>);

impl MadeFolders {
    pub fn make(path: &Path) -> Result<Self> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let made = Self(
            path.ancestors()
                .take_while(is_missing)
                .map(Path::to_owned)
                .collect(),
        );
        make_folder(path)?;
        Ok(made)
    }
}

impl Drop for MadeFolders {
    fn drop(&mut self) {
        // This fails at the first that is not empty.
        let _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}

pub fn is_read_only(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.permissions().readonly())
}

/// Whether Windows takes this name for a device, in any folder and with any extension.
pub fn names_a_device_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_uppercase();
    let is_a_port = matches!(
        stem.as_bytes(),
        [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    );
    is_a_port || ["NUL", "CON", "AUX", "PRN"].contains(&stem.as_str())
}

/// Whether anything is there, even a link that leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether both paths lead to one file or folder that exists. The first may be `-`, for standard
/// input.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let one = if one.as_os_str() == "-" {
        Handle::stdin().ok()
    } else {
        handle(one)
    };
    one.is_some() && one == handle(other)
}

fn handle(path: &Path) -> Option<Handle> {
    // Opening a pipe would wait for its other end.
    if !path.is_file() && !path.is_dir() {
        return None;
    }
    Handle::from_path(path).ok()
}

/// Where a link leads, or else the path itself.
pub fn follow_link(path: &Path) -> Result<PathBuf> {
    if !path.is_symlink() {
        return Ok(path.to_owned());
    }
    path.canonicalize().map_err(Error::writing("write", path))
}

/// The names in a folder, in order.
pub fn names(folder: &Path) -> io::Result<Vec<String>> {
    let entries: Vec<fs::DirEntry> = fs::read_dir(folder)?.collect::<io::Result<_>>()?;
    let mut names: Vec<_> = entries
        .iter()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.sort();
    Ok(names)
}

/// The first 512 bytes of a file, or nothing if it cannot be read.
pub fn beginning(path: &Path) -> String {
    const BYTES: usize = 512;
    let mut bytes = Vec::with_capacity(BYTES);
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(BYTES as u64).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
