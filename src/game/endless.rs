//! Games that never end, as when the tokens always bump or block each other before any can finish.

use super::{Game, GameState};
use crate::error::{Error, ErrorKind};
use std::collections::HashSet;

/// The rolls after which a single game is given up as one that may never end.
pub const MAX_ROLLS: u64 = 100_000_000;

/// The most moves that are tried. A game with more ways to go on is taken to be able to end.
const MOST_MOVES: usize = 200_000;

impl GameState<'_> {
    /// Whether it is sure that no rolls from here end the game.
    pub fn can_never_end(&self) -> bool {
        let game = self.game;
        // A lone token that cannot finish is on a trap, which ends its game.
        if !game.tokens_meet() || game.board.rules.max_turns.is_some() || self.ending.is_some() {
            return false;
        }
        let table = game.table();
        let mut seen = HashSet::new();
        let mut pending = vec![self.clone()];
        let mut moves = 0;
        while let Some(state) = pending.pop() {
            for (luck, _) in table.luck().levels() {
                for &(roll, _) in game.rolls() {
                    let mut next = state.clone();
                    next.play(table.offset_with(roll, luck));
                    moves += 1 + (game.seats() + game.board.size as usize) / 64;
                    if next.ending.is_some() || moves > MOST_MOVES {
                        return false;
                    }
                    let tokens: Vec<_> = next.seats.iter().map(|seat| seat.token).collect();
                    if seen.insert((tokens, next.turn.seat, next.origin)) {
                        pending.push(next);
                    }
                }
            }
        }
        true
    }
}

/// The error for a game that reached [`MAX_ROLLS`].
pub fn endless_game(game: &Game) -> Error {
    let mut cause = "the goal is almost out of reach from part of the board".to_owned();
    let mut remedy = "set `max_turns`, or use `solve`".to_owned();
    if let Some(rule) = game
        .board
        .rules
        .meetings()
        .next()
        .filter(|_| game.tokens_meet())
    {
        cause = format!("the players {rule} each other again and again");
        remedy = format!("use fewer players, turn off `{rule}` or set `max_turns`");
    }
    ErrorKind::TooLarge.because(
        format!("one game reached 100,000,000 rolls: {cause}"),
        remedy,
    )
}
