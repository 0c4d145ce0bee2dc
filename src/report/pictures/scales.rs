//! Supplies the axes, bars and colours that the charts of several reports share.

use super::chart::{Axis, Plot};
use crate::figures::Bin;
use crate::game::JumpKind;
use crate::report::buckets::Buckets;
use crate::text::commas;

/// The most rows in a chart of bars.
pub const MOST_BARS: usize = 30;

pub fn colour(kind: JumpKind) -> &'static str {
    if kind == JumpKind::Snake { "c1" } else { "c0" }
}

pub fn turns_axis(label: &str, buckets: Buckets) -> Axis {
    let (first, last) = (buckets.first as f64, buckets.last_turn() as f64);
    Axis::whole_numbers(label, first - 0.5, last + 0.5)
}

/// An empty plot of shares against turns, with room for these curves from [`heights`].
pub fn distribution_plot(label: &str, buckets: Buckets, curves: &[Vec<(f64, f64)>]) -> Plot {
    let mut shares_label = "Share of games".to_owned();
    if buckets.width > 1 {
        shares_label += &format!(" per {} turns", commas(buckets.width));
    }
    let shares_axis = Axis::percent(&shares_label, highest(&curves.concat()));
    Plot::new(turns_axis(label, buckets), shares_axis)
}

pub fn highest(points: &[(f64, f64)]) -> f64 {
    points.iter().map(|&(_, y)| y).fold(0.0, f64::max)
}

/// The middle of each bucket, with its share.
pub fn heights(buckets: Buckets, bins: &[Bin]) -> Vec<(f64, f64)> {
    let middles = (0..buckets.count).map(|index| buckets.middle(index));
    middles.zip(buckets.shares(bins)).collect()
}

/// A caption for a chart that has room for only some of a file's rows.
pub fn only_the_first(rows: usize, file: &str) -> String {
    if rows > MOST_BARS {
        format!(
            "The first {MOST_BARS} of {}; {file} has them all.",
            commas(rows)
        )
    } else {
        String::new()
    }
}
