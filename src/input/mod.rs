//! Files and flags into a [`Game`](crate::Game), with errors that point at the line.
//!
//! ```text
//! bytes → decode → format → syntax, source or lines → a loose tree for each board → find → a Draft
//! → a Game
//! ```
//!
//! Nothing that could alter the game is skipped or guessed in silence: it is refused, or it is
//! among a draft's doubts.

mod changes;
mod decode;
mod draft;
mod file;
mod games;
mod import;
mod rows;
mod syntax;
mod tree;
mod values;

pub(crate) use changes::{Change, MAX_ROWS};
pub(crate) use decode::decode;
pub(crate) use draft::Draft;
pub(crate) use file::{BUILT_IN, open, pick, read_text};
pub use file::{Reading, parse_board, read_board, read_boards};
pub(crate) use games::read_lengths;
