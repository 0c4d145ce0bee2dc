//! Tells one game, move by move.

mod story;
#[cfg(feature = "report")]
mod tokens;

#[cfg(feature = "report")]
pub use tokens::{board, closing, opening, player_name, tell};

use super::json_text::to_text;
use super::metadata::FORMAT;
use crate::game::{Board, Ending};
use crate::study::play::{Move, Play};
use crate::study::race::Course;
use serde::Serialize;

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    board: &'a Board,
    seed: Option<u64>,
    moves: &'a [Move],
    outcome: Option<Ending>,
    squares: Vec<u32>,
    places: Vec<usize>,
    race: Option<Course>,
}

/// The moves that were made, and where the game then stands, as JSON.
pub fn document(play: &Play, moves: &[Move], seed: Option<u64>) -> String {
    to_text(&Document {
        format: FORMAT,
        board: play.game().board(),
        seed,
        moves,
        outcome: play.ending(),
        squares: play.squares(),
        places: play.places(),
        race: play.course(),
    })
}
