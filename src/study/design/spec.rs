//! Defines what a design is asked for.

use super::bounds::Bound;
use crate::figures::{Outcomes, Span};
use crate::game::{Board, Chance, JumpKind, Overshoot};

/// What a designed board must achieve.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Targets {
    /// The mean turns to win.
    pub mean: Option<f64>,
    /// How far the mean may be from that.
    pub tolerance: f64,
    /// The length by which nine games in ten are over.
    #[serde(skip)]
    pub within: Option<Span>,
    /// The least share of games in which each jump is met.
    pub min_seen: Option<f64>,
    /// The mean length, to within 1%.
    #[serde(skip)]
    pub length: Option<Span>,
}

impl Targets {
    /// The share of games that [`Targets::within`] asks to be over.
    pub const MOST_GAMES: f64 = 0.9;
    /// How far the mean length may be from [`Targets::length`], as a share of that.
    pub const LENGTH_TOLERANCE: f64 = 0.01;
    /// The most games that may reach the cap. Cutting off more would meet any target, since the
    /// figures are over the games that finish.
    pub const MOST_CAPPED: f64 = Outcomes::FEW_UNFINISHED;
}

/// What to design. See [`Study::design`](crate::Study::design).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DesignSpec {
    /// The size, rules, special squares and jumps to start from.
    pub board: Board,
    /// How many snakes to add.
    pub snakes: u32,
    /// How many ladders to add.
    pub ladders: u32,
    /// The chance of each new snake.
    pub snake_chance: Chance,
    /// The chance of each new ladder.
    pub ladder_chance: Chance,
    /// Whether the new ladders may be declined.
    pub optional_ladders: bool,
    /// Whether the board's own jumps may move too.
    pub move_jumps: bool,
    /// Whether jumps may be short, share ends and lie over each other, as in a puzzle.
    pub any_layout: bool,
    /// What it must achieve.
    pub targets: Targets,
    /// The limits that it must keep.
    pub bounds: Vec<Bound>,
    /// One seed gives the same board on any number of threads.
    pub seed: u64,
}

impl DesignSpec {
    /// A design with nothing to add, no targets, a tolerance of 0.01 and seed 0.
    pub fn new(board: Board) -> Self {
        let targets = Targets {
            mean: None,
            tolerance: 0.01,
            within: None,
            min_seen: None,
            length: None,
        };
        let snake_chance = Chance::CERTAIN;
        let ladder_chance = Chance::CERTAIN;
        Self {
            board,
            snakes: 0,
            ladders: 0,
            snake_chance,
            ladder_chance,
            optional_ladders: false,
            move_jumps: false,
            any_layout: false,
            targets,
            bounds: Vec::new(),
            seed: 0,
        }
    }

    /// Whether a new snake has to start on the last square, since without it a token that passes
    /// the goal could never come back.
    pub(super) fn needs_a_last_snake(&self) -> bool {
        let board = &self.board;
        let is_free = board.special_on(board.size).is_none()
            && board
                .jumps()
                .all(|jump| ![jump.from, jump.to].contains(&board.size));
        board.goal() < board.size
            && board.rules.overshoot != Overshoot::Bounce
            && self.snakes > 0
            && is_free
    }

    pub(super) fn chance_of(&self, kind: JumpKind) -> Chance {
        if kind == JumpKind::Snake {
            self.snake_chance
        } else {
            self.ladder_chance
        }
    }
}
