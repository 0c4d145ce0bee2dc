//! SVG pictures, for a page or as files of their own.

pub mod board;
pub mod chart;
mod creatures;
pub mod grid;
pub mod heat_map;
mod labels;
pub mod scales;
pub mod sheet;
pub mod svg;

pub use svg::{Picture, STYLE};
