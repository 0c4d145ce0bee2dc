//! Draws rolls that are not equally likely, many at a time.

use super::rows::{LANES, LaneSet};
use crate::simulate::sampler::Weighted;
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The table then fills half of the processor's nearest cache. A seed's counts depend on it.
const CELL_BITS: usize = 13;
const CELLS: usize = 1 << CELL_BITS;

/// Each draw owns a run of the 64-bit words, as in [`Weighted`]. Nearly always a word's top bits,
/// its cell, say whose it is.
pub struct Cells {
    /// The draw that owns the whole of each cell. If none does, it is the complement of the number of
    /// the first run that reaches the cell, and so below 0.
    owners: Box<[i16; CELLS]>,
    /// Each draw, and the last word that it owns.
    runs: Vec<(u32, u64)>,
}

impl Cells {
    /// `None` if the draws do not fit a cell.
    pub fn new(weighted: &Weighted) -> Option<Self> {
        let runs: Vec<_> = weighted.runs().collect();
        let mut owners = Box::new([0; CELLS]);
        let mut run = 0;
        for (cell, owner) in (0_u64..).zip(owners.iter_mut()) {
            let first_word = cell << (64 - CELL_BITS);
            let last_word = first_word | u64::MAX >> CELL_BITS;
            while runs.get(run).is_some_and(|&(_, last)| last < first_word) {
                run += 1;
            }
            *owner = match runs.get(run) {
                Some(&(draw, last)) if last >= last_word => i16::try_from(draw).ok()?,
                _ => !i16::try_from(run).ok()?,
            };
        }
        Some(Self { owners, runs })
    }

    /// Makes a draw from each two random bytes. The few in shared cells are settled afterwards, so
    /// that no branch waits for a look-up. The draws must fill whole rows.
    #[inline(always)]
    pub fn draw(&self, bytes: &[u8], spare: &mut Xoshiro256PlusPlus, draws: &mut [u32]) {
        let owners = &*self.owners;
        for (pair, &bytes) in draws.as_chunks_mut().0.iter_mut().zip(bytes.as_chunks().0) {
            let bits = u32::from_le_bytes(bytes);
            let [first, second] = [cell_of(bits as u16), cell_of((bits >> 16) as u16)];
            *pair = [owners[first] as u32, owners[second] as u32];
        }
        let numbers = bytes.as_chunks().0.chunks(LANES);
        for (row, numbers) in draws.as_chunks_mut().0.iter_mut().zip(numbers) {
            for at in LaneSet::of_top_bits(row, |owner| owner).iter() {
                row[at] = self.settle(cell_of(u16::from_le_bytes(numbers[at])), spare);
            }
        }
    }

    /// Draws the rest of the word.
    #[inline]
    fn settle(&self, cell: usize, spare: &mut Xoshiro256PlusPlus) -> u32 {
        let mut word = (cell as u64) << (64 - CELL_BITS) | spare.next_u64() >> CELL_BITS;
        let mut run = !self.owners[cell] as usize;
        loop {
            let is_passed = |run: usize| self.runs.get(run).is_some_and(|&(_, last)| last < word);
            // Most such cells have two owners, and a branch between them could not be predicted.
            run += usize::from(is_passed(run));
            while is_passed(run) {
                run += 1;
            }
            if let Some(&(draw, _)) = self.runs.get(run) {
                return draw;
            }
            // It is one of the few words that are left over.
            word = spare.next_u64();
            run = 0;
        }
    }
}

#[inline(always)]
fn cell_of(number: u16) -> usize {
    usize::from(number >> (16 - CELL_BITS))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulate::batch::Generators;

    /// Every 16-bit number this many times.
    fn counts(weighted: &[(u32, u128)], times: usize) -> Vec<u32> {
        let cells = Cells::new(&Weighted::new(weighted.to_vec())).unwrap();
        let bytes: Vec<u8> = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
        let mut spare = Generators::new(1, 0).next_generator();
        let mut draws = vec![0; 1 << 16];
        let mut counts = vec![0; weighted.len()];
        for _ in 0..times {
            cells.draw(&bytes, &mut spare, &mut draws);
            for &draw in &draws {
                counts[draw as usize] += 1;
            }
        }
        counts
    }

    #[test]
    fn draws_that_own_whole_cells_get_exactly_their_shares() {
        assert_eq!(counts(&[(2, 1), (0, 8190), (1, 1)], 1), [65_520, 8, 8]);
    }

    /// The first four share a cell with the fifth, and own 1, 2, 3 and 4 sixteenths of it.
    #[test]
    fn draws_that_share_a_cell_get_their_parts_of_it() {
        let weighted = [(0, 1), (1, 2), (2, 3), (3, 4), (4, (1 << 17) - 10)];
        let counts = counts(&weighted, 200);
        for (count, expected) in counts.into_iter().zip([100, 200, 300, 400_u32]) {
            assert!(count.abs_diff(expected) < 3 * expected.isqrt(), "{count}");
        }
    }

    /// These weights leave a quarter of the words over.
    #[test]
    fn a_word_that_is_left_over_is_drawn_again() {
        let counts = counts(&[(0, (1 << 62) + 1), (1, 1 << 63)], 1);
        assert!(counts[0].abs_diff(65_536 / 3) < 200, "{counts:?}");
    }
}
