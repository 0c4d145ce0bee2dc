//! Offers two ways to count in bulk, outside the loop that moves the tokens.

use super::sizes::{Aligned, BLOCK_BYTES};
use super::vector::Vector;

/// A [`ByteCounter`] is full at this many bytes, while they are still in the nearest cache.
pub const FULL: usize = 8192;
/// No length gets to this, so taking a length modulo it changes nothing, but spares a check of the
/// bounds.
const NEVER: usize = 2 * FULL;
const _: () = assert!(FULL + BLOCK_BYTES <= NEVER);
/// The size of the buffer, with room for a register written at the very end.
const CAPACITY: usize = NEVER + 64;

/// Bytes set aside to be counted, and the count of each value so far.
pub struct ByteCounter {
    bytes: Box<Aligned<CAPACITY>>,
    len: usize,
    pub counts: [u64; 256],
}

/// A [`ByteCounter`] being added to, with its length in a register.
pub struct Appender<'c> {
    bytes: &'c mut [u8; CAPACITY],
    len: usize,
    /// The counter's own length, which is brought up to date when this is dropped.
    stored_len: &'c mut usize,
}

impl Appender<'_> {
    /// Adds the bytes whose bits are set.
    #[inline(always)]
    pub fn push_some<V: Vector>(&mut self, bytes: V, bits: u64) {
        bytes.compress(bits, &mut self.bytes[self.len % NEVER..]);
        self.len += bits.count_ones() as usize;
    }

    #[inline(always)]
    pub fn push_all<V: Vector>(&mut self, bytes: V) {
        bytes.store(&mut self.bytes[self.len % NEVER..]);
        self.len += V::WIDTH;
    }
}

impl Drop for Appender<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.stored_len = self.len;
    }
}

impl ByteCounter {
    pub fn new() -> Self {
        Self {
            bytes: Box::new(Aligned([0; CAPACITY])),
            len: 0,
            counts: [0; 256],
        }
    }

    #[inline(always)]
    pub fn appender(&mut self) -> Appender<'_> {
        Appender {
            bytes: &mut self.bytes.0,
            len: self.len,
            stored_len: &mut self.len,
        }
    }

    /// The oldest [`FULL`] bytes, if the counter is full.
    #[inline(always)]
    pub fn when_full(&self) -> Option<&[u8; FULL]> {
        self.bytes.0[..self.len].first_chunk()
    }

    /// Forgets the oldest [`FULL`] bytes, which were counted in another way.
    #[inline(always)]
    pub fn drop_oldest(&mut self) {
        self.bytes.0.copy_within(FULL..self.len, 0);
        self.len -= FULL;
    }

    /// Counts every byte, one at a time.
    #[inline(always)]
    pub fn count_all(&mut self) {
        let (words, rest) = self.bytes.0[..self.len].as_chunks::<8>();
        for word in words {
            for &byte in word.iter() {
                self.counts[usize::from(byte)] += 1;
            }
        }
        for &byte in rest.iter() {
            self.counts[usize::from(byte)] += 1;
        }
        self.len = 0;
    }

    /// Counts the newest bytes, in pieces of a fixed size, and leaves fewer than one piece.
    #[inline(always)]
    pub fn count_a_little(&mut self) {
        while let Some(piece) = self.bytes.0[..self.len].last_chunk::<64>() {
            for &byte in piece.iter() {
                self.counts[usize::from(byte)] += 1;
            }
            self.len -= piece.len();
        }
    }
}

/// Counts how often each of the eight bits of a byte is set: a positional population count.
///
/// Every bit of the register has a counter of its own, in binary, and each digit of all those is
/// one register. Carry-save adders feed them two registers at a time, and only what reaches the top
/// digit is counted bit by bit.
#[derive(Clone, Copy)]
pub struct BitCounter<V> {
    digits: [V; DIGITS],
    chunks: usize,
    counts: [u64; 8],
}

/// Registers summed by one tree of adders.
pub const CHUNK: usize = 16;
const DIGITS: usize = 9;
/// This number of chunks can carry into the top digit, but not out of it.
const CHUNKS_TO_THE_TOP: usize = (1 << (DIGITS - 1)) / CHUNK;

impl<V: Vector> BitCounter<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            digits: [V::zero(); DIGITS],
            chunks: 0,
            counts: [0; 8],
        }
    }

    /// Adds a chunk: the registers that `register` gives for 0 to [`CHUNK`] - 1.
    #[inline(always)]
    pub fn add(&mut self, register: impl Fn(usize) -> V) {
        let [mut ones, mut twos, mut fours, mut eights, ..] = self.digits;
        let mut from_eights = [V::zero(); 2];
        for (half, from_fours) in from_eights.iter_mut().enumerate() {
            let mut from_twos = [V::zero(); 2];
            for (quarter, from_twos) in from_twos.iter_mut().enumerate() {
                let at = 8 * half + 4 * quarter;
                let first = carry_save(&mut ones, register(at), register(at + 1));
                let second = carry_save(&mut ones, register(at + 2), register(at + 3));
                *from_twos = carry_save(&mut twos, first, second);
            }
            *from_fours = carry_save(&mut fours, from_twos[0], from_twos[1]);
        }
        let mut carry = carry_save(&mut eights, from_eights[0], from_eights[1]);
        self.digits[..4].copy_from_slice(&[ones, twos, fours, eights]);
        for digit in &mut self.digits[4..] {
            (carry, *digit) = (carry & *digit, carry ^ *digit);
        }
        self.chunks += 1;
        if self.chunks.is_multiple_of(CHUNKS_TO_THE_TOP) {
            self.empty_digit(DIGITS - 1);
        }
    }

    /// The count of each bit, lowest first.
    #[inline(always)]
    pub fn finish(&mut self) -> [u64; 8] {
        for place in 0..DIGITS {
            self.empty_digit(place);
        }
        self.counts
    }

    #[inline(always)]
    fn empty_digit(&mut self, place: usize) {
        let digit = std::mem::replace(&mut self.digits[place], V::zero());
        for (bit, count) in self.counts.iter_mut().enumerate() {
            let bit = V::splat(1 << bit);
            *count += u64::from(V::bits((digit & bit).equals(bit)).count_ones()) << place;
        }
    }
}

/// Adds two registers of bits to a digit, and returns what they carry into the next.
#[inline(always)]
fn carry_save<V: Vector>(digit: &mut V, a: V, b: V) -> V {
    let carry = a.majority(b, *digit);
    *digit = a.xor3(b, *digit);
    carry
}
