//! Puts into words what a special square tells a player to do.
//!
//! At the table, a square with a chance is played as a quiz question: the answer, right or wrong,
//! decides what happens. These words are printed on the board, so they never hold the answer.

use crate::game::{Chance, Consequence, Shift, Special};

/// The instruction of a square that sends a token back to where its roll began.
pub const UNDO: &str = "Undo move";

/// The words at the foot of an optional ladder.
#[cfg(feature = "draw")]
pub const CLIMB_OR_STAY: &str = "Climb or stay";

/// A special square with a chance, as the players meet it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question {
    /// What a right answer earns.
    pub if_right: Consequence,
    /// What a wrong one costs.
    pub if_wrong: Consequence,
    /// True if the square's `chance` is that of the bad outcome, which is a wrong answer.
    pub is_penalty: bool,
}

impl Question {
    /// A right answer earns the better of the square's two effects.
    pub fn on(special: &Special) -> Option<Self> {
        if special.chance? == Chance::CERTAIN || !special.has_effect() {
            return None;
        }
        let is_penalty = worth(special.consequence()) < worth(special.otherwise);
        let (if_right, if_wrong) = if is_penalty {
            (special.otherwise, special.consequence())
        } else {
            (special.consequence(), special.otherwise)
        };
        Some(Self {
            if_right,
            if_wrong,
            is_penalty,
        })
    }
}

#[cfg(feature = "draw")]
impl Question {
    /// The question that stands for all, if the same things follow from every one on the board. Any
    /// other labelled square or jump with a chance could be taken for one, so there must be none.
    pub fn shared(board: &crate::game::Board) -> Option<Self> {
        let first = board.special.iter().find_map(Self::on)?;
        let is_alike = |special: &Special| match Self::on(special) {
            Some(other) => (other.if_right, other.if_wrong) == (first.if_right, first.if_wrong),
            None => special.label.is_none(),
        };
        let mut jumps = board.jumps();
        let jumps_ask = jumps.any(|jump| jump.chance != Chance::CERTAIN || jump.answer.is_some());
        if jumps_ask || !board.special.iter().all(is_alike) {
            return None;
        }
        Some(first)
    }

    /// Such as `Right: forward 2. Wrong: stay.`
    pub fn outcomes(&self) -> String {
        let told = |consequence| words(consequence).unwrap_or("Stay".into()).to_lowercase();
        let (right, wrong) = (told(self.if_right), told(self.if_wrong));
        format!("Right: {right}. Wrong: {wrong}.")
    }
}

/// 1 for a reward, -1 for a setback, and 0 for nothing.
pub fn worth(consequence: Consequence) -> i32 {
    match consequence.shift {
        Some(Shift::By(squares)) => squares.signum(),
        Some(Shift::Back) => -1,
        None => i32::from(consequence.again) - i32::from(consequence.miss > 0),
    }
}

/// A few words for each thing that the square can do.
pub fn of_square(special: &Special) -> Vec<String> {
    let Some(question) = Question::on(special) else {
        return Vec::from_iter(words(special.consequence()));
    };
    let mut lines = Vec::new();
    for (answer, consequence) in [("Right", question.if_right), ("Wrong", question.if_wrong)] {
        if let Some(words) = words(consequence) {
            lines.push(format!("{answer}: {}", words.to_lowercase()));
        }
    }
    lines
}

fn words(consequence: Consequence) -> Option<String> {
    if consequence.again {
        return Some("Roll again".into());
    }
    match (consequence.shift, consequence.miss) {
        (Some(Shift::By(squares @ 0..)), _) => Some(format!("Forward {squares}")),
        (Some(Shift::By(squares)), _) => Some(format!("Back {}", -squares)),
        (Some(Shift::Back), _) => Some(UNDO.into()),
        (None, 0) => None,
        (None, 1) => Some("Miss a turn".into()),
        (None, turns) => Some(format!("Miss {turns} turns")),
    }
}
