//! Holds a log of single moves against the rules.

use crate::error::{Error, Result};
use crate::game::Game;
use crate::input::LoggedMove;
use crate::study::play::Destination;
use serde::Serialize;

/// The most wrong moves that are listed. The rest are only counted.
const MOST_LISTED: usize = 1000;

/// Whether every move in a log is one that the board gives.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveVerdict {
    /// How many moves there were.
    pub moves: usize,
    /// Whether all are right.
    pub agrees: bool,
    /// How many are not.
    pub wrong: usize,
    /// The first thousand of those.
    pub wrong_moves: Vec<WrongMove>,
}

/// A move that the board cannot give, whichever jumps with a chance are taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WrongMove {
    /// The move as it was logged.
    #[serde(flatten)]
    pub logged: LoggedMove,
    /// Where it should end if it passes every chance. `None` if there is no such square or roll.
    pub expected: Option<u32>,
}

impl WrongMove {
    fn new(mut logged: LoggedMove, right: Option<&Destination>) -> Self {
        // Where a die is chosen, the roll's value is not the sum of the dice that were logged.
        logged.roll = right.map_or(logged.roll, |right| right.roll.into());
        Self {
            logged,
            expected: right.map(|right| right.to),
        }
    }
}

pub fn verify_moves(game: &Game, log: &[LoggedMove]) -> Result<MoveVerdict> {
    if log.is_empty() {
        return Err(Error::refused(
            "there are no moves to check",
            "give a row for each move under from,roll,to",
        ));
    }
    let mut wrong = 0;
    let mut wrong_moves = Vec::new();
    for &logged in log {
        let moves = moves_like(game, logged);
        if !moves.iter().any(|it| i64::from(it.to) == logged.to) {
            wrong += 1;
            if wrong <= MOST_LISTED {
                wrong_moves.push(WrongMove::new(logged, moves.first()));
            }
        }
    }
    Ok(MoveVerdict {
        moves: log.len(),
        agrees: wrong == 0,
        wrong,
        wrong_moves,
    })
}

/// The moves that the board gives for that square and roll, with the best luck first. Where a die is
/// chosen, the log may have either the dice or the one that was chosen.
fn moves_like(game: &Game, logged: LoggedMove) -> Vec<Destination> {
    let mut moves = Vec::new();
    if !(0..=i64::from(game.board().size)).contains(&logged.from) {
        return moves;
    }
    let with_luck = |roll, luck| Destination::of(game, logged.from as u32, roll, luck);
    for &(roll, _) in game.rolls() {
        let is_meant = if roll.faces == 0 {
            i64::from(roll.value) == logged.roll
        } else if logged.faces == 0 {
            i64::from(with_luck(roll, 0).roll) == logged.roll
        } else {
            roll.faces == logged.faces
        };
        if is_meant {
            let levels = 0..=game.table().luck().worst();
            moves.extend(levels.map(|luck| with_luck(roll, luck)));
        }
    }
    moves
}
