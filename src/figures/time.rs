//! Turns rolls, and the time that squares add, into minutes, in the same way for every command.

use crate::error::{Error, Result};
use crate::game::{Board, Game};
use crate::numbers;
use crate::text::{count, decimal};
use serde::Serialize;
use std::fmt;
use std::time::Duration;

/// A length of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// The turns of all seats together.
    Turns(u64),
    /// A time, by the board's [`seconds_per_turn`](Board::seconds_per_turn).
    Time(Duration),
}

impl Span {
    /// From text as people type it: a number of turns such as `60`, or a time such as `20m`.
    pub fn parse(text: &str) -> Result<Self> {
        let amount = text.trim_end_matches(char::is_alphabetic);
        let span = match &text[amount.len()..] {
            "" | "turns" => numbers::whole(amount, "").ok().map(Self::Turns),
            "s" | "sec" | "seconds" => numbers::seconds(amount).map(Self::Time),
            "m" | "min" | "minutes" => numbers::time(amount, 60).map(Self::Time),
            "h" | "hour" | "hours" => numbers::time(amount, 3600).map(Self::Time),
            _ => None,
        };
        match span {
            Some(Self::Turns(0)) | None => Err(Error::refused(
                format!("cannot read {text} as a length"),
                "give a number of turns such as 60, or a time such as 20m",
            )),
            Some(span) => Ok(span),
        }
    }

    /// Refuses a time, if the board does not say how long a turn takes.
    pub fn check(self, board: &Board) -> Result<()> {
        if matches!(self, Self::Time(_)) && board.seconds_per_turn.is_none() {
            return Err(Error::refused(
                format!("{self} is a time, and the time of a turn is not given"),
                "add `seconds_per_turn`, such as 10",
            ));
        }
        Ok(())
    }

    /// The most turns that fit in it. `None` for a time, unless all turns take the same time.
    pub(crate) fn turns_in(self, game: &Game) -> Option<u64> {
        match self {
            Self::Turns(turns) => Some(turns),
            Self::Time(time) if game.time_follows_length() => rolls_in(time, game),
            Self::Time(_) => None,
        }
    }

    /// The time in minutes, or `None` for a number of turns.
    pub(crate) fn minutes(self) -> Option<f64> {
        match self {
            Self::Turns(_) => None,
            Self::Time(time) => Some(time.as_secs_f64() / 60.0),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Turns(turns) => f.write_str(&count(turns, "turn")),
            Self::Time(time) if time.as_nanos().is_multiple_of(60_000_000_000) => {
                f.write_str(&count(time.as_secs() / 60, "minute"))
            }
            Self::Time(time) => write!(f, "{} minutes", decimal(time.as_secs_f64() / 60.0, 2)),
        }
    }
}

/// How long finished games take, up to their end.
///
/// Where turns have several rolls or none, counting turns does not give these.
/// [`Study`](crate::Study) then simulates the ones that are missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Minutes {
    /// The mean.
    pub mean: Option<f64>,
    /// Half of the games are over after this many minutes.
    pub median: Option<f64>,
    /// Nine games in ten are over after this many minutes.
    pub p90: Option<f64>,
    /// 99 games in 100 are over after this many minutes.
    pub p99: Option<f64>,
    /// How many games were simulated for the quantiles and the share within a time, if any were.
    pub simulated_games: Option<u64>,
    /// Whether the mean comes from those games too.
    pub is_mean_simulated: bool,
}

/// The most rolls that fit in a time.
fn rolls_in(time: Duration, game: &Game) -> Option<u64> {
    let each = game.board().seconds_per_turn?;
    time.as_nanos()
        .checked_div(each.as_nanos())?
        .try_into()
        .ok()
}

/// The minutes that this number of rolls takes.
pub(crate) fn minutes_of(rolls: f64, game: &Game) -> Option<f64> {
    Some(rolls * game.board().seconds_per_turn?.as_secs_f64() / 60.0)
}
