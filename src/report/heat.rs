//! A figure for each square, cut into shades, for the terminal and for pictures alike.

use super::buckets::round_step;
use crate::exact::squares::Square;
use crate::study::squares::Squares;
use crate::text::{commas, count, decimal};

pub struct Heat {
    /// The stem of its file.
    pub name: &'static str,
    pub title: String,
    /// From square 0. A trap has none.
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
        let values =
            |figure: fn(&Square) -> Option<f64>| Vec::from_iter(all.squares.iter().map(figure));
        let heat = |name, title: &str, unit, figure| Self {
            name,
            title: title.into(),
            values: values(figure),
            unit,
        };
        let mut heats = vec![
            Self::of_visits(values(|square| square.visits)),
            heat(
                "turns-left",
                "Turns still to go, on average",
                Unit::Turns,
                |square| square.turns_left,
            ),
            heat(
                "fewest-turns",
                "The fewest turns still to go",
                Unit::WholeTurns,
                |square| Some(square.fewest_turns? as f64),
            ),
        ];
        let can_stick = all
            .squares
            .iter()
            .any(|square| square.fewest_turns.is_none());
        if can_stick {
            heats.push(heat(
                "finishes",
                "The chance of ever finishing",
                Unit::Share,
                |it| Some(it.finishes),
            ));
        }
        heats
    }

    /// The round values at which each shade but the first begins. There are fewer than `shades` of
    /// them.
    pub fn edges(&self, shades: usize) -> Vec<f64> {
        if self.unit == Unit::Spread {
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
        let mut values: Vec<_> = self
            .values
            .iter()
            .flatten()
            .copied()
            .filter(|&value| value > 0.0)
            .collect();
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

    /// In about three digits.
    pub fn short(&self, value: f64) -> String {
        match self.unit {
            _ if value == 0.0 => "0".into(),
            Unit::WholeTurns => commas(value),
            Unit::Turns => three_digits(value),
            Unit::Share | Unit::Spread => three_digits(100.0 * value) + "%",
        }
    }

    pub fn edge(&self, value: f64) -> String {
        // By way of a narrower float, to lose the dust of a product such as 3 × 0.1.
        let (value, sign) = if matches!(self.unit, Unit::Share | Unit::Spread) {
            (100.0 * value, "%")
        } else {
            (value, "")
        };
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
            (Some(value), _) => crate::text::percent(value),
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

pub fn shade(edges: &[f64], value: f64) -> usize {
    edges.partition_point(|&edge| edge <= value * (1.0 + 1e-9))
}
