//! Counts how each game ended, and how often each entry of the table was used.

use super::moves::{Move, Moves};
use super::rows::Row;
use super::watcher::{Ended, Watcher};
use crate::game::{Effect, Game, Token};
use crate::simulate::tally::Tally;

pub struct Totals<'g> {
    game: &'g Game,
    uses: Vec<u64>,
    tally: Tally,
}

impl<'g> Totals<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self {
            game,
            uses: vec![0; game.table().entries().len()],
            tally: Tally::new(game),
        }
    }

    /// The rolls and hits follow from the uses of the entries.
    pub fn into_tally(mut self) -> Tally {
        let table = self.game.table();
        for (entry, &uses) in table.entries().iter().zip(&self.uses) {
            if entry.effect != Effect::Misses {
                self.tally.rolls += u128::from(uses);
            }
        }
        self.tally.hits = table.hits(&self.uses).into_iter().map(u128::from).collect();
        self.tally
    }
}

/// A move's note counts its uses.
impl Watcher for Totals<'_> {
    fn note(&self, _: Option<usize>) -> Option<u32> {
        Some(0)
    }

    #[inline(always)]
    fn noted_roll(&mut self, _: usize, uses: &mut u32) {
        *uses += 1;
    }

    fn take_back(&mut self, _: usize, uses: &mut u32) {
        *uses -= 1;
    }

    #[inline(always)]
    fn roll(&mut self, _: usize, entry: usize) {
        self.uses[entry] += 1;
    }

    fn read_notes(&mut self, layout: &Moves, moves: &mut [Move]) {
        for (index, used) in moves.iter_mut().enumerate() {
            for &entry in layout.entries(index) {
                self.uses[entry as usize] += u64::from(used.note);
            }
            used.note = 0;
        }
    }

    #[inline]
    fn end_game(&mut self, _: usize, game: Ended, _: &[Row<Token>]) {
        self.tally
            .add_game(game.ending, game.finishes, game.last_turn);
    }
}
