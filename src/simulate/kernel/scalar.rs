//! Eight games to an ordinary 64-bit word, for any processor.

use super::vector::{Bytes128, Vector};

#[derive(Clone, Copy)]
pub struct Scalar(u64);

const ONES: u64 = u64::MAX / 255;
/// A mask is the top bit of each byte. Sums are taken on the low seven, so that nothing carries into a neighbour.
const TOP: u64 = 128 * ONES;
const LOW: u64 = !TOP;

#[inline(always)]
fn whole_bytes(mask: u64) -> u64 {
    (mask >> 7) * 255
}

macro_rules! inlined {
    ($(fn $name:ident($($argument:tt)*) $(-> $output:ty)? $body:block)+) => {$(
        #[inline(always)]
        fn $name($($argument)*) $(-> $output)? $body
    )+};
}

impl Vector for Scalar {
    const WIDTH: usize = 8;
    type Mask = u64;
    /// Twice over, so that the top bit of an index need not be cleared.
    type Table = [u8; 256];

    #[inline(never)]
    fn phase<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    inlined! {
        fn splat(byte: u8) -> Self { Self(u64::from(byte) * ONES) }
        fn load(from: &[u8]) -> Self { Self(u64::from_le_bytes(std::array::from_fn(|index| from[..8][index]))) }
        fn store(self, to: &mut [u8]) { to[..8].copy_from_slice(&self.0.to_le_bytes()) }

        fn compress(self, bits: u64, to: &mut [u8]) {
            let (to, mut at) = (&mut to[..8], 0);
            for (index, byte) in self.0.to_le_bytes().into_iter().enumerate() {
                to[at] = byte;
                at += (bits >> index & 1) as usize;
            }
        }

        fn table(bytes: &Bytes128) -> [u8; 256] { std::array::from_fn(|index| bytes[index % 128]) }
        fn lookup(self, table: &[u8; 256]) -> Self {
            Self(u64::from_le_bytes(self.0.to_le_bytes().map(|index| table[usize::from(index)])))
        }

        fn and(self, other: Self) -> Self { Self(self.0 & other.0) }
        fn or(self, other: Self) -> Self { Self(self.0 | other.0) }
        fn xor(self, other: Self) -> Self { Self(self.0 ^ other.0) }
        fn add_keeping_top_bit(self, other: Self) -> Self {
            Self(((self.0 & LOW) + (other.0 & LOW)) | (self.0 | other.0) & TOP)
        }
        fn increment(self, mask: u64) -> Self { Self(self.0 + (mask >> 7)) }
        fn select(mask: u64, yes: Self, no: Self) -> Self { Self(no.0 ^ (no.0 ^ yes.0) & whole_bytes(mask)) }

        fn equals(self, other: Self) -> u64 {
            let differ = self.0 ^ other.0;
            !(((differ & LOW) + LOW) | differ) & TOP
        }
        fn at_most(self, other: Self) -> u64 { ((other.0 | TOP) - (self.0 & LOW)) & !self.0 & TOP }
        fn below_128(self) -> u64 { !self.0 & TOP }
        fn has(self, bit: Self) -> u64 { ((self.0 & bit.0) + LOW) & TOP }
        fn both(a: u64, b: u64) -> u64 { a & b }
        fn either(a: u64, b: u64) -> u64 { a | b }
        fn unless(a: u64, b: u64) -> u64 { a & !b }
        fn bits(mask: u64) -> u64 { mask.wrapping_mul(0x0002_0408_1020_4081) >> 56 }

        fn add_words(self, other: Self) -> Self { Self(self.0.wrapping_add(other.0)) }
        fn halve_words(self) -> Self { Self(self.0 >> 1) }
        fn shift_words_17(self) -> Self { Self(self.0 << 17) }
        fn rotate_words_23(self) -> Self { Self(self.0.rotate_left(23)) }
        fn rotate_words_45(self) -> Self { Self(self.0.rotate_left(45)) }
    }
}
