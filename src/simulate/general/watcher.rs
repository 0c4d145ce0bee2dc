//! Declares what the general engine shows to whoever counts its games.

use super::moves::{Move, Moves};
use super::rows::Row;
use crate::game::{Ending, Finishes, Token, Turn};

/// A game that is over.
pub struct Ended<'a> {
    /// How many games of its batch began before it.
    pub number: u64,
    pub ending: Ending,
    pub finishes: &'a Finishes,
    pub last_turn: Turn,
}

/// Counts something of the games as they are played. A lane with no roll to make still has a move
/// in each turn, which uses no entry of the table.
pub trait Watcher {
    /// Whether it follows the race: it is shown whole turns and rounds, and a game ends at its first
    /// win, whatever its rules say.
    const IS_RACE: bool = false;

    /// The note to keep in a move that uses this entry of the table, or none. Without a note, the
    /// move is shown to [`Self::roll`], which is slower.
    fn note(&self, entry: Option<usize>) -> Option<u32>;

    /// A turn's first move, if it has a note.
    fn noted_roll(&mut self, lane: usize, note: &mut u32);

    /// That move is to be played by the rules after all, and shown to [`Self::roll`].
    fn take_back(&mut self, lane: usize, note: &mut u32);

    /// Any other roll.
    fn roll(&mut self, lane: usize, entry: usize);

    /// Called before a count in a note could overflow, and at the end.
    fn read_notes(&mut self, _layout: &Moves, _moves: &mut [Move]) {}

    /// A seat's tokens before and after its turn, in the lanes that are in use.
    fn end_turn(&mut self, _seat: usize, _before: &[Token], _after: &[Token]) {}

    /// A game has just ended. Its lane still passes through the turns that are left of the round.
    fn stop_game(&mut self, _lane: usize) {}

    /// Every seat's tokens, and how many lanes are in use.
    fn end_round(&mut self, _tokens: &[Row<Token>], _lanes: usize) {}

    /// Counts a game at the end of its last round, and makes its lane ready for the next.
    fn end_game(&mut self, lane: usize, game: Ended, tokens: &[Row<Token>]);

    /// A game goes on in another lane.
    fn change_lane(&mut self, _from: usize, _to: usize) {}
}
