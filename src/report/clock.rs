//! How to read lengths as time.

use crate::error::{Error, Result};
use crate::figures::Extras;
use crate::numbers;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// How long a turn takes, and by when a game should be over.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Clock {
    /// With this, lengths are also given in minutes.
    pub seconds_per_turn: Option<f64>,
    /// A length, in turns of all seats together, whose share is wanted.
    pub within: Option<u64>,
}

impl Clock {
    /// From text as people type it: `within` is a number of turns, or a time such as `20m`.
    pub fn parse(seconds_per_turn: Option<&str>, within: Option<&str>) -> Result<Self> {
        let mut clock = Self::default();
        if let Some(text) = seconds_per_turn {
            let unclear = || {
                Error::refused(
                    format!("a turn cannot take {text} seconds"),
                    "give a number above 0",
                )
            };
            clock.seconds_per_turn = Some(numbers::positive(text).ok_or_else(unclear)?);
        }
        if let Some(text) = within {
            clock.within = Some(Self::turns_in(text, seconds_per_turn)?.floor() as u64);
        }
        Ok(clock)
    }

    /// The turns in a length such as `60` or `20m`. It is worked out exactly, so that 1m at 0.1
    /// seconds a turn is 600 turns and not 599.
    pub fn turns_in(length: &str, seconds_per_turn: Option<&str>) -> Result<f64> {
        let (amount, unit) = length.split_at(length.trim_end_matches(char::is_alphabetic).len());
        let unclear = || {
            Error::refused(
                format!("cannot read {length} as a length"),
                "give a number of turns such as 60, or a time such as 20m",
            )
        };
        let seconds_in_unit = match unit {
            "" | "turns" => {
                let turns = numbers::whole::<u64>(amount, "")
                    .ok()
                    .filter(|&turns| turns > 0);
                return Ok(turns.ok_or_else(unclear)? as f64);
            }
            "s" | "sec" | "seconds" => 1,
            "m" | "min" | "minutes" => 60,
            "h" | "hour" | "hours" => 3600,
            _ => return Err(unclear()),
        };
        let amount = numbers::exact(amount)
            .filter(Signed::is_positive)
            .ok_or_else(unclear)?;
        let Some(per_turn) = seconds_per_turn
            .and_then(numbers::exact)
            .filter(Signed::is_positive)
        else {
            return Err(Error::refused(
                format!("{length} is a time, and the time of a turn is not given"),
                "add `seconds_per_turn`, such as 10",
            ));
        };
        let turns = (amount * BigInt::from(seconds_in_unit) / per_turn).to_f64();
        turns
            .filter(|&turns| turns < u64::MAX as f64)
            .ok_or_else(unclear)
    }

    /// So many turns, in minutes.
    pub fn minutes(self, turns: f64) -> Option<f64> {
        Some(turns * self.seconds_per_turn? / 60.0)
    }

    /// What to ask a [`Study`](crate::Study) for, so that a report can show the share within the
    /// limit.
    pub fn extras(self) -> Extras {
        Extras {
            within: self.within,
            ..Extras::default()
        }
    }
}
