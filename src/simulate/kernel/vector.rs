//! The few operations on a register of bytes that the kernel is written in.

use super::cells::pair;

/// A table of a byte for each number below 128.
pub type Bytes128 = [u8; 128];

/// A register of bytes. A value of an implementing type may be made only on a processor that has its instructions,
/// so each type is private to its file, which gives out an entry point only after finding them.
pub trait Vector: Copy {
    /// Bytes in a register: 64 or a smaller power of two.
    const WIDTH: usize;
    /// Whether [`Vector::compress`] is so quick that the hits are best picked out before they are counted.
    const COMPRESSES: bool = false;
    /// A yes or no for each byte.
    type Mask: Copy;
    /// A [`Bytes128`] laid out for [`Vector::lookup`].
    type Table: Copy;

    /// Runs `work`, which must be marked `#[inline(always)]`, as a function of its own that may use the instructions.
    /// Each phase of a round is one, so that it has all the registers to itself.
    fn phase<R>(work: impl FnOnce() -> R) -> R;

    fn splat(byte: u8) -> Self;
    fn load(from: &[u8]) -> Self;
    fn store(self, to: &mut [u8]);
    /// Writes the bytes whose bits are set, side by side, and may write anything after them up to a whole register.
    fn compress(self, bits: u64, to: &mut [u8]);
    fn table(bytes: &Bytes128) -> Self::Table;
    /// Looks up the low seven bits of each byte.
    fn lookup(self, table: &Self::Table) -> Self;

    // Two kinds of table have a pattern that saves work where a whole look-up is slow.
    #[inline(always)]
    fn pair_tables(cells: &[u8; 6]) -> [Self::Table; 2] {
        let first = std::array::from_fn(|low_bits| pair(cells, low_bits as u8)[0]);
        let second = std::array::from_fn(|high_bits| pair(cells, 2 * high_bits as u8)[1]);
        [Self::table(&first), Self::table(&second)]
    }
    /// The [`pair`] of each byte.
    #[inline(always)]
    fn pairs(self, tables: &[Self::Table; 2]) -> [Self; 2] {
        [self.lookup(&tables[0]), self.halve_words().lookup(&tables[1])]
    }
    /// For up to eight different values below 128.
    #[inline(always)]
    fn mark_table(values: &[u8]) -> Self::Table {
        Self::table(&marks_by(values, |value| value))
    }
    /// Each byte, which must be below 128, as 0, or with bit n set if it is value n of the table.
    #[inline(always)]
    fn marks(self, table: &Self::Table) -> Self {
        self.lookup(table)
    }

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self.xor(b).xor(c)
    }
    /// The bits that are set in at least two of the three.
    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        self.and(b).or(self.xor(b).and(c))
    }
    /// The sum where both bytes are below 128, and otherwise some byte that is not.
    fn add_keeping_top_bit(self, other: Self) -> Self;
    /// No byte under the mask may be 255.
    fn increment(self, mask: Self::Mask) -> Self;
    /// Adds one where `other` is below 128.
    #[inline(always)]
    fn count_below_128(self, other: Self) -> Self {
        self.increment(other.below_128())
    }
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    /// `other` must be below 128.
    fn at_most(self, other: Self) -> Self::Mask;
    fn below_128(self) -> Self::Mask;
    /// Whether the one bit that is set in `bit` is set in each byte.
    fn has(self, bit: Self) -> Self::Mask;
    fn both(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn either(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    /// `a` and not `b`.
    fn unless(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn bits(mask: Self::Mask) -> u64;

    // These treat the register as little-endian 64-bit words, for the random generator.
    fn add_words(self, other: Self) -> Self;
    fn halve_words(self) -> Self;
    fn shift_words_17(self) -> Self;
    fn rotate_words_23(self) -> Self;
    fn rotate_words_45(self) -> Self;
}

/// A table in which bit n is set at the key of value n.
pub fn marks_by<const N: usize>(values: &[u8], key: fn(u8) -> u8) -> [u8; N] {
    let mut marks = [0; N];
    (0..).zip(values).for_each(|(bit, &value)| marks[usize::from(key(value))] |= 1 << bit);
    marks
}

/// Writes the methods of [`Vector`] from intrinsics, a line each.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident $(<$generic:ident>)? ($($argument:tt)*) $(-> $output:ty)? $body:block)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name $(<$generic>)? ($($argument)*) $(-> $output)? {
            // SAFETY: the type is used only under its file's entry point, so the processor has the instructions.
            // Every pointer comes from a slice cut to the length that is read or written.
            unsafe { $body }
        }
    )+};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use intrinsics;

/// For each set of eight bits, the positions of those that are set: a shuffle that compresses eight bytes.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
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
