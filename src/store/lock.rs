//! Locks that hold between machines. NFS and Lustre pass a lock on to the server only for a file
//! that is open for writing; one on a folder stays on the node that took it.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// Makes the file if need be, and locks it until it is closed. `None` if another process has it.
pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
    loop {
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            // Its last holder removed it after it was opened here, so a third process could make
            // another.
            Ok(()) if !is_still_at(&file, path) => {}
            // Any other failure is a file system without locks, which is no reason to refuse.
            _ => return Ok(Some(file)),
        }
    }
}

#[cfg(unix)]
fn is_still_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity =
        |found: io::Result<std::fs::Metadata>| found.ok().map(|found| (found.dev(), found.ino()));
    identity(file.metadata()) == identity(path.metadata())
}

#[cfg(not(unix))]
fn is_still_at(_: &File, path: &Path) -> bool {
    path.exists()
}
