//! Defines what `sim race` measures in each game, such as its lead changes.

use crate::named::{Named, named_enum};
use serde::{Serialize, Serializer};

named_enum! {
    /// A number that describes how one game went, from the outset to the first win.
    ///
    /// The tokens' squares are compared at the outset, after each round, and at the win. Those
    /// snapshots are the *standings*.
    Measure {
        /// The snakes that anyone took.
        Snakes = "snakes",
        /// The ladders that anyone took.
        Ladders = "ladders",
        /// Everyone's rolls.
        Rolls = "rolls",
        /// The longest streak of turns in which one player ended on the square where they began.
        /// Reports call it the longest wait.
        Stall = "stall",
        /// How often the leader changed from one standing to another. The leader is the player
        /// alone in front, and a tie does not change the leader.
        LeadChanges = "lead_changes",
        /// The most squares that the winner was behind at any standing.
        Comeback = "comeback",
        /// The winning margin: how many squares the runner-up was from the goal at the win.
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
    /// The value of a measure. `None` if it needs several players and the game had only one.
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
