//! Random bytes into rolls, a round at a time.

use super::cells::{Cells, NO_ROLL};
use super::vector::Vector;
use super::{Aligned, LANES, ROUND, set_bits};
use crate::simulate::stream::{self, Generators};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A roll for each lane at each step of a round, step by step.
pub type RoundOfRolls = Aligned<{ ROUND * LANES }>;

/// A block of random bytes is the next word of each of sixteen generators, in order.
const BLOCK: usize = 128;

/// Sixteen xoshiro256++ generators side by side.
pub struct Roller<'t, V: Vector> {
    /// The four words of the state, each for all the generators.
    state: [Aligned<BLOCK>; 4],
    cells: &'t Cells,
    tables: [V::Table; 2],
    /// For the few rolls of wide dice that two bytes do not settle.
    spare: Xoshiro256PlusPlus,
}

impl<'t, V: Vector> Roller<'t, V> {
    #[inline(always)]
    pub fn new(cells: &'t Cells, mut generators: Generators) -> Self {
        let mut state = [Aligned([0; BLOCK]); 4];
        for at in (0..BLOCK).step_by(8) {
            for (word, bytes) in state.iter_mut().zip(generators.next_state().chunks(8)) {
                word.0[at..][..8].copy_from_slice(bytes);
            }
        }
        let tables = match cells {
            Cells::Six(cells) => V::pair_tables(cells),
            Cells::Narrow(cells) => [V::table(cells); 2],
            Cells::Wide { first, second, .. } => [V::table(first), V::table(second)],
        };
        Self { state, cells, tables, spare: generators.next_generator() }
    }

    #[inline(always)]
    pub fn fill(&mut self, rolls: &mut RoundOfRolls) {
        let (no_roll, tables) = (V::splat(NO_ROLL), &self.tables);
        // Two registers at a time, because each step of a generator has to wait for the one before.
        for first in (0..BLOCK).step_by(2 * V::WIDTH) {
            let mut states = [(first, [no_roll; 4]), (first + V::WIDTH, [no_roll; 4])];
            for (at, state) in &mut states {
                for (word, bytes) in state.iter_mut().zip(&self.state) {
                    *word = V::load(&bytes.0[*at..]);
                }
            }
            match self.cells {
                Cells::Six(_) => {
                    let (earlier, later) = rolls.0.split_at_mut(ROUND / 2 * LANES);
                    for (earlier, later) in earlier.chunks_exact_mut(BLOCK).zip(later.chunks_exact_mut(BLOCK)) {
                        for (at, state) in &mut states {
                            let pair = next_words(state).pairs(tables);
                            pair[0].store(&mut earlier[*at..]);
                            pair[1].store(&mut later[*at..]);
                        }
                    }
                }
                Cells::Narrow(_) => {
                    for block in rolls.0.chunks_exact_mut(BLOCK) {
                        for (at, state) in &mut states {
                            next_words(state).lookup(&tables[0]).store(&mut block[*at..]);
                        }
                    }
                }
                Cells::Wide { .. } => {
                    for block in rolls.0.chunks_exact_mut(BLOCK) {
                        for (at, state) in &mut states {
                            let roll = next_words(state).lookup(&tables[0]);
                            let other = next_words(state).lookup(&tables[1]);
                            V::select(roll.below_128(), roll, other).store(&mut block[*at..]);
                        }
                    }
                }
            }
            for (at, state) in states {
                for (word, bytes) in state.iter().zip(&mut self.state) {
                    word.store(&mut bytes.0[at..]);
                }
            }
        }
        if let Cells::Wide { remainders, .. } = self.cells {
            for rolls in rolls.0.chunks_exact_mut(V::WIDTH) {
                for lane in set_bits(V::bits(V::load(rolls).equals(no_roll))) {
                    rolls[lane] = stream::choose(&mut self.spare, remainders);
                }
            }
        }
    }
}

/// One step of xoshiro256++, by Blackman and Vigna, in each word of a register.
#[inline(always)]
fn next_words<V: Vector>(state: &mut [V; 4]) -> V {
    let [a, b, c, d] = *state;
    *state = [b.xor(d).xor(a), a.xor3(c, b), a.xor3(c, b.shift_words_17()), b.xor(d).rotate_words_45()];
    a.add_words(d).rotate_words_23().add_words(a)
}

#[cfg(test)]
mod tests {
    use super::super::PortableRoller;
    use super::super::cells::pair;
    use super::*;
    use rand::Rng;

    /// The rolls of three rounds, and as many bytes from the same generators of `rand_xoshiro`.
    fn rolls_and_bytes(cells: &Cells) -> (Vec<RoundOfRolls>, Vec<u8>) {
        let (mut roller, mut rounds) = (PortableRoller::new(cells, Generators::new(5, 9)), vec![Aligned([0; _]); 3]);
        rounds.iter_mut().for_each(|round| roller.fill(round));
        let mut generators = Generators::new(5, 9);
        let mut sixteen: Vec<_> = (0..16).map(|_| generators.next_generator()).collect();
        (rounds, (0..3 * ROUND * LANES / 8).flat_map(|word| sixteen[word % 16].next_u64().to_le_bytes()).collect())
    }

    #[test]
    fn the_vector_generator_is_xoshiro256_plus_plus() {
        let (rounds, bytes) = rolls_and_bytes(&Cells::Narrow(std::array::from_fn(|cell| cell as u8)));
        assert!(rounds.iter().flat_map(|round| round.0).eq(bytes.iter().map(|byte| byte % 128)));
    }

    #[test]
    fn a_byte_gives_a_roll_in_each_half_of_a_round() {
        let (cells, half) = ([1, 2, 3, 4, 5, 6], ROUND * LANES / 2);
        let (rounds, bytes) = rolls_and_bytes(&Cells::Six(cells));
        let pairs = rounds.iter().flat_map(|round| (0..half).map(|at| [round.0[at], round.0[half + at]]));
        assert!(pairs.eq(bytes[..3 * half].iter().map(|&byte| pair(&cells, byte))));
    }
}
