//! Writes one file under a temporary name, and moves it into place only when it is whole.

use super::disk::{self, Durability, MadeFolders};
use crate::error::Result;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file that is being written. If it is dropped before [`Pending::commit`], nothing is left of
/// it.
pub struct Pending {
    target: Target,
    path: PathBuf,
    _folders: MadeFolders,
}

enum Target {
    /// A hidden file in the same folder.
    Partial(NamedTempFile),
    /// Standard output, a pipe or a device, which cannot be replaced.
    Stream(Box<dyn Write + Send + Sync>),
}

impl Pending {
    /// `-` is standard output. A pipe or a device is written directly.
    pub fn create(path: &Path) -> Result<Self> {
        if is_a_stream(path) {
            let stream = match standard_stream(path) {
                Some(stream) => stream,
                None => Box::new(disk::change("write", path, || File::create(path))?),
            };
            return Ok(Self {
                target: Target::Stream(stream),
                path: path.to_owned(),
                _folders: MadeFolders::default(),
            });
        }
        let folder = disk::folder_of(path);
        let folders = MadeFolders::make(folder)?;
        // `tempfile_in` would make a file that only its owner can read.
        let partial = disk::change("write", path, || {
            tempfile::Builder::new()
                .prefix(".sim-partial-")
                .make_in(folder, |name| File::create_new(name))
        })?;
        Ok(Self {
            target: Target::Partial(partial),
            path: path.to_owned(),
            _folders: folders,
        })
    }

    /// Appends to the file.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let target: &mut dyn Write = match &mut self.target {
            Target::Partial(partial) => partial.as_file_mut(),
            Target::Stream(stream) => stream,
        };
        let mut out = BufWriter::new(target);
        disk::change("write", &self.path, || {
            write(&mut out)?;
            out.flush()
        })
    }

    /// The hidden file that is being written. A stream has none.
    pub fn partial_path(&self) -> Option<&Path> {
        match &self.target {
            Target::Partial(partial) => Some(partial.path()),
            Target::Stream(_) => None,
        }
    }

    /// Moves the file into its place.
    pub fn commit(self, durability: Durability) -> Result<()> {
        let Target::Partial(partial) = self.target else {
            return Ok(());
        };
        durability.sync(partial.as_file(), &self.path)?;
        disk::change("replace", &self.path, || Ok(partial.persist(&self.path)?))?;
        durability.sync_folder(disk::folder_of(&self.path))
    }
}

/// Whether the path is written to and never replaced: a pipe, a device, or this process's own
/// output.
pub fn is_a_stream(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_a_device = cfg!(windows) && disk::names_a_device_on_windows(&name);
    is_a_device
        || standard_stream(path).is_some()
        || path.metadata().is_ok_and(|target| !target.is_file())
}

/// Standard output or standard error, if the path is a name for it. When the shell has sent it to
/// a file, opening that file afresh would lose whatever else is printed there.
fn standard_stream(path: &Path) -> Option<Box<dyn Write + Send + Sync>> {
    if is_standard_output(path) {
        Some(Box::new(io::stdout()))
    } else if matches!(path.to_str(), Some("/dev/stderr" | "/dev/fd/2")) {
        Some(Box::new(io::stderr()))
    } else {
        None
    }
}

/// Whether the path is `-`, or another name for standard output.
pub fn is_standard_output(path: &Path) -> bool {
    matches!(path.to_str(), Some("-" | "/dev/stdout" | "/dev/fd/1"))
}
