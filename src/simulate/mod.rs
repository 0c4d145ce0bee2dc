//! From a game to its figures by playing it: batches, random numbers and threads.

pub(crate) mod batch;
mod engine;
pub(crate) mod general;
mod histogram;
mod in_start_order;
mod kernel;
mod merge;
mod part;
mod plan;
mod replay;
mod run;
mod runner;
mod sampler;
mod simulation;
mod skew;
mod tally;
#[cfg(test)]
mod tests;
mod times;

pub(crate) use engine::{Engine, Output, refuse_if_too_long};
pub(crate) use histogram::Histogram;
pub use kernel::Kernel;
pub use part::{Part, Shard};
pub(crate) use plan::STREAM;
pub use replay::GameRecord;
pub(crate) use replay::ReplayedGame;
pub use run::Run;
pub use runner::Runner;
pub(crate) use sampler::Weighted;
pub use simulation::DEFAULT_GAMES;
pub use simulation::Simulation;
pub(crate) use simulation::check_games;
pub(crate) use tally::Tally;
pub(crate) use times::Times;
