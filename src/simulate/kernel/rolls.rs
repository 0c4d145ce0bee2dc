//! Random bytes into rolls, a round at a time.

use super::tables::{Cells, NO_ROLL, WideCells};
use super::vector::Vector;
use super::{Aligned, LANES, ROUND, set_bits};
use crate::simulate::stream::{self, Generators};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A roll for each lane at each step of a round, step by step.
pub type RoundOfRolls = Aligned<{ ROUND * LANES }>;

/// Eight xoshiro256++ generators side by side. Each 64 bytes of a round are the next word of each, in order.
pub struct Roller<'t, V: Vector> {
    /// The four words of the state, each for all eight generators.
    state: [Aligned<64>; 4],
    first: V::Table,
    wide: Option<(V::Table, &'t WideCells)>,
    /// For the few rolls that two bytes do not settle.
    spare: Xoshiro256PlusPlus,
}

impl<'t, V: Vector> Roller<'t, V> {
    #[inline(always)]
    pub fn new(cells: &'t Cells, mut generators: Generators) -> Self {
        let mut state = [Aligned([0; 64]); 4];
        for generator in 0..8 {
            for (word, bytes) in state.iter_mut().zip(generators.next_state().chunks(8)) {
                word.0[8 * generator..][..8].copy_from_slice(bytes);
            }
        }
        let wide = cells.wide.as_ref().map(|wide| (V::table(&wide.second), wide));
        Self { state, first: V::table(&cells.first), wide, spare: generators.next_generator() }
    }

    #[inline(always)]
    pub fn fill(&mut self, rolls: &mut RoundOfRolls) {
        let no_roll = V::splat(NO_ROLL);
        for at in (0..64).step_by(V::WIDTH) {
            let mut state = [no_roll; 4];
            for (word, bytes) in state.iter_mut().zip(&self.state) {
                *word = V::load(&bytes.0[at..]);
            }
            let blocks = rolls.0.chunks_exact_mut(64);
            if let Some((second, _)) = &self.wide {
                for block in blocks {
                    let roll = next_words(&mut state).lookup(&self.first);
                    let other = next_words(&mut state).lookup(second);
                    V::select(roll.below_128(), roll, other).store(&mut block[at..]);
                }
            } else {
                for block in blocks {
                    next_words(&mut state).lookup(&self.first).store(&mut block[at..]);
                }
            }
            for (word, bytes) in state.iter().zip(&mut self.state) {
                word.store(&mut bytes.0[at..]);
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
    let (ac, bd) = (a.xor(c), b.xor(d));
    *state = [a.xor(bd), b.xor(ac), ac.xor(b.shift_words_17()), bd.rotate_words_45()];
    a.add_words(d).rotate_words_23().add_words(a)
}
