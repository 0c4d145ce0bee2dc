//! One file, written beside its place and moved there only when it is whole.

use super::disk::{self, Durability, MadeFolders};
use super::lock;
use crate::error::{Error, Result};
use crate::report::ledger::fnv1a;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const PARTIAL: &str = ".sim-partial";
/// Another machine's partial file is taken to be abandoned when it has not changed for this long.
const A_WEEK: Duration = Duration::from_secs(7 * 24 * 3600);

/// A file that is being written. If it is dropped before [`Pending::commit`], nothing is left of
/// it.
pub struct Pending {
    out: BufWriter<File>,
    path: PathBuf,
    /// Locked while it is open, which tells it from one that a kill left.
    partial: Option<PathBuf>,
    _folders: MadeFolders,
}

impl Pending {
    /// A pipe or a device is written directly, since it cannot be replaced. A link is followed.
    pub fn create(path: &Path) -> Result<Self> {
        if is_a_stream(path) {
            let file = disk::change("write", path, || {
                own_stream(path).map_or_else(|| File::create(path), Ok)
            })?;
            return Ok(Self {
                out: BufWriter::new(file),
                path: path.to_owned(),
                partial: None,
                _folders: MadeFolders::default(),
            });
        }
        let path = if path.is_symlink() {
            path.canonicalize().map_err(Error::writing("write", path))?
        } else {
            path.into()
        };
        let folders = MadeFolders::make(disk::folder_of(&path))?;
        clear_abandoned(disk::folder_of(&path));
        for attempt in 0u32.. {
            let partial = path.with_file_name(format!(
                "{}{}-{attempt}{PARTIAL}",
                own_prefix(),
                std::process::id()
            ));
            let Some(file) = disk::change("write", &path, || lock::try_lock(&partial))? else {
                continue;
            };
            let pending = Self {
                out: BufWriter::with_capacity(1 << 16, file),
                path,
                partial: Some(partial),
                _folders: folders,
            };
            disk::change("write", &pending.path, || pending.out.get_ref().set_len(0))?;
            return Ok(pending);
        }
        unreachable!("only so many files can be locked")
    }

    /// Adds to it.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        disk::change("write", &self.path, || {
            write(&mut self.out)?;
            self.out.flush()
        })
    }

    /// Moves it into its place.
    pub fn commit(mut self, durability: Durability) -> Result<()> {
        let Some(partial) = &self.partial else {
            return Ok(());
        };
        durability.sync(self.out.get_ref(), &self.path)?;
        disk::rename(partial, &self.path, &self.path)?;
        self.partial = None;
        durability.sync_folder(disk::folder_of(&self.path))
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        if let Some(partial) = &self.partial {
            // There is already an error to report, and the next command clears what is left.
            let _ = disk::change("remove", partial, || fs::remove_file(partial));
        }
    }
}

/// Whether the path is written to and never replaced: a pipe, a device, or this process's own
/// output.
pub fn is_a_stream(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_a_device = cfg!(windows) && disk::names_a_device_on_windows(&name);
    is_a_device
        || path.metadata().is_ok_and(|target| !target.is_file())
        || own_stream(path).is_some()
}

/// Standard output or standard error, if the path is the file that it goes to. Writing through it
/// keeps one position in that file.
#[cfg(unix)]
fn own_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    let streams = [
        io::stdout().as_fd().try_clone_to_owned(),
        io::stderr().as_fd().try_clone_to_owned(),
    ];
    streams
        .into_iter()
        .flatten()
        .map(File::from)
        .find(|stream| lock::is_still_at(stream, path))
}

#[cfg(not(unix))]
fn own_stream(_: &Path) -> Option<File> {
    None
}

/// How the names of this machine's partial files begin.
pub fn own_prefix() -> String {
    #[cfg(unix)]
    let host = rustix::system::uname().nodename().to_bytes().to_vec();
    #[cfg(not(unix))]
    let host = std::env::var("COMPUTERNAME")
        .unwrap_or_default()
        .into_bytes();
    format!(".{:016x}-", fnv1a(host.into_iter()))
}

/// Removes the partial files that killed processes left in a folder. Locks may not reach other
/// machines, so theirs are judged by their age.
pub fn clear_abandoned(folder: &Path) {
    for name in disk::names(folder).unwrap_or_default() {
        if !name.starts_with('.') || !name.ends_with(PARTIAL) {
            continue;
        }
        let path = folder.join(&name);
        let age = path
            .metadata()
            .and_then(|file| file.modified())
            .ok()
            .and_then(|time| time.elapsed().ok());
        if name.starts_with(&own_prefix()) || age > Some(A_WEEK) {
            lock::remove_if_abandoned(&path);
        }
    }
}
