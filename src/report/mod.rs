//! Figures into text, tables and pictures: a file for each format. Nothing here prints.

pub mod board_file;
mod buckets;
pub mod bundle;
mod clock;
pub mod csv;
pub mod files;
mod heat;
pub mod html;
pub mod json;
mod json_text;
pub mod ledger;
mod of_game;
pub mod palette;
pub mod pictures;
mod rows;
mod table;
mod tables;
pub mod terminal;
pub mod words;

pub use clock::Clock;
pub use of_game::Report;
