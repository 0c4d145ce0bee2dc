//! 16 games to a register, with NEON.

use super::vector::{Bytes128, SET_BITS, Vector, intrinsics, marks_by};
use super::{Entry, lanes};
use std::arch::aarch64::*;

pub fn entry() -> Option<Entry> {
    let available = cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon");
    available.then_some(lanes::play::<Neon>)
}

#[target_feature(enable = "neon")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

impl Neon {
    intrinsics! {
        fn words(self) -> uint64x2_t { vreinterpretq_u64_u8(self.0) }
        fn from_words(words: uint64x2_t) -> Self { Self(vreinterpretq_u8_u64(words)) }
    }
}

impl Vector for Neon {
    const WIDTH: usize = 16;
    type Mask = Self;
    type Table = [uint8x16x4_t; 2];

    intrinsics! {
        fn phase<R>(work: impl FnOnce() -> R) -> R { with_features(work) }

        fn splat(byte: u8) -> Self { Self(vdupq_n_u8(byte)) }
        fn load(from: &[u8]) -> Self { Self(vld1q_u8(from[..16].as_ptr())) }
        fn store(self, to: &mut [u8]) { vst1q_u8(to[..16].as_mut_ptr(), self.0) }

        fn compress(self, bits: u64, to: &mut [u8]) {
            let (low, high) = (bits as u8, (bits >> 8) as u8);
            vst1_u8(to[..8].as_mut_ptr(), vtbl1_u8(vget_low_u8(self.0), vcreate_u8(SET_BITS[usize::from(low)])));
            let rest = &mut to[low.count_ones() as usize..][..8];
            vst1_u8(rest.as_mut_ptr(), vtbl1_u8(vget_high_u8(self.0), vcreate_u8(SET_BITS[usize::from(high)])));
        }

        fn table(bytes: &Bytes128) -> Self::Table {
            [vld1q_u8_x4(bytes[..64].as_ptr()), vld1q_u8_x4(bytes[64..].as_ptr())]
        }

        // An index past a table's 64 entries gives 0 in the first look-up, and changes nothing in the second.
        fn lookup(self, table: &Self::Table) -> Self {
            let index = self.and(Self::splat(127));
            Self(vqtbx4q_u8(vqtbl4q_u8(table[0], index.0), table[1], index.xor(Self::splat(64)).0))
        }

        // A byte is one of the values if both of its halves are that value's.
        fn mark_table(values: &[u8]) -> Self::Table {
            let [low, high] = [marks_by::<16>(values, |value| value % 16), marks_by(values, |value| value / 16)];
            let (low, high) = (Self::load(&low).0, Self::load(&high).0);
            [uint8x16x4_t(low, high, low, high); 2]
        }

        fn marks(self, table: &Self::Table) -> Self {
            let (low, high) = (self.and(Self::splat(15)).0, vshrq_n_u8::<4>(self.0));
            Self(vandq_u8(vqtbl1q_u8(table[0].0, low), vqtbl1q_u8(table[0].1, high)))
        }

        fn and(self, other: Self) -> Self { Self(vandq_u8(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u8(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u8(self.0, other.0)) }
        fn add_keeping_top_bit(self, other: Self) -> Self { Self(vqaddq_u8(self.0, other.0)) }
        fn increment(self, mask: Self) -> Self { Self(vsubq_u8(self.0, mask.0)) }
        fn select(mask: Self, yes: Self, no: Self) -> Self { Self(vbslq_u8(mask.0, yes.0, no.0)) }

        fn equals(self, other: Self) -> Self { Self(vceqq_u8(self.0, other.0)) }
        fn at_most(self, other: Self) -> Self { Self(vcleq_u8(self.0, other.0)) }
        fn below_128(self) -> Self { self.at_most(Self::splat(127)) }
        fn has(self, bit: Self) -> Self { Self(vtstq_u8(self.0, bit.0)) }
        fn both(a: Self, b: Self) -> Self { a.and(b) }
        fn either(a: Self, b: Self) -> Self { a.or(b) }
        fn unless(a: Self, b: Self) -> Self { Self(vbicq_u8(a.0, b.0)) }

        fn bits(mask: Self) -> u64 {
            let bits = mask.and(Self::from_words(vdupq_n_u64(0x8040_2010_0804_0201))).0;
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }

        fn add_words(self, other: Self) -> Self { Self::from_words(vaddq_u64(self.words(), other.words())) }
        fn halve_words(self) -> Self { Self::from_words(vshrq_n_u64::<1>(self.words())) }
        fn shift_words_17(self) -> Self { Self::from_words(vshlq_n_u64::<17>(self.words())) }
        fn rotate_words_23(self) -> Self {
            Self::from_words(vsriq_n_u64::<41>(vshlq_n_u64::<23>(self.words()), self.words()))
        }
        fn rotate_words_45(self) -> Self {
            Self::from_words(vsriq_n_u64::<19>(vshlq_n_u64::<45>(self.words()), self.words()))
        }
    }
}
