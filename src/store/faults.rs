//! Makes a chosen change to the disk fail, for the tests.

use std::cell::Cell;
use std::io;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// That change fails, and later ones work.
    Fails,
    /// Neither it nor any later one happens, as if the process had been killed.
    StopsDead,
}

thread_local! {
    /// The fault, and how many changes are to work before it. That is negative once it has struck.
    static PLANNED: Cell<Option<(Fault, i64)>> = const { Cell::new(None) };
}

/// Runs `work` with a fault after the given number of changes. Also returns whether it got that
/// far.
pub fn with_fault<T>(fault: Fault, after: i64, work: impl FnOnce() -> T) -> (T, bool) {
    PLANNED.set(Some((fault, after)));
    let result = work();
    (result, PLANNED.take().is_some_and(|(_, to_go)| to_go < 0))
}

pub fn strike() -> io::Result<()> {
    let Some((fault, to_go)) = PLANNED.get() else {
        return Ok(());
    };
    PLANNED.set(Some((fault, to_go - 1)));
    if to_go == 0 || (to_go < 0 && fault == Fault::StopsDead) {
        Err(io::Error::other("a planned fault"))
    } else {
        Ok(())
    }
}
