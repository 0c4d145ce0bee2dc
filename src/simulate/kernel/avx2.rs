//! Plays 32 games to a register, with AVX2.

use super::jumps::Hashed;
use super::schedule::Entry;
use super::vector::{Bytes128, OWN_BITS, SET_BITS, Vector, methods, operators};
use std::arch::x86_64::*;

#[inline]
pub fn entry() -> Option<Entry> {
    let available = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    available.then_some(Entry::of::<Avx2>())
}

/// Runs `work` with these instructions, if the processor has them.
#[inline(always)]
pub fn if_available<R>(work: impl FnOnce() -> R) -> R {
    if entry().is_none() {
        return work();
    }
    // SAFETY: `entry` has checked for every feature.
    unsafe { with_features(work) }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

const ONES: i64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy)]
struct Avx2(__m256i);

operators!(
    Avx2: _mm256_add_epi8,
    _mm256_sub_epi8,
    _mm256_and_si256,
    _mm256_or_si256,
    _mm256_xor_si256
);

impl Vector for Avx2 {
    const WIDTH: usize = 32;
    const PREFERS_SHUFFLES: bool = true;
    type Mask = Self;
    type Table = [Self; 8];
    type Jumps = Hashed<Self>;

    methods!(
        fn phase<R>(work: impl FnOnce() -> R) -> R {
            with_features(work)
        }

        fn splat(byte: u8) -> Self {
            Self(_mm256_set1_epi8(byte as i8))
        }
        fn load(from: &[u8]) -> Self {
            Self(_mm256_loadu_si256(from[..32].as_ptr().cast()))
        }
        fn store(self, to: &mut [u8]) {
            _mm256_storeu_si256(to[..32].as_mut_ptr().cast(), self.0)
        }

        // AVX2 has no such instruction, so eight bytes at a time are shuffled by a table.
        fn compress(self, bits: u64, to: &mut [u8]) {
            let to = &mut to[..32];
            let mut bytes = [0; 32];
            self.store(&mut bytes);
            for part in 0..4 {
                let shuffle =
                    _mm_cvtsi64_si128(SET_BITS[(bits >> (8 * part)) as u8 as usize] as i64);
                let packed = _mm_shuffle_epi8(
                    _mm_loadl_epi64(bytes[8 * part..][..8].as_ptr().cast()),
                    shuffle,
                );
                let at = (bits & ((1 << (8 * part)) - 1)).count_ones() as usize;
                _mm_storel_epi64(to[at..][..8].as_mut_ptr().cast(), packed);
            }
        }

        fn row(bytes: &[u8; 16]) -> Self {
            Self(_mm256_broadcastsi128_si256(_mm_loadu_si128(
                bytes.as_ptr().cast(),
            )))
        }
        fn shuffle(self, row: Self) -> Self {
            Self(_mm256_shuffle_epi8(row.0, self.0))
        }

        // A shuffle reaches one row of 16 bytes, and gives 0 for a negative index. `lookup` takes
        // 16 off the index for each row, and XORs what the rows give. So each row is stored XORed
        // with the one before: the rows up to the right one then cancel down to its entry, and the
        // later ones give 0. This is done for each half of the table.
        fn table(bytes: &Bytes128) -> [Self; 8] {
            let differences: Bytes128 =
                std::array::from_fn(|at| bytes[at] ^ if at % 64 < 16 { 0 } else { bytes[at - 16] });
            let mut table = [Self::zero(); 8];
            for (row, bytes) in table.iter_mut().zip(differences.as_chunks().0) {
                *row = Self::row(bytes);
            }
            table
        }

        fn lookup(self, table: &[Self; 8]) -> Self {
            let mut index = self & Self::splat(63);
            let mut low = Self::zero();
            let mut high = Self::zero();
            for row in 0..4 {
                low = low ^ index.shuffle(table[row]);
                high = high ^ index.shuffle(table[row + 4]);
                index = index - Self::splat(16);
            }
            // Bit 6 of the index picks the half. Doubling moves it to the top, which is all that a
            // blend looks at.
            Self::select(self + self, high, low)
        }

        fn min(self, other: Self) -> Self {
            Self(_mm256_min_epu8(self.0, other.0))
        }
        fn max(self, other: Self) -> Self {
            Self(_mm256_max_epu8(self.0, other.0))
        }
        fn saturating_add(self, other: Self) -> Self {
            Self(_mm256_adds_epu8(self.0, other.0))
        }
        fn saturating_sub(self, other: Self) -> Self {
            Self(_mm256_subs_epu8(self.0, other.0))
        }

        fn equals(self, other: Self) -> Self {
            Self(_mm256_cmpeq_epi8(self.0, other.0))
        }
        fn is_positive(self) -> Self {
            Self(_mm256_cmpgt_epi8(self.0, _mm256_setzero_si256()))
        }
        fn select(mask: Self, yes: Self, no: Self) -> Self {
            Self(_mm256_blendv_epi8(no.0, yes.0, mask.0))
        }
        fn increment(self, mask: Self) -> Self {
            self - mask
        }
        fn bits(mask: Self) -> u64 {
            u64::from(_mm256_movemask_epi8(mask.0) as u32)
        }
        fn mask(bits: u64) -> Self {
            let each_byte_eight_times = _mm256_setr_epi64x(0, ONES, 2 * ONES, 3 * ONES);
            let own_bit = Self(_mm256_set1_epi64x(OWN_BITS as i64));
            (Self(each_byte_eight_times).shuffle(Self(_mm256_set1_epi32(bits as i32))) & own_bit)
                .equals(own_bit)
        }

        fn add_words(self, other: Self) -> Self {
            Self(_mm256_add_epi64(self.0, other.0))
        }
        fn shift_words(self, count: i32) -> Self {
            let by = _mm_cvtsi32_si128(count.abs());
            Self(if count > 0 {
                _mm256_sll_epi64(self.0, by)
            } else {
                _mm256_srl_epi64(self.0, by)
            })
        }
    );
}
