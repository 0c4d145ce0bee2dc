//! Other people's files.

mod find;
pub(super) mod foreign;
pub(super) mod format;
mod jumps;
mod program;
mod several;
pub(super) mod synonyms;
mod text;
mod tiles;
mod unknown;
