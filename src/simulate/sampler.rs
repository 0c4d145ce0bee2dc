//! Rolls of any dice, without vectors.

use crate::game::{Game, ONE_LEVEL, Offset};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Rolls drawn at a time.
pub const DRAWN: usize = 100 * CELLS_IN_A_WORD;

/// Draws a game's rolls with exactly their chances.
pub struct Sampler {
    dice: DiceDraws,
    /// The levels of luck, where they matter and are not drawn with the dice.
    luck: Option<Weighted>,
    fair: Option<FairDraws>,
}

/// Draws that are equally likely and nearly consecutive, so that arithmetic can stand in for a
/// look-up. A draw is `first`, plus a fair number below `count`, plus the gaps that it then reaches.
pub struct FairDraws {
    pub first: u32,
    pub count: u16,
    /// Where each gap begins and how wide it is, in order.
    pub gaps: Vec<(u32, u32)>,
}

impl FairDraws {
    fn of(weighted: &[(u32, u128)]) -> Option<Self> {
        const MOST_DRAWS: usize = 1024;
        const MOST_GAPS: usize = 4;
        let mut draws: Vec<u32> = weighted.iter().map(|&(draw, _)| draw).collect();
        draws.sort_unstable();
        draws.dedup();
        let is_fair = draws.len() == weighted.len()
            && weighted.iter().all(|&(_, weight)| weight == weighted[0].1);
        let mut gaps = Vec::new();
        for pair in draws.windows(2).filter(|pair| pair[1] > pair[0] + 1) {
            gaps.push((pair[0] + 1, pair[1] - pair[0] - 1));
        }
        if !is_fair || draws.len() > MOST_DRAWS || gaps.len() > MOST_GAPS {
            return None;
        }
        Some(Self {
            first: draws[0],
            count: draws.len() as u16,
            gaps,
        })
    }
}

/// Each roll's offset and weight. The weights of the dice together must fit a word.
pub fn weighted_rolls(game: &Game) -> Vec<(Offset, u128)> {
    let rolls = game.board().weighed_rolls(|weight, _| weight).into_iter();
    rolls
        .map(|(roll, weight)| (game.table().offset(roll), weight))
        .collect()
}

enum DiceDraws {
    /// One draw for all the dice, where their weights together fit a word.
    Together(Weighted),
    /// A draw for each die, all from the first unless they are unlike.
    Apart(Vec<Weighted>),
}

/// Luck is drawn with the dice while the two make no more outcomes than this. A seed's counts
/// depend on it.
const MOST_WITH_LUCK: usize = 256;

impl Sampler {
    pub fn new(game: &Game) -> Self {
        Self::with_levels_apart(game, ONE_LEVEL)
    }

    /// The same draws, for a table in which each level of luck adds `one_level` to a roll.
    pub fn with_levels_apart(game: &Game, one_level: u32) -> Self {
        let board = game.board();
        let luck = game.table().luck();
        let levels: Vec<_> = luck
            .levels()
            .map(|(level, weight)| (u32::from(level) * one_level, weight))
            .collect();
        let luck_apart = || luck.matters().then(|| Weighted::new(levels.clone()));
        let Some(total) = board.dice.joint_weight() else {
            let dice = board
                .dice
                .each()
                .into_iter()
                .take(1 + board.dice.other_sides.len());
            return Self {
                dice: DiceDraws::Apart(dice.map(Weighted::new).collect()),
                luck: luck_apart(),
                fair: None,
            };
        };
        let rolls = weighted_rolls(game);
        let is_too_wide = rolls.len() * levels.len() > MOST_WITH_LUCK
            || total * u128::from(luck.whole()) > 1 << 64;
        if luck.matters() && is_too_wide {
            return Self {
                dice: DiceDraws::Together(Weighted::new(rolls)),
                luck: luck_apart(),
                fair: None,
            };
        }
        let both = rolls.iter().flat_map(|roll| {
            levels
                .iter()
                .map(move |level| (roll.0 + level.0, roll.1 * level.1))
        });
        Self::of_draws(both.collect())
    }

    /// Of these draws, with their weights.
    pub fn of_draws(weighted: Vec<(u32, u128)>) -> Self {
        Self {
            fair: FairDraws::of(&weighted),
            dice: DiceDraws::Together(Weighted::new(weighted)),
            luck: None,
        }
    }

    pub fn fair(&self) -> Option<&FairDraws> {
        self.fair.as_ref()
    }

    /// All the draws, if one look-up gives the whole of any.
    pub fn whole(&self) -> Option<&Weighted> {
        match (&self.dice, &self.luck) {
            (DiceDraws::Together(weighted), None) => Some(weighted),
            _ => None,
        }
    }

    pub fn fill(
        &self,
        game: &Game,
        generator: &mut Xoshiro256PlusPlus,
        rolls: &mut [Offset; DRAWN],
    ) {
        match &self.dice {
            DiceDraws::Together(weighted) => weighted.fill(generator, rolls),
            DiceDraws::Apart(dice) => {
                let board = game.board();
                let thrown = game.board().dice.thrown();
                let mut faces = vec![0; DRAWN * thrown];
                let shares = faces.chunks_mut(DRAWN * thrown / dice.len());
                for (die, faces) in dice.iter().zip(shares) {
                    die.fill(generator, faces);
                }
                let (next_roll, next_die) = if dice.len() == 1 {
                    (thrown, 1)
                } else {
                    (1, DRAWN)
                };
                for (index, roll) in rolls.iter_mut().enumerate() {
                    let faces = (0..thrown).map(|die| faces[index * next_roll + die * next_die]);
                    *roll = game
                        .table()
                        .offset(board.rules.judge(board.dice.throw(faces)));
                }
            }
        }
        if let Some(luck) = &self.luck {
            let mut levels = [0; DRAWN];
            luck.fill(generator, &mut levels);
            for (roll, level) in rolls.iter_mut().zip(levels) {
                *roll += level;
            }
        }
    }

