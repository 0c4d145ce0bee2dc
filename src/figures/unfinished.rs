//! Corrects a mean for the games that do not finish, so that boards can be ranked fairly.

use super::Outcomes;

impl Outcomes {
    /// Past this share of unfinished games, a mean no longer describes the game.
    pub(crate) const FEW_UNFINISHED: f64 = 0.05;

    pub(crate) fn unfinished(self) -> f64 {
        self.stuck + self.capped
    }

    /// Whether more than 1 game in 20 does not finish, so that a mean does not describe the game.
    pub fn many_are_unfinished(self) -> bool {
        self.unfinished() > Self::FEW_UNFINISHED
    }
}

/// The mean turns to win of a game that nearly always finishes, fit to hold against another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RankedMean {
    pub mean: f64,
    /// Cutting off the long games lowers a mean, so games are ranked by this instead: the turns
    /// that a win takes if each unfinished game has to be played again. A stuck game counts as one
    /// of mean length.
    pub with_replays: f64,
}

impl RankedMean {
    /// `None` if many games do not finish.
    pub fn new(mean: Option<f64>, outcomes: Outcomes, cap: Option<u64>) -> Option<Self> {
        let mean = mean?;
        if outcomes.many_are_unfinished() {
            return None;
        }
        let wasted = outcomes.stuck * mean + outcomes.capped * cap.unwrap_or(0) as f64;
        Some(Self {
            mean,
            with_replays: mean + wasted / outcomes.finished,
        })
    }

    /// Whether both can be ranked, and the lower mean is not due to unfinished games.
    pub fn compare_fairly(one: Option<Self>, other: Option<Self>) -> bool {
        const ROUNDING: f64 = 1e-9;
        let (Some(one), Some(other)) = (one, other) else {
            return false;
        };
        let difference = one.mean - other.mean;
        let with_replays = one.with_replays - other.with_replays;
        // Most of the difference must be left once the unfinished games are counted.
        with_replays * difference.signum() >= difference.abs() / 2.0 - ROUNDING
    }
}
