//! The sentences that the terminal and the HTML report share.

mod how_to_play;
mod of_game;
mod of_studies;
mod of_verdict;

pub use how_to_play::how_to_play;
pub use of_game::*;
pub use of_studies::*;
pub use of_verdict::*;
