//! Holds the hot loops: many games in flight, with a byte of each in a lane of the processor's
//! vector registers.
//! ```text
//!            lane 0   1   2   3  ...  511
//! token to roll  97  12   0  64       100   its distance from the last square: lane 2 has won
//! next token     88  40  31  64       100   a row for each seat, as a queue
//! roll            3   0   5   6         1   0 is a wait, which keeps the dice exactly fair
//!
//! until every game of the batch is over:
//!     draw a block of four rolls for every lane                    rolls.rs
//!     for each of those steps, in every lane at once:              queue_block.rs
//!         landing = min(token - roll, token)                       moves.rs
//!         token = jump_table[landing], and note the hit            jumps/
//!         where the turn is over, count it and move the queue up
//!     where a game is over, count it and begin the next            queue_batch.rs
//!     now and then, add up the hits that were noted                counting.rs
//! ```
//!
//! # One byte
//!
//! A token on square 84 of the classic board is 16 from the end, so its byte is 16.
//!
//! - It rolls 3. `16 - 3 = 13` is square 87, where a snake leads to 24, so the byte becomes 76.
//! - Had it been on 97, a byte of 3, and rolled 5, `3 - 5` would wrap round to 254. The `min` keeps
//!   the 3, so the rule of the exact roll costs one instruction and no branch.
//! - A wait of 0 changes no byte, and no roll changes a byte of 0. So a lane that has won can go on
//!   stepping until the end of the block.
//!
//! # Where the code departs from that
//!
//! - **There is no `jump_table[landing]` instruction** but on AVX-512. Elsewhere a look-up reaches
//!   16 bytes, so the jumps go in two small hash tables: see `jumps/plan.rs`.
//! - **A hit is not added to a counter,** which would take a loop over the lanes. It is stored as a
//!   bit, and the bits are added up a register at a time.
//! - **Turns are counted in a byte,** and carried out of it before it can wrap.
//! - **House rules are compile-time switches,** in `features.rs`. The loop is compiled for the sets
//!   of them in `variants.rs`, so that a game pays only for the rules that it has.
//! - **A jump with a chance needs a second draw,** of luck, and a turn to miss needs a second byte
//!   for each token. The squares that have either are looked up as jumps are. That makes a long
//!   step, so all but AVX-512 take it in two halves.
//! - **With many seats the queue is too long to move,** and `seat_by_seat.rs` takes its place.
//!
//! No step has a branch that depends on a game. All this is written once, over [`vector::Vector`],
//! with a small file for each processor. The lanes and the order of their rolls do not depend on
//! the width of a register, so every kernel gives the same counts.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cells;
mod counting;
mod features;
mod jumps;
mod lane_game;
mod moves;
#[cfg(target_arch = "aarch64")]
mod neon;
mod places;
mod queue_batch;
mod queue_block;
mod queues;
mod rolls;
mod scalar;
mod schedule;
mod seat_by_seat;
#[cfg(target_feature = "simd128")]
mod simd128;
mod sizes;
mod variants;
mod vector;

pub(super) use lane_game::LaneGame;
pub(super) use rolls::{BlockOfBytes, Draws, Source};
pub(crate) use schedule::Schedule;
pub(super) use sizes::{Aligned, BLOCK_BYTES, LANES, ROW};

use super::batch::Batch;
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::named::{Named, named_enum};
use schedule::Entry;

pub(super) type PortableRoller<'t> = rolls::Roller<'t, scalar::Scalar>;

named_enum! {
    /// The instructions that play the games. All give the same counts.
    Kernel {
        /// Only what every processor of its kind has.
        Scalar = "scalar",
        /// NEON, on 64-bit Arm.
        Neon = "neon",
        /// AVX2, on x86-64.
        Avx2 = "avx2",
        /// AVX-512 with VBMI2, on x86-64.
        Avx512 = "avx512",
        /// WebAssembly's vectors, in a module that is built with them.
        Simd128 = "simd128",
    }
}

impl Kernel {
    /// The kernels that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        Self::ALL
            .iter()
            .copied()
            .filter(|kernel| kernel.entry().is_some())
            .collect()
    }

    /// The fastest of those.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Scalar)
    }

    /// The kernel's entry point, if the processor has every feature that it is compiled for.
    fn entry(self) -> Option<Entry> {
        match self {
            Self::Scalar => Some(Entry::of::<scalar::Scalar>()),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::entry(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::entry(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => neon::entry(),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => simd128::entry(),
            _ => None,
        }
    }

    /// Refuses a kernel that this processor cannot run.
    pub fn checked(self) -> Result<Self> {
        self.entry().map(|_| self).ok_or_else(|| self.missing())
    }

    fn missing(self) -> Error {
        let remedy = format!(
            "leave out `kernel`, or choose one of: {}",
            crate::text::join(Self::available(), ", ")
        );
        Error::refused(
            format!("this processor cannot run the {self} kernel"),
            remedy,
        )
    }

    /// Runs `work`, which must be marked `#[inline(always)]`, so that the compiler may vectorise its
    /// loops with this kernel's instructions. Only on x86-64 does it need telling.
    #[inline(always)]
    pub(crate) fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self != Self::Scalar {
            return avx2::if_available(work);
        }
        work()
    }

    pub(super) fn play(self, schedule: Schedule, game: &LaneGame, batch: Batch) -> Result<Tally> {
        let entry = self.entry().ok_or_else(|| self.missing())?;
        (entry.play)(schedule, game, batch)
    }

    /// Fills a block with random bytes, which are the same on every kernel.
    pub(super) fn fill(self, source: &mut Source, bytes: &mut BlockOfBytes) {
        let entry = self.entry().unwrap_or(Entry::of::<scalar::Scalar>());
        (entry.fill)(source, bytes);
    }
}
