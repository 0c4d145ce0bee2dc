//! The measures of the course of one game.

use crate::named::{Named, named_enum};
use serde::{Serialize, Serializer};

named_enum! {
    /// Something that is counted of a game, from the outset to the first win.
    ///
    /// The *standings* are where the tokens are at the outset, after each round, and at the win.
    Measure {
        /// The snakes that anyone took.
        Snakes = "snakes",
        /// The ladders that anyone took.
        Ladders = "ladders",
        /// Everyone's rolls.
        Rolls = "rolls",
        /// The most turns in a row that any one player ended where they began them.
        Stall = "stall",
        /// How often the player alone in front at a standing was followed by another.
        LeadChanges = "lead_changes",
        /// The most squares that the winner was behind at any standing.
        Comeback = "comeback",
        /// How far the best of the others was from the last square at the win.
        Margin = "margin",
        /// 1 if the winner was the first to end a turn halfway or beyond, and otherwise 0.
        HalfwayWins = "halfway_wins",
    }
}

pub const MEASURES: usize = Measure::ALL.len();

impl Measure {
    /// Whether it exists only in a game of several players.
    pub fn needs_rivals(self) -> bool {
        !matches!(
            self,
            Self::Snakes | Self::Ladders | Self::Rolls | Self::Stall
        )
    }
}

/// The measures of one game that was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    pub(super) values: [u64; MEASURES],
    pub(super) has_rivals: bool,
}

impl Course {
    /// `None` for a measure that needs several players, if there was one.
    pub fn get(&self, measure: Measure) -> Option<u64> {
        if measure.needs_rivals() && !self.has_rivals {
            return None;
        }
        Some(self.values[measure as usize])
    }
}

impl Serialize for Course {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            Measure::ALL
                .iter()
                .map(|&measure| (measure, self.get(measure))),
        )
    }
}
