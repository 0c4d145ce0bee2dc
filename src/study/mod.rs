//! Questions that are built on the solver and the simulator.

pub mod candidates;
pub mod compare;
pub mod design;
pub mod impact;
mod sampling;
pub mod squares;

pub use sampling::{Difference, Sampling};
