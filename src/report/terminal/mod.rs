//! Summaries for a terminal. They hold colour codes, which the caller strips where colour is not
//! wanted.

mod heat_map;

pub mod studies;
mod style;
pub mod summary;
pub mod tokens;

pub use style::heading;
