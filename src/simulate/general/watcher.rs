//! Declares what the general engine shows to whoever counts its games.

use super::moves::{Move, Moves};
use super::rows::Row;
use crate::game::{Ending, Finishes, Token};

/// A game that is over.
pub struct Ended<'a> {
    /// How many games of its batch began before it.
    pub number: u64,
    pub ending: Ending,
    /// The turns of all seats before its last, counting those that stopped tokens passed.
    pub turns_before: u64,
    /// `None` if any game ends at its first finish, which is then its last turn.
    pub finishes: Option<&'a Finishes>,
}

/// A seat's turn in every lane.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub seat: usize,
    /// How many lanes are in use. What the rows hold for the others means nothing.
    pub lanes: usize,
    /// The notes of its first moves. One that was played by the rules has the note of no entry.
    pub notes: &'a Row<u32>,
    pub before: &'a Row<Token>,
    pub after: &'a Row<Token>,
}

/// Counts something of the games as they are played. A lane with no roll to make still has a move
/// in each turn, which uses no entry of the table.
pub trait Watcher {
    /// Whether it follows the race: it is shown whole turns and rounds, and a game ends at its first
    /// win, whatever its rules say.
    const IS_RACE: bool = false;

    /// Whether each move is to count its uses in its note. Such a watcher must not follow turns or
    /// rounds. Any other is shown the notes in [`Self::end_turn`].
    const COUNTS_USES: bool = false;

    /// The note to keep in a move that uses this entry of the table, or no entry. Without a note, the
    /// move is shown to [`Self::roll`], which is slower.
    fn note(&self, entry: Option<usize>) -> Option<u32>;

    /// A roll that is not a turn's first, or is played by the rules.
    fn roll(&mut self, lane: usize, entry: usize);

    /// Called before a count in a note could overflow, and at the end.
    fn read_notes(&mut self, _layout: &Moves, _moves: &mut [Move]) {}

    fn end_turn(&mut self, _turn: Played) {}

    /// A game has just ended. Its lane still passes through the turns that are left of the round.
    fn stop_game(&mut self, _lane: usize) {}

    /// Every seat's tokens, and how many lanes are in use.
    fn end_round(&mut self, _tokens: &[Row<Token>], _lanes: usize) {}

    /// Counts a game at the end of its last round, and makes its lane ready for the next.
    fn end_game(&mut self, lane: usize, game: Ended);

    /// A game goes on in another lane.
    fn change_lane(&mut self, _from: usize, _to: usize) {}
}
