//! Describes a board that a design has found, and how far it is from the targets.

use super::bounds::BoundCheck;
use super::spec::Targets;
use crate::error::Error;
use crate::figures::{Outcomes, Span};
use crate::game::{Game, Jump};

/// A board that a design has found, with its figures. They are exact unless they have a margin or
/// an interval.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Designed {
    /// The board, ready to play.
    #[serde(rename = "board")]
    pub game: Game,
    /// Its mean turns to win.
    pub mean: f64,
    /// How its games end.
    pub outcomes: Outcomes,
    /// The share of games that are over within the target's length, if there is one.
    pub within: Option<f64>,
    /// Half the width of its 95% interval, if it had to be simulated.
    pub within_margin: Option<f64>,
    /// The share of games in which the least met jump is met, if there is a target for it.
    pub least_seen: Option<f64>,
    /// Its mean length in the turns of all seats together, if there is a target for the length.
    pub length: Option<f64>,
    /// Its mean length in minutes, if that is the target or was solved along the way.
    pub minutes: Option<f64>,
    /// Half the width of its 95% interval, if it had to be simulated.
    pub minutes_margin: Option<f64>,
    /// How it stands against each bound.
    pub bounds: Vec<BoundCheck>,
    /// The placed jumps that go fewer squares than a row has, since longer ones would not do.
    pub short_jumps: Vec<Jump>,
    /// The placed jumps that lie over another's start, or have another over theirs, for want of
    /// room.
    pub overlapping_jumps: Vec<Jump>,
    /// Whether it misses its targets by having over [`Targets::MOST_CAPPED`] of its games capped.
    pub is_capped_too_often: bool,
    /// The board's *shortfall*: how far it is from all the targets together, on no particular
    /// scale. The search tries to lower it to 0, which means that every target is met.
    #[serde(skip)]
    pub(crate) shortfall: f64,
    /// The part of the shortfall that is due to jumps that are met too seldom.
    #[serde(skip)]
    pub(super) seen_shortfall: f64,
}

impl Designed {
    /// Whether the board meets every target. If not, it is only the nearest that was found.
    pub fn meets_targets(&self) -> bool {
        self.shortfall == 0.0
    }

    pub(super) fn add_checks(&mut self, checks: Vec<BoundCheck>) {
        for mut check in checks {
            check.met &= !self.is_capped_too_often;
            self.bounds.push(check);
        }
    }

    /// By how much the share of games that are over in time falls short, if it does.
    pub(crate) fn within_shortfall(&self) -> f64 {
        let Some(share) = self.within else { return 0.0 };
        let least = share - self.within_margin.unwrap_or(0.0);
        (Targets::MOST_GAMES - least).max(0.0)
    }

    /// How far the mean length is outside its tolerance, as a share of the target.
    pub(crate) fn length_shortfall(&self, target: Span) -> f64 {
        let (length, margin, target) = match target {
            Span::Turns(turns) => (self.length, None, turns as f64),
            Span::Time(time) => (self.minutes, self.minutes_margin, time.as_secs_f64() / 60.0),
        };
        let Some(length) = length else { return 0.0 };
        let furthest = (length - target).abs() + margin.unwrap_or(0.0);
        (furthest / target - Targets::LENGTH_TOLERANCE).max(0.0)
    }
}

/// The error for a board that is unfit to be a result. The search passes over such a board, so the
/// user sees this only if no jump may be added or moved.
pub fn unfit(cause: &str) -> Error {
    Error::refused(
        format!("{cause}, and no jump may be added or moved"),
        "add `snakes`, `ladders` or `move_jumps`",
    )
}
