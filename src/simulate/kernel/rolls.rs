//! Turns random bytes into rolls, a block at a time.

use super::cells::{Cells, NO_ROLL, pair};
use super::lane_game::LaneGame;
use super::sizes::{Aligned, BLOCK_BYTES};
use super::vector::{Vector, phase, set_bits};
use crate::simulate::batch::{self, Generators};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::array::from_fn;

/// A byte for each lane at each step of a block, step by step.
pub type BlockOfBytes = Aligned<BLOCK_BYTES>;

/// What is drawn for a block.
pub struct Draws {
    pub rolls: BlockOfBytes,
    /// The draws that decide which jumps with a chance are taken. Other games leave this unused.
    pub luck: BlockOfBytes,
}

impl Draws {
    pub fn new() -> Self {
        Self {
            rolls: Aligned([0; _]),
            luck: Aligned([0; _]),
        }
    }
}

/// A chunk of random bytes is the next word of each of sixteen generators, in order.
const CHUNK: usize = 128;

/// Sixteen xoshiro256++ generators side by side.
pub struct Roller<'t, V: Vector> {
    source: Source,
    dice: Die<'t, V>,
    luck: Option<Die<'t, V>>,
}

pub struct Source {
    /// The four words of the state, each for all the generators.
    state: [Aligned<CHUNK>; 4],
    /// A generator for the few rolls of wide dice that two bytes do not settle.
    pub spare: Xoshiro256PlusPlus,
}

/// Some cells, laid out to be looked up.
struct Die<'t, V: Vector> {
    cells: &'t Cells,
    tables: [V::Table; 2],
}

impl<'t, V: Vector> Roller<'t, V> {
    #[inline(always)]
    pub fn new(game: &'t LaneGame, generators: Generators) -> Self {
        let mut roller = Self {
            source: Source::new(generators),
            dice: Die::new(&game.dice),
            luck: None,
        };
        if let Some(luck) = &game.luck {
            roller.luck = Some(Die::new(&luck.cells));
        }
        roller
    }

    #[inline(always)]
    pub fn fill(&mut self, draws: &mut Draws) {
        self.dice.roll(&mut self.source, &mut draws.rolls);
        let Some(luck) = &self.luck else { return };
        luck.roll(&mut self.source, &mut draws.luck);
        // A lane waits if either its roll or its luck was rejected, which keeps the two independent.
        phase!(for at in (0..BLOCK_BYTES).step_by(V::WIDTH) {
            let waits = V::load(&draws.luck.0[at..]).is_zero();
            let rolls = &mut draws.rolls.0[at..];
            V::select(waits, V::zero(), V::load(rolls)).store(rolls);
        });
    }
}

impl Source {
    pub fn fill<V: Vector>(&mut self, bytes: &mut BlockOfBytes) {
        phase!(for_each_register(
            &mut self.state,
            BLOCK_BYTES,
            #[inline(always)]
            |generators: &mut [V; 4], at| next_words(generators).store(&mut bytes.0[at..]),
        ));
    }

    pub fn new(mut generators: Generators) -> Self {
        let mut state = [Aligned([0; CHUNK]); 4];
        for at in (0..CHUNK).step_by(8) {
            for (word, bytes) in state.iter_mut().zip(generators.next_state().chunks(8)) {
                word.0[at..][..8].copy_from_slice(bytes);
            }
        }
        Self {
            state,
            spare: generators.next_generator(),
        }
    }
}

impl<'t, V: Vector> Die<'t, V> {
    #[inline(always)]
    fn new(cells: &'t Cells) -> Self {
        let tables = match cells {
            Cells::Six(cells) => {
                let first = from_fn(|low_bits| pair(cells, low_bits as u8)[0]);
                let second = from_fn(|high_bits| pair(cells, 2 * high_bits as u8)[1]);
                [V::table(&first), V::table(&second)]
            }
            Cells::Narrow(cells) => [V::table(cells); 2],
            Cells::Wide { first, second, .. } => [V::table(first), V::table(second)],
        };
        Self { cells, tables }
    }

    fn roll(&self, source: &mut Source, rolls: &mut BlockOfBytes) {
        phase!(self.roll_inline(source, rolls));
    }

