//! Rolls of any dice, without vectors.

use crate::game::{Game, Roll};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Rolls drawn at a time.
pub const DRAWN: usize = 100 * CELLS_IN_A_WORD;

/// Draws a game's rolls with exactly their chances.
pub enum Sampler {
    /// One draw for all the dice, where their weights together fit a word.
    Together(Weighted<Roll>),
    /// A draw for each die.
    Apart(Weighted<u32>),
}

impl Sampler {
    pub fn new(game: &Game) -> Self {
        let dice = &game.board().dice;
        match dice.total_weight().checked_pow(dice.count) {
            Some(total) if total <= 1 << 64 => Self::Together(Weighted::new(game.weighed_rolls(|weight| weight))),
            _ => Self::Apart(Weighted::new(dice.distinct_faces())),
        }
    }

    pub fn fill(&self, game: &Game, generator: &mut Xoshiro256PlusPlus, rolls: &mut [Roll; DRAWN]) {
        match self {
            Self::Together(weighted) => weighted.fill(generator, rolls),
            Self::Apart(die) => {
                let (board, mut faces) = (game.board(), vec![0; DRAWN * game.board().dice.count as usize]);
                die.fill(generator, &mut faces);
                for (roll, faces) in rolls.iter_mut().zip(faces.chunks(board.dice.count as usize)) {
                    *roll = board.rules.judge(board.dice.throw(faces.iter().copied()));
                }
            }
        }
    }

    /// The rolls of one `fill` after another.
    pub fn rolls(&self, game: &Game, mut generator: Xoshiro256PlusPlus) -> impl Iterator<Item = Roll> {
        let mut rolls = [game.rolls()[0].0; DRAWN];
        let fill = move || {
            self.fill(game, &mut generator, &mut rolls);
            rolls
        };
        std::iter::repeat_with(fill).flatten()
    }
}

const CELL_BITS: usize = 12;
const CELLS: usize = 1 << CELL_BITS;
const CELLS_IN_A_WORD: usize = 64 / CELL_BITS;
const SHARED: u16 = u16::MAX;

/// Items that each own a run of the 64-bit words, in proportion to their weights. The few words left are drawn again.
pub struct Weighted<T> {
    items: Vec<T>,
    /// The last word that each item owns.
    lasts: Vec<u64>,
    /// By a word's top bits, its owner, or `SHARED`. Only then is the rest of the word drawn.
    cells: Box<[u16; CELLS]>,
}

impl<T: Copy> Weighted<T> {
    /// The weights must be above 0, and add up to at most 2^64.
    pub fn new(weighted: Vec<(T, u128)>) -> Self {
        let words_each = (1 << 64) / weighted.iter().map(|(_, weight)| weight).sum::<u128>();
        let (mut lasts, mut cells, mut owned) = (Vec::new(), Box::new([SHARED; CELLS]), 0u128);
        for (index, (_, weight)) in weighted.iter().enumerate() {
            let first_cell = owned.div_ceil(1 << (64 - CELL_BITS)) as usize;
            owned += weight * words_each;
            lasts.push((owned - 1) as u64);
            let whole_cells = cells.get_mut(first_cell..(owned >> (64 - CELL_BITS)) as usize).unwrap_or_default();
            whole_cells.fill(index.try_into().unwrap_or(SHARED));
        }
        Self { items: weighted.into_iter().map(|(item, _)| item).collect(), lasts, cells }
    }

    pub fn draw(&self, generator: &mut Xoshiro256PlusPlus) -> T {
        let cell = generator.next_u64() as usize % CELLS;
        match self.cells[cell] {
            SHARED => self.draw_within(cell, generator),
            owner => self.items[usize::from(owner)],
        }
    }

    /// There must be a multiple of `CELLS_IN_A_WORD` places to fill.
    fn fill(&self, generator: &mut Xoshiro256PlusPlus, places: &mut [T]) {
        // Cut short, so that one test finds a shared cell and checks the index.
        let (cells, items) = (&*self.cells, &self.items[..self.items.len().min(SHARED.into())]);
        for places in places.as_chunks_mut::<CELLS_IN_A_WORD>().0 {
            let mut word = generator.next_u64();
            for place in places {
                let cell = word as usize % CELLS;
                *place = match items.get(usize::from(cells[cell])) {
                    Some(&item) => item,
                    None => self.draw_within(cell, generator),
                };
                word >>= CELL_BITS;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn draw_within(&self, cell: usize, generator: &mut Xoshiro256PlusPlus) -> T {
        let word = (cell as u64) << (64 - CELL_BITS) | generator.next_u64() >> CELL_BITS;
        let owner = self.items.get(self.lasts.partition_point(|&last| last < word));
        owner.copied().unwrap_or_else(|| self.draw(generator))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulate::stream::Generators;

    #[test]
    fn a_cell_is_given_away_only_if_one_item_owns_all_of_it() {
        let weighted = Weighted::new(vec![('a', 1000), ('b', 1), ('c', 7777), ('d', 3)]);
        let owner = |word: u64| weighted.lasts.partition_point(|&last| last < word);
        for (cell, &given) in (0u64..).zip(weighted.cells.iter()) {
            let (first, last) = (owner(cell << 52), owner(cell << 52 | u64::MAX >> 12));
            assert_eq!(given, if first == last { first as u16 } else { SHARED }, "cell {cell}");
        }
    }

    #[test]
    fn items_too_light_for_a_cell_are_drawn_as_often_as_they_should_be() {
        let weighted = Weighted::new((0..70_000).map(|item| (item, if item == 69_999 { 69_999 } else { 1 })).collect());
        let mut drawn = vec![0; 40_000];
        weighted.fill(&mut Generators::new(1, 0).next_generator(), &mut drawn);
        let (heavy, low) = (drawn.iter().filter(|&&item| item == 69_999), drawn.iter().filter(|&&item| item < 35_000));
        assert!(heavy.count().abs_diff(20_000) < 400 && low.count().abs_diff(10_000) < 350);
    }
}
