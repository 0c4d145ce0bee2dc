//! A limit on the solver's work, counted in multiplications so that it is the same on every machine.

use crate::error::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug)]
pub struct Budget(pub u64);

impl Budget {
    /// Several minutes: for when an exact answer is what was asked for.
    pub const AMPLE: Self = Self(300_000_000_000);
    /// A second or two: for when the solver is only advising.
    pub const MODEST: Self = Self(2_000_000_000);

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.0 = self.0.checked_sub(work as u64).ok_or_else(too_much_work)?;
        Ok(())
    }
}

/// The most numbers that the solver keeps in one table, which holds its memory to about a gigabyte.
pub const MAX_ENTRIES: usize = 40_000_000;

pub fn too_much_work() -> Error {
    let cause = "solving this game exactly would take too long";
    ErrorKind::TooLarge.because(cause, "play it with `Simulation`, or set `max_turns`")
}
