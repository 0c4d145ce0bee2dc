//! Random bytes into rolls, a round at a time.

use super::tables::{Cells, NO_ROLL, WideCells};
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
    first: V::Table,
    wide: Option<(V::Table, &'t WideCells)>,
    /// For the few rolls that two bytes do not settle.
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
        let wide = cells.wide.as_ref().map(|wide| (V::table(&wide.second), wide));
        Self { state, first: V::table(&cells.first), wide, spare: generators.next_generator() }
    }

    #[inline(always)]
    pub fn fill(&mut self, rolls: &mut RoundOfRolls) {
        let (no_roll, first) = (V::splat(NO_ROLL), self.first);
        // Two registers at a time, because each step of a generator has to wait for the one before.
        for at in (0..BLOCK).step_by(2 * V::WIDTH) {
            let mut pair = [[no_roll; 4]; 2];
            for (word, bytes) in self.state.iter().enumerate() {
                (pair[0][word], pair[1][word]) = (V::load(&bytes.0[at..]), V::load(&bytes.0[at + V::WIDTH..]));
            }
            let blocks = rolls.0.chunks_exact_mut(BLOCK);
            if let Some((second, _)) = self.wide {
                for block in blocks {
                    for (state, rolls) in pair.iter_mut().zip(block[at..].chunks_exact_mut(V::WIDTH)) {
                        let (roll, other) = (next_words(state).lookup(&first), next_words(state).lookup(&second));
                        V::select(roll.below_128(), roll, other).store(rolls);
                    }
                }
            } else {
                for block in blocks {
                    next_words(&mut pair[0]).lookup(&first).store(&mut block[at..]);
                    next_words(&mut pair[1]).lookup(&first).store(&mut block[at + V::WIDTH..]);
                }
            }
            for (word, bytes) in self.state.iter_mut().enumerate() {
                pair[0][word].store(&mut bytes.0[at..]);
                pair[1][word].store(&mut bytes.0[at + V::WIDTH..]);
            }
        }
        if let Some((_, wide)) = &self.wide {
            for rolls in rolls.0.chunks_exact_mut(V::WIDTH) {
                for lane in set_bits(V::bits(V::load(rolls).equals(no_roll))) {
                    rolls[lane] = stream::choose(&mut self.spare, &wide.remainders);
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
