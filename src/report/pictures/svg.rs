//! Supplies what every SVG picture shares.

use crate::text::join;

pub const FONTS: &str = "Arial, Helvetica, sans-serif";
pub const XMLNS: &str = "http://www.w3.org/2000/svg";

/// A coordinate, with no more digits than can be seen.
pub fn at(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// The `d` of a path that joins the points by straight lines.
pub fn path(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    let pairs = points
        .into_iter()
        .map(|(x, y)| format!("{} {}", at(x), at(y)));
    format!("M{}", join(pairs, " "))
}
