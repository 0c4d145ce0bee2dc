//! One file, written beside its place and moved there only when it is whole.

use super::disk::{self, Durability};
use super::lock;
use crate::error::{Error, Result};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

const PARTIAL: &str = ".sim-partial";

pub struct Pending {
    out: BufWriter<File>,
    path: PathBuf,
    /// Locked while it is open, which tells it from one that a kill left.
    partial: Option<PathBuf>,
}

impl Pending {
    /// A pipe or a device is written directly, since it cannot be replaced. A link is followed.
    pub fn create(path: &Path) -> Result<Self> {
        if path.metadata().is_ok_and(|target| !target.is_file()) {
            let out = BufWriter::new(disk::change("write", path, || File::create(path))?);
            return Ok(Self {
                out,
                path: path.to_owned(),
                partial: None,
            });
        }
        let path = if path.is_symlink() {
            path.canonicalize().map_err(Error::writing("write", path))?
        } else {
            path.into()
        };
        clear_abandoned(disk::folder_of(&path));
        let partial =
            |attempt| path.with_file_name(format!(".{}-{attempt}{PARTIAL}", std::process::id()));
        // A process on another machine can have the same number.
        for partial in (0u32..).map(partial) {
            if let Some(file) = disk::change("write", &path, || lock::try_lock(&partial))? {
                let pending = Self {
                    out: BufWriter::with_capacity(1 << 16, file),
                    path,
                    partial: Some(partial),
                };
                return disk::change("write", &pending.path, || pending.out.get_ref().set_len(0))
                    .map(|()| pending);
            }
        }
        unreachable!("only so many files can be locked")
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        disk::change("write", &self.path, || {
            write(&mut self.out).and_then(|()| self.out.flush())
        })
    }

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
        // There is already an error to report, and the next command clears what is left.
        let _ = self
            .partial
            .as_ref()
            .map(|partial| disk::change("remove", partial, || fs::remove_file(partial)));
    }
}

/// Removes the partial files that killed processes left in a folder.
pub fn clear_abandoned(folder: &Path) {
    let names = disk::names(folder).unwrap_or_default();
    let partial = names
        .iter()
        .filter(|name| name.starts_with('.') && name.ends_with(PARTIAL));
    for name in partial {
        lock::remove_if_abandoned(&folder.join(name));
    }
}
