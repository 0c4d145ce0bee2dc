//! 32 games to a register, with AVX2.

use super::cells::NO_ROLL;
use super::vector::{Bytes128, SET_BITS, Vector, intrinsics, marks_by};
use super::{Entry, lanes};
use std::arch::x86_64::*;
use std::array::from_fn;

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

impl Avx2 {
    intrinsics! {
        fn row(bytes: &[u8]) -> Self { Self(_mm256_broadcastsi128_si256(_mm_loadu_si128(bytes[..16].as_ptr().cast()))) }
        // Looks up the low four bits of each byte in a row, or gives 0 where the top bit is set.
        fn pick(self, row: Self) -> Self { Self(_mm256_shuffle_epi8(row.0, self.0)) }
        fn high_halves(self) -> Self { Self(_mm256_srli_epi16::<4>(self.0)).and(Self::splat(15)) }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi8(self.0, other.0)) }

        fn rows(rows: &[[u8; 16]]) -> [Self; 8] {
            let mut table = [Self::splat(0); 8];
            for (row, bytes) in table.iter_mut().zip(rows) {
                *row = Self::row(bytes);
            }
            table
        }
    }
}

impl Vector for Avx2 {
    const WIDTH: usize = 32;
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

        // Within each half of the table, a row is stored XORed with the one before. The rows up to the right one then
        // add up to its entry, and for the later ones the index is negative.
        fn table(bytes: &Bytes128) -> [Self; 8] {
            let differences: Bytes128 = from_fn(|at| bytes[at] ^ if at % 64 < 16 { 0 } else { bytes[at - 16] });
            Self::rows(differences.as_chunks().0)
        }

        fn lookup(self, table: &[Self; 8]) -> Self {
            let (mut index, mut low, mut high) = (self.and(Self::splat(63)), Self::splat(0), Self::splat(0));
            for row in 0..4 {
                (low, high) = (low.xor(index.pick(table[row])), high.xor(index.pick(table[row + 4])));
                index = index.plus(Self::splat(16u8.wrapping_neg()));
            }
            // A blend heeds only the top bit.
            Self::select(self.plus(self), high, low)
        }

        // The middle bits of a byte are 8h + l, which modulo 9 is (7 - h) + l + 2: a sum that fits one row. Each term
        // also carries 64 if it is 7, so that 63 makes a negative index and comes out as one of the first two cells.
        fn pair_tables(cells: &[u8; 6]) -> [[Self; 8]; 2] {
            let low = from_fn(|half| (half / 2 + 64 * usize::from(half / 2 == 7)) as u8);
            let high = from_fn(|half| (7 - half % 8 + 64 * usize::from(half % 8 == 7)) as u8);
            let first = from_fn(|sum| (2 + (sum + 2) % 3 * 2) as u8);
            let second = from_fn(|sum| (2 + (sum + 2) % 9 / 3 * 2) as u8);
            let rolls = from_fn(|at| *cells.get(at.wrapping_sub(2)).unwrap_or(&NO_ROLL));
            [Self::rows(&[low, high, first, second, rolls]); 2]
        }

        fn pairs(self, tables: &[[Self; 8]; 2]) -> [Self; 2] {
            let [low, high, first, second, rolls, ..] = tables[0];
            let sum = self.and(Self::splat(15)).pick(low).plus(self.high_halves().pick(high));
            let top_bit = Self(_mm256_cmpgt_epi8(_mm256_setzero_si256(), self.0));
            [sum.pick(first).or(self.and(Self::splat(1))).pick(rolls), sum.pick(second).increment(top_bit).pick(rolls)]
        }

        // A byte is one of the values if both of its halves are that value's.
        fn mark_table(values: &[u8]) -> [Self; 8] {
            Self::rows(&[marks_by(values, |value| value % 16), marks_by(values, |value| value / 16)])
        }

        fn marks(self, table: &[Self; 8]) -> Self { self.pick(table[0]).and(self.high_halves().pick(table[1])) }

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
        fn halve_words(self) -> Self { Self(_mm256_srli_epi64::<1>(self.0)) }
        fn shift_words_17(self) -> Self { Self(_mm256_slli_epi64::<17>(self.0)) }
        fn rotate_words_23(self) -> Self {
            Self(_mm256_slli_epi64::<23>(self.0)).or(Self(_mm256_srli_epi64::<41>(self.0)))
        }
        fn rotate_words_45(self) -> Self {
            Self(_mm256_slli_epi64::<45>(self.0)).or(Self(_mm256_srli_epi64::<19>(self.0)))
        }
    }
}