    #[inline(always)]
    fn roll_inline(&self, source: &mut Source, rolls: &mut BlockOfBytes) {
        let state = &mut source.state;
        // The tables are copied, or the compiler would load the tables again after each roll that
        // it stores.
        let tables = self.tables;
        let [first, second] = &tables;
        match self.cells {
            Cells::Six([1, 2, 3, 4, 5, 6]) if V::PREFERS_SHUFFLES => {
                in_pairs(
                    state,
                    rolls,
                    #[inline(always)]
                    |bytes: V| pair_of_cells(bytes),
                );
            }
            Cells::Six(cells) if V::PREFERS_SHUFFLES => {
                let cells = V::row(&from_fn(|cell| {
                    *cells.get(cell.wrapping_sub(1)).unwrap_or(&NO_ROLL)
                }));
                in_pairs(
                    state,
                    rolls,
                    #[inline(always)]
                    |bytes: V| {
                        let [first, second] = pair_of_cells(bytes);
                        [first.shuffle(cells), second.shuffle(cells)]
                    },
                );
            }
            Cells::Six(_) => {
                in_pairs(
                    state,
                    rolls,
                    #[inline(always)]
                    |bytes: V| [bytes.lookup(first), bytes.shift_words(-1).lookup(second)],
                );
            }
            Cells::Narrow(_) => for_each_register(
                state,
                BLOCK_BYTES,
                #[inline(always)]
                |generators: &mut [V; 4], at| {
                    next_words(generators)
                        .lookup(first)
                        .store(&mut rolls.0[at..]);
                },
            ),
            Cells::Wide { remainders, .. } => {
                for_each_register(
                    state,
                    BLOCK_BYTES,
                    #[inline(always)]
                    |generators: &mut [V; 4], at| {
                        let roll = next_words(generators).lookup(first);
                        let other = next_words(generators).lookup(second);
                        V::select(roll.is_zero(), other, roll).store(&mut rolls.0[at..]);
                    },
                );
                for rolls in rolls.0.chunks_exact_mut(V::WIDTH) {
                    for lane in set_bits(V::bits(V::load(rolls).is_zero())) {
                        rolls[lane] = batch::choose(&mut source.spare, remainders);
                    }
                }
            }
        }
    }
}

/// Calls `each` for every register of the first `bytes` of a block, with its place and the
/// generators that serve it.
#[inline(always)]
fn for_each_register<V: Vector>(
    state: &mut [Aligned<CHUNK>; 4],
    bytes: usize,
    mut each: impl FnMut(&mut [V; 4], usize),
) {
    // This takes two registers at a time, because each step of a generator has to wait for the one
    // before.
    for first in (0..CHUNK).step_by(2 * V::WIDTH) {
        let mut generators = [(first, [V::zero(); 4]), (first + V::WIDTH, [V::zero(); 4])];
        for (at, words) in &mut generators {
            for (word, bytes) in words.iter_mut().zip(&*state) {
                *word = V::load(&bytes.0[*at..]);
            }
        }
        for chunk in 0..bytes / CHUNK {
            for (at, words) in &mut generators {
                each(words, chunk * CHUNK + *at);
            }
        }
        for (at, words) in generators {
            for (word, bytes) in words.iter().zip(&mut *state) {
                word.store(&mut bytes.0[at..]);
            }
        }
    }
}

/// Makes two rolls of each byte: one for the first half of the block, and one for the second.
#[inline(always)]
fn in_pairs<V: Vector>(
    state: &mut [Aligned<CHUNK>; 4],
    rolls: &mut BlockOfBytes,
    pair: impl Fn(V) -> [V; 2],
) {
    const HALF: usize = BLOCK_BYTES / 2;
    for_each_register(
        state,
        HALF,
        #[inline(always)]
        |generators, at| {
            let [first, second] = pair(next_words(generators));
            first.store(&mut rolls.0[at..]);
            second.store(&mut rolls.0[HALF + at..]);
        },
    );
}

/// The [`pair`] of each byte by shuffles alone, as cells from 1 to 6, or 0 for no roll.
///
/// The middle bits of a byte are 8h + l, which modulo 9 is (7 - h) + l + 2: a sum that fits one
/// row. Each term also carries 64 if it is 7, so that 63 sets the top bit and comes out as 0. The
/// sum gives the higher of two cells, and an outer bit that is clear takes one off.
#[inline(always)]
fn pair_of_cells<V: Vector>(bytes: V) -> [V; 2] {
    const L: [u8; 16] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 71, 71];
    const SEVEN_LESS_H: [u8; 16] = [7, 6, 5, 4, 3, 2, 1, 64, 7, 6, 5, 4, 3, 2, 1, 64];
    const FIRST: [u8; 16] = [6, 2, 4, 6, 2, 4, 6, 2, 4, 6, 2, 4, 6, 2, 4, 6];
    const SECOND: [u8; 16] = [2, 4, 4, 4, 6, 6, 6, 2, 2, 2, 4, 4, 4, 6, 6, 6];
    let sum = (bytes & V::splat(15)).shuffle(V::row(&L))
        + bytes.high_nibbles().shuffle(V::row(&SEVEN_LESS_H));
    let low_bit_is_clear = (bytes ^ V::splat(255)) & V::splat(1);
    let top_bit_is_clear = bytes.shuffle(V::splat(1));
    [
        sum.shuffle(V::row(&FIRST)).saturating_sub(low_bit_is_clear),
        sum.shuffle(V::row(&SECOND))
            .saturating_sub(top_bit_is_clear),
    ]
}

