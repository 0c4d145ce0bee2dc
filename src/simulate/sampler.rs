//! Rolls of any dice, one at a time.

use crate::game::{Game, Roll};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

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

    #[inline(always)]
    pub fn roll(&self, game: &Game, generator: &mut Xoshiro256PlusPlus) -> Roll {
        match self {
            Self::Together(rolls) => rolls.draw(generator),
            Self::Apart(faces) => {
                let board = game.board();
                board.rules.judge(board.dice.throw((0..board.dice.count).map(|_| faces.draw(generator))))
            }
        }
    }
}

const GUIDE_BITS: u32 = 10;

/// Items that each own a run of the 64-bit words, in proportion to their weights. The few words left are drawn again.
pub struct Weighted<T> {
    /// Each item with the last word that it owns.
    items: Vec<(u64, T)>,
    /// By a word's top bits, the first item that could own it.
    guide: Box<[u32; 1 << GUIDE_BITS]>,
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
        let first_owner = |top: usize| items.partition_point(|&(last, _)| last < (top as u64) << (64 - GUIDE_BITS));
        Self { guide: Box::new(std::array::from_fn(|top| first_owner(top) as u32)), items }
    }

    #[inline(always)]
    pub fn draw(&self, generator: &mut Xoshiro256PlusPlus) -> T {
        loop {
            let word = generator.next_u64();
            let mut index = self.guide[(word >> (64 - GUIDE_BITS)) as usize] as usize;
            while let Some(&(last, item)) = self.items.get(index) {
                if word <= last {
                    return item;
                }
                index += 1;
            }
        }
    }
}
