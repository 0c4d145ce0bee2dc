//! Statistics of Snakes & Ladders, by playing millions of games and by solving the game exactly.
//!
//! ```
//! use snakesim::{Board, Game, Jump, Simulation};
//!
//! let mut board = Board::default();
//! board.snakes = vec![Jump::new(87, 32), Jump::new(45, 18)];
//! board.ladders = vec![Jump::new(7, 33), Jump::new(50, 69)];
//! let game = Game::new(board)?;
//! let played = Simulation::new(&game).games(100_000).seed(7).run()?.turns;
//! let solved = snakesim::solve(&game)?.turns;
//! assert!((played.mean.unwrap() - solved.mean.unwrap()).abs() < 4.0 * played.mean_se.unwrap());
//! # Ok::<(), snakesim::Error>(())
//! ```
//!
//! A [`Board`] is built in code, or read with [`read_board`] or [`parse_board`]. [`Game::new`] checks it.
//! [`Simulation`] and [`solve`] both give [`Figures`]. None of these prints or exits.

// Data flows one way: each module uses only those above it.
mod text;

mod error;

mod monitor;

mod numbers;

mod game;

mod input;

mod figures;

mod exact;

mod simulate;

mod study;

mod report;

mod store;

#[doc(hidden)]
pub mod cli;

pub use error::{Error, ErrorKind, Problem, Result};
pub use exact::{solve, solve_mean};
pub use figures::{Bin, Figures, JumpHits, Length, Outcomes, Rolls, Seat, Turns};
pub use game::{
    Again, Board, Chance, Combine, Dice, Finish, Game, Jump, JumpKind, Overshoot, Player, Rules, Special, ThreeInARow,
};
pub use input::{Reading, parse_board, read_board, read_boards};
pub use monitor::{Monitor, Progress};
pub use simulate::{Kernel, Run, Runner, Simulation, Stream};
