//! Plays 16 games to a register, with WebAssembly's vectors. A module either has them or does not
//! load.

use super::jumps::Hashed;
use super::schedule::Entry;
use super::vector::{Bytes128, OWN_BITS, SET_BITS, Vector, methods, operators};
use std::arch::wasm32::*;

pub fn entry() -> Option<Entry> {
    Some(Entry::of::<Simd128>())
}

#[derive(Clone, Copy)]
struct Simd128(v128);

operators!(Simd128: u8x16_add, u8x16_sub, v128_and, v128_or, v128_xor);

impl Vector for Simd128 {
    const WIDTH: usize = 16;
    const PREFERS_SHUFFLES: bool = true;
    type Mask = Self;
    type Table = [Self; 8];
    type Jumps = Hashed<Self>;

    #[inline(never)]
    fn phase<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    methods!(
        fn splat(byte: u8) -> Self {
            Self(u8x16_splat(byte))
        }
        fn load(from: &[u8]) -> Self {
            Self(v128_load(from[..16].as_ptr().cast()))
        }
        fn store(self, to: &mut [u8]) {
            v128_store(to[..16].as_mut_ptr().cast(), self.0)
        }

        fn compress(self, bits: u64, to: &mut [u8]) {
            const SECOND_HALF: u64 = 0x0808_0808_0808_0808;
            let low = bits as u8;
            let high = (bits >> 8) as u8;
            let order = u64x2(
                SET_BITS[usize::from(low)],
                SET_BITS[usize::from(high)] + SECOND_HALF,
            );
            let halves = u8x16_swizzle(self.0, order);
            to[..8].copy_from_slice(&u64x2_extract_lane::<0>(halves).to_le_bytes());
            to[low.count_ones() as usize..][..8]
                .copy_from_slice(&u64x2_extract_lane::<1>(halves).to_le_bytes());
        }

        fn row(bytes: &[u8; 16]) -> Self {
            Self::load(bytes)
        }
        // Any index past the row gives 0 here, so the bits that are to be ignored must go.
        fn shuffle(self, row: Self) -> Self {
            Self(u8x16_swizzle(row.0, (self & Self::splat(0x8f)).0))
        }

        fn table(bytes: &Bytes128) -> [Self; 8] {
            std::array::from_fn(|row| Self::load(&bytes[16 * row..]))
        }
        // Only the right row has the index within it, and the others give 0.
        fn lookup(self, table: &[Self; 8]) -> Self {
            let mut index = self & Self::splat(127);
            let mut found = Self::zero();
            for row in table {
                found = found | Self(u8x16_swizzle(row.0, index.0));
                index = index - Self::splat(16);
            }
            found
        }

        fn min(self, other: Self) -> Self {
            Self(u8x16_min(self.0, other.0))
        }
        fn max(self, other: Self) -> Self {
            Self(u8x16_max(self.0, other.0))
        }
        fn saturating_add(self, other: Self) -> Self {
            Self(u8x16_add_sat(self.0, other.0))
        }
        fn saturating_sub(self, other: Self) -> Self {
            Self(u8x16_sub_sat(self.0, other.0))
        }

        fn equals(self, other: Self) -> Self {
            Self(u8x16_eq(self.0, other.0))
        }
        fn is_positive(self) -> Self {
            Self(i8x16_gt(self.0, i8x16_splat(0)))
        }
        fn select(mask: Self, yes: Self, no: Self) -> Self {
            Self(v128_bitselect(yes.0, no.0, mask.0))
        }
        fn increment(self, mask: Self) -> Self {
            self - mask
        }
        fn bits(mask: Self) -> u64 {
            u8x16_bitmask(mask.0).into()
        }
        fn mask(bits: u64) -> Self {
            let eight_times = |byte: u64| (byte & 255) * (u64::MAX / 255);
            let own_bit = Self(u64x2_splat(OWN_BITS));
            (Self(u64x2(eight_times(bits), eight_times(bits >> 8))) & own_bit).equals(own_bit)
        }

        fn add_words(self, other: Self) -> Self {
            Self(u64x2_add(self.0, other.0))
        }
        fn shift_words(self, count: i32) -> Self {
            let by = count.unsigned_abs();
            Self(if count > 0 {
                u64x2_shl(self.0, by)
            } else {
                u64x2_shr(self.0, by)
            })
        }
    );
}
