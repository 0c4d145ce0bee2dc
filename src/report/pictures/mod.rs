//! SVG pictures, for a page or as files of their own.

mod board;
mod chart;
mod creatures;
mod grid;
mod heat_map;
mod labels;
pub mod of_comparison;
pub mod of_game;
pub mod of_squares;
pub mod of_studies;
pub mod sheet;
mod svg;

pub use svg::{Picture, STYLE};
