//! Plays 64 games to a register, with AVX-512 VBMI2.

use super::jumps::Direct;
use super::schedule::Entry;
use super::vector::{Bytes128, Vector, methods, operators};
use std::arch::x86_64::*;

pub fn entry() -> Option<Entry> {
    let available = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && super::avx2::entry().is_some();
    available.then_some(Entry::of::<Avx512>())
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,bmi1,popcnt")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Tells the compiler that a branch is seldom taken.
#[cold]
fn seldom() {}

/// Forces a value to be worked out at this point. Otherwise the compiler would put off a count
/// until after the branches in `compress`, and run out of registers for what the count needs.
#[inline]
#[target_feature(enable = "avx512f")]
fn optimization_barrier(mut value: __m512i) -> __m512i {
    // SAFETY: there are no instructions.
    unsafe {
        std::arch::asm!("/* {} */", inout(zmm_reg) value, options(nomem, nostack, preserves_flags))
    };
    value
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!(
    Avx512: _mm512_add_epi8,
    _mm512_sub_epi8,
    _mm512_and_si512,
    _mm512_or_si512,
    _mm512_xor_si512
);

impl Vector for Avx512 {
    const WIDTH: usize = 64;
    const PREFERS_SHUFFLES: bool = false;
    const COMPRESSES_QUICKLY: bool = true;
    type Mask = u64;
    type Table = [Self; 2];
    type Jumps = Direct<Self>;

    methods!(
        fn phase<R>(work: impl FnOnce() -> R) -> R {
            with_features(work)
        }

        fn splat(byte: u8) -> Self {
            Self(_mm512_set1_epi8(byte as i8))
        }
        fn load(from: &[u8]) -> Self {
            Self(_mm512_loadu_si512(from[..64].as_ptr().cast()))
        }
        fn store(self, to: &mut [u8]) {
            _mm512_storeu_si512(to[..64].as_mut_ptr().cast(), self.0)
        }

        // Compressing straight to memory is many times slower on Zen 4. A whole register nearly
        // always straddles two cache lines, and half of one nearly always holds all that was kept.
        fn compress(self, bits: u64, to: &mut [u8]) {
            let packed = _mm512_mask_compress_epi8(self.0, bits, self.0);
            let to = &mut to[..64];
            _mm256_storeu_si256(to.as_mut_ptr().cast(), _mm512_castsi512_si256(packed));
            if bits.count_ones() > 32 {
                seldom();
                Self(packed).store(to)
            }
        }

        fn row(bytes: &[u8; 16]) -> Self {
            Self(_mm512_broadcast_i32x4(_mm_loadu_si128(
                bytes.as_ptr().cast(),
            )))
        }
        fn shuffle(self, row: Self) -> Self {
            Self(_mm512_shuffle_epi8(row.0, self.0))
        }
        fn table(bytes: &Bytes128) -> [Self; 2] {
            [Self::load(bytes), Self::load(&bytes[64..])]
        }
        fn lookup(self, table: &[Self; 2]) -> Self {
            Self(_mm512_permutex2var_epi8(table[0].0, self.0, table[1].0))
        }

        fn min(self, other: Self) -> Self {
            Self(_mm512_min_epu8(self.0, other.0))
        }
        fn max(self, other: Self) -> Self {
            Self(_mm512_max_epu8(self.0, other.0))
        }
        fn saturating_add(self, other: Self) -> Self {
            Self(_mm512_adds_epu8(self.0, other.0))
        }
        fn saturating_sub(self, other: Self) -> Self {
            Self(_mm512_subs_epu8(self.0, other.0))
        }

        fn xor3(self, b: Self, c: Self) -> Self {
            Self(_mm512_ternarylogic_epi64::<0x96>(self.0, b.0, c.0))
        }
        fn majority(self, b: Self, c: Self) -> Self {
            Self(_mm512_ternarylogic_epi64::<0xe8>(self.0, b.0, c.0))
        }

        fn equals(self, other: Self) -> u64 {
            _mm512_cmpeq_epi8_mask(self.0, other.0)
        }
        fn is_positive(self) -> u64 {
            _mm512_cmpgt_epi8_mask(self.0, _mm512_setzero_si512())
        }
        fn select(mask: u64, yes: Self, no: Self) -> Self {
            Self(_mm512_mask_blend_epi8(mask, no.0, yes.0))
        }
        // The add saturates only because the compiler turns a plain masked add into three
        // instructions.
        fn increment(self, mask: u64) -> Self {
            Self(optimization_barrier(_mm512_mask_adds_epu8(
                self.0,
                mask,
                self.0,
                Self::splat(1).0,
            )))
        }
        fn bits(mask: u64) -> u64 {
            mask
        }
        fn mask(bits: u64) -> u64 {
            bits
        }

        fn add_words(self, other: Self) -> Self {
            Self(_mm512_add_epi64(self.0, other.0))
        }
        fn shift_words(self, count: i32) -> Self {
            let by = _mm_cvtsi32_si128(count.abs());
            Self(if count > 0 {
                _mm512_sll_epi64(self.0, by)
            } else {
                _mm512_srl_epi64(self.0, by)
            })
        }
    );
}
