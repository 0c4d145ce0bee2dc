//! A board as it is written down, before anything has been checked.

use super::{Dice, Rules};

/// Everything that a board file says. Start from [`Board::default`], and turn it into a [`Game`](crate::Game).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The name shown in reports.
    pub name: String,
    /// The last square.
    pub size: u32,
    /// Squares in a row of the drawing; by default the square root of `size`, rounded up.
    pub columns: Option<u32>,
    /// The jumps that go down.
    pub snakes: Vec<Jump>,
    /// The jumps that go up.
    pub ladders: Vec<Jump>,
    /// The players, in their order of play.
    pub players: Vec<Player>,
    /// What is thrown for each roll.
    pub dice: Dice,
    /// The house rules.
    pub rules: Rules,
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
            players: Player::numbered(1),
            dice: Dice::default(),
            rules: Rules::default(),
        }
    }
}

impl Board {
    pub(crate) fn columns(&self) -> u32 {
        self.columns.unwrap_or_else(|| self.size.saturating_sub(1).isqrt() + 1)
    }

    /// A square's column and row, from 0 at the bottom left, in zig-zag. Square 0 is just below square 1.
    pub(crate) fn cell(&self, square: u32) -> (f64, f64) {
        let Some(index) = square.checked_sub(1) else { return (0.0, -0.8) };
        let columns = self.columns();
        let (row, along) = (index / columns, index % columns);
        (f64::from(if row % 2 == 0 { along } else { columns - 1 - along }), f64::from(row))
    }

    /// The square where each seat's token begins.
    pub(crate) fn openings(&self) -> impl Iterator<Item = u32> + Clone {
        self.players.iter().map(|_| self.rules.start)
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
#[derive(Clone, Debug, PartialEq, Eq)]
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
}

impl Jump {
    /// A jump without labels.
    pub fn new(from: u32, to: u32) -> Self {
        Self { from, to, label: None, to_label: None }
    }

    /// A snake if it goes down, and a ladder otherwise.
    pub fn kind(&self) -> JumpKind {
        if self.to < self.from { JumpKind::Snake } else { JumpKind::Ladder }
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

/// Someone at the table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The name shown in reports.
    pub name: String,
    /// A colour such as `#d33` or `teal`.
    pub colour: Option<String>,
}

impl Player {
    /// A player with no colour of their own.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), colour: None }
    }

    /// "Player 1" to "Player `count`".
    pub fn numbered(count: usize) -> Vec<Self> {
        (1..=count).map(|seat| Self::new(format!("Player {seat}"))).collect()
    }
}
