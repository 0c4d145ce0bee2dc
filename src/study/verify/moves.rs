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
        let mut ends = ends_of(game, logged).into_iter().flatten().peekable();
        let expected = ends.peek().copied();
        if !ends.any(|end| i64::from(end) == logged.to) {
            wrong += 1;
            if wrong <= MOST_LISTED {
                wrong_moves.push(WrongMove { logged, expected });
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

/// Where the move can end, first if it passes every chance and then as it fails more of them.
fn ends_of(game: &Game, logged: LoggedMove) -> Option<impl Iterator<Item = u32>> {
    let from = u32::try_from(logged.from)
        .ok()
        .filter(|&from| from <= game.board().size)?;
    let &(roll, _) = game
        .rolls()
        .iter()
        .find(|(roll, _)| i64::from(roll.value) == logged.roll)?;
    let levels = 0..=game.table().luck().worst();
    Some(levels.map(move |luck| Destination::of(game, from, roll, luck).to))
}
