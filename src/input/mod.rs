//! Turns files and flags into a [`Game`](crate::Game), with errors that point at the line.
//!
//! ```text
//! sim's own TOML, or the board in run.json ────────────────────────────┐
//! any other file ──────────────────── import/ rewrites it, with notes ─┼─> native.rs  -> a Draft
//! any text, in a shape that is named ──────────────── whole_numbers.rs ┘
//! ```
//!
//! Nothing that could alter the game is skipped or guessed in silence: it is refused, or it is
//! among a draft's warnings.

mod built_in;
mod changes;
mod contents;
mod decode;
mod draft;
mod file;
mod games;
mod import;
mod keys;
mod line_index;
mod native;
mod notes;
mod pick;
mod reading;
mod rows;
mod settings;
mod syntax;
mod tree;
mod values;
mod whole_numbers;

pub use built_in::built_in_boards;
pub use changes::Change;
pub(crate) use changes::MAX_ROWS;
pub(crate) use decode::decode;
pub use draft::Draft;
pub use file::read_text;
pub use games::{GameLog, LoggedMove};
pub(crate) use native::stored_board;
pub use reading::{Reading, parse_board, parse_board_as, read_board, read_boards};
pub use settings::{Setting, settings};
