//! Plays 16 games to a register, with NEON.

use super::jumps::Hashed;
use super::schedule::Entry;
use super::vector::{Bytes128, OWN_BITS, SET_BITS, Vector, methods, operators};
use std::arch::aarch64::*;

pub fn entry() -> Option<Entry> {
    let available =
        cfg!(target_endian = "little") && std::arch::is_aarch64_feature_detected!("neon");
    available.then_some(Entry::of::<Neon>())
}

#[target_feature(enable = "neon")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

operators!(Neon: vaddq_u8, vsubq_u8, vandq_u8, vorrq_u8, veorq_u8);

impl Neon {
    methods!(
        fn words(self) -> uint64x2_t {
            vreinterpretq_u64_u8(self.0)
        }
        fn from_words(words: uint64x2_t) -> Self {
            Self(vreinterpretq_u8_u64(words))
        }
    );
}

impl Vector for Neon {
    const WIDTH: usize = 16;
    const PREFERS_SHUFFLES: bool = true;
    type Mask = Self;
    type Table = [uint8x16x4_t; 2];
    type Jumps = Hashed<Self>;

    methods!(
        fn phase<R>(work: impl FnOnce() -> R) -> R {
            with_features(work)
        }

        fn splat(byte: u8) -> Self {
            Self(vdupq_n_u8(byte))
        }
        fn load(from: &[u8]) -> Self {
            Self(vld1q_u8(from[..16].as_ptr()))
        }
        fn store(self, to: &mut [u8]) {
            vst1q_u8(to[..16].as_mut_ptr(), self.0)
        }

        fn compress(self, bits: u64, to: &mut [u8]) {
            let low = bits as u8;
            let high = (bits >> 8) as u8;
            vst1_u8(
                to[..8].as_mut_ptr(),
                vtbl1_u8(vget_low_u8(self.0), vcreate_u8(SET_BITS[usize::from(low)])),
            );
            let rest = &mut to[low.count_ones() as usize..][..8];
            vst1_u8(
                rest.as_mut_ptr(),
                vtbl1_u8(
                    vget_high_u8(self.0),
                    vcreate_u8(SET_BITS[usize::from(high)]),
                ),
            );
        }

        fn row(bytes: &[u8; 16]) -> Self {
            Self::load(bytes)
        }
        // Any index past the row gives 0 here, so the bits that are to be ignored must go.
        fn shuffle(self, row: Self) -> Self {
            Self(vqtbl1q_u8(row.0, (self & Self::splat(0x8f)).0))
        }

        fn table(bytes: &Bytes128) -> Self::Table {
            [
                vld1q_u8_x4(bytes[..64].as_ptr()),
                vld1q_u8_x4(bytes[64..].as_ptr()),
            ]
        }

        // An index past a table's 64 entries gives 0 in the first look-up, and changes nothing in
        // the second.
        fn lookup(self, table: &Self::Table) -> Self {
            let index = self & Self::splat(127);
            Self(vqtbx4q_u8(
                vqtbl4q_u8(table[0], index.0),
                table[1],
                (index ^ Self::splat(64)).0,
            ))
        }

        fn min(self, other: Self) -> Self {
            Self(vminq_u8(self.0, other.0))
        }
        fn max(self, other: Self) -> Self {
            Self(vmaxq_u8(self.0, other.0))
        }
        fn saturating_add(self, other: Self) -> Self {
            Self(vqaddq_u8(self.0, other.0))
        }
        fn saturating_sub(self, other: Self) -> Self {
            Self(vqsubq_u8(self.0, other.0))
        }

        fn equals(self, other: Self) -> Self {
            Self(vceqq_u8(self.0, other.0))
        }
        fn is_positive(self) -> Self {
            Self(vcgtzq_s8(vreinterpretq_s8_u8(self.0)))
        }
        fn select(mask: Self, yes: Self, no: Self) -> Self {
            Self(vbslq_u8(mask.0, yes.0, no.0))
        }
        fn increment(self, mask: Self) -> Self {
            self - mask
        }

        fn bits(mask: Self) -> u64 {
            let bits = (mask & Self::from_words(vdupq_n_u64(OWN_BITS))).0;
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }

        fn mask(bits: u64) -> Self {
            let each_byte_eight_times =
                vcombine_u8(vdup_n_u8(bits as u8), vdup_n_u8((bits >> 8) as u8));
            Self(vtstq_u8(
                each_byte_eight_times,
                Self::from_words(vdupq_n_u64(OWN_BITS)).0,
            ))
        }

        fn add_words(self, other: Self) -> Self {
            Self::from_words(vaddq_u64(self.words(), other.words()))
        }
        fn shift_words(self, count: i32) -> Self {
            Self::from_words(vshlq_u64(self.words(), vdupq_n_s64(count.into())))
        }
    );
}
