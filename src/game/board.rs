//! A board as it is written down, before anything has been checked.

use super::{Chance, Dice, Rules};
use crate::named::named_enum;
use std::time::Duration;

/// Everything that a board file says. Start from [`Board::default`], and turn it into a
/// [`Game`](crate::Game).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The name shown in reports.
    pub name: String,
    /// The last square.
    pub size: u32,
    /// Squares in a row of the drawing. By default the rows are full, if that leaves the board nearly
    /// square.
    pub columns: Option<u32>,
    /// The jumps that go down.
    pub snakes: Vec<Jump>,
    /// The jumps that go up.
    pub ladders: Vec<Jump>,
    /// The squares that cost turns, earn a roll or have words on them.
    pub special: Vec<Special>,
    /// The players, in their order of play.
    pub players: Vec<Player>,
    /// The time of an ordinary turn of one roll. Each further roll takes as long again, and a turn
    /// without a roll takes none. With this, lengths are also given in minutes.
    pub seconds_per_turn: Option<Duration>,
    /// What is thrown for each roll.
    pub dice: Dice,
    /// The house rules.
    pub rules: Rules,
    /// The user's own words, numbers and booleans. They change nothing, and become columns of a
    /// comparison.
    pub meta: serde_json::Map<String, serde_json::Value>,
}

impl Default for Board {
    /// One player and one die on 100 plain squares.
    fn default() -> Self {
        Self {
            name: "board".into(),
            size: 100,
            columns: None,
            snakes: Vec::new(),
            ladders: Vec::new(),
            special: Vec::new(),
            players: Player::numbered(1),
            seconds_per_turn: None,
            dice: Dice::default(),
            rules: Rules::default(),
            meta: serde_json::Map::new(),
        }
    }
}

impl Board {
    pub(crate) fn columns(&self) -> u32 {
        if let Some(columns) = self.columns {
            return columns;
        }
        let root = self.size.saturating_sub(1).isqrt() + 1;
        let twice_the_root = self.size.saturating_mul(4).isqrt();
        (root..=twice_the_root)
            .find(|&columns| self.size.is_multiple_of(columns))
            .unwrap_or(root)
    }

    /// A square's column and row, from 0 at the bottom left, in zig-zag. Square 0 is just below
    /// square 1.
    pub(crate) fn cell(&self, square: u32) -> (f64, f64) {
        let Some(index) = square.checked_sub(1) else {
            return (0.0, -0.8);
        };
        let columns = self.columns();
        let row = index / columns;
        let along = index % columns;
        let column = if row.is_multiple_of(2) {
            along
        } else {
            columns - 1 - along
        };
        (column.into(), row.into())
    }

    /// The square in a column and a row, if there is one.
    pub(crate) fn square_at(&self, column: u32, row: u32) -> Option<u32> {
        let back = self.columns().checked_sub(column + 1)?;
        let along = if row.is_multiple_of(2) { column } else { back };
        let square = row * self.columns() + along + 1;
        if square > self.size {
            return None;
        }
        Some(square)
    }

    /// The square that wins.
    pub fn goal(&self) -> u32 {
        self.rules.goal.unwrap_or(self.size)
    }

    /// Whether a player ever has a choice to make.
    pub(crate) fn has_choices(&self) -> bool {
        self.dice.are_chosen() || self.jumps().any(|jump| jump.optional)
    }

    /// Whether some squares or jumps take time of their own.
    pub(crate) fn has_timed_squares(&self) -> bool {
        let of_squares = self.special.iter().map(|special| special.seconds);
        of_squares
            .chain(self.jumps().map(|jump| jump.seconds))
            .any(|time| time.is_some())
    }

    /// The square where each seat's token begins.
    pub(crate) fn openings(&self) -> impl Iterator<Item = u32> + Clone {
        self.players
            .iter()
            .map(|player| player.at.unwrap_or(self.rules.start))
    }

    /// Whether any token begins elsewhere than on the start.
    pub(crate) fn has_head_starts(&self) -> bool {
        self.openings().any(|square| square != self.rules.start)
    }

    /// The special square here, if any. The list must be in order, as a game's is.
    pub(crate) fn special_on(&self, square: u32) -> Option<&Special> {
        self.special
            .binary_search_by_key(&square, |special| special.at)
            .ok()
            .map(|index| &self.special[index])
    }

    pub(crate) fn jumps(&self) -> impl Iterator<Item = &Jump> {
        self.snakes.iter().chain(&self.ladders)
    }

