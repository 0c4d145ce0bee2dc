//! 32 games to a register, with AVX2.

use super::vector::{Bytes128, SET_BITS, Vector, intrinsics};
use super::{Entry, lanes};
use std::arch::x86_64::*;

pub fn entry() -> Option<Entry> {
    let available =
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt");
    available.then_some(lanes::play::<Avx2>)
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    const WIDTH: usize = 32;
    const MAX_PLANES: usize = 3;
    type Mask = Self;
    type Table = [Self; 8];

    intrinsics! {
        fn phase<R>(work: impl FnOnce() -> R) -> R { with_features(work) }

        fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn load(from: &[u8]) -> Self { Self(_mm256_loadu_si256(from[..32].as_ptr().cast())) }
        fn store(self, to: &mut [u8]) { _mm256_storeu_si256(to[..32].as_mut_ptr().cast(), self.0) }

        fn compress(self, bits: u64, to: &mut [u8]) {
            let (to, mut bytes) = (&mut to[..32], [0; 32]);
            self.store(&mut bytes);
            for part in 0..4 {
                let shuffle = _mm_cvtsi64_si128(SET_BITS[(bits >> (8 * part)) as u8 as usize] as i64);
                let packed = _mm_shuffle_epi8(_mm_loadl_epi64(bytes[8 * part..][..8].as_ptr().cast()), shuffle);
                let at = (bits & ((1 << (8 * part)) - 1)).count_ones() as usize;
                _mm_storel_epi64(to[at..][..8].as_mut_ptr().cast(), packed);
            }
        }

        // A shuffle reads 16 entries and gives 0 for a negative index. Each row is stored XORed with the one
        // before, so that the rows up to the right one add up to its entry, and the later ones give nothing.
        fn table(bytes: &Bytes128) -> [Self; 8] {
            let (mut rows, mut before) = ([Self::splat(0); 8], Self::splat(0));
            for (row, bytes) in rows.iter_mut().zip(bytes.chunks_exact(16)) {
                let whole = Self(_mm256_broadcastsi128_si256(_mm_loadu_si128(bytes.as_ptr().cast())));
                (*row, before) = (whole.xor(before), whole);
            }
            rows
        }

        fn lookup(self, table: &[Self; 8]) -> Self {
            let (mut index, mut found) = (self.and(Self::splat(127)).0, Self::splat(0));
            for row in table {
                found = found.xor(Self(_mm256_shuffle_epi8(row.0, index)));
                index = _mm256_subs_epi8(index, Self::splat(16).0);
            }
            found
        }

        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn add_keeping_top_bit(self, other: Self) -> Self { Self(_mm256_adds_epu8(self.0, other.0)) }
        fn increment(self, mask: Self) -> Self { Self(_mm256_sub_epi8(self.0, mask.0)) }
        fn select(mask: Self, yes: Self, no: Self) -> Self { Self(_mm256_blendv_epi8(no.0, yes.0, mask.0)) }

        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi8(self.0, other.0)) }
        fn at_most(self, other: Self) -> Self { self.equals(Self(_mm256_min_epu8(self.0, other.0))) }
        fn below_128(self) -> Self { Self(_mm256_cmpgt_epi8(self.0, Self::splat(255).0)) }
        fn has(self, bit: Self) -> Self { self.and(bit).equals(bit) }
        fn both(a: Self, b: Self) -> Self { a.and(b) }
        fn either(a: Self, b: Self) -> Self { a.or(b) }
        fn unless(a: Self, b: Self) -> Self { Self(_mm256_andnot_si256(b.0, a.0)) }
        fn bits(mask: Self) -> u64 { u64::from(_mm256_movemask_epi8(mask.0) as u32) }

        fn add_words(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn shift_words_17(self) -> Self { Self(_mm256_slli_epi64::<17>(self.0)) }
        fn rotate_words_23(self) -> Self { Self(_mm256_slli_epi64::<23>(self.0)).or(Self(_mm256_srli_epi64::<41>(self.0))) }
        fn rotate_words_45(self) -> Self { Self(_mm256_slli_epi64::<45>(self.0)).or(Self(_mm256_srli_epi64::<19>(self.0))) }
    }
}
