//! Implements [`Vector`] for any processor, 16 games at a time. It is called scalar because a table
//! is looked up one byte at a time. Arithmetic goes through the `wide` crate, which uses only the
//! vector instructions that every processor of an architecture has, such as SSE2 on x86-64.

#![forbid(unsafe_code)]

use super::jumps::Direct;
use super::vector::{Bytes128, OWN_BITS, Vector};
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};
use wide::bytemuck::cast;
use wide::{i8x16, u8x16, u64x2};

/// A register of 16 bytes, one for each game. [`Vector`] says what each method does.
#[derive(Clone, Copy)]
pub struct Scalar(u8x16);

macro_rules! operator {
    ($operator:ident, $method:ident) => {
        impl $operator for Scalar {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}
operator!(Add, add);
operator!(Sub, sub);
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Scalar {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(255)
    }
}

impl Scalar {
    #[inline(always)]
    fn words(self) -> u64x2 {
        u64x2::from(cast::<_, [u64; 2]>(self.0).map(u64::from_le))
    }

    #[inline(always)]
    fn from_words(words: u64x2) -> Self {
        Self(cast(words.to_array().map(u64::to_le)))
    }

    /// Applies `each` to every byte. The results are gathered into 64-bit words, which is quicker
    /// than inserting each into the vector register.
    #[inline(always)]
    fn map(self, each: impl Fn(u8) -> u8) -> Self {
        let mut words = self.words().to_array();
        for word in &mut words {
            *word = (0..64).step_by(8).fold(0, |mapped, at| {
                mapped | u64::from(each((*word >> at) as u8)) << at
            });
        }
        Self::from_words(u64x2::from(words))
    }
}

impl Vector for Scalar {
    const WIDTH: usize = 16;
    const PREFERS_SHUFFLES: bool = false;
    const IS_PORTABLE: bool = true;
    type Mask = Self;
    /// The 128 entries are stored twice, so that `lookup` need not clear the top bit of an index.
    type Table = [u8; 256];
    type Jumps = Direct<Self>;

    /// Never inlined, so that each phase of the hot loop has all the registers to itself.
    #[inline(never)]
    fn phase<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(u8x16::splat(byte))
    }

    #[inline(always)]
    fn load(from: &[u8]) -> Self {
        Self(u8x16::from(from[..16].as_chunks().0[0]))
    }

    #[inline(always)]
    fn store(self, to: &mut [u8]) {
        to[..16].copy_from_slice(self.0.as_array())
    }

    #[inline(always)]
    fn compress(self, bits: u64, to: &mut [u8]) {
        let to = &mut to[..16];
        let mut at = 0;
        for (index, &byte) in self.0.as_array().iter().enumerate() {
            to[at] = byte;
            at += (bits >> index & 1) as usize;
        }
    }

    #[inline(always)]
    fn row(bytes: &[u8; 16]) -> Self {
        Self::load(bytes)
    }

    #[inline(always)]
    fn shuffle(self, row: Self) -> Self {
        // The mask gives 0 where the top bit of the index is set, as a processor's shuffle does.
        self.map(|index| row.0.as_array()[usize::from(index % 16)]) & self.at_most(Self::splat(127))
    }

    #[inline(always)]
    fn table(bytes: &Bytes128) -> [u8; 256] {
        std::array::from_fn(|index| bytes[index % 128])
    }

    #[inline(always)]
    fn lookup(self, table: &[u8; 256]) -> Self {
        self.map(|index| table[usize::from(index)])
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(self.0.simd_eq(other.0))
    }

    #[inline(always)]
    fn is_positive(self) -> Self {
        Self(cast(cast::<_, i8x16>(self.0).simd_gt(i8x16::ZERO)))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        (yes & mask) | (no & !mask)
    }

    #[inline(always)]
    fn increment(self, mask: Self) -> Self {
        // A byte of the mask is 255 for yes, which is -1, so subtracting it adds one.
        self - mask
    }

    #[inline(always)]
    fn bits(mask: Self) -> u64 {
        mask.0.to_bitmask().into()
    }

    #[inline(always)]
    fn mask(bits: u64) -> Self {
        // Lane n needs bit n. Multiplying by 0x0101…01 copies a byte of `bits` into eight lanes,
        // and each lane then tests the one bit that is its own.
        let each_byte_eight_times =
            u64x2::from([bits & 255, bits >> 8 & 255].map(|byte| byte * (u64::MAX / 255)));
        let own_bit = Self::from_words(u64x2::splat(OWN_BITS));
        (Self::from_words(each_byte_eight_times) & own_bit).equals(own_bit)
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        Self::from_words(self.words() + other.words())
    }

    #[inline(always)]
    fn shift_words(self, count: i32) -> Self {
        Self::from_words(if count > 0 {
            self.words() << count
        } else {
            self.words() >> -count
        })
    }
}
