//! Presents results as text, CSV, JSON, pictures and pages. Nothing here prints, or touches a disk.
//!
//! Each kind of result has a module, and most of those have the same four functions:
//!
//! | Function | Gives |
//! | --- | --- |
//! | `summary` | the text for a terminal, with colour codes |
//! | `view` | the sentences, tables and charts, for a page of your own |
//! | `document` | the JSON of `--json` |
//! | `files` | the CSV files, the pictures and report.html; `command` is what makes them again |
//!
//! The words may change from one release to the next. The names of columns and keys do not.

// One module for each kind of result.
#[cfg(feature = "report")]
pub mod candidates;
#[cfg(feature = "report")]
pub mod comparison;
#[cfg(feature = "report")]
pub mod design;
pub mod game;
#[cfg(feature = "report")]
pub mod impact;
#[cfg(feature = "report")]
pub mod moves;
#[cfg(feature = "report")]
pub mod own_games;
#[cfg(feature = "report")]
pub mod per_game;
pub mod play;
#[cfg(feature = "report")]
pub mod race;
#[cfg(feature = "report")]
pub mod squares;
#[cfg(feature = "report")]
pub mod verdict;

// What they share.
#[cfg(feature = "report")]
mod amounts;
pub mod board_file;
#[cfg(feature = "report")]
mod buckets;
#[cfg(feature = "report")]
mod csv;
#[cfg(feature = "pdf")]
pub(crate) mod export;
#[cfg(feature = "report")]
mod file;
#[cfg(feature = "report")]
pub(crate) mod files;
#[cfg(feature = "report")]
mod heat;
#[cfg(feature = "draw")]
mod how_to_play;
mod instructions;
#[cfg(feature = "report")]
mod json;
mod json_text;
pub(crate) mod metadata;
#[cfg(feature = "report")]
mod page;
#[cfg(feature = "report")]
mod palette;
pub mod phrases;
#[cfg(feature = "draw")]
pub(crate) mod pictures;
mod rows;
pub(crate) mod run_file;
#[cfg(feature = "report")]
mod table;
#[cfg(feature = "report")]
mod terminal;
#[cfg(feature = "report")]
mod view;
#[cfg(feature = "report")]
mod warnings;

#[cfg(feature = "pdf")]
pub use export::Drawing;
#[cfg(feature = "report")]
pub use file::File;
pub use game::Report;
#[cfg(feature = "draw")]
pub use how_to_play::how_to_play;
pub use instructions::Question;
pub use json_text::to_text as to_json;
#[cfg(feature = "report")]
pub use view::{BoardMap, MapSquare, View, ViewPicture};
#[cfg(feature = "report")]
pub use warnings::warnings;
