//! Holds another program's games against the exact distribution, and looks for the mistake if they
//! disagree.

mod expected;
mod few_games;
mod mistakes;
mod moves;
mod search;

pub use mistakes::Mistake;
pub use moves::{MoveVerdict, WrongMove, verify_moves};
pub use search::find_mistakes;

use crate::error::{Error, ErrorKind, Result};
use crate::exact::{self, Budget, Request};
use crate::game::Game;
use crate::monitor::Monitor;
use expected::{Expected, Sample};
use serde::Serialize;
use std::collections::BTreeMap;

/// From this number of games on, the tests say enough, and a mean just outside its usual range is
/// not worth mentioning.
const MANY_GAMES: u64 = 1000;

/// Whether some games' turns to win could have come from a board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// How many games there were.
    pub games: u64,
    /// Whether the games agree with the board. A correct program fails at most once in 1,000 times.
    pub agrees: bool,
    /// False if the games are too few for any test. They then agree, for want of evidence.
    pub conclusive: bool,
    /// The p-value from tests of the distribution's shape, its mean and its tail together; 0 if a
    /// game is impossible, and `None` if the games are too few to test.
    pub p_value: Option<f64>,
    /// If they disagree, the mistakes that would explain them, likeliest first.
    pub suspects: Vec<Suspect>,
    /// If they agree, the mistakes that would too.
    pub not_ruled_out: Vec<Suspect>,
    /// The mean turns to win of the games.
    pub mean: f64,
    /// The board's exact mean.
    pub exact_mean: f64,
    /// For under 1,000 games, the range in which the mean of a sample of this size falls 19 times
    /// in 20.
    pub usual_means: Option<[f64; 2]>,
    /// The turns to win of one of the games, if no game on this board can be won in that many.
    pub impossible: Option<u64>,
    /// How many mistakes were tried. "Slip" is another word for a mistake.
    pub slips_tried: usize,
    /// How many more mistakes there was no time for, on a large board.
    pub slips_untried: usize,
    #[serde(skip)]
    solved: Solved,
}

/// The board's own solution, kept so that the search for mistakes need not find it again.
#[derive(Clone, Debug, PartialEq)]
struct Solved {
    /// The distribution of the turns to win, which counts the winner's turns alone.
    turns: Expected,
    /// The distribution of the turns of all seats together, which a program may report by mistake.
    length: Option<Expected>,
    /// What it cost, in the solver's units.
    work: u64,
}

impl Verdict {
    /// Whether the games' mean is outside `usual_means`.
    #[cfg(feature = "report")]
    pub(crate) fn has_unusual_mean(&self) -> bool {
        // The same total can round differently in the mean and in the range.
        const ROUNDING: f64 = 1e-9;
        self.usual_means
            .is_some_and(|[low, high]| self.mean < low - ROUNDING || self.mean > high + ROUNDING)
    }
}

/// A mistake that fits the games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suspect {
    /// A setting, such as `overshoot=win` or `remove_jump=47`; or `turns+1`, `turns-1`, `length`,
    /// `no_snakes`, `no_ladders` or `jump=47:16`.
    pub change: String,
    /// The p-value of the games, tested against the board with that mistake.
    pub p_value: Option<f64>,
    #[serde(skip)]
    pub(crate) mistake: Mistake,
}

impl Suspect {
    /// Whether it fits well enough to be called likely, which is with p ≥ 0.05.
    pub fn is_likely(&self) -> bool {
        self.p_value.is_some_and(|p_value| p_value >= 0.05)
    }
}

/// The verdict alone, with no mistakes tried. `counts` has the games that were won in each number of
/// turns.
pub fn verify(game: &Game, counts: &BTreeMap<u64, u64>, monitor: &Monitor) -> Result<Verdict> {
    let sample = Sample::new(counts).ok_or_else(|| {
        Error::refused(
            "there are no games to check, or over 2^64",
            "give the turns to win of each game",
        )
    })?;
    let mut budget = Budget::ample(monitor);
    let figures = exact::solve_with(game, &Request::usual(), &mut budget)?;
    let (Some(expected), Some(exact_mean)) = (Expected::turns(&figures), figures.turns.mean) else {
        return Err(ErrorKind::TooLarge.because(
            "games on this board are never won, or take too many turns to list",
            "try the program on an easier board, or change `max_turns`",
        ));
    };
    let mut usual_means = None;
    if sample.games < MANY_GAMES {
        usual_means = Some(expected.usual_means(sample.games));
    }
    let score = expected.score(&sample);
    Ok(Verdict {
        games: sample.games,
        agrees: score.fits(),
        conclusive: score.p_value.is_some(),
        p_value: score.p_value,
        suspects: Vec::new(),
        not_ruled_out: Vec::new(),
        mean: sample.mean,
        exact_mean,
        usual_means,
        impossible: score.impossible,
        slips_tried: 0,
        slips_untried: 0,
        solved: Solved {
            turns: expected,
            length: Expected::length(&figures),
            work: Budget::AMPLE - budget.left,
        },
    })
}
