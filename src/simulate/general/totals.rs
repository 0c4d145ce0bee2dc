//! Counts how each game ended, and how often each entry of the table was used.

use super::moves::{Move, Moves};
use super::watcher::{Ended, Watcher};
use crate::game::{Effect, Ending, Finishes, Game, Turn};
use crate::simulate::histogram::Histogram;
use crate::simulate::tally::Tally;

pub struct Totals<'g> {
    game: &'g Game,
    uses: Vec<u64>,
    /// The games that ended at their first finish, by the turns before it. That says all about them.
    wins: Histogram,
    tally: Tally,
}

impl<'g> Totals<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self {
            game,
            uses: vec![0; game.table().entries().len()],
            wins: Histogram::default(),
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
        for (turns_before, games) in self.wins.iter() {
            let win = Turn::after(turns_before, self.game.seats());
            let finishes = Finishes(vec![win]);
            self.tally
                .add_wins(win.seat, win.round, turns_before + 1, games);
            self.tally
                .add_places(finishes.places(self.game.seats()), games);
        }
        self.tally
    }
}

impl Watcher for Totals<'_> {
    const COUNTS_USES: bool = true;

    fn note(&self, _: Option<usize>) -> Option<u32> {
        Some(0)
    }

    #[inline(always)]
    fn roll(&mut self, _: usize, entry: usize) {
        self.uses[entry] += 1;
    }

    fn read_notes(&mut self, layout: &Moves, moves: &mut [Move]) {
        for (index, used) in moves[..layout.moves().len()].iter_mut().enumerate() {
            for &entry in layout.entries(index) {
                self.uses[entry as usize] += u64::from(used.note);
            }
            used.note = 0;
        }
    }

    #[inline(always)]
    fn end_game(&mut self, _: usize, game: Ended) {
        if game.finishes.is_none() && game.ending == Ending::Finished {
            return self.wins.add(game.turns_before, 1);
        }
        let last = Turn::after(game.turns_before, self.game.seats());
        let none = Finishes::default();
        self.tally
            .add_game(game.ending, game.finishes.unwrap_or(&none), last);
    }
}
