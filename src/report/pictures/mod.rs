//! SVG pictures, for a page or as files of their own.

pub mod board;
mod chart;
mod creatures;
pub mod of_comparison;
pub mod of_game;
pub mod of_studies;
mod svg;

pub use svg::{Picture, STYLE};
