//! A limit on the solver's work, counted in multiplications so that it is the same on every
//! machine.

use crate::error::{Error, ErrorKind, Result};
use crate::monitor::Monitor;

#[derive(Clone, Copy, Debug)]
pub struct Budget<'m> {
    pub left: u64,
    pub monitor: &'m Monitor,
}

impl<'m> Budget<'m> {
    /// Several minutes, or half of one in a browser: for when an exact answer is what was asked
    /// for.
    pub const AMPLE: u64 = if IS_IN_A_BROWSER {
        20_000_000_000
    } else {
        300_000_000_000
    };
    /// A second or two: for when the solver is only advising.
    pub const MODEST: u64 = 2_000_000_000;

    pub fn new(work: u64, monitor: &'m Monitor) -> Self {
        Self {
            left: work,
            monitor,
        }
    }

    pub fn ample(monitor: &'m Monitor) -> Self {
        Self::new(Self::AMPLE, monitor)
    }

    pub fn modest(monitor: &'m Monitor) -> Self {
        Self::new(Self::MODEST, monitor)
    }

    /// Refuses work that there will be no budget for, before it is begun. It spends nothing.
    pub fn ensure_available(&self, factors: &[usize]) -> Result<()> {
        let work = factors.iter().fold(1u64, |product, &factor| {
            product.saturating_mul(factor as u64)
        });
        if work <= self.left {
            self.monitor.check()
        } else {
            Err(too_much_work())
        }
    }

    /// The most numbers to keep in one table. Advice is not worth much memory.
    pub fn most_entries(&self) -> usize {
        if self.left > Self::MODEST {
            MAX_ENTRIES
        } else {
            MAX_ENTRIES / 5
        }
    }

    /// Takes work from the budget, and looks at the monitor about once in a million multiplications.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        let before = self.left;
        self.left = before.checked_sub(work as u64).ok_or_else(too_much_work)?;
        if before >> 20 == self.left >> 20 {
            Ok(())
        } else {
            self.monitor.check()
        }
    }
}

/// The most numbers that the solver keeps in one table, which holds its memory to about a gigabyte.
/// A browser gets a quarter of that.
pub const MAX_ENTRIES: usize = if IS_IN_A_BROWSER {
    10_000_000
} else {
    40_000_000
};

const IS_IN_A_BROWSER: bool = cfg!(target_family = "wasm");

pub fn too_much_work() -> Error {
    let cause = "solving this game exactly would take too long";
    ErrorKind::TooLarge.because(cause, "simulate it with `Simulation`, or set `max_turns`")
}

pub fn too_much_memory() -> Error {
    let cause = "solving this game exactly would take too much memory";
    ErrorKind::TooLarge.because(
        cause,
        "simulate it with `Simulation`, or use a smaller board or smaller dice",
    )
}

/// Refuses a figure that has overflowed.
pub fn finite(figure: f64) -> Result<f64> {
    if figure.is_finite() {
        return Ok(figure);
    }
    let cause = "games on this board take over 10^300 turns, which is beyond the solver's numbers";
    Err(ErrorKind::TooLarge.because(cause, "remove some snakes, or set `max_turns`"))
}
