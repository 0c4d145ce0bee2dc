//! Draws SVG pictures, for a page or as files of their own.

pub mod board;
#[cfg(feature = "report")]
pub mod chart;
mod creatures;
pub mod grid;
#[cfg(feature = "report")]
pub mod heat_map;
#[cfg(feature = "report")]
pub mod hits;
pub mod labels;
mod layout;
mod lists;
mod page;
pub mod paper;
#[cfg(feature = "report")]
pub mod picture;
#[cfg(feature = "report")]
pub mod scales;
pub mod sheet;
mod sheet_lists;
mod square_words;
pub mod svg;
mod typeset;

#[cfg(feature = "report")]
pub use picture::{Picture, STYLE};
