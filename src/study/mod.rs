//! Answers questions that are built on the solver and the simulator.

mod api;
pub mod candidates;
pub mod compare;
pub mod design;
pub mod forks;
pub mod front_end;
pub mod impact;
mod minutes;
pub mod play;
pub mod race;
mod sampling;
pub mod squares;
pub mod sweep;
pub mod verify;

pub use api::Study;
pub use sampling::{Difference, Sampling};