    /// The rolls of one `fill` after another.
    pub fn rolls(
        &self,
        game: &Game,
        mut generator: Xoshiro256PlusPlus,
    ) -> impl Iterator<Item = Offset> {
        let mut rolls = [0; DRAWN];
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
/// A cell that several items share holds this plus its own number. Every item is less.
const SHARED: u32 = u32::MAX - (CELLS as u32 - 1);
/// Later items are given no cell, and always take the rest of a word. A seed's counts depend on
/// that.
const ITEMS_WITH_CELLS: usize = 65_535;

/// Numbers that each own a run of the 64-bit words, in proportion to their weights. The few words
/// left are drawn again.
pub struct Weighted {
    items: Vec<u32>,
    /// The last word that each item owns.
    lasts: Vec<u64>,
    /// By a word's top bits, its owner, unless the cell is `SHARED`. Only then is the rest of the
    /// word drawn.
    cells: Box<[u32; CELLS]>,
    /// For each shared cell, the first item that has a part of it.
    firsts: Vec<u32>,
}

impl Weighted {
    /// The weights must be above 0, and add up to at most 2^64.
    pub fn new(weighted: Vec<(u32, u128)>) -> Self {
        let words_each = (1 << 64) / weighted.iter().map(|(_, weight)| weight).sum::<u128>();
        let mut lasts = Vec::new();
        let mut cells = Box::new([SHARED; CELLS]);
        let mut owned = 0u128;
        for (index, &(item, weight)) in weighted.iter().enumerate() {
            let first_cell = owned.div_ceil(1 << (64 - CELL_BITS)) as usize;
            owned += weight * words_each;
            lasts.push((owned - 1) as u64);
            let whole_cells = cells
                .get_mut(first_cell..(owned >> (64 - CELL_BITS)) as usize)
                .unwrap_or_default();
            whole_cells.fill(if index < ITEMS_WITH_CELLS {
                item
            } else {
                SHARED
            });
        }
        let mut firsts = vec![0; CELLS];
        for (cell, owner) in cells
            .iter_mut()
            .enumerate()
            .filter(|(_, owner)| **owner == SHARED)
        {
            *owner |= cell as u32;
            firsts[cell] =
                lasts.partition_point(|&last| last < (cell as u64) << (64 - CELL_BITS)) as u32;
        }
        Self {
            items: weighted.into_iter().map(|(item, _)| item).collect(),
            lasts,
            cells,
            firsts,
        }
    }

    pub fn draw(&self, generator: &mut Xoshiro256PlusPlus) -> u32 {
        match self.cells[generator.next_u64() as usize % CELLS] {
            shared @ SHARED.. => self.draw_within(shared, generator),
            item => item,
        }
    }

    /// Each item, with the last word that it owns.
    pub fn runs(&self) -> impl Iterator<Item = (u32, u64)> {
        std::iter::zip(&self.items, &self.lasts).map(|(&item, &last)| (item, last))
    }

    /// There must be a multiple of `CELLS_IN_A_WORD` places to fill.
    fn fill(&self, generator: &mut Xoshiro256PlusPlus, places: &mut [u32]) {
        // A copy that is never lent stays in registers.
        let cells = &*self.cells;
        let mut own = generator.clone();
        for places in places.as_chunks_mut::<CELLS_IN_A_WORD>().0 {
            let mut word = own.next_u64();
            for place in places {
                *place = cells[word as usize % CELLS];
                if *place >= SHARED {
                    *generator = own;
                    *place = self.draw_within(*place, generator);
                    own = generator.clone();
                }
                word >>= CELL_BITS;
            }
        }
        *generator = own;
    }

    #[cold]
    #[inline(never)]
    fn draw_within(&self, shared: u32, generator: &mut Xoshiro256PlusPlus) -> u32 {
        let cell = (shared - SHARED) as usize;
        let word = (cell as u64) << (64 - CELL_BITS) | generator.next_u64() >> CELL_BITS;
        let first = self.firsts[cell] as usize;
        let owner = self.items.get(
            first
                + self.lasts[first..]
                    .iter()
                    .take_while(|&&last| last < word)
                    .count(),
        );
        owner.copied().unwrap_or_else(|| self.draw(generator))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulate::batch::Generators;

    #[test]
    fn a_cell_is_given_away_only_if_one_item_owns_all_of_it() {
        let weighted = Weighted::new(vec![(0, 1000), (1, 1), (2, 7777), (3, 3)]);
        let owner = |word: u64| weighted.lasts.partition_point(|&last| last < word);
        for (cell, &given) in (0u64..).zip(weighted.cells.iter()) {
            let first = owner(cell << 52);
            let last = owner(cell << 52 | u64::MAX >> 12);
            assert_eq!(
                given,
                if first == last {
                    first as u32
                } else {
                    SHARED | cell as u32
                },
                "cell {cell}"
            );
        }
    }

    #[test]
    fn items_too_light_for_a_cell_are_drawn_as_often_as_they_should_be() {
        let weighted = Weighted::new(
            (0..70_000)
                .map(|item| (item, if item == 69_999 { 69_999 } else { 1 }))
                .collect(),
        );
        let mut drawn = vec![0; 40_000];
        weighted.fill(&mut Generators::new(1, 0).next_generator(), &mut drawn);
        let heavy = drawn.iter().filter(|&&item| item == 69_999);
        let low = drawn.iter().filter(|&&item| item < 35_000);
        assert!(heavy.count().abs_diff(20_000) < 400 && low.count().abs_diff(10_000) < 350);
    }
}
