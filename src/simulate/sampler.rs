//! Rolls of any dice, without vectors.

use crate::game::{Game, Roll};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Rolls drawn at a time.
pub const DRAWN: usize = 85 * CELLS_IN_A_WORD;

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

const SOLE: u32 = u32::MAX;
const CELL_BITS: usize = 10;
const CELLS: usize = 1 << CELL_BITS;
const CELLS_IN_A_WORD: usize = 64 / CELL_BITS;

/// Items that each own a run of the 64-bit words, in proportion to their weights. The few words left are drawn again.
pub struct Weighted<T> {
    /// Each item with the last word that it owns.
    items: Vec<(u64, T)>,
    /// By a word's top bits, its first owner. If that is the only one, the rest of the word is never drawn.
    cells: Box<[T; CELLS]>,
    /// For a cell that is shared, the index of that owner.
    shared: Box<[u32; CELLS]>,
}

impl<T: Copy> Weighted<T> {
    /// The weights must be above 0, and add up to at most 2^64.
    pub fn new(weighted: Vec<(T, u128)>) -> Self {
        let words_each = (1 << 64) / weighted.iter().map(|(_, weight)| weight).sum::<u128>();
        let mut owned = 0;
        let items = Vec::from_iter(weighted.into_iter().map(|(item, weight)| {
            owned += weight * words_each;
            ((owned - 1) as u64, item)
        }));
        let lowest = |cell: usize| (cell as u64) << (64 - CELL_BITS);
        let first: [usize; CELLS] = std::array::from_fn(|cell| items.partition_point(|&(last, _)| last < lowest(cell)));
        let is_sole =
            |cell: usize| items.get(first[cell]).is_some_and(|&(last, _)| last >= lowest(cell) | u64::MAX >> CELL_BITS);
        let shared = std::array::from_fn(|cell| if is_sole(cell) { SOLE } else { first[cell] as u32 });
        Self {
            cells: Box::new(first.map(|index| items[index.min(items.len() - 1)].1)),
            shared: Box::new(shared),
            items,
        }
    }

    pub fn draw(&self, generator: &mut Xoshiro256PlusPlus) -> T {
        let cell = generator.next_u64() as usize % CELLS;
        if self.shared[cell] == SOLE { self.cells[cell] } else { self.draw_within(cell, generator) }
    }

    /// There must be a multiple of six places to fill.
    fn fill(&self, generator: &mut Xoshiro256PlusPlus, places: &mut [T]) {
        let (cells, shared) = (&*self.cells, &*self.shared);
        for places in places.as_chunks_mut::<CELLS_IN_A_WORD>().0 {
            let word = generator.next_u64();
            for (index, place) in places.iter_mut().enumerate() {
                let cell = (word >> (index * CELL_BITS)) as usize % CELLS;
                *place = cells[cell];
                if shared[cell] != SOLE {
                    *place = self.draw_within(cell, generator);
                }
            }
        }
    }

    #[cold]
    fn draw_within(&self, cell: usize, generator: &mut Xoshiro256PlusPlus) -> T {
        let word = (cell as u64) << (64 - CELL_BITS) | generator.next_u64() >> CELL_BITS;
        let owner = self.items[self.shared[cell] as usize..].iter().find(|&&(last, _)| word <= last);
        owner.map_or_else(|| self.draw(generator), |&(_, item)| item)
    }
}
