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
#[cfg(feature = "report")]
pub mod picture;
#[cfg(feature = "report")]
pub mod scales;
pub mod sheet;
pub mod svg;

#[cfg(feature = "report")]
pub use picture::{Picture, STYLE};