    /// Adds a jump as a snake or a ladder, by its direction.
    pub(crate) fn add_jump(&mut self, jump: Jump) {
        match jump.kind() {
            JumpKind::Snake => self.snakes.push(jump),
            JumpKind::Ladder => self.ladders.push(jump),
        }
    }

    pub(crate) fn remove_jump(&mut self, from: u32) {
        self.snakes.retain(|jump| jump.from != from);
        self.ladders.retain(|jump| jump.from != from);
    }
}

/// A snake or a ladder.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Jump {
    /// The square that a token lands on.
    pub from: u32,
    /// The square that it is taken to.
    pub to: u32,
    /// Words for the square `from`.
    pub label: Option<String>,
    /// Words for the square `to`.
    pub to_label: Option<String>,
    /// How often a token that lands on `from` takes it. Otherwise the move ends there.
    pub chance: Chance,
    /// Whether a player may decline this ladder.
    pub optional: bool,
    /// The answer to the question in its label.
    pub answer: Option<String>,
    /// The time that it adds whenever a token comes to `from`, whether or not that takes it.
    pub seconds: Option<Duration>,
}

impl Jump {
    /// A jump that is always taken, without labels.
    pub fn new(from: u32, to: u32) -> Self {
        Self {
            from,
            to,
            label: None,
            to_label: None,
            chance: Chance::CERTAIN,
            optional: false,
            answer: None,
            seconds: None,
        }
    }

    /// A snake if it goes down, and a ladder otherwise.
    pub fn kind(&self) -> JumpKind {
        if self.to < self.from {
            JumpKind::Snake
        } else {
            JumpKind::Ladder
        }
    }
}

named_enum! {
    /// Which way a jump goes.
    JumpKind {
        /// Down.
        Snake = "snake",
        /// Up.
        Ladder = "ladder",
    }
}

/// A square that does something to a token whose move ends on it, or that only has words on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Special {
    /// The square.
    pub at: u32,
    /// How many of the player's next turns pass without a roll.
    pub miss: u32,
    /// Whether the player rolls again.
    pub again: bool,
    /// Where the token goes from here: `move` in a board file.
    pub shift: Option<Shift>,
    /// How often that one effect applies, such as the chance of a correct answer. By default, always.
    pub chance: Option<Chance>,
    /// What happens when it does not.
    pub otherwise: Consequence,
    /// Words for the square.
    pub label: Option<String>,
    /// The answer to the question in those.
    pub answer: Option<String>,
    /// The time that it adds whenever a token comes to it, whatever the luck.
    pub seconds: Option<Duration>,
}

impl Special {
    /// A square that does nothing yet.
    pub fn new(at: u32) -> Self {
        Self {
            at,
            miss: 0,
            again: false,
            shift: None,
            chance: None,
            otherwise: Consequence::default(),
            label: None,
            answer: None,
            seconds: None,
        }
    }

    /// What it does when its luck is good.
    pub fn consequence(&self) -> Consequence {
        Consequence {
            miss: self.miss,
            again: self.again,
            shift: self.shift,
        }
    }

    pub(crate) fn has_effect(&self) -> bool {
        self.consequence().effects() + self.otherwise.effects() > 0
    }
}

/// What a special square does to a token. At most one of its fields may be set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Consequence {
    /// How many of the player's next turns pass without a roll.
    pub miss: u32,
    /// Whether the player rolls again.
    pub again: bool,
    /// Where the token goes: `move` in a board file.
    pub shift: Option<Shift>,
}

impl Consequence {
    /// How many of its fields are set.
    pub(crate) fn effects(self) -> usize {
        usize::from(self.miss > 0) + usize::from(self.again) + usize::from(self.shift.is_some())
    }
}

/// Where a special square sends a token. It takes no jump or effect there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    /// So many squares forward, or back if the number is negative.
    By(i32),
    /// To where its roll began.
    Back,
}

/// Someone at the table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The name shown in reports.
    pub name: String,
    /// A colour such as `#d33` or `teal`.
    pub colour: Option<String>,
    /// The square where the token begins the game, if that is not the start: a head start, or a
    /// game in progress.
    pub at: Option<u32>,
}

impl Player {
    /// A player with no colour of their own.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            colour: None,
            at: None,
        }
    }

    /// "Player 1" to "Player `count`".
    pub fn numbered(count: usize) -> Vec<Self> {
        (1..=count)
            .map(|seat| Self::new(format!("Player {seat}")))
            .collect()
    }
}
