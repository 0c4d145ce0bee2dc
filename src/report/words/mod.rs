//! The sentences that the terminal and the HTML report share.

mod of_game;
mod of_studies;

pub use of_game::*;
pub use of_studies::*;
