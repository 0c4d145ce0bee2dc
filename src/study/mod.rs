//! Questions that are built on the solver and the simulator.

pub mod compare;
pub mod design;
pub mod impact;
mod sampling;

pub use sampling::{Difference, Sampling};
