//! Defines the few operations on a register of bytes that the kernel is written in.

use super::jumps::Jumps;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// A table of a byte for each number below 128.
pub type Bytes128 = [u8; 128];

/// A register of bytes, whose `+` and `-` wrap round.
///
/// A value of an implementing type may be made only on a processor that has its instructions. So
/// each type is private to its file, which gives out an entry point only after finding them.
pub trait Vector:
    'static
    + Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// Bytes in a register: 16, 32 or 64.
    const WIDTH: usize;
    /// Whether a [`Vector::shuffle`] is so much quicker than a [`Vector::lookup`] that several are
    /// better than one.
    const PREFERS_SHUFFLES: bool;
    /// Whether [`Vector::compress`] is one instruction, on a register of 64 bytes.
    const COMPRESSES_QUICKLY: bool = false;
    /// Whether this is the fallback for processors that have no kernel of their own.
    const IS_PORTABLE: bool = false;
    /// A yes or no for each byte.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;
    /// A [`Bytes128`] laid out for [`Vector::lookup`].
    type Table: Copy;
    /// The way of taking and counting jumps that suits these instructions.
    type Jumps: Jumps<Self>;

    /// Runs `work`, which must be marked `#[inline(always)]`, as a function of its own that may use
    /// the instructions. Each phase of a block is one, so that it has all the registers to itself.
    fn phase<R>(work: impl FnOnce() -> R) -> R;

    /// A register with this byte in every lane.
    fn splat(byte: u8) -> Self;
    /// Reads the first [`Vector::WIDTH`] bytes.
    fn load(from: &[u8]) -> Self;
    /// Writes the first [`Vector::WIDTH`] bytes.
    fn store(self, to: &mut [u8]);
    /// Writes the bytes whose bits are set, side by side, and may write anything after them up to a
    /// whole register.
    fn compress(self, bits: u64, to: &mut [u8]);

    /// Sixteen bytes laid out for [`Vector::shuffle`].
    fn row(bytes: &[u8; 16]) -> Self;
    /// Looks up the low four bits of each byte in a row, or gives 0 where the top bit is set.
    fn shuffle(self, row: Self) -> Self;
    /// Lays out a table for [`Vector::lookup`].
    fn table(bytes: &Bytes128) -> Self::Table;
    /// Looks up the low seven bits of each byte.
    fn lookup(self, table: &Self::Table) -> Self;

    // These work on each byte, as an unsigned number.
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    /// Whether each byte is from 1 to 127.
    fn is_positive(self) -> Self::Mask;
    /// Each byte from `yes` where the mask has it, and otherwise from `no`.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Adds one under the mask, where no byte may be 255.
    fn increment(self, mask: Self::Mask) -> Self;
    /// The mask as a bit for each byte, with the first byte lowest.
    fn bits(mask: Self::Mask) -> u64;
    /// The reverse of [`Vector::bits`]. Bits past the register's width are ignored.
    fn mask(bits: u64) -> Self::Mask;

    // These treat the register as little-endian 64-bit words.
    fn add_words(self, other: Self) -> Self;
    /// Shifts left, or right by a negative count. The count must be known when it is compiled.
    fn shift_words(self, count: i32) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.equals(Self::zero())
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self::Mask {
        self.min(other).equals(self)
    }

    /// A mask with this answer for every byte.
    #[inline(always)]
    fn all(yes: bool) -> Self::Mask {
        Self::splat(yes.into()).is_positive()
    }

    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self ^ b ^ c
    }

    /// The bits that are set in at least two of the three.
    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        (self & b) | ((self ^ b) & c)
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        self.shift_words(-4) & Self::splat(15)
    }

    /// The sum of the bytes. Most of it is done within words, or the compiler would take out each
    /// byte on its own.
    #[inline(always)]
    fn sum(self) -> u64 {
        let even = Self::row(&[
            255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0,
        ]);
        let mut pairs = [0; 64];
        (self & even)
            .add_words(self.shift_words(-8) & even)
            .store(&mut pairs);
        let four_sums: u64 = pairs[..Self::WIDTH]
            .as_chunks()
            .0
            .iter()
            .map(|&word| u64::from_le_bytes(word))
            .sum();
        four_sums.wrapping_mul(0x0001_0001_0001_0001) >> 48
    }
}

/// Writes methods of [`Vector`] whose bodies call intrinsics: each is inlined, and in `unsafe`.
macro_rules! methods {
    ($(
        fn $name:ident $(<$generic:ident>)? ($($argument:tt)*) $(-> $output:ty)? $body:block
    )+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name $(<$generic>)? ($($argument)*) $(-> $output)? {
            // SAFETY: the type is used only under its file's entry point, so the processor has the
            // instructions. Every pointer comes from a slice cut to the length that is read or
            // written.
            unsafe { $body }
        }
    )+};
}
pub(super) use methods;

/// Writes the operators of a [`Vector`], from the functions that do `+`, `-`, `&`, `|` and `^` to
/// its one field.
macro_rules! operators {
    ($vector:ident: $add:path, $sub:path, $and:path, $or:path, $xor:path) => {
        operators!($vector, Add add $add, Sub sub $sub);
        operators!($vector, BitAnd bitand $and, BitOr bitor $or, BitXor bitxor $xor);

        impl std::ops::Not for $vector {
            type Output = Self;
            methods! { fn not(self) -> Self { self ^ Self::splat(255) } }
        }
    };
    ($vector:ident, $($operator:ident $method:ident $function:path),+) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;
            methods! { fn $method(self, other: Self) -> Self { Self($function(self.0, other.0)) } }
        }
    )+};
}
pub(super) use operators;

/// A word in which byte n has bit n.
pub const OWN_BITS: u64 = 0x8040_2010_0804_0201;

/// For each set of eight bits, the positions of those that are set: a shuffle that compresses eight
/// bytes.
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_feature = "simd128"
))]
pub static SET_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits & (bits - 1)] << 8 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    table
};

/// An expression as a [`Vector::phase`] of the `V` in scope.
macro_rules! phase {
    ($work:expr) => {
        V::phase(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use phase;

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
