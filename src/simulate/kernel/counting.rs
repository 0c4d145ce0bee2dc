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
    #[inline(always)]
    pub fn push<V: Vector>(&mut self, bytes: V, bits: u64) {
        bytes.compress(bits, &mut self.bytes[self.len..]);
        self.len += bits.count_ones() as usize;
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
        for &byte in &self.bytes.0[..self.len] {
            self.counts[usize::from(byte)] += 1;
        }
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

    /// Counts a full pile. Only the counts of the values in `planes` are then of use.
    #[inline(always)]
    pub fn count_some<V: Vector>(&mut self, planes: &[Plane<V>]) {
        if planes.len() > V::MAX_PLANES {
            return self.count_all();
        }
        for plane in planes {
            for (&value, count) in plane.values.iter().zip(plane.count(&self.bytes.0[..FULL])) {
                self.counts[usize::from(value)] += count;
            }
        }
        self.bytes.0.copy_within(FULL..self.len, 0);
        self.len -= FULL;
    }
}

/// Up to eight values below 128, each given a bit of its own, so that counting them is counting bits.
pub struct Plane<'v, V: Vector> {
    values: &'v [u8],
    bit_of: V::Table,
}

impl<'v, V: Vector> Plane<'v, V> {
    #[inline(always)]
    pub fn cover(values: &'v [u8]) -> Vec<Self> {
        let mut planes = Vec::new();
        for values in values.chunks(8) {
            let mut bit_of = [0; 128];
            (0..).zip(values).for_each(|(bit, &value)| bit_of[usize::from(value)] = 1 << bit);
            planes.push(Self { values, bit_of: V::table(&bit_of) });
        }
        planes
    }

    /// A positional population count. `digits` holds, in binary, a counter for every bit of a register; carry-save
    /// adders feed it two registers at a time, so the bits themselves are counted only once, at the end.
    #[inline(always)]
    fn count(&self, bytes: &[u8]) -> [u64; 8] {
        let zero = V::splat(0);
        let mut digits = [zero; 11];
        let used = (FULL / V::WIDTH).ilog2() as usize + 1;
        for block in bytes.chunks_exact(BLOCK * V::WIDTH) {
            let mut carries = [zero; BLOCK];
            for (carry, bytes) in carries.iter_mut().zip(block.chunks_exact(V::WIDTH)) {
                *carry = V::load(bytes).lookup(&self.bit_of);
            }
            let (low, high) = digits[..used].split_at_mut(BLOCK.ilog2() as usize);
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
        let mut counts = [0; 8];
        for (place, digit) in digits[..used].iter().enumerate() {
            for (bit, count) in counts.iter_mut().enumerate() {
                *count += u64::from(V::bits(digit.has(V::splat(1 << bit))).count_ones()) << place;
            }
        }
        counts
    }
}
