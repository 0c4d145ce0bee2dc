//! Holds a value for each of the general engine's lanes, and sets of those lanes.

use crate::simulate::kernel::set_bits;
use std::ops::{Deref, DerefMut, Range};
use wide::u8x16;

/// The games in flight. A seed's counts depend on it.
pub const LANES: usize = 256;

/// A loop over several rows takes this many lanes at a time, so that their values stay in registers.
pub const ABREAST: usize = 8;

/// It begins on a cache line, so that no vector straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T>([T; LANES]);

impl<T: Copy> Row<T> {
    #[inline(always)]
    pub fn of(value: T) -> Self {
        Self([value; LANES])
    }

    /// The values of a group of lanes that go abreast.
    #[inline(always)]
    pub fn group(&self, group: usize) -> [T; ABREAST] {
        self.0.as_chunks().0[group]
    }

    #[inline(always)]
    pub fn set_group(&mut self, group: usize, values: [T; ABREAST]) {
        self.0.as_chunks_mut().0[group] = values;
    }
}

impl<T> Deref for Row<T> {
    type Target = [T; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Row<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// The groups that hold the first `lanes` lanes.
#[inline(always)]
pub fn groups(lanes: usize) -> Range<usize> {
    0..lanes.min(LANES).div_ceil(ABREAST)
}

/// Gives an `if` for a value that may replace one in a row. The compiler would make a masked store
/// of a plain `if`, which is very slow on AMD's processors, so this hides that nothing may change.
#[inline(always)]
pub fn chooser() -> impl Fn(bool, u32, u32) -> u32 {
    let zero = std::hint::black_box(0);
    move |is_so, yes, no| (if is_so { yes } else { no }) | zero
}

/// A bit for each lane.
#[derive(Clone, Copy, Default)]
pub struct LaneSet([u64; LANES / 64]);

impl LaneSet {
    /// The lanes whose bytes have their top bits set.
    #[inline(always)]
    pub fn of_top_bits(bytes: &Row<u8>) -> Self {
        let mut set = Self::default();
        for (index, &sixteen) in bytes.as_chunks().0.iter().enumerate() {
            set.0[index / 4] |= u64::from(u8x16::new(sixteen).to_bitmask()) << (index % 4 * 16);
        }
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    /// In order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..self.0.len())
            .flat_map(move |word| set_bits(self.0[word]).map(move |bit| 64 * word + bit))
    }
}
