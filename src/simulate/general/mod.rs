//! Plays any game from its transition table, with many games in step. This is the general engine.
//!
//! ```text
//! until every game of the batch is over:
//!     for each seat:
//!         draw a roll for every lane                                draws.rs, cells.rs
//!         in every lane: token = moves[token + roll]                first_rolls.rs, moves.rs
//!         see to the lanes that roll again                          lanes.rs
//!     where a game is over, count it and begin the next
//! ```
//!
//! The lanes are independent, so the processor overlaps their look-ups, and all else about a usual
//! move is a loop that the compiler vectorises. A move that stops a token or meets another is played
//! by the rules. What is counted is up to a [`Watcher`], so that a run does not pay for the measures
//! of a race.
//!
//! With few seats, a lane that rolls again lags a step behind the others. With many, or in a race,
//! the others wait while it plays on.

mod cells;
mod draws;
mod first_rolls;
mod lanes;
mod moves;
mod progress;
mod rows;
mod totals;
mod watcher;

pub(crate) use draws::Draws;
pub(crate) use lanes::{lanes_may_lag, play};
pub(crate) use moves::{Layout, Moves};
pub(crate) use rows::{LANES, Row, padded};
pub(crate) use totals::Totals;
pub(crate) use watcher::{Ended, Played, Watcher};
