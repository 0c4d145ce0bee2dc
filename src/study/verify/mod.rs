//! Holds another program's games against the exact distribution, and looks for the slip if they
//! disagree.

mod expected;
mod moves;
mod slips;

pub use moves::{MoveVerdict, WrongMove, verify_moves};
pub use slips::{Slip, find_slips};

use crate::error::{Error, Result};
use crate::exact::Budget;
use crate::game::Game;
use crate::monitor::Monitor;
use expected::{Expected, Sample};
use serde::Serialize;
use std::collections::BTreeMap;

/// Whether some games' turns to win could have come from a board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// How many games there were.
    pub games: u64,
    /// A program that is right fails this at most once in 1,000 times.
    pub agrees: bool,
    /// False if the games are too few for any test. They then agree, for want of evidence.
    pub conclusive: bool,
    /// From tests of the distribution's shape, its mean and its tail together; 0 if a game is
    /// impossible, and `None` if the games are too few to test.
    pub p_value: Option<f64>,
    /// If they disagree, the slips that would explain them, likeliest first.
    pub suspects: Vec<Suspect>,
    /// If they agree, the slips that would too.
    pub not_ruled_out: Vec<Suspect>,
    /// Their mean.
    pub mean: f64,
    /// The board's.
    pub exact_mean: f64,
    /// A number of turns among them in which no game can be won.
    pub impossible: Option<u64>,
    /// How many slips were tried.
    pub slips_tried: usize,
    /// How many more there was no time for, on a large board.
    pub slips_untried: usize,
}

/// A slip that fits the games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suspect {
    /// A setting, such as `overshoot=win` or `remove_jump=47`; or `turns+1`, `turns-1`, `length`,
    /// `no_snakes`, `no_ladders` or `jump=47:16`.
    pub change: String,
    /// Of the games, held against the board with that slip.
    pub p_value: Option<f64>,
    #[serde(skip)]
    pub(crate) slip: Slip,
}

impl Suspect {
    /// Whether it fits well enough to be called likely, which is with p ≥ 0.05.
    pub fn is_likely(&self) -> bool {
        self.p_value.is_some_and(|p_value| p_value >= 0.05)
    }
}

/// The verdict alone, with no slips tried. `counts` has the games that were won in each number of
/// turns.
pub fn verify(game: &Game, counts: &BTreeMap<u64, u64>, monitor: &Monitor) -> Result<Verdict> {
    let sample = Sample::new(counts).ok_or_else(|| {
        Error::refused(
            "there are no games to check, or over 2^64",
            "give the turns to win of each game",
        )
    })?;
    let expected = Expected::turns(game, &mut Budget::ample(monitor))?;
    let score = expected.score(&sample);
    Ok(Verdict {
        games: sample.games,
        agrees: score.fits(),
        conclusive: score.p_value.is_some(),
        p_value: score.p_value,
        suspects: Vec::new(),
        not_ruled_out: Vec::new(),
        mean: sample.mean,
        exact_mean: expected.mean,
        impossible: score.impossible,
        slips_tried: 0,
        slips_untried: 0,
    })
}
