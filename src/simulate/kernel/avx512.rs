//! 64 games to a register, with AVX-512 VBMI2.

use super::vector::{Bytes128, Vector, intrinsics};
use super::{Entry, lanes};
use std::arch::x86_64::*;

pub fn entry() -> Option<Entry> {
    let available = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && super::avx2::entry().is_some();
    available.then_some(lanes::play::<Avx512>)
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,bmi1,popcnt")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Tells the compiler that a branch is seldom taken.
#[cold]
fn seldom() {}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const WIDTH: usize = 64;
    const COMPRESSES: bool = true;
    type Mask = u64;
    type Table = [Self; 2];

    intrinsics! {
        fn phase<R>(work: impl FnOnce() -> R) -> R { with_features(work) }

        fn splat(byte: u8) -> Self { Self(_mm512_set1_epi8(byte as i8)) }
        fn load(from: &[u8]) -> Self { Self(_mm512_loadu_si512(from[..64].as_ptr().cast())) }
        fn store(self, to: &mut [u8]) { _mm512_storeu_si512(to[..64].as_mut_ptr().cast(), self.0) }

        // Compressing straight to memory is many times slower on Zen 4. A whole register nearly always straddles two
        // cache lines, and half of one nearly always holds all that was kept.
        fn compress(self, bits: u64, to: &mut [u8]) {
            let (packed, to) = (_mm512_mask_compress_epi8(self.0, bits, self.0), &mut to[..64]);
            _mm256_storeu_si256(to.as_mut_ptr().cast(), _mm512_castsi512_si256(packed));
            if bits.count_ones() > 32 {
                seldom();
                Self(packed).store(to)
            }
        }

        fn table(bytes: &Bytes128) -> [Self; 2] { [Self::load(bytes), Self::load(&bytes[64..])] }
        fn lookup(self, table: &[Self; 2]) -> Self { Self(_mm512_permutex2var_epi8(table[0].0, self.0, table[1].0)) }

        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn xor3(self, b: Self, c: Self) -> Self { Self(_mm512_ternarylogic_epi64::<0x96>(self.0, b.0, c.0)) }
        fn majority(self, b: Self, c: Self) -> Self { Self(_mm512_ternarylogic_epi64::<0xe8>(self.0, b.0, c.0)) }
        fn add_keeping_top_bit(self, other: Self) -> Self { Self(_mm512_adds_epu8(self.0, other.0)) }
        // Saturating only because the compiler turns a plain masked add into three instructions.
        fn increment(self, mask: u64) -> Self { Self(_mm512_mask_adds_epu8(self.0, mask, self.0, Self::splat(1).0)) }
        // A shuffle gives 0 where the top bit is set, which saves making a mask.
        fn count_below_128(self, other: Self) -> Self {
            Self(_mm512_add_epi8(self.0, _mm512_shuffle_epi8(Self::splat(1).0, other.0)))
        }
        fn select(mask: u64, yes: Self, no: Self) -> Self { Self(_mm512_mask_blend_epi8(mask, no.0, yes.0)) }

        fn equals(self, other: Self) -> u64 { _mm512_cmpeq_epi8_mask(self.0, other.0) }
        fn at_most(self, other: Self) -> u64 { _mm512_cmple_epu8_mask(self.0, other.0) }
        fn below_128(self) -> u64 { _mm512_cmpge_epi8_mask(self.0, _mm512_setzero_si512()) }
        fn has(self, bit: Self) -> u64 { _mm512_test_epi8_mask(self.0, bit.0) }
        fn both(a: u64, b: u64) -> u64 { a & b }
        fn either(a: u64, b: u64) -> u64 { a | b }
        fn unless(a: u64, b: u64) -> u64 { a & !b }
        fn bits(mask: u64) -> u64 { mask }

        fn add_words(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn halve_words(self) -> Self { Self(_mm512_srli_epi64::<1>(self.0)) }
        fn shift_words_17(self) -> Self { Self(_mm512_slli_epi64::<17>(self.0)) }
        fn rotate_words_23(self) -> Self { Self(_mm512_rol_epi64::<23>(self.0)) }
        fn rotate_words_45(self) -> Self { Self(_mm512_rol_epi64::<45>(self.0)) }
    }
}
