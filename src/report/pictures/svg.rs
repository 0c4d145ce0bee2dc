//! What every SVG picture shares.

pub const FONTS: &str = "Arial, Helvetica, sans-serif";
pub const XMLNS: &str = "http://www.w3.org/2000/svg";

/// A coordinate, with no more digits than can be seen.
pub fn at(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub fn path(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    format!(
        "M{}",
        crate::text::join(
            points
                .into_iter()
                .map(|(x, y)| format!("{} {}", at(x), at(y))),
            " "
        )
    )
}