/// One step of xoshiro256++, by Blackman and Vigna, in each word of a register.
#[inline(always)]
fn next_words<V: Vector>(state: &mut [V; 4]) -> V {
    let [a, b, c, d] = *state;
    *state = [
        b ^ d ^ a,
        a.xor3(c, b),
        a.xor3(c, b.shift_words(17)),
        rotate_words(b ^ d, 45),
    ];
    rotate_words(a.add_words(d), 23).add_words(a)
}

#[inline(always)]
fn rotate_words<V: Vector>(words: V, left: i32) -> V {
    words.shift_words(left) | words.shift_words(left - 64)
}

/// The draws of a [`Roller`] in one sequence, without the waits.
pub struct RollRows<'t, V: Vector> {
    roller: Roller<'t, V>,
    drawn: Draws,
    rolls: Kept,
    luck: Kept,
    len: usize,
}

/// Room for all but a block, a whole one more, and a register written past its end.
type Kept = Aligned<{ 2 * BLOCK_BYTES + 64 }>;

impl<'t, V: Vector> RollRows<'t, V> {
    #[inline(always)]
    pub fn new(game: &'t LaneGame, generators: Generators) -> Self {
        Self {
            roller: Roller::new(game, generators),
            drawn: Draws::new(),
            rolls: Aligned([0; _]),
            luck: Aligned([0; _]),
            len: BLOCK_BYTES,
        }
    }

    /// Drops the draws that [`RollRows::block`] gave, and makes the next.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.rolls.0.copy_within(BLOCK_BYTES..self.len, 0);
        let has_luck = self.roller.luck.is_some();
        if has_luck {
            self.luck.0.copy_within(BLOCK_BYTES..self.len, 0);
        }
        let mut len = self.len - BLOCK_BYTES;
        while len < BLOCK_BYTES {
            self.roller.fill(&mut self.drawn);
            for at in (0..BLOCK_BYTES).step_by(V::WIDTH) {
                let rolls = V::load(&self.drawn.rolls.0[at..]);
                let are_rolls = V::bits(!rolls.is_zero());
                rolls.compress(are_rolls, &mut self.rolls.0[len..]);
                if has_luck {
                    V::load(&self.drawn.luck.0[at..]).compress(are_rolls, &mut self.luck.0[len..]);
                }
                len += are_rolls.count_ones() as usize;
            }
        }
        self.len = len;
    }

    /// The rolls and their luck.
    #[inline(always)]
    pub fn block(&self) -> [&[u8; BLOCK_BYTES]; 2] {
        [
            &self.rolls.0.as_chunks().0[0],
            &self.luck.0.as_chunks().0[0],
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::super::scalar::Scalar;
    use super::super::sizes::{LANES, STEPS_PER_BLOCK};
    use super::*;
    use rand::Rng;

    /// The rolls of three blocks, and as many bytes from the same generators of `rand_xoshiro`.
    fn rolls_and_bytes(cells: &Cells) -> (Vec<BlockOfBytes>, Vec<u8>) {
        let die = Die::<Scalar>::new(cells);
        let mut source = Source::new(Generators::new(5, 9));
        let mut blocks = vec![Aligned([0; _]); 3];
        for block in blocks.iter_mut() {
            die.roll(&mut source, block);
        }
        let mut generators = Generators::new(5, 9);
        let mut sixteen: Vec<_> = (0..16).map(|_| generators.next_generator()).collect();
        (
            blocks,
            (0..3 * STEPS_PER_BLOCK * LANES / 8)
                .flat_map(|word| sixteen[word % 16].next_u64().to_le_bytes())
                .collect(),
        )
    }

    #[test]
    fn the_vector_generator_is_xoshiro256_plus_plus() {
        let (blocks, bytes) =
            rolls_and_bytes(&Cells::Narrow(std::array::from_fn(|cell| cell as u8)));
        assert!(
            blocks
                .iter()
                .flat_map(|block| block.0)
                .eq(bytes.iter().map(|byte| byte % 128))
        );
    }

    #[test]
    fn shuffles_give_the_same_pair_of_every_byte() {
        for byte in 0..=255 {
            let [first, second] = pair_of_cells(Scalar::splat(byte));
            let [first_cell, second_cell] = pair(&[1, 2, 3, 4, 5, 6], byte).map(Scalar::splat);
            assert_eq!(
                Scalar::bits(first.equals(first_cell) & second.equals(second_cell)),
                0xffff,
                "{byte}"
            );
        }
    }

    #[test]
    fn a_byte_gives_a_roll_in_each_half_of_a_block() {
        let cells = [1, 2, 3, 4, 5, 6];
        let half = STEPS_PER_BLOCK * LANES / 2;
        let (blocks, bytes) = rolls_and_bytes(&Cells::Six(cells));
        let pairs = blocks
            .iter()
            .flat_map(|block| (0..half).map(|at| [block.0[at], block.0[half + at]]));
        assert!(pairs.eq(bytes[..3 * half].iter().map(|&byte| pair(&cells, byte))));
    }
}
