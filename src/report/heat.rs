//! Sorts a figure for each square into shades, for the terminal and for pictures alike.

use super::buckets::round_step;
use crate::study::squares::Squares;
use crate::text::{commas, count, decimal, percent};

pub struct Heat {
    /// The stem of its file.
    pub name: &'static str,
    pub title: String,
    /// The figure for each square, from square 0. A trap has none.
    pub values: Vec<Option<f64>>,
    pub unit: Unit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Turns,
    WholeTurns,
    Share,
    /// A share of one token over the whole board, which is shaded in the same way after any number
    /// of turns.
    Spread,
}

impl Heat {
    pub fn of_visits(values: Vec<Option<f64>>) -> Self {
        Self {
            name: "visits",
            title: "Turns spent on each square".into(),
            values,
            unit: Unit::Turns,
        }
    }

    pub fn of_spread(turn: u64, chances: impl Iterator<Item = f64>) -> Self {
        let title = format!("Where the token is after {}", count(turn, "turn"));
        Self {
            name: "after",
            title,
            values: chances.map(Some).collect(),
            unit: Unit::Spread,
        }
    }

    /// Visits, turns left, fewest turns, and the chance of finishing if that is not sure.
    pub fn of_squares(all: &Squares) -> Vec<Self> {
        let squares = all.squares.iter();
        let mut heats = vec![
            Self::of_visits(squares.clone().map(|square| square.visits).collect()),
            Self {
                name: "turns-left",
                title: "Turns still to go, on average".into(),
                values: squares.clone().map(|square| square.turns_left).collect(),
                unit: Unit::Turns,
            },
            Self {
                name: "fewest-turns",
                title: "The fewest turns still to go".into(),
                values: squares
                    .clone()
                    .map(|square| Some(square.fewest_turns? as f64))
                    .collect(),
                unit: Unit::WholeTurns,
            },
        ];
        if squares.clone().any(|square| square.fewest_turns.is_none()) {
            heats.push(Self {
                name: "finishes",
                title: "The chance of ever finishing".into(),
                values: squares.map(|square| Some(square.finishes)).collect(),
                unit: Unit::Share,
            });
        }
        heats
    }

    /// The round values at which each shade but the first begins. There are fewer than `shades` of
    /// them.
    pub fn edges(&self, shades: usize) -> Vec<f64> {
        if self.unit == Unit::Spread {
            // The edges go down 5, 2, 1, 0.5 and so on, since the chances differ so widely.
            let highest = round_step(10.0 / self.values.len() as f64).min(0.5);
            let mut edges: Vec<_> =
                std::iter::successors(Some(highest), |edge| Some(round_step(edge * 0.39)))
                    .take(shades - 1)
                    .collect();
            edges.reverse();
            return edges;
        }
        // A few squares far above the rest, as those near the end are for visits, share the darkest
        // shade.
        let mut values: Vec<f64> = self.values.iter().flatten().copied().collect();
        values.retain(|&value| value > 0.0);
        values.sort_by(f64::total_cmp);
        let (Some(&low), Some(&high)) = (values.first(), values.get(values.len() * 9 / 10)) else {
            return Vec::new();
        };
        let least_step = if self.unit == Unit::WholeTurns {
            1.0
        } else {
            high * 1e-3
        };
        let step = round_step(((high - low) / shades as f64).max(least_step));
        let edges = (1..shades).map(|index| ((low / step + 1e-9).floor() + index as f64) * step);
        edges
            .filter(|&edge| edge <= values[values.len() - 1])
            .collect()
    }

    pub fn is_percentage(&self) -> bool {
        matches!(self.unit, Unit::Share | Unit::Spread)
    }

    /// A square's value in about three digits.
    pub fn short(&self, value: Option<f64>) -> String {
        match (value, self.unit) {
            (None, _) => "trap".into(),
            (Some(0.0), _) => "0".into(),
            (Some(value), Unit::WholeTurns) => commas(value),
            (Some(value), Unit::Turns) => three_digits(value),
            (Some(value), Unit::Share | Unit::Spread) => three_digits(100.0 * value) + "%",
        }
    }

    /// The edge of a shade, for the key.
    pub fn edge(&self, value: f64) -> String {
        let (value, sign) = if self.is_percentage() {
            (100.0 * value, "%")
        } else {
            (value, "")
        };
        // An f32 has too few digits to show the rounding error of a product such as 3 × 0.1.
        if (1e-4..1e6).contains(&value) {
            format!("{}{sign}", value as f32)
        } else {
            format!("{:e}{sign}", value as f32)
        }
    }

    pub fn in_full(&self, value: Option<f64>) -> String {
        match (value, self.unit) {
            (None, _) => "a trap".into(),
            (Some(value), Unit::Turns) => format!("{} turns", decimal(value, 4)),
            (Some(value), Unit::WholeTurns) => count(value as u64, "turn"),
            (Some(value), _) => percent(value),
        }
    }
}

fn three_digits(value: f64) -> String {
    match value {
        1e5.. => format!("{value:.0e}"),
        99.95.. => format!("{value:.0}"),
        9.995.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}

/// The shade of a value, from 0 for the lightest.
pub fn shade(edges: &[f64], value: f64) -> usize {
    edges.partition_point(|&edge| edge <= value * (1.0 + 1e-9))
}
