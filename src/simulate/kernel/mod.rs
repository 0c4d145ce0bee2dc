//! The hot loops: 512 games in flight, a byte of each to a lane.
//!
//! There is one algorithm, written over [`vector::Vector`], and a small file for each processor. The lanes and the
//! order of their rolls do not depend on the register's width, so every kernel gives the same counts.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cells;
mod counting;
mod lanes;
mod moves;
#[cfg(target_arch = "aarch64")]
mod neon;
mod rolls;
mod scalar;
mod tables;
mod vector;

pub(super) use tables::Tables;

use super::stream::Batch;
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::game::{Game, Named, named_enum};
use lanes::LaneCounts;

/// Games in flight. Part of the random stream's definition.
pub(super) const LANES: usize = 512;
/// Steps between restarts of the lanes whose games have ended. Part of the random stream's definition.
pub(super) const ROUND: usize = 4;

pub(super) type PortableRoller<'t> = rolls::Roller<'t, scalar::Scalar>;

/// Bytes that start on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned<const N: usize>(pub [u8; N]);

named_enum! {
    /// The instructions that play the games. All give the same counts.
    Kernel {
        /// Ordinary 64-bit arithmetic, on any processor.
        Scalar = "scalar",
        /// NEON, on 64-bit Arm.
        Neon = "neon",
        /// AVX2, on x86-64.
        Avx2 = "avx2",
        /// AVX-512 with VBMI2, on x86-64.
        Avx512 = "avx512",
    }
}

impl Kernel {
    /// The kernels that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        Self::ALL.iter().copied().filter(|kernel| kernel.entry().is_some()).collect()
    }

    pub(crate) fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Scalar)
    }

    /// The kernel's entry point, if the processor has every feature that it is compiled for.
    fn entry(self) -> Option<Entry> {
        match self {
            Self::Scalar => Some(lanes::play::<scalar::Scalar>),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::entry(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::entry(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => neon::entry(),
            _ => None,
        }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        self.entry().map(|_| self).ok_or_else(|| self.missing())
    }

    fn missing(self) -> Error {
        let remedy = format!("use --kernel auto, or one of: {}", crate::text::join(Self::available(), ", "));
        Error::refused(format!("this processor cannot run the {self} kernel"), remedy)
    }

    pub(super) fn play(self, game: &Game, tables: &Tables, batch: Batch) -> Result<Tally> {
        let counts = self.entry().ok_or_else(|| self.missing())?(tables, batch)?;

        let mut tally = Tally { stuck: counts.stuck, capped: counts.capped, rolls: counts.rolls, ..Tally::new(game) };
        let seats = game.seats() as u64;
        for (length, games) in counts.lengths.iter() {
            let seat = ((length - 1) % seats) as usize;
            tally.add_wins(seat, length.div_ceil(seats), length, games);
            tally.add_places([seat], games);
        }
        let mut landings = vec![0; game.table().entries().len()];
        for (reach, count) in counts.landings {
            landings[tables::entry(game, reach.into())] += count;
        }
        tally.hits = game.table().hits(&landings).into_iter().map(|hits: u64| hits.into()).collect();
        Ok(tally)
    }
}

type Entry = fn(&Tables, Batch) -> Result<LaneCounts>;

/// The positions of the bits that are set, lowest first.
#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
