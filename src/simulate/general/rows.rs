//! Holds a value for each of the general engine's lanes, and sets of those lanes.

use std::ops::{Deref, DerefMut};
use wide::bytemuck::cast;
use wide::{i8x16, i16x8, i32x8};

/// The games in flight. A seed's counts depend on it.
pub const LANES: usize = 256;

/// It begins on a cache line, so that no vector straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T>([T; LANES]);

impl<T: Copy> Row<T> {
    #[inline(always)]
    pub fn of(value: T) -> Self {
        Self([value; LANES])
    }

    /// The values of the group of `N` lanes with this number.
    #[inline(always)]
    pub fn group<const N: usize>(&self, group: usize) -> [T; N] {
        self.0.as_chunks().0[group]
    }

    #[inline(always)]
    pub fn set_group<const N: usize>(&mut self, group: usize, values: [T; N]) {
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

/// The lanes in use and a few more, so that a loop over them takes only whole vectors. The moves of
/// those others pass.
#[inline(always)]
pub fn padded(lanes: usize) -> usize {
    lanes.min(LANES).div_ceil(32) * 32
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
    /// The lanes whose values give words with their top bits set.
    #[inline(always)]
    pub fn of_top_bits<T: Copy>(row: &[T; LANES], word: impl Fn(T) -> u32) -> Self {
        let mut set = Self::default();
        for (bits, values) in set.0.iter_mut().zip(row.as_chunks::<64>().0) {
            for (part, values) in values.as_chunks::<16>().0.iter().enumerate() {
                let mut words = [0; 16];
                for at in 0..16 {
                    words[at] = word(values[at]);
                }
                // Narrowing with saturation keeps the sign.
                let [low, high]: [i32x8; 2] = cast(words);
                let halves = [
                    i16x8::from_i32x8_saturate(low),
                    i16x8::from_i32x8_saturate(high),
                ];
                let sixteen = i8x16::from_i16x16_saturate(cast(halves)).to_bitmask();
                *bits |= u64::from(sixteen) << (16 * part);
            }
        }
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    /// In order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        let mut bits = self.0[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let lane = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            // The remainder spares every row a check of its bounds.
            Some(lane % LANES)
        })
    }
}
