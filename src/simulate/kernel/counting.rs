//! Bytes set aside in the hot loop, and counted in bulk outside it.

use super::vector::Vector;
use super::{Aligned, LANES, ROUND};

/// A pile is counted when it has this many bytes, while it is still in the nearest cache.
const FULL: usize = 8192;
/// Beyond `FULL` there is room for a whole round, and for a register written past its end.
const CAPACITY: usize = FULL + ROUND * LANES + 64;
/// Registers summed by one tree of adders.
const BLOCK: usize = 16;

/// Bytes waiting to be counted, and the count of each value so far.
pub struct Pile {
    bytes: Box<Aligned<CAPACITY>>,
    len: usize,
    pub counts: [u64; 256],
}

/// A pile being added to, with its length in a register.
pub struct Adding<'p> {
    bytes: &'p mut [u8; CAPACITY],
    len: usize,
    home: &'p mut usize,
}

impl Adding<'_> {
    /// Adds the bytes whose bits are set.
    #[inline(always)]
    pub fn push_some<V: Vector>(&mut self, bytes: V, bits: u64) {
        bytes.compress(bits, &mut self.bytes[self.len..]);
        self.len += bits.count_ones() as usize;
    }

    #[inline(always)]
    pub fn push_all<V: Vector>(&mut self, bytes: V) {
        bytes.store(&mut self.bytes[self.len..]);
        self.len += V::WIDTH;
    }
}

impl Drop for Adding<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.home = self.len;
    }
}

impl Pile {
    pub fn new() -> Self {
        Self { bytes: Box::new(Aligned([0; CAPACITY])), len: 0, counts: [0; 256] }
    }

    #[inline(always)]
    pub fn adding(&mut self) -> Adding<'_> {
        Adding { bytes: &mut self.bytes.0, len: self.len, home: &mut self.len }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len >= FULL
    }

    /// Counts every byte, one at a time.
    #[inline(always)]
    pub fn count_all(&mut self) {
        let (words, rest) = self.bytes.0[..self.len].as_chunks::<8>();
        for word in words {
            word.iter().for_each(|&byte| self.counts[usize::from(byte)] += 1);
        }
        rest.iter().for_each(|&byte| self.counts[usize::from(byte)] += 1);
        self.len = 0;
    }

    /// Counts the oldest bytes, in pieces of a fixed size, and leaves fewer than one piece.
    #[inline(always)]
    pub fn count_a_little(&mut self) {
        const PIECE: usize = 64;
        let (pieces, rest) = self.bytes.0[..self.len].as_chunks::<PIECE>();
        for piece in pieces {
            piece.iter().for_each(|&byte| self.counts[usize::from(byte)] += 1);
        }
        let counted = std::mem::replace(&mut self.len, rest.len()) - rest.len();
        self.bytes.0.copy_within(counted..counted + PIECE, 0);
    }

    /// Counts a full pile into the planes, or without vectors one byte at a time.
    #[inline(always)]
    pub fn count_some<V: Vector>(&mut self, planes: &mut [Plane<V>]) {
        if V::WIDTH == size_of::<u64>() {
            return self.count_all();
        }
        for plane in planes {
            plane.add(&self.bytes.0[..FULL], &mut self.counts);
        }
        self.bytes.0.copy_within(FULL..self.len, 0);
        self.len -= FULL;
    }

    /// Counts all that is left. Only the counts of the values in `planes` are then of use.
    #[inline(always)]
    pub fn finish<V: Vector>(&mut self, planes: &mut [Plane<V>]) {
        self.count_all();
        for plane in planes {
            for place in 0..Plane::<V>::TOP {
                plane.empty_digit(place, &mut self.counts);
            }
        }
    }
}

/// Up to eight values below 128, each given a bit of its own, so that counting them is counting bits: a positional
/// population count.
pub struct Plane<'v, V: Vector> {
    values: &'v [u8],
    marks: V::Table,
    /// A counter for every bit of a register, in binary.
    digits: [V; 11],
}

impl<'v, V: Vector> Plane<'v, V> {
    /// The digit that a full pile can carry into, but not out of.
    const TOP: usize = (FULL / V::WIDTH).ilog2() as usize;

    #[inline(always)]
    pub fn cover(values: &'v [u8]) -> Vec<Self> {
        let mut planes = Vec::new();
        for values in values.chunks(8) {
            planes.push(Self { values, marks: V::mark_table(values), digits: [V::splat(0); _] });
        }
        planes
    }

    /// Carry-save adders feed the counters two registers at a time, and only the top digit's bits are counted.
    #[inline(always)]
    fn add(&mut self, bytes: &[u8], counts: &mut [u64; 256]) {
        let mut digits = self.digits;
        for block in bytes.chunks_exact(BLOCK * V::WIDTH) {
            let mut carries = [V::splat(0); BLOCK];
            for (carry, bytes) in carries.iter_mut().zip(block.chunks_exact(V::WIDTH)) {
                *carry = V::load(bytes).marks(&self.marks);
            }
            let (low, high) = digits[..=Self::TOP].split_at_mut(BLOCK.ilog2() as usize);
            for (place, digit) in low.iter_mut().enumerate() {
                for pair in 0..BLOCK >> (place + 1) {
                    let (a, b) = (carries[2 * pair], carries[2 * pair + 1]);
                    (carries[pair], *digit) = (a.majority(b, *digit), a.xor3(b, *digit));
                }
            }
            for digit in high {
                (carries[0], *digit) = (carries[0].and(*digit), carries[0].xor(*digit));
            }
        }
        self.digits = digits;
        self.empty_digit(Self::TOP, counts);
    }

    #[inline(always)]
    fn empty_digit(&mut self, place: usize, counts: &mut [u64; 256]) {
        let digit = std::mem::replace(&mut self.digits[place], V::splat(0));
        for (bit, &value) in self.values.iter().enumerate() {
            counts[usize::from(value)] += u64::from(V::bits(digit.has(V::splat(1 << bit))).count_ones()) << place;
        }
    }
}
