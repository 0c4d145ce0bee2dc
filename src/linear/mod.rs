//! The equations of an absorbing Markov chain, and the limit on the work of solving them. They know
//! nothing of the game.

pub mod budget;
pub mod eliminate;
