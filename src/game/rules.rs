//! The house rules, as settings. What they do is in `roll.rs` and `state.rs`.

use crate::text::join;

/// The house rules: the `[rules]` table of a board file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Where tokens begin; 0 is off the board.
    pub start: u32,
    /// What a roll past the last square does.
    pub overshoot: Overshoot,
    /// Whether a jump that ends on another's start takes that one too.
    pub chain: bool,
    /// The values that let a token leave `start`; any value, if this is empty.
    pub enter_on: Vec<u32>,
    /// What earns another roll.
    pub again_on: Vec<Again>,
    /// What the third roll running that earns another does.
    pub three_in_a_row: ThreeInARow,
    /// Whether landing on another token sends it to `start`.
    pub bump: bool,
    /// When the game ends.
    pub finish: Finish,
    /// The most turns that each seat gets.
    pub max_turns: Option<u64>,
}

named_enum! {
    /// What a roll past the last square does.
    #[derive(Default)]
    Overshoot {
        /// The token does not move.
        #[default]
        Stay = "stay",
        /// The token goes to the last square and back by the excess.
        Bounce = "bounce",
        /// The token lands on the last square.
        Win = "win",
    }
}

named_enum! {
    /// What the third roll running that earns another does.
    #[derive(Default)]
    ThreeInARow {
        /// Nothing special.
        #[default]
        Allow = "allow",
        /// The token goes back to where the turn began.
        Cancel = "cancel",
        /// The token goes back to the start.
        Restart = "restart",
    }
}

named_enum! {
    /// When a game of several players ends.
    #[derive(Default)]
    Finish {
        /// As soon as one player finishes.
        #[default]
        First = "first",
        /// When one player is left.
        Last = "last",
    }
}

/// Something that earns another roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Again {
    /// A roll of this value.
    Value(u32),
    /// Two or more dice, all alike.
    Doubles,
    /// Climbing a ladder.
    Ladder,
}

impl std::fmt::Display for Again {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Value(value) => write!(f, "{value}"),
            Self::Doubles => f.write_str("doubles"),
            Self::Ladder => f.write_str("ladder"),
        }
    }
}

impl Rules {
    /// Each rule's key, and its value as a flag would give it.
    pub(crate) fn settings(&self) -> [(&'static str, String); 9] {
        [
            ("start", self.start.to_string()),
            ("overshoot", self.overshoot.to_string()),
            ("chain", self.chain.to_string()),
            ("enter_on", join(&self.enter_on, " ")),
            ("again_on", join(&self.again_on, " ")),
            ("three_in_a_row", self.three_in_a_row.to_string()),
            ("bump", self.bump.to_string()),
            ("finish", self.finish.to_string()),
            ("max_turns", join(self.max_turns, "")),
        ]
    }
}
