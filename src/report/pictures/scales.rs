//! The axes, bars and colours that the charts of several reports share.

use super::chart::Axis;
use crate::figures::Bin;
use crate::game::JumpKind;
use crate::report::buckets::Buckets;
use crate::text::commas;

/// The most rows in a chart of bars.
pub const MOST_BARS: usize = 30;

pub fn colour(kind: JumpKind) -> &'static str {
    if kind == JumpKind::Snake { "c1" } else { "c0" }
}

/// The axis of turns for these buckets.
pub fn turns_axis(label: &str, buckets: Buckets) -> Axis {
    Axis::new(
        label,
        buckets.first as f64 - 0.5,
        buckets.span(buckets.count - 1).1 as f64 + 0.5,
        false,
        1.0,
    )
}

pub fn shares_axis(buckets: Buckets, highest: f64) -> Axis {
    let label = if buckets.width == 1 {
        "Share of games".into()
    } else {
        format!("Share of games per {} turns", commas(buckets.width))
    };
    Axis::percent(&label, highest)
}

/// The middle of each bucket, with its share.
pub fn heights(buckets: Buckets, bins: &[Bin]) -> Vec<(f64, f64)> {
    let middle = |index| buckets.span(index).0 as f64 + (buckets.width - 1) as f64 / 2.0;
    buckets
        .shares(bins)
        .into_iter()
        .take(buckets.count)
        .enumerate()
        .map(|(index, share)| (middle(index), share))
        .collect()
}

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
