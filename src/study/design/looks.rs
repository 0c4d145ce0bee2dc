//! Scores how far a jump is from what a printed board would have: of the wrong length, flat,
//! crossing or crowding others.

use crate::game::Board;

type Point = (f64, f64);

/// A board wants some short jumps and some long ones. These are the lengths by slot, as shares of
/// its height up to twelve rows.
const LENGTHS: [f64; 7] = [0.2, 0.45, 0.25, 0.35, 0.6, 0.25, 0.4];

/// 0 for a jump that looks right among the others; about 1 for each thing that does not.
pub fn ugliness(
    board: &Board,
    others: impl Iterator<Item = (u32, u32)>,
    slot: usize,
    (from, to): (u32, u32),
) -> f64 {
    let a = board.cell(from);
    let b = board.cell(to);
    let across = (a.0 - b.0).abs();
    let up = (a.1 - b.1).abs();
    let rows = board.size.div_ceil(board.columns()).min(12);
    let wished = (f64::from(rows) * LENGTHS[slot % LENGTHS.len()]).max(1.5);
    let wrong_length = ((across.hypot(up) / wished).ln().abs() * 3.0 - 0.6).max(0.0);
    let flatness = (across - up - 0.5).max(0.0);
    let crowded = others.map(|(start, end)| crowding(a, b, board.cell(start), board.cell(end)));
    wrong_length + flatness + shortness(board, (from, to)) + crowded.sum::<f64>()
}

/// How much a jump from `a` to `b` and one from `c` to `d` are in each other's way.
fn crowding(a: Point, b: Point, c: Point, d: Point) -> f64 {
    let crosses = side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0;
    let gaps = [
        distance(a, c, d),
        distance(b, c, d),
        distance(c, a, b),
        distance(d, a, b),
    ];
    let closeness = gaps.iter().map(|gap| 1.5 * (1.2 - gap).max(0.0));
    f64::from(crosses) + closeness.sum::<f64>()
}

/// A jump shorter than a row is a blemish, and one of a single square is several.
fn shortness(board: &Board, (from, to): (u32, u32)) -> f64 {
    if !is_short(board, (from, to)) {
        return 0.0;
    }
    4.0 - 3.0 * f64::from(from.abs_diff(to)) / f64::from(board.columns())
}

/// Whether a jump goes fewer squares than a row has.
pub fn is_short(board: &Board, (from, to): (u32, u32)) -> bool {
    from.abs_diff(to) < board.columns()
}

/// Whether either jump is drawn over the square on which the other starts.
pub fn hides_a_start(board: &Board, one: (u32, u32), other: (u32, u32)) -> bool {
    // A line through a square's corner is just further than this from its middle.
    const CLEAR: f64 = 0.7;
    // Most pairs on a large board are rows apart, which is quicker to see.
    let gap =
        |low: (u32, u32), high: (u32, u32)| high.0.min(high.1).saturating_sub(low.0.max(low.1));
    if gap(one, other).max(gap(other, one)) > 2 * board.columns() {
        return false;
    }
    let [a, b, c, d] = [one.0, one.1, other.0, other.1].map(|square| board.cell(square));
    distance(a, c, d) < CLEAR || distance(c, a, b) < CLEAR
}

/// Positive on one side of the line through `a` and `b`, and negative on the other.
fn side(a: Point, b: Point, point: Point) -> f64 {
    (b.0 - a.0) * (point.1 - a.1) - (b.1 - a.1) * (point.0 - a.0)
}

/// From a point to the segment between `a` and `b`.
fn distance(point: Point, a: Point, b: Point) -> f64 {
    let across = b.0 - a.0;
    let up = b.1 - a.1;
    let along = (((point.0 - a.0) * across + (point.1 - a.1) * up) / (across * across + up * up))
        .clamp(0.0, 1.0);
    (a.0 + along * across - point.0).hypot(a.1 + along * up - point.1)
}
