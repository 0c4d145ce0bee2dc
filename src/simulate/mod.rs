//! From a game to its figures by playing it: batches, random streams and threads.

mod engine;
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
pub(crate) mod stream;
mod table_engine;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use engine::{Engine, Output};
pub use kernel::Kernel;
pub(crate) use part::{Part, Shard};
pub(crate) use plan::SEEDS_OF_STREAM_2;
pub use plan::Stream;
pub(crate) use replay::{GameRecord, ReplayedGame};
pub use run::Run;
pub use runner::Runner;
pub(crate) use sampler::Weighted;
pub use simulation::Simulation;
pub(crate) use simulation::{DEFAULT_GAMES, MAX_GAMES};
pub(crate) use tally::Tally;
