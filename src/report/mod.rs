//! Figures into text, tables and pictures: a file for each format. Nothing here prints.

pub mod board_file;
mod buckets;
#[cfg(feature = "cli")]
pub mod bundle;
mod clock;
pub mod csv;
#[cfg(feature = "pdf")]
pub mod export;
pub mod files;
mod heat;
#[cfg(feature = "cli")]
pub mod html;
pub mod json;
mod json_text;
pub mod ledger;
mod of_game;
pub mod palette;
#[cfg(feature = "draw")]
pub mod pictures;
mod rows;
pub mod story;
mod table;
mod tables;
#[cfg(feature = "cli")]
pub mod terminal;
pub mod words;

pub use clock::Clock;
pub use of_game::Report;
